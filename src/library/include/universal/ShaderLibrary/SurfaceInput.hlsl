// The textures that most materials have, read as their keywords say.
#pragma once

#include "core/ShaderLibrary/CommonMaterial.hlsl"
#include "universal/ShaderLibrary/Core.hlsl"
#include "universal/ShaderLibrary/SurfaceData.hlsl"

Texture2D _BaseMap, _BumpMap, _EmissionMap;
SamplerState sampler_BaseMap, sampler_BumpMap, sampler_EmissionMap;
float4 _BaseMap_TexelSize;

float4 SampleAlbedoAlpha(float2 uv, TEXTURE2D_PARAM(map, mapSampler)) { return map.Sample(mapSampler, uv); }

// A surface's opacity. With alpha clipping, this discards the pixel below the cutoff.
float Alpha(float textureAlpha, float4 tint, float cutoff)
{
#if defined(_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A) || defined(_GLOSSINESS_FROM_BASE_ALPHA)
    float alpha = tint.a;
#else
    float alpha = textureAlpha * tint.a;
#endif
#ifdef _ALPHATEST_ON
    clip(alpha - cutoff);
#endif
    return alpha;
}

float3 SampleNormal(float2 uv, TEXTURE2D_PARAM(map, mapSampler), float scale = 1)
{
#ifdef _NORMALMAP
    return EngineUnpackNormal(map.Sample(mapSampler, uv), scale);
#else
    return float3(0, 0, 1);
#endif
}

float3 SampleEmission(float2 uv, float3 tint, TEXTURE2D_PARAM(map, mapSampler))
{
#ifdef _EMISSION
    return map.Sample(mapSampler, uv).rgb * tint;
#else
    return 0;
#endif
}
