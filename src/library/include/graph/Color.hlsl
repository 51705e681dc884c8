// The colour adjustments of graph nodes.
#pragma once

#include "core/ShaderLibrary/Color.hlsl"

float3 GraphShiftHue(float3 color, float turns)
{
    return HsvToRgb(RgbToHsv(color) + float3(turns, 0, 0));
}

// The CAT02 cone response to a white with this CIE chromaticity.
float3 GraphConeResponse(float x, float y)
{
    float3x3 fromXyz = float3x3(0.7328, 0.4296, -0.1624, -0.7036, 1.6975, 0.0061, 0.0030, 0.0136, 0.9834);
    return mul(fromXyz, float3(x, y, 1 - x - y) / y);
}

// Von Kries adaptation to D65 from a white along the daylight locus.
float3 GraphWhiteBalance(float3 color, float temperature, float tint)
{
    float x = 0.31271 - temperature / (temperature < 0 ? 6 : 12);
    float y = (2.87 - 3 * x) * x - 0.27509507 + tint / 12;
    float3x3 toCones = float3x3(0.390405, 0.549941, 0.00892632, 0.0708416, 0.963172, 0.00135775, 0.0231082, 0.128021, 0.936245);
    float3x3 fromCones = float3x3(2.85847, -1.62879, -0.024891, -0.210182, 1.1582, 0.000324281, -0.041812, -0.118169, 1.06867);
    return mul(fromCones, mul(toCones, color) * GraphConeResponse(0.31271, 0.32902) / GraphConeResponse(x, y));
}

// Planck's law at one wavelength for each channel, white at 6500 K. It fades out below 1000 K.
float3 GraphBlackbody(float kelvin)
{
    float3 exponent = 14388 / float3(0.61, 0.55, 0.465);
    float3 radiance = (exp(exponent / 6500) - 1) / (exp(exponent / max(kelvin, 500)) - 1);
    return LinearToSRGB(radiance / Max3(radiance.r, radiance.g, radiance.b)) * saturate(kelvin / 1000);
}

// A 4 by 4 Bayer matrix, in seventeenths.
float GraphDitherThreshold(float2 pixel)
{
    uint2 cell = pixel;
    uint mixed = cell.x ^ cell.y;
    return ((mixed & 1) * 8 + (cell.x & 1) * 4 + (mixed & 2) + (cell.x & 2) / 2 + 1) / 17.0;
}
