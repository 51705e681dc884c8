// The colour pass of the particle stand-ins. It follows the input file of their lighting model.
#pragma once

#define ENGINE_PARTICLES
#include "universal/ShaderLibrary/DeclareDepthTexture.hlsl"
#include "universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"
#include "universal/Shaders/Utils/ForwardPass.hlsl"

// Each fade is its starting distance and the reciprocal of its length.
float4 _SoftParticleFadeParams, _CameraFadeParams, _BaseColorAddSubDiff, _EmissionColor;
float _DistortionStrengthScaled, _DistortionBlend, _BumpScale;

// Combines the material's colour with the particle's own.
float4 EngineParticleColor(float4 base, float4 particle)
{
#ifdef _COLOROVERLAY_ON
    float3 mixed = base.rgb < 0.5 ? 2 * base.rgb * particle.rgb : 1 - 2 * (1 - base.rgb) * (1 - particle.rgb);
#elif defined(_COLORCOLOR_ON)
    float3 mixed = HsvToRgb(float3(RgbToHsv(particle.rgb).xy, RgbToHsv(base.rgb).z));
#elif defined(_COLORADDSUBDIFF_ON)
    float3 sum = base.rgb + particle.rgb * _BaseColorAddSubDiff.x;
    float3 mixed = lerp(sum, abs(sum), _BaseColorAddSubDiff.y);
#else
    float3 mixed = base.rgb * particle.rgb;
#endif
    return float4(mixed, base.a * particle.a);
}

// 0 where a particle meets the scene or the camera.
float EngineParticleFade(float3 positionWS, float2 screenUV)
{
    float fade = 1;
    float depth = LinearEyeDepth(positionWS, UNITY_MATRIX_V);
#ifdef _SOFTPARTICLES_ON
    float raw = SampleSceneDepth(screenUV);
    float scene = IsPerspectiveProjection() ? LinearEyeDepth(raw, _ZBufferParams) : LinearDepthToEyeDepth(raw);
    if (any(_SoftParticleFadeParams.xy > 0)) fade = saturate((scene - depth - _SoftParticleFadeParams.x) * _SoftParticleFadeParams.y);
#endif
#ifdef _FADING_ON
    // A material that does not fade has an infinite reciprocal, which WGSL need not carry.
    fade *= saturate((depth - _CameraFadeParams.x) * min(_CameraFadeParams.y, 1e6));
#endif
    return fade;
}

float4 ParticlePassFragment(Varyings input) : SV_Target
{
    SurfaceData surface = (SurfaceData)0;
    surface.normalTS = SampleNormal(input.uv, _BumpMap, sampler_BumpMap, _BumpScale);
    InputData inputData;
    InitializeInputData(input, surface.normalTS, inputData);

    float4 color = EngineParticleColor(_BaseMap.Sample(sampler_BaseMap, input.uv) * _BaseColor, input.color);
    AlphaDiscard(color.a, _Cutoff);
    color.a *= EngineParticleFade(input.positionWS, inputData.normalizedScreenSpaceUV);
#ifdef _DISTORTION_ON
    float2 shift = surface.normalTS.xy * (_DistortionStrengthScaled * color.a);
    color.rgb = lerp(SampleSceneColor(inputData.normalizedScreenSpaceUV + shift), color.rgb, saturate(color.a - _DistortionBlend));
#endif
    surface.albedo = AlphaModulate(color.rgb, color.a);
    surface.alpha = color.a;
    surface.occlusion = 1;
    surface.emission = SampleEmission(input.uv, _EmissionColor.rgb, _EmissionMap, sampler_EmissionMap);

#ifdef ENGINE_PARTICLES_PBR
    float4 finish = SampleMetallicSpecGloss(input.uv, color.a);
    surface.metallic = finish.r;
    surface.smoothness = finish.a;
    color = UniversalFragmentPBR(inputData, surface);
#elif defined(ENGINE_PARTICLES_BLINN_PHONG)
    float4 finish = SampleSpecularSmoothness(input.uv, color.a, _SpecColor, _SpecGlossMap, sampler_SpecGlossMap);
    surface.specular = finish.rgb;
    surface.smoothness = finish.a;
    color = UniversalFragmentBlinnPhong(inputData, surface);
#else
    color.rgb = AlphaPremultiply(surface.albedo, color.a) + surface.emission;
#endif
    return EngineFinishPixel(color, inputData.fogCoord, _Surface);
}
