// Ambient light as spherical harmonics. The result is linear in both colour spaces.
#pragma once

float4 unity_SHAr, unity_SHAg, unity_SHAb, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC;

// The constant and linear bands. normal.w is 1.
float3 EngineAmbientL0L1(float4 normal)
{
    return float3(dot(unity_SHAr, normal), dot(unity_SHAg, normal), dot(unity_SHAb, normal));
}

// The quadratic band.
float3 EngineAmbientL2(float3 normal)
{
    float4 products = normal.xyzz * normal.yzzx;
    float3 mixed = float3(dot(unity_SHBr, products), dot(unity_SHBg, products), dot(unity_SHBb, products));
    return mixed + unity_SHC.rgb * (normal.x * normal.x - normal.y * normal.y);
}
