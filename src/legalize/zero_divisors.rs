//! Turns a float division by a known zero into a multiplication by infinity.
//!
//! Direct3D gives an infinity. WGSL leaves the result open, and Mesa's software driver takes whatever
//! a register holds.

use crate::ir::{BinaryOp, Expr, Local, Module, Op, Stmt};

pub(super) fn run(module: &mut Module) {
    for index in 0..module.functions.len() {
        let mut function = std::mem::take(&mut module.functions[index]);
        // A copy, since the next transform gives the locals' values a meaning of its own.
        let mut locals = function.locals.clone();
        block(module, &mut locals, &mut function.body);
        module.functions[index] = function;
    }
}

fn block(module: &Module, locals: &mut [Local], statements: &mut [Stmt]) {
    for stmt in statements {
        if let Stmt::Declare(id, initial) = stmt
            && !locals[id.0].mutable
            && initial.ty.width().is_some()
        {
            locals[id.0].value = module.evaluate(initial, locals);
        }
        for expr in stmt.expressions_mut() {
            expr.rewrite(&mut |part| replace(module, locals, part));
        }
        stmt.blocks_mut().for_each(|inner| block(module, locals, inner));
    }
}

fn replace(module: &Module, locals: &[Local], expr: &mut Expr) {
    if expr.op == Op::Binary(BinaryOp::Divide)
        && expr.scalar().is_float()
        && expr.args[1].ty.width().is_some()
        && let Some(divisor) = module.evaluate(&expr.args[1], locals)
        && divisor.contains(&0.0)
    {
        let scalar = expr.ty.with_width(1);
        let reciprocals = divisor.iter().map(|part| Expr::literal(scalar, part.recip()));
        expr.op = Op::Binary(BinaryOp::Multiply);
        expr.args[1] = Expr::vector(reciprocals.collect());
    }
}
