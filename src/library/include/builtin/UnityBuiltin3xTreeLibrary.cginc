// Wind and translucent leaves for trees from Unity's Tree Creator.
#ifndef UNITY_BUILTIN_3X_TREE_LIBRARY_INCLUDED
#define UNITY_BUILTIN_3X_TREE_LIBRARY_INCLUDED

#include "Lighting.cginc"
#include "TerrainEngine.cginc"

float4 _Color;
float3 _TranslucencyColor;
float _TranslucencyViewDependency, _ShadowStrength;

struct LeafSurfaceOutput
{
    float3 Albedo;
    float3 Normal;
    float3 Emission;
    float Translucency;
    float Specular;
    float Gloss;
    float Alpha;
};

// Diffuse light that wraps around a leaf, plus light that shines through it.
float3 EngineLeafLight(float3 normal, float3 lightDir, float3 viewDir, float translucency)
{
    float NdotL = dot(normal, lightDir);
    float through = lerp(saturate(-NdotL), saturate(-dot(viewDir, lightDir)), _TranslucencyViewDependency);
    return _LightColor0.rgb * (max(0.6 * NdotL + 0.4, 0) + _TranslucencyColor * through * translucency);
}

float4 LightingTreeLeaf(LeafSurfaceOutput s, float3 lightDir, float3 viewDir, float attenuation)
{
    float highlight = pow(max(dot(s.Normal, normalize(lightDir + viewDir)), 0), s.Specular * 128) * s.Gloss;
    float3 lit = s.Albedo * EngineLeafLight(s.Normal, lightDir, viewDir, 2 * s.Translucency) + highlight;
    // Only a directional light's attenuation is all shadow.
    float strength = _WorldSpaceLightPos0.w == 0 ? _ShadowStrength : 1;
    return float4(lit * lerp(1, attenuation, strength), s.Alpha);
}

float3 ShadeTranslucentMainLight(float4 vertex, float3 normal)
{
    return EngineLeafLight(normal, normalize(WorldSpaceLightDir(vertex)), normalize(WorldSpaceViewDir(vertex)), 1);
}

// Ambient light on both sides of a leaf.
float3 ShadeTranslucentLights(float4 vertex, float3 normal)
{
    float backlit = saturate(-dot(normalize(WorldSpaceViewDir(vertex)), normalize(WorldSpaceLightDir(vertex))));
    float3 through = ShadeSH9(float4(-normal, 1)) * lerp(1, backlit, _TranslucencyViewDependency);
    return (ShadeSH9(float4(normal, 1)) + through * _TranslucencyColor) / 2;
}

void TreeVertBark(inout appdata_full v)
{
    float4 scaled = v.vertex * float4(_TreeInstanceScale.xyz, 1);
    v.vertex = Squash(AnimateVertex(scaled, v.normal, float4(v.color.rg, v.texcoord1.xy)));
    v.normal = normalize(v.normal);
    v.tangent.xyz = normalize(v.tangent.xyz);
    v.color.rgb = _Color.rgb * _TreeInstanceColor.rgb;
}

void TreeVertLeaf(inout appdata_full v)
{
    ExpandBillboard(UNITY_MATRIX_IT_MV, v.vertex, v.normal, v.tangent);
    TreeVertBark(v);
}

// Roughens a fade with an 8 by 8 Bayer pattern, whose entries interleave the bits of x ^ y and y.
float ScreenDitherToAlpha(float x, float y, float fade)
{
    int2 bits = int2(int(x) ^ int(y), int(y));
    int2 spread = ((bits & 1) << 4) | ((bits & 2) << 1) | ((bits & 4) >> 2);
    return lerp(fade * (2 * spread.x + spread.y + 11) / 64, 1, fade);
}

float ComputeAlphaCoverage(float4 screenPos, float fade)
{
    float2 pixel = screenPos.xy / (screenPos.w + 1e-5) * _ScreenParams.xy;
    return ScreenDitherToAlpha(pixel.x, pixel.y, fade);
}

#endif
