//! Statements.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Lowered, Lowerer, Reported, body::Binding};
use crate::{
    hlsl::ast::{self, StmtKind},
    ir::{Block, Case, Expr, Loop, Op, Scalar, Stage, Stmt, Type},
    limits,
    source::Diagnostic,
};

impl Lowerer<'_, '_> {
    /// Lowers statements up to the first that cannot be reached. After an error it goes on to the next.
    pub(super) fn statements<'s>(
        &mut self,
        statements: impl IntoIterator<Item = &'s ast::Stmt>,
    ) -> Lowered<()> {
        let mut result = Ok(());
        for statement in statements {
            let last = self.body.function.body.iter().rfind(|stmt| !stmt.is_comment());
            if last.is_some_and(Stmt::always_leaves) {
                break;
            }
            if self.lowered_statements == limits::STATEMENTS {
                let message =
                    format!("this program has more than {} statements", limits::STATEMENTS);
                self.at(statement.at, |this| this.report(Diagnostic::error(message)));
            }
            self.lowered_statements += 1;
            if self.has_given_up() {
                return Err(Reported);
            }
            result = result.and(self.statement(statement));
        }
        result
    }

    fn statement(&mut self, statement: &ast::Stmt) -> Lowered<()> {
        match &statement.kind {
            StmtKind::Evaluate(None) => Ok(()),
            StmtKind::Block(inner) => self.scoped(|this| this.statements(inner)),
            kind => self.at(statement.at, |this| {
                this.with_comments(statement.at, |this| this.bare_statement(kind))
            }),
        }
    }

    fn bare_statement(&mut self, kind: &StmtKind) -> Lowered<()> {
        let stmt = match kind {
            StmtKind::Block(inner) => return self.scoped(|this| this.statements(inner)),
            StmtKind::Declaration(declaration) => return self.declaration(declaration),
            StmtKind::Evaluate(value) => {
                return value.iter().try_for_each(|value| self.evaluate(value));
            }
            StmtKind::If(branches, otherwise) => {
                return self.branches(branches, otherwise.as_deref());
            }
            StmtKind::For { start, condition, step, body } => {
                self.for_loop(start.as_deref(), condition.as_ref(), step.as_ref(), body)?
            }
            StmtKind::DoWhile(body, condition) => {
                let body = self.loop_body(body)?;
                let (step, condition) = self.block_of(|this| this.condition(condition))?;
                Stmt::Loop(Box::new(Loop {
                    body,
                    step,
                    break_if: Some(condition.not()),
                    ..Loop::default()
                }))
            }
            StmtKind::Switch(selector, cases) => self.switch(selector, cases)?,
            StmtKind::Break if self.body.in_loop || self.body.in_switch => Stmt::Break,
            StmtKind::Continue if self.body.in_loop => Stmt::Continue,
            StmtKind::Break | StmtKind::Continue => return self.fail("this is not inside a loop"),
            StmtKind::Discard => self.discard()?,
            StmtKind::Return(value) => self.return_statement(value.as_ref())?,
        };
        self.emit(stmt);
        Ok(())
    }

    fn declaration(&mut self, declaration: &ast::Declaration) -> Lowered<()> {
        let element = self.ty(&declaration.ty, &declaration.modifiers);
        let mut result = element.map(drop);
        for declarator in &declaration.declarators {
            let binding = element.and_then(|element| {
                self.at(declarator.name.at, |this| this.variable(declaration, declarator, element))
            });
            result = result.and(binding.as_ref().map(drop).map_err(|_| Reported));
            self.body.declare(&declarator.name.text, binding.unwrap_or(Binding::Failed));
        }
        result
    }

    fn variable(
        &mut self,
        declaration: &ast::Declaration,
        declarator: &ast::Declarator,
        element: Type,
    ) -> Lowered<Binding> {
        if declaration.is_typedef {
            return self.with_dimensions(element, &declarator.dimensions, 0).map(Binding::Type);
        }
        let read_only = declaration.modifiers.has("const");
        if let Some(item) =
            self.body.item.filter(|_| declaration.modifiers.has("static") && !read_only)
        {
            return self
                .within(item, |this| this.static_variable(declaration, declarator, element));
        }
        let start = self.body.function.body.len();
        let is_plain = element.scalar().is_some() && declarator.dimensions.is_empty();
        self.body.initializing = is_plain.then(|| (declarator.name.text.clone(), element));
        let value = self.initial_value(declarator, element);
        self.body.initializing = None;
        let value = value?;
        let ty = value.ty;
        let (handles, data) = self.unbundle(value);
        let data = data.map(|data| {
            let data = self.unbind(data, start);
            let constant = if read_only { self.constant(&data) } else { None };
            let local = self.body.function.add_local(declarator.name.text.clone(), ty);
            if let Op::Local(id) = local.op {
                self.body.function[id].value = constant;
                self.emit(Stmt::Declare(id, data));
            }
            local
        });
        Ok(Binding::Value { value: self.bundle(ty, handles, data, true), read_only })
    }

    fn condition(&mut self, written: &ast::Expr) -> Lowered<Expr> {
        let value = self.expression(written)?;
        self.at(written.at, |this| this.convert(value, Type::BOOL))
    }

    fn branches(
        &mut self,
        branches: &[(ast::Expr, ast::Stmt)],
        otherwise: Option<&ast::Stmt>,
    ) -> Lowered<()> {
        let [(condition, body), rest @ ..] = branches else {
            return otherwise.map_or(Ok(()), |body| self.scoped(|this| this.statement(body)));
        };
        let condition = self.condition(condition);
        // A branch that macros have already decided is left out.
        let is_literal =
            |value: &&Expr| !value.any(&mut |part| matches!(part.op, Op::Local(_) | Op::Global(_)));
        match condition
            .as_ref()
            .ok()
            .filter(is_literal)
            .and_then(|value| self.constant(value))
            .as_deref()
        {
            Some([0.0]) => return self.branches(rest, otherwise),
            Some(_) => return self.scoped(|this| this.statement(body)),
            None => {}
        }
        let yes = self.nested(2, |this| this.statement(body));
        let no =
            self.nested(if rest.is_empty() { 2 } else { 1 }, |this| this.branches(rest, otherwise));
        self.emit(Stmt::If(condition?, yes?, no?));
        Ok(())
    }

    /// A block with a scope of its own, `depth` levels further in.
    fn nested(
        &mut self,
        depth: usize,
        work: impl FnOnce(&mut Self) -> Lowered<()>,
    ) -> Lowered<Block> {
        self.enter(depth)?;
        let block = self.scoped(|this| this.block_of(work));
        self.body.statement_depth -= depth;
        Ok(block?.0)
    }

    fn enter(&mut self, depth: usize) -> Lowered<()> {
        if self.body.statement_depth + depth > limits::STATEMENT_DEPTH {
            return self.fail(
                "branches and loops nest, or `else if` chains, more deeply here than WGSL allows",
            );
        }
        self.body.statement_depth += depth;
        Ok(())
    }

    fn loop_body(&mut self, body: &ast::Stmt) -> Lowered<Block> {
        let outer = std::mem::replace(&mut self.body.in_loop, true);
        let block = self.nested(3, |this| this.statement(body));
        self.body.in_loop = outer;
        block
    }

    /// What the first clause declares belongs to the scope around the loop, as in Direct3D's compiler.
    fn for_loop(
        &mut self,
        start: Option<&ast::Stmt>,
        condition: Option<&ast::Expr>,
        step: Option<&ast::Expr>,
        body: &ast::Stmt,
    ) -> Lowered<Stmt> {
        let before = self.body.function.body.len();
        if let Some(start) = start {
            self.at(start.at, |this| this.bare_statement(&start.kind))?;
        }
        let counter = match self.body.function.body[before..] {
            [Stmt::Declare(counter, _)] => Some(counter),
            _ => None,
        };
        let (mut prelude, mut condition) =
            self.block_of(|this| condition.map(|condition| this.condition(condition)).transpose())?;
        if let Some(condition) = condition.take_if(|_| !prelude.is_empty()) {
            prelude.push(Stmt::If(condition.not(), vec![Stmt::Break], Vec::new()));
        }
        let (step, ()) = self.block_of(|this| step.map_or(Ok(()), |step| this.evaluate(step)))?;
        prelude.extend(self.loop_body(body)?);
        Ok(Stmt::Loop(Box::new(Loop { counter, condition, body: prelude, step, break_if: None })))
    }

    fn switch(&mut self, selector: &ast::Expr, written: &[ast::Case]) -> Lowered<Stmt> {
        let selector = self.expression(selector)?;
        let ty = if selector.ty.scalar() == Some(Scalar::Uint) { Type::UINT } else { Type::INT };
        let selector = self.convert(selector, ty)?;
        let outer = std::mem::replace(&mut self.body.in_switch, true);
        let cases = self.scoped(|this| this.cases(written, ty));
        self.body.in_switch = outer;
        let mut cases = cases?;
        self.lift_shared_declarations(&mut cases);
        Ok(Stmt::Switch(selector, cases))
    }

    /// Cases share one scope in HLSL, so a variable that another case uses moves before the switch.
    fn lift_shared_declarations(&mut self, cases: &mut [Case]) {
        let mut last_user = FxHashMap::default();
        for (index, case) in cases.iter().enumerate() {
            let mut note = |expr: &Expr| {
                if let Op::Local(id) = expr.op {
                    last_user.insert(id, index);
                }
            };
            case.body.iter().for_each(|stmt| stmt.visit_expressions(&mut note));
        }
        for (index, case) in cases.iter_mut().enumerate() {
            for stmt in &mut case.body {
                if let Stmt::Declare(id, value) = stmt
                    && last_user.get(id).is_some_and(|&user| user > index)
                {
                    self.body.function[*id].mutable = true;
                    self.emit(Stmt::Declare(*id, Expr::zero(value.ty)));
                    *stmt = Stmt::Assign(Expr::leaf(Op::Local(*id), value.ty), value.clone());
                }
            }
        }
    }

    fn cases(&mut self, written: &[ast::Case], ty: Type) -> Lowered<Vec<Case>> {
        let mut cases = Vec::new();
        let mut seen = FxHashSet::default();
        for (index, case) in written.iter().enumerate() {
            let mut labels = Vec::new();
            for label in &case.labels {
                let value = label
                    .as_ref()
                    .map(|label| self.at(label.at, |this| this.case_label(label, ty)))
                    .transpose()?;
                if !seen.insert(value) {
                    return self
                        .at(label.as_ref().map_or(self.body.here, |label| label.at), |this| {
                            this.fail("this case is there twice")
                        });
                }
                labels.push(value.map(|value| Expr::literal(ty, value as f64)));
            }
            // WGSL has no fall-through, so a case that does not leave repeats the following ones.
            self.enter(3)?;
            let body = self.block_of(|this| {
                this.statements(written[index..].iter().flat_map(|case| &case.body))
            });
            self.body.statement_depth -= 3;
            let (mut body, ()) = body?;
            if let Some(last) = body
                .iter()
                .rposition(|stmt| !stmt.is_comment())
                .filter(|&last| body[last] == Stmt::Break)
            {
                body.truncate(last);
            }
            cases.push(Case { labels, body });
        }
        if !seen.contains(&None) {
            cases.push(Case { labels: vec![None], body: Vec::new() });
        }
        Ok(cases)
    }

    fn case_label(&mut self, label: &ast::Expr, ty: Type) -> Lowered<i64> {
        let value = self.expression(label)?;
        let value = self.convert(value, ty)?;
        match self.constant(&value) {
            Some(value) => Ok(value[0] as i64),
            None => self.fail("a case needs a constant"),
        }
    }

    pub(super) fn discard(&mut self) -> Lowered<Stmt> {
        self.require_fragment_stage("discard a pixel")?;
        self.body.effects.is_impure = true;
        Ok(Stmt::Discard)
    }

    pub(super) fn require_fragment_stage(&mut self, action: &str) -> Lowered<()> {
        self.body.effects.depends_on_stage = true;
        match self.stage {
            Stage::Fragment => Ok(()),
            Stage::Vertex => self.fail(format!("a vertex function cannot {action}")),
        }
    }

    fn return_statement(&mut self, written: Option<&ast::Expr>) -> Lowered<Stmt> {
        let ty = self.body.function.result;
        let start = self.body.function.body.len();
        let value = match written {
            Some(written) if ty == Type::Void => {
                return self.evaluate(written).map(|()| Stmt::Return(None));
            }
            None if ty == Type::Void => return Ok(Stmt::Return(None)),
            None => return self.fail(format!("this function must return {}", self.show(ty))),
            Some(written) => {
                let value = self.expression(written)?;
                self.at(written.at, |this| this.convert(value, ty))?
            }
        };
        let (handles, data) = self.unbundle(value);
        if *self.body.returned_handles.get_or_insert_with(|| handles.clone()) != handles {
            return Err(self.undecided_handle());
        }
        Ok(Stmt::Return(data.map(|data| self.unbind(data, start))))
    }
}
