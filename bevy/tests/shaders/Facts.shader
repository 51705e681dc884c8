// Shows one of the things that a shader learns from the engine, as 0.5 + half its value.
Shader "Tests/Facts"
{
    Properties
    {
        [KeywordEnum(World, Object, Normal, Bitangent, Pixel, Time, Vertex, Uv)] _Fact ("Fact", Float) = 0
    }
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile _FACT_WORLD _FACT_OBJECT _FACT_NORMAL _FACT_BITANGENT _FACT_PIXEL _FACT_TIME _FACT_VERTEX _FACT_UV
            #include "UnityCG.cginc"

            struct Varyings { float4 position : SV_POSITION; float3 fact : TEXCOORD0; };

            Varyings vert(appdata_full v, uint index : SV_VertexID)
            {
                Varyings o;
                o.position = UnityObjectToClipPos(v.vertex);
                o.fact = mul(unity_ObjectToWorld, v.vertex).xyz;
                #if _FACT_NORMAL
                o.fact = UnityObjectToWorldNormal(v.normal);
                #elif _FACT_BITANGENT
                o.fact = cross(v.normal, v.tangent.xyz) * v.tangent.w;
                #elif _FACT_VERTEX
                o.fact = index < 4;
                #elif _FACT_UV
                o.fact = float3(v.texcoord.xy, v.texcoord1.x);
                #endif
                return o;
            }

            float4 frag(Varyings i) : SV_Target
            {
                #if _FACT_OBJECT
                i.fact = mul(unity_WorldToObject, float4(i.fact, 1)).xyz;
                #elif _FACT_PIXEL
                i.fact = float3(i.position.xy / _ScreenParams.xy, 0);
                #elif _FACT_TIME
                i.fact = float3(_Time.xy, _SinTime.w);
                #endif
                return float4(0.5 + 0.5 * i.fact, 1);
            }
            ENDCG
        }
    }
}
