// How the 2D renderer draws a 3D material: its base colour, unlit.
#pragma once

#include "universal/Shaders/UnlitForwardPass.hlsl"

Varyings vert(Attributes input) { return UnlitPassVertex(input); }
float4 frag(Varyings input) : SV_Target { return UnlitPassFragment(input); }
