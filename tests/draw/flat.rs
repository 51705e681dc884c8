//! The flat scene is what its definition says.

use shaderlab2wgsl::{
    interface::ColorSpace,
    render::{Error, Stage},
};

use crate::support::*;

/// A shader whose vertex stage computes a colour from `appdata_full v`.
fn from_vertex(expression: &str) -> [f32; 4] {
    let shader = format!(
        "Shader \"Test\" {{ SubShader {{ Pass {{ CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include \"UnityCG.cginc\"
        float4 vert(appdata_full v, out float4 value : TEXCOORD0) : SV_POSITION {{
            value = {expression};
            return UnityObjectToClipPos(v.vertex);
        }}
        float4 frag(float4 value : TEXCOORD0) : SV_Target {{ return value; }}
        ENDCG }} }} }}"
    );
    probed(&draw(&shader, &flat()))
}

#[test]
fn the_quad_fills_a_frame_of_any_shape() {
    let shader = unlit("", "", "", "return float4(i.uv, -3, 2);");
    assert_formula(&draw(&shader, &Setup::flat(21, 5)), |u, v| [u, v, -3.0, 2.0]);
}

#[test]
fn state_can_come_from_a_number_that_only_scripts_set() {
    let shader = unlit("", "Blend [_Source] Zero", "", "return 0.5;");
    let source_alpha = flat().set("_Source", [5.0]);
    assert_near(probed(&draw(&shader, &source_alpha)), [0.25; 4]);
}

#[test]
fn the_quad_is_unitys() {
    assert_near(from_vertex("mul(unity_ObjectToWorld, v.vertex)"), [-0.3125, 0.1875, 0.0, 1.0]);
    assert_near(from_vertex("float4(v.normal, 0)"), [0.0, 0.0, -1.0, 0.0]);
    assert_near(from_vertex("v.tangent"), [1.0, 0.0, 0.0, -1.0]);
    assert_near(from_vertex("v.color"), [1.0; 4]);
}

#[test]
fn the_camera_is_orthographic_and_ten_units_away() {
    assert_near(
        from_vertex("float4(_WorldSpaceCameraPos, unity_OrthoParams.w)"),
        [0.0, 0.0, -10.0, 1.0],
    );
}

#[test]
fn a_lambert_surface_shows_albedo_plus_emission() {
    let shader = "Shader \"Test\" { SubShader { CGPROGRAM
        #pragma surface surf Lambert
        struct Input { float3 worldPos; };
        void surf(Input IN, inout SurfaceOutput o) { o.Albedo = float3(0.2, 0.4, 0.6); o.Emission = float3(0.1, 0, 0); }
        ENDCG } }";
    assert_formula(&draw(shader, &flat()), |_, _| [0.3, 0.4, 0.6, 1.0]);
}

#[test]
fn the_background_is_clear_unless_given_and_is_decoded_like_any_colour() {
    let shader = unlit("", "", "", "discard; return 1;");
    assert_eq!(probed(&draw(&shader, &flat())), [0.0; 4]);

    let setup = Setup { background: Some([0.5, 0.0, 1.0, 0.5]), ..flat() };
    assert_near(probed(&draw(&shader, &setup)), [0.5, 0.0, 1.0, 0.5]);
    let linear = convert_in(ColorSpace::Linear, "Test.shader", &shader);
    assert_near(probed(&draw_converted(&linear, &setup)), [0.21404, 0.0, 1.0, 0.5]);
}

#[test]
fn values_reach_properties_and_uniforms_of_every_shape() {
    let shader = unlit(
        "_Amount (\"\", Float) = 0 _Tex (\"\", 2D) = \"white\" {}",
        "",
        "float _Amount; float4 _Tex_ST; float _List[3]; float4x4 _Matrix;",
        "return float4(_Amount, _Tex_ST.w, _List[2], _Matrix._m01);",
    );
    let setup = flat()
        .set("_Amount", [9.0])
        .set("_Amount", [-2.0])
        .set("_Tex_ST", [1.0, 1.0, 0.0, 0.25])
        .set("_List", [5.0, 6.0, 7.0])
        .set("_Matrix", std::array::from_fn::<_, 16, _>(|index| index as f32));
    assert_near(probed(&draw(&shader, &setup)), [-2.0, 0.25, 7.0, 4.0]);
}

#[test]
fn a_misspelled_name_is_refused_with_the_right_one() {
    let conversion =
        convert("Test.shader", &unlit("_Amount (\"\", Float) = 0", "", "", "return 1;"));
    let error = Stage::new(gpu(), &conversion, &flat().set("_Amuont", [1.0])).err().unwrap();
    assert!(
        matches!(error, Error::UnknownName { help: Some(help), .. } if help.contains("`_Amount`"))
    );
}

#[test]
fn a_toggle_gets_its_variant_among_too_many_to_convert() {
    let pragmas: String =
        (0..6).map(|index| format!("#pragma multi_compile _ K{index}\n")).collect();
    let sums: String = (0..6)
        .map(|index| format!("\n#ifdef K{index}\nsum += {};\n#endif\n", 1 << index))
        .collect();
    let shader = unlit(
        "[Toggle(K4)] _Four (\"\", Float) = 0",
        "",
        &pragmas,
        &format!("float sum = 0; {sums} return sum;"),
    );
    let folder = crate::program::Folder::with(&[("Test.shader", &shader)]);
    let setup = flat().set("_Four", [1.0]).keyword("K1");
    assert_near(
        probed(&draw_file(&folder.join("Test.shader"), ColorSpace::Gamma, &setup)),
        [18.0; 4],
    );
}

#[test]
fn the_test_probe_passes_its_input() {
    assert_near(probe("float4 probe(float4 v) { return v; }"), [0.25, -1.5, 2.0, 3.75]);
}
