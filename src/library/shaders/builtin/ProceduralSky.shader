// Stands in for the default sky: single scattering in the air of a planet of radius 1, after
// Sean O'Neil, "Accurate Atmospheric Scattering" (GPU Gems 2), for each pixel.
Shader "Skybox/Procedural"
{
    Properties
    {
        [KeywordEnum(None, Simple, High Quality)] _SunDisk ("Sun", Float) = 2
        _SunSize ("Sun Size", Range(0, 1)) = 0.04
        _SunSizeConvergence ("Sun Sharpness", Range(1, 10)) = 5
        _AtmosphereThickness ("Atmosphere", Range(0, 5)) = 1
        _SkyTint ("Sky Tint", Color) = (0.5, 0.5, 0.5, 1)
        _GroundColor ("Ground", Color) = (0.369, 0.349, 0.341, 1)
        _Exposure ("Exposure", Range(0, 8)) = 1.3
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
            #pragma multi_compile_local _SUNDISK_NONE _SUNDISK_SIMPLE _SUNDISK_HIGH_QUALITY
            #include "UnityCG.cginc"

            float4 _LightColor0, _SkyTint, _GroundColor;
            float _SunSize, _SunSizeConvergence, _AtmosphereThickness, _Exposure;

            static const float AIR_HEIGHT = 0.025;
            static const float SCALE_HEIGHT = 0.25;
            static const float EYE_HEIGHT = 0.0001;
            static const float MIE = 0.001;
            static const float SUN_POWER = 20;
            static const float HORIZON_WIDTH = 0.02;

            struct Varyings
            {
                float4 position : SV_POSITION;
                float3 direction : TEXCOORD0;
            };

            Varyings vert(float4 vertex : POSITION)
            {
                Varyings o;
                o.position = UnityObjectToClipPos(vertex);
                o.direction = mul((float3x3)unity_ObjectToWorld, vertex.xyz);
                return o;
            }

            // O'Neil's fit of how much air lies along a ray that leaves the ground at this angle.
            float AirAlong(float cosine)
            {
                float x = 1 - cosine;
                return SCALE_HEIGHT * exp((((5.25 * x - 6.8) * x + 3.83) * x + 0.459) * x - 0.00287);
            }

            float Density(float height) { return exp(-height / (AIR_HEIGHT * SCALE_HEIGHT)); }

            float3 Surviving(float air, float3 rayleigh)
            {
                return exp(-clamp(air, 0, 50) * 4 * UNITY_PI * (rayleigh + MIE));
            }

            // The sunlight that reaches the air along an upward ray, and from there the eye.
            float3 SkyLight(float3 ray, float3 sun, float3 rayleigh)
            {
                float stride = (sqrt(AIR_HEIGHT * (2 + AIR_HEIGHT) + ray.y * ray.y) - ray.y) / 2;
                float wholeRay = Density(EYE_HEIGHT) * AirAlong(ray.y);
                float3 sum = 0;
                for (int index = 0; index < 2; index++)
                {
                    float3 place = float3(0, 1 + EYE_HEIGHT, 0) + ray * stride * (index + 0.5);
                    float3 up = normalize(place);
                    float density = Density(length(place) - 1);
                    float air = wholeRay + density * (AirAlong(dot(sun, up)) - AirAlong(dot(ray, up)));
                    sum += Surviving(air, rayleigh) * density * stride / AIR_HEIGHT;
                }
                return sum;
            }

            float3 Ground(float3 ray, float3 sun, float3 rayleigh, float3 albedo)
            {
                float reach = EYE_HEIGHT / max(-ray.y, 0.001);
                float3 eye = float3(0, 1 + EYE_HEIGHT, 0);
                float3 hit = eye + ray * reach;
                float toEye = AirAlong(-dot(ray, hit));
                float density = Density(length(eye + ray * reach / 4) - 1);
                float air = density * (AirAlong(dot(sun, hit)) + toEye) - exp(-EYE_HEIGHT / SCALE_HEIGHT) * toEye;
                float3 haze = (rayleigh + MIE) * SUN_POWER * density * reach / (2 * AIR_HEIGHT);
                return Surviving(air, rayleigh) * (haze + albedo);
            }

            float3 SunDisk(float3 ray, float3 sun, float3 light)
            {
                float3 color = _LightColor0.rgb / clamp(length(_LightColor0.rgb), 0.25, 1);
                float3 scattered = light * MIE * SUN_POWER;
            #if defined(_SUNDISK_SIMPLE)
                float disk = 1 - smoothstep(0, _SunSize, distance(sun, ray));
                return 27 * color * saturate(scattered * 400 * SUN_POWER) * disk * disk;
            #elif defined(_SUNDISK_NONE)
                return 0;
            #else
                // The Cornette-Shanks phase function, with an exponent that sets the sun's size.
                float g = 0.99;
                float cosine = pow(saturate(dot(sun, ray)), _SunSizeConvergence);
                float spread = max(pow(1 + g * g - 2 * g * cosine, 10 * pow(_SunSize, 0.65)), 0.0001);
                return 15 * color * saturate(scattered) * 1.5 * (1 - g * g) / (2 + g * g) * (1 + cosine * cosine) / spread;
            #endif
            }

            float4 frag(Varyings i) : SV_Target
            {
                float3 ray = normalize(i.direction);
                float3 sun = _WorldSpaceLightPos0.xyz;
            #ifdef UNITY_COLORSPACE_GAMMA
                float3 tint = _SkyTint.rgb;
                float3 albedo = _GroundColor.rgb * _GroundColor.rgb;
            #else
                float3 tint = pow(_SkyTint.rgb, 1 / 2.2);
                float3 albedo = _GroundColor.rgb;
            #endif
                // In micrometres. The tint shortens a channel's wavelength, so that it scatters more.
                float3 wavelength = float3(0.65, 0.57, 0.475) + 0.3 * (0.5 - tint);
                float3 rayleigh = 0.0025 * pow(_AtmosphereThickness, 2.5) / pow(wavelength, 4);

                float3 light = SkyLight(normalize(float3(ray.x, max(ray.y, 0.000001), ray.z)), sun, rayleigh);
                float3 color = light * rayleigh * SUN_POWER * 0.75 * (1 + dot(sun, ray) * dot(sun, ray));
                if (ray.y < 0) color = lerp(color, Ground(ray, sun, rayleigh, albedo), saturate(-ray.y / HORIZON_WIDTH));
                color *= _Exposure;
                if (ray.y > 0) color += SunDisk(ray, sun, light);
            #ifdef UNITY_COLORSPACE_GAMMA
                color = sqrt(color);
            #endif
                return float4(color, 1);
            }
            ENDCG
        }
    }
}
