// The shadow casters that most Fallback chains end in.
// Also: Hidden/Cutout Caster
// Also: Hidden/Two-Sided Caster
Shader "Hidden/Caster"
{
    SubShader
    {
        Pass
        {
            Name "ShadowCaster" // unless Cutout
            Name "Caster" // if Cutout
            Tags { "LightMode" = "ShadowCaster" }
            Cull Off // if Two-Sided
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_shadowcaster
            #include "UnityCG.cginc"

            sampler2D _MainTex; // if Cutout
            float4 _MainTex_ST, _Color; // if Cutout
            float _Cutoff; // if Cutout

            struct Varyings
            {
                float4 position : SV_POSITION;
                float2 uv : TEXCOORD0; // if Cutout
            };

            Varyings vert(float4 vertex : POSITION, float3 normal : NORMAL) // unless Cutout
            Varyings vert(float4 vertex : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0) // if Cutout
            {
                Varyings o;
                o.position = UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(vertex, normal));
                o.uv = TRANSFORM_TEX(uv, _MainTex); // if Cutout
                return o;
            }

            float4 frag(Varyings i) : SV_Target
            {
                clip(tex2D(_MainTex, i.uv).a * _Color.a - _Cutoff); // if Cutout
                return 0;
            }
            ENDCG
        }
    }
}
