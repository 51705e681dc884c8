//! Constructors and brace initializers, which pour any values' components into any type.

use super::{Lowered, Lowerer};
use crate::{
    hlsl::ast,
    ir::{Array, Expr, Op, Shape, Type},
    limits,
};

impl Lowerer<'_, '_> {
    /// The value that a declarator starts with, in its full type. Zero if it has no initializer.
    pub(super) fn initial_value(
        &mut self,
        declarator: &ast::Declarator,
        element: Type,
    ) -> Lowered<Expr> {
        if element == Type::Void {
            return self.fail("a variable cannot be `void`");
        }
        let Some(initializer) = &declarator.initializer else {
            return self.with_dimensions(element, &declarator.dimensions, 0).map(Expr::zero);
        };
        let mut written = Vec::new();
        flatten_lists(initializer, &mut written);
        let mut values = self.operands(&written)?;
        let components = values.iter().map(|value| self.out.module.size(value.ty).components).sum();
        let ty = self.with_dimensions(element, &declarator.dimensions, components)?;
        self.at(initializer.at, |this| match initializer.kind {
            ast::ExprKind::List(_) => this.construct(values, ty),
            _ => this.convert(values.remove(0), ty),
        })
    }

    /// A value from exactly as many components as it needs.
    pub(super) fn construct(&mut self, mut values: Vec<Expr>, ty: Type) -> Lowered<Expr> {
        let module = &self.out.module;
        let given: usize = values.iter().map(|value| module.size(value.ty).components).sum();
        let needed = module.size(ty).components;
        if values.len() == 1 && given != needed {
            return self.cast(values.remove(0), ty);
        }
        if given != needed {
            return self.fail(format!(
                "{} needs {needed} components, but these are {given}",
                self.show(ty)
            ));
        }
        self.take_parts(values, ty)
    }

    /// A value from the first components of these.
    pub(super) fn take_parts(&mut self, mut values: Vec<Expr>, ty: Type) -> Lowered<Expr> {
        self.charge_copy(ty)?;
        values.reverse();
        self.take(&mut values, ty)
    }

    /// Counts the components that are about to be handled one by one against the limit.
    pub(super) fn charge_copy(&mut self, ty: Type) -> Lowered<()> {
        self.copied_components += self.out.module.size(ty).components;
        if self.copied_components > limits::COPIED_COMPONENTS {
            return self.fail(format!(
                "this program builds or converts more than {} components",
                limits::COPIED_COMPONENTS
            ));
        }
        Ok(())
    }

    /// `values` is a stack: the next one is last.
    fn take(&mut self, values: &mut Vec<Expr>, ty: Type) -> Lowered<Expr> {
        let module = &self.out.module;
        let fits = |next: &mut Expr| {
            next.op != Op::Unpadded && module.same_storage(next.ty, ty)
                || module.size(ty).components == 0
                    && !matches!(ty, Type::Struct(_) | Type::Array(_))
        };
        if let Some(whole) = values.pop_if(fits) {
            return self.convert(whole, ty);
        }
        match ty {
            Type::Numeric(scalar, Shape::Matrix { rows, columns }) => {
                let rows = (0..rows)
                    .map(|_| self.take(values, Type::vector(scalar, columns)))
                    .collect::<Lowered<_>>()?;
                Ok(self.by_rows(ty, rows))
            }
            Type::Numeric(scalar, shape) => {
                let (mut parts, mut missing) = (Vec::new(), shape.components());
                while missing > 0 {
                    let Some(next) = values.pop() else { return self.fail("too few components") };
                    match next.ty.width() {
                        Some(width) if width <= missing => {
                            missing -= width;
                            parts.push(next.convert(scalar));
                        }
                        _ => values.extend(self.parts(next)?.into_iter().rev()),
                    }
                }
                Ok(Expr::vector(parts))
            }
            _ => {
                let (mut handles, mut data) = (Vec::new(), Vec::new());
                for part in self.part_types(ty) {
                    let value = self.take(values, part)?;
                    let (more_handles, more_data) = self.unbundle(value);
                    handles.extend(more_handles);
                    data.extend(more_data);
                }
                let data = self.out.module.has_data(ty).then(|| {
                    Expr::new(if data.is_empty() { Op::Zero } else { Op::Construct }, ty, data)
                });
                Ok(self.bundle(ty, handles, data, true))
            }
        }
    }

    /// The types of a struct's fields or an array's elements.
    pub(super) fn part_types(&self, ty: Type) -> Vec<Type> {
        match ty {
            Type::Struct(id) => self.out.module[id].fields.iter().map(|field| field.ty).collect(),
            Type::Array(id) => {
                let Array { element, length } = self.out.module[id];
                vec![element; length]
            }
            _ => Vec::new(),
        }
    }

    /// A value's fields, elements, rows or components, in HLSL's order.
    pub(super) fn parts(&mut self, value: Expr) -> Lowered<Vec<Expr>> {
        self.charge_copy(value.ty)?;
        if value.op == Op::Construct && value.ty.scalar().is_none() {
            return Ok(value.args);
        }
        let value = self.reuse(value);
        let count = match value.ty {
            Type::Struct(id) => {
                return Ok((0..self.out.module[id].fields.len())
                    .map(|index| self.field(value.clone(), id, index))
                    .collect());
            }
            Type::Array(id) => self.out.module[id].length,
            Type::Numeric(_, Shape::Matrix { rows: count, .. } | Shape::Vector(count)) => {
                count.into()
            }
            other => return self.fail(format!("expected numbers, found {}", self.show(other))),
        };
        (0..count).map(|index| self.index(value.clone(), Expr::int(index))).collect()
    }
}

/// HLSL ignores how the braces inside an initializer nest.
fn flatten_lists<'e>(initializer: &'e ast::Expr, values: &mut Vec<&'e ast::Expr>) {
    match &initializer.kind {
        ast::ExprKind::List(inner) => inner.iter().for_each(|value| flatten_lists(value, values)),
        _ => values.push(initializer),
    }
}
