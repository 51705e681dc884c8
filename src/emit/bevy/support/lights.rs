//! From Bevy's physical lights to Unity's, so that a matte surface is as bright in either material.

use std::f32::consts::PI;

use bevy::{
    camera::visibility::RenderLayers,
    ecs::system::SystemParam,
    pbr::{
        ExtractedDirectionalLight, ExtractedPointLight, GlobalClusterableObjectMeta,
        MAX_DIRECTIONAL_LIGHTS,
    },
    prelude::*,
};

use super::{camera::MIRROR, layout::Frame};

/// The share of ambient and environment light that a matte `StandardMaterial` gives back.
const AMBIENT_RESPONSE: f32 = 0.452;
/// Far from a light, the built-in pipeline's falloff is range² over this times distance².
const FALLOFF: f32 = 25.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Directional,
    Point,
    Spot,
}

impl Kind {
    pub fn keyword(self) -> &'static str {
        ["DIRECTIONAL", "POINT", "SPOT"][self as usize]
    }
}

/// A light in Unity's world.
#[derive(Clone, Copy)]
pub struct Lamp {
    pub entity: Entity,
    pub kind: Kind,
    position: Vec3,
    /// The direction in which it shines.
    direction: Vec3,
    range: f32,
    /// A spot light's inner and outer half angles.
    cone: (f32, f32),
    /// What a white surface shows that faces it, at a distance of 1.
    color: Vec3,
    /// Its index in Bevy's list of its kind, if it casts shadows.
    shadow: Option<usize>,
}

#[derive(SystemParam)]
pub struct Lights<'w, 's> {
    directional:
        Query<'w, 's, (Entity, &'static ExtractedDirectionalLight, Option<&'static RenderLayers>)>,
    local: Query<'w, 's, (Entity, &'static ExtractedPointLight, Option<&'static RenderLayers>)>,
    clustered: Res<'w, GlobalClusterableObjectMeta>,
}

impl Lights<'_, '_> {
    /// The main light, which there always is, and then the others, brightest at `eye` first.
    pub fn seen_by(&self, layers: Option<&RenderLayers>, eye: Vec3, exposure: f32) -> Vec<Lamp> {
        let is_seen = |other: Option<&RenderLayers>| {
            layers.unwrap_or_default().intersects(other.unwrap_or_default())
        };
        let lamp = |entity, transform: &GlobalTransform, color: LinearRgba, brightness: f32| Lamp {
            entity,
            position: transform.translation() * MIRROR,
            direction: *transform.forward() * MIRROR,
            color: color.to_vec3() * brightness * exposure / PI,
            ..Lamp::BLACK
        };

        // Bevy's own order, which its shadow maps are found by.
        let mut suns: Vec<_> =
            self.directional.iter().filter(|(.., layers)| is_seen(*layers)).collect();
        suns.sort_by_key(|(entity, light, _)| {
            (light.volumetric, light.shadow_maps_enabled, *entity)
        });
        let suns = suns.into_iter().take(MAX_DIRECTIONAL_LIGHTS).enumerate().map(
            |(index, (entity, light, _))| Lamp {
                shadow: light.shadow_maps_enabled.then_some(index),
                ..lamp(entity, &light.transform, light.color, light.illuminance)
            },
        );
        let locals =
            self.local.iter().filter(|(.., layers)| is_seen(*layers)).map(|(entity, light, _)| {
                Lamp {
                    kind: if light.spot_light_angles.is_some() { Kind::Spot } else { Kind::Point },
                    range: light.range.max(1e-4),
                    cone: light.spot_light_angles.unwrap_or_default(),
                    shadow: self
                        .clustered
                        .entity_to_index
                        .get(&entity)
                        .copied()
                        .filter(|_| light.shadow_maps_enabled),
                    ..lamp(entity, &light.transform, light.color, light.intensity)
                }
            });

        let mut lamps: Vec<_> =
            suns.chain(locals).filter(|lamp| lamp.color != Vec3::ZERO).collect();
        let rank = |lamp: &Lamp| match lamp.kind {
            Kind::Directional => (0, bevy::math::FloatOrd(-lamp.color.max_element())),
            _ => (
                1,
                bevy::math::FloatOrd(
                    -lamp.color.max_element() / lamp.position.distance_squared(eye).max(1.0),
                ),
            ),
        };
        lamps.sort_by_key(rank);
        if lamps.first().is_none_or(|lamp| lamp.kind != Kind::Directional) {
            lamps.insert(0, Lamp::BLACK);
        }
        lamps
    }
}

impl Lamp {
    /// What stands for the main light in a scene without one.
    pub const BLACK: Self = Self {
        entity: Entity::PLACEHOLDER,
        kind: Kind::Directional,
        position: Vec3::ZERO,
        direction: Vec3::NEG_Y,
        range: 1.0,
        cone: (0.0, 0.0),
        color: Vec3::ZERO,
        shadow: None,
    };

    /// Makes it the light of a pass.
    pub fn write(&self, frame: &mut Frame, gamma: bool) {
        frame.light_position = self.place();
        frame.light_color = self.built_in_color(gamma);
        frame.light_direction = self.toward();
        frame.light_attenuation = self.attenuation();
        frame.light_shadow = self.shadow();
        frame.light_position_range = self.position.extend(1.0 / self.range);
        let facing = if self.kind == Kind::Point {
            Quat::IDENTITY
        } else {
            Quat::from_rotation_arc(Vec3::Z, self.direction)
        };
        let mut lens = Mat4::from_scale(Vec3::splat(1.0 / self.range));
        if self.kind == Kind::Spot {
            // xy/w runs from −0.5 to 0.5 across the cone.
            (lens.z_axis.w, lens.w_axis.w) = (2.0 * self.cone.1.tan() / self.range, 0.0);
        }
        frame.world_to_light =
            lens * Mat4::from_rotation_translation(facing, self.position).inverse();
    }

    fn built_in_color(&self, gamma: bool) -> Vec4 {
        let scale =
            if self.kind == Kind::Directional { 1.0 } else { FALLOFF / (self.range * self.range) };
        encode(self.color * scale, gamma)
    }

    fn toward(&self) -> Vec4 {
        (-self.direction).extend(0.0)
    }

    fn place(&self) -> Vec4 {
        if self.kind == Kind::Directional { self.toward() } else { self.position.extend(1.0) }
    }

    fn attenuation(&self) -> Vec4 {
        let falloff = self.range.powi(-2);
        let (inner, outer) = (self.cone.0.cos(), self.cone.1.cos());
        let scale = 1.0 / (inner - outer).max(1e-4);
        match self.kind {
            Kind::Directional => Vec4::W,
            Kind::Point => vec4(falloff, 0.0, 0.0, 1.0),
            Kind::Spot => vec4(falloff, 0.0, scale, -outer * scale),
        }
    }

    /// What `shadow` in `unity.wesl` takes.
    fn shadow(&self) -> Vec4 {
        match self.shadow {
            Some(index) => vec4(0.0, 1.0, f32::from(self.kind as u8), index as f32),
            None => Vec4::NEG_X,
        }
    }
}

/// Fills the arrays that let one pass see several lights, with as many as fit.
pub fn write_arrays(frame: &mut Frame, lamps: &[Lamp], gamma: bool) {
    let others = &lamps[1..lamps.len().min(frame.light_colors.len() + 1)];
    frame.light_count.x = others.len() as f32;
    for index in 0..frame.light_colors.len() {
        let lamp = others.get(index).unwrap_or(&Lamp::BLACK);
        frame.light_positions[index] = lamp.place();
        // URP's falloff is Bevy's own.
        frame.light_colors[index] = encode(lamp.color, gamma);
        frame.light_directions[index] = lamp.toward();
        frame.light_attenuations[index] = lamp.attenuation();
        frame.light_shadows[index] = lamp.shadow();
    }
    let mut lamps = lamps.iter().filter(|lamp| lamp.color != Vec3::ZERO);
    for index in 0..frame.vertex_light_colors.len() {
        let lamp = lamps.next().unwrap_or(&Lamp::BLACK);
        let attenuation = lamp.attenuation();
        let (cone, axis) = match lamp.kind {
            Kind::Spot => (vec2(lamp.cone.1.cos(), attenuation.z), frame.view * lamp.toward()),
            _ => (vec2(-1.0, 1.0), Vec4::Z),
        };
        frame.vertex_light_positions[index] = frame.view * lamp.place();
        frame.vertex_light_colors[index] = lamp.built_in_color(gamma);
        frame.vertex_light_attenuations[index] =
            (cone, FALLOFF * attenuation.x, lamp.range * lamp.range).into();
        frame.vertex_light_directions[index] = axis;
    }
}

/// What a white surface shows of an ambient light.
pub fn ambient(color: Color, brightness: f32, exposure: f32) -> Vec3 {
    color.to_linear().to_vec3() * brightness * exposure * AMBIENT_RESPONSE
}

/// `reflection` scales the reflection cube. Without one, glossy surfaces reflect the ambient light.
pub fn write_ambient(frame: &mut Frame, ambient: Vec3, reflection: Option<f32>, gamma: bool) {
    [frame.ambient_sky, frame.ambient_equator, frame.ambient_ground] = [encode(ambient, gamma); 3];
    frame.half_ambient = frame.ambient_sky / 2.0;
    // The harmonics are linear in any project.
    [frame.sh_ar, frame.sh_ag, frame.sh_ab] = ambient.to_array().map(|channel| Vec4::W * channel);
    let reflection = reflection.unwrap_or(ambient.element_sum() / 3.0 / AMBIENT_RESPONSE);
    frame.reflection_decode = vec4(encode(Vec3::splat(reflection), gamma).x, 1.0, 0.0, 0.0);
}

/// A linear colour in a project's colour space.
pub fn encode(color: Vec3, gamma: bool) -> Vec4 {
    if gamma { color.map(Srgba::gamma_function_inverse) } else { color }.extend(1.0)
}
