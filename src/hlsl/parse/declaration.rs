//! Functions, variables and types.

use std::rc::Rc;

use pest::iterators::Pair;

use super::{Builder, Built, Fault, Rule, at, next};
use crate::hlsl::ast::{
    At, Declaration, Declarator, Expr, Function, Modifiers, Name, Struct, TemplateArgument, Type,
};

impl Builder<'_> {
    pub(super) fn function(&mut self, pair: Pair<Rule>) -> Built<Rc<Function>> {
        let whole = at(&pair);
        let mut modifiers = Modifiers::default();
        let (mut result, mut name, mut semantic, mut body) = (None, None, None, None);
        let mut parameters = Vec::new();
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::modifier => modifiers.0.push(self.word(&part)),
                Rule::named_type => result = Some(self.ty(part)?),
                Rule::name => name = Some(self.name(&part)),
                Rule::parameter if &*self.word(&part) == "void" => {}
                Rule::parameter => parameters.push(self.declaration(part)?),
                Rule::semantic => semantic = Some(self.word(&part)),
                _ => body = Some(self.statements(part)?),
            }
        }
        let (result, name) =
            result.zip(name).ok_or_else(|| Fault("expected a function".into(), whole))?;
        Ok(Rc::new(Function { modifiers, result, name, parameters, semantic, body, at: whole }))
    }

    /// A declaration or a parameter.
    pub(super) fn declaration(&mut self, pair: Pair<Rule>) -> Built<Declaration> {
        let whole = at(&pair);
        let (mut is_typedef, mut modifiers, mut ty, mut declarators) =
            (false, Modifiers::default(), None, Vec::new());
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::typedef => is_typedef = true,
                Rule::modifier => modifiers.0.push(self.word(&part)),
                Rule::declarator => declarators.push(self.declarator(part)?),
                _ => ty = Some(self.ty(part)?),
            }
        }
        let ty = ty.ok_or_else(|| Fault("expected a type".into(), whole))?;
        Ok(Declaration { is_typedef, modifiers, ty, declarators, at: whole })
    }

    fn declarator(&mut self, pair: Pair<Rule>) -> Built<Declarator> {
        let mut parts = pair.into_inner();
        let name = self.name(&next(&mut parts)?);
        let mut declarator =
            Declarator { name, dimensions: Vec::new(), semantic: None, initializer: None };
        for part in parts {
            match part.as_rule() {
                Rule::dimension => declarator.dimensions.push(self.dimension(part)?),
                Rule::semantic => declarator.semantic = Some(self.word(&part)),
                _ => declarator.initializer = Some(self.expression(part)?),
            }
        }
        Ok(declarator)
    }

    pub(super) fn dimension(&mut self, pair: Pair<Rule>) -> Built<Option<Expr>> {
        pair.into_inner().next().map(|size| self.expression(size)).transpose()
    }

    pub(super) fn ty(&mut self, pair: Pair<Rule>) -> Built<Type> {
        if pair.as_rule() == Rule::structure {
            return Ok(Type::Struct(Rc::new(self.structure(pair)?)));
        }
        let (name, arguments) = self.named_type(pair)?;
        Ok(Type::Named(name, arguments))
    }

    pub(super) fn named_type(&mut self, pair: Pair<Rule>) -> Built<(Name, Vec<TemplateArgument>)> {
        let mut place = at(&pair);
        let Some(length) = pair.as_str().find('<') else {
            return Ok((self.name(&pair), Vec::new()));
        };
        place.last = place.first + length as u32 - 1;
        let mut arguments = Vec::new();
        for argument in pair.into_inner() {
            let part =
                next(&mut argument.into_inner().filter(|part| part.as_rule() != Rule::modifier))?;
            arguments.push(match part.as_rule() {
                Rule::literal => TemplateArgument::Size(self.word(&part).parse().unwrap_or(0)),
                _ => TemplateArgument::Type(self.ty(part)?),
            });
        }
        Ok((Name { text: self.text(place.last).clone(), scope: None, at: place }, arguments))
    }

    fn structure(&mut self, pair: Pair<Rule>) -> Built<Struct> {
        let mut structure = Struct {
            name: None,
            base: None,
            fields: Vec::new(),
            methods: Vec::new(),
            at: at(&pair),
        };
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::name => structure.name = Some(self.name(&part)),
                Rule::named_type => structure.base = Some(self.ty(part)?),
                Rule::function => structure.methods.push(self.function(part)?),
                _ => structure.fields.push(self.declaration(part)?),
            }
        }
        Ok(structure)
    }

    pub(super) fn name(&self, pair: &Pair<Rule>) -> Name {
        self.name_at(at(pair))
    }

    pub(super) fn name_at(&self, at: At) -> Name {
        let scope = (at.last > at.first).then(|| self.text(at.last - 2).clone());
        Name { text: self.text(at.last).clone(), scope, at }
    }

    /// The spelling of a part's first token.
    pub(super) fn word(&self, pair: &Pair<Rule>) -> Rc<str> {
        self.text(at(pair).first).clone()
    }
}
