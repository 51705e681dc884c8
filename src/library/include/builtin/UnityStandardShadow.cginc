// The Standard shader's shadow caster. Transparent modes cast a shadow cut at _Cutoff.
#ifndef UNITY_STANDARD_SHADOW_INCLUDED
#define UNITY_STANDARD_SHADOW_INCLUDED

#include "UnityStandardUtils.cginc"

#if defined(_ALPHATEST_ON) || defined(_ALPHABLEND_ON) || defined(_ALPHAPREMULTIPLY_ON)
#define UNITY_STANDARD_USE_SHADOW_UVS 1
#define UNITY_STANDARD_USE_SHADOW_OUTPUT_STRUCT 1
#endif
#ifndef UNITY_SETUP_BRDF_INPUT
#define UNITY_SETUP_BRDF_INPUT SpecularSetup
#endif

float4 _Color, _SpecColor, _MainTex_ST;
float _Cutoff, _Metallic, _Parallax;
sampler2D _MainTex, _SpecGlossMap, _MetallicGlossMap, _ParallaxMap;

float MetallicSetup_ShadowGetOneMinusReflectivity(float2 uv)
{
#ifdef _METALLICGLOSSMAP
    return OneMinusReflectivityFromMetallic(tex2D(_MetallicGlossMap, uv).r);
#else
    return OneMinusReflectivityFromMetallic(_Metallic);
#endif
}

float RoughnessSetup_ShadowGetOneMinusReflectivity(float2 uv) { return MetallicSetup_ShadowGetOneMinusReflectivity(uv); }

float SpecularSetup_ShadowGetOneMinusReflectivity(float2 uv)
{
#ifdef _SPECGLOSSMAP
    return 1 - SpecularStrength(tex2D(_SpecGlossMap, uv).rgb);
#else
    return 1 - SpecularStrength(_SpecColor.rgb);
#endif
}

#define SHADOW_JOIN2(left, right) left##right
#define SHADOW_JOIN(left, right) SHADOW_JOIN2(left, right)
#define SHADOW_ONEMINUSREFLECTIVITY SHADOW_JOIN(UNITY_SETUP_BRDF_INPUT, _ShadowGetOneMinusReflectivity)

struct VertexInput
{
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float2 uv0 : TEXCOORD0;
#ifdef _PARALLAXMAP
    float4 tangent : TANGENT;
#endif
};

struct VertexOutput
{
    float4 pos : SV_POSITION;
};

#ifdef UNITY_STANDARD_USE_SHADOW_UVS

struct VertexOutputShadowCaster
{
    float2 tex : TEXCOORD1;
#ifdef _PARALLAXMAP
    float3 viewDirForParallax : TEXCOORD2;
#endif
};

void vertShadowCaster(VertexInput v, out VertexOutput position, out VertexOutputShadowCaster o)
{
    TRANSFER_SHADOW_CASTER_NORMALOFFSET(position)
    o.tex = TRANSFORM_TEX(v.uv0, _MainTex);
#ifdef _PARALLAXMAP
    TANGENT_SPACE_ROTATION;
    o.viewDirForParallax = mul(rotation, ObjSpaceViewDir(v.vertex));
#endif
}

float4 fragShadowCaster(VertexOutput position, VertexOutputShadowCaster i) : SV_Target
{
    float2 uv = i.tex;
#ifdef _PARALLAXMAP
    uv += ParallaxOffset1Step(tex2D(_ParallaxMap, uv).g, _Parallax, i.viewDirForParallax);
#endif
    float alpha = _Color.a;
#ifndef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    alpha *= tex2D(_MainTex, uv).a;
#endif
#ifdef _ALPHAPREMULTIPLY_ON
    PreMultiplyAlpha(0, alpha, SHADOW_ONEMINUSREFLECTIVITY(uv), alpha);
#endif
    clip(alpha - _Cutoff);
    return 0;
}

#else

void vertShadowCaster(VertexInput v, out VertexOutput position) { TRANSFER_SHADOW_CASTER_NORMALOFFSET(position) }
float4 fragShadowCaster(VertexOutput position) : SV_Target { return 0; }

#endif

#endif
