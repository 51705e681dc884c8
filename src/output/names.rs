//! Names that work as Rust modules and as files on every system.

use std::path::Path;

use rustc_hash::FxHashMap;

use crate::{
    compile::Target,
    emit::rust::names::{Namer, is_keyword, snake_case},
    interface::Program,
};

/// The module that Bevy bindings share, at the top of the tree.
pub(super) const SUPPORT_MODULE: &str = "unity";

/// The longest stem and the longest label, so that a file's name stays within 255 bytes.
const MAX_LENGTH: usize = 80;

/// Files that Cargo gives a meaning, and Windows' devices.
const RESERVED: [&str; 7] = ["build", "lib", "main", "aux", "con", "nul", "prn"];

/// Where in the output tree a shader's files go.
#[derive(Clone, Debug)]
pub(crate) struct Location {
    /// The input's name without its extension.
    pub title: String,
    /// The folders, which are modules too.
    pub modules: Vec<String>,
    /// The start of each file's name, and the binding's module.
    pub stem: String,
}

impl Location {
    /// At the top of the tree, named after a file.
    pub fn of(input: &Path) -> Self {
        Self::named(&input.file_stem().unwrap_or_default().to_string_lossy())
    }

    pub fn named(title: &str) -> Self {
        Self { title: title.to_owned(), modules: Vec::new(), stem: module_name(title) }
    }
}

/// `BurningEdges` becomes `burning_edges`. The result is ASCII, which `mod` asks of file names.
pub(crate) fn module_name(name: &str) -> String {
    let mut name = snake_case(name);
    if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        name.insert_str(0, "shader_");
    }
    name.truncate(MAX_LENGTH);
    name.truncate(name.trim_end_matches('_').len());
    let is_port = matches!(
        name.as_bytes(),
        [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    );
    if is_port || is_keyword(&name) || RESERVED.contains(&&*name) {
        name.push('_');
    }
    name
}

/// Numbers the stems that an earlier shader or a folder beside them already has.
pub(crate) fn separate(locations: &mut [&mut Location], target: Target) {
    let mut folders: FxHashMap<Vec<String>, Namer> = FxHashMap::default();
    if target == Target::Bevy {
        folders.entry(Vec::new()).or_default().claim(SUPPORT_MODULE);
    }
    for location in locations.iter_mut() {
        if let Some(top) = location.modules.first_mut()
            && target == Target::Bevy
            && top == SUPPORT_MODULE
        {
            top.push('_');
        }
        for (depth, module) in location.modules.iter().enumerate() {
            folders.entry(location.modules[..depth].to_vec()).or_default().claim(module);
        }
    }
    // Everyone gets their own name first, so that a second `Water` does not take that of `Water 2`.
    let mut contested = Vec::new();
    for location in locations {
        if !folders.entry(location.modules.clone()).or_default().claim(&location.stem) {
            contested.push(location);
        }
    }
    for location in contested {
        location.stem =
            folders.entry(location.modules.clone()).or_default().unique(&location.stem, "_");
    }
}

/// Makes labels, which come from the user's pass names and keywords, safe and distinct as file names.
pub(crate) fn settle_labels(programs: &mut [Program]) {
    let mut namer = Namer::default();
    for program in programs {
        let safe = |letter: char| match letter {
            '.' | '-' => letter,
            _ if letter.is_ascii_alphanumeric() => letter.to_ascii_lowercase(),
            _ => '_',
        };
        program.label = namer
            .unique(&program.label.chars().map(safe).take(MAX_LENGTH).collect::<String>(), "_");
    }
}
