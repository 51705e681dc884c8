// Reading a reflection cube by roughness.
#pragma once

#include "shared/Brdf.hlsl"

#define UNITY_SPECCUBE_LOD_STEPS 6

float PerceptualRoughnessToMipmapLevel(float perceptualRoughness, float lastLevel = UNITY_SPECCUBE_LOD_STEPS)
{
    return EngineReflectionLevel(perceptualRoughness, lastLevel);
}
