//! Cg/HLSL text to syntax trees.
//!
//! A program is preprocessed into a [`Unit`], whose declarations are only outlined. One is parsed
//! when something asks for it by name. Tokens and trees are shared by all passes and variants.

pub(crate) mod ast;
pub(crate) mod comments;
mod lex;
mod outline;
mod parse;
mod preprocess;
mod token;
mod type_names;
mod unit;

use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(crate) use outline::{ItemId, ItemKind};
pub(crate) use preprocess::{Preprocessor, pragmas};
pub(crate) use type_names::{BuiltinType, builtin_type};
pub(crate) use unit::Unit;

use crate::source::{FileId, Span};

/// The work that the programs of one conversion share.
#[derive(Default)]
pub(crate) struct Cache {
    spellings: token::Spellings,
    tokens: FxHashMap<Span, Rc<Vec<token::Token>>>,
    /// What each name means in each including file.
    includes: FxHashMap<(Option<FileId>, Rc<str>), FileId>,
    library: FxHashMap<&'static str, FileId>,
    /// Trees by their tokens' symbols, and which of those name a declared type.
    items: FxHashMap<Vec<u32>, Rc<ast::Item>>,
    pragmas: FxHashMap<Vec<Span>, Vec<Pragma>>,
}

/// One `#pragma` line, split at blanks, without its comments.
#[derive(Clone, Debug)]
pub(crate) struct Pragma {
    /// Never empty.
    pub words: Vec<String>,
    pub span: Span,
}
