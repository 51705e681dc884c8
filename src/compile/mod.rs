//! From a [`Shader`](crate::shader::Shader) to WGSL modules and their [`Interface`].

use crate::{
    interface::{ColorSpace, Interface},
    session::Session,
    shader::{LeftOut, Shader},
    source::{Diagnostic, Result},
};

/// What to convert for.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The engine that will draw the result.
    pub target: Target,
    /// The Unity project's colour space.
    pub color_space: ColorSpace,
    /// Keyword combinations to convert even where a pass has too many to convert them all.
    pub keywords: Vec<Vec<String>>,
}

/// An engine to convert for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    /// wgpu, through this crate's runtime.
    #[default]
    Wgpu,
    /// Bevy.
    Bevy,
}

/// A converted shader.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// Everything but the WGSL.
    pub interface: Interface,
    /// The WGSL of each of [`Interface::programs`].
    pub modules: Vec<String>,
    /// The passes that were not converted.
    pub left_out: Vec<LeftOut>,
}

/// Converts every pass, with the variants that `presets` use. Further errors may be left in the session.
pub(crate) fn compile_shader(
    _session: &mut Session,
    _shader: Shader,
    _presets: Vec<crate::interface::Preset>,
) -> Result<Compiled> {
    Err(Diagnostic::error("HLSL cannot be compiled yet"))
}
