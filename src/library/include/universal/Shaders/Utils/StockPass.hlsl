// What the stock passes have in common.
#pragma once

#include "universal/ShaderLibrary/Core.hlsl"

// Only a pass that clips needs the shader to have a base map.
#ifdef _ALPHATEST_ON
#define ENGINE_CLIP_BASE_MAP(uv) Alpha(SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, uv).a, _BaseColor, _Cutoff);
#else
#define ENGINE_CLIP_BASE_MAP(uv)
#endif

// Adds fog, and keeps alpha only for a surface that blends by it.
float4 EngineFinishPixel(float4 color, float fogFactor, float surfaceType)
{
#ifdef _ALPHAMODULATE_ON
    surfaceType = 0;
#endif
    return float4(MixFog(color.rgb, fogFactor), OutputAlpha(color.a, surfaceType));
}
