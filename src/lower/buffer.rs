//! Structured buffers. HLSL packs their elements tightly, so where WGSL would pad one, the buffer
//! is an array of words that each element is gathered from.

use super::{Lowered, Lowerer, Reported, handle::Handle};
use crate::{
    hlsl::ast,
    interface::ResourceKind,
    ir::{BinaryOp, Expr, Module, Op, Scalar, Shape, Stage, Type},
};

const WORD: usize = 4;

impl Lowerer<'_, '_> {
    pub(super) fn buffer_kind(&self, ty: Type) -> ResourceKind {
        let stride = (self.out.module.size(self.element_of(ty)).components * WORD) as u32;
        ResourceKind::Buffer { stride, writable: matches!(ty, Type::Buffer { writable: true, .. }) }
    }

    /// The type that WGSL declares a buffer with.
    pub(super) fn stored_buffer(&mut self, ty: Type) -> Type {
        match ty {
            Type::Buffer { writable, .. }
                if !is_packed_in_array(&self.out.module, self.element_of(ty)) =>
            {
                Type::Buffer {
                    elements: self.out.module.array_of(Type::UINT, 0),
                    writable,
                    raw: true,
                }
            }
            _ => ty,
        }
    }

    fn element_of(&self, buffer: Type) -> Type {
        match buffer {
            Type::Buffer { elements, .. } => self.out.module[elements].element,
            _ => Type::Void,
        }
    }

    /// WebGPU lets only the fragment stage write, so a vertex function sees a read-only buffer.
    fn buffer(&mut self, object: Expr) -> Lowered<Expr> {
        let mut handle = self.handles(object)?.remove(0);
        if let Handle::Buffer(_, Type::Buffer { writable: writable @ true, .. }) = &mut handle {
            self.body.effects.depends_on_stage = true;
            *writable = self.stage == Stage::Fragment;
        }
        Ok(self.resource(&handle))
    }

    pub(super) fn buffer_element(&mut self, object: Expr, index: Expr) -> Lowered<Expr> {
        let element = self.element_of(object.ty);
        let buffer = self.buffer(object)?;
        if self.out.module.same_storage(self.element_of(buffer.ty), element) {
            return Ok(Expr::new(Op::Index, element, [buffer, index]));
        }
        self.charge_copy(element)?;
        let words = Expr::literal(index.ty, self.out.module.size(element).components as f64);
        let first = self.bind("first_word", index.binary(BinaryOp::Multiply, words));
        Ok(self.gather(&buffer, &first, &mut 0, element))
    }

    /// A value from the words at `first + offset`, in a form that can be assigned to.
    fn gather(&mut self, buffer: &Expr, first: &Expr, offset: &mut usize, ty: Type) -> Expr {
        match ty {
            Type::Numeric(scalar, Shape::Scalar) => {
                let step = Expr::literal(first.ty, *offset as f64);
                let index = if *offset == 0 {
                    first.clone()
                } else {
                    first.clone().binary(BinaryOp::Add, step)
                };
                *offset += 1;
                let word = Expr::new(Op::Index, Type::UINT, [buffer.clone(), index]);
                if scalar == Scalar::Bool { word.convert(scalar) } else { word.bitcast(scalar) }
            }
            Type::Numeric(_, Shape::Vector(width)) => Expr::vector(
                (0..width).map(|_| self.gather(buffer, first, offset, ty.with_width(1))).collect(),
            ),
            Type::Numeric(scalar, Shape::Matrix { rows, .. }) => self.by_columns(ty, |this, _| {
                this.gather(buffer, first, offset, Type::vector(scalar, rows))
            }),
            _ => {
                let parts = self
                    .part_types(ty)
                    .into_iter()
                    .map(|part| self.gather(buffer, first, offset, part));
                let parts: Vec<Expr> = parts.collect();
                Expr::new(if parts.is_empty() { Op::Zero } else { Op::Construct }, ty, parts)
            }
        }
    }

    pub(super) fn buffer_method(
        &mut self,
        object: Expr,
        name: &ast::Name,
        mut values: Vec<Expr>,
    ) -> Lowered<Expr> {
        let ty @ Type::Buffer { raw, .. } = object.ty else { return Err(Reported) };
        let (action, count) = name.text.split_at(name.text.trim_end_matches(['2', '3', '4']).len());
        let words =
            Type::vector(Scalar::Uint, count.parse().ok().filter(|&count| count <= 4).unwrap_or(1));
        match (action, raw, values.len()) {
            ("Load", false, 1) => return self.index(object, values.remove(0)),
            ("Load", true, 1) => return self.words_at(object, values.remove(0), words),
            ("Store", true, 2) => {
                let place = self.words_at(object, values.remove(0), words)?;
                self.store_converted(place, values.remove(0))?;
            }
            ("GetDimensions", _, 1 | 2) => {
                let size =
                    |this: &Self, ty: Type| this.out.module.size(this.element_of(ty)).components;
                let buffer = self.buffer(object)?;
                let (stored, declared) = (size(self, buffer.ty), size(self, ty));
                let length = Expr::builtin("arrayLength", Type::UINT, [buffer]);
                let number = |value: usize| Expr::literal(Type::UINT, value as f64);
                let length = match raw {
                    true => length.binary(BinaryOp::Multiply, number(WORD)),
                    false if stored == declared => length,
                    false => length.binary(BinaryOp::Divide, number(declared)),
                };
                for (output, value) in values.into_iter().zip([length, number(declared * WORD)]) {
                    self.store_converted(output, value)?;
                }
            }
            _ => return self.no_method(ty, name),
        }
        Ok(Expr::zero(Type::Void))
    }

    fn words_at(&mut self, object: Expr, address: Expr, ty: Type) -> Lowered<Expr> {
        let buffer = self.buffer(object)?;
        let address = self.convert(address, Type::UINT)?;
        let first = self.bind(
            "first_word",
            address.binary(BinaryOp::Divide, Expr::literal(Type::UINT, WORD as f64)),
        );
        Ok(self.gather(&buffer, &first, &mut 0, ty))
    }
}

/// The alignment in words of a type that WGSL stores with no padding inside.
fn packed_alignment(module: &Module, ty: Type) -> Option<usize> {
    match ty {
        Type::Numeric(Scalar::Bool, _) => None,
        Type::Numeric(scalar, Shape::Matrix { rows, columns }) => {
            (scalar.is_float() && rows % 2 == 0 && columns > 1).then_some(rows.into())
        }
        Type::Numeric(_, shape) => Some(shape.components().next_power_of_two().into()),
        Type::Array(id) => packed_alignment(module, module[id].element).filter(|&alignment| {
            module.size(module[id].element).components.is_multiple_of(alignment)
        }),
        Type::Struct(id) => {
            let (mut offset, mut widest) = (0, 1);
            for field in &module[id].fields {
                widest = widest.max(
                    packed_alignment(module, field.ty)
                        .filter(|alignment| offset % alignment == 0)?,
                );
                offset += module.size(field.ty).components;
            }
            (offset > 0 && offset % widest == 0).then_some(widest)
        }
        _ => None,
    }
}

fn is_packed_in_array(module: &Module, element: Type) -> bool {
    packed_alignment(module, element)
        .is_some_and(|alignment| module.size(element).components.is_multiple_of(alignment))
}
