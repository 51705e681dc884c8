//! From a camera to the matrices that Unity gives on Direct3D when it draws into a texture.

use std::f32::consts::PI;

use glam::{Mat4, Vec2, Vec3, Vec4};

use super::{Camera, Conventions, DepthRange, Error, Matrix, Projection, Result};
use crate::interface::engine::Frame;

/// A camera or a light's view, in Unity's world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Eye {
    /// With +z forward.
    pub to_world: Mat4,
    /// Half the view's width and height: at a distance of 1, unless it is orthographic.
    pub extent: Vec2,
    pub orthographic: bool,
    pub near: f32,
    pub far: f32,
}

impl Camera {
    /// From the host's world to clip space. Geometry of the host's that is drawn with this matrix
    /// lines up with the effects, in depth too.
    pub fn view_projection(&self, conventions: Conventions, size: [u32; 2]) -> Result<Matrix> {
        let eye = Eye::of(self, conventions, size)?;
        let [scale, offset] = eye.depth_mapping(conventions.depth);
        let mut boundary = Mat4::from_scale(Vec3::new(1.0, -1.0, scale));
        boundary.w_axis.z = offset;
        let to_unity = Mat4::from_scale(conventions.vector([1.0; 3]));
        Ok((boundary * eye.view_projection() * to_unity).to_cols_array())
    }
}

impl Eye {
    pub fn of(camera: &Camera, conventions: Conventions, size: [u32; 2]) -> Result<Self> {
        let Camera { near, far, .. } = *camera;
        let aspect = size[0] as f32 / size[1] as f32;
        let (extent, orthographic, valid_lens) = match camera.projection {
            Projection::Perspective { fov_y } => {
                (Vec2::new(aspect, 1.0) * (fov_y / 2.0).tan(), false, 0.0 < fov_y && fov_y < PI)
            }
            Projection::Orthographic { half_height, half_width } => {
                let extent = Vec2::new(half_width.unwrap_or(half_height * aspect), half_height);
                (extent, true, extent.min_element() > 0.0)
            }
        };
        let position = conventions.vector(camera.position);
        let problem = match conventions.vector(camera.forward).try_normalize() {
            None => "the camera looks in no direction",
            Some(_) if !position.is_finite() => "the camera's position is not finite",
            Some(_) if !valid_lens || !extent.is_finite() => {
                "the camera needs a size above 0, or a field of view between 0 and π radians"
            }
            Some(_)
                if !(near < far && (far - near).is_finite() && (orthographic || near > 0.0)) =>
            {
                "the camera needs finite planes with 0 < near < far"
            }
            Some(forward) => {
                let to_world = look(position, forward, conventions.vector(camera.up));
                return Ok(Self { to_world, extent, orthographic, near, far });
            }
        };
        Err(Error::Scene(problem.to_owned()))
    }

    pub fn position(&self) -> Vec3 {
        self.to_world.w_axis.truncate()
    }

    /// Unity's view space looks down −z.
    pub fn view(&self) -> Mat4 {
        Mat4::from_scale(Vec3::new(1.0, 1.0, -1.0)) * self.to_world.inverse()
    }

    /// With y flipped, and depth from 1 at the near plane to 0 at the far one.
    pub fn projection(&self) -> Mat4 {
        let Self { near, far, .. } = *self;
        let (x, y) = (Vec4::X / self.extent.x, Vec4::NEG_Y / self.extent.y);
        let range = far - near;
        match self.orthographic {
            true => Mat4::from_cols(x, y, Vec4::Z / range, Vec4::new(0.0, 0.0, far / range, 1.0)),
            false => {
                let z = Vec4::new(0.0, 0.0, near / range, -1.0);
                Mat4::from_cols(x, y, z, Vec4::Z * (near * far / range))
            }
        }
    }

    pub fn view_projection(&self) -> Mat4 {
        self.projection() * self.view()
    }

    /// The a and b for which the host's clip z is a·z + b·w of Unity's.
    pub fn depth_mapping(&self, depth: DepthRange) -> [f32; 2] {
        let infinite = matches!(depth, DepthRange::StandardInfinite | DepthRange::ReversedInfinite);
        let at_far = if infinite && !self.orthographic { self.near / self.far } else { 0.0 };
        match depth.is_reversed() {
            true => [1.0 - at_far, at_far],
            false => [at_far - 1.0, 1.0 - at_far],
        }
    }

    /// Sets the matrices that vertices go through. A shadow pass changes only these.
    pub fn write_view(&self, frame: &mut Frame) {
        let (view, projection) = (self.view(), self.projection());
        let (inverse_view, inverse_projection) = (view.inverse(), projection.inverse());
        frame.view = view.to_cols_array();
        frame.inverse_view = inverse_view.to_cols_array();
        frame.projection = projection.to_cols_array();
        frame.inverse_projection = inverse_projection.to_cols_array();
        frame.view_projection = (projection * view).to_cols_array();
        frame.inverse_view_projection = (inverse_view * inverse_projection).to_cols_array();
    }

    /// Sets every value that describes the camera.
    pub fn write_camera(&self, frame: &mut Frame, size: [u32; 2]) {
        self.write_view(frame);
        let Self { near, far, extent, .. } = *self;
        let [width, height] = size.map(|side| side as f32);
        frame.camera_position = self.to_world.w_axis.into();
        frame.projection_params = [-1.0, near, far, 1.0 / far];
        frame.screen_params = [width, height, 1.0 + 1.0 / width, 1.0 + 1.0 / height];
        // An orthographic camera may have its near plane at 0.
        let divisor = if near == 0.0 { 1e-6 } else { near };
        frame.z_buffer_params = [far / divisor - 1.0, 1.0, 1.0 / divisor - 1.0 / far, 1.0 / far];
        frame.ortho_params = [extent.x, extent.y, 0.0, f32::from(self.orthographic)];
        frame.camera_to_world = self.to_world.to_cols_array();
        frame.world_to_camera = self.to_world.inverse().to_cols_array();

        // These are in OpenGL's form on every platform: upright, with depth from −1 to 1.
        let mut to_open_gl = Mat4::from_scale(Vec3::new(1.0, -1.0, -2.0));
        to_open_gl.w_axis.z = 1.0;
        let projection = to_open_gl * self.projection();
        frame.camera_projection = projection.to_cols_array();
        frame.inverse_camera_projection = projection.inverse().to_cols_array();
        let clip = projection * self.view();
        frame.clip_planes = std::array::from_fn(|index| {
            let plane = clip.row(3) + clip.row(index / 2) * [1.0, -1.0][index % 2];
            (plane / plane.truncate().length()).into()
        });
    }
}

/// The transform that turns +z to the unit vector `forward`, and +y toward `up` if it can.
pub(super) fn look(position: Vec3, forward: Vec3, up: Vec3) -> Mat4 {
    let sideways = |up: Vec3| Some(up.cross(forward)).filter(|side| side.length_squared() > 1e-12);
    let right = sideways(up).or(sideways(Vec3::Z)).unwrap_or(Vec3::X).normalize();
    let [x, y, z] = [right, forward.cross(right), forward].map(|axis| axis.extend(0.0));
    Mat4::from_cols(x, y, z, position.extend(1.0))
}
