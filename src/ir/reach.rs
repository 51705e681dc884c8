//! What an entry point uses, directly or through what it calls.

use std::collections::BTreeSet;

use super::{Expr, FunctionId, GlobalId, Module, Op, ResourceId, UniformId};

#[derive(Debug, Default)]
pub(crate) struct Reach {
    pub functions: BTreeSet<FunctionId>,
    pub globals: BTreeSet<GlobalId>,
    pub uniforms: BTreeSet<UniformId>,
    pub resources: BTreeSet<ResourceId>,
}

impl Reach {
    pub fn of(module: &Module, entries: &[FunctionId]) -> Self {
        let mut reach = Self::default();
        let mut unvisited: Vec<Op> = entries.iter().copied().map(Op::Call).collect();
        while let Some(op) = unvisited.pop() {
            let mut note = |expr: &Expr| {
                if matches!(expr.op, Op::Call(_) | Op::Global(_) | Op::Uniform(_) | Op::Resource(_))
                {
                    unvisited.push(expr.op);
                }
            };
            match op {
                Op::Call(id) if reach.functions.insert(id) => {
                    module[id].body.iter().for_each(|stmt| stmt.visit_expressions(&mut note))
                }
                Op::Global(id) if reach.globals.insert(id) => {
                    module[id].initializer.iter().for_each(|value| value.visit(&mut note))
                }
                Op::Uniform(id) => _ = reach.uniforms.insert(id),
                Op::Resource(id) => _ = reach.resources.insert(id),
                _ => {}
            }
        }
        reach
    }
}
