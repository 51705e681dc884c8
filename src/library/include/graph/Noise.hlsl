// The noise nodes of graphs. `legacy` selects the older hashes; those made of sines vary between GPUs.
#pragma once

float GraphSineHash(float2 seed)
{
    return frac(sin(dot(seed, float2(12.9898, 78.233))) * 43758.5453);
}

// Jarzynski and Olano's pcg2d, as two numbers in 0..1.
float2 GraphIntegerHash(float2 cell)
{
    uint2 bits = uint2(int2(cell)) * 1664525u + 1013904223u;
    for (int i = 0; i < 2; i++)
    {
        bits.x += bits.y * 1664525u;
        bits.y += bits.x * 1664525u;
        bits ^= bits >> 16;
    }
    return (bits >> 8) / 16777216.0;
}

float GraphCellValue(float2 cell, bool legacy)
{
    if (legacy) return GraphSineHash(cell);
    return GraphIntegerHash(cell).x;
}

float GraphValueNoise(float2 position, bool legacy)
{
    float2 cell = floor(position);
    float2 blend = smoothstep(0, 1, position - cell);
    float below = lerp(GraphCellValue(cell, legacy), GraphCellValue(cell + float2(1, 0), legacy), blend.x);
    float above = lerp(GraphCellValue(cell + float2(0, 1), legacy), GraphCellValue(cell + 1, legacy), blend.x);
    return lerp(below, above, blend.y);
}

// Three octaves, of which `position` counts the cells of the finest.
float GraphSimpleNoise(float2 position, bool legacy)
{
    return GraphValueNoise(position / 4, legacy) / 2 + GraphValueNoise(position / 2, legacy) / 4 + GraphValueNoise(position, legacy) / 8;
}

// A permutation polynomial of the numbers below 289.
int GraphPermute(int x) { return (34 * x + 1) * x % 289; }

// The height at `position` of a unit slope through a corner of the grid. As in Gustavson and
// McEwan's textureless noise, a hash picks the direction from the outline of a diamond.
float GraphCornerSlope(float2 corner, float2 position, bool legacy)
{
    int2 cell = int2(corner) % 289;
    float chance = legacy ? GraphPermute(GraphPermute(cell.x) + cell.y) / 41.0 : GraphIntegerHash(corner).x;
    float along = 2 * frac(chance) - 1;
    return dot(normalize(float2(along - floor(along + 0.5), abs(along) - 0.5)), position - corner);
}

// Perlin's noise, around 0.5.
float GraphGradientNoise(float2 position, bool legacy)
{
    float2 cell = floor(position);
    float2 blend = float2(Smootherstep01(position.x - cell.x), Smootherstep01(position.y - cell.y));
    float below = lerp(GraphCornerSlope(cell, position, legacy), GraphCornerSlope(cell + float2(1, 0), position, legacy), blend.x);
    float above = lerp(GraphCornerSlope(cell + float2(0, 1), position, legacy), GraphCornerSlope(cell + 1, position, legacy), blend.x);
    return lerp(below, above, blend.y) + 0.5;
}

// Where a cell's point lies within it. The points swing as `angle` grows.
float2 GraphCellPoint(float2 cell, float angle, bool legacy)
{
    float2 speed = legacy ? frac(sin(cell.x * float2(15.27, 47.63) + cell.y * float2(99.41, 89.98)) * 46839.32) : GraphIntegerHash(cell);
    return 0.5 + 0.5 * float2(sin(speed.y * angle), cos(speed.x * angle));
}

// The distance to the nearest point, and a number for that point's cell.
float2 GraphVoronoi(float2 position, float angle, bool legacy)
{
    float2 nearest = float2(8, 0);
    for (int i = 0; i < 9; i++)
    {
        float2 cell = floor(position) + int2(i % 3, i / 3) - 1;
        float2 inside = GraphCellPoint(cell, angle, legacy);
        float gap = distance(position - cell, inside);
        if (gap < nearest.x) nearest = float2(gap, inside.x);
    }
    return nearest;
}
