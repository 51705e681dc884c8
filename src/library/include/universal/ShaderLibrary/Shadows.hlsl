// Receiving and casting shadows.
#pragma once
#define UNIVERSAL_SHADOWS_INCLUDED

#include "universal/ShaderLibrary/Core.hlsl"

#ifndef _RECEIVE_SHADOWS_OFF
#if defined(_MAIN_LIGHT_SHADOWS) || defined(_MAIN_LIGHT_SHADOWS_CASCADE) || defined(_MAIN_LIGHT_SHADOWS_SCREEN)
#define MAIN_LIGHT_CALCULATE_SHADOWS
#ifndef _MAIN_LIGHT_SHADOWS_CASCADE
#define REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR
#endif
#endif
#ifdef _ADDITIONAL_LIGHT_SHADOWS
#define ADDITIONAL_LIGHT_CALCULATE_SHADOWS
#endif
#endif
#define REQUIRES_WORLD_SPACE_POS_INTERPOLATOR

// The engine keeps all shadow maps in one array. Shaders that pass the main light's map to their
// own functions declare those with these macros, so from here on they mean an array.
#undef TEXTURE2D_SHADOW
#undef TEXTURE2D_SHADOW_PARAM
#undef SAMPLE_TEXTURE2D_SHADOW
#define TEXTURE2D_SHADOW TEXTURE2D_ARRAY
#define TEXTURE2D_SHADOW_PARAM(t, s) Texture2DArray t, SamplerComparisonState s
#define SAMPLE_TEXTURE2D_SHADOW(t, s, coord) t.SampleCmpLevelZero(s, EngineShadowTexel((coord).xy), (coord).z)
#define _MainLightShadowmapTexture engine_ShadowMap
#define sampler_MainLightShadowmapTexture samplerengine_ShadowMap
#define _AdditionalLightsShadowmapTexture engine_ShadowMap
#define sampler_AdditionalLightsShadowmapTexture samplerengine_ShadowMap
#define sampler_LinearClampCompare samplerengine_ShadowMap
#define BEYOND_SHADOW_FAR(coord) ((coord).z <= 0 || (coord).z >= 1)

float4 _ShadowBias;

int EngineMainShadowLayer() { return max(engine_LightShadow.x, 0); }

// Shaders expect the additional lights' maps in an atlas. Ours is imaginary: it lies far below the
// main light's map, with each layer two units to the right of the last.
#define ENGINE_ATLAS_ROW (-64)

float4x4 EngineWorldToAtlas(int layer)
{
    float4x4 toMap = engine_WorldToShadow[max(layer, 0)];
    return float4x4(toMap[0] + toMap[3] * (2 * layer), toMap[1] + toMap[3] * ENGINE_ATLAS_ROW, toMap[2], toMap[3]);
}

// The UV and layer of a point in the main light's map or in the atlas.
float3 EngineShadowTexel(float2 uv)
{
    if (abs(uv.y - ENGINE_ATLAS_ROW - 0.5) > 1) return float3(uv, EngineMainShadowLayer());
    float layer = floor(uv.x / 2 + 0.25);
    return float3(uv - float2(2 * layer, ENGINE_ATLAS_ROW), layer);
}

float4 EngineShadowMapSize()
{
    float width, height, layers;
    engine_ShadowMap.GetDimensions(width, height, layers);
    return float4(1 / width, 1 / height, width, height);
}

float GetMainLightShadowStrength() { return engine_LightShadow.x < 0 ? 0.0 : engine_LightShadow.y; }
float4 GetMainLightShadowParams() { return float4(GetMainLightShadowStrength(), 0, 0, 0); }

// The strength, 0 for hard edges, 1 for a point light, and the light's first slice or -1.
float4 GetAdditionalLightShadowParams(int lightIndex)
{
    float4 shadow = engine_AdditionalLightsShadow[lightIndex];
    return shadow.x < 0 ? float4(0, 0, 0, -1) : float4(shadow.y, 0, shadow.z, MAX_VISIBLE_LIGHTS + shadow.x);
}

// Shaders spell it so.
float GetAdditionalLightShadowStrenth(int lightIndex) { return GetAdditionalLightShadowParams(lightIndex).x; }

// Older shaders index these by light and newer ones by slice, so the slices follow the lights.
#define ENGINE_LIGHT_SLICE(i) EngineWorldToAtlas(engine_AdditionalLightsShadow[i].x)
#define ENGINE_FOUR(make, first) make(first), make(first + 1), make(first + 2), make(first + 3)
static const float4x4 _AdditionalLightsWorldToShadow[24] = {
    ENGINE_FOUR(ENGINE_LIGHT_SLICE, 0), ENGINE_FOUR(ENGINE_LIGHT_SLICE, 4),
    ENGINE_FOUR(EngineWorldToAtlas, 0), ENGINE_FOUR(EngineWorldToAtlas, 4),
    ENGINE_FOUR(EngineWorldToAtlas, 8), ENGINE_FOUR(EngineWorldToAtlas, 12)
};

static const float4 _MainLightShadowParams = GetMainLightShadowParams();
static const float4 _MainLightShadowmapSize = EngineShadowMapSize();
static const float4 _AdditionalShadowmapSize = EngineShadowMapSize();
static const float4x4 _MainLightWorldToShadow[1] = { engine_WorldToShadow[EngineMainShadowLayer()] };

// All of them give the same edge.
#define SOFT_SHADOW_QUALITY_OFF 0
#define SOFT_SHADOW_QUALITY_LOW 1
#define SOFT_SHADOW_QUALITY_MEDIUM 2
#define SOFT_SHADOW_QUALITY_HIGH 3

struct ShadowSamplingData
{
    float4 shadowOffset0;
    float4 shadowOffset1;
    float4 shadowmapSize;
    float softShadowQuality;
};

ShadowSamplingData GetMainLightShadowSamplingData()
{
    ShadowSamplingData sampling = (ShadowSamplingData)0;
    sampling.shadowmapSize = EngineShadowMapSize();
    return sampling;
}

ShadowSamplingData GetAdditionalLightShadowSamplingData(int lightIndex = 0) { return GetMainLightShadowSamplingData(); }

// There is one cascade.
float ComputeCascadeIndex(float3 positionWS) { return 0; }

// A point's UV and depth in the main light's shadow map.
float4 TransformWorldToShadowCoord(float3 positionWS)
{
    return mul(engine_WorldToShadow[EngineMainShadowLayer()], float4(positionWS, 1));
}

float4 GetShadowCoord(VertexPositionInputs positions) { return TransformWorldToShadowCoord(positions.positionWS); }

float EngineSampleShadow(TEXTURE2D_SHADOW_PARAM(map, mapSampler), float3 texel, float depth, float strength)
{
    if (depth <= 0 || depth >= 1 || any(saturate(texel.xy) != texel.xy)) return 1;
    return lerp(1, map.SampleCmpLevelZero(mapSampler, texel, depth), strength);
}

float SampleShadowmap(TEXTURE2D_SHADOW_PARAM(map, mapSampler), float4 coord, ShadowSamplingData sampling, float4 params, bool perspective = true)
{
    float3 projected = perspective ? coord.xyz / coord.w : coord.xyz;
    return EngineSampleShadow(map, mapSampler, EngineShadowTexel(projected.xy), projected.z, params.x);
}

float SampleShadowmapFiltered(TEXTURE2D_SHADOW_PARAM(map, mapSampler), float4 coord, ShadowSamplingData sampling)
{
    return EngineSampleShadow(map, mapSampler, EngineShadowTexel(coord.xy), coord.z, 1);
}

// The order of arguments before URP 8.
float SampleShadowmap(float4 coord, TEXTURE2D_SHADOW_PARAM(map, mapSampler), ShadowSamplingData sampling, float strength, bool perspective = true)
{
    return SampleShadowmap(map, mapSampler, coord, sampling, strength.xxxx, perspective);
}

// 1 where the main light reaches a point.
float MainLightRealtimeShadow(float4 shadowCoord)
{
#ifdef MAIN_LIGHT_CALCULATE_SHADOWS
    float3 texel = float3(shadowCoord.xy, EngineMainShadowLayer());
    return EngineSampleShadow(engine_ShadowMap, samplerengine_ShadowMap, texel, shadowCoord.z, GetMainLightShadowStrength());
#else
    return 1;
#endif
}

float AdditionalLightRealtimeShadow(int lightIndex, float3 positionWS)
{
#ifdef ADDITIONAL_LIGHT_CALCULATE_SHADOWS
    return EngineShadow(engine_AdditionalLightsShadow[lightIndex], _AdditionalLightsPosition[lightIndex].xyz, positionWS);
#else
    return 1;
#endif
}

float AdditionalLightRealtimeShadow(int lightIndex, float3 positionWS, float3 toLight) { return AdditionalLightRealtimeShadow(lightIndex, positionWS); }

// Nothing is baked, and shadows do not fade with distance.
float MainLightShadow(float4 shadowCoord, float3 positionWS, float4 shadowMask, float4 channels) { return MainLightRealtimeShadow(shadowCoord); }
float AdditionalLightShadow(int lightIndex, float3 positionWS, float3 toLight, float4 shadowMask, float4 channels) { return AdditionalLightRealtimeShadow(lightIndex, positionWS); }
float MixRealtimeAndBakedShadows(float realtime, float baked, float fade) { return lerp(realtime, baked, fade); }
float GetShadowFade(float3 positionWS) { return 0; }
float GetMainLightShadowFade(float3 positionWS) { return 0; }
float GetAdditionalLightShadowFade(float3 positionWS) { return 0; }
float ApplyShadowFade(float shadow, float3 positionWS) { return shadow; }

// Moves a caster away from the light, and inward where the light grazes it.
float3 ApplyShadowBias(float3 positionWS, float3 normalWS, float3 toLight)
{
    return positionWS + toLight * _ShadowBias.x + normalWS * (SinFromCos(dot(normalWS, toLight)) * _ShadowBias.y);
}

// Flattens a caster that is nearer than the light's near plane onto it.
float4 ApplyShadowClamping(float4 positionCS)
{
    return float4(positionCS.xy, min(positionCS.z, positionCS.w), positionCS.w);
}
