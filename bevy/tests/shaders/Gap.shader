// A tenth of the distance to what is behind it in red, and of its own in green. Blue is that surface's normal's y.
Shader "Tests/Gap"
{
    SubShader
    {
        Tags { "Queue" = "Transparent" }
        ZWrite Off
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"
            sampler2D _CameraDepthTexture, _CameraDepthNormalsTexture;
            struct Varyings { float4 position : SV_POSITION; float4 screen : TEXCOORD0; };
            Varyings vert(float4 position : POSITION)
            {
                Varyings o;
                o.position = UnityObjectToClipPos(position);
                o.screen = ComputeScreenPos(o.position);
                return o;
            }
            float4 frag(Varyings i) : SV_Target
            {
                float behind = LinearEyeDepth(SAMPLE_DEPTH_TEXTURE_PROJ(_CameraDepthTexture, i.screen));
                float own = LinearEyeDepth(i.position.z);
                float3 normal = DecodeViewNormalStereo(tex2Dproj(_CameraDepthNormalsTexture, i.screen));
                return float4((behind - own) / 10, own / 10, normal.y, 1);
            }
            ENDCG
        }
    }
}
