// The depth of opaque objects: 1 at the near plane and 0 at the far one.
#pragma once
#define UNITY_DECLARE_DEPTH_TEXTURE_INCLUDED

#include "universal/ShaderLibrary/Core.hlsl"

Texture2D _CameraDepthTexture;
SamplerState sampler_CameraDepthTexture;
float4 _CameraDepthTexture_TexelSize;

float SampleSceneDepth(float2 uv) { return _CameraDepthTexture.SampleLevel(sampler_CameraDepthTexture, uv, 0).r; }
// Depth cannot be filtered, so the sampler makes no difference.
float SampleSceneDepth(float2 uv, SamplerState filtering) { return SampleSceneDepth(uv); }
float LoadSceneDepth(uint2 pixel) { return LOAD_TEXTURE2D(_CameraDepthTexture, pixel).r; }
