// The scene, under the names that the code of custom function nodes uses.
#pragma once

#include "universal/ShaderLibrary/DeclareDepthTexture.hlsl"
#include "universal/ShaderLibrary/DeclareNormalsTexture.hlsl"
#include "universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"
#include "universal/ShaderLibrary/Lighting.hlsl"

#define SHADERGRAPH_SAMPLE_SCENE_DEPTH SampleSceneDepth
#define SHADERGRAPH_SAMPLE_SCENE_COLOR SampleSceneColor
#define SHADERGRAPH_SAMPLE_SCENE_NORMAL SampleSceneNormals
#define SHADERGRAPH_AMBIENT_SKY unity_AmbientSky
#define SHADERGRAPH_AMBIENT_EQUATOR unity_AmbientEquator
#define SHADERGRAPH_AMBIENT_GROUND unity_AmbientGround
#define SHADERGRAPH_OBJECT_POSITION UNITY_MATRIX_M._m03_m13_m23
