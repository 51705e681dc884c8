// The Unlit shader's colour pass. It follows UnlitInput.hlsl.
#pragma once

#include "universal/Shaders/Utils/StockPass.hlsl"

struct Attributes
{
    float4 positionOS : POSITION;
    float2 uv : TEXCOORD0;
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    float fogCoord : TEXCOORD1;
};

Varyings UnlitPassVertex(Attributes input)
{
    Varyings output;
    output.positionCS = TransformObjectToHClip(input.positionOS.xyz);
    output.uv = TRANSFORM_TEX(input.uv, _BaseMap);
    output.fogCoord = ComputeFogFactor(output.positionCS.z);
    return output;
}

float4 UnlitPassFragment(Varyings input) : SV_Target
{
    float4 color = _BaseMap.Sample(sampler_BaseMap, input.uv) * _BaseColor;
    AlphaDiscard(color.a, _Cutoff);
    color.rgb = AlphaPremultiply(AlphaModulate(color.rgb, color.a), color.a);
    return EngineFinishPixel(color, input.fogCoord, _Surface);
}
