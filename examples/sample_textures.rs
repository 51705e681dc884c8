//! Paints the textures in `samples/textures`: `cargo run --example sample_textures`.

use std::path::Path;

use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use shaderlab2wgsl::render::{Pattern, paint};

fn main() -> image::ImageResult<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/textures");
    let noise = image::imageops::grayscale(&Pattern::Noise.image(256));
    noise.save(folder.join("Noise.png"))?;
    paint(128, 4, |uv| Pattern::FireRamp.color(uv)).save(folder.join("BurnRamp.png"))?;
    paint(128, 128, |uv| planks(uv).extend(1.0)).save(folder.join("Wood.png"))?;
    paint(128, 128, crate_sprite).save(folder.join("Crate.png"))?;
    paint(128, 128, pillar).save(folder.join("Pillar.png"))
}

fn noise(uv: Vec2) -> f32 {
    Pattern::Noise.color(uv).x
}

/// Upright boards, which tile.
fn planks(uv: Vec2) -> Vec3 {
    let (board, across) = ((uv.x * 8.0).floor(), (uv.x * 8.0).fract());
    let grain =
        ((across * 3.0 + noise(vec2(board / 8.0, uv.y)) * 0.5) * std::f32::consts::TAU).sin();
    let tone = 0.5 + 0.12 * grain + 0.3 * (board * 2.4).sin();
    let wood = vec3(0.62, 0.4, 0.2).lerp(vec3(0.87, 0.66, 0.4), tone);
    if across < 0.07 { wood * 0.55 } else { wood }
}

/// A braced box with a clear margin.
fn crate_sprite(uv: Vec2) -> Vec4 {
    let from_centre = (uv - 0.5).abs();
    let (reach, from_brace) = (from_centre.max_element(), (uv.x - uv.y).abs());
    let beam = |along: Vec2| planks(vec2(0.135, 0.0) + along * vec2(0.1, 1.0)) * 1.05;
    let color = match reach {
        0.42.. | 0.31..0.325 => vec3(0.3, 0.18, 0.1),
        0.325.. if from_centre.x > from_centre.y => {
            beam(vec2(reach - 0.325, uv.y) * vec2(10.0, 1.0))
        }
        0.325.. => beam(vec2(reach - 0.325, uv.x) * vec2(10.0, 1.0)),
        _ if from_brace < 0.07 => beam(vec2((uv.x - uv.y + 0.07) * 7.0, uv.x)),
        _ if from_brace < 0.09 => vec3(0.3, 0.18, 0.1),
        _ => planks(uv) * 0.82,
    };
    color.extend(if reach < 0.44 { 1.0 } else { 0.0 })
}

/// A fluted stone column that reaches the sprite's bottom edge.
fn pillar(uv: Vec2) -> Vec4 {
    let (half_width, fluted) = match uv.y {
        0.96.. => (0.0, false),
        0.9.. | ..0.06 => (0.22, false),
        0.86.. | ..0.1 => (0.18, false),
        height => (0.15 - 0.02 * height, true),
    };
    let across = ((uv.x - 0.5) / f32::max(half_width, 0.1)).clamp(-1.0, 1.0);
    let flutes = if fluted { 0.1 * (across.asin() * 12.0).cos() } else { 0.08 };
    let light = 0.55 - 0.3 * across + flutes + 0.1 * (noise(uv) - 0.5);
    let stone = vec3(0.16, 0.17, 0.24).lerp(vec3(0.72, 0.64, 0.54), light);
    stone.extend(if (uv.x - 0.5).abs() < half_width { 1.0 } else { 0.0 })
}
