//! Joins modules into one that is valid only if each of them is, with what they share written once.
//!
//! Two declarations are the same if their text is, and each name in it means the same in turn.
//! Every further meaning of a name gets a suffix, and so does a name that only other modules
//! declare. Locals and members are not told from other names, which at worst shares less or makes
//! valid modules into an invalid one.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::outline::{Declaration, Outline};

/// Starts a suffix. The printer's names are ASCII, so none can collide with it.
const MARK: char = 'ω';

/// `None` if a module is cut short or declares a name twice. Their directives must be the same.
pub(super) fn merge(modules: &[impl AsRef<str>]) -> Option<String> {
    let mut outline = Outline::default();
    let modules: Vec<_> =
        modules.iter().map(|text| outline.add(text.as_ref())).collect::<Option<_>>()?;
    let declarations = outline.with_mentions();
    let mut merger = Merger {
        text: String::new(),
        meanings: vec![0; declarations.iter().map(|it| it.name + 1).max()?],
        declarations: &declarations,
        known: FxHashMap::default(),
    };
    for module in &modules {
        merger.add(module)?;
    }
    Some(merger.text)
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

struct Merger<'m> {
    text: String,
    declarations: &'m [Declaration<'m>],
    /// How many meanings each name has been given.
    meanings: Vec<u32>,
    /// Each declaration's number, by its index and the meanings of the names in it.
    known: FxHashMap<(usize, Vec<Meaning>), u32>,
}

impl Merger<'_> {
    fn add(&mut self, module: &[usize]) -> Option<()> {
        let mut scope = vec![Meaning::Undeclared; self.meanings.len()];
        for &index in module {
            let meaning = &mut scope[self.declarations[index].name];
            (*meaning == Meaning::Undeclared).then(|| *meaning = Meaning::Waiting(index))?;
        }
        module.iter().for_each(|&index| self.resolve(&mut scope, self.declarations[index].name));
        Some(())
    }

    /// Merges the declaration of a name after those that it mentions.
    fn resolve(&mut self, scope: &mut [Meaning], name: usize) {
        let Meaning::Waiting(index) = scope[name] else { return };
        let Declaration { text, mentions, .. } = &self.declarations[index];
        scope[name] = Meaning::Open;
        mentions.iter().for_each(|&(_, other)| self.resolve(scope, other));

        let meanings: Vec<_> = mentions.iter().map(|&(_, other)| scope[other]).collect();
        let new = self.meanings[name];
        let number = *self.known.entry((index, meanings)).or_insert(new);
        scope[name] = Meaning::Merged(number);
        if number != new {
            return;
        }
        self.meanings[name] += 1;
        let mut written = 0;
        for &(end, other) in mentions {
            let number = match scope[other] {
                Meaning::Merged(0) => continue,
                Meaning::Merged(number) => number,
                _ => 0,
            };
            _ = write!(self.text, "{}{MARK}{number}", &text[written..end]);
            written = end;
        }
        self.text += &text[written..];
    }
}
