// How much of the pass's light reaches a pixel: falloff, spot cone and shadow.
// The light's type is a uniform, so one program serves every type.
#ifndef AUTOLIGHT_INCLUDED
#define AUTOLIGHT_INCLUDED

#include "UnityShadowLibrary.cginc"
#include "shared/Engine.hlsl"

float4 _LightDirection;
float4x4 unity_WorldToLight, unity_MatrixInvVP;
sampler2D _LightTexture0, _LightTextureB0;

// --- Falloff

// `reach` is the squared distance over the squared range.
float EngineLightFalloff(float reach) { return saturate((1 - reach) / 0.36) / (1 + 25 * reach); }

// Falloff and spot cone. It is 1 for a directional light.
float EngineLightAt(float3 worldPos)
{
    float3 toLight = _WorldSpaceLightPos0.xyz - worldPos;
    float squaredDistance = max(dot(toLight, toLight), 1e-12);
    float cone = EngineSpotCone(engine_LightAttenuation, _LightDirection.xyz, toLight * rsqrt(squaredDistance));
    return EngineLightFalloff(squaredDistance * engine_LightAttenuation.x) * cone;
}

// Falloff and spot cone in the light's own space, where its range is 1 and it shines along z.
float EngineLightAtCoord(float3 lightCoord)
{
    float reach = max(dot(lightCoord, lightCoord), 1e-12);
    float cone = EngineSpotCone(engine_LightAttenuation, float3(0, 0, 1), lightCoord * rsqrt(reach));
    return EngineLightFalloff(reach * _WorldSpaceLightPos0.w) * cone;
}

float UnitySpotCookie(float4 lightCoord) { return tex2D(_LightTexture0, lightCoord.xy / lightCoord.w + 0.5).a; }
float UnitySpotAttenuate(float3 lightCoord) { return EngineLightFalloff(dot(lightCoord, lightCoord)); }

// --- Shadows

// Unity reads shadows from the screen, so shaders pass a screen position, often one of their own
// making. It holds the whole clip position, which leads back to the world.
float unitySampleShadow(float4 screenPos)
{
    float2 clipXY = (2 * screenPos.xy - screenPos.w) * float2(1, _ProjectionParams.x);
    float4 worldPos = mul(unity_MatrixInvVP, float4(clipXY, screenPos.zw));
    return ENGINE_SHADOW_AT(worldPos.xyz / worldPos.w);
}

#if defined(SHADOWS_SCREEN) || defined(ENGINE_ADD_SHADOWS)
#define SHADOW_COORDS(index) float4 _ShadowCoord : TEXCOORD##index;
#define TRANSFER_SHADOW(o) o._ShadowCoord = ComputeScreenPos(o.pos);
#define READ_SHADOW_COORDS(i) i._ShadowCoord
#define SHADOW_ATTENUATION(i) unitySampleShadow(i._ShadowCoord)
#define ENGINE_PASS_SHADOW(worldPos) ENGINE_SHADOW_AT(worldPos)
#define ENGINE_SHADOWED(light, worldPos) light * ENGINE_SHADOW_AT(worldPos)
#else
#define SHADOW_COORDS(index)
#define TRANSFER_SHADOW(o)
#define READ_SHADOW_COORDS(i) 0
#define SHADOW_ATTENUATION(i) 1.0
#define ENGINE_PASS_SHADOW(worldPos) 1.0
#define ENGINE_SHADOWED(light, worldPos) light
#endif
#define TRANSFER_SHADOW_WPOS(o, worldPos) TRANSFER_SHADOW(o)

#ifdef SHADOWS_SCREEN
sampler2D _ShadowMapTexture;
#endif

// In a base pass Unity does not take the shadow from the world position, so authors pass anything
// for it. Generated surface passes promise a true one, which saves a varying.
#if defined(SHADOWS_SCREEN) && !defined(ENGINE_TRUE_WORLD_POS)
#define UNITY_SHADOW_ATTENUATION(i, worldPos) SHADOW_ATTENUATION(i)
float UnityComputeForwardShadows(float2 lightmapUV, float3 worldPos, float4 screenPos) { return unitySampleShadow(screenPos); }
#else
#define UNITY_SHADOW_ATTENUATION(i, worldPos) ENGINE_PASS_SHADOW(worldPos)
float UnityComputeForwardShadows(float2 lightmapUV, float3 worldPos, float4 screenPos) { return ENGINE_PASS_SHADOW(worldPos); }
#endif

#ifdef ENGINE_TRUE_WORLD_POS
#define UNITY_SHADOW_COORDS(index)
#define UNITY_TRANSFER_SHADOW(o, lightmapUV)
#else
#define UNITY_SHADOW_COORDS(index) float4 _ShadowCoord : TEXCOORD##index;
#define UNITY_TRANSFER_SHADOW(o, lightmapUV) TRANSFER_SHADOW(o)
#endif
#define UNITY_READ_SHADOW_COORDS(i) 0
#define UNITY_SHADOW_W(w) w

// --- Both together

#ifdef UNITY_PASS_FORWARDADD
#define DECLARE_LIGHT_COORDS(index) float3 _LightCoord : TEXCOORD##index;
#define COMPUTE_LIGHT_COORDS(o) o._LightCoord = mul(unity_WorldToLight, mul(unity_ObjectToWorld, v.vertex)).xyz;
#define DECLARE_LIGHT_COORD(i, worldPos) float4 lightCoord = mul(unity_WorldToLight, float4(worldPos, 1))
#define LIGHT_ATTENUATION(i) (EngineLightAtCoord(i._LightCoord) * SHADOW_ATTENUATION(i))
#define UNITY_LIGHT_ATTENUATION(name, i, worldPos) float name = ENGINE_SHADOWED(EngineLightAt(worldPos), worldPos);
#else
#define DECLARE_LIGHT_COORDS(index)
#define COMPUTE_LIGHT_COORDS(o)
#define LIGHT_ATTENUATION(i) SHADOW_ATTENUATION(i)
#define UNITY_LIGHT_ATTENUATION(name, i, worldPos) float name = UNITY_SHADOW_ATTENUATION(i, worldPos);
#endif

#define LIGHTING_COORDS(light, shadow) DECLARE_LIGHT_COORDS(light) SHADOW_COORDS(shadow)
#define TRANSFER_VERTEX_TO_FRAGMENT(o) COMPUTE_LIGHT_COORDS(o) TRANSFER_SHADOW(o)
#define UNITY_LIGHTING_COORDS(light, shadow) DECLARE_LIGHT_COORDS(light) UNITY_SHADOW_COORDS(shadow)
#define UNITY_TRANSFER_LIGHTING(o, lightmapUV) COMPUTE_LIGHT_COORDS(o) UNITY_TRANSFER_SHADOW(o, lightmapUV)

#endif
