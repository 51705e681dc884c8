//! One outlined declaration to its syntax tree, through `grammar/hlsl.pest`.

mod declaration;
mod expression;
mod statement;

use std::rc::Rc;

use pest::{
    Parser,
    error::{ErrorVariant, InputLocation},
    iterators::Pair,
};

use super::{
    ItemId, Unit,
    ast::{self, At},
    token::{Spellings, Token, class},
};
use crate::{
    limits,
    session::Session,
    source::{Diagnostic, Result},
};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/hlsl.pest"]
struct Grammar;

impl Unit {
    /// The tree of the declaration that an item stands in.
    pub fn parse(&self, id: ItemId, session: &mut Session) -> Result<Rc<ast::Item>> {
        let tokens = &self.tokens[self.item(id).tokens.clone()];
        let cache = &mut session.hlsl;
        let is_declared_type =
            |token: &Token| token.class == class::NAME && self.type_names.contains(&token.symbol);
        let key: Vec<u32> =
            tokens.iter().map(|it| it.symbol.0 << 1 | u32::from(is_declared_type(it))).collect();
        if let Some(item) = cache.items.get(&key) {
            return Ok(item.clone());
        }
        let mut builder = Builder { tokens, spellings: &cache.spellings, depth: 0 };
        let item = builder.item(&self.classes(tokens)).map_err(|Fault(message, at)| {
            self.locate(Diagnostic::error(message), id, at, &session.sources)
        })?;
        Ok(cache.items.entry(key).or_insert(Rc::new(item)).clone())
    }

    /// What the grammar reads: each token's class, with declared types, qualifiers and callees marked.
    fn classes(&self, tokens: &[Token]) -> String {
        let is_type =
            |symbol, local: &[_]| self.type_names.contains(&symbol) || local.contains(&symbol);
        let mut local_types = Vec::new();
        let mut in_typedef = false;
        let mut classes = String::with_capacity(tokens.len());
        for (index, token) in tokens.iter().enumerate() {
            let follows_struct = index > 0 && tokens[index - 1].class == class::STRUCT;
            let ends_typedef = in_typedef
                && tokens.get(index + 1).is_some_and(|next| b";[,".contains(&next.class));
            if follows_struct || ends_typedef {
                local_types.push(token.symbol);
            }
            in_typedef = token.class == class::TYPEDEF || in_typedef && !ends_typedef;
            let is_word = matches!(token.class, class::NAME | class::TYPE | class::MODIFIER);
            classes.push(char::from(match tokens.get(index + 1).map(|next| next.class) {
                _ if !is_word => token.class,
                Some(class::SCOPE) => class::QUALIFIER,
                Some(b'(') => class::CALLEE,
                _ if token.class == class::NAME && is_type(token.symbol, &local_types) => {
                    class::TYPE
                }
                _ => token.class,
            }));
        }
        classes
    }
}

struct Fault(String, At);

type Built<T> = Result<T, Fault>;

struct Builder<'b> {
    tokens: &'b [Token],
    spellings: &'b Spellings,
    /// How many operators enclose the current operand, at the least.
    depth: usize,
}

impl<'b> Builder<'b> {
    fn item(&mut self, classes: &str) -> Built<ast::Item> {
        check_nesting(classes)?;
        let mut pairs =
            Grammar::parse(Rule::item, classes).map_err(|error| self.syntax_error(error))?;
        let pair = next(&mut pairs)?;
        Ok(match pair.as_rule() {
            Rule::function => ast::Item::Function(self.function(pair)?),
            _ => ast::Item::Declaration(self.declaration(pair)?),
        })
    }

    fn text(&self, index: u32) -> &'b Rc<str> {
        self.spellings.text(self.tokens[index as usize].symbol)
    }

    fn syntax_error(&self, error: pest::error::Error<Rule>) -> Fault {
        let (InputLocation::Pos(index) | InputLocation::Span((index, _))) = error.location;
        let here = token_at(index);
        let rules = match &error.variant {
            ErrorVariant::ParsingError { positives, .. } => &positives[..],
            ErrorVariant::CustomError { .. } => &[],
        };
        let found = match self.tokens.get(index) {
            Some(token) if token.class == class::STRAY => {
                let text = self.text(here.first);
                let code = text.chars().next().map_or(0, u32::from);
                return Fault(format!("`{text}` (U+{code:04X}) cannot stand in HLSL code"), here);
            }
            Some(_) => format!("`{}`", self.text(here.first)),
            None => "the end of the declaration".into(),
        };
        let expectations = [
            (Rule::close_brace, "a statement or `}`"),
            (Rule::expression, "a value"),
            (Rule::group, "a value"),
            (Rule::literal, "a value"),
            (Rule::semicolon, "`;`"),
            (Rule::close_paren, "`)`"),
            (Rule::close_bracket, "`]`"),
            (Rule::colon, "`:`"),
            (Rule::open_paren, "`(`"),
            (Rule::name, "a name"),
            (Rule::named_type, "a type"),
        ];
        match expectations.iter().find(|(rule, _)| rules.contains(rule)) {
            // A missing `;` is looked for at the end of the line that lacks it.
            Some((Rule::semicolon, _)) if index > 0 => {
                Fault(format!("expected `;` before {found}"), token_at(index - 1))
            }
            Some((_, expected)) => Fault(format!("expected {expected}, found {found}"), here),
            None => Fault(format!("unexpected {found}"), here),
        }
    }
}

/// Bounds the recursion of the generated parser.
fn check_nesting(classes: &str) -> Built<()> {
    let (mut depth, mut branches, mut templates) = (0, 0, 0);
    for (index, pair) in classes.as_bytes().windows(2).enumerate() {
        match pair {
            [b'(' | b'[' | b'{', _] => depth += 1,
            [b')' | b']' | b'}', _] => depth = usize::saturating_sub(depth, 1),
            [class::TYPE, b'<'] => templates += 1,
            [b'>' | b';', _] => templates = 0,
            [other, _] if class::BRANCHES.contains(other) => branches += 1,
            _ => {}
        }
        if depth + templates > limits::BRACKET_DEPTH {
            return Err(Fault(
                format!("brackets nest more than {} deep", limits::BRACKET_DEPTH),
                token_at(index),
            ));
        }
        if branches > limits::BRANCHES {
            let message =
                format!("this function has more than {} branches and loops", limits::BRANCHES);
            return Err(Fault(message, token_at(index)));
        }
    }
    Ok(())
}

fn token_at(index: usize) -> At {
    At { first: index as u32, last: index as u32 }
}

fn at(pair: &Pair<Rule>) -> At {
    let span = pair.as_span();
    At { first: span.start() as u32, last: span.end().max(span.start() + 1) as u32 - 1 }
}

/// A part that the grammar guarantees.
fn next<'i>(parts: &mut impl Iterator<Item = Pair<'i, Rule>>) -> Built<Pair<'i, Rule>> {
    parts.next().ok_or_else(|| Fault("this declaration is incomplete".into(), At::default()))
}
