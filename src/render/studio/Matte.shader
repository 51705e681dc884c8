// The studio's floor and props: plain paint that takes the sun's shadow and fades into the horizon.
Shader "Studio/Matte"
{
    Properties
    {
        _Color ("Paint", Color) = (1, 1, 1, 1)
        _Horizon ("Horizon", Color) = (1, 1, 1, 1)
        _Chequer ("Contrast of the tiles", Float) = 0
        _Unit ("Size of the subject", Float) = 1
    }

    SubShader
    {
        Pass
        {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdbase
            #include "UnityCG.cginc"
            #include "UnityLightingCommon.cginc"
            #include "AutoLight.cginc"

            float4 _Color;
            float4 _Horizon;
            float _Chequer;
            float _Unit;

            struct Varyings
            {
                float4 pos : SV_POSITION;
                float3 world : TEXCOORD0;
                float3 normal : TEXCOORD1;
                SHADOW_COORDS(2)
            };

            Varyings vert(appdata_base v)
            {
                Varyings o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.world = mul(unity_ObjectToWorld, v.vertex).xyz;
                o.normal = UnityObjectToWorldNormal(v.normal);
                TRANSFER_SHADOW(o)
                return o;
            }

            float4 frag(Varyings i) : SV_Target
            {
                float2 place = i.world.xz / _Unit;
                // a square wave along each axis, as soft as a pixel is wide
                float2 wave = clamp((abs(frac(place + 0.25) - 0.5) - 0.25) * 2 / (fwidth(place) + 1e-5), -1, 1);
                float3 paint = _Color.rgb * (1 + _Chequer * wave.x * wave.y);

                float3 normal = normalize(i.normal);
                float sun = saturate(dot(normal, _WorldSpaceLightPos0.xyz)) * SHADOW_ATTENUATION(i);
                float3 lit = paint * (_LightColor0.rgb * sun + ShadeSH9(float4(normal, 1)));
                return float4(lerp(lit, _Horizon.rgb, smoothstep(2.5, 14, length(place))), 1);
            }
            ENDCG
        }

        Pass
        {
            Tags { "LightMode" = "ShadowCaster" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_shadowcaster
            #include "UnityCG.cginc"

            struct Varyings { V2F_SHADOW_CASTER; };

            Varyings vert(appdata_base v)
            {
                Varyings o;
                TRANSFER_SHADOW_CASTER_NORMALOFFSET(o)
                return o;
            }

            float4 frag(Varyings i) : SV_Target { SHADOW_CASTER_FRAGMENT(i) }
            ENDCG
        }
    }
}
