//! Finding the file that an `#include` means.

use std::{path::Path, rc::Rc};

use super::{Preprocessor, deferred::skim};
use crate::{
    hlsl::token::{Token, class},
    library, limits,
    session::Session,
    source::{Diagnostic, FileId, Origin, Result, Span},
};

impl Preprocessor<'_, '_> {
    /// Reads one of the files that Unity includes unasked.
    pub fn read_library(&mut self, name: &str, because: Span) -> Result<()> {
        self.read_found(None, name, because)
    }

    /// Reads what an `#include` on this line would, so a file beside the shader comes first.
    pub fn read_include(&mut self, name: &str, line: Span) -> Result<()> {
        let from_library = self.session.sources.file(line.file).origin == Origin::Library;
        self.read_found((!from_library).then_some(line.file), name, line)
    }

    fn read_found(&mut self, from: Option<FileId>, name: &str, because: Span) -> Result<()> {
        let file = self.find(from, name.into(), because)?;
        if self.included_once.contains(&file) {
            return Ok(());
        }
        self.read(self.session.sources.whole(file))
    }

    pub(super) fn include(&mut self, operands: &[Token], line: Span) -> Result<()> {
        let name: Rc<str> = match operands {
            [quoted, ..] if quoted.class == class::STRING => {
                self.text(*quoted).trim_matches('"').into()
            }
            [open, inside @ .., close] if (open.class, close.class) == (b'<', b'>') => {
                self.words(inside).join(" ").into()
            }
            [name, ..] if name.is_word && self.argument_depth == 0 => match self
                .expand_all(operands, false)?[..]
            {
                [quoted] if quoted.class == class::STRING => return self.include(&[quoted], line),
                _ => return Err(Diagnostic::error("expected a file's name in quotes").at(line)),
            },
            _ => return Err(Diagnostic::error("expected a file's name in quotes").at(line)),
        };
        if self.files.len() > limits::INCLUDE_DEPTH {
            let error = Diagnostic::error(format!(
                "includes nest more than {} deep",
                limits::INCLUDE_DEPTH
            ));
            return Err(error
                .at(line)
                .help("a file that includes itself needs `#pragma once` or an include guard"));
        }
        let from_library = self.session.sources.file(line.file).origin == Origin::Library;
        let file = self.find((!from_library).then_some(line.file), name, line)?;
        if !self.included_once.contains(&file) {
            self.unit.included_at.entry(file).or_insert(line);
            self.open(self.session.sources.whole(file));
            // Charged beyond its tokens, so that a tree of empty includes also ends soon.
            self.charge(8, operands[0])?;
        }
        Ok(())
    }

    fn find(&mut self, from: Option<FileId>, name: Rc<str>, line: Span) -> Result<FileId> {
        let key = (from, name);
        if let Some(&file) = self.session.hlsl.includes.get(&key) {
            return Ok(file);
        }
        let name = key.1.trim().replace('\\', "/").replace("//", "/");
        let name = name.trim_start_matches('/');
        let project = self.session.project;
        let ours = library::include(name);
        let beside =
            |file: FileId| project.find_include(name, &self.session.sources.file(file).path);
        // A project's copy of one of Unity's packages does not replace ours; only `-I` does.
        let is_package = ours.is_some() && name.to_ascii_lowercase().starts_with("packages/");
        let outermost =
            self.files.first().and_then(|file| file.tokens.first()).map(|token| token.span.file);
        let path = (from.filter(|_| !is_package))
            .and_then(|from| {
                beside(from).or_else(|| outermost.filter(|&file| file != from).and_then(beside))
            })
            .or_else(|| project.find_override(name))
            .or_else(|| project.find_override(ours?.0.strip_prefix("include/")?));
        let file = match (path, ours) {
            (Some(path), _) => self.session.open(&path).map_err(|error| error.at(line))?,
            (None, Some((path, text))) => {
                let Session { hlsl, sources, .. } = &mut *self.session;
                *hlsl.library.entry(path).or_insert_with(|| {
                    let file = sources.add(path, text, Origin::Library);
                    let whole = sources.whole(file);
                    hlsl.tokens.insert(whole, skim(text, whole, &mut hlsl.spellings));
                    file
                })
            }
            (None, None) => return Err(not_found(name).at(line)),
        };
        self.session.hlsl.includes.insert(key, file);
        Ok(file)
    }
}

fn not_found(name: &str) -> Diagnostic {
    if name.to_ascii_lowercase().contains("render-pipelines.high-definition") {
        return Diagnostic::error("HDRP shaders are not supported")
            .help("port the effect to URP or the built-in pipeline first");
    }
    if library::is_only_in_unity(name) {
        return Diagnostic::error(format!("`{name}` is one of Unity's includes that we lack"))
            .help(
                "pass the `CGIncludes` folder of Unity's editor or its built-in shaders with `-I`",
            );
    }
    let ours = library::files_in("include/builtin/")
        .filter_map(|(path, _)| Path::new(path).file_name()?.to_str());
    Diagnostic::error(format!("cannot find the include `{name}`"))
        .help("pass its folder with `-I`, or the Unity project with `--project`")
        .suggest(name, ours)
}
