// Vertex animation for a terrain's grass and trees. Unity's terrain sets these uniforms; here they
// are fields of the material.
#ifndef TERRAIN_ENGINE_INCLUDED
#define TERRAIN_ENGINE_INCLUDED

#include "UnityCG.cginc"

// --- Waves

// Taylor series for an angle that runs from -pi to about pi as `phase` runs from 0 to 1.
// The coefficients are those that give Unity's grass its motion, not the exact ones.
void FastSinCos(float4 phase, out float4 sine, out float4 cosine)
{
    float4 x = phase * 6.408849 - UNITY_PI;
    float4 x2 = x * x;
    sine = x * (1 + x2 * (-0.16161616 + x2 * (0.0083333 - x2 * 0.00019841)));
    cosine = 1 + x2 * (-0.5 + x2 * (0.041666666 - x2 * 0.0013640873));
}

float4 SmoothCurve(float4 x) { return x * x * (3 - 2 * x); }
float4 TriangleWave(float4 x) { return abs(2 * frac(x + 0.5) - 1); }
float4 SmoothTriangleWave(float4 x) { return SmoothCurve(TriangleWave(x)); }

// --- Grass

float4 _WavingTint;
// Time, wave size, wind strength and the squared distance at which grass ends.
float4 _WaveAndDistance;
// w is one over that squared distance.
float4 _CameraPosition;
float3 _CameraRight, _CameraUp;

// Sways the vertex with four waves. Returns its tinted colour, with alpha fading in the distance.
float4 TerrainWaveGrass(inout float4 vertex, float amount, float4 color)
{
    float4 place = vertex.x * float4(0.012, 0.02, 0.06, 0.024) + vertex.z * float4(0.006, 0.02, 0.02, 0.05);
    float4 waves, unused;
    FastSinCos(frac(place * _WaveAndDistance.y + _WaveAndDistance.x * float4(1.2, 2, 1.6, 4.8)), waves, unused);
    waves *= waves * waves * waves;

    float2 sway = float2(dot(waves, float4(0.024, 0.04, -0.12, 0.096)), dot(waves, float4(0.006, 0.02, -0.02, 0.1)));
    vertex.xz -= sway * amount * _WaveAndDistance.z;

    float3 tint = lerp(1, 2 * _WavingTint.rgb, 0.7 * dot(waves, normalize(float4(1, 1, 0.4, 0.2))));
    float3 away = vertex.xyz - _CameraPosition.xyz;
    return float4(color.rgb * tint, saturate(2 * (_WaveAndDistance.w - dot(away, away)) * _CameraPosition.w));
}

void TerrainBillboardGrass(inout float4 vertex, float2 corner)
{
    float3 away = vertex.xyz - _CameraPosition.xyz;
    if (dot(away, away) <= _WaveAndDistance.w) vertex.xyz += _CameraRight * corner.x + _CameraUp * corner.y;
}

void WavingGrassVert(inout appdata_full v) { v.color = TerrainWaveGrass(v.vertex, v.color.a * _WaveAndDistance.z, v.color); }

void WavingGrassBillboardVert(inout appdata_full v)
{
    TerrainBillboardGrass(v.vertex, v.tangent.xy);
    v.color = TerrainWaveGrass(v.vertex, v.tangent.y, v.color);
}

// --- Trees

float4 _TreeInstanceColor, _TreeInstanceScale, _SquashPlaneNormal, _Wind;
float _SquashAmount;
float4x4 _TerrainEngineBendTree;
float3 _TreeBillboardCameraRight;
float4 _TreeBillboardCameraUp, _TreeBillboardCameraFront, _TreeBillboardCameraPos, _TreeBillboardDistances;

struct appdata_tree
{
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 color : COLOR;
    float4 texcoord : TEXCOORD0;
};

struct appdata_tree_billboard
{
    float4 vertex : POSITION;
    float4 color : COLOR;
    float4 texcoord : TEXCOORD0;
    float2 texcoord1 : TEXCOORD1;
};

// Flattens a tree onto its billboard's plane as _SquashAmount falls from 1 to 0.
float4 Squash(float4 vertex)
{
    float height = dot(_SquashPlaneNormal, float4(vertex.xyz, 1));
    return float4(vertex.xyz - _SquashPlaneNormal.xyz * height * (1 - _SquashAmount), 1);
}

void TerrainAnimateTree(inout float4 vertex, float bend)
{
    float3 scaled = vertex.xyz * _TreeInstanceScale.xyz;
    vertex = Squash(float4(lerp(scaled, mul((float3x3)_TerrainEngineBendTree, scaled), bend), 1));
}

// `tiltedHeight` replaces corner.y as the camera comes to look from above.
void TerrainBillboardTree(inout float4 vertex, float2 corner, float tiltedHeight)
{
    float3 away = vertex.xyz - _TreeBillboardCameraPos.xyz;
    if (dot(away, away) > _TreeBillboardDistances.x) return;
    vertex.xyz += _TreeBillboardCameraRight * corner.x
        + _TreeBillboardCameraUp.xyz * lerp(corner.y, tiltedHeight, _TreeBillboardCameraPos.w)
        + _TreeBillboardCameraFront.xyz * abs(corner.x) * _TreeBillboardCameraUp.w;
}

// Turns a leaf to face the camera. Such leaves have tangent.w = 0 and their corner in normal.xy.
void ExpandBillboard(float4x4 facing, inout float4 vertex, inout float3 normal, inout float4 tangent)
{
    float weight = 1 - abs(tangent.w);
    vertex += weight * mul(float4(normal.xy, 0, 0), facing);
    normal = lerp(normal, normalize(mul(float4(normal, 0), facing)).xyz, weight);
    tangent = lerp(tangent, float4(normalize(mul(float4(tangent.xyz, 0), facing)).xyz, -1), weight);
}

// Wind. `motion` holds the branch's phase, the leaf edge's flutter, the trunk's bend and the branch's.
float4 AnimateVertex(float4 vertex, float3 normal, float4 motion)
{
    float branchPhase = dot(unity_ObjectToWorld._m03_m13_m23, 1) + motion.x;
    float leafPhase = dot(vertex.xyz, motion.y + branchPhase);
    float4 times = _Time.y + float4(leafPhase, leafPhase, branchPhase, branchPhase);
    float4 waves = SmoothTriangleWave(2 * frac(times * float4(1.975, 0.793, 0.375, 0.193)) - 1);
    float2 flutter = 0.1 * motion.y * (waves.x + waves.y) * normal.xz;
    float swing = motion.w * (waves.z + waves.w);
    float3 gust = float3(flutter.x, 0.3 * swing, flutter.y) + _Wind.xyz * swing;
    return vertex + float4(gust * _Wind.w + _Wind.xyz * motion.z, 0);
}

#endif
