// Meta passes feed Unity's light baker and are never compiled, but shared code names their types.
#pragma once

#include "universal/ShaderLibrary/Lighting.hlsl"

struct MetaInput
{
    float3 Albedo;
    float3 Emission;
    float3 SpecularColor;
};
