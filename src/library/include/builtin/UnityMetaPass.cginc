// What a Meta pass hands to the lightmapper. Such passes are never built, but files that they
// share with forward passes include this one.
#ifndef UNITY_META_PASS_INCLUDED
#define UNITY_META_PASS_INCLUDED

#include "UnityShaderVariables.cginc"
#include "shared/Color.hlsl"

// x asks for the baked lightmap's layout and y for the realtime one's.
bool4 unity_MetaVertexControl;
// x asks for albedo and y for emission.
bool4 unity_MetaFragmentControl;
float unity_OneOverOutputBoost, unity_MaxOutputValue, unity_UseLinearSpace;

struct UnityMetaInput
{
    float3 Albedo;
    float3 Emission;
    float3 SpecularColor;
};

// Lays the mesh out flat, as its lightmap UVs say.
float4 UnityMetaVertexPosition(float4 vertex, float2 bakedUV, float2 realtimeUV, float4 bakedTiling, float4 realtimeTiling)
{
    float3 position = vertex.xyz;
    float depth = vertex.z > 0 ? 1e-4 : 0;
    if (unity_MetaVertexControl.x) position = float3(bakedUV * bakedTiling.xy + bakedTiling.zw, depth);
    if (unity_MetaVertexControl.y) position = float3(realtimeUV * realtimeTiling.xy + realtimeTiling.zw, depth);
    return mul(unity_MatrixVP, float4(position, 1));
}

float4 UnityMetaFragment(UnityMetaInput surface)
{
    if (unity_MetaFragmentControl.y)
        return float4(unity_UseLinearSpace ? surface.Emission : EngineFastSrgbToLinear(surface.Emission), 1);
    if (unity_MetaFragmentControl.x)
        return float4(clamp(pow(surface.Albedo, saturate(unity_OneOverOutputBoost)), 0, unity_MaxOutputValue), 1);
    return 0;
}

#endif
