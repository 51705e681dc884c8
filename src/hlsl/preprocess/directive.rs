//! The lines that start with `#`.

use std::{ops::Range, rc::Rc};

use super::{Condition, Macro, Meaning, Preprocessor};
use crate::{
    hlsl::{Pragma, token::Token},
    source::{Diagnostic, Result, Span},
};

const DIRECTIVES: [&str; 10] =
    ["define", "undef", "include", "if", "ifdef", "ifndef", "elif", "else", "endif", "pragma"];

/// A directive's place in its file's tokens.
struct Line {
    tokens: Rc<Vec<Token>>,
    name: Token,
    operands: Range<usize>,
    span: Span,
}

impl Line {
    fn operands(&self) -> &[Token] {
        &self.tokens[self.operands.clone()]
    }
}

impl Preprocessor<'_, '_> {
    pub(super) fn directive(&mut self) -> Result<()> {
        let Some(line) = self.next_directive() else { return Ok(()) };
        match &*self.text(line.name).clone() {
            "define" => {
                let name = self.macro_name(&line)?;
                self.give(name.symbol, Meaning::Macro(Macro::new(line.tokens, line.operands)?));
            }
            "undef" => self.give(self.macro_name(&line)?.symbol, Meaning::Undefined),
            "include" if !self.reads_includes => {}
            "include" | "include_with_pragmas" => self.include(line.operands(), line.span)?,
            "if" | "ifdef" | "ifndef" => {
                let taken = self.holds(&line)?;
                self.conditions.push(Condition { span: line.span, taken });
                if !taken {
                    self.skip_branches()?;
                }
            }
            "elif" | "else" => {
                self.require_open_condition(&line)?;
                self.skip_branches()?;
            }
            "endif" => {
                self.require_open_condition(&line)?;
                self.conditions.pop();
            }
            "pragma" => self.pragma(&line),
            "error" if self.pragmas.is_none() => {
                let message = self.words(line.operands()).join(" ");
                return Err(Diagnostic::error(format!("#error {message}")).at(line.span));
            }
            "#" | "error" | "line" | "warning" => {}
            other => {
                let error = Diagnostic::error(format!("unknown directive `#{other}`"));
                return Err(error.at(line.span).suggest(other, DIRECTIVES));
            }
        }
        Ok(())
    }

    /// Moves past the next directive of the current file.
    fn next_directive(&mut self) -> Option<Line> {
        let file = self.files.last_mut()?;
        let tokens = &file.tokens;
        let skipped =
            tokens[file.next..].iter().position(|token| token.starts_line && token.class == b'#');
        let Some(start) = skipped.map(|skipped| file.next + skipped) else {
            file.next = tokens.len();
            return None;
        };
        let end =
            start + 1 + tokens[start + 1..].iter().take_while(|token| !token.starts_line).count();
        file.next = end;
        Some(Line {
            name: tokens[(start + 1).min(end - 1)],
            operands: (start + 2).min(end)..end,
            span: tokens[start].span.to(tokens[end - 1].span),
            tokens: tokens.clone(),
        })
    }

    /// Moves to the branch of the innermost condition that is to be read, or past its `#endif`.
    fn skip_branches(&mut self) -> Result<()> {
        let mut depth = 0;
        let taken = self.conditions.last().is_some_and(|condition| condition.taken);
        while let Some(line) = self.next_directive() {
            match &*self.text(line.name).clone() {
                "if" | "ifdef" | "ifndef" => depth += 1,
                "endif" if depth > 0 => depth -= 1,
                "endif" => {
                    self.conditions.pop();
                    break;
                }
                "elif" | "else" if depth == 0 && !taken && self.holds(&line)? => {
                    if let Some(condition) = self.conditions.last_mut() {
                        condition.taken = true;
                    }
                    break;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn holds(&mut self, line: &Line) -> Result<bool> {
        match &*self.text(line.name).clone() {
            "else" => Ok(true),
            kind @ ("ifdef" | "ifndef") => {
                let name = self.macro_name(line)?;
                Ok(self.consult(name.symbol).is_some() == (kind == "ifdef"))
            }
            // Without the includes, a condition may call macros that are not known yet.
            _ if self.pragmas.is_some() => {
                Ok(self.condition(line.operands(), line.span).unwrap_or(false))
            }
            _ => self.condition(line.operands(), line.span),
        }
    }

    fn require_open_condition(&self, line: &Line) -> Result<()> {
        if self.files.last().is_some_and(|file| file.outer_conditions < self.conditions.len()) {
            return Ok(());
        }
        Err(Diagnostic::error(format!("`#{}` without an `#if`", self.text(line.name)))
            .at(line.span))
    }

    fn macro_name(&self, line: &Line) -> Result<Token> {
        let name = line.operands().first().filter(|token| token.is_word);
        name.copied().ok_or_else(|| Diagnostic::error("expected a macro's name").at(line.span))
    }

    fn pragma(&mut self, line: &Line) {
        let Some(&first) = line.operands().first() else { return };
        if &**self.text(first) == "once" {
            self.included_once.insert(line.span.file);
        } else if self.pragmas.is_some() {
            let words = self.words(line.operands());
            self.pragmas.get_or_insert_default().push(Pragma { words, span: line.span });
        }
    }

    pub(super) fn words(&self, tokens: &[Token]) -> Vec<String> {
        let words = tokens.chunk_by(|_, next| !next.follows_blank);
        words.map(|word| word.iter().map(|&token| &**self.text(token)).collect()).collect()
    }
}

impl Macro {
    /// From the operands of a `#define`, the first of which is its name.
    pub(super) fn new(tokens: Rc<Vec<Token>>, operands: Range<usize>) -> Result<Self> {
        let mut body = operands.start + 1..operands.end;
        let mut parameters = None;
        if let [open, rest @ ..] = &tokens[body.clone()]
            && open.class == b'('
            && !open.follows_blank
        {
            let Some(length) = rest.iter().position(|token| token.class == b')') else {
                return Err(Diagnostic::error("this macro's parameters have no `)`").at(open.span));
            };
            parameters = Some(body.start + 1..body.start + 1 + length);
            body.start += length + 2;
        }
        Ok(Self { tokens, parameters, body })
    }
}
