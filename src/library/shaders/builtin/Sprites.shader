// Stands in for the shaders of sprite renderers.
// Also: Sprites/Diffuse
Shader "Sprites/Default"
{
    Properties
    {
        [PerRendererData] _MainTex ("Sprite", 2D) = "white" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
        [MaterialToggle] PixelSnap ("Snap to Pixels", Float) = 0
        [HideInInspector] _RendererColor ("The Renderer's Tint", Color) = (1, 1, 1, 1)
        [HideInInspector] _Flip ("Scale in X and Y", Vector) = (1, 1, 1, 1)
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" "CanUseSpriteAtlas" = "True" }
        Blend One OneMinusSrcAlpha
        Cull Off
        ZWrite Off
        Pass // if Default
        { // if Default
            CGPROGRAM
            #pragma vertex SpriteVert // if Default
            #pragma fragment SpriteFrag // if Default
            #pragma surface surf Lambert vertex:place nofog keepalpha // if Diffuse
            #pragma multi_compile_local _ PIXELSNAP_ON
            #include "UnitySprites.cginc"

            struct Input
            {
                float2 uv_MainTex;
                float4 tint : COLOR;
            };

            void place(inout appdata_full v)
            {
                v.vertex = UnityFlipSprite(v.vertex.xyz, _Flip);
            #ifdef PIXELSNAP_ON
                v.vertex = UnityPixelSnap(v.vertex);
            #endif
                v.color *= _Color * _RendererColor;
            }

            void surf(Input IN, inout SurfaceOutput o) // if Diffuse
            { // if Diffuse
                float4 color = SampleSpriteTexture(IN.uv_MainTex) * IN.tint; // if Diffuse
                o.Albedo = color.rgb * color.a; // if Diffuse
                o.Alpha = color.a; // if Diffuse
            } // if Diffuse
            ENDCG
        } // if Default
    }
}
