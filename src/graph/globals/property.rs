//! Blackboard properties: their types, their names in materials, and their defaults.

use crate::{
    graph::{
        file::{Entry, Object},
        names,
        value::Type,
    },
    interface::{Attribute, DefaultTexture, Property, PropertyKind, TextureDimension},
    source::{Diagnostic, Result},
};

pub(in crate::graph) fn property_type(property: Entry) -> Result<Type> {
    let tiled = property.object.or_default("useTilingAndOffset")?;
    let texture = |dimension| Type::Texture { dimension, tiled };
    Ok(match short_kind(property) {
        "Boolean" => Type::Bool,
        "Vector1" => Type::Vector(1),
        "Vector2" => Type::Vector(2),
        "Vector3" => Type::Vector(3),
        "Vector4" | "Color" => Type::Vector(4),
        "Matrix2" => Type::Matrix(2),
        "Matrix3" => Type::Matrix(3),
        "Matrix4" => Type::Matrix(4),
        "Gradient" => Type::Gradient,
        "SamplerState" => Type::Sampler,
        "Texture2D" => texture(TextureDimension::D2),
        "Texture2DArray" => texture(TextureDimension::D2Array),
        "Texture3D" => texture(TextureDimension::D3),
        "Cubemap" => texture(TextureDimension::Cube),
        kind => return Err(Diagnostic::error(format!("{kind} properties cannot be converted"))),
    })
}

fn short_kind<'a>(property: Entry<'a>) -> &'a str {
    match property.kind.trim_end_matches("ShaderProperty") {
        "Texture" => "Texture2D",
        "Float" => "Vector1",
        kind => kind,
    }
}

/// What materials and shader code call a property or keyword.
pub(in crate::graph) fn reference_name(input: Entry) -> Result<String> {
    for key in ["m_OverrideReferenceName", "m_DefaultReferenceName"] {
        match input.object.text(key)?.trim() {
            "" => {}
            name if names::is_identifier(name) => return Ok(name.to_owned()),
            name => {
                return Err(Diagnostic::error(format!(
                    "its reference name, `{name}`, is not an identifier"
                )));
            }
        }
    }
    Ok(format!(
        "{}_{:X}",
        names::pascal_case(short_kind(input)).replace("2d", "2D").replace("3d", "3D"),
        guid_hash(input.guid()?)
    ))
}

/// The oldest graphs save no name: it is a hash of the Base64 text of the GUID, as .NET stores one.
fn guid_hash(guid: &str) -> u32 {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut bytes =
        u128::from_str_radix(&guid.replace('-', ""), 16).unwrap_or_default().to_be_bytes();
    for field in [0..4, 4..6, 6..8] {
        bytes[field].reverse();
    }
    let bits = u128::from_be_bytes(bytes);
    let digits = (0..22).map(|place| DIGITS[(bits << (6 * place) >> 122) as usize]);
    digits
        .chain(*b"==")
        .fold(0, |hash: u32, digit| hash.wrapping_mul(31).wrapping_add(digit.into()))
}

/// The entry of the Properties block, unless it is a global that only scripts set.
pub(super) fn exposed(property: Entry, name: &str) -> Result<Option<Property>> {
    let saved = property.object;
    let is_shown = saved.get("m_GeneratePropertyBlock")?.unwrap_or(true);
    let is_per_material = saved.or_default("overrideHLSLDeclaration")?
        && saved.index("hlslDeclarationOverride")? >= Some(2);
    if !is_shown && !is_per_material {
        return Ok(None);
    }
    let mut attributes = Vec::new();
    let mut mark = |name, applies: bool| attributes.extend(applies.then(|| attribute(name, [])));
    mark("HideInInspector", !is_shown || saved.or_default("m_Hidden")?);
    mark("MainTexture", saved.or_default("isMainTexture")?);
    mark("MainColor", saved.or_default("isMainColor")?);
    mark("HDR", saved.index("m_ColorMode")? == Some(1));
    let kind = match property_type(property)? {
        ty @ (Type::Bool | Type::Vector(1)) => {
            mark("ToggleUI", ty == Type::Bool);
            let [low, high, ..] = saved.vector("m_RangeValues")?;
            let range = (saved.index("m_FloatType")? == Some(1)).then_some([low, high]);
            PropertyKind::Float { default: saved.number("m_Value")?, range }
        }
        Type::Vector(_) if short_kind(property) == "Color" => {
            PropertyKind::Color { default: saved.vector("m_Value")? }
        }
        Type::Vector(_) => PropertyKind::Vector { default: saved.vector("m_Value")? },
        Type::Texture { dimension, tiled } => {
            let default = default_texture(saved)?;
            mark("NoScaleOffset", !tiled);
            mark("Normal", default == DefaultTexture::Bump);
            attributes.extend(texture_asset(saved)?.map(|guid| attribute("Asset", [guid])));
            PropertyKind::Texture { dimension, default }
        }
        _ => return Ok(None),
    };
    let label = saved.text("m_Name")?.into_owned();
    Ok(Some(Property { name: name.to_owned(), label, kind, attributes, keywords: Vec::new() }))
}

pub(super) fn default_texture(owner: &Object) -> Result<DefaultTexture> {
    use DefaultTexture::{Black, Bump, Gray, LinearGray, Red, White};
    owner.choice("m_DefaultType", 0, &[White, Black, Gray, Bump, LinearGray, Red])
}

/// The GUID of the image that is set on a property, slot or asset node.
pub(super) fn texture_asset(owner: &Object) -> Result<Option<String>> {
    let keys = ["m_Texture", "m_TextureArray", "m_Cubemap", "m_Value"];
    let Some(key) = keys.into_iter().find(|key| owner.raw(key).is_some()) else { return Ok(None) };
    let texture = owner.child(key)?;
    let listed = texture.asset("m_SerializedTexture")?.or(texture.asset("m_SerializedCubemap")?);
    Ok(listed.or(texture.get("m_Guid")?).filter(|guid| !guid.is_empty()))
}

pub(in crate::graph) fn attribute(
    name: &str,
    arguments: impl IntoIterator<Item = String>,
) -> Attribute {
    Attribute { name: name.to_owned(), arguments: arguments.into_iter().collect() }
}

pub(in crate::graph) fn number_property(
    name: &str,
    label: &str,
    default: f32,
    attribute: Attribute,
) -> Property {
    Property {
        name: name.to_owned(),
        label: label.to_owned(),
        kind: PropertyKind::Float { default, range: None },
        attributes: vec![attribute],
        keywords: Vec::new(),
    }
}
