//! The few lines of source that a message shows, cut down and made safe for a terminal.

use std::{ops::Range, path::Path};

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::{
    FileId, Label, Origin, Sources,
    report::{Place, is_unprintable, shown},
};

/// Longer lines are cut to this many bytes around their label.
const WIDTH: usize = 160;
/// Labels up to this many lines apart share an excerpt.
const NEAR: usize = 3;

/// Excerpts of any number of files, laid end to end, since miette gives a message one source.
#[derive(Clone, Debug, Default)]
pub(super) struct Excerpts {
    text: String,
    parts: Vec<Part>,
    pub labels: Vec<LabeledSpan>,
    /// The first label in one of the user's files.
    pub place: Option<Place>,
}

#[derive(Clone, Debug)]
struct Part {
    name: String,
    range: Range<usize>,
    first_line: usize,
    /// Each label's offset in [`Excerpts::text`], with its line and column in the whole file.
    positions: Vec<(usize, usize, usize)>,
}

/// A label within the text that it is shown in: a file, or what one thing generated.
struct Mark<'a> {
    label: &'a Label,
    is_primary: bool,
    name: String,
    text: &'a str,
    region: (FileId, usize),
    /// Counted from 0, like `column`.
    line: usize,
    column: usize,
    /// The bytes within the line. Only the first line of a longer span is underlined.
    bytes: Range<usize>,
    is_in_long_line: bool,
}

impl Excerpts {
    pub fn new(labels: &[Label], sources: &Sources) -> Self {
        let mut excerpts = Self::default();
        let mut groups: Vec<Vec<Mark>> = Vec::new();
        for (index, label) in labels.iter().enumerate() {
            let mark = Mark::new(label, index == 0, sources);
            let file = sources.file(label.span.file);
            if file.origin == Origin::User && excerpts.place.is_none() {
                let path = shown(&file.path);
                excerpts.place = Some(Place { path, line: mark.line + 1, column: mark.column + 1 });
            }
            match groups.iter_mut().find(|group| group[0].is_near(&mark)) {
                Some(group) => group.push(mark),
                None => groups.push(vec![mark]),
            }
        }
        groups.iter().for_each(|group| excerpts.add(group));
        excerpts
    }

    fn add(&mut self, group: &[Mark]) {
        let lines = || group.iter().map(|mark| mark.line);
        let first_line = lines().min().unwrap_or(0).saturating_sub(1);
        let last_line = lines().max().unwrap_or(0) + 1;
        let start = self.text.len();
        let mut positions = Vec::new();
        let numbered = group[0].text.split('\n').enumerate();
        for (number, line) in numbered.take(last_line + 1).skip(first_line) {
            let marks = || group.iter().filter(|mark| mark.line == number);
            if number == last_line && line.trim().is_empty() {
                break;
            }
            let window = window(line, marks().next().map_or(0, |mark| mark.bytes.start));
            self.text.push_str(if window.start > 0 { "…" } else { "" });
            for mark in marks() {
                let offset = self.text.len() + mark.bytes.start - window.start;
                let length = mark.bytes.end.min(window.end) - mark.bytes.start;
                let text = Some(super::report::printable(&mark.label.text))
                    .filter(|text| !text.is_empty());
                self.labels.push(match mark.is_primary {
                    true => LabeledSpan::new_primary_with_span(text, (offset, length)),
                    false => LabeledSpan::new(text, offset, length),
                });
                positions.push((offset, mark.line, mark.column));
            }
            for character in line[window.clone()].chars() {
                // As many bytes as it had, so that the labels stay in place.
                match is_unprintable(character) && character != '\t' {
                    true => self.text.extend(std::iter::repeat_n('?', character.len_utf8())),
                    false => self.text.push(character),
                }
            }
            self.text.push_str(if window.end < line.len() { "…\n" } else { "\n" });
        }
        let name = group[0].name.clone();
        self.parts.push(Part { name, range: start..self.text.len(), first_line, positions });
    }
}

/// The part of a line to show for a label that starts at `focus`.
fn window(line: &str, focus: usize) -> Range<usize> {
    if line.len() <= WIDTH {
        return 0..line.len();
    }
    let start = line.floor_char_boundary(focus.saturating_sub(WIDTH / 3));
    start..line.floor_char_boundary(start + WIDTH)
}

impl<'a> Mark<'a> {
    fn new(label: &'a Label, is_primary: bool, sources: &'a Sources) -> Self {
        let file = sources.file(label.span.file);
        let start = file.text.floor_char_boundary(label.span.start as usize);
        let (name, region) = region(&file.path, &file.origin, start);
        let region = file.text.floor_char_boundary(region.start)
            ..file.text.ceil_char_boundary(region.end.min(file.text.len()));
        let text = &file.text[region.clone()];
        // The end of a file is shown after its last word, not on an empty line below it.
        let start = match start - region.start {
            start if start == text.len() => text.trim_end().len(),
            start => start,
        };
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].split('\n').next().unwrap_or("");
        let from = start - line_start;
        let length = label.span.end.saturating_sub(label.span.start) as usize;
        Self {
            label,
            is_primary,
            name: super::report::printable(&name),
            text,
            region: (label.span.file, region.start),
            line: text[..line_start].matches('\n').count(),
            column: line[..from].chars().count(),
            bytes: from..line.floor_char_boundary(from + length),
            is_in_long_line: line.len() > WIDTH,
        }
    }

    fn is_near(&self, other: &Self) -> bool {
        self.region == other.region
            && self.line.abs_diff(other.line) <= NEAR
            && !(self.is_in_long_line || other.is_in_long_line)
    }
}

/// What to call the text around `offset`, and how far that text reaches.
fn region(path: &Path, origin: &Origin, offset: usize) -> (String, Range<usize>) {
    let whole = 0..usize::MAX;
    match origin {
        Origin::User => (shown(path), whole),
        Origin::Library => (format!("built-in {}", shown(path)), whole),
        Origin::Generated(ranges) => {
            let around = ranges.iter().filter(|(range, _)| range.contains(&offset));
            match around.min_by_key(|(range, _)| range.len()) {
                Some((range, source)) => (format!("code generated for {source}"), range.clone()),
                None => (format!("code generated for {}", shown(path)), whole),
            }
        }
    }
}

impl SourceCode for Excerpts {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        lines_before: usize,
        lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let wanted = span.offset()..span.offset() + span.len();
        // Refusing a span across two parts is what keeps miette from merging them.
        let part = (self.parts.iter())
            .find(|part| part.range.contains(&wanted.start) && wanted.end <= part.range.end)
            .ok_or(MietteError::OutOfBounds)?;
        let exact = part.positions.iter().find(|(offset, ..)| *offset == wanted.start);
        let (range, line, column) = match exact {
            Some(&(_, line, column)) if lines_before + lines_after == 0 => (wanted, line, column),
            _ => (part.range.clone(), part.first_line, 0),
        };
        let bytes = &self.text.as_bytes()[range.clone()];
        let lines = bytes.iter().filter(|byte| **byte == b'\n').count();
        let name = part.name.clone();
        Ok(Box::new(MietteSpanContents::new_named(name, bytes, range.into(), line, column, lines)))
    }
}
