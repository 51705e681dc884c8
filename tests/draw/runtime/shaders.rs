//! The shaders that these tests draw.

use shaderlab2wgsl::runtime::{ColorSpace, Material};

use crate::support::{convert_in, material_of};

/// A pass whose `float4 frag(Varyings i)` has this body.
pub fn pass(state: &str, declarations: &str, body: &str) -> String {
    format!(
        "Pass {{ {state}
CGPROGRAM
#pragma vertex vert
#pragma fragment frag
#pragma target 4.5
#include \"UnityCG.cginc\"
{declarations}
struct Varyings {{
    float4 pos : SV_POSITION; float4 color : COLOR; float2 uv : TEXCOORD0; float4 uv1 : TEXCOORD1;
    float3 world : TEXCOORD2; float3 normal : TEXCOORD3; float4 tangent : TEXCOORD4;
    float4 screen : TEXCOORD5; float4 grab : TEXCOORD6;
}};
Varyings vert(appdata_full v) {{
    float4 pos = UnityObjectToClipPos(v.vertex);
    Varyings o = {{ pos, v.color, v.texcoord.xy, v.texcoord1, mul(unity_ObjectToWorld, v.vertex).xyz,
        v.normal, v.tangent, ComputeScreenPos(pos), ComputeGrabScreenPos(pos) }};
    return o;
}}
float4 frag(Varyings i) : SV_Target {{ {body} }}
ENDCG
}}\n"
    )
}

/// A pass that writes one colour.
pub fn solid(state: &str, [r, g, b, a]: [f32; 4]) -> String {
    pass(state, "", &format!("return float4({r}, {g}, {b}, {a});"))
}

/// A pass that draws an object's shadow and depth.
pub const CASTER: &str = r#"Pass { Tags { "LightMode" = "ShadowCaster" } Cull Off
CGPROGRAM
#pragma vertex vert
#pragma fragment frag
#pragma multi_compile_shadowcaster
#include "UnityCG.cginc"
struct v2f { V2F_SHADOW_CASTER; };
v2f vert(appdata_base v) { v2f o; TRANSFER_SHADOW_CASTER_NORMALOFFSET(o) return o; }
float4 frag(v2f i) : SV_Target { SHADOW_CASTER_FRAGMENT(i) }
ENDCG
}"#;

pub const TRANSPARENT: &str = r#"Tags { "Queue" = "Transparent" } "#;

pub fn material_in(space: ColorSpace, properties: &str, sub_shader: &str) -> Material {
    let text =
        format!("Shader \"Test\" {{ Properties {{ {properties} }} SubShader {{ {sub_shader} }} }}");
    material_of(convert_in(space, "Test.shader", &text))
}

pub fn material(properties: &str, sub_shader: &str) -> Material {
    material_in(ColorSpace::Linear, properties, sub_shader)
}

/// A material that shows the value of an expression.
pub fn showing(declarations: &str, expression: &str) -> Material {
    material("", &pass("", declarations, &format!("return {expression};")))
}

/// A white Lambert surface shader's program, with these options and further statements.
pub fn lambert(options: &str, declarations: &str, statements: &str) -> String {
    format!(
        "CGPROGRAM
#pragma surface surf Lambert {options}
#pragma target 3.0
{declarations}
struct Input {{ float3 worldPos; }};
void surf(Input i, inout SurfaceOutput o) {{ o.Albedo = 1; {statements} }}
ENDCG"
    )
}

/// A URP pass whose `float4 frag(Varyings i)` has this body.
pub fn universal(state: &str, body: &str) -> String {
    format!(
        r#"Tags {{ "RenderPipeline" = "UniversalPipeline" }}
Pass {{ Tags {{ "LightMode" = "UniversalForward" }} {state}
HLSLPROGRAM
#pragma vertex vert
#pragma fragment frag
#pragma multi_compile _ _MAIN_LIGHT_SHADOWS
#pragma multi_compile _ _ADDITIONAL_LIGHTS
#pragma multi_compile _ _ADDITIONAL_LIGHT_SHADOWS
#pragma multi_compile_fog
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareNormalsTexture.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"
struct Varyings {{ float4 pos : SV_POSITION; float2 uv : TEXCOORD0; float3 world : TEXCOORD1; }};
Varyings vert(float4 vertex : POSITION, float2 uv : TEXCOORD0) {{
    Varyings o = {{ TransformObjectToHClip(vertex.xyz), uv, TransformObjectToWorld(vertex.xyz) }};
    return o;
}}
float4 frag(Varyings i) : SV_Target {{ {body} }}
ENDHLSL
}}"#
    )
}
