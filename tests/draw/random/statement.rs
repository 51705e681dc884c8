//! Random statements, functions and calls.

use std::rc::Rc;

use super::{
    code::{Expression, Flow, Memory, Place, Statement},
    expression::list,
    program::Generator,
    value::{Kind, Type},
};

const EXPRESSION_DEPTH: usize = 3;

#[derive(Clone)]
pub struct Function {
    pub text: String,
    name: String,
    /// Each with its modifier.
    parameters: Vec<(&'static str, Place)>,
    result: Place,
    body: Statement,
}

/// The jumps that are possible at some point.
#[derive(Clone, Default)]
pub struct Jumps {
    in_loop: bool,
    result: Option<Place>,
}

impl Generator {
    pub fn statement(&mut self, depth: usize, jumps: &Jumps) -> Statement {
        match (self.random.usize(..16), depth.checked_sub(1)) {
            (0..3, Some(depth)) => self.branch(depth, jumps),
            (3 | 4, Some(depth)) => self.repeat(depth, jumps),
            (5, Some(depth)) => self.switch(depth, jumps),
            (6, _) if let Some(call) = self.sequenced(|this| this.call(EXPRESSION_DEPTH - 1)) => {
                call.statement()
            }
            (7, _) => self.tally(),
            _ => self.sequenced(|this| {
                let place = this.place(true).expect("every scope has two variables");
                this.assignment(&place, EXPRESSION_DEPTH).statement()
            }),
        }
    }

    /// Order must not matter, since calls in one expression may run in any.
    fn tally(&mut self) -> Statement {
        let value = self.expression(Type::scalar(Kind::Int), 0);
        let text = format!("{} += {}", self.tally.text, value.text);
        self.tally.store(text, self.tally.read().binary("+", value)).statement()
    }

    /// Declares a variable, and gives it its first value.
    pub fn declaration(&mut self, ty: Type, depth: usize) -> Statement {
        let value = self.convertible(ty, depth);
        let is_constant = self.one_in(6) && self.scope.len() > 4;
        let place = self.declare(ty, !is_constant);
        let modifier = if is_constant { "const " } else { "" };
        place.store(format!("{modifier}{ty} {} = {}", place.text, value.text), value).statement()
    }

    fn block(&mut self, depth: usize, jumps: &Jumps, may_jump: bool) -> Statement {
        let outer = self.scope.len();
        let mut statements = Vec::new();
        for _ in 0..self.random.usize(1..4) {
            let ty = self.any_type();
            statements.push(if self.one_in(4) {
                self.declaration(ty, 2)
            } else {
                self.statement(depth, jumps)
            });
        }
        match (self.random.usize(..6), &jumps.result) {
            (0, _) if may_jump && jumps.in_loop => statements.push(jump("break;", Flow::Break)),
            (1, _) if may_jump && jumps.in_loop => {
                statements.push(jump("continue;", Flow::Continue))
            }
            (2 | 3, Some(result)) if may_jump => statements.push(self.give(result)),
            _ => {}
        }
        self.scope.truncate(outer);
        Statement::sequence(statements)
    }

    fn give(&mut self, result: &Place) -> Statement {
        let value = self.convertible(result.ty, 2);
        let stored = result.store(format!("return {}", value.text), value).statement();
        Statement::new(stored.text, move |memory| (stored.run)(memory).and(Some(Flow::Return)))
    }

    fn branch(&mut self, depth: usize, jumps: &Jumps) -> Statement {
        let truth = Type::scalar(Kind::Bool);
        let condition = self.sequenced(|this| this.convertible(truth, 2)).implicitly(truth);
        let yes = self.block(depth, jumps, true);
        let (no, rest) = match self.random.usize(..5) {
            0 => {
                let next = self.branch(depth, jumps);
                let rest = format!(" else {}", next.text);
                (next, rest)
            }
            1 | 2 => {
                let no = self.block(depth, jumps, true);
                let rest = format!(" else {}", no.braced());
                (no, rest)
            }
            _ => (Statement::sequence(Vec::new()), String::new()),
        };
        Statement::new(format!("if ({}) {}{rest}", condition.text, yes.braced()), move |memory| {
            (if (condition.run)(memory)?[0] != 0.0 { &yes } else { &no }.run)(memory)
        })
    }

    fn repeat(&mut self, depth: usize, jumps: &Jumps) -> Statement {
        let limit = match self.random.bool() {
            true => Expression::literal(Kind::Int, self.random.usize(1..4) as f64),
            false => self
                .expression(Type::scalar(Kind::Int), 0)
                .binary("&", Expression::literal(Kind::Int, 3.0)),
        };
        let counter = self.declare(Type::scalar(Kind::Int), false);
        let body = self.block(depth, &Jumps { in_loop: true, ..jumps.clone() }, false);
        self.scope.pop();
        let test = counter.read().binary("<", limit.clone());
        let (name, inner, limit) =
            (&counter.text, body.braced(), limit.within(super::code::PREFIX));
        let form = self.random.usize(..4);
        let text = match form {
            0 => format!("int {name} = -1;\nwhile (++{name} < {limit}) {inner}"),
            1 => format!("int {name} = 0;\ndo {inner} while (++{name} < {limit});"),
            _ => format!("for (int {name} = 0; {name} < {limit}; {name}++) {inner}"),
        };
        Statement::new(text, move |memory| {
            for round in 0.. {
                counter.write(memory, &[round.into()])?;
                if (form, round) != (1, 0) && (test.run)(memory)?[0] == 0.0 {
                    break;
                }
                match (body.run)(memory)? {
                    Flow::Break => break,
                    Flow::Return => return Some(Flow::Return),
                    Flow::Next | Flow::Continue => {}
                }
            }
            Some(Flow::Next)
        })
    }

    fn switch(&mut self, depth: usize, jumps: &Jumps) -> Statement {
        let selector = self
            .expression(Type::scalar(Kind::Int), 1)
            .binary("&", Expression::literal(Kind::Int, 3.0));
        let mut labels = [Some(0.0), Some(1.0), Some(2.0), None];
        self.random.shuffle(&mut labels);
        let labels = labels[..self.random.usize(1..=4)].to_vec();
        let (mut lines, mut cases) = (Vec::new(), Vec::new());
        for (index, label) in labels.iter().enumerate() {
            lines.push(label.map_or("default:".to_owned(), |value| format!("case {value}:")));
            if index + 1 == labels.len() || !self.one_in(4) {
                let body = self.block(depth, jumps, true);
                lines.push(body.braced() + " break;");
                cases.resize(index + 1, body);
            }
        }
        Statement::new(
            format!("switch ({}) {{\n{}\n}}", selector.text, lines.join("\n")),
            move |memory| {
                let chosen = [Some((selector.run)(memory)?[0]), None];
                let case = chosen
                    .iter()
                    .find_map(|chosen| labels.iter().position(|label| label == chosen));
                let flow = case.map_or(Some(Flow::Next), |index| (cases[index].run)(memory))?;
                Some(if flow == Flow::Break { Flow::Next } else { flow })
            },
        )
    }

    pub fn function(&mut self) -> Function {
        let outer = self.scope.len();
        let (mut parameters, mut statements) = (Vec::new(), Vec::new());
        for index in 0..self.random.usize(2..4) {
            let ty = self.any_type();
            let modifier = if index == 1 { self.pick(&["", "out ", "inout "]) } else { "" };
            let first = (modifier == "out ").then(|| self.convertible(ty, 0));
            let place = self.declare(ty, true);
            statements.extend(first.map(|value| {
                place.store(format!("{} = {}", place.text, value.text), value).statement()
            }));
            parameters.push((modifier, place));
        }
        let ty = self.any_type();
        let result = self.allocate(String::new(), ty);
        let jumps = Jumps { in_loop: false, result: Some(result.clone()) };
        statements.extend([self.block(2, &jumps, false), self.give(&result)]);
        self.scope.truncate(outer);

        let (name, body) = (format!("f{}", self.functions.len()), Statement::sequence(statements));
        let declared = parameters
            .iter()
            .map(|(modifier, place)| format!("{modifier}{} {}", place.ty, place.text));
        let text =
            format!("{ty} {name}({}) {}", declared.collect::<Vec<_>>().join(", "), body.braced());
        Function { text, name, parameters, result, body }
    }

    /// Arguments are copied in and out, with conversions both ways.
    pub fn call(&mut self, depth: usize) -> Option<Expression> {
        let function = Rc::new(self.random.choice(&self.functions)?.clone());
        let (mut arguments, mut output) = (Vec::new(), None);
        for (modifier, parameter) in &function.parameters {
            let argument = if modifier.is_empty() {
                self.convertible(parameter.ty, depth)
            } else {
                let place = self.spare_of_shape(parameter.ty)?;
                output = Some(place.store(String::new(), parameter.read()));
                place.read()
            };
            let unread = Expression::new(argument.text.clone(), parameter.ty, |_| Some(Vec::new()));
            arguments.push(if *modifier == "out " {
                unread
            } else {
                argument.implicitly(parameter.ty)
            });
        }
        let (text, ty) = (format!("{}({})", function.name, list(&arguments)), function.result.ty);
        Some(Expression::new(text, ty, move |memory: &mut Memory| {
            let values = arguments
                .iter()
                .map(|argument| (argument.run)(memory))
                .collect::<Option<Vec<_>>>()?;
            for ((_, parameter), value) in function.parameters.iter().zip(values) {
                parameter.write(memory, &value)?;
            }
            (function.body.run)(memory)?;
            if let Some(output) = &output {
                (output.run)(memory)?;
            }
            (function.result.read().run)(memory)
        }))
    }

    fn spare_of_shape(&mut self, ty: Type) -> Option<Place> {
        let spare = self.spare.take()?;
        (0..8).find_map(|_| {
            self.spare = Some(spare.clone());
            self.spare_place().filter(|place| place.ty.with(ty.kind) == ty)
        })
    }
}

fn jump(text: &str, flow: Flow) -> Statement {
    Statement::new(text.to_owned(), move |_| Some(flow))
}
