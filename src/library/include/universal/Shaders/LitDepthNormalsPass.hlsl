// DepthNormalsPass.hlsl with the Lit shader's normal map.
#pragma once

#ifdef _NORMALMAP
#define ENGINE_MAPPED_NORMALS
#endif
#include "universal/Shaders/DepthNormalsPass.hlsl"
