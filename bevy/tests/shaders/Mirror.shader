// Shows the picture behind it upside down, then grabs that and halves it.
Shader "Tests/Mirror"
{
    SubShader
    {
        Tags { "Queue" = "Transparent" }
        ZWrite Off
        CGINCLUDE
        #include "UnityCG.cginc"
        sampler2D _GrabTexture;
        struct Varyings { float4 position : SV_POSITION; float4 grab : TEXCOORD0; };
        Varyings vert(float4 position : POSITION)
        {
            Varyings o;
            o.position = UnityObjectToClipPos(position);
            o.grab = ComputeGrabScreenPos(o.position);
            return o;
        }
        float4 flip(Varyings i) : SV_Target { return tex2D(_GrabTexture, float2(i.grab.x, i.grab.w - i.grab.y) / i.grab.w); }
        float4 halve(Varyings i) : SV_Target { return tex2Dproj(_GrabTexture, i.grab) * float4(0.5, 0.5, 0.5, 1); }
        ENDCG
        GrabPass {}
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment flip
            ENDCG
        }
        GrabPass {}
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment halve
            ENDCG
        }
    }
}
