//! Finds everything that a module's WGSL must declare.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::helpers::{Helper, code_words};
use crate::{
    interface::{
        Interface, Resource, Uniform,
        engine::{EngineValue, Frame, Object},
    },
    ir::{Expr, Module, Op, Reach, StructId, Type},
};

pub(crate) struct Usage<'a> {
    pub reach: Reach,
    /// Indices into `Frame::VALUES`.
    pub frame: BTreeSet<usize>,
    /// Indices into `Object::VALUES`.
    pub object: BTreeSet<usize>,
    pub structs: BTreeSet<StructId>,
    pub helpers: Vec<Helper>,
    /// The interface's entry for each of the module's uniforms.
    pub uniforms: Vec<Option<&'a Uniform>>,
    /// The interface's entry for each of the module's resources.
    pub resources: Vec<Option<&'a Resource>>,
}

impl<'a> Usage<'a> {
    pub fn of(module: &Module, interface: &'a Interface, helpers: &[Helper]) -> Self {
        let uniforms: FxHashMap<_, _> =
            interface.uniforms.iter().map(|known| ((&*known.name, known.layout), known)).collect();
        let resources: FxHashMap<_, _> = interface
            .resources
            .iter()
            .map(|known| ((&*known.name, known.group, &known.kind), known))
            .collect();
        let mut usage = Self {
            reach: Reach::default(),
            frame: BTreeSet::new(),
            object: BTreeSet::new(),
            structs: BTreeSet::new(),
            helpers: Vec::new(),
            uniforms: module
                .uniforms
                .iter()
                .map(|own| uniforms.get(&(&*own.name, own.layout)).copied())
                .collect(),
            resources: module
                .resources
                .iter()
                .map(|own| resources.get(&(&*own.name, own.group, &own.kind)).copied())
                .collect(),
        };
        let reach = Reach::of(module, &[module.vertex, module.fragment]);
        let mut unused_helpers = helpers.to_vec();
        for &id in &reach.functions {
            let function = &module[id];
            for ty in function.parameters.iter().map(|&id| function[id].ty).chain([function.result])
            {
                usage.add_type(module, ty);
            }
            for stmt in &function.body {
                stmt.visit_expressions(&mut |expr| usage.add(module, expr, &mut unused_helpers));
            }
        }
        for initializer in reach.globals.iter().flat_map(|&id| &module[id].initializer) {
            initializer.visit(&mut |expr| usage.add(module, expr, &mut unused_helpers));
        }
        Self { reach, ..usage }
    }

    fn add(&mut self, module: &Module, expr: &Expr, unused_helpers: &mut Vec<Helper>) {
        self.add_type(module, expr.ty);
        match expr.op {
            Op::Frame(index) => _ = self.frame.insert(index),
            Op::Object(index) => _ = self.object.insert(index),
            Op::Helper(name) => {
                self.add_helper(name, unused_helpers);
                let generic = self
                    .helpers
                    .iter_mut()
                    .find(|helper| helper.name == name && helper.is_generic());
                if let Some((helper, first)) = generic.zip(expr.args.first())
                    && !helper.instances.iter().any(|&known| module.same_storage(known, first.ty))
                {
                    helper.instances.push(first.ty);
                }
            }
            _ => {}
        }
    }

    fn add_type(&mut self, module: &Module, ty: Type) {
        match ty {
            Type::Struct(id) if self.structs.insert(id) => {
                module[id].fields.iter().for_each(|field| self.add_type(module, field.ty))
            }
            Type::Array(id) | Type::Buffer { elements: id, .. } => {
                self.add_type(module, module[id].element)
            }
            _ => {}
        }
    }

    /// Adds a helper after those that it uses in turn.
    fn add_helper(&mut self, name: &str, unused: &mut Vec<Helper>) {
        let Some(index) = unused.iter().position(|helper| helper.name == name) else { return };
        let helper = unused.remove(index);
        unused.retain(|overridden| overridden.name != name);
        let mut previous = "";
        for word in code_words(helper.text) {
            let member =
                |values: &[EngineValue]| values.iter().position(|value| value.field == word);
            match previous {
                "frame" => self.frame.extend(member(Frame::VALUES)),
                "object" => self.object.extend(member(Object::VALUES)),
                _ => self.add_helper(word, unused),
            }
            previous = word;
        }
        self.helpers.push(helper);
    }
}
