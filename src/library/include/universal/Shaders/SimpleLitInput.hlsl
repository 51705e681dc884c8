// The properties of the Simple Lit shader, and the surface that they describe.
#pragma once

#include "universal/ShaderLibrary/SurfaceInput.hlsl"

float4 _BaseMap_ST, _BaseColor, _SpecColor, _EmissionColor;
float _Cutoff, _Surface;
Texture2D _SpecGlossMap;
SamplerState sampler_SpecGlossMap;

// The specular colour, with smoothness in alpha.
float4 SampleSpecularSmoothness(float2 uv, float alpha, float4 tint, TEXTURE2D_PARAM(map, mapSampler))
{
#ifdef _SPECGLOSSMAP
    float4 finish = tint * map.Sample(mapSampler, uv);
#elif defined(_SPECULAR_COLOR)
    float4 finish = tint;
#else
    float4 finish = float4(0, 0, 0, 1);
#endif
#ifdef _GLOSSINESS_FROM_BASE_ALPHA
    finish.a = alpha;
#endif
    return finish;
}

void InitializeSimpleLitSurfaceData(float2 uv, out SurfaceData surface)
{
    float4 texel = _BaseMap.Sample(sampler_BaseMap, uv);
    float4 finish = SampleSpecularSmoothness(uv, texel.a * _BaseColor.a, _SpecColor, _SpecGlossMap, sampler_SpecGlossMap);
    surface = (SurfaceData)0;
    surface.alpha = Alpha(texel.a, _BaseColor, _Cutoff);
    surface.albedo = AlphaModulate(texel.rgb * _BaseColor.rgb, surface.alpha);
    surface.specular = finish.rgb;
    surface.smoothness = finish.a;
    surface.normalTS = SampleNormal(uv, _BumpMap, sampler_BumpMap);
    surface.occlusion = 1;
    surface.emission = SampleEmission(uv, _EmissionColor.rgb, _EmissionMap, sampler_EmissionMap);
}
