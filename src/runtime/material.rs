//! A material for a shader that is only known at run time.

use super::{ColorSpace, Effect, Error, Result, Shader, Texture, Value};
use crate::interface::{
    Preset, Property, PropertyKind, Uniform, UniformScalar, global_default, srgb_to_linear,
};

/// Values for a [`Shader`]'s properties, set by their names in Unity.
#[derive(Clone, Debug)]
pub struct Material {
    shader: Shader,
    uniforms: Vec<u8>,
    textures: Vec<Option<Texture>>,
    buffers: Vec<Option<wgpu::Buffer>>,
    keywords: Vec<bool>,
    queue: Option<i32>,
    disabled_passes: Vec<String>,
}

impl Material {
    /// A material with the defaults of the Properties block.
    pub fn new(shader: &Shader) -> Self {
        let interface = shader.interface();
        let mut material = Self {
            shader: shader.clone(),
            uniforms: vec![0; interface.uniform_size as usize],
            textures: vec![None; shader.0.textures.len()],
            buffers: vec![None; shader.0.buffers.len()],
            keywords: vec![false; shader.0.keywords.len()],
            queue: None,
            disabled_passes: Vec::new(),
        };
        for uniform in &interface.uniforms {
            if let Some(default) = global_default(&uniform.name)
                && interface.property(&uniform.name).is_none()
            {
                material.write(uniform, &default.map(f64::from));
            }
        }
        for property in &interface.properties {
            material.store(&property.name, property.default_numbers());
        }
        material
    }

    /// A material with the values, keywords and queue of a `.mat` file, but not its textures.
    pub fn from_preset(shader: &Shader, preset: &Preset) -> Self {
        let mut material = Self::new(shader);
        for (name, numbers) in &preset.values {
            material.store(name, numbers.iter().copied().map(f64::from).collect());
        }
        let keywords = shader.0.keywords.iter();
        material.keywords = keywords.map(|keyword| preset.keywords.contains(keyword)).collect();
        material.queue = preset.queue;
        material.disabled_passes.clone_from(&preset.disabled_passes);
        material
    }

    /// Sets a property, a uniform, or a texture's tiling and offset (`_MainTex_ST`).
    ///
    /// Colours are as the inspector shows them. A `[Toggle]` or `[KeywordEnum]` property switches
    /// its keywords. Too few numbers set only the first ones.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<()> {
        let value = value.into();
        let loaded = &self.shader.0;
        let slot = |names: &[String], name: &str| names.iter().position(|slot| slot == name);
        if let Some(slot) = slot(&loaded.textures, name) {
            return value.assign(name, &mut self.textures[slot]);
        }
        if let Some(slot) = slot(&loaded.buffers, name) {
            return value.assign(name, &mut self.buffers[slot]);
        }
        let tiles = name.strip_suffix("_ST").and_then(|texture| slot(&loaded.textures, texture));
        let declared = match loaded.interface.property(name).map(|property| &property.kind) {
            Some(PropertyKind::Color { .. } | PropertyKind::Vector { .. }) => Some(4),
            Some(_) => Some(1),
            None => tiles.map(|_| 4),
        };
        let uniforms = loaded.interface.uniforms.iter().filter(|uniform| uniform.name == name);
        let capacity = uniforms.map(capacity).chain(declared).max();
        let capacity = capacity.ok_or_else(|| Error::UnknownProperty(name.to_owned()))?;
        if loaded.interface.is_automatic(name) {
            return Err(Error::value(name, "is filled in at each draw, and cannot be set"));
        }
        self.store(name, value.numbers(name, capacity)?);
        Ok(())
    }

    /// Turns a keyword on or off. Turning one on turns off the others of its `#pragma` line.
    pub fn set_keyword(&mut self, keyword: &str, enabled: bool) -> Result<()> {
        let shader = self.shader.clone();
        let lists = |keywords: &[String]| keywords.iter().any(|listed| listed == keyword);
        let toggled = shader.interface().properties.iter().any(|it| lists(&it.keywords));
        if !lists(&shader.0.keywords) && !toggled {
            return Err(Error::UnknownKeyword(keyword.to_owned()));
        }
        if enabled {
            let sets = shader.passes().iter().flat_map(|pass| &pass.keyword_sets);
            for rival in sets.filter(|set| lists(set)).flatten() {
                self.switch(rival, false);
            }
        }
        self.switch(keyword, enabled);
        Ok(())
    }

    /// Moves it to another render queue than the shader's.
    pub fn set_queue(&mut self, queue: i32) {
        self.queue = Some(queue);
    }

    fn store(&mut self, name: &str, mut numbers: Vec<f64>) {
        let shader = self.shader.clone();
        let interface = shader.interface();
        if let Some(property) = interface.property(name) {
            if let Some(&first) = numbers.first() {
                self.follow(property, first as f32);
            }
            if property.is_srgb() && interface.color_space == ColorSpace::Linear {
                for number in numbers.iter_mut().take(3) {
                    *number = srgb_to_linear(*number as f32).into();
                }
            }
        }
        for uniform in interface.uniforms.iter().filter(|uniform| uniform.name == name) {
            self.write(uniform, &numbers);
        }
    }

    fn follow(&mut self, property: &Property, value: f32) {
        let chosen = property.keyword_for(value);
        for keyword in &property.keywords {
            self.switch(keyword, chosen == Some(keyword));
        }
    }

    fn switch(&mut self, keyword: &str, enabled: bool) {
        if let Some(index) = self.shader.0.keywords.iter().position(|known| known == keyword) {
            self.keywords[index] = enabled;
        }
    }

    fn write(&mut self, uniform: &Uniform, numbers: &[f64]) {
        let layout = uniform.layout;
        let (components, stride) = (layout.components as usize, layout.stride() as usize);
        for (index, &number) in numbers.iter().take(capacity(uniform)).enumerate() {
            let bytes = match layout.scalar {
                UniformScalar::Float => (number as f32).to_ne_bytes(),
                UniformScalar::Int => (number as i32).to_ne_bytes(),
                UniformScalar::Uint => (number as u32).to_ne_bytes(),
                UniformScalar::Bool => u32::from(number != 0.0).to_ne_bytes(),
            };
            let within = index / components * stride + index % components * 4;
            self.uniforms[uniform.offset as usize + within..][..4].copy_from_slice(&bytes);
        }
    }
}

fn capacity(uniform: &Uniform) -> usize {
    (uniform.layout.components * uniform.layout.count.unwrap_or(1)) as usize
}

impl Effect for Material {
    fn shader(&self) -> Result<&Shader> {
        Ok(&self.shader)
    }

    fn write_uniforms(&self, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.uniforms);
    }

    fn texture(&self, slot: usize) -> Option<&Texture> {
        self.textures.get(slot)?.as_ref()
    }

    fn buffer(&self, slot: usize) -> Option<&wgpu::Buffer> {
        self.buffers.get(slot)?.as_ref()
    }

    fn keyword(&self, index: usize) -> bool {
        self.keywords.get(index) == Some(&true)
    }

    fn queue(&self) -> Option<i32> {
        self.queue
    }

    fn disabled_passes(&self) -> &[String] {
        &self.disabled_passes
    }
}
