//! Draws converted shaders with wgpu.
//!
//! There are two layers. A [`Runtime`] collects draws in a [`Batch`] and records them into a
//! render pass of the host's. A [`Renderer`] draws whole frames on top of that, with sorting,
//! shadows, grab passes and the camera's depth. Both draw anything that is an [`Effect`]: a
//! generated binding, or a [`Material`] of a [`Shader`] loaded at run time.

mod batch;
mod bindings;
mod blit;
mod builtin;
mod camera;
mod commands;
mod depth_textures;
mod effect;
mod error;
mod frames;
mod gpu;
mod lighting;
mod material;
mod mesh;
mod mipmaps;
mod pipelines;
mod primitives;
mod renderer;
mod scene;
mod shader;
mod shadows;
mod sky;
mod state;
mod step;
mod target;
mod texture;
mod transform;
mod uniforms;

pub use {bytemuck, wgpu};

pub use self::{
    batch::Batch,
    depth_textures::DepthTextures,
    effect::{Effect, Field, Numbers, TextureSlot, Value},
    error::{Error, Result},
    material::Material,
    mesh::{Bounds, Mesh, MeshBuffers, MeshData, VertexBuffer},
    renderer::{Output, Renderer},
    scene::*,
    shader::{Embedded, Shader},
    shadows::ShadowMaps,
    target::Target,
    texture::{Pixels, Texture, TextureData},
};
pub use crate::interface::{
    ColorSpace, Filter, SamplerSettings, TextureDimension, VertexAttribute, Wrap, engine::Matrix,
};

/// Everything that drawing keeps between frames: pipelines, bind groups and uniform buffers.
///
/// Each is made when first needed, and let go after its shader or texture is dropped.
pub struct Runtime {
    gpu: gpu::Gpu,
    steps: step::Steps,
    uniforms: uniforms::Uniforms,
    commands: commands::Commands,
    missing_attributes: wgpu::Buffer,
    blit_meshes: Option<blit::Meshes>,
    sky_meshes: Option<sky::Meshes>,
}

impl Runtime {
    /// The features that some shaders or targets need. Ask for those that the adapter has, unless
    /// [`Shader::required_features`] can be consulted first.
    pub const USEFUL_FEATURES: wgpu::Features = wgpu::Features::DEPTH_CLIP_CONTROL
        .union(wgpu::Features::DEPTH32FLOAT_STENCIL8)
        .union(wgpu::Features::FLOAT32_FILTERABLE)
        .union(wgpu::Features::FLOAT32_BLENDABLE)
        .union(wgpu::Features::VERTEX_WRITABLE_STORAGE);

    /// A runtime for a host whose meshes, transforms and depth buffer follow `conventions`.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, conventions: Conventions) -> Self {
        let gpu = gpu::Gpu::new(device, queue, conventions);
        Self {
            missing_attributes: mesh::missing_attributes(&gpu),
            gpu,
            steps: step::Steps::default(),
            uniforms: uniforms::Uniforms::default(),
            commands: commands::Commands::default(),
            blit_meshes: None,
            sky_meshes: None,
        }
    }

    /// The device that it draws with.
    pub fn device(&self) -> &wgpu::Device {
        &self.gpu.device
    }

    /// The queue that it uploads through.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.gpu.queue
    }

    /// The host's conventions.
    pub fn conventions(&self) -> Conventions {
        self.gpu.conventions
    }

    /// How many pipelines, bind groups, buffers and textures it has made so far. The number stops
    /// rising once a scene has been drawn a few times.
    pub fn objects_created(&self) -> u64 {
        self.gpu.created.load(std::sync::atomic::Ordering::Relaxed)
    }

    /// Starts collecting draws for one render pass into `target`.
    pub fn batch(&mut self, scene: &Scene, target: &Target) -> Result<Batch<'_>> {
        let depth = self.gpu.conventions.depth;
        Batch::new(self, scene, target, depth)
    }
}
