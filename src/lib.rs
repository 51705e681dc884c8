//! Ports Unity shaders to WGSL and typed Rust materials.
//!
//! | To | Use | Cargo feature |
//! |---|---|---|
//! | Convert in a build script | `build` | `compiler` |
//! | Convert in a tool | `Converter` | `compiler` |
//! | Draw a converted effect with wgpu | `runtime` | `runtime` |
//! | Draw a shader file to a picture | `render` | `render` |
//! | Read what a conversion says of its passes and bindings | [`interface`] | none |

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

#[cfg(all(doctest, feature = "compiler"))]
#[doc = include_str!("../docs/library.md")]
struct LibraryGuide;
