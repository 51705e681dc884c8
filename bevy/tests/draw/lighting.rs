//! Lights, shadows and fog, compared with what Bevy's own material shows in the same place.

use bevy::{
    asset::RenderAssetUsages,
    camera::Exposure,
    core_pipeline::{
        prepass::{DepthPrepass, MotionVectorPrepass, NormalPrepass},
        tonemapping::Tonemapping,
    },
    light::NotShadowReceiver,
    prelude::*,
    render::render_resource::*,
};
use shaderlab2wgsl_bevy::effects::{matte::*, universal_matte::*};

use crate::stage::{Picture, Stage, orthographic};

/// A stage that looks down −z at a wall, which fills the picture.
struct Wall {
    stage: Stage,
    camera: Entity,
}

impl Wall {
    fn new() -> Self {
        let mut stage = Stage::new((MattePlugin, UniversalMattePlugin));
        let camera = stage.camera((Camera3d::default(), Transform::from_xyz(0.0, 0.0, 5.0)));
        Self { stage, camera }
    }

    fn draw(&mut self, material: impl Material) -> Picture {
        let wall = self.stage.quad(material, Transform::from_scale(Vec3::splat(5.0)));
        let picture = self.stage.draw();
        self.stage.entity(wall).despawn();
        picture
    }

    /// On average, both pipelines' Lambert surfaces are within this share of Bevy's matte one.
    #[track_caller]
    fn assert_like_bevy(&mut self, tolerance: f32) {
        // At this roughness, Bevy's diffuse term is nearest to Lambert's.
        let bevy = self.draw(StandardMaterial {
            reflectance: 0.0,
            perceptual_roughness: 0.7,
            ..default()
        });
        let ours = [
            ("built-in", self.draw(Matte::default())),
            ("URP", self.draw(UniversalMatte::default())),
        ];
        let points =
            || (0..256).map(|index| (uvec2(index % 16, index / 16).as_vec2() + 0.5) / 16.0);
        let light: f32 = points().map(|uv| bevy.at(uv.x, uv.y).element_sum()).sum();
        assert!((40.0..700.0).contains(&light), "the wall is too dark or bright to tell: {light}");
        for (name, picture) in ours {
            let errors = points()
                .map(|uv| (picture.at(uv.x, uv.y) - bevy.at(uv.x, uv.y)).abs().element_sum());
            let error = errors.sum::<f32>() / light;
            assert!(
                error < tolerance,
                "{name} is off by {error}: {} {}",
                picture.save(name),
                bevy.save("standard")
            );
        }
    }

    fn blocker(&mut self) {
        self.stage.shape(
            Cuboid::new(0.6, 0.6, 0.1),
            StandardMaterial::from(Color::BLACK),
            Transform::from_xyz(0.4, 0.4, 1.0),
        );
    }
}

#[test]
fn suns_and_their_shadows_match_bevys() {
    let mut wall = Wall::new();
    wall.blocker();
    wall.stage.entity(wall.camera).insert(Exposure { ev100: 10.7 });
    wall.stage.sun(vec3(-0.8, -0.3, -1.0), true);
    let red = DirectionalLight {
        color: Color::srgb(1.0, 0.2, 0.2),
        illuminance: 2000.0,
        shadow_maps_enabled: true,
        ..default()
    };
    wall.stage.spawn((red, Transform::default().looking_to(vec3(0.2, -1.0, -1.0), Vec3::Y)));
    wall.assert_like_bevy(0.02);
    wall.stage.assert_valid_in_browsers();
}

#[test]
fn point_and_spot_lights_and_their_shadows_match_bevys() {
    let mut wall = Wall::new();
    wall.blocker();
    let point = PointLight {
        intensity: 150_000.0,
        range: 8.0,
        color: Color::srgb(0.3, 0.6, 1.0),
        shadow_maps_enabled: true,
        ..default()
    };
    wall.stage.spawn((point, Transform::from_xyz(1.5, 0.5, 2.5)));
    let spot = SpotLight {
        intensity: 200_000.0,
        inner_angle: 0.5,
        outer_angle: 0.55,
        shadow_maps_enabled: true,
        ..default()
    };
    wall.stage.spawn((spot, Transform::from_xyz(0.0, 1.5, 3.0).looking_at(Vec3::ZERO, Vec3::Y)));
    wall.assert_like_bevy(0.03);
    wall.stage.assert_valid_in_browsers();
}

#[test]
fn ambient_light_and_environment_maps_match_bevys() {
    let mut wall = Wall::new();
    let ambient =
        GlobalAmbientLight { color: Color::srgb(1.0, 0.8, 0.5), brightness: 1000.0, ..default() };
    wall.stage.app.insert_resource(ambient);
    wall.assert_like_bevy(0.02);

    // Bevy's −z face, which is the last, lights a surface that faces +z.
    let faces = [[0, 0, 0, 255]; 5].into_iter().chain([[50, 100, 250, 255]]).flatten().collect();
    let size = Extent3d { width: 1, height: 1, depth_or_array_layers: 6 };
    let mut cube = Image::new(
        size,
        TextureDimension::D2,
        faces,
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::all(),
    );
    cube.texture_view_descriptor =
        Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::Cube), ..default() });
    let cube = wall.stage.add(cube);
    let environment = EnvironmentMapLight {
        diffuse_map: cube.clone(),
        specular_map: cube,
        intensity: 500.0,
        ..default()
    };
    wall.stage
        .entity(wall.camera)
        .insert((environment, AmbientLight { brightness: 0.0, ..default() }));
    wall.assert_like_bevy(0.05);
}

#[test]
fn fog_thickens_with_distance_as_bevys_does() {
    let mut wall = Wall::new();
    let falloffs = [
        FogFalloff::Linear { start: 3.0, end: 7.0 },
        FogFalloff::Exponential { density: 0.1 },
        FogFalloff::ExponentialSquared { density: 0.15 },
    ];
    for falloff in falloffs {
        wall.stage.entity(wall.camera).insert(DistanceFog {
            color: Color::srgba(0.9, 0.7, 0.5, 0.8),
            falloff,
            ..default()
        });
        let (bevy, ours) = (wall.draw(StandardMaterial::default()), wall.draw(Matte::default()));
        assert!(bevy.at(0.02, 0.02).x > bevy.at(0.5, 0.5).x + 0.02);
        // Unity measures fog from the near plane.
        for uv in [0.02, 0.3, 0.5] {
            assert!(
                ours.at(uv, uv).abs_diff_eq(bevy.at(uv, uv), 0.025),
                "{} {}",
                ours.at(uv, uv),
                bevy.at(uv, uv)
            );
        }
    }
}

#[test]
fn a_default_camera_tonemaps_both_alike() {
    let mut wall = Wall::new();
    wall.stage.entity(wall.camera).insert((Tonemapping::default(), Msaa::default()));
    wall.stage.sun(vec3(0.0, -0.5, -1.0), false);
    wall.assert_like_bevy(0.02);
    wall.stage.spawn((
        PointLight { intensity: 300_000.0, ..default() },
        Transform::from_xyz(0.0, 0.0, 3.0),
    ));
    wall.assert_like_bevy(0.15);
    wall.stage.assert_valid_in_browsers();
}

#[test]
fn moved_vertices_move_in_the_shadow_and_in_every_prepass() {
    let mut stage = Stage::new(MattePlugin);
    let prepasses = (DepthPrepass, NormalPrepass, MotionVectorPrepass);
    stage.camera((
        Camera3d::default(),
        orthographic(4.0),
        Transform::from_xyz(0.0, 0.0, 5.0),
        prepasses,
    ));
    stage.sun(vec3(0.0, -1.0, -1.0), true);
    let red = Matte { color: LinearRgba::RED.into(), slide: 1.0 };
    stage.quad(red, Transform::from_xyz(0.0, 1.0, 2.0));
    let wall = stage.quad(Matte::default(), Transform::from_scale(Vec3::splat(4.0)));
    let formula = |shadow: f32| {
        move |uv: Vec2| {
            let reach = |center: Vec2| ((uv - 0.5) * 4.0 - center).abs().max_element();
            let color = match (reach(vec2(1.0, 1.0)), reach(vec2(1.0, -1.0))) {
                (..0.5, _) => Vec3::X,
                (_, ..0.4) => Vec3::splat(shadow),
                (_, ..0.6) => return None,
                _ => Vec3::ONE,
            };
            Some(color * 0.5f32.sqrt())
        }
    };
    stage.draw().assert_formula(formula(0.0));
    stage.entity(wall).insert(NotShadowReceiver);
    stage.draw().assert_formula(formula(1.0));
    stage.assert_valid_in_browsers();
}
