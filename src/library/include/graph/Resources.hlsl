// Textures and samplers as custom functions receive them: structs that are read like textures.
#pragma once

struct UnitySamplerState
{
    SamplerState samplerstate;
};

// The reads of a struct with a `tex`, through a sampler of type S whose state is `state`.
#define GRAPH_READS(S, state, Point, Slope) \
    float4 Sample(S s, Point uv) { return tex.Sample(state, uv); } \
    float4 SampleLevel(S s, Point uv, float level) { return tex.SampleLevel(state, uv, level); } \
    float4 SampleBias(S s, Point uv, float bias) { return tex.SampleBias(state, uv, bias); } \
    float4 SampleGrad(S s, Point uv, Slope dx, Slope dy) { return tex.SampleGrad(state, uv, dx, dy); }

#define GRAPH_GATHERS(S, state) \
    float4 Gather(S s, float2 uv) { return tex.Gather(state, uv); } \
    float4 GatherRed(S s, float2 uv) { return tex.GatherRed(state, uv); } \
    float4 GatherGreen(S s, float2 uv) { return tex.GatherGreen(state, uv); } \
    float4 GatherBlue(S s, float2 uv) { return tex.GatherBlue(state, uv); } \
    float4 GatherAlpha(S s, float2 uv) { return tex.GatherAlpha(state, uv); }

#define GRAPH_TEXTURE_MEMBERS(Type, Point, Slope) \
    Type tex; \
    SamplerState samplerstate; \
    GRAPH_READS(SamplerState, s, Point, Slope) \
    GRAPH_READS(UnitySamplerState, s.samplerstate, Point, Slope)

struct UnityTexture2D
{
    GRAPH_TEXTURE_MEMBERS(Texture2D, float2, float2)
    float4 texelSize;
    float4 scaleTranslate;
    GRAPH_GATHERS(SamplerState, s)
    GRAPH_GATHERS(UnitySamplerState, s.samplerstate)
    float4 Load(int3 texel) { return tex.Load(texel); }
    float2 GetTransformedUV(float2 uv) { return uv * scaleTranslate.xy + scaleTranslate.zw; }
};

struct UnityTexture2DArray
{
    GRAPH_TEXTURE_MEMBERS(Texture2DArray, float3, float2)
    float4 Load(int4 texel) { return tex.Load(texel); }
};

struct UnityTexture3D
{
    GRAPH_TEXTURE_MEMBERS(Texture3D, float3, float3)
    float4 Load(int4 texel) { return tex.Load(texel); }
};

struct UnityTextureCube
{
    GRAPH_TEXTURE_MEMBERS(TextureCube, float3, float3)
};

UnitySamplerState GraphBundle(SamplerState state) { UnitySamplerState bundle = { state }; return bundle; }
UnityTexture2DArray GraphBundle(Texture2DArray image, SamplerState state) { UnityTexture2DArray bundle = { image, state }; return bundle; }
UnityTexture3D GraphBundle(Texture3D image, SamplerState state) { UnityTexture3D bundle = { image, state }; return bundle; }
UnityTextureCube GraphBundle(TextureCube image, SamplerState state) { UnityTextureCube bundle = { image, state }; return bundle; }

UnityTexture2D GraphBundle(Texture2D image, SamplerState state, float4 texelSize, float4 tiling)
{
    UnityTexture2D bundle = { image, state, texelSize, tiling };
    return bundle;
}

#define UnityBuildTexture2DStruct(name) GraphBundle(name, sampler##name, name##_TexelSize, name##_ST)
#define UnityBuildTexture2DStructNoScale(name) GraphBundle(name, sampler##name, name##_TexelSize, float4(1, 1, 0, 0))
#define UnityBuildSamplerStateStruct GraphBundle

float4 tex2D(UnityTexture2D image, float2 uv) { return image.tex.Sample(image.samplerstate, uv); }
float4 tex2Dlod(UnityTexture2D image, float4 uv) { return image.tex.SampleLevel(image.samplerstate, uv.xy, uv.w); }
float4 tex2Dbias(UnityTexture2D image, float4 uv) { return image.tex.SampleBias(image.samplerstate, uv.xy, uv.w); }
float4 tex3D(UnityTexture3D image, float3 uv) { return image.tex.Sample(image.samplerstate, uv); }
float4 texCUBE(UnityTextureCube image, float3 direction) { return image.tex.Sample(image.samplerstate, direction); }
