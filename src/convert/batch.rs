//! Converting many files into a folder, for tools and build scripts.

use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::Once,
};

use super::{Converter, plan::in_parallel};
use crate::{
    output::{Change, Tree},
    source::{Diagnostic, Error, Message},
};

/// What converting into a folder did.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// The output files, including those that were up to date.
    pub files: Vec<PathBuf>,
    /// The user's files that went into them.
    pub files_read: Vec<PathBuf>,
    /// The warnings of every input.
    pub warnings: Vec<Message>,
}

/// Converts a file or folder from a build script. See [`Converter::build`].
///
/// ```no_run
/// fn main() -> Result<(), shaderlab2wgsl::Error> {
///     shaderlab2wgsl::build("shaders")
/// }
/// ```
pub fn build(path: impl AsRef<Path>) -> Result<(), Error> {
    Converter::new().build([path])
}

impl Converter {
    /// Converts files and folders into one tree of Rust modules, with a `mod.rs` at its top.
    ///
    /// An input that is refused, or whose earlier output has been edited, does not stop the others.
    /// The error then holds the messages of all that failed.
    pub fn convert_into(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        folder: impl AsRef<Path>,
    ) -> Result<Summary, Error> {
        let plan = self.plan(&owned(paths));
        let tree = Tree::new(folder.as_ref(), false);
        let summaries = in_parallel(&plan.jobs, |job| {
            let conversion = self.run(job)?;
            let files = present(tree.add(&conversion.location, &conversion.files()?)?);
            Ok(Summary { files, files_read: conversion.files_read, warnings: conversion.warnings })
        });
        let mut errors: Vec<_> = plan.refused.into_iter().map(|(_, error)| error).collect();
        let mut all = Summary::default();
        for summary in summaries {
            match summary {
                Ok(summary) => {
                    all.files.extend(summary.files);
                    all.files_read.extend(summary.files_read);
                    all.warnings.extend(summary.warnings);
                }
                Err(error) => errors.push(error),
            }
        }
        for changes in tree.finish(self.settings.target, true) {
            match changes {
                Ok(changes) => all.files.extend(present(changes)),
                Err(error) => errors.push(error),
            }
        }
        all.files_read.sort();
        all.files_read.dedup();
        Error::merge(errors).map_or(Ok(all), Err)
    }

    /// Converts files and folders from a build script, and tells Cargo when to do so again.
    ///
    /// The crate takes in the result with
    /// `mod shaders { include!(concat!(env!("OUT_DIR"), "/shaders/mod.rs")); }`.
    pub fn build(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), Error> {
        let Some(out_dir) = env::var_os("OUT_DIR") else {
            let error = Diagnostic::error("OUT_DIR is not set")
                .help("outside a build script, call `convert_into`");
            return Err(Error::about(Path::new("OUT_DIR"), error));
        };
        let folder = Path::new(&out_dir).join("shaders");
        // The modules of deleted shaders must go, but not those of this script's earlier calls.
        static CLEAR: Once = Once::new();
        CLEAR.call_once(|| _ = fs::remove_dir_all(&folder));

        let paths = owned(paths);
        let summary = self.convert_into(&paths, &folder)?;
        for path in paths.iter().chain(&self.settings.include_dirs).chain(&summary.files_read) {
            // A line break would start a new instruction to Cargo.
            println!("cargo::rerun-if-changed={}", path.to_string_lossy().replace('\n', " "));
        }
        for warning in &summary.warnings {
            println!("cargo::warning={}", warning.one_line());
        }
        Ok(())
    }
}

fn owned(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Vec<PathBuf> {
    paths.into_iter().map(|path| path.as_ref().to_owned()).collect()
}

fn present(changes: Vec<(Change, PathBuf)>) -> Vec<PathBuf> {
    changes
        .into_iter()
        .filter(|(change, _)| *change != Change::Removed)
        .map(|(_, path)| path)
        .collect()
}
