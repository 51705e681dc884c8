//! Which SubShader is converted, and for which of Unity's pipelines it was written.

use super::document::{Context, Document, Entry, Kind, SubShader};
use crate::{
    hlsl,
    interface::Pipeline,
    session::Session,
    shader::{LeftOut, Program},
    source::{Diagnostic, Result, Sources},
};

const HDRP_PACKAGE: &str = "com.unity.render-pipelines.high-definition";
/// The major versions that our libraries answer to.
const VERSIONS: [(&str, u32); 3] = [
    ("com.unity.render-pipelines.universal", 17),
    ("com.unity.render-pipelines.core", 17),
    ("unity", 6000),
];

/// The first SubShader that fits, with a note for each one before it that cannot be converted.
///
/// `None` if no SubShader has a pass, and an error if all that have are HDRP or GLSL.
pub(super) fn choose<'a>(
    session: &mut Session,
    document: &'a Document,
) -> Result<Option<(&'a SubShader, Vec<LeftOut>)>> {
    let mut first_refusal = None;
    let mut passed_over = Vec::new();
    let mut usable = Vec::new();
    for (index, subshader) in document.subshaders.iter().enumerate() {
        match refusal(&session.sources, subshader) {
            Some(refusal) if usable.is_empty() => {
                let pass = format!("SubShader {}", index + 1);
                passed_over.push(LeftOut { pass, reason: refusal.message.clone() });
                first_refusal.get_or_insert(refusal);
            }
            None if !subshader.entries.is_empty() => usable.push(subshader),
            _ => {}
        }
    }
    let chosen = match usable[..] {
        [] => return first_refusal.map_or(Ok(None), Err),
        [only] => only,
        [first, ..] => usable.into_iter().find(|it| fits(session, it)).unwrap_or(first),
    };
    Ok(Some((chosen, passed_over)))
}

fn refusal(sources: &Sources, subshader: &SubShader) -> Option<Diagnostic> {
    let tag = subshader.context.tag("renderpipeline").unwrap_or_default().to_ascii_lowercase();
    let includes_hdrp = || {
        let mut wanted = subshader.entries.iter().filter(|entry| !needs_hdrp(&entry.context));
        let includes =
            |entry: &Entry| includes(sources, entry).any(|path| path.contains(HDRP_PACKAGE));
        wanted.any(includes) && !tag.contains("univ")
    };
    if tag.starts_with("hd")
        || tag.starts_with("highdef")
        || needs_hdrp(&subshader.context)
        || includes_hdrp()
    {
        return Some(
            Diagnostic::error("HDRP shaders cannot be converted")
                .label(subshader.span, "written for the High Definition Render Pipeline")
                .help("convert a version written for URP or the built-in pipeline"),
        );
    }
    subshader.entries.iter().find(|entry| matches!(entry.kind, Kind::Glsl)).map(|entry| {
        Diagnostic::error("GLSL programs cannot be converted")
            .label(entry.span, "this has only a `GLSLPROGRAM`")
            .help("rewrite it as a `CGPROGRAM` or `HLSLPROGRAM`")
    })
}

/// Whether Unity would choose this SubShader on Direct3D 11, in a project with no further packages.
///
/// These conditions are often stale, so they only decide between SubShaders.
fn fits(session: &mut Session, subshader: &SubShader) -> bool {
    let is_custom = subshader
        .context
        .tag("renderpipeline")
        .is_some_and(|tag| !tag.is_empty() && !names_urp(tag));
    let mut programs = subshader.entries.iter().filter_map(program);
    !is_custom
        && has_packages(&subshader.context)
        && subshader.entries.iter().all(|entry| entry.context.unsupported.is_none())
        && !programs.any(|program| excludes_direct3d(session, program))
}

fn excludes_direct3d(session: &mut Session, program: &Program) -> bool {
    if !program.blocks.iter().any(|&block| session.sources.text(block).contains("_renderers")) {
        return false;
    }
    hlsl::pragmas(session, program).unwrap_or_default().iter().any(|pragma| {
        let is_named = pragma.words.iter().any(|word| word == "d3d11");
        pragma.words[0] == if is_named { "exclude_renderers" } else { "only_renderers" }
    })
}

pub(super) fn needs_hdrp(context: &Context) -> bool {
    context.requirements.iter().any(|(package, _)| **package == *HDRP_PACKAGE)
}

/// Whether our libraries meet every `PackageRequirements` entry.
pub(super) fn has_packages(context: &Context) -> bool {
    context.requirements.iter().all(|(package, versions)| {
        let (package, versions) = match versions.strip_prefix("unity=") {
            Some(versions) => ("unity", versions),
            None => (&**package, &**versions),
        };
        VERSIONS.iter().any(|&(ours, major)| ours == package && allows(versions, major))
    })
}

/// Reads `10.2` (or later), `[10.2]`, `[10.2,12)` and lists of those, by major version only.
fn allows(versions: &str, ours: u32) -> bool {
    let major = |version: &str| {
        version.trim_matches(['[', ']', '(', ')', ' ']).split('.').next()?.parse::<u32>().ok()
    };
    versions.split(';').any(|range| {
        let exact = if range.trim_start().starts_with('[') { range } else { "" };
        let (low, high) = range.split_once(',').unwrap_or((range, exact));
        major(low).is_none_or(|low| low <= ours) && major(high).is_none_or(|high| ours <= high)
    })
}

/// Goes by includes and passes too, since the tag is often missing, misspelled or left over.
pub(super) fn pipeline(sources: &Sources, subshader: &SubShader) -> Pipeline {
    let mode =
        |entry: &Entry| entry.context.tag("lightmode").unwrap_or_default().to_ascii_lowercase();
    let includes_urp = |entry: &Entry| {
        includes(sources, entry).any(|path| {
            path.contains("render-pipelines.universal")
                || path.contains("render-pipelines.lightweight")
        })
    };
    let is_urp = |entry: &Entry| {
        names_urp(&mode(entry))
            || matches!(&entry.kind, Kind::Use(name) if name.starts_with("Universal Render Pipeline/"))
            || includes_urp(entry)
    };
    let is_built_in = |entry: &Entry| {
        matches!(entry.kind, Kind::Surface(_) | Kind::Grab(_)) || mode(entry).starts_with("forward")
    };
    let entries = &subshader.entries;
    let is_tagged = subshader.context.tag("renderpipeline").is_some_and(names_urp);
    if entries.iter().any(is_urp) || is_tagged && !entries.iter().any(is_built_in) {
        Pipeline::Universal
    } else {
        Pipeline::BuiltIn
    }
}

fn names_urp(tag: &str) -> bool {
    let tag = tag.to_ascii_lowercase();
    ["univ", "urp", "lightweight"].iter().any(|start| tag.starts_with(start))
}

fn program(entry: &Entry) -> Option<&Program> {
    match &entry.kind {
        Kind::Program(program) | Kind::Surface(program) => Some(program),
        _ => None,
    }
}

/// A pass's own `#include` lines of pipeline packages, apart from those under an `#if`.
fn includes<'a>(sources: &'a Sources, entry: &'a Entry) -> impl Iterator<Item = &'a str> {
    let blocks = program(entry).into_iter().flat_map(|program| &program.blocks);
    let texts = blocks.map(|&block| sources.text(block));
    texts.filter(|text| text.contains("render-pipelines.")).flat_map(|text| {
        let mut depth = 0_usize;
        text.lines().filter_map(move |line| {
            let directive = line.trim_start().strip_prefix('#')?.trim_start();
            depth += usize::from(directive.starts_with("if"));
            depth = depth.saturating_sub(usize::from(directive.starts_with("endif")));
            directive.strip_prefix("include").filter(|_| depth == 0)
        })
    })
}
