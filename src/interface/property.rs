//! The entries of a Properties block.

use serde::{Deserialize, Serialize};

/// One entry of a Properties block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Property {
    /// Its name in shader code, such as `_Color`.
    pub name: String,
    /// Its label in Unity's inspector.
    pub label: String,
    /// Its type and default.
    #[serde(flatten)]
    pub kind: PropertyKind,
    /// Its attributes, such as `[HDR]`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attributes: Vec<Attribute>,
    /// The keyword that each value enables, from `[Toggle]` or `[KeywordEnum]`, indexed by the value.
    /// An empty string enables none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keywords: Vec<String>,
}

impl Property {
    /// The attribute with this name, in any letter case.
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name.eq_ignore_ascii_case(name))
    }

    /// What generated code names it after: its label where Shader Graph made the name up, as with
    /// `Vector1_C2876896`, and otherwise its name.
    pub fn readable_name(&self) -> &str {
        const TYPES: [&str; 7] =
            ["Boolean", "Color", "Cubemap", "Float", "Matrix", "Texture", "Vector"];
        let is_made_up = self.name.split_once('_').is_some_and(|(kind, hash)| {
            TYPES.iter().any(|known| kind.starts_with(known))
                && hash.len() >= 5
                && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
        });
        if is_made_up && self.label.contains(char::is_alphabetic) {
            &self.label
        } else {
            &self.name
        }
    }

    /// Its default: one number, four, or none for a texture.
    pub fn default_numbers(&self) -> Vec<f64> {
        match self.kind {
            PropertyKind::Float { default, .. } => vec![default.into()],
            PropertyKind::Integer { default } => vec![default.into()],
            PropertyKind::Color { default } | PropertyKind::Vector { default } => {
                default.map(f64::from).into()
            }
            PropertyKind::Texture { .. } => Vec::new(),
        }
    }

    /// The keyword that its default enables.
    pub fn default_keyword(&self) -> Option<&str> {
        self.keyword_for(*self.default_numbers().first()? as f32)
    }

    /// The keyword that this value enables. Any value but zero turns a toggle on.
    pub fn keyword_for(&self, value: f32) -> Option<&str> {
        let index = match self.attribute("KeywordEnum") {
            Some(_) => value as usize,
            None => usize::from(value != 0.0),
        };
        self.keywords.get(index).map(String::as_str).filter(|keyword| !keyword.is_empty())
    }

    /// Whether a linear project decodes the value from sRGB before the shader sees it.
    pub fn is_srgb(&self) -> bool {
        match self.kind {
            PropertyKind::Color { .. } => self.attribute("HDR").is_none(),
            PropertyKind::Texture { .. } => false,
            _ => self.attribute("Gamma").is_some(),
        }
    }
}

/// A property's type and default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum PropertyKind {
    /// `Float`, `Range`, and the legacy `Int`, which Unity stores as a float.
    Float {
        /// The default.
        default: f32,
        /// A slider's two ends, as written. Values are not clamped to them.
        range: Option<[f32; 2]>,
    },
    /// `Integer`.
    Integer {
        /// The default.
        default: i32,
    },
    /// `Color`.
    Color {
        /// The default, as the inspector shows it.
        default: [f32; 4],
    },
    /// `Vector`.
    Vector {
        /// The default.
        default: [f32; 4],
    },
    /// Any texture.
    Texture {
        /// Its shape.
        dimension: TextureDimension,
        /// What is bound while none is set.
        default: DefaultTexture,
    },
}

/// An attribute of a property, such as `[KeywordEnum(Off, Low)]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attribute {
    /// Its name, as written.
    pub name: String,
    /// Its arguments, trimmed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<String>,
}

/// The shape of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TextureDimension {
    /// 2D.
    D2,
    /// An array of 2D layers.
    D2Array,
    /// 3D.
    D3,
    /// A cube map.
    Cube,
    /// An array of cube maps.
    CubeArray,
}

/// One of Unity's one-colour textures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DefaultTexture {
    /// 1, 1, 1, 1.
    White,
    /// 0, 0, 0, 0.
    Black,
    /// 0.5 in each channel, as sRGB. Also what an unknown name gives.
    #[default]
    Gray,
    /// 0.5 in each channel, never decoded.
    LinearGray,
    /// 1, 0, 0, 0.
    Red,
    /// A flat normal: 0.5, 0.5, 1, 1, never decoded.
    Bump,
}

/// How a texture is filtered and wrapped. The default is that of a newly imported Unity texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SamplerSettings {
    /// The filter.
    pub filter: Filter,
    /// The wrap mode along u, v and w.
    pub wrap: [Wrap; 3],
    /// The anisotropy level; 0 and 1 both mean none.
    pub anisotropy: u8,
}

/// A texture filter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Filter {
    /// The nearest texel of the nearest mip level.
    Point,
    /// Blends texels of the nearest mip level.
    #[default]
    Bilinear,
    /// Blends mip levels too.
    Trilinear,
}

/// What lies outside a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wrap {
    /// Copies of it.
    #[default]
    Repeat,
    /// Its edge.
    Clamp,
    /// Mirrored copies of it.
    Mirror,
}
