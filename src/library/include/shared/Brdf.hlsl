// The terms of a microfacet surface. `roughness` is the square of perceptual roughness.
#pragma once

float EnginePow5(float x)
{
    float squared = x * x;
    return squared * squared * x;
}

// Schlick's Fresnel: the reflectance between head-on and grazing.
float3 EngineFresnel(float3 headOn, float3 grazing, float cosine)
{
    return lerp(headOn, grazing, EnginePow5(1 - cosine));
}

// Burley's diffuse, without the division by pi.
float EngineBurleyDiffuse(float NdotV, float NdotL, float LdotH, float perceptualRoughness)
{
    float grazing = 2 * LdotH * LdotH * perceptualRoughness - 0.5;
    return (1 + grazing * EnginePow5(1 - NdotL)) * (1 + grazing * EnginePow5(1 - NdotV));
}

// The GGX distribution of microfacet normals.
float EngineGgxDistribution(float NdotH, float roughness)
{
    float squared = roughness * roughness;
    float spread = (NdotH * squared - NdotH) * NdotH + 1;
    return 0.31830988618 * squared / (spread * spread + 1e-7);
}

// Smith's height-correlated visibility, with its square roots made linear.
float EngineGgxVisibility(float NdotL, float NdotV, float roughness)
{
    return 0.5 / (NdotL * lerp(NdotV, 1, roughness) + NdotV * lerp(NdotL, 1, roughness) + 1e-5);
}

// GGX times one fit of visibility and Fresnel together.
float EngineCheapSpecular(float NdotH, float LdotH, float roughness)
{
    float squared = roughness * roughness;
    float spread = NdotH * NdotH * (squared - 1) + 1.00001;
    return squared / (spread * spread * max(0.1, LdotH * LdotH) * (4 * roughness + 2));
}

// The level of the reflection cube that is blurred for this roughness.
float EngineReflectionLevel(float perceptualRoughness, float lastLevel)
{
    return perceptualRoughness * (1.7 - 0.7 * perceptualRoughness) * lastLevel;
}

// The direction from a probe's centre to where a ray leaves its box. centre.w is 0 for no box.
float3 EngineBoxProjection(float3 direction, float3 origin, float4 centre, float3 boxMin, float3 boxMax)
{
    if (centre.w <= 0) return direction;
    float3 ray = normalize(direction);
    float3 exits = ((ray > 0 ? boxMax : boxMin) - origin) / ray;
    return origin - centre.xyz + ray * min(exits.x, min(exits.y, exits.z));
}
