// From material inputs to what the Standard model needs: colours, normals and ambient light.
// Below `#pragma target 3.0`, Unity takes short cuts that show in the picture, and so do these.
#ifndef UNITY_STANDARD_UTILS_INCLUDED
#define UNITY_STANDARD_UTILS_INCLUDED

#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"
#include "shared/Ambient.hlsl"
#include "shared/Brdf.hlsl"
#include "shared/Color.hlsl"
#include "shared/Normals.hlsl"

// --- Diffuse and specular colours

float SpecularStrength(float3 specular)
{
#if SHADER_TARGET >= 30
    return max(specular.r, max(specular.g, specular.b));
#else
    return specular.r;
#endif
}

// The diffuse colour: what is left of the albedo after specular reflection.
float3 EnergyConservationBetweenDiffuseAndSpecular(float3 albedo, float3 specular, out float oneMinusReflectivity)
{
    oneMinusReflectivity = 1 - SpecularStrength(specular);
#if !UNITY_CONSERVE_ENERGY
    return albedo;
#elif UNITY_CONSERVE_ENERGY_MONOCHROME
    return albedo * oneMinusReflectivity;
#else
    return albedo * (1 - specular);
#endif
}

float OneMinusReflectivityFromMetallic(float metallic) { return unity_ColorSpaceDielectricSpec.a * (1 - metallic); }

// Returns the diffuse colour.
float3 DiffuseAndSpecularFromMetallic(float3 albedo, float metallic, out float3 specular, out float oneMinusReflectivity)
{
    specular = lerp(unity_ColorSpaceDielectricSpec.rgb, albedo, metallic);
    oneMinusReflectivity = OneMinusReflectivityFromMetallic(metallic);
    return albedo * oneMinusReflectivity;
}

// In premultiplied mode, transparency fades the diffuse colour and leaves reflections.
float3 PreMultiplyAlpha(float3 diffuse, float alpha, float oneMinusReflectivity, out float coverage)
{
#if defined(_ALPHAPREMULTIPLY_ON) && SHADER_TARGET >= 30
    coverage = lerp(1, alpha, oneMinusReflectivity);
#else
    coverage = alpha;
#endif
#ifdef _ALPHAPREMULTIPLY_ON
    return diffuse * alpha;
#else
    return diffuse;
#endif
}

float LerpOneTo(float value, float amount) { return lerp(1, value, amount); }
float3 LerpWhiteTo(float3 color, float amount) { return lerp(1, color, amount); }

// --- Normals

#if SHADER_TARGET >= 30
float3 UnpackScaleNormal(float4 texel, float scale) { return EngineUnpackNormal(texel, scale); }
float3 UnpackScaleNormalDXT5nm(float4 texel, float scale) { return EngineNormalFromXY(texel.ag, scale); }
#else
// Unity ignores the scale below `#pragma target 3.0`.
float3 UnpackScaleNormal(float4 texel, float scale) { return EngineUnpackNormal(texel, 1); }
float3 UnpackScaleNormalDXT5nm(float4 texel, float scale) { return EngineNormalFromXY(texel.ag, 1); }
#endif
float3 UnpackScaleNormalRGorAG(float4 texel, float scale) { return UnpackScaleNormal(texel, scale); }
float3 BlendNormals(float3 base, float3 detail) { return EngineBlendNormals(base, detail); }
float2 ParallaxOffset1Step(float height, float amplitude, float3 viewDir)
{
    return EngineParallaxOffset(height, amplitude, viewDir);
}

float3x3 CreateTangentToWorldPerVertex(float3 normal, float3 tangent, float handedness)
{
    return float3x3(tangent, cross(normal, tangent) * (handedness * unity_WorldTransformParams.w), normal);
}

// The slope of a height field along a surface, from screen derivatives of position and height.
float3 CalculateSurfaceGradient(float3 normal, float3 dPdx, float3 dPdy, float dHdx, float dHdy)
{
    float3 acrossY = cross(dPdy, normal);
    return (acrossY * dHdx + cross(normal, dPdx) * dHdy) / dot(dPdx, acrossY);
}

float3 PerturbNormal(float3 normal, float3 dPdx, float3 dPdy, float dHdx, float dHdy)
{
    return normalize(normal - CalculateSurfaceGradient(normal, dPdx, dPdy, dHdx, dHdy));
}

float3 CalculateSurfaceNormal(float3 position, float3 normal, float2 slope, float2 uv)
{
    return PerturbNormal(normal, ddx(position), ddy(position), dot(slope, ddx(uv)), dot(slope, ddy(uv)));
}

float3 BoxProjectedCubemapDirection(float3 direction, float3 worldPos, float4 centre, float4 boxMin, float4 boxMax)
{
    return EngineBoxProjection(direction, worldPos, centre, boxMin.xyz, boxMax.xyz);
}

// --- Ambient light, shared between the two stages

#if UNITY_SAMPLE_FULL_SH_PER_PIXEL
float3 ShadeSHPerVertex(float3 normal, float3 ambient) { return ambient; }
float3 ShadeSHPerPixel(float3 normal, float3 ambient, float3 worldPos)
{
    return ENGINE_FROM_LINEAR(ambient + max(EngineAmbientL0L1(float4(normal, 1)) + EngineAmbientL2(normal), 0));
}
#elif SHADER_TARGET >= 30
// The quadratic band of the ambient light. ShadeSHPerPixel adds the rest.
float3 ShadeSHPerVertex(float3 normal, float3 ambient) { return ENGINE_TO_LINEAR(ambient) + EngineAmbientL2(normal); }
float3 ShadeSHPerPixel(float3 normal, float3 ambient, float3 worldPos)
{
    return ENGINE_FROM_LINEAR(max(ambient + EngineAmbientL0L1(float4(normal, 1)), 0));
}
#else
float3 ShadeSHPerVertex(float3 normal, float3 ambient) { return ambient + max(ShadeSH9(float4(normal, 1)), 0); }
// Below `#pragma target 3.0`, ambient light is all per vertex.
float3 ShadeSHPerPixel(float3 normal, float3 ambient, float3 worldPos) { return ambient; }
#endif

#endif
