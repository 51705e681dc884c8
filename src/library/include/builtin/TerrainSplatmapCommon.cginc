// Surface-shader parts for terrain: four layers, mixed by the channels of a control map.
#ifndef TERRAIN_SPLATMAP_COMMON_CGINC_INCLUDED
#define TERRAIN_SPLATMAP_COMMON_CGINC_INCLUDED

#include "UnityPBSLighting.cginc"
#include "Lighting.cginc"

// The keyword has had two names.
#if defined(_TERRAIN_NORMAL_MAP) && !defined(_NORMALMAP)
#define _NORMALMAP
#elif defined(_NORMALMAP) && !defined(_TERRAIN_NORMAL_MAP)
#define _TERRAIN_NORMAL_MAP
#endif
#ifndef TERRAIN_SURFACE_OUTPUT
#define TERRAIN_SURFACE_OUTPUT SurfaceOutput
#endif

sampler2D _Control, _TerrainHolesTexture;
sampler2D _Splat0, _Splat1, _Splat2, _Splat3, _Normal0, _Normal1, _Normal2, _Normal3;
float4 _Control_ST, _Control_TexelSize, _Splat0_ST, _Splat1_ST, _Splat2_ST, _Splat3_ST;
float _NormalScale0, _NormalScale1, _NormalScale2, _NormalScale3;

struct Input
{
    float4 tc;
    UNITY_FOG_COORDS(0)
};

void ClipHoles(float2 uv) { clip(tex2D(_TerrainHolesTexture, uv).r - 0.0005); }

// Terrain meshes have no tangents; u runs along x.
void SplatmapVert(inout appdata_full v, out Input o)
{
    v.tangent = float4(v.normal.y, -v.normal.x, 0, -1);
    o = (Input)0;
    o.tc.xy = v.texcoord.xy;
    UNITY_TRANSFER_FOG(o, UnityObjectToClipPos(v.vertex.xyz));
}

// `shares` sum to 1, and `weight` is what they summed to in the control map.
void SplatmapMix(Input i, float4 layerAlphas, out float4 shares, out float weight, out float4 color, inout float3 normal)
{
    float2 uv = i.tc.xy;
#ifdef _ALPHATEST_ON
    ClipHoles(uv);
#endif
    // The terrain's edges lie on the centres of the outer texels.
    shares = tex2D(_Control, lerp(0.5 * _Control_TexelSize.xy, 1 - 0.5 * _Control_TexelSize.xy, uv));
    weight = dot(shares, 1);
#ifdef TERRAIN_SPLAT_ADDPASS
    if (weight == 0) discard;
#endif
    shares /= weight + 0.001;

    color = tex2D(_Splat0, TRANSFORM_TEX(uv, _Splat0)) * float4(1, 1, 1, layerAlphas.x) * shares.x;
    color += tex2D(_Splat1, TRANSFORM_TEX(uv, _Splat1)) * float4(1, 1, 1, layerAlphas.y) * shares.y;
    color += tex2D(_Splat2, TRANSFORM_TEX(uv, _Splat2)) * float4(1, 1, 1, layerAlphas.z) * shares.z;
    color += tex2D(_Splat3, TRANSFORM_TEX(uv, _Splat3)) * float4(1, 1, 1, layerAlphas.w) * shares.w;
#ifdef _NORMALMAP
    // Starting above zero leaves something to normalise where no layer is painted.
    normal = float3(0, 0, 1e-5);
    normal += UnpackNormalWithScale(tex2D(_Normal0, TRANSFORM_TEX(uv, _Splat0)), _NormalScale0) * shares.x;
    normal += UnpackNormalWithScale(tex2D(_Normal1, TRANSFORM_TEX(uv, _Splat1)), _NormalScale1) * shares.y;
    normal += UnpackNormalWithScale(tex2D(_Normal2, TRANSFORM_TEX(uv, _Splat2)), _NormalScale2) * shares.z;
    normal += UnpackNormalWithScale(tex2D(_Normal3, TRANSFORM_TEX(uv, _Splat3)), _NormalScale3) * shares.w;
#endif
}

void SplatmapMix(Input i, out float4 shares, out float weight, out float4 color, inout float3 normal)
{
    SplatmapMix(i, 1, shares, weight, color, normal);
}

// The surface function leaves the layers' weight in Alpha.
void SplatmapFinalColor(Input i, TERRAIN_SURFACE_OUTPUT s, inout float4 color)
{
    color *= s.Alpha;
#ifdef TERRAIN_SPLAT_ADDPASS
    UNITY_APPLY_FOG_COLOR(i.fogCoord, color, float3(0, 0, 0));
#else
    UNITY_APPLY_FOG(i.fogCoord, color);
#endif
}

void SplatmapFinalGBuffer(Input i, TERRAIN_SURFACE_OUTPUT s,
    inout float4 diffuse, inout float4 specular, inout float4 normal, inout float4 emission)
{
    UnityStandardDataApplyWeightToGbuffer(diffuse, specular, normal, s.Alpha);
    emission *= s.Alpha;
}

#endif
