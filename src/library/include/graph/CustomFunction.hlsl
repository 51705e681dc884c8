// What the code of a Custom Function node may use without including it.
#pragma once

#include "core/ShaderLibrary/Color.hlsl"
#include "universal/ShaderLibrary/ShaderGraphFunctions.hlsl"
#include "universal/Editor/ShaderGraph/Includes/ShaderPass.hlsl"
#include "graph/Gradient.hlsl"

#define UnityTexture2D Texture2D
#define UnityTexture2DArray Texture2DArray
#define UnityTexture3D Texture3D
#define UnityTextureCube TextureCube
#define UnitySamplerState SamplerState
