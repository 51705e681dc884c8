// What every URP shader starts from: the engine's uniforms, transforms, the camera and fog.
#pragma once
#define UNIVERSAL_PIPELINE_CORE_INCLUDED

#include "core/ShaderLibrary/Packing.hlsl"
#include "universal/ShaderLibrary/Input.hlsl"

#define SHADER_LIBRARY_VERSION_MAJOR 17
#define SHADER_LIBRARY_VERSION_MINOR 0
#define VERSION_GREATER_EQUAL(major, minor) (major * 100 + minor <= 1700)
#define VERSION_LOWER(major, minor) (major * 100 + minor > 1700)
#define VERSION_EQUAL(major, minor) (major * 100 + minor == 1700)

#define UNITY_Z_0_FAR_FROM_CLIPSPACE(clipZ) EngineFogDepth(clipZ, _ProjectionParams)
#define UnityStereoTransformScreenSpaceTex(uv) (uv)

struct VertexPositionInputs
{
    float3 positionWS;
    float3 positionVS;
    float4 positionCS;
    float4 positionNDC;
};

struct VertexNormalInputs
{
    float3 tangentWS;
    float3 bitangentWS;
    float3 normalWS;
};

// Dividing xy by w gives the screen UV.
float4 ComputeScreenPos(float4 positionCS)
{
    return float4(0.5 * (positionCS.xy * float2(1, _ProjectionParams.x) + positionCS.w), positionCS.zw);
}

float4 ComputeScreenPos(float4 positionCS, float projectionSign)
{
    return float4(0.5 * (positionCS.xy * float2(1, projectionSign) + positionCS.w), positionCS.zw);
}

VertexPositionInputs GetVertexPositionInputs(float3 positionOS)
{
    VertexPositionInputs positions;
    positions.positionWS = TransformObjectToWorld(positionOS);
    positions.positionVS = TransformWorldToView(positions.positionWS);
    positions.positionCS = TransformWorldToHClip(positions.positionWS);
    positions.positionNDC = ComputeScreenPos(positions.positionCS);
    return positions;
}

VertexNormalInputs GetVertexNormalInputs(float3 normalOS)
{
    VertexNormalInputs basis = { float3(1, 0, 0), float3(0, 1, 0), TransformObjectToWorldNormal(normalOS) };
    return basis;
}

VertexNormalInputs GetVertexNormalInputs(float3 normalOS, float4 tangentOS)
{
    VertexNormalInputs basis;
    basis.normalWS = TransformObjectToWorldNormal(normalOS);
    basis.tangentWS = TransformObjectToWorldDir(tangentOS.xyz);
    basis.bitangentWS = cross(basis.normalWS, basis.tangentWS) * (tangentOS.w * GetOddNegativeScale());
    return basis;
}

float3 NormalizeNormalPerVertex(float3 normalWS) { return normalize(normalWS); }
float3 NormalizeNormalPerPixel(float3 normalWS) { return SafeNormalize(normalWS); }

float3 GetCameraPositionWS() { return _WorldSpaceCameraPos; }
float3 GetCurrentViewPosition() { return _WorldSpaceCameraPos; }
float3 GetViewForwardDir() { return -UNITY_MATRIX_V[2].xyz; }
bool IsPerspectiveProjection() { return unity_OrthoParams.w == 0; }
float4 GetScaledScreenParams() { return _ScaledScreenParams; }

// Toward the camera. An orthographic camera lies the same way from every point.
float3 GetWorldSpaceViewDir(float3 positionWS)
{
    return IsPerspectiveProjection() ? _WorldSpaceCameraPos - positionWS : UNITY_MATRIX_V[2].xyz;
}

float3 GetWorldSpaceNormalizeViewDir(float3 positionWS) { return normalize(GetWorldSpaceViewDir(positionWS)); }
float3 GetObjectSpaceNormalizeViewDir(float3 positionOS) { return TransformWorldToObjectDir(GetWorldSpaceViewDir(TransformObjectToWorld(positionOS))); }
float2 GetNormalizedScreenSpaceUV(float2 pixel) { return pixel / _ScaledScreenParams.xy; }
float2 GetNormalizedScreenSpaceUV(float4 positionCS) { return positionCS.xy / _ScaledScreenParams.xy; }

// The distance for an orthographic camera's raw depth.
float LinearDepthToEyeDepth(float depth) { return lerp(_ProjectionParams.z, _ProjectionParams.y, depth); }

float AlphaDiscard(float alpha, float cutoff, float offset = 0)
{
#ifdef _ALPHATEST_ON
    clip(alpha - cutoff + offset);
#endif
    return alpha;
}

bool IsSurfaceTypeOpaque(float surfaceType) { return surfaceType < 1; }
bool IsSurfaceTypeTransparent(float surfaceType) { return surfaceType >= 1; }
float OutputAlpha(float alpha, float transparent = 0) { return transparent >= 1 ? alpha : 1.0; }

// Multiplying by white changes nothing, so that is where a multiplied surface fades to.
float3 AlphaModulate(float3 color, float alpha)
{
#ifdef _ALPHAMODULATE_ON
    return lerp(1, color, alpha);
#else
    return color;
#endif
}

float3 AlphaPremultiply(float3 color, float alpha)
{
#ifdef _ALPHAPREMULTIPLY_ON
    return color * alpha;
#else
    return color;
#endif
}

// A fog factor is the distance beyond the near plane, which interpolates exactly in every mode.
float ComputeFogFactorZ0ToFar(float depth) { return depth; }

#ifdef ENGINE_FOG
float ComputeFogFactor(float clipZ) { return EngineFogDepth(clipZ, _ProjectionParams); }
float ComputeFogIntensity(float fogFactor) { return EngineFogFactor(fogFactor); }
float3 MixFogColor(float3 color, float3 fogColor, float fogFactor) { return lerp(fogColor, color, EngineFogFactor(fogFactor)); }
float3 MixFog(float3 color, float fogFactor) { return lerp(unity_FogColor.rgb, color, EngineFogFactor(fogFactor)); }

float InitializeInputDataFog(float4 positionWS, float vertexFogFactor)
{
    return max(-TransformWorldToView(positionWS.xyz).z - _ProjectionParams.y, 0);
}
#else
float ComputeFogFactor(float clipZ) { return 0; }
float ComputeFogIntensity(float fogFactor) { return 0; }
float3 MixFogColor(float3 color, float3 fogColor, float fogFactor) { return color; }
float3 MixFog(float3 color, float fogFactor) { return color; }
float InitializeInputDataFog(float4 positionWS, float vertexFogFactor) { return 0; }
#endif
