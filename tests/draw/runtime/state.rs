//! Passes, queues and render state.

use std::array::from_fn;

use super::*;

const SOURCE: [f32; 4] = [0.8, 0.4, 0.2, 0.6];
const BELOW: [f32; 4] = [0.1, 0.5, 0.7, 0.3];

fn floats(names: &[&str]) -> String {
    names.iter().map(|name| format!("{name} (\"\", Float) = 0\n")).collect()
}

/// A material whose colour is the vector `_C`.
fn tinted(tags: &str, state: &str) -> Material {
    material(
        "_C (\"\", Vector) = (0, 0, 0, 0)",
        &(tags.to_owned() + &pass(state, "float4 _C;", "return _C;")),
    )
}

#[test]
fn passes_are_drawn_in_order() {
    let passes =
        solid("", SOURCE) + &solid("Blend DstColor Zero", BELOW) + &solid("Blend One One", RED);
    assert_all(
        &Host::new().fill(&material("", &passes)),
        from_fn(|i| SOURCE[i] * BELOW[i] + RED[i]),
    );
}

#[test]
fn a_custom_light_mode_is_drawn_only_on_request() {
    let passes = solid("", RED) + &solid(r#"Tags { "LightMode" = "Outline" }"#, GREEN);
    let (mut host, shown) = (Host::new(), material("", &passes));
    assert_all(&host.fill(&shown), RED);
    let output = Output { light_modes: &["Outline"], ..Output::new(&host.target) };
    host.renderer.render(&front(), &[Object::new(&shown, &host.quad)], &output).unwrap();
    assert_all(&host.read(), GREEN);
}

#[test]
fn a_later_queue_is_drawn_later() {
    let late = with(&tinted(r#"Tags { "Queue" = "Geometry+1" }"#, ""), "_C", RED);
    let mut early = with(&tinted("", ""), "_C", GREEN);
    let mut host = Host::new();
    assert_all(&host.quads(&front(), &[(&late, HERE), (&early, HERE)]), RED);
    early.set_queue(2002);
    assert_all(&host.quads(&front(), &[(&early, HERE), (&late, HERE)]), GREEN);
}

#[test]
fn transparent_objects_are_drawn_from_back_to_front() {
    let glass = tinted(TRANSPARENT, "Blend SrcAlpha OneMinusSrcAlpha, Zero One ZWrite Off");
    let [red, green, blue] =
        [RED, GREEN, BLUE].map(|[r, g, b, _]| with(&glass, "_C", [r, g, b, 0.5]));
    let place = |z| at(0.0, 0.0, z) * scaled(99.0);
    for mut host in Host::both() {
        for scene in [front(), Scene::default()] {
            let picture = host
                .quads(&scene, &[(&green, place(2.0)), (&red, place(1.0)), (&blue, place(3.0))]);
            assert_all(&picture, [0.5, 0.25, 0.125, 0.0]);
        }
    }
}

#[test]
fn every_blend_factor_and_operation_comes_from_properties() {
    let passes = solid("", BELOW) + &solid("Blend [_Src] [_Dst] BlendOp [_Op]", SOURCE);
    let blended = material(&floats(&["_Src", "_Dst", "_Op"]), &passes);
    let mut host = Host::new();
    let mut draw = |source: usize, destination: usize, operation: usize| {
        let shown = with(&with(&blended, "_Src", source as f32), "_Dst", destination as f32);
        probed(&host.fill(&with(&shown, "_Op", operation as f32)))
    };
    let rest = |color: [f32; 4]| color.map(|value| 1.0 - value);
    let (source_alpha, below_alpha) = ([SOURCE[3]; 4], [BELOW[3]; 4]);
    #[rustfmt::skip]
    let factors = [
        CLEAR, WHITE, BELOW, SOURCE, rest(BELOW), source_alpha, rest(SOURCE), below_alpha,
        rest(below_alpha), grey(0.6), rest(source_alpha),
    ];
    for (number, factor) in factors.into_iter().enumerate() {
        assert_near(draw(number, 1, 0), from_fn(|i| SOURCE[i] * factor[i] + BELOW[i]));
    }
    assert_near(draw(1, 10, 0), from_fn(|i| SOURCE[i] + BELOW[i] * 0.4));
    assert_near(draw(1, 1, 1), from_fn(|i| SOURCE[i] - BELOW[i]));
    assert_near(draw(1, 1, 2), from_fn(|i| BELOW[i] - SOURCE[i]));
    assert_near(draw(0, 5, 3), from_fn(|i| SOURCE[i].min(BELOW[i])));
    assert_near(draw(0, 5, 4), from_fn(|i| SOURCE[i].max(BELOW[i])));
}

#[test]
fn a_colour_mask_counts_its_bits_from_alpha() {
    let mut host = Host::new();
    assert_all(&host.fill(&material("", &solid("ColorMask GA", WHITE))), GREEN);
    let masked = material(&floats(&["_Mask"]), &solid("ColorMask [_Mask]", WHITE));
    assert_all(&host.fill(&with(&masked, "_Mask", 8.0 + 1.0)), RED);
}

#[test]
fn depth_tests_mean_the_same_in_every_depth_range() {
    use DepthRange::*;
    let (wall, tested) = (
        material("", &solid("", RED)),
        material(&floats(&["_Test"]), &solid("ZTest [_Test]", GREEN)),
    );
    // Disabled, Never, Less, Equal, LEqual, Greater, NotEqual, GEqual, Always: nearer, level, farther.
    let passes = ["+++", "---", "+--", "-+-", "++-", "--+", "+-+", "-++", "+++"];
    let place = |z| at(0.0, 0.0, z) * scaled(99.0);
    for depth in [Standard, Reversed, StandardInfinite, ReversedInfinite] {
        let mut host = Host::with(Conventions { depth, ..Conventions::UNITY });
        let buffer = depth_buffer(wgpu::TextureFormat::Depth32Float);
        for (test, results) in passes.into_iter().enumerate() {
            let tested = with(&tested, "_Test", test as f32);
            for (z, result) in [-1.0, 0.0, 1.0].into_iter().zip(results.chars()) {
                let objects = [
                    host.object(&wall, &host.quad, place(0.0)),
                    host.object(&tested, &host.quad, place(z)),
                ];
                let output = Output { depth: Some(&buffer), ..Output::new(&host.target) };
                host.renderer.render(&Scene::default(), &objects, &output).unwrap();
                assert_all(&host.read(), if result == '+' { GREEN } else { RED });
            }
        }
    }
}

#[test]
fn only_written_depth_hides_what_is_behind() {
    let near = material(&floats(&["_Write"]), &solid("ZWrite [_Write]", RED));
    let (mut host, far) = (Host::new(), material("", &solid("", GREEN)));
    for (write, color) in [(0.0, GREEN), (1.0, RED)] {
        let near = with(&near, "_Write", write);
        assert_all(&host.quads(&front(), &[(&near, HERE), (&far, at(0.0, 0.0, 1.0))]), color);
    }
}

#[test]
fn a_negative_offset_pulls_toward_the_camera() {
    let passes = solid("", RED) + &solid("ZTest Less Offset [_Slope], [_Units]", GREEN);
    let decal = material(&floats(&["_Slope", "_Units"]), &passes);
    let tilted = Mat4::from_rotation_y(0.5) * scaled(2.0);
    for mut host in Host::both() {
        let buffer = depth_buffer(wgpu::TextureFormat::Depth32Float);
        for (name, value, color) in [
            ("_Slope", -1.0, GREEN),
            ("_Slope", 1.0, RED),
            ("_Units", -9.0, GREEN),
            ("_Units", 9.0, RED),
        ] {
            let (decal, scene) = (with(&decal, name, value), host.scene(&front()));
            let object = host.object(&decal, &host.quad, tilted);
            let output = Output { depth: Some(&buffer), ..Output::new(&host.target) };
            host.renderer.render(&scene, &[object], &output).unwrap();
            assert_all(&host.read(), color);
        }
    }
}

#[test]
fn a_mirrored_transform_culls_the_same_side_of_the_mesh() {
    let culled = material(&floats(&["_Cull"]), "Cull [_Cull] Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        float4 vert(float4 v : POSITION) : SV_POSITION { return UnityObjectToClipPos(v); }
        float4 frag(float facing : VFACE) : SV_Target { return facing > 0 ? float4(0, 1, 0, 1) : float4(1, 0, 0, 1); }
        ENDCG }");
    let mirror = Mat4::from_scale(vec3(-1.0, 1.0, 1.0));
    let turned = Mat4::from_rotation_y(std::f32::consts::PI);
    for mut host in Host::both() {
        // Off, Front, Back.
        for (cull, [facing, away]) in
            [[GREEN, RED], [CLEAR, RED], [GREEN, CLEAR]].into_iter().enumerate()
        {
            let culled = with(&culled, "_Cull", cull as f32);
            for (transform, color) in
                [(HERE, facing), (mirror, facing), (turned, away), (turned * mirror, away)]
            {
                assert_all(&host.quads(&front(), &[(&culled, transform)]), color);
            }
        }
    }
}

#[test]
fn the_stencil_compares_the_reference_with_what_a_mask_left() {
    let mask = material(
        "",
        &solid("ColorMask 0 ZWrite Off Stencil { Ref 7 WriteMask 5 Pass Replace }", RED),
    );
    let tested =
        material(&floats(&["_Ref", "_Comp"]), &solid("Stencil { Ref [_Ref] Comp [_Comp] }", GREEN));
    let mut host = Host::new();
    // The right half holds 5, and the left 0.
    for (reference, compare, [left, right]) in [
        (5, 3, [CLEAR, GREEN]),
        (5, 6, [GREEN, CLEAR]),
        (4, 2, [CLEAR, GREEN]),
        (4, 5, [GREEN, CLEAR]),
    ] {
        let tested = with(&with(&tested, "_Ref", reference), "_Comp", compare);
        let picture = host.quads(&front(), &[(&mask, at(0.5, 0.0, 0.0)), (&tested, HERE)]);
        assert_formula(&picture, |u, _| if u < 0.5 { left } else { right });
    }
}

#[test]
fn every_stencil_operation_leaves_its_value() {
    let passes = solid("Stencil { Ref [_Start] Pass Replace }", RED)
        + &solid("ZTest Never Stencil { Ref 9 ZFail [_Op] }", BLUE)
        + &solid("Stencil { Ref [_End] Comp Equal }", GREEN);
    let (mut host, shown) = (Host::new(), material(&floats(&["_Start", "_Op", "_End"]), &passes));
    // Keep, Zero, Replace, IncrSat, DecrSat, Invert, IncrWrap, DecrWrap.
    let cases = [(3, 3), (3, 0), (3, 9), (255, 255), (0, 0), (3, 252), (255, 0), (0, 255)];
    for (operation, (start, end)) in (0..).zip(cases) {
        let shown = with(&with(&shown, "_Start", start), "_Op", operation);
        assert_all(&host.fill(&with(&shown, "_End", end)), GREEN);
        assert_all(&host.fill(&with(&shown, "_End", end ^ 1)), RED);
    }
}

#[test]
fn alpha_to_mask_covers_a_share_of_the_samples() {
    let (mut host, shown) =
        (Host::new(), material("", &solid("AlphaToMask On", [1.0, 0.0, 0.0, 0.5])));
    let target = gpu().target([8, 8], wgpu::TextureFormat::Rgba16Float);
    let output = Output { samples: 4, ..Output::new(&target) };
    host.renderer.render(&front(), &[Object::new(&shown, &host.quad)], &output).unwrap();
    let mean = read(&target).pixels.iter().map(|pixel| pixel[0]).sum::<f32>() / 64.0;
    assert!((mean - 0.5).abs() < 0.05, "{mean}");
}

#[test]
fn keywords_choose_the_variant_of_each_draw() {
    let properties = "[KeywordEnum(Low, High)] _Level (\"\", Float) = 0";
    let pragmas = "#pragma multi_compile _LEVEL_LOW _LEVEL_HIGH\n#pragma shader_feature BLUE";
    let body = "float4 c = 0;\n#if _LEVEL_HIGH\nc.r = 1;\n#endif\n#ifdef BLUE\nc.b = 1;\n#endif\nreturn c;";
    let low = material(properties, &pass("", pragmas, body));
    let mut high = with(&low, "_Level", 1.0);
    high.set_keyword("BLUE", true).unwrap();
    let picture =
        Host::new().quads(&front(), &[(&low, at(-0.5, 0.0, 0.0)), (&high, at(0.5, 0.0, 0.0))]);
    assert_formula(&picture, |u, _| if u < 0.5 { CLEAR } else { [1.0, 0.0, 1.0, 0.0] });
}
