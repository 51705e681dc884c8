//! What a material consists of, in the order that bindings and the runtime agree on.

use std::collections::HashSet;

use super::{
    FRAME_GROUP, Interface, MATERIAL_GROUP, Property, PropertyKind, ResourceKind, SamplerSource,
    engine::{EngineTexture, FOG_KEYWORDS, LIGHT_KEYWORDS, Vector},
};

/// What Unity's renderers give to a uniform or a `[_Name]` of render state that is no property.
/// All others start at zero.
pub fn global_default(name: &str) -> Option<Vector> {
    Some(match name {
        "_RendererColor" | "_Flip" => [1.0; 4],
        "_ClipRect" => [-32767.0, -32767.0, 32767.0, 32767.0],
        // LEqual.
        "unity_GUIZTestMode" => [4.0, 0.0, 0.0, 0.0],
        _ if name.ends_with("_ST") => [1.0, 1.0, 0.0, 0.0],
        _ => return None,
    })
}

/// The number that `[name]` in render state stands for in a new material.
pub fn state_default(properties: &[Property], name: &str) -> f32 {
    let property = properties.iter().find(|property| property.name == name);
    match property.map(Property::default_numbers).as_deref() {
        Some(&[number]) => number as f32,
        _ => global_default(name).map_or(0.0, |value| value[0]),
    }
}

/// A uniform that the host fills, whatever the material holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Automatic<'a> {
    /// 1/width, 1/height, width and height of the texture with this name.
    TexelSize(&'a str),
    /// Always this value.
    Constant([u8; 4]),
}

impl Interface {
    /// The property with this Unity name.
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name)
    }

    /// Whether the tag with this name, in lower case, has this value in any letter case.
    pub fn has_tag(&self, name: &str, value: &str) -> bool {
        self.tags.get(name).is_some_and(|own| own.eq_ignore_ascii_case(value))
    }

    /// The textures that a material holds: texture properties, then those that only scripts set.
    pub fn texture_slots(&self) -> Vec<&str> {
        let properties = self
            .properties
            .iter()
            .filter(|property| matches!(property.kind, PropertyKind::Texture { .. }))
            .map(|property| property.name.as_str());
        let used = self.resources.iter().filter(|resource| resource.group == MATERIAL_GROUP);
        let used = used.filter_map(|resource| match &resource.kind {
            ResourceKind::Texture { .. } => Some(resource.name.as_str()),
            ResourceKind::Sampler { source: SamplerSource::Texture(name), .. } => Some(name),
            _ => None,
        });
        distinct(properties.chain(used))
    }

    /// The storage buffers that a material holds.
    pub fn buffer_slots(&self) -> Vec<&str> {
        let buffers = self
            .resources
            .iter()
            .filter(|resource| matches!(resource.kind, ResourceKind::Buffer { .. }));
        distinct(buffers.map(|resource| resource.name.as_str()))
    }

    /// The keywords that a material chooses: all but those for the light's type and the fog.
    pub fn keywords(&self) -> Vec<&str> {
        let sets = self.passes.iter().flat_map(|pass| &pass.keyword_sets);
        let keywords = sets.filter(|set| !is_engine_set(set)).flatten();
        distinct(keywords.map(String::as_str).filter(|keyword| !keyword.is_empty()))
    }

    /// How the host fills this uniform, or `None` if its value is the material's.
    pub fn automatic<'a>(&self, uniform: &'a str) -> Option<Automatic<'a>> {
        if let Some(texture) = uniform.strip_suffix("_TexelSize") {
            return (self.has_texture(texture) || self.property(uniform).is_none())
                .then_some(Automatic::TexelSize(texture));
        }
        let decodes = uniform.strip_suffix("_HDR").is_some_and(|texture| self.has_texture(texture));
        match uniform {
            _ if self.property(uniform).is_some() => None,
            "_BlitScaleBias" | "_BlitScaleBiasRt" => Some(Automatic::Constant([1, 1, 0, 0])),
            "_RTHandleScale" => Some(Automatic::Constant([1; 4])),
            _ => decodes.then_some(Automatic::Constant([1, 1, 0, 0])),
        }
    }

    /// Whether the host fills this uniform, so that a material has no field for it.
    pub fn is_automatic(&self, uniform: &str) -> bool {
        self.automatic(uniform).is_some()
    }

    /// Whether some program reads this texture of the engine's.
    pub fn reads(&self, texture: EngineTexture) -> bool {
        self.resources.iter().any(|resource| {
            resource.group == FRAME_GROUP
                && EngineTexture::from_name(&resource.name) == Some(texture)
        })
    }

    fn has_texture(&self, name: &str) -> bool {
        self.resources.iter().any(|resource| resource.name == name)
            || self
                .property(name)
                .is_some_and(|property| matches!(property.kind, PropertyKind::Texture { .. }))
    }
}

/// Whether the engine, and not the material, chooses among the keywords of this set.
pub fn is_engine_set(set: &[String]) -> bool {
    set == LIGHT_KEYWORDS || set == FOG_KEYWORDS
}

pub(super) fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    names.filter(|name| seen.insert(*name)).collect()
}
