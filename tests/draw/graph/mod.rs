//! Shader Graphs, drawn and compared with formulas.

mod features;
mod nodes;
#[allow(dead_code, reason = "the conversion tests use the rest")]
#[path = "../../graph/mod.rs"]
mod notation;
mod targets;

use notation::Graph;
use shaderlab2wgsl::runtime::{ColorSpace, Material};

use crate::support::{convert_in, material_of};

fn material(graph: &Graph) -> Material {
    material_of(convert_in(ColorSpace::Linear, "Test.shadergraph", &graph.text()))
}
