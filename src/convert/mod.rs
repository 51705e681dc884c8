//! The library's front door: from the user's files, through the compiler, to output files.

mod batch;
mod finish;
pub(crate) mod job;
pub(crate) mod plan;

use std::path::{Path, PathBuf};

pub use batch::{Summary, build};

use crate::{
    compile::{Compiled, Target},
    interface::{ColorSpace, Preset},
    output::{self, Location, OutputFile},
    project::Projects,
    source::{Error, Message},
};

/// Converts shaders, graphs and materials.
///
/// ```
/// let conversion = shaderlab2wgsl::Converter::new().convert("samples/Dissolving.shader")?;
/// for file in conversion.files()? {
///     println!("{}: {} bytes", file.name, file.text.len());
/// }
/// # Ok::<(), shaderlab2wgsl::Error>(())
/// ```
///
/// A converter remembers where it found a project's files, and threads can share it. After files
/// have been added or moved, use a clone: it has the same settings and remembers nothing.
#[derive(Default)]
pub struct Converter {
    settings: Settings,
    projects: Projects,
}

#[derive(Clone, Debug, Default)]
struct Settings {
    target: Target,
    color_space: Option<ColorSpace>,
    keywords: Vec<Vec<String>>,
    include_dirs: Vec<PathBuf>,
    project: Option<PathBuf>,
}

impl Converter {
    /// A converter for wgpu that takes everything else from each file's project.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the engine to convert for.
    pub fn target(self, target: Target) -> Self {
        Self::with(Settings { target, ..self.settings })
    }

    /// Sets the colour space, in place of the project's. With neither, it is linear.
    pub fn color_space(self, color_space: ColorSpace) -> Self {
        Self::with(Settings { color_space: Some(color_space), ..self.settings })
    }

    /// Adds one combination of keywords to convert even where a pass has too many to convert all.
    pub fn keywords(mut self, keywords: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.settings.keywords.push(keywords.into_iter().map(Into::into).collect());
        self
    }

    /// Adds a folder of includes. Its files replace the built-in ones of the same name.
    pub fn include_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.settings.include_dirs.push(folder.into());
        Self::with(self.settings)
    }

    /// Sets the Unity project's folder, in place of the nearest one above each file.
    pub fn project(self, folder: impl Into<PathBuf>) -> Self {
        Self::with(Settings { project: Some(folder.into()), ..self.settings })
    }

    /// Converts a `.shader`, `.shadergraph` or `.mat` file.
    pub fn convert(&self, path: impl AsRef<Path>) -> Result<Conversion, Error> {
        self.run(&self.file_job(path.as_ref())?)
    }

    /// Converts text as if it were a file called `name`, whose extension gives its kind.
    ///
    /// Only the [include folders](Self::include_dir) and the [project](Self::project), if they are
    /// set, are read from disk. `name` is then a path within the project.
    pub fn convert_text(&self, name: impl AsRef<Path>, text: &str) -> Result<Conversion, Error> {
        self.run(&self.text_job(name.as_ref(), text)?)
    }

    fn with(settings: Settings) -> Self {
        Self { settings, projects: Projects::default() }
    }
}

impl Clone for Converter {
    fn clone(&self) -> Self {
        Self::with(self.settings.clone())
    }
}

impl std::fmt::Debug for Converter {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_tuple("Converter").field(&self.settings).finish()
    }
}

/// A converted shader, graph or material.
#[derive(Clone, Debug)]
pub struct Conversion {
    /// The WGSL and what a host must know to draw it.
    pub compiled: Compiled,
    /// What the user should know, although it did not stop the conversion.
    pub warnings: Vec<Message>,
    /// The user's files that went into it.
    pub files_read: Vec<PathBuf>,
    /// The folder at which the paths of a material's textures start.
    pub project_root: PathBuf,
    pub(crate) input: PathBuf,
    pub(crate) target: Target,
    pub(crate) location: Location,
    /// Whether the first preset comes from the input itself.
    has_own_preset: bool,
}

impl Conversion {
    /// The values that the input itself gives: a `.mat` file's, or the textures that a graph names.
    pub fn material(&self) -> Option<&Preset> {
        self.compiled.interface.presets.first().filter(|_| self.has_own_preset)
    }

    /// The files that converting writes: each WGSL module, the JSON interface, the Rust binding.
    pub fn files(&self) -> Result<Vec<OutputFile>, Error> {
        output::files(self)
    }
}
