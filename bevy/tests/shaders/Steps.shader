// Reads a texture in a loop whose length varies per pixel, which browsers allow only with a directive.
Shader "Tests/Steps"
{
    Properties { _MainTex ("Texture", 2D) = "white" {} }
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex;

            float4 frag(v2f_img i) : SV_Target
            {
                float sum = 0;
                while (sum < i.uv.x) sum += tex2D(_MainTex, sum).r / 4;
                return float4(sum, 0, 0, 1);
            }
            ENDCG
        }
    }
}
