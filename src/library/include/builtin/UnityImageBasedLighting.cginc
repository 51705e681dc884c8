// Reflections from a cube whose mip levels are blurred for rising roughness.
#ifndef UNITY_IMAGE_BASED_LIGHTING_INCLUDED
#define UNITY_IMAGE_BASED_LIGHTING_INCLUDED

#include "UnityStandardBRDF.cginc"
#include "shared/Brdf.hlsl"

struct Unity_GlossyEnvironmentData
{
    // Perceptual roughness.
    float roughness;
    float3 reflUVW;
};

Unity_GlossyEnvironmentData UnityGlossyEnvironmentSetup(float smoothness, float3 viewDir, float3 normal, float3 specular)
{
    Unity_GlossyEnvironmentData lookup = { 1 - smoothness, reflect(-viewDir, normal) };
    return lookup;
}

float perceptualRoughnessToMipmapLevel(float perceptualRoughness) { return perceptualRoughness * UNITY_SPECCUBE_LOD_STEPS; }
float mipmapLevelToPerceptualRoughness(float level) { return level / UNITY_SPECCUBE_LOD_STEPS; }

float3 Unity_GlossyEnvironment(UNITY_ARGS_TEXCUBE(Cube), float4 decode, Unity_GlossyEnvironmentData lookup)
{
    float level = EngineReflectionLevel(lookup.roughness, UNITY_SPECCUBE_LOD_STEPS);
    return DecodeHDR(UNITY_SAMPLE_TEXCUBE_LOD(Cube, lookup.reflUVW, level), decode);
}

#define INCLUDE_UNITY_IMAGE_BASED_LIGHTING_DEPRECATED
#include "UnityDeprecated.cginc"
#undef INCLUDE_UNITY_IMAGE_BASED_LIGHTING_DEPRECATED

#endif
