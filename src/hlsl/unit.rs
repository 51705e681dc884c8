//! One preprocessed program, and the way from its tokens back to the user's lines.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    ast::At,
    outline::{Item, ItemId},
    token::{Symbol, Token},
};
use crate::source::{Diagnostic, FileId, Label, Origin, Sources, Span};

#[derive(Default)]
pub(crate) struct Unit {
    pub(super) tokens: Vec<Token>,
    /// How many tokens have been outlined.
    pub(super) outlined: usize,
    pub(super) items: Vec<Item>,
    /// The last item with each name; the others follow through [`Item::namesake`].
    pub(super) latest: FxHashMap<Rc<str>, ItemId>,
    pub(super) type_names: FxHashSet<Symbol>,
    pub(super) included_at: FxHashMap<FileId, Span>,
    expansions: Vec<Expansion>,
}

struct Expansion {
    call: Span,
    /// The expansion that the call itself came from.
    parent: u32,
}

impl Unit {
    /// With room for a common program, since growing leaves each smaller copy behind.
    pub(super) fn new() -> Self {
        let latest = FxHashMap::with_capacity_and_hasher(400, Default::default());
        let (tokens, items) = (Vec::with_capacity(2700), Vec::with_capacity(400));
        Self { tokens, items, latest, ..Self::default() }
    }

    pub fn item(&self, id: ItemId) -> &Item {
        &self.items[id.0 as usize]
    }

    pub fn item_ids(&self) -> impl Iterator<Item = ItemId> {
        (0..self.items.len() as u32).map(ItemId)
    }

    /// The declarations of a name, last first.
    pub fn named(&self, name: &str) -> impl Iterator<Item = ItemId> {
        std::iter::successors(self.latest.get(name).copied(), |&id| self.item(id).namesake)
    }

    /// Hides the declarations of a name, so that later ones replace them.
    pub fn forget(&mut self, name: &str) {
        self.latest.remove(name);
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.latest.keys().map(|name| &**name)
    }

    /// Where a part of an item stands in the text; for the product of a macro, the outermost call.
    pub fn span(&self, item: ItemId, at: At) -> Span {
        let (first, last) = self.ends(item, at);
        self.outermost(first).to(self.outermost(last))
    }

    /// The file that an item stands in; for the product of a macro, that of the outermost call.
    pub fn file(&self, item: ItemId) -> FileId {
        self.outermost(self.tokens[self.item(item).tokens.start]).file
    }

    /// Whether a part of an item is written out where it stands, and not produced by a macro.
    pub fn is_written_out(&self, item: ItemId, at: At) -> bool {
        self.ends(item, at).0.expansion == 0
    }

    /// Points a message at a part of an item, with the macros and includes that lead there.
    pub fn locate(
        &self,
        diagnostic: Diagnostic,
        item: ItemId,
        at: At,
        sources: &Sources,
    ) -> Diagnostic {
        let (first, last) = self.ends(item, at);
        self.with_include_trail(self.locate_tokens(diagnostic, first, last, sources), sources)
    }

    pub(super) fn locate_tokens(
        &self,
        mut diagnostic: Diagnostic,
        first: Token,
        last: Token,
        sources: &Sources,
    ) -> Diagnostic {
        let mut labels = vec![Label {
            span: self.outermost(first).to(self.outermost(last)),
            text: String::new(),
        }];
        let mut inner: Vec<Span> =
            self.trail(first).filter(|span| span.file != Span::NOWHERE.file).collect();
        inner.pop();
        inner.retain(|span| sources.file(span.file).origin == Origin::User);
        labels.extend(
            inner.into_iter().take(3).map(|span| Label { span, text: "in this macro".into() }),
        );
        diagnostic.labels.splice(0..0, labels);
        diagnostic
    }

    pub(super) fn with_include_trail(
        &self,
        mut diagnostic: Diagnostic,
        sources: &Sources,
    ) -> Diagnostic {
        let Some(first) = diagnostic.labels.first() else { return diagnostic };
        let mut seen = vec![first.span.file];
        while let Some(&line) = seen.last().and_then(|file| self.included_at.get(file))
            && !seen.contains(&line.file)
        {
            seen.push(line.file);
            if sources.file(line.file).origin != Origin::Library {
                diagnostic = diagnostic.label(line, "included from here");
            }
        }
        diagnostic
    }

    pub(super) fn add_expansion(&mut self, call: Span, parent: u32) -> u32 {
        self.expansions.push(Expansion { call, parent });
        self.expansions.len() as u32
    }

    fn ends(&self, item: ItemId, at: At) -> (Token, Token) {
        let tokens = &self.tokens[self.item(item).tokens.clone()];
        let token = |index: u32| tokens[(index as usize).min(tokens.len() - 1)];
        (token(at.first), token(at.last))
    }

    fn outermost(&self, token: Token) -> Span {
        self.trail(token).last().unwrap_or(token.span)
    }

    /// Where a token is written, then each macro call that brought it here, innermost first.
    fn trail(&self, token: Token) -> impl Iterator<Item = Span> {
        let expansion = |index: u32| self.expansions.get((index as usize).checked_sub(1)?);
        let calls =
            std::iter::successors(expansion(token.expansion), move |inner| expansion(inner.parent));
        std::iter::once(token.span).chain(calls.map(|expansion| expansion.call))
    }
}
