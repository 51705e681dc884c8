// Stands in for the shaders that mirror a cube map in a bumpy surface, with no light per pixel.
// Also: Legacy Shaders/Reflective/Bumped VertexLit
Shader "Legacy Shaders/Reflective/Bumped Unlit"
{
    Properties
    {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _BumpMap ("Normal Map", 2D) = "bump" {}
        _Cube ("Reflection", Cube) = "" {}
        _ReflectColor ("Reflection Color", Color) = (1, 1, 1, 0.5)
    }

    CGINCLUDE
    #pragma vertex vert
    #pragma multi_compile_fog
    #include "UnityStandardUtils.cginc"

    sampler2D _MainTex, _BumpMap;
    samplerCUBE _Cube;
    float4 _MainTex_ST, _BumpMap_ST, _Color, _ReflectColor;

    struct Varyings
    {
        float4 position : SV_POSITION;
        float4 uvs : TEXCOORD0;
        float3 fromEye : TEXCOORD1;
        float3x3 basis : TEXCOORD2;
        float3 light : COLOR; // if VertexLit
        UNITY_FOG_COORDS(5)
    };

    Varyings vert(appdata_tan v)
    {
        Varyings o;
        o.position = UnityObjectToClipPos(v.vertex);
        o.uvs = float4(TRANSFORM_TEX(v.texcoord, _MainTex), TRANSFORM_TEX(v.texcoord, _BumpMap));
        o.fromEye = -WorldSpaceViewDir(v.vertex);
        float3 tangent = UnityObjectToWorldDir(v.tangent.xyz);
        o.basis = CreateTangentToWorldPerVertex(UnityObjectToWorldNormal(v.normal), tangent, v.tangent.w);
        o.light = ShadeVertexLightsFull(v.vertex, v.normal, 4, true) * _Color.rgb; // if VertexLit
        UNITY_TRANSFER_FOG(o, o.position);
        return o;
    }
    ENDCG

    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            Name "BASE"
            CGPROGRAM
            #pragma fragment frag
            float4 frag(Varyings i) : SV_Target
            {
                float4 texel = tex2D(_MainTex, i.uvs.xy);
                float3 normal = mul(UnpackNormal(tex2D(_BumpMap, i.uvs.zw)), i.basis);
                float3 mirrored = texCUBE(_Cube, reflect(i.fromEye, normal)).rgb * _ReflectColor.rgb;
                float3 color = texel.rgb * UNITY_LIGHTMODEL_AMBIENT.rgb + texel.a * mirrored;
                UNITY_APPLY_FOG(i.fogCoord, color);
                return float4(color, 1);
            }
            ENDCG
        }
        Pass // if VertexLit
        { // if VertexLit
            Tags { "LightMode" = "Vertex" } // if VertexLit
            Blend One One ZWrite Off // if VertexLit
            CGPROGRAM // if VertexLit
            #pragma fragment frag // if VertexLit
            float4 frag(Varyings i) : SV_Target // if VertexLit
            { // if VertexLit
                float3 color = tex2D(_MainTex, i.uvs.xy).rgb * i.light; // if VertexLit
                UNITY_APPLY_FOG_COLOR(i.fogCoord, color, float3(0, 0, 0)); // if VertexLit
                return float4(color, 1); // if VertexLit
            } // if VertexLit
            ENDCG // if VertexLit
        } // if VertexLit
    }
    Fallback "Hidden/Caster"
}
