//! Ports Unity shaders to WGSL and typed Rust materials.

pub mod interface;

#[cfg(feature = "compiler")]
mod compile;
#[cfg(feature = "compiler")]
mod graph;
#[cfg(feature = "compiler")]
mod hlsl;
#[cfg(feature = "compiler")]
mod library;
#[cfg(feature = "compiler")]
mod session;
#[cfg(feature = "compiler")]
mod shader;
#[cfg(feature = "compiler")]
mod shaderlab;
#[cfg(feature = "compiler")]
mod source;

#[cfg(feature = "compiler")]
pub use {
    compile::{Compiled, Options, Target},
    session::Project,
    shader::LeftOut,
};
