// The macros that hide platform differences in Unity, for the one platform that shaders see here.
#ifndef HLSL_SUPPORT_INCLUDED
#define HLSL_SUPPORT_INCLUDED

// --- What the platform can do

#define SHADOWS_NATIVE
#define UNITY_SEPARATE_TEXTURE_SAMPLER
#define UNITY_CAN_COMPILE_TESSELLATION 1
#define UNITY_ALLOWED_MRT_COUNT 8
#define UNITY_SM40_PLUS_PLATFORM (SHADER_TARGET >= 30)
#if SHADER_TARGET >= 30
#define UNITY_FAST_COHERENT_DYNAMIC_BRANCHING 1
#endif
#ifdef UNITY_COLORSPACE_GAMMA
#define UNITY_NO_LINEAR_COLORSPACE 1
#endif
#define LIGHTMAP_OFF 1
#define DIRLIGHTMAP_OFF 1
#define DYNAMICLIGHTMAP_OFF 1

// --- Declarations and attributes

#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
#define GLOBAL_CBUFFER_START CBUFFER_START
#define GLOBAL_CBUFFER_END CBUFFER_END
#define SAMPLER_UNIFORM
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;
#define UNITY_POSITION(name) float4 name : SV_POSITION
#define UNITY_VPOS_TYPE float4
#define WPOS VPOS
#define FOGC FOG
#define UNITY_BRANCH [branch]
#define UNITY_FLATTEN [flatten]
#define UNITY_UNROLL [unroll]
#define UNITY_LOOP [loop]
#define UNITY_FASTOPT [fastopt]
#define UNITY_domain domain
#define UNITY_partitioning partitioning
#define UNITY_outputtopology outputtopology
#define UNITY_patchconstantfunc patchconstantfunc
#define UNITY_outputcontrolpoints outputcontrolpoints

// --- Texture types with a precision, and Cg's rectangle textures

#define sampler1D_half sampler1D
#define sampler1D_float sampler1D
#define sampler2D_half sampler2D
#define sampler2D_float sampler2D
#define sampler3D_half sampler3D
#define sampler3D_float sampler3D
#define samplerCUBE_half samplerCUBE
#define samplerCUBE_float samplerCUBE
#define Texture2D_half Texture2D
#define Texture2D_float Texture2D
#define Texture2DArray_half Texture2DArray
#define Texture2DArray_float Texture2DArray
#define Texture2DMS_half Texture2DMS
#define Texture2DMS_float Texture2DMS
#define Texture3D_half Texture3D
#define Texture3D_float Texture3D
#define TextureCube_half TextureCube
#define TextureCube_float TextureCube
#define TextureCubeArray_half TextureCubeArray
#define TextureCubeArray_float TextureCubeArray
#define samplerRECT sampler2D
#define texRECT tex2D
#define texRECTlod tex2Dlod
#define texRECTbias tex2Dbias
#define texRECTproj tex2Dproj

// --- Textures with separate samplers

// Reading is spelled the same for every shape, so the other shapes reuse the 2D macros.
#define UNITY_SAMPLE_TEX2D(t, uv) t.Sample(sampler##t, uv)
#define UNITY_SAMPLE_TEX2D_LOD(t, uv, lod) t.SampleLevel(sampler##t, uv, lod)
#define UNITY_SAMPLE_TEX2D_SAMPLER(t, owner, uv) t.Sample(sampler##owner, uv)
#define UNITY_SAMPLE_TEX2D_SAMPLER_LOD(t, owner, uv, lod) t.SampleLevel(sampler##owner, uv, lod)
#define UNITY_DECLARE_TEX2D(t) Texture2D t; SamplerState sampler##t
#define UNITY_DECLARE_TEX2D_HALF UNITY_DECLARE_TEX2D
#define UNITY_DECLARE_TEX2D_FLOAT UNITY_DECLARE_TEX2D
#define UNITY_DECLARE_TEX2D_NOSAMPLER(t) Texture2D t
#define UNITY_DECLARE_TEX2D_NOSAMPLER_HALF(t) Texture2D t
#define UNITY_DECLARE_TEX2D_NOSAMPLER_FLOAT(t) Texture2D t
#define UNITY_DECLARE_TEX2D_NOSAMPLER_INT(t) Texture2D<int4> t
#define UNITY_DECLARE_TEX2D_NOSAMPLER_UINT(t) Texture2D<uint4> t

#define UNITY_DECLARE_TEX3D(t) Texture3D t; SamplerState sampler##t
#define UNITY_DECLARE_TEX3D_HALF UNITY_DECLARE_TEX3D
#define UNITY_DECLARE_TEX3D_FLOAT UNITY_DECLARE_TEX3D
#define UNITY_DECLARE_TEX3D_NOSAMPLER(t) Texture3D t
#define UNITY_SAMPLE_TEX3D UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEX3D_LOD UNITY_SAMPLE_TEX2D_LOD
#define UNITY_SAMPLE_TEX3D_SAMPLER UNITY_SAMPLE_TEX2D_SAMPLER
#define UNITY_SAMPLE_TEX3D_SAMPLER_LOD UNITY_SAMPLE_TEX2D_SAMPLER_LOD

#define UNITY_DECLARE_TEXCUBE(t) TextureCube t; SamplerState sampler##t
#define UNITY_DECLARE_TEXCUBE_NOSAMPLER(t) TextureCube t
#define UNITY_ARGS_TEXCUBE(t) TextureCube t, SamplerState sampler##t
#define UNITY_ARGS_TEXCUBE_NOSAMPLER(t) TextureCube t
#define UNITY_PASS_TEXCUBE(t) t, sampler##t
#define UNITY_PASS_TEXCUBE_NOSAMPLER(t) t
#define UNITY_PASS_TEXCUBE_SAMPLER(t, owner) t, sampler##owner
#define UNITY_PASS_TEXCUBE_SAMPLER_LOD(t, owner, lod) t, sampler##owner, lod
#define UNITY_SAMPLE_TEXCUBE UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEXCUBE_LOD UNITY_SAMPLE_TEX2D_LOD
#define UNITY_SAMPLE_TEXCUBE_SAMPLER UNITY_SAMPLE_TEX2D_SAMPLER
#define UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD UNITY_SAMPLE_TEX2D_SAMPLER_LOD
#define SampleCubeReflection UNITY_SAMPLE_TEX2D_LOD

#define UNITY_DECLARE_TEX2DARRAY(t) Texture2DArray t; SamplerState sampler##t
#define UNITY_DECLARE_TEX2DARRAY_NOSAMPLER(t) Texture2DArray t
#define UNITY_ARGS_TEX2DARRAY(t) Texture2DArray t, SamplerState sampler##t
#define UNITY_ARGS_TEX2DARRAY_NOSAMPLER(t) Texture2DArray t
#define UNITY_PASS_TEX2DARRAY UNITY_PASS_TEXCUBE
#define UNITY_PASS_TEX2DARRAY_NOSAMPLER(t) t
#define UNITY_SAMPLE_TEX2DARRAY UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEX2DARRAY_LOD UNITY_SAMPLE_TEX2D_LOD
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER UNITY_SAMPLE_TEX2D_SAMPLER
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER_LOD UNITY_SAMPLE_TEX2D_SAMPLER_LOD

#define UNITY_DECLARE_TEXCUBEARRAY(t) TextureCubeArray t; SamplerState sampler##t
#define UNITY_DECLARE_TEXCUBEARRAY_NOSAMPLER(t) TextureCubeArray t
#define UNITY_ARGS_TEXCUBEARRAY(t) TextureCubeArray t, SamplerState sampler##t
#define UNITY_ARGS_TEXCUBEARRAY_NOSAMPLER(t) TextureCubeArray t
#define UNITY_PASS_TEXCUBEARRAY UNITY_PASS_TEXCUBE
#define UNITY_PASS_TEXCUBEARRAY_NOSAMPLER(t) t
#define UNITY_SAMPLE_TEXCUBEARRAY UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEXCUBEARRAY_LOD UNITY_SAMPLE_TEX2D_LOD
#define UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER UNITY_SAMPLE_TEX2D_SAMPLER
#define UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER_LOD UNITY_SAMPLE_TEX2D_SAMPLER_LOD

// --- Depth, shadow, screen and one-channel textures

#define UNITY_DECLARE_DEPTH_TEXTURE(t) sampler2D t
#define UNITY_DECLARE_DEPTH_TEXTURE_MS(t) Texture2DMS<float> t;
#define SAMPLE_RAW_DEPTH_TEXTURE tex2D
#define SAMPLE_RAW_DEPTH_TEXTURE_PROJ tex2Dproj
#define SAMPLE_RAW_DEPTH_TEXTURE_LOD tex2Dlod
#define SAMPLE_DEPTH_TEXTURE(t, uv) tex2D(t, uv).r
#define SAMPLE_DEPTH_TEXTURE_PROJ(t, uv) tex2Dproj(t, uv).r
#define SAMPLE_DEPTH_TEXTURE_LOD(t, uv) tex2Dlod(t, uv).r
#define SAMPLE_DEPTH_CUBE_TEXTURE(t, direction) texCUBE(t, direction).r
#define UNITY_SAMPLE_DEPTH(texel) (texel).r
#define UNITY_PROJ_COORD(uv) uv

#define UNITY_DECLARE_SHADOWMAP(t) Texture2D t; SamplerComparisonState sampler##t
#define UNITY_DECLARE_TEXCUBE_SHADOWMAP(t) TextureCube t; SamplerComparisonState sampler##t
#define UNITY_SAMPLE_SHADOW(t, at) t.SampleCmpLevelZero(sampler##t, (at).xy, (at).z)
#define UNITY_SAMPLE_SHADOW_PROJ(t, at) t.SampleCmpLevelZero(sampler##t, (at).xy / (at).w, (at).z / (at).w)
#define UNITY_SAMPLE_TEXCUBE_SHADOW(t, at) t.SampleCmpLevelZero(sampler##t, (at).xyz, (at).w)
#define UNITY_DECLARE_SCREENSPACE_SHADOWMAP(t) sampler2D t
#define UNITY_SAMPLE_SCREEN_SHADOW SAMPLE_DEPTH_TEXTURE_PROJ

#define UNITY_DECLARE_SCREENSPACE_TEXTURE(t) sampler2D t;
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE tex2D
#define UNITY_SAMPLE_1CHANNEL(t, uv) tex2D(t, uv).a
#define UNITY_ALPHA_CHANNEL a
#define UNITY_ATTEN_CHANNEL r

#endif
