//! Converting for Bevy: the WGSL's boundary, a Rust module for each shader, and the one they share.

pub(crate) mod boundary;
mod description;
mod fields;
mod host;
pub(crate) mod passes;
mod state;
pub(crate) mod support;

pub(crate) use host::Bevy;

use self::{description::slice, fields::Fields};
use super::rust::{
    model::{Constructor, Kind, Model, Reserved},
    names::{Namer, code, comment},
    overrides::Overrides,
    text::{block, record},
};
use crate::{
    compile::Compiled,
    interface::{ColorSpace, Interface, Role, TextureAsset},
    output::FileNames,
};

/// The names that a binding, or a macro that it calls, uses for other types.
const TYPES: &str = "App Asset AssetServer Box Color Component Default Handle IVec2 IVec3 IVec4 \
    Image Mat4 None Option Plugin Reflect ReflectComponent ReflectDefault Self_ Some String UVec2 \
    UVec3 UVec4 Vec Vec2 Vec3 Vec4";

/// The checksum of a generated file has to survive `cargo fmt` with any settings.
const ATTRIBUTES: &str = "\
// A game may use any part of this file, and its names and numbers are the shader's own.
#![allow(dead_code, clippy::approx_constant, clippy::derivable_impls)]
#![allow(clippy::self_named_constructors, clippy::wrong_self_convention)]
#![cfg_attr(rustfmt, rustfmt::skip)]";

/// The text of the module that binds a converted shader.
pub(crate) fn binding(compiled: &Compiled, names: &FileNames) -> String {
    let interface = &compiled.interface;
    let plugin = format!("{}Plugin", Namer::default().type_name(&names.title));
    let reserved = Reserved {
        types: &TYPES.split(' ').chain([plugin.as_str()]).collect::<Vec<_>>(),
        fields: Overrides::FIELDS,
        methods: &["clone", "default", "eq"],
    };
    let model = Model::new(interface, &names.title, &reserved);
    let reads_normals = compiled.modules.iter().any(|wgsl| wgsl.contains("fn mesh_normal("));
    let writer = Writer {
        interface,
        model: &model,
        fields: Fields::new(interface, &model),
        is_2d: is_2d(compiled, reads_normals),
        is_image_effect: is_image_effect(interface, reads_normals),
    };

    let about =
        format!("The Unity shader {}, from {}.", code(&interface.name), code(&names.source));
    let imports =
        format!("use bevy::prelude::*;\n\nuse {}unity;", "super::".repeat(names.depth + 1));
    let mut items = vec![comment("//!", &[about]) + "\n" + ATTRIBUTES, imports];
    items.extend([writer.material(), writer.default()]);
    items.extend(model.enums(", Reflect"));
    let constructors: Vec<_> = model.constructors.iter().map(|it| writer.constructor(it)).collect();
    if !constructors.is_empty() {
        items.push(block(&format!("impl {}", model.name), &constructors.join("\n\n")));
    }
    items.extend([writer.plugin(), writer.traits(), description::description(compiled, names)]);
    items.join("\n\n") + "\n"
}

/// Each use of a material costs compile time, so 2D is left to shaders that can be meant for it.
fn is_2d(compiled: &Compiled, reads_normals: bool) -> bool {
    let interface = &compiled.interface;
    let is_for_sprites =
        description::is_sprite(interface, "_MainTex") || interface.has_tag("previewtype", "plane");
    // Bevy's 2D meshes do not say where in their buffer they start.
    let counts_vertices = compiled.modules.iter().any(|wgsl| wgsl.contains(boundary::VERTEX_ID));
    let shows_normals = reads_normals && interface.queue <= 2500 && !is_for_sprites;
    !counts_vertices && !shows_normals
}

fn is_image_effect(interface: &Interface, reads_normals: bool) -> bool {
    let grabs = interface.passes.iter().any(|pass| matches!(pass.role, Role::Grab(_)));
    interface.texture_slots().contains(&"_BlitTexture")
        || interface.has_tag("previewtype", "fullscreen")
        || !grabs && !reads_normals && !description::is_sprite(interface, "_MainTex")
}

struct Writer<'a> {
    interface: &'a Interface,
    model: &'a Model<'a>,
    fields: Fields<'a>,
    is_2d: bool,
    is_image_effect: bool,
}

impl Writer<'_> {
    fn material(&self) -> String {
        let Model { name, fields, .. } = self.model;
        let mut members: String = fields.iter().map(|field| self.fields.members(field)).collect();
        members += &self.model.overrides.members();
        let meshes =
            if self.is_2d { "`MeshMaterial3d` or `MeshMaterial2d`" } else { "`MeshMaterial3d`" };
        let (camera, component) = match self.is_image_effect {
            true => (", or put it on a camera as an image effect", ", Component"),
            false => ("", ""),
        };
        let docs = [
            format!(
                "A material of {}. Its default is the shader's Properties block.",
                code(&self.interface.name)
            ),
            format!("Add [`{name}Plugin`], then use it in a {meshes}{camera}."),
        ];
        format!(
            "{}#[derive(Asset, Clone{component}, Debug, PartialEq, Reflect)]\n#[reflect(Default{component})]\n{}",
            comment("///", &docs),
            block(&format!("pub struct {name}"), &members)
        )
    }

    fn default(&self) -> String {
        let mut values = Vec::new();
        for field in &self.model.fields {
            let is_asset = matches!(field.kind, Kind::Texture | Kind::Buffer);
            values.extend(is_asset.then(|| format!("{}: None", field.name)));
            values.extend(self.fields.assignment(field, &field.default));
        }
        values.extend(self.model.overrides.defaults());
        let function = block("fn default() -> Self", &record("Self", &values, None));
        block(&format!("impl Default for {}", self.model.name), &function)
    }

    fn constructor(&self, Constructor { name, preset, values }: &Constructor) -> String {
        let textures: Vec<_> = (preset.textures.iter())
            .filter_map(|(slot, asset)| Some((self.model.field(slot)?, asset)))
            .filter(|(field, _)| matches!(field.kind, Kind::Texture))
            .collect();
        // Bevy has no loader that folds a flat image into a cube.
        let (cubes, loaded): (Vec<_>, Vec<_>) = textures.iter().partition(|(_, it)| it.import.cube);
        let mut members: Vec<_> = (loaded.iter())
            .map(|(field, asset)| format!("{}: {}", field.name, self.load(asset)))
            .collect();
        members.extend(values.iter().filter_map(|(index, numbers)| {
            self.fields.assignment(&self.model.fields[*index], numbers)
        }));
        members.extend(Overrides::values(preset));
        let all = self.fields.count() + self.model.overrides.count();
        let body = record("Self", &members, (members.len() < all).then_some("Self::default()"));

        let mut docs = vec![format!("The values of the material {}.", code(&preset.name))];
        if !loaded.is_empty() {
            docs[0] +=
                " Its textures load from the paths that they have in Unity's `Assets` folder.";
        }
        docs.extend(cubes.iter().map(|(field, asset)| {
            format!("The cube map `{}` is left for you to load: {}.", field.name, code(&asset.path))
        }));
        let parameter = if loaded.is_empty() { "" } else { "assets: &AssetServer" };
        comment("///", &docs) + &block(&format!("pub fn {name}({parameter}) -> Self"), &body)
    }

    fn load(&self, TextureAsset { path, import }: &TextureAsset) -> String {
        let is_srgb = import.srgb && self.interface.color_space == ColorSpace::Linear;
        let path = path.strip_prefix("Assets/").unwrap_or(path);
        format!(
            "unity::load(assets, {path:?}, {is_srgb}, {})",
            description::sampler(import.sampler)
        )
    }

    fn plugin(&self) -> String {
        let name = &self.model.name;
        let uses = [
            ("material", true),
            ("material_2d", self.is_2d),
            ("image_effect", self.is_image_effect),
        ];
        let calls = uses.iter().filter(|(_, has)| *has);
        let calls: String =
            calls.map(|(it, _)| format!("unity::add_{it}::<{name}>(app);\n")).collect();
        let build = block(
            "fn build(&self, app: &mut App)",
            &format!("{calls}app.register_asset_reflect::<{name}>();"),
        );
        format!(
            "/// Makes [`{name}`] draw. Add it after `DefaultPlugins`.\npub struct {name}Plugin;\n\n{}",
            block(&format!("impl Plugin for {name}Plugin"), &build)
        )
    }

    fn traits(&self) -> String {
        let Self { interface, model, fields, .. } = self;
        let keywords = (interface.keywords().into_iter()).filter_map(|keyword| {
            Some(format!("({keyword:?}, {})", model.condition(keyword, "self")?))
        });
        let opaque_copy =
            description::copies_opaque(interface).then(|| "unity::State::DEFAULT".to_owned());
        let states = interface
            .passes
            .iter()
            .map(|pass| state::state(pass, fields, self.model.overrides.disables_passes));
        let key = format!(
            "let keywords = {};\nlet states = {};\nunity::Key::new(&SHADER, keywords, states){}",
            slice(keywords),
            slice(opaque_copy.into_iter().chain(states)),
            if self.model.overrides.has_queue { ".in_queue(self.render_queue)" } else { "" }
        );
        let writes = fields.writes();
        let values = if writes.is_empty() { "_" } else { "values" };
        let methods = [
            block("fn shader() -> &'static unity::Description", "&SHADER"),
            block("fn key(&self) -> unity::Key", &key),
            block(&format!("fn write(&self, {values}: &mut unity::Values)"), &writes),
        ];
        let name = &model.name;
        let own = block(&format!("impl unity::UnityMaterial for {name}"), &methods.join("\n\n"));
        let in_2d =
            if self.is_2d { format!("\nunity::material_2d!({name});") } else { String::new() };
        format!("{own}\n\nunity::material!({name});{in_2d}")
    }
}
