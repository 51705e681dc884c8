//! Moves derivatives, and the texture reads that imply them, to where every pixel runs them.
//!
//! A derivative compares neighbouring pixels, so WGSL refuses it after a branch or an early return
//! that they may take differently. Direct3D's compiler works it out before the branch instead, and
//! so does this transform. The author's branches stay, and use the result by name.
//!
//! Afterwards WGSL's uniformity analysis passes, or `Module::has_divergent_derivatives` is set:
//! nothing moves out of a loop whose length varies per pixel, nor does a call with side effects.

mod analysis;
mod continues;
mod effects;
mod lift;
mod returns;

use std::mem::take;

use analysis::Analysis;
use effects::{EffectTable, may_leave};

use crate::ir::{Block, Function, FunctionId, Loop, Module, Stmt};

pub(super) fn run(module: &mut Module) {
    let effects = EffectTable::of(module);
    // Up to the first such statement, all pixels take the same derivatives.
    let may_part = |stmt: &Stmt| match stmt {
        Stmt::If(..) | Stmt::Switch(..) => {
            may_leave(stmt) || stmt.blocks().flatten().any(|inner| effects.has_derivative(inner))
        }
        _ => matches!(stmt, Stmt::Loop(_)),
    };
    let is_suspect = |id: &FunctionId| {
        let mut rest = module[*id].body.iter().skip_while(|stmt| !may_part(stmt));
        effects.of_function(id.0).takes_derivative && rest.any(|stmt| effects.has_derivative(stmt))
    };
    let suspects: Vec<FunctionId> =
        (0..module.functions.len()).map(FunctionId).filter(is_suspect).collect();
    if suspects.is_empty() {
        return;
    }
    let mut analysis = Analysis::of(module);
    let mut has_changed = false;
    for &id in &suspects {
        has_changed |= continues::replace(&mut module[id].body, analysis.within(id), &effects);
    }
    if has_changed {
        analysis = Analysis::of(module);
    }
    for id in suspects {
        let mut function = take(&mut module[id]);
        let mut body = take(&mut function.body);
        let mut mover = Mover {
            module,
            effects: &effects,
            analysis: &mut analysis,
            id,
            function,
            is_divergent: false,
        };
        mover.block(&mut body);
        let Mover { function, is_divergent, .. } = mover;
        module[id] = Function { body, ..function };
        module.has_divergent_derivatives |= is_divergent;
    }
}

/// Transforms one function.
struct Mover<'a> {
    module: &'a Module,
    effects: &'a EffectTable,
    analysis: &'a mut Analysis,
    id: FunctionId,
    function: Function,
    is_divergent: bool,
}

impl Mover<'_> {
    /// Transforms a block that neighbouring pixels enter together.
    fn block(&mut self, block: &mut Block) {
        self.defer_returns(block);
        let Some(last) = block.iter().rposition(|stmt| self.effects.has_derivative(stmt)) else {
            return;
        };
        let view = self.analysis.within(self.id);
        let first_exit = block[..last].iter().position(|stmt| view.leaves_unevenly(stmt));
        let mut after_exit = block.split_off(first_exit.unwrap_or(block.len()));
        for mut stmt in take(block) {
            let mut lifted = Block::new();
            match &mut stmt {
                Stmt::Loop(repeated) => self.repeat(repeated),
                Stmt::If(choice, ..) | Stmt::Switch(choice, _)
                    if self.analysis.within(self.id).varies(choice) =>
                {
                    stmt.blocks_mut().for_each(|branch| lifted.extend(self.lift(branch)));
                }
                _ => stmt.blocks_mut().for_each(|branch| self.block(branch)),
            }
            add_above_comment(block, lifted);
            block.push(stmt);
        }
        add_above_comment(block, self.lift(&mut after_exit));
        block.extend(after_exit);
    }

    fn repeat(&mut self, repeated: &mut Loop) {
        let mut tests = repeated.condition.iter().chain(&repeated.break_if);
        let in_tests = tests.any(|test| test.any(&mut |part| self.effects.is_derivative(part)));
        if !in_tests
            && !repeated
                .body
                .iter()
                .chain(&repeated.step)
                .any(|stmt| self.effects.has_derivative(stmt))
        {
            return;
        }
        if self.analysis.within(self.id).repeats_unevenly(repeated) {
            self.is_divergent = true;
        } else {
            self.block(&mut repeated.body);
            self.block(&mut repeated.step);
        }
    }
}

/// Where the comment lines at the end of a block start. They describe the statement to come.
fn comment_start(block: &[Stmt]) -> usize {
    block.iter().rposition(|stmt| !matches!(stmt, Stmt::Comment(_))).map_or(0, |index| index + 1)
}

fn add_above_comment(block: &mut Block, statements: Block) {
    let start = comment_start(block);
    block.splice(start..start, statements);
}
