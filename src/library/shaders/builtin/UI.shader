// Stands in for the shader of images and text on a canvas.
// Also: UI/Default Font
// Also: UI/Unlit/Transparent
// Also: UI/Unlit/Text
Shader "UI/Default"
{
    Properties
    {
        [PerRendererData] _MainTex ("Image", 2D) = "white" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _Stencil ("Stencil Reference", Float) = 0
        [Enum(UnityEngine.Rendering.CompareFunction)] _StencilComp ("Stencil Test", Float) = 8
        [Enum(UnityEngine.Rendering.StencilOp)] _StencilOp ("Stencil Operation", Float) = 0
        _StencilReadMask ("Stencil Read Mask", Float) = 255
        _StencilWriteMask ("Stencil Write Mask", Float) = 255
        _ColorMask ("Color Mask", Float) = 15
        [Toggle(UNITY_UI_ALPHACLIP)] _UseUIAlphaClip ("Discard Clear Pixels", Float) = 0
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" "CanUseSpriteAtlas" = "True" }
        Pass
        {
            Name "Default"
            Blend One OneMinusSrcAlpha
            ColorMask [_ColorMask]
            Cull Off
            ZWrite Off
            ZTest [unity_GUIZTestMode]
            Stencil
            {
                Ref [_Stencil]
                Comp [_StencilComp]
                Pass [_StencilOp]
                ReadMask [_StencilReadMask]
                WriteMask [_StencilWriteMask]
            }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_local _ UNITY_UI_CLIP_RECT
            #pragma multi_compile_local _ UNITY_UI_ALPHACLIP
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float4 _MainTex_ST, _Color, _TextureSampleAdd, _ClipRect;
            float _UIMaskSoftnessX, _UIMaskSoftnessY;

            struct Varyings
            {
                float4 position : SV_POSITION;
                float4 tint : COLOR;
                float2 uv : TEXCOORD0;
                float2 onCanvas : TEXCOORD1;
                float2 edgeWidth : TEXCOORD2;
            };

            Varyings vert(float4 vertex : POSITION, float4 tint : COLOR, float2 uv : TEXCOORD0)
            {
                Varyings o;
                o.position = UnityObjectToClipPos(vertex);
                o.tint = tint * _Color;
                o.uv = TRANSFORM_TEX(uv, _MainTex);
                o.onCanvas = vertex.xy;
                float2 pixel = 2 * abs(o.position.w / mul((float2x2)UNITY_MATRIX_P, _ScreenParams.xy));
                o.edgeWidth = pixel + 0.5 * float2(_UIMaskSoftnessX, _UIMaskSoftnessY);
                return o;
            }

            float4 frag(Varyings i) : SV_Target
            {
                // Rounded, so that interpolation cannot leave an opaque tint slightly clear.
                float4 tint = float4(i.tint.rgb, round(i.tint.a * 255) / 255);
                float4 color = (tex2D(_MainTex, i.uv) + _TextureSampleAdd) * tint;
            #ifdef UNITY_UI_CLIP_RECT
                float2 inside = saturate(min(i.onCanvas - _ClipRect.xy, _ClipRect.zw - i.onCanvas) / i.edgeWidth);
                color.a *= inside.x * inside.y;
            #endif
            #ifdef UNITY_UI_ALPHACLIP
                clip(color.a - 0.001);
            #endif
                return float4(color.rgb * color.a, color.a);
            }
            ENDCG
        }
    }
}
