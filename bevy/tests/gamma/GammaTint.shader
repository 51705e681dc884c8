// Adds a colour to a texture. It is converted as part of a gamma project.
Shader "Tests/GammaTint"
{
    Properties
    {
        _MainTex ("Picture", 2D) = "gray" {}
        _Color ("Added", Color) = (0.25, 0.25, 0.25, 0)
    }
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"
            sampler2D _MainTex;
            float4 _Color;
            float4 frag(v2f_img i) : SV_Target { return tex2D(_MainTex, i.uv) + _Color; }
            ENDCG
        }
    }
}
