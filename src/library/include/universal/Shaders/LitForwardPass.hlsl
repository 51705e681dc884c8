// The Lit shader's colour pass. It follows LitInput.hlsl, or a shader's own version of that.
#pragma once

#include "core/ShaderLibrary/ParallaxMapping.hlsl"
#include "universal/Shaders/Utils/ForwardPass.hlsl"

float _Surface;

float4 LitPassFragment(Varyings input) : SV_Target
{
#ifdef _PARALLAXMAP
    float3 toEye = GetWorldSpaceNormalizeViewDir(input.positionWS);
    ApplyPerPixelDisplacement(GetViewDirectionTangentSpace(input.tangentWS, input.normalWS, toEye), input.uv);
#endif
    SurfaceData surface;
    InitializeStandardLitSurfaceData(input.uv, surface);
    InputData inputData;
    InitializeInputData(input, surface.normalTS, inputData);
    return EngineFinishPixel(UniversalFragmentPBR(inputData, surface), inputData.fogCoord, _Surface);
}
