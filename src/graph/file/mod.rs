//! Reads both graph file formats into one list of nodes and edges.
//!
//! Since Unity 2020.2 a file is a series of JSON objects that refer to each other by id. Before
//! that it was one object, whose parts were each saved as JSON inside a string.

mod object;
mod slot;

use std::{borrow::Cow, sync::Arc};

use rustc_hash::FxHashMap;
use serde::Deserialize;
use typed_arena::Arena;

pub(super) use self::{
    object::{Object, unknown_setting},
    slot::{Carries, Slot},
};
use super::MAX_SLOTS;
use crate::source::{Diagnostic, FileId, Result, SourceFile, Sources, Span, is_blank};

/// Owns everything that graphs borrow.
#[derive(Default)]
pub(super) struct Storage<'a> {
    files: Arena<Arc<SourceFile>>,
    texts: Arena<String>,
    objects: Arena<Object<'a>>,
    graphs: Arena<Graph<'a>>,
}

pub(super) struct Graph<'a> {
    pub file: FileId,
    /// The file's name, for messages.
    pub name: Cow<'a, str>,
    pub stem: Cow<'a, str>,
    pub root: &'a Object<'a>,
    pub nodes: Vec<Node<'a>>,
    /// The blackboard: properties, then keywords and dropdowns.
    pub inputs: Vec<Entry<'a>>,
    input_by_id: FxHashMap<&'a str, usize>,
    group_titles: FxHashMap<&'a str, Cow<'a, str>>,
    objects: FxHashMap<&'a str, &'a Object<'a>>,
    text: &'a str,
    storage: &'a Storage<'a>,
}

/// A saved object with its type.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    /// The last part of its type's name.
    pub kind: &'a str,
    pub object: &'a Object<'a>,
}

pub(super) struct Node<'a> {
    /// Its type without `Node`, such as `Multiply`.
    pub kind: &'a str,
    pub object: &'a Object<'a>,
    /// For each connected input slot, where its value comes from.
    pub edges: Vec<(i64, Port)>,
}

/// One slot of one node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Port {
    pub node: usize,
    pub slot: i64,
}

/// How an object lists another: by id in the new format, in place in the old one.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Link<'a> {
    #[serde(rename = "m_Id")]
    id: &'a str,
    #[serde(rename = "typeInfo", borrow)]
    saved_type: SavedType<'a>,
    #[serde(rename = "JSONnodeData")]
    json: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SavedType<'a> {
    #[serde(rename = "fullName")]
    name: &'a str,
}

#[derive(Deserialize)]
struct Edge<'a> {
    #[serde(rename = "m_OutputSlot", borrow)]
    from: End<'a>,
    #[serde(rename = "m_InputSlot", borrow)]
    to: End<'a>,
}

#[derive(Deserialize)]
struct End<'a> {
    #[serde(rename = "m_SlotId")]
    slot: i64,
    #[serde(rename = "m_Node", borrow)]
    node: Option<Link<'a>>,
    #[serde(rename = "m_NodeGUIDSerialized", default)]
    guid: &'a str,
}

impl<'a> Graph<'a> {
    pub fn read(storage: &'a Storage<'a>, sources: &Sources, file: FileId) -> Result<&'a Self> {
        let source: &'a SourceFile = storage.files.alloc(sources.file(file).clone());
        let name = source.path.file_name().unwrap_or_default().to_string_lossy();
        let mut text: &'a str = &source.text;
        let objects = parse(text).or_else(|_| {
            text = storage.texts.alloc(with_finite_numbers(text));
            parse(text)
        });
        let objects: &'a [Object] = storage.objects.alloc_extend(objects.map_err(|error| {
            Diagnostic::error(format!("{name} is not a complete Shader Graph file"))
                .label(position(file, text, &error), error.to_string())
        })?);
        let has_nodes =
            |root: &&Object| root.raw("m_Nodes").or(root.raw("m_SerializableNodes")).is_some();
        let Some(root) = objects.first().filter(has_nodes) else {
            return Err(Diagnostic::error(format!(
                "{name} is not a Shader Graph: it lists no nodes"
            ))
            .at(Span::new(file, 0..0)));
        };
        let mut graph = Self {
            file,
            name,
            stem: source.path.file_stem().unwrap_or_default().to_string_lossy(),
            root,
            nodes: Vec::new(),
            inputs: Vec::new(),
            input_by_id: FxHashMap::default(),
            group_titles: FxHashMap::default(),
            objects: FxHashMap::default(),
            text,
            storage,
        };
        graph.link(objects).map_err(|error| graph.blame(error))?;
        Ok(storage.graphs.alloc(graph))
    }

    fn link(&mut self, objects: &'a [Object<'a>]) -> Result<()> {
        self.objects.reserve(objects.len());
        for object in objects {
            self.objects.extend(object.get::<&str>("m_ObjectId")?.map(|id| (id, object)));
        }
        let root = self.root;
        for key in [
            "m_Properties",
            "m_SerializedProperties",
            "m_Keywords",
            "m_SerializedKeywords",
            "m_Dropdowns",
        ] {
            for input in self.list(root, key)? {
                let id = input.object.get("m_ObjectId")?.map_or_else(|| input.guid(), Ok)?;
                self.input_by_id.insert(id, self.inputs.len());
                self.inputs.push(input);
            }
        }
        let listed = self.list(root, "m_GroupDatas")?;
        let inline: Vec<Object> = root.or_default("m_Groups")?;
        for group in listed.iter().map(|entry| entry.object).chain(&inline) {
            self.group_titles.insert(id_of(group)?, group.text("m_Title")?);
        }

        let mut node_by_id = FxHashMap::default();
        for key in ["m_Nodes", "m_SerializableNodes"] {
            for Entry { kind, object } in self.list(root, key)? {
                node_by_id.insert(id_of(object)?, self.nodes.len());
                let kind = kind.strip_suffix("Node").unwrap_or(kind);
                self.nodes.push(Node { kind, object, edges: Vec::new() });
            }
        }
        let mut edges: Vec<Edge> = root.or_default("m_Edges")?;
        for link in root.or_default::<Vec<Link>>("m_SerializableEdges")? {
            let json = self.storage.texts.alloc(link.json.unwrap_or_default());
            let damaged = |error| Diagnostic::error(format!("an edge is damaged: {error}"));
            edges.push(serde_json::from_str(json).map_err(damaged)?);
        }
        for Edge { from, to } in edges {
            let port = |end: End| {
                let id = end.node.map_or(end.guid, |link| link.id);
                let node = *node_by_id.get(id).ok_or_else(|| missing(id))?;
                Ok::<_, Diagnostic>(Port { node, slot: end.slot })
            };
            let (from, to) = (port(from)?, port(to)?);
            self.nodes[to.node].edges.push((to.slot, from));
        }
        Ok(())
    }

    /// The objects that `owner` lists under `key`.
    pub fn list(&self, owner: &Object<'a>, key: &str) -> Result<Vec<Entry<'a>>> {
        owner.or_default::<Vec<Link>>(key)?.into_iter().map(|link| self.follow(link)).collect()
    }

    /// The object that `owner` refers to under `key`.
    pub fn linked(&self, owner: &Object<'a>, key: &str) -> Result<Entry<'a>> {
        self.follow(owner.or_default(key)?)
    }

    fn follow(&self, link: Link<'a>) -> Result<Entry<'a>> {
        let (object, full_name): (&'a Object, _) = match link.json {
            Some(json) => {
                let object = Object::parse(self.storage.texts.alloc(json))?;
                (self.storage.objects.alloc(object), link.saved_type.name)
            }
            None => {
                let object = *self.objects.get(link.id).ok_or_else(|| missing(link.id))?;
                (object, object.or_default("m_Type")?)
            }
        };
        Ok(Entry { kind: full_name.rsplit('.').next().unwrap_or(full_name), object })
    }

    pub fn slots(&self, node: usize) -> Result<Vec<Slot<'a>>> {
        let Node { object, edges, .. } = &self.nodes[node];
        let key = if object.raw("m_Slots").is_some() { "m_Slots" } else { "m_SerializableSlots" };
        let slots = self.list(object, key)?;
        if slots.len().max(edges.len()) > MAX_SLOTS {
            return Err(Diagnostic::error(format!("it has more than {MAX_SLOTS} slots")));
        }
        slots.into_iter().map(Slot::new).collect()
    }

    /// Which of [`Self::inputs`] a Property, Keyword or Dropdown node stands for.
    pub fn input_of(&self, node: &Node<'a>) -> Result<usize> {
        let key = format!("m_{}", node.kind);
        let id = match node.object.get::<Link>(&key)? {
            Some(link) => link.id,
            None => node.object.or_default(&format!("{key}GuidSerialized"))?,
        };
        let gone = || Diagnostic::error("what it stands for is no longer on the blackboard");
        self.input_by_id.get(id).copied().ok_or_else(gone)
    }

    /// The title of the group that the author put a node in.
    pub fn group_title(&self, node: usize) -> Option<&str> {
        let object = self.nodes[node].object;
        let link = object.get::<Link>("m_Group").ok()?;
        let id = link.map(|link| link.id).or(object.get("m_GroupGuidSerialized").ok()?)?;
        self.group_titles.get(id).map(|title| &**title)
    }

    /// The node's name in the editor.
    pub fn title(&self, node: usize) -> Cow<'a, str> {
        let Node { kind, object, .. } = self.nodes[node];
        object.text("m_Name").ok().filter(|name| !name.is_empty()).unwrap_or(kind.into())
    }

    /// What messages call a node.
    pub fn describe(&self, node: usize) -> String {
        format!("node `{}` of {}", self.title(node), self.name)
    }

    /// Where an object's type is written; `kind` must come from this graph.
    pub fn span(&self, kind: &str) -> Span {
        let start = kind.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        Span::new(self.file, if start < self.text.len() { start..start + kind.len() } else { 0..0 })
    }

    /// Makes a message say that it is about this graph.
    pub fn blame(&self, mut error: Diagnostic) -> Diagnostic {
        if error.labels.is_empty() {
            error = error.at(Span::new(self.file, 0..0));
            error.message = format!("{}: {}", self.name, error.message);
        }
        error
    }

    /// Makes a message say that it is about this node, unless it already has a place.
    pub fn blame_node(&self, node: usize, mut error: Diagnostic) -> Diagnostic {
        if error.labels.is_empty() {
            error.message = format!("{}: {}", self.describe(node), error.message);
            error = error.at(self.span(self.nodes[node].kind));
        }
        error
    }
}

impl Node<'_> {
    pub fn source(&self, slot: i64) -> Option<Port> {
        self.edges.iter().find(|(input, _)| *input == slot).map(|(_, port)| *port)
    }
}

impl<'a> Entry<'a> {
    /// The GUID of a blackboard entry.
    pub fn guid(&self) -> Result<&'a str> {
        self.object.child("m_Guid")?.or_default("m_GuidSerialized")
    }
}

pub(super) fn id_of<'a>(object: &Object<'a>) -> Result<&'a str> {
    object.get("m_ObjectId")?.map_or_else(|| object.or_default("m_GuidSerialized"), Ok)
}

fn missing(id: &str) -> Diagnostic {
    Diagnostic::error(format!("the object `{id}` is referred to, but is not in the file"))
}

fn parse(text: &str) -> serde_json::Result<Vec<Object<'_>>> {
    serde_json::Deserializer::from_str(text.trim_start_matches(is_blank)).into_iter().collect()
}

/// Unity saves these words, which are not JSON, for editor positions. Offsets stay as they are.
fn with_finite_numbers(text: &str) -> String {
    text.replace(": Infinity", ": 3.4e38  ")
        .replace(": -Infinity", ": -3.4e38  ")
        .replace(": NaN", ": 0  ")
}

fn position(file: FileId, text: &str, error: &serde_json::Error) -> Span {
    let json = text.trim_start_matches(is_blank);
    let lines: usize =
        json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = text.len() - json.len() + lines + error.column().saturating_sub(1);
    let offset = text.floor_char_boundary(offset);
    Span::new(file, offset..offset)
}
