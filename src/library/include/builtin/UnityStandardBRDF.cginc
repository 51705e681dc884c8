// The Standard lighting model, in Unity's three grades, and its terms.
#ifndef UNITY_STANDARD_BRDF_INCLUDED
#define UNITY_STANDARD_BRDF_INCLUDED

#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"
#include "UnityLightingCommon.cginc"
#include "shared/Brdf.hlsl"

float SmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float SmoothnessToRoughness(float smoothness) { return (1 - smoothness) * (1 - smoothness); }
float PerceptualRoughnessToRoughness(float perceptualRoughness) { return perceptualRoughness * perceptualRoughness; }
float RoughnessToPerceptualRoughness(float roughness) { return sqrt(roughness); }

float Pow4(float x) { return x * x * x * x; }
float2 Pow4(float2 x) { return x * x * x * x; }
float3 Pow4(float3 x) { return x * x * x * x; }
float4 Pow4(float4 x) { return x * x * x * x; }
float Pow5(float x) { return x * x * x * x * x; }
float2 Pow5(float2 x) { return x * x * x * x * x; }
float3 Pow5(float3 x) { return x * x * x * x * x; }
float4 Pow5(float4 x) { return x * x * x * x * x; }

float3 Unity_SafeNormalize(float3 direction) { return direction * rsqrt(max(dot(direction, direction), 0.001)); }

// --- Terms

float3 FresnelTerm(float3 headOn, float cosine) { return EngineFresnel(headOn, 1, cosine); }
float3 FresnelLerp(float3 headOn, float3 grazing, float cosine) { return EngineFresnel(headOn, grazing, cosine); }
float3 FresnelLerpFast(float3 headOn, float3 grazing, float cosine) { return lerp(headOn, grazing, Pow4(1 - cosine)); }
float GGXTerm(float NdotH, float roughness) { return EngineGgxDistribution(NdotH, roughness); }

float DisneyDiffuse(float NdotV, float NdotL, float LdotH, float perceptualRoughness)
{
    return EngineBurleyDiffuse(NdotV, NdotL, LdotH, perceptualRoughness);
}

float SmithJointGGXVisibilityTerm(float NdotL, float NdotV, float roughness)
{
    return EngineGgxVisibility(NdotL, NdotV, roughness);
}

float SmithVisibilityTerm(float NdotL, float NdotV, float k) { return 1 / (lerp(NdotL, 1, k) * lerp(NdotV, 1, k) + 1e-5); }

// The factor on roughness is the square root of 2 / pi.
float SmithBeckmannVisibilityTerm(float NdotL, float NdotV, float roughness)
{
    return 0.25 * SmithVisibilityTerm(NdotL, NdotV, roughness * 0.79788456);
}

// The Blinn-Phong exponent with a highlight of the same width.
float PerceptualRoughnessToSpecPower(float perceptualRoughness)
{
    return max(2 / max(Pow4(perceptualRoughness), 1e-4) - 2, 1e-4);
}

float NDFBlinnPhongNormalizedTerm(float NdotH, float power) { return pow(NdotH, power) * (power + 2) * UNITY_INV_TWO_PI; }

// --- Models

// Burley diffuse and a microfacet highlight from one light, plus ambient light and reflections.
float4 BRDF1_Unity_PBS(float3 diffuse, float3 specular, float oneMinusReflectivity, float smoothness,
    float3 normal, float3 viewDir, UnityLight light, UnityIndirect indirect)
{
    float3 halfway = Unity_SafeNormalize(light.dir + viewDir);
    float NdotV = abs(dot(normal, viewDir));
    float NdotL = saturate(dot(normal, light.dir));
    float LdotH = saturate(dot(light.dir, halfway));
    float perceptualRoughness = 1 - smoothness;
    float roughness = max(perceptualRoughness * perceptualRoughness, 0.002);

    float3 direct = diffuse * EngineBurleyDiffuse(NdotV, NdotL, LdotH, perceptualRoughness);
#ifndef _SPECULARHIGHLIGHTS_OFF
    float NdotH = saturate(dot(normal, halfway));
#if UNITY_BRDF_GGX
    float highlight = UNITY_PI * EngineGgxVisibility(NdotL, NdotV, roughness) * EngineGgxDistribution(NdotH, roughness);
#else
    float highlight = UNITY_PI * SmithBeckmannVisibilityTerm(NdotL, NdotV, roughness)
        * NDFBlinnPhongNormalizedTerm(NdotH, PerceptualRoughnessToSpecPower(perceptualRoughness));
#endif
#ifdef UNITY_COLORSPACE_GAMMA
    highlight = sqrt(max(highlight, 1e-4));
#endif
    // A black specular colour turns the highlight off, even at grazing angles.
    if (any(specular)) direct += max(highlight, 0) * EngineFresnel(specular, 1, LdotH);
#endif

#ifdef UNITY_COLORSPACE_GAMMA
    float dimming = 1 - 0.28 * roughness * perceptualRoughness;
#else
    float dimming = 1 / (roughness * roughness + 1);
#endif
    float grazing = saturate(smoothness + 1 - oneMinusReflectivity);
    float3 reflection = indirect.specular * dimming * EngineFresnel(specular, grazing, NdotV);
    return float4(direct * light.color * NdotL + diffuse * indirect.diffuse + reflection, 1);
}

// Lambert diffuse and a cheaper highlight.
float4 BRDF2_Unity_PBS(float3 diffuse, float3 specular, float oneMinusReflectivity, float smoothness,
    float3 normal, float3 viewDir, UnityLight light, UnityIndirect indirect)
{
    float perceptualRoughness = 1 - smoothness;
    float roughness = perceptualRoughness * perceptualRoughness;

    float3 direct = diffuse;
#ifndef _SPECULARHIGHLIGHTS_OFF
    float3 halfway = Unity_SafeNormalize(light.dir + viewDir);
    float NdotH = saturate(dot(normal, halfway));
    float LdotH = saturate(dot(light.dir, halfway));
#ifdef UNITY_COLORSPACE_GAMMA
    float spread = NdotH * NdotH * (roughness * roughness - 1) + 1.00001;
    direct += specular * roughness / (spread * max(LdotH, 0.32) * (roughness + 1.5));
#else
    direct += specular * EngineCheapSpecular(NdotH, LdotH, roughness);
#endif
#endif

#ifdef UNITY_COLORSPACE_GAMMA
    float dimming = 1 - roughness * perceptualRoughness * 0.28;
#else
    float dimming = 1 - roughness * perceptualRoughness * (0.6 - 0.08 * perceptualRoughness);
#endif
    float grazing = saturate(smoothness + 1 - oneMinusReflectivity);
    float3 reflection = indirect.specular * dimming * FresnelLerpFast(specular, grazing, saturate(dot(normal, viewDir)));
    return float4(direct * light.color * saturate(dot(normal, light.dir)) + diffuse * indirect.diffuse + reflection, 1);
}

// Lambert diffuse and a normalised Blinn-Phong highlight, which Unity reads from a table.
// `RdotL4` is the fourth power of the cosine between the light and the mirrored view.
float3 BRDF3_Direct(float3 diffuse, float3 specular, float RdotL4, float smoothness)
{
#ifdef _SPECULARHIGHLIGHTS_OFF
    return diffuse;
#else
    float power = PerceptualRoughnessToSpecPower(1 - smoothness);
    // The half vector is half as far from the normal as the light is from the mirrored view.
    float squaredNdotH = 0.5 + 0.5 * sqrt(sqrt(saturate(RdotL4)));
    float highlight = pow(squaredNdotH, 0.5 * power) * (power + 1) / (8 * (smoothness + SmoothnessToRoughness(smoothness)));
#ifdef UNITY_COLORSPACE_GAMMA
    highlight = sqrt(highlight);
#endif
    return diffuse + specular * min(highlight, 16);
#endif
}

float3 BRDF3_Indirect(float3 diffuse, float3 specular, UnityIndirect indirect, float grazing, float fresnel)
{
    return diffuse * indirect.diffuse + indirect.specular * lerp(specular, grazing, fresnel);
}

// The Standard model below `#pragma target 3.0`.
float4 BRDF3_Unity_PBS(float3 diffuse, float3 specular, float oneMinusReflectivity, float smoothness,
    float3 normal, float3 viewDir, UnityLight light, UnityIndirect indirect)
{
    float RdotL = saturate(dot(reflect(-viewDir, normal), light.dir));
    float3 direct = BRDF3_Direct(diffuse, specular, Pow4(RdotL), smoothness) * saturate(dot(normal, light.dir));
    float grazing = saturate(smoothness + 1 - oneMinusReflectivity);
    float fresnel = Pow4(1 - saturate(dot(normal, viewDir)));
    return float4(direct * light.color + BRDF3_Indirect(diffuse, specular, indirect, grazing, fresnel), 1);
}

#define INCLUDE_UNITY_STANDARD_BRDF_DEPRECATED
#include "UnityDeprecated.cginc"
#undef INCLUDE_UNITY_STANDARD_BRDF_DEPRECATED

#endif
