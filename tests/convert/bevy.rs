//! Converting for Bevy. What the output draws is tested in the package in `bevy/`.

use shaderlab2wgsl::{Conversion, Converter, Error, Target};

use crate::support::{Folder, unlit};

fn convert(text: &str) -> Result<Conversion, Error> {
    Converter::new().target(Target::Bevy).convert_text("Test.shader", text)
}

#[track_caller]
fn assert_refused(text: &str, reason: &str) {
    let message = convert(text).unwrap_err().to_string();
    assert!(message.contains(reason), "{message}");
    assert!(Converter::new().convert_text("Test.shader", text).is_ok());
}

const WHITE: &str = "float4 vert(float4 p : POSITION) : SV_POSITION { return p; }
    float4 frag() : SV_Target { return 1; }";

fn pass(state: &str, code: &str) -> String {
    format!(
        "Pass {{ {state}\nCGPROGRAM\n#pragma vertex vert\n#pragma fragment frag
        #include \"UnityCG.cginc\"\n{code}\nENDCG }}\n"
    )
}

fn shader(passes: &str) -> String {
    format!(
        "Shader \"Test\" {{ Properties {{ _Comp (\"\", Float) = 8 }} SubShader {{ {passes} }} }}"
    )
}

fn stencil(block: &str) -> String {
    shader(&pass(&format!("Stencil {{ {block} }}"), WHITE))
}

#[test]
fn a_stencil_block_is_refused_only_if_it_does_something() {
    for block in ["Ref 1 Comp Equal", "Ref 1 Pass Replace", "ZFail IncrSat", "CompBack Never"] {
        assert_refused(&stencil(block), "uses the stencil buffer, and Bevy has none");
    }
    for block in ["Ref 1", "Comp [_Comp] Pass Keep", "Pass Replace WriteMask 0", "Fail Zero"] {
        convert(&stencil(block)).unwrap();
    }
}

#[test]
fn a_stencil_block_is_judged_at_the_materials_values() {
    let guid = "0123456789abcdef0123456789abcdef";
    let material = format!(
        "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!21 &2100000\nMaterial:\n  m_Name: Masked
  m_Shader: {{fileID: 4800000, guid: {guid}, type: 3}}
  m_SavedProperties:\n    m_Floats:\n    - _Comp: 3\n    m_Colors: []\n"
    );
    let folder = Folder::with(&[
        ("Test.shader", &stencil("Comp [_Comp]")),
        ("Test.shader.meta", &format!("guid: {guid}\n")),
        ("Masked.mat", &material),
    ]);
    let error =
        Converter::new().target(Target::Bevy).convert(folder.join("Masked.mat")).unwrap_err();
    assert!(error.to_string().contains("with the values of the material `Masked`"), "{error}");
}

#[test]
fn what_bevy_cannot_supply_is_refused() {
    let program = |head: &str, position: &str| {
        let code = format!(
            "#pragma multi_compile_fwdbase\n#include \"AutoLight.cginc\"
            float4 vert(float4 p : POSITION {head}) : SV_POSITION {{ return {position}; }}
            float4 frag() : SV_Target {{ return 1; }}"
        );
        shader(&pass("Tags { \"LightMode\" = \"ForwardBase\" }", &code))
    };
    assert_refused(&program("", "p * unitySampleShadow(p)"), "no shadows to the vertex stage");
    assert_refused(&program("", "tex2Dlod(_ShadowMapTexture, p)"), "shadow maps cannot be read");
    assert_refused(&program(", float4 w : BLENDWEIGHT", "p * w"), "its own skinning");

    let reads_first = WHITE.replace("return 1", "return tex2D(_First, 0.5)");
    let reader = pass("", &format!("sampler2D _First;\n{reads_first}"));
    let grabs = format!("GrabPass {{ \"_First\" }} GrabPass {{ \"_Second\" }} {reader}");
    assert_refused(&shader(&grabs), "Bevy keeps only the latest");
}

#[test]
fn urp_shadows_convert_unless_they_are_read_from_the_atlas() {
    let reading = |value: &str| {
        let code = format!(
            "#pragma multi_compile _ _MAIN_LIGHT_SHADOWS
            #include \"Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl\"
            {}",
            WHITE.replace("return 1", &format!("return {value}"))
        );
        shader(&format!(
            "Pass {{ HLSLPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n{code}\nENDHLSL }}"
        ))
    };
    let main = convert(&reading("MainLightRealtimeShadow(TransformWorldToShadowCoord(1))"));
    assert!(main.unwrap().compiled.modules[0].contains("bevy::shadow("));
    assert_refused(&reading("_AdditionalLightsWorldToShadow[0][0]"), "shadow maps cannot be read");
}

#[test]
fn the_import_comes_before_a_directive() {
    let body = "float4 sum = 0;
        while (sum.x < i.uv.x) sum += tex2D(_MainTex, sum.xy) + 0.1;
        return sum;";
    let conversion = convert(&unlit("sampler2D _MainTex;", body)).unwrap();
    assert!(conversion.warnings.is_empty(), "{:?}", conversion.warnings);
    let text = &conversion.compiled.modules[0];
    assert!(text.starts_with("import ") && text.contains("diagnostic(off"), "{text}");
}

#[test]
fn a_tree_shares_one_support_module_and_needs_only_bevy() {
    let text = shader(&pass("", WHITE));
    let folder = Folder::with(&[("in/Top.shader", &text), ("in/deep/Unity.shader", &text)]);
    let converter = Converter::new().target(Target::Bevy);
    converter.convert_into([folder.join("in")], folder.join("out")).unwrap();
    assert!(folder.read("out/mod.rs").contains("pub mod unity;"));
    assert!(folder.read("out/top.rs").contains("use super::unity;"));
    assert!(folder.read("out/deep/unity.rs").contains("use super::super::unity;"));
    for file in ["out/top.rs", "out/unity.rs"] {
        assert!(!folder.read(file).contains("shaderlab2wgsl::"));
    }
}
