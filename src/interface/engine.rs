//! The values that the engine supplies, under the names that Unity shaders know them by.
//!
//! Everything here is in Unity's conventions: a left-handed world, reversed depth, v up.
//! Names that start with `engine_` are ours, for the HLSL library.

use super::{Texel, TextureDimension};

/// How many lights beside the main one a single pass can see.
pub const MAX_LIGHTS: usize = 8;
/// How many layers the shadow map can have. A point light takes six.
pub const MAX_SHADOW_LAYERS: usize = 16;
/// The keyword set that tells a `ForwardAdd` pass its light's type.
pub const LIGHT_KEYWORDS: [&str; 3] = ["POINT", "DIRECTIONAL", "SPOT"];
/// The keyword set that tells the fog mode, in the order of [`Frame::fog_mode`].
pub const FOG_KEYWORDS: [&str; 4] = ["", "FOG_LINEAR", "FOG_EXP", "FOG_EXP2"];
/// What a `GrabPass` without a name fills, anew for each object.
pub const UNNAMED_GRAB: &str = "_GrabTexture";

/// A `vec4f`.
pub type Vector = [f32; 4];
/// A `mat4x4f`, by columns.
pub type Matrix = [f32; 16];

/// One member of [`Frame`] or [`Object`].
#[derive(Debug, PartialEq, Eq)]
pub struct EngineValue {
    /// Its name in WGSL and Rust.
    pub field: &'static str,
    /// The HLSL uniforms that read it.
    pub names: &'static [&'static str],
    /// Its offset in bytes.
    pub offset: u32,
    /// 4 for a vector, 16 for a matrix.
    pub components: u32,
    /// Its length, if it is an array.
    pub count: Option<u32>,
}

macro_rules! engine_struct {
    ($(#[$doc:meta])* $name:ident {
        $($(#[$about:meta])* $field:ident: $kind:ident $([$count:expr])? = $($unity:ident)|*;)*
    }) => {
        $(#[$doc])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[cfg_attr(feature = "runtime", derive(bytemuck::Pod, bytemuck::Zeroable))]
        pub struct $name {
            $($(#[$about])* $(#[doc = concat!("`", stringify!($unity), "`")])*
            pub $field: engine_struct!(@type $kind $($count)?),)*
        }

        impl $name {
            /// Every member, by rising offset.
            pub const VALUES: &[EngineValue] = &[$(EngineValue {
                field: stringify!($field),
                names: &[$(stringify!($unity)),*],
                offset: std::mem::offset_of!($name, $field) as u32,
                components: size_of::<$kind>() as u32 / 4,
                count: engine_struct!(@count $($count)?),
            }),*];
        }
    };
    (@type $kind:ident) => { $kind };
    (@type $kind:ident $count:expr) => { [$kind; $count] };
    (@count) => { None };
    (@count $count:expr) => { Some($count as u32) };
}

engine_struct! {
    /// The uniforms of one camera (or shadow view) with one light.
    Frame {
        /// The boundary with the host. Its clip z is x·z + y·w of Unity's. z is −1 if meshes are
        /// right-handed, else 1. w is 1 if mesh UVs start at the top, else 0.
        host: Vector = engine_Host;
        time: Vector = _Time;
        sin_time: Vector = _SinTime;
        cos_time: Vector = _CosTime;
        delta_time: Vector = unity_DeltaTime;
        camera_position: Vector = _WorldSpaceCameraPos;
        projection_params: Vector = _ProjectionParams;
        screen_params: Vector = _ScreenParams | _ScaledScreenParams;
        z_buffer_params: Vector = _ZBufferParams;
        ortho_params: Vector = unity_OrthoParams;
        view: Matrix = unity_MatrixV;
        inverse_view: Matrix = unity_MatrixInvV;
        projection: Matrix = glstate_matrix_projection;
        inverse_projection: Matrix = unity_MatrixInvP;
        view_projection: Matrix = unity_MatrixVP;
        inverse_view_projection: Matrix = unity_MatrixInvVP;
        camera_projection: Matrix = unity_CameraProjection;
        inverse_camera_projection: Matrix = unity_CameraInvProjection;
        camera_to_world: Matrix = unity_CameraToWorld | _CameraToWorld;
        world_to_camera: Matrix = unity_WorldToCamera | _WorldToCamera;
        clip_planes: Vector[6] = unity_CameraWorldClipPlanes;

        ambient_sky: Vector = unity_AmbientSky;
        ambient_equator: Vector = unity_AmbientEquator;
        ambient_ground: Vector = unity_AmbientGround;
        half_ambient: Vector = glstate_lightmodel_ambient;
        sh_ar: Vector = unity_SHAr;
        sh_ag: Vector = unity_SHAg;
        sh_ab: Vector = unity_SHAb;
        sh_br: Vector = unity_SHBr;
        sh_bg: Vector = unity_SHBg;
        sh_bb: Vector = unity_SHBb;
        sh_c: Vector = unity_SHC;
        /// x scales the reflection cube, y is 1, z and w are 0.
        reflection_decode: Vector = unity_SpecCube0_HDR | unity_SpecCube1_HDR | _GlossyEnvironmentCubeMap_HDR;
        fog_color: Vector = unity_FogColor;
        fog_params: Vector = unity_FogParams;
        /// x is 0 for no fog, then 1 linear, 2 exponential, 3 exponential squared.
        fog_mode: Vector = engine_FogMode;

        /// The light of this pass: the main light, but for `ForwardAdd` and shadow passes.
        light_position: Vector = _WorldSpaceLightPos0 | _MainLightPosition | _LightPosition;
        light_color: Vector = _LightColor0 | _MainLightColor;
        /// The direction toward a directional or spot light.
        light_direction: Vector = _LightDirection;
        /// x is 1/range², or 0 for a directional light. saturate(z·cos + w) is the spot cone's
        /// factor, so z is 0 and w is 1 for other lights.
        light_attenuation: Vector = engine_LightAttenuation;
        /// x is the light's first shadow layer, or −1 for none; y the shadow's strength; z is 1
        /// for a point light, whose layers face +x, −x, +y, −y, +z, −z.
        light_shadow: Vector = engine_LightShadow;
        light_position_range: Vector = _LightPositionRange;
        world_to_light: Matrix = unity_WorldToLight | _LightMatrix0;
        /// The built-in pipeline's caster bias: clip depth, 1 to clamp to the near plane, and
        /// world units along the normal. All zero when drawing the camera's depth.
        shadow_bias: Vector = unity_LightShadowBias;
        /// URP's caster bias in world units, both negative: toward the light, along the normal.
        universal_shadow_bias: Vector = _ShadowBias;

        /// x is the number of lights beside the main one.
        light_count: Vector = _AdditionalLightsCount;
        light_positions: Vector[MAX_LIGHTS] = _AdditionalLightsPosition;
        light_colors: Vector[MAX_LIGHTS] = _AdditionalLightsColor;
        light_directions: Vector[MAX_LIGHTS] = _AdditionalLightsSpotDir;
        /// Each as `light_attenuation`.
        light_attenuations: Vector[MAX_LIGHTS] = _AdditionalLightsAttenuation;
        /// Each as `light_shadow`.
        light_shadows: Vector[MAX_LIGHTS] = engine_AdditionalLightsShadow;
        /// For each layer, world space to (u, v, depth), before the division by w. If the
        /// main light has shadows, its layer is the first.
        shadow_matrices: Matrix[MAX_SHADOW_LAYERS] = engine_WorldToShadow;

        /// Every light, the main one first, in view space, for `Vertex` and fixed-function passes.
        vertex_light_positions: Vector[8] = unity_LightPosition;
        vertex_light_colors: Vector[8] = unity_LightColor;
        vertex_light_attenuations: Vector[8] = unity_LightAtten;
        vertex_light_directions: Vector[8] = unity_SpotDirection;
    }
}

engine_struct! {
    /// The uniforms of one drawn object.
    Object {
        object_to_world: Matrix = unity_ObjectToWorld | _Object2World;
        world_to_object: Matrix = unity_WorldToObject | _World2Object;
        transform_params: Vector = unity_WorldTransformParams;
    }
}

/// Uniforms of Unity features that we lack, with the value that they have while the feature is
/// unused. Matrices and arrays among them are zero.
pub const CONSTANTS: &[(&str, Vector)] = &[
    ("unity_LightmapST", [1.0, 1.0, 0.0, 0.0]),
    ("unity_DynamicLightmapST", [1.0, 1.0, 0.0, 0.0]),
    ("unity_Lightmap_HDR", [1.0, 1.0, 0.0, 0.0]),
    ("unity_DynamicLightmap_HDR", [1.0, 1.0, 0.0, 0.0]),
    ("unity_LODFade", [1.0, 1.0, 0.0, 0.0]),
    ("unity_StereoEyeIndex", [0.0; 4]),
    ("unity_4LightPosX0", [0.0; 4]),
    ("unity_4LightPosY0", [0.0; 4]),
    ("unity_4LightPosZ0", [0.0; 4]),
    // Every light is a pixel light, so the four vertex lights are out of reach.
    ("unity_4LightAtten0", [1e20; 4]),
    ("unity_SpecCube0_BoxMax", [0.0, 0.0, 0.0, 1.0]),
    ("unity_SpecCube0_BoxMin", [0.0, 0.0, 0.0, 1.0]),
    ("unity_SpecCube0_ProbePosition", [0.0; 4]),
    ("unity_SpecCube1_BoxMax", [0.0, 0.0, 0.0, 1.0]),
    ("unity_SpecCube1_BoxMin", [0.0, 0.0, 0.0, 1.0]),
    ("unity_SpecCube1_ProbePosition", [0.0; 4]),
    ("unity_IndirectSpecColor", [0.0; 4]),
    ("unity_ProbeVolumeParams", [0.0; 4]),
    ("unity_ProbeVolumeWorldToObject", [0.0; 4]),
    ("unity_ProbeVolumeSizeInv", [0.0; 4]),
    ("unity_ProbeVolumeMin", [0.0; 4]),
    ("unity_ProbesOcclusion", [1.0; 4]),
    ("unity_OcclusionMaskSelector", [0.0; 4]),
    ("unity_ShadowFadeCenterAndType", [0.0; 4]),
    ("unity_ShadowColor", [0.0; 4]),
    ("unity_WorldToShadow", [0.0; 4]),
    ("_LightShadowData", [0.0; 4]),
    ("_LightProjectionParams", [0.0; 4]),
    // What Unity's sprite and UI renderers set for an untinted, unflipped, unclipped quad.
    ("_TextureSampleAdd", [0.0; 4]),
    ("unity_SpriteColor", [1.0; 4]),
    ("unity_SpriteProps", [1.0, 1.0, 0.0, 0.0]),
];

/// A texture that the engine supplies, in [`FRAME_GROUP`](super::FRAME_GROUP).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EngineTexture {
    /// Every light's shadow map, read through a comparison sampler.
    ShadowMap,
    /// The reflection cube, blurrier at each of its first seven mip levels.
    Reflection,
    /// The depth of opaque objects, as Unity stores it: 1 at the near plane, 0 at the far one.
    CameraDepth,
    /// View-space normals and linear depth, packed as `EncodeDepthNormal` does.
    CameraDepthNormals,
    /// World-space normals.
    CameraNormals,
    /// The picture after the opaque objects and the sky.
    CameraOpaque,
    /// Unity's screen-space shadows of the main light.
    ScreenShadows,
    /// A point light's falloff by squared distance over squared range, or a spot light's cookie.
    LightTexture,
    /// A spot light's falloff.
    SpotFalloff,
}

impl EngineTexture {
    /// The texture that a uniform with this name reads.
    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "engine_ShadowMap" => Self::ShadowMap,
            "unity_SpecCube0" | "unity_SpecCube1" | "_GlossyEnvironmentCubeMap" => Self::Reflection,
            "_CameraDepthTexture" | "_LastCameraDepthTexture" => Self::CameraDepth,
            "_CameraDepthNormalsTexture" => Self::CameraDepthNormals,
            "_CameraNormalsTexture" => Self::CameraNormals,
            "_CameraOpaqueTexture" | "_CameraSortingLayerTexture" => Self::CameraOpaque,
            "_ShadowMapTexture" => Self::ScreenShadows,
            "_LightTexture0" => Self::LightTexture,
            "_LightTextureB0" => Self::SpotFalloff,
            _ => return None,
        })
    }

    /// Its shape and texels. A uniform declared otherwise is the material's to supply.
    pub fn format(self) -> (TextureDimension, Texel) {
        match self {
            Self::ShadowMap => (TextureDimension::D2Array, Texel::Depth),
            Self::Reflection => (TextureDimension::Cube, Texel::Float),
            Self::CameraDepth => (TextureDimension::D2, Texel::UnfilterableFloat),
            _ => (TextureDimension::D2, Texel::Float),
        }
    }
}

/// Whether a module projects its vertices. An image effect that does not gets them in clip space.
#[cfg(any(feature = "compiler", feature = "runtime"))]
pub(crate) fn reads_projection(wgsl: &str) -> bool {
    wgsl.contains("frame.view_projection")
        || wgsl.split("frame.projection").skip(1).any(|rest| !rest.starts_with('_'))
}
