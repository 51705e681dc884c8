// Tessellation factors and frustum tests. WebGPU has no tessellation stage, but shaders call
// these from other stages, or include this file for a pass that is not built.
#ifndef TESSELLATION_CGINC_INCLUDED
#define TESSELLATION_CGINC_INCLUDED

#include "UnityShaderVariables.cginc"

float3 EngineWorldPos(float4 vertex) { return mul(unity_ObjectToWorld, vertex).xyz; }

float UnityDistanceFromPlane(float3 position, float4 plane) { return dot(position, plane.xyz) + plane.w; }

// Whether a triangle lies wholly outside one of the frustum's four sides, by at least the margin.
bool UnityWorldViewFrustumCull(float3 a, float3 b, float3 c, float margin)
{
    for (int side = 0; side < 4; side++)
    {
        float4 plane = unity_CameraWorldClipPlanes[side];
        if (max(dot(a, plane.xyz), max(dot(b, plane.xyz), dot(c, plane.xyz))) + plane.w <= -margin) return true;
    }
    return false;
}

// From a factor per corner to one per opposite edge, and one for the inside.
float4 UnityCalcTriEdgeTessFactors(float3 corners) { return float4((corners.yzx + corners.zxy) / 2, dot(corners, 1) / 3); }

float UnityCalcDistanceTessFactor(float4 vertex, float nearest, float farthest, float factor)
{
    float away = distance(EngineWorldPos(vertex), _WorldSpaceCameraPos);
    return factor * clamp((farthest - away) / (farthest - nearest), 0.01, 1);
}

float4 UnityDistanceBasedTess(float4 a, float4 b, float4 c, float nearest, float farthest, float factor)
{
    return UnityCalcTriEdgeTessFactors(float3(
        UnityCalcDistanceTessFactor(a, nearest, farthest, factor),
        UnityCalcDistanceTessFactor(b, nearest, farthest, factor),
        UnityCalcDistanceTessFactor(c, nearest, farthest, factor)));
}

// How many pieces of about this many pixels a world-space edge makes.
float UnityCalcEdgeTessFactor(float3 a, float3 b, float pixels)
{
    return max(distance(a, b) / distance((a + b) / 2, _WorldSpaceCameraPos) * _ScreenParams.y / pixels, 1);
}

float4 UnityEdgeLengthBasedTess(float4 a, float4 b, float4 c, float pixels)
{
    float3 edges = float3(
        UnityCalcEdgeTessFactor(EngineWorldPos(b), EngineWorldPos(c), pixels),
        UnityCalcEdgeTessFactor(EngineWorldPos(c), EngineWorldPos(a), pixels),
        UnityCalcEdgeTessFactor(EngineWorldPos(a), EngineWorldPos(b), pixels));
    return float4(edges, dot(edges, 1) / 3);
}

float4 UnityEdgeLengthBasedTessCull(float4 a, float4 b, float4 c, float pixels, float margin)
{
    if (UnityWorldViewFrustumCull(EngineWorldPos(a), EngineWorldPos(b), EngineWorldPos(c), margin)) return 0;
    return UnityEdgeLengthBasedTess(a, b, c, pixels);
}

#endif
