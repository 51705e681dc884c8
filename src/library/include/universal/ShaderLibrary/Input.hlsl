// The engine's uniforms, which interface/engine.rs describes, and what follows from them.
#pragma once

#include "core/ShaderLibrary/Common.hlsl"
#include "core/ShaderLibrary/UnityInstancing.hlsl"
#include "shared/Engine.hlsl"
#include "shared/Ambient.hlsl"

#define MAX_VISIBLE_LIGHTS 8

float4 _Time, _SinTime, _CosTime, unity_DeltaTime;
float3 _WorldSpaceCameraPos;
float4 _ProjectionParams, _ScreenParams, _ScaledScreenParams, _ZBufferParams, unity_OrthoParams;
float4 unity_CameraWorldClipPlanes[6];
float4x4 unity_CameraProjection, unity_CameraInvProjection, unity_WorldToCamera, unity_CameraToWorld;
float4x4 unity_MatrixV, unity_MatrixInvV, glstate_matrix_projection, unity_MatrixInvP, unity_MatrixVP, unity_MatrixInvVP;
float4x4 unity_ObjectToWorld, unity_WorldToObject;
float4 unity_WorldTransformParams, unity_LODFade, unity_SpriteColor, unity_SpriteProps;
int unity_StereoEyeIndex;

float4 unity_AmbientSky, unity_AmbientEquator, unity_AmbientGround, glstate_lightmodel_ambient, unity_FogColor;
float4 unity_LightmapST, unity_DynamicLightmapST, unity_ProbesOcclusion;
float4 unity_SpecCube0_HDR, unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax, unity_SpecCube0_ProbePosition;
float4 unity_SpecCube1_HDR, unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax, unity_SpecCube1_ProbePosition;
float4 _GlossyEnvironmentCubeMap_HDR;
TextureCube unity_SpecCube0, unity_SpecCube1, _GlossyEnvironmentCubeMap;
SamplerState samplerunity_SpecCube0, samplerunity_SpecCube1, sampler_GlossyEnvironmentCubeMap;

float4 _MainLightPosition, _MainLightColor, _AdditionalLightsCount;
float4 _AdditionalLightsPosition[8], _AdditionalLightsColor[8], _AdditionalLightsAttenuation[8], _AdditionalLightsSpotDir[8];

static const float4 _TimeParameters = float4(_Time.y, _SinTime.w, _CosTime.w, 0);
static const float4 _ScreenSize = float4(_ScreenParams.xy, 1 / _ScreenParams.xy);
static const float4 _GlossyEnvironmentColor = unity_AmbientSky;
static const float4 unity_LightData = float4(0, _AdditionalLightsCount.x, 1, 0);
static const float4 _MainLightOcclusionProbes = 0;
// No light is baked, so y lets all of each through.
#define ENGINE_UNBAKED float4(0, 1, 0, 0)
static const float4 _AdditionalLightsOcclusionProbes[8] = {
    ENGINE_UNBAKED, ENGINE_UNBAKED, ENGINE_UNBAKED, ENGINE_UNBAKED, ENGINE_UNBAKED, ENGINE_UNBAKED, ENGINE_UNBAKED, ENGINE_UNBAKED
};
static const float4 _RTHandleScale = 1;
static const float4 _ScaleBiasRt = float4(1, 0, 1, 1);
static const float2 _GlobalMipBias = float2(0, 1);
static const float _AlphaToMaskAvailable = 0;

#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_MATRIX_I_V unity_MatrixInvV
#define UNITY_MATRIX_P glstate_matrix_projection
#define UNITY_MATRIX_I_P unity_MatrixInvP
#define UNITY_MATRIX_VP unity_MatrixVP
#define UNITY_MATRIX_I_VP unity_MatrixInvVP
#define UNITY_MATRIX_MV mul(UNITY_MATRIX_V, UNITY_MATRIX_M)
#define UNITY_MATRIX_MVP mul(UNITY_MATRIX_VP, UNITY_MATRIX_M)
#define UNITY_MATRIX_T_MV transpose(UNITY_MATRIX_MV)
#define UNITY_MATRIX_IT_MV transpose(mul(UNITY_MATRIX_I_M, UNITY_MATRIX_I_V))
#define UNITY_PREV_MATRIX_M UNITY_MATRIX_M
#define UNITY_PREV_MATRIX_I_M UNITY_MATRIX_I_M
#define UNITY_LIGHTMODEL_AMBIENT (glstate_lightmodel_ambient * 2)

#include "core/ShaderLibrary/SpaceTransforms.hlsl"

// Where a pixel is, and the light that reaches it whatever its material.
struct InputData
{
    float3 positionWS;
    float4 positionCS;
    float3 normalWS;
    float3 viewDirectionWS;
    float4 shadowCoord;
    float fogCoord;
    float3 vertexLighting;
    float3 bakedGI;
    float2 normalizedScreenSpaceUV;
    float4 shadowMask;
    float3x3 tangentToWorld;
};
