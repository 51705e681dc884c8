// The entry points that the Standard shader names in its forward passes.
#ifndef UNITY_STANDARD_CORE_FORWARD_INCLUDED
#define UNITY_STANDARD_CORE_FORWARD_INCLUDED

#include "UnityStandardCore.cginc"

VertexOutputForwardBase vertBase(VertexInput v) { return vertForwardBase(v); }
float4 fragBase(VertexOutputForwardBase i) : SV_Target { return fragForwardBaseInternal(i); }
VertexOutputForwardAdd vertAdd(VertexInput v) { return vertForwardAdd(v); }
float4 fragAdd(VertexOutputForwardAdd i) : SV_Target { return fragForwardAddInternal(i); }

#endif
