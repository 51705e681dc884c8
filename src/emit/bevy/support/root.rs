//! What the converted shaders in this folder share: all that joins them to Bevy 0.20.
//!
//! Bevy culls, sorts and batches a converted material like any other. Its draw function is ours,
//! and draws each of the shader's passes with a `Frame` of Unity's built-in variables.
// A game may use any part of this file, and Bevy's systems take what they need.
#![allow(dead_code, unused_imports, unused_macros, clippy::too_many_arguments, clippy::type_complexity)]
#![cfg_attr(rustfmt, rustfmt::skip)]

mod bindings;
mod camera;
mod draw;
mod grab;
mod image_effect;
mod lights;
mod material;
mod pipeline;
mod screen;
mod shader;
mod state;
mod stock;
mod values;
mod views;

pub use self::{
    image_effect::{ImageEffectPasses, add_image_effect},
    material::*,
    shader::*,
    state::*,
    values::*,
};
