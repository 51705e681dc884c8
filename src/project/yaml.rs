//! One object of a Unity YAML file, as a tree.
//!
//! Unity repeats keys and writes document headers that YAML forbids, so the object is cut out of
//! its file and built from the parser's events.

use std::str::FromStr;

use saphyr_parser::{Event, Parser};

use crate::source::{Diagnostic, FileId, Result, Span};

/// Unity's own files nest six deep.
const MAX_DEPTH: usize = 32;

/// A scalar, a map, or a list, whose items have empty keys.
#[derive(Debug, Default)]
pub(super) struct Node {
    /// The line that it starts on.
    pub span: Span,
    pub text: String,
    pub children: Vec<(String, Node)>,
}

impl Node {
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.children.iter().find(|(own, _)| own == key).map(|(_, node)| node)
    }

    /// The node at the end of a path of keys.
    pub fn at(&self, keys: &[&str]) -> Option<&Node> {
        keys.iter().try_fold(self, |node, key| node.get(key))
    }

    pub fn items(&self) -> impl Iterator<Item = &Node> {
        self.children.iter().map(|(_, node)| node)
    }

    pub fn number<T: FromStr>(&self) -> Result<T> {
        self.text.parse().map_err(|_| {
            Diagnostic::error(format!("expected a number, found `{}`", self.text)).at(self.span)
        })
    }

    /// The number at the end of a path of keys, if the path exists.
    pub fn number_at<T: FromStr>(&self, keys: &[&str]) -> Result<Option<T>> {
        self.at(keys).map(Node::number).transpose()
    }
}

/// The object of this class, such as `Material`, if the file has one.
pub(super) fn object(text: &str, file: FileId, class: &str) -> Result<Option<Node>> {
    let mut start = 0;
    let lines: Vec<Span> = (text.split_inclusive('\n'))
        .map(|line| {
            start += line.len();
            (start - line.len(), line.trim_end())
        })
        .skip_while(|(_, line)| line.strip_suffix(':') != Some(class))
        .take_while(|(_, line)| !line.starts_with("---"))
        .map(|(start, line)| Span::new(file, start..start + line.len()))
        .collect();
    let (Some(&first), Some(&last)) = (lines.first(), lines.last()) else { return Ok(None) };
    let line = |number: usize| {
        let span = lines.get(number.saturating_sub(1)).copied().unwrap_or(last);
        let words = text[span.range()].trim_start_matches([' ', '-']);
        Span { start: span.end - words.len() as u32, ..span }
    };

    let mut open = vec![Open::default()];
    for event in Parser::new_from_str(&text[first.to(last).range()]) {
        let (event, place) = event.map_err(|error| {
            Diagnostic::error("this is not YAML as Unity writes it")
                .label(line(error.marker().line()), error.info())
                .help("the file may be cut short or hold a merge conflict")
        })?;
        let node = Node { span: line(place.start.line()), ..Node::default() };
        let finished = match event {
            Event::MappingStart(..) | Event::SequenceStart(..) if open.len() > MAX_DEPTH => {
                let message = format!("values nest deeper than the limit of {MAX_DEPTH}");
                return Err(Diagnostic::error(message).at(node.span));
            }
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                open.push(Open {
                    node,
                    is_map: matches!(event, Event::MappingStart(..)),
                    key: None,
                });
                None
            }
            Event::MappingEnd | Event::SequenceEnd => open.pop().map(|closed| closed.node),
            Event::Scalar(text, ..) => Some(Node { text: text.into_owned(), ..node }),
            Event::Alias(_) => {
                return Err(Diagnostic::error("Unity does not read YAML aliases").at(node.span));
            }
            _ => None,
        };
        if let (Some(node), Some(parent)) = (finished, open.last_mut()) {
            parent.add(node);
        }
    }
    let first_child = |node: Node| node.children.into_iter().next().map(|(_, child)| child);
    Ok(open.pop().and_then(|stream| first_child(stream.node)).and_then(first_child))
}

/// A map or list that is still being read.
#[derive(Default)]
struct Open {
    node: Node,
    is_map: bool,
    key: Option<String>,
}

impl Open {
    fn add(&mut self, child: Node) {
        match self.key.take() {
            None if self.is_map => self.key = Some(child.text),
            key => self.node.children.push((key.unwrap_or_default(), child)),
        }
    }
}
