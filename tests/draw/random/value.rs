//! HLSL's numeric types, and what its conversions and operators do to their values.
//!
//! This follows Microsoft's HLSL reference and shares nothing with the compiler. `None` stands for
//! a result that HLSL leaves open, or that a GPU might round.

use std::fmt;

/// In the order of promotion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Bool,
    Int,
    Uint,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub kind: Kind,
    /// 1 unless it is a matrix.
    pub rows: usize,
    pub columns: usize,
}

/// Components, row by row.
pub type Value = Vec<f64>;

/// Floats are multiples of 1 / `STEPS`, and small enough for sums in any order to be exact.
pub const STEPS: f64 = 256.0;
const LARGEST_FLOAT: f64 = 2048.0;

impl Type {
    pub fn vector(kind: Kind, columns: usize) -> Self {
        Self { kind, rows: 1, columns }
    }

    pub fn scalar(kind: Kind) -> Self {
        Self::vector(kind, 1)
    }

    pub fn matrix(rows: usize, columns: usize) -> Self {
        Self { kind: Kind::Float, rows, columns }
    }

    pub fn with(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub fn size(self) -> usize {
        self.rows * self.columns
    }

    pub fn is_matrix(self) -> bool {
        self.rows > 1
    }

    /// A scalar fills the new shape; anything else keeps its top left corner.
    pub fn convert(self, value: &[f64], to: Self) -> Option<Value> {
        let source = |index: usize| match self.size() {
            1 => 0,
            _ => index / to.columns * self.columns + index % to.columns,
        };
        (0..to.size()).map(|index| to.kind.convert(self.kind, value[source(index)])).collect()
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let kind = ["bool", "int", "uint", "float"][self.kind as usize];
        match (self.rows, self.columns) {
            (1, 1) => write!(out, "{kind}"),
            (1, columns) => write!(out, "{kind}{columns}"),
            (rows, columns) => write!(out, "{kind}{rows}x{columns}"),
        }
    }
}

impl Kind {
    pub fn convert(self, from: Self, value: f64) -> Option<f64> {
        match self {
            Self::Bool => Some(f64::from(value != 0.0)),
            Self::Float => exact(value),
            Self::Uint if from == Self::Float && value < 0.0 => None,
            _ => Some(self.wrap(value as i64)),
        }
    }

    fn wrap(self, value: i64) -> f64 {
        if self == Self::Int { f64::from(value as i32) } else { f64::from(value as u32) }
    }

    /// An operator on two components of this kind.
    pub fn operate(self, operator: &str, a: f64, b: f64) -> Option<f64> {
        let (left, right) = (a as i64, b as i64);
        let is_power_of_two = b.abs().log2().fract() == 0.0;
        Some(match (operator, self) {
            ("<", _) => f64::from(a < b),
            ("<=", _) => f64::from(a <= b),
            (">", _) => f64::from(a > b),
            (">=", _) => f64::from(a >= b),
            ("==", _) => f64::from(a == b),
            ("!=", _) => f64::from(a != b),
            ("&&", _) => a.min(b),
            ("||", _) => a.max(b),
            ("+", Self::Float) => exact(a + b)?,
            ("-", Self::Float) => exact(a - b)?,
            ("*", Self::Float) => exact(a * b)?,
            ("/", Self::Float) if is_power_of_two => exact(a / b)?,
            ("%", Self::Float) if is_power_of_two => exact(a % b)?,
            (_, Self::Float) => return None,
            ("/" | "%", _) if right == 0 || (left, right) == (i32::MIN.into(), -1) => return None,
            ("+", _) => self.wrap(left + right),
            ("-", _) => self.wrap(left - right),
            ("*", _) => self.wrap(left.wrapping_mul(right)),
            ("/", _) => self.wrap(left / right),
            ("%", _) => self.wrap(left % right),
            ("&", _) => self.wrap(left & right),
            ("|", _) => self.wrap(left | right),
            ("^", _) => self.wrap(left ^ right),
            ("<<", _) => self.wrap(left << (right & 31)),
            (">>", _) => self.wrap(left >> (right & 31)),
            _ => unreachable!("there is no operator {operator}"),
        })
    }

    /// An intrinsic on one component of each argument.
    pub fn intrinsic(self, name: &str, arguments: &[f64]) -> Option<f64> {
        let result = match (name, arguments) {
            ("abs", &[x]) => x.abs(),
            ("floor", &[x]) => x.floor(),
            ("ceil", &[x]) => x.ceil(),
            ("trunc", &[x]) => x.trunc(),
            ("round", &[x]) => x.round_ties_even(),
            ("frac", &[x]) => x - x.floor(),
            ("saturate", &[x]) => x.clamp(0.0, 1.0),
            ("min", &[x, y]) => x.min(y),
            ("max", &[x, y]) => x.max(y),
            ("step", &[edge, x]) => f64::from(x >= edge),
            ("fmod", &[x, y]) => self.operate("%", x, y)?,
            ("clamp", &[x, low, high]) => x.max(low).min(high),
            ("mad", &[x, y, z]) => self.operate("+", self.operate("*", x, y)?, z)?,
            ("lerp", &[x, y, t]) => exact(x * (1.0 - t))? + exact(y * t)?,
            _ => unreachable!("there is no intrinsic {name}"),
        };
        self.convert(self, result)
    }

    pub fn dot(self, pairs: impl IntoIterator<Item = (f64, f64)>) -> Option<f64> {
        let add = |sum, (a, b)| self.operate("+", sum, self.operate("*", a, b)?);
        pairs.into_iter().try_fold(0.0, add)
    }
}

fn exact(value: f64) -> Option<f64> {
    (value.abs() <= LARGEST_FLOAT && (value * STEPS).fract() == 0.0).then_some(value)
}
