// A triangle that covers the screen, and the picture to draw on it.
#pragma once

#include "core/ShaderLibrary/Common.hlsl"
#include "core/ShaderLibrary/Color.hlsl"
#include "core/ShaderLibrary/Packing.hlsl"
#include "core/ShaderLibrary/UnityInstancing.hlsl"

Texture2D _BlitTexture;
float4 _BlitTexture_TexelSize;
float4 _BlitScaleBias;
static const float _BlitMipLevel = 0;
static const float2 _BlitTextureSize = _BlitTexture_TexelSize.zw;

struct Attributes
{
    uint vertexID : SV_VertexID;
#ifdef ENGINE_BLIT_QUAD
    float4 positionOS : POSITION;
    float2 uv : TEXCOORD0;
#endif
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 texcoord : TEXCOORD0;
#ifdef ENGINE_BLIT_QUAD
    float2 uv : TEXCOORD1;
#endif
};

Varyings Vert(Attributes input)
{
    Varyings output;
#ifdef ENGINE_BLIT_QUAD
    output.uv = input.uv;
    output.texcoord = input.uv;
    output.positionCS = ComputeClipSpacePosition(input.uv, UNITY_NEAR_CLIP_VALUE);
#else
    output.texcoord = GetFullScreenTriangleTexCoord(input.vertexID) * _BlitScaleBias.xy + _BlitScaleBias.zw;
    output.positionCS = GetFullScreenTriangleVertexPosition(input.vertexID);
#endif
    return output;
}

float4 FragBlit(Varyings input, SamplerState filtering) { return _BlitTexture.SampleLevel(filtering, input.texcoord, 0); }
float4 FragNearest(Varyings input) : SV_Target { return FragBlit(input, sampler_PointClamp); }
float4 FragBilinear(Varyings input) : SV_Target { return FragBlit(input, sampler_LinearClamp); }
