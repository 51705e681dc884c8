// The noise nodes of graphs. `sines` selects the older hashes, whose values vary between GPUs.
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

float GraphCellValue(float2 cell, bool sines)
{
    if (sines) return GraphSineHash(cell);
    return GraphIntegerHash(cell).x;
}

float GraphValueNoise(float2 position, bool sines)
{
    float2 cell = floor(position);
    float2 blend = smoothstep(0, 1, position - cell);
    float below = lerp(GraphCellValue(cell, sines), GraphCellValue(cell + float2(1, 0), sines), blend.x);
    float above = lerp(GraphCellValue(cell + float2(0, 1), sines), GraphCellValue(cell + 1, sines), blend.x);
    return lerp(below, above, blend.y);
}

// Three octaves, of which `position` counts the cells of the finest.
float GraphSimpleNoise(float2 position, bool sines)
{
    return GraphValueNoise(position / 4, sines) / 2 + GraphValueNoise(position / 2, sines) / 4 + GraphValueNoise(position, sines) / 8;
}

// The height at `position` of a unit slope through a corner of the grid.
float GraphCornerSlope(float2 corner, float2 position, bool sines)
{
    float angle = TWO_PI * GraphCellValue(corner, sines);
    return dot(float2(cos(angle), sin(angle)), position - corner);
}

// Perlin's noise, around 0.5.
float GraphGradientNoise(float2 position, bool sines)
{
    float2 cell = floor(position);
    float2 blend = float2(Smootherstep01(position.x - cell.x), Smootherstep01(position.y - cell.y));
    float below = lerp(GraphCornerSlope(cell, position, sines), GraphCornerSlope(cell + float2(1, 0), position, sines), blend.x);
    float above = lerp(GraphCornerSlope(cell + float2(0, 1), position, sines), GraphCornerSlope(cell + 1, position, sines), blend.x);
    return lerp(below, above, blend.y) + 0.5;
}

// Where a cell's point lies within it. The points swing as `angle` grows.
float2 GraphCellPoint(float2 cell, float angle, bool sines)
{
    float2 speed = sines ? frac(sin(cell.x * float2(15.27, 47.63) + cell.y * float2(99.41, 89.98)) * 46839.32) : GraphIntegerHash(cell);
    return 0.5 + 0.5 * float2(sin(speed.y * angle), cos(speed.x * angle));
}

// The distance to the nearest point, and a number for that point's cell.
float2 GraphVoronoi(float2 position, float angle, bool sines)
{
    float2 nearest = float2(8, 0);
    for (int i = 0; i < 9; i++)
    {
        float2 cell = floor(position) + int2(i % 3, i / 3) - 1;
        float2 inside = GraphCellPoint(cell, angle, sines);
        float gap = distance(position - cell, inside);
        if (gap < nearest.x) nearest = float2(gap, inside.x);
    }
    return nearest;
}
