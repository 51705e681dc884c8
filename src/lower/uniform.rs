//! Uniforms: who supplies each, and how its declared type is read from what is stored.

use std::rc::Rc;

use super::{Lowered, Lowerer, body::Binding};
use crate::{
    interface::{
        Pipeline, Role, UniformLayout, UniformScalar,
        engine::{self, EngineValue, Frame, Object},
    },
    ir::{self, Array, Expr, Op, Scalar, Type, UniformId, stored_element},
};

impl Lowerer<'_, '_> {
    pub(super) fn uniform(&mut self, name: &Rc<str>, ty: Type) -> Lowered<Binding> {
        if self.out.module.size(ty).handles > 0 {
            return Ok(Binding::Handles {
                ty,
                handles: self.uniform_handles(name, ty)?,
                data: None,
            });
        }
        let value = self.uniform_value(name, ty)?;
        let is_written = self.out.written_uniforms.contains(name);
        if is_written || !self.body.function.body.is_empty() || self.is_assembled(ty) {
            let value = self.convert(value, ty)?;
            return Ok(Binding::Value {
                value: self.add_global(name, value, false),
                read_only: false,
            });
        }
        Ok(Binding::Value { value, read_only: true })
    }

    /// Whether no single member of a uniform buffer can hold the type.
    fn is_assembled(&self, ty: Type) -> bool {
        let single = match ty {
            Type::Array(id) => self.out.module[id].element,
            other => other,
        };
        single.scalar().is_none()
    }

    fn uniform_value(&mut self, name: &Rc<str>, ty: Type) -> Lowered<Expr> {
        if self.is_assembled(ty) {
            return self.assemble(name, ty);
        }
        let (element, count) = match ty {
            Type::Array(id) => {
                (self.out.module[id].element, Some(self.out.module[id].length as u32))
            }
            other => (other, None),
        };
        let is_matrix = element.dimensions().is_some();
        if self.is_engine_name(name) {
            if let Some((op, value)) = engine_value(name)
                && (value.components == 16) == is_matrix
                && value.count.is_some() == count.is_some()
            {
                let layout = UniformLayout {
                    scalar: UniformScalar::Float,
                    components: value.components,
                    count: value.count,
                };
                return self.read_stored(op, layout, ty);
            }
            if let Some((_, value)) = engine::CONSTANTS.iter().find(|(known, _)| *known == &**name)
            {
                let vector =
                    Expr::vector(value.map(|component| Expr::float(component.into())).into());
                return if ty.width().is_some() {
                    self.convert(vector, ty)
                } else {
                    Ok(Expr::zero(ty))
                };
            }
        }
        let scalar = match element.scalar() {
            _ if is_matrix => UniformScalar::Float,
            Some(Scalar::Bool) => UniformScalar::Bool,
            Some(Scalar::Int) => UniformScalar::Int,
            Some(Scalar::Uint) => UniformScalar::Uint,
            _ => UniformScalar::Float,
        };
        let layout =
            UniformLayout { scalar, components: element.width().map_or(16, u32::from), count };
        let id =
            ir::intern(&mut self.out.module.uniforms, ir::Uniform { name: name.clone(), layout });
        self.read_stored(Op::Uniform(UniformId(id)), layout, ty)
    }

    /// A struct or nested array, from uniforms named like `light.color` and `grid[2]`.
    fn assemble(&mut self, name: &str, ty: Type) -> Lowered<Expr> {
        let parts: Vec<(String, Type)> = match ty {
            Type::Struct(id) => self.out.module[id]
                .fields
                .iter()
                .map(|field| (format!("{name}.{}", field.name), field.ty))
                .collect(),
            Type::Array(id) => {
                let Array { element, length } = self.out.module[id];
                (0..length).map(|index| (format!("{name}[{index}]"), element)).collect()
            }
            _ => return self.fail("a variable cannot be `void`"),
        };
        let mut values = Vec::new();
        for (name, ty) in parts {
            let value = self.uniform_value(&name.into(), ty)?;
            values.push(self.convert(value, ty)?);
        }
        Ok(Expr::new(Op::Construct, ty, values))
    }

    fn read_stored(&mut self, op: Op, layout: UniformLayout, declared: Type) -> Lowered<Expr> {
        let element = stored_element(layout);
        let Some(count) = layout.count else {
            return self.convert(Expr::leaf(op, element), declared);
        };
        let stored = Expr::leaf(op, Type::Array(self.out.module.array_of(element, count as usize)));
        if self.out.module.same_storage(stored.ty, declared) {
            return Ok(Expr { ty: declared, ..stored });
        }
        Ok(Expr::new(Op::Unpadded, declared, [stored]))
    }

    /// Some of the engine's names are ordinary enough for authors to use for their own values.
    fn is_engine_name(&self, name: &str) -> bool {
        if self.unit.named(name).any(|item| self.is_library(item)) && !self.is_property(name) {
            return true;
        }
        let is_universal = self.context.pipeline == Pipeline::Universal;
        match name {
            "_Time"
            | "_SinTime"
            | "_CosTime"
            | "_ScreenParams"
            | "_WorldSpaceCameraPos"
            | "_LightColor0" => true,
            _ if self.is_property(name) => false,
            "_LightDirection" | "_LightPosition" | "_ShadowBias" => {
                is_universal && *self.context.role == Role::ShadowCaster
            }
            _ => {
                is_universal
                    || !(name.starts_with("_MainLight") || name.starts_with("_AdditionalLights"))
            }
        }
    }
}

fn engine_value(name: &str) -> Option<(Op, &'static EngineValue)> {
    let find = |values: &'static [EngineValue]| {
        values.iter().enumerate().find(|(_, value)| value.names.contains(&name))
    };
    let in_frame = find(Frame::VALUES).map(|(index, value)| (Op::Frame(index), value));
    in_frame.or_else(|| find(Object::VALUES).map(|(index, value)| (Op::Object(index), value)))
}
