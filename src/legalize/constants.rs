//! Keeps constant expressions from failing when the shader is created.
//!
//! WGSL works out every expression of literals and constants early, and refuses overflow,
//! infinities, NaN, division by zero and indices out of range. Direct3D goes on with whatever the
//! GPU would get. Afterwards each such expression is either folded, or has an operand passed
//! through the identity helper `at_runtime`, and `Global::is_const_expression` is set.

use std::mem::{replace, take};

use crate::ir::{BinaryOp, Block, Expr, GlobalId, Local, LocalId, Module, Op, Shape, Stmt, Type};

/// The functions that every supported version of naga works out in a `const` declaration.
const CONST_BUILTINS: [&str; 23] = [
    "abs",
    "acos",
    "asin",
    "atan",
    "ceil",
    "cos",
    "degrees",
    "exp",
    "exp2",
    "floor",
    "inverseSqrt",
    "log",
    "log2",
    "max",
    "min",
    "pow",
    "radians",
    "round",
    "saturate",
    "sin",
    "sqrt",
    "tan",
    "trunc",
];

/// The components of a const-expression, in single precision.
type Value = Option<Vec<f64>>;

pub(super) fn run(module: &mut Module) {
    let mut globals: Vec<Value> = Vec::with_capacity(module.globals.len());
    for id in (0..module.globals.len()).map(GlobalId) {
        let mut initializer = module[id].initializer.take();
        let mut checker = Checker { module, globals: &globals, locals: &mut [] };
        let value = initializer.as_mut().and_then(|value| checker.expression(value));
        let global = &mut module[id];
        global.is_const_expression = initializer
            .as_ref()
            .is_none_or(|initializer| value.is_some() && !initializer.any(&mut needs_function));
        global.initializer = initializer;
        globals.push(value.filter(|_| global.read_only && global.is_const_expression));
    }
    for index in 0..module.functions.len() {
        let mut function = take(&mut module.functions[index]);
        Checker { module, globals: &globals, locals: &mut function.locals }
            .block(&mut function.body);
        module.functions[index] = function;
    }
}

/// Whether naga only accepts the operation inside a function.
fn needs_function(expr: &Expr) -> bool {
    match expr.op {
        Op::Builtin(name) => !CONST_BUILTINS.contains(&name),
        Op::Binary(operator) => {
            !operator.is_arithmetic() && expr.width() > 1
                || expr.args.iter().any(|arg| arg.ty.width().is_none())
        }
        Op::Bitcast | Op::Member(_) => true,
        _ => false,
    }
}

struct Checker<'a> {
    module: &'a Module,
    globals: &'a [Value],
    locals: &'a mut [Local],
}

impl Checker<'_> {
    fn block(&mut self, block: &mut Block) {
        for stmt in block {
            if let Stmt::Declare(id, initial) = stmt {
                self.expression(initial);
                if !self.locals[id.0].mutable {
                    self.locals[id.0].value = Some(self.known_integers(initial));
                }
                continue;
            }
            stmt.expressions_mut().for_each(|expr| _ = self.expression(expr));
            stmt.blocks_mut().for_each(|inner| self.block(inner));
        }
    }

    fn expression(&mut self, expr: &mut Expr) -> Value {
        match expr.op {
            Op::Literal(value) if is_finite(value) => return Some(vec![single(expr, value)]),
            Op::Literal(value) => {
                let bits = Expr::literal(Type::UINT, (value as f32).to_bits().into());
                *expr = Expr::new(Op::Bitcast, expr.ty, [bits]);
                hide(&mut expr.args[0]);
                return None;
            }
            Op::Zero => return Some(vec![0.0; self.module.size(expr.ty).components]),
            Op::Global(id) => return self.globals.get(id.0)?.clone(),
            _ if expr.args.is_empty() => return None,
            _ => {}
        }
        let operands: Vec<Value> = expr.args.iter_mut().map(|arg| self.expression(arg)).collect();
        // To Tint these are constants, whatever their right operand is.
        if let (Op::Binary(BinaryOp::And), Some(&[left @ 0.0]))
        | (Op::Binary(BinaryOp::Or), Some(&[left @ 1.0])) = (expr.op, operands[0].as_deref())
        {
            *expr = Expr::literal(expr.ty, left);
            return Some(vec![left]);
        }
        if self.guard_operand(expr) || matches!(expr.op, Op::Call(_) | Op::Helper(_)) {
            return None;
        }
        let operands: Vec<Vec<f64>> = operands.into_iter().collect::<Option<_>>()?;
        let wraps =
            expr.ty.width().is_some() && expr.scalar().is_integer() && wraps(expr, &operands);
        // naga cannot give literals a type inside a function that it does not work out itself.
        let is_untyped = matches!(expr.op, Op::Builtin(_))
            && needs_function(expr)
            && operands.iter().all(|operand| operand.len() == 1);
        // The products inside `normalize` or `determinant` can leave the range that its result is in.
        let is_extreme = |part: &f64| *part != 0.0 && !(1e-9..1e9).contains(&part.abs());
        let may_fail_midway = matches!(expr.op, Op::Builtin(_) | Op::Binary(BinaryOp::Multiply))
            && needs_function(expr)
            && operands.iter().flatten().any(is_extreme);
        let value = self.apply(expr, operands).filter(|value| value.iter().copied().all(is_finite));
        // Literals alone are worked out in double precision, which must succeed too.
        let has_domain =
            matches!(expr.op, Op::Builtin(_) | Op::Binary(BinaryOp::Divide | BinaryOp::Remainder));
        let fails_in_double = || {
            self.module.evaluate(expr, &[]).is_some_and(|value| !value.into_iter().all(is_finite))
        };
        match value {
            Some(value) if wraps || is_untyped => {
                let scalar = expr.ty.with_width(1);
                *expr =
                    Expr::vector(value.iter().map(|&part| Expr::literal(scalar, part)).collect());
                Some(value)
            }
            Some(value) if !(may_fail_midway || has_domain && fails_in_double()) => Some(value),
            _ => {
                hide(&mut expr.args[0]);
                None
            }
        }
    }

    /// The result of the expression's own operation on these operands.
    fn apply(&self, expr: &Expr, operands: Vec<Vec<f64>>) -> Value {
        let args = expr
            .args
            .iter()
            .enumerate()
            .map(|(index, arg)| Expr::leaf(Op::Local(LocalId(index)), arg.ty));
        let locals: Vec<Local> = operands
            .into_iter()
            .map(|value| Local { value: Some(value), ..Local::default() })
            .collect();
        let value = self
            .module
            .evaluate(&Expr::new(expr.op, expr.ty, args.collect::<Vec<_>>()), &locals)?;
        Some(value.into_iter().map(|part| single(expr, part)).collect())
    }

    /// The components that are known early. naga finds them inside vectors and behind `let`s too.
    fn known_integers(&self, expr: &Expr) -> Vec<f64> {
        match expr.op {
            _ if !expr.scalar().is_integer() => Vec::new(),
            Op::Construct => expr.args.iter().flat_map(|part| self.known_integers(part)).collect(),
            Op::Local(id) => self.locals[id.0].value.clone().unwrap_or_default(),
            _ => self.module.evaluate(expr, &[]).unwrap_or_default(),
        }
    }

    /// Handles the constant operands that WGSL refuses whatever the others are; says if it did.
    fn guard_operand(&self, expr: &mut Expr) -> bool {
        let known = || self.known_integers(&expr.args[1]);
        let outside = |low: f64, high: f64| known().iter().any(|part| !(low..high).contains(part));
        let is_refused = match expr.op {
            Op::Binary(BinaryOp::Divide | BinaryOp::Remainder) => known().contains(&0.0),
            Op::Binary(operator) if operator.is_shift() => outside(0.0, 32.0),
            Op::Index => outside(0.0, self.length(expr.args[0].ty)),
            Op::Builtin("ldexp") => outside(f64::MIN, 128.0),
            _ => false,
        };
        if is_refused {
            hide(&mut expr.args[1]);
        }
        is_refused
    }

    /// How many indices a type has.
    fn length(&self, ty: Type) -> f64 {
        match ty {
            Type::Array(id) => self.module[id].length as f64,
            Type::Numeric(_, Shape::Vector(width)) => width.into(),
            Type::Numeric(_, Shape::Matrix { columns, .. }) => columns.max(2).into(),
            _ => f64::INFINITY,
        }
    }
}

/// Whether an operation with an integer result only gets it by wrapping around or saturating.
fn wraps(expr: &Expr, operands: &[Vec<f64>]) -> bool {
    let scalar = expr.scalar();
    (0..usize::from(expr.width())).any(|component| {
        let operand = |index: usize| operands[index][component % operands[index].len()];
        let exact = match expr.op {
            Op::Binary(BinaryOp::Add) => operand(0) + operand(1),
            Op::Binary(BinaryOp::Subtract) => operand(0) - operand(1),
            Op::Binary(BinaryOp::Multiply) => operand(0) * operand(1),
            Op::Binary(BinaryOp::Divide | BinaryOp::Remainder) => (operand(0) / operand(1)).trunc(),
            Op::Binary(BinaryOp::ShiftLeft) => operand(0) * operand(1).exp2(),
            Op::Unary('-') => -operand(0),
            Op::Builtin("abs") => operand(0).abs(),
            Op::Builtin("dot") => return true,
            Op::Convert => operand(0).trunc(),
            _ => return false,
        };
        scalar.cast(scalar, exact) != exact
    })
}

fn is_finite(value: f64) -> bool {
    (value as f32).is_finite()
}

/// A component of the expression's value, as precisely as the GPU holds it.
fn single(expr: &Expr, value: f64) -> f64 {
    if expr.ty.scalar().is_some_and(|scalar| scalar.is_float()) {
        f64::from(value as f32)
    } else {
        value
    }
}

fn hide(expr: &mut Expr) {
    let value = replace(expr, Expr::leaf(Op::Zero, expr.ty));
    *expr = Expr::helper("at_runtime", value.ty, [value]);
}
