// The vertex stage and the per-pixel geometry of the stock forward passes.
#pragma once

#include "universal/ShaderLibrary/Lighting.hlsl"
#include "universal/Shaders/Utils/StockPass.hlsl"

struct Attributes
{
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float4 tangentOS : TANGENT;
    float2 texcoord : TEXCOORD0;
#ifdef ENGINE_PARTICLES
    float4 color : COLOR;
#endif
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    float3 positionWS : TEXCOORD1;
    float3 normalWS : TEXCOORD2;
    float4 tangentWS : TEXCOORD3;
#ifndef ENGINE_STAND_IN
    // Only authors' own fragment functions read these.
    float3 bitangentWS : TEXCOORD4;
    float3 viewDirWS : TEXCOORD5;
    float3 vertexSH : TEXCOORD6;
    float4 shadowCoord : TEXCOORD7;
    float4 fogFactorAndVertexLight : TEXCOORD8;
    float fogFactor : TEXCOORD9;
#endif
#ifdef ENGINE_PARTICLES
    float4 color : COLOR;
#endif
};

Varyings LitPassVertex(Attributes input)
{
    Varyings output;
    output.positionWS = TransformObjectToWorld(input.positionOS.xyz);
    output.positionCS = TransformWorldToHClip(output.positionWS);
    output.uv = TRANSFORM_TEX(input.texcoord, _BaseMap);
    output.normalWS = TransformObjectToWorldNormal(input.normalOS);
    output.tangentWS = float4(TransformObjectToWorldDir(input.tangentOS.xyz), input.tangentOS.w * GetOddNegativeScale());
#ifndef ENGINE_STAND_IN
    output.bitangentWS = cross(output.normalWS, output.tangentWS.xyz) * output.tangentWS.w;
    output.viewDirWS = GetWorldSpaceViewDir(output.positionWS);
    output.vertexSH = SampleSH(output.normalWS);
    output.shadowCoord = TransformWorldToShadowCoord(output.positionWS);
    output.fogFactor = ComputeFogFactor(output.positionCS.z);
    output.fogFactorAndVertexLight = float4(output.fogFactor, VertexLighting(output.positionWS, output.normalWS));
#endif
#ifdef ENGINE_PARTICLES
    output.color = input.color;
#endif
    return output;
}

void InitializeInputData(Varyings input, float3 normalTS, out InputData inputData)
{
    inputData = (InputData)0;
    inputData.positionWS = input.positionWS;
    inputData.positionCS = input.positionCS;
#if defined(_NORMALMAP) || defined(_DETAIL)
    float3 bitangentWS = cross(input.normalWS, input.tangentWS.xyz) * input.tangentWS.w;
    inputData.tangentToWorld = float3x3(input.tangentWS.xyz, bitangentWS, input.normalWS);
    inputData.normalWS = SafeNormalize(mul(normalTS, inputData.tangentToWorld));
#else
    inputData.normalWS = SafeNormalize(input.normalWS);
#endif
    inputData.viewDirectionWS = GetWorldSpaceNormalizeViewDir(input.positionWS);
#ifdef MAIN_LIGHT_CALCULATE_SHADOWS
    inputData.shadowCoord = TransformWorldToShadowCoord(input.positionWS);
#endif
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    inputData.vertexLighting = VertexLighting(input.positionWS, inputData.normalWS);
#endif
    inputData.fogCoord = InitializeInputDataFog(float4(input.positionWS, 1), 0);
    inputData.bakedGI = SampleSH(inputData.normalWS);
    inputData.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(input.positionCS);
    inputData.shadowMask = 1;
}
