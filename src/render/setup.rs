//! What to draw, and how.

use std::path::{Path, PathBuf};

use super::{Error, Result, model};
use crate::{
    Conversion, Converter,
    interface::{Interface, Preset, PropertyKind},
    runtime::{Effect, Material, MeshData, Shader},
    source::Diagnostic,
};

/// The most pixels along a picture's side.
pub const MAX_SIZE: u32 = 4096;

/// Everything about a picture but its shader and its time.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// The surroundings.
    pub scene: SceneKind,
    /// The mesh, where it is not the scene's choice.
    pub mesh: Option<Shape>,
    /// The width and height in pixels.
    pub size: [u32; 2],
    /// A plain colour behind the mesh, as Unity's inspector shows it. In the studio it takes the
    /// place of the sky and the floor.
    pub background: Option<[f32; 4]>,
    /// Whether the studio's sun casts shadows.
    pub shadows: bool,
    /// In the studio, draws the shader as an image effect with the pass of this index.
    pub pass: Option<u32>,
    /// Which of the materials converted with the shader to start from. A `.mat` input needs none.
    pub preset: Option<usize>,
    /// Values for properties and uniforms, by their Unity names. Later ones win.
    pub values: Vec<(String, Input)>,
    /// Keywords to turn on or off, whatever the values say.
    pub keywords: Vec<(String, bool)>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            scene: SceneKind::Studio,
            mesh: None,
            size: [512, 512],
            background: None,
            shadows: true,
            pass: None,
            preset: None,
            values: Vec::new(),
            keywords: Vec::new(),
        }
    }
}

/// The surroundings of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum SceneKind {
    /// A fitting mesh, stand-in textures, lights, a sky and a floor.
    Studio,
    /// A quad that fills the frame under one white light, for exact checks and 2D.
    Flat,
}

/// A mesh to draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Unity's sphere, one unit across.
    Sphere,
    /// Unity's unit cube.
    Cube,
    /// Unity's unit quad, which faces −z.
    Quad,
    /// Unity's plane, ten units across, which faces +y.
    Plane,
    /// A glTF or OBJ file.
    File(PathBuf),
}

impl Shape {
    /// The shapes that need no file, by name.
    pub const PRIMITIVES: [(&str, Self); 4] = [
        ("sphere", Self::Sphere),
        ("cube", Self::Cube),
        ("quad", Self::Quad),
        ("plane", Self::Plane),
    ];

    pub(super) fn data(&self) -> Result<MeshData> {
        Ok(match self {
            Self::Sphere => MeshData::sphere(),
            Self::Cube => MeshData::cube(),
            Self::Quad => MeshData::quad(),
            Self::Plane => MeshData::plane(),
            Self::File(path) => model::load(path)?,
        })
    }
}

/// A value for a property or a uniform.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A number, a vector, a colour, a matrix by columns, or an array's numbers in order.
    Numbers(Vec<f64>),
    /// An image file, imported as the `.meta` file beside it says.
    Image(PathBuf),
}

impl<const N: usize> From<[f32; N]> for Input {
    fn from(numbers: [f32; N]) -> Self {
        Self::Numbers(numbers.map(f64::from).into())
    }
}

impl From<PathBuf> for Input {
    fn from(path: PathBuf) -> Self {
        Self::Image(path)
    }
}

impl Setup {
    /// The flat scene at this size.
    pub fn flat(width: u32, height: u32) -> Self {
        Self { scene: SceneKind::Flat, size: [width, height], ..Self::default() }
    }

    /// Gives a value to a property or a uniform.
    pub fn set(mut self, name: &str, value: impl Into<Input>) -> Self {
        self.values.push((name.to_owned(), value.into()));
        self
    }

    /// Turns a keyword on.
    pub fn keyword(mut self, keyword: &str) -> Self {
        self.keywords.push((keyword.to_owned(), true));
        self
    }

    /// Converts a file, with the variants that this set-up's values and keywords select.
    pub fn convert(&self, converter: &Converter, path: &Path) -> Result<Conversion> {
        self.complete(converter.convert(path)?, converter, path)
    }

    /// The conversion of a file, or a new one if it lacks a variant that this set-up selects.
    pub(crate) fn complete(
        &self,
        conversion: Conversion,
        converter: &Converter,
        path: &Path,
    ) -> Result<Conversion> {
        let interface = &conversion.compiled.interface;
        let material = self.material(&conversion)?;
        let keywords = interface.keywords().into_iter().enumerate();
        let enabled: Vec<_> =
            keywords.filter(|&(index, _)| material.keyword(index)).map(|(_, name)| name).collect();
        let mut passes = interface.passes.iter().filter(|pass| !pass.variants.is_empty());
        if passes.all(|pass| pass.variant(|keyword| enabled.contains(&keyword)).is_some()) {
            return Ok(conversion);
        }
        Ok(converter.clone().keywords(enabled).convert(path)?)
    }

    /// The Unity material that the values are laid over.
    pub(super) fn preset<'a>(&self, conversion: &'a Conversion) -> Option<&'a Preset> {
        let chosen = self.preset.and_then(|index| conversion.compiled.interface.presets.get(index));
        chosen.or(conversion.material())
    }

    /// The shader's interface as the material changes it: its queue, and its numbers as defaults.
    pub(super) fn interface(&self, conversion: &Conversion) -> Interface {
        let mut interface = conversion.compiled.interface.clone();
        let preset = self.preset(conversion);
        interface.queue = preset.and_then(|preset| preset.queue).unwrap_or(interface.queue);
        for property in &mut interface.properties {
            let saved =
                preset.and_then(|preset| preset.values.get(&property.name)?.first().copied());
            let given = self.values.iter().rev().find_map(|(name, value)| match value {
                Input::Numbers(numbers) if *name == property.name => Some(*numbers.first()? as f32),
                _ => None,
            });
            match (&mut property.kind, given.or(saved)) {
                (PropertyKind::Float { default, .. }, Some(number)) => *default = number,
                (PropertyKind::Integer { default }, Some(number)) => *default = number as i32,
                _ => {}
            }
        }
        interface
    }

    /// The material, with everything but its textures. As in Unity, a keyword that the shader
    /// lacks does nothing.
    pub(super) fn material(&self, conversion: &Conversion) -> Result<Material> {
        let compiled = &conversion.compiled;
        let shader = Shader::new(compiled.interface.clone(), compiled.modules.clone())?;
        let mut material = match self.preset(conversion) {
            Some(preset) => Material::from_preset(&shader, preset),
            None => Material::new(&shader),
        };
        for (name, value) in &self.values {
            if let Input::Numbers(numbers) = value {
                set_numbers(&mut material, name, numbers)?;
            }
        }
        let known = compiled.interface.keywords();
        for (keyword, enabled) in &self.keywords {
            if known.contains(&keyword.as_str()) {
                material.set_keyword(keyword, *enabled)?;
            }
        }
        Ok(material)
    }
}

pub(super) fn set_numbers(material: &mut Material, name: &str, numbers: &[f64]) -> Result<()> {
    match material.set(name, crate::runtime::Value::Numbers(numbers.to_vec())) {
        Err(crate::runtime::Error::UnknownProperty(_)) => Err(unknown_name(material, name)),
        other => Ok(other?),
    }
}

pub(super) fn unknown_name(material: &Material, name: &str) -> Error {
    let help = material.shader().ok().and_then(|shader| {
        let interface = shader.interface();
        let properties = interface.properties.iter().map(|property| property.name.as_str());
        let uniforms = interface.uniforms.iter().map(|uniform| uniform.name.as_str());
        let known = properties.chain(uniforms).chain(interface.texture_slots());
        Diagnostic::error("").suggest(name, known).help
    });
    Error::UnknownName { name: name.to_owned(), help }
}
