//! Rows of pillars in 2D fog. The farther a row is, the more it follows the camera and the sky.

use bevy::{camera::ScalingMode, prelude::*};
use shaderlab2wgsl_bevy::effects::fog2d::{Fog2D, Fog2DPlugin};

/// The distance at which the fog is complete, and a layer would stand still on the screen.
const HORIZON: f32 = 100.0;
const DAY: Color = Color::srgb(0.72, 0.8, 0.88);
const DUSK: Color = Color::srgb(0.93, 0.62, 0.48);

fn main() {
    // The `.meta` files there are Unity's, which Bevy cannot read.
    let meta_check = bevy::asset::AssetMetaCheck::Never;
    let assets = AssetPlugin { file_path: "../samples".into(), meta_check, ..default() };
    App::new().add_plugins((DefaultPlugins.set(assets), scene)).run();
}

/// All of the example but its window.
pub fn scene(app: &mut App) {
    app.add_plugins(Fog2DPlugin).insert_resource(Sky(DAY)).add_systems(Startup, spawn).add_systems(
        Update,
        ((change_sky, apply_sky).chain(), (move_camera, follow_camera).chain()),
    );
}

/// The one colour of both the background and the fog.
#[derive(Resource)]
pub struct Sky(pub Color);

/// A row of pillars.
#[derive(Component)]
pub struct Layer;

fn spawn(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Fog2D>>,
) {
    let scaling_mode = ScalingMode::FixedVertical { viewport_height: 10.0 };
    let lens = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::from(lens)));

    let quad = meshes.add(Rectangle::default());
    let material = materials.add(Fog2D { max_cam_dist: HORIZON, ..Fog2D::foggy_pillar(&assets) });
    for depth in [5.0, 25.0, 45.0, 65.0, 80.0] {
        let size = 8.5 * (1.0 - 0.85 * depth / HORIZON);
        let foot = depth / HORIZON * 7.0 - 5.8;
        let layer = commands
            .spawn((Layer, Transform::from_xyz(0.0, foot, -depth), Visibility::default()))
            .id();
        for index in (-12..=12_i8).map(f32::from) {
            let stray = (index * 2.3 + depth).sin();
            let scale = size * vec3(0.8, 1.0 + 0.12 * stray, 1.0);
            let place = vec3(size * (1.1 * index + 0.2 * stray) + depth / 7.0, scale.y / 2.0, 0.0);
            commands.spawn((
                Mesh2d(quad.clone()),
                MeshMaterial2d(material.clone()),
                Transform::from_translation(place).with_scale(scale),
                ChildOf(layer),
            ));
        }
    }
}

fn change_sky(time: Res<Time>, mut sky: ResMut<Sky>) {
    sky.0 = DAY.mix(&DUSK, 0.5 - 0.5 * (time.elapsed_secs() * 0.4).cos());
}

fn apply_sky(
    sky: Res<Sky>,
    mut background: ResMut<ClearColor>,
    mut materials: ResMut<Assets<Fog2D>>,
) {
    background.0 = sky.0;
    for (_, material) in materials.iter_mut() {
        material.sky_color = sky.0;
    }
}

fn move_camera(time: Res<Time>, mut camera: Single<&mut Transform, With<Camera>>) {
    camera.translation.x = 10.0 * (time.elapsed_secs() * 0.3).sin();
}

fn follow_camera(
    camera: Single<&Transform, With<Camera>>,
    mut layers: Query<&mut Transform, (With<Layer>, Without<Camera>)>,
) {
    for mut layer in &mut layers {
        let depth = camera.translation.z - layer.translation.z;
        layer.translation.x = camera.translation.x * depth / HORIZON;
    }
}
