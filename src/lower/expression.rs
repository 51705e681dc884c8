//! Expressions. Their side effects become statements, in order, and what is left is pure.

use super::{Lowered, Lowerer, body::is_place_like};
use crate::{
    hlsl::ast::{self, ExprKind},
    ir::{BinaryOp, Expr, Op, Scalar, Shape, StructId, Type},
    source::Diagnostic,
};

/// WGSL compilers limit how deep an expression nests, so a value is named at every such depth.
const NAMED_DEPTH: usize = 32;

impl Lowerer<'_, '_> {
    pub(super) fn expression(&mut self, written: &ast::Expr) -> Lowered<Expr> {
        self.body.expression_depth += 1;
        let value = self.at(written.at, |this| this.value(written, true));
        let is_deep = self.body.expression_depth.is_multiple_of(NAMED_DEPTH);
        self.body.expression_depth -= 1;
        let value = value?;
        if !is_deep || value.ty == Type::Void {
            return Ok(value);
        }
        Ok(match self.constant(&value).as_deref() {
            Some(&[constant]) if value.ty.width() == Some(1) => Expr::literal(value.ty, constant),
            _ => self.reuse(value),
        })
    }

    /// Lowers an expression for its side effects alone.
    pub(super) fn evaluate(&mut self, written: &ast::Expr) -> Lowered<()> {
        self.at(written.at, |this| this.value(written, false)).map(drop)
    }

    fn value(&mut self, written: &ast::Expr, is_used: bool) -> Lowered<Expr> {
        match &written.kind {
            ExprKind::Literal(scalar, value) => Ok(Expr::literal(Type::vector(*scalar, 1), *value)),
            ExprKind::Name(name) => Ok(self.name(name)?.0),
            ExprKind::Unary(operator, operand) => {
                let operand = self.expression(operand)?;
                self.unary(*operator, operand)
            }
            ExprKind::Binary(operator, operands) => {
                let [left, right] = self.fixed_operands(operands)?;
                self.binary(*operator, left, right)
            }
            ExprKind::Choice(operands) => {
                let [condition, yes, no] = self.fixed_operands(operands)?;
                self.choose(condition, yes, no)
            }
            ExprKind::Assign(operator, operands) => {
                self.assignment(*operator, &operands[0], &operands[1])
            }
            ExprKind::Step { operator, is_prefix, target } => {
                self.step(*operator, target, is_used && !is_prefix)
            }
            ExprKind::Sequence(parts) => {
                let mut last = Expr::zero(Type::Void);
                for (index, part) in parts.iter().enumerate() {
                    last = self.at(part.at, |this| {
                        this.value(part, is_used && index + 1 == parts.len())
                    })?;
                }
                Ok(last)
            }
            ExprKind::Cast(cast, operand) => {
                let operand = self.expression(operand)?;
                let element = self.ty(&cast.ty, &cast.modifiers)?;
                let ty = self.with_dimensions(
                    element,
                    &cast.dimensions,
                    self.out.module.size(operand.ty).components,
                )?;
                self.cast(operand, ty)
            }
            ExprKind::Call(name, template, arguments) => {
                self.call(name, template, arguments, is_used)
            }
            ExprKind::Method(name, arguments) => self.method(name, arguments, is_used),
            ExprKind::Member(object, name) => {
                let object = self.expression(object)?;
                self.at(name.at, |this| this.member(object, name))
            }
            ExprKind::Index(operands) => {
                let object = self.expression(&operands[0])?;
                let index = self.expression(&operands[1])?;
                self.index(object, index)
            }
            ExprKind::String => self.fail("a string has no value in a shader"),
            ExprKind::List(_) => self.fail("braces can only initialize a variable"),
        }
    }

    /// Lowers operands from left to right, so that none sees the side effects of a later one.
    pub(super) fn operands(&mut self, written: &[&ast::Expr]) -> Lowered<Vec<Expr>> {
        self.operands_keeping(written, |_| false)
    }

    /// As [`Self::operands`], but those that `is_kept` picks stay variables and are read late.
    pub(super) fn operands_keeping(
        &mut self,
        written: &[&ast::Expr],
        is_kept: impl Fn(usize) -> bool,
    ) -> Lowered<Vec<Expr>> {
        let mut values: Vec<Expr> = Vec::with_capacity(written.len());
        let mut settled = 0;
        for operand in written {
            let (start, mutations) = (self.body.function.body.len(), self.body.mutations);
            let value = self.expression(operand)?;
            if self.body.mutations != mutations && settled < values.len() {
                let later = self.body.function.body.split_off(start);
                for index in (settled..values.len()).filter(|&index| !is_kept(index)) {
                    values[index] = self.snapshot(values[index].clone());
                }
                settled = values.len();
                self.body.function.body.extend(later);
            }
            values.push(value);
        }
        Ok(values)
    }

    fn fixed_operands<const N: usize>(&mut self, written: &[ast::Expr; N]) -> Lowered<[Expr; N]> {
        self.operands(&written.each_ref())?.try_into().map_err(|_| super::Reported)
    }

    fn assignment(
        &mut self,
        operator: Option<BinaryOp>,
        target: &ast::Expr,
        source: &ast::Expr,
    ) -> Lowered<Expr> {
        let place = self.place(target)?;
        let place = if operator.is_some() { self.reuse(place) } else { place };
        let start = self.body.function.body.len();
        let value = self.expression(source)?;
        let value = match operator {
            Some(operator) => self.binary(operator, place.clone(), value)?,
            None if matches!(place.op, Op::Local(_)) && place.ty == value.ty => {
                self.unbind(value, start)
            }
            None => value,
        };
        let value = self.at(source.at, |this| this.convert(value, place.ty))?;
        self.store(place.clone(), value)?;
        Ok(place)
    }

    fn step(
        &mut self,
        operator: BinaryOp,
        target: &ast::Expr,
        gives_old_value: bool,
    ) -> Lowered<Expr> {
        let place = self.place(target)?;
        let place = self.reuse(place);
        let result = if gives_old_value { self.snapshot(place.clone()) } else { place.clone() };
        let stepped = self.binary(operator, place.clone(), Expr::int(1))?;
        self.store_converted(place, stepped)?;
        Ok(result)
    }

    pub(super) fn member(&mut self, object: Expr, name: &ast::Name) -> Lowered<Expr> {
        let ty = object.ty;
        let mut error = Diagnostic::error("");
        let found = match ty {
            Type::Struct(id) => {
                let structure = &self.out.module[id];
                match structure.field(&name.text) {
                    Some(index) => return Ok(self.field(object, id, index)),
                    None => {
                        error = error
                            .suggest(&name.text, structure.fields.iter().map(|field| &*field.name))
                    }
                }
                None
            }
            Type::Numeric(_, Shape::Matrix { .. }) => self.matrix_swizzle(object, &name.text),
            Type::Numeric(_, shape) => {
                if name.text.starts_with(['r', 'g', 'b', 'a']) {
                    self.out.module.mark_color(&mut self.body.function, &object);
                }
                swizzle_picks(&name.text, shape.components()).map(|picks| object.swizzle(&picks))
            }
            Type::Array(id) if &*name.text == "Length" => {
                Some(Expr::int(self.out.module[id].length))
            }
            _ => None,
        };
        found.ok_or_else(|| {
            self.report(Diagnostic {
                message: format!("{} has no member `{}`", self.show(ty), name.text),
                ..error
            })
        })
    }

    pub(super) fn field(&mut self, object: Expr, id: StructId, index: usize) -> Expr {
        self.out.used_fields.insert((id, index));
        let module = &self.out.module;
        let fields = &module[id].fields;
        let ty = fields[index].ty;
        let handles_before =
            || fields[..index].iter().map(|field| module.size(field.ty).handles).sum();
        let data_before =
            || fields[..index].iter().filter(|field| module.has_data(field.ty)).count();
        self.part(object, ty, handles_before, |mut data| match data.op {
            Op::Construct => data.args.swap_remove(data_before()),
            _ => Expr::new(Op::Member(index), ty, [data]),
        })
    }

    /// A field or element, with its share of the handles.
    fn part(
        &self,
        mut whole: Expr,
        ty: Type,
        handles_before: impl FnOnce() -> usize,
        select: impl FnOnce(Expr) -> Expr,
    ) -> Expr {
        let first_slot = match whole.op {
            Op::Bundle(first) => first + handles_before(),
            _ if self.out.module.has_data(ty) && whole.op != Op::Zero => {
                return Expr { ty, ..select(whole) };
            }
            _ => return Expr::zero(ty),
        };
        match whole.args.pop().filter(|_| self.out.module.has_data(ty)).map(select) {
            Some(data) if self.out.module.size(ty).handles == 0 => data,
            data => Expr::new(Op::Bundle(first_slot), ty, Vec::from_iter(data)),
        }
    }

    pub(super) fn index(&mut self, mut object: Expr, index: Expr) -> Lowered<Expr> {
        if let Type::Texture(_) = object.ty {
            return self.texture_element(object, index);
        }
        let index_type =
            if index.ty.scalar() == Some(Scalar::Uint) { Type::UINT } else { Type::INT };
        let index = self.convert(index, index_type)?;
        let known = |length: usize| {
            self.constant(&index)
                .map(|value| value[0])
                .filter(|at| (0.0..length as f64).contains(at))
                .map(|at| at as usize)
        };
        match object.ty {
            Type::Array(id) => {
                let (element, at) =
                    (self.out.module[id].element, known(self.out.module[id].length));
                let handles = self.out.module.size(element).handles;
                if object.op == Op::Unpadded {
                    let stored = self.index(object.args.remove(0), index)?;
                    return self.convert(stored, element);
                }
                if handles > 0 && at.is_none() {
                    return Err(self.undecided_handle());
                }
                Ok(self.part(
                    object,
                    element,
                    || at.unwrap_or(0) * handles,
                    |mut data| match at {
                        Some(at) if data.op == Op::Construct => data.args.swap_remove(at),
                        _ => Expr::new(Op::Index, element, [data, index]),
                    },
                ))
            }
            Type::Numeric(_, Shape::Matrix { .. }) => Ok(self.row(object, index)),
            Type::Numeric(_, Shape::Scalar) => Ok(object),
            Type::Numeric(_, Shape::Vector(width)) => Ok(match known(width.into()) {
                Some(at) if matches!(index.op, Op::Literal(_)) || !object.is_path() => {
                    object.component(at as u8)
                }
                _ => self.dynamic_component(object, index),
            }),
            Type::Buffer { raw: false, .. } => self.buffer_element(object, index),
            other => self.fail(format!("{} cannot be indexed", self.show(other))),
        }
    }

    /// `vector[index]`, in a form that can be assigned to if the vector can.
    fn dynamic_component(&mut self, mut vector: Expr, index: Expr) -> Expr {
        if let Some((matrix, row)) = super::matrix::as_row(&vector) {
            return self.element(matrix, row, index).convert(vector.scalar());
        }
        let ty = vector.ty.with_width(1);
        match vector.op {
            Op::Swizzle(picks) if is_place_like(&vector) => {
                let picks = picks[..vector.width().into()]
                    .iter()
                    .map(|&pick| Expr::int(pick.into()))
                    .collect();
                Expr::new(
                    Op::Index,
                    ty,
                    [
                        vector.args.remove(0),
                        Expr::new(Op::Index, Type::INT, [Expr::vector(picks), index]),
                    ],
                )
            }
            _ => Expr::new(Op::Index, ty, [vector, index]),
        }
    }
}

fn swizzle_picks(name: &str, width: u8) -> Option<Vec<u8>> {
    let pick = |letter: char| {
        "xyzw"
            .find(letter)
            .or("rgba".find(letter))
            .map(|pick| pick as u8)
            .filter(|&pick| pick < width)
    };
    name.chars().map(pick).collect::<Option<Vec<_>>>().filter(|picks| picks.len() <= 4)
}
