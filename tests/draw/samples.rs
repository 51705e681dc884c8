//! Each sample, pixel by pixel, against its formula.

use std::path::{Path, PathBuf};

use glam::{Vec3, Vec4, Vec4Swizzles, vec2, vec3};
use shaderlab2wgsl::{
    interface::ColorSpace::{self, Gamma, Linear},
    render::{Pattern, paint},
};

use crate::{program::Folder, support::*};

/// No texture is larger, so no mipmap is read.
const SIDE: u32 = 256;
/// Adapters may filter 8-bit texels in 8 bits, and a burning pixel holds two such reads.
const FILTERING: f32 = 3.0 / 255.0;

fn decode(color: Vec3, space: ColorSpace) -> Vec3 {
    match space {
        Gamma => color,
        Linear => {
            color.map(|x| if x <= 0.04045 { x / 12.92 } else { ((x + 0.055) / 1.055).powf(2.4) })
        }
    }
}

/// A bilinear texture, on the CPU.
struct Image {
    size: [i32; 2],
    texels: Vec<Vec4>,
    repeats: bool,
}

impl Image {
    fn open(path: &Path, space: ColorSpace, repeats: bool) -> Self {
        let image = image::open(path).unwrap().into_rgba32f();
        let texel =
            |pixel: &image::Rgba<f32>| decode(Vec3::from_slice(&pixel.0), space).extend(pixel[3]);
        let size = [image.width() as i32, image.height() as i32];
        Self { size, texels: image.pixels().map(texel).collect(), repeats }
    }

    fn at(&self, u: f32, v: f32) -> Vec4 {
        let [width, height] = self.size;
        let (x, y) = (u * width as f32 - 0.5, (1.0 - v) * height as f32 - 0.5);
        let wrap =
            |at: i32, size| if self.repeats { at.rem_euclid(size) } else { at.clamp(0, size - 1) };
        let texel = |right, down| {
            let (column, row) =
                (wrap(x.floor() as i32 + right, width), wrap(y.floor() as i32 + down, height));
            self.texels[(row * width + column) as usize]
        };
        let row = |down| texel(0, down).lerp(texel(1, down), x - x.floor());
        row(0).lerp(row(1), y - y.floor())
    }
}

fn texture(name: &str) -> PathBuf {
    sample("textures").join(name)
}

/// A guide whose channels differ, so that it matters which of them are tested.
fn colourful_guide(folder: &Folder) -> PathBuf {
    paint(SIDE, SIDE, |uv| Pattern::Flow.color(uv * vec2(0.5, 1.0)))
        .save(folder.join("Guide.png"))
        .unwrap();
    folder.write("Guide.png.meta", "TextureImporter:\n  mipmaps:\n    sRGBTexture: 0\n");
    folder.join("Guide.png")
}

#[test]
fn dissolving_drops_pixels_where_any_channel_is_below_the_amount() {
    let folder = Folder::with(&[]);
    let path = colourful_guide(&folder);
    let guide = Image::open(&path, Gamma, true);
    for (space, amount, offset) in
        [(Linear, 0.0, 0.0), (Linear, 0.33, 0.25), (Gamma, 0.61, 0.0), (Linear, 1.001, 0.0)]
    {
        let wood = Image::open(&texture("Wood.png"), space, true);
        let setup = Setup::flat(SIDE, SIDE)
            .set("_SliceGuide", path.clone())
            .set("_SliceGuide_ST", [1.0, 1.0, 0.0, offset])
            .set("_SliceAmount", [amount]);
        assert_formula_within(
            FILTERING,
            &draw_file(&sample("DissolvingWood.mat"), space, &setup),
            |u, v| {
                let gone = guide.at(u, v + offset).xyz().min_element() < amount;
                if gone { [0.0; 4] } else { wood.at(u, v).with_w(1.0).into() }
            },
        );
    }
}

#[test]
fn burning_edges_glow_with_the_ramp_while_the_fire_lasts() {
    let folder = Folder::with(&[]);
    let (grey, colourful) = (texture("Noise.png"), colourful_guide(&folder));
    for (space, path, amount, size) in [
        (Linear, &grey, 0.0, 0.5),
        (Linear, &grey, 0.33, 0.15),
        (Gamma, &colourful, 0.21, 0.4),
        (Linear, &grey, 0.5, 0.0),
    ] {
        let wood = Image::open(&texture("Wood.png"), space, true);
        let ramp = Image::open(&texture("BurnRamp.png"), space, false);
        let guide = Image::open(path, Gamma, true);
        let setup = Setup::flat(SIDE, SIDE)
            .set("_SliceGuide", path.clone())
            .set("_SliceAmount", [amount])
            .set("_BurnSize", [size]);
        assert_formula_within(
            FILTERING,
            &draw_file(&sample("BurningWood.mat"), space, &setup),
            |u, v| {
                let (guide, albedo) = (guide.at(u, v).xyz(), wood.at(u, v).xyz());
                let t = guide.x - amount;
                if guide.min_element() < amount {
                    [0.0; 4]
                } else if t < size && amount > 0.0 && amount < 1.0 {
                    let emission = ramp.at(t / size, 0.0).xyz();
                    (albedo * emission + emission).extend(1.0).into()
                } else {
                    albedo.extend(1.0).into()
                }
            },
        );
    }
}

#[test]
fn fog_rises_up_a_sprite_with_distance() {
    for (space, full_fog, snap) in [(Linear, 100.0, 0.0), (Gamma, 18.0, 1.0), (Linear, 5.0, 0.0)] {
        let pillar = Image::open(&texture("Pillar.png"), space, false);
        let setup = Setup { background: Some([0.0, 1.0, 0.0, 1.0]), ..Setup::flat(SIDE, SIDE) }
            .set("_SkyColor", [0.9, 0.5, 0.3, 0.2])
            .set("_MaxCamDist", [full_fog])
            .set("PixelSnap", [snap]);
        let sky = decode(vec3(0.9, 0.5, 0.3), space);
        assert_formula_within(
            FILTERING,
            &draw_file(&sample("FoggyPillar.mat"), space, &setup),
            |u, v| {
                let sprite = pillar.at(u, v);
                let k = (vec3(u - 0.5, v - 0.5, 10.0).length() / full_fog).min(1.0);
                let hazy = sprite.xyz().lerp(sky, k);
                let color =
                    if v < k / 3.0 { sky } else { sky.lerp(hazy, (v - k / 3.0) / (1.0 - k / 3.0)) };
                Vec4::new(0.0, 1.0, 0.0, 1.0).lerp(color.extend(sprite.w), sprite.w).into()
            },
        );
    }
}

#[test]
fn the_sprite_burns_white_first_behind_a_glowing_edge() {
    let noise = Image::open(&texture("Noise.png"), Gamma, true);
    for (space, fade, width) in
        [(Linear, 1.0, 0.0), (Linear, 0.6, 0.1), (Gamma, 0.35, 0.05), (Linear, -0.01, 0.1)]
    {
        let sprite = Image::open(&texture("Crate.png"), space, false);
        let setup = Setup::flat(SIDE, SIDE).set("_Fade", [fade]).set("_EdgeWidth", [width]);
        let picture = draw_file(&sample("BurningCrate.mat"), space, &setup);
        assert_formula_within(FILTERING, &picture, |u, v| {
            let (sprite, r) = (sprite.at(u, v), noise.at(u, v).x);
            let step = |limit: f32| f32::from(r <= limit);
            let glow = (step(fade) - step(fade - width)) * decode(vec3(1.0, 0.5, 0.0), space);
            ((sprite.xyz() + glow).extend(1.0) * sprite.w * step(fade)).into()
        });
    }
}
