// Stands in for URP's sprite shaders. The lit one looks as it does under one white global light.
// Also: Universal Render Pipeline/2D/Sprite-Lit-Default
Shader "Universal Render Pipeline/2D/Sprite-Unlit-Default"
{
    Properties
    {
        [MainTexture] _MainTex ("Sprite", 2D) = "white" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
    }

    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" }

        Pass
        {
            Name "Sprite"
            Tags { "LightMode" = "UniversalForward" }
            Blend SrcAlpha OneMinusSrcAlpha, One OneMinusSrcAlpha
            ZWrite Off
            Cull Off

            HLSLPROGRAM
            #pragma vertex SpriteVertex
            #pragma fragment SpriteFragment
            #include "universal/Shaders/Utils/SpritePass.hlsl"
            ENDHLSL
        }
    }
}
