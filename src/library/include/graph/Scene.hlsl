// What the camera has already drawn, for graph nodes.
#pragma once

#include "universal/ShaderLibrary/DeclareDepthTexture.hlsl"
#include "universal/ShaderLibrary/DeclareNormalsTexture.hlsl"
#include "universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"

Texture2D _BlitTexture;
Texture2D _MotionVectorTexture;

float GraphSceneEyeDepth(float2 uv)
{
    float depth = SampleSceneDepth(uv);
    return IsPerspectiveProjection() ? LinearEyeDepth(depth, _ZBufferParams) : LinearDepthToEyeDepth(depth);
}

// How far the scene lies behind a point.
float GraphDepthBehind(float2 uv, float3 position)
{
    return GraphSceneEyeDepth(uv) + TransformWorldToView(position).z;
}

float3 GraphScenePosition(float2 uv)
{
    return ComputeWorldSpacePosition(uv, SampleSceneDepth(uv), UNITY_MATRIX_I_VP);
}

float3 GraphSceneNormal(float2 uv) { return SampleSceneNormals(uv); }
float4 GraphBlitSource(float2 uv) { return _BlitTexture.SampleLevel(sampler_PointClamp, uv, 0); }
float4 GraphMotionVectors(float2 uv) { return _MotionVectorTexture.SampleLevel(sampler_PointClamp, uv, 0); }
