// The graph nodes that turn and bend coordinates.
#pragma once

// Turns the coordinates clockwise, and so the picture anticlockwise.
float2 GraphRotate(float2 uv, float2 center, float angle)
{
    float2 away = uv - center;
    return center + away * cos(angle) + float2(away.y, -away.x) * sin(angle);
}

// Rodrigues's formula.
float3 GraphRotateAboutAxis(float3 position, float3 axis, float angle)
{
    float3 unit = normalize(axis);
    return lerp(unit * dot(unit, position), position, cos(angle)) + cross(unit, position) * sin(angle);
}

float2 GraphSpherize(float2 uv, float2 center, float2 strength)
{
    float2 away = uv - center;
    return uv + away * strength * Sq(dot(away, away));
}

float2 GraphRadialShear(float2 uv, float2 center, float2 strength)
{
    float2 away = uv - center;
    return uv + float2(away.y, -away.x) * strength * dot(away, away);
}

// Twice the distance, and the angle in turns, clockwise from up.
float2 GraphPolar(float2 away)
{
    return float2(2 * length(away), atan2(away.x, away.y) / TWO_PI);
}

// Tiles count along each row from the bottom left; `invert` is 1 to count from the other side.
float2 GraphFlipbook(float2 uv, float2 tiles, float tile, float2 invert)
{
    float index = floor(fmod(tile + 1e-5, tiles.x * tiles.y));
    float row = floor((index + 0.5) / tiles.x);
    float2 cell = float2(index - row * tiles.x, row);
    return (uv + lerp(cell, tiles - 1 - cell, invert)) / tiles;
}

// Snell's law. Past the critical angle a safe ray grazes the surface, and another is zero.
float3 GraphRefract(float3 incident, float3 normal, float ratio, bool safe)
{
    float facing = dot(incident, normal);
    float inside = 1 - ratio * ratio * (1 - facing * facing);
    if (inside < 0 && !safe) return 0;
    return ratio * incident - (ratio * facing + sqrt(max(inside, 0))) * normal;
}

// The share of unpolarized light that Fresnel's equations let through.
float GraphTransmittance(float cosine, float ratio)
{
    float outside = max(abs(cosine), 1e-6);
    float inside = sqrt(max(1 - ratio * ratio * (1 - outside * outside), 0));
    float2 first = ratio * float2(outside, inside), second = float2(inside, outside);
    float2 reflected = (first - second) / (first + second);
    return 1 - dot(reflected, reflected) / 2;
}
