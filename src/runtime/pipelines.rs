//! Shader modules, layouts and pipelines, kept for as long as their shader lives.

use std::{collections::hash_map::Entry, num::NonZero, sync::Weak};

use rustc_hash::FxHashMap;
use wgpu::{BindingType, ShaderStages};

use super::{
    Error, Filter, Mesh, Result, Shader, gpu::Gpu, shader::Loaded, state::State,
    texture::view_dimension,
};
use crate::interface::{
    FRAGMENT_ENTRY, Interface, POINT_FILTERING, Program, Resource, ResourceKind, SamplerSource,
    Texel, VERTEX_ENTRY,
};

/// One WGSL module on the device.
pub(super) struct Module {
    shader: Weak<Loaded>,
    /// As written, and with [`POINT_FILTERING`] set. Each is made when it is first needed.
    modules: [Option<wgpu::ShaderModule>; 2],
    /// Its index in the shader's programs.
    index: usize,
    pub groups: [wgpu::BindGroupLayout; 3],
    layout: wgpu::PipelineLayout,
    /// By state, mesh layout and [`POINT_FILTERING`].
    pipelines: FxHashMap<(State, u64, bool), wgpu::RenderPipeline>,
}

/// By shader and program.
#[derive(Default)]
pub(super) struct Modules(FxHashMap<(u64, usize), Module>);

impl Modules {
    pub fn get(&mut self, gpu: &Gpu, shader: &Shader, program: usize) -> Result<&mut Module> {
        Ok(match self.0.entry((shader.0.id, program)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Module::new(gpu, shader, program)?),
        })
    }

    pub fn forget_dropped(&mut self) {
        self.0.retain(|_, module| module.shader.strong_count() > 0);
    }
}

impl Module {
    fn new(gpu: &Gpu, shader: &Shader, index: usize) -> Result<Self> {
        let interface = shader.interface();
        let program = &interface.programs[index];
        let mut lacking = None;
        let needed = shader.limits_for(program, gpu.limits.clone());
        needed.check_limits_with_fail_fn(&gpu.limits, true, |name, needed, _| {
            lacking = Some(format!("a `{name}` of {needed}; see `Shader::required_limits`"));
        });
        if let Some(limit) = lacking {
            return Err(Error::Unsupported(limit));
        }
        let label = Some(interface.name.as_str());
        gpu.create(|device| {
            let groups = [0, 1, 2].map(|group| {
                let entries = &layout_entries(shader, program, group);
                device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries })
            });
            let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label,
                bind_group_layouts: &groups.each_ref().map(Some),
                immediate_size: 0,
            });
            Self {
                shader: shader.downgrade(),
                modules: [None, None],
                index,
                groups,
                layout,
                pipelines: FxHashMap::default(),
            }
        })
    }

    pub fn pipeline(
        &mut self,
        gpu: &Gpu,
        (name, program): (&str, &Program),
        state: State,
        mesh: &Mesh,
        point_filtered: bool,
    ) -> Result<wgpu::RenderPipeline> {
        let point_filtered = point_filtered && program.has_point_filtering;
        let entry = match self.pipelines.entry((state, mesh.layout, point_filtered)) {
            Entry::Occupied(entry) => return Ok(entry.get().clone()),
            Entry::Vacant(entry) => entry,
        };
        let state = &entry.key().0;
        let slots = mesh.slots(&program.attributes);
        let buffers = slots.iter().map(|(stride, attributes)| {
            let step_mode = wgpu::VertexStepMode::Vertex;
            Some(wgpu::VertexBufferLayout { array_stride: *stride, step_mode, attributes })
        });
        let module = match &mut self.modules[usize::from(point_filtered)] {
            Some(module) => module,
            empty => {
                let shader = self.shader.upgrade().expect("the shader is being drawn");
                let wgsl = &shader.modules[self.index];
                empty.insert(create_module(gpu, name, wgsl, point_filtered)?)
            }
        };
        let descriptor = wgpu::RenderPipelineDescriptor {
            label: Some(name),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(VERTEX_ENTRY),
                compilation_options: Default::default(),
                buffers: &buffers.collect::<Vec<_>>(),
            },
            primitive: state.primitive,
            depth_stencil: state.depth_stencil.clone(),
            multisample: state.multisample,
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(FRAGMENT_ENTRY),
                compilation_options: Default::default(),
                targets: &state.targets,
            }),
            multiview_mask: None,
            cache: None,
        };
        let pipeline = gpu.create(|device| device.create_render_pipeline(&descriptor))?;
        Ok(entry.insert(pipeline).clone())
    }
}

fn create_module(
    gpu: &Gpu,
    name: &str,
    wgsl: &str,
    point_filtered: bool,
) -> Result<wgpu::ShaderModule> {
    let setting = |value: bool| format!("const {POINT_FILTERING} = {value};");
    let text = if point_filtered {
        wgsl.replace(&setting(false), &setting(true)).into()
    } else {
        wgsl.into()
    };
    let source = wgpu::ShaderSource::Wgsl(text);
    gpu.create(|device| {
        device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(name), source })
    })
}

/// The resources that a program uses, each with the stages that do.
pub(super) fn used<'a>(
    interface: &'a Interface,
    program: &'a Program,
) -> impl Iterator<Item = (&'a Resource, ShaderStages)> {
    interface.resources.iter().enumerate().filter_map(|(index, resource)| {
        let mut stages = ShaderStages::NONE;
        stages.set(ShaderStages::VERTEX, program.vertex_resources.contains(&index));
        stages.set(ShaderStages::FRAGMENT, program.fragment_resources.contains(&index));
        (!stages.is_empty()).then_some((resource, stages))
    })
}

/// Whether a sampler that does not compare may blend texels.
pub(super) fn may_filter(interface: &Interface, program: &Program, source: &SamplerSource) -> bool {
    match source {
        SamplerSource::Inline(settings) => settings.filter != Filter::Point,
        SamplerSource::Texture(name) => !used(interface, program).any(|(resource, _)| {
            resource.name == *name
                && matches!(resource.kind, ResourceKind::Texture { texel, .. } if texel != Texel::Float)
        }),
    }
}

fn layout_entries(
    shader: &Shader,
    program: &Program,
    group: u32,
) -> Vec<wgpu::BindGroupLayoutEntry> {
    let interface = shader.interface();
    let entry = |binding, visibility, ty| wgpu::BindGroupLayoutEntry {
        binding,
        visibility,
        ty,
        count: None,
    };
    let uniforms = BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: true,
        min_binding_size: NonZero::new(shader.uniform_sizes()[group as usize]),
    };
    let resources = used(interface, program).filter(|(resource, _)| resource.group == group);
    let resources = resources.map(|(resource, stages)| {
        entry(resource.binding, stages, binding_type(interface, program, &resource.kind))
    });
    [entry(0, ShaderStages::VERTEX_FRAGMENT, uniforms)].into_iter().chain(resources).collect()
}

fn binding_type(interface: &Interface, program: &Program, kind: &ResourceKind) -> BindingType {
    use wgpu::{SamplerBindingType as Sampler, TextureSampleType as Sample};
    match *kind {
        ResourceKind::Texture { dimension, texel } => BindingType::Texture {
            sample_type: match texel {
                Texel::Float => Sample::Float { filterable: true },
                Texel::UnfilterableFloat => Sample::Float { filterable: false },
                Texel::Int => Sample::Sint,
                Texel::Uint => Sample::Uint,
                Texel::Depth => Sample::Depth,
            },
            view_dimension: view_dimension(dimension),
            multisampled: false,
        },
        ResourceKind::Sampler { ref source, comparison } => {
            BindingType::Sampler(match comparison {
                true => Sampler::Comparison,
                false if may_filter(interface, program, source) => Sampler::Filtering,
                false => Sampler::NonFiltering,
            })
        }
        ResourceKind::Buffer { stride, writable } => BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage { read_only: !writable },
            has_dynamic_offset: false,
            min_binding_size: NonZero::new(stride.into()),
        },
    }
}
