// The uniforms that the engine supplies. interface/engine.rs describes them.
#ifndef UNITY_SHADER_VARIABLES_INCLUDED
#define UNITY_SHADER_VARIABLES_INCLUDED

#include "HLSLSupport.cginc"
#include "shared/OldNames.hlsl"

float4 _Time, _SinTime, _CosTime, unity_DeltaTime;

// --- Camera and object

float3 _WorldSpaceCameraPos;
float4 _ProjectionParams, _ScreenParams, _ZBufferParams, unity_OrthoParams;
float4 unity_CameraWorldClipPlanes[6];
float4x4 unity_CameraProjection, unity_CameraInvProjection, unity_WorldToCamera, unity_CameraToWorld;
float4x4 unity_MatrixV, unity_MatrixInvV, glstate_matrix_projection, unity_MatrixVP;
float4x4 unity_ObjectToWorld, unity_WorldToObject;
float4 unity_WorldTransformParams;

static float4x4 unity_MatrixMV = mul(unity_MatrixV, unity_ObjectToWorld);
static float4x4 unity_MatrixMVP = mul(unity_MatrixVP, unity_ObjectToWorld);
static float4x4 unity_MatrixTMV = transpose(unity_MatrixMV);
static float4x4 unity_MatrixITMV = transpose(mul(unity_WorldToObject, unity_MatrixInvV));

#define glstate_matrix_transpose_modelview0 unity_MatrixTMV
#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_MATRIX_I_V unity_MatrixInvV
#define UNITY_MATRIX_P glstate_matrix_projection
#define UNITY_MATRIX_VP unity_MatrixVP
#define UNITY_MATRIX_MV unity_MatrixMV
#define UNITY_MATRIX_MVP unity_MatrixMVP
#define UNITY_MATRIX_T_MV unity_MatrixTMV
#define UNITY_MATRIX_IT_MV unity_MatrixITMV
#define UNITY_MATRIX_TEXTURE0 float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
#define UNITY_MATRIX_TEXTURE1 UNITY_MATRIX_TEXTURE0
#define UNITY_MATRIX_TEXTURE2 UNITY_MATRIX_TEXTURE0
#define UNITY_MATRIX_TEXTURE3 UNITY_MATRIX_TEXTURE0

// --- Lights, ambient, reflections and fog

float4 _WorldSpaceLightPos0, _LightPositionRange, unity_LightShadowBias;
float4 unity_LightColor[8], unity_LightPosition[8], unity_LightAtten[8], unity_SpotDirection[8];
float4 glstate_lightmodel_ambient, unity_AmbientSky, unity_AmbientEquator, unity_AmbientGround;
float4 unity_SHAr, unity_SHAg, unity_SHAb, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC;
#define UNITY_LIGHTMODEL_AMBIENT (glstate_lightmodel_ambient * 2)

TextureCube unity_SpecCube0, unity_SpecCube1;
SamplerState samplerunity_SpecCube0;
float4 unity_SpecCube0_HDR, unity_SpecCube1_HDR;

float4 unity_FogColor, unity_FogParams;

// --- Features that the engine lacks. Each value is what Unity gives while the feature is unused.

#define UNITY_LIGHT_PROBE_PROXY_VOLUME 0
int unity_StereoEyeIndex;
float4 unity_LODFade, unity_RenderingLayer, unity_Scale;
float4 unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_4LightAtten0;
float3 unity_LightColor0, unity_LightColor1, unity_LightColor2, unity_LightColor3;
float4 unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax, unity_SpecCube0_ProbePosition;
float4 unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax, unity_SpecCube1_ProbePosition;
float4 unity_IndirectSpecColor, unity_ProbeVolumeParams, unity_ProbesOcclusion, unity_OcclusionMaskSelector;
float4x4 unity_WorldToShadow[4];
float4 _LightShadowData, _LightProjectionParams, unity_ShadowFadeCenterAndType, unity_ShadowColor;
float4 _LightSplitsNear, _LightSplitsFar, unity_ShadowSplitSpheres[4], unity_ShadowSplitSqRadii;
float4 unity_LightmapST, unity_DynamicLightmapST;
Texture2D unity_Lightmap, unity_LightmapInd, unity_ShadowMask;
Texture2D unity_DynamicLightmap, unity_DynamicDirectionality, unity_DynamicNormal;
SamplerState samplerunity_Lightmap, samplerunity_ShadowMask, samplerunity_DynamicLightmap;

#endif
