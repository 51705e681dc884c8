// Normal maps, and normals packed into fewer channels.
#pragma once

#include "shared/Normals.hlsl"

float3 UnpackNormal(float4 texel) { return EngineUnpackNormal(texel, 1); }
float3 UnpackNormalScale(float4 texel, float scale) { return EngineUnpackNormal(texel, scale); }
float3 UnpackNormalmapRGorAG(float4 texel, float scale = 1) { return EngineUnpackNormal(texel, scale); }
float3 UnpackNormalAG(float4 texel, float scale = 1) { return EngineNormalFromXY(texel.ag, scale); }
float3 UnpackNormalRGB(float4 texel, float scale = 1) { return (texel.rgb * 2 - 1) * float3(scale, scale, 1); }
float3 UnpackNormalRGBNoScale(float4 texel) { return texel.rgb * 2 - 1; }

// The octahedral map of Cigolle and others, onto -1..1.
float2 PackNormalOctQuadEncode(float3 normal)
{
    float2 folded = normal.xy / dot(abs(normal), 1);
    if (normal.z >= 0) return folded;
    return (1 - abs(folded.yx)) * (folded >= 0 ? 1.0 : -1.0);
}

float3 UnpackNormalOctQuadEncode(float2 folded)
{
    float z = 1 - dot(abs(folded), 1);
    return normalize(float3(folded + min(z, 0) * (folded >= 0 ? 1.0 : -1.0), z));
}

// Two numbers in 0..1 at twelve bits each: their low bytes, then both high parts.
float3 PackFloat2To888(float2 pair)
{
    uint2 bits = round(saturate(pair) * 4095);
    return float3(bits & 255, (bits.x >> 8) + (bits.y >> 8) * 16) / 255;
}

float2 Unpack888ToFloat2(float3 stored)
{
    uint3 bytes = round(stored * 255);
    return float2(bytes.xy + uint2(bytes.z & 15, bytes.z >> 4) * 256) / 4095;
}
