//! Types, and the declarations outside of functions.

use std::{borrow::Cow, fmt::Write};

use super::{Printer, names::Names};
use crate::{
    interface::{Texel, TextureDimension},
    ir::{
        ArrayId, Field, Function, Io, Module, Op, ResourceId, Scalar, Shape, StructId, Texture,
        Type,
    },
};

/// The name of a scalar, vector or matrix type.
pub(super) fn numeric_type(ty: Type) -> &'static str {
    const VECTORS: [[&str; 4]; 4] = [
        ["bool", "vec2<bool>", "vec3<bool>", "vec4<bool>"],
        ["i32", "vec2i", "vec3i", "vec4i"],
        ["u32", "vec2u", "vec3u", "vec4u"],
        ["f32", "vec2f", "vec3f", "vec4f"],
    ];
    const MATRICES: [[&str; 3]; 3] = [
        ["mat2x2f", "mat2x3f", "mat2x4f"],
        ["mat3x2f", "mat3x3f", "mat3x4f"],
        ["mat4x2f", "mat4x3f", "mat4x4f"],
    ];
    match ty {
        Type::Numeric(_, Shape::Matrix { rows, columns }) => {
            MATRICES[usize::from(columns.max(2) - 2)][usize::from(rows.max(2) - 2)]
        }
        Type::Numeric(scalar, shape) => {
            VECTORS[scalar.min(Scalar::Half) as usize][usize::from(shape.components() - 1)]
        }
        _ => "value",
    }
}

fn texture_type(texture: Texture) -> String {
    let dimension = match texture.dimension {
        TextureDimension::D2 => "2d",
        TextureDimension::D2Array => "2d_array",
        TextureDimension::D3 => "3d",
        TextureDimension::Cube => "cube",
        TextureDimension::CubeArray => "cube_array",
    };
    match texture.texel {
        Texel::Float | Texel::UnfilterableFloat => format!("texture_{dimension}<f32>"),
        Texel::Int => format!("texture_{dimension}<i32>"),
        Texel::Uint => format!("texture_{dimension}<u32>"),
        Texel::Depth => format!("texture_depth_{dimension}"),
    }
}

fn type_name<'n>(module: &Module, names: &'n Names, ty: Type) -> Cow<'n, str> {
    let element = |id: ArrayId| type_name(module, names, module[id].element);
    match ty {
        Type::Void | Type::Numeric(..) => numeric_type(ty).into(),
        Type::Struct(id) => names.structure(id).into(),
        Type::Array(id) => format!("array<{}, {}>", element(id), module[id].length).into(),
        Type::Buffer { elements, .. } => format!("array<{}>", element(elements)).into(),
        Type::Texture(texture) | Type::Combined(texture) => texture_type(texture).into(),
        Type::Sampler { comparison: false } => "sampler".into(),
        Type::Sampler { comparison: true } => "sampler_comparison".into(),
    }
}

impl Printer<'_> {
    pub(super) fn type_name(&self, ty: Type) -> Cow<'_, str> {
        type_name(self.module, &self.names, ty)
    }

    pub(super) fn resources(&mut self) {
        let bound = |id: &ResourceId| {
            Some((
                self.usage.resources[id.0]?,
                self.names.resources[id.0].clone()?,
                self.module[*id].ty,
            ))
        };
        let mut resources: Vec<_> = self.usage.reach.resources.iter().filter_map(bound).collect();
        resources.sort_by_key(|(resource, ..)| (resource.group, resource.binding));
        for (resource, name, ty) in resources {
            let space = match ty {
                Type::Buffer { writable: true, .. } => "<storage, read_write>",
                Type::Buffer { .. } => "<storage, read>",
                _ => "",
            };
            self.text.line(&format!(
                "{} var{space} {name}: {};",
                self.host.binding(resource),
                self.type_name(ty)
            ));
        }
    }

    pub(super) fn structure(&mut self, id: StructId) {
        let structure = &self.module[id];
        self.text.blank_line();
        structure.comment.iter().for_each(|line| self.text.comment(line));
        self.text.open(&["struct ", self.names.structure(id)].concat());
        let start = self.text.len();
        for (index, field) in
            structure.fields.iter().enumerate().filter(|(_, field)| self.module.has_data(field.ty))
        {
            let attributes =
                self.attributes(field, Type::Struct(id) == self.module[self.module.vertex].result);
            let ty = type_name(self.module, &self.names, field.ty);
            self.text.joined(&[&attributes, self.names.field(id, index), ": ", &ty, ","]);
        }
        if self.text.len() == start {
            self.text.line("unused: f32,");
        }
        self.text.close();
    }

    fn attributes(&self, field: &Field, is_vertex_result: bool) -> String {
        match field.io {
            None => String::new(),
            // Later passes test against the depth that the first one wrote.
            Some(Io::Builtin("position")) if is_vertex_result => {
                "@builtin(position) @invariant ".to_owned()
            }
            Some(Io::Builtin(name)) => format!("@builtin({name}) "),
            Some(Io::Attribute(attribute)) => {
                format!("@location({}) ", self.host.location(attribute))
            }
            Some(Io::Target(location)) => format!("@location({location}) "),
            Some(Io::Varying(location)) => {
                format!("@location({location}) {}", interpolation(field))
            }
        }
    }

    pub(super) fn globals(&mut self) {
        self.text.blank_line();
        for &id in &self.usage.reach.globals {
            let global = &self.module[id];
            global.comment.iter().for_each(|line| self.text.comment(line));
            let is_constant = global.read_only && global.is_const_expression;
            let value =
                global.initializer.as_ref().filter(|value| is_constant || value.op != Op::Zero);
            let mut line = format!(
                "{} {}",
                if is_constant { "const" } else { "var<private>" },
                self.names.global(id)
            );
            if value.is_none_or(|value| !matches!(value.op, Op::Construct | Op::Zero)) {
                _ = write!(line, ": {}", self.type_name(global.ty));
            }
            if let Some(value) = value {
                line += " = ";
                self.expression(&Function::default(), value, &mut line);
            }
            self.text.line(&(line + ";"));
        }
    }
}

fn interpolation(field: &Field) -> String {
    let mode = field.interpolation;
    let kind = if mode.no_perspective { "linear" } else { "perspective" };
    match mode {
        _ if mode.flat || field.ty.scalar().is_some_and(Scalar::is_integer) => {
            "@interpolate(flat) ".to_owned()
        }
        _ if mode.per_sample => format!("@interpolate({kind}, sample) "),
        _ if mode.centroid => format!("@interpolate({kind}, centroid) "),
        _ if mode.no_perspective => format!("@interpolate({kind}) "),
        _ => String::new(),
    }
}
