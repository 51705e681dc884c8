//! Our stand-ins for the shaders that come with Unity.
//!
//! One file can stand for a family. Lines of the form `// Also: Name` at its top add names to the
//! one that it declares. A line that ends in `// if A|B` is kept only for names that hold `A` or `B`,
//! and one that ends in `// unless A|B` only for the others. Both can follow one another.

use std::{borrow::Cow, path::Path};

use crate::{
    library,
    session::Session,
    source::{FileId, Origin},
};

/// Unity finds the shaders in this folder with or without its name.
pub(super) const LEGACY: &str = "Legacy Shaders/";

pub(super) struct StandIn {
    path: &'static str,
    text: Cow<'static, str>,
}

/// Our stand-in for the Unity shader with this name, for [`load`](super::load).
pub(crate) fn open_stand_in(session: &mut Session, name: &str) -> Option<FileId> {
    Some(find(name)?.open(session))
}

pub(super) fn find(name: &str) -> Option<StandIn> {
    let short = |name| str::strip_prefix(name, LEGACY).unwrap_or(name);
    let wanted = short(name);
    let mut files = library::files_in("shaders/").filter(|(path, _)| path.ends_with(".shader"));
    files.find_map(|(path, text)| {
        let (header, rest) = text.split_once("Shader \"")?;
        let declared = rest.split_once('"')?.0;
        let others = header.lines().filter_map(|line| line.strip_prefix("// Also: "));
        let name = others.chain([declared]).find(|name| short(name) == wanted)?;
        if !header.contains("// Also: ") {
            return Some(StandIn { path, text: text.into() });
        }
        let body = rest[declared.len()..].lines().filter_map(|line| for_name(line, name));
        let text = body.fold(format!("Shader \"{name}"), |text, line| text + line + "\n");
        Some(StandIn { path, text: text.into() })
    })
}

/// The line without its conditions, if they hold for this name.
fn for_name<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let holds = |words: &str| words.split('|').any(|word| name.contains(word));
    match line
        .rsplit_once('/')
        .and_then(|(code, comment)| Some((code.strip_suffix(" /")?, comment)))
    {
        Some((code, comment)) => match comment.trim_start().split_once(' ') {
            Some(("if", words)) => holds(words).then(|| for_name(code, name))?,
            Some(("unless", words)) => (!holds(words)).then(|| for_name(code, name))?,
            _ => Some(line),
        },
        None => Some(line),
    }
}

impl StandIn {
    pub fn open(self, session: &mut Session) -> FileId {
        session.sources.add(Path::new(self.path), self.text, Origin::Library)
    }

    /// Where to look for a shadow caster next, if this has none. Most shaders pass through here,
    /// so it spares them the parsing.
    pub fn defers_caster(&self) -> Option<Option<&str>> {
        let fallback =
            self.text.split_once("Fallback \"").and_then(|(_, rest)| rest.split_once('"'));
        let casts = self.text.contains("ShadowCaster") || self.text.contains("addshadow");
        (!casts).then(|| fallback.map(|(name, _)| name))
    }
}
