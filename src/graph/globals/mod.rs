//! What a graph's passes declare outside their functions.

mod gradient;
mod keyword;
mod property;

use std::fmt::Write;

use rustc_hash::FxHashMap;

pub(super) use self::{
    gradient::Gradient,
    keyword::Keyword,
    property::{attribute, number_property, property_type, reference_name},
};
use super::{
    file::{Entry, Graph, Object},
    function::Generated,
    geometry::Field,
    names::{self, Names},
    target::Target,
    value::{Source, Type, Value},
};
use crate::{
    interface::{DefaultTexture, Property, PropertyKind},
    source::{Diagnostic, Result},
};

#[derive(Default)]
pub(super) struct Globals {
    pub properties: Vec<Property>,
    /// The uniforms, textures and samplers.
    pub declarations: Generated,
    pub names: Names,
    /// Gradients and inline custom functions, with what each was written from.
    pub functions: Vec<(String, String)>,
    pub keywords: Vec<Keyword>,
    /// What nodes read of the mesh and the screen.
    pub fields: Vec<Field>,
    uniforms: FxHashMap<String, Type>,
    function_by_text: FxHashMap<String, (String, usize)>,
    keyword_by_name: FxHashMap<String, usize>,
    texture_by_asset: FxHashMap<(Option<String>, DefaultTexture, Type), String>,
}

impl Globals {
    /// Declares the main graph's blackboard.
    pub fn new(graph: &Graph, target: &Target) -> Result<Self> {
        let mut globals = Self::default();
        for &input in &graph.inputs {
            let label = input.object.text("m_Name").unwrap_or_default();
            let origin = format!("property `{label}` of {}", graph.name);
            globals.add_input(input, &origin).map_err(|mut error| {
                error.message = format!("{origin}: {}", error.message);
                error.at(graph.span(input.kind))
            })?;
        }
        // The blackboard may already have these, which is how older graphs read a texture's tiling.
        let textures = globals.uniforms.iter().filter(|(_, ty)| matches!(ty, Type::Texture { .. }));
        let mut textures: Vec<_> = textures.map(|(name, _)| name.clone()).collect();
        textures.sort();
        for name in textures {
            globals.declare_companions(&name);
        }
        globals.fields = target.interpolators.clone();
        Ok(globals)
    }

    fn add_input(&mut self, input: Entry, origin: &str) -> Result<()> {
        if input.kind == "ShaderKeyword" {
            let index = self.keyword(input)?;
            self.properties.extend(self.keywords[index].property(input)?);
            return Ok(());
        }
        // Other types are an error only if a node reads them.
        let ty = match property_type(input) {
            Ok(Type::Bool) => Type::Vector(1),
            Ok(ty @ (Type::Vector(_) | Type::Matrix(_) | Type::Texture { .. })) => ty,
            _ => return Ok(()),
        };
        let name = reference_name(input)?;
        match self.uniforms.get(&name) {
            None => self.properties.extend(property::exposed(input, &name)?),
            Some(known) if known.to_string() == ty.to_string() => {}
            Some(known) => {
                return Err(Diagnostic::error(format!(
                    "`{name}` is already the name of a {known}"
                )));
            }
        }
        let start = self.declarations.text.len();
        self.declare(&name, ty);
        self.declarations.mark(start, origin.to_owned());
        Ok(())
    }

    fn declare(&mut self, name: &str, ty: Type) {
        if !self.uniforms.contains_key(name) {
            self.uniforms.insert(name.to_owned(), ty);
            self.names.take(name);
            _ = writeln!(self.declarations.text, "{ty} {name};");
        }
    }

    fn declare_companions(&mut self, texture: &str) {
        self.declare(&format!("sampler{texture}"), Type::Sampler);
        self.declare(&format!("{texture}_TexelSize"), Type::Vector(4));
        self.declare(&format!("{texture}_ST"), Type::Vector(4));
    }

    /// The texture that is set on a slot or an asset node, as a hidden property.
    pub fn embedded_texture(&mut self, owner: &Object, ty: Type) -> Result<Value> {
        let key = (property::texture_asset(owner)?, property::default_texture(owner)?, ty);
        if let Some(name) = self.texture_by_asset.get(&key) {
            return Ok(Value::global(name, ty));
        }
        let name = self.names.numbered("_GraphTexture", None);
        self.hidden_texture(&name, ty, key.1, key.0.clone());
        self.texture_by_asset.insert(key, name.clone());
        Ok(Value::global(name, ty))
    }

    /// The light that URP's 2D renderer gathers for one blend style. White leaves sprites unlit.
    pub fn light_texture(&mut self, style: u8, ty: Type) -> Value {
        let name = format!("_ShapeLightTexture{style}");
        if !self.uniforms.contains_key(&name) {
            self.hidden_texture(&name, ty, DefaultTexture::White, None);
        }
        Value::global(name, ty)
    }

    fn hidden_texture(
        &mut self,
        name: &str,
        ty: Type,
        default: DefaultTexture,
        asset: Option<String>,
    ) {
        let Type::Texture { dimension, .. } = ty else { return };
        self.declare(name, ty);
        self.declare_companions(name);
        let mut attributes = vec![attribute("HideInInspector", []), attribute("NoScaleOffset", [])];
        attributes.extend(asset.map(|guid| attribute("Asset", [guid])));
        self.properties.push(Property {
            name: name.to_owned(),
            label: "A texture that the graph itself assigns".into(),
            kind: PropertyKind::Texture { dimension, default },
            attributes,
            keywords: Vec::new(),
        });
    }

    /// A sampler whose name spells the settings of a Sampler State node or property.
    pub fn sampler(&mut self, saved: &Object) -> Result<Value> {
        let filter = saved.choice("m_filter", 0, &["Linear", "Point", "Trilinear"])?;
        let wrap = saved.choice("m_wrap", 0, &["Repeat", "Clamp", "Mirror", "MirrorOnce"])?;
        let key = if saved.raw("m_aniso").is_some() { "m_aniso" } else { "m_anisotropic" };
        let anisotropy =
            saved.choice(key, 0, &["", "_Aniso2", "_Aniso4", "_Aniso8", "_Aniso16"])?;
        // Custom functions use such a sampler by this name.
        let name = format!("SamplerState_{filter}_{wrap}{anisotropy}");
        self.declare(&name, Type::Sampler);
        Ok(Value::global(name, Type::Sampler))
    }

    /// Adds a function, given its type, the name it would like and the rest of its text, unless an
    /// equal one exists. Returns its name and index.
    pub fn function(
        &mut self,
        (ty, name): (&str, &str),
        rest: String,
        origin: String,
    ) -> (String, usize) {
        let entry = self.function_by_text.entry(format!("{name}{rest}")).or_insert_with(|| {
            let name = self.names.plain(name, None);
            self.functions.push((format!("{ty} {name}{rest}"), origin));
            (name, self.functions.len() - 1)
        });
        entry.clone()
    }

    pub fn gradient(&mut self, gradient: &Gradient, title: &str) -> (String, usize) {
        let name =
            format!("Make{}Gradient", names::pascal_case(title).trim_end_matches("Gradient"));
        self.function(("Gradient", &name), gradient.constructor(), format!("gradient `{title}`"))
    }

    /// The keyword's index. The first graph to declare a name decides what it means.
    pub fn keyword(&mut self, saved: Entry) -> Result<usize> {
        let name = reference_name(saved)?;
        if let Some(&index) = self.keyword_by_name.get(&name) {
            return Ok(index);
        }
        self.keywords.push(Keyword::read(saved, name.clone())?);
        self.keyword_by_name.insert(name, self.keywords.len() - 1);
        Ok(self.keywords.len() - 1)
    }

    /// One of the standard [`Field`]s.
    pub fn geometry(&mut self, name: &str) -> Result<Value> {
        if let Some(index) = self.fields.iter().position(|field| field.name == name) {
            return Ok(self.field(index));
        }
        let unknown = || Diagnostic::error(format!("meshes have no `{name}`"));
        self.fields.push(Field::standard(name).ok_or_else(unknown)?);
        Ok(self.field(self.fields.len() - 1))
    }

    pub fn interpolator(&self, title: &str) -> Result<Value> {
        let index = self.fields.iter().position(|field| field.block.as_deref() == Some(title));
        let gone = || {
            Diagnostic::error(format!(
                "the vertex stage has no custom interpolator called `{title}`"
            ))
        };
        Ok(self.field(index.ok_or_else(gone)?))
    }

    fn field(&self, index: usize) -> Value {
        let Field { name, ty, .. } = &self.fields[index];
        Value { text: format!("geometry.{name}"), ty: *ty, source: Some(Source::Geometry(index)) }
    }
}
