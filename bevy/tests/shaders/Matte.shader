// A Lambert surface that can slide sideways. Its shadow follows it.
Shader "Tests/Matte"
{
    Properties
    {
        _Color ("Albedo", Color) = (1, 1, 1, 1)
        _Slide ("Slide", Float) = 0
    }
    SubShader
    {
        CGPROGRAM
        #pragma surface surf Lambert vertex:slide addshadow fullforwardshadows
        #pragma target 3.0
        float4 _Color;
        float _Slide;
        struct Input { float3 worldPos; };
        void slide(inout appdata_full v) { v.vertex.x += _Slide; }
        void surf(Input IN, inout SurfaceOutput o) { o.Albedo = _Color.rgb; }
        ENDCG
    }
}
