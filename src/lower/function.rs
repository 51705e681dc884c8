//! Function definitions. Each is lowered once for every way in which WGSL must tell its uses apart.

use std::rc::Rc;

use super::{
    Lowered, Lowerer,
    body::{Binding, Effects},
    handle::Handle,
};
use crate::{
    hlsl::{ItemId, ItemKind, ast},
    ir::{Expr, FunctionId, LocalId, Op, Stage, Stmt, StructId, Type},
    source::Diagnostic,
};

/// A function or method as written.
#[derive(Clone)]
pub(super) struct Callee {
    pub item: ItemId,
    pub function: Rc<ast::Function>,
    pub owner: Option<StructId>,
}

/// One declaration can hold several methods, and one method can serve several structs.
pub(super) type CalleeId = (ItemId, *const ast::Function, Option<StructId>);

impl Callee {
    pub fn id(&self) -> CalleeId {
        (self.item, Rc::as_ptr(&self.function), self.owner)
    }

    /// The struct that comes before the written parameters.
    pub fn receiver(&self) -> Option<StructId> {
        self.owner.filter(|_| !self.function.modifiers.has("static"))
    }

    /// A parameter as written, by its index in the [`Signature`].
    pub fn written(&self, index: usize) -> Option<&ast::Declaration> {
        self.function.parameters.get(index.checked_sub(self.receiver().into_iter().count())?)
    }

    pub fn default_value(&self, index: usize) -> Option<&ast::Expr> {
        self.written(index)?.declarators.first()?.initializer.as_ref()
    }
}

pub(crate) struct Signature {
    pub parameters: Vec<Parameter>,
    pub result: Type,
}

pub(crate) struct Parameter {
    pub name: Rc<str>,
    pub ty: Type,
    pub is_in: bool,
    pub is_out: bool,
}

/// How one handle of an argument reaches the function.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Passed {
    /// The instance names it directly.
    Pinned(Option<Handle>),
    Parameter(Type),
}

pub(super) type Key = (CalleeId, Vec<Passed>);

pub(super) struct Instance {
    pub id: FunctionId,
    pub effects: Effects,
    /// For each parameter, the local that holds its data.
    pub locals: Vec<Option<LocalId>>,
    /// The local of each [`Passed::Parameter`].
    pub handle_locals: Vec<LocalId>,
    /// What each parameter holds when the function ends, and then what its result holds.
    pub final_handles: Vec<Vec<Option<Handle>>>,
}

/// An instance, and the stage that it is for if it does not serve both.
pub(super) type StagedInstance = (Option<Stage>, Lowered<Rc<Instance>>);

impl Lowerer<'_, '_> {
    /// The signature of each overload of a function.
    pub fn signatures(&mut self, name: &str) -> Lowered<Vec<Rc<Signature>>> {
        let callees = self.functions(&ast::Name::plain(name))?;
        callees.iter().map(|callee| self.signature(callee)).collect()
    }

    /// Lowers a function for what that records about the fields that it uses.
    pub fn inspect(&mut self, name: &str) -> Lowered<()> {
        for callee in self.functions(&ast::Name::plain(name))? {
            let signature = self.signature(&callee)?;
            let has_handles =
                |parameter: &Parameter| self.out.module.size(parameter.ty).handles > 0;
            if callee.function.body.is_some() && !signature.parameters.iter().any(has_handles) {
                self.instance(&callee, Vec::new())?;
            }
        }
        Ok(())
    }

    /// The functions that a name may mean, the most fitting first.
    pub(super) fn functions(&mut self, name: &ast::Name) -> Lowered<Vec<Callee>> {
        let mut callees = Vec::new();
        for item in self.declarations(name, ItemKind::Function) {
            if let ast::Item::Function(function) = &*self.parse(item)? {
                callees.push(Callee { item, function: function.clone(), owner: None });
            }
        }
        Ok(callees)
    }

    pub(super) fn signature(&mut self, callee: &Callee) -> Lowered<Rc<Signature>> {
        if let Some(known) = self.signatures.get(&callee.id()) {
            return known.clone();
        }
        let signature = self.within(callee.item, |this| {
            let mut parameters = Vec::from_iter(callee.receiver().map(|owner| Parameter {
                name: "instance".into(),
                ty: Type::Struct(owner),
                is_in: true,
                is_out: true,
            }));
            for written in &callee.function.parameters {
                parameters.push(this.at(written.at, |this| this.parameter(written))?);
            }
            this.body.here = callee.function.name.at;
            let result = this.ty(&callee.function.result, &callee.function.modifiers)?;
            Ok(Rc::new(Signature { parameters, result }))
        });
        self.signatures.insert(callee.id(), signature.clone());
        signature
    }

    fn parameter(&mut self, written: &ast::Declaration) -> Lowered<Parameter> {
        let (modifiers, declarator) = (&written.modifiers, written.declarators.first());
        let element = self.ty(&written.ty, modifiers)?;
        if element == Type::Void {
            return self.fail("a parameter cannot be `void`");
        }
        Ok(Parameter {
            name: declarator.map_or_else(|| "unused".into(), |named| named.name.text.clone()),
            ty: self.with_dimensions(
                element,
                declarator.map_or(&[], |named| &named.dimensions),
                0,
            )?,
            is_in: !modifiers.has("out") || modifiers.has("in"),
            is_out: modifiers.has("out") || modifiers.has("inout"),
        })
    }

    /// The function with a body that a prototype announces.
    pub(super) fn definition(&mut self, callee: &Callee) -> Lowered<Callee> {
        if callee.function.body.is_some() {
            return Ok(callee.clone());
        }
        let mut name = callee.function.name.clone();
        name.scope = callee.owner.map(|owner| self.out.module[owner].name.clone()).or(name.scope);
        let announced = self.signature(callee)?;
        for other in self.functions(&name)? {
            let other = Callee { owner: callee.receiver(), ..other };
            let defined = self.signature(&other)?;
            let types = |signature: &Signature| {
                signature.parameters.iter().map(|parameter| parameter.ty).collect::<Vec<_>>()
            };
            if other.function.body.is_some() && types(&defined) == types(&announced) {
                return Ok(other);
            }
        }
        self.fail(format!("`{}` is declared but never defined", name.text))
    }

    pub(super) fn instance(
        &mut self,
        callee: &Callee,
        passed: Vec<Passed>,
    ) -> Lowered<Rc<Instance>> {
        let key = (callee.id(), passed);
        let mut known = self.instances.get(&key).into_iter().flatten();
        if let Some((_, instance)) =
            known.find(|(stage, _)| stage.is_none_or(|stage| stage == self.stage))
        {
            return instance.clone();
        }
        if self.callers.contains(&callee.id()) {
            let error = Diagnostic::error(format!("`{}` calls itself", callee.function.name.text));
            return Err(self.report(error.help("shaders cannot recurse: write a loop")));
        }
        self.callers.push(callee.id());
        let instance = self.within(callee.item, |this| this.define(callee, &key.1)).map(Rc::new);
        self.callers.pop();
        let serves_both =
            instance.as_ref().is_ok_and(|instance| !instance.effects.depends_on_stage);
        self.instances
            .entry(key)
            .or_default()
            .push(((!serves_both).then_some(self.stage), instance.clone()));
        instance
    }

    fn define(&mut self, callee: &Callee, passed: &[Passed]) -> Lowered<Instance> {
        let (written, signature) = (&*callee.function, self.signature(callee)?);
        self.body.here = written.name.at;
        self.body.function.name = written.name.text.clone();
        self.body.function.result = signature.result;
        self.body.function.span = self.unit.span(callee.item, written.name.at);
        self.body.function.comment = self.comment_above(written.at);

        let mut passed = passed.iter();
        let (mut values, mut locals, mut handle_locals) = (Vec::new(), Vec::new(), Vec::new());
        for (index, parameter) in signature.parameters.iter().enumerate() {
            let local = self
                .out
                .module
                .has_data(parameter.ty)
                .then(|| self.add_parameter(parameter.name.clone(), parameter.ty));
            let mut handles = Vec::new();
            for passed in passed.by_ref().take(self.out.module.size(parameter.ty).handles) {
                handles.push(match *passed {
                    Passed::Pinned(ref handle) => handle.clone(),
                    Passed::Parameter(ty) => {
                        let id = self.add_parameter(handle_name(parameter, ty), ty);
                        handle_locals.push(id);
                        Some(Handle::Parameter(id, ty))
                    }
                });
            }
            let data = local.map(|id| Expr::leaf(Op::Local(id), parameter.ty));
            let value = self.bundle(parameter.ty, handles, data, true);
            match callee.written(index) {
                Some(_) => self.body.declare(
                    &parameter.name,
                    Binding::Value { value: value.clone(), read_only: false },
                ),
                None => self.body.this = Some(value.clone()),
            }
            values.push(value);
            locals.push(local);
        }

        self.statements(written.body.as_deref().unwrap_or_default())?;

        let mut final_handles: Vec<_> =
            values.into_iter().map(|value| self.unbundle(value).0).collect();
        let unassigned = vec![None; self.out.module.size(signature.result).handles];
        final_handles.push(self.body.returned_handles.take().unwrap_or(unassigned));
        let function = &mut self.body.function;
        for (parameter, local) in signature.parameters.iter().zip(&locals) {
            // One that is never written is passed by value.
            local
                .iter()
                .for_each(|&id| function[id].pointer = parameter.is_out && function[id].mutable);
        }
        if !self.out.module.has_data(signature.result) {
            function.result = Type::Void;
        } else if !function.body.iter().any(Stmt::always_leaves) {
            if !function.body.iter().any(Stmt::returns) {
                return self.fail(format!("`{}` must return a value", written.name.text));
            }
            function.body.push(Stmt::Return(Some(Expr::zero(signature.result))));
        }
        Ok(Instance {
            id: self.finish_function(),
            effects: self.body.effects,
            locals,
            handle_locals,
            final_handles,
        })
    }

    pub(super) fn add_parameter(&mut self, name: Rc<str>, ty: Type) -> LocalId {
        let function = &mut self.body.function;
        let id = LocalId(function.locals.len());
        function.add_local(name, ty);
        function.parameters.push(id);
        id
    }

    /// Moves the function being written into the module.
    pub(super) fn finish_function(&mut self) -> FunctionId {
        self.out.module.functions.push(std::mem::take(&mut self.body.function));
        FunctionId(self.out.module.functions.len() - 1)
    }
}

fn handle_name(parameter: &Parameter, handle: Type) -> Rc<str> {
    match (parameter.ty, handle) {
        (Type::Texture(_) | Type::Sampler { .. }, _) | (Type::Combined(_), Type::Texture(_)) => {
            parameter.name.clone()
        }
        (_, Type::Sampler { .. }) => format!("{}_sampler", parameter.name).into(),
        _ => format!("{}_texture", parameter.name).into(),
    }
}
