//! HLSL's implicit conversions and casts.

use super::{Lowered, Lowerer};
use crate::{
    ir::{Expr, Op, Scalar, Shape, Type},
    source::Diagnostic,
};

/// How far an argument is from a parameter. Each kind of change outweighs any of the one before.
pub(super) mod cost {
    pub const PRECISION: u64 = 1;
    pub const PROMOTION: u64 = 1 << 8;
    pub const CONVERSION: u64 = 1 << 16;
    pub const SPLAT: u64 = 1 << 24;
    pub const TRUNCATION: u64 = 1 << 32;
    pub const RESHAPE: u64 = 1 << 40;
}

impl Lowerer<'_, '_> {
    pub(super) fn convert(&mut self, value: Expr, to: Type) -> Lowered<Expr> {
        if value.op != Op::Unpadded && self.out.module.same_storage(value.ty, to) {
            return Ok(Expr { ty: to, ..value });
        }
        if self.conversion_cost(value.ty, to).is_none() {
            return Err(self.cannot_convert(value.ty, to));
        }
        self.cast(value, to)
    }

    pub(super) fn cast(&mut self, value: Expr, to: Type) -> Lowered<Expr> {
        let module = &self.out.module;
        let (have, want) = (module.size(value.ty), module.size(to));
        match (value.ty, to) {
            _ if value.op != Op::Unpadded && module.same_storage(value.ty, to) => {
                Ok(Expr { ty: to, ..value })
            }
            (_, Type::Void) => Ok(Expr::zero(Type::Void)),
            (Type::Texture(_), Type::Texture(_)) | (Type::Combined(_), Type::Combined(_)) => {
                Ok(Expr { ty: to, ..value })
            }
            (Type::Numeric(_, Shape::Scalar), _) if module.has_data(to) => self.fill(value, to),
            (Type::Numeric(_, Shape::Vector(from)), Type::Numeric(scalar, shape))
                if to.width().is_some_and(|width| width <= from) =>
            {
                Ok(value.resize(shape.components()).convert(scalar))
            }
            (from, _)
                if let (Some(from), Some(size)) = (from.dimensions(), to.dimensions())
                    && size.0 <= from.0
                    && size.1 <= from.1 =>
            {
                let matrix = self.reuse(value);
                let scalar = to.scalar().unwrap_or(Scalar::Float);
                Ok(self.by_columns(to, |this, index| {
                    this.column(&matrix, index).resize(size.0).convert(scalar)
                }))
            }
            _ if have.components >= want.components
                && want.components > 0
                && have.handles + want.handles == 0 =>
            {
                self.take_parts(vec![value], to)
            }
            _ => Err(self.cannot_convert(value.ty, to)),
        }
    }

    /// A value of any type with one scalar in every place.
    fn fill(&mut self, value: Expr, to: Type) -> Lowered<Expr> {
        match to {
            Type::Numeric(scalar, shape) if to.width().is_some() => {
                Ok(value.convert(scalar).splat(shape.components()))
            }
            _ if value.op == Op::Literal(0.0) => Ok(Expr::zero(to)),
            _ => {
                let value = self.reuse(value);
                self.take_parts(vec![value; self.out.module.size(to).components], to)
            }
        }
    }

    /// `None` if there is no implicit conversion.
    pub(super) fn conversion_cost(&self, from: Type, to: Type) -> Option<u64> {
        let module = &self.out.module;
        match (from, to) {
            _ if from == to => Some(0),
            (Type::Numeric(from, from_shape), Type::Numeric(to, to_shape)) => {
                Some(scalar_cost(from, to) + shape_cost(from_shape, to_shape)?)
            }
            (Type::Texture(from), Type::Texture(to))
            | (Type::Combined(from), Type::Combined(to)) => (from.dimension == to.dimension
                && from.texel == to.texel)
                .then_some(cost::PRECISION),
            _ if module.same_storage(from, to) => Some(cost::PRECISION),
            (Type::Array(_), Type::Array(_)) | (Type::Struct(_), Type::Struct(_)) => {
                let size = module.size(from);
                (size == module.size(to) && size.handles == 0 && size.components > 0)
                    .then_some(cost::RESHAPE)
            }
            _ => None,
        }
    }

    pub(super) fn cannot_convert(&mut self, from: Type, to: Type) -> super::Reported {
        let mut error =
            Diagnostic::error(format!("cannot convert {} to {}", self.show(from), self.show(to)));
        if from.width().zip(to.width()).is_some_and(|(from, to)| from < to) {
            error = error.help("a vector can lose components but not gain any: give the rest, as in `float4(v, 1)`");
        }
        self.report(error)
    }
}

fn scalar_cost(from: Scalar, to: Scalar) -> u64 {
    match (from, to) {
        _ if from == to => 0,
        (Scalar::Half, Scalar::Float) => cost::PRECISION,
        (Scalar::Float, Scalar::Half) => cost::PRECISION * 2,
        _ if from.is_integer() && to.is_integer() => cost::PROMOTION,
        (_, Scalar::Half) => cost::CONVERSION + cost::PRECISION,
        (_, Scalar::Bool | Scalar::Uint) => cost::CONVERSION + cost::PROMOTION,
        _ => cost::CONVERSION,
    }
}

fn shape_cost(from: Shape, to: Shape) -> Option<u64> {
    let is_line = |shape| !matches!(shape, Shape::Matrix { rows: 2.., columns: 2.. });
    let lost = u64::from(from.components().saturating_sub(to.components()));
    let truncation = Some(cost::TRUNCATION + lost * cost::SPLAT);
    match (from, to) {
        _ if from == to => Some(0),
        (Shape::Scalar, _) => Some(cost::SPLAT + u64::from(to.components()) * cost::CONVERSION),
        (_, Shape::Scalar) => truncation,
        (Shape::Matrix { rows, columns }, Shape::Matrix { rows: to_rows, columns: to_columns }) => {
            truncation.filter(|_| to_rows <= rows && to_columns <= columns)
        }
        _ if from.components() == to.components() => Some(cost::PROMOTION),
        _ => truncation.filter(|_| lost > 0 && is_line(from) && is_line(to)),
    }
}
