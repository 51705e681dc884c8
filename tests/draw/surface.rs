//! Surface shaders draw their formulas: lighting models, `Input` members, alpha and options.

use std::f32::consts::PI;

use glam::Vec3;
use shaderlab2wgsl::{
    interface::ColorSpace,
    runtime::{
        Ambient, Camera, Conventions, Fog, FogMode, Light, Mesh, MeshData, Object, Output,
        Projection, Renderer, Scene,
    },
};

use crate::support::*;

/// The flat quad's normal, and the direction toward the flat scene's light.
const FACING: Vec3 = Vec3::NEG_Z;
const ALBEDO: Vec3 = Vec3::new(0.8, 0.4, 0.2);
const SET_ALBEDO: &str = "o.Albedo = float3(0.8, 0.4, 0.2);";

/// A surface shader. `code` comes between `struct Input` and the surface function.
fn shader(pragma: &str, input: &str, code: &str, body: &str) -> String {
    let model = pragma.split(' ').next().unwrap();
    let suffix = if model.starts_with("Standard") { model } else { "" };
    format!(
        "Shader \"Test\" {{ SubShader {{ Cull Off CGPROGRAM
#pragma surface surf {pragma}
#pragma target 3.0
struct Input {{ {input} }};
{code}
void surf(Input IN, inout SurfaceOutput{suffix} o) {{ {body} }}
ENDCG }} }}"
    )
}

/// The flat scene with these lights.
fn lit_by(lights: &[Light]) -> Scene {
    let projection = Projection::Orthographic { half_height: 0.5, half_width: Some(0.5) };
    let camera = Camera { projection, ..Camera::default() };
    Scene { camera, lights: lights.into(), ..Scene::default() }
}

/// Draws Unity's quad.
fn draw_in(color_space: ColorSpace, shader: &str, scene: &Scene) -> Picture {
    let (gpu, size) = (gpu(), [8, 8]);
    let material = material_of(convert_in(color_space, "Test.shader", shader));
    let conventions = Conventions { color_space, ..Conventions::UNITY };
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, conventions);
    let quad = Mesh::new(&renderer, &MeshData::quad()).unwrap();
    let target = gpu.target(size, gpu.exact_format());
    renderer.render(scene, &[Object::new(&material, &quad)], &Output::new(&target)).unwrap();
    read(&target)
}

fn position(u: f32, v: f32) -> Vec3 {
    Vec3::new(u - 0.5, v - 0.5, 0.0)
}

fn toward_camera(u: f32, v: f32) -> Vec3 {
    (Vec3::new(0.0, 0.0, -10.0) - position(u, v)).normalize()
}

/// Compares a picture's colours with a formula of the UV, whatever its alpha.
#[track_caller]
fn assert_colors(mut picture: Picture, formula: impl Fn(f32, f32) -> Vec3) {
    picture.pixels.iter_mut().for_each(|pixel| pixel[3] = 1.0);
    assert_formula(&picture, |u, v| formula(u, v).extend(1.0).into());
}

/// Checks the value of an expression over `IN` and `o`, shown as emission.
#[track_caller]
fn assert_shows(input: &str, body: &str, value: &str, formula: impl Fn(f32, f32) -> Vec3) {
    let shader = shader("Lambert", input, "", &format!("{body} o.Emission = {value};"));
    assert_colors(draw(&shader, &flat()), formula);
}

/// A light that comes from the upper right, with the unit vector toward it.
fn slanted_light() -> (Light, Vec3) {
    let toward = Vec3::new(0.3, 0.2, -1.0).normalize();
    (Light::directional((-toward).into()), toward)
}

#[test]
fn lambert_adds_ambient_light_and_emission_once_and_every_light() {
    let (slanted, toward) = slanted_light();
    let lamp = Vec3::new(0.2, 0.1, -1.0);
    let mut scene =
        lit_by(&[slanted, Light::point(lamp.into(), 5.0), Light::directional([0.0, 0.0, 1.0])]);
    scene.ambient = Ambient::Flat([1.0, 0.0, 1.0]);
    let body = format!("{SET_ALBEDO} o.Emission = 0.25;");
    for (options, ambient, further) in
        [("", 1.0, 1.0), ("noambient", 0.0, 1.0), ("noforwardadd", 1.0, 0.0)]
    {
        let shader = shader(&format!("Lambert {options}"), "float unused;", "", &body);
        assert_colors(draw_in(ColorSpace::Linear, &shader, &scene), |u, v| {
            let offset = lamp - position(u, v);
            let point =
                offset.normalize().dot(FACING) / (1.0 + 25.0 * offset.length_squared() / 25.0);
            let light = toward.dot(FACING) + further * (point + 1.0);
            ALBEDO * (light + ambient * Vec3::new(1.0, 0.0, 1.0)) + 0.25
        });
    }
}

#[test]
fn blinn_phong_adds_a_highlight_in_the_specular_colour() {
    let (light, toward) = slanted_light();
    let body =
        format!("{SET_ALBEDO} o.Specular = 0.25; o.Gloss = 0.5; _SpecColor = float4(0, 1, 2, 1);");
    let picture = draw_in(
        ColorSpace::Linear,
        &shader("BlinnPhong", "float x;", "", &body),
        &lit_by(&[light]),
    );
    assert_colors(picture, |u, v| {
        let highlight = (toward + toward_camera(u, v)).normalize().dot(FACING).powf(32.0);
        ALBEDO * toward.dot(FACING) + Vec3::new(0.0, 1.0, 2.0) * 0.5 * highlight
    });
}

/// The Standard model under one white light, at smoothness 0.6.
fn physical(diffuse: Vec3, specular: Vec3, light: Vec3, view: Vec3, space: ColorSpace) -> Vec3 {
    let half = (light + view).normalize();
    let [nl, nv, nh, lh] = [FACING.dot(light), FACING.dot(view), FACING.dot(half), light.dot(half)];
    let (perceptual, a) = (0.4, 0.16_f32);
    let fifth = |cosine: f32| (1.0 - cosine).powi(5);
    let grazing = 2.0 * perceptual * lh * lh - 0.5;
    let burley = (1.0 + grazing * fifth(nl)) * (1.0 + grazing * fifth(nv));
    let visibility = 0.5 / (nl * (nv * (1.0 - a) + a) + nv * (nl * (1.0 - a) + a));
    let distribution = a * a / (PI * (nh * nh * (a * a - 1.0) + 1.0).powi(2));
    let highlight = PI * visibility * distribution;
    let highlight = if space == ColorSpace::Gamma { highlight.sqrt() } else { highlight };
    (diffuse * burley + highlight * specular.lerp(Vec3::ONE, fifth(lh))) * nl
}

#[test]
fn standard_splits_albedo_by_metalness_in_either_colour_space() {
    let (light, toward) = slanted_light();
    let body = format!("{SET_ALBEDO} o.Metallic = 0.3; o.Smoothness = 0.6;");
    for (space, dielectric) in [(ColorSpace::Linear, 0.04), (ColorSpace::Gamma, 0.220_916_3)] {
        let picture = draw_in(space, &shader("Standard", "float x;", "", &body), &lit_by(&[light]));
        let (diffuse, specular) =
            (ALBEDO * (1.0 - dielectric) * 0.7, Vec3::splat(dielectric).lerp(ALBEDO, 0.3));
        assert_colors(picture, |u, v| {
            physical(diffuse, specular, toward, toward_camera(u, v), space)
        });
    }
}

#[test]
fn standard_specular_keeps_energy_and_occludes_ambient_light() {
    let (light, toward) = slanted_light();
    let scene = Scene { ambient: Ambient::Flat([1.0; 3]), ..lit_by(&[light, light]) };
    for (setting, occlusion) in [("", 1.0), ("o.Occlusion = 0.5;", 0.5)] {
        let body = format!(
            "{SET_ALBEDO} o.Specular = float3(0.1, 0.3, 0.2); o.Smoothness = 0.6; {setting}"
        );
        let picture =
            draw_in(ColorSpace::Linear, &shader("StandardSpecular", "float x;", "", &body), &scene);
        assert_colors(picture, |u, v| {
            let (diffuse, specular) = (ALBEDO * 0.7, Vec3::new(0.1, 0.3, 0.2));
            2.0 * physical(diffuse, specular, toward, toward_camera(u, v), ColorSpace::Linear)
                + diffuse * occlusion
        });
    }
}

#[test]
fn each_form_of_custom_lighting_gets_its_arguments() {
    let (light, toward) = slanted_light();
    let check = |options: &str, parameters: &str, value: &str, formula: &dyn Fn(Vec3) -> Vec3| {
        let code = format!(
            "half4 LightingOwn(SurfaceOutput s, {parameters}) {{ return half4({value}, 1); }}
            void LightingOwn_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi)
            {{ gi.indirect.diffuse = data.worldViewDir * data.atten; }}"
        );
        let shader = shader(&format!("Own {options}"), "float x;", &code, "");
        assert_colors(draw_in(ColorSpace::Linear, &shader, &lit_by(&[light])), |u, v| {
            formula(toward_camera(u, v))
        });
    };
    check("", "half3 l, half atten", "l * atten + s.Normal", &|_| toward + FACING);
    check("", "half3 l, half3 v, half atten", "l + 2 * v", &|view| toward + 2.0 * view);
    check("halfasview", "half3 l, half3 h, half atten", "h", &|view| (toward + view).normalize());
    check("", "UnityGI gi", "gi.light.dir * gi.light.color + gi.indirect.diffuse", &|view| {
        toward + view
    });
    check("", "half3 v, UnityGI gi", "v + gi.indirect.diffuse", &|view| 2.0 * view);
}

#[test]
fn lighting_by_attenuation_gets_ambient_light_added_for_it() {
    let code =
        "half4 LightingOwn(SurfaceOutput s, half3 l, half atten) { return half4(0, 0, atten, 1); }";
    let mut scene =
        lit_by(&[Light::directional([0.0, 0.0, 1.0]), Light::point([0.0, 0.0, -1.0], 5.0)]);
    scene.ambient = Ambient::Flat([1.0; 3]);
    let picture = draw_in(ColorSpace::Linear, &shader("Own", "float x;", code, SET_ALBEDO), &scene);
    assert_colors(picture, |u, v| {
        ALBEDO + Vec3::Z * (1.0 + 1.0 / (2.0 + position(u, v).length_squared()))
    });
}

#[test]
fn a_lighting_function_reads_an_input_that_the_output_carries() {
    let shader = "Shader \"Test\" { SubShader { CGPROGRAM
        #pragma surface surf Own
        struct Input { float3 worldPos; };
        struct Carrier { half3 Albedo, Normal, Emission; half Alpha; Input carried; };
        half4 LightingOwn(Carrier s, half3 l, half atten) { return half4(s.carried.worldPos, 1); }
        void surf(Input IN, inout Carrier o) { o.carried = IN; }
        ENDCG } }";
    assert_colors(draw(shader, &flat()), position);
}

#[test]
fn uvs_go_through_their_textures_tiling() {
    let input = "float2 uv_A; float4 uv2_B;";
    let shader = shader(
        "Lambert",
        input,
        "float4 _B_ST;",
        "o.Emission = float3(IN.uv_A, IN.uv2_B.x + IN.uv2_B.w);",
    );
    let setup = flat().set("_A_ST", [2.0, 3.0, 0.5, -1.0]).set("_B_ST", [4.0, 1.0, 0.0, 0.0]);
    assert_colors(draw(&shader, &setup), |u, v| {
        Vec3::new(2.0 * u + 0.5, 3.0 * v - 1.0, 4.0 * u + 1.0)
    });
}

#[test]
fn input_members_are_in_world_space_while_normal_is_not_written() {
    assert_shows("float3 worldPos;", "", "IN.worldPos", position);
    assert_shows("float4 screenPos;", "", "IN.screenPos.xyw", |u, v| Vec3::new(u, v, 1.0));
    assert_shows("float3 viewDir;", "", "IN.viewDir", toward_camera);
    assert_shows("float3 worldNormal;", "", "IN.worldNormal + o.Normal", |_, _| 2.0 * FACING);
    assert_shows("float3 worldRefl;", "", "normalize(WorldReflectionVector(IN, 0))", |u, v| {
        (-toward_camera(u, v)).reflect(FACING)
    });
    assert_shows("INTERNAL_DATA", "", "WorldNormalVector(IN, float3(1, 2, 3))", |_, _| {
        Vec3::new(1.0, 2.0, 3.0)
    });
}

#[test]
fn input_members_change_when_normal_is_written() {
    let (tilt, tilted) = ("o.Normal = float3(0.6, 0, 0.8);", Vec3::new(0.6, 0.0, -0.8));
    assert_shows("float3 viewDir;", tilt, "IN.viewDir", |u, v| {
        toward_camera(u, v) * Vec3::new(1.0, 1.0, -1.0)
    });
    assert_shows("float3 worldNormal; INTERNAL_DATA", tilt, "IN.worldNormal", |_, _| Vec3::ZERO);
    assert_shows(
        "float3 worldNormal; INTERNAL_DATA",
        tilt,
        "WorldNormalVector(IN, o.Normal)",
        |_, _| tilted,
    );
    assert_shows(
        "float3 worldRefl; INTERNAL_DATA",
        tilt,
        "WorldReflectionVector(IN, o.Normal)",
        |u, v| (-toward_camera(u, v)).reflect(tilted),
    );
}

#[test]
fn a_normal_written_by_a_callee_or_one_variant_is_in_tangent_space() {
    let (light, toward) = slanted_light();
    let code = "void Tilt(inout SurfaceOutput o) { o.Normal.y = 1; }";
    let picture = draw_in(
        ColorSpace::Linear,
        &shader("Lambert", "float x;", code, "o.Albedo = 1; Tilt(o);"),
        &lit_by(&[light]),
    );
    assert_colors(picture, |_, _| Vec3::splat(toward.dot(Vec3::new(0.0, 1.0, -1.0).normalize())));

    let body = "o.Emission = o.Normal;\n#if BUMPY\no.Normal.x = 0;\n#endif\n";
    let shader = shader("Lambert", "float x;", "#pragma shader_feature BUMPY", body);
    assert_colors(draw(&shader, &flat()), |_, _| FACING);
    assert_colors(draw(&shader, &flat().keyword("BUMPY")), |_, _| Vec3::Z);
}

#[test]
fn a_member_that_nothing_fills_starts_with_one() {
    assert_shows("float2 pair; float single;", "", "float3(IN.pair, IN.single)", |_, _| {
        Vec3::new(1.0, 0.0, 1.0)
    });
}

#[test]
fn facing_tells_the_two_sides_apart() {
    let shader = shader("Lambert", "float side : VFACE;", "", "o.Emission = IN.side;");
    let mut scene = lit_by(&[]);
    assert_colors(draw_in(ColorSpace::Linear, &shader, &scene), |_, _| Vec3::ONE);
    (scene.camera.position, scene.camera.forward) = ([0.0, 0.0, 10.0], [0.0, 0.0, -1.0]);
    assert_colors(draw_in(ColorSpace::Linear, &shader, &scene), |_, _| Vec3::NEG_ONE);
}

#[test]
fn a_vertex_function_moves_the_mesh_and_fills_only_its_own_members() {
    let input = "float3 worldPos; float4 tint : COLOR; float2x2 own; int count;";
    let code = "void vert(inout appdata_full v, out Input o) {
        v.vertex.z = 2; v.color.g = 0.25; o.worldPos = 9; o.tint = 9; o.own = float2x2(1, 2, 3, 4); o.count = 5; }";
    let body = "o.Emission = IN.worldPos + float3(IN.tint.g, IN.own._m10, IN.count);";
    let picture = draw(&shader("Lambert vertex:vert", input, code, body), &flat());
    assert_colors(picture, |u, v| position(u, v) + Vec3::new(0.25, 3.0, 7.0));
}

#[test]
fn alpha_modes_meet_the_background() {
    let behind = Vec3::new(0.0, 0.5, 1.0);
    let setup = Setup { background: Some(behind.extend(0.5).into()), ..flat() };
    for (options, color, alpha) in [
        ("", ALBEDO, 1.0),
        ("keepalpha", ALBEDO, 0.25),
        ("alpha:fade", behind.lerp(ALBEDO, 0.25), 0.5),
        ("alpha:premul", ALBEDO + behind * 0.75, 0.5),
        ("decal:add", ALBEDO + behind, 1.5),
    ] {
        let shader = shader(
            &format!("Lambert {options}"),
            "float x;",
            "",
            &format!("{SET_ALBEDO} o.Alpha = 0.25;"),
        );
        assert_near(probed(&draw(&shader, &setup)), color.extend(alpha).into());
    }
}

#[test]
fn premultiplied_standard_fades_its_diffuse_colour_but_still_reflects() {
    let body = format!("{SET_ALBEDO} o.Alpha = 0.25; o.Specular = 0.2; o.Smoothness = 0.6;");
    let setup = Setup { background: Some([1.0; 4]), ..flat() };
    let picture = draw(&shader("StandardSpecular alpha", "float x;", "", &body), &setup);
    assert_colors(picture, |u, v| {
        let lit = physical(
            ALBEDO * 0.8 * 0.25,
            Vec3::splat(0.2),
            FACING,
            toward_camera(u, v),
            ColorSpace::Gamma,
        );
        lit + 1.0 - (0.2 + 0.25 * 0.8)
    });
}

#[test]
fn an_alpha_test_drops_pixels_below_its_variable() {
    let body = format!("{SET_ALBEDO} o.Alpha = IN.worldPos.x + 0.5;");
    let picture = draw(
        &shader("Lambert alphatest:_Edge", "float3 worldPos;", "", &body),
        &flat().set("_Edge", [0.4]),
    );
    assert_colors(picture, |u, _| if u < 0.4 { Vec3::ZERO } else { ALBEDO });
}

#[test]
fn fog_is_added_once_and_gives_way_to_a_final_colour() {
    let mut scene = lit_by(&[Light::directional([0.0, 0.0, 1.0]); 2]);
    // The quad fills this view from 10 units away.
    scene.camera.projection = Projection::Perspective { fov_y: 2.0 * 0.05_f32.atan() };
    scene.camera.near = 0.01;
    scene.fog =
        Some(Fog { color: [0.0, 0.0, 1.0], mode: FogMode::Linear { start: 0.0, end: 40.0 } });
    let code = "void last(Input IN, SurfaceOutput o, inout fixed4 color) { color.rgb = color.bgr + IN.worldPos; }";
    let drawn = |options: &str| {
        let shader = shader(&format!("Lambert {options}"), "float3 worldPos;", code, SET_ALBEDO);
        draw_in(ColorSpace::Linear, &shader, &scene)
    };
    assert_colors(drawn(""), |_, _| (2.0 * ALBEDO).lerp(Vec3::Z, 0.25));
    assert_colors(drawn("nofog"), |_, _| 2.0 * ALBEDO);
    assert_colors(drawn("finalcolor:last"), |u, v| {
        2.0 * (Vec3::new(0.2, 0.4, 0.8) + position(u, v))
    });
}

#[test]
fn an_authors_own_gi_function_for_lambert_is_called() {
    let code = "void LightingLambert_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi)
        { gi.indirect.diffuse = 2; }";
    let picture = draw(&shader("Lambert", "float x;", code, SET_ALBEDO), &flat());
    assert_colors(picture, |_, _| 3.0 * ALBEDO);
}

#[test]
fn an_authors_own_lambert_function_is_called() {
    let code =
        "float4 LightingLambert(SurfaceOutput s, UnityGI gi) { return gi.light.color.r * 2; }";
    let picture = draw(&shader("Lambert", "float x;", code, SET_ALBEDO), &flat());
    assert_colors(picture, |_, _| Vec3::splat(2.0));
}

#[test]
fn passing_normal_to_a_function_that_leaves_it_alone_is_no_write() {
    let code = "float3 Peek(inout float3 normal) { return normal; }";
    let shader = shader("Lambert", "float x;", code, "o.Emission = Peek(o.Normal);");
    assert_colors(draw(&shader, &flat()), |_, _| FACING);
}

#[test]
fn a_vertex_function_passes_on_members_of_any_type() {
    let input = "float list[2]; bool flag; UnityIndirect nested;";
    let code = "void vert(inout appdata_full v, out Input o)
        { o.list[1] = 2; o.flag = true; o.nested.specular = 3; }";
    let body = "o.Emission = float3(IN.list[1], IN.flag, IN.nested.specular.y);";
    let picture = draw(&shader("Lambert vertex:vert", input, code, body), &flat());
    assert_colors(picture, |_, _| Vec3::new(2.0, 1.0, 3.0));
}
