// Maths, depth and screen positions that need no uniforms.
#pragma once
#define UNITY_COMMON_INCLUDED

#include "core/ShaderLibrary/Macros.hlsl"
#include "core/ShaderLibrary/Texture.hlsl"
#include "shared/Depth.hlsl"

float Min3(float a, float b, float c) { return min(min(a, b), c); }
float2 Min3(float2 a, float2 b, float2 c) { return min(min(a, b), c); }
float3 Min3(float3 a, float3 b, float3 c) { return min(min(a, b), c); }
float4 Min3(float4 a, float4 b, float4 c) { return min(min(a, b), c); }

float Max3(float a, float b, float c) { return max(max(a, b), c); }
float2 Max3(float2 a, float2 b, float2 c) { return max(max(a, b), c); }
float3 Max3(float3 a, float3 b, float3 c) { return max(max(a, b), c); }
float4 Max3(float4 a, float4 b, float4 c) { return max(max(a, b), c); }

float Sq(float x) { return x * x; }
float2 Sq(float2 x) { return x * x; }
float3 Sq(float3 x) { return x * x; }
float4 Sq(float4 x) { return x * x; }

float PositivePow(float x, float power) { return pow(abs(x), power); }
float2 PositivePow(float2 x, float2 power) { return pow(abs(x), power); }
float3 PositivePow(float3 x, float3 power) { return pow(abs(x), power); }
float4 PositivePow(float4 x, float4 power) { return pow(abs(x), power); }

float SafePositivePow(float x, float power) { return pow(max(abs(x), FLT_EPS), power); }
float3 SafePositivePow(float3 x, float3 power) { return pow(max(abs(x), FLT_EPS), power); }

float Avg3(float a, float b, float c) { return (a + b + c) / 3; }
float Pow4(float x) { return (x * x) * (x * x); }
float Length2(float3 v) { return dot(v, v); }
float DegToRad(float angle) { return radians(angle); }
float RadToDeg(float angle) { return degrees(angle); }
float FastACos(float x) { return acos(clamp(x, -1, 1)); }
float FastASin(float x) { return asin(clamp(x, -1, 1)); }
float FastATan(float x) { return atan(x); }
float FastAtan2(float y, float x) { return atan2(y, x); }
float FastSign(float x) { return x < 0 ? -1.0 : 1.0; }
float CopySign(float size, float source) { return source < 0 ? -abs(size) : abs(size); }
float SafeSqrt(float x) { return sqrt(max(x, 0)); }
float SafeDiv(float a, float b) { return a == b ? 1.0 : a / b; }
float SinFromCos(float cosine) { return sqrt(saturate(1 - cosine * cosine)); }
float Smoothstep01(float x) { return x * x * (3 - 2 * x); }
float Smootherstep01(float x) { return x * x * x * (x * (6 * x - 15) + 10); }
float RangeRemap(float low, float high, float x) { return saturate((x - low) / (high - low)); }
float Remap01(float x, float perUnit, float start) { return saturate(x * perUnit - start); }
float Remap10(float x, float perUnit, float end) { return saturate(end - x * perUnit); }
float2 Remap10(float2 x, float2 perUnit, float2 end) { return saturate(end - x * perUnit); }
float LerpWhiteTo(float x, float amount) { return lerp(1, x, amount); }
float3 LerpWhiteTo(float3 color, float amount) { return lerp(1, color, amount); }

float Remap(float fromLow, float fromHigh, float toLow, float toHigh, float x)
{
    return lerp(toLow, toHigh, (x - fromLow) / (fromHigh - fromLow));
}

bool IsNaN(float x) { return (asuint(x) & 0x7FFFFFFF) > 0x7F800000; }
bool IsInf(float x) { return (asuint(x) & 0x7FFFFFFF) == 0x7F800000; }
bool AnyIsNaN(float3 v) { return IsNaN(v.x) || IsNaN(v.y) || IsNaN(v.z); }
bool AnyIsNaN(float4 v) { return AnyIsNaN(v.xyz) || IsNaN(v.w); }
bool HasFlag(uint bits, uint flag) { return (bits & flag) != 0; }

// Golus's alpha for alpha to coverage: it goes from 0 to 1 within one pixel of the cutoff.
float SharpenAlpha(float alpha, float cutoff) { return saturate((alpha - cutoff) / max(fwidth(alpha), 1e-4) + 0.5); }

// A zero vector stays zero.
float3 SafeNormalize(float3 v)
{
    return v * rsqrt(max(dot(v, v), FLT_MIN));
}

float3 Orthonormalize(float3 tangent, float3 normal)
{
    return normalize(tangent - normal * dot(tangent, normal));
}

// The faces count +x, -x, +y, -y, +z, -z.
float CubeMapFaceID(float3 direction)
{
    float3 size = abs(direction);
    if (size.z >= max(size.x, size.y)) return direction.z < 0 ? 5 : 4;
    if (size.y >= size.x) return direction.y < 0 ? 3 : 2;
    return direction.x < 0 ? 1 : 0;
}

float Linear01Depth(float depth, float4 zBufferParams) { return EngineLinear01Depth(depth, zBufferParams); }
float LinearEyeDepth(float depth, float4 zBufferParams) { return EngineLinearEyeDepth(depth, zBufferParams); }
float LinearEyeDepth(float3 positionWS, float4x4 view) { return abs(mul(view, float4(positionWS, 1)).z); }

// 0 at the near plane and 1 at the far one.
float Linear01DepthFromNear(float depth, float4 zBufferParams)
{
    return (1 - depth) * EngineLinear01Depth(depth, zBufferParams);
}

// Screen v grows upward, and clip y downward.
float4 ComputeClipSpacePosition(float2 screenUV, float depth)
{
    return float4(2 * screenUV.x - 1, 1 - 2 * screenUV.y, depth, 1);
}

float4 ComputeClipSpacePosition(float3 position, float4x4 toClip) { return mul(toClip, float4(position, 1)); }

// A point's screen UV and depth.
float3 ComputeNormalizedDeviceCoordinatesWithZ(float3 position, float4x4 toClip)
{
    float4 projected = mul(toClip, float4(position, 1));
    return projected.xyz / projected.w * float3(0.5, -0.5, 1) + float3(0.5, 0.5, 0);
}

float3 ComputeNormalizedDeviceCoordinatesWithZ(float3 projected) { return projected * float3(0.5, -0.5, 1) + float3(0.5, 0.5, 0); }
float2 ComputeNormalizedDeviceCoordinates(float3 projected) { return ComputeNormalizedDeviceCoordinatesWithZ(projected).xy; }

float2 ComputeNormalizedDeviceCoordinates(float3 position, float4x4 toClip)
{
    return ComputeNormalizedDeviceCoordinatesWithZ(position, toClip).xy;
}

float3 ComputeWorldSpacePosition(float4 positionCS, float4x4 clipToWorld)
{
    float4 position = mul(clipToWorld, positionCS);
    return position.xyz / position.w;
}

float3 ComputeWorldSpacePosition(float2 screenUV, float depth, float4x4 clipToWorld)
{
    return ComputeWorldSpacePosition(ComputeClipSpacePosition(screenUV, depth), clipToWorld);
}

// Unlike the view matrix's, this z is positive in front of the camera.
float3 ComputeViewSpacePosition(float2 screenUV, float depth, float4x4 clipToView)
{
    return ComputeWorldSpacePosition(screenUV, depth, clipToView) * float3(1, 1, -1);
}

// One triangle, twice the screen's width and height, covers the screen.
float2 GetFullScreenTriangleTexCoord(uint vertexID)
{
    return float2(vertexID == 1 ? 2 : 0, vertexID == 2 ? -1 : 1);
}

float4 GetFullScreenTriangleVertexPosition(uint vertexID, float depth = UNITY_NEAR_CLIP_VALUE)
{
    return ComputeClipSpacePosition(GetFullScreenTriangleTexCoord(vertexID), depth);
}

uint GetMipCount(Texture2D map, SamplerState unused)
{
    uint width, height, levels;
    map.GetDimensions(0, width, height, levels);
    return levels;
}
