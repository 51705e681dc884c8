//! The entries of a Properties block.

use super::syntax::{Node, Rule};
use crate::{
    interface::{Attribute, DefaultTexture, Property, PropertyKind, TextureDimension},
    source::{Result, is_blank},
};

#[derive(Clone, Copy)]
enum Type {
    Float,
    Range,
    Integer,
    Color,
    Vector,
    Texture(TextureDimension),
}

const TYPES: &[(&str, Type)] = &[
    ("Float", Type::Float),
    ("Range", Type::Range),
    ("Int", Type::Float),
    ("Integer", Type::Integer),
    ("Color", Type::Color),
    ("Vector", Type::Vector),
    ("2D", Type::Texture(TextureDimension::D2)),
    ("2DArray", Type::Texture(TextureDimension::D2Array)),
    ("3D", Type::Texture(TextureDimension::D3)),
    ("Cube", Type::Texture(TextureDimension::Cube)),
    ("CubeArray", Type::Texture(TextureDimension::CubeArray)),
    ("Rect", Type::Texture(TextureDimension::D2)),
    ("Any", Type::Texture(TextureDimension::D2)),
];

pub(super) fn read(node: &Node) -> Result<Property> {
    let parts: Vec<_> = node.children().collect();
    let [attributes @ .., name, label, written_type, default] = parts.as_slice() else {
        return Err(node.error("cannot read this property"));
    };
    let mut property = Property {
        name: name.text().to_owned(),
        label: label
            .text()
            .replace(|c| is_blank(c) && !c.is_whitespace(), "")
            .replace('\u{a0}', " "),
        kind: kind(written_type, default)?,
        attributes: attributes.iter().map(|node| attribute(node.text())).collect(),
        keywords: Vec::new(),
    };
    if matches!(property.kind, PropertyKind::Float { .. } | PropertyKind::Integer { .. }) {
        property.keywords = keywords(&property);
    }
    Ok(property)
}

fn kind(written_type: &Node, default: &Node) -> Result<PropertyKind> {
    Ok(match written_type.first().choose("property type", TYPES)? {
        Type::Float => PropertyKind::Float { default: default.number()?, range: None },
        Type::Range => {
            let ends = written_type.find(Rule::vector).map(|ends| numbers(&ends)).transpose()?;
            let Some(&[from, to]) = ends.as_deref() else {
                return Err(written_type.error("a range needs two ends, as in `Range(0, 1)`"));
            };
            PropertyKind::Float { default: default.number()?, range: Some([from, to]) }
        }
        Type::Integer => {
            let exact = default.text().parse();
            PropertyKind::Integer { default: exact.unwrap_or(default.number()? as i32) }
        }
        Type::Color => PropertyKind::Color { default: vector(default)? },
        Type::Vector => PropertyKind::Vector { default: vector(default)? },
        Type::Texture(dimension) if default.rule() == Rule::texture => {
            PropertyKind::Texture { dimension, default: default_texture(default.first().text()) }
        }
        Type::Texture(_) => {
            return Err(default.error("a texture's default is written as `\"white\" {}`"));
        }
    })
}

fn numbers(vector: &Node) -> Result<Vec<f32>> {
    vector.children().map(|component| component.number()).collect()
}

fn vector(default: &Node) -> Result<[f32; 4]> {
    let written = if default.rule() == Rule::vector { numbers(default)? } else { Vec::new() };
    match written[..] {
        [x, y] => Ok([x, y, 0.0, 1.0]),
        [x, y, z] => Ok([x, y, z, 1.0]),
        [x, y, z, w] => Ok([x, y, z, w]),
        _ => Err(default.error("expected four numbers, as in `(1, 1, 1, 1)`")),
    }
}

fn default_texture(name: &str) -> DefaultTexture {
    match name.to_ascii_lowercase().as_str() {
        "white" => DefaultTexture::White,
        "black" => DefaultTexture::Black,
        "red" => DefaultTexture::Red,
        "bump" => DefaultTexture::Bump,
        "lineargray" | "lineargrey" => DefaultTexture::LinearGray,
        _ => DefaultTexture::Gray,
    }
}

fn attribute(text: &str) -> Attribute {
    let (name, rest) = text.split_once('(').unwrap_or((text, ""));
    let list = rest.rsplit_once(')').map_or(rest, |(list, _)| list).trim_matches(is_blank);
    let name = name.trim_matches(is_blank);
    // Unity finds the class `MaterialKeywordEnumDrawer` by either name.
    let name = if name == "MaterialKeywordEnum" { "KeywordEnum" } else { name };
    let arguments = list
        .split_terminator(',')
        .map(|argument| argument.trim_matches(is_blank).replace(|c: char| c.is_whitespace(), " "));
    Attribute { name: name.to_owned(), arguments: arguments.collect() }
}

fn keywords(property: &Property) -> Vec<String> {
    let derived =
        |suffix: &str| format!("{}_{suffix}", property.name).replace(' ', "_").to_uppercase();
    let toggle = |names: [&str; 2], suffix: &str| {
        let attribute = names.iter().find_map(|name| property.attribute(name))?;
        Some(attribute.arguments.first().cloned().unwrap_or_else(|| derived(suffix)))
    };
    if let Some(choices) = property.attribute("KeywordEnum") {
        choices.arguments.iter().map(|choice| derived(choice)).collect()
    } else if let Some(keyword) = toggle(["Toggle", "MaterialToggle"], "ON") {
        vec![String::new(), keyword]
    } else if let Some(keyword) = toggle(["ToggleOff", "MaterialToggleOff"], "OFF") {
        vec![keyword, String::new()]
    } else {
        Vec::new()
    }
}
