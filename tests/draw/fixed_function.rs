//! Passes without a program draw what their commands describe.

use crate::support::*;

/// `_Half` is 0.5 in every channel, and `_Red` is (1, 0, 0, 0).
fn drawn(commands: &str) -> [f32; 4] {
    let shader = format!(
        "Shader \"Test\" {{
        Properties {{
            _Color (\"\", Color) = (0.2, 0.4, 0.6, 0.8)  _Cutoff (\"\", Float) = 0.9
            _Half (\"\", 2D) = \"linearGray\" {{}}  _Red (\"\", 2D) = \"red\" {{}}
        }}
        SubShader {{ Pass {{ {commands} }} }} }}"
    );
    probed(&draw(&shader, &flat()))
}

#[test]
fn without_lighting_the_colour_is_the_passs_or_the_vertexs() {
    assert_near(drawn(""), [1.0; 4]);
    assert_near(drawn("Color [_Color]"), [0.2, 0.4, 0.6, 0.8]);
    assert_near(drawn("Color (0.5, [_Cutoff], 0)"), [0.5, 0.9, 0.0, 1.0]);
    assert_near(drawn("Color [_Color] BindChannels { Bind \"Color\", color }"), [1.0; 4]);
}

#[test]
fn combiners_follow_their_formulas() {
    for (formula, expected) in [
        ("texture", [1.0, 0.0, 0.0, 0.0]),
        ("texture * primary Double", [0.4, 0.0, 0.0, 0.0]),
        ("constant + primary, texture", [0.3, 0.5, 0.7, 0.0]),
        ("primary - constant", [0.1, 0.3, 0.5, 0.55]),
        ("texture +- primary", [0.7, -0.1, 0.1, 0.3]),
        ("primary lerp (constant) texture", [0.8, 0.1, 0.15, 0.2]),
        ("texture * constant + primary", [0.3, 0.4, 0.6, 0.8]),
        ("one - primary * constant alpha Quad", [0.8, 0.6, 0.4, 0.2]),
    ] {
        let stage = format!(
            "SetTexture [_Red] {{ ConstantColor (0.1, 0.1, 0.1, 0.25) Combine {formula} }}"
        );
        assert_near(drawn(&format!("Color [_Color] {stage}")), expected);
    }
}

#[test]
fn each_stage_multiplies_the_one_before_unless_told_otherwise() {
    assert_near(
        drawn("Color [_Color] SetTexture [_Half] SetTexture [_Red] {}"),
        [0.1, 0.0, 0.0, 0.0],
    );
}

#[test]
fn lighting_is_at_half_strength_for_shaders_to_double() {
    let material = "Lighting On Material { Diffuse [_Color] Emission (0.1, 0, 0)";
    assert_near(drawn(&format!("{material} }}")), [0.2, 0.2, 0.3, 0.8]);
    assert_near(
        drawn(&format!("{material} }} ColorMaterial AmbientAndDiffuse")),
        [0.6, 0.5, 0.5, 1.0],
    );

    // A shininess of zero spreads the highlight evenly.
    let shiny = format!("{material} Specular (0, 1, 0) Shininess 0 }} SetTexture [_Red]");
    assert_near(drawn(&shiny), [0.2, 0.0, 0.0, 0.0]);
    assert_near(drawn(&format!("SeparateSpecular On {shiny}")), [0.2, 0.5, 0.0, 0.0]);
}

#[test]
fn the_alpha_test_compares_with_a_number_or_a_property() {
    assert_near(drawn("Color [_Color] AlphaTest Greater [_Cutoff]"), [0.0; 4]);
    assert_near(drawn("Color [_Color] AlphaTest Less [_Cutoff]"), [0.2, 0.4, 0.6, 0.8]);
    assert_near(drawn("Color [_Color] AlphaTest GEqual 0.5"), [0.2, 0.4, 0.6, 0.8]);
}

#[test]
fn a_pass_can_have_fog_of_its_own() {
    // The corners of the quad are this far from the camera.
    let clear = (40.0 - 100.5_f32.sqrt()) / 40.0;
    assert_near(drawn("Fog { Mode Linear Color (0, 0, 1) Range 0, 40 }"), [clear, clear, 1.0, 1.0]);
}
