//! Assignment to anything that HLSL can assign to: swizzles, matrix rows, casts and uniforms too.

use super::{Lowered, Lowerer};
use crate::{
    hlsl::{
        ItemKind,
        ast::{self, ExprKind},
    },
    ir::{Expr, Op, Scalar, Shape, Stmt, Type},
    source::Diagnostic,
};

impl Lowerer<'_, '_> {
    /// The target of an assignment.
    pub(super) fn place(&mut self, written: &ast::Expr) -> Lowered<Expr> {
        self.at(written.at, |this| this.require_writable(written))?;
        self.expression(written)
    }

    /// Refuses constants. A uniform is noted instead, so that the next attempt gives it a copy.
    pub(super) fn require_writable(&mut self, written: &ast::Expr) -> Lowered<()> {
        let Some(name) = root_name(written) else { return self.fail("this cannot be assigned to") };
        let (value, read_only) = self.name(name)?;
        if !read_only {
            return Ok(());
        }
        let is_constant = matches!(value.op, Op::Local(_) | Op::Global(_))
            || self.body.lookup(&name.text).is_some();
        if is_constant || self.declarations(name, ItemKind::Variable).is_empty() {
            return Err(self.report(
                Diagnostic::error(format!("`{}` is constant", name.text))
                    .help("copy it to a variable first"),
            ));
        }
        self.out.written_uniforms.insert(name.text.clone());
        Err(super::Reported)
    }

    pub(super) fn store_converted(&mut self, place: Expr, value: Expr) -> Lowered<()> {
        let value = self.convert(value, place.ty)?;
        self.store(place, value)
    }

    /// Stores a value that already has the place's type.
    pub(super) fn store(&mut self, mut place: Expr, value: Expr) -> Lowered<()> {
        match place.op {
            Op::Bundle(first) => {
                let (handles, data) = self.unbundle(value);
                self.assign_handles(first, handles)?;
                place.args.pop().zip(data).map_or(Ok(()), |(place, data)| self.store(place, data))
            }
            Op::Construct => self.scatter(place, value),
            // A component of gathered parts, as in `m._11_22[i]`.
            Op::Index if place.args[0].op == Op::Construct => {
                let (index, parts) = (place.args.remove(1), place.args.remove(0));
                let gathered = self.bind("gathered", parts.clone());
                self.store(Expr::new(Op::Index, place.ty, [gathered.clone(), index]), value)?;
                self.store(parts, gathered)
            }
            Op::Swizzle(picks) if place.width() > 1 => {
                self.store_swizzle(place.args.remove(0), &picks[..value.width().into()], value)
            }
            Op::Convert | Op::Bitcast => {
                let inner = place.args.remove(0);
                let value = if place.op == Op::Bitcast {
                    value.bitcast(inner.scalar())
                } else {
                    value.convert(inner.scalar())
                };
                self.store(inner, value)
            }
            // How a stored boolean is read.
            Op::Binary(_) if place.scalar() == Scalar::Bool && place.args[0].is_path() => {
                let inner = place.args.remove(0);
                let value = value.convert(inner.scalar());
                self.store(inner, value)
            }
            _ => {
                self.mark_written(&place)?;
                if place != value {
                    self.emit(Stmt::Assign(place, value));
                }
                Ok(())
            }
        }
    }

    /// Stores into a place that is gathered from parts, such as a matrix's row.
    fn scatter(&mut self, place: Expr, value: Expr) -> Lowered<()> {
        let mut written = Vec::new();
        place.visit(&mut |part| written.extend(part.is_path().then(|| part.root().op)));
        let overlaps =
            value.any(&mut |part| written.contains(&part.op) || matches!(part.op, Op::Call(_)));
        let value = if overlaps { self.snapshot(value) } else { self.reuse(value) };
        let values = match place.ty {
            Type::Numeric(_, Shape::Matrix { rows: 1, .. } | Shape::Matrix { columns: 1, .. }) => {
                return self.fail("this cannot be assigned to");
            }
            Type::Numeric(_, Shape::Matrix { columns, .. }) => {
                (0..columns).map(|index| self.column(&value, index)).collect()
            }
            Type::Numeric(..) => {
                let mut picks = 0..4;
                let mut next = |width: u8| picks.by_ref().take(width.into()).collect::<Vec<_>>();
                place.args.iter().map(|part| value.clone().swizzle(&next(part.width()))).collect()
            }
            _ => self.parts(value)?,
        };
        for (part, value) in place.args.into_iter().zip(values) {
            self.store_converted(part, value)?;
        }
        Ok(())
    }

    /// WGSL assigns a whole vector or one component, so `v.zx = a` is `v = vec3f(a.y, v.y, a.x)`.
    fn store_swizzle(&mut self, vector: Expr, picks: &[u8], value: Expr) -> Lowered<()> {
        if (1..picks.len()).any(|index| picks[..index].contains(&picks[index])) {
            return self.fail("a swizzle that repeats a component cannot be assigned to");
        }
        let vector = self.reuse(vector);
        let is_run = picks.windows(2).all(|pair| pair[1] == pair[0] + 1);
        let value = if is_run { value } else { self.reuse(value) };
        let parts = (0..vector.width()).filter_map(|component| {
            match picks.iter().position(|&pick| pick == component) {
                None => Some(vector.clone().component(component)),
                Some(position) if is_run => (position == 0).then(|| value.clone()),
                Some(position) => Some(value.clone().component(position as u8)),
            }
        });
        let whole = Expr::vector(parts.collect());
        self.store(vector, whole)
    }

    pub(super) fn mark_written(&mut self, place: &Expr) -> Lowered<()> {
        self.body.mutations += 1;
        match place.op {
            Op::Local(id) => self.body.function[id].mutable = true,
            Op::Global(id) if !self.out.module[id].read_only => self.body.effects.is_impure = true,
            Op::Resource(_) if matches!(place.ty, Type::Buffer { writable: true, .. }) => {
                self.body.effects.is_impure = true
            }
            Op::Resource(_) => {
                return self.fail(
                    "only a fragment function can write to a buffer, and only to an `RW` one",
                );
            }
            Op::Member(_) | Op::Index | Op::Swizzle(_) => {
                if let (Op::Member(index), Type::Struct(id)) = (place.op, place.args[0].ty) {
                    self.out.written_fields.insert((id, index));
                }
                return self.mark_written(&place.args[0]);
            }
            _ => return self.fail("this cannot be assigned to"),
        }
        Ok(())
    }
}

/// The variable that an expression is a part of.
pub(super) fn root_name(written: &ast::Expr) -> Option<&ast::Name> {
    match &written.kind {
        ExprKind::Name(name) => Some(name),
        ExprKind::Member(object, _) | ExprKind::Cast(_, object) => root_name(object),
        ExprKind::Index(operands) => root_name(&operands[0]),
        _ => None,
    }
}
