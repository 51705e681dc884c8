//! Expressions, with only the parentheses that WGSL needs.

use std::fmt::Write;

use super::Printer;
use crate::{
    interface::engine::{Frame, Object},
    ir::{BinaryOp, Expr, Function, Op, Scalar, Type},
};

impl Printer<'_> {
    pub(super) fn expression(&self, function: &Function, expr: &Expr, out: &mut String) {
        match expr.op {
            Op::Literal(value) => literal(expr.scalar(), value, out),
            Op::Local(id) => {
                out.extend([if function[id].pointer { "*" } else { "" }, self.names.local(id)])
            }
            Op::Global(id) => *out += self.names.global(id),
            Op::Uniform(id) => out.extend([
                "material.",
                self.usage.uniforms[id.0].map_or("", |uniform| &uniform.field),
            ]),
            Op::Frame(index) => out.extend(["frame.", Frame::VALUES[index].field]),
            Op::Object(index) => out.extend(["object.", Object::VALUES[index].field]),
            Op::Resource(id) => out.extend(self.names.resources[id.0].as_deref()),
            Op::Member(_) | Op::Index | Op::Swizzle(_) => self.access(function, expr, out),
            Op::Unary(operator) => {
                out.push(operator);
                let operand = &expr.args[0];
                let is_prefixed = matches!(operand.op, Op::Unary(_))
                    || matches!(operand.op, Op::Literal(value) if value.is_sign_negative());
                self.grouped(
                    function,
                    operand,
                    is_prefixed || matches!(operand.op, Op::Binary(_)),
                    out,
                );
            }
            Op::Binary(operator) => {
                self.grouped(
                    function,
                    &expr.args[0],
                    needs_parentheses(operator, &expr.args[0], true),
                    out,
                );
                out.extend([" ", operator.text(), " "]);
                self.grouped(
                    function,
                    &expr.args[1],
                    needs_parentheses(operator, &expr.args[1], false),
                    out,
                );
            }
            Op::AddressOf => match expr.args[0].op {
                Op::Local(id) if function[id].pointer => *out += self.names.local(id),
                _ => {
                    out.push('&');
                    self.expression(function, &expr.args[0], out);
                }
            },
            Op::Builtin("arrayLength") => {
                *out += "arrayLength(&";
                self.expression(function, &expr.args[0], out);
                out.push(')');
            }
            Op::Builtin(name) => self.call(function, name, &expr.args, out),
            Op::Helper(name) => {
                let first = expr.args.first().map_or(Type::Void, |arg| arg.ty);
                self.call(function, self.names.helper(self.module, name, first), &expr.args, out);
            }
            Op::Call(id) => self.call(function, self.names.function(id), &expr.args, out),
            Op::Bitcast => self.call(
                function,
                &format!("bitcast<{}>", self.type_name(expr.ty)),
                &expr.args,
                out,
            ),
            Op::Construct if is_repetition(expr) => {
                self.call(function, &self.type_name(expr.ty), &expr.args[..1], out);
            }
            Op::Zero | Op::Convert | Op::Construct | Op::Bundle(_) | Op::Unpadded => {
                self.call(function, &self.type_name(expr.ty), &expr.args, out);
            }
        }
    }

    fn access(&self, function: &Function, expr: &Expr, out: &mut String) {
        let whole = &expr.args[0];
        match whole.op {
            // The parts of what a pointer points to need no `*`.
            Op::Local(id) => *out += self.names.local(id),
            op => self.grouped(function, whole, matches!(op, Op::Unary(_) | Op::Binary(_)), out),
        }
        match (expr.op, whole.ty) {
            (Op::Member(index), Type::Struct(id)) => out.extend([".", self.names.field(id, index)]),
            (Op::Swizzle(picks), _) => {
                let is_color = self.module.is_color(function, whole);
                let letters = if is_color { ['r', 'g', 'b', 'a'] } else { ['x', 'y', 'z', 'w'] };
                out.push('.');
                out.extend(
                    picks[..expr.width().into()].iter().map(|&pick| letters[usize::from(pick)]),
                );
            }
            _ => {
                out.push('[');
                self.expression(function, &expr.args[1], out);
                out.push(']');
            }
        }
    }

    fn call(&self, function: &Function, name: &str, args: &[Expr], out: &mut String) {
        use BinaryOp::{And, Greater, GreaterEqual, Less, Or, ShiftRight};
        out.extend([name, "("]);
        for (index, arg) in args.iter().enumerate() {
            if index > 0 {
                *out += ", ";
            }
            // WGSL would read `a < b, c > d` as a template list.
            let may_close = |later: &Expr| {
                later.any(&mut |part| {
                    matches!(part.op, Op::Binary(Greater | GreaterEqual | ShiftRight))
                })
            };
            let is_ambiguous = matches!(arg.op, Op::Binary(Less | And | Or))
                && args[index + 1..].iter().any(may_close);
            self.grouped(function, arg, is_ambiguous, out);
        }
        out.push(')');
    }

    fn grouped(&self, function: &Function, expr: &Expr, in_parentheses: bool, out: &mut String) {
        out.extend(in_parentheses.then_some('('));
        self.expression(function, expr, out);
        out.extend(in_parentheses.then_some(')'));
    }
}

/// Whether a vector is built from one scalar, written out for each component.
fn is_repetition(built: &Expr) -> bool {
    built.ty.width() == Some(built.args.len() as u8)
        && built.args.windows(2).all(|pair| pair[0] == pair[1])
}

/// WGSL only ranks arithmetic above comparisons, and those above `&&` and `||`.
fn needs_parentheses(outer: BinaryOp, operand: &Expr, is_left: bool) -> bool {
    let Op::Binary(inner) = operand.op else { return false };
    let continues_chain = is_left && inner == outer;
    match outer {
        _ if outer.is_arithmetic() => inner.precedence() + u8::from(is_left) <= outer.precedence(),
        _ if outer.is_comparison() => !inner.is_arithmetic(),
        _ if outer.is_logical() => !(continues_chain || inner.is_comparison()),
        _ => outer.is_shift() || !continues_chain,
    }
}

/// Floats and signed integers need no suffix: left to themselves they become `f32` and `i32`.
fn literal(scalar: Scalar, value: f64, out: &mut String) {
    /// The authors' own digits are kept up to this length; longer numbers have been calculated.
    const LONGEST_FLOAT: usize = 16;
    /// Rounds to the largest `f32`, whose own shortest form is too large for WGSL.
    const LARGEST_FLOAT: f64 = 3.402_823_4e38;

    let start = out.len();
    _ = match scalar {
        Scalar::Bool => write!(out, "{}", value != 0.0),
        Scalar::Int => write!(out, "{}", value as i32),
        Scalar::Uint if is_bit_pattern(value as u32) => write!(out, "{:#x}u", value as u32),
        Scalar::Uint => write!(out, "{}u", value as u32),
        Scalar::Half | Scalar::Float => {
            write!(out, "{:?}", value.clamp(-LARGEST_FLOAT, LARGEST_FLOAT))
        }
    };
    if out.len() - start > LONGEST_FLOAT && value.abs() < LARGEST_FLOAT {
        out.truncate(start);
        _ = write!(out, "{:?}", value as f32);
    }
}

/// Whether a large number is one run of set bits, as masks are.
fn is_bit_pattern(value: u32) -> bool {
    value >= 0xffff
        && value.count_ones() + value.leading_zeros() + value.trailing_zeros() == u32::BITS
}
