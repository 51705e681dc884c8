// The main light and the additional ones, as they arrive at a point.
#pragma once

#include "universal/ShaderLibrary/Shadows.hlsl"
#include "universal/ShaderLibrary/AbsentFeatures.hlsl"

#define LIGHT_LOOP_BEGIN(count) for (uint lightIndex = 0; lightIndex < count; lightIndex++) {
#define LIGHT_LOOP_END }
#define FORWARD_PLUS_SUBTRACTIVE_LIGHT_CHECK
#define CLUSTER_LIGHT_LOOP_SUBTRACTIVE_LIGHT_CHECK

struct Light
{
    float3 direction;
    float3 color;
    float distanceAttenuation;
    float shadowAttenuation;
    uint layerMask;
};

// The inverse square, with Karis's window that reaches zero at the light's range.
float DistanceAttenuation(float distanceSquared, float2 attenuation)
{
    float reach = distanceSquared * attenuation.x;
    float window = saturate(1 - reach * reach);
    return window * window / distanceSquared;
}

// A spot light's cone, squared as in glTF.
float AngleAttenuation(float3 spotDirection, float3 toLight, float2 cone)
{
    float inside = EngineSpotCone(cone.xyxy, spotDirection, toLight);
    return inside * inside;
}

Light GetMainLight()
{
    Light light = { _MainLightPosition.xyz, _MainLightColor.rgb, 1, 1, UINT_MAX };
    return light;
}

Light GetMainLight(float4 shadowCoord)
{
    Light light = { _MainLightPosition.xyz, _MainLightColor.rgb, 1, MainLightRealtimeShadow(shadowCoord), UINT_MAX };
    return light;
}

Light GetMainLight(float4 shadowCoord, float3 positionWS, float4 shadowMask) { return GetMainLight(shadowCoord); }
Light GetMainLight(InputData inputData, float4 shadowMask, AmbientOcclusionFactor occlusion) { return GetMainLight(inputData.shadowCoord); }

int GetAdditionalLightsCount() { return _AdditionalLightsCount.x; }

// Every object sees every light.
int GetPerObjectLightIndex(uint index) { return index; }

Light GetAdditionalPerObjectLight(int index, float3 positionWS)
{
    float4 position = _AdditionalLightsPosition[index];
    float4 attenuation = _AdditionalLightsAttenuation[index];
    // A directional light has its direction as its position, and 0 in w.
    float3 toLight = position.xyz - positionWS * position.w;
    float distanceSquared = max(dot(toLight, toLight), HALF_MIN);
    float3 direction = toLight * rsqrt(distanceSquared);
    float cone = AngleAttenuation(_AdditionalLightsSpotDir[index].xyz, direction, attenuation.zw);
    Light light = { direction, _AdditionalLightsColor[index].rgb, DistanceAttenuation(distanceSquared, attenuation.xy) * cone, 1, UINT_MAX };
    return light;
}

Light EngineShadowedLight(int index, float3 positionWS)
{
    Light light = GetAdditionalPerObjectLight(index, positionWS);
    light.shadowAttenuation = AdditionalLightRealtimeShadow(index, positionWS);
    return light;
}

// Only the forms that take a shadow mask have shadows.
Light GetAdditionalLight(uint index, float3 positionWS) { return GetAdditionalPerObjectLight(index, positionWS); }
Light GetAdditionalLight(uint index, float3 positionWS, float4 shadowMask) { return EngineShadowedLight(index, positionWS); }
Light GetAdditionalLight(uint index, InputData inputData, float4 shadowMask, AmbientOcclusionFactor occlusion) { return EngineShadowedLight(index, inputData.positionWS); }

// The colour that is left after distance and shadow.
float3 EngineArrivingLight(Light light) { return light.color * (light.distanceAttenuation * light.shadowAttenuation); }
