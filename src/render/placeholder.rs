//! Stand-ins for the textures that a shader's user would assign.

use glam::{Vec3, vec2, vec3};
use image::{Rgba, RgbaImage};

use super::{
    Pattern, Result, import, layers, paint,
    pattern::{clouds, smoothstep, to_byte},
    subject::{Subject, Words},
};
use crate::{
    interface::{DefaultTexture, Interface, PropertyKind, TextureDimension, TextureImport},
    runtime::{Runtime, Texture},
};

/// The colours of the studio's sky, straight up and at the horizon, and of its floor.
pub(super) const ZENITH: Vec3 = vec3(0.3, 0.47, 0.76);
pub(super) const HORIZON: Vec3 = vec3(0.72, 0.78, 0.85);
pub(super) const GROUND: Vec3 = vec3(0.47, 0.47, 0.49);

/// What a word in a texture's name or label asks for. The first match counts, and `None` keeps
/// the property's default, which leaves the rest of the shader visible.
const BY_WORD: &[(&str, Option<Pattern>)] = &[
    ("lut clut texcoord lightmap light_map shadow_mask exposure face_tex", None),
    ("font", Some(Pattern::Glyph)),
    ("burn_ramp fire_ramp edge_ramp burn_gradient heat", Some(Pattern::FireRamp)),
    ("ramp gradient falloff", Some(Pattern::ToonRamp)),
    ("normal bump nrm", Some(Pattern::Bumps)),
    ("matcap mat_cap", Some(Pattern::MatCap)),
    ("flow distort wind_ control splat_map", Some(Pattern::Flow)),
    ("noise perlin voronoi dissolve disolve slice guide burn height disp", Some(Pattern::Noise)),
    ("parallax extru cloud foam caustic dither pattern fur_ wave random", Some(Pattern::Noise)),
    ("main_ base_ albedo diffuse", Some(Pattern::Tiles(0))),
    ("emis illum glow occlusion ao_ metal spec gloss smooth rough mask alpha opacity", None),
    ("detail shad tangent aniso rim outline depth light thick", None),
];

fn by_word(text: &str) -> Option<Option<Pattern>> {
    let words = Words::of(text);
    BY_WORD.iter().find(|(starts, _)| words.any(starts)).map(|&(_, pattern)| pattern)
}

/// Whether an image effect expects the picture so far, or a stage of its own work, in a texture.
pub(super) fn expects_screen(interface: &Interface, texture: &str) -> bool {
    let is_for_artists = interface.property(texture).is_some_and(|it| it.label.trim().len() > 1);
    texture == "_MainTex"
        || Words::of(texture).any("blit source screen_ scene camera blur bloom base_tex buffer")
        || (!is_for_artists && by_word(texture).is_none())
}

/// A generated texture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum StandIn {
    Flat(Pattern),
    /// A cube map, or an array of one.
    Surroundings(TextureDimension),
    Smoke,
    Layers,
}

impl StandIn {
    /// The texture, with enough detail for a picture of this many pixels a side.
    pub fn texture(self, runtime: &Runtime, size: u32) -> Result<Texture> {
        let plain = TextureImport::default();
        let (image, layers, import, dimension) = match self {
            Self::Flat(pattern) => {
                // The smooth ones are the slowest to paint, and look the same when magnified.
                let size = if pattern.import().srgb { size } else { size.min(256) };
                (pattern.image(size), 1, pattern.import(), TextureDimension::D2)
            }
            Self::Surroundings(dimension) => (surroundings(size / 2), 6, plain, dimension),
            Self::Smoke => (volume(), VOLUME_SIDE, Pattern::Noise.import(), TextureDimension::D3),
            Self::Layers => {
                let layer = |uv: glam::Vec2| Pattern::Tiles(3 - uv.y as u8).color(uv.fract());
                let layers = paint(size, 4 * size, |uv| layer(uv * vec2(1.0, 4.0)));
                (layers, 4, plain, TextureDimension::D2Array)
            }
        };
        import::upload(runtime, image.into(), layers, &import, dimension)
    }
}

/// Chooses a shader's stand-ins, one texture after another.
pub(super) struct Placeholders<'a> {
    pub interface: &'a Interface,
    pub subject: Subject,
    /// How many pictures have been handed out, so that each gets other colours.
    pub pictures: u8,
}

impl Placeholders<'_> {
    pub fn choose(&mut self, name: &str, dimension: TextureDimension) -> Option<StandIn> {
        match dimension {
            TextureDimension::D2 => self.pattern(name).map(StandIn::Flat),
            TextureDimension::D2Array => Some(StandIn::Layers),
            TextureDimension::D3 => (!Words::of(name).any("lut")).then_some(StandIn::Smoke),
            TextureDimension::Cube | TextureDimension::CubeArray => {
                Some(StandIn::Surroundings(dimension))
            }
        }
    }

    fn pattern(&mut self, name: &str) -> Option<Pattern> {
        let property = self.interface.property(name);
        let is_normal_map = property.is_some_and(|property| {
            property.attribute("Normal").is_some()
                || matches!(
                    property.kind,
                    PropertyKind::Texture { default: DefaultTexture::Bump, .. }
                )
        });
        if is_normal_map {
            return Some(Pattern::Bumps);
        }
        let by_label = property.and_then(|property| by_word(&property.label));
        let chosen = match by_word(name) {
            // `_MainTex ("Noise", 2D)` is noise, but `_MainTex ("Colour and gloss", 2D)` is colour.
            Some(Some(Pattern::Tiles(_))) => by_label.flatten().unwrap_or(Pattern::Tiles(0)),
            Some(pattern) => pattern?,
            None => by_label.unwrap_or(Some(Pattern::Tiles(0)))?,
        };
        Some(match chosen {
            Pattern::Tiles(_) => self.next_picture(),
            // Steps would wipe out most of a picture that is looked up in them.
            Pattern::ToonRamp if self.subject == Subject::ImageEffect => Pattern::Gradient,
            other => other,
        })
    }

    fn next_picture(&mut self) -> Pattern {
        let index = self.pictures;
        self.pictures = (index + 1) % 4;
        let cuts_out = (2450..=2500).contains(&self.interface.queue);
        match self.subject {
            _ if index > 0 => Pattern::Tiles(index),
            Subject::Sprite => Pattern::Sprite,
            Subject::Particle => Pattern::Glow,
            _ if cuts_out => Pattern::Fretwork,
            _ => Pattern::Tiles(0),
        }
    }
}

/// The faces of a cube map of a clouded sky over a chequered floor.
fn surroundings(side: u32) -> RgbaImage {
    layers::cube(side, |direction| {
        let rise = direction.y.abs();
        let color = if direction.y > 0.0 {
            let cloud = clouds(vec2(direction.x, direction.z) / (rise + 0.3) * 0.12, 5);
            let cover = smoothstep(0.55, 0.95, cloud) * smoothstep(0.0, 0.2, rise);
            HORIZON.lerp(ZENITH, rise.sqrt()).lerp(Vec3::ONE, cover)
        } else {
            let tile = (vec2(direction.x, direction.z) / rise * 1.5).floor().element_sum();
            let shade = if tile.rem_euclid(2.0) == 0.0 { 1.0 } else { 0.8 };
            (HORIZON * 0.8).lerp(GROUND * shade, smoothstep(0.0, 0.3, rise))
        };
        Rgba(color.extend(1.0).to_array().map(to_byte))
    })
}

const VOLUME_SIDE: u32 = 16;

/// The slices of a ball of smoke.
fn volume() -> RgbaImage {
    let side = VOLUME_SIDE as f32;
    paint(VOLUME_SIDE, VOLUME_SIDE * VOLUME_SIDE, |uv| {
        let point = vec3(uv.x, (uv.y * side).fract(), ((uv.y * side).floor() + 0.5) / side);
        let smoke = clouds((point.truncate() + point.z * 0.6) * 0.5, 6);
        Vec3::splat(smoke).extend(smoke * smoothstep(0.5, 0.3, point.distance(Vec3::splat(0.5))))
    })
}
