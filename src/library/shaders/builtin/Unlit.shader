// Stands in for the shaders that show a texture or colour as it is.
// Also: Unlit/Color
// Also: Unlit/Transparent
// Also: Unlit/Transparent Cutout
// Also: Mobile/Unlit (Supports Lightmap)
// Also: GUI/Text Shader
// Also: FX/Flare
Shader "Unlit/Texture"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {} // unless Color|Flare
        _MainTex ("Texture", 2D) = "black" {} // if Flare
        _Color ("Color", Color) = (1, 1, 1, 1) // if Color|GUI
        _Cutoff ("Alpha Cutoff", Range(0, 1)) = 0.5 // if Cutout
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" } // if Texture|Color|Mobile
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" } // unless Texture|Color|Mobile|Cutout
        Tags { "RenderType" = "TransparentCutout" "Queue" = "AlphaTest" } // if Cutout
        Tags { "PreviewType" = "Plane" } // if GUI|Flare
        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha ZWrite Off // if Transparent|GUI // unless Cutout
            Blend One One ZWrite Off // if Flare
            Cull Off ZTest Always // if GUI|Flare
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog // if Unlit
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float4 _MainTex_ST, _Color;
            float _Cutoff;

            struct Varyings
            {
                float4 position : SV_POSITION;
                float2 uv : TEXCOORD0; // unless Color
                float4 tint : COLOR; // if GUI|Flare
                UNITY_FOG_COORDS(1) // if Unlit
            };

            Varyings vert(float4 vertex : POSITION) // if Color
            Varyings vert(float4 vertex : POSITION, float2 uv : TEXCOORD0) // unless Color|GUI|Flare
            Varyings vert(float4 vertex : POSITION, float2 uv : TEXCOORD0, float4 tint : COLOR) // if GUI|Flare
            {
                Varyings o;
                o.position = UnityObjectToClipPos(vertex);
                o.uv = TRANSFORM_TEX(uv, _MainTex); // unless Color
                o.tint = tint * _Color; // if GUI
                o.tint = float4(tint.rgb, 1); // if Flare
                UNITY_TRANSFER_FOG(o, o.position); // if Unlit
                return o;
            }

            float4 frag(Varyings i) : SV_Target
            {
                float4 color = float4(_Color.rgb, 1); // if Color
                float4 color = float4(tex2D(_MainTex, i.uv).rgb, 1); // if Texture|Mobile
                float4 color = tex2D(_MainTex, i.uv); // if Transparent
                float4 color = float4(i.tint.rgb, i.tint.a * tex2D(_MainTex, i.uv).a); // if GUI
                float4 color = i.tint * tex2D(_MainTex, i.uv); // if Flare
                clip(color.a - _Cutoff); // if Cutout
                UNITY_APPLY_FOG(i.fogCoord, color); // if Unlit
                return color;
            }
            ENDCG
        }
    }
}
