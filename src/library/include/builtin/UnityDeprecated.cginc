// Functions from earlier versions of the Standard model. Each half is asked for by the file that
// it extends, so including this file directly adds nothing.

#ifdef INCLUDE_UNITY_STANDARD_BRDF_DEPRECATED

float DotClamped(float3 a, float3 b)
{
#if SHADER_TARGET >= 30
    return max(dot(a, b), 0);
#else
    return saturate(dot(a, b));
#endif
}

float LambertTerm(float3 normal, float3 lightDir) { return DotClamped(normal, lightDir); }
float BlinnTerm(float3 normal, float3 halfway) { return DotClamped(normal, halfway); }
float RoughnessToSpecPower(float perceptualRoughness) { return PerceptualRoughnessToSpecPower(perceptualRoughness); }
float RDFBlinnPhongNormalizedTerm(float NdotH, float power) { return pow(NdotH, power) * (power + 2) / (8 * UNITY_PI); }

float3 LazarovFresnelTerm(float3 headOn, float roughness, float cosine)
{
    return lerp(headOn, 1, Pow5(1 - cosine) / (4 - 3 * roughness));
}

float3 SebLagardeFresnelTerm(float3 headOn, float roughness, float cosine)
{
    return FresnelLerp(headOn, max(headOn, roughness), cosine);
}

float ImplicitVisibilityTerm() { return 1; }
float KelemenVisibilityTerm(float LdotH) { return 1 / (LdotH * LdotH); }

float ModifiedKelemenVisibilityTerm(float LdotH, float perceptualRoughness)
{
    return KelemenVisibilityTerm(lerp(LdotH, 1, perceptualRoughness * perceptualRoughness * 0.79788456));
}

float SmithGGXVisibilityTerm(float NdotL, float NdotV, float perceptualRoughness)
{
    return SmithVisibilityTerm(NdotL, NdotV, 0.5 * perceptualRoughness * perceptualRoughness);
}

float CookTorranceVisibilityTerm(float NdotL, float NdotV, float NdotH, float VdotH)
{
    return min(2 * NdotH * min(NdotL, NdotV) / (VdotH + 1e-5), 1) / (NdotL * NdotV + 1e-4);
}

float3 DecodeHDR_NoLinearSupportInSM2(float4 texel, float4 decode) { return DecodeHDR(texel, decode); }

#ifdef UNITY_COLORSPACE_GAMMA
#define unity_LightGammaCorrectionConsts_PIDiv4 0.61685028
#define unity_LightGammaCorrectionConsts_HalfDivPI 0.0253303
#define unity_LightGammaCorrectionConsts_8 64
#define unity_LightGammaCorrectionConsts_SqrtHalfPI 0.63661977
#else
#define unity_LightGammaCorrectionConsts_PIDiv4 0.78539816
#define unity_LightGammaCorrectionConsts_HalfDivPI 0.15915494
#define unity_LightGammaCorrectionConsts_8 8
#define unity_LightGammaCorrectionConsts_SqrtHalfPI 0.79788456
#endif

#endif

#ifdef INCLUDE_UNITY_IMAGE_BASED_LIGHTING_DEPRECATED

float3 Unity_GlossyEnvironment(UNITY_ARGS_TEXCUBE(Cube), float4 decode, float3 direction, float perceptualRoughness)
{
    Unity_GlossyEnvironmentData lookup = { perceptualRoughness, direction };
    return Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(Cube), decode, lookup);
}

#endif
