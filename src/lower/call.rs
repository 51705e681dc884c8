//! Passing arguments. HLSL copies them in and out; a pointer is used where that means the same.

use std::rc::Rc;

use super::{
    Lowered, Lowerer,
    function::{Callee, Instance, Parameter, Passed},
    handle::Handle,
};
use crate::{
    hlsl::ast,
    ir::{Expr, Op, Scalar, Stmt, Type},
};

/// A value, and how it is written if it is.
pub(super) type Argument<'w> = (Expr, Option<&'w ast::Expr>);

impl Lowerer<'_, '_> {
    pub(super) fn invoke(
        &mut self,
        callee: &Callee,
        mut arguments: Vec<Argument>,
        is_used: bool,
    ) -> Lowered<Expr> {
        let signature = self.signature(callee)?;
        for index in arguments.len()..signature.parameters.len() {
            let default = callee.default_value(index).ok_or(super::Reported)?;
            let value = self.seen_from(callee.item, |this| this.expression(default))?;
            arguments.push((value, None));
        }
        let (instance, handles) = self.instance_for(callee, &arguments)?;

        let (mut passed, mut copies) = (Vec::new(), Vec::new());
        let mut handle_arguments = instance.handle_locals.iter().zip(&handles).peekable();
        for (index, (parameter, (value, written))) in
            signature.parameters.iter().zip(arguments).enumerate()
        {
            if let (Op::Bundle(first), true) = (value.op, parameter.is_out) {
                self.assign_handles(first, seen_by_caller(&instance, index, &handles))?;
            }
            let local = instance.locals[index];
            if let (Some(local), Some(data)) = (local, self.unbundle(value).1) {
                let at = written.map_or(self.body.here, |written| written.at);
                let argument =
                    self.at(at, |this| match this.out.module[instance.id][local].pointer {
                        true => {
                            this.pass_by_pointer(parameter, (data, written), &passed, &mut copies)
                        }
                        // Converting there and back changes even what the function leaves alone.
                        false
                            if parameter.is_out
                                && data.ty.scalar().map(Scalar::stored)
                                    != parameter.ty.scalar().map(Scalar::stored) =>
                        {
                            this.pass_by_pointer(parameter, (data, written), &passed, &mut copies)
                                .map(|mut address| address.args.remove(0))
                        }
                        false if parameter.is_in => this.convert(data, parameter.ty),
                        false => Ok(Expr::zero(parameter.ty)),
                    });
                passed.push(argument?);
            }
            let parameters = self.out.module[instance.id].parameters.clone();
            while let Some((_, handle)) =
                handle_arguments.next_if(|(local, _)| parameters.get(passed.len()) == Some(local))
            {
                passed.push(self.resource(handle));
            }
        }

        let is_pure = !instance.effects.is_impure
            && passed.iter().all(|argument| argument.op != Op::AddressOf);
        self.body.effects.is_impure |= instance.effects.is_impure;
        self.body.effects.depends_on_stage |= instance.effects.depends_on_stage;
        let call = Expr::new(Op::Call(instance.id), self.out.module[instance.id].result, passed);
        let has_result = call.ty != Type::Void;
        self.body.mutations += usize::from(!is_pure);
        let data = if is_pure {
            has_result.then_some(call)
        } else if has_result && is_used {
            Some(self.bind(self.name_for(&call), call))
        } else {
            self.emit(Stmt::Call(call));
            None
        };
        for (place, copy) in copies {
            self.store_converted(place, copy)?;
        }
        let returned = seen_by_caller(&instance, signature.parameters.len(), &handles);
        Ok(match data {
            None if returned.is_empty() => Expr::zero(Type::Void),
            _ => self.bundle(signature.result, returned, data, false),
        })
    }

    /// The instance that suits these arguments, and the handles that it takes as parameters.
    pub(super) fn instance_for(
        &mut self,
        callee: &Callee,
        arguments: &[Argument],
    ) -> Lowered<(Rc<Instance>, Vec<Handle>)> {
        let definition = self.definition(callee)?;
        let with_handles =
            arguments.iter().filter(|(value, _)| self.out.module.size(value.ty).handles > 0);
        let handles: Vec<Option<Handle>> =
            with_handles.flat_map(|(value, _)| self.unbundle(value.clone()).0).collect();
        // A texture that is compared becomes a depth texture, which the function must be able to name.
        let compares = handles
            .iter()
            .flatten()
            .any(|handle| handle.ty() == Type::Sampler { comparison: true });
        let mut parameters = Vec::new();
        let passed = handles.into_iter().map(|handle| match handle {
            Some(handle)
                if matches!(handle, Handle::Parameter(..))
                    || !compares && self.can_be_parameter(&handle) =>
            {
                let ty = handle.stored_type();
                parameters.push(handle);
                Passed::Parameter(ty)
            }
            other => Passed::Pinned(other),
        });
        let passed = passed.collect();
        Ok((self.instance(&definition, passed)?, parameters))
    }

    fn pass_by_pointer(
        &mut self,
        parameter: &Parameter,
        (place, written): Argument,
        earlier: &[Expr],
        copies: &mut Vec<(Expr, Expr)>,
    ) -> Lowered<Expr> {
        if let Some(written) = written {
            self.require_writable(written)?;
        }
        let is_taken =
            earlier.iter().any(|other| other.op == Op::AddressOf && other.args[0].op == place.op)
                || copies.iter().any(|(other, _)| other.any(&mut |part| part.op == place.op));
        let variable = if matches!(place.op, Op::Local(_))
            && !is_taken
            && self.out.module.same_storage(place.ty, parameter.ty)
        {
            place
        } else {
            let place = self.fix_indices(place);
            let first = if parameter.is_in {
                self.convert(place.clone(), parameter.ty)?
            } else {
                Expr::zero(parameter.ty)
            };
            let copy = self.bind(parameter.name.clone(), first);
            if written.is_some() || matches!(place.root().op, Op::Local(_)) {
                copies.push((place, copy.clone()));
            }
            copy
        };
        self.mark_written(&variable)?;
        Ok(Expr::new(Op::AddressOf, parameter.ty, [variable]))
    }

    /// A place that stays the same, whatever the call does to the variables in its indices.
    fn fix_indices(&mut self, place: Expr) -> Expr {
        let mut place = self.reuse(place);
        let mut part = &mut place;
        while matches!(part.op, Op::Member(_) | Op::Index | Op::Swizzle(_)) {
            if let Some(index) = part.args.get_mut(1) {
                *index = self.snapshot(index.clone());
            }
            part = &mut part.args[0];
        }
        place
    }
}

/// What a parameter or the result holds after a call that was given these handles.
fn seen_by_caller(instance: &Instance, index: usize, given: &[Handle]) -> Vec<Option<Handle>> {
    let translate = |handle: &Option<Handle>| match handle {
        Some(Handle::Parameter(local, _)) => {
            Some(given[instance.handle_locals.iter().position(|known| known == local)?].clone())
        }
        other => other.clone(),
    };
    instance.final_handles[index].iter().map(translate).collect()
}
