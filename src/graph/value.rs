//! The values that flow along edges, and the conversions between their types.

use std::fmt;

use crate::{
    interface::TextureDimension,
    source::{Diagnostic, Result},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Type {
    Bool,
    /// One to four floats.
    Vector(usize),
    /// A square matrix.
    Matrix(usize),
    Gradient,
    Sampler,
    Texture {
        dimension: TextureDimension,
        /// Whether sampling nodes apply its tiling and offset.
        tiled: bool,
    },
}

impl Type {
    /// Whether its values are names of globals, known while translating, and not passed at run time.
    pub fn is_resource(self) -> bool {
        matches!(self, Self::Sampler | Self::Texture { .. })
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match *self {
            Self::Bool => "bool",
            Self::Vector(1) => "float",
            Self::Vector(width) => return write!(formatter, "float{width}"),
            Self::Matrix(size) => return write!(formatter, "float{size}x{size}"),
            Self::Gradient => "Gradient",
            Self::Sampler => "SamplerState",
            Self::Texture { dimension, .. } => match dimension {
                TextureDimension::D2 => "Texture2D",
                TextureDimension::D2Array => "Texture2DArray",
                TextureDimension::D3 => "Texture3D",
                TextureDimension::Cube => "TextureCube",
                TextureDimension::CubeArray => "TextureCubeArray",
            },
        })
    }
}

/// What must be there for a value to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// One of a statement's results.
    Statement { index: usize, result: usize },
    /// A sub graph's property, as an index into its blackboard.
    Parameter(usize),
    /// An index into [`Globals::fields`](super::globals::Globals::fields).
    Geometry(usize),
}

/// An HLSL expression that is cheap to repeat and needs no parentheses.
#[derive(Clone, Debug)]
pub(super) struct Value {
    pub text: String,
    pub ty: Type,
    pub source: Option<Source>,
}

impl Value {
    /// A value that needs nothing from its function.
    pub fn global(text: impl Into<String>, ty: Type) -> Self {
        Self { text: text.into(), ty, source: None }
    }

    /// A constant, from numbers laid out as by [`Object::numbers`](super::file::Object::numbers).
    pub fn constant(numbers: &[f32], ty: Type) -> Self {
        let list = |parts: &mut dyn Iterator<Item = &f32>| {
            let parts: Vec<_> = parts.map(|number| format!("{number:?}")).collect();
            format!("{ty}({})", parts.join(", "))
        };
        let text = match ty {
            Type::Bool => (numbers[0] != 0.0).to_string(),
            Type::Matrix(size) => {
                list(&mut numbers.chunks(4).take(size).flat_map(|row| &row[..size]))
            }
            Type::Vector(width @ 2..) => list(&mut numbers[..width].iter()),
            _ if numbers[0].is_sign_negative() => format!("({:?})", numbers[0]),
            _ => format!("{:?}", numbers[0]),
        };
        Self::global(text, ty)
    }

    /// The value as a slot of type `to` receives it.
    pub fn convert(self, to: Type) -> Result<Self> {
        use Type::{Bool, Matrix, Texture, Vector};
        let Self { text, ty, source } = self;
        let text = match (ty, to) {
            (from, to) if from == to => text,
            (Texture { dimension, .. }, Texture { dimension: wanted, .. })
                if dimension == wanted =>
            {
                return Ok(Self { text, ty, source });
            }
            (Bool | Vector(1), Vector(_)) => format!("(({to}){text})"),
            (Vector(1), Bool) => format!("({text} != 0.0)"),
            (Vector(_), Bool) => format!("({text}.x != 0.0)"),
            (Vector(from), Vector(to)) if from > to => format!("{text}.{}", &"xyzw"[..to]),
            (Vector(2), Vector(3)) => format!("float3({text}, 0.0)"),
            (Vector(2), Vector(4)) => format!("float4({text}, 0.0, 1.0)"),
            (Vector(3), Vector(4)) => format!("float4({text}, 1.0)"),
            (Matrix(from), Matrix(size)) if from > size => format!("(({to}){text})"),
            _ => return Err(Diagnostic::error(format!("a {ty} is connected to a {to} slot"))),
        };
        Ok(Self { text, ty: to, source })
    }
}
