//! The state of one conversion, and its only door to the outside.

use std::{
    io,
    path::{Path, PathBuf},
};

use rustc_hash::FxHashMap;

use crate::{
    compile::Options,
    hlsl,
    source::{Diagnostic, FileId, Origin, Result, Sources, identity, shown},
};

/// The files of a Unity project. The compiler does no I/O of its own.
pub trait Project: Sync {
    /// A file's text, decoded, with `\n` for every line ending.
    fn read(&self, path: &Path) -> io::Result<String>;

    /// The project's file that `#include "name"` means in the file `from`.
    fn find_include(&self, name: &str, from: &Path) -> Option<PathBuf>;

    /// The file with this name in a folder given with `-I`. It replaces our own of that name.
    fn find_override(&self, name: &str) -> Option<PathBuf>;

    /// The `.shader` file that declares this name, for `Fallback` and `UsePass`.
    fn find_shader(&self, name: &str) -> Option<PathBuf>;

    /// The asset whose `.meta` file has this GUID.
    fn find_guid(&self, guid: &str) -> Option<PathBuf>;
}

pub(crate) struct Session<'a> {
    pub project: &'a dyn Project,
    pub options: &'a Options,
    pub sources: Sources,
    /// Warnings, and errors after which work went on. Any error here fails the conversion.
    pub diagnostics: Vec<Diagnostic>,
    pub hlsl: hlsl::Cache,
    opened: FxHashMap<PathBuf, FileId>,
}

impl<'a> Session<'a> {
    pub fn new(project: &'a dyn Project, options: &'a Options) -> Self {
        Self {
            project,
            options,
            sources: Sources::default(),
            diagnostics: Vec::new(),
            hlsl: hlsl::Cache::default(),
            opened: FxHashMap::default(),
        }
    }

    /// Reads one of the user's files, once.
    pub fn open(&mut self, path: &Path) -> Result<FileId> {
        let key = identity(path);
        if let Some(&file) = self.opened.get(&key) {
            return Ok(file);
        }
        let text = self
            .project
            .read(path)
            .map_err(|error| Diagnostic::error(format!("cannot read {}: {error}", shown(path))))?;
        let file = self.sources.add(path, text, Origin::User);
        self.opened.insert(key, file);
        Ok(file)
    }

    /// Records a message, unless another pass or variant already has.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        if !self.diagnostics.contains(&diagnostic) {
            self.diagnostics.push(diagnostic);
        }
    }
}
