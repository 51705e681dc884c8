// Constants, precision names and compiler hints.
#pragma once

#define real float
#define real2 float2
#define real3 float3
#define real4 float4
#define real2x2 float2x2
#define real2x3 float2x3
#define real3x2 float3x2
#define real3x3 float3x3
#define real3x4 float3x4
#define real4x3 float4x3
#define real4x4 float4x4

#define PI 3.14159265359
#define TWO_PI 6.28318530718
#define FOUR_PI 12.5663706144
#define HALF_PI 1.57079632679
#define INV_PI 0.31830988618
#define INV_TWO_PI 0.15915494309
#define INV_FOUR_PI 0.07957747155
#define INV_HALF_PI 0.63661977237
#define LOG2_E 1.44269504089
#define INV_SQRT2 0.70710678119

// IEEE 754: each EPS is the largest relative rounding error, each MIN the smallest normal number.
#define FLT_EPS 5.9604645e-8
#define FLT_MIN 1.17549435e-38
#define FLT_MAX 3.4028234e38
#define FLT_INF FLT_MAX
#define HALF_EPS 0.00048828125
#define HALF_MIN 0.00006103515625
#define HALF_MIN_SQRT 0.0078125
#define HALF_MAX 65504.0
#define REAL_EPS FLT_EPS
#define REAL_MIN FLT_MIN
#define REAL_MAX FLT_MAX
#define UINT_MAX 0xFFFFFFFFu
#define INT_MAX 0x7FFFFFFF

#define UNITY_RAW_FAR_CLIP_VALUE 0.0
#define UNITY_BRANCH [branch]
#define UNITY_FLATTEN [flatten]
#define UNITY_LOOP [loop]
#define UNITY_UNROLL [unroll]
#define UNITY_UNROLLX(count) [unroll(count)]

#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
#define ZERO_INITIALIZE(type, name) name = (type)0;
#define MERGE_NAME(first, second) first##second

#define VERTEXID_SEMANTIC SV_VertexID
#define INSTANCEID_SEMANTIC SV_InstanceID
#define FRONT_FACE_SEMANTIC SV_IsFrontFace
#define FRONT_FACE_TYPE bool
#define IS_FRONT_VFACE(face, front, back) ((face) ? (front) : (back))
