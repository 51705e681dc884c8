//! The four samples against their formulas.

use bevy::{core_pipeline::prepass::DepthPrepass, prelude::*};
use shaderlab2wgsl_bevy::effects::{burning_edges::*, burning_sprite::*, dissolving::*, fog2d::*};

use crate::stage::{Stage, orthographic, ramp, stored};

const BACKGROUND: Vec3 = vec3(0.0, 0.1, 0.3);

fn stage<M>(plugins: impl bevy::app::Plugins<M>) -> Stage {
    let mut stage = Stage::new(plugins);
    stage.app.insert_resource(ClearColor(LinearRgba::from_vec3(BACKGROUND).into()));
    stage
}

/// Darkest at the bottom left, and steeper along u.
fn guide(uv: Vec2) -> Vec4 {
    Vec3::splat(0.7 * uv.x + 0.3 * uv.y).extend(1.0)
}

fn read(image: fn(Vec2) -> Vec4, uv: Vec2) -> Vec4 {
    stored(image(uv))
}

/// Whether a value is far enough from each threshold for rounding not to decide.
fn is_clear(value: f32, thresholds: &[f32]) -> bool {
    thresholds.iter().all(|threshold| (value - threshold).abs() > 0.004)
}

#[test]
fn dissolving_cuts_below_the_amount_and_follows_changes() {
    let mut stage = stage(DissolvingPlugin);
    stage.flat_camera(Camera3d::default());
    stage.sun(Vec3::NEG_Z, false);
    let (main_tex, slice_guide) = (stage.image(ramp), stage.image(guide));
    let material = stage.add::<Dissolving>(Dissolving { main_tex, slice_guide, ..default() });
    let mesh = stage.add(Rectangle::default());
    stage.spawn((Mesh3d(mesh), MeshMaterial3d(material.clone())));
    for amount in [0.4, 0.0, 0.75] {
        stage.change(&material, |material| material.slice_amount = amount);
        stage.draw().assert_formula(|uv| {
            let level = read(guide, uv).x;
            is_clear(level, &[amount])
                .then(|| if level < amount { BACKGROUND } else { read(ramp, uv).xyz() })
        });
    }
    stage.assert_valid_in_browsers();
}

#[test]
fn two_dissolving_objects_keep_their_own_values() {
    let mut stage = stage(DissolvingPlugin);
    stage.flat_camera(Camera3d::default());
    stage.sun(Vec3::NEG_Z, false);
    let slice_guide = stage.image(|uv| Vec3::splat(uv.y).extend(1.0));
    for (x, slice_amount) in [(-0.5, 0.25), (0.5, 0.75)] {
        let material = Dissolving { slice_guide: slice_guide.clone(), slice_amount, ..default() };
        stage.quad(material, Transform::from_xyz(x, 0.0, 0.0));
    }
    stage.draw().assert_formula(|uv| {
        let amount = if uv.x < 0.5 { 0.25 } else { 0.75 };
        if uv.y < amount { BACKGROUND } else { Vec3::ONE }
    });
}

#[test]
fn a_dissolve_has_the_same_holes_in_its_shadow_and_in_the_prepass() {
    let mut stage = stage(DissolvingPlugin);
    stage.camera((
        Camera3d::default(),
        orthographic(4.0),
        Transform::from_xyz(0.0, 0.0, 5.0),
        DepthPrepass,
    ));
    // The caster stands 2 above the wall, so its shadow falls 2 to the right of it.
    stage.sun(vec3(1.0, 0.0, -1.0), true);
    let slice_guide = stage.image(guide);
    let caster = Dissolving { slice_guide, slice_amount: 0.4, ..default() };
    stage.quad(caster, Transform::from_xyz(-1.0, 0.0, 2.0).with_scale(vec3(2.0, 4.0, 1.0)));
    let wall = Dissolving { slice_amount: 0.0, ..default() };
    stage.quad(wall, Transform::from_scale(Vec3::splat(4.0)));
    stage.draw().assert_formula(|uv| {
        let own = vec2((uv.x * 2.0).fract(), uv.y);
        let is_inside = own.min(1.0 - own).min_element() > 0.05;
        let is_shadow = uv.x > 0.5 && guide(own).x > 0.4;
        let is_sure = uv.x < 0.5 || is_inside && (guide(own).x - 0.4).abs() > 0.04;
        is_sure.then(|| Vec3::splat(if is_shadow { 0.0 } else { 0.5f32.sqrt() }))
    });
    stage.assert_valid_in_browsers();
}

#[test]
fn burning_edges_glow_from_the_ramp_only_while_burning() {
    let mut stage = stage(BurningEdgesPlugin);
    stage.flat_camera(Camera3d::default());
    stage.sun(Vec3::NEG_Z, false);
    let fire = |uv: Vec2| vec4(0.5, 0.1 + 0.3 * uv.x, 0.0, 1.0);
    let (main_tex, slice_guide, burn_ramp) =
        (stage.image(ramp), stage.image(guide), stage.image(fire));
    let material = stage.add::<BurningEdges>(BurningEdges {
        main_tex,
        slice_guide,
        burn_ramp,
        burn_size: 0.2,
        ..default()
    });
    let mesh = stage.add(Rectangle::default());
    stage.spawn((Mesh3d(mesh), MeshMaterial3d(material.clone())));
    for amount in [0.3, 0.0] {
        stage.change(&material, |material| material.slice_amount = amount);
        stage.draw().assert_formula(|uv| {
            let (margin, albedo) = (read(guide, uv).x - amount, read(ramp, uv).xyz());
            let glow = fire(vec2(margin / 0.2, 0.0)).xyz();
            is_clear(margin, &[0.0, 0.2]).then(|| match margin {
                ..0.0 => BACKGROUND,
                ..0.2 if amount > 0.0 => albedo * glow + glow,
                _ => albedo,
            })
        });
    }
    stage.assert_valid_in_browsers();
}

#[test]
fn fog_sinks_each_sprite_into_the_sky_by_its_own_distance() {
    let mut stage = stage(Fog2DPlugin);
    stage.flat_camera(Camera2d);
    let picture = |uv: Vec2| vec4(uv.y, 0.5, 0.1, 1.0 - 0.5 * uv.y);
    let sky = vec3(0.8, 0.6, 0.9);
    let main_tex = stage.image(picture);
    let material = Fog2D {
        main_tex,
        sky_color: LinearRgba::from_vec3(sky).into(),
        max_cam_dist: 20.0,
        ..default()
    };
    stage.sprite(material.clone(), Transform::from_xyz(-0.5, 0.0, 6.0));
    stage.sprite(Fog2D { max_cam_dist: 25.0, ..material }, Transform::from_xyz(0.5, 0.0, -5.0));
    stage.draw().assert_formula(|uv| {
        let (depth, reach) = if uv.x < 0.5 { (4.0, 20.0) } else { (15.0, 25.0) };
        let fog = (uv - 0.5).extend(depth).length() / reach;
        let height = ((uv.y - fog / 3.0) / (1.0 - fog / 3.0)).clamp(0.0, 1.0);
        let sprite = stored(picture(uv));
        BACKGROUND.lerp(sky.lerp(sprite.xyz().lerp(sky, fog), height), sprite.w)
    });
    stage.assert_valid_in_browsers();
}

#[test]
fn the_sprite_burns_white_first_in_2d_and_3d() {
    for is_2d in [true, false] {
        let mut stage = stage(BurningSpritePlugin);
        let edge = vec3(0.5, 0.2, 0.0);
        let material = BurningSprite {
            main_tex: stage.image(ramp),
            burn_texture: stage.image(guide),
            fade: 0.6,
            edge_width: 0.1,
            color: LinearRgba::from_vec3(edge).into(),
        };
        match is_2d {
            true => (stage.flat_camera(Camera2d), stage.sprite(material, default())),
            false => (stage.flat_camera(Camera3d::default()), stage.quad(material, default())),
        };
        stage.draw().assert_formula(|uv| {
            let (level, sprite) = (read(guide, uv).x, read(ramp, uv).xyz());
            is_clear(level, &[0.5, 0.6]).then(|| match level {
                ..0.5 => sprite,
                ..0.6 => sprite + edge,
                _ => BACKGROUND,
            })
        });
        stage.assert_valid_in_browsers();
    }
}
