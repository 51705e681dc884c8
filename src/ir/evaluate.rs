//! Works out constant expressions, as a GPU would: integers wrap and floats overflow.

use super::{BinaryOp, Expr, Local, Module, Op, Scalar, Type};

impl Module {
    /// The components of a value, or `None` if it is not constant or uses a rare operation.
    pub fn evaluate(&self, expr: &Expr, locals: &[Local]) -> Option<Vec<f64>> {
        let argument = |index: usize| self.evaluate(&expr.args[index], locals);
        let arguments =
            || expr.args.iter().map(|arg| self.evaluate(arg, locals)).collect::<Option<Vec<_>>>();
        let scalar = expr.scalar();
        if expr.ty.dimensions().is_some_and(|(rows, columns)| rows.min(columns) == 1) {
            return None;
        }
        let size = self.size(expr.ty).components;
        Some(match expr.op {
            Op::Literal(value) => vec![value],
            Op::Zero => vec![0.0; size],
            Op::Local(id) => locals.get(id.0)?.value.clone()?,
            Op::Global(id) => self[id].value.clone()?,
            Op::Construct => arguments()?.concat().into_iter().cycle().take(size).collect(),
            Op::Swizzle(picks) => {
                let vector = argument(0)?;
                picks[..size]
                    .iter()
                    .map(|&pick| vector.get(usize::from(pick)).copied())
                    .collect::<Option<_>>()?
            }
            Op::Member(index) => {
                let Type::Struct(id) = expr.args[0].ty else { return None };
                let start: usize = self[id].fields[..index]
                    .iter()
                    .map(|field| self.size(field.ty).components)
                    .sum();
                argument(0)?.get(start..start + size)?.to_vec()
            }
            Op::Index => {
                let start = usize::try_from(argument(1)?[0] as i64).ok()? * size;
                argument(0)?.get(start..start + size)?.to_vec()
            }
            Op::Convert => map(argument(0)?, |value| scalar.cast(expr.args[0].scalar(), value)),
            Op::Unary('-') => map(argument(0)?, |value| scalar.cast(scalar, -value)),
            Op::Unary('!') => map(argument(0)?, |value| f64::from(value == 0.0)),
            Op::Unary(_) => map(argument(0)?, |value| scalar.cast(scalar, -value - 1.0)),
            Op::Binary(operator) if expr.args.iter().all(|arg| arg.ty.width().is_some()) => {
                let operands = expr.args[0].scalar();
                zip(&arguments()?, |pair| binary(operator, operands, pair[0], pair[1]))?
            }
            Op::Builtin("dot") if scalar.is_integer() => {
                let multiply = |pair: &[f64]| binary(BinaryOp::Multiply, scalar, pair[0], pair[1]);
                vec![scalar.cast(scalar, zip(&arguments()?, multiply)?.iter().sum())]
            }
            Op::Builtin(name) => {
                map(builtin(name, &arguments()?)?, |value| scalar.cast(scalar, value))
            }
            _ => return None,
        })
    }
}

fn map(values: Vec<f64>, function: impl Fn(f64) -> f64) -> Vec<f64> {
    values.into_iter().map(function).collect()
}

/// Applies a function to each set of matching components; a scalar matches every one.
fn zip(arguments: &[Vec<f64>], function: impl Fn(&[f64]) -> Option<f64>) -> Option<Vec<f64>> {
    let width = arguments.iter().map(Vec::len).max()?;
    let column = |index: usize| {
        arguments.iter().map(|values| values[index % values.len()]).collect::<Vec<_>>()
    };
    (0..width).map(|index| function(&column(index))).collect()
}

fn binary(operator: BinaryOp, scalar: Scalar, left: f64, right: f64) -> Option<f64> {
    use BinaryOp::*;
    if operator.is_comparison() {
        let round = |value: f64| if scalar.is_float() { f64::from(value as f32) } else { value };
        return Some(f64::from(operator.compare(round(left), round(right))));
    }
    if scalar.is_float() {
        return Some(match operator {
            Add => left + right,
            Subtract => left - right,
            Multiply => left * right,
            Divide => left / right,
            _ => left % right,
        });
    }
    let (left, right) = (left as i64, right as i64);
    let exact = match operator {
        Add => left + right,
        Subtract => left - right,
        Multiply => left.wrapping_mul(right),
        Divide => left.checked_div(right)?,
        Remainder => left.checked_rem(right)?,
        ShiftLeft => left << (right & 31),
        ShiftRight => left >> (right & 31),
        BitAnd | And => left & right,
        BitOr | Or => left | right,
        _ => left ^ right,
    };
    Some(scalar.cast(scalar, f64::from(exact as u32)))
}

fn builtin(name: &str, arguments: &[Vec<f64>]) -> Option<Vec<f64>> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    match (name, arguments) {
        ("dot", [a, b]) => return Some(vec![dot(a, b)]),
        ("cross", [a, b]) => {
            return Some([(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i]).into());
        }
        ("length", [a]) => return Some(vec![dot(a, a).sqrt()]),
        ("normalize", [a]) => return Some(map(a.clone(), |value| value / dot(a, a).sqrt())),
        _ => {}
    }
    zip(arguments, |values| {
        Some(match (name, values) {
            ("abs", [x]) => x.abs(),
            ("floor", [x]) => x.floor(),
            ("ceil", [x]) => x.ceil(),
            ("round", [x]) => x.round_ties_even(),
            ("trunc", [x]) => x.trunc(),
            ("sqrt", [x]) => x.sqrt(),
            ("inverseSqrt", [x]) => x.sqrt().recip(),
            ("exp", [x]) => x.exp(),
            ("exp2", [x]) => x.exp2(),
            ("log", [x]) => x.ln(),
            ("log2", [x]) => x.log2(),
            ("sin", [x]) => x.sin(),
            ("cos", [x]) => x.cos(),
            ("tan", [x]) => x.tan(),
            ("asin", [x]) => x.asin(),
            ("acos", [x]) => x.acos(),
            ("atan", [x]) => x.atan(),
            ("radians", [x]) => x.to_radians(),
            ("degrees", [x]) => x.to_degrees(),
            ("saturate", [x]) => x.clamp(0.0, 1.0),
            ("fract", [x]) => x - x.floor(),
            ("sign", [x]) => f64::from(*x > 0.0) - f64::from(*x < 0.0),
            ("step", [edge, x]) => f64::from(edge <= x),
            ("clamp", [x, low, high]) => x.max(*low).min(*high),
            ("mix", [x, y, amount]) => x + (y - x) * amount,
            ("atan2", [y, x]) if (*y, *x) != (0.0, 0.0) => y.atan2(*x),
            ("min", [x, y]) => x.min(*y),
            ("max", [x, y]) => x.max(*y),
            ("pow", [x, y]) if *x < 0.0 || *x == 0.0 && *y <= 0.0 => f64::NAN,
            ("pow", [x, y]) => x.powf(*y),
            ("select", [no, yes, condition]) => *if *condition != 0.0 { yes } else { no },
            _ => return None,
        })
    })
}
