// Stands in for the physically based shader. A material's keywords say which of its maps count.
// Also: Standard (Specular setup)
// Also: Autodesk Interactive
Shader "Standard"
{
    Properties
    {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Albedo", 2D) = "white" {}
        _Cutoff ("Alpha Cutoff", Range(0, 1)) = 0.5
        _Glossiness ("Smoothness", Range(0, 1)) = 0.5 // unless Autodesk
        _Glossiness ("Roughness", Range(0, 1)) = 0.5 // if Autodesk
        [NoScaleOffset] _SpecGlossMap ("Roughness Map", 2D) = "white" {} // if Autodesk
        _GlossMapScale ("Smoothness of a Map", Range(0, 1)) = 1 // unless Autodesk
        [Gamma] // unless Specular|Autodesk
        _Metallic ("Metallic", Range(0, 1)) = 0 // unless Specular
        [NoScaleOffset] _MetallicGlossMap ("Metallic Map", 2D) = "white" {} // unless Specular
        _SpecColor ("Specular", Color) = (0.2, 0.2, 0.2, 1) // if Specular
        [NoScaleOffset] _SpecGlossMap ("Specular Map", 2D) = "white" {} // if Specular
        [ToggleOff] _SpecularHighlights ("Highlights", Float) = 1
        [ToggleOff] _GlossyReflections ("Reflections", Float) = 1
        [NoScaleOffset] [Normal] _BumpMap ("Normal Map", 2D) = "bump" {}
        _BumpScale ("Normal Scale", Float) = 1
        [NoScaleOffset] _ParallaxMap ("Height Map", 2D) = "black" {}
        _Parallax ("Height Scale", Range(0.005, 0.08)) = 0.02
        [NoScaleOffset] _OcclusionMap ("Occlusion Map", 2D) = "white" {}
        _OcclusionStrength ("Occlusion Strength", Range(0, 1)) = 1
        _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        [NoScaleOffset] _EmissionMap ("Emission Map", 2D) = "white" {}
        [NoScaleOffset] _DetailMask ("Detail Mask", 2D) = "white" {}
        _DetailAlbedoMap ("Detail Map", 2D) = "grey" {}
        [NoScaleOffset] [Normal] _DetailNormalMap ("Detail Normal Map", 2D) = "bump" {}
        _DetailNormalMapScale ("Detail Normal Scale", Float) = 1
        [Enum(UV0, 0, UV1, 1)] _UVSec ("UV Set of the Details", Float) = 0
        [HideInInspector] [Enum(UnityEngine.Rendering.BlendMode)] _SrcBlend ("Source Factor", Float) = 1
        [HideInInspector] [Enum(UnityEngine.Rendering.BlendMode)] _DstBlend ("Target Factor", Float) = 0
        [HideInInspector] [ToggleUI] _ZWrite ("Writes Depth", Float) = 1
    }

    CGINCLUDE
    #pragma target 3.0
    #pragma shader_feature_local _ _ALPHATEST_ON _ALPHABLEND_ON _ALPHAPREMULTIPLY_ON
    #pragma shader_feature_local _METALLICGLOSSMAP // unless Specular
    #pragma shader_feature_local _SPECGLOSSMAP // if Specular|Autodesk
    #pragma shader_feature_local _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A // unless Autodesk
    #pragma shader_feature_local _PARALLAXMAP
    #define UNITY_SETUP_BRDF_INPUT MetallicSetup // unless Specular|Autodesk
    #define UNITY_SETUP_BRDF_INPUT RoughnessSetup // if Autodesk
    #define UNITY_SETUP_BRDF_INPUT SpecularSetup // if Specular
    ENDCG

    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            Name "FORWARD"
            Tags { "LightMode" = "ForwardBase" }
            Blend [_SrcBlend] [_DstBlend]
            ZWrite [_ZWrite]
            CGPROGRAM
            #pragma vertex vertBase
            #pragma fragment fragBase
            #pragma shader_feature_local _NORMALMAP
            #pragma shader_feature_local _DETAIL_MULX2
            #pragma shader_feature_local _SPECULARHIGHLIGHTS_OFF
            #pragma shader_feature_local _GLOSSYREFLECTIONS_OFF
            #pragma shader_feature _EMISSION
            #pragma multi_compile_fwdbase
            #pragma multi_compile_fog
            #include "UnityStandardCoreForward.cginc"
            ENDCG
        }
        Pass
        {
            Name "FORWARD_DELTA"
            Tags { "LightMode" = "ForwardAdd" }
            Blend [_SrcBlend] One
            ZWrite Off
            CGPROGRAM
            #pragma vertex vertAdd
            #pragma fragment fragAdd
            #pragma shader_feature_local _NORMALMAP
            #pragma shader_feature_local _DETAIL_MULX2
            #pragma shader_feature_local _SPECULARHIGHLIGHTS_OFF
            #pragma multi_compile_fwdadd_fullshadows
            #pragma multi_compile_fog
            #include "UnityStandardCoreForward.cginc"
            ENDCG
        }
        Pass
        {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex vertShadowCaster
            #pragma fragment fragShadowCaster
            #pragma multi_compile_shadowcaster
            #include "UnityStandardShadow.cginc"
            ENDCG
        }
    }
}
