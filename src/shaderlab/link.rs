//! The passes of a SubShader, with those that `UsePass` and `Fallback` take from other shaders.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{
    choice,
    document::{self, Document, Entry, Kind, MAX_BLOCKS, Quoted, SubShader},
    fixed, roles, stand_in, surface,
};
use crate::{
    interface::RenderState,
    session::Session,
    shader::Program,
    source::{Diagnostic, FileId, Origin, Result},
};

/// How many shaders a chain of `UsePass` or `Fallback` may pass through.
pub(super) const MAX_CHAIN: usize = 32;

/// Unity's pink error shaders, which lend nothing. Knowing them saves a search of the project.
const ERROR_SHADERS: [&str; 4] = [
    "Hidden/InternalErrorShader",
    "Hidden/Core/FallbackError",
    "Hidden/Shader Graph/FallbackError",
    "Hidden/Universal Render Pipeline/FallbackError",
];

/// A pass whose role is still open.
pub(super) struct Draft {
    /// The file that it was written in.
    pub document: Rc<Document>,
    /// The indices of its SubShader and entry there.
    place: (usize, usize),
    pub name: Option<String>,
    /// Empty if it has no such tag.
    pub light_mode: String,
    pub state: RenderState,
    program: Option<Program>,
}

impl Draft {
    fn new(document: &Rc<Document>, place: (usize, usize)) -> Self {
        let Entry { context, kind, .. } = &document.subshaders[place.0].entries[place.1];
        Self {
            document: document.clone(),
            place,
            name: context.name.as_deref().map(str::to_owned),
            light_mode: context.tag("lightmode").unwrap_or_default().to_owned(),
            state: context.state.clone(),
            program: match kind {
                Kind::Program(program) | Kind::Surface(program) => Some(program.clone()),
                _ => None,
            },
        }
    }

    pub fn entry(&self) -> &Entry {
        &self.document.subshaders[self.place.0].entries[self.place.1]
    }

    pub fn grabbed_texture(&self) -> Option<&str> {
        match &self.entry().kind {
            Kind::Grab(texture) => Some(texture),
            _ => None,
        }
    }

    /// False for a pass that a stand-in omits because it is never drawn.
    pub fn has_code(&self) -> bool {
        self.program.is_some() || matches!(self.entry().kind, Kind::FixedFunction)
    }

    pub fn is_caster(&self) -> bool {
        self.light_mode.eq_ignore_ascii_case("ShadowCaster")
    }

    /// The program, which for a fixed-function pass is written only now that it is needed.
    pub fn program(&self, session: &mut Session) -> Result<Option<Program>> {
        let Entry { span, context, kind } = self.entry();
        if let Some(refusal) = &context.unsupported {
            return Err(refusal.clone());
        }
        match kind {
            Kind::FixedFunction => Ok(Some(fixed::program(
                &mut session.sources,
                &self.document,
                &context.fixed,
                *span,
            ))),
            Kind::Program(program) => {
                let mentions = |&block| session.sources.text(block).contains("pragma surface");
                if program.blocks.last().is_some_and(mentions)
                    && let Some(pragma) = surface::pragma(session, program)?
                {
                    return Err(Diagnostic::error(
                        "a surface program cannot stand inside a `Pass`",
                    )
                    .at(pragma.span)
                    .help("move the program into the `SubShader`: it makes its own passes"));
                }
                Ok(Some(program.clone()))
            }
            _ => Ok(self.program.clone()),
        }
    }
}

pub(super) struct Linker<'a, 'b> {
    pub session: &'a mut Session<'b>,
    shaders: FxHashMap<String, Option<Rc<Document>>>,
    /// The `UsePass` commands being followed, by file and pass name.
    trail: Vec<(FileId, String)>,
    visits: usize,
}

impl<'a, 'b> Linker<'a, 'b> {
    pub fn new(session: &'a mut Session<'b>, root: &Rc<Document>) -> Self {
        let shaders = FxHashMap::from_iter([(root.name.clone(), Some(root.clone()))]);
        Self { session, shaders, trail: Vec::new(), visits: 0 }
    }

    /// The shader with this name: ours if we have a stand-in, else the project's.
    pub fn shader(&mut self, name: &str) -> Result<Option<Rc<Document>>> {
        if let Some(known) = self.shaders.get(name) {
            return Ok(known.clone());
        }
        let project = self.session.project;
        let file = match stand_in::open_stand_in(self.session, name) {
            Some(file) => Some(file),
            None if ERROR_SHADERS.contains(&name) => None,
            None => (project.find_shader(name))
                .or_else(|| project.find_shader(&format!("{}{name}", stand_in::LEGACY)))
                .map(|path| self.session.open(&path))
                .transpose()?,
        };
        let read = |file| document::read(&self.session.sources.file(file).text, file);
        let document = file.map(read).transpose().map_err(|mut errors| errors.swap_remove(0))?;
        let document = document.map(Rc::new);
        self.shaders.insert(name.to_owned(), document.clone());
        Ok(document)
    }

    /// The passes of the entries that `wanted` picks from one of a file's SubShaders.
    pub fn passes(
        &mut self,
        document: &Rc<Document>,
        subshader: &SubShader,
        wanted: impl Fn(&Entry) -> bool,
    ) -> Result<Vec<Draft>> {
        let index = document.subshaders.element_offset(subshader).unwrap_or_default();
        let mut drafts = Vec::new();
        for (position, entry) in subshader.entries.iter().enumerate().filter(|(_, it)| wanted(it)) {
            self.visits += 1;
            if self.visits > 4 * MAX_BLOCKS || self.trail.len() > MAX_CHAIN {
                let message = format!(
                    "`UsePass` goes through more than {MAX_CHAIN} shaders or {MAX_BLOCKS} passes"
                );
                return Err(Diagnostic::error(message).at(entry.span));
            }
            let draft = || Draft::new(document, (index, position));
            match &entry.kind {
                Kind::Use(path) => drafts.extend(self.use_pass(path, draft())?),
                Kind::Surface(program) => match surface::pragma(self.session, program)? {
                    Some(pragma) => {
                        let passes =
                            surface::expand(self.session, program, &pragma, &entry.context.state)?;
                        drafts.extend(passes.into_iter().map(|pass| Draft {
                            name: Some(pass.name.to_owned()),
                            light_mode: pass.light_mode.to_owned(),
                            state: pass.state,
                            program: Some(pass.program),
                            ..draft()
                        }));
                    }
                    None => drafts.push(draft()),
                },
                _ => drafts.push(draft()),
            }
        }
        Ok(drafts)
    }

    /// Every pass that `Shader/NAME` names, from that shader or else its Fallbacks.
    fn use_pass(&mut self, path: &str, command: Draft) -> Result<Vec<Draft>> {
        let place = command.entry().span;
        let error = |message: String| Diagnostic::error(message).at(place);
        let Some((shader_name, name)) = path.rsplit_once('/') else {
            return Err(error("`UsePass` needs a shader's name, a slash and a pass's name".into()));
        };
        let Some(first) = self.shader(shader_name)? else {
            return Err(error(format!("cannot find the shader `{shader_name}`"))
                .help("put its file in the project, or name the project's folder with --project"));
        };
        let upper = name.to_uppercase();
        let is_named = |name: &str| name.to_uppercase() == upper;
        let mut next = Some(first.clone());
        for _ in 0..MAX_CHAIN {
            let Some(document) = next else { break };
            let step = (document.span.file, upper.clone());
            // A shader may use its own passes, but not by way of the command being followed.
            let is_repeated = self.trail.contains(&step);
            if let Some((subshader, _)) = choice::choose(self.session, &document)? {
                self.trail.push(step);
                let found = self.passes(&document, subshader, |entry| match &entry.kind {
                    Kind::Surface(_) => is_named("FORWARD") || is_named("ShadowCaster"),
                    Kind::Use(path) => {
                        !is_repeated
                            && entry.span != place
                            && path.rsplit('/').next().is_some_and(is_named)
                    }
                    _ => entry.context.name.as_deref().is_some_and(is_named),
                });
                self.trail.pop();
                let mut found = found?;
                found.retain(|draft| draft.name.as_deref().is_some_and(is_named));
                if !found.is_empty() {
                    return Ok(found);
                }
            }
            next = document
                .fallback
                .as_ref()
                .map(|name| self.shader(&name.text))
                .transpose()?
                .flatten();
        }

        // Stand-ins and surface programs lack the passes that would only be left out again.
        let is_ours = self.session.sources.file(first.span.file).origin == Origin::Library;
        if roles::never_drawn(name).is_some() || is_ours && is_named("Universal2D") {
            let light_mode = if is_named("Universal2D") { "Never" } else { name }.to_owned();
            return Ok(vec![Draft { name: Some(name.to_owned()), light_mode, ..command }]);
        }
        let entries = first.subshaders.iter().flat_map(|subshader| &subshader.entries);
        let names = entries.filter_map(|entry| entry.context.name.as_deref());
        let error = error(format!("`{shader_name}` has no pass named `{name}`"));
        let is_circular =
            self.trail.iter().any(|(file, _)| *file == first.span.file || *file == place.file);
        Err(if is_circular {
            error.help("`UsePass` commands lead in a circle, or to nothing")
        } else {
            error
        }
        .suggest(name, names))
    }

    /// The first shadow caster along a chain of Fallbacks. `borrower` is the text that starts it.
    pub fn fallback_caster(&mut self, fallback: &Quoted, borrower: &str) -> Result<Option<Draft>> {
        let mut name = fallback.text.to_string();
        // Without its alpha keywords, Standard's caster is the plain one, which converts faster.
        if name.starts_with("Standard")
            && stand_in::find(&name).is_some()
            && !borrower.contains("_ALPHA")
        {
            name = "VertexLit".into();
        }
        for _ in 0..MAX_CHAIN {
            let next = match stand_in::find(&name).as_ref().and_then(|ours| ours.defers_caster()) {
                Some(next) => next.map(str::to_owned),
                None => {
                    let Some(document) = self.shader(&name)? else { break };
                    if let Some(caster) = self.caster(&document)? {
                        return Ok(Some(caster));
                    }
                    document.fallback.as_ref().map(|name| name.text.to_string())
                }
            };
            let Some(next) = next else { break };
            name = next;
        }
        Ok(None)
    }

    fn caster(&mut self, document: &Rc<Document>) -> Result<Option<Draft>> {
        let Some((subshader, _)) = choice::choose(self.session, document)? else { return Ok(None) };
        let may_cast = |entry: &Entry| {
            matches!(entry.kind, Kind::Surface(_) | Kind::Use(_))
                || entry
                    .context
                    .tag("lightmode")
                    .is_some_and(|mode| mode.eq_ignore_ascii_case("ShadowCaster"))
        };
        Ok(self.passes(document, subshader, may_cast)?.into_iter().find(Draft::is_caster))
    }
}
