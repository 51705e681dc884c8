// The properties of the Unlit shader.
#pragma once

#include "universal/ShaderLibrary/SurfaceInput.hlsl"

float4 _BaseMap_ST, _BaseColor;
float _Cutoff, _Surface;
