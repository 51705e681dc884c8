// Conversions between the ways of describing a surface.
#pragma once

#include "shared/Normals.hlsl"

#define DEFAULT_SPECULAR_VALUE 0.04
#define CLEAR_COAT_IOR 1.5
#define CLEAR_COAT_F0 0.04

float PerceptualRoughnessToRoughness(float perceptualRoughness) { return perceptualRoughness * perceptualRoughness; }
float RoughnessToPerceptualRoughness(float roughness) { return sqrt(roughness); }
float RoughnessToPerceptualSmoothness(float roughness) { return 1 - sqrt(roughness); }
float PerceptualSmoothnessToRoughness(float smoothness) { return (1 - smoothness) * (1 - smoothness); }
float PerceptualSmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float PerceptualRoughnessToPerceptualSmoothness(float perceptualRoughness) { return 1 - perceptualRoughness; }
float ClampRoughnessForAnalyticalLights(float roughness) { return max(roughness, 0.001); }

float3 ComputeDiffuseColor(float3 baseColor, float metallic) { return baseColor * (1 - metallic); }
float3 ComputeFresnel0(float3 baseColor, float metallic, float dielectric) { return lerp(dielectric, baseColor, metallic); }

// Head-on reflectance under a coat whose index of refraction is 1.5, from that in air.
float3 ConvertF0ForAirInterfaceToF0ForClearCoat15(float3 reflectance)
{
    float3 amplitude = (1 - 5 * sqrt(reflectance)) / (5 - sqrt(reflectance));
    return amplitude * amplitude;
}

float3 BlendNormal(float3 base, float3 detail) { return EngineBlendNormals(base, detail); }

// Barré-Brisebois and Hill's reoriented normal mapping.
float3 BlendNormalRNM(float3 base, float3 detail)
{
    float3 axis = float3(base.xy, base.z + 1);
    float3 mirrored = float3(-detail.xy, detail.z);
    return axis * (dot(axis, mirrored) / axis.z) - mirrored;
}
