// The lighting of a Lit graph.
#pragma once

#include "universal/ShaderLibrary/Lighting.hlsl"

float4 GraphShade(SurfaceData surface, float3 position, float3 normal)
{
    surface.metallic = saturate(surface.metallic);
    surface.smoothness = saturate(surface.smoothness);
    surface.alpha = saturate(surface.alpha);

    InputData inputData = (InputData)0;
    inputData.positionWS = position;
    inputData.normalWS = SafeNormalize(normal);
    inputData.viewDirectionWS = GetWorldSpaceNormalizeViewDir(position);
    inputData.shadowCoord = TransformWorldToShadowCoord(position);
    inputData.bakedGI = SampleSH(inputData.normalWS);
    float4 color = UniversalFragmentPBR(inputData, surface);
    return float4(MixFog(color.rgb, InitializeInputDataFog(float4(position, 1), 0)), color.a);
}
