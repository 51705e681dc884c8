//! Converting, from source text and from the command line. Nothing here needs a GPU.

mod bevy;
mod bindings;
mod build_script;
mod built_in;
mod calls;
mod command_line;
mod graphs;
mod hlsl_errors;
mod keywords;
mod limits;
mod materials;
mod messages;
mod output;
mod project;
mod saved_files;
mod shaderlab;
mod support;
mod surface;
#[path = "../tint/mod.rs"]
mod tint;
mod universal;
mod validator;
mod wgsl;
