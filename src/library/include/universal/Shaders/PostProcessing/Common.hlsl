// Helpers for post-processing. Its varyings have both the older `uv` and the newer `texcoord`.
#pragma once

#include "universal/Shaders/Utils/Fullscreen.hlsl"

float GetLuminance(float3 color) { return Luminance(color); }
float3 GetSRGBToLinear(float3 color) { return SRGBToLinear(color); }
float4 GetSRGBToLinear(float4 color) { return SRGBToLinear(color); }
float3 GetLinearToSRGB(float3 color) { return LinearToSRGB(color); }
float4 GetLinearToSRGB(float4 color) { return LinearToSRGB(color); }
