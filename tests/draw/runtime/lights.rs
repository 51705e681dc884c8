//! Directional, point and spot lights, and reflections.

use super::*;

fn colored(light: Light, color: [f32; 3]) -> Light {
    Light { color, ..light }
}

#[test]
fn each_light_adds_its_own_pass() {
    let lamp = vec3(0.25, 0.5, -1.0);
    let scene = Scene {
        ambient: Ambient::Flat([0.5; 3]),
        ..lit(&[
            Light { intensity: 3.0, ..colored(Light::point(lamp.into(), 1.6), [0.0, 0.0, 1.0]) },
            colored(Light::directional([0.0, -3.0, 4.0]), [1.0, 0.0, 0.0]),
            colored(Light::directional([4.0, 0.0, 3.0]), [0.0, 1.0, 0.0]),
        ])
    };
    let (surface, ambient) = (material("", &lambert("", "", "")), decode(0.5));
    for mut host in Host::both() {
        assert_formula(&host.quads(&scene, &[(&surface, HERE)]), |u, v| {
            let point = 3.0 * point_light(lamp, 1.6, on_quad(u, v));
            [ambient + 0.8, ambient + 0.6, ambient + point, 3.0]
        });
    }
}

#[test]
fn a_spot_light_fades_toward_the_rim_of_its_cone() {
    let (lamp, axis) = (vec3(0.0, 0.0, -1.0), vec3(0.2, 0.1, 1.0).normalize());
    let scene = lit(&[Light::spot(lamp.into(), axis.into(), 5.0, 0.8)]);
    let (outer, inner) = (0.4f32.cos(), (0.8 * 0.4f32.tan()).atan().cos());
    for mut host in Host::both() {
        assert_formula(
            &host.quads(&scene, &[(&material("", &lambert("", "", "")), HERE)]),
            |u, v| {
                let cosine = (on_quad(u, v) - lamp).normalize().dot(axis);
                let cone = ((cosine - outer) / (inner - outer)).clamp(0.0, 1.0);
                passes(2, cone * point_light(lamp, 5.0, on_quad(u, v)))
            },
        );
    }
}

#[test]
fn an_add_pass_gets_its_lights_type_and_skips_lights_out_of_range() {
    let body = "\n#if defined(POINT)\nreturn float4(1, 0, 0, 0);\n#elif defined(SPOT)\nreturn float4(0, 1, 0, 0);
        #else\nreturn float4(0, 0, 1, 0);\n#endif\n";
    let add = pass(
        r#"Tags { "LightMode" = "ForwardAdd" } Blend One One"#,
        "#pragma multi_compile_fwdadd",
        body,
    );
    let counter = material("", &(solid(r#"Tags { "LightMode" = "ForwardBase" }"#, BLACK) + &add));
    let (point, sun) = (Light::point([0.0; 3], 1.0), Light::default());
    let spot = Light::spot([0.0, 0.0, -1.0], [0.0, 0.0, 1.0], 5.0, 1.0);
    let scene = lit(&[point, sun, point, spot, sun, point, Light::point([9.0, 0.0, 0.0], 1.0)]);
    assert_all(&Host::new().quads(&scene, &[(&counter, HERE)]), [3.0, 1.0, 1.0, 1.0]);
}

#[test]
fn a_shader_that_reads_the_falloff_texture_gets_the_same_curve() {
    let body = "float3 p = mul(unity_WorldToLight, float4(i.world, 1)).xyz; return tex2D(_LightTexture0, dot(p, p)).r;";
    let declarations = "#pragma multi_compile_fwdadd\n#include \"AutoLight.cginc\"";
    let add = material("", &pass(r#"Tags { "LightMode" = "ForwardAdd" }"#, declarations, body));
    let lamp = vec3(0.2, 0.0, -1.0);
    let picture = Host::new().quads(&lit(&[Light::point(lamp.into(), 3.0)]), &[(&add, HERE)]);
    assert_formula(&picture, |u, v| {
        [1.0 / (1.0 + 25.0 * on_quad(u, v).distance_squared(lamp) / 9.0); 4]
    });
}

/// The main light's colour times the cosine, plus the others' with their falloff.
const ALL_LIGHTS: &str = "Light sun = GetMainLight();
    float3 sum = sun.color * -sun.direction.z;
    for (int n = 0; n < GetAdditionalLightsCount(); n++) {
        Light light = GetAdditionalLight(n, i.world);
        sum += light.color * light.distanceAttenuation;
    }
    return float4(sum, 1);";

fn inverse_square(lamp: Vec3, range: f32, point: Vec3) -> f32 {
    let squared = lamp.distance_squared(point);
    (1.0 - (squared / (range * range)).powi(2)).max(0.0).powi(2) / squared
}

#[test]
fn urp_sees_the_same_lights_in_one_pass() {
    let lamp = vec3(0.25, 0.5, -1.0);
    let scene = lit(&[
        colored(Light::point(lamp.into(), 2.0), [0.0, 0.0, 1.0]),
        colored(Light::directional([0.0, -3.0, 4.0]), [1.0, 0.0, 0.0]),
    ]);
    for mut host in Host::both() {
        let picture = host.quads(&scene, &[(&material("", &universal("", ALL_LIGHTS)), HERE)]);
        assert_formula(&picture, |u, v| [0.8, 0.0, inverse_square(lamp, 2.0, on_quad(u, v)), 1.0]);
    }
}

#[test]
fn among_many_lights_a_urp_object_gets_those_that_matter_to_it() {
    let lamp = vec3(0.0, 0.0, -1.0);
    let mut lights = vec![Light::point([50.0, 0.0, 0.0], 2.0); 12];
    lights.push(Light::point(lamp.into(), 2.0));
    let picture =
        Host::new().quads(&lit(&lights), &[(&material("", &universal("", ALL_LIGHTS)), HERE)]);
    assert_formula(&picture, |u, v| grey(inverse_square(lamp, 2.0, on_quad(u, v))));
}

#[test]
fn a_mirror_shows_the_side_of_the_reflection_cube_behind_the_camera() {
    let mirror = material("", "CGPROGRAM
        #pragma surface surf Standard
        #pragma target 3.0
        struct Input { float3 worldPos; };
        void surf(Input i, inout SurfaceOutputStandard o) { o.Albedo = 1; o.Metallic = 1; o.Smoothness = 1; }
        ENDCG");
    for mut host in Host::both() {
        assert_all(&host.fill(&mirror), BLACK);
        let reflection = Some(host.texture(
            TextureDimension::Cube,
            [1, 1, 6],
            &[RED, RED, RED, RED, BLUE, GREEN],
        ));
        assert_all(&host.quads(&Scene { reflection, ..front() }, &[(&mirror, HERE)]), GREEN);
    }
}

#[test]
fn a_normal_maps_green_points_up_and_its_red_right() {
    let statements = "o.Normal = UnpackNormal(tex2D(_Bump, 0.5));";
    let bumped =
        material("_Bump (\"\", 2D) = \"bump\" {}", &lambert("", "sampler2D _Bump;", statements));
    let from_above = colored(Light::directional([0.0, -1.0, 0.0]), [0.0, 1.0, 0.0]);
    let from_the_right = colored(Light::directional([-1.0, 0.0, 0.0]), [1.0, 0.0, 0.0]);
    let scene = lit(&[from_above, from_the_right]);
    for mut host in Host::both() {
        let map = host.texture(TextureDimension::D2, [1, 1, 1], &[[0.625, 0.75, 1.0, 1.0]]);
        let bumped = with(&bumped, "_Bump", map);
        assert_all(&host.quads(&scene, &[(&bumped, HERE)]), [0.25, 0.5, 0.0, 2.0]);
        // Mirroring turns the map's right to the left, and leaves its top on top.
        let mirror = Mat4::from_scale(vec3(-1.0, 1.0, 1.0));
        assert_all(&host.quads(&scene, &[(&bumped, mirror)]), [0.0, 0.5, 0.0, 2.0]);
    }
}
