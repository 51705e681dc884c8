//! A step is all that one pass of one material needs on the device: a pipeline and bind groups.
//!
//! Draws that differ only in their uniforms share a step, and find it with one lookup.

use std::sync::Weak;

use rustc_hash::FxHashMap;

use super::{
    DepthRange, Effect, Error, Mesh, Result, Shader, Target, Texture,
    bindings::{Binder, Group, Stock},
    gpu::{Gpu, fingerprint},
    lighting::Shape,
    pipelines::Modules,
    shader::{Loaded, first_component},
    state, texture,
};
use crate::interface::{
    Pass,
    engine::{EngineTexture, FOG_KEYWORDS, LIGHT_KEYWORDS},
};

/// How many batches pass between searches for dropped shaders and textures, if nothing is new.
const SWEEP_INTERVAL: u64 = 64;
/// After how many batches an unused step goes. Only this frees a dropped storage buffer.
const LIFETIME: u64 = 4096;

/// Why a pass is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Forward,
    Depth,
    Shadow,
    Sky,
    Blit,
}

impl Purpose {
    /// Whether the mesh is one of ours, in Unity's conventions.
    pub fn draws_own_mesh(self) -> bool {
        matches!(self, Self::Sky | Self::Blit)
    }
}

/// What the steps of one batch have in common.
pub(super) struct View {
    pub target: Target,
    pub depth: DepthRange,
    /// An index into [`FOG_KEYWORDS`].
    fog: usize,
    textures: Vec<(String, Texture)>,
    fingerprint: u64,
}

impl View {
    pub fn new(target: Target, depth: DepthRange, fog: usize) -> Self {
        let mut view = Self { target, depth, fog, textures: Vec::new(), fingerprint: 0 };
        view.refresh();
        view
    }

    pub fn set_texture(&mut self, name: &str, texture: &Texture) {
        self.textures.retain(|(known, _)| !is_same_texture(known, name));
        self.textures.push((name.to_owned(), texture.clone()));
        self.textures.sort_by(|(a, _), (b, _)| a.cmp(b));
        self.refresh();
    }

    pub fn texture(&self, name: &str) -> Option<&Texture> {
        self.textures.iter().find(|(known, _)| is_same_texture(known, name)).map(|(_, it)| it)
    }

    pub fn has_shadows(&self) -> bool {
        self.texture(super::shadows::SHADOW_MAP).is_some()
    }

    fn refresh(&mut self) {
        let textures: Vec<_> = self.textures.iter().map(|(name, it)| (name, it.0.id)).collect();
        self.fingerprint = fingerprint((&self.target, self.depth, self.fog, textures));
    }
}

/// Some of the engine's textures have several names.
fn is_same_texture(a: &str, b: &str) -> bool {
    a == b || EngineTexture::from_name(a).is_some_and(|it| EngineTexture::from_name(b) == Some(it))
}

/// Everything that a step depends on.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub view: &'a View,
    pub shader: &'a Shader,
    /// The pass's position among the shader's.
    pub position: usize,
    pub effect: &'a dyn Effect,
    pub uniforms: &'a [u8],
    pub mesh: &'a Mesh,
    pub mirrored: bool,
    pub purpose: Purpose,
    pub shape: Shape,
    /// The picture that an image effect works on.
    pub source: Option<&'a Texture>,
}

impl Request<'_> {
    pub fn pass(&self) -> &Pass {
        &self.shader.passes()[self.position]
    }

    /// The index of the program that the keywords choose.
    pub fn program(&self) -> Result<usize> {
        let engine = [LIGHT_KEYWORDS[self.shape as usize], FOG_KEYWORDS[self.view.fog]];
        let keywords = &self.shader.0.keywords;
        let enabled = |keyword: &str| match keywords.iter().position(|known| known == keyword) {
            Some(index) => self.effect.keyword(index),
            None => !keyword.is_empty() && engine.contains(&keyword),
        };
        let variant = self.pass().variant(enabled);
        let missing = || Error::MissingVariant(self.pass().choose(enabled).join(" "));
        variant.map(|variant| variant.program).ok_or_else(missing)
    }

    /// The start of the key that its step is kept under.
    #[inline(always)]
    fn key_start(&self) -> [u64; 5] {
        let flags =
            (self.purpose as u64) << 4 | (self.shape as u64) << 1 | u64::from(self.mirrored);
        let pass = (self.position as u64) << 8 | flags;
        [self.shader.0.id, pass, self.view.fingerprint, self.mesh.layout, texture_id(self.source)]
    }

    /// Gives each further word of the key, for as long as `word` asks for more.
    #[inline(always)]
    fn key_rest(&self, mut word: impl FnMut(u64) -> bool) -> bool {
        let Self { shader: Shader(shader), effect, uniforms, .. } = *self;
        let buffer_id = |slot| effect.buffer(slot).map_or(0, fingerprint);
        (0..shader.textures.len()).all(|slot| word(texture_id(effect.texture(slot))))
            && (0..shader.buffers.len()).all(|slot| word(buffer_id(slot)))
            && shader.state.iter().all(|it| word(first_component(it, uniforms).into()))
            && (0..shader.keywords.len()).all(|it| !effect.keyword(it) || word(it as u64))
    }

    #[inline(always)]
    fn has_key(&self, key: &[u64]) -> bool {
        let Some((start, rest)) = key.split_first_chunk::<5>() else { return false };
        let mut rest = rest.iter();
        // Comparing the arrays whole would take them through memory, and stall.
        self.key_start().into_iter().zip(start).all(|(word, known)| word == *known)
            && self.key_rest(|word| rest.next() == Some(&word))
            && rest.len() == 0
    }
}

fn texture_id(texture: Option<&Texture>) -> u64 {
    texture.map_or(0, |texture| texture.0.id)
}

pub(super) struct Step {
    pub pipeline: wgpu::RenderPipeline,
    pub stencil_reference: u32,
    /// What to write over the material's uniforms, and where.
    pub automatic: Vec<(usize, [u8; 4])>,
    groups: [Group; 3],
    /// The groups as last made, with the uniform buffer of that time.
    made: Option<(wgpu::Buffer, [wgpu::BindGroup; 3])>,
    key: Box<[u64]>,
    shader: Weak<Loaded>,
    textures: Vec<Weak<texture::Shared>>,
    last_used: u64,
}

#[derive(Default)]
pub(super) struct Steps {
    steps: Vec<Step>,
    indices: FxHashMap<Box<[u64]>, usize>,
    modules: Modules,
    stock: Stock,
    /// Lets steps share their bind groups, which saves binding them again.
    groups: FxHashMap<Group, wgpu::BindGroup>,
    groups_buffer: Option<wgpu::Buffer>,
    key: Vec<u64>,
    latest: usize,
    batches: u64,
    has_grown: bool,
}

impl Steps {
    /// The step's index, which holds until the next [`Self::sweep`].
    #[inline(always)]
    pub fn find(&mut self, gpu: &Gpu, request: Request) -> Result<(usize, &Step)> {
        // Most draws repeat the one before, and comparing is quicker than hashing. A closure here
        // is not inlined, and would put the request in memory.
        if !matches!(self.steps.get(self.latest), Some(step) if request.has_key(&step.key)) {
            self.latest = self.look_up(gpu, request)?;
        }
        let step = &mut self.steps[self.latest];
        step.last_used = self.batches;
        Ok((self.latest, step))
    }

    #[inline(never)]
    fn look_up(&mut self, gpu: &Gpu, request: Request) -> Result<usize> {
        self.key.clear();
        self.key.extend(request.key_start());
        request.key_rest(|word| {
            self.key.push(word);
            true
        });
        match self.indices.get(self.key.as_slice()) {
            Some(&index) => Ok(index),
            None => self.add(gpu, &request),
        }
    }

    #[cold]
    fn add(&mut self, gpu: &Gpu, request: &Request) -> Result<usize> {
        let Request { shader, effect, view, .. } = *request;
        let interface = shader.interface();
        if interface.color_space != gpu.conventions.color_space {
            return Err(Error::ColorSpace(interface.color_space));
        }
        let index = request.program()?;
        let program = &interface.programs[index];
        let (state, stencil_reference) = state::resolve(gpu, request, program)?;
        let mut binder = Binder { gpu, stock: &mut self.stock, request, program };
        let mut resources = [binder.resources(0)?, binder.resources(1)?, binder.resources(2)?];
        let module = self.modules.get(gpu, shader, index)?;
        let point_filtered = binder.is_point_filtered();
        let textures = (0..shader.0.textures.len()).filter_map(|slot| effect.texture(slot));
        let textures = textures.chain(request.source).chain(view.textures.iter().map(|(_, it)| it));
        let named = (interface.name.as_str(), program);
        self.steps.push(Step {
            pipeline: module.pipeline(gpu, named, state, request.mesh, point_filtered)?,
            stencil_reference,
            automatic: binder.automatic(),
            groups: std::array::from_fn(|group| Group {
                layout: module.groups[group].clone(),
                uniform_size: shader.uniform_sizes()[group],
                resources: std::mem::take(&mut resources[group]),
            }),
            made: None,
            key: self.key.as_slice().into(),
            shader: shader.downgrade(),
            textures: textures.map(Texture::downgrade).collect(),
            last_used: self.batches,
        });
        self.indices.insert(self.key.as_slice().into(), self.steps.len() - 1);
        self.has_grown = true;
        Ok(self.steps.len() - 1)
    }

    /// Makes a step's bind groups, unless it has them for this uniform buffer.
    pub fn prepare(&mut self, gpu: &Gpu, index: usize, uniforms: &wgpu::Buffer) -> Result<()> {
        let step = &mut self.steps[index];
        if step.made.as_ref().is_some_and(|(buffer, _)| buffer == uniforms) {
            return Ok(());
        }
        if self.groups_buffer.replace(uniforms.clone()).as_ref() != Some(uniforms) {
            self.groups.clear();
        }
        for group in &step.groups {
            if !self.groups.contains_key(group) {
                self.groups.insert(group.clone(), group.create(gpu, uniforms)?);
            }
        }
        let groups = step.groups.each_ref().map(|group| self.groups[group].clone());
        step.made = Some((uniforms.clone(), groups));
        Ok(())
    }

    /// A step with the bind groups that [`Self::prepare`] made.
    pub fn prepared(&self, index: usize) -> Option<(&Step, &[wgpu::BindGroup; 3])> {
        let step = &self.steps[index];
        Some((step, &step.made.as_ref()?.1))
    }

    /// Starts a batch by letting go of what can no longer be drawn.
    pub fn sweep(&mut self) {
        self.batches += 1;
        if !std::mem::take(&mut self.has_grown) && !self.batches.is_multiple_of(SWEEP_INTERVAL) {
            return;
        }
        self.modules.forget_dropped();
        self.steps.retain(|step| {
            step.shader.strong_count() > 0
                && step.textures.iter().all(|texture| texture.strong_count() > 0)
                && self.batches - step.last_used < LIFETIME
        });
        if self.steps.len() < self.indices.len() {
            self.indices = self.steps.iter().map(|step| step.key.clone()).zip(0..).collect();
            self.groups.clear();
        }
    }
}
