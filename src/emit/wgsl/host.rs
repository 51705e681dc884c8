//! What differs between the engines that draw the WGSL.

use std::{borrow::Cow, collections::BTreeSet};

use super::{declaration::numeric_type, text::Text, usage::Usage};
use crate::{
    interface::{
        FRAME_GROUP, Interface, MATERIAL_GROUP, OBJECT_GROUP, Resource, UniformLayout,
        UniformScalar, VertexAttribute,
        engine::{EngineValue, Frame, Object},
    },
    ir::stored_element,
};

/// An engine's side of a module. The rest of the WGSL is the same for all.
pub(crate) trait Host: Sync {
    /// The names that its declarations take, beside those of its helpers.
    fn reserved_names(&self) -> &[&'static str];

    /// WGSL for `mesh_position`, `host_position` and the rest of the boundary, in the form of
    /// `helpers.wgsl`. A helper that is in both is taken from here.
    fn helpers(&self) -> &'static str;

    /// Writes what must come before all else.
    fn declare_imports(&self, _text: &mut Text) {}

    /// Declares `frame`, `object` and `material`, as far as they are used.
    fn declare_uniforms(&self, usage: &Usage, interface: &Interface, text: &mut Text);

    /// The attributes that bind a texture, sampler or buffer.
    fn binding(&self, resource: &Resource) -> String;

    fn location(&self, attribute: VertexAttribute) -> u32;

    /// A module as naga can read it, with every function at the same place.
    fn plain_wgsl<'t>(&self, module: &'t str) -> Cow<'t, str> {
        module.into()
    }
}

/// The layout that the runtime binds.
pub(crate) struct Wgpu;

impl Host for Wgpu {
    fn reserved_names(&self) -> &[&'static str] {
        &["frame", "object", "material", "Frame", "Object", "Material"]
    }

    fn helpers(&self) -> &'static str {
        include_str!("wgpu.wgsl")
    }

    fn declare_uniforms(&self, usage: &Usage, interface: &Interface, text: &mut Text) {
        let buffers = [
            (FRAME_GROUP, "frame", "Frame", engine_members(Frame::VALUES, &usage.frame)),
            (OBJECT_GROUP, "object", "Object", engine_members(Object::VALUES, &usage.object)),
            (MATERIAL_GROUP, "material", "Material", material_members(usage, interface)),
        ];
        let used = || buffers.iter().filter(|(.., members)| !members.is_empty());
        used().for_each(|(_, _, name, members)| uniform_struct(name, members, text));
        text.blank_line();
        for (group, variable, name, _) in used() {
            text.line(&format!("@group({group}) @binding(0) var<uniform> {variable}: {name};"));
        }
    }

    fn binding(&self, resource: &Resource) -> String {
        format!("@group({}) @binding({})", resource.group, resource.binding)
    }

    fn location(&self, attribute: VertexAttribute) -> u32 {
        attribute.location()
    }
}

/// A member of a uniform buffer.
pub(crate) struct Member<'a> {
    pub name: &'a str,
    pub offset: u32,
    pub layout: UniformLayout,
}

/// All of the material's members, unless the module reads none.
pub(crate) fn material_members<'a>(usage: &Usage, interface: &'a Interface) -> Vec<Member<'a>> {
    let uniforms = interface.uniforms.iter().filter(|_| !usage.reach.uniforms.is_empty());
    let members =
        uniforms.map(|it| Member { name: &it.field, offset: it.offset, layout: it.layout });
    members.collect()
}

/// The used members, and the first one, since a struct cannot start with a gap.
pub(crate) fn engine_members(
    values: &'static [EngineValue],
    used: &BTreeSet<usize>,
) -> Vec<Member<'static>> {
    let first = used.first().is_some_and(|&first| first > 0).then_some(&0);
    let members = first.into_iter().chain(used).map(|&index| {
        let EngineValue { field, offset, components, count, .. } = values[index];
        Member {
            name: field,
            offset,
            layout: UniformLayout { scalar: UniformScalar::Float, components, count },
        }
    });
    members.collect()
}

/// Declares a struct whose members lie at their offsets.
pub(crate) fn uniform_struct(name: &str, members: &[Member], text: &mut Text) {
    text.blank_line();
    text.open(&format!("struct {name}"));
    for (index, Member { name, offset, layout }) in members.iter().enumerate() {
        let end = offset + layout.size();
        let after_gap = members
            .get(index + 1)
            .filter(|next| end.next_multiple_of(next.layout.alignment()) != next.offset);
        let size =
            after_gap.map(|next| format!("@size({}) ", next.offset - offset)).unwrap_or_default();
        let element = numeric_type(stored_element(*layout));
        match layout.count {
            Some(count) => text.line(&format!("{size}{name}: array<{element}, {count}>,")),
            None => text.joined(&[&size, name, ": ", element, ","]),
        }
    }
    text.close();
}
