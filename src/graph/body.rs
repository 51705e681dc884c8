//! Turns the nodes that lead to a graph's outputs into statements, in an order that HLSL can run.
//!
//! A statement records what it reads, so that each pass prints only those it needs. A node that
//! cannot be converted becomes a statement too, and is an error only if it is printed.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{
    Context, MAX_NODES,
    file::{Carries, Graph, Node, Port, Slot},
    names::{self, Names},
    value::{Source, Type, Value},
};
use crate::source::{Diagnostic, FileId, Result};

/// A graph, or one use of a sub graph, as statements.
pub(super) struct Body<'a> {
    pub graph: &'a Graph<'a>,
    /// The name and type of each property that a sub graph reads, by its blackboard index.
    pub parameters: FxHashMap<usize, (String, Type)>,
    pub statements: Vec<Statement<'a>>,
    pub outputs: Vec<(Output, Value)>,
}

/// An input of a block, a master node or a sub graph's Output node.
#[derive(Clone)]
pub(super) struct Output {
    /// Its name in the struct that the graph's function returns.
    pub member: String,
    pub port: Port,
}

pub(super) struct Statement<'a> {
    pub node: usize,
    pub code: Code<'a>,
    pub reads: Vec<Source>,
    pub needs: Vec<Need>,
}

pub(super) enum Code<'a> {
    Text(String),
    /// Declares `result` as the case that a keyword selects, each with its `#if` condition.
    Switch {
        result: Value,
        cases: Vec<(String, Value)>,
    },
    /// Declares `name` as a sub graph's result. The arguments are by blackboard index.
    Call {
        name: String,
        body: Rc<Body<'a>>,
        arguments: FxHashMap<usize, Value>,
    },
    Failed(Diagnostic),
}

/// Something outside the function that a statement relies on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Need {
    /// Files of our library, separated by spaces.
    Library(&'static str),
    /// The author's own HLSL, which may use any keyword and any part of URP's library.
    CustomCode,
    File(FileId),
    /// An index into [`Globals::functions`](super::globals::Globals::functions).
    Function(usize),
    /// An index into [`Globals::keywords`](super::globals::Globals::keywords).
    Keyword(usize),
}

/// All that a sub graph's code depends on, so that uses which agree share a function.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Call {
    pub file: FileId,
    /// The textures and samplers given to it, by rising blackboard index.
    pub resources: Vec<(usize, String, Type)>,
    /// The properties that have an edge, if it asks.
    pub connected: Vec<usize>,
    /// Each dropdown's reference name and selected entry.
    pub choices: Vec<(String, String)>,
}

/// The size that a node's dynamic slots take.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub size: usize,
    /// Whether a matrix takes part.
    pub matrix: bool,
    /// Whether a vector is connected.
    pub vector: bool,
}

pub(super) struct Builder<'a, 'c, 's, 'p> {
    pub context: &'c mut Context<'a, 's, 'p>,
    pub graph: &'a Graph<'a>,
    /// Set for a sub graph.
    pub call: Option<&'c Call>,
    /// The node being translated.
    pub current: usize,
    pub parameters: FxHashMap<usize, (String, Type)>,
    pub names: Names,
    statements: Vec<Statement<'a>>,
    values: FxHashMap<Port, Value>,
    failed: FxHashMap<usize, Value>,
}

impl<'a, 'c, 's, 'p> Builder<'a, 'c, 's, 'p> {
    pub fn new(
        context: &'c mut Context<'a, 's, 'p>,
        graph: &'a Graph<'a>,
        call: Option<&'c Call>,
    ) -> Self {
        Self {
            context,
            graph,
            call,
            current: 0,
            parameters: FxHashMap::default(),
            names: Names::default(),
            statements: Vec::new(),
            values: FxHashMap::default(),
            failed: FxHashMap::default(),
        }
    }

    pub fn finish(mut self, outputs: &[Output]) -> Result<Body<'a>> {
        let graph = self.graph;
        let roots = outputs
            .iter()
            .filter_map(|output| graph.nodes[output.port.node].source(output.port.slot));
        for node in evaluation_order(graph, roots.map(|port| port.node))? {
            self.context.translated += 1;
            if self.context.translated > MAX_NODES {
                return Err(graph.blame(too_many_nodes()));
            }
            self.current = node;
            if let Err(error) = self.translate() {
                let value = self.fail(error);
                self.failed.insert(node, value);
            }
        }
        let mut values = Vec::new();
        let mut slots = (usize::MAX, Vec::new());
        for output in outputs {
            self.current = output.port.node;
            if slots.0 != self.current {
                slots = (
                    self.current,
                    graph
                        .slots(self.current)
                        .map_err(|error| graph.blame_node(self.current, error))?,
                );
            }
            if let Some(slot) = slots.1.iter().find(|slot| slot.id == output.port.slot) {
                let value = self.lone_input(slot).unwrap_or_else(|error| self.fail(error));
                values.push((output.clone(), value));
            }
        }
        Ok(Body {
            graph,
            parameters: self.parameters,
            statements: self.statements,
            outputs: values,
        })
    }

    /// Records that the current node is an error. A scalar stands in, as it changes no node's width.
    fn fail(&mut self, error: Diagnostic) -> Value {
        // Reading the inputs makes a fault upstream, which may have caused this one, come first.
        let inputs = self.node().edges.iter().filter_map(|(_, port)| self.produced(*port)?.source);
        let error = self.graph.blame_node(self.current, error);
        let index = self.push(Code::Failed(error), inputs.collect(), Vec::new());
        Value {
            text: "0.0".into(),
            ty: Type::Vector(1),
            source: Some(Source::Statement { index, result: 0 }),
        }
    }

    pub fn node(&self) -> &'a Node<'a> {
        &self.graph.nodes[self.current]
    }

    pub fn push(&mut self, code: Code<'a>, reads: Vec<Source>, needs: Vec<Need>) -> usize {
        self.statements.push(Statement { node: self.current, code, reads, needs });
        self.statements.len() - 1
    }

    /// A new variable's name, from the author's words.
    pub fn variable(&mut self, title: &str) -> String {
        self.names.numbered(&names::snake_case(title), Some(&self.context.globals.names))
    }

    /// Stores an expression in a new variable.
    pub fn declare(
        &mut self,
        title: &str,
        ty: Type,
        expression: &str,
        reads: Vec<Source>,
        needs: Vec<Need>,
    ) -> Value {
        let text = self.variable(title);
        let index = self.push(Code::Text(format!("{ty} {text} = {expression};")), reads, needs);
        Value { text, ty, source: Some(Source::Statement { index, result: 0 }) }
    }

    /// Gives an output slot of the current node its value.
    pub fn set(&mut self, slot: i64, mut value: Value) {
        // Conversions wrap a value's text, which must not grow along a chain of nodes.
        if value.text.len() > 100 && !value.ty.is_resource() {
            let title = self.graph.title(self.current);
            value = self.declare(
                &title,
                value.ty,
                &value.text,
                Vec::from_iter(value.source),
                Vec::new(),
            );
        }
        self.values.insert(Port { node: self.current, slot }, value);
    }

    /// Gives the current node's only output its value.
    pub fn set_only(&mut self, slots: &[Slot], value: Value) {
        if let Some(slot) = slots.iter().find(|slot| slot.is_output) {
            self.set(slot.id, value);
        }
    }

    fn produced(&self, port: Port) -> Option<&Value> {
        self.failed.get(&port.node).or(self.values.get(&port))
    }

    /// What arrives at an input of the current node, before any conversion.
    pub fn connected(&self, slot: &Slot) -> Result<Option<&Value>> {
        let Some(port) = self.node().source(slot.id) else { return Ok(None) };
        let gone = || {
            let error = Diagnostic::error(format!("it has no output with the id {}", port.slot));
            self.graph.blame_node(port.node, error)
        };
        self.produced(port).map(Some).ok_or_else(gone)
    }

    /// Dynamic slots take the size of the smallest matrix, else that of the narrowest vector.
    pub fn shape(&self, slots: &[Slot]) -> Result<Shape> {
        let (mut width, mut size, mut vector, mut wants_matrix) = (None, None, false, false);
        let narrowest = |known: Option<usize>, other: usize| {
            Some(known.map_or(other, |known| known.min(other)))
        };
        for slot in slots.iter().filter(|slot| !slot.is_output) {
            let carries = slot.carries()?;
            wants_matrix |= carries == Carries::AnyMatrix;
            if matches!(carries, Carries::Fixed(_)) {
                continue;
            }
            match self.connected(slot)?.map(|value| value.ty) {
                Some(Type::Matrix(other)) => size = narrowest(size, other),
                Some(Type::Vector(other @ 2..)) => {
                    (width, vector) = (narrowest(width, other), true)
                }
                Some(_) => vector = true,
                None => {}
            }
        }
        let size = size.or(wants_matrix.then_some(2));
        Ok(Shape { size: size.or(width).unwrap_or(1), matrix: size.is_some(), vector })
    }

    pub fn slot_type(&self, slot: &Slot, shape: Shape) -> Result<Type> {
        let matrix = match slot.carries()? {
            Carries::Fixed(ty) => return Ok(ty),
            Carries::AnyVector => false,
            Carries::AnyMatrix => true,
            Carries::AnyValue if slot.is_output => shape.matrix && !shape.vector,
            Carries::AnyValue => self
                .connected(slot)?
                .map_or(shape.matrix, |value| matches!(value.ty, Type::Matrix(_))),
        };
        Ok(if matrix { Type::Matrix(shape.size) } else { Type::Vector(shape.size) })
    }

    /// The value of an input of the current node, in the slot's type.
    pub fn input(&mut self, slot: &Slot<'a>, shape: Shape) -> Result<Value> {
        let ty = self.slot_type(slot, shape)?;
        match self.connected(slot)? {
            Some(value) => value.clone(),
            None => self.unconnected(slot, ty)?,
        }
        .convert(ty)
    }

    /// The value of an input whose width does not depend on the node's other inputs.
    pub fn lone_input(&mut self, slot: &Slot<'a>) -> Result<Value> {
        let shape = self.shape(std::slice::from_ref(slot))?;
        self.input(slot, shape)
    }
}

pub(super) fn too_many_nodes() -> Diagnostic {
    Diagnostic::error(format!(
        "the graph has more than {MAX_NODES} nodes, counting each use of a sub graph"
    ))
}

/// The nodes that lead to `roots`, each after its inputs. A loop, since chains can be very long.
fn evaluation_order(graph: &Graph, roots: impl Iterator<Item = usize>) -> Result<Vec<usize>> {
    let mut order = Vec::new();
    let mut finished = FxHashMap::default();
    let mut path: Vec<(usize, usize)> = Vec::new();
    for root in roots {
        let mut next = Some(root);
        loop {
            if let Some(node) = next {
                match finished.get(&node) {
                    Some(true) => {}
                    Some(false) => return Err(cycle(graph, node, &path)),
                    None => {
                        finished.insert(node, false);
                        path.push((node, 0));
                    }
                }
            }
            let Some((node, edge)) = path.last_mut() else { break };
            next = graph.nodes[*node].edges.get(*edge).map(|(_, port)| port.node);
            *edge += 1;
            if next.is_none() {
                finished.insert(*node, true);
                order.push(*node);
                path.pop();
            }
        }
    }
    Ok(order)
}

fn cycle(graph: &Graph, node: usize, path: &[(usize, usize)]) -> Diagnostic {
    let others = path.iter().rev().take_while(|(other, _)| *other != node);
    let through: String =
        others.take(8).map(|(other, _)| format!(", then `{}`", graph.title(*other))).collect();
    let error =
        Diagnostic::error(format!("it is part of a cycle: `{}`{through}", graph.title(node)));
    graph.blame_node(node, error.help("remove one of the edges between these nodes"))
}
