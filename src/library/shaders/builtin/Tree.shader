// Stands in for the shaders of the Tree Creator's meshes.
// Also: Nature/Tree Creator Leaves
Shader "Nature/Tree Creator Bark"
{
    Properties
    {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        _BumpMap ("Normal Map", 2D) = "bump" {}
        _GlossMap ("Gloss (A)", 2D) = "black" {}
        _SpecColor ("Highlight", Color) = (0.5, 0.5, 0.5, 1) // if Bark
        _TranslucencyMap ("Translucency", 2D) = "white" {} // if Leaves
        _Cutoff ("Alpha Cutoff", Range(0, 1)) = 0.3 // if Leaves
        [HideInInspector] _TreeInstanceColor ("The Tree's Tint", Vector) = (1, 1, 1, 1)
        [HideInInspector] _TreeInstanceScale ("The Tree's Scale", Vector) = (1, 1, 1, 1)
        [HideInInspector] _SquashAmount ("Depth Left", Float) = 1
    }
    SubShader
    {
        Tags { "RenderType" = "TreeBark" } // if Bark
        Tags { "RenderType" = "TreeLeaf" } // if Leaves
        CGPROGRAM
        #pragma surface surf BlinnPhong vertex:TreeVertBark addshadow // if Bark
        #pragma surface surf TreeLeaf vertex:TreeVertLeaf alphatest:_Cutoff addshadow noforwardadd // if Leaves
        #include "UnityBuiltin3xTreeLibrary.cginc"

        sampler2D _MainTex, _BumpMap, _GlossMap, _TranslucencyMap;
        float _Shininess;

        struct Input
        {
            float2 uv_MainTex;
            // Alpha is the ambient occlusion.
            float4 tint : COLOR;
        };

        void surf(Input IN, inout SurfaceOutput o) // if Bark
        void surf(Input IN, inout LeafSurfaceOutput o) // if Leaves
        {
            float4 texel = tex2D(_MainTex, IN.uv_MainTex);
            o.Albedo = texel.rgb * IN.tint.rgb * IN.tint.a;
            o.Alpha = texel.a;
            o.Normal = UnpackNormal(tex2D(_BumpMap, IN.uv_MainTex));
            o.Gloss = tex2D(_GlossMap, IN.uv_MainTex).a;
            o.Specular = _Shininess;
            o.Translucency = tex2D(_TranslucencyMap, IN.uv_MainTex).rgb; // if Leaves
        }
        ENDCG
    }
}
