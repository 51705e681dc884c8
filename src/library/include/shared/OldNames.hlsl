// Names that Unity's editor rewrites when it imports a shader, and that its includes therefore lack.
#pragma once

#define _Object2World unity_ObjectToWorld
#define _World2Object unity_WorldToObject
#define _CameraToWorld unity_CameraToWorld
#define _WorldToCamera unity_WorldToCamera
#define _LightMatrix0 unity_WorldToLight
#define unity_World2Shadow unity_WorldToShadow
#define _World2Shadow unity_WorldToShadow[0]
#define glstate_matrix_mvp unity_MatrixMVP
#define glstate_matrix_modelview0 unity_MatrixMV
#define glstate_matrix_invtrans_modelview0 unity_MatrixITMV
#define glstate_matrix_texture0 UNITY_MATRIX_TEXTURE0
#define glstate_matrix_texture1 UNITY_MATRIX_TEXTURE0
#define UNITY_INSTANCE_ID UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_INSTANCING_CBUFFER_START(name)
#define UNITY_INSTANCING_CBUFFER_END
