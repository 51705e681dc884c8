// The properties of the Lit shader, and the surface that they describe.
#pragma once

#include "core/ShaderLibrary/ParallaxMapping.hlsl"
#include "universal/ShaderLibrary/SurfaceInput.hlsl"

#if (defined(_DETAIL_MULX2) || defined(_DETAIL_SCALED)) && !defined(_DETAIL)
#define _DETAIL
#endif

float4 _BaseMap_ST, _DetailAlbedoMap_ST, _BaseColor, _SpecColor, _EmissionColor;
float _Cutoff, _Surface, _Smoothness, _Metallic, _BumpScale, _Parallax, _OcclusionStrength;
float _ClearCoatMask, _ClearCoatSmoothness, _DetailAlbedoMapScale, _DetailNormalMapScale;
Texture2D _MetallicGlossMap, _SpecGlossMap, _OcclusionMap, _ParallaxMap, _ClearCoatMap;
Texture2D _DetailMask, _DetailAlbedoMap, _DetailNormalMap;
SamplerState sampler_MetallicGlossMap, sampler_SpecGlossMap, sampler_OcclusionMap, sampler_ParallaxMap, sampler_ClearCoatMap;
SamplerState sampler_DetailMask, sampler_DetailAlbedoMap, sampler_DetailNormalMap;

#ifdef _SPECULAR_SETUP
#define SAMPLE_METALLICSPECULAR(uv) _SpecGlossMap.Sample(sampler_SpecGlossMap, uv)
#else
#define SAMPLE_METALLICSPECULAR(uv) _MetallicGlossMap.Sample(sampler_MetallicGlossMap, uv)
#endif

// The specular colour or metalness, with smoothness in alpha.
float4 SampleMetallicSpecGloss(float2 uv, float albedoAlpha)
{
#ifdef _METALLICSPECGLOSSMAP
    float4 finish = SAMPLE_METALLICSPECULAR(uv);
#elif defined(_SPECULAR_SETUP)
    float4 finish = float4(_SpecColor.rgb, 1);
#else
    float4 finish = float4(_Metallic.xxx, 1);
#endif
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    finish.a = albedoAlpha;
#endif
    return float4(finish.rgb, finish.a * _Smoothness);
}

float SampleOcclusion(float2 uv)
{
#ifdef _OCCLUSIONMAP
    return lerp(1, _OcclusionMap.Sample(sampler_OcclusionMap, uv).g, _OcclusionStrength);
#else
    return 1;
#endif
}

// The coat's mask and smoothness.
float2 SampleClearCoat(float2 uv)
{
#ifdef _CLEARCOATMAP
    return float2(_ClearCoatMask, _ClearCoatSmoothness) * _ClearCoatMap.Sample(sampler_ClearCoatMap, uv).rg;
#elif defined(_CLEARCOAT)
    return float2(_ClearCoatMask, _ClearCoatSmoothness);
#else
    return float2(0, 1);
#endif
}

void ApplyPerPixelDisplacement(float3 viewDirTS, inout float2 uv)
{
#ifdef _PARALLAXMAP
    uv += ParallaxMapping(_ParallaxMap, sampler_ParallaxMap, viewDirTS, _Parallax, uv);
#endif
}

// A detail of one half leaves the colour as it is.
float3 ApplyDetailAlbedo(float2 detailUV, float3 albedo, float mask)
{
#ifdef _DETAIL
    float3 detail = 2 * _DetailAlbedoMap.Sample(sampler_DetailAlbedoMap, detailUV).rgb;
    albedo *= lerp(1, detail, mask * _DetailAlbedoMapScale);
#endif
    return albedo;
}

float3 ApplyDetailNormal(float2 detailUV, float3 normalTS, float mask)
{
#ifdef _DETAIL
    float3 detail = UnpackNormalScale(_DetailNormalMap.Sample(sampler_DetailNormalMap, detailUV), _DetailNormalMapScale);
    normalTS = lerp(normalTS, BlendNormalRNM(normalTS, detail), mask);
#endif
    return normalTS;
}

SurfaceData EngineLitSurface(float2 uv)
{
    float4 texel = _BaseMap.Sample(sampler_BaseMap, uv);
    float4 finish = SampleMetallicSpecGloss(uv, texel.a);
    SurfaceData surface = (SurfaceData)0;
    surface.alpha = Alpha(texel.a, _BaseColor, _Cutoff);
    surface.albedo = AlphaModulate(texel.rgb * _BaseColor.rgb, surface.alpha);
#ifdef _SPECULAR_SETUP
    surface.specular = finish.rgb;
#else
    surface.metallic = finish.r;
#endif
    surface.smoothness = finish.a;
    surface.normalTS = SampleNormal(uv, _BumpMap, sampler_BumpMap, _BumpScale);
    surface.occlusion = SampleOcclusion(uv);
    surface.emission = SampleEmission(uv, _EmissionColor.rgb, _EmissionMap, sampler_EmissionMap);
#if defined(_CLEARCOAT) || defined(_CLEARCOATMAP)
    float2 coat = SampleClearCoat(uv);
    surface.clearCoatMask = coat.x;
    surface.clearCoatSmoothness = coat.y;
#endif
#ifdef _DETAIL
    float2 detailUV = TRANSFORM_TEX(uv, _DetailAlbedoMap);
    float mask = _DetailMask.Sample(sampler_DetailMask, uv).a;
    surface.albedo = ApplyDetailAlbedo(detailUV, surface.albedo, mask);
    surface.normalTS = ApplyDetailNormal(detailUV, surface.normalTS, mask);
#endif
    return surface;
}

void InitializeStandardLitSurfaceData(float2 uv, out SurfaceData surface) { surface = EngineLitSurface(uv); }
