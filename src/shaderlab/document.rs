//! One `.shader` file, read: its properties, and its passes with all that they inherit.

use std::{collections::BTreeMap, rc::Rc};

use rustc_hash::FxHashSet;

use super::{
    fixed::{FixedFunction, TexGen},
    properties, state,
    syntax::{self, Node, Rule},
};
use crate::{
    interface::{Property, RenderState, Stencil, engine::UNNAMED_GRAB},
    shader::{Language, Program},
    source::{Diagnostic, FileId, Result, Span, is_blank},
};

/// How deep blocks may nest. `Shader`, `Category`, `SubShader` and `Pass` make four.
/// `too_deep` in the grammar is one more.
const MAX_DEPTH: usize = 16;
/// How many passes, SubShaders, tags or include blocks one file may have, each.
pub(super) const MAX_BLOCKS: usize = 1024;

#[derive(Default)]
pub(super) struct Document {
    pub name: String,
    /// The `Shader` keyword.
    pub span: Span,
    pub properties: Vec<Property>,
    pub tex_gens: BTreeMap<String, TexGen>,
    pub subshaders: Vec<SubShader>,
    pub fallback: Option<Quoted>,
}

/// A string and its place.
#[derive(Clone)]
pub(super) struct Quoted {
    pub text: Rc<str>,
    pub span: Span,
}

pub(super) struct SubShader {
    /// Its keyword.
    pub span: Span,
    pub context: Context,
    pub entries: Vec<Entry>,
}

/// One thing that a SubShader draws.
pub(super) struct Entry {
    /// Its keyword, or the name after `UsePass`.
    pub span: Span,
    pub context: Context,
    pub kind: Kind,
}

pub(super) enum Kind {
    Program(Program),
    /// A program outside any `Pass`, which `#pragma surface` turns into passes.
    Surface(Program),
    FixedFunction,
    Glsl,
    Grab(String),
    Use(String),
}

/// What a block says, over what the blocks around it say.
#[derive(Clone, Default)]
pub(super) struct Context {
    pub name: Option<Rc<str>>,
    /// By name, in lower case.
    pub tags: BTreeMap<Rc<str>, Quoted>,
    pub state: RenderState,
    pub fixed: FixedFunction,
    /// Packages, each with the versions that will do.
    pub requirements: Vec<(Rc<str>, Rc<str>)>,
    /// The refusal to give if a pass with this state is converted.
    pub unsupported: Option<Diagnostic>,
    includes: Vec<(Language, Span)>,
}

impl Context {
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name).map(|value| &*value.text)
    }

    fn program(&self, language: Language, node: &Node) -> Program {
        let applies = |include: Language| include == Language::Hlsl || language == Language::Cg;
        let includes = self.includes.iter().filter(|(include, _)| applies(*include));
        let own = node.find(Rule::code).map(|code| code.span());
        let blocks = includes.map(|&(_, span)| span).chain(own).collect();
        Program { language, blocks, span: node.first().span(), surface: None }
    }
}

/// Reads a file, or gives its errors in the order of their lines.
pub(super) fn read(text: &str, file: FileId) -> Result<Document, Vec<Diagnostic>> {
    let start = Span::new(file, 0..0);
    // AssetRipper marks the placeholders that it writes for a game's compiled shaders.
    if let Some(at) = text.find("//DummyShaderTextExporter") {
        return Err(vec![syntax::compiled(Span::new(file, at..at + 2))]);
    }
    let root = syntax::parse(text, file).ok_or_else(|| vec![too_deep(start)])?;
    if root.all(Rule::scope).all(|scope| scope.first().rule() != Rule::shader_keyword) {
        let first = root.first().span().start as usize;
        let error = Diagnostic::error("expected `Shader \"Name\" {` at the start of the file");
        return Err(vec![error.at(Span::new(file, first..first))]);
    }
    let mut reader = Reader::default();
    if let Err(error) = reader.block(&root, Level::File, &Context::default(), 0) {
        reader.errors.push(error);
    }
    // Whatever stops the parser also leaves every block around it open.
    if reader.errors.is_empty() {
        reader.errors.extend(reader.unclosed);
    }
    reader.errors.sort_by_key(|error| error.labels.first().map(|label| label.span.start));
    if reader.errors.is_empty() { Ok(reader.document) } else { Err(reader.errors) }
}

fn too_deep(place: Span) -> Diagnostic {
    Diagnostic::error(format!("ShaderLab blocks nest more than {MAX_DEPTH} deep")).at(place)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    File,
    Shader,
    Category,
    SubShader,
    Pass,
    GrabPass,
}

#[derive(Default)]
struct Reader {
    document: Document,
    property_names: FxHashSet<String>,
    entries: Vec<Entry>,
    blocks: usize,
    errors: Vec<Diagnostic>,
    unclosed: Option<Diagnostic>,
}

impl Reader {
    /// Reads a block in two sweeps, since a command also applies to the passes above it.
    fn block(&mut self, node: &Node, level: Level, outer: &Context, depth: usize) -> Result<()> {
        let span = node.first().span();
        if depth > MAX_DEPTH {
            return Err(too_deep(span));
        }
        let mut context = outer.clone();
        self.each(node, |reader, child| reader.statement(child, &mut context));
        let count = context.tags.len().max(context.includes.len()).max(context.requirements.len());
        self.within_limit(count, span)?;

        let mut program = None;
        for child in node.children() {
            let keyword = child.first();
            let kind = match child.rule() {
                Rule::scope => {
                    let inner = self.inner_level(&child, level, node)?;
                    self.block(&child, inner, &context, depth + 1)?;
                    continue;
                }
                Rule::command if keyword.is("UsePass") => {
                    let name = child.find(Rule::string).unwrap_or_else(|| keyword.clone());
                    Kind::Use(name.string()?.to_owned())
                }
                Rule::program => match (keyword.text(), level) {
                    ("GLSLPROGRAM", _) => Kind::Glsl,
                    ("CGPROGRAM", Level::Pass) => {
                        Kind::Program(context.program(Language::Cg, &child))
                    }
                    ("HLSLPROGRAM", Level::Pass) => {
                        Kind::Program(context.program(Language::Hlsl, &child))
                    }
                    ("CGPROGRAM", _) => Kind::Surface(context.program(Language::Cg, &child)),
                    ("HLSLPROGRAM", _) => Kind::Surface(context.program(Language::Hlsl, &child)),
                    _ => continue,
                },
                _ => continue,
            };
            match (level, &kind, &program) {
                (Level::SubShader, ..) => {
                    let place = child.find(Rule::string).unwrap_or(keyword).span();
                    self.push(Entry { span: place, context: context.clone(), kind })?;
                }
                (Level::Pass, Kind::Program(_), Some(Kind::Program(first))) => {
                    let error = keyword.error("a pass can hold only one program");
                    return Err(error.label(first.span, "the first one"));
                }
                (Level::Pass, Kind::Glsl, Some(_)) => {}
                (Level::Pass, Kind::Glsl | Kind::Program(_), _) => program = Some(kind),
                _ => return Err(misplaced(&keyword, level, node)),
            }
        }

        let quoted = node.find(Rule::string).map(|name| name.text());
        match level {
            Level::File | Level::Category => {}
            Level::Shader => {
                self.document.name = quoted.unwrap_or_default().to_owned();
                self.document.span = span;
            }
            Level::SubShader => {
                let entries = std::mem::take(&mut self.entries);
                self.document.subshaders.push(SubShader { span, context, entries });
                self.within_limit(self.document.subshaders.len(), span)?;
            }
            Level::Pass => {
                self.push(Entry { span, context, kind: program.unwrap_or(Kind::FixedFunction) })?;
            }
            Level::GrabPass => {
                let texture = quoted.filter(|name| !name.is_empty()).unwrap_or(UNNAMED_GRAB);
                self.push(Entry { span, context, kind: Kind::Grab(texture.to_owned()) })?;
            }
        }
        let named = matches!(level, Level::Shader | Level::GrabPass);
        if let Some(extra) = node.all(Rule::string).nth(usize::from(named)) {
            self.errors.push(extra.error("expected a ShaderLab command, found a string"));
        }
        Ok(())
    }

    fn inner_level(&self, scope: &Node, level: Level, outer: &Node) -> Result<Level> {
        let keyword = scope.first();
        match (keyword.text().to_ascii_lowercase().as_str(), level) {
            ("shader", Level::File) if self.document.span == Span::default() => Ok(Level::Shader),
            ("shader", _) => Err(keyword.error("a file can hold only one `Shader`")),
            ("category", Level::Shader | Level::Category) => Ok(Level::Category),
            ("subshader", Level::Shader | Level::Category) => Ok(Level::SubShader),
            ("pass", Level::SubShader) => Ok(Level::Pass),
            ("grabpass", Level::SubShader) => Ok(Level::GrabPass),
            _ => Err(misplaced(&keyword, level, outer)),
        }
    }

    fn push(&mut self, entry: Entry) -> Result<()> {
        self.blocks += 1;
        self.within_limit(self.blocks, entry.span)?;
        self.entries.push(entry);
        Ok(())
    }

    fn within_limit(&self, count: usize, place: Span) -> Result<()> {
        if count <= MAX_BLOCKS {
            return Ok(());
        }
        let message = format!("more than {MAX_BLOCKS} passes, SubShaders, tags or include blocks");
        Err(Diagnostic::error(message).at(place))
    }

    /// Visits what stands between a block's braces, going on after errors.
    fn each(&mut self, block: &Node, mut visit: impl FnMut(&mut Self, &Node) -> Result<()>) {
        let keyword = block.first();
        // The file has no braces, and a `SetTexture` needs none.
        let mut closed = matches!(block.rule(), Rule::file | Rule::set_texture);
        for child in block.children() {
            match child.rule() {
                Rule::close => closed = true,
                // Such as a web page's footer. Whatever could be more of the shader is still an error.
                Rule::stray
                    if block.rule() == Rule::file && !child.text().contains(['{', '}', '"']) => {}
                Rule::stray => self.errors.push(child.stray(&keyword)),
                _ => {
                    if let Err(error) = visit(self, &child) {
                        self.errors.push(error);
                    }
                }
            }
        }
        if !closed {
            let message = format!("the file ends before the `}}` of this `{}`", keyword.text());
            self.unclosed = Some(keyword.error(message));
        }
    }

    /// Visits each `Name value` or `Name value, value` of a block.
    fn settings(
        &mut self,
        block: &Node,
        mut visit: impl FnMut(&Node, &Node, Option<&Node>) -> Result<()>,
    ) {
        self.each(block, |_, setting| match &setting.children().collect::<Vec<_>>()[..] {
            [name, value, rest @ ..] if setting.rule() == Rule::setting => {
                visit(name, value, rest.first())
            }
            _ => Ok(()),
        });
    }

    fn statement(&mut self, node: &Node, context: &mut Context) -> Result<()> {
        let keyword = node.first();
        match node.rule() {
            Rule::command => self.command(node, context)?,
            Rule::properties => self.each(node, Self::property),
            Rule::tags => self.each(node, |_, tag| {
                if let Some(value) = tag.children().nth(1) {
                    let name = tag.first().text().trim_matches(is_blank).to_lowercase();
                    let text = value.text().trim_matches(is_blank).into();
                    context.tags.insert(name.into(), Quoted { text, span: value.span() });
                }
                Ok(())
            }),
            Rule::requirements => self.each(node, |_, requirement| {
                if requirement.rule() == Rule::requirement {
                    let versions = requirement.children().nth(1).map_or("", |node| node.text());
                    context.requirements.push((requirement.first().text().into(), versions.into()));
                }
                Ok(())
            }),
            Rule::group if keyword.is("Stencil") => {
                let stencil = context.state.stencil.insert(Stencil::default());
                self.settings(node, |name, value, _| state::apply_stencil(stencil, name, value));
            }
            Rule::group => self.settings(node, |name, value, second| {
                context.fixed.apply_setting(&keyword, name, value, second)
            }),
            Rule::set_texture => {
                let stage = context.fixed.add_stage(node)?;
                self.settings(node, |name, value, _| stage.apply(name, value));
            }
            Rule::program => {
                let (Some(code), Some(_)) = (node.find(Rule::code), node.find(Rule::program_end))
                else {
                    let language =
                        keyword.text().trim_end_matches("PROGRAM").trim_end_matches("INCLUDE");
                    let message = format!("the file ends before the `END{language}` of this block");
                    return Err(keyword.error(message));
                };
                match keyword.text() {
                    "CGINCLUDE" => context.includes.push((Language::Cg, code.span())),
                    "HLSLINCLUDE" => context.includes.push((Language::Hlsl, code.span())),
                    _ => {}
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn command(&mut self, node: &Node, context: &mut Context) -> Result<()> {
        let keyword = node.first().text().to_ascii_lowercase();
        let Some(value) = node.children().nth(1) else { return Ok(()) };
        match keyword.as_str() {
            "name" => context.name = Some(value.string()?.into()),
            "lod" => _ = value.number()?,
            "fallback" if value.is("Off") || value.is("False") => self.document.fallback = None,
            "fallback" => {
                let name = Quoted { text: value.string()?.into(), span: value.span() };
                self.document.fallback = Some(name).filter(|name| !name.text.is_empty());
            }
            _ => match state::beyond_webgpu(&keyword, node) {
                Some(feature) => {
                    let error = node.first().error(format!("WebGPU has no {feature}"));
                    context.unsupported = Some(error.help("remove this command"));
                }
                None => {
                    state::apply(&mut context.state, &keyword, node)?;
                    context.fixed.apply(&keyword, &value, node.children().nth(2))?;
                }
            },
        }
        Ok(())
    }

    fn property(&mut self, node: &Node) -> Result<()> {
        if node.rule() != Rule::property {
            return Ok(());
        }
        let property = properties::read(node)?;
        if let Some(tex_gen) = node.find(Rule::texture).and_then(|options| TexGen::read(&options)) {
            self.document.tex_gens.insert(property.name.clone(), tex_gen);
        }
        if self.property_names.insert(property.name.clone()) {
            self.document.properties.push(property);
        }
        Ok(())
    }
}

fn misplaced(keyword: &Node, level: Level, outer: &Node) -> Diagnostic {
    let name = keyword.text();
    if level == Level::File {
        let error = keyword.error(format!("`{name}` stands outside the `Shader` block"));
        return error.help("is there a `}` too many above it?");
    }
    let error = keyword.error(format!("`{name}` cannot stand directly inside a `{level:?}`"));
    let error = error.label(outer.first().span(), "this block is still open");
    match level {
        Level::Shader | Level::Category => error.help("put it inside `SubShader { ... }`"),
        _ => error.help("is a `}` missing above it?"),
    }
}
