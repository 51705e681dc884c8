//! Users' names as Rust identifiers, and their text as documentation.

use heck::{ToSnakeCase, ToUpperCamelCase};
use rustc_hash::{FxHashMap, FxHashSet};

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self Self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

/// The longest line of documentation, which leaves room for the indent and the slashes.
const DOC_WIDTH: usize = 92;

pub(crate) fn is_keyword(name: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == name)
}

/// `_MainTex` becomes `main_tex`. The result is ASCII, and may be empty or start with a digit.
pub(crate) fn snake_case(name: &str) -> String {
    let mut letters = deunicode::deunicode_with_tofu(name, " ").into_bytes();
    // The D of `Fog2D` does not start a word.
    for index in 1..letters.len() {
        let starts_word = letters.get(index + 1).is_some_and(u8::is_ascii_lowercase);
        if letters[index - 1].is_ascii_digit() && !starts_word {
            letters[index].make_ascii_lowercase();
        }
    }
    String::from_utf8_lossy(&letters).to_snake_case()
}

/// Hands out the names of one scope, each once.
#[derive(Default)]
pub(crate) struct Namer {
    taken: FxHashSet<String>,
    last_number: FxHashMap<String, usize>,
}

impl Namer {
    pub fn without(reserved: &[&str]) -> Self {
        Self { taken: reserved.iter().map(|&name| name.to_owned()).collect(), ..Self::default() }
    }

    /// Takes a name, and says whether it was still free.
    pub fn claim(&mut self, name: &str) -> bool {
        self.taken.insert(name.to_owned())
    }

    /// The name, with a number after `separator` if it is taken.
    pub fn unique(&mut self, name: &str, separator: &str) -> String {
        let mut candidate = name.to_owned();
        while !self.claim(&candidate) {
            let number = self.last_number.entry(name.to_owned()).or_insert(1);
            *number += 1;
            candidate = format!("{}{separator}{number}", name.trim_end_matches('_'));
        }
        candidate
    }

    /// A name for a field or function.
    pub fn value(&mut self, name: &str) -> String {
        self.unique(&legal(snake_case(name), "value"), "_")
    }

    /// A name for a type or variant.
    pub fn type_name(&mut self, name: &str) -> String {
        let name = deunicode::deunicode_with_tofu(name, " ").to_upper_camel_case();
        self.unique(&legal(name, "Unnamed"), "")
    }
}

fn legal(name: String, if_empty: &str) -> String {
    match name.chars().next() {
        None => if_empty.to_owned(),
        Some('0'..='9') => format!("_{name}"),
        _ if is_keyword(&name) => name + "_",
        _ => name,
    }
}

/// One line, without the characters that are invisible or that turn the writing direction.
fn printable(text: &str) -> String {
    let is_shown =
        |c: &char| c.is_ascii_graphic() || c.is_alphanumeric() || c.escape_debug().len() == 1;
    let words = text.split_whitespace().map(|word| word.chars().filter(is_shown).collect());
    words.filter(|word: &String| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Text as Markdown that shows it unchanged.
pub(crate) fn prose(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        if "\\`*_[]<>#~|&".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped.replace("://", "\\://")
}

/// Text as a Markdown code span.
pub(crate) fn code(text: &str) -> String {
    match printable(text).replace('`', "'") {
        text if text.is_empty() => "`\"\"`".to_owned(),
        text => format!("`{text}`"),
    }
}

/// Paragraphs as comment lines that each start with `marker`, such as `///`.
pub(crate) fn comment(marker: &str, paragraphs: &[String]) -> String {
    let mut text = String::new();
    for paragraph in paragraphs {
        if !text.is_empty() {
            text += marker;
            text.push('\n');
        }
        text += marker;
        let mut width = 0;
        for word in paragraph.split(' ') {
            // Other words could start a list or a heading, or stand alone as a rule.
            let may_start_line = word.starts_with(|c: char| c.is_alphabetic() || c == '`');
            if width > 0 && width + word.len() >= DOC_WIDTH && may_start_line {
                text.push('\n');
                text += marker;
                width = 0;
            }
            text.push(' ');
            text += word;
            width += word.len() + 1;
        }
        text.push('\n');
    }
    text
}
