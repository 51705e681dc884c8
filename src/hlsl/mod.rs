//! Cg/HLSL text to syntax trees.

use crate::{
    session::Session,
    shader::Program,
    source::{Result, Span},
};

#[derive(Default)]
pub(crate) struct Cache;

/// One `#pragma` line, split at blanks, without its comments.
#[derive(Clone, Debug)]
pub(crate) struct Pragma {
    /// Never empty.
    pub words: Vec<String>,
    pub span: Span,
}

/// The pragmas that apply to a program.
pub(crate) fn pragmas(session: &mut Session, program: &Program) -> Result<Vec<Pragma>> {
    let mut found = Vec::new();
    for &span in &program.blocks {
        for line in session.sources.text(span).lines() {
            if let Some(rest) = line.trim().strip_prefix("#pragma ") {
                found.push(Pragma {
                    words: rest.split_whitespace().map(String::from).collect(),
                    span,
                });
            }
        }
    }
    Ok(found)
}
