//! From Bevy's cameras to what Unity gives on Direct3D when it draws into a texture.
//!
//! Unity's world is Bevy's with z negated, its clip y points down, and its depth ends at a far plane.

use std::f32::consts::LN_2;

use bevy::{pbr::FogFalloff, prelude::*, render::view::ExtractedView};

use super::layout::Frame;

pub const MIRROR: Vec3 = Vec3::new(1.0, 1.0, -1.0);
/// The side of the box around the camera that shadow coordinates span. `unity.wesl` has it too.
const SHADOW_BOX: f32 = 4096.0;
/// The keyword of each of Unity's fog modes.
pub const FOG_KEYWORDS: [&str; 4] = ["", "FOG_LINEAR", "FOG_EXP", "FOG_EXP2"];

/// Sets every value that describes a camera.
pub fn write_camera(
    frame: &mut Frame,
    view: &ExtractedView,
    clip_from_view: Mat4,
    far: f32,
    size: Vec2,
) {
    let orthographic = clip_from_view.w_axis.w == 1.0;
    let (near, far) = match (orthographic, clip_from_view.z_axis.z, clip_from_view.w_axis.z) {
        (true, scale, offset) => ((offset - 1.0) / scale, offset / scale),
        (false, _, near) => (near, far.clamp(near * 2.0, 1e9)),
    };
    write_view(frame, view, clip_from_view, if orthographic { 0.0 } else { near / far });

    let mirror = Mat4::from_scale(MIRROR);
    frame.camera_to_world = mirror * view.world_from_view.to_matrix() * mirror;
    frame.world_to_camera = frame.camera_to_world.inverse();
    frame.camera_position = frame.camera_to_world.w_axis;
    frame.projection_params = vec4(-1.0, near, far, 1.0 / far);
    frame.screen_params = (size, 1.0 + size.recip()).into();
    // An orthographic camera may have its near plane at 0.
    let divisor = if near == 0.0 { 1e-6 } else { near };
    frame.z_buffer_params = vec4(far / divisor - 1.0, 1.0, 1.0 / divisor - 1.0 / far, 1.0 / far);
    let extent = vec2(clip_from_view.x_axis.x, clip_from_view.y_axis.y).recip();
    frame.ortho_params = (extent, 0.0, f32::from(orthographic)).into();

    // These are in OpenGL's form on every platform: upright, with depth from −1 to 1.
    let to_open_gl = Mat4::from_translation(Vec3::Z) * Mat4::from_scale(vec3(1.0, -1.0, -2.0));
    frame.camera_projection = to_open_gl * frame.projection;
    frame.inverse_camera_projection = frame.camera_projection.inverse();
    let clip = frame.camera_projection * frame.view;
    frame.clip_planes = std::array::from_fn(|index| {
        let plane = clip.row(3) + clip.row(index / 2) * [1.0, -1.0][index % 2];
        plane / plane.truncate().length()
    });

    // Bevy finds its cascade from the world position, so a shadow coordinate only has to carry that.
    let corner = frame.camera_position.truncate() - SHADOW_BOX / 2.0;
    frame
        .shadow_matrices
        .fill(Mat4::from_scale(Vec3::splat(1.0 / SHADOW_BOX)) * Mat4::from_translation(-corner));
}

/// Sets the matrices that vertices go through. `at_far` is Bevy's depth where Unity's is 0.
pub fn write_view(frame: &mut Frame, view: &ExtractedView, clip_from_view: Mat4, at_far: f32) {
    frame.host = vec4(1.0 - at_far, at_far, -1.0, 1.0);
    let to_unity = Mat4::from_scale(vec3(1.0, -1.0, 1.0 / (1.0 - at_far)))
        * Mat4::from_translation(Vec3::Z * -at_far);
    frame.inverse_view = Mat4::from_scale(MIRROR) * view.world_from_view.to_matrix();
    frame.view = frame.inverse_view.inverse();
    frame.projection = to_unity * clip_from_view;
    frame.inverse_projection = frame.projection.inverse();
    frame.view_projection = match view.clip_from_world {
        Some(clip_from_world) => to_unity * clip_from_world * Mat4::from_scale(MIRROR),
        None => frame.projection * frame.view,
    };
    frame.inverse_view_projection = frame.inverse_view * frame.inverse_projection;
}

/// Sets the matrices of `Graphics.Blit`, whose quad spans 0 to 1.
pub fn write_blit(frame: &mut Frame) {
    frame.host = vec4(1.0, 0.0, 1.0, 0.0);
    let projection =
        Mat4::from_translation(vec3(-1.0, 1.0, 0.5)) * Mat4::from_scale(vec3(2.0, -2.0, 0.005));
    [frame.view, frame.inverse_view] = [Mat4::IDENTITY; 2];
    [frame.projection, frame.view_projection] = [projection; 2];
}

pub fn write_time(frame: &mut Frame, time: &Time) {
    let (now, delta) = (time.elapsed_secs_wrapped(), time.delta_secs());
    let phases = vec4(0.125, 0.25, 0.5, 1.0) * now;
    frame.time = vec4(0.05, 1.0, 2.0, 3.0) * now;
    frame.sin_time = phases.map(f32::sin);
    frame.cos_time = phases.map(f32::cos);
    let rate = if delta > 0.0 { 1.0 / delta } else { 0.0 };
    frame.delta_time = vec4(delta, rate, delta, rate);
}

pub fn write_fog(frame: &mut Frame, fog: &DistanceFog, gamma: bool) {
    let exponential = |density: f32| vec4(density / LN_2.sqrt(), density / LN_2, 0.0, 0.0);
    frame.fog_color = super::lights::encode(fog.color.to_linear().to_vec3(), gamma);
    (frame.fog_mode.x, frame.fog_params) = match fog.falloff {
        FogFalloff::Linear { start, end } => {
            (1.0, vec4(0.0, 0.0, -1.0, end) / (end - start).max(1e-6))
        }
        FogFalloff::Exponential { density } => (2.0, exponential(density)),
        FogFalloff::Atmospheric { extinction, .. } => {
            (2.0, exponential(extinction.element_sum() / 3.0))
        }
        FogFalloff::ExponentialSquared { density } => (3.0, exponential(density)),
    };
}
