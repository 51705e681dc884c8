//! Top-level variables and types.

use std::rc::Rc;

use super::{Lowered, Lowerer, Reported, body::Binding};
use crate::{
    hlsl::{ItemId, ItemKind, ast},
    ir::{Expr, Global, GlobalId, Op, Stmt, Type},
};

impl Lowerer<'_, '_> {
    /// What a top-level variable or type stands for, lowered on first use.
    pub(super) fn declared(&mut self, item: ItemId) -> Lowered<Binding> {
        match self.declared.get(&item) {
            Some(Some(binding)) => return Ok(binding.clone()),
            Some(None) => {
                return self.fail(format!(
                    "`{}` is defined in terms of itself",
                    self.unit.item(item).name
                ));
            }
            None => self.declared.insert(item, None),
        };
        let binding = self.within(item, |this| this.top_level(item));
        self.declared.insert(item, Some(binding.clone().unwrap_or(Binding::Failed)));
        binding
    }

    fn top_level(&mut self, item: ItemId) -> Lowered<Binding> {
        let tree = self.parse(item)?;
        let ast::Item::Declaration(declaration) = &*tree else {
            return self.fail("expected a variable or type");
        };
        let outline = self.unit.item(item);
        let declarator =
            declaration.declarators.iter().find(|declarator| declarator.name.text == outline.name);
        let element = match &declaration.ty {
            // `struct S { ... } s;` must give every use of `S` the same type.
            ast::Type::Struct(structure)
                if let Some(name) =
                    structure.name.as_ref().filter(|name| name.text != outline.name) =>
            {
                self.named_type(name, &[])?.ok_or(Reported)?
            }
            written => self.ty(written, &declaration.modifiers)?,
        };
        let Some(declarator) = declarator else { return Ok(Binding::Type(element)) };
        self.body.here = declarator.name.at;
        if outline.kind == ItemKind::Type {
            return self.with_dimensions(element, &declarator.dimensions, 0).map(Binding::Type);
        }
        if declaration.modifiers.has("static") || declaration.modifiers.has("groupshared") {
            return self.static_variable(declaration, declarator, element);
        }
        // Unity ignores a uniform's initializer, but it can still give an array its length.
        let ty = match declarator.dimensions.first() {
            Some(None) => self.block_of(|this| this.initial_value(declarator, element))?.1.ty,
            _ => self.with_dimensions(element, &declarator.dimensions, 0)?,
        };
        self.uniform(&declarator.name.text, ty)
    }

    /// Needs a body of its own, which is used up.
    pub(super) fn static_variable(
        &mut self,
        declaration: &ast::Declaration,
        declarator: &ast::Declarator,
        element: Type,
    ) -> Lowered<Binding> {
        let value = self.initial_value(declarator, element)?;
        let (ty, read_only) = (value.ty, declaration.modifiers.has("const"));
        let (handles, data) = self.unbundle(value);
        let data = data.map(|data| self.add_global(&declarator.name.text, data, read_only));
        if let Some(Expr { op: Op::Global(id), .. }) = data {
            self.out.module[id].comment = self.comment_above(declaration.at);
        }
        Ok(match data {
            Some(value) if handles.is_empty() => Binding::Value { value, read_only },
            _ => Binding::Handles { ty, handles, data },
        })
    }

    /// A global with this first value. The statements emitted so far lead up to the value.
    pub(super) fn add_global(&mut self, name: &Rc<str>, initial: Expr, read_only: bool) -> Expr {
        let ty = initial.ty;
        let mut initial = self.unbind(initial, 0);
        if !self.body.function.body.is_empty() {
            self.emit(Stmt::Return(Some(initial)));
            let function = &mut self.body.function;
            (function.name, function.result) =
                (format!("initial_{}", name.trim_start_matches('_')).into(), ty);
            function.span =
                self.body.item.map(|item| self.unit.span(item, self.body.here)).unwrap_or_default();
            initial = Expr::leaf(Op::Call(self.finish_function()), ty);
        }
        let value = self.constant(&initial).filter(|_| read_only);
        let global = Global {
            name: name.clone(),
            ty,
            comment: Vec::new(),
            initializer: Some(initial),
            read_only,
            value,
            is_const_expression: false,
        };
        self.out.module.globals.push(global);
        Expr::leaf(Op::Global(GlobalId(self.out.module.globals.len() - 1)), ty)
    }

    /// The value of a declared name.
    pub(super) fn name(&mut self, name: &ast::Name) -> Lowered<(Expr, bool)> {
        let local = self
            .body
            .lookup(&name.text)
            .filter(|binding| name.scope.is_none() && !matches!(binding, Binding::Type(_)));
        let binding = if let Some(binding) = local {
            binding.clone()
        } else if let Some(this) = self
            .body
            .this
            .clone()
            .filter(|this| self.has_field(this.ty, &name.text) || &*name.text == "this")
        {
            let value = if &*name.text == "this" { this } else { self.member(this, name)? };
            Binding::Value { value, read_only: false }
        } else if let Some(&item) = self.declarations(name, ItemKind::Variable).first() {
            self.declared(item)?
        } else if self.context.keyword_sets.iter().flatten().any(|keyword| *keyword == *name.text) {
            Binding::Value { value: Expr::zero(Type::BOOL), read_only: true }
        } else if let Some((own, ty)) = &self.body.initializing
            && *own == name.text
        {
            // `float x = x;` compiles, and reads a variable that has no value yet.
            Binding::Value { value: Expr::zero(*ty), read_only: true }
        } else {
            return self.unknown("name", name);
        };
        self.value_of(binding)
    }

    /// The value, and whether it is read-only.
    pub(super) fn value_of(&mut self, binding: Binding) -> Lowered<(Expr, bool)> {
        match binding {
            Binding::Value { value, read_only } => Ok((value, read_only)),
            Binding::Handles { ty, handles, data } => {
                Ok((self.bundle(ty, handles, data, false), false))
            }
            Binding::Type(_) | Binding::Failed => Err(Reported),
        }
    }

    fn has_field(&self, ty: Type, name: &str) -> bool {
        matches!(ty, Type::Struct(id) if self.out.module[id].field(name).is_some())
    }
}
