// Hooks for instanced mesh particles. Particles arrive as ordinary vertices here, so the hooks
// pass colours and UVs through.
#ifndef UNITY_STANDARD_PARTICLE_INSTANCING_INCLUDED
#define UNITY_STANDARD_PARTICLE_INSTANCING_INCLUDED

void vertInstancingSetup() {}
void vertInstancingColor(inout float4 color) {}
void vertInstancingUVs(float2 uv, out float2 texcoord) { texcoord = uv; }
void vertInstancingUVs(float2 uv, out float2 texcoord, out float3 nextFrameAndBlend)
{
    texcoord = uv;
    nextFrameAndBlend = 0;
}

#endif
