//! The values of a Unity material.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::SamplerSettings;

/// The values that a `.mat` file gives to its shader.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preset {
    /// The material's name.
    pub name: String,
    /// Numbers (one entry), colours and vectors (four) by Unity name, with tiling and offset
    /// under `<texture>_ST`.
    pub values: BTreeMap<String, Vec<f32>>,
    /// Assigned textures by Unity name.
    pub textures: BTreeMap<String, TextureAsset>,
    /// The enabled keywords. They override what the values would enable.
    pub keywords: Vec<String>,
    /// The render queue, where it differs from the shader's.
    pub queue: Option<i32>,
    /// The `LightMode`s of passes that the material turns off.
    pub disabled_passes: Vec<String>,
}

/// An image file of a Unity project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextureAsset {
    /// Its path from the project's root, with forward slashes.
    pub path: String,
    /// Its `.meta` settings.
    pub import: TextureImport,
}

/// How Unity imports an image. The default is that of an image with no `.meta` file.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextureImport {
    /// Whether a linear project decodes it. Never set for a normal map.
    pub srgb: bool,
    /// Whether it has mipmaps.
    pub mipmaps: bool,
    /// Whether it is a normal map, which Unity stores as (1, y, 1, x).
    pub normal_map: bool,
    /// For a normal map made from the image's brightness, the height of white.
    pub height_scale: Option<f32>,
    /// Whether a normal map's green is inverted.
    pub flip_green: bool,
    /// Whether it is a cube map.
    pub cube: bool,
    /// Where its alpha comes from.
    pub alpha: AlphaSource,
    /// The longest side that it is scaled down to.
    pub max_size: Option<u32>,
    /// Its filter and wrap modes.
    pub sampler: SamplerSettings,
}

impl Default for TextureImport {
    fn default() -> Self {
        Self {
            srgb: true,
            mipmaps: true,
            normal_map: false,
            height_scale: None,
            flip_green: false,
            cube: false,
            alpha: AlphaSource::Image,
            max_size: None,
            sampler: SamplerSettings::default(),
        }
    }
}

/// Where an imported texture's alpha comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AlphaSource {
    /// It is 1.
    Opaque,
    /// The image's own alpha.
    Image,
    /// The image's brightness.
    Gray,
}
