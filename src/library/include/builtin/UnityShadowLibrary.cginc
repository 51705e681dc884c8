// Shadows of the current pass's light. Nothing is baked, and shadows do not fade with distance.
#ifndef UNITY_BUILTIN_SHADOW_LIBRARY_INCLUDED
#define UNITY_BUILTIN_SHADOW_LIBRARY_INCLUDED

#include "UnityShaderVariables.cginc"
#include "shared/Engine.hlsl"

#define unityShadowCoord float
#define unityShadowCoord2 float2
#define unityShadowCoord3 float3
#define unityShadowCoord4 float4
#define unityShadowCoord4x4 float4x4

#ifdef UNITY_PASS_FORWARDBASE
#define ENGINE_SHADOW_AT(worldPos) EngineMainShadow(worldPos)
#else
#define ENGINE_SHADOW_AT(worldPos) EngineShadow(engine_LightShadow, _WorldSpaceLightPos0.xyz, worldPos)
#endif

// The shadow of a point light, at an offset from it.
float UnitySampleShadowmap(float3 fromLight) { return ENGINE_SHADOW_AT(_WorldSpaceLightPos0.xyz + fromLight); }

float UnitySampleBakedOcclusion(float2 lightmapUV, float3 worldPos) { return 1; }
float4 UnityGetRawBakedOcclusions(float2 lightmapUV, float3 worldPos) { return 1; }

float UnityComputeShadowFadeDistance(float3 worldPos, float eyeDepth)
{
    return lerp(eyeDepth, distance(worldPos, unity_ShadowFadeCenterAndType.xyz), unity_ShadowFadeCenterAndType.w);
}

float UnityComputeShadowFade(float fadeDistance) { return saturate(fadeDistance * _LightShadowData.z + _LightShadowData.w); }
float UnityMixRealtimeAndBakedShadows(float realtime, float baked, float fade) { return min(saturate(realtime + fade), baked); }

#endif
