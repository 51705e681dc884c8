// Between object, world, view, clip and tangent space. The includer defines UNITY_MATRIX_*.
#pragma once

float4x4 GetObjectToWorldMatrix() { return UNITY_MATRIX_M; }
float4x4 GetWorldToObjectMatrix() { return UNITY_MATRIX_I_M; }
float4x4 GetPrevObjectToWorldMatrix() { return UNITY_MATRIX_M; }
float4x4 GetWorldToViewMatrix() { return UNITY_MATRIX_V; }
float4x4 GetViewToWorldMatrix() { return UNITY_MATRIX_I_V; }
float4x4 GetWorldToHClipMatrix() { return UNITY_MATRIX_VP; }
float4x4 GetViewToHClipMatrix() { return UNITY_MATRIX_P; }

// -1 if the object's transform mirrors it, else 1.
float GetOddNegativeScale() { return unity_WorldTransformParams.w; }

float3 GetAbsolutePositionWS(float3 positionWS) { return positionWS; }
float3 GetCameraRelativePositionWS(float3 positionWS) { return positionWS; }

float3 TransformObjectToWorld(float3 positionOS) { return mul(UNITY_MATRIX_M, float4(positionOS, 1)).xyz; }
float3 TransformWorldToObject(float3 positionWS) { return mul(UNITY_MATRIX_I_M, float4(positionWS, 1)).xyz; }
float3 TransformWorldToView(float3 positionWS) { return mul(UNITY_MATRIX_V, float4(positionWS, 1)).xyz; }
float3 TransformViewToWorld(float3 positionVS) { return mul(UNITY_MATRIX_I_V, float4(positionVS, 1)).xyz; }
float4 TransformWorldToHClip(float3 positionWS) { return mul(UNITY_MATRIX_VP, float4(positionWS, 1)); }
float4 TransformWViewToHClip(float3 positionVS) { return mul(UNITY_MATRIX_P, float4(positionVS, 1)); }
float4 TransformObjectToHClip(float3 positionOS) { return mul(UNITY_MATRIX_VP, mul(UNITY_MATRIX_M, float4(positionOS, 1))); }

float3 EngineNormalizeIf(bool wanted, float3 v) { return wanted ? SafeNormalize(v) : v; }

// Directions to and from object space are normalized unless the caller says otherwise, and the
// others only on request. The short forms are overloads, so that the usual WGSL has no flag.
float3 TransformObjectToWorldDir(float3 dirOS) { return SafeNormalize(mul(UNITY_MATRIX_M, float4(dirOS, 0)).xyz); }
float3 TransformWorldToObjectDir(float3 dirWS) { return SafeNormalize(mul(UNITY_MATRIX_I_M, float4(dirWS, 0)).xyz); }
float3 TransformObjectToWorldNormal(float3 normalOS) { return SafeNormalize(mul(float4(normalOS, 0), UNITY_MATRIX_I_M).xyz); }
float3 TransformWorldToObjectNormal(float3 normalWS) { return SafeNormalize(mul(float4(normalWS, 0), UNITY_MATRIX_M).xyz); }
float3 TransformWorldToViewDir(float3 dirWS) { return mul(UNITY_MATRIX_V, float4(dirWS, 0)).xyz; }
float3 TransformViewToWorldDir(float3 dirVS) { return mul(UNITY_MATRIX_I_V, float4(dirVS, 0)).xyz; }
float3 TransformWorldToHClipDir(float3 dirWS) { return mul(UNITY_MATRIX_VP, float4(dirWS, 0)).xyz; }
float3 TransformTangentToWorld(float3 dirTS, float3x3 tangentToWorld) { return mul(dirTS, tangentToWorld); }

float3 TransformObjectToWorldDir(float3 dirOS, bool unit) { return EngineNormalizeIf(unit, mul(UNITY_MATRIX_M, float4(dirOS, 0)).xyz); }
float3 TransformWorldToObjectDir(float3 dirWS, bool unit) { return EngineNormalizeIf(unit, mul(UNITY_MATRIX_I_M, float4(dirWS, 0)).xyz); }
float3 TransformObjectToWorldNormal(float3 normalOS, bool unit) { return EngineNormalizeIf(unit, mul(float4(normalOS, 0), UNITY_MATRIX_I_M).xyz); }
float3 TransformWorldToObjectNormal(float3 normalWS, bool unit) { return EngineNormalizeIf(unit, mul(float4(normalWS, 0), UNITY_MATRIX_M).xyz); }
float3 TransformWorldToViewDir(float3 dirWS, bool unit) { return EngineNormalizeIf(unit, TransformWorldToViewDir(dirWS)); }
float3 TransformViewToWorldDir(float3 dirVS, bool unit) { return EngineNormalizeIf(unit, TransformViewToWorldDir(dirVS)); }
float3 TransformWorldToHClipDir(float3 dirWS, bool unit) { return EngineNormalizeIf(unit, TransformWorldToHClipDir(dirWS)); }
float3 TransformWorldToViewNormal(float3 normalWS, bool unit = false) { return TransformWorldToViewDir(normalWS, unit); }
float3 TransformViewToWorldNormal(float3 normalVS, bool unit = false) { return TransformViewToWorldDir(normalVS, unit); }

// The rows are the tangent, the bitangent and the normal.
float3x3 CreateTangentToWorld(float3 normalWS, float3 tangentWS, float handedness)
{
    return float3x3(tangentWS, cross(normalWS, tangentWS) * (handedness * GetOddNegativeScale()), normalWS);
}

float3 TransformTangentToWorld(float3 dirTS, float3x3 tangentToWorld, bool unit) { return EngineNormalizeIf(unit, mul(dirTS, tangentToWorld)); }
float3 TransformTangentToWorldDir(float3 dirTS, float3x3 tangentToWorld, bool unit = false) { return EngineNormalizeIf(unit, mul(dirTS, tangentToWorld)); }
float3 TransformWorldToTangentDir(float3 dirWS, float3x3 tangentToWorld, bool unit = false) { return EngineNormalizeIf(unit, mul(tangentToWorld, dirWS)); }

// Cramer's rule, since an interpolated basis is not quite orthogonal.
float3 TransformWorldToTangent(float3 dirWS, float3x3 basis, bool unit = true)
{
    float3x3 cofactors = float3x3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
    return EngineNormalizeIf(unit, mul(cofactors, dirWS) / determinant(basis));
}

float3 TransformTangentToObject(float3 dirTS, float3x3 tangentToWorld) { return TransformWorldToObjectNormal(mul(dirTS, tangentToWorld)); }
float3 TransformObjectToTangent(float3 dirOS, float3x3 tangentToWorld) { return TransformWorldToTangent(TransformObjectToWorldNormal(dirOS), tangentToWorld); }
