//! ShaderLab text to a [`Shader`].

use crate::{
    session::Session,
    shader::Shader,
    source::{Diagnostic, FileId, Result},
};

/// Reads a `.shader` file, with what its `Fallback` and `UsePass` bring in.
pub(crate) fn load(_session: &mut Session, _file: FileId) -> Result<Shader> {
    Err(Diagnostic::error("ShaderLab cannot be read yet"))
}

/// Our stand-in for the Unity shader with this name, for [`load`].
pub(crate) fn open_stand_in(_session: &mut Session, _name: &str) -> Option<FileId> {
    None
}

/// The name after `Shader`, without reading further.
pub(crate) fn declared_name(text: &str) -> Option<&str> {
    text.split('"').nth(1)
}
