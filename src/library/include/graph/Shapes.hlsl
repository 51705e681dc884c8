// The shape nodes of graphs. Positions run from -1 to 1, and edges are one pixel wide.
#pragma once

// 1 inside a shape, where `outside` is negative. Where it does not change, the edge is hard.
float GraphCoverage(float outside)
{
    return saturate(-outside / max(fwidth(outside), 1e-12));
}

// Unlike the other shapes, it fades outward from its edge, so size 1 fills the square.
float GraphRectangle(float2 position, float2 size)
{
    float2 outside = abs(position) - size;
    float2 coverage = 1 - outside / max(fwidth(outside), 1e-12);
    return saturate(min(coverage.x, coverage.y));
}

float GraphRoundedRectangle(float2 position, float2 size, float radius)
{
    radius = max(Min3(abs(radius), abs(size.x), abs(size.y)), 1e-5);
    return GraphCoverage(length(max(abs(position) - size + radius, 0)) / radius - 1);
}

// A regular polygon that stands on a side, with its corners on the unit circle before rounding.
float GraphPolygon(float2 position, float sides, float roundness)
{
    float halfSide = PI / sides;
    float angle = atan2(position.x, -position.y);
    angle = abs(angle - 2 * halfSide * round(angle / (2 * halfSide)));
    // Seen from the middle of the nearest side, which lies at x = 1.
    float2 folded = float2(cos(angle), sin(angle)) * length(position) / cos(halfSide);
    float straight = tan(halfSide * (1 - roundness));
    float2 center = float2(straight / tan(halfSide), straight);
    float2 away = folded - center;
    return GraphCoverage((roundness > 0 && away.y > 0 ? length(away) : away.x) + center.x - 1);
}

// 0 and 1 in squares of half a unit, fading to grey once they are smaller than a pixel.
float GraphCheckerboard(float2 position)
{
    float2 footprint = max(sqrt(Sq(ddx(position)) + Sq(ddy(position))), 1e-12);
    float2 stripes = clamp((abs(4 * frac(position + 0.25) - 2) - 1) * 0.35 / footprint, -1, 1);
    return 0.5 + 0.5 * stripes.x * stripes.y * sqrt(saturate(1.1 - max(footprint.x, footprint.y)));
}
