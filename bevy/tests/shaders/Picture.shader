// A tinted, tiled texture that a keyword inverts, with its render state taken from properties.
Shader "Tests/Picture"
{
    Properties
    {
        _MainTex ("Picture", 2D) = "gray" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
        [Toggle] _Invert ("Invert", Float) = 0
        [KeywordEnum(Color, Size, Bump, Buffer)] _Show ("Show", Float) = 0
        _BumpMap ("Normals", 2D) = "bump" {}
        _Cull ("Cull", Float) = 2
        _DstBlend ("Target's factor", Float) = 0
        _StencilComp ("Stencil test", Float) = 8
    }
    SubShader
    {
        Cull [_Cull]
        Blend One [_DstBlend]
        Stencil { Comp [_StencilComp] Pass Keep }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #pragma shader_feature _INVERT_ON
            #pragma multi_compile _SHOW_COLOR _SHOW_SIZE _SHOW_BUMP _SHOW_BUFFER
            #include "UnityCG.cginc"

            sampler2D _MainTex, _BumpMap;
            float4 _MainTex_ST, _MainTex_TexelSize, _Color;
            float3 _Extras[2];
            StructuredBuffer<float> _Levels;

            float4 frag(v2f_img i) : SV_Target
            {
                float4 color = tex2D(_MainTex, TRANSFORM_TEX(i.uv, _MainTex)) * _Color;
                #if _SHOW_SIZE
                color.rgb = float3(_MainTex_TexelSize.xy, 0);
                #elif _SHOW_BUMP
                color = tex2D(_BumpMap, i.uv);
                #elif _SHOW_BUFFER
                // Comments stay comments: constants::NAME "bevy::x /*
                // import nothing;
                color.rgb = _Levels[i.uv.y * 2];
                #endif
                #ifdef _INVERT_ON
                color.rgb = 1 - color.rgb;
                #endif
                return color + float4(_Extras[1], 0);
            }
            ENDCG
        }
    }
}
