// A sprite that sinks into the sky's colour with distance, from its foot upward.
Shader "Samples/Fog2D"
{
    Properties
    {
        [PerRendererData] _MainTex ("Sprite", 2D) = "white" {}
        _SkyColor ("Sky colour", Color) = (1, 1, 1, 1)
        _MaxCamDist ("Distance of full fog", Float) = 100
        [MaterialToggle] PixelSnap ("Pixel snap", Float) = 0
    }

    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Blend SrcAlpha OneMinusSrcAlpha
        ZWrite Off
        Cull Off

        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile _ PIXELSNAP_ON
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float4 _SkyColor;
            float _MaxCamDist;

            struct Vertex
            {
                float4 position : POSITION;
                float4 color : COLOR;
                float2 uv : TEXCOORD0;
            };

            struct Varyings
            {
                float4 position : SV_POSITION;
                float4 color : COLOR;
                float2 uv : TEXCOORD0;
                float3 world : TEXCOORD1;
            };

            Varyings vert(Vertex v)
            {
                Varyings o;
                o.position = UnityObjectToClipPos(v.position);
                #ifdef PIXELSNAP_ON
                o.position = UnityPixelSnap(o.position);
                #endif
                o.color = v.color;
                o.uv = v.uv;
                o.world = mul(unity_ObjectToWorld, v.position).xyz;
                return o;
            }

            float4 frag(Varyings i) : SV_Target
            {
                float4 sprite = tex2D(_MainTex, i.uv) * i.color;
                float fog = saturate(distance(i.world, _WorldSpaceCameraPos) / _MaxCamDist);
                float3 hazy = lerp(sprite.rgb, _SkyColor.rgb, fog);

                // pure sky below the fog line, clearing toward the top of the sprite
                float fogLine = fog / 3;
                float height = saturate((i.uv.y - fogLine) / (1 - fogLine));
                return float4(lerp(_SkyColor.rgb, hazy, height), sprite.a);
            }
            ENDCG
        }
    }

    Fallback "Sprites/Default"
}
