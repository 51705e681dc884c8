//! The textures that Unity has built in, each made when a shader first reads it.

use rustc_hash::FxHashMap;
use wgpu::TextureFormat;

use super::{
    Filter, Pixels, Result, SamplerSettings, Texture, TextureData, TextureDimension,
    gpu::Gpu,
    texture::{clamped, descriptor},
};
use crate::interface::{DefaultTexture, Texel};

/// The side of Unity's one-colour textures, which shows in their `_TexelSize`.
pub(super) const PLAIN_SIDE: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Builtin {
    /// One colour if it holds floats, else zero.
    Plain(DefaultTexture, TextureDimension, Texel),
    /// Brightness by squared distance over squared range. `Engine.hlsl` has the same curve.
    Falloff,
    /// A spot light's disc. `EngineSpotCone` is the same function.
    SpotCookie,
}

#[derive(Default)]
pub(super) struct Builtins(FxHashMap<Builtin, Texture>);

impl Builtins {
    pub fn get(&mut self, gpu: &Gpu, builtin: Builtin) -> Result<Texture> {
        if let Some(texture) = self.0.get(&builtin) {
            return Ok(texture.clone());
        }
        let texture = match builtin {
            Builtin::Plain(color, dimension, texel) => plain(gpu, color, dimension, texel),
            Builtin::Falloff => {
                table(gpu, [2048, 1], |u, _| ((1.0 - u) / 0.36).min(1.0) / (1.0 + 25.0 * u))
            }
            Builtin::SpotCookie => table(gpu, [256, 256], |u, v| {
                let radius = (2.0 * u - 1.0).hypot(2.0 * v - 1.0);
                ((1.0 - radius * radius) / 0.36).clamp(0.0, 1.0)
            }),
        }?;
        self.0.insert(builtin, texture.clone());
        Ok(texture)
    }
}

fn plain(
    gpu: &Gpu,
    color: DefaultTexture,
    dimension: TextureDimension,
    texel: Texel,
) -> Result<Texture> {
    let layers = match dimension {
        TextureDimension::Cube | TextureDimension::CubeArray => 6,
        _ => 1,
    };
    let size = [PLAIN_SIDE, PLAIN_SIDE, layers];
    let zeroes = |format| {
        let descriptor = descriptor(size, dimension, format, wgpu::TextureUsages::TEXTURE_BINDING);
        let texture = gpu.create(|device| device.create_texture(&descriptor))?;
        Texture::from_wgpu(&texture, dimension, clamped(Filter::Point))
    };
    let rgba = match (texel, color) {
        (Texel::Int, _) => return zeroes(TextureFormat::Rgba8Sint),
        (Texel::Uint, _) => return zeroes(TextureFormat::Rgba8Uint),
        (Texel::Depth, _) => return zeroes(TextureFormat::Depth32Float),
        (_, DefaultTexture::White) => [1.0; 4],
        (_, DefaultTexture::Black) => [0.0; 4],
        (_, DefaultTexture::Gray | DefaultTexture::LinearGray) => [0.5; 4],
        (_, DefaultTexture::Red) => [1.0, 0.0, 0.0, 0.0],
        (_, DefaultTexture::Bump) => [0.5, 0.5, 1.0, 1.0],
    };
    let pixels = rgba.repeat(size.iter().product::<u32>() as usize);
    let data = TextureData {
        pixels: Pixels::RgbaF32(&pixels),
        size,
        dimension,
        srgb: color == DefaultTexture::Gray,
        mipmaps: false,
        sampler: SamplerSettings::default(),
    };
    Texture::upload(gpu, &data)
}

/// A function of u and v in every channel. Its last texels are zero, as is all that lies beyond.
fn table(gpu: &Gpu, [width, height]: [u32; 2], value: impl Fn(f32, f32) -> f32) -> Result<Texture> {
    let on_edge = |at: u32, side: u32| side > 1 && (at + 1 == side || at == 0 && height > 1);
    let texel = |index: u32| {
        let (x, y) = (index % width, index / width);
        match on_edge(x, width) || on_edge(y, height) {
            true => [0.0; 4],
            false => [value((x as f32 + 0.5) / width as f32, (y as f32 + 0.5) / height as f32); 4],
        }
    };
    let pixels: Vec<f32> = (0..width * height).flat_map(texel).collect();
    let data = TextureData {
        pixels: Pixels::RgbaF32(&pixels),
        size: [width, height, 1],
        dimension: TextureDimension::D2,
        srgb: false,
        mipmaps: false,
        sampler: clamped(Filter::Bilinear),
    };
    Texture::upload(gpu, &data)
}
