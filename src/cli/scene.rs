//! The options that `render` and `preview` share.

use std::{ffi::OsStr, path::PathBuf};

use clap::{
    ValueHint,
    builder::{PathBufValueParser, TypedValueParser},
};

use super::Shared;
use crate::render::{Input, MAX_SIZE, Motion, SceneKind, Setup, Shape};

#[derive(clap::Args)]
#[command(next_help_heading = "Scene options")]
#[group(skip)]
pub(super) struct Args {
    /// The surroundings
    #[arg(long, default_value = "studio", ignore_case = true)]
    scene: SceneKind,
    /// sphere, cube, quad, plane, or a glTF or OBJ file [default: one that suits the shader]
    #[arg(long, value_parser = PathBufValueParser::new().map(shape), value_hint = ValueHint::FilePath)]
    mesh: Option<Shape>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "512x512", value_parser = size)]
    size: [u32; 2],
    /// The time that the shader sees
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = number)]
    #[arg(allow_negative_numbers = true)]
    pub time: f32,
    /// Give a property or uniform a number, a comma list or an image file; repeat it for more
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = assignment)]
    values: Vec<(String, Input)>,
    /// Move a value from one number or comma list to another; repeat it for more
    #[arg(long = "animate", value_name = "NAME=FROM..TO", value_parser = motion)]
    pub motions: Vec<Motion>,
    /// How long an animation lasts
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = duration)]
    pub duration: f32,
    /// A plain colour behind the mesh [default: the studio's sky and floor, or 0,0,0,0]
    #[arg(long, value_name = "R,G,B,A", value_parser = color, allow_hyphen_values = true)]
    background: Option<[f32; 4]>,
    /// Draw no shadows
    #[arg(long)]
    no_shadows: bool,
    /// Apply this pass to the studio's picture, as an image effect
    #[arg(long, value_name = "INDEX")]
    pass: Option<u32>,
}

impl Args {
    /// The set-up of the first frame.
    pub fn setup(&self, shared: &Shared) -> Setup {
        let starts = self.motions.iter().map(|motion| (motion.name.clone(), motion.at(0.0)));
        Setup {
            scene: self.scene,
            mesh: self.mesh.clone(),
            size: self.size,
            background: self.background,
            shadows: !self.no_shadows,
            pass: self.pass,
            preset: None,
            values: self.values.iter().cloned().chain(starts).collect(),
            keywords: shared.keywords.iter().map(|keyword| (keyword.clone(), true)).collect(),
        }
    }
}

fn shape(path: PathBuf) -> Shape {
    let mut primitives = Shape::PRIMITIVES.into_iter();
    let named = primitives.find(|(name, _)| OsStr::new(name).eq_ignore_ascii_case(&path));
    named.map_or(Shape::File(path), |(_, shape)| shape)
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let sides = pair(text, &['x', 'X'])
        .filter(|sides| sides.iter().all(|side| (1..=MAX_SIZE).contains(side)));
    sides.ok_or(format!("expected a width and a height from 1 to {MAX_SIZE}, as in 640x480"))
}

pub(super) fn pair(text: &str, separators: &[char]) -> Option<[u32; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

fn numbers(text: &str) -> Option<Vec<f64>> {
    text.split(',').map(|number| number.trim().parse().ok()).collect()
}

fn number(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|number: &f32| number.is_finite()).ok_or("expected a number")
}

fn duration(text: &str) -> Result<f32, &'static str> {
    number(text)
        .ok()
        .filter(|seconds| (0.1..=60.0).contains(seconds))
        .ok_or("expected 0.1 to 60 seconds")
}

fn color(text: &str) -> Result<[f32; 4], &'static str> {
    match numbers(text).as_deref() {
        Some(&[r, g, b]) => Ok([r, g, b, 1.0].map(|channel| channel as f32)),
        Some(&[r, g, b, a]) => Ok([r, g, b, a].map(|channel| channel as f32)),
        _ => Err("expected red, green, blue and alpha, as in 0.2,0.3,0.5,1"),
    }
}

fn named(text: &str) -> Option<(String, &str)> {
    let (name, value) = text.split_once('=')?;
    (!name.trim().is_empty() && !value.is_empty()).then(|| (name.trim().to_owned(), value))
}

fn assignment(text: &str) -> Result<(String, Input), &'static str> {
    let (name, value) = named(text).ok_or("expected a name and a value, as in _Color=1,0,0,1")?;
    match numbers(value) {
        Some(numbers) => Ok((name, Input::Numbers(numbers))),
        None if value.contains(char::is_alphabetic) => Ok((name, Input::Image(value.into()))),
        None => Err("expected a number, a comma list of numbers or an image file"),
    }
}

fn motion(text: &str) -> Result<Motion, &'static str> {
    let parsed = named(text).and_then(|(name, range)| {
        let (from, to) = range.split_once("..")?;
        let (from, to) = (numbers(from)?, numbers(to)?);
        (from.len() == to.len()).then(|| Motion { name, ends: from.into_iter().zip(to).collect() })
    });
    parsed.ok_or("expected a name and two values of equal length, as in _Amount=0..1")
}
