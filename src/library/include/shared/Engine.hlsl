// Shadows, light cones and fog as the runtime supplies them, for both pipelines' libraries.
// The uniforms are described in interface/engine.rs.
#pragma once

float4 engine_FogMode;
float4 engine_LightAttenuation;
float4 engine_LightShadow;
float4 engine_AdditionalLightsShadow[8];
float4x4 engine_WorldToShadow[16];
float4 unity_FogParams;
Texture2DArray engine_ShadowMap;
SamplerComparisonState samplerengine_ShadowMap;

int EngineCubeFace(float3 direction)
{
    float3 size = abs(direction);
    if (size.x >= size.y && size.x >= size.z) return direction.x > 0 ? 0 : 1;
    if (size.y >= size.z) return direction.y > 0 ? 2 : 3;
    return direction.z > 0 ? 4 : 5;
}

// 1 where the light reaches a point. `shadow` is engine_LightShadow or an additional light's.
float EngineShadow(float4 shadow, float3 lightPosition, float3 worldPos)
{
    if (shadow.x < 0) return 1;
    int layer = shadow.x;
    if (shadow.z > 0) layer += EngineCubeFace(worldPos - lightPosition);
    float4 projected = mul(engine_WorldToShadow[layer], float4(worldPos, 1));
    float3 coord = projected.xyz / projected.w;
    if (projected.w <= 0 || any(saturate(coord) != coord)) return 1;
    float lit = engine_ShadowMap.SampleCmpLevelZero(samplerengine_ShadowMap, float3(coord.xy, layer), coord.z);
    return lerp(1, lit, shadow.y);
}

// 1 where the main light reaches a point. That light is directional, and its map is the first.
float EngineMainShadow(float3 worldPos)
{
    if (engine_LightShadow.x < 0) return 1;
    float3 coord = mul(engine_WorldToShadow[0], float4(worldPos, 1)).xyz;
    float lit = engine_ShadowMap.SampleCmpLevelZero(samplerengine_ShadowMap, float3(coord.xy, 0), coord.z);
    return any(saturate(coord) != coord) ? 1 : lerp(1, lit, engine_LightShadow.y);
}

// 1 in the middle of a spot light's cone and 0 outside it; 1 for other lights.
float EngineSpotCone(float4 attenuation, float3 spotDirection, float3 toLight)
{
    return saturate(dot(spotDirection, toLight) * attenuation.z + attenuation.w);
}

// How much of a surface's own colour survives the fog.
float EngineFogFactor(float eyeDepth)
{
    if (engine_FogMode.x == 0) return 1;
    if (engine_FogMode.x == 1) return saturate(eyeDepth * unity_FogParams.z + unity_FogParams.w);
    if (engine_FogMode.x == 2) return saturate(exp2(-unity_FogParams.y * eyeDepth));
    float thickness = unity_FogParams.x * eyeDepth;
    return saturate(exp2(-thickness * thickness));
}
