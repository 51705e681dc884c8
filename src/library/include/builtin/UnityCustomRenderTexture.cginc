// Shaders that fill a Custom Render Texture. They draw as image effects do, with one update zone
// that covers the target.
#ifndef UNITY_CUSTOM_TEXTURE_INCLUDED
#define UNITY_CUSTOM_TEXTURE_INCLUDED

#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"

// The texture's previous contents.
sampler2D _SelfTexture2D;
sampler3D _SelfTexture3D;
samplerCUBE _SelfTextureCube;

// z is the depth of a 3D texture, and w the slice or cube face being drawn.
float4 _CustomRenderTextureInfo;
#define _CustomRenderTextureWidth _ScreenParams.x
#define _CustomRenderTextureHeight _ScreenParams.y
#define _CustomRenderTextureDepth _CustomRenderTextureInfo.z
#define _CustomRenderTexture3DSlice _CustomRenderTextureInfo.w
#define _CustomRenderTextureCubeFace _CustomRenderTextureInfo.w
#define CustomRenderTextureIs3D (_CustomRenderTextureDepth > 1)
#define CustomRenderTexture3DTexcoordW \
    (CustomRenderTextureIs3D ? (_CustomRenderTexture3DSlice + 0.5) / _CustomRenderTextureDepth : 0)

struct appdata_init_customrendertexture
{
    float4 vertex : POSITION;
    float2 texcoord : TEXCOORD0;
};
#define appdata_customrendertexture appdata_init_customrendertexture

struct v2f_init_customrendertexture
{
    float4 vertex : SV_POSITION;
    float3 texcoord : TEXCOORD0;
    float3 direction : TEXCOORD1;
};

struct v2f_customrendertexture
{
    float4 vertex : SV_POSITION;
    float3 localTexcoord : TEXCOORD0;
    float3 globalTexcoord : TEXCOORD1;
    uint primitiveID : TEXCOORD2;
    float3 direction : TEXCOORD3;
};

float2 CustomRenderTextureRotate2D(float2 position, float angle)
{
    return position * cos(angle) + float2(-position.y, position.x) * sin(angle);
}

// The direction through a UV on the cube face being drawn: +x, -x, +y, -y, +z or -z.
float3 CustomRenderTextureComputeCubeDirection(float2 uv)
{
    float2 at = uv * 2 - 1;
    int face = _CustomRenderTextureCubeFace;
    float side = face % 2 == 0 ? 1 : -1;
    if (face < 2) return normalize(float3(side, -at.y, -side * at.x));
    if (face < 4) return normalize(float3(at.x, side, side * at.y));
    return normalize(float3(side * at.x, -at.y, side));
}

v2f_init_customrendertexture InitCustomRenderTextureVertexShader(appdata_init_customrendertexture v)
{
    v2f_init_customrendertexture o;
    o.vertex = UnityObjectToClipPos(v.vertex.xyz);
    o.texcoord = float3(v.texcoord, CustomRenderTexture3DTexcoordW);
    o.direction = CustomRenderTextureComputeCubeDirection(v.texcoord);
    return o;
}

v2f_customrendertexture CustomRenderTextureVertexShader(appdata_customrendertexture v)
{
    v2f_init_customrendertexture whole = InitCustomRenderTextureVertexShader(v);
    v2f_customrendertexture o = { whole.vertex, whole.texcoord, whole.texcoord, 0, whole.direction };
    return o;
}

#endif
