//! Diagnostics in the form that users get: self-contained, printable and known to miette.

use std::{
    env, fmt,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{Diagnostic, Origin, Severity, Sources, excerpt::Excerpts};

/// The most errors, and the most warnings, that are reported for one input.
const MAX_MESSAGES: usize = 20;
/// The most places that one message shows.
const MAX_LABELS: usize = 8;
/// The most characters in one piece of a message, which may quote the user's text.
const MAX_TEXT: usize = 1000;

/// Why an input was refused or an output not written.
///
/// `Display` gives the first error's headline. `Debug` gives every message with its source lines,
/// so that returning one from `main` or unwrapping it prints something readable.
#[derive(Clone)]
pub struct Error {
    /// Never empty, and the first is an error.
    messages: Vec<Message>,
    files_read: Vec<PathBuf>,
}

/// One error or warning, with the source lines that it is about.
#[derive(Clone, Debug, Serialize, thiserror::Error)]
#[error("{text}")]
pub struct Message {
    #[serde(skip)]
    severity: Severity,
    #[serde(rename = "message")]
    text: String,
    help: Option<String>,
    place: Option<Place>,
    #[serde(skip)]
    excerpts: Excerpts,
}

/// A position in one of the user's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    /// The file, relative to the current folder if it lies below it.
    pub path: String,
    /// The line, from 1.
    pub line: usize,
    /// The character within the line, from 1.
    pub column: usize,
}

impl Error {
    /// `messages` must start with an error.
    pub(crate) fn new(messages: Vec<Message>, files_read: Vec<PathBuf>) -> Self {
        Self { messages, files_read }
    }

    /// An error about a whole file or folder.
    pub(crate) fn about(path: &Path, diagnostic: Diagnostic) -> Self {
        Self::new(vec![Message::new(&diagnostic, &Sources::default(), path)], Vec::new())
    }

    /// All of these errors as one, if there are any.
    pub(crate) fn merge(errors: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut merged = errors.into_iter().reduce(|mut all, next| {
            all.messages.extend(next.messages);
            all.files_read.extend(next.files_read);
            all
        })?;
        merged.messages.sort_by_key(|message| !message.is_error());
        Some(merged)
    }

    /// The errors, then the warnings.
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    /// The user's files that were read before the conversion failed.
    pub fn files_read(&self) -> &[PathBuf] {
        &self.files_read
    }

    /// Every message with its source lines, without colour.
    pub fn render(&self) -> String {
        self.messages.iter().map(Message::render).collect::<Vec<_>>().join("\n")
    }
}

impl Message {
    /// The errors and then the warnings about `input`, up to a limit on each.
    pub(crate) fn all(diagnostics: &[Diagnostic], sources: &Sources, input: &Path) -> Vec<Self> {
        // A fault in the default variant is an error, and in each other variant a warning.
        let errors = diagnostics.iter().filter(|other| other.severity == Severity::Error);
        let faults: FxHashSet<_> =
            errors.filter_map(|error| Some(error.labels.first()?.span)).collect();
        let is_news = |diagnostic: &&Diagnostic| {
            diagnostic.severity == Severity::Error
                || diagnostic.labels.first().is_none_or(|label| !faults.contains(&label.span))
        };
        let mut messages = Vec::new();
        for (severity, noun) in [(Severity::Error, "errors"), (Severity::Warning, "warnings")] {
            let mut these =
                diagnostics.iter().filter(is_news).filter(|own| own.severity == severity);
            let first = these.by_ref().take(MAX_MESSAGES);
            messages.extend(first.map(|diagnostic| Self::new(diagnostic, sources, input)));
            if let rest @ 1.. = these.count() {
                let more = Diagnostic::error(format!("further {noun} not shown: {rest}"));
                messages.push(Self::new(&Diagnostic { severity, ..more }, sources, input));
            }
        }
        messages
    }

    fn new(diagnostic: &Diagnostic, sources: &Sources, input: &Path) -> Self {
        let labels = &diagnostic.labels[..diagnostic.labels.len().min(MAX_LABELS)];
        let mut excerpts = Excerpts::new(labels, sources);
        let place = excerpts.place.take();
        let mut text = printable(&diagnostic.message);
        let mut files = labels.iter().map(|label| sources.file(label.span.file));
        let shows_input = files.any(|file| file.origin == Origin::User && file.path == input);
        let input = shown(input);
        if !shows_input && !text.contains(&input) {
            text = format!("{input}: {text}");
        }
        let help = diagnostic.help.as_deref().map(printable);
        Self { severity: diagnostic.severity, text, help, place, excerpts }
    }

    /// What is wrong. It names the input unless the message shows a line of it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The way out, if one is known.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// Whether it is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The first place in the user's own files that it points to.
    pub fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }

    /// The place and the text, for a list.
    pub(crate) fn one_line(&self) -> String {
        let text = self.text.replace('\n', " ");
        self.place.as_ref().map_or_else(|| text.clone(), |place| format!("{place}: {text}"))
    }

    /// The message with its source lines, without colour.
    pub fn render(&self) -> String {
        render(self, GraphicalTheme::unicode_nocolor())
    }
}

pub(crate) fn render(diagnostic: &dyn miette::Diagnostic, theme: GraphicalTheme) -> String {
    let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false);
    let mut text = String::new();
    match handler.render_report(&mut text, diagnostic) {
        Ok(()) => text,
        Err(fmt::Error) => format!("{diagnostic}\n"),
    }
}

/// A path as messages give it: on one line, and short if it lies below the current folder.
pub(crate) fn shown(path: &Path) -> String {
    printable(&with_slashes(path)).replace('\n', "\\n")
}

/// As Unity writes paths on every system.
fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Text with a bounded length, short paths, and nothing that a terminal would act on.
pub(crate) fn printable(text: &str) -> String {
    let here = env::current_dir().ok().filter(|here| here.parent().is_some());
    let text = match here {
        Some(here) => text.replace(&(with_slashes(&here) + "/"), ""),
        None => text.to_owned(),
    };
    let mut safe = String::new();
    for (count, character) in text.chars().enumerate() {
        match character {
            _ if count == MAX_TEXT => return safe + "…",
            '\n' => safe.push(character),
            _ if is_unprintable(character) => safe.extend(character.escape_default()),
            _ => safe.push(character),
        }
    }
    safe
}

/// Control characters, and those that reorder the text around them.
pub(crate) fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.path, self.line, self.column)
    }
}

impl miette::Diagnostic for Message {
    fn severity(&self) -> Option<miette::Severity> {
        Some(if self.is_error() { miette::Severity::Error } else { miette::Severity::Warning })
    }

    fn help<'a>(&'a self) -> Option<Box<dyn fmt::Display + 'a>> {
        Some(Box::new(self.help.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpts)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpts.labels.iter().cloned()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.messages[0].fmt(formatter)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "\n{}", self.render())
    }
}

impl std::error::Error for Error {}

impl miette::Diagnostic for Error {
    fn help<'a>(&'a self) -> Option<Box<dyn fmt::Display + 'a>> {
        miette::Diagnostic::help(&self.messages[0])
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.messages[0].source_code()
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        self.messages[0].labels()
    }

    fn related<'a>(&'a self) -> Option<Box<dyn Iterator<Item = &'a dyn miette::Diagnostic> + 'a>> {
        Some(Box::new(self.messages[1..].iter().map(|message| message as _)))
    }
}
