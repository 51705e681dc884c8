// The Simple Lit shader's colour pass. It follows SimpleLitInput.hlsl.
#pragma once

#include "universal/Shaders/Utils/ForwardPass.hlsl"

Varyings LitPassVertexSimple(Attributes input) { return LitPassVertex(input); }

float4 LitPassFragmentSimple(Varyings input) : SV_Target
{
    SurfaceData surface;
    InitializeSimpleLitSurfaceData(input.uv, surface);
    InputData inputData;
    InitializeInputData(input, surface.normalTS, inputData);
    return EngineFinishPixel(UniversalFragmentBlinnPhong(inputData, surface), inputData.fogCoord, _Surface);
}
