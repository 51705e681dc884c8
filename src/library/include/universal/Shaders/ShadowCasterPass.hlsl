// The stock pass that draws an object into a shadow map.
#pragma once

#include "universal/ShaderLibrary/Shadows.hlsl"
#include "universal/Shaders/Utils/StockPass.hlsl"

float3 _LightDirection;
float3 _LightPosition;

struct Attributes
{
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float2 texcoord : TEXCOORD0;
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
};

float4 GetShadowPositionHClip(Attributes input)
{
    float3 positionWS = TransformObjectToWorld(input.positionOS.xyz);
    // In a shadow pass this is the casting light, whose w is 0 if it is directional.
    float3 toLight = SafeNormalize(_MainLightPosition.xyz - positionWS * _MainLightPosition.w);
    float3 biased = ApplyShadowBias(positionWS, TransformObjectToWorldNormal(input.normalOS), toLight);
    return ApplyShadowClamping(TransformWorldToHClip(biased));
}

Varyings ShadowPassVertex(Attributes input)
{
    Varyings output = { GetShadowPositionHClip(input), input.texcoord };
#ifdef _ALPHATEST_ON
    output.uv = TRANSFORM_TEX(input.texcoord, _BaseMap);
#endif
    return output;
}

float4 ShadowPassFragment(Varyings input) : SV_Target
{
    ENGINE_CLIP_BASE_MAP(input.uv)
    return 0;
}
