// The longer ways in which graph nodes read textures.
#pragma once

// The level at which one texel covers a pixel.
float GraphMipLevel(float2 texel)
{
    return log2(max(length(ddx(texel)), length(ddy(texel))));
}

float3 GraphTriplanarWeights(float3 normal, float sharpness)
{
    float3 weights = pow(max(abs(normal), 1e-7), min(sharpness, 100));
    return weights / (weights.x + weights.y + weights.z);
}

// Golus's whiteout blend of three normal maps with the surface's normal.
float3 GraphTriplanarNormal(float4 side, float4 top, float4 front, float3 normal, float3 weights)
{
    float3 x = UnpackNormal(side), y = UnpackNormal(top), z = UnpackNormal(front);
    x = float3(x.z * normal.x, x.yx + normal.yz);
    y = float3(y.x + normal.x, y.z * normal.y, y.y + normal.z);
    z = float3(z.xy + normal.xy, z.z * normal.z);
    return normalize(x * weights.x + y * weights.y + z * weights.z);
}

// How deep, from 0 to 1, a ray gets before it meets a height map. At depth 1 it has moved by `ray`.
float GraphMarchHeights(Texture2D heights, SamplerState filtering, float4 channel, float level, float2 uv, float2 ray, float steps)
{
    float stride = 1 / clamp(floor(steps), 1, 256);
    float gap = 1 - dot(heights.SampleLevel(filtering, uv, level), channel);
    if (gap <= 0) return 0;
    for (float depth = stride; depth < 1 + stride; depth += stride)
    {
        float next = 1 - depth - dot(heights.SampleLevel(filtering, uv + ray * depth, level), channel);
        if (next <= 0) return depth - stride * next / (next - gap);
        gap = next;
    }
    return 1;
}
