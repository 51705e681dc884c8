//! Macro expansion.

use super::{Macro, Meaning, Pending, Preprocessor};
use crate::{
    hlsl::{
        lex::lex,
        token::{Token, class},
    },
    limits,
    source::Result,
};

impl Preprocessor<'_, '_> {
    /// Expands up to the end of the input or argument. `defined` is an operator `in_condition`.
    pub(super) fn expand_into(
        &mut self,
        output: &mut Vec<Token>,
        in_condition: bool,
    ) -> Result<()> {
        loop {
            if self.pending.is_empty() && self.pragmas.is_none() {
                self.copy_plain_tokens(output);
            }
            let Some(mut token) = self.next()? else { return Ok(()) };
            if token.is_word {
                if in_condition && &**self.text(token) == "defined" {
                    output.push(self.defined(token)?);
                    continue;
                }
                if let Some(definition) = self.macro_named(token)? {
                    if self.state(token.symbol).expanding {
                        token.is_word = false;
                    } else if self.call(token, &definition, in_condition)? {
                        continue;
                    }
                }
            } else if token.class == class::DEFERRED_FUNCTION {
                self.defer(token, output);
                continue;
            }
            output.push(token);
        }
    }

    /// Copies the current file up to its next directive or macro, which is most of any file.
    fn copy_plain_tokens(&mut self, output: &mut Vec<Token>) {
        let Some(file) = self.files.last_mut() else { return };
        let rest = &file.tokens[file.next..];
        let is_plain = |token: &&Token| match self.names.get_mut(token.symbol.0 as usize) {
            _ if !token.is_word => {
                !matches!(token.class, b'#' | class::DEFERRED_MACRO | class::DEFERRED_FUNCTION)
            }
            Some(state) => {
                state.consulted = true;
                state.latest.is_none()
            }
            None => false,
        };
        let length = rest.iter().take_while(is_plain).count();
        output.extend_from_slice(&rest[..length]);
        file.next += length;
    }

    pub(super) fn expand_all(
        &mut self,
        tokens: &[Token],
        in_condition: bool,
    ) -> Result<Vec<Token>> {
        let outer = self.pending.len();
        self.pending.push(Pending::EndOfArgument);
        self.pending.extend(tokens.iter().rev().copied().map(Pending::Token));
        let mut output = Vec::with_capacity(tokens.len());
        self.argument_depth += 1;
        let result = self.expand_into(&mut output, in_condition);
        self.argument_depth -= 1;
        self.pending.truncate(outer);
        result.map(|()| output)
    }

    fn macro_named(&mut self, name: Token) -> Result<Option<Macro>> {
        let Some(index) = self.consult(name.symbol) else { return Ok(None) };
        Ok(match self.definitions[index].meaning {
            Meaning::Macro(ref definition) => Some(definition.clone()),
            Meaning::Deferred(line) => {
                let tokens = self.tokens_of(line);
                let after_define = 2..tokens.len();
                Some(Macro::new(tokens, after_define)?)
            }
            Meaning::Undefined => None,
        })
    }

    fn defined(&mut self, operator: Token) -> Result<Token> {
        let mut name = self.next()?;
        let bracketed = name.is_some_and(|token| token.class == b'(');
        if bracketed {
            name = self.next()?;
        }
        let closed = !bracketed || self.next()?.is_some_and(|token| token.class == b')');
        let Some(name) = name.filter(|_| closed) else {
            return Err(self.error("expected `defined(NAME)`", operator));
        };
        let value = if self.consult(name.symbol).is_some() { "1" } else { "0" };
        let (symbol, class) = self.session.hlsl.spellings.intern(value);
        Ok(Token { symbol, class, is_word: false, ..operator })
    }

    /// Puts a macro's replacement before the input. False if it needs arguments and has none.
    fn call(&mut self, name: Token, definition: &Macro, in_condition: bool) -> Result<bool> {
        let mut parameters = Vec::new();
        let mut arguments = Vec::new();
        let mut last = name;
        if let Some(range) = &definition.parameters {
            match self.next()? {
                Some(open) if open.class == b'(' => {}
                other => {
                    self.pending.extend(other.map(Pending::Token));
                    return Ok(false);
                }
            }
            parameters.extend(
                definition.tokens[range.clone()].iter().filter(|token| token.class != b','),
            );
            (arguments, last) = self.arguments(name, &mut parameters)?;
        }
        let call =
            if last.expansion == name.expansion { name.span.to(last.span) } else { name.span };
        let expansion = self.unit.add_expansion(call, name.expansion);

        let body = &definition.tokens[definition.body.clone()];
        let argument_of = |token: &Token| {
            parameters.iter().position(|parameter| parameter.symbol == token.symbol)
        };
        let mut expanded: Vec<Option<Vec<Token>>> = vec![None; arguments.len()];
        let mut output: Vec<Token> = Vec::with_capacity(body.len());
        let (mut index, mut pasting, mut left_is_empty) = (0, false, true);
        while let Some(&token) = body.get(index) {
            index += 1;
            if token.class == class::PASTE {
                pasting = true;
                continue;
            }
            let start = output.len();
            let is_pasted =
                pasting || body.get(index).is_some_and(|next| next.class == class::PASTE);
            if let Some(quoted) =
                body.get(index).filter(|_| token.class == b'#').and_then(argument_of)
            {
                index += 1;
                let text = format!("\"{}\"", self.words(&arguments[quoted]).join(" "));
                let (symbol, class) = self.session.hlsl.spellings.intern(&text);
                output.push(Token { symbol, class, expansion, ..token });
            } else if let Some(argument) = argument_of(&token) {
                if !is_pasted && expanded[argument].is_none() {
                    expanded[argument] =
                        Some(self.expand_argument(name, &arguments[argument], in_condition)?);
                }
                output.extend(
                    expanded[argument]
                        .as_ref()
                        .filter(|_| !is_pasted)
                        .unwrap_or(&arguments[argument]),
                );
            } else {
                output.push(Token { expansion, ..token });
            }
            let added = output.len() - start;
            self.charge(added + 1, name)?;
            if pasting && added > 0 && !left_is_empty {
                self.paste(&mut output, start, expansion)?;
            }
            left_is_empty = added == 0 && (left_is_empty || !pasting);
            pasting = false;
        }
        self.state(name.symbol).expanding = true;
        self.pending.push(Pending::EndOfMacro(name.symbol));
        self.pending.extend(output.into_iter().rev().map(Pending::Token));
        Ok(true)
    }

    fn expand_argument(
        &mut self,
        name: Token,
        argument: &[Token],
        in_condition: bool,
    ) -> Result<Vec<Token>> {
        if self.argument_depth > limits::MACRO_DEPTH {
            return Err(self
                .error(format!("macro calls nest more than {} deep", limits::MACRO_DEPTH), name));
        }
        self.charge(argument.len(), name)?;
        self.expand_all(argument, in_condition)
    }

    /// The arguments of a call and its closing parenthesis. A `...` parameter gets its name.
    fn arguments(
        &mut self,
        name: Token,
        parameters: &mut [Token],
    ) -> Result<(Vec<Vec<Token>>, Token)> {
        let mut variadic = false;
        if let Some(last) = parameters.last_mut().filter(|last| &**self.text(**last) == "...") {
            last.symbol = self.session.hlsl.spellings.intern("__VA_ARGS__").0;
            variadic = true;
        }
        let mut arguments = Vec::with_capacity(parameters.len());
        let mut current = Vec::new();
        let mut depth = 0;
        let close = loop {
            let Some(token) = self.next()? else {
                return Err(
                    self.error(format!("the call of macro `{}` has no `)`", self.text(name)), name)
                );
            };
            match token.class {
                b')' if depth == 0 => break token,
                b',' if depth == 0 && !(variadic && arguments.len() + 1 == parameters.len()) => {
                    arguments.push(std::mem::take(&mut current));
                    continue;
                }
                b'(' => depth += 1,
                b')' => depth -= 1,
                _ => {}
            }
            current.push(token);
        };
        if !(parameters.is_empty() && arguments.is_empty() && current.is_empty()) {
            arguments.push(current);
        }
        if variadic && arguments.len() + 1 == parameters.len() {
            arguments.push(Vec::new());
        }
        if arguments.len() != parameters.len() {
            let (name_text, wanted, given) = (self.text(name), parameters.len(), arguments.len());
            return Err(self.error(
                format!("macro `{name_text}` takes {wanted} arguments, not {given}"),
                name,
            ));
        }
        Ok((arguments, close))
    }

    /// Joins the token at `right` to the one before it. Two that make no single token stay apart.
    fn paste(&mut self, output: &mut Vec<Token>, right: usize, expansion: u32) -> Result<()> {
        let left = output[right - 1];
        let text = format!("{}{}", self.text(left), self.text(output[right]));
        self.charge(text.len(), left)?;
        if let [joined] = lex(&text, left.span, &mut self.session.hlsl.spellings)[..] {
            let expansion = if left.expansion == 0 { 0 } else { expansion };
            output[right - 1] = Token { span: left.span, expansion, ..joined };
            output.remove(right);
        }
        Ok(())
    }
}
