// Stands in for the Lambert and Blinn-Phong shaders, which differ only in the maps that they read.
// Also: Legacy Shaders/Specular
// Also: Legacy Shaders/Bumped Diffuse
// Also: Legacy Shaders/Bumped Specular
// Also: Legacy Shaders/Parallax Diffuse
// Also: Legacy Shaders/Parallax Specular
// Also: Legacy Shaders/Transparent/Diffuse
// Also: Legacy Shaders/Transparent/Specular
// Also: Legacy Shaders/Transparent/Bumped Diffuse
// Also: Legacy Shaders/Transparent/Bumped Specular
// Also: Legacy Shaders/Transparent/Parallax Diffuse
// Also: Legacy Shaders/Transparent/Parallax Specular
// Also: Legacy Shaders/Transparent/Cutout/Diffuse
// Also: Legacy Shaders/Transparent/Cutout/Specular
// Also: Legacy Shaders/Transparent/Cutout/Bumped Diffuse
// Also: Legacy Shaders/Transparent/Cutout/Bumped Specular
// Also: Legacy Shaders/Self-Illumin/Diffuse
// Also: Legacy Shaders/Self-Illumin/Specular
// Also: Legacy Shaders/Self-Illumin/Bumped Diffuse
// Also: Legacy Shaders/Self-Illumin/Bumped Specular
// Also: Legacy Shaders/Self-Illumin/Parallax Diffuse
// Also: Legacy Shaders/Self-Illumin/Parallax Specular
// Also: Legacy Shaders/Reflective/Diffuse
// Also: Legacy Shaders/Reflective/Specular
// Also: Legacy Shaders/Reflective/Bumped Diffuse
// Also: Legacy Shaders/Reflective/Bumped Specular
// Also: Legacy Shaders/Reflective/Parallax Diffuse
// Also: Legacy Shaders/Reflective/Parallax Specular
// Also: Legacy Shaders/Lightmapped/Diffuse
// Also: Legacy Shaders/Lightmapped/Specular
// Also: Legacy Shaders/Lightmapped/Bumped Diffuse
// Also: Legacy Shaders/Lightmapped/Bumped Specular
// Also: Legacy Shaders/Diffuse Detail
// Also: Legacy Shaders/Decal
// Also: Mobile/Diffuse
// Also: Mobile/Bumped Diffuse
// Also: Mobile/Bumped Specular
// Also: Mobile/Bumped Specular (1 Directional Realtime Light)
Shader "Legacy Shaders/Diffuse"
{
    Properties
    {
        _Color ("Color", Color) = (1, 1, 1, 1) // unless Mobile
        _MainTex ("Texture", 2D) = "white" {}
        _SpecColor ("Highlight", Color) = (0.5, 0.5, 0.5, 1) // if Specular // unless Mobile
        _Shininess ("Shininess", Range(0.01, 1)) = 0.078125 // if Specular
        _BumpMap ("Normal Map", 2D) = "bump" {} // if Bumped|Parallax
        _ParallaxMap ("Height (A)", 2D) = "black" {} // if Parallax
        _Parallax ("Height Scale", Range(0.005, 0.08)) = 0.02 // if Parallax
        _Cutoff ("Alpha Cutoff", Range(0, 1)) = 0.5 // if Cutout
        _Illum ("Glow (A)", 2D) = "white" {} // if Illumin
        _Cube ("Reflection", Cube) = "" {} // if Reflective
        _ReflectColor ("Reflection Color", Color) = (1, 1, 1, 0.5) // if Reflective
        _LightMap ("Light Map", 2D) = "black" {} // if Lightmapped
        _Detail ("Detail", 2D) = "gray" {} // if Detail
        _DecalTex ("Decal", 2D) = "black" {} // if Decal
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" } // unless Transparent
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" } // if Transparent // unless Cutout
        Tags { "RenderType" = "TransparentCutout" "Queue" = "AlphaTest" } // if Cutout
        CGPROGRAM
        #pragma surface surf Lambert // unless Specular|Transparent|Mobile
        #pragma surface surf Lambert alpha:fade // if Transparent // unless Specular|Cutout
        #pragma surface surf Lambert alphatest:_Cutoff // if Cutout // unless Specular
        #pragma surface surf Lambert noforwardadd // if Mobile // unless Specular
        #pragma surface surf BlinnPhong // if Specular // unless Transparent|Mobile
        #pragma surface surf BlinnPhong alpha:fade // if Specular // if Transparent // unless Cutout
        #pragma surface surf BlinnPhong alphatest:_Cutoff // if Specular // if Cutout
        #pragma surface surf BlinnPhong noforwardadd // if Specular // if Mobile
        #pragma target 3.0 // if Bumped Specular|Parallax Specular // unless Mobile|Lightmapped
        #pragma target 3.0 // if Parallax Diffuse // unless Transparent
        #pragma target 3.0 // if Bumped Diffuse // if Illumin

        sampler2D _MainTex, _BumpMap, _ParallaxMap, _Illum, _LightMap, _Detail, _DecalTex;
        samplerCUBE _Cube;
        float4 _Color, _ReflectColor;
        float _Shininess, _Parallax;

        struct Input
        {
            float2 uv_MainTex;
            float2 uv_BumpMap; // if Bumped|Parallax // unless Mobile
            float2 uv_Illum; // if Illumin
            float2 uv2_LightMap; // if Lightmapped
            float2 uv_Detail; // if Detail
            float2 uv_DecalTex; // if Decal
            float3 viewDir; // if Parallax
            float3 worldRefl; // if Reflective
            INTERNAL_DATA // if Reflective
        };

        void surf(Input IN, inout SurfaceOutput o)
        {
            float2 shift = ParallaxOffset(tex2D(_ParallaxMap, IN.uv_BumpMap).a, _Parallax, IN.viewDir); // if Parallax
            IN.uv_MainTex += shift; // if Parallax
            IN.uv_BumpMap += shift; // if Parallax
            IN.uv_Illum += shift; // if Parallax // if Illumin

            float4 texel = tex2D(_MainTex, IN.uv_MainTex);
            texel.rgb *= tex2D(_Detail, IN.uv_Detail).rgb * unity_ColorSpaceDouble.r; // if Detail
            float4 decal = tex2D(_DecalTex, IN.uv_DecalTex); // if Decal
            texel.rgb = lerp(texel.rgb, decal.rgb, decal.a); // if Decal
            o.Albedo = texel.rgb; // if Mobile
            o.Albedo = texel.rgb * _Color.rgb; // unless Mobile
            o.Alpha = texel.a * _Color.a; // if Transparent
            o.Gloss = texel.a; // if Specular // unless Lightmapped
            o.Specular = _Shininess; // if Specular
            _SpecColor = 1; // if Specular // if Mobile
            o.Normal = UnpackNormal(tex2D(_BumpMap, IN.uv_BumpMap)); // if Bumped|Parallax // unless Mobile
            o.Normal = UnpackNormal(tex2D(_BumpMap, IN.uv_MainTex)); // if Bumped // if Mobile
            o.Emission = o.Albedo * tex2D(_Illum, IN.uv_Illum).a; // if Illumin
            o.Emission = o.Albedo * tex2D(_LightMap, IN.uv2_LightMap).rgb; // if Lightmapped
            float3 mirrored = IN.worldRefl; // if Reflective // unless Bumped|Parallax
            float3 mirrored = WorldReflectionVector(IN, o.Normal); // if Reflective // if Bumped|Parallax
            o.Emission = texCUBE(_Cube, mirrored).rgb * _ReflectColor.rgb * texel.a; // if Reflective
        }
        ENDCG
    }
    Fallback "Hidden/Caster" // unless Transparent|Mobile
    Fallback "Hidden/Cutout Caster" // if Cutout
    Fallback "Hidden/Two-Sided Caster" // if Mobile
}
