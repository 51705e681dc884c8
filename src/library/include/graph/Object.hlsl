// The Object node. Hosts that want its bounds set these two uniforms on the material.
#pragma once

float4 unity_RendererBounds_Min, unity_RendererBounds_Max;

float3 GraphObjectScale()
{
    float4x4 axes = transpose(UNITY_MATRIX_M);
    return float3(length(axes[0].xyz), length(axes[1].xyz), length(axes[2].xyz));
}
