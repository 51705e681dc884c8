//! Random expressions of a given type.

use super::{
    code::{CHOICE, Expression, PREFIX, Place},
    program::Generator,
    value::{Kind, Kind::*, Type},
};

const KINDS: [Kind; 6] = [Bool, Int, Int, Uint, Float, Float];

impl Generator {
    pub fn any_type(&mut self) -> Type {
        match self.random.usize(..8) {
            0 => Type::matrix(self.random.usize(2..=4), self.random.usize(2..=4)),
            1..4 => Type::scalar(self.pick(&KINDS)),
            _ => Type::vector(self.pick(&KINDS), self.random.usize(2..=4)),
        }
    }

    /// A value that HLSL converts to this type without being asked.
    pub fn convertible(&mut self, to: Type, depth: usize) -> Expression {
        let kind = if self.one_in(3) { self.pick(&KINDS) } else { to.kind };
        let from = self.fitting(to.with(kind));
        self.expression(from, depth)
    }

    /// This type, or one that spreads or is cut down to it.
    fn fitting(&mut self, ty: Type) -> Type {
        match self.random.usize(..6) {
            0 => Type::scalar(ty.kind),
            1 if ty.is_matrix() => {
                Type::matrix(self.random.usize(ty.rows..=4), self.random.usize(ty.columns..=4))
            }
            1 if ty.size() > 1 => Type::vector(ty.kind, self.random.usize(ty.columns..=4)),
            _ if ty.is_matrix() => ty.with(Float),
            _ => ty,
        }
    }

    pub fn expression(&mut self, ty: Type, depth: usize) -> Expression {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(ty) };
        let made = match self.random.usize(..18) {
            0..5 => Some(self.operation(ty, depth)),
            5 => Some(self.unary(ty, depth)),
            6 => Some(self.choice(ty, depth)),
            7 => Some(cast(self.convertible(ty, depth), ty)),
            8 => Some(self.constructor(ty, depth)),
            9 => Some(self.part(ty, depth)),
            10 | 11 => Some(self.intrinsic(ty, depth)),
            12 => self.product(ty, depth),
            13 => self.call(depth).map(|call| self.adapt(call, ty)),
            14 => self.side_effect(depth).map(|effect| self.adapt(effect, ty)),
            15 if ty.kind == Float && !ty.is_matrix() => Some(self.derivative(ty, depth)),
            _ => None,
        };
        made.unwrap_or_else(|| self.leaf(ty))
    }

    fn leaf(&mut self, ty: Type) -> Expression {
        let variables = (0..4).filter_map(|_| self.place(false)).collect::<Vec<_>>();
        match variables.iter().find(|place| place.ty == ty).or(variables.first()) {
            Some(place) if !self.one_in(4) => self.adapt(place.read(), ty),
            _ if ty.size() == 1 => self.literal(ty.kind),
            _ => {
                let parts = (0..ty.size()).map(|_| self.literal(ty.kind)).collect();
                construct(ty, parts)
            }
        }
    }

    fn literal(&mut self, kind: Kind) -> Expression {
        let value = match kind {
            Bool => f64::from(self.random.bool()),
            Int if self.one_in(16) => self.pick(&[2147483647.0, -2147483647.0, 65536.0, 33.0]),
            Int => self.random.i32(-4..10).into(),
            Uint if self.one_in(12) => self.pick(&[4294967295.0, 2147483648.0, 65535.0, 32.0]),
            Uint => self.random.u32(..10).into(),
            Float => {
                self.pick(&[0.0, 1.0, 2.0, 3.0, 4.0, 0.5, 1.5, 2.5, 0.25, -1.0, -2.0, -0.5, -3.5])
            }
        };
        Expression::literal(kind, value)
    }

    /// Any value as one of this type.
    fn adapt(&mut self, value: Expression, ty: Type) -> Expression {
        let from = value.ty;
        let can_cut = from.is_matrix() == ty.is_matrix()
            && from.rows >= ty.rows
            && from.columns >= ty.columns;
        if from == ty {
            return value;
        }
        if from.size() == 1 || can_cut && self.random.bool() {
            return cast(value, ty);
        }
        let width = if ty.is_matrix() { 1 } else { ty.columns };
        let picks = (0..width).map(|_| self.random.usize(..from.size())).collect::<Vec<_>>();
        let suffix = self.swizzle(from, &picks);
        self.adapt(value.select(&suffix, picks), ty)
    }

    fn swizzle(&mut self, ty: Type, picks: &[usize]) -> String {
        let is_first_form = self.random.bool();
        let names = picks.iter().map(|&pick| match (ty.is_matrix(), is_first_form) {
            (true, true) => format!("_m{}{}", pick / ty.columns, pick % ty.columns),
            (true, false) => format!("_{}{}", pick / ty.columns + 1, pick % ty.columns + 1),
            (false, true) => "xyzw"[pick..=pick].to_owned(),
            (false, false) => "rgba"[pick..=pick].to_owned(),
        });
        format!(".{}", names.collect::<String>())
    }

    /// A variable, or a part of one.
    pub fn place(&mut self, is_written: bool) -> Option<Place> {
        let variable = self.variable(is_written)?;
        Some(self.part_of(variable.place, variable.length))
    }

    fn part_of(&mut self, mut place: Place, length: Option<usize>) -> Place {
        if let Some(length) = length {
            let element = Type { rows: place.ty.rows / length, ..place.ty };
            place = place.index(self.subscript(length), element);
        }
        while place.ty.size() > 1 && self.random.bool() {
            let ty = place.ty;
            place = match self.random.usize(..3) {
                0 if ty.is_matrix() => {
                    place.index(self.subscript(ty.rows), Type::vector(ty.kind, ty.columns))
                }
                0 => place.index(self.subscript(ty.columns), Type::scalar(ty.kind)),
                _ => {
                    let mut picks: Vec<usize> = (0..ty.size()).collect();
                    self.random.shuffle(&mut picks);
                    picks.truncate(self.random.usize(1..=4));
                    place.select(&self.swizzle(ty, &picks), picks)
                }
            };
        }
        place
    }

    fn subscript(&mut self, length: usize) -> Expression {
        if self.one_in(3) {
            let any = self.leaf(Type::scalar(Uint));
            return any.binary("%", Expression::literal(Uint, length as f64));
        }
        Expression::literal(Int, self.random.usize(..length) as f64)
    }

    fn operation(&mut self, ty: Type, depth: usize) -> Expression {
        let (operator, kind) = match ty.kind {
            Bool if self.one_in(3) => (self.pick(&["&&", "||"]), self.pick(&KINDS)),
            Bool => (self.pick(&["<", "<=", ">", ">=", "==", "!="]), self.pick(&KINDS)),
            kind => (self.operator(kind), kind),
        };
        let left = self.expression(ty.with(kind), depth);
        let right = self.second_operand(operator, left.ty, depth);
        let may_swap = !["/", "%", "<<", ">>"].contains(&operator);
        if may_swap && self.random.bool() {
            right.binary(operator, left)
        } else {
            left.binary(operator, right)
        }
    }

    pub fn operator(&mut self, kind: Kind) -> &'static str {
        match kind {
            Float => self.pick(&["+", "+", "-", "-", "*", "*", "/", "%"]),
            _ => self.pick(&["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"]),
        }
    }

    /// An operand that leaves the operation with the first one's type.
    pub fn second_operand(&mut self, operator: &str, first: Type, depth: usize) -> Expression {
        if first.kind == Float && matches!(operator, "/" | "%") {
            return Expression::literal(Float, self.pick(&[2.0, 4.0, -2.0, 0.5]));
        }
        let kind = self.pick(&KINDS).min(first.kind);
        let ty = self.fitting(first.with(kind));
        self.expression(ty, depth)
    }

    fn unary(&mut self, ty: Type, depth: usize) -> Expression {
        let kind = ty.kind;
        let (operator, from) = match kind {
            Bool => ('!', self.pick(&KINDS)),
            Float => ('-', kind),
            _ => (self.pick(&['-', '~']), kind),
        };
        let operand = self.expression(ty.with(from), depth);
        let text = format!("{operator} {}", operand.within(PREFIX));
        let apply = move |x: &[f64]| match operator {
            '!' => Some(f64::from(x[0] == 0.0)),
            '-' => kind.operate("-", 0.0, x[0]),
            _ => kind.operate("^", -1.0, x[0]),
        };
        Expression::each(text, ty, vec![operand], apply).binding(PREFIX)
    }

    /// HLSL works out both sides.
    fn choice(&mut self, ty: Type, depth: usize) -> Expression {
        let width = if ty.is_matrix() || self.random.bool() { 1 } else { ty.columns };
        let kind = self.pick(&KINDS);
        let condition = self.expression(Type::vector(kind, width), depth);
        let (yes, no) = (self.expression(ty, depth), self.second_operand("", ty, depth));
        let text = format!("{} ? {} : {}", condition.within(CHOICE + 1), yes.text, no.text);
        let operands = vec![condition.implicitly(ty.with(Bool)), yes, no.implicitly(ty)];
        let choose = |x: &[f64]| Some(if x[0] != 0.0 { x[1] } else { x[2] });
        Expression::each(text, ty, operands, choose).binding(CHOICE)
    }

    fn constructor(&mut self, ty: Type, depth: usize) -> Expression {
        let (mut parts, mut missing) = (Vec::new(), ty.size());
        while missing > 0 {
            let width = self.random.usize(1..=missing.min(4));
            let kind = if self.one_in(3) { self.pick(&KINDS) } else { ty.kind };
            parts.push(self.expression(Type::vector(kind, width), depth.min(1)));
            missing -= width;
        }
        construct(ty, parts)
    }

    /// A swizzle of a computed value, or a matrix's row or transpose.
    fn part(&mut self, ty: Type, depth: usize) -> Expression {
        if ty.is_matrix() {
            let matrix = self.expression(Type::matrix(ty.columns, ty.rows), depth);
            let source = move |index: usize| index % ty.columns * ty.rows + index / ty.columns;
            return function("transpose", ty, vec![matrix], move |values| {
                Some((0..ty.size()).map(|index| values[0][source(index)]).collect())
            });
        }
        if ty.kind == Float && ty.columns > 1 && self.one_in(3) {
            let (matrix, row) =
                (self.expression(Type::matrix(3, ty.columns), depth), self.random.usize(..3));
            return matrix
                .select(&format!("[{row}]"), (row * ty.columns..).take(ty.columns).collect());
        }
        let whole = Type::vector(ty.kind, self.random.usize(1..=4));
        let picks: Vec<usize> =
            (0..ty.columns).map(|_| self.random.usize(..whole.columns)).collect();
        let suffix = self.swizzle(whole, &picks);
        self.expression(whole, depth).select(&suffix, picks)
    }

    fn intrinsic(&mut self, ty: Type, depth: usize) -> Expression {
        const OF_NUMBERS: [(&str, usize); 5] =
            [("min", 2), ("max", 2), ("clamp", 3), ("abs", 1), ("mad", 3)];
        const OF_FLOATS: [(&str, usize); 9] = [
            ("floor", 1),
            ("ceil", 1),
            ("trunc", 1),
            ("round", 1),
            ("frac", 1),
            ("saturate", 1),
            ("step", 2),
            ("fmod", 2),
            ("lerp", 3),
        ];
        let kind = ty.kind;
        let (name, arity) = match kind {
            Bool => {
                let (name, of) = (self.pick(&["any", "all"]), self.any_type());
                let holds = move |parts: &[f64]| {
                    if name == "any" {
                        parts.iter().any(|x| *x != 0.0)
                    } else {
                        !parts.contains(&0.0)
                    }
                };
                let operand = self.expression(of, depth);
                let reduced = function(name, Type::scalar(Bool), vec![operand], move |values| {
                    Some(vec![holds(&values[0]).into()])
                });
                return self.adapt(reduced, ty);
            }
            Int if self.one_in(4) => {
                let from = self.pick(&[Int, Float]);
                let operand = self.expression(ty.with(from), depth);
                let sign = |x: &[f64]| Some(f64::from(x[0] > 0.0) - f64::from(x[0] < 0.0));
                return Expression::each(
                    format!("sign({})", operand.text),
                    ty,
                    vec![operand],
                    sign,
                );
            }
            Float if !self.one_in(3) => self.pick(&OF_FLOATS),
            _ => self.pick(&OF_NUMBERS),
        };
        let mut operands = vec![self.expression(ty, depth)];
        for _ in 1..arity {
            operands.push(
                self.second_operand(if name == "fmod" { "%" } else { "" }, ty, depth)
                    .implicitly(ty),
            );
        }
        let text = format!("{name}({})", list(&operands));
        Expression::each(text, ty, operands, move |x| kind.intrinsic(name, x))
    }

    /// `mul` or `dot`.
    fn product(&mut self, ty: Type, depth: usize) -> Option<Expression> {
        let inner = self.random.usize(2..=4);
        let vector = Type::vector(ty.kind, inner);
        // The result is `rows` by `columns`, with a vector counted as a row or as a column.
        let (name, left, right, columns) = match (ty.kind, ty.rows, ty.columns) {
            (Bool, ..) => return None,
            (_, 1, 1) => ("dot", vector, vector, 1),
            (Float, 1, width) if self.random.bool() => {
                ("mul", Type::matrix(width, inner), vector, 1)
            }
            (Float, 1, width) => ("mul", vector, Type::matrix(inner, width), width),
            (Float, rows, columns) => {
                ("mul", Type::matrix(rows, inner), Type::matrix(inner, columns), columns)
            }
            _ => return None,
        };
        let operands = vec![self.expression(left, depth), self.expression(right, depth)];
        Some(function(name, ty, operands, move |values| {
            let element = |index: usize| {
                let (row, column) = (index / columns, index % columns);
                ty.kind.dot(
                    (0..inner)
                        .map(|k| (values[0][row * inner + k], values[1][k * columns + column])),
                )
            };
            (0..ty.size()).map(element).collect()
        }))
    }

    /// The pixels of a row differ only in `parity`, so this derivative is the other factor.
    fn derivative(&mut self, ty: Type, depth: usize) -> Expression {
        let value = self.expression(ty, depth);
        let text = format!("ddx_fine(parity * {})", value.within(PREFIX));
        Expression::of(text, ty, vec![value], |values| Some(values[0].clone()))
    }

    /// A part of the variable that this statement may change along the way, once.
    pub fn spare_place(&mut self) -> Option<Place> {
        let variable = self.spare.take()?;
        Some(self.part_of(variable.place, variable.length))
    }

    fn side_effect(&mut self, depth: usize) -> Option<Expression> {
        let place = self.spare_place()?;
        if place.ty.kind == Bool || self.random.bool() {
            let assignment = self.assignment(&place, depth);
            return Some(Expression { text: format!("({})", assignment.text), ..assignment });
        }
        let operator = self.pick(&["+", "-"]);
        let stepped = place.read().binary(operator, Expression::literal(Int, 1.0));
        let stored =
            place.store(format!("{operator}{operator}{}", place.text), stepped).binding(PREFIX);
        if self.random.bool() {
            return Some(stored);
        }
        let text = format!("{}{operator}{operator}", place.text);
        let before = Expression::of(text, place.ty, vec![place.read(), stored], |values| {
            Some(values[0].clone())
        });
        Some(before.binding(PREFIX))
    }

    pub fn assignment(&mut self, place: &Place, depth: usize) -> Expression {
        if place.ty.kind == Bool || self.random.bool() {
            let value = self.convertible(place.ty, depth);
            return place.store(format!("{} = {}", place.text, value.text), value);
        }
        let kind = if self.one_in(5) { Float } else { place.ty.kind };
        let operator = self.operator(kind);
        let value = self.second_operand(operator, place.ty.with(kind), depth);
        let text = format!("{} {operator}= {}", place.text, value.text);
        place.store(text, place.read().binary(operator, value))
    }
}

fn cast(value: Expression, ty: Type) -> Expression {
    let text = format!("({ty}){}", value.within(PREFIX));
    Expression { text, ..value.implicitly(ty) }.binding(PREFIX)
}

fn construct(ty: Type, parts: Vec<Expression>) -> Expression {
    let converted = |part: Expression| {
        let to = part.ty.with(ty.kind);
        part.implicitly(to)
    };
    function(&ty.to_string(), ty, parts.into_iter().map(converted).collect(), |values| {
        Some(values.concat())
    })
}

fn function(
    name: &str,
    ty: Type,
    operands: Vec<Expression>,
    meaning: impl Fn(&[Vec<f64>]) -> Option<Vec<f64>> + 'static,
) -> Expression {
    Expression::of(format!("{name}({})", list(&operands)), ty, operands, meaning)
}

pub fn list(operands: &[Expression]) -> String {
    operands.iter().map(|operand| &*operand.text).collect::<Vec<_>>().join(", ")
}
