// The pass of the sprite stand-ins.
#pragma once

#include "universal/ShaderLibrary/Core.hlsl"

Texture2D _MainTex;
SamplerState sampler_MainTex;
float4 _MainTex_ST, _Color;

struct Attributes
{
    float3 positionOS : POSITION;
    float2 uv : TEXCOORD0;
    float4 color : COLOR;
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    float4 color : COLOR;
};

Varyings SpriteVertex(Attributes input)
{
    Varyings output = { TransformObjectToHClip(input.positionOS), TRANSFORM_TEX(input.uv, _MainTex), input.color * _Color };
    return output;
}

float4 SpriteFragment(Varyings input) : SV_Target
{
    return _MainTex.Sample(sampler_MainTex, input.uv) * input.color;
}
