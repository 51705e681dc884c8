// The Standard shader's programs, and the pieces from which authors assemble their own.
#ifndef UNITY_STANDARD_CORE_INCLUDED
#define UNITY_STANDARD_CORE_INCLUDED

#include "UnityStandardInput.cginc"
#include "AutoLight.cginc"

#ifndef UNITY_SETUP_BRDF_INPUT
#define UNITY_SETUP_BRDF_INPUT SpecularSetup
#endif

// A direction is normalised once: per pixel, or per vertex below `#pragma target 3.0`.
#if SHADER_TARGET >= 30
float3 NormalizePerVertexNormal(float3 direction) { return direction; }
float3 NormalizePerPixelNormal(float3 direction) { return normalize(direction); }
#else
float3 NormalizePerVertexNormal(float3 direction) { return normalize(direction); }
float3 NormalizePerPixelNormal(float3 direction) { return direction; }
#endif

// --- Lights

UnityLight MainLight()
{
    UnityLight light = { _LightColor0.rgb, _WorldSpaceLightPos0.xyz, 0 };
    return light;
}

UnityLight AdditiveLight(float3 direction, float attenuation)
{
    UnityLight light = { _LightColor0.rgb * attenuation, NormalizePerPixelNormal(direction), 0 };
    return light;
}

UnityLight DummyLight()
{
    UnityLight light = { float3(0, 0, 0), float3(0, 1, 0), 0 };
    return light;
}

UnityIndirect ZeroIndirect() { return (UnityIndirect)0; }

// --- The tangent basis: three varyings whose w components together carry one more vector

#define ENGINE_SPARE_VECTOR(basis) float3(basis[0].w, basis[1].w, basis[2].w)
#define IN_LIGHTDIR_FWDADD(i) ENGINE_SPARE_VECTOR(i.tangentToWorldAndLightDir)
#define IN_WORLDPOS_FWDADD(i) i.posWorld
#ifdef _PARALLAXMAP
#define IN_WORLDPOS(i) i.posWorld
#define IN_VIEWDIR4PARALLAX(i) normalize(ENGINE_SPARE_VECTOR(i.tangentToWorldAndPackedData))
#define IN_VIEWDIR4PARALLAX_FWDADD(i) normalize(i.viewDirForParallax.xyz)
#else
#define IN_WORLDPOS(i) ENGINE_SPARE_VECTOR(i.tangentToWorldAndPackedData)
#define IN_VIEWDIR4PARALLAX(i) float3(0, 0, 0)
#define IN_VIEWDIR4PARALLAX_FWDADD(i) float3(0, 0, 0)
#endif

void EnginePackBasis(VertexInput v, float3 spare, out float4 basis[3])
{
    float3 normal = UnityObjectToWorldNormal(v.normal);
#ifdef _TANGENT_TO_WORLD
    float3x3 axes = CreateTangentToWorldPerVertex(normal, UnityObjectToWorldDir(v.tangent.xyz), v.tangent.w);
    basis[0] = float4(axes[0], spare.x);
    basis[1] = float4(axes[1], spare.y);
#else
    basis[0] = float4(0, 0, 0, spare.x);
    basis[1] = float4(0, 0, 0, spare.y);
#endif
    basis[2] = float4(normal, spare.z);
}

#ifdef _PARALLAXMAP
float3 EngineTangentViewDir(VertexInput v)
{
    TANGENT_SPACE_ROTATION;
    return mul(rotation, ObjSpaceViewDir(v.vertex));
}
#endif

float3 WorldNormal(float4 basis[3]) { return normalize(basis[2].xyz); }

float3x3 ExtractTangentToWorldPerPixel(float4 basis[3])
{
#if UNITY_TANGENT_ORTHONORMALIZE
    float3 normal = NormalizePerPixelNormal(basis[2].xyz);
    float3 tangent = normalize(basis[0].xyz - normal * dot(basis[0].xyz, normal));
    float3 binormal = cross(normal, tangent);
    return float3x3(tangent, binormal * sign(dot(binormal, basis[1].xyz)), normal);
#else
    return float3x3(basis[0].xyz, basis[1].xyz, basis[2].xyz);
#endif
}

float3 PerPixelWorldNormal(float4 uvs, float4 basis[3])
{
#ifdef _NORMALMAP
    return NormalizePerPixelNormal(mul(NormalInTangentSpace(uvs), ExtractTangentToWorldPerPixel(basis)));
#else
    return normalize(basis[2].xyz);
#endif
}

// --- The surface at a pixel

struct FragmentCommonData
{
    float3 diffColor;
    float3 specColor;
    float oneMinusReflectivity;
    float smoothness;
    float3 normalWorld;
    float3 eyeVec;
    float alpha;
    float3 posWorld;
};

FragmentCommonData SpecularSetup(float4 uvs)
{
    float4 specular = SpecularGloss(uvs.xy);
    FragmentCommonData s = (FragmentCommonData)0;
    s.specColor = specular.rgb;
    s.smoothness = specular.a;
    s.diffColor = EnergyConservationBetweenDiffuseAndSpecular(Albedo(uvs), specular.rgb, s.oneMinusReflectivity);
    return s;
}

FragmentCommonData EngineMetallicSurface(float3 albedo, float2 metallicSmoothness)
{
    FragmentCommonData s = (FragmentCommonData)0;
    s.smoothness = metallicSmoothness.y;
    s.diffColor = DiffuseAndSpecularFromMetallic(albedo, metallicSmoothness.x, s.specColor, s.oneMinusReflectivity);
    return s;
}

FragmentCommonData MetallicSetup(float4 uvs) { return EngineMetallicSurface(Albedo(uvs), MetallicGloss(uvs.xy)); }
FragmentCommonData RoughnessSetup(float4 uvs) { return EngineMetallicSurface(Albedo(uvs), MetallicRough(uvs.xy)); }

// Moves the UVs by parallax, runs the alpha test and reads the material.
FragmentCommonData FragmentSetup(inout float4 uvs, float3 fromEye, float3 tangentViewDir, float4 basis[3], float3 worldPos)
{
    uvs = Parallax(uvs, tangentViewDir);
    float alpha = Alpha(uvs.xy);
#ifdef _ALPHATEST_ON
    clip(alpha - _Cutoff);
#endif
    FragmentCommonData s = UNITY_SETUP_BRDF_INPUT(uvs);
    s.diffColor = PreMultiplyAlpha(s.diffColor, alpha, s.oneMinusReflectivity, s.alpha);
    s.normalWorld = PerPixelWorldNormal(uvs, basis);
    s.eyeVec = NormalizePerPixelNormal(fromEye);
    s.posWorld = worldPos;
    return s;
}

#define FRAGMENT_SETUP(name) FragmentCommonData name = \
    FragmentSetup(i.tex, i.eyeVec.xyz, IN_VIEWDIR4PARALLAX(i), i.tangentToWorldAndPackedData, IN_WORLDPOS(i));
#define FRAGMENT_SETUP_FWDADD(name) FragmentCommonData name = \
    FragmentSetup(i.tex, i.eyeVec.xyz, IN_VIEWDIR4PARALLAX_FWDADD(i), i.tangentToWorldAndLightDir, i.posWorld);

// --- Indirect light and output

float4 VertexGIForward(VertexInput v, float3 worldPos, float3 normal)
{
#if UNITY_SHOULD_SAMPLE_SH
    return float4(ShadeSHPerVertex(normal, 0), 0);
#else
    return 0;
#endif
}

UnityGI FragmentGI(float3 worldPos, float occlusion, float4 ambient, float attenuation, float smoothness,
    float3 normal, float3 fromEye, UnityLight light, bool reflections = true)
{
    UnityGIInput data = (UnityGIInput)0;
    data.light = light;
    data.worldPos = worldPos;
    data.worldViewDir = -fromEye;
    data.atten = attenuation;
    data.ambient = ambient.rgb;
    data.probeHDR[0] = unity_SpecCube0_HDR;
    return UnityGlobalIllumination(data, occlusion, smoothness, normal, reflections);
}

UnityGI FragmentGI(FragmentCommonData s, float occlusion, float4 ambient, float attenuation, UnityLight light,
    bool reflections = true)
{
    return FragmentGI(s.posWorld, occlusion, ambient, attenuation, s.smoothness, s.normalWorld, s.eyeVec, light, reflections);
}

float3 EngineShadeStandard(FragmentCommonData s, UnityLight light, UnityIndirect indirect)
{
    return UNITY_BRDF_PBS(s.diffColor, s.specColor, s.oneMinusReflectivity, s.smoothness, s.normalWorld, -s.eyeVec, light, indirect).rgb;
}

float4 OutputForward(float4 color, float alpha)
{
#if defined(_ALPHABLEND_ON) || defined(_ALPHAPREMULTIPLY_ON)
    return float4(color.rgb, alpha);
#else
    return float4(color.rgb, 1);
#endif
}

// --- The base pass

struct VertexOutputForwardBase
{
    float4 pos : SV_POSITION;
    float4 tex : TEXCOORD0;
    // w is for fog.
    float4 eyeVec : TEXCOORD1;
    float4 tangentToWorldAndPackedData[3] : TEXCOORD2;
    float4 ambientOrLightmapUV : TEXCOORD5;
    UNITY_LIGHTING_COORDS(6, 7)
#ifdef _PARALLAXMAP
    float3 posWorld : TEXCOORD8;
#endif
};

VertexOutputForwardBase vertForwardBase(VertexInput v)
{
    float3 worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
    VertexOutputForwardBase o = (VertexOutputForwardBase)0;
    o.pos = UnityObjectToClipPos(v.vertex.xyz);
    o.tex = TexCoords(v);
    o.eyeVec.xyz = NormalizePerVertexNormal(worldPos - _WorldSpaceCameraPos);
#ifdef _PARALLAXMAP
    EnginePackBasis(v, EngineTangentViewDir(v), o.tangentToWorldAndPackedData);
    o.posWorld = worldPos;
#else
    EnginePackBasis(v, worldPos, o.tangentToWorldAndPackedData);
#endif
    o.ambientOrLightmapUV = VertexGIForward(v, worldPos, o.tangentToWorldAndPackedData[2].xyz);
    UNITY_TRANSFER_LIGHTING(o, v.uv1)
    UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(o, o.pos);
    return o;
}

float4 fragForwardBaseInternal(VertexOutputForwardBase i)
{
    FRAGMENT_SETUP(s)
    UNITY_LIGHT_ATTENUATION(attenuation, i, s.posWorld)
    UnityGI gi = FragmentGI(s, Occlusion(i.tex.xy), i.ambientOrLightmapUV, attenuation, MainLight());
    float3 color = EngineShadeStandard(s, gi.light, gi.indirect) + Emission(i.tex.xy);
    UNITY_APPLY_FOG(i.eyeVec.w, color);
    return OutputForward(float4(color, 1), s.alpha);
}

float4 fragForwardBase(VertexOutputForwardBase i) : SV_Target { return fragForwardBaseInternal(i); }

// --- The pass for each further light

struct VertexOutputForwardAdd
{
    float4 pos : SV_POSITION;
    float4 tex : TEXCOORD0;
    // w is for fog.
    float4 eyeVec : TEXCOORD1;
    float4 tangentToWorldAndLightDir[3] : TEXCOORD2;
    float3 posWorld : TEXCOORD5;
    UNITY_LIGHTING_COORDS(6, 7)
#ifdef _PARALLAXMAP
    float3 viewDirForParallax : TEXCOORD8;
#endif
};

VertexOutputForwardAdd vertForwardAdd(VertexInput v)
{
    VertexOutputForwardAdd o = (VertexOutputForwardAdd)0;
    o.pos = UnityObjectToClipPos(v.vertex.xyz);
    o.tex = TexCoords(v);
    o.posWorld = mul(unity_ObjectToWorld, v.vertex).xyz;
    o.eyeVec.xyz = NormalizePerVertexNormal(o.posWorld - _WorldSpaceCameraPos);
    EnginePackBasis(v, NormalizePerVertexNormal(UnityWorldSpaceLightDir(o.posWorld)), o.tangentToWorldAndLightDir);
#ifdef _PARALLAXMAP
    o.viewDirForParallax = EngineTangentViewDir(v);
#endif
    UNITY_TRANSFER_LIGHTING(o, v.uv1)
    UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(o, o.pos);
    return o;
}

float4 fragForwardAddInternal(VertexOutputForwardAdd i)
{
    FRAGMENT_SETUP_FWDADD(s)
    UNITY_LIGHT_ATTENUATION(attenuation, i, s.posWorld)
    float3 color = EngineShadeStandard(s, AdditiveLight(IN_LIGHTDIR_FWDADD(i), attenuation), ZeroIndirect());
    UNITY_APPLY_FOG_COLOR(i.eyeVec.w, color, float3(0, 0, 0));
    return OutputForward(float4(color, 1), s.alpha);
}

float4 fragForwardAdd(VertexOutputForwardAdd i) : SV_Target { return fragForwardAddInternal(i); }

// Deferred passes are never built, but shared includes name this type in their signatures.
#define VertexOutputDeferred VertexOutputForwardBase

#endif
