//! A shader's material as a Rust struct: the names, types, defaults and documentation of its
//! fields. Nothing here depends on the engine that draws it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    keywords,
    names::{Namer, code, prose},
    overrides::Overrides,
    text,
};
use crate::interface::{
    ColorSpace, Interface, Preset, Property, PropertyKind, UniformLayout, UniformScalar,
    global_default,
};

pub(super) const BOOL: UniformLayout = plain(UniformScalar::Bool, 1);
const UNTILED: [f64; 4] = [1.0, 1.0, 0.0, 0.0];

pub(crate) struct Model<'a> {
    /// The struct's name.
    pub name: String,
    /// Properties, then what only scripts set, then keywords that no property switches.
    pub fields: Vec<Field<'a>>,
    pub constructors: Vec<Constructor<'a>>,
    pub overrides: Overrides,
    by_unity_name: FxHashMap<&'a str, usize>,
    /// The fields that switch each keyword, with the value that turns it on.
    switches: FxHashMap<&'a str, Vec<(usize, usize)>>,
}

pub(crate) struct Field<'a> {
    pub name: String,
    /// `None` for a field that only stands for keywords.
    pub unity_name: Option<&'a str>,
    pub property: Option<&'a Property>,
    /// Markdown paragraphs.
    pub docs: Vec<String>,
    pub kind: Kind,
    /// Its first numbers, the rest being zero: an enum's index, or a texture's tiling and offset.
    pub default: Vec<f64>,
    /// Whether its colour channels or number are decoded from sRGB on the way to the shader.
    pub is_decoded: bool,
    /// The keyword that each of its values turns on, or an empty string.
    pub keywords: Vec<&'a str>,
}

pub(crate) enum Kind {
    /// A scalar, vector, matrix or array, without padding.
    Numbers(UniformLayout),
    Enum(Enum),
    Texture,
    Buffer,
}

pub(crate) struct Enum {
    pub name: String,
    pub variants: Vec<String>,
}

/// The values of a `.mat` file.
pub(crate) struct Constructor<'a> {
    pub name: String,
    pub preset: &'a Preset,
    /// The fields that differ from their defaults, by index, in the form of [`Field::default`].
    pub values: Vec<(usize, Vec<f64>)>,
}

/// The names that a generator's own code needs.
pub(crate) struct Reserved<'a> {
    pub types: &'a [&'a str],
    pub fields: &'a [&'a str],
    pub methods: &'a [&'a str],
}

/// The scopes that a model's names live in.
pub(super) struct Names {
    pub types: Namer,
    pub fields: Namer,
}

impl<'a> Model<'a> {
    pub fn new(interface: &'a Interface, title: &str, reserved: &Reserved) -> Self {
        let mut names = Names {
            types: Namer::without(reserved.types),
            fields: Namer::without(reserved.fields),
        };
        let plain_name = Namer::default().type_name(title);
        let name = match plain_name.as_str() {
            name if name.starts_with('_') => names.types.type_name(&format!("Shader {title}")),
            name if reserved.types.contains(&name) => {
                names.types.type_name(&format!("{name} Material"))
            }
            _ => names.types.type_name(title),
        };

        let layouts = widest_layouts(interface);
        let mut fields: Vec<_> = (interface.properties.iter())
            .map(|property| {
                property_field(interface, property, layouts.get(&*property.name), &mut names)
            })
            .collect();
        add_script_fields(interface, &layouts, &mut fields, &mut names);
        keywords::add_fields(interface, &mut fields, &mut names);

        let mut by_unity_name = FxHashMap::default();
        let mut switches = FxHashMap::<_, Vec<_>>::default();
        for (index, field) in fields.iter().enumerate() {
            by_unity_name.extend(field.unity_name.map(|name| (name, index)));
            for (value, &keyword) in field.keywords.iter().enumerate() {
                switches.entry(keyword).or_default().push((index, value));
            }
        }
        let mut methods = Namer::without(reserved.methods);
        let constructors = interface.presets.iter().map(|preset| {
            let values = fields.iter().map(|field| field.value_in(preset)).enumerate();
            let values = values.filter(|(index, value)| *value != fields[*index].default).collect();
            Constructor { name: methods.value(&preset.name), preset, values }
        });
        let constructors = constructors.collect();
        let overrides = Overrides::of(interface);
        Self { name, fields, constructors, overrides, by_unity_name, switches }
    }

    /// The field for a property, uniform, texture or buffer.
    pub fn field(&self, unity_name: &str) -> Option<&Field<'a>> {
        self.by_unity_name.get(unity_name).map(|&index| &self.fields[index])
    }

    /// The texture whose tiling and offset a uniform such as `_MainTex_ST` holds.
    pub fn tiled_texture(&self, uniform: &str) -> Option<&Field<'a>> {
        let texture = self.field(uniform.strip_suffix("_ST")?)?;
        (matches!(texture.kind, Kind::Texture) && self.field(uniform).is_none()).then_some(texture)
    }

    /// The expression over `owner`'s fields that says whether a keyword is on; `None` if it never is.
    pub fn condition(&self, keyword: &str, owner: &str) -> Option<String> {
        let tests = self.switches.get(keyword)?.iter().map(|&(index, value)| {
            let Field { name, kind, .. } = &self.fields[index];
            match kind {
                Kind::Enum(choices) => format!("{owner}.{name} == {}", choices.path(value)),
                _ if value == 0 => format!("!{owner}.{name}"),
                _ => format!("{owner}.{name}"),
            }
        });
        Some(tests.collect::<Vec<_>>().join(" || "))
    }

    /// The definitions of the fields' enums, with these further derives.
    pub fn enums(&self, derives: &str) -> Vec<String> {
        self.fields.iter().filter_map(|field| keywords::definition(field, derives)).collect()
    }
}

impl Enum {
    /// Such as `Quality::High`.
    pub fn path(&self, index: usize) -> String {
        format!("{}::{}", self.name, self.variants.get(index).map_or("", String::as_str))
    }
}

impl<'a> Field<'a> {
    pub(super) fn new(name: String, kind: Kind, docs: String) -> Self {
        let default = if matches!(kind, Kind::Texture) { UNTILED.into() } else { vec![0.0] };
        let (unity_name, property, keywords) = (None, None, Vec::new());
        Self {
            name,
            unity_name,
            property,
            docs: vec![docs],
            kind,
            default,
            is_decoded: false,
            keywords,
        }
    }

    fn value_in(&self, preset: &Preset) -> Vec<f64> {
        if let Some(chosen) = keywords::chosen(&self.keywords, preset) {
            return vec![chosen as f64];
        }
        let (suffix, length) = match self.kind {
            Kind::Texture => ("_ST", 4),
            Kind::Numbers(layout) => ("", layout.components as usize),
            Kind::Enum(_) | Kind::Buffer => ("", 1),
        };
        let saved = self.unity_name.and_then(|name| preset.values.get(&format!("{name}{suffix}")));
        let mut value = self.default.clone();
        for (index, &number) in saved.into_iter().flatten().take(length).enumerate() {
            value.resize(value.len().max(index + 1), 0.0);
            value[index] = number.into();
        }
        value
    }
}

const fn plain(scalar: UniformScalar, components: u32) -> UniformLayout {
    UniformLayout { scalar, components, count: None }
}

/// Passes may declare one name with several types. Its field can hold any of them.
fn widest_layouts(interface: &Interface) -> FxHashMap<&str, UniformLayout> {
    let mut layouts = FxHashMap::<&str, UniformLayout>::default();
    for uniform in &interface.uniforms {
        let layout = layouts.entry(&uniform.name).or_insert(uniform.layout);
        let scalar = if layout.scalar == uniform.layout.scalar {
            layout.scalar
        } else {
            UniformScalar::Float
        };
        *layout = widen(UniformLayout { scalar, ..*layout }, uniform.layout);
    }
    layouts
}

fn widen(layout: UniformLayout, other: UniformLayout) -> UniformLayout {
    let components = layout.components.max(other.components);
    UniformLayout { components, count: layout.count.max(other.count), ..layout }
}

fn property_field<'a>(
    interface: &Interface,
    property: &'a Property,
    declared: Option<&UniformLayout>,
    names: &mut Names,
) -> Field<'a> {
    let layout = match property.kind {
        PropertyKind::Float { .. } => Some(plain(UniformScalar::Float, 1)),
        PropertyKind::Integer { .. } => Some(plain(UniformScalar::Int, 1)),
        PropertyKind::Color { .. } | PropertyKind::Vector { .. } => {
            Some(plain(UniformScalar::Float, 4))
        }
        PropertyKind::Texture { .. } => None,
    };
    let default = layout.map_or(UNTILED.into(), |_| property.default_numbers());
    // Unity has no matrix or array properties: scripts fill such a uniform, whatever shares its name.
    let declared = declared.filter(|declared| declared.count.is_some() || declared.components > 4);
    let layout = layout.map(|own| declared.map_or(own, |&declared| widen(own, declared)));
    Field {
        unity_name: Some(&property.name),
        property: Some(property),
        default,
        is_decoded: property.is_srgb() && interface.color_space == ColorSpace::Linear,
        ..Field::new(
            names.fields.value(property.readable_name()),
            layout.map_or(Kind::Texture, Kind::Numbers),
            describe(property),
        )
    }
}

fn describe(property: &Property) -> String {
    let label = prose(&property.label);
    let mut text = match label.trim_end_matches(['.', ':', ' ']) {
        "" => format!("{}.", code(&property.name)),
        label => format!("{}: {label}.", code(&property.name)),
    };
    let number = |value: f32| text::scalar_literal(UniformScalar::Float, value.into());
    match &property.kind {
        PropertyKind::Float { range: Some([from, to]), .. } => {
            text += &format!(" From {} to {}.", number(*from), number(*to));
        }
        PropertyKind::Color { .. } if property.is_srgb() => {
            text += " RGBA in sRGB, as Unity's inspector shows it."
        }
        PropertyKind::Color { .. } => text += " RGBA, passed to the shader unchanged.",
        PropertyKind::Texture { default, .. } => {
            text += &format!(
                " Reads as Unity's `{}` while unset.",
                format!("{default:?}").to_lowercase()
            );
        }
        _ => {}
    }
    match property.attribute("Enum").map(|choices| choices.arguments.as_slice()) {
        Some([class]) => text += &format!(" A number of {}.", code(class)),
        Some(pairs @ [_, _, ..]) => {
            let pairs = (pairs.as_chunks().0.iter())
                .map(|[name, number]| format!("{} is {}", prose(name), prose(number)));
            text += &format!(" {}.", pairs.collect::<Vec<_>>().join(", "));
        }
        _ => {}
    }
    text
}

fn add_script_fields<'a>(
    interface: &'a Interface,
    layouts: &FxHashMap<&str, UniformLayout>,
    fields: &mut Vec<Field<'a>>,
    names: &mut Names,
) {
    let textures = interface.texture_slots();
    let is_texture: FxHashSet<_> = textures.iter().copied().collect();
    let is_tiling =
        |name: &str| name.strip_suffix("_ST").is_some_and(|name| is_texture.contains(name));
    let uniforms = (interface.uniforms.iter().map(|uniform| uniform.name.as_str()))
        .filter(|name| !is_tiling(name) && !interface.is_automatic(name))
        .filter_map(|name| Some((name, Kind::Numbers(*layouts.get(name)?))));
    let textures = textures.iter().map(|&name| (name, Kind::Texture));
    let buffers = interface.buffer_slots().into_iter().map(|name| (name, Kind::Buffer));

    let mut seen: FxHashSet<_> = fields.iter().filter_map(|field| field.unity_name).collect();
    for (name, kind) in
        textures.chain(buffers).chain(uniforms).filter(|(name, _)| seen.insert(name))
    {
        let (form, default) = match kind {
            Kind::Numbers(UniformLayout { components: 16, .. }) => (" A matrix, by columns.", None),
            Kind::Numbers(layout) => {
                let numbers =
                    |all: [f32; 4]| all.into_iter().take(layout.components as usize).map(f64::from);
                ("", global_default(name).map(|all| numbers(all).collect()))
            }
            _ => ("", None),
        };
        let docs =
            format!("{}, which is no property: in Unity, a script sets it.{form}", code(name));
        let field = Field::new(names.fields.value(name), kind, docs);
        let default = default.unwrap_or_else(|| field.default.clone());
        fields.push(Field { unity_name: Some(name), default, ..field });
    }
}
