//! Ports Unity shaders to WGSL and typed Rust materials.

pub mod interface;
#[cfg(feature = "runtime")]
pub mod runtime;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "compiler")]
mod compile;
#[cfg(feature = "compiler")]
mod convert;
#[cfg(feature = "compiler")]
mod emit;
#[cfg(feature = "compiler")]
mod graph;
#[cfg(feature = "compiler")]
mod hlsl;
#[cfg(feature = "compiler")]
mod ir;
#[cfg(feature = "compiler")]
mod legalize;
#[cfg(feature = "compiler")]
mod library;
#[cfg(feature = "compiler")]
mod limits;
#[cfg(feature = "compiler")]
mod lower;
#[cfg(feature = "compiler")]
mod output;
#[cfg(feature = "preview")]
mod preview;
#[cfg(feature = "compiler")]
mod project;
#[cfg(feature = "render")]
pub mod render;
#[cfg(feature = "compiler")]
mod session;
#[cfg(feature = "compiler")]
mod shader;
#[cfg(feature = "compiler")]
mod shaderlab;
#[cfg(feature = "compiler")]
mod source;
#[cfg(feature = "compiler")]
mod surface;

#[cfg(feature = "compiler")]
pub use {
    compile::{Compiled, Target},
    convert::{Conversion, Converter, Summary, build},
    output::OutputFile,
    project::texture_import,
    shader::LeftOut,
    source::report::{Error, Message, Place},
};
