// Helpers for Unity UI shaders.
#ifndef UNITY_UI_INCLUDED
#define UNITY_UI_INCLUDED

// 1 inside the rectangle, whose corners are xy and zw, and 0 outside.
float UnityGet2DClipping(float2 position, float4 rect) { return all(position >= rect.xy) && all(position <= rect.zw); }

// For sprites whose alpha is the red channel of a second texture.
float4 UnityGetUIDiffuseColor(float2 uv, sampler2D colors, sampler2D alphas, float4 addend)
{
    return float4(tex2D(colors, uv).rgb, tex2D(alphas, uv).r) + addend;
}

// A fit of the sRGB curve in two pieces, which stays accurate for dark 8-bit colours.
float3 UIGammaToLinear(float3 color)
{
    float3 dark = color * 0.084971 - 0.000163029;
    float3 bright = ((color * 0.265885 + 0.736584) * color - 0.00980184) * color + 0.00319697;
    return color < 0.072549 ? dark : bright;
}

#endif
