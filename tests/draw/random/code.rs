//! Pieces of a program: each is its HLSL text together with what it means.

use std::rc::Rc;

use super::value::{Kind, Type, Value};

/// The components of all variables. Nothing recurses, so each variable has a fixed place.
pub type Memory = Vec<f64>;
pub type Action<T> = Rc<dyn Fn(&mut Memory) -> Option<T>>;

/// C's precedence levels, loosest first.
const LEVELS: [&str; 10] =
    ["||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %"];
pub const CHOICE: usize = 0;
pub const PREFIX: usize = LEVELS.len() + 1;
pub const ATOM: usize = PREFIX + 1;

#[derive(Clone)]
pub struct Expression {
    pub text: String,
    pub ty: Type,
    pub precedence: usize,
    pub run: Action<Value>,
}

/// Something that can be assigned to.
#[derive(Clone)]
pub struct Place {
    pub text: String,
    pub ty: Type,
    /// Where its components are in memory.
    pub cells: Action<Vec<usize>>,
}

#[derive(Clone)]
pub struct Statement {
    pub text: String,
    pub run: Action<Flow>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    Next,
    Break,
    Continue,
    Return,
}

impl Expression {
    pub fn new(
        text: String,
        ty: Type,
        run: impl Fn(&mut Memory) -> Option<Value> + 'static,
    ) -> Self {
        Self { text, ty, precedence: ATOM, run: Rc::new(run) }
    }

    pub fn literal(kind: Kind, value: f64) -> Self {
        let text = match kind {
            Kind::Bool => (value != 0.0).to_string(),
            Kind::Int => value.to_string(),
            Kind::Uint => format!("{value}u"),
            Kind::Float => format!("{value:?}"),
        };
        let literal = Self::new(text, Type::scalar(kind), move |_| Some(vec![value]));
        literal.binding(PREFIX)
    }

    /// A function of the values of some operands, which are worked out from left to right.
    pub fn of(
        text: String,
        ty: Type,
        operands: Vec<Self>,
        function: impl Fn(&[Value]) -> Option<Value> + 'static,
    ) -> Self {
        Self::new(text, ty, move |memory| {
            let values = operands.iter().map(|operand| (operand.run)(memory));
            function(&values.collect::<Option<Vec<_>>>()?)
        })
    }

    /// As [`Self::of`], for one component of each operand at a time.
    pub fn each(
        text: String,
        ty: Type,
        operands: Vec<Self>,
        function: impl Fn(&[f64]) -> Option<f64> + 'static,
    ) -> Self {
        Self::of(text, ty, operands, move |values| {
            let components =
                |index: usize| values.iter().map(|value| value[index]).collect::<Vec<_>>();
            (0..ty.size()).map(|index| function(&components(index))).collect()
        })
    }

    pub fn binding(self, precedence: usize) -> Self {
        Self { precedence, ..self }
    }

    /// Its text as an operand that must bind at least this tightly.
    pub fn within(&self, precedence: usize) -> String {
        if self.precedence < precedence { format!("({})", self.text) } else { self.text.clone() }
    }

    /// The same text, as the place where it stands converts it.
    pub fn implicitly(self, to: Type) -> Self {
        let (from, precedence) = (self.ty, self.precedence);
        Self::of(self.text.clone(), to, vec![self], move |values| from.convert(&values[0], to))
            .binding(precedence)
    }

    /// The usual conversions: a scalar spreads, the larger side is cut down, and kinds are promoted.
    pub fn binary(self, operator: &'static str, right: Self) -> Self {
        let has = |level: &&str| level.split(' ').any(|known| known == operator);
        let precedence = LEVELS.iter().position(has).unwrap() + 1;
        let promoted = self.ty.kind.max(right.ty.kind).max(Kind::Int);
        let (operands, result) = match operator {
            "&&" | "||" => (Kind::Bool, Kind::Bool),
            "==" | "!=" | "<" | "<=" | ">" | ">=" => (promoted, Kind::Bool),
            _ => (promoted, promoted),
        };
        let shape = match (self.ty, right.ty) {
            (only, other) | (other, only) if other.size() == 1 => only,
            (a, b) => Type { rows: a.rows.min(b.rows), columns: a.columns.min(b.columns), ..a },
        };
        let text =
            format!("{} {operator} {}", self.within(precedence), right.within(precedence + 1));
        let sides = [self, right].map(|side| side.implicitly(shape.with(operands)));
        let operate = move |pair: &[f64]| operands.operate(operator, pair[0], pair[1]);
        Self::each(text, shape.with(result), sides.into(), operate).binding(precedence)
    }

    /// The components at these indices, as a suffix selects them.
    pub fn select(self, suffix: &str, picks: Vec<usize>) -> Self {
        let (text, ty) = (self.within(ATOM) + suffix, Type::vector(self.ty.kind, picks.len()));
        Self::of(text, ty, vec![self], move |values| {
            Some(picks.iter().map(|&pick| values[0][pick]).collect())
        })
    }

    pub fn statement(self) -> Statement {
        Statement::new(format!("{};", self.text), move |memory| {
            (self.run)(memory).and(Some(Flow::Next))
        })
    }
}

impl Place {
    pub fn at(text: String, ty: Type, start: usize) -> Self {
        Self { text, ty, cells: Rc::new(move |_| Some((start..start + ty.size()).collect())) }
    }

    pub fn read(&self) -> Expression {
        let cells = self.cells.clone();
        Expression::new(self.text.clone(), self.ty, move |memory| {
            Some(cells(memory)?.iter().map(|&cell| memory[cell]).collect())
        })
    }

    pub fn write(&self, memory: &mut Memory, value: &[f64]) -> Option<()> {
        (self.cells)(memory)?.iter().zip(value).for_each(|(&cell, &part)| memory[cell] = part);
        Some(())
    }

    /// An expression with this text that stores a value here, and has that value.
    pub fn store(&self, text: String, value: Expression) -> Expression {
        let (place, value) = (self.clone(), value.implicitly(self.ty));
        Expression::new(text, self.ty, move |memory| {
            let value = (value.run)(memory)?;
            place.write(memory, &value).and(Some(value))
        })
    }

    pub fn select(self, suffix: &str, picks: Vec<usize>) -> Self {
        let ty = Type::vector(self.ty.kind, picks.len());
        let cells = move |memory: &mut Memory| {
            let all = (self.cells)(memory)?;
            Some(picks.iter().map(|&pick| all[pick]).collect())
        };
        Self { text: self.text + suffix, ty, cells: Rc::new(cells) }
    }

    /// One of the equal parts that it consists of: an element, a row or a component.
    pub fn index(self, index: Expression, ty: Type) -> Self {
        let text = format!("{}[{}]", self.text, index.text);
        let cells = move |memory: &mut Memory| {
            let at = usize::try_from((index.run)(memory)?[0] as i64).ok()?;
            (self.cells)(memory)?.chunks(ty.size()).nth(at).map(<[usize]>::to_vec)
        };
        Self { text, ty, cells: Rc::new(cells) }
    }
}

impl Statement {
    pub fn new(text: String, run: impl Fn(&mut Memory) -> Option<Flow> + 'static) -> Self {
        Self { text, run: Rc::new(run) }
    }

    /// Statements one after another, without braces.
    pub fn sequence(statements: Vec<Self>) -> Self {
        let lines: Vec<&str> = statements.iter().map(|statement| &*statement.text).collect();
        Self::new(lines.join("\n"), move |memory| {
            let mut flows = statements.iter().map(|statement| (statement.run)(memory));
            flows.find(|flow| *flow != Some(Flow::Next)).unwrap_or(Some(Flow::Next))
        })
    }

    pub fn braced(&self) -> String {
        format!("{{\n    {}\n}}", self.text.replace('\n', "\n    "))
    }
}
