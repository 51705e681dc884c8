//! The files that one conversion gives.

use super::stamp::stamped;
use crate::{
    compile::{Compiled, Target},
    convert::Conversion,
    emit,
    source::{Diagnostic, Error, Result},
};

/// A file to write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutputFile {
    /// Its name, without a folder.
    pub name: String,
    /// Its contents.
    pub text: String,
}

/// What a binding needs to know of the files around it.
pub(crate) struct FileNames {
    /// The input's file name, such as `BurningEdges.shader`.
    pub source: String,
    /// The same without its extension.
    pub title: String,
    pub json: String,
    /// One for each of the interface's programs.
    pub wgsl: Vec<String>,
    /// How many folders below the top of the output tree the binding lies.
    pub depth: usize,
}

pub(crate) fn files(conversion: &Conversion) -> Result<Vec<OutputFile>, Error> {
    let Conversion { compiled, location, input, .. } = conversion;
    let stem = &location.stem;
    let language = if conversion.target == Target::Bevy { "wesl" } else { "wgsl" };
    let names = FileNames {
        source: match input.extension() {
            Some(extension) => format!("{}.{}", location.title, extension.to_string_lossy()),
            None => location.title.clone(),
        },
        title: location.title.clone(),
        json: format!("{stem}.json"),
        wgsl: (compiled.interface.programs.iter())
            .map(|program| match program.label.as_str() {
                "" => format!("{stem}.{language}"),
                label => format!("{stem}.{label}.{language}"),
            })
            .collect(),
        depth: location.modules.len(),
    };
    let rust = binding(compiled, &names, conversion.target);
    let json = serde_json::to_string_pretty(&compiled.interface).map_err(|error| {
        Error::about(input, Diagnostic::error(format!("cannot write JSON: {error}")))
    })?;

    let modules = names.wgsl.into_iter().zip(&compiled.modules);
    let mut files: Vec<_> = modules.map(|(name, wgsl)| stamped(name, wgsl)).collect();
    files.push(stamped(names.json, &(json + "\n")));
    files.push(stamped(format!("{stem}.rs"), &rust));
    Ok(files)
}

fn binding(compiled: &Compiled, names: &FileNames, target: Target) -> String {
    match target {
        Target::Wgpu => emit::rust::binding(compiled, names),
        Target::Bevy => emit::bevy::binding(compiled, names),
    }
}

/// The files that all bindings of a tree share, without their stamps.
pub(super) fn support(target: Target) -> Vec<OutputFile> {
    match target {
        Target::Wgpu => Vec::new(),
        Target::Bevy => emit::bevy::support::files(),
    }
}
