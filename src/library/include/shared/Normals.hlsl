// Normal maps and parallax, in tangent space.
#pragma once

// The unit normal with this x and y, each stored in 0..1.
float3 EngineNormalFromXY(float2 stored, float scale)
{
    float2 slope = (stored * 2 - 1) * scale;
    return float3(slope, sqrt(1 - saturate(dot(slope, slope))));
}

// A normal map keeps x in red or in alpha, with 1 in the other.
float3 EngineUnpackNormal(float4 texel, float scale)
{
    return EngineNormalFromXY(float2(texel.r * texel.a, texel.g), scale);
}

float3 EngineBlendNormals(float3 base, float3 detail)
{
    return normalize(float3(base.xy + detail.xy, base.z * detail.z));
}

// How far to move a UV for a height in 0..1. The 0.42 limits the shift at grazing angles.
float2 EngineParallaxOffset(float height, float amplitude, float3 viewDir)
{
    float3 toEye = normalize(viewDir);
    return (height - 0.5) * amplitude * toEye.xy / (toEye.z + 0.42);
}
