//! Wooden crates catch fire one after another, beside an enemy that burns in and out.

use std::f32::consts::TAU;

use bevy::{light::CascadeShadowConfigBuilder, prelude::*};
use shaderlab2wgsl_bevy::effects::{
    burning_edges::{BurningEdges, BurningEdgesPlugin},
    burning_sprite::{BurningSprite, BurningSpritePlugin},
};

const CRATES: u8 = 5;
/// Seconds between one crate catching fire and the next.
const SPREAD: f32 = 0.7;
/// Seconds that a crate burns.
const BURN: f32 = 3.0;
/// Seconds after which it all starts again.
const PERIOD: f32 = 8.0;

fn main() {
    // The `.meta` files there are Unity's, which Bevy cannot read.
    let meta_check = bevy::asset::AssetMetaCheck::Never;
    let assets = AssetPlugin { file_path: "../samples".into(), meta_check, ..default() };
    App::new().add_plugins((DefaultPlugins.set(assets), scene)).run();
}

/// All of the example but its window.
pub fn scene(app: &mut App) {
    app.add_plugins((BurningSpritePlugin, BurningEdgesPlugin))
        .insert_resource(ClearColor(Color::srgb(0.1, 0.11, 0.16)))
        .insert_resource(GlobalAmbientLight { brightness: 400.0, ..default() })
        .add_systems(Startup, (spawn_stage, spawn_crates, spawn_enemy))
        .add_systems(Update, (burn_crates, burn_enemy));
}

#[derive(Component)]
struct Crate {
    catches_at: f32,
}

#[derive(Resource)]
struct Enemy(Handle<BurningEdges>);

fn spawn_stage(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let eye = Transform::from_xyz(0.0, 2.8, 6.6).looking_at(vec3(0.0, 1.0, 0.0), Vec3::Y);
    commands.spawn((Camera3d::default(), eye));
    commands.spawn((
        DirectionalLight { illuminance: 6000.0, shadow_maps_enabled: true, ..default() },
        CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 14.0, ..default() }.build(),
        Transform::from_xyz(-3.5, 4.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    commands.spawn((
        Mesh3d(meshes.add(Plane3d::new(Vec3::Y, vec2(14.0, 4.5)))),
        MeshMaterial3d(materials.add(Color::srgb(0.3, 0.35, 0.4))),
    ));
}

fn spawn_crates(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<BurningSprite>>,
) {
    let quad = meshes.add(Rectangle::default());
    let fire = Color::linear_rgb(4.0, 0.5, 0.0);
    let wood = BurningSprite { color: fire, ..BurningSprite::burning_crate(&assets) };
    for index in (0..CRATES).map(f32::from) {
        commands.spawn((
            Crate { catches_at: 0.5 + index * SPREAD },
            Mesh3d(quad.clone()),
            // Each crate has its own copy, or they would all burn together.
            MeshMaterial3d(materials.add(wood.clone())),
            Transform::from_xyz(index * 1.08 - 3.8, 0.5, 1.0),
        ));
    }
}

fn spawn_enemy(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<BurningEdges>>,
) {
    let material = materials.add(BurningEdges::burning_wood(&assets));
    let mut part = |mesh: Mesh, place: Vec3, lean: f32| {
        let transform =
            Transform::from_translation(place).with_rotation(Quat::from_rotation_z(lean));
        (Mesh3d(meshes.add(mesh)), MeshMaterial3d(material.clone()), transform)
    };
    commands.spawn((
        Transform::from_xyz(2.0, 0.0, 0.8).with_rotation(Quat::from_rotation_y(-0.6)),
        Visibility::default(),
        children![
            part(Capsule3d::new(0.45, 0.5).into(), vec3(0.0, 1.25, 0.0), 0.0),
            part(Sphere::new(0.33).mesh().uv(32, 16), vec3(0.0, 2.2, 0.0), 0.0),
            part(Cone::new(0.09, 0.4).into(), vec3(-0.27, 2.55, 0.0), 0.5),
            part(Cone::new(0.09, 0.4).into(), vec3(0.27, 2.55, 0.0), -0.5),
            part(Capsule3d::new(0.14, 0.7).into(), vec3(-0.68, 1.35, 0.0), -0.6),
            part(Capsule3d::new(0.14, 0.7).into(), vec3(0.68, 1.35, 0.0), 0.6),
            part(Capsule3d::new(0.17, 0.5).into(), vec3(-0.23, 0.4, 0.0), 0.0),
            part(Capsule3d::new(0.17, 0.5).into(), vec3(0.23, 0.4, 0.0), 0.0),
        ],
    ));
    commands.insert_resource(Enemy(material));
}

fn burn_crates(
    time: Res<Time>,
    crates: Query<(&Crate, &MeshMaterial3d<BurningSprite>)>,
    mut materials: ResMut<Assets<BurningSprite>>,
) {
    for (wood, material) in &crates {
        let Some(mut material) = materials.get_mut(material) else { continue };
        let burnt = ((time.elapsed_secs() % PERIOD - wood.catches_at) / BURN).clamp(0.0, 1.0);
        // A little below 0, so that black burns too.
        material.fade = 1.0 - 1.01 * burnt;
        // With any width, the whitest spots would glow before the fire comes.
        material.edge_width = if burnt > 0.0 { 0.06 } else { 0.0 };
    }
}

fn burn_enemy(time: Res<Time>, enemy: Res<Enemy>, mut materials: ResMut<Assets<BurningEdges>>) {
    if let Some(mut material) = materials.get_mut(&enemy.0) {
        let wave = (time.elapsed_secs() / PERIOD * TAU).cos();
        material.slice_amount = (0.4 - 0.7 * wave).max(0.0);
    }
}
