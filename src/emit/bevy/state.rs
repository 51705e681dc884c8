//! A pass's render state as a `unity::State` expression over the material's fields.

use std::fmt::Debug;

use super::fields::Fields;
use crate::{
    emit::rust::text::{record, scalar_literal},
    interface::{
        Blend, Pass, RenderState, Role, Setting, StateValue, TargetState, UniformScalar,
        state_default,
    },
};

/// `can_disable` says that the struct has the field `disabled_passes`.
pub(super) fn state(pass: &Pass, fields: &Fields, can_disable: bool) -> String {
    let writer = Writer { fields };
    let (own, default) = (writer.members(&pass.state), writer.members(&RenderState::default()));
    let mut members: Vec<_> = own.into_iter().filter(|member| !default.contains(member)).collect();
    if let Some(stencil) = &pass.state.stencil
        && stencil.front.compare.property().is_some()
        && pass.role != Role::ShadowCaster
    {
        members.push(format!("stencil_test: {}", writer.choice("Compare", &stencil.front.compare)));
    }
    if can_disable {
        let modes = pass.role.light_modes();
        members.push(format!("enabled: unity::is_enabled(&self.disabled_passes, &{modes:?})"));
    }
    let rest = (members.len() < default.len() + 2).then_some("unity::State::DEFAULT");
    record("unity::State", &members, rest)
}

struct Writer<'a> {
    fields: &'a Fields<'a>,
}

impl Writer<'_> {
    fn members(&self, state: &RenderState) -> Vec<String> {
        let TargetState { color, alpha, mask } = &state.targets[0];
        let float = |value: f32| scalar_literal(UniformScalar::Float, value.into());
        let [slope, units] =
            state.offset.each_ref().map(|it| self.value(it, float, |number| number));
        let mask = self.value(mask, |mask| mask.to_string(), |number| number + " as u8");
        vec![
            format!("cull: {}", self.choice("Cull", &state.cull)),
            format!("depth_write: {}", self.switch(&state.depth_write)),
            format!("depth_test: {}", self.choice("Compare", &state.depth_test)),
            format!("depth_clip: {}", self.switch(&state.depth_clip)),
            format!("offset: unity::offset({slope}, {units})"),
            format!("alpha_to_mask: {}", self.switch(&state.alpha_to_mask)),
            format!("color: {}", self.blend(color)),
            format!("alpha: {}", self.blend(alpha)),
            format!("mask: {mask}"),
        ]
    }

    fn blend(&self, Blend { source, destination, operation }: &Blend) -> String {
        let [source, destination] = [source, destination].map(|it| self.choice("BlendFactor", it));
        let parts = [source, destination, self.choice("BlendOp", operation)];
        crate::emit::rust::text::list("unity::Blend(", &parts, ")")
    }

    fn switch(&self, setting: &Setting<bool>) -> String {
        self.value(setting, |on| on.to_string(), |number| number + " != 0.0")
    }

    fn choice<T: StateValue + Debug>(&self, ty: &str, setting: &Setting<T>) -> String {
        let fixed = |value| format!("unity::{ty}::{value:?}");
        self.value(setting, fixed, |number| format!("unity::{ty}::of({number})"))
    }

    /// `read` gets an `f32` expression.
    fn value<T: StateValue>(
        &self,
        setting: &Setting<T>,
        fixed: impl Fn(T) -> String,
        read: impl Fn(String) -> String,
    ) -> String {
        if let Some(numbers) = setting.property().and_then(|name| self.fields.numbers(name)) {
            return read(format!("unity::number({numbers})"));
        }
        let unset = |name: &str| state_default(&[], name);
        setting.resolve(unset).map_or_else(|| read("0.0".to_owned()), fixed)
    }
}
