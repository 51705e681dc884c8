// The layout of the deferred renderer's first three targets.
#ifndef UNITY_GBUFFER_INCLUDED
#define UNITY_GBUFFER_INCLUDED

struct UnityStandardData
{
    float3 diffuseColor;
    float occlusion;
    float3 specularColor;
    float smoothness;
    float3 normalWorld;
};

void UnityStandardDataToGbuffer(UnityStandardData data, out float4 diffuse, out float4 specular, out float4 normal)
{
    diffuse = float4(data.diffuseColor, data.occlusion);
    specular = float4(data.specularColor, data.smoothness);
    normal = float4(data.normalWorld * 0.5 + 0.5, 1);
}

UnityStandardData UnityStandardDataFromGbuffer(float4 diffuse, float4 specular, float4 normal)
{
    UnityStandardData data = { diffuse.rgb, diffuse.a, specular.rgb, specular.a, normalize(normal.xyz * 2 - 1) };
    return data;
}

void UnityStandardDataApplyWeightToGbuffer(inout float4 diffuse, inout float4 specular, inout float4 normal, float weight)
{
    diffuse.rgb *= weight;
    specular *= weight;
    normal.rgb *= weight;
}

#endif
