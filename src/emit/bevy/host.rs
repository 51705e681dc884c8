//! Bevy's side of a module, which makes it WESL: its import, its bind groups and its helpers.

use std::{borrow::Cow, sync::LazyLock};

use super::support::BOUNDARY;
use crate::{
    emit::wgsl::{Host, Text, Usage, Wgpu, host},
    interface::{
        FRAME_GROUP, Interface, Resource, VertexAttribute,
        engine::{Frame, Object},
    },
};

const IMPORT: &str = "import package::unity as bevy;";
/// Each pipeline defines these, since 2D, 3D and image effects number their groups differently.
const FRAME: &str = "constants::FRAME_BIND_GROUP";
const MATERIAL: &str = "constants::MATERIAL_BIND_GROUP";

static HELPERS: LazyLock<String> =
    LazyLock::new(|| format!("{}\n{}", include_str!("bevy.wgsl"), Wgpu.helpers()));

pub(crate) struct Bevy;

impl Host for Bevy {
    fn reserved_names(&self) -> &[&'static str] {
        &["bevy", "constants", "frame", "object", "material", "Frame", "Object", "Material"]
    }

    fn helpers(&self) -> &'static str {
        &HELPERS
    }

    fn declare_imports(&self, text: &mut Text) {
        text.line(IMPORT);
        text.blank_line();
    }

    fn declare_uniforms(&self, usage: &Usage, interface: &Interface, text: &mut Text) {
        let object = match usage.object.is_empty() {
            true => Vec::new(),
            false => host::engine_members(Object::VALUES, &(0..Object::VALUES.len()).collect()),
        };
        let frame = host::engine_members(Frame::VALUES, &usage.frame);
        let material = host::material_members(usage, interface);
        let variables = [
            ("Frame", frame, format!("@group({FRAME}) @binding(0) var<uniform> frame")),
            ("Material", material, format!("@group({MATERIAL}) @binding(0) var<uniform> material")),
            ("Object", object, "var<private> object".to_owned()),
        ];
        let used = || variables.iter().filter(|(_, members, _)| !members.is_empty());
        used().for_each(|(name, members, _)| host::uniform_struct(name, members, text));
        text.blank_line();
        used().for_each(|(name, _, variable)| text.line(&format!("{variable}: {name};")));
    }

    fn binding(&self, resource: &Resource) -> String {
        let group = if resource.group == FRAME_GROUP { FRAME } else { MATERIAL };
        format!("@group({group}) @binding({})", resource.binding)
    }

    fn location(&self, attribute: VertexAttribute) -> u32 {
        attribute.location()
    }

    /// Text of the same length, followed by stand-ins for what it imports.
    fn plain_wgsl<'t>(&self, module: &'t str) -> Cow<'t, str> {
        let padded = |text: &str, like: &str| format!("{text:0$}", like.len());
        let mut text = (module.replacen(IMPORT, &padded("", IMPORT), 1))
            .replace(FRAME, &padded("0", FRAME))
            .replace(MATERIAL, &padded("1", MATERIAL))
            .replace("bevy::", "bevy__");
        for signature in BOUNDARY.lines().filter_map(|line| line.strip_prefix("fn ")) {
            let name = signature.split_inclusive('(').next().unwrap_or_default();
            if module.contains(&format!("bevy::{name}")) {
                let result = signature.trim_end_matches(" {").split_once(" -> ");
                let body = result.map(|(_, ty)| format!("return {ty}();")).unwrap_or_default();
                text += &format!("fn bevy__{signature} {body} }}\n");
            }
        }
        text.into()
    }
}
