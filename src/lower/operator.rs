//! Operators, with HLSL's rules for mixing types and shapes.

use super::{Lowered, Lowerer};
use crate::ir::{BinaryOp, Expr, Op, Scalar, Shape, Stmt, Type};

impl Lowerer<'_, '_> {
    pub(super) fn unary(&mut self, operator: char, value: Expr) -> Lowered<Expr> {
        let scalar = self.common_scalar(&[&value])?;
        let scalar = match (operator, value.op) {
            ('!', _) => Scalar::Bool,
            ('~', _) if scalar.is_float() => return self.fail("`~` needs an integer"),
            // `-2147483648` is the negation of a literal that only a uint can hold.
            ('-', Op::Literal(2147483648.0)) if scalar == Scalar::Uint => {
                return Ok(Expr::literal(Type::INT, -2147483648.0));
            }
            _ => scalar.max(Scalar::Int),
        };
        let ty = value.ty.with_scalar(scalar);
        let value = self.convert(value, ty)?;
        self.by_component(vec![value], ty, |_, mut values| {
            let value = values.remove(0);
            Ok(match operator {
                '-' => value.negate(),
                '!' => value.not(),
                '~' => Expr::new(Op::Unary('~'), value.ty, [value]),
                _ => value,
            })
        })
    }

    pub(super) fn binary(&mut self, operator: BinaryOp, left: Expr, right: Expr) -> Lowered<Expr> {
        let shape = self.common_shape(&[&left, &right])?;
        let common = self.common_scalar(&[&left, &right])?;
        let scalar = match operator {
            _ if operator.is_logical() => Scalar::Bool,
            BinaryOp::Equal | BinaryOp::NotEqual => common,
            _ if operator.is_arithmetic() || operator.is_comparison() => common.max(Scalar::Int),
            _ if common.is_float() => {
                return self.fail(format!("`{}` needs integers", operator.text()));
            }
            _ if operator.is_shift() => left.scalar().max(Scalar::Int),
            _ => common.max(Scalar::Int),
        };
        let [left, right] = [left, right].map(|value| {
            // WGSL mixes a scalar with a vector in arithmetic only.
            let stays_scalar = value.ty.width() == Some(1)
                && (operator.is_arithmetic() || matches!(shape, Shape::Matrix { .. }));
            self.convert(
                value,
                Type::Numeric(scalar, if stays_scalar { Shape::Scalar } else { shape }),
            )
        });
        let (left, right) = (left?, right?);
        let ty = Type::Numeric(if operator.is_comparison() { Scalar::Bool } else { scalar }, shape);
        let matrices =
            [&left, &right].iter().filter(|value| value.ty.dimensions().is_some()).count();
        let is_native = matches!(
            (operator, matrices),
            (BinaryOp::Add | BinaryOp::Subtract, 2) | (BinaryOp::Multiply, 1)
        );
        if is_native && scalar.is_float() {
            return Ok(Expr::new(Op::Binary(operator), ty, [left, right]));
        }
        self.by_component(vec![left, right], ty, |this, mut values| {
            let (right, left) = (values.remove(1), values.remove(0));
            Ok(this.operate(operator, left, right))
        })
    }

    /// An operation on scalars or vectors of one component type.
    fn operate(&mut self, operator: BinaryOp, left: Expr, right: Expr) -> Expr {
        if operator.is_arithmetic() {
            return left.binary(operator, right);
        }
        let width = left.width().max(right.width());
        let (left, right) = (left.splat(width), right.splat(width));
        if operator.is_shift() {
            // Direct3D uses the low five bits of the count; WGSL refuses a larger constant.
            let count = right.convert(Scalar::Uint);
            let is_in_range = self
                .constant(&count)
                .is_some_and(|counts| counts.iter().all(|&count| count < 32.0));
            let mask = Expr::literal(count.ty, 31.0);
            return left.binary(
                operator,
                if is_in_range { count } else { count.binary(BinaryOp::BitAnd, mask) },
            );
        }
        // HLSL never skips the right side, which matters if that needs neighbouring pixels.
        let must_run = width > 1
            || right.any(&mut |part| part.is_derivative() || matches!(part.op, Op::Call(_)));
        match operator {
            BinaryOp::And if must_run => left.binary(BinaryOp::BitAnd, right),
            BinaryOp::Or if must_run => left.binary(BinaryOp::BitOr, right),
            _ => left.binary(operator, right),
        }
    }

    /// `condition ? yes : no`. HLSL works out both sides, and chooses by component.
    pub(super) fn choose(&mut self, condition: Expr, yes: Expr, no: Expr) -> Lowered<Expr> {
        if let Op::Literal(value) = condition.op
            && yes.ty == no.ty
        {
            return Ok(if value != 0.0 { yes } else { no });
        }
        if yes.ty.scalar().is_none() {
            return self.choose_whole(condition, yes, no);
        }
        let ty = Type::Numeric(
            self.common_scalar(&[&yes, &no])?,
            self.common_shape(&[&condition, &yes, &no])?,
        );
        let condition_type =
            if condition.ty.width() == Some(1) { Type::BOOL } else { ty.with_scalar(Scalar::Bool) };
        let values = vec![
            self.convert(no, ty)?,
            self.convert(yes, ty)?,
            self.convert(condition, condition_type)?,
        ];
        self.by_component(values, ty, |_, values| Ok(Expr::builtin("select", values[0].ty, values)))
    }

    fn choose_whole(&mut self, condition: Expr, yes: Expr, no: Expr) -> Lowered<Expr> {
        let ty = yes.ty;
        let condition = self.convert(condition, Type::BOOL)?;
        let (yes, no) = (self.convert(yes, ty)?, self.convert(no, ty)?);
        if self.out.module.size(ty).handles > 0 {
            return Err(self.undecided_handle());
        }
        if ty == Type::Void {
            return Ok(no);
        }
        let chosen = self.bind("chosen", no);
        let (assignment, ()) = self.block_of(|this| this.store(chosen.clone(), yes))?;
        self.emit(Stmt::If(condition, assignment, Vec::new()));
        Ok(chosen)
    }

    /// Applies an operation on scalars and vectors to values that may be matrices, column by column.
    pub(super) fn by_component(
        &mut self,
        values: Vec<Expr>,
        ty: Type,
        mut operation: impl FnMut(&mut Self, Vec<Expr>) -> Lowered<Expr>,
    ) -> Lowered<Expr> {
        let Some((_, columns)) = ty.dimensions() else { return operation(self, values) };
        let values: Vec<Expr> = values.into_iter().map(|value| self.reuse(value)).collect();
        let mut results = Vec::new();
        for index in 0..columns {
            let columns = values.iter().map(|value| self.column(value, index)).collect();
            results.push(operation(self, columns)?);
        }
        let ty = ty.with_scalar(results[0].scalar());
        Ok(self.by_columns(ty, |_, index| results[usize::from(index)].clone()))
    }

    /// The component type that operands are promoted to. A plain float literal adapts to `half`.
    pub(super) fn common_scalar(&mut self, values: &[&Expr]) -> Lowered<Scalar> {
        if let Some(other) = values.iter().find(|value| value.ty.scalar().is_none()) {
            return self.fail(format!(
                "expected a number, vector or matrix, found {}",
                self.show(other.ty)
            ));
        }
        let widest = values.iter().map(|value| value.scalar()).max();
        let widest_named = values
            .iter()
            .filter(|value| !matches!(value.op, Op::Literal(_)))
            .map(|value| value.scalar())
            .max();
        Ok(widest_named
            .filter(|&scalar| scalar == Scalar::Half)
            .or(widest)
            .unwrap_or(Scalar::Float))
    }

    /// The shape that operands are brought to: scalars spread, and larger ones are cut down.
    pub(super) fn common_shape(&mut self, values: &[&Expr]) -> Lowered<Shape> {
        self.common_scalar(values)?;
        Ok(values.iter().fold(Shape::Scalar, |common, value| match (common, value.ty) {
            (Shape::Scalar, Type::Numeric(_, shape)) => shape,
            (Shape::Matrix { rows, columns }, ty) if let Some(other) = ty.dimensions() => {
                Shape::Matrix { rows: rows.min(other.0), columns: columns.min(other.1) }
            }
            (_, Type::Numeric(_, shape)) if shape != Shape::Scalar => {
                Shape::vector(common.components().min(shape.components()))
            }
            _ => common,
        }))
    }
}
