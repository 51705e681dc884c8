//! The text of the Rust bindings for wgpu. The drawing tests compile some, and draw through them.

use shaderlab2wgsl::{Conversion, Converter};

use crate::support::{convert_as, validated};

/// The binding, without the checksum on its first line.
fn binding(conversion: &Conversion) -> String {
    let files = conversion.files().unwrap();
    let rust = files.iter().find(|file| file.name.ends_with(".rs")).unwrap();
    rust.text.split_once('\n').unwrap().1.to_owned()
}

fn assert_binding(name: &str, properties: &str, declarations: &str, body: &str) {
    let source = format!(
        "Shader \"Tests/{name}\" {{ Properties {{\n{properties}\n}} SubShader {{ Pass {{ CGPROGRAM
#pragma vertex vert_img
#pragma fragment frag
#include \"UnityCG.cginc\"
{declarations}
float4 frag(v2f_img i) : SV_Target {{\n{body}\n}}
ENDCG }} }} }}"
    );
    let rust = binding(&convert_as(&format!("{name}.shader"), &source));
    insta::assert_snapshot!(name.to_lowercase(), format!("{source}\n\n----\n\n{rust}"));
}

#[test]
fn the_samples() {
    for file in ["Fog2D.shader", "BurningSprite.shadergraph", "BurningWood.mat"] {
        let conversion = validated(Converter::new().convert(format!("samples/{file}")));
        insta::assert_snapshot!(file.to_lowercase().replace('.', "_"), binding(&conversion));
    }
}

#[test]
fn a_shader_with_nothing_to_set() {
    assert_binding("Empty", "", "", "return 1;");
}

#[test]
fn names_that_rust_or_the_binding_needs_and_labels_that_look_like_code() {
    assert_binding(
        "Option",
        r#"_Type ("<b>*/ `x` [link]</b>", Float) = 1 _Self ("", Float) = 2 _2D ("", Float) = 3
_Color ("", Color) = (1, 1, 1, 1) _color ("", Float) = 4 _RenderQueue ("", Float) = 5"#,
        "float _Type, _Self, _2D, _color, _RenderQueue; float4 _Color;",
        "return _Color * _Type * _Self * _2D * _color * _RenderQueue;",
    );
}

#[test]
fn keywords_with_and_without_properties() {
    assert_binding(
        "Keywords",
        r#"[ToggleOff] _Gloss ("Gloss", Float) = 1"#,
        "#pragma shader_feature _GLOSS_OFF\n#pragma multi_compile _ WAVE_SINE WAVE_SAW\n#pragma multi_compile _ DEBUG",
        "#if _GLOSS_OFF || DEBUG\nreturn 0;\n#elif WAVE_SINE\nreturn 1;\n#elif WAVE_SAW\nreturn 2;\n#else\nreturn 3;\n#endif",
    );
}
