//! Makes long tables valid, and cheap to look up.
//!
//! naga copies a `const` array each time that it is indexed at run time, so afterwards a long one
//! that is read so is a variable. A WGSL constructor takes at most 2047 elements, so an array that
//! is built from more is an array of pages, and `table[i]` reads `table[i / 1024][i % 1024]`.

use std::mem::take;

use crate::ir::{Array, ArrayId, BinaryOp, Expr, Global, Module, Op, Type};

/// In components.
const LONGEST_COPIED: usize = 32;
const LONGEST_CONSTRUCTOR: usize = 2047;
const PAGE: usize = 1024;

pub(super) fn run(module: &mut Module) {
    store_once(module);
    divide(module);
}

fn store_once(module: &mut Module) {
    let is_long = |global: &Global| module.size(global.ty).components > LONGEST_COPIED;
    let long: Vec<bool> = module.globals.iter().map(is_long).collect();
    if !long.contains(&true) {
        return;
    }
    let mut looked_up = Vec::new();
    module.rewrite(&mut |expr| {
        if let (Op::Index, Op::Global(id)) = (expr.op, expr.root().op)
            && long[id.0]
            && !matches!(expr.args[1].op, Op::Literal(_))
        {
            looked_up.push(id);
        }
    });
    looked_up.into_iter().for_each(|id| module[id].read_only = false);
}

fn divide(module: &mut Module) {
    if module.arrays.iter().all(|array| array.length <= LONGEST_CONSTRUCTOR) {
        return;
    }
    let mut lengths = Vec::new();
    module.rewrite(&mut |expr| {
        if let (Op::Construct, Type::Array(_)) = (expr.op, expr.ty) {
            lengths.extend(Some(expr.args.len()).filter(|&length| length > LONGEST_CONSTRUCTOR));
        }
    });
    // Going by length keeps `half` and `float` tables assignable to each other.
    let mut pages = Vec::new();
    for id in (0..module.arrays.len()).map(ArrayId) {
        let Array { element, length } = module[id];
        pages.push(lengths.contains(&length).then(|| {
            let page = Type::Array(module.array_of(element, PAGE));
            module[id] = Array { element: page, length: length.div_ceil(PAGE) };
            page
        }));
    }
    let page_of = |ty: Type| if let Type::Array(id) = ty { *pages.get(id.0)? } else { None };
    module.rewrite(&mut |expr| match expr.op {
        Op::Construct if let Some(page) = page_of(expr.ty) => {
            let zero = Expr::zero(expr.args[0].ty);
            expr.args.resize(expr.args.len().next_multiple_of(PAGE), zero);
            let parts = expr.args.chunks(PAGE).map(|part| Expr::new(Op::Construct, page, part));
            expr.args = parts.collect();
        }
        Op::Index if let Some(page) = page_of(expr.args[0].ty) => {
            let mut args = take(&mut expr.args);
            let index = args.remove(1);
            let size = Expr::literal(index.ty, PAGE as f64);
            args.push(index.clone().binary(BinaryOp::Divide, size.clone()));
            expr.args =
                vec![Expr::new(Op::Index, page, args), index.binary(BinaryOp::Remainder, size)];
        }
        _ => {}
    });
}
