// Stands in for the particle shader that is lit at its vertices.
// Also: Mobile/Particles/VertexLit Blended
Shader "Legacy Shaders/Particles/VertexLit Blended"
{
    Properties
    {
        _EmisColor ("Emission", Color) = (0.2, 0.2, 0.2, 0)
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Pass
        {
            Tags { "LightMode" = "Vertex" }
            Blend SrcAlpha OneMinusSrcAlpha
            ColorMask RGB // unless Mobile
            Fog { Color (0, 0, 0, 0) } // if Mobile
            Cull Off
            ZWrite Off
            Lighting On
            ColorMaterial AmbientAndDiffuse
            Material { Emission [_EmisColor] }
            SetTexture [_MainTex] { Combine texture * primary }
        }
    }
}
