//! Splits WGSL modules into their declarations, and finds the declared names in each.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::source::word_length;

pub(super) struct Declaration<'t> {
    /// With the comments above it.
    pub text: &'t str,
    /// The number of its name.
    pub name: usize,
    /// Where each of its words ends that some module declares, with that name's number.
    pub mentions: Vec<(usize, usize)>,
}

/// The declarations of all modules, each text once.
#[derive(Default)]
pub(super) struct Outline<'t> {
    /// Each with the range of its words.
    declarations: Vec<(Declaration<'t>, Range<usize>)>,
    /// The identifiers outside of attributes and comments, by their place in their declaration.
    words: Vec<Range<u32>>,
    /// A number for each name that any module declares.
    names: FxHashMap<&'t str, usize>,
    by_text: FxHashMap<&'t str, usize>,
    /// The declarations of each piece up to a `}` that starts a line, so that it is read once.
    pieces: FxHashMap<&'t str, Vec<usize>>,
}

impl<'t> Outline<'t> {
    /// Gives the indices of a module's declarations, unless it is cut short.
    pub fn add(&mut self, module: &'t str) -> Option<Vec<usize>> {
        let braces = memchr::memchr_iter(b'}', module.as_bytes());
        let ends = braces.filter(|&at| module[..at].ends_with('\n')).map(|at| at + 1);
        let (mut indices, mut start) = (Vec::new(), 0);
        for end in ends.chain([module.len()]) {
            let piece = &module[std::mem::replace(&mut start, end)..end];
            if !self.pieces.contains_key(piece) {
                let (mut found, mut rest) = (Vec::new(), piece.trim_ascii_start());
                while !rest.is_empty() {
                    let index = self.read_declaration(rest)?;
                    rest = rest[self.declarations[index].0.text.len()..].trim_ascii_start();
                    found.push(index);
                }
                self.pieces.insert(piece, found);
            }
            indices.extend(&self.pieces[piece]);
        }
        Some(indices)
    }

    /// Gives the index of the declaration that the text starts with.
    fn read_declaration(&mut self, text: &'t str) -> Option<usize> {
        let (bytes, first_word) = (text.as_bytes(), self.words.len());
        let (mut at, mut depth, mut name) = (0, 0, None);
        loop {
            let from = at;
            at += 1;
            match bytes.get(from)? {
                b'/' if bytes.get(at) == Some(&b'/') => at += memchr::memchr(b'\n', &bytes[at..])?,
                b'{' => depth += 1,
                b'}' if depth > 1 => depth -= 1,
                b';' if depth > 0 => {}
                b'}' | b';' => break,
                b'@' | b'0'..=b'9' => at += word_length(&bytes[at..]),
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                    at += word_length(&bytes[at..]);
                    self.words.push(from as u32..at as u32);
                    if let (None, [b'(' | b':', ..] | [b' ', b'{' | b'=', ..]) =
                        (name, &bytes[at..])
                    {
                        name = Some(&text[from..at]);
                    }
                }
                _ => {}
            }
        }
        let (text, next_name) = (&text[..at], self.names.len());
        let name = *self.names.entry(name?).or_insert(next_name);
        Some(*self.by_text.entry(text).or_insert_with(|| {
            let declaration = Declaration { text, name, mentions: Vec::new() };
            self.declarations.push((declaration, first_word..self.words.len()));
            self.declarations.len() - 1
        }))
    }

    pub fn with_mentions(self) -> Vec<Declaration<'t>> {
        let complete = |(declaration, words): (Declaration<'t>, Range<usize>)| {
            let mentions = self.words[words].iter().filter_map(|word| {
                let word = word.start as usize..word.end as usize;
                Some((word.end, *self.names.get(&declaration.text[word])?))
            });
            Declaration { mentions: mentions.collect(), ..declaration }
        };
        self.declarations.into_iter().map(complete).collect()
    }
}
