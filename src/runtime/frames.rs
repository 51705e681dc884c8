//! The frame uniforms of one batch: one scene, in a version for each light and kind of draw.

use glam::{Mat4, Vec2, Vec4};
use rustc_hash::FxHashMap;

use super::{
    Conventions, DepthRange, Object, Result, Scene,
    camera::Eye,
    commands::Commands,
    gpu::Gpu,
    lighting::{Lamp, write_light_arrays, write_surroundings},
};
use crate::interface::engine::{Frame, MAX_LIGHTS};

/// Which version of the frame a draw sees.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Version {
    /// With one of [`Frames::lamps`] as the light of the pass.
    Light(usize),
    /// With the main light, and one of [`Frames::choices`] in the arrays.
    Among(usize),
    /// For the sky, which lies on the far plane.
    Sky,
    /// For an image effect that projects a unit quad onto the screen.
    Quad,
    /// For an image effect that makes its own clip positions.
    Screen,
}

/// Where each version of the frame has been written.
#[derive(Default)]
pub(super) struct Written {
    /// That with the main light, which nearly every draw sees.
    main: Option<u32>,
    others: FxHashMap<Version, u32>,
}

impl Written {
    #[inline]
    pub fn offset(&mut self, version: Version, write: impl FnOnce() -> u32) -> u32 {
        match version {
            Version::Light(0) => *self.main.get_or_insert_with(write),
            _ => self.other_offset(version, write),
        }
    }

    #[inline(never)]
    fn other_offset(&mut self, version: Version, write: impl FnOnce() -> u32) -> u32 {
        *self.others.entry(version).or_insert_with(write)
    }

    pub fn clear(&mut self) {
        self.main = None;
        self.others.clear();
    }
}

pub(super) struct Frames {
    /// With the camera and the surroundings, but no light.
    pub base: Frame,
    pub eye: Eye,
    /// The main light first.
    pub lamps: Vec<Lamp>,
    /// The sets of other lights that objects have been given, where not all fit.
    choices: Vec<[usize; MAX_LIGHTS]>,
    choice_indices: FxHashMap<[usize; MAX_LIGHTS], usize>,
    depth: DepthRange,
}

impl Frames {
    pub fn new(
        scene: &Scene,
        conventions: Conventions,
        size: [u32; 2],
        depth: DepthRange,
    ) -> Result<Self> {
        let eye = Eye::of(&scene.camera, conventions, size)?;
        let [scale, offset] = eye.depth_mapping(depth);
        let host = [scale, offset, conventions.z_sign(), conventions.uv_top_left.into()];
        let mut base = Frame { host, ..Frame::default() };
        eye.write_camera(&mut base, size);
        write_surroundings(&mut base, scene, conventions.color_space)?;
        let (choices, choice_indices) = Default::default();
        Ok(Self {
            base,
            eye,
            lamps: Lamp::all(scene, conventions)?,
            choices,
            choice_indices,
            depth,
        })
    }

    /// The version for a pass that sees the main light and, at once, as many others as fit.
    #[inline]
    pub fn around(&mut self, object: &Object, gpu: &Gpu) -> Version {
        match self.lamps.len() <= 1 + MAX_LIGHTS {
            true => Version::Light(0),
            false => Version::Among(self.choose(object, gpu.conventions)),
        }
    }

    #[inline(never)]
    fn choose(&mut self, object: &Object, conventions: Conventions) -> usize {
        let center = object.center(conventions);
        let importance = |&index: &usize| self.lamps[index].importance(center);
        let mut others: Vec<_> = (1..self.lamps.len()).collect();
        others.select_nth_unstable_by(MAX_LIGHTS, |a, b| importance(b).total_cmp(&importance(a)));
        others[..MAX_LIGHTS].sort_unstable();
        let choice = std::array::from_fn(|index| others[index]);
        *self.choice_indices.entry(choice).or_insert_with(|| {
            self.choices.push(choice);
            self.choices.len() - 1
        })
    }

    /// Appends a version to the commands' uniforms, and gives its offset.
    #[cold]
    pub fn write(&self, version: Version, gpu: &Gpu, commands: &mut Commands) -> u32 {
        let mut frame = self.base;
        let (main, others) = (&self.lamps[0], &self.lamps[1..]);
        match version {
            Version::Among(choice) => {
                let chosen = self.choices[choice].map(|index| self.lamps[index]);
                write_light_arrays(&mut frame, main, &chosen);
            }
            _ => write_light_arrays(&mut frame, main, others),
        }
        match version {
            Version::Light(index) => self.lamps[index].write(&mut frame),
            _ => main.write(&mut frame),
        }
        // The sky's and the image effects' meshes are ours, and need no converting.
        match version {
            Version::Light(_) | Version::Among(_) => {}
            Version::Sky => {
                frame.host = [0.0, self.depth.farthest(), 1.0, 0.0];
                self.sky_eye().write_view(&mut frame);
            }
            Version::Screen => frame.host = [0.0, 0.5, 1.0, 0.0],
            Version::Quad => {
                frame.host = [0.0, 0.5, 1.0, 0.0];
                let (x, y) = (Vec4::X * 2.0, Vec4::NEG_Y * 2.0);
                let projection = Mat4::from_cols(x, y, Vec4::ZERO, Vec4::new(-1.0, 1.0, 1.0, 1.0));
                frame.view = Mat4::IDENTITY.to_cols_array();
                frame.projection = projection.to_cols_array();
                frame.view_projection = frame.projection;
            }
        }
        commands.push(gpu, &frame)
    }

    /// Parallel rays would all see the same spot of the sky, so they get Unity's default lens.
    fn sky_eye(&self) -> Eye {
        if !self.eye.orthographic {
            return self.eye;
        }
        let aspect = self.eye.extent.x / self.eye.extent.y;
        let extent = Vec2::new(aspect, 1.0) * 30f32.to_radians().tan();
        Eye { extent, orthographic: false, near: 0.3, far: 1000.0, ..self.eye }
    }
}
