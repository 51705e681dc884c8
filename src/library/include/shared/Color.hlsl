// Conversions between sRGB-encoded and linear colour.
#pragma once

// The sRGB curve, continued above 1 with a power of 2.2 as Unity does.
float EngineSrgbToLinear(float encoded)
{
    if (encoded <= 0.04045) return encoded / 12.92;
    if (encoded < 1) return pow((encoded + 0.055) / 1.055, 2.4);
    return pow(encoded, 2.2);
}

float EngineLinearToSrgb(float value)
{
    if (value <= 0.0031308) return max(value, 0) * 12.92;
    if (value < 1) return 1.055 * pow(value, 1 / 2.4) - 0.055;
    return pow(value, 1 / 2.2);
}

// A cubic fit of the sRGB curve.
float3 EngineFastSrgbToLinear(float3 encoded)
{
    return encoded * (encoded * (encoded * 0.305306011 + 0.682171111) + 0.012522878);
}

// The sRGB curve without its straight foot.
float3 EngineFastLinearToSrgb(float3 color)
{
    return max(1.055 * pow(max(color, 0), 1 / 2.4) - 0.055, 0);
}

// Rec. 709 luminance of a linear colour.
float EngineLuminance(float3 color)
{
    return dot(color, float3(0.2126729, 0.7151522, 0.072175));
}

// `decode` holds a scale, an exponent for alpha and, in w, 1 if alpha is a multiplier.
float3 EngineDecodeHdr(float4 texel, float4 decode)
{
    float multiplier = lerp(1, texel.a, decode.w);
#ifndef UNITY_COLORSPACE_GAMMA
    multiplier = pow(multiplier, decode.y);
#endif
    return texel.rgb * (decode.x * multiplier);
}

// Between linear values and the project's colour space.
#ifdef UNITY_COLORSPACE_GAMMA
#define ENGINE_TO_LINEAR(color) EngineFastSrgbToLinear(color)
#define ENGINE_FROM_LINEAR(color) EngineFastLinearToSrgb(color)
#else
#define ENGINE_TO_LINEAR(color) (color)
#define ENGINE_FROM_LINEAR(color) (color)
#endif
