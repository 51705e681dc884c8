// Sprites under the 2D renderer. There are no 2D lights, so a lit sprite looks as it does under
// one white global light.
#pragma once

#include "universal/ShaderLibrary/AbsentFeatures.hlsl"

#define SHAPE_LIGHT(index)
#define UNITY_SKINNED_VERTEX_INPUTS
#define UNITY_SKINNED_VERTEX_COMPUTE(input)

struct SurfaceData2D
{
    float3 albedo;
    float alpha;
    float4 mask;
    float3 normalTS;
};

struct InputData2D
{
    float2 uv;
    float2 lightingUV;
};

void SetUpSpriteInstanceProperties() {}
float3 UnityFlipSprite(float3 positionOS, float2 flip) { return positionOS * float3(flip, 1); }

void InitializeSurfaceData(float3 albedo, float alpha, float4 mask, float3 normalTS, out SurfaceData2D surface)
{
    surface.albedo = albedo;
    surface.alpha = alpha;
    surface.mask = mask;
    surface.normalTS = normalTS;
}

void InitializeSurfaceData(float3 albedo, float alpha, float4 mask, out SurfaceData2D surface) { InitializeSurfaceData(albedo, alpha, mask, float3(0, 0, 1), surface); }
void InitializeSurfaceData(float3 albedo, float alpha, out SurfaceData2D surface) { InitializeSurfaceData(albedo, alpha, 1, surface); }

void InitializeInputData(float2 uv, float2 lightingUV, out InputData2D inputData)
{
    inputData.uv = uv;
    inputData.lightingUV = lightingUV;
}

void InitializeInputData(float2 uv, out InputData2D inputData) { InitializeInputData(uv, 0, inputData); }

float4 CombinedShapeLightShared(SurfaceData2D surface, InputData2D inputData) { return float4(surface.albedo, surface.alpha); }
float4 CombinedShapeLightShared(float4 color, float4 mask, float2 lightingUV) { return color; }

float4 NormalsRenderingShared(float4 color, float3 normalTS, float3 tangent, float3 bitangent, float3 normal)
{
    return float4(mul(normalTS, float3x3(tangent, bitangent, normal)) * 0.5 + 0.5, color.a);
}
