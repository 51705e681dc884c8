//! What a program's `#pragma` lines ask for.

use super::keywords::Keywords;
use crate::{
    hlsl::{self, Pragma},
    interface::Role,
    lower::EntryPoint,
    session::Session,
    shader::Program,
    source::{Diagnostic, Result},
    surface,
};

/// `SHADER_TARGET` without `#pragma target`.
const DEFAULT_TARGET: u32 = 25;

pub(super) struct Plan<'p> {
    pub program: &'p Program,
    pub vertex: EntryPoint,
    pub fragment: EntryPoint,
    /// Ten times the shader model.
    pub target: u32,
    pub keywords: Keywords,
}

impl<'p> Plan<'p> {
    pub fn read(session: &mut Session, program: &'p Program, role: &Role) -> Result<Self> {
        let pragmas = hlsl::pragmas(session, program)?;
        let mut keywords = Keywords::default();
        if let Some(surface) = &program.surface {
            keywords.add_pragma(surface::pragmas(surface, role).into_iter(), role);
        }
        for pragma in &pragmas {
            refuse_other_stages(pragma)?;
            keywords.add_pragma(pragma.words.iter().map(String::as_str), role);
        }
        let named =
            |kind: &'static str| pragmas.iter().filter(move |pragma| pragma.words[0] == kind);
        named("skip_variants")
            .flat_map(|pragma| &pragma.words)
            .for_each(|keyword| keywords.skip(keyword));
        let targets = named("target").filter_map(|pragma| pragma.words.get(1)?.parse::<f32>().ok());
        let entry = |stage: &'static str, generated: &str| match (
            &program.surface,
            named(stage).rfind(|pragma| pragma.words.len() > 1),
        ) {
            (Some(surface), _) => Ok(EntryPoint { name: generated.into(), span: surface.span }),
            (None, Some(pragma)) => Ok(EntryPoint {
                name: pragma.words[1].trim_end_matches(';').into(),
                span: pragma.span,
            }),
            (None, None) => {
                Err(Diagnostic::error(format!("this program names no {stage} function"))
                    .at(program.span)
                    .help(format!("add `#pragma {stage} NAME`")))
            }
        };
        Ok(Self {
            program,
            vertex: entry("vertex", surface::VERTEX)?,
            fragment: entry("fragment", surface::FRAGMENT)?,
            target: targets
                .map(|model| (model * 10.0).round() as u32)
                .max()
                .unwrap_or(DEFAULT_TARGET),
            keywords,
        })
    }
}

fn refuse_other_stages(pragma: &Pragma) -> Result<()> {
    let (stage, way_out) = match pragma.words[0].as_str() {
        "geometry" => ("geometry", "put the geometry in the mesh, or draw it with instancing"),
        "hull" | "domain" => {
            ("tessellation", "subdivide the mesh, and displace it in the vertex function")
        }
        "raytracing" => ("ray tracing", "remove the pass"),
        "kernel" => ("compute", "port the kernel to a WGSL compute shader"),
        _ => return Ok(()),
    };
    Err(Diagnostic::error(format!(
        "{stage} stages are not supported: a WGSL render pipeline has none"
    ))
    .at(pragma.span)
    .help(way_out))
}
