// The stock pass that draws an object into the camera's depth texture.
#pragma once

#include "universal/Shaders/Utils/StockPass.hlsl"

struct Attributes
{
    float4 position : POSITION;
    float2 texcoord : TEXCOORD0;
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
};

Varyings DepthOnlyVertex(Attributes input)
{
    Varyings output = { TransformObjectToHClip(input.position.xyz), input.texcoord };
#ifdef _ALPHATEST_ON
    output.uv = TRANSFORM_TEX(input.texcoord, _BaseMap);
#endif
    return output;
}

float4 DepthOnlyFragment(Varyings input) : SV_Target
{
    ENGINE_CLIP_BASE_MAP(input.uv)
    return input.positionCS.z;
}
