//! Moves a `return` out of a loop whose results a later derivative needs, as in ray marching.
//!
//! Afterwards pixels meet again at the end of the loop, so it need not run a second time for those
//! that would have returned.

use std::mem::take;

use super::{
    Mover, comment_start,
    lift::{used, written},
};
use crate::ir::{Block, Expr, LocalId, Stmt, Type};

impl Mover<'_> {
    pub(super) fn defer_returns(&mut self, block: &mut Block) {
        let Some(last) = block.iter().rposition(|stmt| self.effects.has_derivative(stmt)) else {
            return;
        };
        let mut inputs = used(&block[last]);
        let mut loops = Vec::new();
        for (index, stmt) in block[..last].iter().enumerate().rev() {
            let is_input = matches!(stmt, Stmt::Loop(_)) && !written(stmt).is_disjoint(&inputs);
            inputs.extend(used(stmt));
            if is_input && self.analysis.within(self.id).leaves_unevenly(stmt) {
                loops.push(index);
            }
        }
        loops.into_iter().for_each(|index| self.defer(block, index));
    }

    fn defer(&mut self, block: &mut Block, index: usize) {
        let mut declarations = Block::new();
        let mut declare = |this: &mut Self, name: &str, ty: Type| {
            let id = LocalId(this.function.locals.len());
            let variable = this.function.bind(&mut declarations, name, Expr::zero(ty));
            this.function[id].mutable = true;
            this.analysis.add_local(this.id, None);
            variable
        };
        let (flag, ty) = (declare(self, "has_returned", Type::BOOL), self.function.result);
        let result = (ty != Type::Void).then(|| declare(self, "result", ty));
        block[index].blocks_mut().for_each(|body| break_instead(body, &flag, result.as_ref()));
        block.insert(index + 1, Stmt::If(flag, vec![Stmt::Return(result)], Block::new()));

        // A counter's declaration must stay next to its loop.
        let has_counter = matches!(block[..index].last(), Some(Stmt::Declare(..)));
        let start = comment_start(&block[..index - usize::from(has_counter)]);
        block.splice(start..start, declarations);
    }
}

fn break_instead(block: &mut Block, flag: &Expr, result: Option<&Expr>) {
    for mut stmt in take(block) {
        if let Stmt::Return(value) = stmt {
            block.extend(result.zip(value).map(|(to, value)| Stmt::Assign(to.clone(), value)));
            block.extend([Stmt::Assign(flag.clone(), Expr::literal(Type::BOOL, 1.0)), Stmt::Break]);
            continue;
        }
        let catches_break = matches!(stmt, Stmt::Loop(_) | Stmt::Switch(..)) && stmt.returns();
        stmt.blocks_mut().for_each(|inner| break_instead(inner, flag, result));
        block.push(stmt);
        if catches_break {
            block.push(Stmt::If(flag.clone(), vec![Stmt::Break], Block::new()));
        }
    }
}
