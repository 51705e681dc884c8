//! Source text, positions in it, and messages about those positions.

mod diagnostic;
mod excerpt;
pub(crate) mod report;

use std::{
    borrow::Cow,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

pub(crate) use diagnostic::{Diagnostic, Label, Result, Severity};
pub(crate) use report::{Error, Message, shown};

/// A file's index in [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FileId(pub u32);

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// For the values of predefined macros, which no message points at.
    pub const NOWHERE: Self = Self { file: FileId(u32::MAX), start: 0, end: 0 };

    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The span that covers both, or this one if they lie in different files.
    pub fn to(self, other: Self) -> Self {
        if self.file != other.file {
            return self;
        }
        Self { file: self.file, start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

/// Who wrote a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A file on the user's disk.
    User,
    /// One of our embedded files.
    Library,
    /// Text that we wrote from the user's. Each range comes with what it was written from, such
    /// as "node `Noise` of Burn.shadergraph", for messages.
    Generated(Vec<(Range<usize>, String)>),
}

#[derive(Debug)]
pub(crate) struct SourceFile {
    /// What messages call it, and where its relative includes start.
    pub path: PathBuf,
    pub text: Cow<'static, str>,
    pub origin: Origin,
}

/// Every file that one conversion has read or written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sources(Vec<Arc<SourceFile>>);

impl Sources {
    pub fn add(
        &mut self,
        path: impl Into<PathBuf>,
        text: impl Into<Cow<'static, str>>,
        origin: Origin,
    ) -> FileId {
        self.0.push(Arc::new(SourceFile { path: path.into(), text: text.into(), origin }));
        FileId(self.0.len() as u32 - 1)
    }

    pub fn file(&self, id: FileId) -> &Arc<SourceFile> {
        &self.0[id.0 as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &SourceFile> {
        self.0.iter().map(Arc::as_ref)
    }

    pub fn text(&self, span: Span) -> &str {
        &self.file(span.file).text[span.range()]
    }

    pub fn whole(&self, id: FileId) -> Span {
        Span::new(id, 0..self.file(id).text.len())
    }
}

/// What the paths of one file have in common, on a system that takes them in any letter case.
pub(crate) fn identity(path: &Path) -> PathBuf {
    match cfg!(any(windows, target_os = "macos")) {
        true => path.to_string_lossy().to_lowercase().into(),
        false => path.to_owned(),
    }
}

/// Whether a character separates words, counting those that web pages and word processors leave.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// How many ASCII letters, digits and underscores the text starts with.
pub(crate) fn word_length(text: &[u8]) -> usize {
    const IS_IN_WORD: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    text.iter().position(|&byte| !IS_IN_WORD[usize::from(byte)]).unwrap_or(text.len())
}
