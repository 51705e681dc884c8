// Stands in for the skyboxes that show images. One pass serves all six sides.
// Also: Skybox/Panoramic
// Also: Skybox/6 Sided
// Also: Mobile/Skybox
Shader "Skybox/Cubemap"
{
    Properties
    {
        _Tint ("Tint", Color) = (0.5, 0.5, 0.5, 0.5) // unless Mobile
        [Gamma] _Exposure ("Exposure", Range(0, 8)) = 1 // unless Mobile
        _Rotation ("Rotation", Range(0, 360)) = 0 // unless Mobile
        [NoScaleOffset] _Tex ("Cube Map", Cube) = "grey" {} // if Cubemap
        [NoScaleOffset] _MainTex ("Panorama", 2D) = "grey" {} // if Panoramic
        [KeywordEnum(6 Frames Layout, Latitude Longitude Layout)] _Mapping ("Mapping", Float) = 1 // if Panoramic
        [Enum(360 Degrees, 0, 180 Degrees, 1)] _ImageType ("Extent", Float) = 0 // if Panoramic
        [ToggleUI] _MirrorOnBack ("Repeat Behind", Float) = 0 // if Panoramic
        [Enum(None, 0, Side by Side, 1, Over Under, 2)] _Layout ("Stereo Layout", Float) = 0 // if Panoramic
        [NoScaleOffset] _FrontTex ("+Z", 2D) = "grey" {} // if Sided|Mobile
        [NoScaleOffset] _BackTex ("-Z", 2D) = "grey" {} // if Sided|Mobile
        [NoScaleOffset] _LeftTex ("+X", 2D) = "grey" {} // if Sided|Mobile
        [NoScaleOffset] _RightTex ("-X", 2D) = "grey" {} // if Sided|Mobile
        [NoScaleOffset] _UpTex ("+Y", 2D) = "grey" {} // if Sided|Mobile
        [NoScaleOffset] _DownTex ("-Y", 2D) = "grey" {} // if Sided|Mobile
    }
    SubShader
    {
        Tags { "Queue" = "Background" "RenderType" = "Background" "PreviewType" = "Skybox" }
        Pass
        {
            Cull Off
            ZWrite Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_local _ _MAPPING_6_FRAMES_LAYOUT // if Panoramic
            #include "UnityCG.cginc"

            samplerCUBE _Tex;
            sampler2D _MainTex, _FrontTex, _BackTex, _LeftTex, _RightTex, _UpTex, _DownTex;
            float4 _Tint, _MainTex_TexelSize;
            float _Exposure, _Rotation, _ImageType, _MirrorOnBack, _Layout;

            struct Varyings
            {
                float4 position : SV_POSITION;
                float3 direction : TEXCOORD0;
            };

            Varyings vert(float4 vertex : POSITION)
            {
                Varyings o;
                o.position = UnityObjectToClipPos(vertex);
                o.direction = vertex.xyz;
                float2 turn = float2(cos(radians(_Rotation)), sin(radians(_Rotation))); // unless Mobile
                o.direction.xz = float2(dot(vertex.xz, turn), dot(vertex.zx, float2(turn.x, -turn.y))); // unless Mobile
                return o;
            }

            // The side that a direction points at, in the order +x, -x, +y, -y, +z, -z.
            int CubeSide(float3 d, out float2 uv)
            {
                float3 size = abs(d);
                int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
                float2 across = float2(d.x * sign(d.z), d.y);
                if (axis == 0) across = float2(-d.z * sign(d.x), d.y);
                if (axis == 1) across = float2(d.x, -d.z * sign(d.y));
                uv = 0.5 + 0.5 * across / size[axis];
                return 2 * axis + (d[axis] < 0 ? 1 : 0);
            }

            float3 SixImages(float3 direction)
            {
                float2 uv;
                int side = CubeSide(direction, uv);
                float4 sharpest = float4(uv, 0, 0);
                if (side == 0) return tex2Dlod(_LeftTex, sharpest).rgb;
                if (side == 1) return tex2Dlod(_RightTex, sharpest).rgb;
                if (side == 2) return tex2Dlod(_UpTex, sharpest).rgb;
                if (side == 3) return tex2Dlod(_DownTex, sharpest).rgb;
                if (side == 4) return tex2Dlod(_FrontTex, sharpest).rgb;
                return tex2Dlod(_BackTex, sharpest).rgb;
            }

            // Six sides in a row, a column or a cross: the image's shape tells which.
            float2 SixFramesUv(float3 direction)
            {
                float2 crossCells[6] = { float2(2, 1), float2(0, 1), float2(1, 2), float2(1, 0), float2(1, 1), float2(3, 1) };
                float2 uv;
                int side = CubeSide(direction, uv);
                float aspect = _MainTex_TexelSize.z / _MainTex_TexelSize.w;
                float2 grid = float2(4, 3);
                float2 cell = crossCells[side];
                if (aspect > 3.67)
                {
                    grid = float2(6, 1);
                    cell = float2(side, 0);
                }
                else if (aspect < 0.46)
                {
                    grid = float2(1, 6);
                    cell = float2(0, 5 - side);
                }
                else if (aspect <= 1)
                {
                    // An upright cross has its back at the bottom, upside down.
                    grid = float2(3, 4);
                    cell = side == 5 ? float2(1, 0) : cell + float2(0, 1);
                    if (side == 5) uv = 1 - uv;
                }
                float2 margin = 0.5 * _MainTex_TexelSize.xy * grid;
                return (cell + clamp(uv, margin, 1 - margin)) / grid;
            }

            float3 Panorama(float3 direction)
            {
            #ifdef _MAPPING_6_FRAMES_LAYOUT
                float2 uv = SixFramesUv(direction);
            #else
                float3 d = normalize(direction);
                float2 uv = float2(0.5 - atan2(d.z, d.x) / UNITY_TWO_PI, 1 - acos(d.y) / UNITY_PI);
                if (_ImageType != 0)
                {
                    if (uv.x > 0.5 && _MirrorOnBack == 0) return 0;
                    uv.x = frac(2 * uv.x);
                }
                // Of a stereo pair, the left eye's half.
                if (_Layout == 1) uv.x *= 0.5;
                if (_Layout == 2) uv.y = 0.5 + 0.5 * uv.y;
            #endif
                return tex2Dlod(_MainTex, float4(uv, 0, 0)).rgb;
            }

            float4 frag(Varyings i) : SV_Target
            {
                float3 color = texCUBE(_Tex, i.direction).rgb; // if Cubemap
                float3 color = Panorama(i.direction); // if Panoramic
                float3 color = SixImages(i.direction); // if Sided|Mobile
                color *= _Tint.rgb * unity_ColorSpaceDouble.rgb * _Exposure; // unless Mobile
                return float4(color, 1);
            }
            ENDCG
        }
    }
}
