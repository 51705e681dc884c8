//! Textures with their sampler settings, as Unity pairs them.

use std::sync::{Arc, Weak};

use glam::Vec4;
use half::f16;
use wgpu::{TextureFormat, TextureUsages, util::DeviceExt};

use super::{
    Error, Filter, Result, Runtime, SamplerSettings, TextureDimension, Wrap,
    gpu::{Gpu, unique_id},
    mipmaps,
};
use crate::interface::{TextureImport, decode_color};

/// A texture with its filter and wrap modes. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Texture(pub(super) Arc<Shared>);

#[derive(Debug)]
pub(super) struct Shared {
    pub id: u64,
    pub view: wgpu::TextureView,
    pub dimension: TextureDimension,
    pub sampler: SamplerSettings,
}

/// Texels, top row first and layer after layer. A cube's faces are +x, −x, +y, −y, +z, −z.
#[derive(Clone, Copy, Debug)]
pub enum Pixels<'a> {
    /// Four bytes for each texel.
    Rgba8(&'a [u8]),
    /// Four floats for each texel, which are stored with 16 bits.
    RgbaF32(&'a [f32]),
}

/// What a [`Texture`] is made from.
#[derive(Clone, Copy, Debug)]
pub struct TextureData<'a> {
    /// The texels of the largest mip level.
    pub pixels: Pixels<'a>,
    /// Width, height, and depth or number of layers.
    pub size: [u32; 3],
    /// Its shape.
    pub dimension: TextureDimension,
    /// Whether it holds colours that linear space decodes, and not data such as normals.
    pub srgb: bool,
    /// Whether to compute mipmaps.
    pub mipmaps: bool,
    /// Its filter and wrap modes.
    pub sampler: SamplerSettings,
}

impl<'a> TextureData<'a> {
    /// An image with Unity's default import settings: sRGB, mipmaps, bilinear, repeating.
    pub fn rgba8(width: u32, height: u32, pixels: &'a [u8]) -> Self {
        Self {
            pixels: Pixels::Rgba8(pixels),
            size: [width, height, 1],
            dimension: TextureDimension::D2,
            srgb: true,
            mipmaps: true,
            sampler: SamplerSettings::default(),
        }
    }

    /// The same texels with the sRGB flag, mipmaps and sampler of an image's `.meta` file.
    pub fn imported(self, import: &TextureImport) -> Self {
        Self { srgb: import.srgb, mipmaps: import.mipmaps, sampler: import.sampler, ..self }
    }
}

impl Texture {
    /// Uploads a texture.
    pub fn new(runtime: &Runtime, data: &TextureData) -> Result<Self> {
        Self::upload(&runtime.gpu, data)
    }

    /// Uses a texture of the host's, which is stored top row first.
    ///
    /// Colours need an sRGB format in linear space, and a plain one in gamma space.
    pub fn from_wgpu(
        texture: &wgpu::Texture,
        dimension: TextureDimension,
        sampler: SamplerSettings,
    ) -> Result<Self> {
        let size = size_of_texture(texture);
        let problem = if !texture.usage().contains(TextureUsages::TEXTURE_BINDING) {
            Some("it lacks the usage TEXTURE_BINDING".to_owned())
        } else if texture.sample_count() > 1 {
            Some("it is multisampled; resolve it first".to_owned())
        } else if texture.format().is_multi_planar_format() {
            Some("its format has several planes".to_owned())
        } else if texture.dimension() != storage_dimension(dimension) || !fits(size, dimension) {
            Some(format!(
                "a {:?} texture of size {size:?} is no {dimension:?}",
                texture.dimension()
            ))
        } else {
            None
        };
        if let Some(problem) = problem {
            return Err(Error::Texture(problem));
        }
        let aspect = match texture.format().has_depth_aspect() {
            true => wgpu::TextureAspect::DepthOnly,
            false => wgpu::TextureAspect::All,
        };
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(view_dimension(dimension)),
            usage: Some(TextureUsages::TEXTURE_BINDING),
            aspect,
            ..Default::default()
        });
        Ok(Self(Arc::new(Shared { id: unique_id(), view, dimension, sampler })))
    }

    /// Width, height, and depth or number of layers.
    pub fn size(&self) -> [u32; 3] {
        size_of_texture(self.wgpu())
    }

    /// The texture itself.
    pub fn wgpu(&self) -> &wgpu::Texture {
        self.0.view.texture()
    }

    pub(super) fn upload(gpu: &Gpu, data: &TextureData) -> Result<Self> {
        let TextureData { pixels, size, dimension, .. } = *data;
        let given = match pixels {
            Pixels::Rgba8(values) => values.len(),
            Pixels::RgbaF32(values) => values.len(),
        };
        let needed = size.iter().fold(4, |count: u128, &side| count * u128::from(side));
        if !fits(size, dimension) {
            return Err(Error::Texture(format!("a {dimension:?} cannot have the size {size:?}")));
        } else if needed != given as u128 {
            let problem = format!("the size {size:?} takes {needed} values, not {given}");
            return Err(Error::Texture(problem));
        }
        let decode = data.srgb && gpu.is_linear();
        let format = match pixels {
            Pixels::Rgba8(_) if decode => TextureFormat::Rgba8UnormSrgb,
            Pixels::Rgba8(_) => TextureFormat::Rgba8Unorm,
            Pixels::RgbaF32(_) => TextureFormat::Rgba16Float,
        };
        let mut descriptor = descriptor(size, dimension, format, TextureUsages::TEXTURE_BINDING);
        let limit = match dimension {
            TextureDimension::D3 => gpu.limits.max_texture_dimension_3d,
            _ => gpu.limits.max_texture_dimension_2d,
        };
        if size[0].max(size[1]) > limit {
            return Err(Error::Texture(format!("{size:?} is past the device's limit of {limit}")));
        }
        if data.mipmaps {
            descriptor.mip_level_count = descriptor.size.max_mips(descriptor.dimension);
        }
        let bytes = match pixels {
            Pixels::Rgba8(values) => mipmaps::of_bytes(values, &descriptor, decode),
            Pixels::RgbaF32(values) => {
                let stored = |texel: Vec4| texel.to_array().map(f16::from_f32);
                let texels = values.as_chunks().0.iter();
                let texels = texels.map(|&texel| if decode { decode_color(texel) } else { texel });
                let texels = texels.map(|texel| stored(texel.into())).collect();
                let read = |texel: [f16; 4]| Vec4::from(texel.map(f16::to_f32));
                let levels = mipmaps::append(texels, &descriptor, read, stored);
                levels.iter().flatten().flat_map(|value| value.to_ne_bytes()).collect()
            }
        };
        let order = wgpu::util::TextureDataOrder::MipMajor;
        let texture = gpu.create(|device| {
            device.create_texture_with_data(&gpu.queue, &descriptor, order, &bytes)
        })?;
        Self::from_wgpu(&texture, dimension, data.sampler)
    }

    /// A zeroed texture to draw or copy into and then read, clamped at its edges.
    pub(super) fn blank(
        gpu: &Gpu,
        size: [u32; 3],
        dimension: TextureDimension,
        format: TextureFormat,
    ) -> Result<Self> {
        let usage = match format.has_depth_aspect() {
            true => TextureUsages::empty(),
            false => TextureUsages::COPY_DST,
        };
        let usage = usage | TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT;
        let descriptor = descriptor(size, dimension, format, usage);
        let texture = gpu.create(|device| device.create_texture(&descriptor))?;
        Self::from_wgpu(&texture, dimension, clamped(Filter::Bilinear))
    }

    pub(super) fn downgrade(&self) -> Weak<Shared> {
        Arc::downgrade(&self.0)
    }
}

/// Handles are equal if one is a clone of the other.
impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        self.0.id == other.0.id
    }
}

pub(super) fn clamped(filter: Filter) -> SamplerSettings {
    SamplerSettings { filter, wrap: [Wrap::Clamp; 3], anisotropy: 0 }
}

pub(super) fn descriptor(
    [width, height, depth_or_array_layers]: [u32; 3],
    dimension: TextureDimension,
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: Some("shaderlab2wgsl"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: storage_dimension(dimension),
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: Some(view_dimension(dimension)),
    }
}

pub(super) fn view_dimension(dimension: TextureDimension) -> wgpu::TextureViewDimension {
    match dimension {
        TextureDimension::D2 => wgpu::TextureViewDimension::D2,
        TextureDimension::D2Array => wgpu::TextureViewDimension::D2Array,
        TextureDimension::D3 => wgpu::TextureViewDimension::D3,
        TextureDimension::Cube => wgpu::TextureViewDimension::Cube,
        TextureDimension::CubeArray => wgpu::TextureViewDimension::CubeArray,
    }
}

fn storage_dimension(dimension: TextureDimension) -> wgpu::TextureDimension {
    view_dimension(dimension).compatible_texture_dimension()
}

fn size_of_texture(texture: &wgpu::Texture) -> [u32; 3] {
    [texture.width(), texture.height(), texture.depth_or_array_layers()]
}

fn fits(size @ [width, height, layers]: [u32; 3], dimension: TextureDimension) -> bool {
    !size.contains(&0)
        && match dimension {
            TextureDimension::D2 => layers == 1,
            TextureDimension::D2Array | TextureDimension::D3 => true,
            TextureDimension::Cube => width == height && layers == 6,
            TextureDimension::CubeArray => width == height && layers.is_multiple_of(6),
        }
}
