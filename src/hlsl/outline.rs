//! Splits tokens into top-level declarations and finds their names, without parsing them.

use std::{ops::Range, rc::Rc};

use super::{
    Unit,
    token::{Spellings, Symbol, Token, class},
};
use crate::source::{Diagnostic, Result, Sources};

/// Later declarations have greater ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ItemId(pub(super) u32);

/// One name that a top-level declaration introduces.
pub(crate) struct Item {
    pub name: Rc<str>,
    pub kind: ItemKind,
    /// The namespace that it stands in, or the struct whose method it defines.
    pub scope: Option<Rc<str>>,
    pub(super) tokens: Range<usize>,
    /// The previous item with the same name.
    pub(super) namesake: Option<ItemId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ItemKind {
    Function,
    Variable,
    Type,
}

impl Unit {
    /// Points the deferred function whose token is at `place` to the tokens from `start` on.
    pub(super) fn relocate(
        &mut self,
        name: Symbol,
        place: usize,
        start: usize,
        spellings: &Spellings,
    ) {
        self.outlined = self.tokens.len();
        let found =
            self.named(spellings.text(name)).find(|&id| self.item(id).tokens.start == place);
        if let Some(id) = found {
            self.items[id.0 as usize].tokens = start..self.outlined;
        }
    }

    pub(super) fn outline(&mut self, spellings: &Spellings, sources: &Sources) -> Result<()> {
        let tokens = std::mem::take(&mut self.tokens);
        let mut outliner = Outliner { tokens: &tokens, spellings, unit: self, names: Vec::new() };
        let unclosed = outliner.items();
        self.outlined = tokens.len();
        self.tokens = tokens;
        unclosed.map_err(|index| {
            let token = self.tokens[index];
            let problem = if matches!(token.class, b'(' | b'[' | b'{') {
                "is never closed"
            } else {
                "closes nothing"
            };
            let error =
                Diagnostic::error(format!("this `{}` {problem}", spellings.text(token.symbol)));
            self.with_include_trail(self.locate_tokens(error, token, token, sources), sources)
        })
    }
}

struct Outliner<'o> {
    tokens: &'o [Token],
    spellings: &'o Spellings,
    unit: &'o mut Unit,
    /// The names of the current declaration, by token index.
    names: Vec<(usize, ItemKind)>,
}

/// The error is the index of a bracket with no partner.
type Outlined<T> = Result<T, usize>;

impl Outliner<'_> {
    fn items(&mut self) -> Outlined<()> {
        // The open `cbuffer` and `namespace` blocks, with the namespace inside each.
        let mut blocks: Vec<(usize, Option<Rc<str>>)> = Vec::new();
        let mut at = self.unit.outlined;
        while at < self.tokens.len() {
            let scope = blocks.last().and_then(|(_, scope)| scope.clone());
            at = match &**self.text(at) {
                ";" => at + 1,
                _ if self.class(at) == class::DEFERRED_FUNCTION => {
                    self.names.push((at, ItemKind::Function));
                    self.record(at..at + 1, scope);
                    at + 1
                }
                "}" => blocks.pop().map(|_| at + 1).ok_or(at)?,
                keyword @ ("cbuffer" | "tbuffer" | "namespace")
                    if let Some(open) =
                        (at..self.tokens.len()).find(|&index| self.class(index) == b'{') =>
                {
                    blocks.push((
                        open,
                        if keyword == "namespace" {
                            Some(self.text(at + 1).clone())
                        } else {
                            scope
                        },
                    ));
                    open + 1
                }
                _ => {
                    let end = self.declaration(at)?;
                    self.record(at..end, scope);
                    end
                }
            };
        }
        blocks.pop().map_or(Ok(()), |(open, _)| Err(open))
    }

    /// Collects the names of the declaration that starts here, and finds its end.
    fn declaration(&mut self, start: usize) -> Outlined<usize> {
        let mut kind = ItemKind::Variable;
        let mut wants_name = true;
        let mut at = start;
        while at < self.tokens.len() {
            match self.class(at) {
                b';' => return Ok(at + 1),
                b')' | b']' | b'}' => return Err(at),
                b'{' if kind == ItemKind::Function => return self.after_brackets(at),
                b'(' | b'[' | b'{' => {
                    at = self.after_brackets(at)?;
                    continue;
                }
                b'<' if wants_name
                    || self.class(at + 1) == class::TYPE && self.class(at + 2) != b'(' =>
                {
                    let length =
                        self.tokens[at..].iter().take(256).position(|token| token.class == b'>');
                    at += length.unwrap_or(0);
                }
                b',' => wants_name = true,
                class::TYPEDEF => kind = ItemKind::Type,
                class::STRUCT if matches!(self.class(at + 2), b'{' | b':') => {
                    self.names.push((at + 1, ItemKind::Type));
                    at += 1;
                }
                class::NAME | class::TYPE | class::MODIFIER if wants_name => {
                    let next = self.class(at + 1);
                    let is_template = next == b'<' && self.class(at) == class::TYPE;
                    if next == b'(' {
                        kind = ItemKind::Function;
                    }
                    if b"(,;=:[<{".contains(&next) && !is_template {
                        self.names.push((at, kind));
                        wants_name = false;
                    }
                }
                _ => {}
            }
            at += 1;
        }
        Ok(at)
    }

    fn after_brackets(&self, open: usize) -> Outlined<usize> {
        // Only its own kind is counted, so that the parser can say what is wrong inside.
        let opening = self.class(open);
        let closing = if opening == b'(' { b')' } else { opening + 2 };
        let mut depth = 0;
        let length = self.tokens[open..].iter().position(|token| {
            depth += i32::from(token.class == opening) - i32::from(token.class == closing);
            depth == 0
        });
        length.map(|length| open + length + 1).ok_or(open)
    }

    fn record(&mut self, tokens: Range<usize>, scope: Option<Rc<str>>) {
        if self.names.is_empty() {
            // Nameless text is kept so that the parser can object to it.
            self.names.push((tokens.start, ItemKind::Variable));
        }
        for (index, kind) in self.names.drain(..) {
            let name = self.spellings.text(self.tokens[index].symbol).clone();
            let qualified = index >= 2 && self.tokens[index - 1].class == class::SCOPE;
            let scope = if qualified {
                Some(self.spellings.text(self.tokens[index - 2].symbol).clone())
            } else {
                scope.clone()
            };
            if kind == ItemKind::Type {
                self.unit.type_names.insert(self.tokens[index].symbol);
            }
            let namesake =
                self.unit.latest.insert(name.clone(), ItemId(self.unit.items.len() as u32));
            self.unit.items.push(Item { name, kind, scope, tokens: tokens.clone(), namesake });
        }
    }

    fn class(&self, index: usize) -> u8 {
        self.tokens.get(index).map_or(0, |token| token.class)
    }

    fn text(&self, index: usize) -> &Rc<str> {
        self.spellings.text(self.tokens[index].symbol)
    }
}
