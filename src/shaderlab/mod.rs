//! ShaderLab text to a [`Shader`]: one SubShader's passes, each with its role, state and HLSL.
//!
//! [`document`] reads a file, [`choice`] picks its SubShader, [`link`] expands surface programs
//! and fetches passes from other shaders, and [`roles`] decides when each is drawn.

mod choice;
mod document;
mod fixed;
mod link;
mod properties;
mod roles;
mod stand_in;
mod state;
mod surface;
mod syntax;

use std::rc::Rc;

pub(crate) use stand_in::open_stand_in;
pub(crate) use syntax::declared_name;

use self::{
    document::{Document, Quoted},
    link::{Linker, MAX_CHAIN},
};
use crate::{
    interface::{Pipeline, Role},
    session::Session,
    shader::{Pass, Shader},
    source::{Diagnostic, FileId, Result, Severity, is_blank},
};

const QUEUES: [(&str, i32); 5] = [
    ("Background", 1000),
    ("Geometry", 2000),
    ("AlphaTest", 2450),
    ("Transparent", 3000),
    ("Overlay", 4000),
];
const DEFAULT_QUEUE: i32 = 2000;

/// Reads a `.shader` file, with what its `Fallback` and `UsePass` bring in.
pub(crate) fn load(session: &mut Session, file: FileId) -> Result<Shader> {
    let source = session.sources.file(file).clone();
    let root =
        Rc::new(document::read(&source.text, file).map_err(|errors| report(session, errors))?);
    let mut linker = Linker::new(session, &root);
    let document = first_with_passes(&mut linker, &root)?;
    let Some((subshader, mut left_out)) = choice::choose(linker.session, &document)? else {
        return Err(no_passes(&root));
    };
    let pipeline = choice::pipeline(&linker.session.sources, subshader);
    let drafts = linker.passes(&document, subshader, |_| true)?;

    // As in Unity, a borrowed pass sees the borrower's properties, and zero for any others.
    let properties = if root.properties.is_empty() { &document } else { &root }.properties.clone();
    let mut passes = Vec::new();
    for (index, (draft, role)) in drafts.iter().zip(roles::assign(&drafts, pipeline)).enumerate() {
        match role {
            Ok(role) => passes.push(pass(linker.session, draft, index, role)?),
            Err(reason) => left_out.push(reason),
        }
    }
    if passes.iter().all(|pass| pass.program.is_none())
        && !drafts.iter().any(|it| it.grabbed_texture().is_some())
    {
        return Err(Diagnostic::error("no pass of this SubShader can be drawn").at(subshader.span));
    }
    if pipeline == Pipeline::Universal {
        // URP draws an object's unlit pass before its lit one, wherever the two stand.
        let position = |role| passes.iter().position(|pass| pass.role == role);
        if let (Some(lit), Some(unlit)) = (position(Role::ForwardBase), position(Role::Always))
            && lit < unlit
        {
            passes[lit..=unlit].rotate_right(1);
        }
    }
    if let Some(fallback) = &document.fallback
        && !passes.iter().any(|pass| pass.role == Role::ShadowCaster)
    {
        match linker.fallback_caster(fallback, &source.text) {
            Ok(Some(caster)) => {
                passes.push(pass(session, &caster, drafts.len(), Role::ShadowCaster)?)
            }
            Ok(None) => {}
            Err(error) => {
                let error = error.label(fallback.span, "so this Fallback lends no shadow caster");
                session.report(Diagnostic { severity: Severity::Warning, ..error });
            }
        }
    }

    let tags = &subshader.context.tags;
    Ok(Shader {
        name: root.name.clone(),
        pipeline,
        queue: tags.get("queue").map_or(DEFAULT_QUEUE, |tag| queue(session, tag)),
        tags: tags.iter().map(|(name, value)| (name.to_string(), value.text.to_string())).collect(),
        properties,
        passes,
        left_out,
    })
}

/// Leaves all but the last error in the session, which keeps them in order.
fn report(session: &mut Session, mut errors: Vec<Diagnostic>) -> Diagnostic {
    const MAX_ERRORS: usize = 20;
    errors.truncate(MAX_ERRORS);
    let last = errors.pop().unwrap_or_else(|| Diagnostic::error("cannot read this shader"));
    errors.into_iter().for_each(|error| session.report(error));
    last
}

/// The shader itself or, if it has no pass at all, the first of its Fallbacks that has.
fn first_with_passes(linker: &mut Linker, root: &Rc<Document>) -> Result<Rc<Document>> {
    let mut document = root.clone();
    for _ in 0..MAX_CHAIN {
        if document.subshaders.iter().any(|subshader| !subshader.entries.is_empty()) {
            if let Some(fallback) = root.fallback.as_ref().filter(|_| !Rc::ptr_eq(&document, root))
            {
                let message =
                    format!("this shader has no pass, so it is drawn as `{}`", document.name);
                linker.session.report(Diagnostic::warning(message).at(fallback.span));
            }
            return Ok(document);
        }
        let Some(fallback) = &document.fallback else { break };
        document = linker.shader(&fallback.text)?.ok_or_else(|| {
            no_passes(root).label(fallback.span, "and this shader is not in the project")
        })?;
    }
    Err(no_passes(root))
}

fn no_passes(document: &Document) -> Diagnostic {
    Diagnostic::error("this shader has no SubShader with a pass").at(document.span)
}

fn pass(session: &mut Session, draft: &link::Draft, index: usize, role: Role) -> Result<Pass> {
    Ok(Pass {
        index: index as u32,
        name: draft.name.clone(),
        role,
        state: state::finish(draft.state.clone()),
        program: draft.program(session)?,
    })
}

/// Reads `Transparent`, `Geometry + 1` or a plain number.
fn queue(session: &mut Session, tag: &Quoted) -> i32 {
    let text = tag.text.replace(is_blank, "");
    let (name, offset) =
        text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
    let base =
        QUEUES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, base)| base);
    let base = base.or((name.is_empty() && !offset.is_empty()).then_some(0));
    let offset = if offset.is_empty() { Some(0) } else { offset.parse::<i32>().ok() };
    if let (Some(base), Some(offset)) = (base, offset) {
        return base.saturating_add(offset);
    }
    session.report(
        Diagnostic::warning(format!("unknown queue `{}`, so `Geometry` is used", tag.text))
            .at(tag.span)
            .suggest(name, QUEUES.map(|(known, _)| known)),
    );
    DEFAULT_QUEUE
}
