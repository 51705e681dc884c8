//! `preview`: a window with an orbit camera, controls, and reload on save.

use std::path::PathBuf;

use clap::ValueHint;
use miette::miette;

use super::{Shared, scene};
use crate::{preview::Preview, render::Gpu, source::shown};

const EXAMPLES: &str = "\
Examples:
  shaderlab2wgsl preview Water.shader
  shaderlab2wgsl preview Toon.shader --mesh robot.glb --set _MainTex=robot.png

Drag to orbit, scroll to zoom, and double-click to put the camera back.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A `.shader`, `.shadergraph` or `.mat` file
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    #[command(flatten)]
    scene: scene::Args,
}

pub(super) fn run(args: Args, shared: &Shared) -> miette::Result<()> {
    // Any other fault is shown in the window, where it can be watched going away.
    if !args.file.is_file() {
        return Err(miette!("cannot preview {}: there is no such file", shown(&args.file)));
    }
    let preview = Preview {
        gpu: Gpu::new()?,
        converter: shared.converter(),
        setup: args.scene.setup(shared),
        file: args.file,
        time: args.scene.time,
        motions: args.scene.motions,
        duration: args.scene.duration,
    };
    preview.run().map_err(|error| {
        miette!(help = "`render` draws a picture without one", "cannot open a window: {error}")
    })
}
