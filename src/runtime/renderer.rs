//! Whole frames, in the order of Unity's forward rendering.

use std::{
    collections::BTreeMap,
    ops::{Deref, DerefMut},
};

use wgpu::{TextureFormat, TextureUsages};

use super::{
    Batch, Conventions, DepthRange, DepthTextures, Effect, Error, Object, Result, Runtime, Scene,
    Shader, ShadowMaps, Target, Texture, TextureDimension, blit,
    effect::is_among,
    gpu::Gpu,
    scene::LAST_OPAQUE_QUEUE,
    target::{Attachments, Canvas, layer_view},
    texture::descriptor,
};
use crate::interface::{
    Role,
    engine::{EngineTexture, UNNAMED_GRAB},
};

const CAMERA_OPAQUE: &str = "_CameraOpaqueTexture";

/// Where a frame goes, and what it holds beside its objects.
#[derive(Clone, Copy)]
pub struct Output<'a> {
    /// The picture. Unless it is multisampled, grabbing it needs the usage `COPY_SRC`.
    pub color: &'a wgpu::Texture,
    /// A depth buffer to use in place of the renderer's, for a host that draws more afterward.
    pub depth: Option<&'a wgpu::Texture>,
    /// How many samples each pixel is drawn with. `color` has one.
    pub samples: u32,
    /// What the picture is cleared to, as shaders would write it.
    pub background: [f32; 4],
    /// The skybox material.
    pub skybox: Option<&'a dyn Effect>,
    /// The effects that [`Renderer::blit`] will apply, so that the depth they read gets drawn.
    pub image_effects: &'a [&'a dyn Effect],
    /// Further `LightMode`s to draw, as a URP renderer feature would.
    pub light_modes: &'a [&'a str],
}

impl<'a> Output<'a> {
    /// Draws into this texture, over transparent black, without multisampling.
    pub fn new(color: &'a wgpu::Texture) -> Self {
        Self {
            color,
            depth: None,
            samples: 1,
            background: [0.0; 4],
            skybox: None,
            image_effects: &[],
            light_modes: &[],
        }
    }
}

/// A forward renderer: shadows, depth, queues, sorting, sky and grab passes.
///
/// It draws only the textures that some shader reads, and dereferences to its [`Runtime`].
pub struct Renderer {
    /// The shadow maps, with their settings.
    pub shadows: ShadowMaps,
    runtime: Runtime,
    depth_textures: DepthTextures,
    /// The copies of the picture, by the names that shaders read them under.
    grabs: BTreeMap<String, Option<Canvas>>,
    multisampled: Option<wgpu::TextureView>,
    depth: Option<wgpu::TextureView>,
}

impl Renderer {
    /// A renderer for a host whose meshes and transforms follow `conventions`.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, conventions: Conventions) -> Self {
        Self {
            shadows: ShadowMaps::default(),
            runtime: Runtime::new(device, queue, conventions),
            depth_textures: DepthTextures::default(),
            grabs: BTreeMap::new(),
            multisampled: None,
            depth: None,
        }
    }

    /// Draws and submits a frame.
    ///
    /// Objects are drawn by queue: opaque ones in the order given, then the sky, then the others
    /// from back to front.
    pub fn render(&mut self, scene: &Scene, objects: &[Object], output: &Output) -> Result<()> {
        let (target, range) = self.target(output)?;
        let mut shaders: Vec<&Shader> = Vec::new();
        let mut turns = Vec::with_capacity(objects.len());
        for object in objects {
            let shader = object.effect.shader()?;
            if shaders.last().is_none_or(|last| last.0.id != shader.0.id) {
                shaders.push(shader);
            }
            turns.push(Turn { queue: object.queue(shader), distance: 0.0, object, shader });
        }
        for effect in output.skybox.iter().chain(output.image_effects) {
            shaders.push(effect.shader()?);
        }
        self.render_inputs(scene, objects, &target, &shaders)?;

        let gpu = &self.runtime.gpu;
        let picture = layer_view(gpu, output.color, 0)?;
        let color = match output.samples {
            1 => picture.clone(),
            _ => attachment(&mut self.multisampled, gpu, &target, output.color.format())?,
        };
        let depth = match output.depth {
            Some(depth) => layer_view(gpu, depth, 0)?,
            None => attachment(&mut self.depth, gpu, &target, depth_format(gpu))?,
        };
        let mut frame = Frame {
            batch: Batch::new(&mut self.runtime, scene, &target, range)?,
            grabs: &self.grabs,
            grabbed: Vec::new(),
            output,
            color,
            depth,
            clear: Some((output.background, range.farthest())),
        };
        supply(&mut frame.batch, &self.shadows, &self.depth_textures, &self.grabs);
        frame.draw_all(turns)?;
        frame.submit((output.samples > 1).then_some(&picture))
    }

    /// As [`Runtime::blit`], with the depth, shadows and grabs of the last frame.
    pub fn blit(
        &mut self,
        scene: &Scene,
        effect: &dyn Effect,
        pass: Option<u32>,
        source: &Texture,
        destination: &wgpu::Texture,
    ) -> Result<()> {
        let mut batch = self.runtime.batch(scene, &Target::of(destination, None))?;
        supply(&mut batch, &self.shadows, &self.depth_textures, &self.grabs);
        // The picture so far is all that an image effect's own grab pass could find.
        for name in grab_names(effect.shader()?) {
            batch.set_texture(name, source);
        }
        blit::submit(batch, effect, pass, source, destination)
    }

    fn target(&self, output: &Output) -> Result<(Target, DepthRange)> {
        let gpu = &self.runtime.gpu;
        let target = Target { samples: output.samples, ..Target::of(output.color, output.depth) };
        let matches = |depth: &wgpu::Texture| {
            [depth.width(), depth.height()] == target.size && depth.sample_count() == target.samples
        };
        if output.color.sample_count() > 1 {
            return Err(Error::Target("the picture is multisampled; set `samples` instead".into()));
        } else if !output.depth.is_none_or(matches) {
            return Err(Error::Target("the depth buffer has another size or sample count".into()));
        }
        Ok(match output.depth {
            Some(_) => (target, gpu.conventions.depth),
            None => (Target { depth: Some(depth_format(gpu)), ..target }, DepthRange::Reversed),
        })
    }

    /// Draws, or makes room for, each texture of the engine's that one of the shaders reads.
    fn render_inputs(
        &mut self,
        scene: &Scene,
        objects: &[Object],
        target: &Target,
        shaders: &[&Shader],
    ) -> Result<()> {
        use EngineTexture::*;
        let Self { runtime, shadows, depth_textures, grabs, .. } = self;
        let reads = |textures: &[EngineTexture]| {
            shaders.iter().any(|shader| textures.iter().any(|&texture| shader.reads(texture)))
        };
        match reads(&[ShadowMap, ScreenShadows]) {
            true => shadows.render(runtime, scene, target.size, objects)?,
            false => shadows.clear(),
        }
        depth_textures.expire();
        if reads(&[CameraDepth, CameraDepthNormals, CameraNormals, ScreenShadows]) {
            depth_textures.render(runtime, scene, target.size, objects)?;
        }
        if reads(&[CameraDepthNormals, CameraNormals]) {
            depth_textures.render_normals(runtime, scene, objects)?;
        }
        if reads(&[ScreenShadows]) {
            depth_textures.render_shadows(runtime, scene, shadows)?;
        }
        let names = shaders.iter().flat_map(|shader| grab_names(shader));
        for name in names.chain(reads(&[CameraOpaque]).then_some(CAMERA_OPAQUE)) {
            let slot = grabs.entry(name.to_owned()).or_default();
            Canvas::fit(slot, &runtime.gpu, target.size, target.colors[0])?;
        }
        Ok(())
    }
}

impl Deref for Renderer {
    type Target = Runtime;

    fn deref(&self) -> &Runtime {
        &self.runtime
    }
}

impl DerefMut for Renderer {
    fn deref_mut(&mut self) -> &mut Runtime {
        &mut self.runtime
    }
}

/// An object, with what decides when it is drawn.
struct Turn<'a> {
    queue: i32,
    /// From the camera, unless it is opaque.
    distance: f32,
    object: &'a Object<'a>,
    shader: &'a Shader,
}

/// A frame being drawn. Each grab ends a render pass, and another takes over.
struct Frame<'a> {
    batch: Batch<'a>,
    grabs: &'a BTreeMap<String, Option<Canvas>>,
    grabbed: Vec<&'a str>,
    output: &'a Output<'a>,
    color: wgpu::TextureView,
    depth: wgpu::TextureView,
    /// What the first pass clears the two to.
    clear: Option<([f32; 4], f32)>,
}

impl<'a> Frame<'a> {
    fn draw_all(&mut self, mut turns: Vec<Turn<'a>>) -> Result<()> {
        let (eye, conventions) = (self.batch.frames.eye, self.batch.runtime.conventions());
        for turn in turns.iter_mut().filter(|turn| turn.queue > LAST_OPAQUE_QUEUE) {
            let offset = turn.object.center(conventions) - eye.position();
            turn.distance = match eye.orthographic {
                true => offset.dot(eye.to_world.z_axis.truncate()),
                false => offset.length(),
            };
        }
        turns.sort_by(|a, b| a.queue.cmp(&b.queue).then(b.distance.total_cmp(&a.distance)));
        let (opaque, others) =
            turns.split_at(turns.partition_point(|turn| turn.queue <= LAST_OPAQUE_QUEUE));

        self.draw(opaque)?;
        if let Some(skybox) = self.output.skybox {
            self.batch.draw_sky(skybox)?;
        }
        let image_effects = self.output.image_effects.iter().filter_map(|it| it.shader().ok());
        let mut later = others.iter().map(|turn| turn.shader).chain(image_effects);
        if later.any(|shader| shader.reads(EngineTexture::CameraOpaque)) {
            self.grab(CAMERA_OPAQUE)?;
        }
        self.draw(others)
    }

    fn draw(&mut self, turns: &[Turn<'a>]) -> Result<()> {
        if !self.grabs.is_empty() {
            return turns
                .iter()
                .try_for_each(|turn| self.draw_with_grabs(turn.object, turn.shader));
        }
        turns.iter().try_for_each(|&Turn { object, shader, .. }| {
            let passes = 0..shader.passes().len();
            self.batch.draw_forward(object, shader, passes, self.output.light_modes)
        })
    }

    fn draw_with_grabs(&mut self, object: &Object, shader: &'a Shader) -> Result<()> {
        // An opaque object that reads the opaque picture gets as much of it as there is.
        if shader.reads(EngineTexture::CameraOpaque) && !self.grabbed.contains(&CAMERA_OPAQUE) {
            self.grab(CAMERA_OPAQUE)?;
        }
        let mut first = 0;
        for (position, pass) in shader.passes().iter().enumerate() {
            if let Role::Grab(name) = &pass.role
                && !is_among(&pass.role, object.effect.disabled_passes())
                && (name == UNNAMED_GRAB || !self.grabbed.contains(&name.as_str()))
            {
                self.batch.draw_forward(
                    object,
                    shader,
                    first..position,
                    self.output.light_modes,
                )?;
                self.grab(name)?;
                first = position;
            }
        }
        self.batch.draw_forward(
            object,
            shader,
            first..shader.passes().len(),
            self.output.light_modes,
        )
    }

    fn grab(&mut self, name: &'a str) -> Result<()> {
        let Some(Some(copy)) = self.grabs.get(name) else { return Ok(()) };
        self.submit(None)?;
        if !self.grabbed.contains(&name) {
            self.grabbed.push(name);
        }
        let picture = self.output.color;
        if self.output.samples > 1 {
            // In a pass of its own, since the draws before it may have read the last copy.
            return self.submit(Some(&copy.view));
        } else if !picture.usage().contains(TextureUsages::COPY_SRC) {
            return Err(Error::Target(format!(
                "`{name}` copies it, which needs the usage COPY_SRC"
            )));
        }
        let copy = copy.texture.wgpu();
        self.batch.runtime.gpu.submit(|encoder| {
            encoder.copy_texture_to_texture(
                picture.as_image_copy(),
                copy.as_image_copy(),
                copy.size(),
            );
        })
    }

    fn submit(&mut self, resolve: Option<&wgpu::TextureView>) -> Result<()> {
        let (background, farthest) = self.clear.take().unzip();
        let (colors, depth) = (&[(&self.color, background)], Some((&self.depth, farthest)));
        self.batch.submit(&Attachments { colors, resolve, depth })
    }
}

fn supply(
    batch: &mut Batch,
    shadows: &ShadowMaps,
    depth_textures: &DepthTextures,
    grabs: &BTreeMap<String, Option<Canvas>>,
) {
    batch.set_shadows(shadows);
    batch.set_depth_textures(depth_textures);
    for (name, canvas) in grabs {
        if let Some(canvas) = canvas {
            batch.set_texture(name, &canvas.texture);
        }
    }
}

fn grab_names(shader: &Shader) -> impl Iterator<Item = &str> {
    shader.passes().iter().filter_map(|pass| match &pass.role {
        Role::Grab(name) => Some(name.as_str()),
        _ => None,
    })
}

fn depth_format(gpu: &Gpu) -> TextureFormat {
    match gpu.features.contains(wgpu::Features::DEPTH32FLOAT_STENCIL8) {
        true => TextureFormat::Depth32FloatStencil8,
        false => TextureFormat::Depth24PlusStencil8,
    }
}

/// The attachment in `slot`, after replacing one that does not suit the target.
fn attachment(
    slot: &mut Option<wgpu::TextureView>,
    gpu: &Gpu,
    target: &Target,
    format: TextureFormat,
) -> Result<wgpu::TextureView> {
    let size = [target.size[0], target.size[1], 1];
    let wanted = descriptor(size, TextureDimension::D2, format, TextureUsages::RENDER_ATTACHMENT);
    let wanted = wgpu::TextureDescriptor { sample_count: target.samples, ..wanted };
    let fits = |view: &wgpu::TextureView| {
        let texture = view.texture();
        (texture.size(), texture.format(), texture.sample_count())
            == (wanted.size, format, target.samples)
    };
    let view = match slot.take().filter(fits) {
        Some(view) => view,
        None => layer_view(gpu, &gpu.create(|device| device.create_texture(&wanted))?, 0)?,
    };
    Ok(slot.insert(view).clone())
}
