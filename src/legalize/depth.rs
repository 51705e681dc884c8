//! Names parts of very deep expressions, since WGSL compilers limit how deeply they nest.
//!
//! Afterwards no expression in a function is much more than [`MAX_HEIGHT`] operations deep.

use std::mem::take;

use crate::ir::{Block, Expr, Function, Module, Op, Stmt};

/// Well within the limits of both Tint and naga, even inside deeply nested statements.
pub(super) const MAX_HEIGHT: usize = 40;

pub(super) fn run(module: &mut Module) {
    for function in &mut module.functions {
        if function.body.iter().any(|stmt| stmt.any(&mut |stmt| stmt.expressions().any(is_deep))) {
            let body = take(&mut function.body);
            function.body = split_block(function, body);
        }
    }
}

pub(super) fn is_deep(expr: &Expr) -> bool {
    fn exceeds(expr: &Expr, height: usize) -> bool {
        height == 0 || expr.args.iter().any(|arg| exceeds(arg, height - 1))
    }
    exceeds(expr, MAX_HEIGHT)
}

fn split_block(function: &mut Function, block: Block) -> Block {
    let mut out = Block::new();
    for mut stmt in block {
        if let Stmt::Loop(repeated) = &mut stmt {
            if let Some(condition) = repeated.condition.take_if(|condition| is_deep(condition)) {
                repeated.body.insert(0, Stmt::If(condition.not(), vec![Stmt::Break], Block::new()));
            }
            if let Some(condition) = &mut repeated.break_if {
                split(function, condition, &mut repeated.step);
            }
        } else {
            for expr in stmt.expressions_mut() {
                split(function, expr, &mut out);
            }
        }
        for inner in stmt.blocks_mut() {
            *inner = split_block(function, take(inner));
        }
        out.push(stmt);
    }
    out
}

/// Returns the height of what is left.
fn split(function: &mut Function, expr: &mut Expr, out: &mut Block) -> usize {
    let mut height = 0;
    for arg in &mut expr.args {
        let arg_height = split(function, arg, out);
        // A path may be the target of an assignment.
        if arg_height + 1 >= MAX_HEIGHT && !arg.is_path() {
            let value = std::mem::replace(arg, Expr::leaf(Op::Zero, arg.ty));
            *arg = function.bind(out, "partial", value);
        } else {
            height = height.max(arg_height);
        }
    }
    height + 1
}
