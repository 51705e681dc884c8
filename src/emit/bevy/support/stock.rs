//! Textures, samplers and buffers that all materials share, each made when first needed.

use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy::{
    image::{ImageFilterMode, ImageSampler, ImageSamplerDescriptor},
    platform::collections::{HashMap, HashSet},
    prelude::*,
    render::{
        GpuResourceAppExt, Render, RenderApp, RenderSystems,
        render_asset::{ExtractedAssets, RenderAssets},
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
        texture::GpuImage,
    },
};

use super::{Plain, Shape, Texel, pipeline};

/// The side of Unity's one-colour textures, which shows in their `_TexelSize`.
pub const PLAIN_SIDE: u32 = 4;

pub fn plugin(app: &mut App) {
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app
            .init_gpu_resource::<Stock>()
            .init_resource::<PointFiltered>()
            .add_systems(
                Render,
                note_filters
                    .after(RenderSystems::ExtractCommands)
                    .before(RenderSystems::PrepareAssets),
            )
            .add_systems(Render, refresh_undecoded.in_set(RenderSystems::PrepareResources));
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Builtin {
    Plain(Shape, Texel),
    /// Brightness by squared distance over squared range. `light_falloff` in `unity.wesl` is the same.
    Falloff,
    SpotDisc,
}

#[derive(Resource)]
pub struct Stock {
    pub device: RenderDevice,
    queue: RenderQueue,
    /// What a shader reads for attributes that its mesh lacks.
    pub missing_attributes: Buffer,
    textures: Mutex<HashMap<Builtin, TextureView>>,
    samplers: Mutex<Vec<(ImageSamplerDescriptor, Sampler)>>,
    undecoded: Mutex<HashMap<AssetId<Image>, Undecoded>>,
}

/// A copy of an sRGB image in the format that reads its numbers as they are stored.
struct Undecoded {
    original: TextureId,
    copy: Texture,
    is_filled: bool,
}

impl FromWorld for Stock {
    fn from_world(world: &mut World) -> Self {
        let device = world.resource::<RenderDevice>().clone();
        let missing = floats(pipeline::MISSING_ATTRIBUTES.as_flattened());
        Self {
            missing_attributes: buffer(&device, BufferUsages::VERTEX, &missing),
            device,
            queue: world.resource::<RenderQueue>().clone(),
            textures: default(),
            samplers: default(),
            undecoded: default(),
        }
    }
}

impl Stock {
    pub fn sampler(&self, settings: ImageSamplerDescriptor) -> Sampler {
        let mut samplers = lock(&self.samplers);
        if let Some((_, sampler)) = samplers.iter().find(|(known, _)| *known == settings) {
            return sampler.clone();
        }
        let sampler = self.device.create_sampler(&settings.as_wgpu());
        samplers.push((settings, sampler.clone()));
        sampler
    }

    pub fn plain(&self, shape: Shape, color: Plain) -> TextureView {
        self.texture(Builtin::Plain(shape, Texel::Color(color)))
    }

    pub fn texture(&self, builtin: Builtin) -> TextureView {
        let make = || match builtin {
            Builtin::Plain(shape, texel) => self.new_plain(shape, texel),
            Builtin::Falloff => {
                self.table([2048, 1], |reach, _| (1.0 - reach * reach).powi(2) / (25.0 * reach))
            }
            Builtin::SpotDisc => self.table([256, 256], |u, v| {
                let radius = (2.0 * u - 1.0).hypot(2.0 * v - 1.0);
                ((0.99 - radius * radius) / 0.36).clamp(0.0, 1.0)
            }),
        };
        lock(&self.textures).entry(builtin).or_insert_with(make).clone()
    }

    /// A view of an image that does not decode sRGB, which Bevy loads every image as by default.
    pub fn undecoded(&self, id: AssetId<Image>, image: &GpuImage) -> TextureView {
        let TextureDescriptor { format, usage, .. } = image.texture_descriptor;
        if !format.is_srgb() || !usage.contains(TextureUsages::COPY_SRC) {
            return image.texture_view.clone();
        }
        let mut copies = lock(&self.undecoded);
        let original = image.texture.id();
        if copies.get(&id).is_none_or(|known| known.original != original) {
            let copy = self.device.create_texture(&TextureDescriptor {
                format: format.remove_srgb_suffix(),
                usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
                view_formats: &[],
                ..image.texture_descriptor.clone()
            });
            copies.insert(id, Undecoded { original, copy, is_filled: false });
        }
        let view = image.texture_view_descriptor.clone().unwrap_or_default();
        copies[&id].copy.create_view(&TextureViewDescriptor { format: None, usage: None, ..view })
    }

    fn new_plain(&self, shape: Shape, texel: Texel) -> TextureView {
        let layers = if matches!(shape, Shape::Cube | Shape::CubeArray) { 6 } else { 1 };
        let size = [PLAIN_SIDE, PLAIN_SIDE, layers];
        let color = match texel {
            Texel::Color(color) | Texel::Data(color) => color,
            Texel::Int => return self.create(shape, size, TextureFormat::Rgba8Sint, None),
            Texel::Uint => return self.create(shape, size, TextureFormat::Rgba8Uint, None),
            Texel::Depth => return self.create(shape, size, TextureFormat::Depth32Float, None),
        };
        let decoded = Srgba::gamma_function(0.5);
        let rgba = match color {
            Plain::White => [1.0; 4],
            Plain::Black => [0.0; 4],
            Plain::Gray => [decoded, decoded, decoded, 0.5],
            Plain::LinearGray => [0.5; 4],
            Plain::Red => [1.0, 0.0, 0.0, 0.0],
            Plain::Bump => [0.5, 0.5, 1.0, 1.0],
        };
        let texels = rgba.repeat(size.iter().product::<u32>() as usize);
        self.create(shape, size, TextureFormat::Rgba16Float, Some(&texels))
    }

    /// A function of u and v in every channel.
    fn table(&self, [width, height]: [u32; 2], value: impl Fn(f32, f32) -> f32) -> TextureView {
        let center = |index: u32, side: u32| (index as f32 + 0.5) / side as f32;
        let texel = |index| [value(center(index % width, width), center(index / width, height)); 4];
        let texels: Vec<_> = (0..width * height).flat_map(texel).collect();
        self.create(Shape::D2, [width, height, 1], TextureFormat::Rgba16Float, Some(&texels))
    }

    fn create(
        &self,
        shape: Shape,
        size: [u32; 3],
        format: TextureFormat,
        texels: Option<&[f32]>,
    ) -> TextureView {
        let [width, height, depth_or_array_layers] = size;
        let descriptor = TextureDescriptor {
            label: Some("unity_builtin"),
            size: Extent3d { width, height, depth_or_array_layers },
            mip_level_count: 1,
            sample_count: 1,
            dimension: shape.compatible_texture_dimension(),
            format,
            usage: TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let texture = match texels {
            Some(texels) => {
                let bytes: Vec<_> =
                    texels.iter().flat_map(|&texel| half(texel).to_le_bytes()).collect();
                self.device.create_texture_with_data(&self.queue, &descriptor, default(), &bytes)
            }
            None => self.device.create_texture(&descriptor),
        };
        texture.create_view(&TextureViewDescriptor { dimension: Some(shape), ..default() })
    }
}

/// The images whose own sampler takes the nearest texel, which cannot be told from the sampler later.
#[derive(Resource, Default)]
pub struct PointFiltered(pub HashSet<AssetId<Image>>);

fn note_filters(
    changes: Res<ExtractedAssets<GpuImage>>,
    mut point_filtered: ResMut<PointFiltered>,
) {
    point_filtered.0.retain(|id| !changes.removed.contains(id) && !changes.modified.contains(id));
    let nearest = changes.extracted.iter().filter(|(_, image)| {
        matches!(&image.sampler, ImageSampler::Descriptor(own) if own.mag_filter == ImageFilterMode::Nearest)
    });
    point_filtered.0.extend(nearest.map(|(id, _)| *id));
}

fn refresh_undecoded(
    stock: Res<Stock>,
    images: Res<RenderAssets<GpuImage>>,
    changes: Res<ExtractedAssets<GpuImage>>,
) {
    let mut encoder = None;
    lock(&stock.undecoded).retain(|id, undecoded| {
        let Some(image) = images.get(*id).filter(|image| image.texture.id() == undecoded.original)
        else {
            return false;
        };
        let TextureDescriptor { usage, size, dimension, format, .. } = image.texture_descriptor;
        if !undecoded.is_filled
            || changes.modified.contains(id)
            || usage.contains(TextureUsages::RENDER_ATTACHMENT)
        {
            let encoder =
                encoder.get_or_insert_with(|| stock.device.create_command_encoder(&default()));
            for mip_level in 0..image.texture_descriptor.mip_level_count {
                encoder.copy_texture_to_texture(
                    TexelCopyTextureInfo { mip_level, ..image.texture.as_image_copy() },
                    TexelCopyTextureInfo { mip_level, ..undecoded.copy.as_image_copy() },
                    size.mip_level_size(mip_level, dimension).physical_size(format),
                );
            }
            undecoded.is_filled = true;
        }
        true
    });
    if let Some(encoder) = encoder {
        stock.queue.submit([encoder.finish()]);
    }
}

/// A number from 0 to 65504 as a 16-bit float, rounded down.
fn half(value: f32) -> u16 {
    (value.to_bits() >> 13).saturating_sub((127 - 15) << 10) as u16
}

pub fn floats(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

pub fn buffer(device: &RenderDevice, usage: BufferUsages, contents: &[u8]) -> Buffer {
    device.create_buffer_with_data(&BufferInitDescriptor { label: Some("unity"), usage, contents })
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
