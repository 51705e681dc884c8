// Declaring, passing and reading textures.
#pragma once

#define TEXTURE2D(name) Texture2D name
#define TEXTURE2D_ARRAY(name) Texture2DArray name
#define TEXTURE3D(name) Texture3D name
#define TEXTURECUBE(name) TextureCube name
#define TEXTURECUBE_ARRAY(name) TextureCubeArray name
#define TEXTURE2D_FLOAT TEXTURE2D
#define TEXTURE2D_HALF TEXTURE2D
#define TEXTURE2D_ARRAY_FLOAT TEXTURE2D_ARRAY
#define TEXTURE2D_ARRAY_HALF TEXTURE2D_ARRAY
#define TEXTURE3D_FLOAT TEXTURE3D
#define TEXTURE3D_HALF TEXTURE3D
#define TEXTURECUBE_FLOAT TEXTURECUBE
#define TEXTURECUBE_HALF TEXTURECUBE
#define SAMPLER(name) SamplerState name
#define SAMPLER_CMP(name) SamplerComparisonState name

#define TEXTURE2D_PARAM(t, s) Texture2D t, SamplerState s
#define TEXTURE2D_ARRAY_PARAM(t, s) Texture2DArray t, SamplerState s
#define TEXTURE3D_PARAM(t, s) Texture3D t, SamplerState s
#define TEXTURECUBE_PARAM(t, s) TextureCube t, SamplerState s
#define TEXTURE2D_ARGS(t, s) t, s
#define TEXTURE2D_ARRAY_ARGS TEXTURE2D_ARGS
#define TEXTURE3D_ARGS TEXTURE2D_ARGS
#define TEXTURECUBE_ARGS TEXTURE2D_ARGS

#define SAMPLE_TEXTURE2D(t, s, uv) t.Sample(s, uv)
#define SAMPLE_TEXTURE2D_LOD(t, s, uv, lod) t.SampleLevel(s, uv, lod)
#define SAMPLE_TEXTURE2D_BIAS(t, s, uv, bias) t.SampleBias(s, uv, bias)
#define SAMPLE_TEXTURE2D_GRAD(t, s, uv, dx, dy) t.SampleGrad(s, uv, dx, dy)
#define SAMPLE_TEXTURE2D_ARRAY(t, s, uv, layer) t.Sample(s, float3(uv, layer))
#define SAMPLE_TEXTURE2D_ARRAY_LOD(t, s, uv, layer, lod) t.SampleLevel(s, float3(uv, layer), lod)
#define SAMPLE_TEXTURE2D_ARRAY_BIAS(t, s, uv, layer, bias) t.SampleBias(s, float3(uv, layer), bias)
#define SAMPLE_TEXTURE2D_ARRAY_GRAD(t, s, uv, layer, dx, dy) t.SampleGrad(s, float3(uv, layer), dx, dy)
#define SAMPLE_TEXTURE3D SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURE3D_LOD SAMPLE_TEXTURE2D_LOD
#define SAMPLE_TEXTURECUBE SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURECUBE_LOD SAMPLE_TEXTURE2D_LOD
#define SAMPLE_TEXTURECUBE_BIAS SAMPLE_TEXTURE2D_BIAS
#define SAMPLE_TEXTURECUBE_ARRAY(t, s, direction, layer) t.Sample(s, float4(direction, layer))
#define SAMPLE_TEXTURECUBE_ARRAY_LOD(t, s, direction, layer, lod) t.SampleLevel(s, float4(direction, layer), lod)
#define SAMPLE_DEPTH_TEXTURE(t, s, uv) t.Sample(s, uv).r
#define SAMPLE_DEPTH_TEXTURE_LOD(t, s, uv, lod) t.SampleLevel(s, uv, lod).r

#define LOAD_TEXTURE2D(t, texel) t.Load(int3(texel, 0))
#define LOAD_TEXTURE2D_LOD(t, texel, lod) t.Load(int3(texel, lod))
#define LOAD_TEXTURE2D_ARRAY(t, texel, layer) t.Load(int4(texel, layer, 0))
#define LOAD_TEXTURE2D_ARRAY_LOD(t, texel, layer, lod) t.Load(int4(texel, layer, lod))
#define LOAD_TEXTURE3D(t, texel) t.Load(int4(texel, 0))
#define LOAD_TEXTURE3D_LOD(t, texel, lod) t.Load(int4(texel, lod))

#define GATHER_TEXTURE2D(t, s, uv) t.Gather(s, uv)
#define GATHER_RED_TEXTURE2D(t, s, uv) t.GatherRed(s, uv)
#define GATHER_GREEN_TEXTURE2D(t, s, uv) t.GatherGreen(s, uv)
#define GATHER_BLUE_TEXTURE2D(t, s, uv) t.GatherBlue(s, uv)
#define GATHER_ALPHA_TEXTURE2D(t, s, uv) t.GatherAlpha(s, uv)

// There is one eye, so the stereo forms are the plain ones.
#define TEXTURE2D_X TEXTURE2D
#define TEXTURE2D_X_FLOAT TEXTURE2D
#define TEXTURE2D_X_HALF TEXTURE2D
#define TEXTURE2D_X_PARAM TEXTURE2D_PARAM
#define TEXTURE2D_X_ARGS TEXTURE2D_ARGS
#define SAMPLE_TEXTURE2D_X SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURE2D_X_LOD SAMPLE_TEXTURE2D_LOD
#define LOAD_TEXTURE2D_X LOAD_TEXTURE2D
#define LOAD_TEXTURE2D_X_LOD LOAD_TEXTURE2D_LOD
#define GATHER_TEXTURE2D_X GATHER_TEXTURE2D
#define GATHER_RED_TEXTURE2D_X GATHER_RED_TEXTURE2D
#define GATHER_GREEN_TEXTURE2D_X GATHER_GREEN_TEXTURE2D
#define GATHER_BLUE_TEXTURE2D_X GATHER_BLUE_TEXTURE2D

#define TEXTURE2D_SHADOW TEXTURE2D
#define TEXTURE2D_SHADOW_PARAM(t, s) Texture2D t, SamplerComparisonState s
#define TEXTURE2D_SHADOW_ARGS TEXTURE2D_ARGS
#define SAMPLE_TEXTURE2D_SHADOW(t, s, coord) t.SampleCmpLevelZero(s, (coord).xy, (coord).z)

#define TRANSFORM_TEX(uv, name) ((uv).xy * name##_ST.xy + name##_ST.zw)

SamplerState sampler_PointClamp, sampler_PointRepeat, sampler_LinearClamp, sampler_LinearRepeat;
SamplerState sampler_TrilinearClamp, sampler_TrilinearRepeat;
