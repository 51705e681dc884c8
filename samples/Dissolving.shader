// Eats a surface away, darkest parts of the guide first. The shadow gets the same holes.
Shader "Samples/Dissolving"
{
    Properties
    {
        _MainTex ("Albedo", 2D) = "white" {}
        _SliceGuide ("Slice guide", 2D) = "white" {}
        _SliceAmount ("Slice amount", Range(0, 1)) = 0.5
    }

    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        // The inside shows through the holes.
        Cull Off

        CGPROGRAM
        #pragma surface surf Lambert addshadow

        sampler2D _MainTex;
        sampler2D _SliceGuide;
        float _SliceAmount;

        struct Input
        {
            float2 uv_MainTex;
            float2 uv_SliceGuide;
        };

        void surf(Input IN, inout SurfaceOutput o)
        {
            // a pixel goes when any channel of the guide is below the amount
            float3 guide = tex2D(_SliceGuide, IN.uv_SliceGuide).rgb;
            clip(guide - _SliceAmount);
            o.Albedo = tex2D(_MainTex, IN.uv_MainTex).rgb;
        }
        ENDCG
    }

    Fallback "Diffuse"
}
