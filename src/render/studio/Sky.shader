// The studio's sky. It is drawn first, not after the opaque objects as a skybox is, so that it
// covers nothing that leaves the depth buffer alone. It also fills the stencil buffer.
Shader "Studio/Sky"
{
    Properties
    {
        _Zenith ("Zenith", Color) = (1, 1, 1, 1)
        _Horizon ("Horizon", Color) = (1, 1, 1, 1)
        _Stencil ("Stencil", Float) = 0
    }

    SubShader
    {
        Pass
        {
            Cull Off
            ZWrite Off
            Stencil { Ref [_Stencil] Pass Replace }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag

            float4 _Zenith;
            float4 _Horizon;

            float4 vert(float3 corner : POSITION, out float3 direction : TEXCOORD0) : SV_POSITION
            {
                direction = corner;
                return mul(UNITY_MATRIX_VP, float4(_WorldSpaceCameraPos + corner * _ProjectionParams.z, 1));
            }

            float4 frag(float3 direction : TEXCOORD0) : SV_Target
            {
                float rise = saturate(normalize(direction).y);
                return lerp(_Horizon, _Zenith, 1 - (1 - rise) * (1 - rise) * (1 - rise));
            }
            ENDCG
        }
    }
}
