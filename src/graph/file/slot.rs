//! A node's inputs and outputs.

use std::borrow::Cow;

use super::{Entry, Object};
use crate::{
    graph::value::Type,
    interface::TextureDimension,
    source::{Diagnostic, Result},
};

pub(in crate::graph) struct Slot<'a> {
    pub id: i64,
    /// Its name in code.
    pub name: Cow<'a, str>,
    pub is_output: bool,
    /// Its saved type without `MaterialSlot`, such as `Vector2` or `UV`.
    pub kind: &'a str,
    pub object: &'a Object<'a>,
}

/// What a slot carries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::graph) enum Carries {
    Fixed(Type),
    /// A vector as wide as the node's other dynamic slots.
    AnyVector,
    AnyMatrix,
    /// A vector or a matrix, as on Multiply.
    AnyValue,
}

impl<'a> Slot<'a> {
    pub(super) fn new(entry: Entry<'a>) -> Result<Self> {
        let object = entry.object;
        Ok(Self {
            id: object.or_default("m_Id")?,
            name: object.text("m_ShaderOutputName")?,
            is_output: object.index("m_SlotType")? == Some(1),
            kind: entry.kind.trim_end_matches("MaterialSlot"),
            object,
        })
    }

    pub fn carries(&self) -> Result<Carries> {
        let texture = |dimension| Type::Texture { dimension, tiled: false };
        Ok(Carries::Fixed(match self.kind.trim_end_matches("Input") {
            "DynamicVector" => return Ok(Carries::AnyVector),
            "DynamicMatrix" => return Ok(Carries::AnyMatrix),
            "DynamicValue" => return Ok(Carries::AnyValue),
            "Boolean" | "PropertyConnectionState" => Type::Bool,
            "Vector1" => Type::Vector(1),
            "Vector2" | "UV" => Type::Vector(2),
            "Vector3" | "ColorRGB" | "Position" | "Normal" | "Tangent" | "Bitangent"
            | "ViewDirection" => Type::Vector(3),
            "Vector4" | "ColorRGBA" | "ScreenPosition" | "VertexColor" => Type::Vector(4),
            "Matrix2" => Type::Matrix(2),
            "Matrix3" => Type::Matrix(3),
            "Matrix4" => Type::Matrix(4),
            "Gradient" => Type::Gradient,
            "SamplerState" => Type::Sampler,
            "Texture2D" | "Texture" => texture(TextureDimension::D2),
            "Texture2DArray" => texture(TextureDimension::D2Array),
            "Texture3D" => texture(TextureDimension::D3),
            "Cubemap" => texture(TextureDimension::Cube),
            kind => {
                let name = &self.name;
                return Err(Diagnostic::error(format!(
                    "the slot `{name}` has the type {kind}, which cannot be converted"
                )));
            }
        }))
    }

    /// The node whose value the slot has while nothing is connected. They save the same settings.
    pub fn bound_node(&self) -> Option<&'static str> {
        Some(match self.kind {
            "UV" => "UVSlot",
            "Position" => "Position",
            "Normal" => "NormalVector",
            "Tangent" => "TangentVector",
            "Bitangent" => "BitangentVector",
            "ViewDirection" => "ViewDirectionSlot",
            "ScreenPosition" => "ScreenPosition",
            "VertexColor" => "VertexColor",
            _ => return None,
        })
    }
}
