//! Tests that draw. They need a GPU or a software adapter, and fail without one.

mod assets;
mod command;
mod fixed_function;
mod flat;
mod graph;
mod hlsl;
mod legalize;
#[cfg(all(feature = "preview", target_os = "linux"))]
mod preview;
#[allow(dead_code, reason = "the conversion tests use the rest")]
#[path = "../convert/support.rs"]
mod program;
mod random;
mod runtime;
mod samples;
mod stages;
mod studio;
mod support;
mod surface;
mod textures;
#[path = "../tint/mod.rs"]
mod tint;
mod universal;
mod world;
