// A white Lambert surface under URP's lights.
Shader "Tests/UniversalMatte"
{
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Pass
        {
            Tags { "LightMode" = "UniversalForward" }
            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile _ _MAIN_LIGHT_SHADOWS
            #pragma multi_compile _ _ADDITIONAL_LIGHTS
            #pragma multi_compile _ _ADDITIONAL_LIGHT_SHADOWS
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"

            struct Varyings { float4 position : SV_POSITION; float3 world : TEXCOORD0; float3 normal : TEXCOORD1; };

            Varyings vert(float3 position : POSITION, float3 normal : NORMAL)
            {
                Varyings o;
                o.position = TransformObjectToHClip(position);
                o.world = TransformObjectToWorld(position);
                o.normal = TransformObjectToWorldNormal(normal);
                return o;
            }

            float3 shade(Light light, float3 normal)
            {
                return LightingLambert(light.color * light.distanceAttenuation * light.shadowAttenuation, light.direction, normal);
            }

            float4 frag(Varyings i) : SV_Target
            {
                float3 color = SampleSH(i.normal) + shade(GetMainLight(TransformWorldToShadowCoord(i.world)), i.normal);
                for (int index = 0; index < GetAdditionalLightsCount(); index++)
                    color += shade(GetAdditionalLight(index, i.world, 1), i.normal);
                return float4(color, 1);
            }
            ENDHLSL
        }
    }
}
