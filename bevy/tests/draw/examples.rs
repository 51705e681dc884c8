//! The examples' scenes. These tests also save the pictures that the README shows.

use bevy::prelude::*;

use crate::stage::{Picture, Stage};

#[expect(dead_code, reason = "its `main` opens a window")]
#[path = "../../examples/burning.rs"]
mod burning;
#[expect(dead_code, reason = "its `main` opens a window")]
#[path = "../../examples/parallax.rs"]
mod parallax;

fn start(scene: fn(&mut App)) -> Stage {
    let mut stage = Stage::sized(uvec2(896, 448), scene);
    let target = stage.target();
    stage.app.add_observer(move |added: On<Add<Camera>>, mut commands: Commands| {
        commands.entity(added.entity).insert(target.clone());
    });
    stage.app.update();
    stage
}

/// Time passes while the camera is off.
fn draw_after(stage: &mut Stage, seconds: f32) -> Picture {
    let switch = |stage: &mut Stage, on| {
        let world = stage.app.world_mut();
        world.query::<&mut Camera>().single_mut(world).unwrap().is_active = on;
    };
    switch(stage, false);
    stage.advance(seconds);
    switch(stage, true);
    stage.draw()
}

/// How many of the points between two values of u are as bright and red as fire.
fn flames(picture: &Picture, from: f32, to: f32) -> usize {
    let points = (0..10_000).map(|index| uvec2(index % 100, index / 100).as_vec2() / 100.0 + 0.005);
    let colors = points.map(|point| picture.at(from.lerp(to, point.x), point.y));
    colors.filter(|color| color.x > 0.5 && color.x > 3.0 * color.z).count()
}

#[test]
fn the_fire_spreads_along_the_crates() {
    let mut stage = start(burning::scene);
    assert_eq!(flames(&draw_after(&mut stage, 0.0), 0.0, 0.6), 0);
    let picture = draw_after(&mut stage, 2.0);
    picture.save("burning");
    assert!(flames(&picture, 0.05, 0.25) > 20);
    assert_eq!(flames(&picture, 0.4, 0.6), 0);
    assert!(flames(&picture, 0.62, 0.85) > 20);
}

#[test]
fn the_pillars_sink_into_the_one_sky_and_far_ones_follow_the_camera() {
    let mut stage = start(parallax::scene);
    let picture = draw_after(&mut stage, 6.5);
    picture.save("parallax");
    let world = stage.app.world_mut();
    let sky = world.resource::<parallax::Sky>().0.to_linear().to_vec3();
    assert!(picture.at(0.5, 0.99).abs_diff_eq(sky, 0.01));
    let contrast = |v| (0..100).map(|u| picture.at(u as f32 / 100.0, v).distance(sky)).sum::<f32>();
    assert!(contrast(0.5) > 5.0 && contrast(0.01) < contrast(0.5) / 4.0);

    let mut layers = world.query_filtered::<&Transform, With<parallax::Layer>>();
    let mut places: Vec<_> = layers.iter(world).map(|layer| layer.translation).collect();
    places.sort_by(|a, b| b.z.total_cmp(&a.z));
    assert!(places.is_sorted_by(|near, far| 0.0 < near.x && near.x < far.x));
}
