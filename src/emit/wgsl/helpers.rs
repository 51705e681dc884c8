//! The hand-written WGSL that a module may call.
//!
//! In a file of helpers, blank lines separate the declarations. One that mentions the type `T` is
//! printed once for each type of its first argument.

use super::{Printer, host::Host};
use crate::{ir::Type, source::word_length};

#[derive(Clone)]
pub(crate) struct Helper {
    pub name: &'static str,
    pub text: &'static str,
    /// What `T` stands for.
    pub instances: Vec<Type>,
}

impl Helper {
    /// Every helper that a host's modules can use.
    pub fn all(host: &dyn Host) -> Vec<Self> {
        let declarations = [host.helpers(), include_str!("helpers.wgsl")]
            .into_iter()
            .flat_map(|file| file.split("\n\n"));
        let helpers = declarations.filter_map(|text| {
            let mut words = code_words(text).skip_while(|word| !matches!(*word, "fn" | "const"));
            Some(Self { name: words.nth(1)?, text: text.trim_end(), instances: Vec::new() })
        });
        helpers.collect()
    }

    pub fn is_generic(&self) -> bool {
        self.text.contains(": T")
    }
}

/// The identifiers and numbers outside of comments.
pub(super) fn code_words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            match (word_length(text.as_bytes()), text.strip_prefix("//")) {
                (0, Some(comment)) => text = comment.split_once('\n')?.1,
                (0, None) => text = text.get(1..)?,
                (length, _) => {
                    let word;
                    (word, text) = text.split_at(length);
                    return Some(word);
                }
            }
        }
    })
}

fn is_separator(character: char) -> bool {
    !character.is_ascii_alphanumeric() && character != '_'
}

impl Printer<'_> {
    pub(super) fn helpers(&mut self) {
        for helper in &self.usage.helpers {
            if !helper.is_generic() {
                self.text.paragraph(helper.text);
            }
            for (index, &ty) in helper.instances.iter().enumerate() {
                let (name, ty) =
                    (self.names.helper(self.module, helper.name, ty), self.type_name(ty));
                // The comment above the first instance serves them all.
                let start = if index == 0 { 0 } else { helper.text.find("fn ").unwrap_or(0) };
                let pieces = helper.text[start..].split_inclusive(is_separator);
                let instance: String = pieces
                    .flat_map(|piece| {
                        match piece.split_at(piece.trim_end_matches(is_separator).len()) {
                            ("T", separator) => [&ty, separator],
                            (word, separator) if word == helper.name => [name, separator],
                            (word, separator) => [word, separator],
                        }
                    })
                    .collect();
                self.text.paragraph(&instance);
            }
        }
    }
}
