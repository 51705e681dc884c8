// The Standard and StandardSpecular lighting models of surface shaders.
#ifndef UNITY_PBS_LIGHTING_INCLUDED
#define UNITY_PBS_LIGHTING_INCLUDED

#include "UnityLightingCommon.cginc"
#include "UnityGBuffer.cginc"
#include "UnityGlobalIllumination.cginc"

#ifndef UNITY_BRDF_PBS
#if SHADER_TARGET < 30 || defined(UNITY_PBS_USE_BRDF3)
#define UNITY_BRDF_PBS BRDF3_Unity_PBS
#elif defined(UNITY_PBS_USE_BRDF2)
#define UNITY_BRDF_PBS BRDF2_Unity_PBS
#else
#define UNITY_BRDF_PBS BRDF1_Unity_PBS
#endif
#endif

#ifndef UNITY_BRDF_GI
#define UNITY_BRDF_GI BRDF_Unity_Indirect
#endif

// Black in Unity too: the lights that it shaded came from a retired kind of lightmap.
float3 BRDF_Unity_Indirect(float3 diffuse, float3 specular, float oneMinusReflectivity, float smoothness,
    float3 normal, float3 viewDir, float occlusion, UnityGI gi)
{
    return 0;
}

// The result is named `g`, whatever the first argument says.
#define UNITY_GLOSSY_ENV_FROM_SURFACE(name, s, data) \
    Unity_GlossyEnvironmentData g = UnityGlossyEnvironmentSetup(s.Smoothness, data.worldViewDir, s.Normal, 0);
#define UNITY_GI(gi, s, data) \
    UNITY_GLOSSY_ENV_FROM_SURFACE(g, s, data) gi = UnityGlobalIllumination(data, s.Occlusion, s.Normal, g);

struct SurfaceOutputStandard
{
    float3 Albedo;
    float3 Normal;
    float3 Emission;
    float Metallic;
    float Smoothness;
    float Occlusion;
    float Alpha;
};

struct SurfaceOutputStandardSpecular
{
    float3 Albedo;
    float3 Specular;
    float3 Normal;
    float3 Emission;
    float Smoothness;
    float Occlusion;
    float Alpha;
};

float4 LightingStandard(SurfaceOutputStandard s, float3 viewDir, UnityGI gi)
{
    float3 specular;
    float oneMinusReflectivity, coverage;
    float3 diffuse = DiffuseAndSpecularFromMetallic(s.Albedo, s.Metallic, specular, oneMinusReflectivity);
    diffuse = PreMultiplyAlpha(diffuse, s.Alpha, oneMinusReflectivity, coverage);
    float4 lit = UNITY_BRDF_PBS(diffuse, specular, oneMinusReflectivity, s.Smoothness, normalize(s.Normal), viewDir, gi.light, gi.indirect);
    return float4(lit.rgb, coverage);
}

float4 LightingStandardSpecular(SurfaceOutputStandardSpecular s, float3 viewDir, UnityGI gi)
{
    float oneMinusReflectivity, coverage;
    float3 diffuse = EnergyConservationBetweenDiffuseAndSpecular(s.Albedo, s.Specular, oneMinusReflectivity);
    diffuse = PreMultiplyAlpha(diffuse, s.Alpha, oneMinusReflectivity, coverage);
    float4 lit = UNITY_BRDF_PBS(diffuse, s.Specular, oneMinusReflectivity, s.Smoothness, normalize(s.Normal), viewDir, gi.light, gi.indirect);
    return float4(lit.rgb, coverage);
}

void LightingStandard_GI(SurfaceOutputStandard s, UnityGIInput data, inout UnityGI gi) { UNITY_GI(gi, s, data) }
void LightingStandardSpecular_GI(SurfaceOutputStandardSpecular s, UnityGIInput data, inout UnityGI gi) { UNITY_GI(gi, s, data) }

// --- Deferred forms: they fill the G-buffer and return the emitted and indirect light.

float4 LightingStandard_Deferred(SurfaceOutputStandard s, float3 viewDir, UnityGI gi,
    out float4 diffuse, out float4 specular, out float4 normal)
{
    UnityStandardData data = { s.Albedo, s.Occlusion, float3(0, 0, 0), s.Smoothness, s.Normal };
    float oneMinusReflectivity;
    data.diffuseColor = DiffuseAndSpecularFromMetallic(s.Albedo, s.Metallic, data.specularColor, oneMinusReflectivity);
    UnityStandardDataToGbuffer(data, diffuse, specular, normal);
    return float4(s.Emission + LightingStandard(s, viewDir, gi).rgb, 1);
}

float4 LightingStandardSpecular_Deferred(SurfaceOutputStandardSpecular s, float3 viewDir, UnityGI gi,
    out float4 diffuse, out float4 specular, out float4 normal)
{
    UnityStandardData data = { s.Albedo, s.Occlusion, s.Specular, s.Smoothness, s.Normal };
    float oneMinusReflectivity;
    data.diffuseColor = EnergyConservationBetweenDiffuseAndSpecular(s.Albedo, s.Specular, oneMinusReflectivity);
    UnityStandardDataToGbuffer(data, diffuse, specular, normal);
    return float4(s.Emission + LightingStandardSpecular(s, viewDir, gi).rgb, 1);
}

#endif
