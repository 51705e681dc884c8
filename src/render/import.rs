//! Images to textures, as Unity imports them.

use std::path::Path;

use image::{ColorType, DynamicImage, Rgba32FImage, imageops::FilterType};

use super::{Error, Result, image_file, layers};
use crate::{
    interface::{AlphaSource, TextureDimension, TextureImport},
    runtime::{Pixels, Runtime, Texture, TextureData},
};

/// Reads an image file as a texture of this shape.
pub(super) fn load(
    runtime: &Runtime,
    path: &Path,
    import: &TextureImport,
    dimension: TextureDimension,
) -> Result<Texture> {
    let image = image_file::decode(path).map_err(|reason| Error::file(path, reason))?;
    let (image, count) = layers::stack(image, dimension);
    upload(runtime, image, count, import, dimension).map_err(|reason| Error::file(path, reason))
}

/// Makes a texture of an image that holds `layers` layers, one below the other.
pub(super) fn upload(
    runtime: &Runtime,
    image: DynamicImage,
    layers: u32,
    import: &TextureImport,
    dimension: TextureDimension,
) -> Result<Texture> {
    let high_range = matches!(image.color(), ColorType::Rgb32F | ColorType::Rgba32F);
    let srgb = import.srgb && !import.normal_map && !high_range;
    let deep = image.color().bytes_per_pixel() > image.color().channel_count() && !srgb;
    let image = match import.max_size {
        Some(limit) if layers == 1 && image.width().max(image.height()) > limit => {
            image.resize(limit, limit, FilterType::Triangle)
        }
        _ => image,
    };
    let image = rearrange_channels(image, import);
    let size = [image.width(), image.height() / layers, layers];
    let create = |pixels| {
        let (mipmaps, sampler) = (import.mipmaps, import.sampler);
        Texture::new(runtime, &TextureData { pixels, size, dimension, srgb, mipmaps, sampler })
    };
    let (floats, bytes);
    Ok(if deep {
        floats = image.into_rgba32f();
        create(Pixels::RgbaF32(&floats))?
    } else {
        bytes = image.into_rgba8();
        create(Pixels::Rgba8(&bytes))?
    })
}

fn rearrange_channels(image: DynamicImage, import: &TextureImport) -> DynamicImage {
    if !import.normal_map && import.alpha == AlphaSource::Image {
        return image;
    }
    let mut image = image.into_rgba32f();
    if let Some(scale) = import.height_scale.filter(|_| import.normal_map) {
        image = normals_from_heights(&image, scale);
    }
    for pixel in image.pixels_mut() {
        let [r, g, b, _] = pixel.0;
        pixel.0 = match import.alpha {
            _ if import.normal_map => [1.0, if import.flip_green { 1.0 - g } else { g }, 1.0, r],
            AlphaSource::Gray => [r, g, b, brightness(pixel.0)],
            _ => [r, g, b, 1.0],
        };
    }
    image.into()
}

fn brightness([r, g, b, _]: [f32; 4]) -> f32 {
    (r + g + b) / 3.0
}

fn normals_from_heights(heights: &Rgba32FImage, scale: f32) -> Rgba32FImage {
    /// How many texels high white is, at a scale of 1.
    const RELIEF: f32 = 32.0;
    let (width, rows) = heights.dimensions();
    let height = |x, y| brightness(heights[(x % width, y % rows)].0) * scale * RELIEF;
    Rgba32FImage::from_fn(width, rows, |x, y| {
        let leftward = height(x + width - 1, y) - height(x + 1, y);
        let downward = height(x, y + 1) - height(x, y + rows - 1);
        let normal = glam::vec3(leftward, downward, 2.0).normalize();
        (normal * 0.5 + 0.5).extend(1.0).to_array().into()
    })
}
