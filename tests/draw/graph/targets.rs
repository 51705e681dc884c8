//! What each target and master node does with its blocks, and its render state.

use glam::{Mat4, Vec3, Vec4, Vec4Swizzles, vec3, vec4};
use serde_json::{Value, json};
use shaderlab2wgsl::runtime::*;

use super::{Graph, material};
use crate::{
    support::{assert_near, convert_in, material_of, probed},
    world::{self, World},
};

const BACKGROUND: Vec4 = vec4(0.2, 0.4, 0.6, 0.5);
const COLOR: Vec3 = vec3(0.9, 0.5, 0.1);
const ALPHA: f32 = 0.25;

fn colored(graph: Graph) -> Material {
    material(
        &graph
            .surface("BaseColor:3=0.9,0.5,0.1")
            .surface("Alpha:1=0.25")
            .surface("AlphaClipThreshold:1=0.3"),
    )
}

fn master(notation: &str) -> Material {
    material_of(convert_in(
        ColorSpace::Linear,
        "Old.shadergraph",
        &Graph::default().node(notation).old_text(),
    ))
}

#[track_caller]
fn assert_over(world: &mut World, material: &Material, expected: Vec4) {
    assert_near(probed(&world.draw_over(BACKGROUND.into(), material, &[])), expected.into());
}

fn blended(color: Vec3, alpha: f32) -> Vec4 {
    BACKGROUND.lerp(color.extend(1.0), alpha)
}

#[test]
fn each_blend_mode_follows_its_formula() {
    let (mut world, below) = (World::flat(), BACKGROUND.xyz());
    let transparent = |mode: u8| json!({"m_SurfaceType": 1, "m_AlphaMode": mode, "m_SGVersion": 2});
    for (settings, expected) in [
        (json!({}), COLOR.extend(1.0)),
        (json!({"m_AlphaClip": true}), BACKGROUND),
        (transparent(0), blended(COLOR, ALPHA)),
        (transparent(1), BACKGROUND * (1.0 - ALPHA) + COLOR.extend(ALPHA)),
        (json!({"m_SurfaceType": 1, "m_AlphaMode": 1, "m_SGVersion": 0}), blended(COLOR, ALPHA)),
        (transparent(2), BACKGROUND + COLOR.extend(1.0) * ALPHA),
        (transparent(3), (below * Vec3::ONE.lerp(COLOR, ALPHA)).extend(BACKGROUND.w)),
    ] {
        assert_over(&mut world, &colored(Graph::universal("Unlit", settings)), expected);
    }
    assert_over(
        &mut world,
        &colored(Graph::targeting("BuiltIn", "Unlit", transparent(0))),
        blended(COLOR, ALPHA),
    );
}

#[test]
fn master_nodes_blend_and_clip() {
    let mut world = World::flat();
    for (settings, threshold, expected) in [
        (".m_SurfaceType=1 .m_AlphaMode=0", 0.0, blended(COLOR, ALPHA)),
        (".m_SurfaceType=1 .m_AlphaMode=2", 0.0, BACKGROUND + COLOR.extend(ALPHA)),
        (".m_SurfaceType=0", 0.2, COLOR.extend(1.0)),
        (".m_SurfaceType=0", 0.3, BACKGROUND),
    ] {
        let node = format!(
            "UnlitMaster {settings} Color:3#0=0.9,0.5,0.1 Alpha:1#7=0.25 Threshold:1#8={threshold}"
        );
        assert_over(&mut world, &master(&node), expected);
    }
}

#[test]
fn faces_and_depth_follow_the_target() {
    let mut world = World::flat();
    let turned = Mat4::from_rotation_y(std::f32::consts::PI);
    for (face, shows) in [(0, [true, true]), (1, [false, true]), (2, [true, false])] {
        let graph = Graph::universal("Unlit", json!({"m_RenderFace": face}));
        let material = material(&graph.surface("BaseColor:3=(IsFrontFace >Out:Boolean)"));
        for (transform, front, shows) in [(Mat4::IDENTITY, 1.0, shows[0]), (turned, 0.0, shows[1])]
        {
            world.transform = transform;
            assert_over(
                &mut world,
                &material,
                if shows { Vec3::splat(front).extend(1.0) } else { BACKGROUND },
            );
        }
    }

    // A blue quad is drawn later, behind the graph or in front of it.
    let blue = world::urp("\"Queue\" = \"Overlay\"", "", "return float4(0, 0, 1, 1);");
    let at = |z| Mat4::from_translation(Vec3::Z * z);
    world.transform = Mat4::IDENTITY;
    for (settings, hides) in [
        (json!({}), true),
        (json!({"m_ZWriteControl": 2}), false),
        (json!({"m_SurfaceType": 1}), false),
        (json!({"m_SurfaceType": 1, "m_ZWriteControl": 1}), true),
    ] {
        let picture =
            world.draw(&colored(Graph::universal("Unlit", settings)), &[(&blue, at(1.0))]);
        assert_eq!(probed(&picture)[2] < 0.5, hides);
    }
    let wall = world::urp("", "", "return float4(0, 0, 1, 1);");
    let x_ray = colored(Graph::universal("Unlit", json!({"m_SurfaceType": 1, "m_ZTestMode": 5})));
    assert_near(
        probed(&world.draw(&x_ray, &[(&wall, at(-1.0))])),
        Vec3::Z.lerp(COLOR, ALPHA).extend(1.0).into(),
    );
    assert_near(probed(&world.draw(&x_ray, &[(&wall, at(1.0))])), [0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn a_material_may_override_the_state() {
    let mut world = World::flat();
    let mut material = colored(Graph::universal("Unlit", json!({"m_AllowMaterialOverride": true})));
    assert_over(&mut world, &material, COLOR.extend(1.0));
    for (name, value) in [("_Surface", 1.0), ("_SrcBlend", 5.0), ("_DstBlend", 1.0)] {
        material.set(name, value).unwrap();
    }
    assert_over(&mut world, &material, BACKGROUND + COLOR.extend(ALPHA) * ALPHA);
    material.set("_AlphaClip", 1.0).unwrap();
    assert_over(&mut world, &material, BACKGROUND);
}

#[test]
fn sprites_and_canvases_are_tinted_and_blended_from_either_side() {
    let mut world = World::flat();
    world.transform = Mat4::from_rotation_y(std::f32::consts::PI);
    let data = MeshData { colors: vec![[0.5, 1.0, 0.0, 0.8]; 4], ..MeshData::quad() };
    world.quad = Mesh::new(&world.renderer, &data).unwrap();
    let tinted = blended(COLOR * vec3(0.5, 1.0, 0.0), ALPHA * 0.8);
    for target in ["SpriteUnlit", "SpriteLit", "SpriteCustomLit", "Canvas"] {
        assert_over(&mut world, &colored(Graph::universal(target, json!({}))), tinted);
        assert_over(
            &mut world,
            &colored(Graph::universal(target, json!({"m_DisableTint": true}))),
            blended(COLOR, ALPHA),
        );
    }
    for kind in ["SpriteUnlitMaster", "SpriteLitMaster"] {
        assert_over(&mut world, &master(&format!("{kind} Color:4#0=0.9,0.5,0.1,0.25")), tinted);
    }
    let mut masked = colored(Graph::universal("Canvas", json!({})));
    masked.set("_Stencil", 1.0).unwrap();
    masked.set("_StencilComp", 3.0).unwrap();
    assert_over(&mut world, &masked, BACKGROUND);
}

#[test]
fn lit_graphs_and_pbr_masters_are_shaded_and_fogged() {
    const SUN: Vec3 = vec3(0.0, 0.6, -0.8);
    const LAMP: Vec3 = vec3(1.0, 0.0, -2.0);
    let lit = |pipeline, settings: Value, normal: &str| {
        let graph = Graph::targeting(pipeline, "Lit", settings)
            .surface(normal)
            .surface("BaseColor:3=0.9,0.5,0.1");
        material(
            &graph
                .surface("Metallic:1=0.3")
                .surface("Smoothness:1=0.4")
                .surface("Occlusion:1=0.5")
                .surface("Emission:3=0,0,2"),
        )
    };
    let mut world = World::oblique();
    world.scene.lights = vec![Light::directional((-SUN).into()), Light::point(LAMP.into(), 20.0)];
    world.scene.ambient = Ambient::Flat([1.0, 0.0, 0.0]);
    world.scene.fog =
        Some(Fog { color: [0.0, 1.0, 0.0], mode: FogMode::Exponential { density: 0.05 } });
    let bent = vec3(0.6, 0.0, 0.8);
    let normal = world.point([0.5; 2].into()).basis * bent;
    let bend = "(Vector3 X:1=0.6 Y:1=0 Z:1=0.8 >Out:3)";
    let Vec3 { x, y, z } = normal;
    for material in [
        lit("Universal", json!({}), &format!("NormalTS:3={bend}")),
        lit("BuiltIn", json!({}), &format!("NormalTS:3={bend}")),
        lit("Universal", json!({"m_NormalDropOffSpace": 2}), &format!("NormalWS:3=(Vector3 X:1={x} Y:1={y} Z:1={z} >Out:3)")),
        master(&format!(
            "PBRMaster .m_Model=1 Albedo:3#0=0.9,0.5,0.1 Normal:3#1={bend} Metallic:1#2=0.3 Emission:3#4=0,0,2
                Smoothness:1#5=0.4 Occlusion:1#6=0.5"
        )),
    ] {
        let picture = world.draw(&material, &[]);
        world.assert(&picture, |p| {
            let shade = |to_light| p.shade(normal, to_light, COLOR, 0.3, 0.4);
            let squared = LAMP.distance_squared(p.world);
            let lamp = shade((LAMP - p.world).normalize()) * (1.0 - (squared / 400.0).powi(2)).powi(2) / squared;
            let color = shade(SUN) + lamp + COLOR * Vec3::X * 0.96 * 0.7 * 0.5 + 2.0 * Vec3::Z;
            Vec3::Y.lerp(color, (-0.05 * (p.eye_depth - 0.3)).exp()).extend(1.0)
        });
    }
}

#[test]
fn a_fullscreen_graph_sees_the_picture_and_the_scene_behind_each_pixel() {
    let mut world = World::oblique();
    let effect = |color: &str| {
        material(
            &Graph::universal("Fullscreen", json!({})).surface(&format!("BaseColor:3={color}")),
        )
    };
    let picture = world.blit(&effect(
        "(OneMinus In=(UniversalSampleBuffer .m_BufferType=2 UV:ScreenPosition >Output:4) >Out)",
    ));
    world.assert(&picture, |p| (1.0 - p.behind * 0.1).extend(1.0));
    let picture = world.blit(&effect("(Position .m_Space=2 >Out:3)"));
    world.assert(&picture, |p| p.behind.extend(1.0));
    let picture = world.blit(&effect("(UV >Out:4)"));
    world.assert(&picture, |p| p.screen.extend(0.0).extend(1.0));
}
