//! A shader uses little of our library, so its functions and macros are lexed only when named.
//!
//! They are found by the library's own layout: each starts a line, and a function ends with that
//! line or at the next `}` that starts one.

use std::rc::Rc;

use memchr::{memchr, memchr_iter};

use super::Preprocessor;
use crate::{
    hlsl::{
        lex::lex_into,
        token::{Spellings, Token, class},
    },
    source::{Result, Span, word_length},
};

/// A function that nothing has named yet.
pub(super) struct Deferred {
    /// It holds the function's name, and spans its text.
    token: Token,
    /// The index of that token in the unit.
    place: usize,
    /// How many `#define` and `#undef` lines came before it.
    horizon: u32,
}

/// The tokens of a library file, with a single one for each function and each macro.
pub(super) fn skim(text: &str, span: Span, spellings: &mut Spellings) -> Rc<Vec<Token>> {
    let part = |start: usize, end: usize| {
        Span::new(span.file, span.start as usize + start..span.start as usize + end)
    };
    let mut tokens = Vec::with_capacity(text.len() / 32);
    let (mut lexed, mut at) = (0, 0);
    while let Some(line) = memchr(b'\n', &text.as_bytes()[at..]).map(|end| &text[at..at + end]) {
        let Some((class, name, length)) = definition(line, &text[at..]) else {
            at += line.len() + 1;
            continue;
        };
        if at > lexed {
            lex_into(&mut tokens, &text[lexed..at], part(lexed, at), spellings);
        }
        tokens.push(Token {
            symbol: spellings.intern(name).0,
            class,
            is_word: false,
            starts_line: true,
            follows_blank: true,
            span: part(at, at + length),
            expansion: 0,
        });
        at += length + 1;
        lexed = at;
    }
    lex_into(&mut tokens, &text[lexed..], part(lexed, text.len()), spellings);
    Rc::new(tokens)
}

/// The class, name and length of the function or macro that starts with this line.
fn definition<'t>(line: &'t str, text: &str) -> Option<(u8, &'t str, usize)> {
    if let Some(rest) = line.strip_prefix("#define ") {
        let end = memchr_iter(b'\n', text.as_bytes()).find(|&end| !text[..end].ends_with('\\'))?;
        return Some((class::DEFERRED_MACRO, split_word(rest)?.0, end));
    }
    let (name, rest) = split_word(split_word(line)?.1.strip_prefix(' ')?)?;
    let end = match rest.as_bytes() {
        [b'(', .., b'}'] => line.len(),
        [b'(', .., b')' | b','] => {
            memchr_iter(b'}', text.as_bytes()).find(|&at| text[..at].ends_with('\n'))? + 1
        }
        _ => return None,
    };
    Some((class::DEFERRED_FUNCTION, name, end))
}

fn split_word(text: &str) -> Option<(&str, &str)> {
    Some(text.split_at(word_length(text.as_bytes()))).filter(|(word, _)| !word.is_empty())
}

impl Preprocessor<'_, '_> {
    /// Makes the next [`Self::outline`] read a function that the code itself may not name.
    pub fn want(&mut self, name: &str) {
        let (symbol, _) = self.session.hlsl.spellings.intern(name);
        self.consult(symbol);
    }

    /// Keeps a function's place, or reads it now if a macro is about to rename it.
    pub(super) fn defer(&mut self, token: Token, output: &mut Vec<Token>) {
        if self.state(token.symbol).latest.is_some() || self.argument_depth > 0 {
            return self.open(token.span);
        }
        let horizon = self.definitions.len() as u32;
        self.deferred.push(Deferred { token, place: output.len(), horizon });
        output.push(token);
    }

    /// Reads the functions that have been named, and those that they name.
    pub(super) fn read_deferred(&mut self) -> Result<()> {
        // From the last, since a function calls those before it.
        let mut index = self.deferred.len();
        while index > 0 {
            index -= 1;
            if !self.state(self.deferred[index].token.symbol).consulted {
                continue;
            }
            let Deferred { token, place, horizon } = self.deferred.remove(index);
            let start = self.unit.tokens.len();
            self.horizon = horizon;
            let read = self.read(token.span);
            self.horizon = u32::MAX;
            read?;
            self.unit.relocate(token.symbol, place, start, &self.session.hlsl.spellings);
            index = self.deferred.len();
        }
        Ok(())
    }
}
