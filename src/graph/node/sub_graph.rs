//! Sub graphs, which become functions: each is translated once, however often it is used.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::{
    graph::{
        MAX_DEPTH,
        body::{Body, Builder, Call, Code, Output},
        file::{Graph, Port, Slot},
        globals,
        names::{self, Names},
        value::{Source, Value},
    },
    source::{Diagnostic, Result},
};

impl<'a> Builder<'a, '_, '_, '_> {
    pub(super) fn sub_graph(&mut self, slots: &[Slot<'a>]) -> Result<()> {
        let node = self.node();
        let graph = self.find_sub_graph()?;
        let dropdowns: Vec<String> = node.object.or_default("m_Dropdowns")?;
        let selected: Vec<String> = node.object.or_default("m_DropdownSelectedEntries")?;
        let mut call = Call {
            file: graph.file,
            choices: dropdowns.into_iter().zip(selected).collect(),
            ..Call::default()
        };

        let guids: Vec<&str> = node.object.or_default("m_PropertyGuids")?;
        let ids: Vec<i64> = node.object.or_default("m_PropertyIds")?;
        let slot_ids: FxHashMap<_, _> = guids.into_iter().zip(ids).collect();
        let mut arguments = FxHashMap::default();
        for (index, &property) in
            graph.inputs.iter().enumerate().filter(|(_, input)| input.kind.ends_with("Property"))
        {
            self.context.translated += 1;
            let guid = property.guid()?;
            let id = slot_ids.get(guid).copied().unwrap_or_else(|| early_slot_id(guid));
            let value = match slots.iter().find(|slot| !slot.is_output && slot.id == id) {
                Some(slot) => self.lone_input(slot)?,
                // The property was added after the calling graph was last saved.
                None => self.property_default(property)?,
            };
            let value = value.convert(globals::property_type(property)?)?;
            if node.source(id).is_some() && property.object.or_default("m_UseCustomSlotLabel")? {
                call.connected.push(index);
            }
            if value.ty.is_resource() {
                call.resources.push((index, value.text, value.ty));
            } else {
                arguments.insert(index, value);
            }
        }

        let body = self.body(graph, call)?;
        let name = self.variable(&graph.stem);
        let code = Code::Call { name: name.clone(), body: body.clone(), arguments };
        let index = self.push(code, Vec::new(), Vec::new());
        for (result, (output, value)) in body.outputs.iter().enumerate() {
            let text = match &body.outputs[..] {
                _ if value.ty.is_resource() => {
                    self.set(output.port.slot, value.clone());
                    continue;
                }
                [_] => name.clone(),
                _ => format!("{name}.{}", output.member),
            };
            self.set(
                output.port.slot,
                Value { text, ty: value.ty, source: Some(Source::Statement { index, result }) },
            );
        }
        Ok(())
    }

    fn find_sub_graph(&mut self) -> Result<&'a Graph<'a>> {
        let guid = self.node().object.asset("m_SerializedSubGraph")?;
        let guid = guid.ok_or_else(|| Diagnostic::error("no sub graph is assigned to it"))?;
        let context = &mut *self.context;
        if let Some(graph) = context.sub_graphs.get(&guid) {
            return Ok(graph);
        }
        let path = context.session.project.find_guid(&guid).ok_or_else(|| {
            Diagnostic::error(format!("its sub graph, with the GUID {guid}, is not in the project"))
                .help("copy the .shadersubgraph file and its .meta file into the project, or name the project with --project")
        })?;
        let file = context.session.open(&path)?;
        let graph = Graph::read(context.storage, &context.session.sources, file)?;
        context.sub_graphs.insert(guid, graph);
        Ok(graph)
    }

    fn body(&mut self, graph: &'a Graph<'a>, call: Call) -> Result<Rc<Body<'a>>> {
        if self.context.open.contains(&graph.file) {
            return Err(Diagnostic::error(format!("the sub graph {} contains itself", graph.name)));
        }
        if let Some(body) = self.context.bodies.get(&call) {
            return Ok(body.clone());
        }
        if self.context.open.len() > MAX_DEPTH {
            return Err(Diagnostic::error(format!(
                "sub graphs are nested more than {MAX_DEPTH} deep"
            )));
        }
        // Custom functions may test a keyword that no node stands for.
        for &keyword in graph.inputs.iter().filter(|input| input.kind == "ShaderKeyword") {
            self.context.globals.keyword(keyword).map_err(|error| graph.blame(error))?;
        }
        let outputs = outputs(graph).map_err(|error| graph.blame(error))?;
        self.context.open.push(graph.file);
        let body = Builder::new(self.context, graph, Some(&call)).finish(&outputs);
        self.context.open.pop();
        let body = Rc::new(body?);
        self.context.bodies.insert(call, body.clone());
        Ok(body)
    }
}

fn outputs(graph: &Graph) -> Result<Vec<Output>> {
    let node = graph.nodes.iter().position(|node| node.kind == "SubGraphOutput");
    let node =
        node.ok_or_else(|| Diagnostic::error("it is used as a sub graph, but has no Output node"))?;
    let mut members = Names::default();
    let output = |slot: Slot| {
        let name = names::snake_case(&slot.name);
        let member = members.plain(&format!("out_{}", name.trim_start_matches("out_")), None);
        Output { member, port: Port { node, slot: slot.id } }
    };
    Ok(graph.slots(node)?.into_iter().map(output).collect())
}

/// Before nodes listed their slots' ids, an id was the exclusive or of the GUID's four words.
fn early_slot_id(guid: &str) -> i64 {
    let bits = u128::from_str_radix(&guid.replace('-', ""), 16).unwrap_or_default();
    i64::from((bits ^ bits >> 32 ^ bits >> 64 ^ bits >> 96) as i32)
}
