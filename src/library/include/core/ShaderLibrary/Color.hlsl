// Colour spaces and tone curves.
#pragma once

#include "shared/Color.hlsl"

float Luminance(float3 color) { return EngineLuminance(color); }
float Luminance(float4 color) { return EngineLuminance(color.rgb); }

// The sRGB curve of IEC 61966-2-1, whose power segment continues above 1.
float3 SRGBToLinear(float3 color) { return color <= 0.04045 ? color / 12.92 : pow(abs(color + 0.055) / 1.055, 2.4); }
float4 SRGBToLinear(float4 color) { return float4(SRGBToLinear(color.rgb), color.a); }
float SRGBToLinear(float value) { return SRGBToLinear(value.xxx).x; }
float3 LinearToSRGB(float3 color) { return color <= 0.0031308 ? color * 12.92 : EngineFastLinearToSrgb(color); }
float4 LinearToSRGB(float4 color) { return float4(LinearToSRGB(color.rgb), color.a); }
float LinearToSRGB(float value) { return LinearToSRGB(value.xxx).x; }

float3 FastSRGBToLinear(float3 color) { return EngineFastSrgbToLinear(color); }
float4 FastSRGBToLinear(float4 color) { return float4(EngineFastSrgbToLinear(color.rgb), color.a); }
float3 FastLinearToSRGB(float3 color) { return saturate(EngineFastLinearToSrgb(color)); }
float4 FastLinearToSRGB(float4 color) { return float4(FastLinearToSRGB(color.rgb), color.a); }

float Gamma22ToLinear(float value) { return pow(abs(value), 2.2); }
float3 Gamma22ToLinear(float3 color) { return pow(abs(color), 2.2); }
float4 Gamma22ToLinear(float4 color) { return float4(Gamma22ToLinear(color.rgb), color.a); }
float LinearToGamma22(float value) { return pow(abs(value), 1 / 2.2); }
float3 LinearToGamma22(float3 color) { return pow(abs(color), 1 / 2.2); }
float4 LinearToGamma22(float4 color) { return float4(LinearToGamma22(color.rgb), color.a); }
float3 Gamma20ToLinear(float3 color) { return color * color; }
float3 LinearToGamma20(float3 color) { return sqrt(color); }

// Hue, saturation and value, each in 0..1.
float3 RgbToHsv(float3 color)
{
    float value = max(color.r, max(color.g, color.b));
    float chroma = value - min(color.r, min(color.g, color.b));
    if (chroma == 0) return float3(0, 0, value);
    float3 sixths = (color.gbr - color.brg) / chroma + float3(0, 2, 4);
    float hue = value == color.r ? sixths.r : value == color.g ? sixths.g : sixths.b;
    return float3(frac(hue / 6), chroma / max(value, 1e-10), value);
}

float3 HsvToRgb(float3 hsv)
{
    float3 sixths = frac(hsv.x + float3(5, 3, 1) / 6) * 6;
    return hsv.z * (1 - hsv.y * saturate(min(sixths, 4 - sixths)));
}

// Brings a hue that is less than one turn out of range back into it.
float RotateHue(float hue, float low, float high)
{
    return hue < low ? hue + high : hue > high ? hue - high : hue;
}

// Karis's reversible tone curve.
float3 FastTonemap(float3 color) { return color / (1 + max(color.r, max(color.g, color.b))); }
float4 FastTonemap(float4 color) { return float4(FastTonemap(color.rgb), color.a); }
float3 FastTonemapInvert(float3 color) { return color / (1 - max(color.r, max(color.g, color.b))); }
float4 FastTonemapInvert(float4 color) { return float4(FastTonemapInvert(color.rgb), color.a); }

// Colours up to 8, with a shared multiplier in alpha.
float4 EncodeRGBM(float3 color)
{
    float multiplier = max(ceil(max(color.r, max(color.g, color.b)) / 8 * 255), 1) / 255;
    return float4(color / (8 * multiplier), multiplier);
}

float3 DecodeRGBM(float4 stored) { return stored.rgb * (8 * stored.a); }
float3 DecodeHDREnvironment(float4 texel, float4 decode) { return EngineDecodeHdr(texel, decode); }
