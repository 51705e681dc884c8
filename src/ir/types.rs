//! Types. They keep the distinctions that HLSL's overloads see, though WGSL prints several alike.

use std::rc::Rc;

use super::{ArrayId, Module, StructId};
use crate::interface::{Texel, TextureDimension, UniformLayout, UniformScalar, VertexAttribute};

/// In the order in which mixed operands are promoted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Scalar {
    Bool,
    Int,
    Uint,
    /// `half` and `fixed`, which are 32 bits wide on Direct3D 11.
    Half,
    Float,
}

impl Scalar {
    pub fn is_float(self) -> bool {
        self >= Self::Half
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::Int | Self::Uint)
    }

    pub fn stored(self) -> Self {
        if self.is_float() { Self::Float } else { self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Scalar,
    Vector(u8),
    /// Stored by columns, as floats, and padded with zeros to at least 2×2: WGSL has no others.
    Matrix {
        rows: u8,
        columns: u8,
    },
}

impl Shape {
    pub fn vector(width: u8) -> Self {
        if width == 1 { Self::Scalar } else { Self::Vector(width) }
    }

    pub fn components(self) -> u8 {
        match self {
            Self::Scalar => 1,
            Self::Vector(width) => width,
            Self::Matrix { rows, columns } => rows * columns,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    #[default]
    Void,
    Numeric(Scalar, Shape),
    Struct(StructId),
    Array(ArrayId),
    Texture(Texture),
    Sampler {
        comparison: bool,
    },
    /// Cg's `sampler2D`. Lowering splits it into a texture and a sampler.
    Combined(Texture),
    /// The array has no length. A `raw` buffer is addressed in bytes.
    Buffer {
        elements: ArrayId,
        writable: bool,
        raw: bool,
    },
}

impl Type {
    pub const BOOL: Self = Self::Numeric(Scalar::Bool, Shape::Scalar);
    pub const INT: Self = Self::Numeric(Scalar::Int, Shape::Scalar);
    pub const UINT: Self = Self::Numeric(Scalar::Uint, Shape::Scalar);
    pub const FLOAT: Self = Self::Numeric(Scalar::Float, Shape::Scalar);

    pub fn vector(scalar: Scalar, width: u8) -> Self {
        Self::Numeric(scalar, Shape::vector(width))
    }

    pub fn floats(width: u8) -> Self {
        Self::vector(Scalar::Float, width)
    }

    pub fn matrix(scalar: Scalar, rows: u8, columns: u8) -> Self {
        Self::Numeric(
            scalar,
            if rows * columns == 1 { Shape::Scalar } else { Shape::Matrix { rows, columns } },
        )
    }

    pub fn scalar(self) -> Option<Scalar> {
        match self {
            Self::Numeric(scalar, _) => Some(scalar),
            _ => None,
        }
    }

    /// The number of components of a scalar or vector.
    pub fn width(self) -> Option<u8> {
        match self {
            Self::Numeric(_, shape @ (Shape::Scalar | Shape::Vector(_))) => {
                Some(shape.components())
            }
            _ => None,
        }
    }

    /// The rows and columns of a matrix.
    pub fn dimensions(self) -> Option<(u8, u8)> {
        match self {
            Self::Numeric(_, Shape::Matrix { rows, columns }) => Some((rows, columns)),
            _ => None,
        }
    }

    pub fn with_scalar(self, scalar: Scalar) -> Self {
        match self {
            Self::Numeric(_, shape) => Self::Numeric(scalar, shape),
            other => other,
        }
    }

    pub fn with_width(self, width: u8) -> Self {
        self.scalar().map_or(self, |scalar| Self::vector(scalar, width))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Texture {
    pub dimension: TextureDimension,
    pub texel: Texel,
    /// How many components a read gives in HLSL.
    pub width: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Array {
    pub element: Type,
    /// 0 for the contents of a buffer.
    pub length: usize,
}

#[derive(Debug)]
pub(crate) struct Struct {
    pub name: Rc<str>,
    pub comment: Vec<String>,
    pub fields: Vec<Field>,
    pub size: Size,
}

impl Struct {
    pub fn field(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| &*field.name == name)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Field {
    pub name: Rc<str>,
    pub ty: Type,
    pub semantic: Option<Rc<str>>,
    pub interpolation: Interpolation,
    /// Set in the structs that the entry points take and return.
    pub io: Option<Io>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Interpolation {
    pub flat: bool,
    pub no_perspective: bool,
    pub centroid: bool,
    pub per_sample: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Io {
    Builtin(&'static str),
    Attribute(VertexAttribute),
    Varying(u32),
    Target(u32),
}

/// What a type holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    /// Numbers, as HLSL counts them.
    pub components: usize,
    /// Textures, samplers and buffers, which WGSL cannot keep in variables.
    pub handles: usize,
}

impl Module {
    pub fn array_of(&mut self, element: Type, length: usize) -> ArrayId {
        ArrayId(intern(&mut self.arrays, Array { element, length }))
    }

    pub fn add_struct(&mut self, name: Rc<str>, fields: Vec<Field>) -> StructId {
        let size =
            fields.iter().map(|field| self.size(field.ty)).fold(Size::default(), |sum, size| {
                Size {
                    components: sum.components + size.components,
                    handles: sum.handles + size.handles,
                }
            });
        self.structs.push(Struct { name, comment: Vec::new(), fields, size });
        StructId(self.structs.len() - 1)
    }

    pub fn size(&self, ty: Type) -> Size {
        match ty {
            Type::Void => Size::default(),
            Type::Numeric(_, shape) => Size { components: shape.components().into(), handles: 0 },
            Type::Struct(id) => self[id].size,
            Type::Array(id) => {
                let Array { element, length } = self[id];
                let each = self.size(element);
                Size { components: each.components * length, handles: each.handles * length }
            }
            Type::Combined(_) => Size { components: 0, handles: 2 },
            Type::Texture(_) | Type::Sampler { .. } | Type::Buffer { .. } => {
                Size { components: 0, handles: 1 }
            }
        }
    }

    /// Whether a WGSL variable of this type exists. A struct always has one, padded if empty.
    pub fn has_data(&self, ty: Type) -> bool {
        match ty {
            Type::Array(id) => self.has_data(self[id].element),
            other => matches!(other, Type::Numeric(..) | Type::Struct(_)),
        }
    }

    /// Whether WGSL sees no difference between two types.
    pub fn same_storage(&self, a: Type, b: Type) -> bool {
        match (a, b) {
            (Type::Numeric(a, a_shape), Type::Numeric(b, b_shape)) => {
                a.stored() == b.stored() && a_shape == b_shape
            }
            (Type::Array(a), Type::Array(b)) => {
                self[a].length == self[b].length
                    && self.same_storage(self[a].element, self[b].element)
            }
            _ => a == b,
        }
    }
}

/// The index of an item in a list without repeats, added if it is new.
pub(crate) fn intern<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// The WGSL type of a uniform, or of each element of a uniform array.
pub(crate) fn stored_element(layout: UniformLayout) -> Type {
    let scalar = match layout.scalar {
        UniformScalar::Float => Scalar::Float,
        UniformScalar::Int => Scalar::Int,
        UniformScalar::Uint | UniformScalar::Bool => Scalar::Uint,
    };
    match layout.components {
        16 => Type::Numeric(scalar, Shape::Matrix { rows: 4, columns: 4 }),
        _ if layout.count.is_some() => Type::vector(scalar, 4),
        width => Type::vector(scalar, width as u8),
    }
}
