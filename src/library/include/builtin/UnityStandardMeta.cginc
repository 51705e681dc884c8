// The Standard shader's Meta pass.
#ifndef UNITY_STANDARD_META_INCLUDED
#define UNITY_STANDARD_META_INCLUDED

#include "UnityStandardCore.cginc"
#include "UnityMetaPass.cginc"

struct v2f_meta
{
    float4 pos : SV_POSITION;
    float4 uv : TEXCOORD0;
};

// Rough metal scatters light too, so some of its specular colour counts as albedo.
float3 UnityLightmappingAlbedo(float3 diffuse, float3 specular, float smoothness)
{
    return diffuse + 0.5 * specular * SmoothnessToRoughness(smoothness);
}

v2f_meta vert_meta(VertexInput v)
{
    v2f_meta o;
    o.pos = UnityMetaVertexPosition(v.vertex, v.uv1, v.uv1, unity_LightmapST, unity_DynamicLightmapST);
    o.uv = TexCoords(v);
    return o;
}

float4 frag_meta(v2f_meta i) : SV_Target
{
    FragmentCommonData s = UNITY_SETUP_BRDF_INPUT(i.uv);
    UnityMetaInput surface = { UnityLightmappingAlbedo(s.diffColor, s.specColor, s.smoothness), Emission(i.uv.xy), s.specColor };
    return UnityMetaFragment(surface);
}

#endif
