//! The studio shows each kind of shader as what it is.

use shaderlab2wgsl::{interface::ColorSpace, render::Shape};

use crate::{program::Folder, support::*};

const SIDE: u32 = 48;

fn studio() -> Setup {
    Setup { size: [SIDE; 2], ..Setup::default() }
}

fn centre(picture: &Picture) -> [f32; 4] {
    picture.pixel(SIDE / 2, SIDE / 2).unwrap()
}

fn share(picture: &Picture, color: [f32; 4]) -> f32 {
    picture.pixels.iter().filter(|&&pixel| near(pixel, color)).count() as f32
        / picture.pixels.len() as f32
}

const MAGENTA: [f32; 4] = [1.0, 0.0, 1.0, 1.0];

/// A magenta shader with this name, tags and state.
fn magenta(name: &str, tags: &str, state: &str) -> String {
    format!(
        "Shader \"{name}\" {{ SubShader {{ Tags {{ {tags} }} Pass {{ {state} CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        float4 vert(float4 vertex : POSITION) : SV_POSITION {{ return UnityObjectToClipPos(vertex); }}
        float4 frag() : SV_Target {{ return float4(1, 0, 1, 0); }}
        ENDCG }} }} }}"
    )
}

#[test]
fn a_surface_is_a_ball_in_an_opaque_picture() {
    let picture = draw(&magenta("Test", "", ""), &studio());
    assert_near(centre(&picture), MAGENTA);
    assert!((0.2..0.3).contains(&share(&picture, MAGENTA)));
    assert!(picture.pixels.iter().all(|pixel| pixel[3] == 1.0 && pixel[2] > 0.1));
}

#[test]
fn a_background_replaces_the_sky_and_the_floor() {
    let picture = draw(&magenta("Test", "", ""), &Setup { background: Some([0.0; 4]), ..studio() });
    assert_near(centre(&picture), [1.0, 0.0, 1.0, 0.0]);
    assert!(share(&picture, [0.0; 4]) > 0.65);
}

#[test]
fn a_skybox_fills_the_picture_and_a_sprite_most_of_it() {
    let sky = magenta(
        "Test",
        "\"Queue\" = \"Background\" \"PreviewType\" = \"Skybox\"",
        "Cull Off ZWrite Off",
    );
    assert_eq!(share(&draw(&sky, &studio()), MAGENTA), 1.0);
    assert!(
        (0.6..0.8).contains(&share(&draw(&magenta("Sprites/Test", "", ""), &studio()), MAGENTA))
    );
}

#[test]
fn what_needs_a_mask_or_a_wall_gets_one() {
    for state in [
        "Stencil { Ref 5 Comp Equal }",
        "Stencil { Ref 0 Comp NotEqual }",
        "ZTest Greater",
        "ZWrite Off",
    ] {
        assert!(share(&draw(&magenta("Test", "", state), &studio()), MAGENTA) > 0.05, "{state}");
    }
}

#[test]
fn an_image_effect_gets_the_scene_and_the_first_pass_worth_seeing() {
    let pass = |body: &str| {
        format!(
            "Pass {{ CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target {{ float4 scene = tex2D(_MainTex, i.uv); return {body}; }}
            ENDCG }}"
        )
    };
    let shader = format!(
        "Shader \"Test\" {{ CGINCLUDE\n#include \"UnityCG.cginc\"\nsampler2D _MainTex;\nENDCG
        SubShader {{ Cull Off ZWrite Off ZTest Always {} }} }}",
        ["scene", "0", "1 - scene"].map(pass).concat()
    );
    let scene = draw(&shader, &Setup { pass: Some(0), ..studio() });
    let (sky, [red, green, ..]) = (scene.pixel(0, 0).unwrap(), centre(&scene));
    assert!(sky[2] > sky[0] && red > 2.0 * green, "a red ball under a blue sky");
    for (after, [r, g, b, _]) in draw(&shader, &studio()).pixels.into_iter().zip(scene.pixels) {
        assert_near(after, [1.0 - r, 1.0 - g, 1.0 - b, 1.0]);
    }
}

#[test]
fn textures_get_stand_ins_by_their_names() {
    let range = |property: &str, body: &str| {
        let shader = unlit(
            property,
            "",
            "sampler2D _Tex;",
            &format!("float4 texel = tex2D(_Tex, i.uv); return {body};"),
        );
        let picture = draw(&shader, &Setup { mesh: Some(Shape::Quad), ..studio() });
        let row = (10..38).map(|x| picture.pixel(x, 20).unwrap()[0]);
        row.fold((f32::MAX, f32::MIN), |(low, high), value| (low.min(value), high.max(value)))
    };
    let (low, high) = range(
        "_Tex (\"Dissolve noise\", 2D) = \"white\" {}",
        "texel.r + abs(texel.r - texel.b) * 9",
    );
    assert!(low < 0.3 && (0.7..=1.0).contains(&high), "grey from {low} to {high}");
    let (low, high) = range("_Tex (\"\", 2D) = \"bump\" {}", "UnpackNormal(texel).x");
    assert!(
        (-0.6..-0.05).contains(&low) && (0.05..0.6).contains(&high),
        "slopes from {low} to {high}"
    );
    assert_eq!(range("_Tex (\"Emission\", 2D) = \"black\" {}", "texel"), (0.0, 0.0));
}

#[test]
fn what_scripts_would_set_may_stay_unset() {
    let declarations = "#pragma target 5.0\nStructuredBuffer<float4> _Points; Texture2D<uint> _Ids; float4 _List[9];";
    let shader = unlit(
        "",
        "",
        declarations,
        "return float4(1, 0, 1, 1) + _Points[0] + _List[8] + 0 * _Ids.Load(int3(0, 0, 0));",
    );
    assert_near(centre(&draw(&shader, &studio())), MAGENTA);
}

#[test]
fn the_floor_takes_the_shadow_with_its_holes() {
    let shaded = |amount: f32| {
        let setup = studio().set("_SliceAmount", [amount]);
        let draw = |shadows| {
            draw_file(
                &sample("Dissolving.shader"),
                ColorSpace::Linear,
                &Setup { shadows, ..setup.clone() },
            )
        };
        // The rows below the ball.
        let floor = |picture: Picture| {
            picture.pixels[(SIDE * 38) as usize..].iter().map(|pixel| pixel[1]).sum::<f32>()
        };
        floor(draw(false)) - floor(draw(true))
    };
    let [whole, holed, gone] = [0.0, 0.6, 1.01].map(shaded);
    assert!(
        whole > 3.0 && (0.2..0.9).contains(&(holed / whole)) && gone.abs() < 0.01,
        "{whole} {holed} {gone}"
    );
}

#[test]
fn the_props_follow_the_values_and_not_only_the_defaults() {
    let shader = magenta("Test", "", "Stencil { Ref [_Ref] Comp Equal }")
        .replace("{ SubShader", "{ Properties { _Ref (\"\", Float) = 0 } SubShader");
    assert_near(centre(&draw(&shader, &studio().set("_Ref", [3.0]))), MAGENTA);
}

#[test]
fn blend_factors_left_to_scripts_do_not_draw_black() {
    let shader = unlit("", "Blend [_Src] [_Dst]", "", "return float4(1, 0, 1, 1);");
    assert_near(centre(&draw(&shader, &studio())), MAGENTA);
    assert_near(centre(&draw(&shader, &studio().set("_Src", [0.0]))), [0.0, 0.0, 0.0, 1.0]);
}

/// A shader with this name that shows an expression of `appdata_full v`.
fn showing(name: &str, expression: &str) -> Picture {
    let shader = format!(
        "Shader \"{name}\" {{ SubShader {{ Pass {{ CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include \"UnityCG.cginc\"
        float4 vert(appdata_full v, out float3 value : TEXCOORD0) : SV_POSITION {{
            value = {expression};
            return UnityObjectToClipPos(v.vertex);
        }}
        float4 frag(float3 value : TEXCOORD0) : SV_Target {{ return float4(value, 1); }}
        ENDCG }} }} }}"
    );
    draw(&shader, &studio())
}

#[test]
fn only_whole_words_ask_for_a_plane_whose_texture_stands_upright() {
    let faces_up = |name| centre(&showing(name, "v.normal"))[1] > 0.99;
    assert!(faces_up("Nature/Lake") && !faces_up("Lakeland/Paint"));

    let water = showing("Water", "v.texcoord.xyz");
    let ([u, v, ..], [right, above, ..]) = (centre(&water), water.pixel(30, 21).unwrap());
    assert!(right > u && above > v);
}

#[test]
fn a_picture_of_places_on_the_ground_is_seen_from_above() {
    let [x, z, ..] = showing("Test", "float3(v.vertex.xz, 0)").pixel(38, 10).unwrap();
    assert!((2.0..5.0).contains(&x) && (2.0..5.0).contains(&z), "{x} {z}");
}

#[test]
fn what_paints_by_screen_position_gets_a_quad() {
    let picture = showing("Test", "float3(1, 0, _ScreenParams.x / 48)");
    assert!(share(&picture, MAGENTA) > 0.6);
}

#[test]
fn a_font_atlas_holds_a_letter() {
    let body = "clip(tex2D(_Atlas, i.uv).a - 0.5); return float4(1, 0, 1, 1);";
    let shader = unlit("_Atlas (\"Font\", 2D) = \"white\" {}", "", "sampler2D _Atlas;", body);
    let picture = draw(&shader.replace("\"Test\"", "\"Text\""), &studio());
    assert!((0.1..0.25).contains(&share(&picture, MAGENTA)));
    assert_near(picture.pixel(15, 32).unwrap(), MAGENTA);
}

#[test]
fn vertex_colours_are_white_unless_they_are_the_point() {
    assert_near(centre(&showing("Tinted", "v.color.rgb")), [1.0; 4]);
    let [red, green, ..] = showing("VertexColor", "v.color.rgb").pixel(15, 26).unwrap();
    assert!(red > 0.6 && green < 0.2);
}

#[test]
fn a_white_ball_is_not_washed_out_in_gamma_space() {
    let shader = "Shader \"Test\" { SubShader { CGPROGRAM
        #pragma surface surf Lambert
        struct Input { float3 worldPos; };
        void surf(Input IN, inout SurfaceOutput o) { o.Albedo = 1; }
        ENDCG } }";
    let brightest = draw(shader, &studio()).pixels.iter().map(|pixel| pixel[1]).fold(0.0, f32::max);
    assert!((0.85..1.05).contains(&brightest), "{brightest}");
}

#[test]
fn an_image_effect_keeps_its_materials_textures_and_gets_the_scene_in_the_rest() {
    let body = "return float4(tex2D(_ScreenDirt, i.uv).r, tex2D(_History, i.uv).g, tex2D(_MainTex, i.uv).g, 1);";
    let textures = "sampler2D _MainTex, _ScreenDirt, _History;";
    let shader = unlit("_ScreenDirt (\"Dirt\", 2D) = \"white\" {}", "ZTest Always", textures, body);
    let [shader_id, image_id] = ["a", "b"].map(|digit| digit.repeat(32));
    let material = format!(
        "%YAML 1.1\n--- !u!21 &2100000\nMaterial:\n  m_Shader: {{fileID: 4800000, guid: {shader_id}}}
  m_SavedProperties:\n    m_TexEnvs:\n    - _ScreenDirt:
        m_Texture: {{fileID: 2800000, guid: {image_id}}}
        m_Scale: {{x: 1, y: 1}}
        m_Offset: {{x: 0, y: 0}}\n    m_Floats: []\n    m_Colors: []\n"
    );
    let folder = Folder::with(&[
        ("A.shader", &shader),
        ("A.shader.meta", &format!("guid: {shader_id}\n")),
        ("Dirt.png.meta", &format!("guid: {image_id}\n")),
        ("A.mat", &material),
    ]);
    image::GrayImage::from_pixel(1, 1, [51].into()).save(folder.join("Dirt.png")).unwrap();
    let picture = draw_file(&folder.join("A.mat"), ColorSpace::Gamma, &studio());
    assert!(picture.pixels.iter().all(|&[r, g, b, a]| near([r, g, b, a], [0.2, b, b, 1.0])));
}
