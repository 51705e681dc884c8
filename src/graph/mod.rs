//! The Shader Graph front end: a `.shadergraph` file becomes HLSL passes.
//!
//! 1. [`mod@file`] reads either file format into nodes and edges.
//! 2. [`body`] turns the nodes that lead to the target's blocks into statements. Most nodes are a
//!    formula in `nodes.txt`; the few that need more are in [`node`].
//! 3. [`function`] prints the statements that one stage of one pass needs.
//! 4. [`pass`] wraps those functions in a vertex and a fragment shader for the [`target`].

mod body;
mod catalog;
mod file;
mod function;
mod geometry;
mod globals;
mod names;
mod node;
mod pass;
mod target;
mod value;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::{
    body::{Body, Builder, Call},
    file::{Graph, Storage},
    globals::Globals,
    target::Target,
};
use crate::{
    interface::Pipeline,
    session::Session,
    shader::Shader,
    source::{FileId, Result},
};

/// How deep sub graphs may nest.
const MAX_DEPTH: usize = 32;
/// How many nodes a graph may have, counting a sub graph's at each use.
const MAX_NODES: usize = 250_000;
/// How many slots one node may have.
const MAX_SLOTS: usize = 256;

/// What a graph and its sub graphs share while they are translated.
struct Context<'a, 's, 'p> {
    session: &'s mut Session<'p>,
    storage: &'a Storage<'a>,
    globals: Globals,
    sub_graphs: FxHashMap<String, &'a Graph<'a>>,
    bodies: FxHashMap<Call, Rc<Body<'a>>>,
    /// The graphs being translated, the outermost first.
    open: Vec<FileId>,
    translated: usize,
}

/// Reads the graph in `file`, with its sub graphs, and writes its passes.
pub(crate) fn load(session: &mut Session, file: FileId) -> Result<Shader> {
    let storage = Storage::default();
    let graph = Graph::read(&storage, &session.sources, file)?;
    let target = Target::read(graph).map_err(|error| graph.blame(error))?;
    let mut context = Context {
        session,
        storage: &storage,
        globals: Globals::new(graph, &target)?,
        sub_graphs: FxHashMap::default(),
        bodies: FxHashMap::default(),
        open: vec![file],
        translated: 0,
    };
    let body = Builder::new(&mut context, graph, None).finish(&target.blocks)?;

    let Context { session, mut globals, .. } = context;
    let passes = pass::write(session, &target, &body, &globals)?;
    globals.properties.extend(target.properties());
    let folder = graph.root.text("m_Path").map_err(|error| graph.blame(error))?;
    let folder = if folder.is_empty() { "Shader Graphs" } else { &folder };
    Ok(Shader {
        name: format!("{folder}/{}", graph.stem),
        pipeline: Pipeline::Universal,
        queue: target.queue(),
        tags: target.tags(),
        properties: globals.properties,
        passes,
        left_out: Vec::new(),
    })
}
