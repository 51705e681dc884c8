//! Generated pictures that stand in for textures that nobody has assigned.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use image::RgbaImage;

use crate::interface::{SamplerSettings, TextureImport, Wrap};

/// A kind of stand-in texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// Coloured tiles. The number picks the colours, so that blended layers can be told apart.
    Tiles(u8),
    /// Tiles with round, soft-edged holes in their alpha.
    Fretwork,
    /// A figure on a transparent ground.
    Sprite,
    /// A white letter, whose alpha passes one half at its edge, as in a font's distance field.
    Glyph,
    /// A soft white dot on transparent black.
    Glow,
    /// Grey clouds that tile, with every brightness about equally common.
    Noise,
    /// Different clouds in each channel, for flow and distortion.
    Flow,
    /// Gentle bumps, as a normal map.
    Bumps,
    /// Three steps from shade to light, left to right.
    ToonRamp,
    /// From black to white, left to right.
    Gradient,
    /// From white heat through orange to ash, left to right.
    FireRamp,
    /// A lit ball, seen from the front.
    MatCap,
}

impl Pattern {
    /// The picture, `size` pixels square.
    pub fn image(self, size: u32) -> RgbaImage {
        paint(size, size, |uv| self.color(uv))
    }

    /// How an artist would have imported it.
    pub fn import(self) -> TextureImport {
        let data = matches!(self, Self::Noise | Self::Flow | Self::Bumps);
        let tiles = data || matches!(self, Self::Tiles(_) | Self::Fretwork);
        let wrap = if tiles { Wrap::Repeat } else { Wrap::Clamp };
        TextureImport {
            srgb: !data && self != Self::Gradient,
            normal_map: self == Self::Bumps,
            mipmaps: !matches!(self, Self::ToonRamp | Self::Gradient | Self::FireRamp),
            sampler: SamplerSettings { wrap: [wrap; 3], ..SamplerSettings::default() },
            ..TextureImport::default()
        }
    }

    /// The stored colour at a UV.
    pub fn color(self, uv: Vec2) -> Vec4 {
        match self {
            Self::Tiles(palette) => tiles(uv, palette).extend(1.0),
            Self::Fretwork => {
                let from_centre = ((uv * 4.0).fract() - 0.5).length();
                tiles(uv, 0).extend(smoothstep(0.2, 0.42, from_centre))
            }
            Self::Sprite => sprite(uv),
            Self::Glyph => Vec3::ONE.extend(0.5 - 14.0 * letter_r(uv)),
            Self::Glow => Vec4::splat(smoothstep(0.5, 0.05, uv.distance(Vec2::splat(0.5)))),
            Self::Noise => Vec3::splat(clouds(uv, 0)).extend(1.0),
            Self::Flow => vec3(clouds(uv, 1), clouds(uv, 2), clouds(uv, 3)).extend(1.0),
            Self::Bumps => (bumps(uv) * 0.5 + 0.5).extend(1.0),
            Self::ToonRamp => {
                let steps = [vec3(0.3, 0.3, 0.42), vec3(0.68, 0.66, 0.7), Vec3::ONE];
                steps[usize::from(uv.x > 0.4) + usize::from(uv.x > 0.7)].extend(1.0)
            }
            Self::Gradient => Vec3::splat(uv.x).extend(1.0),
            Self::FireRamp => fire(uv.x).extend(1.0),
            Self::MatCap => mat_cap(uv * 2.0 - 1.0).extend(1.0),
        }
    }
}

/// A picture from the colour at each pixel's centre, with UV (0, 0) at the bottom left.
pub fn paint(width: u32, height: u32, color: impl Fn(Vec2) -> Vec4) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        let uv = vec2((x as f32 + 0.5) / width as f32, 1.0 - (y as f32 + 0.5) / height as f32);
        color(uv).to_array().map(to_byte).into()
    })
}

pub(super) fn to_byte(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}

pub(super) fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn hash(x: u32, y: u32, seed: u32) -> f32 {
    let mut bits = x.wrapping_mul(0x9e37_79b1)
        ^ y.wrapping_mul(0x85eb_ca6b)
        ^ (seed + 1).wrapping_mul(0xc2b2_ae35);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 12)).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Gradient noise around zero that repeats after `cells` cells.
fn noise(uv: Vec2, cells: i32, seed: u32) -> f32 {
    let (x, y) = (uv.x * cells as f32, uv.y * cells as f32);
    let (column, row) = (x.floor(), y.floor());
    let (x, y) = (x - column, y - row);
    let corner = |right: i32, up: i32| {
        let wrap = |index: i32| index.rem_euclid(cells) as u32;
        let angle = TAU * hash(wrap(column as i32 + right), wrap(row as i32 + up), seed);
        angle.cos() * (x - right as f32) + angle.sin() * (y - up as f32)
    };
    let (across, along) = (smoothstep(0.0, 1.0, x), smoothstep(0.0, 1.0, y));
    let edge = |up| corner(0, up) * (1.0 - across) + corner(1, up) * across;
    edge(0) * (1.0 - along) + edge(1) * along
}

pub(super) fn clouds(uv: Vec2, seed: u32) -> f32 {
    let sum = noise(uv, 6, seed) + noise(uv, 12, seed + 8) * 0.45 + noise(uv, 24, seed + 16) * 0.2;
    // The sum is bell-shaped; a sigmoid spreads it, so that a dissolve proceeds at an even pace.
    0.5 + 0.5 * (sum * 2.9).tanh()
}

fn bumps(uv: Vec2) -> Vec3 {
    const STEP: f32 = 0.002;
    let here = noise(uv, 10, 4);
    let slope = |step: Vec2| (noise(uv + step * STEP, 10, 4) - here) / STEP;
    vec3(-slope(Vec2::X), -slope(Vec2::Y), 30.0).normalize()
}

fn tiles(uv: Vec2, palette: u8) -> Vec3 {
    const PALETTES: [[Vec3; 2]; 4] = [
        [vec3(0.95, 0.91, 0.82), vec3(0.9, 0.52, 0.3)],
        [vec3(0.62, 0.84, 0.92), vec3(0.2, 0.45, 0.75)],
        [vec3(0.78, 0.9, 0.55), vec3(0.25, 0.58, 0.35)],
        [vec3(0.95, 0.76, 0.86), vec3(0.6, 0.32, 0.68)],
    ];
    let (cell, within) = ((uv * 8.0).floor(), (uv * 8.0).fract() - 0.5);
    let [light, dark] = PALETTES[usize::from(palette) % PALETTES.len()];
    if (cell.x + cell.y) % 2.0 == 0.0 {
        return light;
    }
    // A triangle points toward +v, so that a flip or a turn shows.
    let triangle = (within.x.abs() * 0.9 + within.y * 0.45 - 0.11).max(-0.2 - within.y);
    dark.lerp(light, 0.55 * smoothstep(0.03, -0.03, triangle))
}

/// A toadstool.
fn sprite(uv: Vec2) -> Vec4 {
    let inside = |distance: f32| smoothstep(0.006, -0.006, distance);
    let ellipse = |centre: Vec2, radii: Vec2| (((uv - centre) / radii).length() - 1.0) * radii.x;
    let dot = |x, y, radius| inside(uv.distance(vec2(x, y)) - radius);

    let cap = ellipse(vec2(0.5, 0.52), vec2(0.4, 0.36)).max(0.45 - uv.y);
    let stem = ellipse(vec2(0.5, 0.3), vec2(0.19, 0.3)).max(0.11 - uv.y);
    let spots = dot(0.3, 0.6, 0.07) + dot(0.52, 0.75, 0.08) + dot(0.71, 0.58, 0.055);
    let eyes = dot(0.44, 0.31, 0.024) + dot(0.56, 0.31, 0.024);

    let (ink, cream) = (vec3(0.2, 0.12, 0.14), vec3(0.98, 0.92, 0.78));
    let red = vec3(0.78, 0.16, 0.16).lerp(vec3(1.0, 0.42, 0.26), smoothstep(0.45, 0.9, uv.y));
    let color = ink
        .lerp(cream, inside(stem + 0.018) - eyes)
        .lerp(ink, inside(cap))
        .lerp(red.lerp(cream, spots), inside(cap + 0.02));
    color.extend(inside(cap.min(stem)))
}

/// The distance to the edge of a letter R, negative inside it.
fn letter_r(uv: Vec2) -> f32 {
    let stroke = |from: Vec2, to: Vec2| {
        let along = (uv - from).dot(to - from) / from.distance_squared(to);
        uv.distance(from.lerp(to, along.clamp(0.0, 1.0)))
    };
    let (left, middle) = (0.3, vec2(0.52, 0.65));
    let stem = stroke(vec2(left, 0.18), vec2(left, 0.82));
    let leg = stroke(vec2(0.5, 0.48), vec2(0.72, 0.18));
    let bowl = (stroke(middle.with_x(0.0), middle) - 0.17).abs().hypot((left - uv.x).max(0.0));
    stem.min(leg).min(bowl) - 0.06
}

fn fire(t: f32) -> Vec3 {
    const STOPS: [Vec3; 5] = [
        vec3(1.0, 0.95, 0.65),
        vec3(1.0, 0.68, 0.12),
        vec3(0.92, 0.28, 0.03),
        vec3(0.45, 0.06, 0.02),
        vec3(0.1, 0.05, 0.04),
    ];
    let along = t * (STOPS.len() - 1) as f32;
    let stop = (along as usize).min(STOPS.len() - 2);
    STOPS[stop].lerp(STOPS[stop + 1], along - stop as f32)
}

fn mat_cap(point: Vec2) -> Vec3 {
    let normal = point.extend((1.0 - point.length_squared()).max(0.0).sqrt()).normalize();
    let lit = normal.dot(vec3(-0.45, 0.6, 0.66)).max(0.0);
    vec3(0.22, 0.2, 0.28).lerp(vec3(0.85, 0.76, 0.68), lit) + 0.3 * lit.powi(40)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_tiles_and_spreads_its_brightness() {
        let gap = clouds(vec2(0.0, 0.3), 0) - clouds(vec2(1.0, 0.3), 0);
        assert!(gap.abs() < 1e-4);

        let image = Pattern::Noise.image(64);
        for level in [64, 128, 192] {
            let darker = image.pixels().filter(|pixel| pixel[0] < level).count() as f32 / 4096.0;
            assert!((darker - f32::from(level) / 256.0).abs() < 0.1, "{darker} below {level}");
        }
    }
}
