//! The Shader Graph front end: a `.shadergraph` file becomes HLSL passes.

use crate::{
    session::Session,
    shader::Shader,
    source::{Diagnostic, FileId, Result},
};

/// Reads the graph in `file`, with its sub graphs, and writes its passes.
pub(crate) fn load(_session: &mut Session, _file: FileId) -> Result<Shader> {
    Err(Diagnostic::error("graphs cannot be converted yet"))
}
