//! The flattened picture at the end of a Photoshop file.
//!
//! The crates for this misread uncompressed and 16-bit files, and refuse those with extra channels.

use image::{DynamicImage, ImageBuffer, Rgba};

const GREY: usize = 1;
const RGB: usize = 3;
/// The most that the format allows along a side.
const MAX_SIDE: usize = 30_000;
const DAMAGED: &str = "it is not a whole Photoshop file";
const UNSUPPORTED: &str = "a Photoshop file must be grey or RGB, with 8 or 16 bits a channel";

/// The first channel after the colour is the alpha, and any further ones are ignored.
pub(super) fn decode(file: &[u8]) -> Result<DynamicImage, &'static str> {
    let mut reader = Reader(file.strip_prefix(b"8BPS\0\x01\0\0\0\0\0\0").ok_or(DAMAGED)?);
    let [channels, height, width, bits, mode] = [2, 4, 4, 2, 2].map(|size| reader.number(size));
    let (channels, height, width) = (channels?, height?, width?);
    let (colors, depth) = match (mode?, bits?) {
        (colors @ (GREY | RGB), bits @ (8 | 16)) if channels >= colors => (colors, bits / 8),
        _ => return Err(UNSUPPORTED),
    };
    if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        return Err(DAMAGED);
    }
    // The palette, the resources and the layers.
    for _ in 0..3 {
        let length = reader.number(4)?;
        reader.take(length)?;
    }
    let (plane, kept) = (width * height * depth, channels.min(colors + 1));
    let planes = match reader.number(2)? {
        0 => reader.take(plane * kept)?.to_vec(),
        1 => {
            // The length of each row, which unpacking has no need of.
            reader.take(2 * height * channels)?;
            reader.unpack(plane * kept)?
        }
        _ => return Err("its picture is compressed in a way that Photoshop does not write"),
    };

    let image = ImageBuffer::from_fn(width as u32, height as u32, |x, y| {
        let at = (y as usize * width + x as usize) * depth;
        let channel = |index: usize| match planes.get(index * plane + at..) {
            Some(bytes) if index < kept => u16::from_be_bytes([bytes[0], bytes[depth - 1]]),
            _ => u16::MAX,
        };
        Rgba([0, 1 % colors, 2 % colors, colors].map(channel))
    });
    let image = DynamicImage::ImageRgba16(image);
    Ok(if depth == 1 { image.into_rgba8().into() } else { image })
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8], &'static str> {
        self.0.split_off(..length).ok_or(DAMAGED)
    }

    fn number(&mut self, size: usize) -> Result<usize, &'static str> {
        Ok(self.take(size)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// Undoes PackBits.
    fn unpack(&mut self, length: usize) -> Result<Vec<u8>, &'static str> {
        let mut bytes = Vec::new();
        while bytes.len() < length {
            match self.number(1)? {
                count @ ..128 => bytes.extend(self.take(count + 1)?),
                128 => {}
                count => bytes.resize(bytes.len() + 257 - count, self.take(1)?[0]),
            }
        }
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A file that is three pixels wide and one high.
    fn file(channels: u8, bits: u8, mode: u8, picture: &[u8]) -> Vec<u8> {
        let header = [0, channels, 0, 0, 0, 1, 0, 0, 0, 3, 0, bits, 0, mode];
        [&b"8BPS\0\x01\0\0\0\0\0\0"[..], &header, &[0; 12], picture].concat()
    }

    #[test]
    fn unpacks_rows_and_ignores_extra_channels() {
        let packed = [&[0, 1][..], &[0; 6], &[2, 1, 2, 3], &[128, 254, 9], &[254, 77]].concat();
        let image = decode(&file(3, 8, 1, &packed)).unwrap();
        assert_eq!(image.as_bytes(), [1, 1, 1, 9, 2, 2, 2, 9, 3, 3, 3, 9]);
        assert_eq!(decode(&file(3, 8, 1, &packed[..12])), Err(DAMAGED));
    }

    #[test]
    fn keeps_sixteen_bits() {
        let planes: Vec<u8> = [0, 0].into_iter().chain(1..=18).collect();
        let image = decode(&file(3, 16, 3, &planes)).unwrap().into_rgba16();
        assert_eq!(image[(1, 0)].0, [0x0304, 0x090a, 0x0f10, 0xffff]);
    }
}
