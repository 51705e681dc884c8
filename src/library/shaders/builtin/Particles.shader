// Stands in for the particle shaders that have one way of blending each.
// Also: Legacy Shaders/Particles/Additive (Soft)
// Also: Legacy Shaders/Particles/Alpha Blended
// Also: Legacy Shaders/Particles/Alpha Blended Premultiply
// Also: Legacy Shaders/Particles/Multiply
// Also: Legacy Shaders/Particles/Multiply (Double)
// Also: Mobile/Particles/Additive
// Also: Mobile/Particles/Alpha Blended
// Also: Mobile/Particles/Multiply
Shader "Legacy Shaders/Particles/Additive"
{
    Properties
    {
        _TintColor ("Tint", Color) = (0.5, 0.5, 0.5, 0.5) // unless Mobile|Soft|Premultiply|Multiply
        _MainTex ("Texture", 2D) = "white" {}
        _InvFade ("Hardness at Surfaces", Range(0.01, 3)) = 1 // unless Mobile
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Pass
        {
            Blend SrcAlpha One // if Additive // unless Soft
            Blend One OneMinusSrcColor // if Soft
            Blend SrcAlpha OneMinusSrcAlpha // if Blended // unless Premultiply
            Blend One OneMinusSrcAlpha // if Premultiply
            Blend Zero SrcColor // if Multiply // unless Double
            Blend DstColor SrcColor // if Double
            ColorMask RGB // if Additive|Blended|Double // unless Mobile
            Cull Off
            ZWrite Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_particles // unless Mobile
            #pragma multi_compile_fog
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            UNITY_DECLARE_DEPTH_TEXTURE(_CameraDepthTexture);
            float4 _MainTex_ST, _TintColor;
            float _InvFade;

            struct Varyings
            {
                float4 position : SV_POSITION;
                float4 tint : COLOR;
                float2 uv : TEXCOORD0;
                UNITY_FOG_COORDS(1)
            #ifdef SOFTPARTICLES_ON
                float4 onScreen : TEXCOORD2;
            #endif
            };

            Varyings vert(float4 vertex : POSITION, float4 tint : COLOR, float2 uv : TEXCOORD0)
            {
                Varyings o;
                o.position = UnityObjectToClipPos(vertex);
                o.tint = tint;
                o.uv = TRANSFORM_TEX(uv, _MainTex);
                UNITY_TRANSFER_FOG(o, o.position);
            #ifdef SOFTPARTICLES_ON
                o.onScreen = ComputeScreenPos(o.position);
                o.onScreen.z = -UnityObjectToViewPos(vertex.xyz).z;
            #endif
                return o;
            }

            float4 frag(Varyings i) : SV_Target
            {
                float4 tint = i.tint;
            #ifdef SOFTPARTICLES_ON
                float behind = LinearEyeDepth(SAMPLE_DEPTH_TEXTURE_PROJ(_CameraDepthTexture, i.onScreen));
                tint.a *= saturate((behind - i.onScreen.z) * _InvFade);
            #endif
                float4 color = tex2D(_MainTex, i.uv) * tint;
                color *= 2 * _TintColor; // unless Mobile|Soft|Premultiply|Multiply
                color.a = saturate(color.a); // unless Mobile|Soft|Premultiply|Multiply
                color.rgb *= color.a; // if Soft
                color *= tint.a; // if Premultiply
                color = lerp(1, color, color.a); // if Multiply // unless Double
                color = lerp(0.5, float4(2 * color.rgb, color.a), color.a); // if Double

                // Fog fades a particle toward the colour that its blending ignores.
                UNITY_APPLY_FOG(i.fogCoord, color); // if Blended // unless Premultiply|Mobile
                UNITY_APPLY_FOG_COLOR(i.fogCoord, color, float4(0, 0, 0, 0)); // if Additive|Mobile // unless Multiply
                UNITY_APPLY_FOG_COLOR(i.fogCoord, color, float4(1, 1, 1, 1)); // if Multiply // unless Double
                UNITY_APPLY_FOG_COLOR(i.fogCoord, color, float4(0.5, 0.5, 0.5, 0.5)); // if Double
                return color;
            }
            ENDCG
        }
    }
}
