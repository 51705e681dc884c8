// Scattering in fog. Each phase function integrates to 1 over the sphere.
#pragma once

#include "core/ShaderLibrary/Common.hlsl"

float TransmittanceFromOpticalDepth(float depth) { return exp(-depth); }
float3 TransmittanceFromOpticalDepth(float3 depth) { return exp(-depth); }
float IsotropicPhaseFunction() { return INV_FOUR_PI; }
float RayleighPhaseFunction(float cosine) { return 0.75 * INV_FOUR_PI * (1 + cosine * cosine); }

float HenyeyGreensteinPhaseFunction(float anisotropy, float cosine)
{
    float squared = anisotropy * anisotropy;
    return INV_FOUR_PI * (1 - squared) / pow(abs(1 + squared - 2 * anisotropy * cosine), 1.5);
}

float CornetteShanksPhaseFunction(float anisotropy, float cosine)
{
    return HenyeyGreensteinPhaseFunction(anisotropy, cosine) * 1.5 * (1 + cosine * cosine) / (2 + anisotropy * anisotropy);
}
