// One-step parallax from a height map.
#pragma once

#include "shared/Normals.hlsl"

float3 GetViewDirectionTangentSpace(float4 tangentWS, float3 normalWS, float3 viewDirWS)
{
    float3 bitangentWS = cross(normalWS, tangentWS.xyz) * (tangentWS.w > 0 ? 1 : -1);
    return mul(float3x3(tangentWS.xyz, bitangentWS, normalWS), viewDirWS) / length(normalWS);
}

float2 ParallaxOffset1Step(float height, float amplitude, float3 viewDirTS)
{
    return EngineParallaxOffset(height, amplitude, viewDirTS);
}

// How far to move the UV. The height is in green.
float2 ParallaxMapping(Texture2D heights, SamplerState heightSampler, float3 viewDirTS, float amplitude, float2 uv)
{
    return EngineParallaxOffset(heights.Sample(heightSampler, uv).g, amplitude, viewDirTS);
}
