//! Statements.

use pest::iterators::Pair;

use super::{Builder, Built, Fault, Rule, at, next};
use crate::{
    hlsl::ast::{Case, Expr, Stmt, StmtKind},
    limits,
};

impl Builder<'_> {
    pub(super) fn statements(&mut self, block: Pair<Rule>) -> Built<Vec<Stmt>> {
        block.into_inner().map(|part| self.statement(part)).collect()
    }

    fn statement(&mut self, pair: Pair<Rule>) -> Built<Stmt> {
        let at = at(&pair);
        let kind = match pair.as_rule() {
            Rule::block => StmtKind::Block(self.statements(pair)?),
            Rule::declaration => StmtKind::Declaration(self.declaration(pair)?),
            Rule::evaluation => StmtKind::Evaluate(self.optional_value(pair)?),
            Rule::return_statement => StmtKind::Return(self.optional_value(pair)?),
            Rule::jump => match &*self.word(&pair) {
                "break" => StmtKind::Break,
                "continue" => StmtKind::Continue,
                _ => StmtKind::Discard,
            },
            rule => limits::with_stack(|| self.compound(rule, &mut pair.into_inner()))?,
        };
        Ok(Stmt { kind, at })
    }

    fn compound<'i>(
        &mut self,
        rule: Rule,
        parts: &mut impl Iterator<Item = Pair<'i, Rule>>,
    ) -> Built<StmtKind> {
        Ok(match rule {
            Rule::if_statement => {
                let (mut branches, mut otherwise) = (Vec::new(), None);
                while let Some(part) = parts.next() {
                    match part.as_rule() {
                        Rule::sequence => {
                            branches.push((self.expression(part)?, self.statement(next(parts)?)?))
                        }
                        _ => otherwise = Some(Box::new(self.statement(part)?)),
                    }
                }
                StmtKind::If(branches, otherwise)
            }
            Rule::for_statement => {
                let start = Some(Box::new(self.statement(next(parts)?)?));
                let condition = self.optional_value(next(parts)?)?;
                let (step, body) = match (next(parts)?, parts.next()) {
                    (step, Some(body)) => (Some(self.expression(step)?), body),
                    (body, None) => (None, body),
                };
                StmtKind::For { start, condition, step, body: Box::new(self.statement(body)?) }
            }
            Rule::while_statement => {
                let condition = Some(self.expression(next(parts)?)?);
                StmtKind::For {
                    start: None,
                    condition,
                    step: None,
                    body: Box::new(self.statement(next(parts)?)?),
                }
            }
            Rule::do_statement => StmtKind::DoWhile(
                Box::new(self.statement(next(parts)?)?),
                self.expression(next(parts)?)?,
            ),
            _ => StmtKind::Switch(self.expression(next(parts)?)?, self.cases(parts)?),
        })
    }

    fn cases<'i>(&mut self, parts: impl Iterator<Item = Pair<'i, Rule>>) -> Built<Vec<Case>> {
        let mut cases: Vec<Case> = Vec::new();
        for part in parts {
            let is_label = part.as_rule() == Rule::label;
            if is_label && cases.last().is_none_or(|case| !case.body.is_empty()) {
                cases.push(Case::default());
            }
            let case = cases
                .last_mut()
                .ok_or_else(|| Fault("expected `case` or `default`".into(), at(&part)))?;
            if is_label {
                case.labels.push(self.optional_value(part)?);
            } else {
                case.body.push(self.statement(part)?);
            }
        }
        Ok(cases)
    }

    fn optional_value(&mut self, pair: Pair<Rule>) -> Built<Option<Expr>> {
        pair.into_inner().next().map(|value| self.expression(value)).transpose()
    }
}
