// Whole lighting models: physically based and Blinn-Phong.
#pragma once
#define UNIVERSAL_LIGHTING_INCLUDED

#include "universal/ShaderLibrary/GlobalIllumination.hlsl"

float3 LightingLambert(float3 lightColor, float3 toLight, float3 normalWS)
{
    return lightColor * saturate(dot(normalWS, toLight));
}

float3 LightingSpecular(float3 lightColor, float3 toLight, float3 normalWS, float3 toEye, float4 specular, float exponent)
{
    return lightColor * specular.rgb * pow(saturate(dot(normalWS, SafeNormalize(toLight + toEye))), exponent);
}

float3 VertexLighting(float3 positionWS, float3 normalWS)
{
    float3 sum = 0;
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    for (int i = 0; i < GetAdditionalLightsCount(); i++)
    {
        Light light = GetAdditionalPerObjectLight(i, positionWS);
        sum += LightingLambert(EngineArrivingLight(light), light.direction, normalWS);
    }
#endif
    return sum;
}

float3 LightingPhysicallyBased(BRDFData brdf, Light light, float3 normalWS, float3 toEye)
{
    return DirectBRDF(brdf, normalWS, light.direction, toEye) * LightingLambert(EngineArrivingLight(light), light.direction, normalWS);
}

float3 LightingPhysicallyBased(BRDFData brdf, float3 lightColor, float3 toLight, float attenuation, float3 normalWS, float3 toEye, bool noHighlights = false)
{
    return DirectBDRF(brdf, normalWS, toLight, toEye, noHighlights) * LightingLambert(lightColor * attenuation, toLight, normalWS);
}

float3 LightingPhysicallyBased(BRDFData brdf, Light light, float3 normalWS, float3 toEye, bool noHighlights)
{
    return LightingPhysicallyBased(brdf, EngineArrivingLight(light), light.direction, 1, normalWS, toEye, noHighlights);
}

float3 LightingPhysicallyBased(BRDFData brdf, BRDFData coat, Light light, float3 normalWS, float3 toEye, float coatMask, bool noHighlights)
{
    float3 color = LightingPhysicallyBased(brdf, light, normalWS, toEye, noHighlights);
#if defined(_CLEARCOAT) || defined(_CLEARCOATMAP)
    color = EngineUnderCoat(color, LightingPhysicallyBased(coat, light, normalWS, toEye, noHighlights), coatMask, normalWS, toEye);
#endif
    return color;
}

// All the light that one layer of a surface sends to the eye.
float3 EngineShadeLayer(BRDFData brdf, InputData inputData, float occlusion)
{
    float3 normalWS = inputData.normalWS;
    float3 toEye = inputData.viewDirectionWS;
    float3 color = GlobalIllumination(brdf, inputData.bakedGI, occlusion, normalWS, toEye);
    color += LightingPhysicallyBased(brdf, GetMainLight(inputData.shadowCoord), normalWS, toEye);
#ifdef _ADDITIONAL_LIGHTS
    for (int i = 0; i < GetAdditionalLightsCount(); i++)
        color += LightingPhysicallyBased(brdf, EngineShadowedLight(i, inputData.positionWS), normalWS, toEye);
#elif defined(_ADDITIONAL_LIGHTS_VERTEX)
    color += inputData.vertexLighting * brdf.diffuse;
#endif
    return color;
}

float4 UniversalFragmentPBR(InputData inputData, SurfaceData surface)
{
    BRDFData brdf;
    InitializeBRDFData(surface.albedo, surface.metallic, surface.specular, surface.smoothness, surface.alpha, brdf);
#if defined(_CLEARCOAT) || defined(_CLEARCOATMAP)
    BRDFData coat = CreateClearCoatBRDFData(surface, brdf);
    float3 coatColor = EngineShadeLayer(coat, inputData, surface.occlusion);
    float3 baseColor = EngineShadeLayer(brdf, inputData, surface.occlusion);
    float3 color = EngineUnderCoat(baseColor, coatColor, surface.clearCoatMask, inputData.normalWS, inputData.viewDirectionWS);
#else
    float3 color = EngineShadeLayer(brdf, inputData, surface.occlusion);
#endif
    return float4(color + surface.emission, surface.alpha);
}

float4 UniversalFragmentPBR(InputData inputData, float3 albedo, float metallic, float3 specular, float smoothness, float occlusion, float3 emission, float alpha)
{
    SurfaceData surface = { albedo, specular, metallic, smoothness, float3(0, 0, 1), emission, occlusion, alpha, 0, 1 };
    return UniversalFragmentPBR(inputData, surface);
}

// The pipeline's former name.
#define LightweightFragmentPBR UniversalFragmentPBR
#define LightweightFragmentBlinnPhong UniversalFragmentBlinnPhong

float3 EngineBlinnPhong(Light light, InputData inputData, float3 albedo, float4 specular, float exponent)
{
    float3 arriving = EngineArrivingLight(light);
    float3 color = albedo * LightingLambert(arriving, light.direction, inputData.normalWS);
#if defined(_SPECGLOSSMAP) || defined(_SPECULAR_COLOR)
    color += LightingSpecular(arriving, light.direction, inputData.normalWS, inputData.viewDirectionWS, specular, exponent);
#endif
    return color;
}

float EngineSpecularExponent(float smoothness) { return exp2(10 * smoothness + 1); }

float3 CalculateBlinnPhong(Light light, InputData inputData, SurfaceData surface)
{
    return EngineBlinnPhong(light, inputData, AlphaPremultiply(surface.albedo, surface.alpha), float4(surface.specular, 1), EngineSpecularExponent(surface.smoothness));
}

// Shaders that call this form work out the exponent themselves.
float4 UniversalFragmentBlinnPhong(InputData inputData, float3 albedo, float4 specular, float exponent, float3 emission, float alpha)
{
    float3 color = emission + albedo * inputData.bakedGI;
    color += EngineBlinnPhong(GetMainLight(inputData.shadowCoord), inputData, albedo, specular, exponent);
#ifdef _ADDITIONAL_LIGHTS
    for (int i = 0; i < GetAdditionalLightsCount(); i++)
        color += EngineBlinnPhong(EngineShadowedLight(i, inputData.positionWS), inputData, albedo, specular, exponent);
#elif defined(_ADDITIONAL_LIGHTS_VERTEX)
    color += inputData.vertexLighting * albedo;
#endif
    return float4(color, alpha);
}

float4 UniversalFragmentBlinnPhong(InputData inputData, float3 albedo, float4 specular, float smoothness, float3 emission, float alpha, float3 normalTS)
{
    return UniversalFragmentBlinnPhong(inputData, AlphaPremultiply(albedo, alpha), specular, EngineSpecularExponent(smoothness), emission, alpha);
}

float4 UniversalFragmentBlinnPhong(InputData inputData, SurfaceData surface)
{
    return UniversalFragmentBlinnPhong(inputData, surface.albedo, float4(surface.specular, 1), surface.smoothness, surface.emission, surface.alpha, surface.normalTS);
}

float4 UniversalFragmentBakedLit(InputData inputData, float3 color, float alpha, float3 normalTS)
{
    return float4(MixFog(color * inputData.bakedGI, inputData.fogCoord), alpha);
}

float4 UniversalFragmentUnlit(InputData inputData, float3 color, float alpha) { return float4(color, alpha); }
float4 UniversalFragmentUnlit(InputData inputData, SurfaceData surface) { return float4(surface.albedo + surface.emission, surface.alpha); }

// A pixel's light by source, for shaders that run their own loop.
struct LightingData
{
    float3 giColor;
    float3 mainLightColor;
    float3 additionalLightsColor;
    float3 vertexLightingColor;
    float3 emissionColor;
};

LightingData CreateLightingData(InputData inputData, SurfaceData surface)
{
    LightingData lighting = (LightingData)0;
    lighting.giColor = inputData.bakedGI;
    lighting.emissionColor = surface.emission;
    return lighting;
}

float3 CalculateLightingColor(LightingData lighting, float3 albedo)
{
    return albedo * (lighting.giColor + lighting.mainLightColor + lighting.additionalLightsColor + lighting.vertexLightingColor) + lighting.emissionColor;
}

float4 CalculateFinalColor(LightingData lighting, float alpha) { return float4(CalculateLightingColor(lighting, 1), alpha); }
