//! Text to tokens. It never fails: a stray character only matters in code that is compiled.

use super::token::{Spellings, Token, punctuation};
use crate::source::{Span, is_blank, word_length};

/// The tokens of `text`, which lies at `span`.
pub(super) fn lex(text: &str, span: Span, spellings: &mut Spellings) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(text.len() / 4);
    lex_into(&mut tokens, text, span, spellings);
    tokens
}

pub(super) fn lex_into(tokens: &mut Vec<Token>, text: &str, span: Span, spellings: &mut Spellings) {
    let bytes = text.as_bytes();
    let (mut at, mut starts_line, mut follows_blank) = (0, true, true);
    while let Some(&first) = bytes.get(at) {
        let is_word = first.is_ascii_alphabetic() || first == b'_';
        if !is_word {
            let blank = blank_length(text, at);
            if blank > 0 {
                starts_line |= first == b'\n';
                follows_blank = true;
                at += blank;
                continue;
            }
        }
        let rest = &bytes[at..];
        let mut spelled = |length: usize| {
            let (symbol, class) = spellings.intern(&text[at..at + length]);
            (symbol, class, length)
        };
        let (symbol, class, length) = match rest {
            _ if is_word => spelled(word_length(rest)),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => spelled(number_length(rest)),
            [b'"', ..] => spelled(string_length(rest)),
            _ => punctuation(rest).unwrap_or_else(|| spelled(text.ceil_char_boundary(at + 1) - at)),
        };
        let start = span.start + at as u32;
        let span = Span { file: span.file, start, end: start + length as u32 };
        tokens.push(Token {
            symbol,
            class,
            is_word,
            starts_line,
            follows_blank,
            span,
            expansion: 0,
        });
        (starts_line, follows_blank) = (false, false);
        at += length;
    }
}

/// The length of the blank, comment or line continuation at this place, or 0.
fn blank_length(text: &str, at: usize) -> usize {
    match &text.as_bytes()[at..] {
        [b'\n', ..] => 1,
        rest @ [b' ' | b'\t', ..] => {
            rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
        }
        [b'/', b'/', ..] => {
            let rest = &text[at..];
            let mut ends = memchr::memchr_iter(b'\n', rest.as_bytes());
            ends.find(|&end| !rest[..end].ends_with('\\')).unwrap_or(rest.len())
        }
        [b'/', b'*', ..] => text[at + 2..].find("*/").map_or(text.len() - at, |end| end + 4),
        [b'\\', ..] => {
            let after = text[at + 1..].trim_start_matches(|next| next != '\n' && is_blank(next));
            if after.starts_with('\n') { text.len() - at - after.len() + 1 } else { 0 }
        }
        [b'!'..=b'~', ..] => 0,
        _ => text[at..].chars().next().filter(|&next| is_blank(next)).map_or(0, char::len_utf8),
    }
}

/// Unlike C's, a number ends before a swizzle, as in `1.xxx` and `0.5.rr`.
fn number_length(bytes: &[u8]) -> usize {
    let digits_end =
        |from: usize| from + bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = digits_end(0);
    match &bytes[end..] {
        [b'.', b'x' | b'r', ..] => return end,
        [b'.', b'#', b'I', b'N', b'F', ..] => return end + 5,
        [b'.', ..] => end = digits_end(end + 1),
        _ => {}
    }
    if let [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = &bytes[end..] {
        end += 2;
    }
    end + word_length(&bytes[end..])
}

/// A quote with no partner on its line stands alone.
fn string_length(bytes: &[u8]) -> usize {
    match bytes[1..].iter().position(|byte| matches!(byte, b'"' | b'\n')) {
        Some(end) if bytes[end + 1] == b'"' => end + 2,
        _ => 1,
    }
}
