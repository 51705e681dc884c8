//! From a scene's time, lights, ambient and fog to Unity's uniforms.

use std::f32::consts::{LN_2, PI};

use glam::{Mat4, Vec3, Vec4};

use super::{
    Ambient, ColorSpace, Conventions, Error, FogMode, Light, LightKind, Result, Scene, Shadows,
    camera::look,
};
use crate::interface::{
    engine::{Frame, MAX_LIGHTS, Vector},
    srgb_to_linear,
};

/// A light's type, in the order of [`LIGHT_KEYWORDS`](crate::interface::engine::LIGHT_KEYWORDS).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Point,
    Directional,
    Spot,
}

/// A light in Unity's world and the project's colour space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lamp {
    pub shape: Shape,
    pub position: Vec3,
    /// The direction in which it shines.
    pub direction: Vec3,
    pub range: f32,
    pub half_angle: f32,
    pub color: Vec4,
    pub shadows: Option<Shadows>,
    /// The value of `engine_LightShadow`.
    pub shadow: Vector,
}

impl Lamp {
    /// What stands for the main light in a scene without one.
    const BLACK: Self = Self {
        shape: Shape::Directional,
        position: Vec3::ZERO,
        direction: Vec3::NEG_Y,
        range: 1.0,
        half_angle: 0.0,
        color: Vec4::ZERO,
        shadows: None,
        shadow: [-1.0, 0.0, 0.0, 0.0],
    };

    /// The main light, which there always is, and then the others.
    pub fn all(scene: &Scene, conventions: Conventions) -> Result<Vec<Self>> {
        let lamps = scene.lights.iter().map(|light| Self::new(light, conventions));
        let mut lamps = lamps.collect::<Result<Vec<_>>>()?;
        let main = lamps.iter().position(|lamp| lamp.shape == Shape::Directional);
        let main = main.map_or(Self::BLACK, |index| lamps.remove(index));
        lamps.insert(0, main);
        Ok(lamps)
    }

    fn new(light: &Light, conventions: Conventions) -> Result<Self> {
        let (shape, position, direction, range, angle) = match light.kind {
            LightKind::Directional { direction } => {
                (Shape::Directional, [0.0; 3], direction, 1.0, 1.0)
            }
            LightKind::Point { position, range } => {
                (Shape::Point, position, [0.0, 1.0, 0.0], range, 1.0)
            }
            LightKind::Spot { position, direction, range, angle } => {
                (Shape::Spot, position, direction, range, angle)
            }
        };
        let problem = match conventions.vector(direction).try_normalize() {
            None => "a light shines in no direction",
            Some(_) if !(range > 0.0 && range.is_finite()) => {
                "a light needs a finite range above 0"
            }
            Some(_) if !(0.0 < angle && angle < PI) => {
                "a spot light needs an angle between 0 and π radians"
            }
            Some(direction) => {
                return Ok(Self {
                    shape,
                    position: conventions.vector(position),
                    direction,
                    range,
                    half_angle: angle / 2.0,
                    color: color(light.color, conventions.color_space) * light.intensity,
                    shadows: light.shadows,
                    ..Self::BLACK
                });
            }
        };
        Err(Error::Scene(problem.to_owned()))
    }

    /// Whether any of its light can fall on a sphere.
    pub fn reaches(&self, (center, radius): (Vec3, f32)) -> bool {
        self.shape == Shape::Directional || self.position.distance(center) < self.range + radius
    }

    /// Roughly how much it lights a point.
    pub fn importance(&self, point: Vec3) -> f32 {
        let falloff = 25.0 * self.position.distance_squared(point) * self.attenuation()[0];
        self.color.truncate().abs().max_element() / (1.0 + falloff)
    }

    /// Makes it the light of a pass.
    pub fn write(&self, frame: &mut Frame) {
        frame.light_position = self.place().into();
        frame.light_color = self.color.into();
        frame.light_direction = self.toward().into();
        frame.light_attenuation = self.attenuation();
        frame.light_shadow = self.shadow;
        frame.light_position_range = self.position.extend(1.0 / self.range).into();
        let local = match self.shape {
            Shape::Point => Mat4::from_translation(-self.position),
            _ => look(self.position, self.direction, Vec3::Y).inverse(),
        };
        let mut lens = Mat4::from_scale(Vec3::splat(1.0 / self.range));
        if self.shape == Shape::Spot {
            // xy/w runs from −0.5 to 0.5 across the cone.
            lens.z_axis.w = 2.0 * self.half_angle.tan() / self.range;
            lens.w_axis.w = 0.0;
        }
        frame.world_to_light = (lens * local).to_cols_array();
    }

    fn toward(&self) -> Vec4 {
        (-self.direction).extend(0.0)
    }

    fn place(&self) -> Vec4 {
        match self.shape {
            Shape::Directional => self.toward(),
            _ => self.position.extend(1.0),
        }
    }

    fn attenuation(&self) -> Vector {
        let falloff = self.range.powi(-2);
        match self.shape {
            Shape::Directional => [0.0, 0.0, 0.0, 1.0],
            Shape::Point => [falloff, 0.0, 0.0, 1.0],
            Shape::Spot => {
                let outer = self.half_angle.cos();
                let inner = (0.8 * self.half_angle.tan()).atan().cos();
                let scale = 1.0 / (inner - outer).max(1e-6);
                [falloff, 0.0, scale, -outer * scale]
            }
        }
    }

    fn vertex_attenuation(&self) -> Vector {
        let (falloff, range) = (25.0 * self.attenuation()[0], self.range * self.range);
        let outer = self.half_angle.cos();
        match self.shape {
            Shape::Spot => [outer, 1.0 / ((self.half_angle / 2.0).cos() - outer), falloff, range],
            _ => [-1.0, 1.0, falloff, range],
        }
    }
}

/// Fills the arrays that let one pass see several lights, with as many as fit.
pub(super) fn write_light_arrays(frame: &mut Frame, main: &Lamp, others: &[Lamp]) {
    let others = &others[..others.len().min(MAX_LIGHTS)];
    frame.light_count = [others.len() as f32, 0.0, 0.0, 0.0];
    for index in 0..MAX_LIGHTS {
        let lamp = others.get(index).unwrap_or(&Lamp::BLACK);
        frame.light_positions[index] = lamp.place().into();
        frame.light_colors[index] = lamp.color.into();
        frame.light_directions[index] = lamp.toward().into();
        frame.light_attenuations[index] = lamp.attenuation();
        frame.light_shadows[index] = lamp.shadow;
    }
    let view = Mat4::from_cols_array(&frame.view);
    let mut lamps = std::iter::once(main).filter(|main| main.color != Vec4::ZERO).chain(others);
    for index in 0..frame.vertex_light_colors.len() {
        let lamp = lamps.next().unwrap_or(&Lamp::BLACK);
        frame.vertex_light_positions[index] = (view * lamp.place()).into();
        frame.vertex_light_colors[index] = lamp.color.into();
        frame.vertex_light_attenuations[index] = lamp.vertex_attenuation();
        frame.vertex_light_directions[index] = match lamp.shape {
            Shape::Spot => (view * lamp.toward()).into(),
            _ => Vec4::Z.into(),
        };
    }
}

/// Sets time, ambient light, reflections and fog.
pub(super) fn write_surroundings(
    frame: &mut Frame,
    scene: &Scene,
    space: ColorSpace,
) -> Result<()> {
    let Scene { time, delta_time, .. } = *scene;
    let phases = [time / 8.0, time / 4.0, time / 2.0, time];
    frame.time = [time / 20.0, time, time * 2.0, time * 3.0];
    frame.sin_time = phases.map(f32::sin);
    frame.cos_time = phases.map(f32::cos);
    let rate = if delta_time > 0.0 { 1.0 / delta_time } else { 0.0 };
    frame.delta_time = [delta_time, rate, delta_time, rate];
    frame.reflection_decode = [1.0, 1.0, 0.0, 0.0];
    write_ambient(frame, scene.ambient, space);

    let Some(fog) = scene.fog else { return Ok(()) };
    let exponential = |density: f32| [density / LN_2.sqrt(), density / LN_2, 0.0, 0.0];
    frame.fog_color = color(fog.color, space).into();
    (frame.fog_mode[0], frame.fog_params) = match fog.mode {
        FogMode::Linear { start, end } if start == end => {
            return Err(Error::Scene("linear fog must end elsewhere than it starts".to_owned()));
        }
        FogMode::Linear { start, end } => {
            (1.0, [0.0, 0.0, 1.0 / (start - end), end / (end - start)])
        }
        FogMode::Exponential { density } => (2.0, exponential(density)),
        FogMode::ExponentialSquared { density } => (3.0, exponential(density)),
    };
    Ok(())
}

fn write_ambient(frame: &mut Frame, ambient: Ambient, space: ColorSpace) {
    let colors = match ambient {
        Ambient::None => [[0.0; 3]; 3],
        Ambient::Flat(color) => [color; 3],
        Ambient::Gradient { sky, equator, ground } => [sky, equator, ground],
    };
    [frame.ambient_sky, frame.ambient_equator, frame.ambient_ground] =
        colors.map(|rgb| color(rgb, space).into());
    frame.half_ambient = frame.ambient_sky.map(|channel| channel / 2.0);

    // The harmonics, which are linear in any project, give equator + slope·y + bend·y².
    // They have no term for y², but on a unit sphere it is (1 − z² − (x² − y²)) / 2.
    let [sky, equator, ground] = colors.map(|rgb| color(rgb, ColorSpace::Linear));
    let (slope, bend) = ((sky - ground) / 2.0, (sky + ground) / 2.0 - equator);
    [frame.sh_ar, frame.sh_ag, frame.sh_ab] =
        [0, 1, 2].map(|channel| [0.0, slope[channel], 0.0, (equator + bend / 2.0)[channel]]);
    [frame.sh_br, frame.sh_bg, frame.sh_bb] =
        [0, 1, 2].map(|channel| [0.0, 0.0, -bend[channel] / 2.0, 0.0]);
    frame.sh_c = (-bend / 2.0).with_w(1.0).into();
}

fn color(rgb: [f32; 3], space: ColorSpace) -> Vec4 {
    match space {
        ColorSpace::Linear => Vec3::from(rgb.map(srgb_to_linear)).extend(1.0),
        ColorSpace::Gamma => Vec3::from(rgb).extend(1.0),
    }
}
