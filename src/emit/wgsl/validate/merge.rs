//! Joins modules into one that is valid only if each of them is, with what they share written once.
//!
//! Two declarations are the same if their text is, and each name in it means the same in turn.
//! Every further meaning of a name gets a suffix, and so does a name that only other modules
//! declare. Locals and members are not told from other names, which at worst shares less or makes
//! valid modules into an invalid one.

use std::{fmt::Write, ops::Range};

use rustc_hash::FxHashMap;

use crate::source::word_length;

/// Starts a suffix. The printer's names are ASCII, so none can collide with it.
const MARK: char = 'ω';

/// `None` if a module is cut short or declares a name twice. Their directives must be the same.
pub(super) fn merge(modules: &[impl AsRef<str>]) -> Option<String> {
    let modules: Vec<_> =
        modules.iter().map(|text| Outline::of(text.as_ref())).collect::<Option<_>>()?;
    let mut merger = Merger::default();
    for declaration in modules.iter().flat_map(|module| &module.declarations) {
        let next = merger.names.len();
        merger.names.entry(declaration.name).or_insert(next);
    }
    merger.meanings = vec![0; merger.names.len()];
    merger.text.reserve(modules.iter().map(|module| module.text.len()).sum());
    for module in &modules {
        merger.add(module)?;
    }
    Some(merger.text)
}

struct Outline<'t> {
    text: &'t str,
    declarations: Vec<Declaration<'t>>,
    /// The identifiers, without those of attributes and comments.
    words: Vec<Range<u32>>,
}

struct Declaration<'t> {
    name: &'t str,
    /// With the comments above it.
    bytes: Range<usize>,
    words: Range<usize>,
}

impl<'t> Outline<'t> {
    fn of(text: &'t str) -> Option<Self> {
        let bytes = text.as_bytes();
        let (mut declarations, mut words) = (Vec::new(), Vec::with_capacity(text.len() / 8));
        let (mut at, mut depth, mut start, mut first_word, mut name) = (0, 0, 0, 0, None);
        while let Some(first) = bytes.get(at) {
            let from = at;
            at += 1;
            match first {
                b'/' if bytes.get(at) == Some(&b'/') => at += memchr::memchr(b'\n', &bytes[at..])?,
                b'{' => depth += 1,
                b'}' if depth > 1 => depth -= 1,
                b';' if depth > 0 => {}
                b'}' | b';' => {
                    let (name, words) = (name.take()?, first_word..words.len());
                    (first_word, depth) = (words.end, 0);
                    declarations.push(Declaration { name, bytes: start..at, words });
                    start = at;
                }
                b'@' | b'0'..=b'9' => at += word_length(&bytes[at..]),
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                    at += word_length(&bytes[at..]);
                    words.push(from as u32..at as u32);
                    if let (None, [b'(' | b':', ..] | [b' ', b'{' | b'=', ..]) =
                        (name, &bytes[at..])
                    {
                        name = Some(&text[from..at]);
                    }
                }
                _ => {}
            }
        }
        text[start..].trim().is_empty().then_some(Self { text, declarations, words })
    }
}

/// What a name means in one module.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Meaning {
    Undeclared,
    /// By the index of a declaration that has not been looked at.
    Waiting(usize),
    /// What it mentions is being looked at.
    Open,
    /// The merged module's declaration with this name and number.
    Merged(u32),
}

#[derive(Default)]
struct Merger<'t> {
    text: String,
    /// A number for each name that any module declares.
    names: FxHashMap<&'t str, usize>,
    /// How many meanings each name has been given.
    meanings: Vec<u32>,
    /// Each declaration's number, by its text and the meanings of the names in it.
    known: FxHashMap<(&'t str, Vec<Meaning>), u32>,
}

impl<'t> Merger<'t> {
    fn add(&mut self, module: &Outline<'t>) -> Option<()> {
        let mut scope = vec![Meaning::Undeclared; self.names.len()];
        for (index, declaration) in module.declarations.iter().enumerate() {
            let meaning = &mut scope[self.names[declaration.name]];
            (*meaning == Meaning::Undeclared).then(|| *meaning = Meaning::Waiting(index))?;
        }
        for declaration in &module.declarations {
            self.resolve(module, &mut scope, self.names[declaration.name]);
        }
        Some(())
    }

    /// Merges the declaration of a name after those that it mentions.
    fn resolve(&mut self, module: &Outline<'t>, scope: &mut [Meaning], name: usize) {
        let Meaning::Waiting(index) = scope[name] else { return };
        let Declaration { bytes, words, .. } = &module.declarations[index];
        let mentions: Vec<(usize, usize)> = (module.words[words.clone()].iter())
            .map(|word| word.start as usize..word.end as usize)
            .filter_map(|word| Some((word.end, *self.names.get(&module.text[word])?)))
            .collect();
        scope[name] = Meaning::Open;
        mentions.iter().for_each(|&(_, other)| self.resolve(module, scope, other));

        let text = module.text[bytes.clone()].trim_start();
        let meanings: Vec<_> = mentions.iter().map(|&(_, other)| scope[other]).collect();
        let new = self.meanings[name];
        let number = *self.known.entry((text, meanings)).or_insert(new);
        scope[name] = Meaning::Merged(number);
        if number != new {
            return;
        }
        self.meanings[name] += 1;
        let mut written = bytes.start;
        for (end, other) in mentions {
            let number = match scope[other] {
                Meaning::Merged(0) => continue,
                Meaning::Merged(number) => number,
                _ => 0,
            };
            _ = write!(self.text, "{}{MARK}{number}", &module.text[written..end]);
            written = end;
        }
        self.text += &module.text[written..bytes.end];
    }
}
