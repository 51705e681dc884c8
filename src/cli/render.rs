//! `render`: a picture or an animation of one shader, with no window.

use std::{
    fs,
    path::{Path, PathBuf},
};

use clap::{
    ValueHint,
    builder::{PathBufValueParser, TypedValueParser},
    error::ErrorKind,
};
use miette::miette;

use super::{Shared, check, scene, terminal};
use crate::{
    Conversion,
    output::draft,
    project::paths::has_extension,
    render::{Animation, Gpu, SceneKind, Setup, Stage},
    source::{report::printable, shown},
};

const EXAMPLES: &str = "\
Examples:
  shaderlab2wgsl render Water.shader -o water.png
  shaderlab2wgsl render Fire.mat --mesh torch.glb --size 1280x720 --time 2
  shaderlab2wgsl render Dissolving.shader --animate _SliceAmount=0..1 -o dissolve.gif
  shaderlab2wgsl render Tint.shader --scene flat --set _Color=1,0,0,1 --probe 10,20";

/// The most pixels in all of a GIF's frames, which are held in memory together.
const MAX_GIF_PIXELS: u64 = 500_000_000;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A `.shader`, `.shadergraph` or `.mat` file
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// The PNG or GIF to write [default: NAME.render.png, or NAME.render.gif with --animate]
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    #[arg(value_parser = PathBufValueParser::new().try_map(picture_path))]
    output: Option<PathBuf>,
    /// Print the pixel at this column and row from the top left, before any clamp or encoding
    #[arg(long, value_name = "X,Y", value_parser = position)]
    probe: Option<[u32; 2]>,
    /// An animation's frames per second
    #[arg(long, default_value = "20", value_parser = clap::value_parser!(u32).range(1..=50))]
    fps: u32,
    #[command(flatten)]
    scene: scene::Args,
}

pub(super) fn run(args: Args, shared: &Shared) -> miette::Result<()> {
    let setup = args.scene.setup(shared);
    let output = args.output();
    let is_gif = output.as_deref().is_some_and(|path| has_extension(path, "gif"));
    let frames = match is_gif || !args.scene.motions.is_empty() {
        true => ((args.scene.duration * args.fps as f32).round() as u32).max(2),
        false => 1,
    };
    if let Some(mistake) = args.mistake(&setup, frames, output.is_some() && !is_gif) {
        clap::Error::raw(ErrorKind::ArgumentConflict, mistake + "\n").exit();
    }

    let conversion = convert(&args.file, &setup, shared)?;
    let mut stage = Stage::new(&Gpu::new()?, &conversion, &setup)?;
    let mut animation = Animation::default();
    for frame in 0..frames {
        for motion in &args.scene.motions {
            stage.set(&motion.name, &motion.at(f64::from(frame) / f64::from(frames - 1)))?;
        }
        let picture = stage.draw(args.scene.time + frame as f32 / args.fps as f32)?;
        if let Some([r, g, b, a]) = args.probe.and_then(|[x, y]| picture.pixel(x, y)) {
            terminal::say(format!("{r} {g} {b} {a}"))?;
        }
        match &output {
            Some(_) if is_gif => animation.push(&picture),
            Some(path) => save(path, &picture.png()?)?,
            None => {}
        }
    }
    let Some(path) = output else { return Ok(()) };
    if is_gif {
        save(&path, &animation.gif(1.0 / args.fps as f32)?)?;
    }
    let report = format!("wrote {}", shown(&path));
    // With a probe, standard output holds nothing but numbers.
    if args.probe.is_some() {
        terminal::note(report);
        return Ok(());
    }
    terminal::say(report)
}

impl Args {
    fn output(&self) -> Option<PathBuf> {
        // A plain `NAME.png` could well be the shader's texture.
        let extension = if self.scene.motions.is_empty() { "render.png" } else { "render.gif" };
        let default =
            Path::new(self.file.file_name().unwrap_or_default()).with_extension(extension);
        self.output.clone().or(self.probe.is_none().then_some(default))
    }

    fn mistake(&self, setup: &Setup, frames: u32, is_png: bool) -> Option<String> {
        let [width, height] = setup.size;
        if let Some([x, y]) = self.probe.filter(|&[x, y]| x >= width || y >= height) {
            Some(format!("the probe at {x},{y} is outside a picture of {width}x{height}"))
        } else if is_png && frames > 1 {
            Some("a PNG holds one frame: write --animate to a .gif file".to_owned())
        } else if u64::from(frames) * u64::from(width * height) > MAX_GIF_PIXELS {
            Some(format!(
                "an animation can hold {MAX_GIF_PIXELS} pixels: lower --size, --fps or --duration"
            ))
        } else {
            None
        }
    }
}

fn convert(file: &Path, setup: &Setup, shared: &Shared) -> miette::Result<Conversion> {
    let conversion = setup.convert(&shared.converter(), file).map_err(|error| match error {
        crate::render::Error::Conversion(error) => miette::Report::new(error),
        other => other.into(),
    })?;
    terminal::warn(&conversion.warnings);
    let known = conversion.compiled.interface.keywords();
    for keyword in shared.keywords.iter().filter(|keyword| !known.contains(&keyword.as_str())) {
        terminal::note(format!(
            "warning: the keyword `{}` changes nothing in this shader",
            printable(keyword)
        ));
    }
    // They are the usual reason for a black or unchanged picture.
    let interface = &conversion.compiled.interface;
    let mut unset = check::globals(interface);
    unset.retain(|name| {
        interface.uniforms.iter().any(|uniform| uniform.name == *name)
            && setup.values.iter().all(|(given, _)| given != name)
    });
    if setup.scene == SceneKind::Studio && !unset.is_empty() {
        let names = printable(&unset.join(", "));
        terminal::note(format!(
            "note: what scripts would set is zero unless --set gives it: {names}"
        ));
    }
    Ok(conversion)
}

/// Writes a whole file or nothing, making its folder if need be.
pub(super) fn save(path: &Path, contents: &[u8]) -> miette::Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)
        .and_then(|()| Ok(draft(folder, contents)?.persist(path)?))
        .map_err(|error| miette!("cannot write {}: {error}", shown(path)))
}

fn picture_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_picture = has_extension(&path, "png") || has_extension(&path, "gif");
    if is_picture { Ok(path) } else { Err("expected a file that ends in .png or .gif") }
}

fn position(text: &str) -> Result<[u32; 2], &'static str> {
    scene::pair(text, &[',']).ok_or("expected a column and a row, as in 10,20")
}
