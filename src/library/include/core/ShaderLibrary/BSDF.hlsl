// The separate terms of reflectance models, for shaders that build their own.
#pragma once

#include "core/ShaderLibrary/Common.hlsl"
#include "core/ShaderLibrary/Color.hlsl"
#include "shared/Brdf.hlsl"

float F_Schlick(float f0, float f90, float cosine) { return lerp(f0, f90, EnginePow5(1 - cosine)); }
float F_Schlick(float f0, float cosine) { return F_Schlick(f0, 1.0, cosine); }
float3 F_Schlick(float3 f0, float f90, float cosine) { return EngineFresnel(f0, f90, cosine); }
float3 F_Schlick(float3 f0, float cosine) { return EngineFresnel(f0, 1, cosine); }

float D_GGX(float NdotH, float roughness) { return EngineGgxDistribution(NdotH, roughness); }
float D_GGXNoPI(float NdotH, float roughness) { return PI * EngineGgxDistribution(NdotH, roughness); }
float V_SmithJointGGXApprox(float NdotL, float NdotV, float roughness) { return EngineGgxVisibility(NdotL, NdotV, roughness); }

// Heitz's height-correlated visibility.
float V_SmithJointGGX(float NdotL, float NdotV, float roughness)
{
    float2 cosines = float2(NdotL, NdotV);
    return 0.5 / max(dot(cosines.yx, sqrt(lerp(cosines * cosines, 1, roughness * roughness))), FLT_MIN);
}

float DV_SmithJointGGX(float NdotH, float NdotL, float NdotV, float roughness)
{
    return D_GGX(NdotH, roughness) * V_SmithJointGGX(NdotL, NdotV, roughness);
}

// Burley's anisotropic GGX.
float D_GGXAniso(float TdotH, float BdotH, float NdotH, float roughnessT, float roughnessB)
{
    float3 stretched = float3(TdotH / roughnessT, BdotH / roughnessB, NdotH);
    float spread = dot(stretched, stretched);
    return INV_PI / (roughnessT * roughnessB * spread * spread);
}

float Lambert() { return INV_PI; }
float LambertNoPI() { return 1; }

float DisneyDiffuseNoPI(float NdotV, float NdotL, float LdotV, float perceptualRoughness)
{
    return EngineBurleyDiffuse(NdotV, NdotL, sqrt(saturate(0.5 + 0.5 * LdotV)), perceptualRoughness);
}

float DisneyDiffuse(float NdotV, float NdotL, float LdotV, float perceptualRoughness)
{
    return INV_PI * DisneyDiffuseNoPI(NdotV, NdotL, LdotV, perceptualRoughness);
}

// Scheuermann's hair: the strand's direction, tilted to move its highlight.
float3 ShiftTangent(float3 tangent, float3 normal, float shift) { return normalize(tangent + shift * normal); }

// Estevez and Kulla's sheen, and Neubelt and Pettineo's visibility for cloth.
float D_Charlie(float NdotH, float roughness)
{
    return (2 + 1 / roughness) * pow(SinFromCos(NdotH), 1 / roughness) * INV_TWO_PI;
}

float V_Ashikhmin(float NdotL, float NdotV) { return 0.25 / (NdotL + NdotV - NdotL * NdotV); }

// McAuley's wrapped light, which conserves energy.
float ComputeWrappedDiffuseLighting(float NdotL, float wrap) { return saturate((NdotL + wrap) / Sq(1 + wrap)); }

// Lagarde and de Rousiers's fit, from Frostbite.
float GetSpecularOcclusionFromAmbientOcclusion(float NdotV, float occlusion, float roughness)
{
    return saturate(pow(NdotV + occlusion, exp2(-16 * roughness - 1)) - 1 + occlusion);
}

// The half vector's cosines, without the half vector.
void GetBSDFAngle(float3 V, float3 L, float NdotL, float NdotV, out float LdotV, out float NdotH, out float LdotH, out float invLenLV)
{
    LdotV = dot(L, V);
    invLenLV = rsqrt(max(dot(L + V, L + V), FLT_EPS));
    NdotH = saturate((NdotL + NdotV) * invLenLV);
    LdotH = saturate((1 + LdotV) * invLenLV);
}

float ClampNdotV(float NdotV) { return max(NdotV, 1e-4); }
float IorToFresnel0(float inside, float outside = 1) { return Sq((inside - outside) / (inside + outside)); }
