// One of everything that a binding has a type for. `_Show` picks what is drawn.
Shader "Tests/Typed"
{
    Properties
    {
        _Show ("Value to show", Integer) = 0
        _Tint ("Tint", Color) = (0.5, 1, 0, 0.5)
        [HDR] _Glow ("Glow", Color) = (0.5, 2, 0, 1)
        [Gamma] _Metal ("Metal", Range(0, 1)) = 0.5
        _Wind ("Wind", Vector) = (1, 2, 3, 4)
        _MainTex ("Picture", 2D) = "bump" {}
        [Toggle(RIM)] _Rim ("Rim", Float) = 1
        [KeywordEnum(Low, High)] _Quality ("Quality", Float) = 0
        [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
    }
    SubShader
    {
        Pass
        {
            Cull [_Cull]
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #pragma target 4.5
            #pragma shader_feature RIM
            #pragma multi_compile _QUALITY_LOW _QUALITY_HIGH
            #include "UnityCG.cginc"

            int _Show;
            float4 _Tint, _Glow, _MainTex_ST, _MainTex_TexelSize;
            float _Metal;
            float3 _Wind;
            sampler2D _MainTex;
            bool type;
            float _Weights[3];
            float4x4 _Warp;
            StructuredBuffer<float4> _Points;

            float4 frag(v2f_img i) : SV_Target
            {
                float4 texel = tex2D(_MainTex, TRANSFORM_TEX(i.uv, _MainTex));
                float4 keywords = 0;
                #ifdef RIM
                keywords.x = 1;
                #endif
                #ifdef _QUALITY_HIGH
                keywords.y = 1;
                #endif
                float4 values[] = {
                    _Tint, _Glow, float4(_Wind, _Metal), texel, _MainTex_TexelSize, keywords,
                    float4(_Weights[0], _Weights[1], _Weights[2], type),
                    mul(_Warp, float4(1, 10, 0, 0)), _Points[0]
                };
                return values[_Show];
            }
            ENDCG
        }
    }
}
