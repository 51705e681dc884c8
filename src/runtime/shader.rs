//! A converted shader, with the tables that spare each draw from looking up names.

use std::sync::{Arc, OnceLock, Weak};

use super::{Error, Result, gpu::unique_id};
use crate::interface::{
    FORMAT, Interface, Pass, Program, ResourceKind, Role, Uniform, UniformScalar,
    engine::{self, EngineTexture},
    state_default,
};

/// A converted shader: its [`Interface`] and WGSL. Cheap to clone, and tied to no device.
#[derive(Clone, Debug)]
pub struct Shader(pub(super) Arc<Loaded>);

#[derive(Debug)]
pub(super) struct Loaded {
    pub id: u64,
    pub interface: Interface,
    pub modules: Vec<String>,
    pub textures: Vec<String>,
    pub buffers: Vec<String>,
    pub keywords: Vec<String>,
    /// The uniforms that render state is read from.
    pub state: Vec<Uniform>,
    pub engine_textures: Vec<EngineTexture>,
    /// For each pass, whether it reads the projection matrix.
    pub projects: Vec<bool>,
    /// How many bytes of [`engine::Object`] its modules declare. Draws compute no more than that.
    pub object_size: usize,
}

impl Shader {
    /// A shader from what the compiler returned: one module for each of the interface's programs.
    pub fn new(interface: Interface, modules: Vec<String>) -> Result<Self> {
        check(&interface, modules.len()).map_err(|problem| Error::Interface(problem.to_owned()))?;
        let owned = |names: Vec<&str>| names.into_iter().map(str::to_owned).collect();
        let mut state: Vec<Uniform> = Vec::new();
        for name in interface.passes.iter().flat_map(|pass| pass.state.properties()) {
            let named = interface.uniforms.iter().filter(|uniform| uniform.name == name);
            let best = named.min_by_key(|uniform| uniform.layout.scalar != UniformScalar::Float);
            state.extend(best.filter(|uniform| !state.contains(uniform)).cloned());
        }
        let names = interface.resources.iter().map(|resource| resource.name.as_str());
        let engine_textures = names.filter_map(EngineTexture::from_name);
        let projects = interface.passes.iter().map(|pass| {
            pass.variants
                .first()
                .is_some_and(|variant| engine::reads_projection(&modules[variant.program]))
        });
        Ok(Self(Arc::new(Loaded {
            projects: projects.collect(),
            object_size: object_size(&modules),
            id: unique_id(),
            textures: owned(interface.texture_slots()),
            buffers: owned(interface.buffer_slots()),
            keywords: owned(interface.keywords()),
            engine_textures: engine_textures.filter(|&texture| interface.reads(texture)).collect(),
            state,
            interface,
            modules,
        })))
    }

    /// A shader from the files that a conversion wrote.
    pub fn from_json(json: &str, modules: &[&str]) -> Result<Self> {
        let interface =
            serde_json::from_str(json).map_err(|error| Error::Interface(error.to_string()))?;
        Self::new(interface, modules.iter().map(|&module| module.to_owned()).collect())
    }

    /// Its properties, passes and bindings.
    pub fn interface(&self) -> &Interface {
        &self.0.interface
    }

    /// These limits, raised to what every variant needs.
    pub fn required_limits(&self, at_least: wgpu::Limits) -> wgpu::Limits {
        let programs = self.interface().programs.iter();
        programs.fold(at_least, |limits, program| self.limits_for(program, limits))
    }

    /// The features that its passes need at their default values.
    pub fn required_features(&self) -> wgpu::Features {
        let Interface { passes, programs, resources, .. } = self.interface();
        let unclipped = passes
            .iter()
            .any(|pass| pass.state.depth_clip.resolve(|name| self.default(name)) == Some(false));
        let vertex_writes =
            programs.iter().flat_map(|program| &program.vertex_resources).any(|&index| {
                matches!(resources[index].kind, ResourceKind::Buffer { writable: true, .. })
            });
        let mut features = wgpu::Features::empty();
        features.set(wgpu::Features::DEPTH_CLIP_CONTROL, unclipped);
        features.set(wgpu::Features::VERTEX_WRITABLE_STORAGE, vertex_writes);
        features
    }

    pub(super) fn limits_for(&self, program: &Program, mut limits: wgpu::Limits) -> wgpu::Limits {
        let interface = self.interface();
        let raise = |limit: &mut u32, needed: u32| *limit = needed.max(*limit);
        for (used, stage_buffers) in [
            (&program.vertex_resources, &mut limits.max_storage_buffers_in_vertex_stage),
            (&program.fragment_resources, &mut limits.max_storage_buffers_in_fragment_stage),
        ] {
            let (mut textures, mut samplers, mut buffers) = (0, 0, 0);
            for &index in used {
                match interface.resources[index].kind {
                    ResourceKind::Texture { .. } => textures += 1,
                    ResourceKind::Sampler { .. } => samplers += 1,
                    ResourceKind::Buffer { .. } => buffers += 1,
                }
            }
            raise(&mut limits.max_sampled_textures_per_shader_stage, textures);
            raise(&mut limits.max_samplers_per_shader_stage, samplers);
            raise(&mut limits.max_storage_buffers_per_shader_stage, buffers);
            raise(stage_buffers, buffers);
        }
        raise(&mut limits.max_inter_stage_shader_variables, program.varyings);
        for output in &program.targets {
            raise(&mut limits.max_color_attachments, output.location.saturating_add(1));
        }
        limits.max_uniform_buffer_binding_size =
            limits.max_uniform_buffer_binding_size.max(interface.uniform_size.into());
        limits
    }

    /// The number that `[name]` in render state stands for, given a material's uniforms.
    pub(super) fn state_number(&self, name: &str, uniforms: &[u8]) -> f32 {
        let Some(uniform) = self.0.state.iter().find(|uniform| uniform.name == name) else {
            return self.default(name);
        };
        let bits = first_component(uniform, uniforms);
        match uniform.layout.scalar {
            UniformScalar::Float => f32::from_bits(bits),
            UniformScalar::Int => bits.cast_signed() as f32,
            UniformScalar::Uint | UniformScalar::Bool => bits as f32,
        }
    }

    fn default(&self, name: &str) -> f32 {
        state_default(&self.interface().properties, name)
    }

    /// The size of the uniforms at binding 0 of each group.
    pub(super) fn uniform_sizes(&self) -> [u64; 3] {
        let (frame, object) = (size_of::<engine::Frame>(), self.0.object_size);
        [frame as u64, object as u64, self.interface().uniform_size.into()]
    }

    pub(super) fn passes(&self) -> &[Pass] {
        &self.interface().passes
    }

    /// The position among the passes of the first with this role.
    pub(super) fn find_pass(&self, role: &Role) -> Option<usize> {
        self.passes().iter().position(|pass| pass.role == *role)
    }

    /// The position among the passes of the one with this index in Unity, if it draws.
    pub(super) fn position_of(&self, index: u32) -> Result<usize> {
        let drawn = |pass: &Pass| pass.index == index && !matches!(pass.role, Role::Grab(_));
        self.passes().iter().position(drawn).ok_or(Error::UnknownPass(index))
    }

    pub(super) fn reads(&self, texture: EngineTexture) -> bool {
        self.0.engine_textures.contains(&texture)
    }

    pub(super) fn downgrade(&self) -> Weak<Loaded> {
        Arc::downgrade(&self.0)
    }
}

fn object_size(modules: &[String]) -> usize {
    let is_declared = |value: &&engine::EngineValue| {
        value.offset == 0 || modules.iter().any(|wgsl| wgsl.contains(value.field))
    };
    let last = engine::Object::VALUES.iter().rfind(is_declared);
    last.map_or(0, |value| (value.offset + 4 * value.components) as usize)
}

/// The bits of a uniform's first number.
pub(super) fn first_component(uniform: &Uniform, uniforms: &[u8]) -> u32 {
    bytemuck::pod_read_unaligned(&uniforms[uniform.offset as usize..][..4])
}

/// Checks all that drawing indexes by, since the JSON may have been edited.
fn check(interface: &Interface, modules: usize) -> Result<(), &'static str> {
    let Interface { passes, programs, resources, uniforms, uniform_size, .. } = interface;
    let fits = |Uniform { offset, layout, .. }: &Uniform| {
        matches!(layout.components, 1..=4 | 16)
            && layout
                .count
                .is_none_or(|count| (1..=uniform_size / layout.stride()).contains(&count))
            && offset.checked_add(layout.size()).is_some_and(|end| end <= *uniform_size)
    };
    let mut variants = passes.iter().flat_map(|pass| &pass.variants);
    let mut used =
        programs.iter().flat_map(|it| it.vertex_resources.iter().chain(&it.fragment_resources));
    if interface.format != FORMAT {
        Err("its format is unknown")
    } else if programs.len() != modules {
        Err("it does not have one module for each program")
    } else if *uniform_size == 0 || !uniforms.iter().all(fits) {
        Err("a uniform lies outside the buffer")
    } else if variants.any(|variant| variant.program >= modules) {
        Err("a variant has no program")
    } else if used.any(|&index| index >= resources.len()) {
        Err("a program uses a resource that is not listed")
    } else {
        Ok(())
    }
}

/// A shader that is compiled into the program, and read on first use. Generated bindings hold one.
#[derive(Debug)]
pub struct Embedded {
    json: &'static str,
    modules: &'static [&'static str],
    shader: OnceLock<Result<Shader>>,
}

impl Embedded {
    /// Takes the same text as [`Shader::from_json`].
    pub const fn new(json: &'static str, modules: &'static [&'static str]) -> Self {
        Self { json, modules, shader: OnceLock::new() }
    }

    /// The shader.
    #[inline]
    pub fn get(&self) -> Result<&Shader> {
        match self.shader.get() {
            Some(Ok(shader)) => Ok(shader),
            _ => self.load(),
        }
    }

    #[cold]
    #[inline(never)]
    fn load(&self) -> Result<&Shader> {
        let shader = self.shader.get_or_init(|| Shader::from_json(self.json, self.modules));
        shader.as_ref().map_err(Error::clone)
    }
}
