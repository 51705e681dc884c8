//! Matrices. HLSL indexes rows and WGSL columns; `mul(M, v)` is `M * v` on the same matrix.

use super::{Lowered, Lowerer};
use crate::ir::{BinaryOp, Expr, Op, Scalar, Type};

impl Lowerer<'_, '_> {
    /// One column of a reusable matrix, or a scalar as it is.
    pub(super) fn column(&self, matrix: &Expr, index: u8) -> Expr {
        match matrix.ty.dimensions() {
            Some((rows, _)) => stored_column(matrix.clone(), Expr::int(index.into()))
                .resize(rows)
                .convert(matrix.scalar()),
            None => matrix.clone(),
        }
    }

    pub(super) fn by_columns(
        &mut self,
        ty: Type,
        mut column: impl FnMut(&mut Self, u8) -> Expr,
    ) -> Expr {
        let Some((rows, columns)) = ty.dimensions() else { return column(self, 0) };
        let stored = (0..columns.max(2)).map(|index| {
            if index >= columns {
                return Expr::zero(Type::floats(rows.max(2)));
            }
            let column = column(self, index).convert(Scalar::Float);
            if rows == 1 {
                Expr::vector(vec![column, Expr::float(0.0)])
            } else {
                column.splat(rows)
            }
        });
        Expr::new(Op::Construct, ty, stored.collect::<Vec<_>>())
    }

    pub(super) fn by_rows(&mut self, ty: Type, rows: Vec<Expr>) -> Expr {
        let (height, width) = ty.dimensions().unwrap_or((1, 1));
        let is_spelled_out = |row: &Expr| {
            row.op == Op::Construct && (row.args.len() == usize::from(width) || row.is_cheap())
        };
        if height.min(width) > 1 && !rows.iter().all(is_spelled_out) {
            let rows: Vec<Expr> = rows.into_iter().map(|row| row.convert(Scalar::Float)).collect();
            return Expr::builtin(
                "transpose",
                ty,
                [Expr::new(Op::Construct, Type::matrix(Scalar::Float, width, height), rows)],
            );
        }
        let rows: Vec<Expr> = rows
            .into_iter()
            .map(|row| if is_spelled_out(&row) { row } else { self.reuse(row) })
            .collect();
        self.by_columns(ty, |_, index| {
            Expr::vector(rows.iter().map(|row| row.clone().component(index)).collect())
        })
    }

    /// `matrix[row][column]`.
    pub(super) fn element(&self, matrix: Expr, row: Expr, column: Expr) -> Expr {
        let scalar = matrix.scalar();
        let column = stored_column(matrix, column);
        let element = match row.op {
            Op::Literal(row) if (0.0..f64::from(column.width())).contains(&row) => {
                column.component(row as u8)
            }
            _ => Expr::new(Op::Index, Type::FLOAT, [column, row]),
        };
        element.convert(scalar)
    }

    pub(super) fn row(&mut self, matrix: Expr, row: Expr) -> Expr {
        let (_, columns) = matrix.ty.dimensions().unwrap_or((1, 1));
        let (matrix, row) = (self.reuse(matrix), self.reuse(row));
        Expr::vector(
            (0..columns)
                .map(|column| self.element(matrix.clone(), row.clone(), Expr::int(column.into())))
                .collect(),
        )
    }

    /// `_m00_m11` or `_11_22`; `None` if the name is no such swizzle of this matrix.
    pub(super) fn matrix_swizzle(&mut self, matrix: Expr, name: &str) -> Option<Expr> {
        let (rows, columns) = matrix.ty.dimensions()?;
        let picks = name.strip_prefix('_')?.split('_').map(|pick| {
            let (row, column) = match pick.as_bytes() {
                [b'm', row, column] => (row.checked_sub(b'0')?, column.checked_sub(b'0')?),
                [row, column] => (row.checked_sub(b'1')?, column.checked_sub(b'1')?),
                _ => return None,
            };
            (row < rows && column < columns)
                .then(|| (Expr::int(row.into()), Expr::int(column.into())))
        });
        let picks: Vec<_> =
            picks.collect::<Option<_>>().filter(|picks: &Vec<_>| picks.len() <= 4)?;
        let matrix = if picks.len() > 1 { self.reuse(matrix) } else { matrix };
        Some(Expr::vector(
            picks
                .into_iter()
                .map(|(row, column)| self.element(matrix.clone(), row, column))
                .collect(),
        ))
    }

    pub(super) fn transpose(&self, mut matrix: Expr) -> Expr {
        let Some((rows, columns)) = matrix.ty.dimensions() else { return matrix };
        let ty = Type::matrix(matrix.scalar(), columns, rows);
        if matrix.op == Op::Builtin("transpose") {
            Expr { ty, ..matrix.args.remove(0) }
        } else {
            Expr::builtin("transpose", ty, [matrix])
        }
    }

    /// `mul`. Where the inner sizes differ, the larger side is cut down, as Direct3D's compiler does.
    pub(super) fn product(&mut self, left: Expr, right: Expr) -> Lowered<Expr> {
        if left.ty.width() == Some(1) || right.ty.width() == Some(1) {
            return self.binary(BinaryOp::Multiply, left, right);
        }
        let scalar = self.common_scalar(&[&left, &right])?.max(Scalar::Int);
        let (rows, inner_left) = left.ty.dimensions().unwrap_or((1, left.width()));
        let (inner_right, columns) = right.ty.dimensions().unwrap_or((right.width(), 1));
        let inner = inner_left.min(inner_right);
        let sized = |value: &Expr, rows, columns, scalar| match value.ty.dimensions() {
            Some(_) => Type::matrix(scalar, rows, columns),
            None => Type::vector(scalar, inner),
        };
        let result = match (left.ty.dimensions(), right.ty.dimensions()) {
            (None, None) => return self.intrinsic_call("dot", vec![left, right]),
            (Some(_), Some(_)) => Type::matrix(scalar, rows, columns),
            _ => Type::vector(scalar, rows * columns),
        };
        let (left_type, right_type) = (
            sized(&left, rows, inner, Scalar::Float),
            sized(&right, inner, columns, Scalar::Float),
        );
        let (left, right) = (self.convert(left, left_type)?, self.convert(right, right_type)?);
        let is_padded = |value: &Expr| {
            value.ty.width() == Some(1)
                || value.ty.dimensions().is_some_and(|size| size.0.min(size.1) == 1)
        };
        if is_padded(&left) || is_padded(&right) {
            return self.product_by_dots(left, right, result);
        }
        // A matrix built from rows is used as it is, from the other side.
        let is_transposed = |value: &Expr| value.op == Op::Builtin("transpose");
        if is_transposed(&left) && is_transposed(&right) {
            let product = self.product(self.transpose(right), self.transpose(left))?;
            return Ok(self.transpose(product));
        }
        let operands = match result.width() {
            Some(_) if is_transposed(&left) || is_transposed(&right) => {
                [self.transpose(right), self.transpose(left)]
            }
            _ => [left, right],
        };
        self.convert(
            Expr::new(Op::Binary(BinaryOp::Multiply), result.with_scalar(Scalar::Float), operands),
            result,
        )
    }

    fn product_by_dots(&mut self, left: Expr, right: Expr, result: Type) -> Lowered<Expr> {
        let rows =
            if left.ty.dimensions().is_some() { self.parts(left)? } else { vec![self.reuse(left)] };
        let right = self.reuse(right);
        let mut elements = Vec::new();
        for row in rows {
            for index in 0..right.ty.dimensions().map_or(1, |size| size.1) {
                elements.push(
                    self.intrinsic_call("dot", vec![row.clone(), self.column(&right, index)])?,
                );
            }
        }
        self.take_parts(elements, result)
    }
}

fn stored_column(mut matrix: Expr, index: Expr) -> Expr {
    let (rows, _) = matrix.ty.dimensions().unwrap_or((1, 1));
    match (matrix.op, index.op) {
        (Op::Construct, Op::Literal(at)) if (0.0..matrix.args.len() as f64).contains(&at) => {
            matrix.args.swap_remove(at as usize)
        }
        _ => Expr::new(Op::Index, Type::floats(rows.max(2)), [matrix, index]),
    }
}

/// The matrix and row index, if a vector is a whole row as [`Lowerer::row`] gathers it.
pub(super) fn as_row(vector: &Expr) -> Option<(Expr, Expr)> {
    let mut elements = vector.args.iter().enumerate().map(|(position, element)| {
        let row = match element.op {
            Op::Index => element.args[1].clone(),
            Op::Swizzle([row, ..]) if element.width() == 1 => Expr::int(row.into()),
            _ => return None,
        };
        match &element.args[0] {
            Expr { op: Op::Index, args, .. }
                if args[0].ty.dimensions().is_some() && args[1] == Expr::int(position) =>
            {
                Some((args[0].clone(), row))
            }
            _ => None,
        }
    });
    let first =
        elements.next().filter(|_| vector.op == Op::Construct && vector.args.len() > 1)??;
    elements.all(|other| other.as_ref() == Some(&first)).then_some(first)
}
