// Noise from pixel positions and counters.
#pragma once

// Jimenez's noise, moved for each frame.
float InterleavedGradientNoise(float2 pixel, int frame)
{
    return frac(52.9829189 * frac(dot(pixel + 5.588238 * frame, float2(0.06711056, 0.00583715))));
}

// Bob Jenkins's one-at-a-time hash, of one word.
uint JenkinsHash(uint x)
{
    x *= 1025u;
    x = (x ^ (x >> 6)) * 9u;
    return (x ^ (x >> 11)) * 32769u;
}

uint JenkinsHash(uint2 v) { return JenkinsHash(v.x ^ JenkinsHash(v.y)); }
uint JenkinsHash(uint3 v) { return JenkinsHash(v.x ^ JenkinsHash(v.yz)); }

// The low 23 bits, as a number in 0..1.
float ConstructFloat(uint bits) { return (bits & 0x7FFFFFu) / 8388608.0; }

float GenerateHashedRandomFloat(uint seed) { return ConstructFloat(JenkinsHash(seed)); }
float GenerateHashedRandomFloat(uint2 seed) { return ConstructFloat(JenkinsHash(seed)); }
float GenerateHashedRandomFloat(uint3 seed) { return ConstructFloat(JenkinsHash(seed)); }
