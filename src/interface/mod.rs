//! What a host must know to draw a converted shader: properties, bindings, passes and state.
//!
//! The compiler writes an [`Interface`] as JSON beside the WGSL; the runtime and other engines read it.

mod color;
pub mod engine;
mod preset;
mod property;
mod slots;
mod state;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use color::*;
pub use preset::*;
pub use property::*;
pub use slots::*;
pub use state::*;

/// The version of the JSON format, in [`Interface::format`].
pub const FORMAT: u32 = 1;
/// The bind group of [`engine::Frame`] (binding 0) and of the textures that the engine supplies.
pub const FRAME_GROUP: u32 = 0;
/// The bind group of [`engine::Object`] (binding 0).
pub const OBJECT_GROUP: u32 = 1;
/// The bind group of the material's uniforms (binding 0), textures and buffers.
pub const MATERIAL_GROUP: u32 = 2;
/// The name of every program's vertex entry point.
pub const VERTEX_ENTRY: &str = "vs_main";
/// The name of every program's fragment entry point.
pub const FRAGMENT_ENTRY: &str = "fs_main";
/// The WGSL constant to turn from `false` to `true` when a point-filtered texture is bound.
///
/// It is no `override`, since naga 31 breaks some valid modules when it applies overrides.
pub const POINT_FILTERING: &str = "point_filtering";

/// A converted shader, apart from its WGSL.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Interface {
    /// Always [`FORMAT`] in files that this release writes.
    pub format: u32,
    /// The shader's name in Unity, such as `Custom/Dissolving`.
    pub name: String,
    /// The colour space that the WGSL was written for.
    pub color_space: ColorSpace,
    /// The Unity pipeline that the shader was written for.
    pub pipeline: Pipeline,
    /// Unity's render queue: lower draws first, and above 2500 is sorted back to front.
    pub queue: i32,
    /// The SubShader's tags, with names in lower case.
    pub tags: BTreeMap<String, String>,
    /// The Properties block, in order.
    pub properties: Vec<Property>,
    /// The members of the material's uniform buffer, by rising offset.
    ///
    /// A name stands once for each type that passes declare it with; a value goes to them all.
    pub uniforms: Vec<Uniform>,
    /// The size of the material's uniform buffer in bytes: a multiple of 16, and at least 16.
    pub uniform_size: u32,
    /// Every texture, sampler and storage buffer that some program uses.
    pub resources: Vec<Resource>,
    /// The passes, in drawing order.
    pub passes: Vec<Pass>,
    /// The distinct WGSL modules.
    pub programs: Vec<Program>,
    /// The `.mat` files converted with the shader.
    pub presets: Vec<Preset>,
}

/// A Unity project's colour space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ColorSpace {
    /// Colours and sRGB textures are decoded, and the target encodes.
    #[default]
    Linear,
    /// Nothing is decoded or encoded.
    Gamma,
}

/// A Unity render pipeline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pipeline {
    /// The built-in pipeline: one further pass for each further light.
    #[default]
    BuiltIn,
    /// URP: every light in one pass.
    Universal,
}

/// One member of the material's uniform buffer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Uniform {
    /// Its name in Unity, such as `_Color` or `_MainTex_ST`.
    pub name: String,
    /// Its name in the WGSL `Material` struct.
    pub field: String,
    /// Its offset in bytes.
    pub offset: u32,
    /// How it is stored.
    #[serde(flatten)]
    pub layout: UniformLayout,
}

/// How a uniform is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct UniformLayout {
    /// The type of each four-byte component.
    pub scalar: UniformScalar,
    /// 1 to 4 for a scalar or vector, or 16 for a matrix, which is always a column-major 4×4.
    pub components: u32,
    /// The length of an array, whose elements are each padded to [`Self::stride`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
}

impl UniformLayout {
    /// The distance between array elements, in bytes.
    pub fn stride(self) -> u32 {
        (self.components * 4).next_multiple_of(16)
    }

    /// The size in bytes.
    pub fn size(self) -> u32 {
        self.count.map_or(self.components * 4, |count| count * self.stride())
    }

    /// The alignment that WGSL gives it, in bytes.
    pub fn alignment(self) -> u32 {
        match self.count {
            Some(_) => 16,
            None => (self.components * 4).next_power_of_two().min(16),
        }
    }
}

/// The type of a uniform's components.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum UniformScalar {
    /// `f32`.
    Float,
    /// `i32`.
    Int,
    /// `u32`.
    Uint,
    /// A `u32` that is 0 or 1.
    Bool,
}

/// A texture, sampler or storage buffer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resource {
    /// Its name in Unity. In [`FRAME_GROUP`], an [`engine::EngineTexture`] or a grab pass's texture.
    pub name: String,
    /// Its name in the WGSL.
    pub variable: String,
    /// [`FRAME_GROUP`] or [`MATERIAL_GROUP`].
    pub group: u32,
    /// Its binding within the group, from 1.
    pub binding: u32,
    /// What is bound there.
    #[serde(flatten)]
    pub kind: ResourceKind,
}

/// What a [`Resource`] is.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ResourceKind {
    /// A sampled texture, stored top row first.
    Texture {
        /// Its shape.
        dimension: TextureDimension,
        /// What reading it gives.
        texel: Texel,
    },
    /// A sampler.
    Sampler {
        /// Where its settings come from.
        source: SamplerSource,
        /// Whether it compares depths (greater-or-equal, since depth is reversed).
        comparison: bool,
    },
    /// A storage buffer, packed as HLSL packs a `StructuredBuffer`.
    Buffer {
        /// The size of one element in bytes.
        stride: u32,
        /// Whether the shader may write to it.
        writable: bool,
    },
}

/// What reading a texture gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Texel {
    /// Filterable floats.
    Float,
    /// Floats that are only ever read through a non-filtering sampler.
    UnfilterableFloat,
    /// Signed integers.
    Int,
    /// Unsigned integers.
    Uint,
    /// A depth format.
    Depth,
}

/// Where a sampler's settings come from.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SamplerSource {
    /// The settings of the texture with this Unity name, which the program may not otherwise use.
    Texture(String),
    /// Settings spelled in the sampler's name, as in `sampler_point_clamp`.
    Inline(SamplerSettings),
}

/// One pass of a shader.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pass {
    /// Its index in Unity, which also counts the passes that were left out.
    pub index: u32,
    /// Its `Name`, if it has one.
    pub name: Option<String>,
    /// When it is drawn.
    pub role: Role,
    /// Its render state.
    pub state: RenderState,
    /// The keyword sets that change its code. Exactly one entry of each applies: the first that is
    /// enabled, else the first. An empty string stands for no keyword.
    pub keyword_sets: Vec<Vec<String>>,
    /// The combinations that were converted, the default first. Empty for a grab pass.
    pub variants: Vec<Variant>,
}

impl Pass {
    /// The entry that applies in each keyword set, without the empty ones.
    pub fn choose(&self, enabled: impl Fn(&str) -> bool) -> Vec<&str> {
        choose_keywords(&self.keyword_sets, enabled)
    }

    /// The variant for these keywords, or `None` if that combination was not converted.
    ///
    /// `enabled` also answers for [`engine::LIGHT_KEYWORDS`] and [`engine::FOG_KEYWORDS`].
    pub fn variant(&self, enabled: impl Fn(&str) -> bool) -> Option<&Variant> {
        let chosen = self.choose(enabled);
        self.variants.iter().find(|variant| variant.keywords == chosen)
    }
}

pub(crate) fn choose_keywords(sets: &[Vec<String>], enabled: impl Fn(&str) -> bool) -> Vec<&str> {
    sets.iter()
        .filter_map(|set| set.iter().find(|keyword| enabled(keyword)).or(set.first()))
        .map(String::as_str)
        .filter(|keyword| !keyword.is_empty())
        .collect()
}

/// When a pass is drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Once: no `LightMode`, `Always`, `Vertex` or `SRPDefaultUnlit`.
    Always,
    /// Once, with the main light: `ForwardBase`, or one of URP's forward or 2D modes.
    ForwardBase,
    /// Once for each further light.
    ForwardAdd,
    /// Into shadow maps and, without a `DepthOnly` pass, the camera's depth texture.
    ShadowCaster,
    /// Into the camera's depth texture.
    DepthOnly,
    /// Copies the target into the texture with this name.
    Grab(String),
    /// Only when a host asks for this `LightMode`, as a URP renderer feature does.
    Custom(String),
}

impl Role {
    /// The names by which [`Preset::disabled_passes`] turns it off.
    pub fn light_modes(&self) -> Vec<&str> {
        match self {
            Self::Always => vec!["Always", "SRPDefaultUnlit"],
            Self::ForwardBase => vec!["ForwardBase", "UniversalForward"],
            Self::ForwardAdd => vec!["ForwardAdd"],
            Self::ShadowCaster => vec!["ShadowCaster"],
            Self::DepthOnly => vec!["DepthOnly"],
            Self::Grab(_) => vec!["Always", "GrabPass"],
            Self::Custom(name) => vec![name],
        }
    }
}

/// One keyword combination of a pass.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    /// The result of [`Pass::choose`] that selects it.
    pub keywords: Vec<String>,
    /// An index into [`Interface::programs`].
    pub program: usize,
}

/// One WGSL module, with the entry points [`VERTEX_ENTRY`] and [`FRAGMENT_ENTRY`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Program {
    /// What its file is called between the shader's stem and `.wgsl`, such as `forward_add`.
    /// Empty when the shader has one program.
    pub label: String,
    /// The mesh attributes that it reads, as floats of any width.
    pub attributes: Vec<VertexAttribute>,
    /// The resources that its vertex stage uses, as indices into [`Interface::resources`].
    pub vertex_resources: Vec<usize>,
    /// The resources that its fragment stage uses.
    pub fragment_resources: Vec<usize>,
    /// The colour targets that it writes.
    pub targets: Vec<ColorOutput>,
    /// Whether it writes depth, and so needs a depth buffer.
    pub writes_depth: bool,
    /// How many inter-stage variables it needs; WebGPU's default limit is 16.
    pub varyings: u32,
    /// Whether it declares [`POINT_FILTERING`], which keeps reads on a texel's edge in Unity's row.
    pub has_point_filtering: bool,
}

/// A colour output of a fragment stage; always four components.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ColorOutput {
    /// The index of the colour target.
    pub location: u32,
    /// The type of its components.
    pub scalar: UniformScalar,
}

/// A mesh attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VertexAttribute {
    /// `POSITION`.
    Position,
    /// `NORMAL`.
    Normal,
    /// `TANGENT`.
    Tangent,
    /// `COLOR`.
    Color,
    /// `TEXCOORD0` to `TEXCOORD7`.
    Uv(u8),
    /// `BLENDWEIGHT`.
    BlendWeights,
    /// `BLENDINDICES`.
    BlendIndices,
}

impl VertexAttribute {
    /// Its `@location` in WGSL written for wgpu.
    pub fn location(self) -> u32 {
        match self {
            Self::Position => 0,
            Self::Normal => 1,
            Self::Tangent => 2,
            Self::Color => 3,
            Self::Uv(set) => 4 + u32::from(set),
            Self::BlendWeights => 12,
            Self::BlendIndices => 13,
        }
    }
}
