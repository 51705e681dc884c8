//! Mip levels, as averages of the level above.

use std::ops::Range;

use glam::Vec4;

use crate::interface::{linear_to_srgb, srgb_to_linear};

/// Every level of an 8-bit texture. Colours that the GPU will decode are averaged as light.
pub(super) fn of_bytes(values: &[u8], texture: &wgpu::TextureDescriptor, srgb: bool) -> Vec<u8> {
    let unit = |byte: u8| f32::from(byte) / 255.0;
    let table: [f32; 256] = std::array::from_fn(|byte| match srgb {
        true => srgb_to_linear(unit(byte as u8)),
        false => unit(byte as u8),
    });
    let read = |[red, green, blue, alpha]: [u8; 4]| {
        Vec4::new(table[red as usize], table[green as usize], table[blue as usize], unit(alpha))
    };
    let write = |texel: Vec4| {
        let [red, green, blue, alpha] = texel.to_array();
        let encode = |value| if srgb { linear_to_srgb(value) } else { value };
        [encode(red), encode(green), encode(blue), alpha].map(|value| (value * 255.0 + 0.5) as u8)
    };
    append(values.as_chunks().0.to_vec(), texture, read, write).into_flattened()
}

/// Adds the smaller levels to the texels of the largest.
pub(super) fn append<T: Copy>(
    mut texels: Vec<T>,
    texture: &wgpu::TextureDescriptor,
    read: impl Fn(T) -> Vec4,
    write: impl Fn(Vec4) -> T,
) -> Vec<T> {
    let sizes = (0..texture.mip_level_count).filter_map(|level| texture.mip_level_size(level));
    let sizes: Vec<[usize; 3]> = sizes
        .map(|size| [size.width, size.height, size.depth_or_array_layers].map(|side| side as usize))
        .collect();
    let mut start = 0;
    for &[from, to] in sizes.array_windows() {
        let end = texels.len();
        let spans = |axis: usize| (0..to[axis]).map(move |at| covered(at, from[axis], to[axis]));
        for layers in spans(2) {
            for rows in spans(1) {
                for columns in spans(0) {
                    let mut sum = Vec4::ZERO;
                    for layer in layers.clone() {
                        for row in rows.clone() {
                            let first = start + (layer * from[1] + row) * from[0];
                            for &texel in &texels[first + columns.start..first + columns.end] {
                                sum += read(texel);
                            }
                        }
                    }
                    texels.push(write(sum / (layers.len() * rows.len() * columns.len()) as f32));
                }
            }
        }
        start = end;
    }
    texels
}

/// The texels along one axis of the larger level that a texel of the smaller one overlaps.
fn covered(at: usize, from: usize, to: usize) -> Range<usize> {
    at * from / to..((at + 1) * from).div_ceil(to)
}
