//! What was drawn.

use std::io::Cursor;

use image::{ImageFormat, RgbaImage};

use super::{Error, Result, pattern::to_byte};
use crate::interface::{ColorSpace, linear_to_srgb};

/// A floating-point target, before any clamp or encoding.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// Its width and height.
    pub size: [u32; 2],
    /// Its pixels, top row first.
    pub pixels: Vec<[f32; 4]>,
    /// The space that it was drawn in.
    pub color_space: ColorSpace,
}

impl Picture {
    /// The pixel at a column and a row from the top left, if the picture is that large.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[f32; 4]> {
        let [width, height] = self.size;
        (x < width && y < height).then(|| self.pixels[(y * width + x) as usize])
    }

    /// The picture as a screen shows it: clamped, and sRGB-encoded if it was drawn in linear space.
    pub fn image(&self) -> RgbaImage {
        let encode = match self.color_space {
            ColorSpace::Linear => |value| to_byte(linear_to_srgb(value)),
            ColorSpace::Gamma => to_byte,
        };
        let mut image = RgbaImage::new(self.size[0], self.size[1]);
        for (bytes, &[r, g, b, a]) in image.pixels_mut().zip(&self.pixels) {
            bytes.0 = [encode(r), encode(g), encode(b), to_byte(a)];
        }
        image
    }

    /// The contents of a PNG file of [`Self::image`].
    pub fn png(&self) -> Result<Vec<u8>> {
        let mut file = Cursor::new(Vec::new());
        self.image().write_to(&mut file, ImageFormat::Png).map_err(Error::encoding)?;
        Ok(file.into_inner())
    }

    /// The average of how far each pixel's visible colour lies from `other(index)`.
    pub(super) fn distance(&self, other: impl Fn(usize) -> [f32; 4]) -> f32 {
        let visible = |value: f32| if value > 0.0 { value.min(1.0) } else { 0.0 };
        let gaps = self.pixels.iter().enumerate().map(|(index, pixel)| {
            let other = other(index);
            (0..3)
                .map(|channel| (visible(pixel[channel]) - visible(other[channel])).abs())
                .sum::<f32>()
        });
        gaps.sum::<f32>() / (3 * self.pixels.len()) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn encodes_colour_only_in_linear_space_and_never_divides_by_alpha() {
        let pixels = vec![[0.21404, 2.0, -1.0, 0.5], [f32::NAN, f32::INFINITY, 0.0, 0.0]];
        let linear = Picture { size: [2, 1], pixels, color_space: ColorSpace::Linear };
        assert_eq!(*linear.image(), [127, 255, 0, 128, 0, 255, 0, 0]);
        let gamma = Picture { color_space: ColorSpace::Gamma, ..linear };
        assert_eq!(*gamma.image(), [55, 255, 0, 128, 0, 255, 0, 0]);
    }
}
