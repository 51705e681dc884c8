//! A material's fields in Bevy's types, and how each reaches the shader.

use rustc_hash::FxHashMap;

use crate::{
    emit::rust::{
        model::{Field, Kind, Model},
        names::{Namer, code, comment},
        text,
    },
    interface::{
        Automatic, ColorSpace, Interface, PropertyKind, Uniform, UniformLayout, UniformScalar,
        decode_color,
    },
};

const VECTOR: UniformLayout =
    UniformLayout { scalar: UniformScalar::Float, components: 4, count: None };

pub(super) struct Fields<'a> {
    interface: &'a Interface,
    model: &'a Model<'a>,
    /// For each texture whose tiling and offset the shader reads, the field that holds them.
    tilings: FxHashMap<&'a str, String>,
}

impl<'a> Fields<'a> {
    pub fn new(interface: &'a Interface, model: &'a Model<'a>) -> Self {
        let taken: Vec<_> = model.fields.iter().map(|field| field.name.as_str()).collect();
        let mut names = Namer::without(&taken);
        let mut tilings = FxHashMap::default();
        for texture in interface.uniforms.iter().filter_map(|it| model.tiled_texture(&it.name)) {
            tilings
                .entry(texture.name.as_str())
                .or_insert_with(|| names.value(&format!("{}_st", texture.name)));
        }
        Self { interface, model, tilings }
    }

    /// How many members the struct has for the model's fields.
    pub fn count(&self) -> usize {
        self.model.fields.len() + self.tilings.len()
    }

    /// The struct's members for one field, with their documentation.
    pub fn members(&self, field: &Field) -> String {
        let ty = match &field.kind {
            _ if is_color(field) => "Color".to_owned(),
            Kind::Numbers(layout) => repeated(&element_type(*layout), *layout),
            Kind::Enum(choices) => choices.name.clone(),
            Kind::Texture => "Option<Handle<Image>>".to_owned(),
            Kind::Buffer => "Option<Handle<bevy::render::storage::ShaderBuffer>>".to_owned(),
        };
        let is_asset = matches!(field.kind, Kind::Texture | Kind::Buffer);
        let attribute = if is_asset { "#[dependency]\n" } else { "" };
        // A `Color` says for itself which space it is in.
        let docs: Vec<_> = (field.docs.iter())
            .map(|docs| {
                docs.rsplit_once(" RGBA").filter(|_| is_color(field)).map_or(&**docs, |it| it.0)
            })
            .map(str::to_owned)
            .collect();
        let mut members =
            format!("{}{attribute}pub {}: {ty},\n", comment("///", &docs), field.name);
        if let Some(name) = self.tilings.get(field.name.as_str()) {
            let docs = format!("The tiling (x, y) and offset (z, w) of {}.", code(&field.name));
            members += &format!("{}pub {name}: Vec4,\n", comment("///", &[docs]));
        }
        members
    }

    /// `name: value` for a struct literal. For a texture, that is its tiling and offset, if it has any.
    pub fn assignment(&self, field: &Field, numbers: &[f64]) -> Option<String> {
        let value = match &field.kind {
            _ if is_color(field) => self.color(field, numbers),
            Kind::Numbers(layout) => literal(*layout, numbers),
            Kind::Enum(choices) => choices.path(numbers.first().map_or(0, |&index| index as usize)),
            Kind::Texture => {
                let name = self.tilings.get(field.name.as_str())?;
                return Some(format!("{name}: {}", literal(VECTOR, numbers)));
            }
            Kind::Buffer => return None,
        };
        Some(format!("{}: {value}", field.name))
    }

    fn color(&self, field: &Field, numbers: &[f64]) -> String {
        let saved = std::array::from_fn(|index| numbers.get(index).map_or(0.0, |&it| it as f32));
        let (constructor, channels) = match (self.interface.color_space, field.is_decoded) {
            (ColorSpace::Linear, false) => ("linear_rgba", saved),
            // Out there, Unity's curve is not Bevy's.
            (_, true) if saved[..3].iter().any(|channel| !(0.0..=1.0).contains(channel)) => {
                ("linear_rgba", decode_color(saved))
            }
            _ => ("srgba", saved),
        };
        let channels = channels.map(|it| text::scalar_literal(UniformScalar::Float, it.into()));
        format!("Color::{constructor}({})", channels.join(", "))
    }

    /// A reference to the numbers of the field with this name in Unity.
    pub fn numbers(&self, unity_name: &str) -> Option<String> {
        let field = self.model.field(unity_name)?;
        match field.kind {
            Kind::Enum(_) => Some(format!("&(self.{} as i32)", field.name)),
            Kind::Numbers(UniformLayout { count: Some(_), .. }) => {
                Some(format!("&self.{}[0]", field.name))
            }
            Kind::Numbers(_) if field.is_decoded && !is_color(field) => {
                Some(format!("&unity::Decoded(self.{})", field.name))
            }
            Kind::Numbers(_) => Some(format!("&self.{}", field.name)),
            Kind::Texture | Kind::Buffer => None,
        }
    }

    /// The statements that give every field to `values`.
    pub fn writes(&self) -> String {
        let uniforms = self.interface.uniforms.iter().filter_map(|uniform| self.write(uniform));
        let assets = self.model.fields.iter().filter_map(|field| {
            let method = match field.kind {
                Kind::Texture => "texture",
                Kind::Buffer => "buffer",
                _ => return None,
            };
            Some(format!("{method}({:?}, &self.{})", field.unity_name?, field.name))
        });
        uniforms.chain(assets).map(|call| format!("values.{call};\n")).collect()
    }

    fn write(&self, Uniform { name, offset, layout, .. }: &Uniform) -> Option<String> {
        let place = format!("{offset}, unity::Slot::{:?}({})", layout.scalar, layout.components);
        let array = self.model.field(name).filter(|field| {
            matches!(field.kind, Kind::Numbers(UniformLayout { count: Some(_), .. }))
        });
        let value = match (self.interface.automatic(name), self.model.tiled_texture(name)) {
            (Some(Automatic::TexelSize(texture)), _) => {
                return Some(format!("texel_size({place}, {texture:?})"));
            }
            (Some(Automatic::Constant(value)), _) => {
                format!("&{}", literal(VECTOR, &value.map(f64::from)))
            }
            (_, Some(texture)) => format!("&self.{}", self.tilings[texture.name.as_str()]),
            _ => match array.zip(layout.count) {
                Some((field, count)) => {
                    return Some(format!("array({place}, &self.{}[..{count}])", field.name));
                }
                None => self.numbers(name)?,
            },
        };
        Some(format!("uniform({place}, {value})"))
    }
}

fn is_color(field: &Field) -> bool {
    matches!(field.kind, Kind::Numbers(VECTOR))
        && field.property.is_some_and(|it| matches!(it.kind, PropertyKind::Color { .. }))
}

fn element_type(layout: UniformLayout) -> String {
    match (layout.scalar, layout.components) {
        (scalar, 1) => text::scalar_type(scalar).to_owned(),
        (_, 16) => "Mat4".to_owned(),
        (UniformScalar::Bool, width) => format!("[bool; {width}]"),
        (UniformScalar::Float, width) => format!("Vec{width}"),
        (UniformScalar::Int, width) => format!("IVec{width}"),
        (UniformScalar::Uint, width) => format!("UVec{width}"),
    }
}

fn repeated(element: &str, layout: UniformLayout) -> String {
    layout.count.map_or(element.to_owned(), |count| format!("[{element}; {count}]"))
}

/// A value of this layout that starts with `numbers` and goes on with zeros.
fn literal(layout: UniformLayout, numbers: &[f64]) -> String {
    let (ty, width) = (element_type(layout), layout.components as usize);
    let element = |numbers: &[f64]| {
        let plain = text::literal(UniformLayout { count: None, ..layout }, numbers);
        match width {
            _ if width == 1 || layout.scalar == UniformScalar::Bool => plain,
            _ if numbers.iter().take(width).all(|&number| number == 0.0) => format!("{ty}::ZERO"),
            16 => format!("Mat4::from_cols_array(&{plain})"),
            _ => format!("{ty}::new({})", &plain[1..plain.len() - 1]),
        }
    };
    match layout.count {
        Some(count) if numbers.iter().any(|&number| number != 0.0) => {
            let from = |index| numbers.iter().copied().skip(index * width).take(width);
            let elements =
                (0..count as usize).map(|index| element(&from(index).collect::<Vec<_>>()));
            text::list("[", &elements.collect::<Vec<_>>(), "]")
        }
        _ => repeated(&element(numbers), layout),
    }
}
