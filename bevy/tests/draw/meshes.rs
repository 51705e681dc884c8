//! What a shader learns of Bevy's meshes, world and clock, in Unity's conventions.

use bevy::{
    camera::{Viewport, visibility::NoFrustumCulling},
    mesh::{
        MeshCompressionArgs, VertexAttributeValues,
        morph::{MeshMorphWeights, MorphAttributes},
        skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    },
    prelude::*,
};
use shaderlab2wgsl_bevy::effects::facts::*;

use crate::stage::{SIDE, Stage};

fn shown(fact: Vec3) -> Vec3 {
    0.5 + 0.5 * fact
}

#[test]
fn the_world_is_left_handed_and_the_screen_starts_at_the_bottom() {
    let mut stage = Stage::new(FactsPlugin);
    stage.flat_camera(Camera3d::default());
    // Another mesh comes first in Bevy's buffer, so that vertex indices do not start at 0.
    let _other = stage
        .add::<Mesh>(Rectangle::new(2.0, 2.0).mesh().build().with_generated_tangents().unwrap());
    stage.advance(0.5);
    let (mesh, material) = (stage.add(Rectangle::default()), stage.add(Facts::default()));
    let turned = Transform::from_xyz(0.0, 0.0, 0.25)
        .with_rotation(Quat::from_rotation_z(90f32.to_radians()));
    stage.spawn((
        Mesh3d(mesh),
        MeshMaterial3d::<Facts>(material.clone()),
        turned.with_scale(Vec3::splat(2.0)),
    ));
    let facts: [(_, &dyn Fn(Vec2) -> Vec3); _] = [
        (Fact::World, &|uv| (uv - 0.5).extend(-0.25)),
        (Fact::Object, &|uv| vec3(uv.y - 0.5, 0.5 - uv.x, 0.0) / 2.0),
        (Fact::Normal, &|_| Vec3::NEG_Z),
        (Fact::Bitangent, &|_| Vec3::Y),
        (Fact::Pixel, &|uv| uv.extend(0.0)),
        (Fact::Time, &|_| vec3(0.025, 0.5, 0.5f32.sin())),
        (Fact::Vertex, &|_| Vec3::ONE),
    ];
    for (fact, formula) in facts {
        stage.change(&material, |it| it.fact = fact);
        stage.draw().assert_formula(|uv| shown(formula(uv)));
    }
    stage.assert_valid_in_browsers();
}

#[test]
fn the_screen_is_the_cameras_viewport() {
    let mut stage = Stage::new(FactsPlugin);
    let half = UVec2::splat(SIDE / 2);
    let viewport = Some(Viewport { physical_position: half, physical_size: half, ..default() });
    stage.flat_camera((Camera3d::default(), Camera { viewport, ..default() }));
    stage.quad(Facts { fact: Fact::Pixel }, default());
    stage.draw().assert_formula(|uv| match uv.x > 0.5 && uv.y < 0.5 {
        true => shown(vec3(uv.x * 2.0 - 1.0, uv.y * 2.0, 0.0)),
        false => Vec3::ZERO,
    });
}

#[test]
fn a_mesh_made_in_code_gets_tangents_that_follow_its_uvs() {
    let mut stage = Stage::new(FactsPlugin);
    stage.flat_camera(Camera3d::default());
    let turned =
        Rectangle::default().mesh().build().rotated_by(Quat::from_rotation_z(90f32.to_radians()));
    stage.shape(turned, Facts { fact: Fact::Bitangent }, default());
    stage.draw().assert_formula(|_| shown(Vec3::NEG_X));
}

#[test]
fn a_compressed_mesh_reads_as_the_original() {
    let mut stage = Stage::new(FactsPlugin);
    stage.flat_camera(Camera3d::default());
    let material = stage.add(Facts::default());
    let quad = stage.spawn(MeshMaterial3d::<Facts>(material.clone()));
    let uvs = |scale: f32| [Vec2::X, Vec2::ZERO, Vec2::Y, Vec2::ONE].map(|uv| uv * scale).to_vec();
    let mesh = Mesh::from(Rectangle::default()).with_generated_tangents().unwrap();
    let mesh =
        mesh.translated_by(Vec3::Z / 4.0).with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs(0.5));
    let two_sets = mesh.clone().with_inserted_attribute(Mesh::ATTRIBUTE_UV_1, uvs(0.25));
    for (mesh, later_scale) in [(mesh, 0.5), (two_sets, 0.25)] {
        let mesh = stage.add(mesh.compressed_mesh(&MeshCompressionArgs::regular()).unwrap());
        stage.entity(quad).insert(Mesh3d(mesh));
        let facts: [(_, &dyn Fn(Vec2) -> Vec3); _] = [
            (Fact::World, &|uv| (uv - 0.5).extend(-0.25)),
            (Fact::Normal, &|_| Vec3::NEG_Z),
            (Fact::Bitangent, &|_| Vec3::Y),
            (Fact::Uv, &|uv| vec3(uv.x * 0.5, 0.5 + uv.y * 0.5, uv.x * later_scale)),
        ];
        for (fact, formula) in facts {
            stage.change(&material, |it| it.fact = fact);
            stage.draw().assert_formula(|uv| shown(formula(uv)));
        }
    }
    stage.assert_valid_in_browsers();
}

#[test]
fn vertices_arrive_morphed_and_skinned() {
    let mut stage = Stage::new(FactsPlugin);
    stage.flat_camera(Camera3d::default());
    let mut mesh = Rectangle::default()
        .mesh()
        .build()
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_JOINT_INDEX,
            VertexAttributeValues::Uint16x4(vec![[0; 4]; 4]),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![Vec4::X; 4]);
    mesh.set_morph_targets(vec![MorphAttributes::new(Vec3::Y, Vec3::ZERO, Vec3::ZERO); 4]);
    let joint = stage.spawn(Transform::from_xyz(0.25, 0.0, 0.5));
    let inverse_bindposes = stage.add::<SkinnedMeshInverseBindposes>(vec![Mat4::IDENTITY]);
    let quad = stage.shape(mesh, Facts { fact: Fact::Object }, Transform::from_xyz(0.0, 0.0, 0.25));
    let weights = MeshMorphWeights::Value { weights: vec![0.5] };
    stage.entity(quad).insert((
        SkinnedMesh { inverse_bindposes, joints: vec![joint] },
        weights,
        NoFrustumCulling,
    ));
    stage.draw().assert_formula(|uv| match uv.x > 0.25 && uv.y > 0.5 {
        true => shown((uv - 0.5).extend(-0.25)),
        false => Vec3::ZERO,
    });
    stage.assert_valid_in_browsers();
}
