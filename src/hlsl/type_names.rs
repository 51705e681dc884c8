//! The type names that HLSL has built in.

use crate::{
    interface::TextureDimension::{self, Cube, CubeArray, D2, D2Array, D3},
    ir::{Scalar, Shape},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BuiltinType {
    Void,
    Numeric(Scalar, Shape),
    /// `vector<T, N>`.
    Vector,
    /// `matrix<T, R, C>`.
    Matrix,
    /// `Texture2D<T>` and its relatives. Unity stores a 1D texture as a 2D one.
    Texture(TextureDimension),
    /// Cg's `sampler2D` and its relatives: a texture with its sampler.
    Combined(TextureDimension),
    Sampler {
        comparison: bool,
    },
    /// `StructuredBuffer<T>`, `Buffer<T>` and, with no element type, `ByteAddressBuffer`.
    Buffer {
        writable: bool,
        raw: bool,
    },
    /// A type with no counterpart in a WGSL render pipeline.
    Unsupported,
}

pub(crate) fn builtin_type(name: &str) -> Option<BuiltinType> {
    use BuiltinType::*;
    Some(match name {
        "void" => Void,
        "vector" | "Vector" => Vector,
        "matrix" | "Matrix" => Matrix,
        "Texture2D" | "texture2D" | "Texture1D" | "texture" | "Texture" => Texture(D2),
        "Texture2DArray" => Texture(D2Array),
        "Texture3D" | "texture3D" => Texture(D3),
        "TextureCube" | "textureCUBE" => Texture(Cube),
        "TextureCubeArray" => Texture(CubeArray),
        "sampler2D" | "sampler1D" | "samplerRECT" => Combined(D2),
        "sampler3D" => Combined(D3),
        "samplerCUBE" => Combined(Cube),
        "SamplerState" | "sampler" => Sampler { comparison: false },
        "SamplerComparisonState" => Sampler { comparison: true },
        "StructuredBuffer" | "Buffer" => Buffer { writable: false, raw: false },
        "RWStructuredBuffer" | "RWBuffer" => Buffer { writable: true, raw: false },
        "ByteAddressBuffer" => Buffer { writable: false, raw: true },
        "RWByteAddressBuffer" => Buffer { writable: true, raw: true },
        "RWTexture1D"
        | "RWTexture2D"
        | "RWTexture2DArray"
        | "RWTexture3D"
        | "Texture1DArray"
        | "Texture2DMS"
        | "Texture2DMSArray"
        | "AppendStructuredBuffer"
        | "ConsumeStructuredBuffer"
        | "InputPatch"
        | "OutputPatch"
        | "PointStream"
        | "LineStream"
        | "TriangleStream"
        | "ConstantBuffer"
        | "string" => Unsupported,
        _ => return numeric(name),
    })
}

fn numeric(name: &str) -> Option<BuiltinType> {
    let size = |digit: &u8| matches!(digit, b'1'..=b'4').then(|| digit - b'0');
    let (suffix, shape) = match name.as_bytes() {
        [.., rows @ b'1'..=b'4', b'x', columns] => match (size(rows)?, size(columns)?) {
            (1, 1) => (3, Shape::Scalar),
            (rows, columns) => (3, Shape::Matrix { rows, columns }),
        },
        [.., width @ b'1'..=b'4'] => (1, Shape::vector(size(width)?)),
        _ => (0, Shape::Scalar),
    };
    let scalar = match &name[..name.len() - suffix] {
        "float" | "double" => Scalar::Float,
        "half" | "fixed" | "min16float" | "min10float" => Scalar::Half,
        "int" | "min16int" | "min12int" => Scalar::Int,
        "uint" | "dword" | "min16uint" => Scalar::Uint,
        "bool" => Scalar::Bool,
        _ => return None,
    };
    Some(BuiltinType::Numeric(scalar, shape))
}
