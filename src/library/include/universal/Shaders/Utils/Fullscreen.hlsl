// Older image effects, which draw a quad and name its UV `uv`.
#pragma once

#define ENGINE_BLIT_QUAD
#include "universal/ShaderLibrary/Core.hlsl"
#include "core/Runtime/Utilities/Blit.hlsl"

Varyings FullscreenVert(Attributes input) { return Vert(input); }
