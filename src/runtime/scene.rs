//! What the host describes: its conventions, camera, lights and objects.
//!
//! Positions and directions are in the host's world. Colours are sRGB, as Unity's inspector shows them.

use glam::{Mat4, Vec3, Vec4};

use super::{ColorSpace, Effect, Matrix, Mesh, Result, Shader, Texture};

/// Later queues are drawn after the sky, from back to front.
pub(super) const LAST_OPAQUE_QUEUE: i32 = 2500;

/// How the host's world differs from Unity's. Shaders see Unity's, whatever these are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Conventions {
    /// Whether +z points out of the screen when +x is right and +y up, with counter-clockwise
    /// front faces. Otherwise it points into the screen, and front faces are clockwise.
    pub right_handed: bool,
    /// Whether mesh UVs start at a texture's top left, and not its bottom left.
    pub uv_top_left: bool,
    /// What the host's depth buffer holds.
    pub depth: DepthRange,
    /// The colour space that the shaders were converted for.
    pub color_space: ColorSpace,
}

impl Conventions {
    /// Unity's own: left-handed, UVs from the bottom left, reversed depth.
    pub const UNITY: Self = Self {
        right_handed: false,
        uv_top_left: false,
        depth: DepthRange::Reversed,
        color_space: ColorSpace::Linear,
    };
    /// Those of glTF and most wgpu programs: right-handed, UVs from the top left, depth from 0 to 1.
    pub const RIGHT_HANDED: Self = Self {
        right_handed: true,
        uv_top_left: true,
        depth: DepthRange::Standard,
        color_space: ColorSpace::Linear,
    };

    pub(super) fn z_sign(self) -> f32 {
        if self.right_handed { -1.0 } else { 1.0 }
    }

    /// A point or direction in Unity's world.
    pub(super) fn vector(self, [x, y, z]: [f32; 3]) -> Vec3 {
        Vec3::new(x, y, z * self.z_sign())
    }

    /// An object's transform in Unity's world.
    pub(super) fn transform(self, transform: &Matrix) -> Mat4 {
        let Mat4 { x_axis, y_axis, z_axis, w_axis } = Mat4::from_cols_array(transform);
        let mirror = Vec4::new(1.0, 1.0, self.z_sign(), 1.0);
        let z_axis = z_axis * self.z_sign();
        Mat4::from_cols(x_axis * mirror, y_axis * mirror, z_axis * mirror, w_axis * mirror)
    }
}

impl Default for Conventions {
    fn default() -> Self {
        Self::UNITY
    }
}

/// What a depth buffer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DepthRange {
    /// 0 at the near plane and 1 at the far one.
    Standard,
    /// 1 at the near plane and 0 at the far one.
    Reversed,
    /// 0 at the near plane and 1 at infinity.
    StandardInfinite,
    /// 1 at the near plane and 0 at infinity.
    ReversedInfinite,
}

impl DepthRange {
    /// The value to clear the depth buffer to.
    pub fn farthest(self) -> f32 {
        f32::from(!self.is_reversed())
    }

    pub(super) fn is_reversed(self) -> bool {
        matches!(self, Self::Reversed | Self::ReversedInfinite)
    }
}

/// Everything that Unity's built-in variables are computed from, apart from an object's transform.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// The camera.
    pub camera: Camera,
    /// Seconds since the start.
    pub time: f32,
    /// Seconds since the last frame.
    pub delta_time: f32,
    /// The lights. The first directional one is the main light.
    pub lights: Vec<Light>,
    /// The light that comes from all around.
    pub ambient: Ambient,
    /// The fog.
    pub fog: Option<Fog>,
    /// The cube map that glossy surfaces reflect, blurrier at each of its first seven mip levels.
    pub reflection: Option<Texture>,
}

/// A camera. Its aspect ratio is the target's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it is.
    pub position: [f32; 3],
    /// The direction in which it looks.
    pub forward: [f32; 3],
    /// Roughly, the direction of the picture's top.
    pub up: [f32; 3],
    /// Its lens.
    pub projection: Projection,
    /// The distance to the near plane.
    pub near: f32,
    /// The distance to the far plane. Shaders need one even if the host's depth is infinite.
    pub far: f32,
}

impl Camera {
    /// An upright camera with Unity's default lens: 60°, from 0.3 to 1000.
    pub fn looking_at(position: [f32; 3], target: [f32; 3]) -> Self {
        Self {
            position,
            forward: (Vec3::from(target) - Vec3::from(position)).into(),
            up: [0.0, 1.0, 0.0],
            projection: Projection::default(),
            near: 0.3,
            far: 1000.0,
        }
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::looking_at([0.0, 0.0, -10.0], [0.0; 3])
    }
}

/// A camera's lens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Farther things look smaller.
    Perspective {
        /// The vertical field of view in radians.
        fov_y: f32,
    },
    /// Distance does not change size.
    Orthographic {
        /// Half the height of the view, which Unity calls its size.
        half_height: f32,
        /// Half its width, or `None` to follow the target's aspect ratio.
        half_width: Option<f32>,
    },
}

impl Default for Projection {
    fn default() -> Self {
        Self::Perspective { fov_y: 60f32.to_radians() }
    }
}

/// A light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Its shape and place.
    pub kind: LightKind,
    /// Its colour.
    pub color: [f32; 3],
    /// What multiplies the colour, after decoding.
    pub intensity: f32,
    /// Its shadows.
    pub shadows: Option<Shadows>,
}

impl Light {
    /// A white light that shines along `direction`.
    pub fn directional(direction: [f32; 3]) -> Self {
        Self::white(LightKind::Directional { direction })
    }

    /// A white point light.
    pub fn point(position: [f32; 3], range: f32) -> Self {
        Self::white(LightKind::Point { position, range })
    }

    /// A white spot light, with the whole cone's `angle` in radians.
    pub fn spot(position: [f32; 3], direction: [f32; 3], range: f32, angle: f32) -> Self {
        Self::white(LightKind::Spot { position, direction, range, angle })
    }

    /// The same light, with default shadows.
    pub fn with_shadows(self) -> Self {
        Self { shadows: Some(Shadows::default()), ..self }
    }

    fn white(kind: LightKind) -> Self {
        Self { kind, color: [1.0; 3], intensity: 1.0, shadows: None }
    }
}

impl Default for Light {
    fn default() -> Self {
        Self::directional([0.0, -1.0, 0.0])
    }
}

/// A light's shape and place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightKind {
    /// Parallel rays.
    Directional {
        /// The direction in which they travel.
        direction: [f32; 3],
    },
    /// Rays from one point.
    Point {
        /// That point.
        position: [f32; 3],
        /// The distance at which the light has faded to nothing.
        range: f32,
    },
    /// A cone of rays.
    Spot {
        /// Its tip.
        position: [f32; 3],
        /// Its axis.
        direction: [f32; 3],
        /// The distance at which the light has faded to nothing.
        range: f32,
        /// The whole cone's angle in radians.
        angle: f32,
    },
}

/// How a light casts shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadows {
    /// How much light a shadow takes away, from 0 to 1.
    pub strength: f32,
    /// How far casters move away from the light, in texels of the shadow map.
    pub depth_bias: f32,
    /// How far casters shrink along their normals, in texels of the shadow map.
    pub normal_bias: f32,
}

impl Default for Shadows {
    fn default() -> Self {
        Self { strength: 1.0, depth_bias: 1.0, normal_bias: 1.0 }
    }
}

/// The light that comes from all around.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Ambient {
    /// None.
    #[default]
    None,
    /// The same colour from every side.
    Flat([f32; 3]),
    /// A blend of three colours.
    Gradient {
        /// What a surface gets that faces up.
        sky: [f32; 3],
        /// What an upright surface gets.
        equator: [f32; 3],
        /// What a surface gets that faces down.
        ground: [f32; 3],
    },
}

/// Fog.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// Its colour.
    pub color: [f32; 3],
    /// How it thickens with depth.
    pub mode: FogMode,
}

impl Default for Fog {
    fn default() -> Self {
        Self { color: [0.5; 3], mode: FogMode::ExponentialSquared { density: 0.01 } }
    }
}

/// How fog thickens with the depth z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FogMode {
    /// Evenly between two depths.
    Linear {
        /// Where it begins.
        start: f32,
        /// Where it hides everything.
        end: f32,
    },
    /// e^(−density·z) of a surface's colour is left.
    Exponential {
        /// The density.
        density: f32,
    },
    /// e^(−(density·z)²) of a surface's colour is left.
    ExponentialSquared {
        /// The density.
        density: f32,
    },
}

/// Something to draw.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    /// Its material.
    pub effect: &'a dyn Effect,
    /// Its mesh.
    pub mesh: &'a Mesh,
    /// From the mesh's space to the world.
    pub transform: Matrix,
    /// How many instances to draw. They differ only in `SV_InstanceID`.
    pub instances: u32,
    /// Whether it is drawn into shadow maps, if its shader has a caster.
    pub casts_shadows: bool,
}

impl<'a> Object<'a> {
    /// One instance at the origin, casting shadows.
    pub fn new(effect: &'a dyn Effect, mesh: &'a Mesh) -> Self {
        let transform = Mat4::IDENTITY.to_cols_array();
        Self { effect, mesh, transform, instances: 1, casts_shadows: true }
    }

    /// The same object, with this transform.
    pub fn at(self, transform: Matrix) -> Self {
        Self { transform, ..self }
    }

    pub(super) fn queue(&self, shader: &Shader) -> i32 {
        self.effect.queue().unwrap_or(shader.interface().queue)
    }

    pub(super) fn is_opaque(&self) -> Result<bool> {
        Ok(self.queue(self.effect.shader()?) <= LAST_OPAQUE_QUEUE)
    }

    /// The centre and radius of a sphere around it in Unity's world, if one is known.
    pub(super) fn bounds(&self, conventions: Conventions) -> Option<(Vec3, f32)> {
        let bounds = self.mesh.buffers.bounds.filter(|_| self.instances == 1)?;
        let (center, radius) = bounds.transformed(Mat4::from_cols_array(&self.transform));
        Some((conventions.vector(center.into()), radius))
    }

    /// Its middle in Unity's world.
    pub(super) fn center(&self, conventions: Conventions) -> Vec3 {
        let [.., x, y, z, _] = self.transform;
        self.bounds(conventions).map_or(conventions.vector([x, y, z]), |(center, _)| center)
    }
}
