// The normal nodes of graphs.
#pragma once

// Barre-Brisebois and Hill's reoriented normal mapping.
float3 GraphReorientNormal(float3 base, float3 detail)
{
    base.z += 1;
    detail.xy = -detail.xy;
    return normalize(base * dot(base, detail) - detail * base.z);
}

// Mikkelsen's bump mapping of an unparametrized surface.
float3 GraphNormalFromHeight(float height, float3 position, float3 normal)
{
    float3 right = ddx(position), up = ddy(position);
    float area = dot(normal, cross(right, up));
    float3 slope = cross(ddx(height) * up - ddy(height) * right, normal);
    return SafeNormalize(normal - slope / area);
}

// The slope of the red channel, between two points that lie `offset` hundredths apart.
float3 GraphNormalFromTexture(Texture2D heights, SamplerState filtering, float2 uv, float offset, float strength)
{
    float2 reach = float2(offset * 0.005, 0);
    float across = heights.Sample(filtering, uv - reach).r - heights.Sample(filtering, uv + reach).r;
    float along = heights.Sample(filtering, uv - reach.yx).r - heights.Sample(filtering, uv + reach.yx).r;
    return normalize(float3(across * strength, along * strength, 1));
}
