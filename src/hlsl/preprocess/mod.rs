//! The C preprocessor. Every token keeps its own position and the macro call that produced it.

mod condition;
mod deferred;
mod directive;
mod expand;
mod include;

use std::{ops::Range, rc::Rc};

use rustc_hash::FxHashSet;

use super::{
    Pragma, Unit,
    lex::lex,
    token::{Symbol, Token, class},
};
use crate::{
    limits,
    session::Session,
    shader::Program,
    source::{Diagnostic, FileId, Result, Span},
};

/// The pragmas that apply to a program. As in Unity, those in plainly included files do not,
/// unless the program's own name no function.
pub(crate) fn pragmas(session: &mut Session, program: &Program) -> Result<Vec<Pragma>> {
    if let Some(found) = session.hlsl.pragmas.get(&program.blocks) {
        return Ok(found.clone());
    }
    let mut read = |reads_includes| -> Result<Vec<Pragma>> {
        let mut preprocessor = Preprocessor {
            pragmas: Some(Vec::new()),
            reads_includes,
            ..Preprocessor::new(session)
        };
        program.blocks.iter().try_for_each(|&block| preprocessor.read(block))?;
        Ok(preprocessor.pragmas.unwrap_or_default())
    };
    let mut found = read(false)?;
    if !found.iter().any(|pragma| matches!(&*pragma.words[0], "vertex" | "fragment" | "surface")) {
        found = read(true).unwrap_or(found);
    }
    session.hlsl.pragmas.insert(program.blocks.clone(), found.clone());
    Ok(found)
}

/// Reads the parts of one program, in order, into a [`Unit`].
pub(crate) struct Preprocessor<'s, 'a> {
    pub session: &'s mut Session<'a>,
    pub unit: Unit,
    /// By symbol.
    names: Vec<NameState>,
    /// Every `#define` and `#undef` so far.
    definitions: Vec<Definition>,
    /// How many of those apply. A deferred function sees only the ones before it.
    horizon: u32,
    deferred: Vec<deferred::Deferred>,
    /// The files being read, the innermost last.
    files: Vec<OpenFile>,
    conditions: Vec<Condition>,
    /// What comes before the rest of the file, last first.
    pending: Vec<Pending>,
    included_once: FxHashSet<FileId>,
    /// `Some` when only directives are wanted.
    pragmas: Option<Vec<Pragma>>,
    reads_includes: bool,
    tokens_read: usize,
    argument_depth: usize,
}

#[derive(Clone, Copy, Default)]
struct NameState {
    /// An index into `definitions`.
    latest: Option<u32>,
    /// A macro does not expand inside its own expansion.
    expanding: bool,
    consulted: bool,
}

struct Definition {
    meaning: Meaning,
    /// The one that it replaced.
    previous: Option<u32>,
}

enum Meaning {
    Macro(Macro),
    /// The `#define` line of a macro that nothing has called.
    Deferred(Span),
    Undefined,
}

#[derive(Clone)]
struct Macro {
    tokens: Rc<Vec<Token>>,
    /// The names and commas between the parentheses.
    parameters: Option<Range<usize>>,
    body: Range<usize>,
}

struct OpenFile {
    tokens: Rc<Vec<Token>>,
    next: usize,
    outer_conditions: usize,
}

struct Condition {
    span: Span,
    /// Whether one of its branches has been read.
    taken: bool,
}

#[derive(Clone, Copy)]
enum Pending {
    Token(Token),
    EndOfMacro(Symbol),
    EndOfArgument,
}

impl<'s, 'a> Preprocessor<'s, 'a> {
    /// Starts with the macros that tell shaders which Unity they run in.
    pub fn new(session: &'s mut Session<'a>) -> Self {
        let mut preprocessor = Self {
            session,
            unit: Unit::new(),
            names: Vec::new(),
            definitions: Vec::with_capacity(512),
            horizon: u32::MAX,
            deferred: Vec::new(),
            files: Vec::new(),
            conditions: Vec::new(),
            pending: Vec::new(),
            included_once: FxHashSet::default(),
            pragmas: None,
            reads_includes: true,
            tokens_read: 0,
            argument_depth: 0,
        };
        for name in [
            "SHADER_API_D3D11",
            "SHADER_API_DESKTOP",
            "UNITY_COMPILER_HLSL",
            "UNITY_UV_STARTS_AT_TOP",
            "UNITY_REVERSED_Z",
            "UNITY_PBS_USE_BRDF1",
            "UNITY_SPECCUBE_BOX_PROJECTION",
        ] {
            preprocessor.define(name, "1");
        }
        preprocessor.define("UNITY_NEAR_CLIP_VALUE", "1.0");
        preprocessor.define("UNITY_VERSION", "202230");
        preprocessor
    }

    /// Defines an object-like macro.
    pub fn define(&mut self, name: &str, value: &str) {
        let spellings = &mut self.session.hlsl.spellings;
        let (symbol, _) = spellings.intern(name);
        let tokens = lex(value, Span::NOWHERE, spellings);
        let body = 0..tokens.len();
        self.give(
            symbol,
            Meaning::Macro(Macro { parameters: None, body, tokens: Rc::new(tokens) }),
        );
    }

    /// Whether anything read so far could have differed with this macro defined otherwise.
    pub fn consulted(&self, name: &str) -> bool {
        let symbol = self.session.hlsl.spellings.find(name);
        symbol
            .and_then(|symbol| self.names.get(symbol.0 as usize))
            .is_some_and(|state| state.consulted)
    }

    /// Reads a piece of a file, with all that it includes.
    pub fn read(&mut self, span: Span) -> Result<()> {
        self.open(span);
        let mut tokens = std::mem::take(&mut self.unit.tokens);
        let expanded = self.expand_into(&mut tokens, false);
        self.unit.tokens = tokens;
        expanded.map_err(|error| self.unit.with_include_trail(error, &self.session.sources))
    }

    /// Outlines the declarations read so far.
    pub fn outline(&mut self) -> Result<()> {
        self.unit.outline(&self.session.hlsl.spellings, &self.session.sources)?;
        self.read_deferred()
    }

    fn tokens_of(&mut self, span: Span) -> Rc<Vec<Token>> {
        let Session { hlsl, sources, .. } = &mut *self.session;
        let lexed = || Rc::new(lex(sources.text(span), span, &mut hlsl.spellings));
        hlsl.tokens.entry(span).or_insert_with(lexed).clone()
    }

    fn open(&mut self, span: Span) {
        let tokens = self.tokens_of(span);
        self.tokens_read += tokens.len();
        self.files.push(OpenFile { tokens, next: 0, outer_conditions: self.conditions.len() });
    }

    /// The next token before expansion; `None` at the end of the input or of a macro argument.
    fn next(&mut self) -> Result<Option<Token>> {
        while let Some(&pending) = self.pending.last() {
            match pending {
                Pending::Token(token) => {
                    self.pending.pop();
                    return Ok(Some(token));
                }
                Pending::EndOfMacro(symbol) => {
                    self.pending.pop();
                    self.state(symbol).expanding = false;
                }
                Pending::EndOfArgument => return Ok(None),
            }
        }
        while let Some(file) = self.files.last_mut() {
            let Some(&token) = file.tokens.get(file.next) else {
                self.close()?;
                continue;
            };
            if token.class == b'#' && token.starts_line {
                self.directive()?;
            } else {
                file.next += 1;
                if token.class == class::DEFERRED_MACRO {
                    self.give(token.symbol, Meaning::Deferred(token.span));
                } else if self.pragmas.is_none() {
                    return Ok(Some(token));
                }
            }
        }
        Ok(None)
    }

    fn close(&mut self) -> Result<()> {
        match self.files.pop().and_then(|file| self.conditions.get(file.outer_conditions)) {
            Some(open) => Err(Diagnostic::error("this `#if` has no `#endif`").at(open.span)),
            None => Ok(()),
        }
    }

    fn state(&mut self, symbol: Symbol) -> &mut NameState {
        let index = symbol.0 as usize;
        if index >= self.names.len() {
            self.names.resize(index + 512, NameState::default());
        }
        &mut self.names[index]
    }

    /// The index of a name's definition, if it is a macro.
    fn consult(&mut self, symbol: Symbol) -> Option<usize> {
        let state = self.state(symbol);
        state.consulted = true;
        let mut index = state.latest?;
        while index >= self.horizon {
            index = self.definitions[index as usize].previous?;
        }
        let index = index as usize;
        (!matches!(self.definitions[index].meaning, Meaning::Undefined)).then_some(index)
    }

    fn give(&mut self, name: Symbol, meaning: Meaning) {
        let index = self.definitions.len() as u32;
        let previous = self.state(name).latest.replace(index);
        self.definitions.push(Definition { meaning, previous });
    }

    fn text(&self, token: Token) -> &Rc<str> {
        self.session.hlsl.spellings.text(token.symbol)
    }

    fn error(&self, message: impl Into<String>, token: Token) -> Diagnostic {
        self.unit.locate_tokens(Diagnostic::error(message), token, token, &self.session.sources)
    }

    fn charge(&mut self, tokens: usize, at: Token) -> Result<()> {
        self.tokens_read += tokens;
        if self.tokens_read > limits::TOKENS {
            let message =
                format!("macros and includes expand to more than {} tokens", limits::TOKENS);
            return Err(self.error(message, at));
        }
        Ok(())
    }
}
