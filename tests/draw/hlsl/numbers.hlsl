//= integer division before conversion: 0 0.5 -3 -1
float4 probe(float4 v) { int n = -7; return float4(1 / 2, 1 / 2.0, n / (int)v.z, n % (int)v.z); }

//= unsigned arithmetic wraps: 255 1 0 3
float4 probe(float4 v) { uint zero = v.x; return float4((zero - 1) >> 24, -1 > zero, zero - 1 + 1, (uint)v.w); }

//= a constant hash overflows: 1 1 1 1
float4 probe(float4 v) { uint a = 1664525u * 1013904223u; int b = 2147483647 + 1; return float4(a == 182531539u, b < 0, 65536 * 65536 == 0, 1 << 31 < 0); }

//= shifts are arithmetic for int only: -1 1 4 -8
float4 probe(float4 v) { int n = v.y; return float4(n >> 31, (uint)n >> 31, 1 << (int)(v.z + 32), n << 3); }

//= booleans in arithmetic: 2 -1 0.25 -2
float4 probe(float4 v) { bool t = v.x > 0; return float4(t + t, -t, t * v.x, ~t); }

//= compound assignment converts back: 7 1 1 0
float4 probe(float4 v) { int a = 2; a *= v.w; bool b = false; b += v.x; uint c = 3; c /= v.z; bool d = true; d &= 2; return float4(a, b, c, d); }

//= float remainder follows the dividend: 1.75 -1.5 0.75 0.25
float4 probe(float4 v) { return float4(v.w % v.z, v.y % v.z, fmod(v.w, v.y), v.x % -1); }

//= casts in a chain: -1 1 3 0
float4 probe(float4 v) { return float4((float)(int)v.y, (int)(bool)v.y, (half)(uint)v.w, (bool)(int)v.x); }

//= literal spellings: 1000 0.5 8 255
float4 probe(float4 v) { return float4(1e3, .5h, 010, 0xFFu); }

//= a scalar literal has a swizzle: 1 1 0.5 0.5
float4 probe(float4 v) { return float4(1.xx, 0.5.rr); }

//= a vector as a condition chooses by component: 1 -1.5 1 1
float4 probe(float4 v) { return v > 0 ? 1 : v; }

//= conditionals mix types and widths: 0.25 -1.5 2.5 3
float4 probe(float4 v) { float2 a = v.x > 0 ? v : float2(9, 9); return float4(a, v.x < 0 ? 1 : 2.5, v.x > 0 ? 3 : 0.5); }

//= conditionals choose whole structs: 2 5 0 0
struct S { float a; float b[2]; };
float4 probe(float4 v) { S x = { 1, 2, 3 }; S y = { 2, 4, 5 }; S z = v.x < 0 ? x : y; return float4(z.a, z.b[1], 0, 0); }

//= a constant division by zero is infinite: 1 1 1 0
float4 probe(float4 v) { float big = 1.0 / 0.0; return float4(big > 1e30, min(big, 1), saturate(big), 1 / big); }

//= not a number is not itself: 1 0 1 0.25
float4 probe(float4 v) { float bad = asfloat(asuint(v.x) | 0x7fc00000); return float4(isnan(bad), isfinite(bad), isinf(asfloat(0x7f800000)), max(bad, v.x)); }

//= powers with whole exponents: -7.59375 0.444444 1 5.0625
float4 probe(float4 v) { return float4(pow(v.y, 5), pow(v.y, -2), pow(v.y, 0), pow(v.y, 4.0)); }

//= powers by component and by named constant: 2.25 -3.375 2.25 8
static const float Two = 2;
float4 probe(float4 v) { return float4(pow(v.yy, float2(2, 3)), pow(v.y, Two), pow(v.z, v.z + 1)); }

//= reversed edges from uniforms: 0.84375 -1.5 0.15625 0
float4 probe(float4 v) { return float4(smoothstep(v.z - 1, 0, v.x), clamp(v.x, v.z, v.y), smoothstep(0, v.z - 1, v.x), smoothstep(1, 0, v.z)); }

//= splitting floats: 0.9375 2 -0.5 -1
float4 probe(float4 v) { float e; int whole; float m = frexp(v.w, e); float f = modf(v.y, whole); return float4(m, e, f, whole); }

//= an output may be the input: 0.247404 0.968912 0 0
float4 probe(float4 v) { float a = v.x, c; sincos(a, a, c); return float4(a, c, 0, 0); }

//= half packing: 3.75 -1.5 15360 2
float4 probe(float4 v) { return float4(f16tof32(f32tof16(v.wy)), f32tof16(v.z - 1), f16tof32(0x4000)); }

//= bit queries: 3 4 1 2
float4 probe(float4 v) { uint n = v.z * 11; return float4(countbits(n), firstbithigh(n), firstbitlow(n), reversebits(n) >> 29 & 2); }

//= rare intrinsics: 15 3 -2.75 0.5
float4 probe(float4 v) { return float4(ldexp(v.w, v.z), log10(1000), mad(v.y, v.z, v.x), rcp(v.z)); }

//= legacy intrinsics: -3 2 127 63
float4 probe(float4 v) { return float4(dst(v, 2).yz, D3DCOLORtoUBYTE4(float4(v.x, 0, 0.5, 0)).xz); }

//= refraction and facing: 0 -1 0 -1
float4 probe(float4 v) { float3 up = float3(0, 1, 0); return float4(refract(-up, up, v.x), faceforward(up, up, up).y); }

//= intrinsics on integers stay whole: 1 0 5 0
float4 probe(float4 v) { int n = v.w; return float4(abs(-n) / 2, min(n, 1) / 2, dot(int2(n, 1), int2(1, 2)), sign(v.w) / 2); }
