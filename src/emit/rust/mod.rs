//! The Rust module for wgpu: a typed material struct over the [runtime](crate::runtime).
//!
//! Its public modules know nothing of wgpu, and serve other engines' bindings too.

mod keywords;
pub(crate) mod model;
pub(crate) mod names;
pub(crate) mod overrides;
pub(crate) mod text;
mod uniforms;

use self::{
    model::{Constructor, Field, Kind, Model, Reserved},
    names::{code, comment},
    overrides::Overrides,
    text::{block, choice, list, record},
};
use crate::{
    compile::Compiled,
    interface::{Interface, UniformScalar, is_engine_set},
    output::FileNames,
};

const RESERVED: Reserved = Reserved {
    types: &["Default", "Into", "Option", "Self_", "String", "Uniforms", "Vec"],
    fields: Overrides::FIELDS,
    methods: &[
        "buffer",
        "clone",
        "default",
        "disabled_passes",
        "eq",
        "keyword",
        "queue",
        "set",
        "shader",
        "texture",
        "write_uniforms",
    ],
};

/// The checksum of a generated file has to survive `cargo fmt` with any settings.
const ATTRIBUTES: &str = "\
// A game may use any part of this file, and its numbers are the shader's own.
#![allow(dead_code, clippy::approx_constant)]
#![cfg_attr(rustfmt, rustfmt::skip)]";

/// The text of the module that binds a converted shader.
pub(crate) fn binding(compiled: &Compiled, names: &FileNames) -> String {
    let interface = &compiled.interface;
    let model = Model::new(interface, &names.title, &RESERVED);
    let writer = Writer { interface, model: &model };
    let uniforms = uniforms::uniforms(interface, &model);

    let about =
        format!("The Unity shader {}, from {}.", code(&interface.name), code(&names.source));
    let mut imports = vec!["use shaderlab2wgsl::runtime::{self, bytemuck};"];
    if uniforms.value.contains("interface::") {
        imports.insert(0, "use shaderlab2wgsl::interface;");
    }
    if !interface.uniforms.is_empty() {
        imports.insert(0, "use std::mem::offset_of;\n");
    }
    let mut items = vec![comment("//!", &[about]) + "\n" + ATTRIBUTES, imports.join("\n")];
    items.extend(writer.material());
    items.extend(model.enums(""));
    items.extend([
        writer.methods(),
        writer.effect(&uniforms.value),
        embedded(names),
        uniforms.definition,
    ]);
    items.join("\n\n") + "\n"
}

fn embedded(names: &FileNames) -> String {
    let include = |file: &String| format!("include_str!({file:?})");
    let modules = list("&[", &names.wgsl.iter().map(include).collect::<Vec<_>>(), "]");
    format!(
        "const INTERFACE: &str = {};
const MODULES: &[&str] = {modules};
static SHADER: runtime::Embedded = runtime::Embedded::new(INTERFACE, MODULES);",
        include(&names.json)
    )
}

struct Writer<'a> {
    interface: &'a Interface,
    model: &'a Model<'a>,
}

impl Writer<'_> {
    /// The struct and its `Default`.
    fn material(&self) -> Vec<String> {
        let Model { name, fields, .. } = self.model;
        let mut members: String = (fields.iter())
            .map(|field| {
                format!(
                    "{}pub {}: {},\n",
                    comment("///", &field.docs),
                    field.name,
                    field_type(field)
                )
            })
            .collect();
        let mut defaults: Vec<_> =
            fields.iter().map(|field| assignment(field, &field.default)).collect();
        members += &self.model.overrides.members();
        defaults.extend(self.model.overrides.defaults());

        let mut docs = vec![
            format!(
                "A material of {}. Its default is the shader's Properties block.",
                code(&self.interface.name)
            ),
            "It holds no GPU state of its own, so each object can have its own copy.".to_owned(),
        ];
        if self.lacks_variants() {
            docs.push(
                "The shader has too many keyword combinations to convert them all. Drawing a missing one \
                 is an error: convert again with `--keyword`, or with a material that uses it."
                    .to_owned(),
            );
        }
        let is_derived = fields.iter().all(has_plain_default);
        let derives =
            if is_derived { "Clone, Debug, Default, PartialEq" } else { "Clone, Debug, PartialEq" };
        let definition = block(&format!("pub struct {name}"), &members);
        let mut items =
            vec![format!("{}#[derive({derives})]\n{definition}", comment("///", &docs))];
        if !is_derived {
            let function = block("fn default() -> Self", &record("Self", &defaults, None));
            items.push(block(&format!("impl Default for {name}"), &function));
        }
        items
    }

    fn lacks_variants(&self) -> bool {
        self.interface.passes.iter().any(|pass| {
            let sets = pass.keyword_sets.iter().filter(|set| !is_engine_set(set));
            let combinations = sets.fold(1_usize, |count, set| count.saturating_mul(set.len()));
            !pass.variants.is_empty() && pass.variants.len() < combinations
        })
    }

    fn methods(&self) -> String {
        let Model { name, constructors, .. } = self.model;
        let mut methods: Vec<_> = constructors.iter().map(|it| self.constructor(it)).collect();
        methods.push(self.setter());
        let lints = match constructors.is_empty() {
            true => "",
            false => {
                "// Constructors are named after their materials.\n#[allow(clippy::self_named_constructors, clippy::wrong_self_convention)]\n"
            }
        };
        format!("{lints}{}", block(&format!("impl {name}"), &methods.join("\n\n")))
    }

    fn constructor(&self, Constructor { name, preset, values }: &Constructor) -> String {
        let fields = &self.model.fields;
        let mut values: Vec<_> =
            values.iter().map(|(index, value)| assignment(&fields[*index], value)).collect();
        values.extend(Overrides::values(preset));
        let all = fields.len() + self.model.overrides.count();
        let body = record("Self", &values, (values.len() < all).then_some("Self::default()"));

        let mut docs =
            comment("///", &[format!("The values of the material {}.", code(&preset.name))]);
        let textures: String = (preset.textures.iter())
            .filter_map(|(slot, asset)| Some((self.model.field(slot)?, asset)))
            .map(|(field, asset)| format!("/// - `{}`: {}\n", field.name, code(&asset.path)))
            .collect();
        if !textures.is_empty() {
            docs += &format!(
                "///\n/// Its textures are left for you to load, with the settings in the interface's `presets`:\n{textures}"
            );
        }
        docs + &block(&format!("pub fn {name}() -> Self"), &body)
    }

    fn setter(&self) -> String {
        let mut arms = Vec::new();
        for field in &self.model.fields {
            let (Some(unity_name), name) = (field.unity_name, &field.name) else { continue };
            let call = match &field.kind {
                Kind::Enum(choices) => {
                    let paths: Vec<_> =
                        (0..choices.variants.len()).map(|index| choices.path(index)).collect();
                    let options = list("let options = [", &paths, "];");
                    format!("{options}\nvalue.choose(name, &mut self.{name}, &options)")
                }
                _ => format!("value.assign(name, &mut self.{name})"),
            };
            arms.push((format!("{unity_name:?}"), call));
            let tiling = format!("{unity_name}_ST");
            if self.model.tiled_texture(&tiling).is_some() {
                arms.push((format!("{tiling:?}"), format!("self.{name}.set_st(name, value)")));
            }
        }
        let unknown = "Err(runtime::Error::UnknownProperty(name.to_owned()))";
        let (value, body) = match arms.is_empty() {
            true => ("_value", unknown.to_owned()),
            false => {
                ("value", format!("let value = value.into();\n{}", choice("name", &arms, unknown)))
            }
        };
        let head = format!(
            "/// Sets a property or uniform by its name in Unity, or a texture's tiling and offset by its
/// name and `_ST`.
///
/// # Errors
///
/// If the shader has no such name, or the value does not fit it.
pub fn set(&mut self, name: &str, {value}: impl Into<runtime::Value>) -> runtime::Result<()>"
        );
        block(&head, &body)
    }

    fn effect(&self, uniforms: &str) -> String {
        let Self { interface, model, .. } = self;
        let write = format!(
            "let uniforms = {uniforms};\nbytes.copy_from_slice(bytemuck::bytes_of(&uniforms));"
        );
        let mut methods = vec![
            block("fn shader(&self) -> runtime::Result<&runtime::Shader>", "SHADER.get()"),
            block("fn write_uniforms(&self, bytes: &mut [u8])", &write),
        ];
        let mut lookup = |head, values: Vec<Option<String>>, otherwise| {
            let arms = values.into_iter().enumerate();
            let arms: Vec<_> =
                arms.filter_map(|(index, value)| Some((index.to_string(), value?))).collect();
            methods.extend(
                (!arms.is_empty()).then(|| block(head, &choice("index", &arms, otherwise))),
            );
        };
        let read = |name| {
            let field = model.field(name)?;
            match field.kind {
                Kind::Texture => Some(format!("self.{}.texture.as_ref()", field.name)),
                Kind::Buffer => Some(format!("self.{}.as_ref()", field.name)),
                _ => None,
            }
        };
        lookup(
            "fn texture(&self, index: usize) -> Option<&runtime::Texture>",
            interface.texture_slots().into_iter().map(read).collect(),
            "None",
        );
        lookup(
            "fn buffer(&self, index: usize) -> Option<&runtime::wgpu::Buffer>",
            interface.buffer_slots().into_iter().map(read).collect(),
            "None",
        );
        lookup(
            "fn keyword(&self, index: usize) -> bool",
            interface
                .keywords()
                .into_iter()
                .map(|keyword| model.condition(keyword, "self"))
                .collect(),
            "false",
        );
        if self.model.overrides.has_queue {
            methods.push(block("fn queue(&self) -> Option<i32>", "self.render_queue"));
        }
        if self.model.overrides.disables_passes {
            methods.push(block("fn disabled_passes(&self) -> &[String]", "&self.disabled_passes"));
        }
        block(&format!("impl runtime::Effect for {}", model.name), &methods.join("\n\n"))
    }
}

fn field_type(field: &Field) -> String {
    match &field.kind {
        Kind::Numbers(layout) => text::repeated(text::scalar_type(layout.scalar), *layout),
        Kind::Enum(choices) => choices.name.clone(),
        Kind::Texture => "runtime::TextureSlot".to_owned(),
        Kind::Buffer => "Option<runtime::wgpu::Buffer>".to_owned(),
    }
}

/// Whether the default of the field's type is the field's. Arrays have one up to 32 elements.
fn has_plain_default(field: &Field) -> bool {
    match field.kind {
        Kind::Numbers(layout) => {
            layout.count <= Some(32) && field.default.iter().all(|&number| number == 0.0)
        }
        _ => true,
    }
}

/// `name: value`, for a struct literal.
fn assignment(field: &Field, numbers: &[f64]) -> String {
    let value = match &field.kind {
        Kind::Numbers(layout) => text::literal(*layout, numbers),
        Kind::Enum(choices) => choices.path(numbers.first().map_or(0, |&index| index as usize)),
        Kind::Texture if numbers == field.default => "runtime::TextureSlot::default()".to_owned(),
        Kind::Texture => {
            let parts = ["tiling", "offset"].iter().zip(numbers.chunks(2)).map(|(name, pair)| {
                let pair =
                    pair.iter().map(|&number| text::scalar_literal(UniformScalar::Float, number));
                format!("{name}: {}", text::vector(pair.collect()))
            });
            let parts: Vec<_> = ["texture: None".to_owned()].into_iter().chain(parts).collect();
            record("runtime::TextureSlot", &parts, None)
        }
        Kind::Buffer => "None".to_owned(),
    };
    format!("{}: {value}", field.name)
}
