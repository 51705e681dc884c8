//! Cube maps, volumes and arrays from one flat image.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};
use image::{DynamicImage, ImageBuffer, Pixel, imageops::interpolate_bilinear};

use crate::interface::TextureDimension;

/// Where the faces +x, −x, +y, −y, +z and −z lie in a cross of squares.
const WIDE_CROSS: [(u32, u32); 6] = [(2, 1), (0, 1), (1, 0), (1, 2), (1, 1), (3, 1)];
const TALL_CROSS: [(u32, u32); 6] = [(2, 1), (0, 1), (1, 0), (1, 2), (1, 1), (1, 3)];

type Buffer<P> = ImageBuffer<P, Vec<<P as Pixel>::Subpixel>>;

/// The image's layers one below the other, and how many there are. Its proportions tell its layout.
pub(super) fn stack(image: DynamicImage, dimension: TextureDimension) -> (DynamicImage, u32) {
    match (dimension, &image) {
        (TextureDimension::D2, _) => (image, 1),
        (_, DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_)) => {
            let (stacked, count) = restack(image.into_rgba32f(), dimension);
            (stacked.into(), count)
        }
        _ => {
            let (stacked, count) = restack(image.into_rgba8(), dimension);
            (stacked.into(), count)
        }
    }
}

fn restack<P: Pixel>(image: Buffer<P>, dimension: TextureDimension) -> (Buffer<P>, u32) {
    let (width, height) = image.dimensions();
    let side = width.min(height);
    let strip: Vec<_> = match width.max(height).checked_rem(side) {
        Some(0) => {
            (0..height / side).flat_map(|y| (0..width / side).map(move |x| (x, y))).collect()
        }
        Some(_) => Vec::new(),
        None => return (image, 1),
    };
    match dimension {
        TextureDimension::D2Array | TextureDimension::D3 if strip.is_empty() => (image, 1),
        TextureDimension::D2Array | TextureDimension::D3 => cut(&image, side, &strip),
        _ if strip.len() == 6 => cut(&image, side, &strip),
        _ if width % 4 == 0 && width / 4 * 3 == height => cut(&image, width / 4, &WIDE_CROSS),
        _ if width % 3 == 0 && width / 3 * 4 == height => cut(&image, width / 3, &TALL_CROSS),
        _ if width == height => (project(&image, mirror_ball), 6),
        _ => (project(&image, panorama), 6),
    }
}

/// The six faces of a cube map, one below the other, from the colour in each direction.
pub(super) fn cube<P: Pixel>(side: u32, color: impl Fn(Vec3) -> P) -> Buffer<P> {
    ImageBuffer::from_fn(side, 6 * side, |x, y| {
        let Vec2 { x: right, y: down } =
            (vec2(x as f32, (y % side) as f32) + 0.5) * 2.0 / side as f32 - 1.0;
        let direction = match y / side {
            0 => vec3(1.0, -down, -right),
            1 => vec3(-1.0, -down, right),
            2 => vec3(right, 1.0, down),
            3 => vec3(right, -1.0, -down),
            4 => vec3(right, -down, 1.0),
            _ => vec3(-right, -down, -1.0),
        };
        color(direction.normalize())
    })
}

fn cut<P: Pixel>(image: &Buffer<P>, side: u32, squares: &[(u32, u32)]) -> (Buffer<P>, u32) {
    let count = squares.len() as u32;
    let stacked = ImageBuffer::from_fn(side, side * count, |x, y| {
        let (layer, y) = ((y / side) as usize, y % side);
        let (column, row) = squares[layer];
        // A tall cross's last face hangs from the bottom one, and so is upside down.
        let (x, y) =
            if squares == TALL_CROSS && layer == 5 { (side - 1 - x, side - 1 - y) } else { (x, y) };
        image[(column * side + x, row * side + y)]
    });
    (stacked, count)
}

fn project<P: Pixel>(image: &Buffer<P>, unwrap: fn(Vec3) -> Vec2) -> Buffer<P> {
    let size = vec2(image.width() as f32, image.height() as f32);
    cube(image.height().div_ceil(2), |direction| {
        let at = (unwrap(direction) * size - 0.5).clamp(Vec2::ZERO, size - 1.0);
        interpolate_bilinear(image, at.x, at.y).unwrap_or(image[(0, 0)])
    })
}

/// Where a latitude-longitude picture shows a direction, from its top left.
fn panorama(direction: Vec3) -> Vec2 {
    vec2(0.5 - direction.z.atan2(direction.x) / TAU, direction.y.acos() / PI)
}

/// Where a mirror ball, seen looking along +z, shows a direction.
fn mirror_ball(direction: Vec3) -> Vec2 {
    let normal = (direction - Vec3::Z).normalize_or(Vec3::X);
    vec2(normal.x, -normal.y) * 0.5 + 0.5
}
