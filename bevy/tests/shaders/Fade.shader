// An image effect. Its first pass darkens the picture toward the bottom, and its second swaps red and blue.
Shader "Tests/Fade"
{
    Properties
    {
        _MainTex ("Screen", 2D) = "white" {}
        _Strength ("Strength", Range(0, 1)) = 1
    }
    SubShader
    {
        Cull Off ZWrite Off ZTest Always
        CGINCLUDE
        #include "UnityCG.cginc"
        sampler2D _MainTex;
        float _Strength;
        float4 fade(v2f_img i) : SV_Target { return float4(tex2D(_MainTex, i.uv).rgb * lerp(1, i.uv.y, _Strength), 1); }
        float4 swap(v2f_img i) : SV_Target { return tex2D(_MainTex, i.uv).bgra; }
        ENDCG
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment fade
            ENDCG
        }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment swap
            ENDCG
        }
    }
}
