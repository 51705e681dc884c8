// Where a graph's vertices go in a shadow map.
#pragma once

#include "universal/ShaderLibrary/Shadows.hlsl"

float4 GraphCasterPosition(float3 positionOS, float3 normalOS)
{
    float3 positionWS = TransformObjectToWorld(positionOS);
    float3 toLight = SafeNormalize(_MainLightPosition.xyz - positionWS * _MainLightPosition.w);
    float3 biased = ApplyShadowBias(positionWS, TransformObjectToWorldNormal(normalOS), toLight);
    return ApplyShadowClamping(TransformWorldToHClip(biased));
}
