//! `check --html`: the report as a page, with a picture of each shader that ports.

use std::{
    collections::BTreeMap,
    fs,
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use miette::miette;

use super::{Shared, check::Entry, render::save, terminal::count};
use crate::{
    Converter,
    convert::job::Job,
    output::module_name,
    render::{self, Gpu, Setup, Stage},
    source::{report::printable, shown},
};

const PAGE: &str = include_str!("page.html");
/// Marks a page as ours to replace.
const SIGNATURE: &str = r#"<meta name="generator" content="shaderlab2wgsl">"#;
const SIDE: u32 = 256;
/// Late enough for what starts at nothing to have grown.
const TIME: f32 = 1.0;

pub(super) struct Gallery {
    folder: PathBuf,
    /// For wgpu, whichever engine is being checked for.
    converter: Converter,
    gpu: Gpu,
    keywords: Vec<(String, bool)>,
    /// For each input's path, the address of its picture, or why it has none.
    pictures: Mutex<BTreeMap<String, Result<String, String>>>,
}

impl Gallery {
    pub fn new(folder: PathBuf, shared: &Shared) -> miette::Result<Self> {
        let index = folder.join("index.html");
        if index.exists() && !fs::read_to_string(&index).is_ok_and(|page| page.contains(SIGNATURE))
        {
            let index = shown(&index);
            return Err(miette!(
                help = "give --html another folder",
                "kept {index}, which was not written by shaderlab2wgsl"
            ));
        }
        Ok(Self {
            folder,
            converter: shared.converter(),
            gpu: Gpu::new()?,
            keywords: shared.keywords.iter().map(|keyword| (keyword.clone(), true)).collect(),
            pictures: Mutex::default(),
        })
    }

    /// Draws and saves an input's picture. Many threads may do so at once.
    pub fn add(&self, job: &Job) {
        let path = shown(&job.input);
        let stem = module_name(&job.input.file_stem().unwrap_or_default().to_string_lossy());
        let address = format!("pictures/{stem}-{:08x}.png", crc32fast::hash(path.as_bytes()));
        let saved = self
            .draw(job)
            .map_err(Into::into)
            .and_then(|png| save(&self.folder.join(&address), &png));
        let outcome = saved.map(|()| address).map_err(|error| error.to_string());
        self.pictures.lock().unwrap_or_else(PoisonError::into_inner).insert(path, outcome);
    }

    fn draw(&self, job: &Job) -> render::Result<Vec<u8>> {
        let conversion = self.converter.run(job)?;
        let stage = |preset| {
            let setup = Setup {
                size: [SIDE; 2],
                preset,
                keywords: self.keywords.clone(),
                ..Setup::default()
            };
            Stage::new(&self.gpu, &conversion, &setup)
        };
        let presets = conversion.compiled.interface.presets.iter().enumerate();
        let fullest = presets.rev().max_by_key(|(_, preset)| preset.textures.len());
        // A material shows the shader as its author meant it, but its images may be unreadable.
        stage(fullest.map(|(index, _)| index)).or_else(|_| stage(None))?.draw(TIME)?.png()
    }

    /// Writes the page, and returns its path.
    pub fn finish(self, entries: &[Entry]) -> miette::Result<PathBuf> {
        let pictures = self.pictures.into_inner().unwrap_or_else(PoisonError::into_inner);
        let cards: String =
            entries.iter().map(|entry| card(entry, pictures.get(&entry.path))).collect();
        let ported = entries.iter().filter(|entry| entry.ports).count();
        let summary = format!("{ported} of {} can be ported", count(entries.len(), "input"));
        let index = self.folder.join("index.html");
        // The cards go in last, so that nothing in them is taken for a blank to fill.
        save(&index, PAGE.replace("{summary}", &summary).replace("{cards}", &cards).as_bytes())?;
        Ok(index)
    }
}

fn card(entry: &Entry, picture: Option<&Result<String, String>>) -> String {
    let file_name = entry.path.rsplit(['/', '\\']).next().unwrap_or_default();
    let title = escape(entry.name.as_deref().unwrap_or(file_name));
    let figure = match picture {
        Some(Ok(address)) => format!(
            r#"<img src="{}" alt="{title}" width="{SIDE}" height="{SIDE}" loading="lazy">"#,
            escape(address)
        ),
        Some(Err(reason)) => format!(r#"<div class="blank">No picture: {}</div>"#, escape(reason)),
        None => {
            let reason = entry.errors.first().map_or("", |error| error.text());
            format!(r#"<div class="blank">{}</div>"#, escape(reason))
        }
    };
    let mut notes = String::new();
    for (heading, names) in
        [("Scripts must supply", &entry.globals), ("Materials", &entry.materials)]
    {
        if !names.is_empty() {
            notes += &format!("<p><b>{heading}</b> {}</p>", escape(&names.join(", ")));
        }
    }
    for left in &entry.left_out {
        notes +=
            &format!("<p><b>Left out</b> {}: {}</p>", escape(&left.pass), escape(&left.reason));
    }
    for (noun, messages) in [("error", &entry.errors), ("warning", &entry.warnings)] {
        if !messages.is_empty() {
            let text: Vec<_> = messages.iter().map(|message| escape(&message.render())).collect();
            let summary = count(messages.len(), noun);
            notes += &format!(
                "<details><summary>{summary}</summary><pre>{}</pre></details>",
                text.join("\n")
            );
        }
    }
    let class = if entry.ports { "ports" } else { "refused" };
    let [title, path] = [title, escape(&entry.path)].map(|text| text.replace('/', "/<wbr>"));
    format!(
        "<article class=\"{class}\">{figure}<h2>{title}</h2><p class=\"path\">{path}</p>{notes}</article>\n"
    )
}

fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
