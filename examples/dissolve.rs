//! Draws the converted dissolve in a render pass of the host's, and saves it as `dissolve.png`.
//!
//! `effects/` is the output of `shaderlab2wgsl samples/Dissolving.shader -o examples/effects`.

#[path = "effects/dissolving.rs"]
mod dissolving;

use dissolving::Dissolving;
use shaderlab2wgsl::{
    render::{Gpu, Picture},
    runtime::*,
};

fn draw(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    target: &Target,
    pass: &mut wgpu::RenderPass,
    noise: &TextureData,
) -> Result<()> {
    // Once.
    let mut runtime = Runtime::new(device, queue, Conventions::RIGHT_HANDED);
    let ball = Mesh::new(&runtime, &MeshData::sphere().converted(runtime.conventions()))?;
    let slice_guide = Texture::new(&runtime, noise)?.into();
    let material = Dissolving { slice_guide, slice_amount: 0.45, ..Dissolving::default() };
    let scene = Scene {
        camera: Camera::looking_at([0.0, 0.3, 1.2], [0.0; 3]),
        lights: vec![Light::directional([1.0, -1.0, -1.0])],
        ambient: Ambient::Flat([0.2, 0.25, 0.35]),
        ..Scene::default()
    };

    // Each frame.
    let mut batch = runtime.batch(&scene, target)?;
    batch.draw(&Object::new(&material, &ball))?;
    batch.record(pass)
}

/// What a game already has: a device, an image loader, a target and a render pass.
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gpu = Gpu::new()?;
    let image =
        image::load_from_memory(include_bytes!("../samples/textures/Noise.png"))?.into_rgba8();
    let noise =
        TextureData { srgb: false, ..TextureData::rgba8(image.width(), image.height(), &image) };
    let size = [512, 512];
    let color = gpu.target(size, wgpu::TextureFormat::Rgba16Float);
    let depth = gpu.target(size, wgpu::TextureFormat::Depth32Float);

    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let store = wgpu::StoreOp::Store;
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &color.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store },
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth.create_view(&Default::default()),
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    draw(&gpu.device, &gpu.queue, &Target::of(&color, Some(&depth)), &mut pass, &noise)?;
    drop(pass);
    gpu.queue.submit([encoder.finish()]);

    let picture = Picture { size, pixels: gpu.read(&color)?, color_space: ColorSpace::Linear };
    std::fs::write("dissolve.png", picture.png()?)?;
    println!("wrote dissolve.png");
    Ok(())
}
