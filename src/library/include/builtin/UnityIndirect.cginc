// Reads the arguments of an indirect draw. The material's unity_IndirectDrawArgs must be the buffer
// that the draw uses. As in WebGPU, the vertex and instance indices include the draw's first ones.
#ifndef UNITY_INDIRECT_INCLUDED
#define UNITY_INDIRECT_INCLUDED

uint unity_BaseCommandID;
uint GetCommandID(uint drawID) { return unity_BaseCommandID + drawID; }

struct IndirectDrawArgs
{
    uint vertexCountPerInstance;
    uint instanceCount;
    uint startVertex;
    uint startInstance;
};

uint GetIndirectVertexCount(IndirectDrawArgs draw) { return draw.vertexCountPerInstance; }
uint GetIndirectVertexID(IndirectDrawArgs draw, uint index) { return index - draw.startVertex; }
uint GetIndirectVertexID_Base(IndirectDrawArgs draw, uint index) { return index; }
uint GetIndirectInstanceCount(IndirectDrawArgs draw) { return draw.instanceCount; }
uint GetIndirectInstanceID(IndirectDrawArgs draw, uint index) { return index - draw.startInstance; }
uint GetIndirectInstanceID_Base(IndirectDrawArgs draw, uint index) { return index; }

struct IndirectDrawIndexedArgs
{
    uint indexCountPerInstance;
    uint instanceCount;
    uint startIndex;
    uint baseVertexIndex;
    uint startInstance;
};

uint GetIndirectVertexCount(IndirectDrawIndexedArgs draw) { return draw.indexCountPerInstance; }
uint GetIndirectVertexID(IndirectDrawIndexedArgs draw, uint index) { return index; }
uint GetIndirectVertexID_Base(IndirectDrawIndexedArgs draw, uint index) { return index + draw.startIndex; }
uint GetIndirectInstanceCount(IndirectDrawIndexedArgs draw) { return draw.instanceCount; }
uint GetIndirectInstanceID(IndirectDrawIndexedArgs draw, uint index) { return index - draw.startInstance; }
uint GetIndirectInstanceID_Base(IndirectDrawIndexedArgs draw, uint index) { return index; }

// A shader defines this as one of the two types, and then calls the forms without one.
#ifdef UNITY_INDIRECT_DRAW_ARGS
StructuredBuffer<UNITY_INDIRECT_DRAW_ARGS> unity_IndirectDrawArgs;
static UNITY_INDIRECT_DRAW_ARGS globalIndirectDrawArgs;

void InitIndirectDrawArgs(uint drawID) { globalIndirectDrawArgs = unity_IndirectDrawArgs[GetCommandID(drawID)]; }
uint GetIndirectVertexCount() { return GetIndirectVertexCount(globalIndirectDrawArgs); }
uint GetIndirectVertexID(uint index) { return GetIndirectVertexID(globalIndirectDrawArgs, index); }
uint GetIndirectVertexID_Base(uint index) { return GetIndirectVertexID_Base(globalIndirectDrawArgs, index); }
uint GetIndirectInstanceCount() { return GetIndirectInstanceCount(globalIndirectDrawArgs); }
uint GetIndirectInstanceID(uint index) { return GetIndirectInstanceID(globalIndirectDrawArgs, index); }
uint GetIndirectInstanceID_Base(uint index) { return index; }
#endif

#endif
