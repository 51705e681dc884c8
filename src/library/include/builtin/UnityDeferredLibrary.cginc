// For shaders that light the screen from its depth, as the deferred renderer's light passes do.
// The light is the one of the current pass.
#ifndef UNITY_DEFERRED_LIBRARY_INCLUDED
#define UNITY_DEFERRED_LIBRARY_INCLUDED

#include "UnityCG.cginc"
#include "AutoLight.cginc"

sampler2D _CameraDepthTexture;
float4 _LightDir, _LightPos, _LightColor, unity_LightmapFade;
float _LightAsQuad;

struct unity_v2f_deferred
{
    float4 pos : SV_POSITION;
    float4 uv : TEXCOORD0;
    float3 ray : TEXCOORD1;
};

// A full-screen quad brings its view rays in its normals.
unity_v2f_deferred vert_deferred(float4 vertex : POSITION, float3 normal : NORMAL)
{
    unity_v2f_deferred o;
    o.pos = UnityObjectToClipPos(vertex.xyz);
    o.uv = ComputeScreenPos(o.pos);
    o.ray = lerp(UnityObjectToViewPos(vertex.xyz) * float3(-1, -1, 1), normal, _LightAsQuad);
    return o;
}

float UnityDeferredSampleShadowMask(float2 uv) { return 1; }

// The shadow on whatever the camera sees at a screen UV.
float UnityDeferredSampleRealtimeShadow(float fade, float3 position, float2 uv)
{
    return unitySampleShadow(float4(uv, tex2D(_CameraDepthTexture, uv).r, 1));
}

float UnityDeferredComputeShadow(float3 position, float fadeDistance, float2 uv)
{
    return UnityDeferredSampleRealtimeShadow(0, position, uv);
}

void UnityDeferredCalculateLightParams(unity_v2f_deferred i,
    out float3 worldPos, out float2 uv, out float3 lightDir, out float attenuation, out float fadeDistance)
{
    uv = i.uv.xy / i.uv.w;
    fadeDistance = LinearEyeDepth(tex2D(_CameraDepthTexture, uv).r);
    worldPos = mul(unity_CameraToWorld, float4(i.ray * (fadeDistance / i.ray.z), 1)).xyz;
    lightDir = normalize(UnityWorldSpaceLightDir(worldPos));
    attenuation = EngineLightAt(worldPos) * ENGINE_SHADOW_AT(worldPos);
}

#endif
