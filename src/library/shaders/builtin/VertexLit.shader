// Stands in for the shaders that are lit at their vertices.
// Also: Legacy Shaders/Diffuse Fast
// Also: Legacy Shaders/Transparent/VertexLit
// Also: Legacy Shaders/Transparent/Cutout/VertexLit
// Also: Legacy Shaders/Self-Illumin/VertexLit
// Also: Legacy Shaders/Reflective/VertexLit
// Also: Mobile/VertexLit
Shader "Legacy Shaders/VertexLit"
{
    Properties
    {
        _Color ("Color", Color) = (1, 1, 1, 1) // unless Mobile
        _MainTex ("Texture", 2D) = "white" {}
        _SpecColor ("Highlight", Color) = (1, 1, 1, 1) // unless Mobile|Fast|Reflective
        _Shininess ("Shininess", Range(0.01, 1)) = 0.7 // unless Mobile|Fast|Reflective
        _Emission ("Emission", Color) = (0, 0, 0, 0) // unless Mobile|Fast|Reflective|Illumin
        _Cutoff ("Alpha Cutoff", Range(0, 1)) = 0.5 // if Cutout
        _Illum ("Glow (A)", 2D) = "white" {} // if Illumin
        _Cube ("Reflection", Cube) = "" { TexGen CubeReflect } // if Reflective
        _ReflectColor ("Reflection Color", Color) = (1, 1, 1, 0.5) // if Reflective
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" } // unless Transparent
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" } // if Transparent // unless Cutout
        Tags { "RenderType" = "TransparentCutout" "Queue" = "AlphaTest" } // if Cutout
        Pass // if Reflective
        { // if Reflective
            Name "BASE" // if Reflective
            SetTexture [_Cube] { ConstantColor [_ReflectColor] Combine texture * constant } // if Reflective
            SetTexture [_MainTex] { ConstantColor (1, 1, 1, 1) Combine previous * texture alpha, constant } // if Reflective
        } // if Reflective
        Pass
        {
            Name "BASE" // if Illumin
            Tags { "LightMode" = "Vertex" }
            ColorMask RGB // if Transparent|Reflective
            Blend SrcAlpha OneMinusSrcAlpha ZWrite Off // if Transparent // unless Cutout
            Blend One One ZWrite Off Fog { Color (0, 0, 0, 0) } // if Reflective
            AlphaTest Greater [_Cutoff] AlphaToMask On // if Cutout
            Lighting On
            SeparateSpecular On
            Material
            {
                Diffuse (1, 1, 1, 1) Ambient (1, 1, 1, 1) // if Mobile
                Diffuse [_Color] // unless Mobile
                Ambient [_Color] // unless Mobile|Illumin
                Specular [_SpecColor] Shininess [_Shininess] // unless Mobile|Fast|Reflective
                Emission [_Emission] // unless Mobile|Fast|Reflective|Illumin
            }
            SetTexture [_Illum] { ConstantColor [_Color] Combine constant lerp (texture) previous } // if Illumin
            SetTexture [_MainTex]
            {
                ConstantColor (1, 1, 1, 1)
                Combine texture * previous, constant // if Illumin
                Combine texture * primary Double, constant // unless Transparent|Illumin
                Combine texture * primary Double, texture * primary // if Transparent
            }
        }
    }
    Fallback "Hidden/Caster" // unless Transparent|Mobile
    Fallback "Hidden/Cutout Caster" // if Cutout
    Fallback "Hidden/Two-Sided Caster" // if Mobile
}
