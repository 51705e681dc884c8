// What the programs written for fixed-function passes share.
#pragma vertex vert
#pragma fragment frag
#include "UnityCG.cginc"

struct VertexLight
{
    float3 diffuse;
    float3 specular;
};

// Blinn-Phong from the eight vertex lights, which are given in view space.
VertexLight FixedFunctionLight(float4 vertex, float3 normal, float3 albedo, float shininess)
{
    float3 position = UnityObjectToViewPos(vertex.xyz);
    float3 viewNormal = normalize(mul((float3x3)UNITY_MATRIX_IT_MV, normal));
    VertexLight sum = (VertexLight)0;
    for (int index = 0; index < 8; index++)
    {
        float4 place = unity_LightPosition[index];
        float4 falloff = unity_LightAtten[index];
        float3 toLight = place.xyz - position * place.w;
        float distanceSquared = max(dot(toLight, toLight), 0.000001);
        toLight *= rsqrt(distanceSquared);

        // Fixed-function shaders expect lights at half strength, and double their result.
        float3 light = unity_LightColor[index].rgb * 0.5;
        if (place.w != 0)
        {
            float cone = max(dot(toLight, unity_SpotDirection[index].xyz), 0);
            light *= saturate((cone - falloff.x) * falloff.y);
            light *= step(distanceSquared, falloff.w) / (1 + distanceSquared * falloff.z);
        }

        float facing = dot(viewNormal, toLight);
        if (facing > 0)
        {
            float highlight = dot(viewNormal, normalize(toLight - normalize(position)));
            sum.diffuse += min(light * albedo * facing, 1);
            sum.specular += light * saturate(pow(max(highlight, 0.000001), shininess * 128));
        }
    }
    return sum;
}

float4 TexGenSphereMap(float4 vertex, float3 normal)
{
    float3 viewNormal = normalize(mul((float3x3)UNITY_MATRIX_IT_MV, normal));
    float3 mirrored = reflect(normalize(UnityObjectToViewPos(vertex.xyz)), viewNormal);
    return float4(mirrored.xy / (2 * length(mirrored + float3(0, 0, 1))) + 0.5, 0, 1);
}

float4 TexGenCubeReflect(float4 vertex, float3 normal)
{
    return float4(reflect(-WorldSpaceViewDir(vertex), UnityObjectToWorldNormal(normal)), 1);
}

// Both colours hold a unit vector, scaled into 0 to 1.
float4 CombineDot3(float4 first, float4 second)
{
    return 4 * dot(first.rgb - 0.5, second.rgb - 0.5);
}
