// The program of Sprites/Default, which other sprite shaders build on.
#ifndef UNITY_SPRITES_INCLUDED
#define UNITY_SPRITES_INCLUDED

#include "UnityCG.cginc"

float4 _Color, _RendererColor;
float2 _Flip;
float _EnableExternalAlpha;
sampler2D _MainTex, _AlphaTex;

struct appdata_t
{
    float4 vertex : POSITION;
    float4 color : COLOR;
    float2 texcoord : TEXCOORD0;
};

struct v2f
{
    float4 vertex : SV_POSITION;
    float4 color : COLOR;
    float2 texcoord : TEXCOORD0;
};

float4 UnityFlipSprite(float3 position, float2 flip) { return float4(position.xy * flip, position.z, 1); }

v2f SpriteVert(appdata_t v)
{
    v2f o;
    o.vertex = UnityObjectToClipPos(UnityFlipSprite(v.vertex.xyz, _Flip).xyz);
#ifdef PIXELSNAP_ON
    o.vertex = UnityPixelSnap(o.vertex);
#endif
    o.color = v.color * _Color * _RendererColor;
    o.texcoord = v.texcoord;
    return o;
}

float4 SampleSpriteTexture(float2 uv)
{
    float4 texel = tex2D(_MainTex, uv);
#if ETC1_EXTERNAL_ALPHA
    texel.a = lerp(texel.a, tex2D(_AlphaTex, uv).r, _EnableExternalAlpha);
#endif
    return texel;
}

// The result is premultiplied.
float4 SpriteFrag(v2f i) : SV_Target
{
    float4 color = SampleSpriteTexture(i.texcoord) * i.color;
    return float4(color.rgb * color.a, color.a);
}

#endif
