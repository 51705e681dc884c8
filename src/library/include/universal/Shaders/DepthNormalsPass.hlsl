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
#ifdef ENGINE_MAPPED_NORMALS
    float4 tangentWS : TEXCOORD2;
#endif
};

Varyings DepthNormalsVertex(Attributes input)
{
    Varyings output;
    output.positionCS = TransformObjectToHClip(input.positionOS.xyz);
    output.normalWS = TransformObjectToWorldNormal(input.normal);
#if defined(_ALPHATEST_ON) || defined(ENGINE_MAPPED_NORMALS)
    output.uv = TRANSFORM_TEX(input.texcoord, _BaseMap);
#else
    output.uv = input.texcoord;
#endif
#ifdef ENGINE_MAPPED_NORMALS
    output.tangentWS = float4(TransformObjectToWorldDir(input.tangentOS.xyz), input.tangentOS.w * GetOddNegativeScale());
#endif
    return output;
}

float4 DepthNormalsFragment(Varyings input) : SV_Target
{
    ENGINE_CLIP_BASE_MAP(input.uv)
#ifdef ENGINE_MAPPED_NORMALS
    float3 normalTS = SampleNormal(input.uv, _BumpMap, sampler_BumpMap, _BumpScale);
    input.normalWS = mul(normalTS, EngineTangentBasis(input.normalWS, input.tangentWS));
#endif
    return float4(SafeNormalize(input.normalWS), 0);
}
