//! Expressions: gives the grammar's flat runs of operands and operators their precedence.

use std::iter::Peekable;

use pest::iterators::{Pair, Pairs};

use super::{Builder, Built, Fault, Rule, at, next, token_at};
use crate::{
    hlsl::{
        ast::{self, At, BinaryOp, Cast, Expr, ExprKind, Modifiers},
        token::class,
    },
    limits,
};

/// Assignments and `?:` bind less tightly than any [`BinaryOp`], and from the right.
const WEAKEST: u8 = 0;

/// What is left of one expression: single tokens, and pairs for the longer parts.
struct Run<'i> {
    next: u32,
    last: u32,
    pairs: Peekable<Pairs<'i, Rule>>,
}

impl<'i> Run<'i> {
    /// The first token of the next part.
    fn peek(&self) -> Option<u32> {
        (self.next <= self.last).then_some(self.next)
    }

    fn take(&mut self) -> (At, Option<Pair<'i, Rule>>) {
        let pair = self.pairs.next_if(|pair| at(pair).first == self.next);
        let place = pair.as_ref().map_or(token_at(self.next as usize), at);
        self.next = place.last + 1;
        (place, pair)
    }
}

impl Builder<'_> {
    /// A sequence, list or expression.
    pub(super) fn expression(&mut self, pair: Pair<Rule>) -> Built<Expr> {
        let (at, rule, mut pairs) = (at(&pair), pair.as_rule(), pair.into_inner());
        let kind = match rule {
            Rule::list => ExprKind::List(self.expressions(pairs)?),
            Rule::sequence if pairs.len() == 1 => return self.expression(next(&mut pairs)?),
            Rule::sequence => ExprKind::Sequence(self.expressions(pairs)?),
            _ => {
                let mut run = Run { next: at.first, last: at.last, pairs: pairs.peekable() };
                let outer = self.depth;
                let expression = self.operators(&mut run, WEAKEST);
                self.depth = outer;
                return expression;
            }
        };
        Ok(Expr { kind, at })
    }

    fn expressions(&mut self, pairs: Pairs<Rule>) -> Built<Vec<Expr>> {
        pairs.map(|pair| self.expression(pair)).collect()
    }

    /// The sequence between a pair's brackets, or between its `?` and `:`.
    fn enclosed(&mut self, pair: Pair<Rule>) -> Built<Expr> {
        self.expression(next(&mut pair.into_inner())?)
    }

    fn operators(&mut self, run: &mut Run, weakest: u8) -> Built<Expr> {
        let mut left = self.operand(run)?;
        while let Some(index) = run.peek() {
            let text = self.text(index);
            let operator = BinaryOp::from_text(text);
            if operator.map_or(WEAKEST, BinaryOp::precedence) < weakest {
                break;
            }
            let (place, choice) = run.take();
            self.deepen(place)?;
            let before = self.depth;
            let right = self
                .operators(run, operator.map_or(WEAKEST, |operator| operator.precedence() + 1))?;
            self.depth = before;
            let at = left.at.to(right.at);
            let kind = match (operator, choice) {
                (Some(operator), _) => ExprKind::Binary(operator, Box::new([left, right])),
                (_, Some(choice)) => {
                    ExprKind::Choice(Box::new([left, self.enclosed(choice)?, right]))
                }
                _ => ExprKind::Assign(
                    BinaryOp::from_text(&text[..text.len() - 1]),
                    Box::new([left, right]),
                ),
            };
            left = Expr { kind, at };
        }
        Ok(left)
    }

    fn operand(&mut self, run: &mut Run) -> Built<Expr> {
        let (place, pair) = run.take();
        let is_prefix = |token: u32| b"+!^".contains(&self.tokens[token as usize].class);
        if pair.as_ref().map_or(is_prefix(place.first), |pair| pair.as_rule() == Rule::cast) {
            self.deepen(place)?;
            let operand = Box::new(self.operand(run)?);
            let at = place.to(operand.at);
            let kind = match (pair, &**self.text(place.first)) {
                (Some(cast), _) => ExprKind::Cast(Box::new(self.cast(cast)?), operand),
                (_, text @ ("++" | "--")) => step(text, true, operand),
                (_, text) => ExprKind::Unary(text.chars().next().unwrap_or('+'), operand),
            };
            return Ok(Expr { kind, at });
        }
        let mut value = match pair {
            Some(pair) => self.primary(pair)?,
            None => Expr { kind: self.single(place)?, at: place },
        };
        while run.peek().is_some_and(|token| b".[^".contains(&self.tokens[token as usize].class)) {
            value = self.suffix(value, run)?;
        }
        Ok(value)
    }

    /// An operand of one token.
    fn single(&self, at: At) -> Built<ExprKind> {
        let text = self.text(at.first);
        Ok(match self.tokens[at.first as usize].class {
            class::STRING => ExprKind::String,
            class::LITERAL => match ast::literal(text) {
                Some((scalar, value)) => ExprKind::Literal(scalar, value),
                None => return Err(Fault(format!("`{text}` is not a number"), at)),
            },
            _ => ExprKind::Name(self.name_at(at)),
        })
    }

    fn primary(&mut self, pair: Pair<Rule>) -> Built<Expr> {
        let at = at(&pair);
        let kind = match pair.as_rule() {
            Rule::name => ExprKind::Name(self.name_at(at)),
            Rule::call => {
                let is_plain = pair.as_str().as_bytes()[0] == class::CALLEE;
                let mut pairs = pair.into_inner();
                let (name, template) = match is_plain {
                    true => (self.name_at(token_at(at.first as usize)), Vec::new()),
                    false => self.named_type(next(&mut pairs)?)?,
                };
                ExprKind::Call(name, template, self.expressions(pairs)?)
            }
            _ => return self.enclosed(pair),
        };
        Ok(Expr { kind, at })
    }

    fn suffix(&mut self, value: Expr, run: &mut Run) -> Built<Expr> {
        let (place, pair) = run.take();
        self.deepen(place)?;
        let start = value.at;
        let kind = match (pair, &**self.text(place.first)) {
            (None, ".") => ExprKind::Member(Box::new(value), self.name_at(run.take().0)),
            (None, text) => step(text, false, Box::new(value)),
            (Some(index), "[") => ExprKind::Index(Box::new([value, self.enclosed(index)?])),
            (Some(member), _) => {
                let mut pairs = member.into_inner();
                let name = self.name(&next(&mut pairs)?);
                if name.at.last == place.last {
                    ExprKind::Member(Box::new(value), name)
                } else {
                    let mut arguments = self.expressions(pairs)?;
                    arguments.insert(0, value);
                    ExprKind::Method(name, arguments)
                }
            }
        };
        Ok(Expr { kind, at: start.to(token_at(run.next as usize - 1)) })
    }

    fn cast(&mut self, pair: Pair<Rule>) -> Built<Cast> {
        let mut parts = pair.into_inner().peekable();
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

    fn deepen(&mut self, operator: At) -> Built<()> {
        self.depth += 1;
        if self.depth > limits::EXPRESSION_DEPTH {
            let message =
                format!("this expression chains more than {} operators", limits::EXPRESSION_DEPTH);
            return Err(Fault(message, operator));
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
