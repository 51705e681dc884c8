//! Expressions: gives the grammar's flat runs of operands and operators their precedence.

use std::iter::Peekable;

use pest::iterators::Pair;

use super::{Builder, Built, Fault, Rule, at, next, parts};
use crate::{
    hlsl::ast::{self, BinaryOp, Cast, Expr, ExprKind, Modifiers},
    limits,
};

/// Assignments and `?:` bind less tightly than any [`BinaryOp`], and from the right.
const WEAKEST: u8 = 0;

impl Builder<'_> {
    /// A sequence, list or expression.
    pub(super) fn expression(&mut self, pair: Pair<Rule>) -> Built<Expr> {
        let at = at(&pair);
        match pair.as_rule() {
            Rule::list => Ok(Expr { kind: ExprKind::List(self.expressions(pair)?), at }),
            Rule::sequence => Ok(match <[Expr; 1]>::try_from(self.expressions(pair)?) {
                Ok([only]) => only,
                Err(several) => Expr { kind: ExprKind::Sequence(several), at },
            }),
            _ => {
                let outer = self.depth;
                let expression = self.operators(&mut parts(pair).peekable(), WEAKEST);
                self.depth = outer;
                expression
            }
        }
    }

    fn expressions(&mut self, pair: Pair<Rule>) -> Built<Vec<Expr>> {
        parts(pair).map(|part| self.expression(part)).collect()
    }

    fn operators<'i>(
        &mut self,
        parts: &mut Peekable<impl Iterator<Item = Pair<'i, Rule>>>,
        weakest: u8,
    ) -> Built<Expr> {
        let mut left = self.operand(parts)?;
        while let Some(part) = parts.peek() {
            let text = self.word(part);
            let operator = BinaryOp::from_text(&text);
            if operator.map_or(WEAKEST, BinaryOp::precedence) < weakest {
                break;
            }
            let part = next(parts)?;
            self.deepen(&part)?;
            let before = self.depth;
            let right = self
                .operators(parts, operator.map_or(WEAKEST, |operator| operator.precedence() + 1))?;
            self.depth = before;
            let at = left.at.to(right.at);
            let kind = match operator {
                Some(operator) => ExprKind::Binary(operator, Box::new([left, right])),
                None if part.as_rule() == Rule::choice => {
                    let middle = self.expression(next(&mut super::parts(part))?)?;
                    ExprKind::Choice(Box::new([left, middle, right]))
                }
                None => ExprKind::Assign(
                    BinaryOp::from_text(&text[..text.len() - 1]),
                    Box::new([left, right]),
                ),
            };
            left = Expr { kind, at };
        }
        Ok(left)
    }

    fn operand<'i>(
        &mut self,
        parts: &mut Peekable<impl Iterator<Item = Pair<'i, Rule>>>,
    ) -> Built<Expr> {
        let first = next(parts)?;
        if matches!(first.as_rule(), Rule::prefix | Rule::cast) {
            self.deepen(&first)?;
            let operand = Box::new(self.operand(parts)?);
            let at = at(&first).to(operand.at);
            let kind = match &*self.word(&first) {
                "(" => ExprKind::Cast(Box::new(self.cast(first)?), operand),
                text @ ("++" | "--") => step(text, true, operand),
                text => ExprKind::Unary(text.chars().next().unwrap_or('+'), operand),
            };
            return Ok(Expr { kind, at });
        }
        let mut value = self.primary(first)?;
        while let Some(suffix) = parts
            .next_if(|part| matches!(part.as_rule(), Rule::member | Rule::index | Rule::postfix))
        {
            self.deepen(&suffix)?;
            value = Expr { at: value.at.to(at(&suffix)), kind: self.suffix(value, suffix)? };
        }
        Ok(value)
    }

    fn primary(&mut self, pair: Pair<Rule>) -> Built<Expr> {
        let at = at(&pair);
        let kind = match pair.as_rule() {
            Rule::name => ExprKind::Name(self.name(&pair)),
            Rule::literal => {
                let text = self.word(&pair);
                match ast::literal(&text) {
                    _ if text.starts_with('"') => ExprKind::String,
                    Some((scalar, value)) => ExprKind::Literal(scalar, value),
                    None => return Err(Fault(format!("`{text}` is not a number"), at)),
                }
            }
            Rule::call => {
                let mut parts = parts(pair);
                let (name, template) = self.named_type(next(&mut parts)?)?;
                ExprKind::Call(name, template, self.expressions(next(&mut parts)?)?)
            }
            _ => return self.expression(pair),
        };
        Ok(Expr { kind, at })
    }

    fn suffix(&mut self, value: Expr, suffix: Pair<Rule>) -> Built<ExprKind> {
        let rule = suffix.as_rule();
        if rule == Rule::postfix {
            return Ok(step(&self.word(&suffix), false, Box::new(value)));
        }
        let mut parts = parts(suffix);
        let first = next(&mut parts)?;
        Ok(match parts.next() {
            _ if rule == Rule::index => ExprKind::Index(Box::new([value, self.expression(first)?])),
            None => ExprKind::Member(Box::new(value), self.name(&first)),
            Some(arguments) => {
                let mut arguments = self.expressions(arguments)?;
                arguments.insert(0, value);
                ExprKind::Method(self.name(&first), arguments)
            }
        })
    }

    fn cast(&mut self, pair: Pair<Rule>) -> Built<Cast> {
        let mut parts = parts(pair).peekable();
        let mut modifiers = Modifiers::default();
        while let Some(modifier) = parts.next_if(|part| part.as_rule() == Rule::modifier) {
            modifiers.0.push(self.word(&modifier));
        }
        let ty = self.ty(next(&mut parts)?)?;
        Ok(Cast {
            modifiers,
            ty,
            dimensions: parts.map(|part| self.dimension(part)).collect::<Built<_>>()?,
        })
    }

    fn deepen(&mut self, operator: &Pair<Rule>) -> Built<()> {
        self.depth += 1;
        if self.depth > limits::EXPRESSION_DEPTH {
            let message =
                format!("this expression chains more than {} operators", limits::EXPRESSION_DEPTH);
            return Err(Fault(message, at(operator)));
        }
        Ok(())
    }
}

fn step(text: &str, is_prefix: bool, target: Box<Expr>) -> ExprKind {
    ExprKind::Step {
        operator: if text == "++" { BinaryOp::Add } else { BinaryOp::Subtract },
        is_prefix,
        target,
    }
}
