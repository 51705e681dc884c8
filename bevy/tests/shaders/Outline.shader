// A larger red copy that writes no depth, then the white surface over it.
Shader "Tests/Outline"
{
    SubShader
    {
        CGINCLUDE
        #include "UnityCG.cginc"
        float4 grown(float4 position : POSITION) : SV_POSITION { return UnityObjectToClipPos(position * 1.5); }
        float4 plain(float4 position : POSITION) : SV_POSITION { return UnityObjectToClipPos(position); }
        float4 red() : SV_Target { return float4(1, 0, 0, 1); }
        float4 white() : SV_Target { return 1; }
        ENDCG
        Pass
        {
            ZWrite Off
            CGPROGRAM
            #pragma vertex grown
            #pragma fragment red
            ENDCG
        }
        Pass
        {
            CGPROGRAM
            #pragma vertex plain
            #pragma fragment white
            ENDCG
        }
    }
}
