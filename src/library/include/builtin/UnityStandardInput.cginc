// The Standard shader's properties, and how its keywords combine them.
#ifndef UNITY_STANDARD_INPUT_INCLUDED
#define UNITY_STANDARD_INPUT_INCLUDED

#include "UnityPBSLighting.cginc"

#if defined(_NORMALMAP) || defined(_PARALLAXMAP)
#define _TANGENT_TO_WORLD 1
#endif
#if defined(_DETAIL_MULX2) || defined(_DETAIL_MUL) || defined(_DETAIL_ADD) || defined(_DETAIL_LERP)
#define _DETAIL 1
#endif

float4 _Color, _EmissionColor, _MainTex_ST, _DetailAlbedoMap_ST;
float _Cutoff, _Metallic, _Glossiness, _GlossMapScale, _BumpScale, _OcclusionStrength, _Parallax;
float _DetailNormalMapScale, _UVSec;
sampler2D _MainTex, _MetallicGlossMap, _SpecGlossMap, _BumpMap, _OcclusionMap, _ParallaxMap, _EmissionMap;
sampler2D _DetailMask, _DetailAlbedoMap, _DetailNormalMap;

struct VertexInput
{
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float2 uv0 : TEXCOORD0;
    float2 uv1 : TEXCOORD1;
#ifdef _TANGENT_TO_WORLD
    float4 tangent : TANGENT;
#endif
};

// The main UV in xy and the detail UV in zw.
float4 TexCoords(VertexInput v)
{
    float2 detail = _UVSec == 0 ? v.uv0 : v.uv1;
    return float4(TRANSFORM_TEX(v.uv0, _MainTex), TRANSFORM_TEX(detail, _DetailAlbedoMap));
}

float4 Parallax(float4 uvs, float3 viewDir)
{
#ifdef _PARALLAXMAP
    return uvs + ParallaxOffset1Step(tex2D(_ParallaxMap, uvs.xy).g, _Parallax, viewDir).xyxy;
#else
    return uvs;
#endif
}

float DetailMask(float2 uv) { return tex2D(_DetailMask, uv).a; }

float3 Albedo(float4 uvs)
{
    float3 albedo = tex2D(_MainTex, uvs.xy).rgb * _Color.rgb;
#ifdef _DETAIL
    float3 detail = tex2D(_DetailAlbedoMap, uvs.zw).rgb;
#if defined(_DETAIL_MULX2)
    detail *= albedo * unity_ColorSpaceDouble.rgb;
#elif defined(_DETAIL_MUL)
    detail *= albedo;
#elif defined(_DETAIL_ADD)
    detail += albedo;
#endif
#if SHADER_TARGET >= 30
    return lerp(albedo, detail, DetailMask(uvs.xy));
#else
    return detail;
#endif
#else
    return albedo;
#endif
}

float Alpha(float2 uv)
{
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    return _Color.a;
#else
    return tex2D(_MainTex, uv).a * _Color.a;
#endif
}

float Occlusion(float2 uv)
{
#if SHADER_TARGET >= 30
    return lerp(1, tex2D(_OcclusionMap, uv).g, _OcclusionStrength);
#else
    return tex2D(_OcclusionMap, uv).g;
#endif
}

// The specular colour, with smoothness in alpha.
float4 SpecularGloss(float2 uv)
{
#ifdef _SPECGLOSSMAP
    float4 result = tex2D(_SpecGlossMap, uv) * float4(1, 1, 1, _GlossMapScale);
#else
    float4 result = float4(_SpecColor.rgb, _Glossiness);
#endif
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    result.a = tex2D(_MainTex, uv).a * _GlossMapScale;
#endif
    return result;
}

// Metallic and smoothness.
float2 MetallicGloss(float2 uv)
{
#ifdef _METALLICGLOSSMAP
    float2 result = tex2D(_MetallicGlossMap, uv).ra * float2(1, _GlossMapScale);
#else
    float2 result = float2(_Metallic, _Glossiness);
#endif
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    result.y = tex2D(_MainTex, uv).a * _GlossMapScale;
#endif
    return result;
}

// Metallic and smoothness, for materials whose gloss inputs hold roughness.
float2 MetallicRough(float2 uv)
{
    float2 result = float2(_Metallic, 1 - _Glossiness);
#ifdef _METALLICGLOSSMAP
    result.x = tex2D(_MetallicGlossMap, uv).r;
#endif
#ifdef _SPECGLOSSMAP
    result.y = 1 - tex2D(_SpecGlossMap, uv).r;
#endif
    return result;
}

float3 Emission(float2 uv)
{
#ifdef _EMISSION
    return tex2D(_EmissionMap, uv).rgb * _EmissionColor.rgb;
#else
    return 0;
#endif
}

float3 NormalInTangentSpace(float4 uvs)
{
    float3 normal = UnpackScaleNormal(tex2D(_BumpMap, uvs.xy), _BumpScale);
#if defined(_DETAIL) && defined(UNITY_ENABLE_DETAIL_NORMALMAP)
    float3 detail = UnpackScaleNormal(tex2D(_DetailNormalMap, uvs.zw), _DetailNormalMapScale);
#ifndef _DETAIL_LERP
    detail = BlendNormals(normal, detail);
#endif
    normal = lerp(normal, detail, DetailMask(uvs.xy));
#endif
    return normal;
}

#endif
