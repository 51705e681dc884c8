//! What a call means: a constructor, an intrinsic, a method, or one of a function's overloads.

use super::{Lowered, Lowerer, convert::cost, function::Callee, intrinsic, texture};
use crate::{
    hlsl::ast::{self, ExprKind},
    ir::{Expr, Type},
    source::Diagnostic,
};

/// What Unity writes in place of `mul(UNITY_MATRIX_MVP, v)`.
pub(crate) const UPGRADED_TRANSFORM: &str = "UnityObjectToClipPos";

impl Lowerer<'_, '_> {
    pub(super) fn call(
        &mut self,
        name: &ast::Name,
        template: &[ast::TemplateArgument],
        written: &[ast::Expr],
        is_used: bool,
    ) -> Lowered<Expr> {
        let written: Vec<&ast::Expr> = written.iter().collect();
        if let Some(ty) = self.named_type(name, template)? {
            let values = self.operands(&written)?;
            return self.construct(values, ty);
        }
        if let Some(vertex) = self.upgraded_transform(name, &written) {
            let upgrade = ast::Name { at: name.at, ..ast::Name::plain(UPGRADED_TRANSFORM) };
            return self.call(&upgrade, &[], std::slice::from_ref(vertex), is_used);
        }
        let (this, methods) = self.methods_in_reach(name)?;
        let candidates = if methods.is_empty() { self.functions(name)? } else { methods };
        let intrinsic = intrinsic::find(&name.text)
            .filter(|found| name.scope.is_none() && found.arity == written.len());
        let is_built_in = intrinsic.is_some() || texture::is_cg_read(&name.text);
        if candidates.is_empty() && !is_built_in {
            return match intrinsic::find(&name.text) {
                Some(found) => self.fail(format!(
                    "`{}` takes {}, not {}",
                    name.text,
                    arguments(found.arity),
                    written.len()
                )),
                None if name.text.starts_with("Interlocked") => {
                    self.fail("atomic operations are not supported")
                }
                None => self.unknown("function", name),
            };
        }
        let inputs = intrinsic.map_or(written.len(), |found| found.inputs);
        let values = self
            .operands_keeping(&written, |index| index >= inputs || is_output(&candidates, index))?;

        // An author's function with an intrinsic's name only takes the calls that have its shapes.
        let is_numeric = values.iter().all(|value| value.ty.scalar().is_some());
        let limit =
            if is_built_in && (is_numeric || intrinsic.is_none()) { cost::SPLAT } else { u64::MAX };
        if let Some(callee) = self.best_overload(&candidates, &values, limit, is_built_in)? {
            let receiver = this.filter(|_| callee.receiver().is_some()).map(|this| (this, None));
            let arguments = values.into_iter().zip(written.into_iter().map(Some));
            return self.invoke(&callee, receiver.into_iter().chain(arguments).collect(), is_used);
        }
        match intrinsic {
            Some(_) => {
                written[inputs..].iter().try_for_each(|output| {
                    self.at(output.at, |this| this.require_writable(output))
                })?;
                self.intrinsic_call(&name.text, values)
            }
            None if is_built_in => self.cg_read(&name.text, values),
            None => self.no_overload(name, &candidates, &values),
        }
    }

    /// `object.name(...)`, where the object is the first of `written`.
    pub(super) fn method(
        &mut self,
        name: &ast::Name,
        written: &[ast::Expr],
        is_used: bool,
    ) -> Lowered<Expr> {
        let written: Vec<&ast::Expr> = written.iter().collect();
        let mut values = self.operands_keeping(&written, |index| {
            super::place::root_name(written[index]).is_some()
        })?;
        let object = values.remove(0);
        let candidates = match object.ty {
            Type::Texture(_) => return self.texture_method(object, name, values),
            Type::Buffer { .. } => return self.buffer_method(object, name, values),
            other => self.methods_named(other, &name.text),
        };
        if candidates.is_empty() {
            return self.no_method(object.ty, name);
        }
        let Some(callee) = self.best_overload(&candidates, &values, u64::MAX, false)? else {
            return self.no_overload(name, &candidates, &values);
        };
        let is_variable = object.is_path();
        let receiver = callee.receiver().map(|_| (object, is_variable.then_some(written[0])));
        let arguments = values.into_iter().zip(written[1..].iter().copied().map(Some));
        self.invoke(&callee, receiver.into_iter().chain(arguments).collect(), is_used)
    }

    pub(super) fn no_method<T>(&mut self, ty: Type, name: &ast::Name) -> Lowered<T> {
        self.at(name.at, |this| {
            this.fail(format!(
                "{} has no method `{}` for these arguments",
                this.show(ty),
                name.text
            ))
        })
    }

    /// The vertex of `mul(UNITY_MATRIX_MVP, v)`, which Unity rewrites when it imports a shader.
    fn upgraded_transform<'w>(
        &self,
        name: &ast::Name,
        written: &[&'w ast::Expr],
    ) -> Option<&'w ast::Expr> {
        let (&[matrix, vertex], "mul") = (written, &*name.text) else { return None };
        let item = self.body.item.filter(|&item| {
            !self.is_library(item) && !matches!(matrix.kind, ExprKind::Literal(..))
        })?;
        let span = self.unit.span(item, matrix.at);
        let is_upgraded = self.session.sources.text(span) == "UNITY_MATRIX_MVP"
            && self.unit.named(UPGRADED_TRANSFORM).any(|function| function < item)
            && !self.session.sources.file(span.file).text.contains("UNITY_SHADER_NO_UPGRADE");
        is_upgraded.then_some(vertex)
    }

    /// The methods that a bare or `Struct::` name means, with the object that they would get.
    fn methods_in_reach(&mut self, name: &ast::Name) -> Lowered<(Option<Expr>, Vec<Callee>)> {
        let this = self.body.this.clone();
        let owner = match &name.scope {
            Some(scope) => {
                self.named_type(&ast::Name { text: scope.clone(), scope: None, at: name.at }, &[])?
            }
            None => this.as_ref().map(|this| this.ty),
        };
        let mut methods = self.methods_named(owner.unwrap_or_default(), &name.text);
        methods.retain(|method| {
            method.receiver().is_none_or(|receiver| {
                this.as_ref().is_some_and(|this| this.ty == Type::Struct(receiver))
            })
        });
        Ok((this, methods))
    }

    fn methods_named(&self, owner: Type, name: &str) -> Vec<Callee> {
        let Type::Struct(owner) = owner else { return Vec::new() };
        let methods = self.methods.get(&owner).into_iter().flatten();
        methods.filter(|method| &*method.function.name.text == name).cloned().collect()
    }

    /// The cheapest overload below `limit`. One declared further down only serves where nothing else can.
    fn best_overload(
        &mut self,
        candidates: &[Callee],
        values: &[Expr],
        limit: u64,
        has_rival: bool,
    ) -> Lowered<Option<Callee>> {
        let mut best = None;
        for (position, callee) in candidates.iter().enumerate() {
            let is_later = self.body.item.is_some_and(|here| callee.item > here);
            let is_running = self.callers.contains(&callee.id());
            if has_rival && (is_later || is_running) {
                continue;
            }
            if let Some(cost) = self.overload_cost(callee, values)?.filter(|&cost| cost < limit) {
                let rank = (is_later, cost, position);
                best = Some(best.map_or(rank, |best| rank.min(best)));
            }
        }
        Ok(best.map(|(.., position)| candidates[position].clone()))
    }

    fn overload_cost(&mut self, callee: &Callee, values: &[Expr]) -> Lowered<Option<u64>> {
        let first = callee.receiver().into_iter().count();
        let mut omitted = first + values.len()..first + callee.function.parameters.len();
        if values.len() > callee.function.parameters.len()
            || omitted.any(|index| callee.default_value(index).is_none())
        {
            return Ok(None);
        }
        let signature = self.signature(callee)?;
        let costs = signature.parameters[first..].iter().zip(values).map(|(parameter, value)| {
            let inward =
                if parameter.is_in { self.conversion_cost(value.ty, parameter.ty)? } else { 0 };
            let outward =
                if parameter.is_out { self.conversion_cost(parameter.ty, value.ty)? } else { 0 };
            Some(inward + outward)
        });
        Ok(costs.sum())
    }

    fn no_overload<T>(
        &mut self,
        name: &ast::Name,
        candidates: &[Callee],
        values: &[Expr],
    ) -> Lowered<T> {
        let list = |this: &Self, types: &mut dyn Iterator<Item = Type>| {
            let names: Vec<String> =
                types.map(|ty| super::type_name(&this.out.module, ty)).collect();
            format!("`({})`", names.join(", "))
        };
        let mut accepted = Vec::new();
        for callee in candidates.iter().take(8) {
            let signature = self.signature(callee)?;
            let written = signature.parameters.iter().skip(callee.receiver().into_iter().count());
            accepted.push(list(self, &mut written.map(|parameter| parameter.ty)));
        }
        accepted.dedup();
        let given = list(self, &mut values.iter().map(|value| value.ty));
        let error = Diagnostic::error(format!("`{}` cannot be called with {given}", name.text));
        Err(self.report(error.help(format!("it takes {}", accepted.join(" or ")))))
    }
}

fn is_output(candidates: &[Callee], index: usize) -> bool {
    let mut parameters =
        candidates.iter().filter_map(|callee| callee.function.parameters.get(index));
    parameters.any(|parameter| parameter.modifiers.has("out") || parameter.modifiers.has("inout"))
}

fn arguments(count: usize) -> String {
    format!("{count} argument{}", if count == 1 { "" } else { "s" })
}
