//! Draws converted materials in real Bevy, with no window, and compares the pictures with formulas.

mod examples;
mod guide;
mod lighting;
mod materials;
mod meshes;
mod passes;
mod samples;
mod stage;
#[expect(dead_code, reason = "the converter's own tests use the rest")]
#[path = "../../../tests/tint/mod.rs"]
mod tint;
