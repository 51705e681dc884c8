// The stock pass that draws an object into the camera's normals texture.
#pragma once

#include "universal/Shaders/Utils/StockPass.hlsl"

struct Attributes
{
    float4 positionOS : POSITION;
    float3 normal : NORMAL;
    float4 tangentOS : TANGENT;
    float2 texcoord : TEXCOORD0;
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    float3 normalWS : TEXCOORD1;
};

Varyings DepthNormalsVertex(Attributes input)
{
    Varyings output;
    output.positionCS = TransformObjectToHClip(input.positionOS.xyz);
    output.normalWS = TransformObjectToWorldNormal(input.normal);
#ifdef _ALPHATEST_ON
    output.uv = TRANSFORM_TEX(input.texcoord, _BaseMap);
#else
    output.uv = input.texcoord;
#endif
    return output;
}

float4 DepthNormalsFragment(Varyings input) : SV_Target
{
    ENGINE_CLIP_BASE_MAP(input.uv)
    return float4(SafeNormalize(input.normalWS), 0);
}
