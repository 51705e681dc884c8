//! `.mat` files: which shader they use, and the values that they save.

use std::{
    collections::BTreeMap,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use super::{
    paths, stock,
    yaml::{self, Node},
};
use crate::{
    session::Session,
    source::{Diagnostic, FileId, Origin, Result, Span, shown},
};

/// The longest chain of material variants.
const MAX_PARENTS: usize = 32;

/// Where a shader's text comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ShaderSource {
    /// A `.shader` or `.shadergraph` file.
    File(PathBuf),
    /// Our stand-in for the Unity shader with this name.
    StandIn(&'static str),
}

/// All that a material saves, including what earlier shaders left in it.
#[derive(Clone, Debug)]
pub(crate) struct Material {
    pub path: PathBuf,
    /// Its own file and those of its parents.
    pub files: Vec<PathBuf>,
    pub shader: ShaderSource,
    pub(super) floats: BTreeMap<String, f32>,
    pub(super) integers: BTreeMap<String, f32>,
    pub(super) vectors: BTreeMap<String, [f32; 4]>,
    pub(super) textures: BTreeMap<String, Slot>,
    pub(super) keywords: Vec<String>,
    pub(super) queue: Option<i32>,
    pub(super) disabled_passes: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub guid: Option<String>,
    pub tiling_and_offset: [f32; 4],
}

/// Opens a `.mat` file, which Unity may have saved in its binary format.
pub(crate) fn open(session: &mut Session, path: &Path) -> Result<FileId> {
    match session.project.read(path) {
        Ok(text) => Ok(session.sources.add(path, text, Origin::User)),
        Err(error) if error.kind() == ErrorKind::InvalidData => Err(Diagnostic::error(format!(
            "{} is saved in Unity's binary format",
            shown(path)
        ))
        .help(
            "in Unity, set Edit > Project Settings > Editor > Asset Serialization to Force Text",
        )),
        Err(error) => Err(Diagnostic::error(format!("cannot read {}: {error}", shown(path)))),
    }
}

impl Material {
    pub fn read(session: &mut Session, file: FileId) -> Result<Self> {
        Self::read_variant(session, file, 0)
    }

    fn read_variant(session: &mut Session, file: FileId, depth: usize) -> Result<Self> {
        let source = session.sources.file(file).clone();
        let incomplete = |what: &str| {
            Diagnostic::error(format!("{} has no `{what}`", shown(&source.path)))
                .help("it is cut short, or is not a Unity material")
        };
        let node =
            yaml::object(&source.text, file, "Material")?.ok_or_else(|| incomplete("Material:"))?;
        let shader = node.get("m_Shader").ok_or_else(|| incomplete("m_Shader"))?;
        let saved = node.get("m_SavedProperties").ok_or_else(|| incomplete("m_SavedProperties"))?;
        // Unity writes it last, even when it is empty.
        saved.get("m_Colors").ok_or_else(|| incomplete("m_Colors"))?;

        let mut material =
            match node.get("m_Parent").and_then(|parent| Some((guid(parent)?, parent.span))) {
                Some((guid, span)) => Self::read_parent(session, &guid, span, depth)?,
                None => Self::new(find_shader(session, shader)?),
            };
        material.path = source.path.clone();
        material.files.push(source.path.clone());
        material.apply(&node, saved)?;
        Ok(material)
    }

    fn read_parent(session: &mut Session, guid: &str, span: Span, depth: usize) -> Result<Self> {
        if depth == MAX_PARENTS {
            let message =
                format!("this variant's parents form a loop, or are more than {MAX_PARENTS}");
            return Err(Diagnostic::error(message).at(span));
        }
        let path = session.project.find_guid(guid).filter(|path| paths::has_extension(path, "mat"));
        let path = path.ok_or_else(|| {
            Diagnostic::error("this variant's parent is not a `.mat` file of the project")
                .at(span)
                .help("in Unity, choose Flatten Material Variant in the material's menu")
        })?;
        let file = open(session, &path)?;
        Self::read_variant(session, file, depth + 1)
    }

    fn new(shader: ShaderSource) -> Self {
        Self {
            path: PathBuf::new(),
            files: Vec::new(),
            shader,
            floats: BTreeMap::new(),
            integers: BTreeMap::new(),
            vectors: BTreeMap::new(),
            textures: BTreeMap::new(),
            keywords: Vec::new(),
            queue: None,
            disabled_passes: Vec::new(),
        }
    }

    /// Lays a file's values over its parent's. Every file saves its keywords and passes in full.
    fn apply(&mut self, node: &Node, saved: &Node) -> Result<()> {
        for (name, value) in entries(saved, "m_Floats") {
            self.floats.insert(name.to_owned(), number(value)?);
        }
        for (name, value) in entries(saved, "m_Ints") {
            self.integers.insert(name.to_owned(), number(value)?);
        }
        for (name, value) in entries(saved, "m_Colors") {
            self.vectors.insert(name.to_owned(), numbers(value, [&["r"], &["g"], &["b"], &["a"]])?);
        }
        for (name, value) in entries(saved, "m_TexEnvs") {
            let tiling_and_offset = numbers(
                value,
                [&["m_Scale", "x"], &["m_Scale", "y"], &["m_Offset", "x"], &["m_Offset", "y"]],
            )?;
            let guid = value.get("m_Texture").and_then(guid);
            self.textures.insert(name.to_owned(), Slot { guid, tiling_and_offset });
        }
        // Unity sorts keywords into valid and invalid again whenever the shader changes.
        self.keywords = ["m_ShaderKeywords", "m_ValidKeywords", "m_InvalidKeywords"]
            .iter()
            .flat_map(|key| words(node, key))
            .collect();
        self.keywords.sort();
        self.keywords.dedup();
        self.disabled_passes = words(node, "disabledShaderPasses").collect();
        self.queue =
            node.number_at(&["m_CustomRenderQueue"])?.filter(|queue| *queue >= 0).or(self.queue);
        Ok(())
    }
}

fn find_shader(session: &mut Session, reference: &Node) -> Result<ShaderSource> {
    let error = |message: &str| Diagnostic::error(message).at(reference.span);
    let guid = guid(reference).ok_or_else(|| error("this material has no shader"))?;
    let file_id = reference.number_at(&["fileID"])?.unwrap_or(0);
    if let Some(name) = stock::shader_name(&guid, file_id) {
        return match crate::shaderlab::open_stand_in(session, name).is_some() {
            true => Ok(ShaderSource::StandIn(name)),
            false => {
                Err(error(&format!("there is no stand-in for Unity's shader `{name}`"))
                    .help(OWN_COPY))
            }
        };
    }
    if stock::is_built_in(&guid) {
        return Err(
            error("there is no stand-in for this built-in shader of Unity's").help(OWN_COPY)
        );
    }
    let path = session.project.find_guid(&guid).ok_or_else(|| {
        error("this material's shader is not in the project").help(
            "no `.meta` file has this GUID: copy the shader with its `.meta` file into the project, \
             or name the project's folder with `--project`",
        )
    })?;
    match paths::has_extension(&path, "shader") || paths::has_extension(&path, "shadergraph") {
        true => Ok(ShaderSource::File(path)),
        false => Err(error(&format!(
            "this material's shader, {}, is neither a `.shader` nor a `.shadergraph`",
            shown(&path)
        ))),
    }
}

const OWN_COPY: &str = "give the material another shader, or one whose source is in the project";

/// The GUID of the asset that a reference points to, unless it points to none.
fn guid(reference: &Node) -> Option<String> {
    let is_set = reference.get("fileID").is_some_and(|id| id.text != "0");
    reference.get("guid").filter(|_| is_set).map(|guid| guid.text.to_ascii_lowercase())
}

/// A list of saved properties: `- name: value`, or in older files `first` and `second` pairs.
fn entries<'a>(saved: &'a Node, list: &str) -> impl Iterator<Item = (&'a str, &'a Node)> {
    let entries = saved.get(list).into_iter().flat_map(|list| &list.children);
    entries.filter_map(|(key, entry)| match (entry.at(&["first", "name"]), entry.get("second")) {
        (Some(name), Some(value)) => Some((name.text.as_str(), value)),
        _ if key.is_empty() => entry.children.first().map(|(name, value)| (name.as_str(), value)),
        _ => Some((key.as_str(), entry)),
    })
}

/// Words saved as a list or as one line.
fn words<'a>(node: &'a Node, key: &str) -> impl Iterator<Item = String> + use<'a> {
    let nodes = node.get(key).into_iter().flat_map(|node| node.items().chain([node]));
    nodes.flat_map(|node| node.text.split_whitespace()).map(String::from)
}

/// JSON and WGSL have only finite numbers, and Unity saves `Infinity` for a fade that is unused.
fn number(node: &Node) -> Result<f32> {
    let value: f32 = node.number()?;
    Ok(if value.is_nan() { 0.0 } else { value.clamp(f32::MIN, f32::MAX) })
}

fn numbers(node: &Node, components: [&[&str]; 4]) -> Result<[f32; 4]> {
    let mut values = [0.0; 4];
    for (value, keys) in values.iter_mut().zip(components) {
        let missing =
            || Diagnostic::error(format!("this value has no `{}`", keys.join("."))).at(node.span);
        *value = number(node.at(keys).ok_or_else(missing)?)?;
    }
    Ok(values)
}
