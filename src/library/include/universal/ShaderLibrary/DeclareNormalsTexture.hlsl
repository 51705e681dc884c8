// The world-space normals of opaque objects.
#pragma once
#define UNITY_DECLARE_NORMALS_TEXTURE_INCLUDED

#include "universal/ShaderLibrary/Core.hlsl"

Texture2D _CameraNormalsTexture;
SamplerState sampler_CameraNormalsTexture;
float4 _CameraNormalsTexture_TexelSize;

float3 SampleSceneNormals(float2 uv, SamplerState filtering) { return _CameraNormalsTexture.SampleLevel(filtering, uv, 0).xyz; }
float3 SampleSceneNormals(float2 uv) { return _CameraNormalsTexture.SampleLevel(sampler_CameraNormalsTexture, uv, 0).xyz; }
float3 LoadSceneNormals(uint2 pixel) { return LOAD_TEXTURE2D(_CameraNormalsTexture, pixel).xyz; }
