//! The module that all of a folder's bindings share.
//!
//! Its source is in `support/`. It needs Bevy, so only the package in `bevy/` compiles it.

use crate::{
    emit::rust::text::{block, indent},
    interface::engine::Frame,
    output::OutputFile,
};

pub(super) const BOUNDARY: &str = include_str!("support/unity.wesl");

macro_rules! modules {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("support/", $name, ".rs")))),*] };
}

const MODULES: [(&str, &str); 14] = modules![
    "bindings",
    "camera",
    "draw",
    "grab",
    "image_effect",
    "lights",
    "material",
    "pipeline",
    "screen",
    "shader",
    "state",
    "stock",
    "values",
    "views"
];

/// `unity.rs`, with its modules inline, and its WGSL.
pub(crate) fn files() -> Vec<OutputFile> {
    let mut rust = String::new();
    let mut bodies = block("mod layout", &layout()) + "\n";
    for line in include_str!("support/root.rs").lines() {
        match MODULES.iter().find(|(name, _)| line == format!("mod {name};")) {
            Some((name, source)) => bodies += &format!("\nmod {name} {{\n{}}}\n", indent(source)),
            None => rust.extend([line, "\n"]),
        }
    }
    let files = [
        ("unity.rs", rust.replace("\n\n\n", "\n\n") + "\n" + &bodies),
        ("unity.wesl", BOUNDARY.to_owned()),
        ("unity.copy.wesl", include_str!("support/unity.copy.wesl").to_owned()),
    ];
    files.into_iter().map(|(name, text)| OutputFile { name: name.to_owned(), text }).collect()
}

/// [`Frame`] with Bevy's types.
fn layout() -> String {
    let members = Frame::VALUES.iter().map(|value| {
        let element = if value.components == 16 { "Mat4" } else { "Vec4" };
        let ty = value.count.map_or(element.to_owned(), |count| format!("[{element}; {count}]"));
        let names: Vec<_> = value.names.iter().map(|name| format!("`{name}`")).collect();
        format!("/// {}\npub {}: {ty},\n", names.join(", "), value.field)
    });
    format!(
        "//! Unity's built-in variables.

use bevy::{{prelude::*, render::render_resource::ShaderType}};

/// The uniforms of one view with one light, laid out as the WGSL's `Frame`.
#[derive(Clone, Default, ShaderType)]
{}",
        block("pub struct Frame", &members.collect::<String>())
    )
}
