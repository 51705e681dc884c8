//! Draws a converted shader to a picture, with no window, on the [runtime](crate::runtime).
//!
//! ```no_run
//! use shaderlab2wgsl::{Converter, render::{Gpu, Setup, Stage}};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let setup = Setup::default().set("_SliceAmount", [0.4]);
//! let conversion = setup.convert(&Converter::new(), "Dissolving.shader".as_ref())?;
//! let picture = Stage::new(&Gpu::new()?, &conversion, &setup)?.draw(0.0)?;
//! std::fs::write("dissolving.png", picture.png()?)?;
//! # Ok(())
//! # }
//! ```

mod animation;
mod gpu;
mod image_file;
mod import;
mod layers;
mod model;
mod pattern;
mod photoshop;
mod picture;
mod placeholder;
mod setup;
mod stage;
mod stock;
mod studio;
mod subject;

use std::path::{Path, PathBuf};

pub use {
    animation::{Animation, Motion},
    gpu::Gpu,
    pattern::{Pattern, paint},
    picture::Picture,
    setup::{Input, MAX_SIZE, SceneKind, Setup, Shape},
    stage::Stage,
    studio::Orbit,
};

/// The result of drawing.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[non_exhaustive]
pub enum Error {
    /// The machine can draw nothing.
    #[error("found neither a GPU nor a software adapter to draw with")]
    #[diagnostic(help(
        "install your GPU's driver, or Mesa's software one: `apt install mesa-vulkan-drivers` on \
         Debian and Ubuntu, `dnf install mesa-vulkan-drivers` on Fedora"
    ))]
    NoAdapter,
    /// The graphics device refused some work, or was lost.
    #[error("the graphics device failed: {0}")]
    Device(String),
    /// A picture with no pixels, or too many.
    #[error("a picture's width and height must each be from 1 to {MAX_SIZE}")]
    Size,
    /// A value was given to something that the shader lacks.
    #[error("the shader has no property, and uses no uniform, named `{name}`")]
    UnknownName {
        /// The name as given.
        name: String,
        /// What may have been meant.
        #[help]
        help: Option<String>,
    },
    /// An image was given to something that is no texture.
    #[error("`{0}` is not a texture, so it takes numbers and not a file")]
    NotATexture(String),
    /// An image or a mesh could not be read.
    #[error("cannot use {}: {reason}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// A picture could not be encoded.
    #[error("cannot encode the picture: {0}")]
    Encoding(String),
    /// A shader or a `.meta` file was refused.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Conversion(#[from] crate::Error),
    /// The runtime refused a value or a draw.
    #[error(transparent)]
    Runtime(#[from] crate::runtime::Error),
}

impl Error {
    fn file(path: &Path, reason: impl ToString) -> Self {
        Self::File { path: path.to_owned(), reason: reason.to_string() }
    }

    fn device(reason: impl ToString) -> Self {
        Self::Device(reason.to_string())
    }

    fn encoding(reason: impl ToString) -> Self {
        Self::Encoding(reason.to_string())
    }
}

/// Why a file's contents are of no use.
type Unreadable = Box<dyn std::error::Error>;
