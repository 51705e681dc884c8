// What the code of a Custom Function node may use without including it.
#pragma once

#include "core/ShaderLibrary/Color.hlsl"
#include "universal/ShaderLibrary/ShaderGraphFunctions.hlsl"
#include "universal/Editor/ShaderGraph/Includes/ShaderPass.hlsl"
#include "graph/Gradient.hlsl"
#include "graph/Resources.hlsl"
