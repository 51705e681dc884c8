// The general helpers: spaces, vertex lights, colour, packing, the screen, shadow casters and fog.
// Many macros expect the vertex to be named `v`, and some end in a semicolon that callers rely on.
#ifndef UNITY_CG_INCLUDED
#define UNITY_CG_INCLUDED

#include "UnityShaderUtilities.cginc"
#include "UnityInstancing.cginc"
#include "shared/Ambient.hlsl"
#include "shared/Color.hlsl"
#include "shared/Depth.hlsl"
#include "shared/Normals.hlsl"

#define UNITY_PI 3.14159265359
#define UNITY_TWO_PI 6.28318530718
#define UNITY_FOUR_PI 12.56637061436
#define UNITY_HALF_PI 1.57079632679
#define UNITY_INV_PI 0.31830988618
#define UNITY_INV_TWO_PI 0.15915494309
#define UNITY_INV_FOUR_PI 0.07957747155
#define UNITY_INV_HALF_PI 0.63661977237
#define UNITY_HALF_MIN 6.103515625e-5

// --- Vertices

struct appdata_base
{
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct appdata_tan
{
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct appdata_full
{
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    float4 texcoord1 : TEXCOORD1;
    float4 texcoord2 : TEXCOORD2;
    float4 texcoord3 : TEXCOORD3;
    float4 color : COLOR;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

#define TRANSFORM_TEX(uv, name) (uv.xy * name##_ST.xy + name##_ST.zw)
#define TRANSFORM_UV(index) v.texcoord.xy
#define SCALED_NORMAL v.normal
#define TANGENT_SPACE_ROTATION \
    float3 binormal = cross(normalize(v.normal), normalize(v.tangent.xyz)) * v.tangent.w; \
    float3x3 rotation = float3x3(v.tangent.xyz, binormal, v.normal)

float2 MultiplyUV(float4x4 transform, float2 uv) { return mul(transform, float4(uv, 0, 0)).xy; }

// --- Spaces

float4 UnityWorldToClipPos(float3 position) { return mul(unity_MatrixVP, float4(position, 1)); }
float4 UnityViewToClipPos(float3 position) { return mul(UNITY_MATRIX_P, float4(position, 1)); }
float3 UnityWorldToViewPos(float3 position) { return mul(unity_MatrixV, float4(position, 1)).xyz; }
float3 UnityObjectToViewPos(float3 position)
{
    return mul(unity_MatrixV, mul(unity_ObjectToWorld, float4(position, 1))).xyz;
}

float3 UnityObjectToWorldDir(float3 direction) { return normalize(mul((float3x3)unity_ObjectToWorld, direction)); }
float3 UnityWorldToObjectDir(float3 direction) { return normalize(mul((float3x3)unity_WorldToObject, direction)); }
float3 UnityObjectToWorldNormal(float3 normal) { return normalize(mul(normal, (float3x3)unity_WorldToObject)); }
float2 TransformViewToProjection(float2 offset) { return mul((float2x2)UNITY_MATRIX_P, offset); }
float3 TransformViewToProjection(float3 offset) { return mul((float3x3)UNITY_MATRIX_P, offset); }

// Toward the light, not normalised.
float3 UnityWorldSpaceLightDir(float3 worldPos) { return _WorldSpaceLightPos0.xyz - worldPos * _WorldSpaceLightPos0.w; }
float3 WorldSpaceLightDir(float4 vertex) { return UnityWorldSpaceLightDir(mul(unity_ObjectToWorld, vertex).xyz); }
float3 ObjSpaceLightDir(float4 vertex)
{
    return mul(unity_WorldToObject, _WorldSpaceLightPos0).xyz - vertex.xyz * _WorldSpaceLightPos0.w;
}

// Toward the camera, not normalised.
float3 UnityWorldSpaceViewDir(float3 worldPos) { return _WorldSpaceCameraPos - worldPos; }
float3 WorldSpaceViewDir(float4 vertex) { return _WorldSpaceCameraPos - mul(unity_ObjectToWorld, vertex).xyz; }
float3 ObjSpaceViewDir(float4 vertex)
{
    return mul(unity_WorldToObject, float4(_WorldSpaceCameraPos, 1)).xyz - vertex.xyz;
}

// --- Colour

#ifdef UNITY_COLORSPACE_GAMMA
bool IsGammaSpace() { return true; }
#define unity_ColorSpaceGrey float4(0.5, 0.5, 0.5, 0.5)
#define unity_ColorSpaceDouble float4(2, 2, 2, 2)
#define unity_ColorSpaceDielectricSpec float4(0.220916301, 0.220916301, 0.220916301, 0.779083699)
#define unity_ColorSpaceLuminance float4(0.22, 0.707, 0.071, 0)
#else
bool IsGammaSpace() { return false; }
#define unity_ColorSpaceGrey float4(0.214041144, 0.214041144, 0.214041144, 0.5)
#define unity_ColorSpaceDouble float4(4.5947938, 4.5947938, 4.5947938, 2)
#define unity_ColorSpaceDielectricSpec float4(0.04, 0.04, 0.04, 0.96)
#define unity_ColorSpaceLuminance float4(0.0396819152, 0.45802179, 0.00609653955, 1)
#endif

float GammaToLinearSpaceExact(float value) { return EngineSrgbToLinear(value); }
float LinearToGammaSpaceExact(float value) { return EngineLinearToSrgb(value); }
float3 GammaToLinearSpace(float3 color) { return EngineFastSrgbToLinear(color); }
float3 LinearToGammaSpace(float3 color) { return EngineFastLinearToSrgb(color); }
float Luminance(float3 color) { return dot(color, unity_ColorSpaceLuminance.rgb); }
float LinearRgbToLuminance(float3 color) { return EngineLuminance(color); }

#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1.0

// --- Ambient and vertex lights

#if defined(LIGHTPROBE_SH) && !defined(UNITY_PASS_FORWARDADD) && !defined(UNITY_PASS_SHADOWCASTER)
#define UNITY_SHOULD_SAMPLE_SH 1
#else
#define UNITY_SHOULD_SAMPLE_SH 0
#endif

float3 SHEvalLinearL0L1(float4 normal) { return EngineAmbientL0L1(normal); }
float3 SHEvalLinearL2(float4 normal) { return EngineAmbientL2(normal.xyz); }
float3 ShadeSH9(float4 normal) { return ENGINE_FROM_LINEAR(EngineAmbientL0L1(normal) + EngineAmbientL2(normal.xyz)); }
float3 ShadeSH12Order(float4 normal) { return ENGINE_FROM_LINEAR(EngineAmbientL0L1(normal)); }
float3 ShadeSH3Order(float4 normal) { return ENGINE_FROM_LINEAR(EngineAmbientL2(normal.xyz)); }

// Diffuse light from four point lights, one in each component of the float4 arguments.
float3 Shade4PointLights(float4 lightX, float4 lightY, float4 lightZ,
    float3 color0, float3 color1, float3 color2, float3 color3, float4 falloff, float3 position, float3 normal)
{
    float4 x = lightX - position.x;
    float4 y = lightY - position.y;
    float4 z = lightZ - position.z;
    float4 squaredDistance = max(x * x + y * y + z * z, 1e-6);
    float4 facing = max((x * normal.x + y * normal.y + z * normal.z) * rsqrt(squaredDistance), 0);
    float4 lit = facing / (1 + squaredDistance * falloff);
    return color0 * lit.x + color1 * lit.y + color2 * lit.z + color3 * lit.w;
}

// Ambient plus diffuse light at an object-space vertex of a Vertex pass.
float3 ShadeVertexLightsFull(float4 vertex, float3 normal, int lightCount, bool spotCones)
{
    float3 viewPos = UnityObjectToViewPos(vertex.xyz);
    float3 viewNormal = normalize(mul((float3x3)unity_MatrixITMV, normal));
    float3 total = UNITY_LIGHTMODEL_AMBIENT.rgb;
    for (int i = 0; i < lightCount; i++)
    {
        float3 offset = unity_LightPosition[i].xyz - viewPos * unity_LightPosition[i].w;
        float squaredDistance = max(dot(offset, offset), 1e-6);
        float3 toLight = offset * rsqrt(squaredDistance);
        float4 falloff = unity_LightAtten[i];
        float lit = max(dot(viewNormal, toLight), 0) / (1 + squaredDistance * falloff.z);
        if (spotCones) lit *= saturate((max(dot(toLight, unity_SpotDirection[i].xyz), 0) - falloff.x) * falloff.y);
        total += unity_LightColor[i].rgb * lit;
    }
    return total;
}

float3 ShadeVertexLights(float4 vertex, float3 normal) { return ShadeVertexLightsFull(vertex, normal, 4, false); }

struct v2f_vertex_lit
{
    float2 uv : TEXCOORD0;
    float4 diff : COLOR0;
    float4 spec : COLOR1;
};

float4 VertexLight(v2f_vertex_lit lit, sampler2D albedo)
{
    float4 texel = tex2D(albedo, lit.uv);
    return texel * lit.diff + float4(lit.spec.rgb * texel.a, 0);
}

// --- High dynamic range and lightmap encodings

#define LIGHTMAP_RGBM_SCALE 5.0
#define EMISSIVE_RGBM_SCALE 97.0
float4 unity_Lightmap_HDR, unity_DynamicLightmap_HDR;

// Alpha is the smallest 8-bit multiplier that brings the colour into 0..1.
float4 UnityEncodeRGBM(float3 color, float range)
{
    float3 scaled = color / range;
    float multiplier = ceil(max(max(scaled.r, scaled.g), max(scaled.b, 0.02)) * 255) / 255;
    return float4(scaled / multiplier, multiplier);
}

float3 DecodeHDR(float4 texel, float4 decode) { return EngineDecodeHdr(texel, decode); }
float3 DecodeHDR(float4 texel, float4 decode, int isGamma)
{
    return texel.rgb * decode.x * pow(lerp(1, texel.a, decode.w), isGamma ? 1 : decode.y);
}

float3 DecodeLightmapRGBM(float4 texel, float4 decode) { return EngineDecodeHdr(texel, float4(decode.xyz, 1)); }
float3 DecodeLightmapDoubleLDR(float4 texel, float4 decode) { return texel.rgb * decode.x; }
float3 DecodeLightmap(float4 texel, float4 decode = 0) { return texel.rgb; }
float3 DecodeRealtimeLightmap(float4 texel)
{
    return pow(texel.rgb * texel.a * unity_DynamicLightmap_HDR.x, unity_DynamicLightmap_HDR.y);
}

float3 DecodeDirectionalLightmap(float3 color, float4 direction, float3 normal)
{
    return color * (dot(normal, direction.xyz - 0.5) + 0.5) / max(direction.w, 1e-4);
}

// --- Numbers and normals in 8-bit channels

// Spreads a value in 0..1 (1 excluded) over the channels, as digits in base 255.
float4 EncodeFloatRGBA(float value)
{
    float4 digits = frac(value * float4(1, 255, 65025, 16581375));
    return digits - digits.yzww / 255;
}

float2 EncodeFloatRG(float value)
{
    float2 digits = frac(value * float2(1, 255));
    return float2(digits.x - digits.y / 255, digits.y);
}

float DecodeFloatRGBA(float4 digits) { return dot(digits, 1 / float4(1, 255, 65025, 16581375)); }
float DecodeFloatRG(float2 digits) { return digits.x + digits.y / 255; }

// A stereographic projection of a view-space normal.
float2 EncodeViewNormalStereo(float3 normal) { return normal.xy / ((normal.z + 1) * 1.7777) * 0.5 + 0.5; }
float3 DecodeViewNormalStereo(float4 texel)
{
    float2 projected = (texel.xy * 2 - 1) * 1.7777;
    float scale = 2 / (dot(projected, projected) + 1);
    return float3(projected * scale, scale - 1);
}

float4 EncodeDepthNormal(float depth, float3 normal) { return float4(EncodeViewNormalStereo(normal), EncodeFloatRG(depth)); }
void DecodeDepthNormal(float4 texel, out float depth, out float3 normal)
{
    depth = DecodeFloatRG(texel.zw);
    normal = DecodeViewNormalStereo(texel);
}

float3 UnpackNormal(float4 texel) { return EngineUnpackNormal(texel, 1); }
float3 UnpackNormalmapRGorAG(float4 texel) { return EngineUnpackNormal(texel, 1); }
float3 UnpackNormalWithScale(float4 texel, float scale) { return EngineUnpackNormal(texel, scale); }
float3 UnpackNormalDXT5nm(float4 texel) { return EngineNormalFromXY(texel.ag, 1); }
float2 ParallaxOffset(float height, float amplitude, float3 viewDir) { return EngineParallaxOffset(height, amplitude, viewDir); }
float4 PackHeightmap(float height) { return height; }
float UnpackHeightmap(float4 texel) { return texel.r; }

// --- Depth and the screen

float Linear01Depth(float depth) { return EngineLinear01Depth(depth, _ZBufferParams); }
float LinearEyeDepth(float depth) { return EngineLinearEyeDepth(depth, _ZBufferParams); }

#define DECODE_EYEDEPTH LinearEyeDepth
#define COMPUTE_EYEDEPTH(depth) depth = -UnityObjectToViewPos(v.vertex).z
#define COMPUTE_DEPTH_01 -(UnityObjectToViewPos(v.vertex).z * _ProjectionParams.w)
#define COMPUTE_VIEW_NORMAL normalize(mul((float3x3)unity_MatrixITMV, v.normal))
#define UNITY_TRANSFER_DEPTH(output)
#define UNITY_OUTPUT_DEPTH(input) return 0
#define V2F_SCREEN_TYPE float4

// xy / w is the screen UV, from the bottom left.
float4 ComputeScreenPos(float4 clipPos)
{
    return float4((float2(clipPos.x, clipPos.y * _ProjectionParams.x) + clipPos.w) * 0.5, clipPos.zw);
}

float4 ComputeNonStereoScreenPos(float4 clipPos) { return ComputeScreenPos(clipPos); }

// xy / w is the UV in a grabbed picture.
float4 ComputeGrabScreenPos(float4 clipPos)
{
    return float4((float2(clipPos.x, -clipPos.y) + clipPos.w) * 0.5, clipPos.zw);
}

// Moves a clip-space position a whole number of pixels from the screen's centre.
float4 UnityPixelSnap(float4 clipPos)
{
    float2 toPixels = _ScreenParams.xy * 0.5 / clipPos.w;
    return float4(round(clipPos.xy * toPixels) / toPixels, clipPos.zw);
}

float2 UnityStereoScreenSpaceUVAdjust(float2 uv, float4 tiling) { return uv * tiling.xy + tiling.zw; }
float4 UnityStereoScreenSpaceUVAdjust(float4 uvs, float4 tiling) { return uvs * tiling.xyxy + tiling.zwzw; }
#define UnityStereoScreenSpaceUVAdjustInternal UnityStereoScreenSpaceUVAdjust
#define TransformStereoScreenSpaceTex(uv, w) uv
#define UnityStereoTransformScreenSpaceTex(uv) uv
#define UnityStereoClamp(uv, tiling) uv

// --- Image effects

struct appdata_img
{
    float4 vertex : POSITION;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct v2f_img
{
    float4 pos : SV_POSITION;
    float2 uv : TEXCOORD0;
};

v2f_img vert_img(appdata_img v)
{
    v2f_img o;
    o.pos = UnityObjectToClipPos(v.vertex.xyz);
    o.uv = v.texcoord;
    return o;
}

// --- Shadow casters. Every shadow map is a depth map.

#define SHADOWS_CUBE_IN_DEPTH_TEX
float4 UnityEncodeCubeShadowDepth(float depth) { return depth; }
float UnityDecodeCubeShadowDepth(float4 texel) { return texel.r; }

// Shrinks the caster along its normal, most where the light grazes it.
float4 UnityClipSpaceShadowCasterPos(float4 vertex, float3 normal)
{
    float4 worldPos = mul(unity_ObjectToWorld, vertex);
    if (unity_LightShadowBias.z != 0)
    {
        float3 worldNormal = UnityObjectToWorldNormal(normal);
        float cosine = dot(worldNormal, normalize(UnityWorldSpaceLightDir(worldPos.xyz)));
        worldPos -= float4(worldNormal * unity_LightShadowBias.z * sqrt(saturate(1 - cosine * cosine)), 0);
    }
    return mul(unity_MatrixVP, worldPos);
}

float4 UnityClipSpaceShadowCasterPos(float3 vertex, float3 normal)
{
    return UnityClipSpaceShadowCasterPos(float4(vertex, 1), normal);
}

// Pushes the caster away from the light, and keeps it from being cut by the near plane.
float4 UnityApplyLinearShadowBias(float4 clipPos)
{
    float depth = clipPos.z + clamp(unity_LightShadowBias.x / clipPos.w, -1, 0);
    return float4(clipPos.xy, lerp(depth, min(depth, clipPos.w), unity_LightShadowBias.y), clipPos.w);
}

#define V2F_SHADOW_CASTER_NOPOS
#define V2F_SHADOW_CASTER_NOPOS_IS_EMPTY
#define V2F_SHADOW_CASTER float4 pos : SV_POSITION
#define TRANSFER_SHADOW_CASTER_NOPOS(o, clipPos) \
    clipPos = UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(v.vertex, v.normal));
#define TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(o, clipPos) \
    clipPos = UnityApplyLinearShadowBias(UnityObjectToClipPos(v.vertex.xyz));
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET(o) TRANSFER_SHADOW_CASTER_NOPOS(o, o.pos)
#define TRANSFER_SHADOW_CASTER(o) TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(o, o.pos)
#define SHADOW_CASTER_FRAGMENT(i) return 0;

// --- Fog. Its mode is a uniform, so one program serves every mode.

#define UNITY_Z_0_FAR_FROM_CLIPSPACE(clipZ) EngineFogDepth(clipZ, _ProjectionParams)
#define UNITY_CALC_FOG_FACTOR(clipZ) UNITY_CALC_FOG_FACTOR_RAW(UNITY_Z_0_FAR_FROM_CLIPSPACE(clipZ))
#define UNITY_FOG_COORDS_PACKED(index, type) type fogCoord : TEXCOORD##index;
#define UNITY_FOG_LERP_COLOR(color, fog, factor) color.rgb = lerp((fog).rgb, (color).rgb, saturate(factor))

#if defined(ENGINE_FOG) && !defined(UNITY_PASS_SHADOWCASTER)
#include "shared/Engine.hlsl"
#define UNITY_FOG_COORDS(index) UNITY_FOG_COORDS_PACKED(index, float)
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = EngineFogFactor(depth)
#define ENGINE_READ_FOG(varying) float _unity_fogCoord = varying
#if SHADER_TARGET >= 30
#define ENGINE_WRITE_FOG(varying, clipPos) varying = (clipPos).z
#define UNITY_APPLY_FOG_COLOR(coord, color, fog) \
    UNITY_CALC_FOG_FACTOR((coord).x); UNITY_FOG_LERP_COLOR(color, fog, unityFogFactor)
#else
// The factor is per vertex. A shader that never writes it must still be clear without fog.
#define ENGINE_WRITE_FOG(varying, clipPos) UNITY_CALC_FOG_FACTOR((clipPos).z); varying = unityFogFactor
#define UNITY_APPLY_FOG_COLOR(coord, color, fog) color.rgb = EngineApplyFog((color).rgb, (fog).rgb, (coord).x)

// `clear` is the share of the colour that the vertex stage found to survive.
float3 EngineApplyFog(float3 color, float3 fog, float clear)
{
    if (engine_FogMode.x == 0) return color;
    return lerp(fog, color, saturate(clear));
}
#endif
#else
#define UNITY_FOG_COORDS(index)
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = 0
#define ENGINE_READ_FOG(varying)
#define ENGINE_WRITE_FOG(varying, clipPos)
#define UNITY_APPLY_FOG_COLOR(coord, color, fog)
#endif

#ifdef UNITY_PASS_FORWARDADD
#define UNITY_APPLY_FOG(coord, color) UNITY_APPLY_FOG_COLOR(coord, color, float4(0, 0, 0, 0))
#else
#define UNITY_APPLY_FOG(coord, color) UNITY_APPLY_FOG_COLOR(coord, color, unity_FogColor)
#endif
#define UNITY_TRANSFER_FOG(o, clipPos) ENGINE_WRITE_FOG(o.fogCoord.x, clipPos)
#define UNITY_EXTRACT_FOG(i) ENGINE_READ_FOG(i.fogCoord)

// --- For pasted copies of the code that Unity generates for surface shaders

// With fog in the tangent basis, the binormal makes way for it and only its sign travels.
#define UNITY_TRANSFER_FOG_COMBINED_WITH_TSPACE(o, clipPos) \
    o.tSpace1.y = tangentSign; ENGINE_WRITE_FOG(o.tSpace2.y, clipPos)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_WORLD_POS(o, clipPos) ENGINE_WRITE_FOG(o.worldPos.w, clipPos)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(o, clipPos) ENGINE_WRITE_FOG(o.eyeVec.w, clipPos)
#define UNITY_EXTRACT_FOG_FROM_TSPACE(i) ENGINE_READ_FOG(i.tSpace2.y)
#define UNITY_EXTRACT_FOG_FROM_WORLD_POS(i) ENGINE_READ_FOG(i.worldPos.w)
#define UNITY_EXTRACT_FOG_FROM_EYE_VEC(i) ENGINE_READ_FOG(i.eyeVec.w)
#define UNITY_EXTRACT_TBN(i) \
    float3 _unity_tbn_0 = i.tSpace0.xyz, _unity_tbn_1 = i.tSpace1.xyz, _unity_tbn_2 = i.tSpace2.xyz
#define UNITY_RECONSTRUCT_TBN(i) UNITY_EXTRACT_TBN(i); EngineRebuildBinormal(_unity_tbn_0, _unity_tbn_1, _unity_tbn_2)

// The rows hold tangent, binormal and normal as columns, with the binormal's sign in y.y.
void EngineRebuildBinormal(inout float3 x, inout float3 y, inout float3 z)
{
    float3 binormal = cross(float3(x.z, y.z, z.z), float3(x.x, y.x, z.x)) * y.y;
    x.y = binormal.x;
    y.y = binormal.y;
    z.y = binormal.z;
}

// Objects never fade between levels of detail.
#define UNITY_DITHER_CROSSFADE_COORDS
#define UNITY_DITHER_CROSSFADE_COORDS_IDX(index)
#define UNITY_TRANSFER_DITHER_CROSSFADE(o, vertex)
#define UNITY_TRANSFER_DITHER_CROSSFADE_HPOS(o, clipPos)
#define UNITY_APPLY_DITHER_CROSSFADE(pixel)

#endif
