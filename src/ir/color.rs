//! Which vectors the author treats as colours, so that their components stay `rgba`.

use super::{Expr, Function, Module, Op, Type, intern};

impl Module {
    /// Notes that a vector's components were named as a colour's.
    pub fn mark_color(&mut self, function: &mut Function, vector: &Expr) {
        match vector.op {
            Op::Local(id) => function[id].is_color = true,
            Op::Index | Op::Swizzle(_) => self.mark_color(function, &vector.args[0]),
            _ => _ = identity(vector).map(|identity| intern(&mut self.colors, identity)),
        }
    }

    /// Whether a vector has been marked, is a texel, or is computed from such vectors.
    pub fn is_color(&self, function: &Function, vector: &Expr) -> bool {
        match (vector.op, identity(vector)) {
            (Op::Local(id), _) => function[id].is_color,
            (_, Some(identity)) => self.colors.contains(&identity),
            _ if vector.args.iter().any(|arg| matches!(arg.ty, Type::Texture(_))) => {
                vector.width() == 4
            }
            _ => vector
                .args
                .iter()
                .any(|arg| arg.ty.width() != Some(1) && self.is_color(function, arg)),
        }
    }
}

/// What tells a named value from the others in its module.
fn identity(vector: &Expr) -> Option<(Op, Type)> {
    match vector.op {
        Op::Member(_) => Some((vector.op, vector.args[0].ty)),
        Op::Global(_) | Op::Uniform(_) | Op::Frame(_) | Op::Object(_) | Op::Call(_) => {
            Some((vector.op, Type::Void))
        }
        _ => None,
    }
}
