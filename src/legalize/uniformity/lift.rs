//! Takes the derivatives out of a block, with the statements that lead up to them.
//!
//! What is taken runs for every pixel, so it may change nothing that the rest can see: it works on
//! copies of the outer variables, and neither jumps nor discards.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::{replace, take},
    rc::Rc,
    slice,
};

use super::{
    Mover, add_above_comment, comment_start,
    effects::{discards, may_leave},
};
use crate::ir::{Block, Expr, LocalId, Loop, Op, Stmt};

type Locals = BTreeSet<LocalId>;

/// The two halves of a block, as it is being divided.
#[derive(Default)]
struct Division {
    lifted: Block,
    kept: Block,
    /// The variables declared in `lifted` that nothing in `kept` has used yet.
    owned: Locals,
    /// What stands in `lifted` for each other variable that it writes.
    copies: BTreeMap<LocalId, LocalId>,
    /// The copies that `kept` reads, which must not change any more.
    settled: Locals,
}

impl Mover<'_> {
    /// Returns the statements to run before the block, after which it has no derivative.
    pub(super) fn lift(&mut self, block: &mut Block) -> Block {
        if !block.iter().any(|stmt| self.effects.has_derivative(stmt)) {
            return Block::new();
        }
        self.surface(block);
        let Some(needed) = self.needed(block) else {
            self.is_divergent = true;
            return Block::new();
        };
        let mut division = Division::default();
        let mut has_moved = false;
        for (stmt, is_needed) in take(block).into_iter().zip(needed) {
            match stmt {
                Stmt::Remark(_) if has_moved => division.lifted.push(stmt),
                _ if is_needed => has_moved = self.take_over(stmt, &mut division),
                _ => {
                    has_moved = false;
                    division.keep(stmt);
                }
            }
        }
        *block = division.kept;
        division.lifted
    }

    /// Leaves derivatives only in the block's own declarations, calls and loops.
    fn surface(&mut self, block: &mut Block) {
        for mut stmt in take(block) {
            let mut before = Block::new();
            match &mut stmt {
                Stmt::Declare(..) | Stmt::Call(_) => {}
                Stmt::Loop(repeated) => self.repeat(repeated),
                _ => {
                    stmt.expressions_mut()
                        .for_each(|expr| self.name_derivatives(expr, &mut before));
                    stmt.blocks_mut().for_each(|branch| before.extend(self.lift(branch)));
                }
            }
            add_above_comment(block, before);
            block.push(stmt);
        }
    }

    fn name_derivatives(&mut self, expr: &mut Expr, before: &mut Block) {
        if self.effects.is_derivative(expr) {
            let value = replace(expr, Expr::leaf(Op::Zero, expr.ty));
            let is_color = self.module.is_color(&self.function, &value);
            let id = LocalId(self.function.locals.len());
            *expr = self.function.bind(before, self.name_for(&value), value);
            self.function[id].is_color = is_color;
            self.analysis.add_local(self.id, None);
        } else {
            expr.args.iter_mut().for_each(|arg| self.name_derivatives(arg, before));
        }
    }

    fn name_for(&self, derivative: &Expr) -> Rc<str> {
        match derivative.op {
            Op::Call(id) => format!("{}_result", self.module[id].name).into(),
            Op::Builtin(name) if !name.starts_with("texture") => "derivative".into(),
            _ => "texel".into(),
        }
    }

    /// Which statements the derivatives depend on, or `None` if one of them cannot run early.
    fn needed(&self, block: &[Stmt]) -> Option<Vec<bool>> {
        let mut needed = vec![false; block.len()];
        let (mut inputs, mut uses_globals) = (Locals::new(), false);
        for (index, stmt) in block.iter().enumerate().rev() {
            let effects = self.effects.of_block(slice::from_ref(stmt));
            let is_input = matches!(stmt, Stmt::Declare(id, _) if inputs.contains(id))
                || !written(stmt).is_disjoint(&inputs)
                || effects.writes_globals && uses_globals;
            if !effects.takes_derivative && !is_input {
                continue;
            }
            let must_stay = effects.takes_derivative && (may_leave(stmt) || discards(stmt));
            let may_hang = stmt.any(
                &mut |inner| matches!(inner, Stmt::Loop(repeated) if !self.is_bounded(repeated)),
            );
            if must_stay || may_hang || effects.writes_globals || effects.discards {
                return None;
            }
            needed[index] = true;
            inputs.extend(used(stmt));
            uses_globals |= effects.uses_globals;
        }
        Some(needed)
    }

    /// Whether a loop also ends for the pixels that the author's branch kept out of it.
    fn is_bounded(&self, repeated: &Loop) -> bool {
        let view = self.analysis.within(self.id);
        let is_fixed =
            |side: &Expr| repeated.counter.map(Op::Local) == Some(side.op) || !view.varies(side);
        let counts = repeated
            .condition
            .as_ref()
            .is_some_and(|test| !test.args.is_empty() && test.args.iter().all(is_fixed));
        counts || !view.repeats_unevenly(repeated) && !repeated.body.iter().any(Stmt::returns)
    }

    /// Makes the lifted half do a statement's work. Says whether the statement itself has moved.
    fn take_over(&mut self, mut stmt: Stmt, division: &mut Division) -> bool {
        let mut outputs = written(&stmt);
        let is_shared_assignment =
            matches!(stmt, Stmt::Assign(..)) && !outputs.is_subset(&division.owned);
        let stays = is_shared_assignment || may_leave(&stmt) || discards(&stmt);
        if stays {
            division.keep(stmt.clone());
        }
        outputs.retain(|id| !division.owned.contains(id));
        for &id in &outputs {
            self.copy(id, division);
        }
        rename(&mut stmt, &division.copies);
        if stays {
            remove_exits(&mut stmt, false, false);
        } else {
            division.lifted.extend(division.kept.drain(comment_start(&division.kept)..));
            for id in outputs {
                let copy = division.copies[&id];
                division.settled.insert(copy);
                division.keep(Stmt::Assign(self.variable(id), self.variable(copy)));
            }
        }
        if let Stmt::Declare(id, _) = stmt {
            division.owned.insert(id);
        }
        division.lifted.push(stmt);
        !stays
    }

    /// Sees that the lifted half has a copy of a variable that it may write.
    fn copy(&mut self, id: LocalId, division: &mut Division) {
        let current = division.copies.get(&id).copied();
        if current.is_some_and(|copy| !division.settled.contains(&copy)) {
            return;
        }
        let original = &self.function[id].name;
        let name = format!("{}_if_taken", original.trim_end_matches("_if_taken"));
        let copy = LocalId(self.function.locals.len());
        let value = self.variable(current.unwrap_or(id));
        self.function.bind(&mut division.lifted, name, value);
        self.function[copy].mutable = true;
        self.function[copy].is_color = self.function[id].is_color;
        self.analysis.add_local(self.id, Some(id));
        division.copies.insert(id, copy);
    }

    fn variable(&self, id: LocalId) -> Expr {
        Expr::leaf(Op::Local(id), self.function[id].ty)
    }
}

impl Division {
    fn keep(&mut self, stmt: Stmt) {
        for id in used(&stmt) {
            self.owned.remove(&id);
        }
        self.kept.push(stmt);
    }
}

pub(super) fn used(stmt: &Stmt) -> Locals {
    let mut locals = Locals::new();
    stmt.visit_expressions(&mut |expr| locals.extend(local(expr)));
    locals
}

/// The variables declared before a statement that it may change.
pub(super) fn written(stmt: &Stmt) -> Locals {
    let (mut locals, mut inner) = (Locals::new(), Locals::new());
    stmt.visit(&mut |part| match part {
        Stmt::Declare(id, _) => _ = inner.insert(*id),
        Stmt::Assign(target, _) => locals.extend(local(target.root())),
        _ => {}
    });
    stmt.visit_expressions(&mut |expr| {
        if expr.op == Op::AddressOf {
            locals.extend(local(&expr.args[0]));
        }
    });
    &locals - &inner
}

fn local(expr: &Expr) -> Option<LocalId> {
    match expr.op {
        Op::Local(id) => Some(id),
        _ => None,
    }
}

fn rename(stmt: &mut Stmt, copies: &BTreeMap<LocalId, LocalId>) {
    stmt.rewrite(&mut |expr| {
        if let Some(copy) = local(expr).and_then(|id| copies.get(&id)) {
            expr.op = Op::Local(*copy);
        }
    });
}

/// Removes the discards, and the jumps that leave the statement. The pixels that would have taken
/// them never use the result.
fn remove_exits(stmt: &mut Stmt, in_loop: bool, in_switch: bool) {
    let in_loop = in_loop || matches!(stmt, Stmt::Loop(_));
    let in_switch = in_switch || matches!(stmt, Stmt::Switch(..));
    for block in stmt.blocks_mut() {
        block.retain_mut(|inner| {
            remove_exits(inner, in_loop, in_switch);
            match inner {
                Stmt::Break => in_loop || in_switch,
                Stmt::Continue => in_loop,
                Stmt::Return(_) | Stmt::Discard => false,
                Stmt::If(_, yes, no) => !(yes.is_empty() && no.is_empty()),
                _ => !inner.is_comment(),
            }
        });
    }
}
