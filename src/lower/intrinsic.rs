//! HLSL's intrinsic functions, each with the result that Direct3D gives. Texture reads are apart.

use super::{Lowered, Lowerer, Reported, texture};
use crate::ir::{BinaryOp, BinaryOp::*, Expr, Op, Scalar, Shape, Stmt, Type};

pub(super) struct Intrinsic {
    name: &'static str,
    pub arity: usize,
    /// The arguments after these are written to.
    pub inputs: usize,
    operands: Operands,
    build: Build,
}

/// What the arguments are converted to first.
#[derive(Clone, Copy, PartialEq)]
enum Operands {
    /// One shape of at least this type. A matrix is handled column by column.
    Each(Scalar),
    /// Float vectors of one width. A scalar is padded to a vector, and the result cut back.
    Directions,
    AsGiven,
}

enum Build {
    Wgsl(&'static str),
    With(fn(&mut Lowerer, Vec<Expr>) -> Lowered<Expr>),
}

use Build::*;
use Operands::*;

const FLOATS: Operands = Each(Scalar::Half);
const NUMBERS: Operands = Each(Scalar::Int);
/// Direct3D's compiler multiplies out powers up to here, so they accept a negative base.
const MULTIPLIED_POWER: f64 = 8.0;

const fn entry(name: &'static str, arity: usize, operands: Operands, build: Build) -> Intrinsic {
    Intrinsic { name, arity, inputs: arity, operands, build }
}

/// A function of floats that WGSL has under the same name.
const fn same(name: &'static str, arity: usize) -> Intrinsic {
    entry(name, arity, FLOATS, Wgsl(name))
}

/// A function of one value, whose other arguments receive results.
const fn splitting(name: &'static str, arity: usize, build: Build) -> Intrinsic {
    Intrinsic { inputs: 1, ..entry(name, arity, AsGiven, build) }
}

#[rustfmt::skip]
static TABLE: &[Intrinsic] = &[
    same("acos", 1), same("asin", 1), same("atan", 1), same("atan2", 2), same("ceil", 1),
    same("cos", 1), same("cosh", 1), same("degrees", 1), same("exp", 1), same("exp2", 1),
    same("floor", 1), same("fma", 3), same("log", 1), same("log2", 1), same("radians", 1),
    same("round", 1), same("saturate", 1), same("sin", 1), same("sinh", 1), same("sqrt", 1),
    same("step", 2), same("tan", 1), same("tanh", 1), same("trunc", 1),
    entry("abs", 1, NUMBERS, Wgsl("abs")),
    entry("min", 2, NUMBERS, Wgsl("min")),
    entry("max", 2, NUMBERS, Wgsl("max")),
    entry("frac", 1, FLOATS, Wgsl("fract")),
    entry("rsqrt", 1, FLOATS, Wgsl("inverseSqrt")),
    entry("rcp", 1, FLOATS, With(|_, v| take(v).map(|[x]| Expr::float(1.0).binary(Divide, x)))),
    entry("log10", 1, FLOATS, With(|_, v| Ok(wgsl("log2", v).binary(Multiply, Expr::float(std::f64::consts::LOG10_2))))),
    entry("fmod", 2, FLOATS, With(|_, v| take(v).map(|[x, y]| x.binary(Remainder, unsplat(y))))),
    entry("ldexp", 2, FLOATS, With(|_, v| take(v).map(|[x, power]| x.binary(Multiply, wgsl("exp2", [power]))))),
    entry("mad", 3, NUMBERS, With(|_, v| take(v).map(|[a, b, c]| a.binary(Multiply, b).binary(Add, c)))),
    entry("lerp", 3, FLOATS, With(|_, v| take(v).map(|[a, b, t]| wgsl("mix", [a, b, unsplat(t)])))),
    entry("sign", 1, NUMBERS, With(sign)),
    entry("pow", 2, FLOATS, With(pow)),
    entry("clamp", 3, NUMBERS, With(clamp)),
    entry("smoothstep", 3, FLOATS, With(smoothstep)),
    splitting("sincos", 3, With(sincos)),
    splitting("modf", 2, With(modf)),
    splitting("frexp", 2, With(frexp)),

    entry("dot", 2, AsGiven, With(dot)),
    entry("cross", 2, AsGiven, With(|this, v| Ok(wgsl("cross", this.convert_all(v, Type::floats(3))?)))),
    entry("length", 1, AsGiven, With(|this, v| measure(this, "length", v))),
    entry("distance", 2, AsGiven, With(|this, v| measure(this, "distance", v))),
    entry("normalize", 1, Directions, Wgsl("normalize")),
    entry("reflect", 2, Directions, Wgsl("reflect")),
    entry("faceforward", 3, Directions, Wgsl("faceForward")),
    entry("refract", 3, AsGiven, With(refract)),
    entry("mul", 2, AsGiven, With(|this, v| take(v).and_then(|[left, right]| this.product(left, right)))),
    entry("transpose", 1, AsGiven, With(transpose)),
    entry("determinant", 1, AsGiven, With(determinant)),
    entry("lit", 3, AsGiven, With(lit)),
    entry("dst", 2, AsGiven, With(dst)),
    entry("D3DCOLORtoUBYTE4", 1, AsGiven, With(color_to_bytes)),

    entry("any", 1, AsGiven, With(|this, v| reduce(this, "any", v))),
    entry("all", 1, AsGiven, With(|this, v| reduce(this, "all", v))),
    entry("clip", 1, AsGiven, With(clip)),
    entry("isnan", 1, FLOATS, With(|_, v| compare_with_infinity(Greater, v))),
    entry("isinf", 1, FLOATS, With(|_, v| compare_with_infinity(Equal, v))),
    entry("isfinite", 1, FLOATS, With(|_, v| compare_with_infinity(Less, v))),

    // Shaders see the rows counted from the bottom.
    entry("ddx", 1, FLOATS, With(|this, v| derivative(this, "dpdx", v))),
    entry("ddx_coarse", 1, FLOATS, With(|this, v| derivative(this, "dpdxCoarse", v))),
    entry("ddx_fine", 1, FLOATS, With(|this, v| derivative(this, "dpdxFine", v))),
    entry("ddy", 1, FLOATS, With(|this, v| derivative(this, "dpdy", v).map(Expr::negate))),
    entry("ddy_coarse", 1, FLOATS, With(|this, v| derivative(this, "dpdyCoarse", v).map(Expr::negate))),
    entry("ddy_fine", 1, FLOATS, With(|this, v| derivative(this, "dpdyFine", v).map(Expr::negate))),
    entry("fwidth", 1, FLOATS, With(|this, v| derivative(this, "fwidth", v))),

    entry("asfloat", 1, NUMBERS, With(|_, v| take(v).map(|[x]| x.bitcast(Scalar::Float)))),
    entry("asint", 1, NUMBERS, With(|_, v| take(v).map(|[x]| x.bitcast(Scalar::Int)))),
    entry("asuint", 1, NUMBERS, With(|_, v| take(v).map(|[x]| x.bitcast(Scalar::Uint)))),
    entry("countbits", 1, NUMBERS, With(|_, v| take(v).map(|[x]| wgsl("countOneBits", [x.convert(Scalar::Uint)])))),
    entry("reversebits", 1, NUMBERS, With(|_, v| take(v).map(|[x]| wgsl("reverseBits", [x.convert(Scalar::Uint)])))),
    entry("firstbithigh", 1, NUMBERS, With(|_, v| take(v).map(|[x]| wgsl("firstLeadingBit", [integer(x)])))),
    entry("firstbitlow", 1, NUMBERS, With(|_, v| take(v).map(|[x]| wgsl("firstTrailingBit", [integer(x)])))),
    entry("f16tof32", 1, NUMBERS, With(|this, v| each_component(this, v, |x| {
        Expr::builtin("unpack2x16float", Type::floats(2), [x.convert(Scalar::Uint)]).component(0)
    }))),
    entry("f32tof16", 1, FLOATS, With(|this, v| each_component(this, v, |x| {
        Expr::builtin("pack2x16float", Type::UINT, [padded(x)])
    }))),
];

pub(super) fn find(name: &str) -> Option<&'static Intrinsic> {
    TABLE.iter().find(|intrinsic| intrinsic.name == name)
}

pub(super) fn names<'n>() -> impl Iterator<Item = &'n str> {
    TABLE.iter().map(|intrinsic| intrinsic.name).chain(texture::COMMON_READS)
}

impl Lowerer<'_, '_> {
    pub(super) fn intrinsic_call(&mut self, name: &str, values: Vec<Expr>) -> Lowered<Expr> {
        let intrinsic = find(name).ok_or(Reported)?;
        let build = |this: &mut Self, values: Vec<Expr>| match intrinsic.build {
            Wgsl(name) => Ok(wgsl(name, values)),
            With(build) => build(this, values),
        };
        self.common_scalar(&Vec::from_iter(&values))?;
        match intrinsic.operands {
            AsGiven => build(self, values),
            Each(least) => {
                let ty = self.common_type(&values, least)?;
                let values = self.convert_all(values, ty)?;
                self.by_component(values, ty, build)
            }
            Directions => {
                let (width, values) = self.directions(values)?;
                Ok(build(self, values)?.resize(width))
            }
        }
    }

    fn common_type(&mut self, values: &[Expr], least: Scalar) -> Lowered<Type> {
        let values = Vec::from_iter(values);
        let scalar = match self.common_scalar(&values)? {
            scalar if scalar >= least => scalar,
            _ if least.is_float() => Scalar::Float,
            _ => least,
        };
        Ok(Type::Numeric(scalar, self.common_shape(&values)?))
    }

    /// Scalars or vectors of one type. A matrix with one row or column counts as a vector.
    fn vectors(&mut self, values: Vec<Expr>, least: Scalar) -> Lowered<Vec<Expr>> {
        let ty = match self.common_type(&values, least)? {
            Type::Numeric(scalar, Shape::Matrix { rows, columns }) => {
                Type::vector(scalar, rows.max(columns))
            }
            other => other,
        };
        self.convert_all(values, ty)
    }

    fn directions(&mut self, values: Vec<Expr>) -> Lowered<(u8, Vec<Expr>)> {
        let values = self.vectors(values, Scalar::Half)?;
        Ok((values[0].width(), values.into_iter().map(padded).collect()))
    }

    fn convert_all(&mut self, values: Vec<Expr>, ty: Type) -> Lowered<Vec<Expr>> {
        values.into_iter().map(|value| self.convert(value, ty)).collect()
    }

    /// Whether two constants are known to compare so in every component.
    fn always(&self, left: &Expr, operator: BinaryOp, right: &Expr) -> bool {
        let pair = self.constant(left).zip(self.constant(right));
        pair.is_some_and(|(left, right)| {
            left.iter().zip(right).all(|(&left, right)| operator.compare(left as f32, right as f32))
        })
    }

    /// The float input of a function with outputs, safe from what is stored in those.
    fn split_input(&mut self, input: Expr, outputs: &[&Expr]) -> Lowered<Expr> {
        let input = self.vectors(vec![input], Scalar::Half)?.remove(0);
        let is_overwritten = input.any(&mut |part| {
            outputs
                .iter()
                .any(|output| output.any(&mut |own| own.args.is_empty() && own.op == part.op))
        });
        Ok(if is_overwritten { self.snapshot(input) } else { self.reuse(input) })
    }
}

fn take<const N: usize>(values: Vec<Expr>) -> Lowered<[Expr; N]> {
    values.try_into().map_err(|_| Reported)
}

/// A WGSL function whose result has the type of its first argument.
fn wgsl(name: &'static str, values: impl Into<Vec<Expr>>) -> Expr {
    let values = values.into();
    Expr::builtin(name, values[0].ty, values)
}

fn unsplat(mut value: Expr) -> Expr {
    if value.op == Op::Construct && value.args.len() == 1 { value.args.remove(0) } else { value }
}

fn padded(value: Expr) -> Expr {
    if value.width() == 1 { Expr::vector(vec![value, Expr::float(0.0)]) } else { value }
}

fn integer(value: Expr) -> Expr {
    if value.scalar().is_float() { value.convert(Scalar::Int) } else { value }
}

fn sign(_: &mut Lowerer, values: Vec<Expr>) -> Lowered<Expr> {
    let [x] = take(values)?;
    let sign = if x.scalar() == Scalar::Uint { x.convert(Scalar::Bool) } else { wgsl("sign", [x]) };
    Ok(sign.convert(Scalar::Int))
}

fn pow(this: &mut Lowerer, values: Vec<Expr>) -> Lowered<Expr> {
    let [base, exponent] = take(values)?;
    let is_small = |power: &f64| power.fract() == 0.0 && power.abs() <= MULTIPLIED_POWER;
    let Some(powers) = this.constant(&exponent).filter(|powers| powers.iter().all(is_small)) else {
        return Ok(wgsl("pow", [base, exponent]));
    };
    let base = if powers == [1.0] { base } else { this.reuse(base) };
    let multiplied = |base: Expr, power: f64| {
        let one = Expr::literal(base.ty, 1.0);
        let product = std::iter::repeat_n(base, power.abs() as usize)
            .reduce(|product, factor| product.binary(Multiply, factor));
        match product {
            Some(product) if power < 0.0 => Expr::float(1.0).binary(Divide, product),
            other => other.unwrap_or(one),
        }
    };
    if powers.iter().all(|&power| power == powers[0]) {
        return Ok(multiplied(base, powers[0]));
    }
    Ok(Expr::vector(
        (0..)
            .zip(powers)
            .map(|(index, power)| multiplied(base.clone().component(index), power))
            .collect(),
    ))
}

fn clamp(this: &mut Lowerer, values: Vec<Expr>) -> Lowered<Expr> {
    if this.always(&values[1], LessEqual, &values[2]) {
        return Ok(wgsl("clamp", values));
    }
    take(values).map(|[x, low, high]| wgsl("min", [wgsl("max", [x, low]), high]))
}

fn smoothstep(this: &mut Lowerer, values: Vec<Expr>) -> Lowered<Expr> {
    let is_ordered = this.always(&values[0], Less, &values[1]);
    Ok(if is_ordered {
        wgsl("smoothstep", values)
    } else {
        Expr::helper("smooth_step", values[0].ty, values)
    })
}

fn sincos(this: &mut Lowerer, values: Vec<Expr>) -> Lowered<Expr> {
    let [angle, sine, cosine] = take(values)?;
    let angle = this.split_input(angle, &[&sine])?;
    this.store_converted(sine, wgsl("sin", [angle.clone()]))?;
    this.store_converted(cosine, wgsl("cos", [angle]))?;
    Ok(Expr::zero(Type::Void))
}

fn modf(this: &mut Lowerer, values: Vec<Expr>) -> Lowered<Expr> {
    let [x, whole] = take(values)?;
    let x = this.split_input(x, &[&whole])?;
    this.store_converted(whole, wgsl("trunc", [x.clone()]))?;
    Ok(x.clone().binary(Subtract, wgsl("trunc", [x])))
}

fn frexp(this: &mut Lowerer, values: Vec<Expr>) -> Lowered<Expr> {
    let [x, output] = take(values)?;
    let x = this.split_input(x, &[&output])?;
    let bits = wgsl("abs", [x.clone()]).bitcast(Scalar::Int);
    let shift = Expr::literal(x.ty.with_scalar(Scalar::Uint), 23.0);
    let exponent = bits.binary(ShiftRight, shift).binary(Subtract, Expr::int(126));
    let exponent = this.bind(
        "exponent",
        wgsl("select", [Expr::zero(exponent.ty), exponent, x.clone().convert(Scalar::Bool)]),
    );
    this.store_converted(output, exponent.clone())?;
    Ok(wgsl("ldexp", [x, exponent.negate()]))
}

fn dot(this: &mut Lowerer, values: Vec<Expr>) -> Lowered<Expr> {
    let [a, b] = take(this.vectors(values, Scalar::Int)?)?;
    Ok(if a.width() == 1 {
        a.binary(Multiply, b)
    } else {
        Expr::builtin("dot", a.ty.with_width(1), [a, b])
    })
}

fn measure(this: &mut Lowerer, name: &'static str, values: Vec<Expr>) -> Lowered<Expr> {
    let values = this.vectors(values, Scalar::Half)?;
    Ok(Expr::builtin(name, values[0].ty.with_width(1), values))
}

fn refract(this: &mut Lowerer, values: Vec<Expr>) -> Lowered<Expr> {
    let [incident, normal, ratio] = take(values)?;
    let (width, mut values) = this.directions(vec![incident, normal])?;
    values.push(this.convert(ratio, Type::FLOAT)?);
    Ok(wgsl("refract", values).resize(width))
}

fn transpose(this: &mut Lowerer, values: Vec<Expr>) -> Lowered<Expr> {
    let [value] = take(values)?;
    let ty = Type::matrix(value.scalar(), 1, value.width());
    let matrix = if value.ty.dimensions().is_some() { value } else { this.convert(value, ty)? };
    Ok(this.transpose(matrix))
}

fn determinant(this: &mut Lowerer, values: Vec<Expr>) -> Lowered<Expr> {
    let [matrix] = take(values)?;
    let size = matrix.ty.dimensions().map_or(1, |(rows, columns)| rows.min(columns));
    let square = this.convert(matrix, Type::matrix(Scalar::Float, size, size))?;
    Ok(if size == 1 { square } else { Expr::builtin("determinant", Type::FLOAT, [square]) })
}

fn lit(this: &mut Lowerer, values: Vec<Expr>) -> Lowered<Expr> {
    let values = this.convert_all(values, Type::FLOAT)?;
    let [diffuse, highlight, power] =
        take(values.into_iter().map(|value| this.reuse(value)).collect())?;
    let is_dark = wgsl("min", [diffuse.clone(), highlight.clone()]).binary(Less, Expr::float(0.0));
    let specular = wgsl("select", [wgsl("pow", [highlight, power]), Expr::float(0.0), is_dark]);
    Ok(Expr::vector(vec![
        Expr::float(1.0),
        wgsl("max", [diffuse, Expr::float(0.0)]),
        specular,
        Expr::float(1.0),
    ]))
}

fn dst(this: &mut Lowerer, values: Vec<Expr>) -> Lowered<Expr> {
    let [a, b] = take(this.convert_all(values, Type::floats(4))?)?.map(|value| this.reuse(value));
    let product = a.clone().component(1).binary(Multiply, b.clone().component(1));
    Ok(Expr::vector(vec![Expr::float(1.0), product, a.component(2), b.component(3)]))
}

fn color_to_bytes(this: &mut Lowerer, values: Vec<Expr>) -> Lowered<Expr> {
    let [color] = take(this.convert_all(values, Type::floats(4))?)?;
    Ok(color.swizzle(&[2, 1, 0, 3]).binary(Multiply, Expr::float(255.001953)).convert(Scalar::Int))
}

fn reduce(this: &mut Lowerer, name: &'static str, values: Vec<Expr>) -> Lowered<Expr> {
    let [value] = take(values)?;
    let value = match value.ty.dimensions() {
        Some(_) => {
            let rows = this.parts(value)?.into_iter().map(|row| reduce(this, name, vec![row]));
            Expr::vector(rows.collect::<Lowered<_>>()?)
        }
        None => value.convert(Scalar::Bool),
    };
    Ok(if value.width() == 1 { value } else { Expr::builtin(name, Type::BOOL, [value]) })
}

fn clip(this: &mut Lowerer, values: Vec<Expr>) -> Lowered<Expr> {
    let [value] = take(values)?;
    let is_negative = this.binary(Less, value, Expr::int(0))?;
    let condition = reduce(this, "any", vec![is_negative])?;
    let discard = this.discard()?;
    this.emit(Stmt::If(condition, vec![discard], Vec::new()));
    Ok(Expr::zero(Type::Void))
}

/// By the bits, since WGSL lets a compiler assume that every float is finite.
fn compare_with_infinity(operator: BinaryOp, values: Vec<Expr>) -> Lowered<Expr> {
    let [x] = take(values)?;
    let bits = x.bitcast(Scalar::Uint);
    let [mask, infinity] =
        [u32::MAX >> 1, f32::INFINITY.to_bits()].map(|value| Expr::literal(bits.ty, value.into()));
    Ok(bits.binary(BitAnd, mask).binary(operator, infinity))
}

fn derivative(this: &mut Lowerer, name: &'static str, values: Vec<Expr>) -> Lowered<Expr> {
    this.require_fragment_stage("take a derivative")?;
    Ok(wgsl(name, values))
}

fn each_component(
    this: &mut Lowerer,
    values: Vec<Expr>,
    operation: fn(Expr) -> Expr,
) -> Lowered<Expr> {
    let [value] = take(values)?;
    let value = if value.width() == 1 { value } else { this.reuse(value) };
    Ok(Expr::vector(
        (0..value.width()).map(|index| operation(value.clone().component(index))).collect(),
    ))
}
