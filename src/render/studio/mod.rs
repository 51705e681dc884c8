//! The studio: a camera, lights, a sky, a floor and a few props, all sized to the subject.

use std::sync::OnceLock;

use glam::{EulerRot, Mat4, Quat, Vec3, vec3};

use super::{
    Result, Setup, Shape,
    placeholder::{GROUND, HORIZON, StandIn, ZENITH},
    stock::Stock,
    subject::{self, Subject},
};
use crate::{
    Converter,
    interface::{
        BlendFactor, ColorSpace, Compare, Interface, Setting, TextureDimension,
        engine::EngineTexture,
    },
    runtime::{
        Ambient, Camera, Light, Material, Mesh, MeshData, Object, Projection, Runtime, Scene,
        Shader, Texture,
    },
};

/// Where the studio's camera stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// Its turn about the subject, in degrees. At zero it looks along +z.
    pub yaw: f32,
    /// How far it looks down, in degrees.
    pub pitch: f32,
    /// Its distance, as a multiple of the subject's size.
    pub distance: f32,
}

impl Orbit {
    pub(super) fn fitting(subject: Subject, shape: &Shape) -> Self {
        let (yaw, pitch, distance) = match (subject, shape) {
            (Subject::Sky, _) => (0.0, -8.0, 6.0),
            (Subject::ImageEffect, _) => (0.0, 14.0, 3.8),
            (_, Shape::Quad) => (0.0, 0.0, 1.6),
            (Subject::Map, Shape::Plane) => (0.0, 70.0, 4.1),
            (_, Shape::Plane) => (20.0, 32.0, 3.2),
            (_, Shape::Cube) => (30.0, 20.0, 3.1),
            _ => (0.0, 14.0, 2.4),
        };
        Self { yaw, pitch, distance }
    }
}

/// The box around the subject.
#[derive(Clone, Copy)]
struct Bounds {
    centre: Vec3,
    /// The length that everything in the studio is a multiple of.
    unit: f32,
    floor: f32,
}

impl Bounds {
    fn of(mesh: &MeshData, shape: &Shape) -> Self {
        let points = mesh.positions.iter().map(|&position| Vec3::from(position));
        let (low, high) = points
            .fold((Vec3::MAX, Vec3::MIN), |(low, high), point| (low.min(point), high.max(point)));
        // A plane is wide and has things standing in it, rather than beside it.
        let share = if *shape == Shape::Plane { 0.4 } else { 1.0 };
        let unit = (high - low).max_element().max(1e-4) * share;
        Self { centre: low.midpoint(high), unit, floor: low.y - 0.2 * unit }
    }

    /// The place at this offset, in units, from the spot on the floor below the subject.
    fn above_floor(self, offset: Vec3) -> Vec3 {
        self.centre.with_y(self.floor) + offset * self.unit
    }
}

/// Something that the studio draws with a shader of its own.
struct Prop {
    material: Material,
    mesh: Mesh,
    transform: Mat4,
    casts_shadows: bool,
}

/// A painted block or ball: whether it is a ball, its centre above the floor, its size, its colour.
type Toy = (bool, Vec3, Vec3, Vec3);

const RED: Vec3 = vec3(0.86, 0.3, 0.24);
const GREEN: Vec3 = vec3(0.35, 0.68, 0.38);
const BLUE: Vec3 = vec3(0.25, 0.48, 0.85);
const YELLOW: Vec3 = vec3(0.97, 0.8, 0.3);

/// What shows through a subject, or gives an image effect something to work on.
const BEHIND: [Toy; 3] = [
    (false, vec3(-0.55, 0.65, 1.2), vec3(0.3, 1.3, 0.3), BLUE),
    (false, vec3(0.6, 0.25, 1.0), vec3(0.5, 0.5, 0.5), GREEN),
    (true, vec3(0.6, 0.72, 1.0), vec3(0.44, 0.44, 0.44), YELLOW),
];
/// What stands in the subject's place under an image effect.
const CENTREPIECE: [Toy; 3] = [
    (true, vec3(0.0, 0.45, -0.2), vec3(0.9, 0.9, 0.9), RED),
    (false, vec3(-0.8, 0.16, -0.5), vec3(0.32, 0.32, 0.32), vec3(1.0, 1.0, 1.0)),
    (false, vec3(1.3, 0.8, 3.5), vec3(0.5, 1.6, 0.5), vec3(0.62, 0.4, 0.75)),
];
/// What breaks the surface of water.
const ISLANDS: [Toy; 2] = [
    (true, vec3(-0.4, 0.1, 0.2), vec3(0.7, 0.6, 0.7), YELLOW),
    (false, vec3(0.5, 0.2, 0.45), vec3(0.3, 0.5, 0.3), RED),
];
/// What a subject that reads the depth of other things meets.
const TOUCHING: Toy = (false, vec3(0.3, 0.25, 0.0), vec3(0.5, 0.5, 0.5), RED);
/// What hides part of a subject that shows through walls.
const IN_FRONT: Toy = (false, vec3(-0.25, 0.55, -0.75), vec3(0.3, 1.1, 0.06), BLUE);

pub(super) struct Studio {
    bounds: Bounds,
    field_of_view: f32,
    shadows: bool,
    color_space: ColorSpace,
    reflection: Option<Texture>,
    props: Vec<Prop>,
}

impl Studio {
    pub fn new(
        runtime: &Runtime,
        stock: &Stock,
        interface: &Interface,
        subject: Subject,
        (shape, mesh): (&Shape, &MeshData),
        setup: &Setup,
    ) -> Result<Self> {
        let reflection = interface
            .reads(EngineTexture::Reflection)
            .then(|| stock.texture(runtime, StandIn::Surroundings(TextureDimension::Cube), 128));
        let mut studio = Self {
            bounds: Bounds::of(mesh, shape),
            field_of_view: if subject == Subject::Sky { 75.0 } else { 40.0 },
            shadows: setup.shadows,
            color_space: interface.color_space,
            reflection: reflection.transpose()?,
            props: Vec::new(),
        };
        if subject != Subject::Sky
            && (setup.background.is_none() || subject == Subject::ImageEffect)
        {
            let cube = Mesh::new(runtime, &MeshData::cube())?;
            let [sky, matte] = shaders(interface.color_space)?;
            if setup.background.is_none() {
                studio.add_sky(sky, &cube, interface)?;
                studio.add_floor(matte, &cube)?;
            }
            for (round, place, size, color) in toys(interface, subject, shape) {
                studio.props.push(Prop {
                    material: studio.paint(matte, color)?,
                    mesh: if round {
                        Mesh::new(runtime, &MeshData::sphere())?
                    } else {
                        cube.clone()
                    },
                    transform: Mat4::from_scale_rotation_translation(
                        size * studio.bounds.unit,
                        Quat::from_rotation_y(0.5),
                        studio.bounds.above_floor(place),
                    ),
                    casts_shadows: true,
                });
            }
        }
        Ok(studio)
    }

    fn add_sky(&mut self, shader: &Shader, cube: &Mesh, subject: &Interface) -> Result<()> {
        let mut material = Material::new(shader);
        material.set("_Zenith", ZENITH.extend(1.0).to_array())?;
        material.set("_Horizon", HORIZON.extend(1.0).to_array())?;
        material.set("_Stencil", f32::from(awaited_stencil(subject).unwrap_or(0)))?;
        material.set_queue(i32::MIN);
        let (mesh, transform) = (cube.clone(), Mat4::IDENTITY);
        self.props.push(Prop { material, mesh, transform, casts_shadows: false });
        Ok(())
    }

    fn add_floor(&mut self, shader: &Shader, cube: &Mesh) -> Result<()> {
        let mut material = self.paint(shader, GROUND)?;
        material.set("_Chequer", 0.09)?;
        let transform = Mat4::from_translation(self.bounds.above_floor(vec3(0.0, -0.005, 0.0)))
            * Mat4::from_scale(vec3(30.0, 0.01, 30.0) * self.bounds.unit);
        self.props.push(Prop { material, mesh: cube.clone(), transform, casts_shadows: false });
        Ok(())
    }

    fn paint(&self, shader: &Shader, color: Vec3) -> Result<Material> {
        let mut material = Material::new(shader);
        material.set("_Color", color.extend(1.0).to_array())?;
        material.set("_Horizon", HORIZON.extend(1.0).to_array())?;
        material.set("_Unit", self.bounds.unit)?;
        material.set_queue(i32::MIN + 1);
        Ok(material)
    }

    pub fn objects(&self) -> impl Iterator<Item = Object<'_>> {
        self.props.iter().map(|prop| Object {
            casts_shadows: prop.casts_shadows,
            ..Object::new(&prop.material, &prop.mesh).at(prop.transform.to_cols_array())
        })
    }

    /// The camera and the lights, for a picture this many times as wide as it is high.
    pub fn scene(&self, orbit: Orbit, aspect: f32) -> Scene {
        let Bounds { centre, unit, .. } = self.bounds;
        let turn =
            Quat::from_euler(EulerRot::YXZ, orbit.yaw.to_radians(), orbit.pitch.to_radians(), 0.0);
        let position = centre - turn * Vec3::Z * orbit.distance * unit;
        // A tall picture keeps the width of a square one in view.
        let half_height = (self.field_of_view.to_radians() / 2.0).tan() / aspect.min(1.0);

        // In gamma space lights add up to far more, and would wash out anything pale.
        let intensity = if self.color_space == ColorSpace::Gamma { 0.68 } else { 1.0 };
        let dimmed = |color: [f32; 3]| color.map(|channel| channel * intensity);
        let sun = Light {
            intensity,
            color: [1.0, 0.97, 0.91],
            ..Light::directional(vec3(0.5, -0.72, 0.48).normalize().into())
        };
        let lamp = Light {
            intensity: intensity * intensity,
            color: [0.6, 0.75, 1.0],
            ..Light::point((centre + vec3(1.1, 0.3, -0.5) * unit).into(), 4.0 * unit)
        };
        Scene {
            camera: Camera {
                projection: Projection::Perspective { fov_y: 2.0 * half_height.atan() },
                near: 0.1 * unit,
                far: (20.0 + orbit.distance) * unit,
                ..Camera::looking_at(position.into(), centre.into())
            },
            lights: vec![if self.shadows { sun.with_shadows() } else { sun }, lamp],
            ambient: Ambient::Gradient {
                sky: dimmed([0.45, 0.5, 0.58]),
                equator: dimmed([0.38, 0.39, 0.42]),
                ground: dimmed([0.26, 0.25, 0.24]),
            },
            reflection: self.reflection.clone(),
            ..Scene::default()
        }
    }
}

/// Makes one of Unity's primitives show a shader better.
pub(super) fn dress(mesh: &mut MeshData, shape: &Shape, interface: &Interface) {
    // As Unity makes it, the plane shows its texture upside down to a camera that looks along +z.
    if *shape == Shape::Plane {
        let turn = |vector: &mut [f32]| [vector[0], vector[2]] = [-vector[0], -vector[2]];
        mesh.positions.iter_mut().for_each(|position| turn(position));
        mesh.tangents.iter_mut().for_each(|tangent| turn(tangent));
    }
    // TextMesh Pro keeps a letter's scale in the second UV set, and divides by it.
    if *shape == Shape::Quad && interface.property("_GradientScale").is_some() {
        mesh.uvs.push(vec![[0.0, 0.02]; mesh.positions.len()]);
    }
    if !matches!(shape, Shape::File(_)) && subject::wants_vertex_colors(interface) {
        let color = |&[x, y, _]: &[f32; 3]| {
            let lobes = vec3(0.4 - 1.2 * x - 0.7 * y, 0.4 + 1.2 * x - 0.7 * y, 0.2 + 1.4 * y);
            lobes.clamp(Vec3::ZERO, Vec3::ONE).extend(1.0).into()
        };
        mesh.colors = mesh.positions.iter().map(color).collect();
    }
}

/// Blend factors that have no property would all be zero, and draw black.
pub(super) fn blend_as_scripts_would(
    material: &mut Material,
    interface: &Interface,
    setup: &Setup,
) -> Result<()> {
    for target in subject::visible_passes(interface).filter_map(|pass| pass.state.targets.first()) {
        let factors = [
            (&target.color.source, BlendFactor::One),
            (&target.color.destination, BlendFactor::OneMinusSrcAlpha),
        ];
        for (factor, usual) in factors {
            if let Setting::Property { property: name } = factor
                && interface.property(name).is_none()
                && setup.values.iter().all(|(given, _)| given != name)
            {
                material.set(name, f32::from(usual as u8))?;
            }
        }
    }
    Ok(())
}

fn toys(interface: &Interface, subject: Subject, shape: &Shape) -> Vec<Toy> {
    if subject == Subject::ImageEffect {
        return [BEHIND, CENTREPIECE].concat();
    }
    let mut toys = Vec::new();
    let stands_alone =
        matches!(subject, Subject::Sprite | Subject::Particle | Subject::Artwork | Subject::Map);
    if subject::is_see_through(interface) && !stands_alone {
        toys.extend_from_slice(if *shape == Shape::Plane { &ISLANDS } else { &BEHIND });
    }
    if subject::reads_depth(interface) && *shape != Shape::Plane && subject != Subject::Particle {
        toys.push(TOUCHING);
    }
    let shows_when_hidden = subject::visible_passes(interface).any(|pass| {
        let test = subject::default_state(interface, &pass.state.depth_test);
        matches!(test, Some(Compare::Greater | Compare::GEqual))
    });
    toys.extend(shows_when_hidden.then_some(IN_FRONT));
    toys
}

/// The value that a shader expects some mask to have left in the stencil buffer.
fn awaited_stencil(interface: &Interface) -> Option<u8> {
    let stencil = subject::visible_passes(interface).next()?.state.stencil.as_ref()?;
    let reference = subject::default_state(interface, &stencil.reference)?;
    match subject::default_state(interface, &stencil.front.compare)? {
        Compare::Equal | Compare::LEqual => Some(reference),
        Compare::Less | Compare::NotEqual => Some(reference.wrapping_add(1)),
        _ => None,
    }
}

/// The sky's shader and the props', converted once for each colour space.
fn shaders(color_space: ColorSpace) -> Result<&'static [Shader; 2]> {
    static CONVERTED: [OnceLock<[Shader; 2]>; 2] = [OnceLock::new(), OnceLock::new()];
    let converted = &CONVERTED[color_space as usize];
    if let Some(shaders) = converted.get() {
        return Ok(shaders);
    }
    let converter = Converter::new().color_space(color_space);
    let convert = |name: &str, text: &str| -> Result<Shader> {
        let compiled = converter.convert_text(name, text)?.compiled;
        Ok(Shader::new(compiled.interface, compiled.modules)?)
    };
    let sky = convert("Sky.shader", include_str!("Sky.shader"))?;
    let matte = convert("Matte.shader", include_str!("Matte.shader"))?;
    Ok(converted.get_or_init(|| [sky, matte]))
}
