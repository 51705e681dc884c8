// Settings of the Standard lighting model. A shader may define the guarded ones first.
#ifndef UNITY_STANDARD_CONFIG_INCLUDED
#define UNITY_STANDARD_CONFIG_INCLUDED

#ifndef UNITY_SPECCUBE_LOD_STEPS
#define UNITY_SPECCUBE_LOD_STEPS 6
#endif
#ifndef UNITY_CONSERVE_ENERGY
#define UNITY_CONSERVE_ENERGY 1
#endif
#ifndef UNITY_CONSERVE_ENERGY_MONOCHROME
#define UNITY_CONSERVE_ENERGY_MONOCHROME 1
#endif
#ifndef UNITY_BRDF_GGX
#define UNITY_BRDF_GGX 1
#endif
#ifndef UNITY_SAMPLE_FULL_SH_PER_PIXEL
#define UNITY_SAMPLE_FULL_SH_PER_PIXEL 0
#endif
#ifndef UNITY_TANGENT_ORTHONORMALIZE
#define UNITY_TANGENT_ORTHONORMALIZE 0
#endif

#define UNITY_SPECCUBE_LOD_EXPONENT 1.5
#define UNITY_STANDARD_SIMPLE 0
#define UNITY_REQUIRE_FRAG_WORLDPOS 1

#if SHADER_TARGET >= 30
#define UNITY_ENABLE_DETAIL_NORMALMAP 1
#else
#undef _PARALLAXMAP
#endif

// The spare components of the tangent basis carry the view direction for parallax, or else the position.
#ifdef _PARALLAXMAP
#define UNITY_PACK_WORLDPOS_WITH_TANGENT 0
#else
#define UNITY_PACK_WORLDPOS_WITH_TANGENT 1
#endif

#endif
