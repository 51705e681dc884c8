// Stands in for URP's particle shaders.
// Also: Universal Render Pipeline/Particles/Simple Lit
// Also: Universal Render Pipeline/Particles/Unlit
Shader "Universal Render Pipeline/Particles/Lit"
{
    Properties
    {
        [MainTexture] _BaseMap ("Base Map", 2D) = "white" {}
        [MainColor] _BaseColor ("Color", Color) = (1, 1, 1, 1)
        _Cutoff ("Alpha Cutoff", Range(0, 1)) = 0.5
        _Smoothness ("Smoothness", Range(0, 1)) = 0.5 // if /Lit
        _Metallic ("Metallic", Range(0, 1)) = 0 // if /Lit
        [NoScaleOffset] _MetallicGlossMap ("Metallic Map", 2D) = "white" {} // if /Lit
        _SpecColor ("Specular", Color) = (1, 1, 1, 1) // if Simple
        [NoScaleOffset] _SpecGlossMap ("Specular Map", 2D) = "white" {} // if Simple
        [NoScaleOffset] [Normal] _BumpMap ("Normal Map", 2D) = "bump" {}
        _BumpScale ("Normal Scale", Float) = 1
        [HDR] _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        [NoScaleOffset] _EmissionMap ("Emission Map", 2D) = "white" {}
        _DistortionBlend ("Distortion Blend", Range(0, 1)) = 0.5
        _DistortionStrengthScaled ("Distortion Strength", Float) = 0.1
        _SoftParticleFadeParams ("Soft Fade", Vector) = (0, 0, 0, 0)
        _CameraFadeParams ("Camera Fade", Vector) = (0, 0, 0, 0)
        _BaseColorAddSubDiff ("Add, Subtract or Difference", Vector) = (0, 0, 0, 0)

        [HideInInspector] _Surface ("Transparent", Float) = 0
        [HideInInspector] _SrcBlend ("Source Blend", Float) = 1
        [HideInInspector] _DstBlend ("Destination Blend", Float) = 0
        [HideInInspector] _ZWrite ("Depth Write", Float) = 1
        [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
        [HideInInspector] _BlendOp ("Blend Operation", Float) = 0
    }

    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" "PreviewType" = "Plane" }

        Pass
        {
            Name "ForwardLit"
            Tags { "LightMode" = "UniversalForward" }
            BlendOp [_BlendOp]
            Blend [_SrcBlend] [_DstBlend], One [_DstBlend]
            ZWrite [_ZWrite]
            Cull [_Cull]

            HLSLPROGRAM
            #pragma vertex LitPassVertex
            #pragma fragment ParticlePassFragment
            #pragma multi_compile _ _MAIN_LIGHT_SHADOWS // unless Unlit
            #pragma multi_compile _ _ADDITIONAL_LIGHTS // unless Unlit
            #pragma multi_compile _ _ADDITIONAL_LIGHT_SHADOWS // unless Unlit
            #pragma shader_feature_local _RECEIVE_SHADOWS_OFF // unless Unlit
            #pragma shader_feature_local _METALLICSPECGLOSSMAP // if /Lit
            #pragma shader_feature_local _ _SPECGLOSSMAP _SPECULAR_COLOR // if Simple
            #pragma shader_feature_local _GLOSSINESS_FROM_BASE_ALPHA // if Simple
            #pragma multi_compile_fog
            #pragma shader_feature_local _ALPHATEST_ON
            #pragma shader_feature_local _ _ALPHAPREMULTIPLY_ON _ALPHAMODULATE_ON
            #pragma shader_feature_local _NORMALMAP
            #pragma shader_feature_local _EMISSION
            #pragma shader_feature_local _SOFTPARTICLES_ON
            #pragma shader_feature_local _FADING_ON
            #pragma shader_feature_local _DISTORTION_ON
            #pragma shader_feature_local _ _COLOROVERLAY_ON _COLORCOLOR_ON _COLORADDSUBDIFF_ON
            #define ENGINE_PARTICLES_PBR // if /Lit
            #include "universal/Shaders/LitInput.hlsl" // if /Lit
            #define ENGINE_PARTICLES_BLINN_PHONG // if Simple
            #include "universal/Shaders/SimpleLitInput.hlsl" // if Simple
            #include "universal/Shaders/UnlitInput.hlsl" // if Unlit
            #define ENGINE_STAND_IN
            #include "universal/Shaders/Utils/ParticlePass.hlsl"
            ENDHLSL
        }

        UsePass "Universal Render Pipeline/Lit/DepthOnly"
    }
}
