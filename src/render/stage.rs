//! A material in its scene, ready to be drawn again and again.

use std::path::Path;

use super::{
    Error, Gpu, Input, MAX_SIZE, Orbit, Picture, Result, SceneKind, Setup, Shape, import,
    placeholder::{Placeholders, expects_screen},
    setup::{set_numbers, unknown_name},
    studio::{self, Studio},
    subject::{self, Subject},
};
use crate::{
    Conversion,
    interface::{
        ColorSpace, Interface, MATERIAL_GROUP, ResourceKind, Role, SamplerSettings, Texel,
        TextureDimension, TextureImport, Wrap, decode_color,
    },
    runtime::{
        Camera, Conventions, Effect, Light, Material, Mesh, Object, Output, Projection, Renderer,
        Scene, Shader, Texture,
    },
};

/// The frame time that shaders see.
const DELTA_TIME: f32 = 1.0 / 60.0;

/// A material in its scene.
pub struct Stage {
    /// Where the studio's camera stands. The flat scene's never moves.
    pub orbit: Orbit,
    gpu: Gpu,
    renderer: Renderer,
    shader: Shader,
    material: Material,
    mesh: Mesh,
    subject: Subject,
    studio: Option<Studio>,
    background: Option<[f32; 4]>,
    /// The pass of an image effect, once it is given or chosen.
    pass: Option<u32>,
    /// What the scene is drawn into, and what an image effect then draws into.
    targets: [wgpu::Texture; 2],
}

impl Stage {
    /// Loads the mesh and the textures, and builds the scene around them.
    pub fn new(gpu: &Gpu, conversion: &Conversion, setup: &Setup) -> Result<Self> {
        gpu.guarded(|| {
            let mut stage = Self::bare(gpu, conversion, setup)?;
            stage.assign_textures(conversion, setup)?;
            Ok(stage)
        })
    }

    fn bare(gpu: &Gpu, conversion: &Conversion, setup: &Setup) -> Result<Self> {
        let interface = &setup.interface(conversion);
        let in_studio = setup.scene == SceneKind::Studio;
        let subject = match Subject::of(interface, &conversion.compiled.modules) {
            _ if !in_studio => Subject::Artwork,
            _ if setup.pass.is_some() => Subject::ImageEffect,
            Subject::Sky | Subject::ImageEffect if setup.mesh.is_some() => Subject::Surface,
            subject => subject,
        };
        let shape: Shape = setup.mesh.clone().unwrap_or(subject.shape());
        let mut data = shape.data()?;
        if in_studio {
            studio::dress(&mut data, &shape, interface);
        }
        let conventions = Conventions { color_space: interface.color_space, ..Conventions::UNITY };
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, conventions);
        gpu.stock.warm_up(&mut renderer);
        let studio = in_studio.then(|| {
            Studio::new(&renderer, &gpu.stock, interface, subject, (&shape, &data), setup)
        });
        // Only half floats can be multisampled everywhere.
        let format = if in_studio { wgpu::TextureFormat::Rgba16Float } else { gpu.exact_format() };
        let mut material = setup.material(conversion)?;
        if in_studio {
            studio::blend_as_scripts_would(&mut material, interface, setup)?;
        }
        Ok(Self {
            orbit: Orbit::fitting(subject, &shape),
            gpu: gpu.clone(),
            shader: material.shader()?.clone(),
            material,
            mesh: Mesh::new(&renderer, &data)?,
            subject,
            studio: studio.transpose()?,
            background: setup.background,
            pass: setup.pass,
            targets: targets(gpu, setup.size, format, subject)?,
            renderer,
        })
    }

    /// Gives each texture the set-up's file, else the material's, else the studio's stand-in.
    fn assign_textures(&mut self, conversion: &Conversion, setup: &Setup) -> Result<()> {
        let interface = &conversion.compiled.interface;
        let mut placeholders = Placeholders { interface, subject: self.subject, pictures: 0 };
        let size = setup.size[0].max(setup.size[1]).next_power_of_two().clamp(64, 512);
        let preset = setup.preset(conversion);
        // A material's empty slots are empty on purpose, unless it only lends its values.
        let is_bare = preset.is_none_or(|it| setup.preset.is_some() && it.textures.is_empty());
        for name in interface.texture_slots() {
            let Some((dimension, Texel::Float)) = texture_format(interface, name) else { continue };
            // A sprite's renderer or an image effect's script fills `_MainTex`.
            let is_main = |subject| name == "_MainTex" && self.subject == subject;
            // Cube maps and the like are often assets of Unity's own, which no material can lend.
            let is_lost = setup.preset.is_some() && dimension != TextureDimension::D2;
            let open = (is_bare || is_lost || is_main(Subject::Sprite)) && !self.is_screen(name);
            if setup.values.iter().any(|(given, _)| given == name) || is_main(Subject::ImageEffect)
            {
                continue;
            } else if let Some(asset) = preset.and_then(|preset| preset.textures.get(name)) {
                self.load(name, &conversion.project_root.join(&asset.path), &asset.import)?;
            } else if open
                && self.studio.is_some()
                && let Some(stand_in) = placeholders.choose(name, dimension)
            {
                self.material.set(name, self.gpu.stock.texture(&self.renderer, stand_in, size)?)?;
            }
        }
        let mut images = setup.values.iter().filter(|(_, value)| matches!(value, Input::Image(_)));
        images.try_for_each(|(name, image)| self.set(name, image))
    }

    fn is_screen(&self, texture: &str) -> bool {
        self.subject == Subject::ImageEffect && expects_screen(self.shader.interface(), texture)
    }

    fn load(&mut self, name: &str, path: &Path, import: &TextureImport) -> Result<()> {
        let dimension =
            texture_format(self.shader.interface(), name).map(|(dimension, _)| dimension);
        // A property that no pass reads needs no texture.
        if let Some(dimension) = dimension {
            self.material.set(name, import::load(&self.renderer, path, import, dimension)?)?;
        }
        Ok(())
    }

    /// Changes a property or a uniform.
    pub fn set(&mut self, name: &str, value: &Input) -> Result<()> {
        let interface = self.shader.interface();
        match value {
            Input::Numbers(numbers) => set_numbers(&mut self.material, name, numbers),
            Input::Image(path) if interface.texture_slots().contains(&name) => {
                self.load(name, path, &crate::texture_import(path)?)
            }
            Input::Image(_)
                if interface.property(name).is_some()
                    || interface.uniforms.iter().any(|uniform| uniform.name == name) =>
            {
                Err(Error::NotATexture(name.to_owned()))
            }
            Input::Image(_) => Err(unknown_name(&self.material, name)),
        }
    }

    /// The material being drawn.
    pub fn material(&self) -> &Material {
        &self.material
    }

    /// Changes the size of the pictures to come.
    pub fn resize(&mut self, size: [u32; 2]) -> Result<()> {
        if size != self.size() {
            self.targets = targets(&self.gpu, size, self.targets[0].format(), self.subject)?;
        }
        Ok(())
    }

    fn size(&self) -> [u32; 2] {
        [self.targets[0].width(), self.targets[0].height()]
    }

    /// Draws the picture at this many seconds after the start.
    pub fn draw(&mut self, time: f32) -> Result<Picture> {
        let [width, height] = self.size();
        let scene = match &self.studio {
            Some(studio) => studio.scene(self.orbit, width as f32 / height as f32),
            None => flat_scene(),
        };
        let scene = Scene { time, delta_time: DELTA_TIME, ..scene };
        let mut picture = self.gpu.clone().guarded(|| {
            self.draw_scene(&scene)?;
            match self.subject {
                Subject::ImageEffect => self.apply_effect(&scene),
                _ => self.read(0),
            }
        })?;
        // Opaque shaders leave any alpha at all, and a screen ignores it.
        if self.studio.is_some() && self.background.is_none() {
            picture.pixels.iter_mut().for_each(|pixel| pixel[3] = 1.0);
        }
        Ok(picture)
    }

    fn draw_scene(&mut self, scene: &Scene) -> Result<()> {
        let interface = self.shader.interface();
        let effect: &dyn Effect = &self.material;
        let mut objects: Vec<_> = self.studio.iter().flat_map(Studio::objects).collect();
        if !matches!(self.subject, Subject::Sky | Subject::ImageEffect) {
            objects.push(Object::new(effect, &self.mesh));
        }
        let background = self.background.unwrap_or_default();
        let output = Output {
            samples: if self.studio.is_some() { 4 } else { 1 },
            background: match interface.color_space {
                ColorSpace::Linear => decode_color(background),
                ColorSpace::Gamma => background,
            },
            skybox: (self.subject == Subject::Sky).then_some(effect),
            image_effects: if self.subject == Subject::ImageEffect { &[effect] } else { &[] },
            light_modes: &light_modes(interface),
            ..Output::new(&self.targets[0])
        };
        Ok(self.renderer.render(scene, &objects, &output)?)
    }

    /// Applies the effect's pass. A script would choose it, so without one we take the first that
    /// changes the picture without wiping it out.
    fn apply_effect(&mut self, scene: &Scene) -> Result<Picture> {
        const FAINT: f32 = 0.002;
        let passes = &self.shader.interface().passes;
        let drawn = passes
            .iter()
            .filter(|pass| matches!(pass.role, Role::Always | Role::ForwardBase | Role::Custom(_)));
        let passes: Vec<_> = drawn.map(|pass| pass.index).collect();
        if self.pass.is_none() && passes.len() > 1 {
            let before = self.read(0)?;
            for &pass in &passes {
                let after = self.blit(scene, Some(pass))?;
                let changed = after.distance(|index| before.pixels[index]) > FAINT;
                if changed && after.distance(|_| after.pixels[0]) > 10.0 * FAINT {
                    self.pass = Some(pass);
                    return Ok(after);
                }
            }
        }
        self.pass = self.pass.or(passes.first().copied());
        self.blit(scene, self.pass)
    }

    fn blit(&mut self, scene: &Scene, pass: Option<u32>) -> Result<Picture> {
        let [source, destination] = &self.targets;
        // A pass that blends does so over the picture.
        self.gpu.copy(source, destination);
        let sampler = SamplerSettings { wrap: [Wrap::Clamp; 3], ..SamplerSettings::default() };
        let source = Texture::from_wgpu(source, TextureDimension::D2, sampler)?;
        let mut material = self.material.clone();
        let interface = self.shader.interface();
        for (slot, name) in interface.texture_slots().into_iter().enumerate() {
            let is_picture =
                texture_format(interface, name) == Some((TextureDimension::D2, Texel::Float));
            if is_picture && self.is_screen(name) && material.texture(slot).is_none() {
                material.set(name, &source)?;
            }
        }
        // An image given for `_MainTex` takes the scene's place.
        let main = interface.texture_slots().into_iter().position(|name| name == "_MainTex");
        let source = main.and_then(|slot| material.texture(slot)).unwrap_or(&source);
        self.renderer.blit(scene, &material, pass, source, destination)?;
        self.read(1)
    }

    fn read(&self, target: usize) -> Result<Picture> {
        let pixels = self.gpu.read(&self.targets[target])?;
        Ok(Picture { size: self.size(), pixels, color_space: self.shader.interface().color_space })
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.gpu.stock.recycle(&mut self.renderer);
    }
}

fn flat_scene() -> Scene {
    Scene {
        camera: Camera {
            projection: Projection::Orthographic { half_height: 0.5, half_width: Some(0.5) },
            ..Camera::looking_at([0.0, 0.0, -10.0], [0.0; 3])
        },
        lights: vec![Light::directional([0.0, 0.0, 1.0])],
        ..Scene::default()
    }
}

fn targets(
    gpu: &Gpu,
    size: [u32; 2],
    format: wgpu::TextureFormat,
    subject: Subject,
) -> Result<[wgpu::Texture; 2]> {
    if !size.iter().all(|side| (1..=MAX_SIZE).contains(side)) {
        return Err(Error::Size);
    }
    let scene = gpu.target(size, format);
    let last =
        if subject == Subject::ImageEffect { gpu.target(size, format) } else { scene.clone() };
    Ok([scene, last])
}

/// The shape and texels of one of the material's textures, if some pass reads it.
fn texture_format(interface: &Interface, name: &str) -> Option<(TextureDimension, Texel)> {
    interface.resources.iter().find_map(|resource| match resource.kind {
        ResourceKind::Texture { dimension, texel }
            if resource.group == MATERIAL_GROUP && resource.name == name =>
        {
            Some((dimension, texel))
        }
        _ => None,
    })
}

/// The custom light modes of a shader that would otherwise draw nothing.
fn light_modes(interface: &Interface) -> Vec<&str> {
    if subject::visible_passes(interface).next().is_some() {
        return Vec::new();
    }
    let modes = interface.passes.iter().filter_map(|pass| match &pass.role {
        Role::Custom(mode) => Some(mode.as_str()),
        _ => None,
    });
    modes.collect()
}
