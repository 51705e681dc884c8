// A dissolve whose holes have glowing rims, coloured by a ramp.
Shader "Samples/BurningEdges"
{
    Properties
    {
        _MainTex ("Albedo", 2D) = "white" {}
        _SliceGuide ("Slice guide", 2D) = "white" {}
        _SliceAmount ("Slice amount", Range(0, 1)) = 0.5
        _BurnSize ("Burn size", Range(0, 1)) = 0.15
        _BurnRamp ("Burn ramp", 2D) = "white" {}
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
        sampler2D _BurnRamp;
        float _SliceAmount;
        float _BurnSize;

        struct Input
        {
            float2 uv_MainTex;
            float2 uv_SliceGuide;
        };

        void surf(Input IN, inout SurfaceOutput o)
        {
            // how far each channel of the guide is from being sliced away
            float3 margin = tex2D(_SliceGuide, IN.uv_SliceGuide).rgb - _SliceAmount;
            clip(margin);
            o.Albedo = tex2D(_MainTex, IN.uv_MainTex).rgb;

            // nothing glows before the fire starts or after it ends
            bool burning = _SliceAmount > 0 && _SliceAmount < 1;
            if (burning && margin.r < _BurnSize)
            {
                o.Emission = tex2D(_BurnRamp, float2(margin.r / _BurnSize, 0)).rgb;
                o.Albedo *= o.Emission;
            }
        }
        ENDCG
    }

    Fallback "Diffuse"
}
