//! Shadow maps, drawn with each shader's own caster.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, PI};

use super::*;
use crate::support::sample;

/// A sun that throws the shadow of a quad at [`beside`], which the camera does not see, onto the unit quad.
fn slanted_sun() -> Light {
    Light::directional([1.0, 0.0, 1.0]).with_shadows()
}

fn beside() -> Mat4 {
    at(-3.0, 0.0, -3.0)
}

/// Where a quad stands whose shadow from [`slanted_sun`] is the top right quarter.
fn quarter() -> Mat4 {
    beside() * at(0.25, 0.25, 0.0) * scaled(0.5)
}

fn outside_quarter(u: f32, v: f32) -> f32 {
    f32::from(u < 0.5 || v < 0.5)
}

#[test]
fn the_dissolves_shadow_has_the_dissolves_holes() {
    let dissolve = shaderlab2wgsl::Converter::new().convert(sample("Dissolving.shader")).unwrap();
    let (dissolve, floor) = (material_of(dissolve), material("", &lambert("", "", "")));
    let guide = |u: f32, v: f32| ((u * 4.0).floor() * 3.0 + (v * 4.0).floor() * 7.0) % 16.0 / 16.0;
    let texels: Vec<_> =
        (0..16).map(|i| grey(guide((i % 4) as f32 / 4.0, (3 - i / 4) as f32 / 4.0))).collect();
    for mut host in Host::both() {
        let dissolve =
            with(&dissolve, "_SliceGuide", host.texture(TextureDimension::D2, [4, 4, 1], &texels));
        for amount in [0.0, 0.3, 0.7, 1.0] {
            let dissolve = with(&dissolve, "_SliceAmount", amount);
            let picture =
                host.quads(&lit(&[slanted_sun()]), &[(&floor, HERE), (&dissolve, beside())]);
            assert_formula(&picture, |u, v| grey(f32::from(guide(u, v) < amount) * FRAC_1_SQRT_2));
        }
    }
}

#[test]
fn a_shadow_follows_the_vertex_function() {
    let shift = "void shift(inout appdata_full v) { v.vertex.xy += 0.5; }";
    let moved = material("", &lambert("vertex:shift addshadow", shift, ""));
    let floor = material("", &lambert("", "", ""));
    let picture = Host::new().quads(&lit(&[slanted_sun()]), &[(&floor, HERE), (&moved, beside())]);
    assert_formula(&picture, |u, v| grey(outside_quarter(u, v) * FRAC_1_SQRT_2));
}

#[test]
fn strength_and_the_objects_flag_weaken_a_shadow() {
    let (mut host, quad) = (Host::new(), Host::new().quad);
    let (floor, caster) = (material("", &lambert("", "", "")), material("", CASTER));
    let shadows = Some(Shadows { strength: 0.25, ..Shadows::default() });
    let scene = lit(&[Light { shadows, ..slanted_sun() }]);
    for (casts_shadows, left) in [(true, 0.75), (false, 1.0)] {
        let caster = Object { casts_shadows, ..host.object(&caster, &quad, beside()) };
        let picture = host.render(&scene, &[Object::new(&floor, &quad), caster]).unwrap();
        assert_all(&picture, grey(left * FRAC_1_SQRT_2));
    }
}

#[test]
fn a_surface_does_not_shadow_itself() {
    let floor = material("", &lambert("addshadow fullforwardshadows", "", ""));
    let mut host = Host::new();
    host.target = gpu().target([64, 64], gpu().exact_format());
    for slope in [0.0, 1.0, 5.0] {
        let (direction, lamp) = (vec3(slope, slope / 2.0, 1.0), vec3(-slope, 0.0, -1.0));
        let lights = [
            Light::directional(direction.into()),
            Light::point(lamp.into(), 30.0),
            Light::spot(lamp.into(), (-lamp).into(), 30.0, 2.0),
        ];
        let picture = host.quads(&lit(&lights.map(Light::with_shadows)), &[(&floor, scaled(3.0))]);
        assert_formula(&picture, |u, v| {
            passes(3, direction.normalize().z + 2.0 * point_light(lamp, 30.0, on_quad(u, v)))
        });
    }
}

#[test]
fn point_and_spot_lights_cast_shadows_in_every_direction() {
    let (floor, caster) =
        (material("", &lambert("fullforwardshadows", "", "")), material("", CASTER));
    let lamp = vec3(0.0, 0.0, -2.0);
    let halfway = at(0.125, 0.125, -1.0) * scaled(0.25);
    let about_y = [0.0, FRAC_PI_2, PI, -FRAC_PI_2, PI / 4.0].map(Mat4::from_rotation_y);
    let about_x = [FRAC_PI_2, -FRAC_PI_2].map(Mat4::from_rotation_x);
    for mut host in Host::both() {
        for turn in about_y.into_iter().chain(about_x) {
            let turned = |vector: Vec3| turn.transform_vector3(vector).to_array();
            let (position, forward, up) =
                (turned(Vec3::Z * -10.0), turned(Vec3::Z), turned(Vec3::Y));
            let camera = Camera { position, forward, up, ..front().camera };
            for light in
                [Light::point(turned(lamp), 9.0), Light::spot(turned(lamp), forward, 9.0, 1.5)]
            {
                let scene = Scene { camera, ..lit(&[light.with_shadows()]) };
                let picture = host.quads(&scene, &[(&floor, turn), (&caster, turn * halfway)]);
                assert_formula(&picture, |u, v| {
                    passes(2, outside_quarter(u, v) * point_light(lamp, 9.0, on_quad(u, v)))
                });
            }
        }
    }
}

#[test]
fn every_way_to_ask_for_the_main_shadow_agrees() {
    let base = r#"Tags { "LightMode" = "ForwardBase" }"#;
    let includes = "#pragma multi_compile_fwdbase\n#include \"AutoLight.cginc\"";
    let receivers = [
        pass(base, includes, "return unitySampleShadow(i.screen);"),
        pass(base, includes, "return tex2Dproj(_ShadowMapTexture, i.screen).r;") + CASTER,
        universal(
            "",
            "return GetMainLight(TransformWorldToShadowCoord(i.world)).shadowAttenuation;",
        ),
    ];
    let caster = material("", CASTER);
    for mut host in Host::both() {
        for receiver in &receivers {
            let quads: [(&dyn Effect, _); 2] =
                [(&material("", receiver), HERE), (&caster, quarter())];
            assert_formula(&host.quads(&lit(&[slanted_sun()]), &quads), |u, v| {
                [outside_quarter(u, v); 4]
            });
            assert_all(&host.quads(&lit(&[Light::default()]), &quads), WHITE);
        }
    }
}

#[test]
fn urps_caster_shadows_its_additional_lights() {
    let receiver =
        material("", &universal("", "return GetAdditionalLight(0, i.world, 1).shadowAttenuation;"));
    let text =
        r#"Shader "Caster" { SubShader { UsePass "Universal Render Pipeline/Lit/ShadowCaster" } }"#;
    let caster =
        with(&material_of(convert_in(ColorSpace::Linear, "Caster.shader", text)), "_Cull", 0);
    let scene = lit(&[Light::point([0.0, 0.0, -2.0], 9.0).with_shadows()]);
    let picture = Host::new()
        .quads(&scene, &[(&receiver, HERE), (&caster, at(0.125, 0.125, -1.0) * scaled(0.25))]);
    assert_formula(&picture, |u, v| [outside_quarter(u, v); 4]);
}

#[test]
fn a_short_distance_keeps_the_detail_in_a_large_world() {
    let (floor, caster) = (material("", &lambert("", "", "")), material("", CASTER));
    let mut host = Host::new();
    host.renderer.shadows.distance = 12.0;
    let far_away = at(0.0, 0.0, 900.0) * scaled(50.0);
    let picture = host.quads(
        &lit(&[slanted_sun()]),
        &[(&floor, HERE), (&caster, quarter()), (&caster, far_away)],
    );
    assert_formula(&picture, |u, v| grey(outside_quarter(u, v) * FRAC_1_SQRT_2));
}
