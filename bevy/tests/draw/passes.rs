//! Several passes, grabs, depth reads and image effects.

use bevy::{camera::Hdr, prelude::*};
use shaderlab2wgsl_bevy::effects::{
    burning_sprite::*, fade::*, gap::*, mirror::*, outline::*, picture::*, unity,
};

use crate::stage::{Stage, ramp, stored};

fn backdrop(uv: Vec2) -> Vec3 {
    stored(ramp(uv)).xyz()
}

#[test]
fn passes_are_drawn_in_order_in_2d_and_3d() {
    for is_2d in [true, false] {
        let mut stage = Stage::new(OutlinePlugin);
        let half = Transform::from_scale(Vec3::splat(0.5));
        match is_2d {
            true => (stage.flat_camera(Camera2d), stage.sprite(Outline {}, half)),
            false => (stage.flat_camera(Camera3d::default()), stage.quad(Outline {}, half)),
        };
        stage.draw().assert_formula(|uv| match (uv - 0.5).abs().max_element() {
            ..0.25 => Vec3::ONE,
            ..0.375 => Vec3::X,
            _ => Vec3::ZERO,
        });
    }
}

#[test]
fn a_grab_sees_what_is_behind_it_and_its_own_earlier_passes() {
    for (is_2d, msaa) in [(true, Msaa::Off), (false, Msaa::Sample4)] {
        let mut stage = Stage::new((MirrorPlugin, BurningSpritePlugin));
        let behind = BurningSprite { main_tex: stage.image(ramp), edge_width: 0.0, ..default() };
        let veil = stage.image(|_| vec4(0.0, 0.0, 1.0, 0.4));
        let in_front = BurningSprite { main_tex: veil, ..behind.clone() };
        let places = [vec3(0.0, 0.0, 0.0), vec3(0.5, 0.0, 1.0), vec3(0.0, 0.75, 2.0)]
            .map(Transform::from_translation);
        if is_2d {
            stage.flat_camera((Camera2d, msaa));
            stage.sprite(behind, places[0]);
            stage.sprite(Mirror {}, places[1]);
            stage.sprite(in_front, places[2]);
        } else {
            stage.flat_camera((Camera3d::default(), msaa));
            stage.quad(behind, places[0]);
            stage.quad(Mirror {}, places[1]);
            stage.quad(in_front, places[2]);
        }
        stage.draw().assert_formula(|uv| {
            let picture =
                if uv.x > 0.5 { backdrop(vec2(uv.x, 1.0 - uv.y)) / 2.0 } else { backdrop(uv) };
            picture.lerp(Vec3::Z, if uv.y > 0.75 { 0.4 } else { 0.0 })
        });
        stage.assert_valid_in_browsers();
    }
}

#[test]
fn depth_and_normals_of_the_scene_can_be_read_without_setting_up_the_camera() {
    for msaa in [Msaa::Off, Msaa::Sample4] {
        let mut stage = Stage::new((GapPlugin, PicturePlugin));
        let lens = PerspectiveProjection { fov: 2.0 * 0.25f32.atan(), far: 9.0, ..default() };
        stage.camera((Camera3d::default(), Projection::from(lens), msaa));
        stage.quad(Gap {}, Transform::from_xyz(0.0, 0.0, -2.0));
        // The top half has a surface of Bevy's on the left and one of ours on the right.
        let tilted = Quat::from_rotation_x(-30f32.to_radians());
        let place = |x: f32| {
            Transform::from_xyz(x, 0.0, -5.0).with_rotation(tilted).with_scale(Vec3::splat(4.0))
        };
        let upper = Rectangle::default().mesh().build().translated_by(Vec3::Y * 0.5);
        stage.shape(upper.clone(), StandardMaterial::default(), place(-2.0));
        stage.shape(upper, Picture::default(), place(2.0));
        stage.draw().assert_formula(|uv| {
            let rise = (uv.y - 0.5) * 0.5;
            let (depth, normal) = if rise > 0.0 {
                (5.0 / (1.0 - rise * 30f32.to_radians().tan()), 0.5)
            } else {
                (9.0, 0.0)
            };
            vec3((depth - 2.0) / 10.0, 0.2, normal)
        });
        stage.assert_valid_in_browsers();
    }
}

#[test]
fn an_image_effect_is_a_component_of_any_camera() {
    for is_2d in [true, false] {
        let mut stage = Stage::new((FadePlugin, PicturePlugin));
        let picture = Picture { main_tex: stage.image(ramp), ..default() };
        let effect = Fade { strength: 0.5, ..default() };
        let (camera, _) = match is_2d {
            true => (stage.flat_camera((Camera2d, effect)), stage.sprite(picture, default())),
            false => (
                stage.flat_camera((Camera3d::default(), Hdr, Msaa::Sample4, effect)),
                stage.quad(picture, default()),
            ),
        };
        let faded = |uv: Vec2| backdrop(uv) * (0.5 + 0.5 * uv.y);
        stage.draw().assert_formula(faded);
        stage.entity(camera).insert(unity::ImageEffectPasses::<Fade>::new([0, 1]));
        stage.draw().assert_formula(|uv| faded(uv).zyx());
        stage.assert_valid_in_browsers();
        stage.entity(camera).remove::<Fade>();
        stage.draw().assert_formula(backdrop);
    }
}
