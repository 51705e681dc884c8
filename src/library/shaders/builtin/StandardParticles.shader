// Stands in for the particle shaders whose blending and effects a material chooses.
// Also: Particles/Standard Surface
Shader "Particles/Standard Unlit"
{
    Properties
    {
        _MainTex ("Albedo", 2D) = "white" {}
        _Color ("Color", Color) = (1, 1, 1, 1)
        _Cutoff ("Alpha Cutoff", Range(0, 1)) = 0.5
        [NoScaleOffset] _MetallicGlossMap ("Metallic Map", 2D) = "white" {} // if Surface
        [Gamma] _Metallic ("Metallic", Range(0, 1)) = 0 // if Surface
        _Glossiness ("Smoothness", Range(0, 1)) = 0.5 // if Surface
        [NoScaleOffset] [Normal] _BumpMap ("Normal Map", 2D) = "bump" {}
        _BumpScale ("Normal Scale", Float) = 1
        _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        [NoScaleOffset] _EmissionMap ("Emission Map", 2D) = "white" {}
        _DistortionBlend ("Alpha Below Which Only Distortion Shows", Range(0, 1)) = 0.5
        [HideInInspector] _DistortionStrengthScaled ("Distortion", Float) = 0
        [HideInInspector] _SoftParticleFadeParams ("Fade at Surfaces (Start, Rate)", Vector) = (0, 0, 0, 0)
        [HideInInspector] _CameraFadeParams ("Fade at the Camera (Start, Rate)", Vector) = (0, 0, 0, 0)
        [HideInInspector] _ColorAddSubDiff ("Tint (Sign, Absolute)", Vector) = (0, 0, 0, 0)
        [HideInInspector] [Enum(UnityEngine.Rendering.BlendOp)] _BlendOp ("Blend Operation", Float) = 0
        [HideInInspector] [Enum(UnityEngine.Rendering.BlendMode)] _SrcBlend ("Source Factor", Float) = 1
        [HideInInspector] [Enum(UnityEngine.Rendering.BlendMode)] _DstBlend ("Target Factor", Float) = 0
        [HideInInspector] [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
        [HideInInspector] [ToggleUI] _ZWrite ("Writes Depth", Float) = 1
    }

    CGINCLUDE
    #pragma target 3.0
    #pragma shader_feature_local _ _ALPHATEST_ON _ALPHABLEND_ON _ALPHAPREMULTIPLY_ON _ALPHAMODULATE_ON
    #pragma shader_feature_local _ _COLOROVERLAY_ON _COLORCOLOR_ON _COLORADDSUBDIFF_ON // if Unlit
    #pragma shader_feature_local _REQUIRE_UV2
    #include "UnityCG.cginc"
    #include "UnityStandardUtils.cginc"

    sampler2D _MainTex, _MetallicGlossMap, _BumpMap, _EmissionMap, _GrabTexture;
    UNITY_DECLARE_DEPTH_TEXTURE(_CameraDepthTexture);
    float4 _MainTex_ST, _Color, _EmissionColor, _SoftParticleFadeParams, _CameraFadeParams, _ColorAddSubDiff;
    float _Cutoff, _Metallic, _Glossiness, _BumpScale, _DistortionBlend, _DistortionStrengthScaled, _DstBlend;

    struct Input
    {
        float4 tint;
        // The UVs of two frames of a flipbook, and the weight of the second.
        float4 frames;
        float frameBlend;
        // z is the distance in front of the camera.
        float4 onScreen;
    };

    Input ParticleInput(appdata_full v)
    {
        Input o;
        o.tint = v.color;
    #ifdef _REQUIRE_UV2
        o.frames = v.texcoord;
    #else
        o.frames = (TRANSFORM_TEX(v.texcoord, _MainTex)).xyxy;
    #endif
        o.frameBlend = v.texcoord1.x;
        o.onScreen = ComputeScreenPos(UnityObjectToClipPos(v.vertex));
        o.onScreen.z = -UnityObjectToViewPos(v.vertex.xyz).z;
        return o;
    }

    float4 ReadFrames(sampler2D map, Input particle)
    {
        float4 texel = tex2D(map, particle.frames.xy);
    #ifdef _REQUIRE_UV2
        texel = lerp(texel, tex2D(map, particle.frames.zw), particle.frameBlend);
    #endif
        return texel;
    }

    float Brightest(float3 color) { return max(color.r, max(color.g, color.b)); }

    float4 TintedAlbedo(Input particle)
    {
        float4 albedo = ReadFrames(_MainTex, particle) * _Color;
        float3 base = albedo.rgb;
        float3 tint = particle.tint.rgb;
    #if defined(_COLOROVERLAY_ON)
        base = base <= 0.5 ? 2 * base * tint : 1 - 2 * (1 - base) * (1 - tint);
    #elif defined(_COLORCOLOR_ON)
        // The tint's hue and saturation, at the texture's value.
        base = (tint + 0.0001) / (Brightest(tint) + 0.0001) * Brightest(base);
    #elif defined(_COLORADDSUBDIFF_ON)
        base += tint * _ColorAddSubDiff.x;
        base = lerp(base, abs(base), _ColorAddSubDiff.y);
    #else
        base *= tint;
    #endif
        return float4(base, albedo.a * particle.tint.a);
    }

    float4 ParticleColor(Input particle, out float3 normal, out float3 emission)
    {
        float fade = 1;
    #ifdef _FADING_ON
        fade = saturate((particle.onScreen.z - _CameraFadeParams.x) * _CameraFadeParams.y);
        float behind = LinearEyeDepth(SAMPLE_DEPTH_TEXTURE_PROJ(_CameraDepthTexture, particle.onScreen));
        if (any(_SoftParticleFadeParams.xy > 0))
            fade *= saturate((behind - particle.onScreen.z - _SoftParticleFadeParams.x) * _SoftParticleFadeParams.y);
    #endif
        float4 color = TintedAlbedo(particle);
        color.a *= fade;
    #ifdef _ALPHAPREMULTIPLY_ON
        color.rgb *= fade;
    #endif

        normal = float3(0, 0, 1);
    #ifdef _NORMALMAP
        normal = normalize(UnpackScaleNormal(ReadFrames(_BumpMap, particle), _BumpScale));
    #endif
        emission = 0;
    #ifdef _EMISSION
        emission = ReadFrames(_EmissionMap, particle).rgb * _EmissionColor.rgb * fade;
    #endif
    #ifdef EFFECT_BUMP
        float2 bent = particle.onScreen.xy + normal.xy * _DistortionStrengthScaled * color.a;
        color.rgb = lerp(tex2D(_GrabTexture, bent / particle.onScreen.w).rgb, color.rgb, saturate(color.a - _DistortionBlend));
    #endif

    #ifdef _ALPHATEST_ON
        clip(color.a - _Cutoff + 0.0001);
    #endif
    #ifdef _ALPHAMODULATE_ON
        color.rgb = lerp(1, color.rgb, color.a);
    #endif
    #if !defined(_ALPHABLEND_ON) && !defined(_ALPHAPREMULTIPLY_ON)
        color.a = 1;
    #endif
        return color;
    }

    struct Varyings
    {
        float4 position : SV_POSITION;
        float4 tint : COLOR;
        float4 frames : TEXCOORD0;
        float frameBlend : TEXCOORD1;
        float4 onScreen : TEXCOORD2;
        UNITY_FOG_COORDS(3)
    };

    Varyings ParticleVaryings(appdata_full v, float4 position)
    {
        Input particle = ParticleInput(v);
        Varyings o;
        o.position = position;
        o.tint = particle.tint;
        o.frames = particle.frames;
        o.frameBlend = particle.frameBlend;
        o.onScreen = particle.onScreen;
        UNITY_TRANSFER_FOG(o, o.position);
        return o;
    }

    Input ParticleOf(Varyings i)
    {
        Input particle = { i.tint, i.frames, i.frameBlend, i.onScreen };
        return particle;
    }
    ENDCG

    SubShader
    {
        Tags { "RenderType" = "Opaque" "PreviewType" = "Plane" }
        Blend [_SrcBlend] [_DstBlend]
        BlendOp [_BlendOp]
        Cull [_Cull]
        ZWrite [_ZWrite]
        ColorMask RGB // if Unlit

        GrabPass { "_GrabTexture" }

        Pass // if Unlit
        { // if Unlit
            CGPROGRAM
            #pragma vertex vert // if Unlit
            #pragma fragment frag // if Unlit
            #pragma multi_compile_fog // if Unlit
            #pragma surface surf Standard vertex:vert noforwardadd keepalpha // if Surface
            #pragma shader_feature_local _METALLICGLOSSMAP // if Surface
            #pragma shader_feature_local _NORMALMAP
            #pragma shader_feature_local _FADING_ON
            #pragma shader_feature_local EFFECT_BUMP
            #pragma shader_feature _EMISSION
            #define LIT // if Surface

        #ifdef LIT
            void vert(inout appdata_full v, out Input o) { o = ParticleInput(v); }

            void surf(Input IN, inout SurfaceOutputStandard o)
            {
                float3 normal, emission;
                float4 color = ParticleColor(IN, normal, emission);
                o.Albedo = color.rgb;
                o.Alpha = color.a;
                o.Emission = emission;
                o.Metallic = _Metallic;
                o.Smoothness = _Glossiness;
            #ifdef _METALLICGLOSSMAP
                float4 finish = ReadFrames(_MetallicGlossMap, IN);
                o.Metallic = finish.r;
                o.Smoothness *= finish.a;
            #endif
            #ifdef _NORMALMAP
                o.Normal = normal;
            #endif
            }
        #else
            Varyings vert(appdata_full v) { return ParticleVaryings(v, UnityObjectToClipPos(v.vertex)); }

            float4 frag(Varyings i) : SV_Target
            {
                float3 normal, emission;
                float4 color = ParticleColor(ParticleOf(i), normal, emission);
                color.rgb += emission;
                float4 fog = unity_FogColor;
            #if defined(_ALPHAMODULATE_ON)
                fog = 1;
            #elif defined(_ALPHABLEND_ON)
                // A target factor of One means that the particle adds light.
                if (_DstBlend == 1) fog = 0;
            #endif
                UNITY_APPLY_FOG_COLOR(i.fogCoord, color, fog);
                return color;
            }
        #endif
            ENDCG
        } // if Unlit

        Pass
        {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            Blend Off
            Cull Off
            ZWrite On
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_shadowcaster

            Varyings vert(appdata_full v)
            {
                return ParticleVaryings(v, UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(v.vertex, v.normal)));
            }

            float4 frag(Varyings i) : SV_Target
            {
            #if defined(_ALPHATEST_ON)
                clip(TintedAlbedo(ParticleOf(i)).a - _Cutoff);
            #elif defined(_ALPHABLEND_ON) || defined(_ALPHAPREMULTIPLY_ON) || defined(_ALPHAMODULATE_ON)
                clip(TintedAlbedo(ParticleOf(i)).a - 0.5);
            #endif
                return 0;
            }
            ENDCG
        }
    }
}
