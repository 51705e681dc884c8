// Gathers the light that reaches a surface: the pass's light, ambient light and the reflection cube.
#ifndef UNITY_GLOBAL_ILLUMINATION_INCLUDED
#define UNITY_GLOBAL_ILLUMINATION_INCLUDED

#include "UnityImageBasedLighting.cginc"
#include "UnityStandardUtils.cginc"
#include "UnityShadowLibrary.cginc"

void ResetUnityLight(out UnityLight light)
{
    light = (UnityLight)0;
    light.dir = float3(0, 1, 0);
}

void ResetUnityGI(out UnityGI gi)
{
    gi = (UnityGI)0;
    gi.light.dir = float3(0, 1, 0);
}

// The shadowed light and the ambient light.
UnityGI UnityGI_Base(UnityGIInput data, float occlusion, float3 normal)
{
    UnityGI gi = (UnityGI)0;
    gi.light = data.light;
    gi.light.color *= data.atten;
#if UNITY_SHOULD_SAMPLE_SH
    gi.indirect.diffuse = ShadeSHPerPixel(normal, data.ambient, data.worldPos) * occlusion;
#endif
    return gi;
}

float3 UnityGI_IndirectSpecular(UnityGIInput data, float occlusion, Unity_GlossyEnvironmentData lookup)
{
#ifdef _GLOSSYREFLECTIONS_OFF
    return unity_IndirectSpecColor.rgb * occlusion;
#else
    return Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(unity_SpecCube0), data.probeHDR[0], lookup) * occlusion;
#endif
}

float3 UnityGI_IndirectSpecular(UnityGIInput data, float occlusion, float3 normal, Unity_GlossyEnvironmentData lookup)
{
    return UnityGI_IndirectSpecular(data, occlusion, lookup);
}

UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float3 normal)
{
    return UnityGI_Base(data, occlusion, normal);
}

UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float3 normal, Unity_GlossyEnvironmentData lookup)
{
    UnityGI gi = UnityGI_Base(data, occlusion, normal);
    gi.indirect.specular = UnityGI_IndirectSpecular(data, occlusion, lookup);
    return gi;
}

UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float smoothness, float3 normal, bool reflections = true)
{
    if (!reflections) return UnityGI_Base(data, occlusion, normal);
    return UnityGlobalIllumination(data, occlusion, normal, UnityGlossyEnvironmentSetup(smoothness, data.worldViewDir, normal, 0));
}

#endif
