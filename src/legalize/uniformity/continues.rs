//! Turns `if c { a; continue; } b` into `if c { a } else { b }` in loops that take derivatives.
//!
//! WGSL holds that pixels which part at a `continue` do not meet again before the loop ends.
//! Afterwards they meet at the end of each round.

use super::{
    analysis::View,
    effects::{EffectTable, may_leave},
};
use crate::ir::{Block, Stmt};

/// Says whether anything has changed.
pub(super) fn replace(block: &mut Block, view: View, effects: &EffectTable) -> bool {
    let mut has_changed = false;
    for stmt in block.iter_mut().filter(|stmt| effects.has_derivative(stmt)) {
        stmt.blocks_mut().for_each(|inner| has_changed |= replace(inner, view, effects));
        if let Stmt::Loop(repeated) = stmt
            && view.repeats_unevenly(repeated)
        {
            has_changed |= replace_first(&mut repeated.body);
        }
    }
    has_changed
}

fn replace_first(body: &mut Block) -> bool {
    let Some(index) = body.iter().position(may_leave) else { return false };
    let Stmt::If(_, yes, no) = &body[index] else { return false };
    let Some(end) = yes.iter().position(|stmt| *stmt == Stmt::Continue) else { return false };
    if yes[..end].iter().chain(no).any(may_leave) {
        return false;
    }
    let rest = body.split_off(index + 1);
    let Some(Stmt::If(condition, mut yes, mut no)) = body.pop() else { return false };
    yes.truncate(end);
    no.extend(rest);
    replace_first(&mut no);
    body.push(if yes.is_empty() {
        Stmt::If(condition.not(), no, yes)
    } else {
        Stmt::If(condition, yes, no)
    });
    true
}
