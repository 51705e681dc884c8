//! What running a function or statement involves, apart from its own variables.

use crate::ir::{Expr, Module, Op, Stmt, Type};

#[derive(Clone, Copy, Default)]
pub(super) struct Effects {
    pub takes_derivative: bool,
    /// Whether it uses a static variable or a writable buffer.
    pub uses_globals: bool,
    pub writes_globals: bool,
    /// Whether it calls a function that may discard the pixel.
    pub discards: bool,
}

/// The effects of every function.
pub(super) struct EffectTable {
    functions: Vec<Effects>,
    is_variable: Vec<bool>,
}

impl EffectTable {
    pub fn of(module: &Module) -> Self {
        let is_variable = module.globals.iter().map(|global| !global.read_only).collect();
        let mut table = Self { functions: Vec::with_capacity(module.functions.len()), is_variable };
        for function in &module.functions {
            let mut effects = table.of_block(&function.body);
            effects.discards |= function.body.iter().any(discards);
            table.functions.push(effects);
        }
        table
    }

    pub fn of_function(&self, index: usize) -> Effects {
        self.functions[index]
    }

    pub fn of_block(&self, block: &[Stmt]) -> Effects {
        let mut effects = Effects::default();
        let mut note = |stmt: &Stmt| {
            if let Stmt::Assign(target, _) = stmt {
                effects.writes_globals |= !matches!(target.root().op, Op::Local(_));
            }
            stmt.expressions()
                .for_each(|expr| expr.visit(&mut |part| self.add(part, &mut effects)));
        };
        block.iter().for_each(|stmt| stmt.visit(&mut note));
        effects
    }

    /// Whether the operation itself, or the function that it calls, takes a derivative.
    pub fn is_derivative(&self, expr: &Expr) -> bool {
        match expr.op {
            Op::Call(id) => self.functions[id.0].takes_derivative,
            _ => expr.is_derivative(),
        }
    }

    pub fn has_derivative(&self, stmt: &Stmt) -> bool {
        stmt.any_expression(&mut |expr| self.is_derivative(expr))
    }

    fn add(&self, expr: &Expr, effects: &mut Effects) {
        effects.takes_derivative |= self.is_derivative(expr);
        match expr.op {
            Op::Call(id) => {
                let called = self.functions[id.0];
                effects.uses_globals |= called.uses_globals;
                effects.writes_globals |= called.writes_globals;
                effects.discards |= called.discards;
            }
            Op::Global(id) => effects.uses_globals |= self.is_variable[id.0],
            Op::Resource(_) => {
                effects.uses_globals |= matches!(expr.ty, Type::Buffer { writable: true, .. })
            }
            _ => {}
        }
    }
}

pub(super) fn discards(stmt: &Stmt) -> bool {
    stmt.any(&mut |inner| matches!(inner, Stmt::Discard))
}

/// Whether it may jump past the statements that follow it.
pub(super) fn may_leave(stmt: &Stmt) -> bool {
    stmt.breaks() || stmt.continues() || stmt.returns()
}
