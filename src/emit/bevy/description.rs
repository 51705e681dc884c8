//! The `unity::Description` of a shader: its bindings, passes and WGSL files as constant data.

use std::collections::BTreeSet;

use super::boundary::PREPASS_OUTPUT;
use crate::{
    compile::Compiled,
    emit::rust::text::{list, record},
    interface::{
        ColorSpace, DefaultTexture, FRAME_GROUP, Interface, Pass, PropertyKind, Resource,
        ResourceKind, Role, SamplerSettings, SamplerSource, Texel, TextureDimension,
        engine::{EngineTexture, UNNAMED_GRAB, reads_projection},
    },
    output::FileNames,
};

pub(super) fn description(compiled: &Compiled, names: &FileNames) -> String {
    let interface = &compiled.interface;
    let attributes = interface.programs.iter().flat_map(|program| &program.attributes);
    let locations: BTreeSet<_> = attributes.map(|attribute| attribute.location()).collect();
    let (frame, material): (Vec<_>, Vec<_>) =
        interface.resources.iter().partition(|resource| resource.group == FRAME_GROUP);
    let material =
        material.iter().map(|it| format!("({}, {})", it.binding, binding(interface, it)));
    let frame =
        frame.iter().map(|it| format!("({}, unity::Supplied::{})", it.binding, supplied(it)));
    let opaque_copy = copies_opaque(interface)
        .then(|| pass_record("u32::MAX", "Grab(Some(\"_CameraOpaqueTexture\"))", "&[]", "&[]"));
    let passes = interface.passes.iter().map(|it| pass(interface, it));
    let modules =
        (0..compiled.modules.len()).map(|index| module(compiled, index, &names.wgsl[index]));
    let fields = [
        format!("name: {:?}", interface.name),
        format!("gamma: {}", interface.color_space == ColorSpace::Gamma),
        format!("queue: {}", interface.queue),
        format!("uniform_size: {}", interface.uniform_size),
        format!("attributes: {}", slice(locations.iter().map(u32::to_string))),
        format!("material: {}", slice(material)),
        format!("frame: {}", slice(frame)),
        format!("passes: {}", slice(opaque_copy.into_iter().chain(passes))),
        format!("modules: {}", slice(modules)),
    ];
    format!("static SHADER: unity::Description = {};", record("unity::Description", &fields, None))
}

/// Whether a grab pass of ours comes first, to fill URP's `_CameraOpaqueTexture`.
pub(super) fn copies_opaque(interface: &Interface) -> bool {
    interface.reads(EngineTexture::CameraOpaque)
}

/// Whether it is a copy of the picture so far.
pub(super) fn is_screen(resource: &Resource) -> bool {
    resource.group == FRAME_GROUP && supplied(resource) == "Screen"
}

pub(super) fn slice(items: impl Iterator<Item = String>) -> String {
    list("&[", &items.collect::<Vec<_>>(), "]")
}

/// The arguments `filter, [wrap, ..]`.
pub(super) fn sampler(SamplerSettings { filter, wrap, .. }: SamplerSettings) -> String {
    let wrap = match wrap {
        [u, v, w] if u == v && v == w => format!("unity::Wrap::{u:?}; 3"),
        _ => wrap.map(|wrap| format!("unity::Wrap::{wrap:?}")).join(", "),
    };
    format!("unity::Filter::{filter:?}, [{wrap}]")
}

/// Whether Unity would import this texture as a sprite, which clamps.
pub(super) fn is_sprite(interface: &Interface, texture: &str) -> bool {
    let has =
        |attribute| interface.property(texture).is_some_and(|it| it.attribute(attribute).is_some());
    let is_for_sprites = interface.has_tag("canusespriteatlas", "true")
        || interface.has_tag("previewtype", "plane") && has("NoScaleOffset");
    has("PerRendererData") || texture == "_MainTex" && is_for_sprites
}

fn binding(interface: &Interface, resource: &Resource) -> String {
    let name = &resource.name;
    let variant = match &resource.kind {
        ResourceKind::Texture { dimension, texel } => {
            let shape = match dimension {
                TextureDimension::D2 => "D2",
                TextureDimension::D2Array => "D2Array",
                TextureDimension::D3 => "D3",
                TextureDimension::Cube => "Cube",
                TextureDimension::CubeArray => "CubeArray",
            };
            let texel = match texel {
                Texel::Float | Texel::UnfilterableFloat => float_texel(interface, name),
                other => format!("{other:?}"),
            };
            format!("Texture({name:?}, unity::Shape::{shape}, unity::Texel::{texel})")
        }
        ResourceKind::Sampler { comparison: true, .. } => "Comparison".to_owned(),
        ResourceKind::Sampler { source: SamplerSource::Inline(settings), .. } => {
            format!("Sampler({})", sampler(*settings))
        }
        ResourceKind::Sampler { source: SamplerSource::Texture(texture), .. } => {
            let wrap = if is_sprite(interface, texture) { "Clamp" } else { "Repeat" };
            format!("SamplerOf({texture:?}, unity::Wrap::{wrap})")
        }
        ResourceKind::Buffer { stride, writable } => {
            format!("Buffer({name:?}, {stride}, {writable})")
        }
    };
    format!("unity::Binding::{variant}")
}

fn float_texel(interface: &Interface, name: &str) -> String {
    let property = interface.property(name);
    let default = match property.map(|property| &property.kind) {
        Some(PropertyKind::Texture { default, .. }) => *default,
        _ => DefaultTexture::default(),
    };
    let is_normal_map = default == DefaultTexture::Bump
        || property.is_some_and(|property| property.attribute("Normal").is_some());
    format!("{}(unity::Plain::{default:?})", if is_normal_map { "Data" } else { "Color" })
}

fn supplied(resource: &Resource) -> &'static str {
    if let ResourceKind::Sampler { source: SamplerSource::Texture(texture), .. } = &resource.kind {
        return match EngineTexture::from_name(texture) {
            Some(EngineTexture::Reflection) => "Sampler(unity::Filter::Trilinear)",
            Some(
                EngineTexture::CameraDepth
                | EngineTexture::CameraDepthNormals
                | EngineTexture::CameraNormals,
            ) => "Sampler(unity::Filter::Point)",
            _ => "Sampler(unity::Filter::Bilinear)",
        };
    }
    match EngineTexture::from_name(&resource.name) {
        Some(EngineTexture::Reflection) => "Reflection",
        Some(EngineTexture::CameraDepth) => "Depth",
        Some(EngineTexture::CameraDepthNormals) => "DepthNormals",
        Some(EngineTexture::CameraNormals) => "Normals",
        Some(EngineTexture::LightTexture) => "LightTexture",
        Some(EngineTexture::SpotFalloff) => "SpotFalloff",
        _ => "Screen",
    }
}

fn pass(interface: &Interface, pass: &Pass) -> String {
    let is_main = |pass: &Pass| matches!(pass.role, Role::Always | Role::ForwardBase);
    let is_custom = |pass: &&Pass| matches!(pass.role, Role::Custom(_));
    let role = match &pass.role {
        Role::Always | Role::ForwardBase => "Main".to_owned(),
        // Bevy has no renderer features to ask for it, and nothing else would show.
        Role::Custom(_)
            if !interface.passes.iter().any(is_main)
                && interface.passes.iter().find(is_custom) == Some(pass) =>
        {
            "Main".to_owned()
        }
        Role::Custom(_) | Role::DepthOnly => "OnRequest".to_owned(),
        Role::ForwardAdd => "ForwardAdd".to_owned(),
        Role::ShadowCaster => "ShadowCaster".to_owned(),
        Role::Grab(texture) => {
            format!("Grab({:?})", Some(texture).filter(|it| *it != UNNAMED_GRAB))
        }
    };
    let keywords = |keywords: &Vec<String>| slice(keywords.iter().map(|it| format!("{it:?}")));
    let variants =
        pass.variants.iter().map(|it| format!("({}, {})", keywords(&it.keywords), it.program));
    let sets = slice(pass.keyword_sets.iter().map(keywords));
    pass_record(&pass.index.to_string(), &role, &sets, &slice(variants))
}

fn pass_record(index: &str, role: &str, keyword_sets: &str, variants: &str) -> String {
    let fields = [
        format!("index: {index}"),
        format!("role: unity::Role::{role}"),
        format!("keyword_sets: {keyword_sets}"),
        format!("variants: {variants}"),
    ];
    record("unity::Pass", &fields, None)
}

fn module(compiled: &Compiled, index: usize, file: &str) -> String {
    let (program, wgsl) = (&compiled.interface.programs[index], &compiled.modules[index]);
    let mut read = program.fragment_resources.iter().map(|&it| &compiled.interface.resources[it]);
    let effects = [
        ("Color", program.targets.iter().any(|target| target.location == 0)),
        (
            "Depth",
            program.writes_depth || wgsl.contains("discard;") || wgsl.contains("sample_mask"),
        ),
        ("Prepass", wgsl.contains(PREPASS_OUTPUT)),
        ("Screen", read.any(is_screen)),
    ];
    let effects = effects.iter().filter(|(_, has)| *has);
    let fields = [
        format!("file: {file:?}"),
        format!("source: include_str!({file:?})"),
        format!(
            "effects: {}",
            slice(effects.map(|(name, _)| format!("unity::FragmentEffect::{name}")))
        ),
        format!("projects: {}", reads_projection(wgsl)),
    ];
    record("unity::Module", &fields, None)
}
