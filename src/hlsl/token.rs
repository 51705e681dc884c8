//! Tokens, and the table of their spellings.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::builtin_type;
use crate::source::Span;

/// What the grammar sees of a token: `grammar/hlsl.pest` reads one such character for each.
pub(crate) mod class {
    pub const NAME: u8 = b'n';
    pub const TYPE: u8 = b'T';
    pub const MODIFIER: u8 = b'm';
    pub const LITERAL: u8 = b'0';
    pub const STRING: u8 = b's';
    pub const STRUCT: u8 = b'S';
    pub const TYPEDEF: u8 = b'Y';
    pub const SCOPE: u8 = b'N';
    /// A word before `::`. Only the parser tells it from others.
    pub const QUALIFIER: u8 = b'Q';
    /// A word before `(`, likewise.
    pub const CALLEE: u8 = b'C';
    pub const PASTE: u8 = b'P';
    /// A whole function or `#define` line of our library, not yet lexed.
    pub const DEFERRED_FUNCTION: u8 = b'F';
    pub const DEFERRED_MACRO: u8 = b'M';
    /// A character that HLSL has no use for.
    pub const STRAY: u8 = b'@';
    /// The statements and operators that nest without brackets.
    pub const BRANCHES: &[u8] = b"ifwdh?";
}

/// Longer spellings stand before their prefixes.
#[rustfmt::skip]
const PUNCTUATION: [(&str, u8); 49] = [
    ("(", b'('), (")", b')'), (",", b','), (";", b';'), ("{", b'{'), ("}", b'}'), ("[", b'['),
    ("]", b']'), ("?", b'?'), ("~", b'!'), ("...", class::STRAY), (".", b'.'), ("==", b'*'),
    ("=", b'='), ("*=", b'%'), ("*", b'*'), ("++", b'^'), ("+=", b'%'), ("+", b'+'), ("--", b'^'),
    ("-=", b'%'), ("-", b'+'), ("/=", b'%'), ("/", b'*'), ("##", class::PASTE), ("#", b'#'),
    ("::", class::SCOPE), (":", b':'), ("<<=", b'%'), ("<<", b'*'), ("<=", b'*'), ("<", b'<'),
    (">>=", b'%'), (">>", b'*'), (">=", b'*'), (">", b'>'), ("!=", b'*'), ("!", b'!'),
    ("&&", b'*'), ("&=", b'%'), ("&", b'*'), ("||", b'*'), ("|=", b'%'), ("|", b'*'),
    ("^=", b'%'), ("^", b'*'), ("%=", b'%'), ("%", b'*'), ("\\", class::STRAY),
];

/// For each ASCII character, the first entry of [`PUNCTUATION`] that starts with it.
const FIRST_PUNCTUATION: [u8; 128] = {
    let mut table = [u8::MAX; 128];
    let mut index = PUNCTUATION.len();
    while index > 0 {
        index -= 1;
        table[PUNCTUATION[index].0.as_bytes()[0] as usize] = index as u8;
    }
    table
};

/// A spelling's index in [`Spellings`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(pub u32);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub symbol: Symbol,
    pub class: u8,
    /// An identifier or keyword, and so possibly a macro. Cleared where it must not expand.
    pub is_word: bool,
    pub starts_line: bool,
    pub follows_blank: bool,
    /// Where it is written, which may be in a macro's definition.
    pub span: Span,
    /// The macro call that produced it, counted from 1; 0 for none.
    pub expansion: u32,
}

/// Every distinct spelling, stored once.
pub(crate) struct Spellings {
    symbols: FxHashMap<Rc<str>, (Symbol, u8)>,
    texts: Vec<Rc<str>>,
}

impl Default for Spellings {
    fn default() -> Self {
        let mut texts = Vec::with_capacity(1024);
        texts.extend(PUNCTUATION.iter().map(|(text, _)| Rc::from(*text)));
        Self { symbols: FxHashMap::with_capacity_and_hasher(1024, Default::default()), texts }
    }
}

impl Spellings {
    /// The symbol and class of a word, number or string.
    pub fn intern(&mut self, text: &str) -> (Symbol, u8) {
        if let Some(&found) = self.symbols.get(text) {
            return found;
        }
        let entry = (Symbol(self.texts.len() as u32), classify(text));
        let text = Rc::<str>::from(text);
        self.texts.push(text.clone());
        self.symbols.insert(text, entry);
        entry
    }

    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.symbols.get(text).map(|entry| entry.0)
    }

    pub fn text(&self, symbol: Symbol) -> &Rc<str> {
        &self.texts[symbol.0 as usize]
    }
}

/// The symbol, class and length of the operator or bracket that the text starts with.
pub(super) fn punctuation(text: &[u8]) -> Option<(Symbol, u8, usize)> {
    let first = usize::from(*FIRST_PUNCTUATION.get(usize::from(text[0]))?);
    (first..PUNCTUATION.len()).find_map(|index| {
        let (spelling, class) = PUNCTUATION[index];
        let matches = spelling.len() == 1 || text.starts_with(spelling.as_bytes());
        matches.then_some((Symbol(index as u32), class, spelling.len()))
    })
}

fn classify(text: &str) -> u8 {
    match text.as_bytes().first() {
        Some(b'0'..=b'9' | b'.') => return class::LITERAL,
        Some(b'"') if text.len() > 1 => return class::STRING,
        Some(b'a'..=b'z' | b'A'..=b'Z' | b'_') => {}
        _ => return class::STRAY,
    }
    match text {
        "if" => b'i',
        "else" => b'e',
        "for" => b'f',
        "while" => b'w',
        "do" => b'd',
        "switch" => b'h',
        "case" => b'c',
        "default" => b'u',
        "break" | "continue" | "discard" => b'j',
        "return" => b'r',
        "struct" | "class" | "interface" => class::STRUCT,
        "typedef" => class::TYPEDEF,
        "true" | "false" => class::LITERAL,
        "static" | "const" | "uniform" | "in" | "out" | "inout" | "inline" | "extern"
        | "volatile" | "precise" | "shared" | "groupshared" | "row_major" | "column_major"
        | "linear" | "centroid" | "nointerpolation" | "noperspective" | "sample" | "snorm"
        | "unorm" | "unsigned" | "point" | "line" | "triangle" | "lineadj" | "triangleadj"
        | "globallycoherent" => class::MODIFIER,
        _ if builtin_type(text).is_some() => class::TYPE,
        _ => class::NAME,
    }
}
