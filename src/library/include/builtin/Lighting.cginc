// The Lambert and BlinnPhong lighting models of surface shaders.
#ifndef LIGHTING_INCLUDED
#define LIGHTING_INCLUDED

#include "UnityLightingCommon.cginc"
#include "UnityGBuffer.cginc"
#include "UnityGlobalIllumination.cginc"

#define UNITY_LIGHT_FUNCTION_APPLY_INDIRECT

struct SurfaceOutput
{
    float3 Albedo;
    float3 Normal;
    float3 Emission;
    float Specular;
    float Gloss;
    float Alpha;
};

float3 EngineLambert(SurfaceOutput s, float3 lightDir, float3 lightColor)
{
    return s.Albedo * lightColor * max(dot(s.Normal, lightDir), 0);
}

float4 UnityLambertLight(SurfaceOutput s, UnityLight light) { return float4(EngineLambert(s, light.dir, light.color), s.Alpha); }

float4 LightingLambert(SurfaceOutput s, UnityGI gi)
{
    return UnityLambertLight(s, gi.light) + float4(s.Albedo * gi.indirect.diffuse, 0);
}

void LightingLambert_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGI_Base(data, 1, s.Normal); }

float3 EngineBlinnPhong(SurfaceOutput s, float3 viewDir, float3 lightDir, float3 lightColor)
{
    float NdotH = max(dot(s.Normal, normalize(lightDir + viewDir)), 0);
    float highlight = pow(NdotH, s.Specular * 128) * s.Gloss;
    return EngineLambert(s, lightDir, lightColor) + lightColor * _SpecColor.rgb * highlight;
}

float4 UnityBlinnPhongLight(SurfaceOutput s, float3 viewDir, UnityLight light)
{
    return float4(EngineBlinnPhong(s, viewDir, light.dir, light.color), s.Alpha);
}

float4 LightingBlinnPhong(SurfaceOutput s, float3 viewDir, UnityGI gi)
{
    return UnityBlinnPhongLight(s, viewDir, gi.light) + float4(s.Albedo * gi.indirect.diffuse, 0);
}

void LightingBlinnPhong_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGI_Base(data, 1, s.Normal); }

// --- Deferred forms: they fill the G-buffer and return the emitted and ambient light.

float4 LightingLambert_Deferred(SurfaceOutput s, UnityGI gi, out float4 diffuse, out float4 specular, out float4 normal)
{
    UnityStandardData data = { s.Albedo, 1, float3(0, 0, 0), 0, s.Normal };
    UnityStandardDataToGbuffer(data, diffuse, specular, normal);
    return float4(s.Emission + s.Albedo * gi.indirect.diffuse, 1);
}

float4 LightingBlinnPhong_Deferred(SurfaceOutput s, float3 viewDir, UnityGI gi,
    out float4 diffuse, out float4 specular, out float4 normal)
{
    float4 emission = LightingLambert_Deferred(s, gi, diffuse, specular, normal);
    specular = float4(_SpecColor.rgb * s.Gloss * UNITY_INV_PI, s.Specular);
    return emission;
}

struct UnityTessellationFactors
{
    float edge[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
};

#endif
