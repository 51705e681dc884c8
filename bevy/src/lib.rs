//! The samples as Bevy materials, for this package's examples and tests.

/// What `shaderlab2wgsl --target bevy` writes. The build script converts it afresh.
pub mod effects {
    include!(concat!(env!("OUT_DIR"), "/shaders/mod.rs"));
}
