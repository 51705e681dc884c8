//! Which values may differ between neighbouring pixels, by WGSL's rules.
//!
//! It departs from the specification in two ways. A variable has one answer for its whole life,
//! which errs on the safe side. And a variable does not count the branches around its own
//! declaration: whatever a derivative needs is lifted out of those with it.

use super::effects::may_leave;
use crate::ir::{Expr, Function, FunctionId, LocalId, Loop, Module, Op, Stmt, Type};

/// What a value depends on: [`PER_PIXEL`], and a bit for each parameter of its function.
type Sources = u64;
const PER_PIXEL: Sources = 1;

fn parameter_bit(index: usize) -> Sources {
    // Parameters beyond the bits count as varying.
    if index + 1 < Sources::BITS as usize { 2 << index } else { PER_PIXEL }
}

#[derive(Default)]
struct Summary {
    parameters: Vec<LocalId>,
    locals: Vec<Sources>,
    result: Sources,
    /// The sources that vary in some call.
    varying: Sources,
}

pub(super) struct Analysis {
    functions: Vec<Summary>,
    /// WGSL takes every `var<private>` to vary.
    is_private: Vec<bool>,
    object_varies: bool,
}

impl Analysis {
    pub fn of(module: &Module) -> Self {
        let is_private =
            module.globals.iter().map(|global| !(global.read_only && global.is_const_expression));
        let (is_private, object_varies) = (is_private.collect(), module.object_varies);
        let mut analysis = Self { functions: Vec::new(), is_private, object_varies };
        module.functions.iter().for_each(|function| analysis.summarize(function));
        analysis.functions[module.fragment.0].varying = Sources::MAX;
        for (index, function) in module.functions.iter().enumerate().rev() {
            for stmt in &function.body {
                stmt.visit_expressions(&mut |expr| {
                    analysis.pass_arguments(FunctionId(index), expr)
                });
            }
        }
        analysis
    }

    pub fn within(&self, function: FunctionId) -> View<'_> {
        View { analysis: self, own: &self.functions[function.0] }
    }

    /// Notes a new local, which is either a copy of another or the result of a derivative.
    pub fn add_local(&mut self, function: FunctionId, original: Option<LocalId>) {
        let locals = &mut self.functions[function.0].locals;
        locals.push(original.map_or(PER_PIXEL, |id| locals[id.0]));
    }

    fn summarize(&mut self, function: &Function) {
        let count = function.locals.len();
        let mut own = Summary {
            parameters: function.parameters.clone(),
            locals: vec![0; count],
            result: 0,
            varying: PER_PIXEL,
        };
        for (index, id) in function.parameters.iter().enumerate() {
            own.locals[id.0] = parameter_bit(index);
        }
        let mut flow = Flow {
            analysis: self,
            own,
            conditions: Vec::new(),
            levels: vec![0; count],
            has_changed: true,
        };
        while std::mem::take(&mut flow.has_changed) {
            flow.block(&function.body);
        }
        let own = flow.own;
        self.functions.push(own);
    }

    fn pass_arguments(&mut self, caller: FunctionId, expr: &Expr) {
        let Op::Call(callee) = expr.op else { return };
        for (index, arg) in expr.args.iter().enumerate() {
            if self.within(caller).varies(arg) {
                self.functions[callee.0].varying |= parameter_bit(index);
            }
        }
    }
}

/// The answers for one function.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    analysis: &'a Analysis,
    own: &'a Summary,
}

impl View<'_> {
    pub fn varies(self, expr: &Expr) -> bool {
        self.sources(expr) & self.own.varying != 0
    }

    /// Whether some pixels may skip what follows the statement while their neighbours do not.
    pub fn leaves_unevenly(self, stmt: &Stmt) -> bool {
        self.exit_sources(stmt) & self.own.varying != 0
    }

    pub fn repeats_unevenly(self, repeated: &Loop) -> bool {
        self.loop_sources(repeated) & self.own.varying != 0
    }

    fn sources(self, expr: &Expr) -> Sources {
        match expr.op {
            Op::Local(id) => self.own.locals[id.0],
            Op::Global(id) if self.analysis.is_private[id.0] => PER_PIXEL,
            Op::Object(_) if self.analysis.object_varies => PER_PIXEL,
            Op::Resource(_) if matches!(expr.ty, Type::Buffer { writable: true, .. }) => PER_PIXEL,
            Op::Call(id) => self.in_caller(self.analysis.functions[id.0].result, &expr.args),
            _ if expr.is_derivative() => PER_PIXEL,
            _ => expr.args.iter().fold(0, |all, arg| all | self.sources(arg)),
        }
    }

    /// A called function's sources, with its parameters replaced by these arguments.
    fn in_caller(self, sources: Sources, args: &[Expr]) -> Sources {
        let used =
            args.iter().enumerate().filter(|(index, _)| sources & parameter_bit(*index) != 0);
        used.fold(sources & PER_PIXEL, |all, (_, arg)| all | self.sources(arg))
    }

    /// What decides whether the statements after this one run.
    fn exit_sources(self, stmt: &Stmt) -> Sources {
        if stmt.blocks().next().is_none() || !may_leave(stmt) {
            return 0;
        }
        self.decisions(stmt.expressions(), stmt.blocks().flatten())
    }

    fn loop_sources(self, repeated: &Loop) -> Sources {
        self.decisions(repeated.condition.iter().chain(&repeated.break_if), repeated.body.iter())
    }

    fn decisions<'e>(
        self,
        conditions: impl Iterator<Item = &'e Expr>,
        inner: impl Iterator<Item = &'e Stmt>,
    ) -> Sources {
        let own = conditions.map(|condition| self.sources(condition));
        own.chain(inner.map(|stmt| self.exit_sources(stmt))).fold(0, |all, sources| all | sources)
    }
}

/// One sweep through a function, which spreads sources along its assignments.
struct Flow<'a> {
    analysis: &'a Analysis,
    own: Summary,
    /// What decides whether the current statement runs, outermost first.
    conditions: Vec<Sources>,
    /// For each local, how many conditions were open at its declaration.
    levels: Vec<usize>,
    has_changed: bool,
}

impl Flow<'_> {
    fn view(&self) -> View<'_> {
        View { analysis: self.analysis, own: &self.own }
    }

    fn block(&mut self, block: &[Stmt]) {
        let outer = self.conditions.len();
        for stmt in block {
            self.statement(stmt);
            let exits = self.view().exit_sources(stmt);
            self.conditions.extend((exits != 0).then_some(exits));
        }
        self.conditions.truncate(outer);
    }

    fn statement(&mut self, stmt: &Stmt) {
        let view = self.view();
        let sources = match stmt {
            Stmt::Loop(repeated) => view.loop_sources(repeated),
            _ => stmt.expressions().fold(0, |all, expr| all | view.sources(expr)),
        };
        stmt.expressions().for_each(|expr| expr.visit(&mut |part| self.write_outputs(part)));
        match stmt {
            Stmt::Declare(id, _) => {
                self.levels[id.0] = self.conditions.len();
                self.write(*id, sources);
            }
            Stmt::Assign(target, _) if let Op::Local(id) = target.root().op => {
                self.write(id, sources)
            }
            Stmt::Return(_) => self.own.result |= sources | self.conditions_from(0),
            _ => {
                self.conditions.push(sources);
                stmt.blocks().for_each(|inner| self.block(inner));
                self.conditions.pop();
            }
        }
    }

    fn write_outputs(&mut self, call: &Expr) {
        let Op::Call(id) = call.op else { return };
        let callee = &self.analysis.functions[id.0];
        for (arg, parameter) in call.args.iter().zip(&callee.parameters) {
            if arg.op == Op::AddressOf
                && let Op::Local(target) = arg.args[0].op
            {
                self.write(target, self.view().in_caller(callee.locals[parameter.0], &call.args));
            }
        }
    }

    fn write(&mut self, id: LocalId, sources: Sources) {
        let all = self.own.locals[id.0] | sources | self.conditions_from(self.levels[id.0]);
        self.has_changed |= all != self.own.locals[id.0];
        self.own.locals[id.0] = all;
    }

    fn conditions_from(&self, level: usize) -> Sources {
        self.conditions.iter().skip(level).fold(0, |all, sources| all | sources)
    }
}
