//! `check`: what ports, what does not and why, and what is left for scripts to supply.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use clap::{ValueEnum, ValueHint};
use miette::IntoDiagnostic;
use serde::Serialize;

use super::{
    Shared, TargetName,
    gallery::Gallery,
    terminal::{self, count},
};
use crate::{
    Conversion, Error, LeftOut, Message,
    interface::{Interface, Pipeline, global_default},
    source::{report::printable, shown},
};

const EXAMPLES: &str = "\
Examples:
  shaderlab2wgsl check Assets
  shaderlab2wgsl check Assets --target bevy --format json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// `.shader`, `.shadergraph` or `.mat` files, or folders of them
    #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// The form of the report
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
    /// The engine to check for
    #[arg(long, default_value = "wgpu", ignore_case = true)]
    target: TargetName,
    /// Also write the report to this folder as a page, with a picture of each shader
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    html: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
}

/// What became of one input.
#[derive(Default, Serialize)]
pub(super) struct Entry {
    pub path: String,
    pub ports: bool,
    /// The shader's name in Unity.
    pub name: Option<String>,
    pub pipeline: Option<Pipeline>,
    pub passes: usize,
    /// How many WGSL modules it takes.
    pub programs: usize,
    pub materials: Vec<String>,
    pub left_out: Vec<LeftOut>,
    /// The uniforms, textures and buffers that have no property, which scripts set in Unity.
    pub globals: Vec<String>,
    pub errors: Vec<Message>,
    pub warnings: Vec<Message>,
}

#[derive(Serialize)]
struct Report<'a> {
    ported: usize,
    refused: usize,
    inputs: &'a [Entry],
}

/// Returns whether everything ports.
pub(super) fn run(args: Args, shared: &Shared) -> miette::Result<bool> {
    let converter = shared.converter().target(args.target.into());
    let plan = converter.plan(&args.paths);
    let gallery = args.html.map(|folder| Gallery::new(folder, shared)).transpose()?;
    let mut entries = terminal::with_progress(&plan.jobs, |job| {
        // An engine's binding has refusals of its own.
        match converter.run(job).and_then(|conversion| conversion.files().map(|_| conversion)) {
            Ok(conversion) => {
                gallery.iter().for_each(|gallery| gallery.add(job));
                Entry::ported(&job.input, conversion)
            }
            Err(error) => Entry::refused(&job.input, &error),
        }
    });
    entries.extend(plan.refused.iter().map(|(path, error)| Entry::refused(path, error)));
    entries.sort_by(|a, b| a.path.cmp(&b.path));

    let ported = entries.iter().filter(|entry| entry.ports).count();
    if args.format == Format::Json {
        let report = Report { ported, refused: entries.len() - ported, inputs: &entries };
        terminal::say(serde_json::to_string_pretty(&report).into_diagnostic()?)?;
    } else {
        // Source lines help with one shader, and would bury a report on many.
        if let [entry] = &entries[..] {
            terminal::warn(&entry.errors);
        }
        let mut lines: Vec<_> = entries.iter().flat_map(Entry::lines).collect();
        lines.push(format!("{ported} of {} can be ported", count(entries.len(), "input")));
        terminal::say(lines.join("\n"))?;
    }
    if let Some(gallery) = gallery {
        terminal::note(format!("wrote {}", shown(&gallery.finish(&entries)?)));
    }
    Ok(ported == entries.len())
}

impl Entry {
    fn ported(path: &Path, conversion: Conversion) -> Self {
        let interface = conversion.compiled.interface;
        Self {
            path: shown(path),
            ports: true,
            pipeline: Some(interface.pipeline),
            passes: interface.passes.len(),
            programs: interface.programs.len(),
            materials: interface.presets.iter().map(|preset| preset.name.clone()).collect(),
            left_out: conversion.compiled.left_out,
            globals: globals(&interface),
            name: Some(interface.name),
            errors: Vec::new(),
            warnings: conversion.warnings,
        }
    }

    fn refused(path: &Path, error: &Error) -> Self {
        let (errors, warnings) = error.messages().iter().cloned().partition(Message::is_error);
        Self { path: shown(path), errors, warnings, ..Self::default() }
    }

    fn lines(&self) -> Vec<String> {
        let mut details = Vec::new();
        for message in self.errors.iter().chain(&self.warnings) {
            let kind = if message.is_error() { "error" } else { "warning" };
            details.push(format!("{kind}: {}", message.one_line()));
            details.extend(message.help().map(|help| format!("help: {help}")));
        }
        details.extend(
            self.left_out.iter().map(|left| format!("left out: {}: {}", left.pass, left.reason)),
        );
        for (heading, names) in
            [("scripts must supply", &self.globals), ("materials", &self.materials)]
        {
            if !names.is_empty() {
                details.push(format!("{heading}: {}", names.join(", ")));
            }
        }
        let headline = match &self.name {
            Some(name) => format!("ok       {} ({})", self.path, printable(name)),
            None => format!("refused  {}", self.path),
        };
        let details = details
            .iter()
            .map(|detail| format!("         {}", printable(detail).replace('\n', " ")));
        [headline].into_iter().chain(details).collect()
    }
}

/// What Unity itself leaves to scripts: no property, and nothing that a renderer fills in.
pub(super) fn globals(interface: &Interface) -> Vec<String> {
    let uniforms = interface.uniforms.iter().map(|uniform| uniform.name.as_str());
    let state = interface.passes.iter().flat_map(|pass| pass.state.properties());
    let names: BTreeSet<_> = (uniforms.chain(state))
        .filter(|name| !interface.is_automatic(name) && global_default(name).is_none())
        .chain(interface.texture_slots())
        .chain(interface.buffer_slots())
        .filter(|name| interface.property(name).is_none())
        .collect();
    names.into_iter().map(String::from).collect()
}
