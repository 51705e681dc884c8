// Ambient light and reflections.
#pragma once

#include "core/ShaderLibrary/ImageBasedLighting.hlsl"
#include "universal/ShaderLibrary/RealtimeLights.hlsl"
#include "universal/ShaderLibrary/BRDF.hlsl"

// With no lightmap, the lightmap UVs that these name need not exist.
#define DECLARE_LIGHTMAP_OR_SH(lightmapUV, ambient, index) float3 ambient : TEXCOORD##index
#define OUTPUT_SH(normalWS, output) output.xyz = SampleSH(normalWS)
#define OUTPUT_SH4(positionWS, normalWS, toEye, output, ...) OUTPUT_SH(normalWS, output)
#define SAMPLE_GI(lightmapUV, ambient, normalWS) SampleSH(normalWS)

// The ambient light on a surface that faces this way.
float3 SampleSH(float3 normalWS)
{
    float3 ambient = max(EngineAmbientL0L1(float4(normalWS, 1)) + EngineAmbientL2(normalWS), 0);
#ifdef UNITY_COLORSPACE_GAMMA
    ambient = EngineFastLinearToSrgb(ambient);
#endif
    return ambient;
}

float3 SampleSHVertex(float3 normalWS) { return SampleSH(normalWS); }
float3 SampleSHPixel(float3 vertexAmbient, float3 normalWS) { return SampleSH(normalWS); }
float3 EvaluateAmbientProbe(float3 normalWS) { return SampleSH(normalWS); }

// The same sum, for a shader's own coefficients in the order of unity_SHAr to unity_SHC.
float3 SampleSH9(float4 sh[7], float3 normal)
{
    float3 low = mul(float3x4(sh[0], sh[1], sh[2]), float4(normal, 1));
    float3 high = mul(float3x4(sh[3], sh[4], sh[5]), normal.xyzz * normal.yzzx);
    return low + high + sh[6].rgb * (normal.x * normal.x - normal.y * normal.y);
}

float3 BoxProjectedCubemapDirection(float3 direction, float3 positionWS, float4 centre, float4 boxMin, float4 boxMax)
{
    return EngineBoxProjection(direction, positionWS, centre, boxMin.xyz, boxMax.xyz);
}

float3 GlossyEnvironmentReflection(float3 direction, float perceptualRoughness, float occlusion)
{
#ifdef _ENVIRONMENTREFLECTIONS_OFF
    return unity_AmbientSky.rgb * occlusion;
#else
    float level = EngineReflectionLevel(perceptualRoughness, UNITY_SPECCUBE_LOD_STEPS);
    return unity_SpecCube0.SampleLevel(samplerunity_SpecCube0, direction, level).rgb * (unity_SpecCube0_HDR.x * occlusion);
#endif
}

// There is one reflection cube, infinitely far away, so positions do not matter.
float3 GlossyEnvironmentReflection(float3 direction, float3 positionWS, float perceptualRoughness, float occlusion, float2 screenUV = 0)
{
    return GlossyEnvironmentReflection(direction, perceptualRoughness, occlusion);
}

float3 CalculateIrradianceFromReflectionProbes(float3 direction, float3 positionWS, float perceptualRoughness, float2 screenUV = 0)
{
    return GlossyEnvironmentReflection(direction, perceptualRoughness, 1);
}

float EngineRim(float3 normalWS, float3 toEye) { return Pow4(1 - saturate(dot(normalWS, toEye))); }

float3 GlobalIllumination(BRDFData brdf, float3 ambient, float occlusion, float3 normalWS, float3 toEye)
{
    float3 reflection = GlossyEnvironmentReflection(reflect(-toEye, normalWS), brdf.perceptualRoughness, occlusion);
    return EnvironmentBRDF(brdf, ambient * occlusion, reflection, EngineRim(normalWS, toEye));
}

float3 GlobalIllumination(BRDFData brdf, float3 ambient, float occlusion, float3 positionWS, float3 normalWS, float3 toEye)
{
    return GlobalIllumination(brdf, ambient, occlusion, normalWS, toEye);
}

// What a clear coat lets through, plus what it reflects.
float3 EngineUnderCoat(float3 base, float3 coat, float mask, float3 normalWS, float3 toEye)
{
    return base * (1 - mask * lerp(CLEAR_COAT_F0, 1, EngineRim(normalWS, toEye))) + coat * mask;
}

float3 GlobalIllumination(BRDFData brdf, BRDFData coat, float coatMask, float3 ambient, float occlusion, float3 normalWS, float3 toEye)
{
    float3 color = GlobalIllumination(brdf, ambient, occlusion, normalWS, toEye);
#if defined(_CLEARCOAT) || defined(_CLEARCOATMAP)
    color = EngineUnderCoat(color, GlobalIllumination(coat, 0, occlusion, normalWS, toEye), coatMask, normalWS, toEye);
#endif
    return color;
}

float3 GlobalIllumination(BRDFData brdf, BRDFData coat, float coatMask, float3 ambient, float occlusion, float3 positionWS, float3 normalWS, float3 toEye, float2 screenUV = 0)
{
    return GlobalIllumination(brdf, coat, coatMask, ambient, occlusion, normalWS, toEye);
}

// No light is baked, so there is none to subtract.
void MixRealtimeAndBakedGI(Light light, float3 normalWS, float3 bakedGI, float4 shadowMask = 0) {}
void MixRealtimeAndBakedGI(Light light, float3 normalWS, float3 bakedGI, AmbientOcclusionFactor occlusion) {}
