//! Identifiers and comments made from the author's text, which may hold anything.

use heck::{ToSnakeCase, ToUpperCamelCase};
use rustc_hash::{FxHashMap, FxHashSet};

const MAX_LENGTH: usize = 48;

/// Hands out names that differ from each other.
#[derive(Default)]
pub(super) struct Names {
    taken: FxHashSet<String>,
    counts: FxHashMap<String, u32>,
}

impl Names {
    /// Whether the name was still free.
    pub fn take(&mut self, name: &str) -> bool {
        self.taken.insert(name.to_owned())
    }

    /// `base` itself if it is free here and in `outer`.
    pub fn plain(&mut self, base: &str, outer: Option<&Self>) -> String {
        if self.claim(base, outer) { base.to_owned() } else { self.numbered(base, outer) }
    }

    /// `base_1`, then `base_2`. The number also keeps it apart from HLSL's own words.
    pub fn numbered(&mut self, base: &str, outer: Option<&Self>) -> String {
        loop {
            let count = self.counts.entry(base.to_owned()).or_default();
            *count += 1;
            let name = format!("{base}_{count}");
            if self.claim(&name, outer) {
                return name;
            }
        }
    }

    fn claim(&mut self, name: &str, outer: Option<&Self>) -> bool {
        !outer.is_some_and(|outer| outer.taken.contains(name)) && self.take(name)
    }
}

pub(super) fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

pub(super) fn snake_case(text: &str) -> String {
    starting_with_letter(words(text).to_snake_case(), "value")
}

pub(super) fn pascal_case(text: &str) -> String {
    starting_with_letter(words(text).to_upper_camel_case(), "Value")
}

/// One line that cannot end a `//` comment or continue it.
pub(super) fn comment(text: &str) -> String {
    let is_safe = |character: &char| {
        character.is_alphanumeric()
            || *character == ' '
            || character.is_ascii_punctuation() && *character != '\\'
    };
    text.chars().map(|character| Some(character).filter(is_safe).unwrap_or(' ')).collect()
}

fn words(text: &str) -> String {
    let keep = |character: char| if character.is_ascii_alphanumeric() { character } else { ' ' };
    text.replace("2D", "2d").replace("3D", "3d").chars().take(MAX_LENGTH).map(keep).collect()
}

fn starting_with_letter(name: String, prefix: &str) -> String {
    if name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        name
    } else {
        format!("{prefix}{name}")
    }
}
