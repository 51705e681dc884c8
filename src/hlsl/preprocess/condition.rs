//! The arithmetic of `#if`.

use super::Preprocessor;
use crate::{
    hlsl::{
        ast::{self, BinaryOp},
        token::{Spellings, Token, class},
    },
    limits,
    source::{Diagnostic, Result, Span},
};

impl Preprocessor<'_, '_> {
    pub(super) fn condition(&mut self, tokens: &[Token], line: Span) -> Result<bool> {
        let tokens = self.expand_all(tokens, true)?;
        let mut reader =
            Reader { tokens: &tokens, spellings: &self.session.hlsl.spellings, depth: 0 };
        // Direct3D's preprocessor ignores what follows a whole expression.
        let value = reader.expression(0);
        value
            .map(|value| value != 0)
            .ok_or_else(|| Diagnostic::error("this is not a valid condition").at(line))
    }
}

struct Reader<'t> {
    tokens: &'t [Token],
    spellings: &'t Spellings,
    depth: usize,
}

impl Reader<'_> {
    fn expression(&mut self, weakest: u8) -> Option<i64> {
        self.depth += 1;
        let mut left = if self.depth > limits::BRACKET_DEPTH { None } else { self.operand() }?;
        while let Some(token) = self.tokens.first() {
            let operator = BinaryOp::from_text(self.spellings.text(token.symbol));
            if let Some(operator) = operator.filter(|operator| operator.precedence() >= weakest) {
                self.tokens = &self.tokens[1..];
                left = apply(operator, left, self.expression(operator.precedence() + 1)?);
            } else if weakest == 0 && self.take(b'?') {
                let yes = self.expression(0)?;
                let no = self.take(b':').then(|| self.expression(0))??;
                left = if left != 0 { yes } else { no };
            } else {
                break;
            }
        }
        self.depth -= 1;
        Some(left)
    }

    fn operand(&mut self) -> Option<i64> {
        let token = self.tokens.split_off_first()?;
        let text = self.spellings.text(token.symbol);
        match &**text {
            "(" => self.expression(0).filter(|_| self.take(b')')),
            "!" => Some(i64::from(self.expression(u8::MAX)? == 0)),
            "~" => Some(!self.expression(u8::MAX)?),
            "-" => Some(self.expression(u8::MAX)?.wrapping_neg()),
            "+" => self.expression(u8::MAX),
            _ if token.class == class::LITERAL => Some(ast::literal(text)?.1 as i64),
            _ => text
                .starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
                .then_some(0),
        }
    }

    fn take(&mut self, class: u8) -> bool {
        let found = self.tokens.first().is_some_and(|token| token.class == class);
        self.tokens = &self.tokens[usize::from(found)..];
        found
    }
}

fn apply(operator: BinaryOp, left: i64, right: i64) -> i64 {
    use BinaryOp::*;
    match operator {
        Add => left.wrapping_add(right),
        Subtract => left.wrapping_sub(right),
        Multiply => left.wrapping_mul(right),
        // A division by zero may stand on the side of `&&` that does not count.
        Divide => left.checked_div(right).unwrap_or(0),
        Remainder => left.checked_rem(right).unwrap_or(0),
        ShiftLeft => left.wrapping_shl(right as u32),
        ShiftRight => left.wrapping_shr(right as u32),
        BitAnd => left & right,
        BitOr => left | right,
        BitXor => left ^ right,
        And => i64::from(left != 0 && right != 0),
        Or => i64::from(left != 0 || right != 0),
        comparison => i64::from(comparison.compare(left, right)),
    }
}
