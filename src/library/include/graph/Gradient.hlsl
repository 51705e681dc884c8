// Gradients, with the members that custom functions know them by.
#pragma once

#include "core/ShaderLibrary/Color.hlsl"

struct Gradient
{
    // 0 blends, 1 steps, 2 blends perceptually.
    int type;
    int colorsLength;
    int alphasLength;
    // Each key ends in its position.
    float4 colors[8];
    float2 alphas[8];
};

// How far `time` has come from one key to the next. Positions are saved in 16 bits, so a step
// allows for their rounding.
float GraphKeyWeight(float time, float from, float to, int type)
{
    return type == 1 ? float(time > from + 1 / 65535.0) : saturate((time - from) / max(to - from, 1e-6));
}

// Ottosson's Oklab without its last matrix, which makes no difference to a blend.
float3 GraphToPerceptual(float3 color)
{
    float3x3 toCones = float3x3(0.41222147, 0.53633254, 0.05144599, 0.2119035, 0.68069955, 0.10739696, 0.08830246, 0.28171884, 0.6299787);
    return pow(mul(toCones, SRGBToLinear(color)), 1 / 3.0);
}

float3 GraphFromPerceptual(float3 roots)
{
    float3x3 fromCones = float3x3(4.07674166, -3.30771159, 0.23096993, -1.268438, 2.6097574, -0.3413194, -0.00419609, -0.70341861, 1.7076147);
    return LinearToSRGB(mul(fromCones, roots * roots * roots));
}

float4 GraphSampleGradient(Gradient gradient, float time)
{
    float4 color = float4(gradient.colors[0].rgb, gradient.alphas[0].x);
    for (int i = 1; i < gradient.colorsLength; i++)
    {
        float4 key = gradient.colors[i];
        float weight = GraphKeyWeight(time, gradient.colors[i - 1].w, key.w, gradient.type);
        if (gradient.type == 2)
            color.rgb = GraphFromPerceptual(lerp(GraphToPerceptual(color.rgb), GraphToPerceptual(key.rgb), weight));
        else
            color.rgb = lerp(color.rgb, key.rgb, weight);
    }
    for (int j = 1; j < gradient.alphasLength; j++)
    {
        float2 key = gradient.alphas[j];
        color.a = lerp(color.a, key.x, GraphKeyWeight(time, gradient.alphas[j - 1].y, key.y, gradient.type));
    }
    return color;
}

// Keys are saved as the editor shows them.
float4 GraphDecodeGradient(float4 color)
{
#ifdef UNITY_COLORSPACE_GAMMA
    return color;
#else
    return SRGBToLinear(color);
#endif
}
