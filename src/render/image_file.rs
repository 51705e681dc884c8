//! Image files as artists' tools save them, where that is more than the `image` crate reads.

use std::{io::Cursor, path::Path};

use image::{DynamicImage, ImageBuffer, ImageFormat, ImageReader, Primitive};
use tiff::{
    decoder::{Decoder, DecodingResult},
    tags::Tag,
};

use super::{Unreadable, photoshop};
use crate::project::paths::has_extension;

pub(super) fn decode(path: &Path) -> Result<DynamicImage, Unreadable> {
    let mut file = std::fs::read(path)?;
    if has_extension(path, "psd") {
        return Ok(photoshop::decode(&file)?);
    }
    // Only TGA has no signature.
    let format = image::guess_format(&file).or_else(|_| ImageFormat::from_path(path))?;
    match (format, file.get_mut(16..18)) {
        // Some tools announce alpha bits in pixels that have no room for them.
        (ImageFormat::Tga, Some([24, descriptor])) => *descriptor &= 0xf0,
        (ImageFormat::Tiff, _) => {
            if let Some(image) = tiff_with_extra_channels(&mut file)? {
                return Ok(image);
            }
        }
        _ => {}
    }
    Ok(ImageReader::with_format(Cursor::new(file), format).decode()?)
}

/// Photoshop saves an alpha channel as an extra one of no stated meaning. Unity takes it for alpha,
/// while the `tiff` crate drops it and then garbles the rest, unless the picture is called grey.
fn tiff_with_extra_channels(file: &mut [u8]) -> Result<Option<DynamicImage>, Unreadable> {
    let mut header = Decoder::new(Cursor::new(&*file))?;
    let mut number = |tag| header.find_tag_unsigned::<usize>(tag);
    let channels = number(Tag::SamplesPerPixel)?.unwrap_or(1);
    let colors = match (number(Tag::PhotometricInterpretation)?, number(Tag::PlanarConfiguration)?)
    {
        (Some(1), None | Some(1)) if channels > 1 => 1,
        (Some(2), None | Some(1)) if channels > 3 => 3,
        _ => return Ok(None),
    };
    if call_grey(file).is_none() {
        return Ok(None);
    }
    let mut decoder = Decoder::new(Cursor::new(&*file))?;
    let (width, height) = decoder.dimensions()?;
    let image = match decoder.read_image()? {
        DecodingResult::U8(all) => {
            ImageBuffer::from_raw(width, height, rgba(&all, channels, colors))
                .map(DynamicImage::ImageRgba8)
        }
        DecodingResult::U16(all) => {
            ImageBuffer::from_raw(width, height, rgba(&all, channels, colors))
                .map(DynamicImage::ImageRgba16)
        }
        DecodingResult::F32(all) => {
            ImageBuffer::from_raw(width, height, rgba(&all, channels, colors))
                .map(DynamicImage::ImageRgba32F)
        }
        _ => None,
    };
    Ok(Some(image.ok_or("a TIFF file with alpha must have 8, 16 or 32 bits a channel")?))
}

fn rgba<T: Primitive>(samples: &[T], channels: usize, colors: usize) -> Vec<T> {
    let order = [0, 1 % colors, 2 % colors, colors];
    samples.chunks_exact(channels).flat_map(|pixel| order.map(|channel| pixel[channel])).collect()
}

/// Rewrites the photometric interpretation in the first directory of a classic TIFF file.
fn call_grey(file: &mut [u8]) -> Option<()> {
    let (start, tag_and_type, grey) = match *file {
        [b'I', b'I', 42, 0, a, b, c, d, ..] => {
            (u32::from_le_bytes([a, b, c, d]), [6, 1, 3, 0], [1, 0])
        }
        [b'M', b'M', 0, 42, a, b, c, d, ..] => {
            (u32::from_be_bytes([a, b, c, d]), [1, 6, 0, 3], [0, 1])
        }
        _ => return None,
    };
    let entries = file.get_mut(start as usize + 2..)?.as_chunks_mut::<12>().0;
    let entry = entries.iter_mut().find(|entry| entry.starts_with(&tag_and_type))?;
    entry[8..10].copy_from_slice(&grey);
    Some(())
}
