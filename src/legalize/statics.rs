//! Gives statics their first value at run time where WGSL cannot work it out earlier.
//!
//! Afterwards only const-expressions are left as initializers. Each entry point starts by
//! assigning the other globals that it reaches, in the order in which they depend on each other.

use crate::ir::{Block, Expr, Module, Op, Reach, Stmt};

pub(super) fn run(module: &mut Module) {
    if module.globals.iter().all(|global| global.is_const_expression) {
        return;
    }
    for entry in [module.vertex, module.fragment] {
        let mut assignments = Block::new();
        for id in Reach::of(module, &[entry]).globals {
            let global = &module[id];
            if let Some(value) = global.initializer.clone().filter(|_| !global.is_const_expression)
            {
                assignments.push(Stmt::Assign(Expr::leaf(Op::Global(id), global.ty), value));
            }
        }
        module[entry].body.splice(..0, assignments);
    }
    for global in &mut module.globals {
        global.initializer.take_if(|_| !global.is_const_expression);
    }
}
