//! The nodes that stand for a property, keyword or dropdown.

use crate::{
    graph::{
        body::{Builder, Code, Need},
        file::{Entry, Object, Slot},
        globals::{self, Gradient},
        names,
        value::{Source, Type, Value},
    },
    interface::ColorSpace,
    source::{Diagnostic, Result},
};

impl<'a> Builder<'a, '_, '_, '_> {
    pub(super) fn property(&mut self) -> Result<Value> {
        let index = self.graph.input_of(self.node())?;
        let property = self.graph.inputs[index];
        let ty = globals::property_type(property)?;
        let label = property.object.text("m_Name")?;
        if let Some(call) = self.call {
            if let Ok(found) = call.resources.binary_search_by_key(&index, |(index, ..)| *index) {
                let (_, name, ty) = &call.resources[found];
                return Ok(Value::global(name, *ty));
            }
            let (text, _) = self.parameters.entry(index).or_insert_with(|| {
                let name = format!("in_{}", names::snake_case(&label));
                (self.names.plain(&name, Some(&self.context.globals.names)), ty)
            });
            return Ok(Value { text: text.clone(), ty, source: Some(Source::Parameter(index)) });
        }
        if matches!(ty, Type::Gradient | Type::Sampler) {
            return self.property_default(property);
        }
        let name = globals::reference_name(property)?;
        if is_linear_color(property)?
            && self.context.session.options.color_space == ColorSpace::Gamma
        {
            let encoded = format!("LinearToSRGB({name})");
            return Ok(self.declare(
                &label,
                ty,
                &encoded,
                Vec::new(),
                vec![Need::Library("graph/Color.hlsl")],
            ));
        }
        // Materials store a switch as a number.
        Ok(Value::global(name, if ty == Type::Bool { Type::Vector(1) } else { ty }))
    }

    /// The value on the blackboard.
    pub(super) fn property_default(&mut self, property: Entry<'a>) -> Result<Value> {
        let saved = property.object;
        Ok(match globals::property_type(property)? {
            Type::Gradient => self.gradient(&Gradient::of_value(saved)?, &saved.text("m_Name")?),
            Type::Sampler => self.context.globals.sampler(&saved.child("m_Value")?)?,
            ty @ Type::Texture { .. } => self.context.globals.embedded_texture(saved, ty)?,
            _ if property.kind == "ColorShaderProperty" => {
                self.color(saved.vector("m_Value")?, is_linear_color(property)?, 4)
            }
            ty => Value::constant(&saved.numbers("m_Value")?, ty),
        })
    }

    /// Whether the sub graph's property that feeds this slot has an edge in the calling graph.
    pub(super) fn is_connected(&self, slot: &Slot) -> Result<bool> {
        let mut from = self.node().source(slot.id).map(|port| &self.graph.nodes[port.node]);
        while let Some(redirect) = from.filter(|node| node.kind == "RedirectNodeData") {
            from = redirect.edges.first().map(|(_, port)| &self.graph.nodes[port.node]);
        }
        match (self.call, from.filter(|node| node.kind == "Property")) {
            (Some(call), Some(node)) => Ok(call.connected.contains(&self.graph.input_of(node)?)),
            _ => Ok(false),
        }
    }

    pub(super) fn keyword(&mut self, slots: &[Slot<'a>]) -> Result<Value> {
        let saved = self.graph.inputs[self.graph.input_of(self.node())?];
        let keyword = self.context.globals.keyword(saved)?;
        let shape = self.shape(slots)?;
        let mut cases = Vec::new();
        for (id, condition) in self.context.globals.keywords[keyword].cases() {
            cases.push((condition, self.input(case_slot(slots, id)?, shape)?));
        }
        let text = self.variable(&saved.object.text("m_Name")?);
        let result = Value::global(text, Type::Vector(shape.size));
        let index = self.push(
            Code::Switch { result: result.clone(), cases },
            Vec::new(),
            vec![Need::Keyword(keyword)],
        );
        Ok(Value { source: Some(Source::Statement { index, result: 0 }), ..result })
    }

    pub(super) fn dropdown(&mut self, slots: &[Slot<'a>]) -> Result<Value> {
        let saved = self.graph.inputs[self.graph.input_of(self.node())?];
        let reference = globals::reference_name(saved)?;
        let entries: Vec<Object> = saved.object.or_default("m_Entries")?;
        let choice =
            self.call.and_then(|call| call.choices.iter().find(|(name, _)| *name == reference));
        let chosen = choice.and_then(|(_, choice)| {
            entries.iter().find(|entry| entry.text("displayName").is_ok_and(|name| name == *choice))
        });
        let entry = chosen.or(entries.get(saved.object.or_default::<usize>("m_Value")?));
        let id =
            entry.ok_or_else(|| Diagnostic::error("no entry is selected"))?.or_default("id")?;
        self.input(case_slot(slots, id)?, self.shape(slots)?)
    }
}

fn case_slot<'a, 'n>(slots: &'n [Slot<'a>], id: i64) -> Result<&'n Slot<'a>> {
    let gone = || Diagnostic::error(format!("it lacks a slot for the entry with the id {id}"));
    slots.iter().find(|slot| !slot.is_output && slot.id == id).ok_or_else(gone)
}

/// Newer HDR colours are saved linear and mean the same in both colour spaces.
fn is_linear_color(property: Entry) -> Result<bool> {
    Ok(property.object.index("m_ColorMode")? == Some(1)
        && matches!(property.object.version()?, Some(1 | 3..)))
}
