// Features that the runtime lacks, each answering as it does in a scene that does not use it.
#pragma once

#include "universal/ShaderLibrary/Core.hlsl"
#include "universal/ShaderLibrary/SurfaceData.hlsl"

// Screen-space ambient occlusion.
struct AmbientOcclusionFactor
{
    float indirectAmbientOcclusion;
    float directAmbientOcclusion;
};

AmbientOcclusionFactor CreateAmbientOcclusionFactor(float2 screenUV, float occlusion)
{
    AmbientOcclusionFactor factor = { occlusion, 1 };
    return factor;
}

AmbientOcclusionFactor CreateAmbientOcclusionFactor(InputData inputData, SurfaceData surface) { return CreateAmbientOcclusionFactor(inputData.normalizedScreenSpaceUV, surface.occlusion); }
AmbientOcclusionFactor GetScreenSpaceAmbientOcclusion(float2 screenUV) { return CreateAmbientOcclusionFactor(screenUV, 1.0); }
float SampleAmbientOcclusion(float2 screenUV) { return 1; }

// Baked light.
#define OUTPUT_LIGHTMAP_UV(uv, scaleOffset, output)
#define SAMPLE_SHADOWMASK(uv) float4(1, 1, 1, 1)
float4 CalculateShadowMask(InputData inputData) { return 1; }
float3 SampleLightmap(float2 uv, float3 normalWS) { return 0; }
float3 SampleLightmap(float2 uv, float2 dynamicUV, float3 normalWS) { return 0; }

// Cookies and rendering layers.
float3 SampleMainLightCookie(float3 positionWS) { return 1; }
float3 SampleAdditionalLightCookie(int lightIndex, float3 positionWS) { return 1; }
uint GetMeshRenderingLayer() { return 1; }
uint GetMeshRenderingLightLayer() { return 1; }
bool IsMatchingLightLayer(uint lightLayers, uint meshLayers) { return (lightLayers & meshLayers) != 0; }

// Decals, LOD cross-fades and the rendering debugger.
void ApplyDecalToBaseColor(float4 positionCS, float3 color) {}
void ApplyDecalToBaseColorAndNormal(float4 positionCS, float3 color, float3 normalWS) {}
void ApplyDecalToSurfaceData(float4 positionCS, SurfaceData surface, InputData inputData) {}
void LODFadeCrossFade(float4 positionCS) {}
bool IsLightingFeatureEnabled(uint feature) { return true; }
bool IsOnlyAOLightingFeatureEnabled() { return false; }
#define SETUP_DEBUG_TEXTURE_DATA(...)
#define SETUP_DEBUG_TEXTURE_DATA_NO_UV(...)
#define SETUP_DEBUG_DATA_2D(...)
