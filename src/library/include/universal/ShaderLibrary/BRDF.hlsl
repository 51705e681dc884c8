// How a physically based surface reflects light.
#pragma once

#include "core/ShaderLibrary/CommonMaterial.hlsl"
#include "core/ShaderLibrary/BSDF.hlsl"
#include "universal/ShaderLibrary/SurfaceData.hlsl"

// What a non-metal reflects head-on, and in w the rest. Shaders use both spellings.
#define kDielectricSpec float4(0.04, 0.04, 0.04, 0.96)
#define kDieletricSpec kDielectricSpec

struct BRDFData
{
    float3 albedo;
    float3 diffuse;
    float3 specular;
    float reflectivity;
    float perceptualRoughness;
    float roughness;
    float roughness2;
    float grazingTerm;
    float normalizationTerm;
    float roughness2MinusOne;
};

float ReflectivitySpecular(float3 specular) { return max(specular.r, max(specular.g, specular.b)); }
float OneMinusReflectivityMetallic(float metallic) { return 0.96 * (1 - metallic); }
float MetallicFromReflectivity(float reflectivity) { return (reflectivity - 0.04) / 0.96; }

BRDFData EngineBrdf(float3 albedo, float3 diffuse, float3 specular, float reflectivity, float smoothness)
{
    // The floor keeps a highlight on a perfect mirror.
    float roughness = max((1 - smoothness) * (1 - smoothness), HALF_MIN_SQRT);
    float squared = roughness * roughness;
    BRDFData brdf = {
        albedo, diffuse, specular, reflectivity, 1 - smoothness, roughness, squared,
        saturate(smoothness + reflectivity), 4 * roughness + 2, squared - 1
    };
    return brdf;
}

void InitializeBRDFDataDirect(float3 albedo, float3 diffuse, float3 specular, float reflectivity, float oneMinusReflectivity, float smoothness, float alpha, out BRDFData brdf)
{
#ifdef _ALPHAPREMULTIPLY_ON
    diffuse *= alpha;
#endif
    brdf = EngineBrdf(albedo, diffuse, specular, reflectivity, smoothness);
}

void InitializeBRDFDataDirect(float3 diffuse, float3 specular, float reflectivity, float oneMinusReflectivity, float smoothness, float alpha, out BRDFData brdf)
{
    InitializeBRDFDataDirect(0, diffuse, specular, reflectivity, oneMinusReflectivity, smoothness, alpha, brdf);
}

void InitializeBRDFData(float3 albedo, float metallic, float3 specular, float smoothness, float alpha, out BRDFData brdf)
{
#ifdef _SPECULAR_SETUP
    float3 headOn = specular;
    float reflectivity = ReflectivitySpecular(specular);
#else
    float3 headOn = lerp(0.04, albedo, metallic);
    float reflectivity = lerp(0.04, 1, metallic);
#endif
    brdf = EngineBrdf(albedo, albedo * (1 - reflectivity), headOn, reflectivity, smoothness);
#ifdef _ALPHAPREMULTIPLY_ON
    brdf.diffuse *= alpha;
#endif
}

void InitializeBRDFData(SurfaceData surface, out BRDFData brdf)
{
    InitializeBRDFData(surface.albedo, surface.metallic, surface.specular, surface.smoothness, surface.alpha, brdf);
}

// Gives the coat, and dims the highlights of the surface under it.
void InitializeBRDFDataClearCoat(float mask, float smoothness, inout BRDFData base, out BRDFData coat)
{
    base.specular = lerp(base.specular, ConvertF0ForAirInterfaceToF0ForClearCoat15(base.specular), mask);
    coat = EngineBrdf(1, 0, CLEAR_COAT_F0, CLEAR_COAT_F0, smoothness);
}

BRDFData CreateClearCoatBRDFData(SurfaceData surface, inout BRDFData base)
{
    BRDFData coat;
    InitializeBRDFDataClearCoat(surface.clearCoatMask, surface.clearCoatSmoothness, base, coat);
    return coat;
}

// The strength of a light's highlight, to be multiplied by the specular colour.
float DirectBRDFSpecular(BRDFData brdf, float3 normalWS, float3 toLight, float3 toEye)
{
    float3 halfway = SafeNormalize(toLight + toEye);
    return EngineCheapSpecular(saturate(dot(normalWS, halfway)), saturate(dot(toLight, halfway)), brdf.roughness);
}

float3 DirectBRDF(BRDFData brdf, float3 normalWS, float3 toLight, float3 toEye)
{
#ifdef _SPECULARHIGHLIGHTS_OFF
    return brdf.diffuse;
#else
    return brdf.diffuse + brdf.specular * DirectBRDFSpecular(brdf, normalWS, toLight, toEye);
#endif
}

float3 DirectBDRF(BRDFData brdf, float3 normalWS, float3 toLight, float3 toEye) { return DirectBRDF(brdf, normalWS, toLight, toEye); }

float3 DirectBDRF(BRDFData brdf, float3 normalWS, float3 toLight, float3 toEye, bool noHighlights)
{
    return noHighlights ? brdf.diffuse : brdf.diffuse + brdf.specular * DirectBRDFSpecular(brdf, normalWS, toLight, toEye);
}

// The share of its surroundings that a surface mirrors. `fresnel` is 0 head-on and 1 at the rim.
float3 EnvironmentBRDFSpecular(BRDFData brdf, float fresnel)
{
    return lerp(brdf.specular, brdf.grazingTerm, fresnel) / (1 + brdf.roughness2);
}

float3 EnvironmentBRDF(BRDFData brdf, float3 ambient, float3 reflection, float fresnel)
{
    return ambient * brdf.diffuse + reflection * EnvironmentBRDFSpecular(brdf, fresnel);
}
