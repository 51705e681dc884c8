//! What every front end produces: properties, and passes whose programs are HLSL.

use std::collections::BTreeMap;

use crate::{
    interface::{Pipeline, Property, RenderState, Role},
    source::Span,
};

#[derive(Clone, Debug)]
pub(crate) struct Shader {
    pub name: String,
    pub pipeline: Pipeline,
    pub queue: i32,
    /// The SubShader's tags, with names in lower case.
    pub tags: BTreeMap<String, String>,
    pub properties: Vec<Property>,
    /// With `UsePass` and the Fallback's shadow caster in place, and surface programs expanded.
    pub passes: Vec<Pass>,
    pub left_out: Vec<LeftOut>,
}

/// A pass that forward drawing never runs, and that was therefore not converted.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct LeftOut {
    /// The pass's name or `LightMode`.
    pub pass: String,
    /// Why it is not needed.
    pub reason: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Pass {
    /// Its index in Unity, which also counts the passes that were left out.
    pub index: u32,
    pub name: Option<String>,
    pub role: Role,
    pub state: RenderState,
    /// `None` for a grab pass only.
    pub program: Option<Program>,
}

#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub language: Language,
    /// The text of the include blocks that apply, then that of the program itself.
    pub blocks: Vec<Span>,
    /// Where messages about the whole program point, such as its `CGPROGRAM` keyword.
    pub span: Span,
    /// Set for each pass that a `#pragma surface` stands for.
    pub surface: Option<Surface>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    /// `CGPROGRAM`, which includes Unity's basic files unasked.
    Cg,
    /// `HLSLPROGRAM`.
    Hlsl,
}

/// The parts of a `#pragma surface` line that change code. Those that change state are in the pass.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surface {
    /// The pragma.
    pub span: Span,
    pub function: String,
    /// Such as `Lambert`, for the function `LightingLambert`.
    pub lighting: String,
    /// `vertex:`.
    pub vertex: Option<String>,
    /// `finalcolor:`.
    pub final_color: Option<String>,
    /// The variable of `alphatest:`.
    pub alpha_test: Option<String>,
    pub alpha: SurfaceAlpha,
    /// `noambient`.
    pub no_ambient: bool,
    /// `nofog`.
    pub no_fog: bool,
    /// `noshadow`.
    pub no_shadow: bool,
    /// `fullforwardshadows`.
    pub full_shadows: bool,
    /// `halfasview`.
    pub half_as_view: bool,
}

/// What becomes of a surface's alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum SurfaceAlpha {
    /// Forced to 1.
    #[default]
    Opaque,
    /// `keepalpha`, `alphatest:` and `decal:blend`.
    Kept,
    /// `alpha:fade` and `alpha:blend`.
    Fade,
    /// `alpha:premul`.
    Premultiplied,
}
