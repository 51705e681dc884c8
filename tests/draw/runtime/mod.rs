//! The runtime as a game calls it. Scenes are written in Unity's coordinates, and every expected
//! value comes from a formula.

mod batches;
mod bindings;
#[path = "../../../examples/effects/dissolving.rs"]
mod dissolving;
mod guide;
mod host;
mod lights;
mod misuse;
mod screen;
mod shaders;
mod shadows;
mod state;
mod textures;
#[path = "generated/typed.rs"]
mod typed;
mod variables;

use glam::{Mat4, Vec3, vec3};
use shaderlab2wgsl::runtime::*;

use self::{host::Host, shaders::*};
use crate::support::{
    Gpu, Picture, assert_formula, assert_near, convert_in, gpu, material_of, probed, read,
};

const HERE: Mat4 = Mat4::IDENTITY;
const CLEAR: [f32; 4] = [0.0; 4];
const BLACK: [f32; 4] = [0.0, 0.0, 0.0, 1.0];
const RED: [f32; 4] = [1.0, 0.0, 0.0, 1.0];
const GREEN: [f32; 4] = [0.0, 1.0, 0.0, 1.0];
const BLUE: [f32; 4] = [0.0, 0.0, 1.0, 1.0];
const WHITE: [f32; 4] = [1.0; 4];

/// An unlit scene whose orthographic camera, ten units away, sees exactly the unit quad.
fn front() -> Scene {
    let projection = Projection::Orthographic { half_height: 0.5, half_width: None };
    Scene { camera: Camera { projection, ..Camera::default() }, ..Scene::default() }
}

fn lit(lights: &[Light]) -> Scene {
    Scene { lights: lights.into(), ..front() }
}

/// The point of the unit quad with this UV.
fn on_quad(u: f32, v: f32) -> Vec3 {
    vec3(u - 0.5, v - 0.5, 0.0)
}

fn at(x: f32, y: f32, z: f32) -> Mat4 {
    Mat4::from_translation(vec3(x, y, z))
}

fn scaled(scale: f32) -> Mat4 {
    Mat4::from_scale(Vec3::splat(scale))
}

/// Red at the top left, green at the top right, blue at the bottom left, and white; repeating.
fn corners(u: f32, v: f32) -> [f32; 4] {
    [[BLUE, WHITE], [RED, GREEN]][usize::from(v.rem_euclid(1.0) >= 0.5)]
        [usize::from(u.rem_euclid(1.0) >= 0.5)]
}

fn grey(value: f32) -> [f32; 4] {
    [value, value, value, 1.0]
}

/// The grey that an opaque surface shader leaves after several passes, each of which adds 1 to alpha.
fn passes(count: u8, value: f32) -> [f32; 4] {
    [value, value, value, count.into()]
}

fn decode(value: f32) -> f32 {
    ((value + 0.055) / 1.055).powf(2.4)
}

#[track_caller]
fn assert_all(picture: &Picture, color: [f32; 4]) {
    assert_formula(picture, |_, _| color);
}

/// The same material with one more value.
fn with(material: &Material, name: &str, value: impl Into<Value>) -> Material {
    let mut material = material.clone();
    material.set(name, value).unwrap();
    material
}

fn storage(values: &[[f32; 4]], usage: wgpu::BufferUsages) -> wgpu::Buffer {
    use wgpu::util::{BufferInitDescriptor, DeviceExt};
    let contents = bytemuck::cast_slice(values);
    gpu().device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
}

fn depth_buffer(format: wgpu::TextureFormat) -> wgpu::Texture {
    blank(format, wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING)
}

fn blank(format: wgpu::TextureFormat, usage: wgpu::TextureUsages) -> wgpu::Texture {
    gpu().device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: 8, height: 8, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

/// What a point light with this place and range gives to a white Lambert point that faces −z.
fn point_light(position: Vec3, range: f32, point: Vec3) -> f32 {
    let reach = position.distance_squared(point) / (range * range);
    let falloff = ((1.0 - reach) / 0.36).clamp(0.0, 1.0) / (1.0 + 25.0 * reach);
    falloff * (position - point).normalize().dot(Vec3::NEG_Z).max(0.0)
}

/// Starts a pass of the host's, with no depth buffer, that clears these textures.
fn begin<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    targets: &[&wgpu::Texture],
) -> wgpu::RenderPass<'e> {
    let views: Vec<_> = targets.iter().map(|it| it.create_view(&Default::default())).collect();
    let attachments = views.iter().map(|view| {
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
            store: wgpu::StoreOp::Store,
        };
        Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
    });
    let color_attachments = &attachments.collect::<Vec<_>>();
    encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() })
}

/// Records a batch into a pass of the host's, and submits it.
fn submit(batch: Batch, target: &wgpu::Texture) {
    let mut encoder = gpu().device.create_command_encoder(&Default::default());
    batch.record(&mut begin(&mut encoder, &[target])).unwrap();
    gpu().queue.submit([encoder.finish()]);
}
