//! Expressions, and constructors that keep them as short as a person would write them.

use super::{FunctionId, GlobalId, LocalId, ResourceId, Scalar, Type, UniformId};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Expr {
    pub op: Op,
    pub ty: Type,
    pub args: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Op {
    /// A scalar of any type.
    Literal(f64),
    Zero,
    Local(LocalId),
    Global(GlobalId),
    Uniform(UniformId),
    /// An index into `Frame::VALUES`.
    Frame(usize),
    /// An index into `Object::VALUES`.
    Object(usize),
    Resource(ResourceId),
    Member(usize),
    /// An element, a component or a matrix's stored column.
    Index,
    /// As many components count as the type is wide.
    Swizzle([u8; 4]),
    /// `-`, `!` or `~`.
    Unary(char),
    Binary(BinaryOp),
    Convert,
    Bitcast,
    /// From parts as WGSL takes them; one scalar fills a vector.
    Construct,
    /// A function of WGSL.
    Builtin(&'static str),
    /// A function of `emit/wgsl/helpers.wgsl` or of the host's boundary.
    Helper(&'static str),
    Call(FunctionId),
    AddressOf,
    /// Only during lowering: a value whose handles start at this slot. Its argument is its data.
    Bundle(usize),
    /// Only during lowering: an array that is read from its argument's padded elements.
    Unpadded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BinaryOp {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    BitAnd,
    BitXor,
    BitOr,
    And,
    Or,
}

impl BinaryOp {
    /// In the order of the variants, with C's precedence: higher binds more tightly.
    #[rustfmt::skip]
    const TABLE: [(Self, &str, u8); 18] = [
        (Self::Multiply, "*", 10), (Self::Divide, "/", 10), (Self::Remainder, "%", 10),
        (Self::Add, "+", 9), (Self::Subtract, "-", 9),
        (Self::ShiftLeft, "<<", 8), (Self::ShiftRight, ">>", 8),
        (Self::Less, "<", 7), (Self::LessEqual, "<=", 7),
        (Self::Greater, ">", 7), (Self::GreaterEqual, ">=", 7),
        (Self::Equal, "==", 6), (Self::NotEqual, "!=", 6),
        (Self::BitAnd, "&", 5), (Self::BitXor, "^", 4), (Self::BitOr, "|", 3),
        (Self::And, "&&", 2), (Self::Or, "||", 1),
    ];

    pub fn from_text(text: &str) -> Option<Self> {
        Self::TABLE.iter().find(|entry| entry.1 == text).map(|entry| entry.0)
    }

    pub fn text(self) -> &'static str {
        Self::TABLE[self as usize].1
    }

    pub fn precedence(self) -> u8 {
        Self::TABLE[self as usize].2
    }

    pub fn is_arithmetic(self) -> bool {
        self.precedence() >= Self::Add.precedence()
    }

    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    pub fn is_comparison(self) -> bool {
        (Self::Equal.precedence()..=Self::Less.precedence()).contains(&self.precedence())
    }

    pub fn is_logical(self) -> bool {
        matches!(self, Self::And | Self::Or)
    }

    /// The result of a comparison.
    pub fn compare<T: PartialOrd>(self, left: T, right: T) -> bool {
        match self {
            Self::Less => left < right,
            Self::LessEqual => left <= right,
            Self::Greater => left > right,
            Self::GreaterEqual => left >= right,
            Self::Equal => left == right,
            _ => left != right,
        }
    }
}

impl Scalar {
    /// A number of another type as this type holds it.
    pub fn cast(self, from: Self, value: f64) -> f64 {
        match self {
            Self::Bool => f64::from(value != 0.0),
            Self::Int if from.is_float() => f64::from(value as i32),
            Self::Uint if from.is_float() => f64::from(value as u32),
            Self::Int => f64::from(value as i64 as i32),
            Self::Uint => f64::from(value as i64 as u32),
            Self::Half | Self::Float => value,
        }
    }
}

impl Expr {
    pub fn new(op: Op, ty: Type, args: impl Into<Vec<Self>>) -> Self {
        Self { op, ty, args: args.into() }
    }

    pub fn leaf(op: Op, ty: Type) -> Self {
        Self::new(op, ty, [])
    }

    /// A scalar, or a vector of that value.
    pub fn literal(ty: Type, value: f64) -> Self {
        Self::leaf(Op::Literal(value), ty.with_width(1)).splat(ty.width().unwrap_or(1))
    }

    pub fn float(value: f64) -> Self {
        Self::literal(Type::FLOAT, value)
    }

    pub fn int(value: usize) -> Self {
        Self::literal(Type::INT, value as f64)
    }

    pub fn zero(ty: Type) -> Self {
        if ty.width().is_some() { Self::literal(ty, 0.0) } else { Self::leaf(Op::Zero, ty) }
    }

    pub fn builtin(name: &'static str, ty: Type, args: impl Into<Vec<Self>>) -> Self {
        Self::new(Op::Builtin(name), ty, args)
    }

    pub fn helper(name: &'static str, ty: Type, args: impl Into<Vec<Self>>) -> Self {
        Self::new(Op::Helper(name), ty, args)
    }

    /// An operation on scalars or vectors whose types already agree as WGSL requires.
    pub fn binary(self, operator: BinaryOp, right: Self) -> Self {
        let wider = if self.width() >= right.width() { self.ty } else { right.ty };
        let ty = if operator.is_comparison() { wider.with_scalar(Scalar::Bool) } else { wider };
        Self::new(Op::Binary(operator), ty, [self, right])
    }

    pub fn negate(self) -> Self {
        match self.op {
            Op::Literal(value) => {
                Self { op: Op::Literal(self.scalar().cast(self.scalar(), -value)), ..self }
            }
            _ if self.scalar() == Scalar::Uint => {
                Self::zero(Type::UINT).binary(BinaryOp::Subtract, self)
            }
            _ => Self::new(Op::Unary('-'), self.ty, [self]),
        }
    }

    pub fn not(mut self) -> Self {
        match self.op {
            Op::Literal(value) => Self::literal(self.ty, f64::from(value == 0.0)),
            Op::Unary('!') => self.args.remove(0),
            Op::Binary(BinaryOp::Equal) => Self { op: Op::Binary(BinaryOp::NotEqual), ..self },
            Op::Binary(BinaryOp::NotEqual) => Self { op: Op::Binary(BinaryOp::Equal), ..self },
            // Not for floats: no comparison holds for NaN.
            Op::Binary(BinaryOp::Less) if self.args[0].scalar().is_integer() => {
                Self { op: Op::Binary(BinaryOp::GreaterEqual), ..self }
            }
            _ => Self::new(Op::Unary('!'), self.ty, [self]),
        }
    }

    /// The component type of a numeric value.
    pub fn scalar(&self) -> Scalar {
        self.ty.scalar().unwrap_or(Scalar::Float)
    }

    /// The number of components of a scalar or vector.
    pub fn width(&self) -> u8 {
        self.ty.width().unwrap_or(1)
    }

    /// A scalar repeated; a vector stays as it is.
    pub fn splat(self, width: u8) -> Self {
        if width == 1 || self.width() > 1 {
            self
        } else {
            Self::new(Op::Construct, self.ty.with_width(width), [self])
        }
    }

    /// A scalar or vector with components of another type.
    pub fn convert(mut self, to: Scalar) -> Self {
        let (from, ty) = (self.scalar(), self.ty.with_scalar(to));
        match self.op {
            _ if from.stored() == to.stored() => Self { ty, ..self },
            Op::Literal(value) => Self::literal(ty, to.cast(from, value)),
            Op::Construct
                if self.args.len() == 1 || self.args.iter().all(|part| part.args.is_empty()) =>
            {
                Self::new(
                    Op::Construct,
                    ty,
                    self.args.into_iter().map(|part| part.convert(to)).collect::<Vec<_>>(),
                )
            }
            // These conversions lost nothing, so the original can be converted instead.
            Op::Convert
                if self.args[0].scalar() == Scalar::Bool
                    || self.args[0].op == Op::Builtin("sign")
                        && from == Scalar::Int
                        && to != Scalar::Uint =>
            {
                self.args.remove(0).convert(to)
            }
            _ if to == Scalar::Bool => {
                let zero = Self::zero(self.ty);
                self.binary(BinaryOp::NotEqual, zero)
            }
            _ => Self::new(Op::Convert, ty, [self]),
        }
    }

    /// The same bits as components of another type.
    pub fn bitcast(self, to: Scalar) -> Self {
        if self.scalar().stored() == to.stored() {
            self
        } else {
            Self::new(Op::Bitcast, self.ty.with_scalar(to), [self])
        }
    }

    pub fn swizzle(mut self, picks: &[u8]) -> Self {
        let width = picks.len() as u8;
        let ty = self.ty.with_width(width);
        if picks.iter().copied().eq(0..self.width()) {
            return self;
        }
        let mut pattern = [0; 4];
        pattern[..picks.len()].copy_from_slice(picks);
        let picked = match self.op {
            _ if self.width() == 1 => self.splat(width),
            Op::Swizzle(inner) => self
                .args
                .remove(0)
                .swizzle(&pattern.map(|pick| inner[usize::from(pick)])[..picks.len()]),
            Op::Construct if self.args.len() == 1 => self.args.remove(0).splat(width),
            Op::Construct if width == 1 || self.args.iter().all(Self::is_cheap) => {
                Self::vector(picks.iter().map(|&pick| self.constructed_component(pick)).collect())
            }
            // The last part of `float4(v, 1).xyz` is dropped.
            Op::Construct if picks.iter().copied().eq(0..self.args[0].width()) => {
                self.args.remove(0)
            }
            _ => Self::new(Op::Swizzle(pattern), ty, [self]),
        };
        Self { ty, ..picked }
    }

    pub fn component(self, index: u8) -> Self {
        self.swizzle(&[index])
    }

    /// The first components of a vector, or a scalar repeated.
    pub fn resize(self, width: u8) -> Self {
        if self.width() == 1 {
            self.splat(width)
        } else {
            self.swizzle(&[0, 1, 2, 3][..width.into()])
        }
    }

    /// Scalars and vectors of one component type, joined.
    pub fn vector(parts: Vec<Self>) -> Self {
        let width = parts.iter().map(Self::width).sum();
        let ty = parts.first().map_or(Type::Void, |part| part.ty.with_width(width));
        let mut joined: Vec<Self> = Vec::with_capacity(parts.len());
        for part in parts {
            match (joined.last_mut(), part.op) {
                (Some(last), Op::Swizzle(more))
                    if let Op::Swizzle(picks) = last.op
                        && last.args == part.args =>
                {
                    let picks =
                        [&picks[..last.width().into()], &more[..part.width().into()]].concat();
                    *last = last.args.remove(0).swizzle(&picks);
                }
                (_, Op::Construct) if part.args.len() > 1 => joined.extend(part.args),
                _ => joined.push(part),
            }
        }
        if joined.len() == 1 {
            return Self { ty, ..joined.remove(0) };
        }
        Self::new(Op::Construct, ty, joined)
    }

    fn constructed_component(&self, mut index: u8) -> Self {
        for part in &self.args {
            if index < part.width() {
                return part.clone().component(index);
            }
            index -= part.width();
        }
        Self::zero(self.ty.with_width(1))
    }

    /// Whether it names a variable or a part of one.
    pub fn is_path(&self) -> bool {
        matches!(
            self.root().op,
            Op::Local(_)
                | Op::Global(_)
                | Op::Uniform(_)
                | Op::Frame(_)
                | Op::Object(_)
                | Op::Resource(_)
        )
    }

    /// What is left without members, indices and swizzles.
    pub fn root(&self) -> &Self {
        match self.op {
            Op::Member(_) | Op::Index | Op::Swizzle(_) | Op::Unpadded => self.args[0].root(),
            _ => self,
        }
    }

    /// Whether writing it twice costs no more than naming it.
    pub fn is_cheap(&self) -> bool {
        match self.op {
            Op::Member(_) | Op::Index | Op::Swizzle(_) | Op::Construct | Op::Convert => {
                self.args.iter().all(|part| part.op != Op::Construct && part.is_cheap())
            }
            Op::Builtin(_) | Op::Helper(_) | Op::Call(_) => false,
            _ => self.args.is_empty(),
        }
    }

    /// Whether a test holds for it or for any expression inside it.
    pub fn any(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self) || self.args.iter().any(|arg| arg.any(test))
    }

    pub fn visit(&self, visitor: &mut impl FnMut(&Self)) {
        visitor(self);
        self.args.iter().for_each(|arg| arg.visit(visitor));
    }

    /// Changes it and every expression inside it, operands before their operation.
    pub fn rewrite(&mut self, change: &mut impl FnMut(&mut Self)) {
        self.args.iter_mut().for_each(|arg| arg.rewrite(change));
        change(self);
    }

    /// Whether the operation itself needs neighbouring pixels to run with it.
    pub fn is_derivative(&self) -> bool {
        match self.op {
            Op::Builtin(name) => {
                name.starts_with("dpd")
                    || matches!(
                        name,
                        "fwidth" | "textureSample" | "textureSampleBias" | "textureSampleCompare"
                    )
            }
            op => op == Op::Helper("tex2D"),
        }
    }
}
