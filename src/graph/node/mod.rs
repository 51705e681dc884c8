//! What each node computes: a formula from the catalog, or one of the cases here.

mod blackboard;
mod custom;
mod formula;
mod sub_graph;

use super::{
    body::{Builder, Need},
    catalog,
    file::{Object, Slot},
    globals,
    value::{Source, Type, Value},
};
use crate::{
    interface::{ColorSpace, TextureDimension, decode_color, linear_to_srgb},
    source::{Diagnostic, Result},
};

impl<'a> Builder<'a, '_, '_, '_> {
    /// Gives each output of the current node its value.
    pub fn translate(&mut self) -> Result<()> {
        let node = self.node();
        let slots = self.graph.slots(self.current)?;
        let inputs: Vec<_> = slots.iter().filter(|slot| !slot.is_output).collect();
        let value = match (node.kind, &inputs[..]) {
            ("SubGraph", _) => return self.sub_graph(&slots),
            ("CustomFunction", _) => return self.custom_function(&slots),
            ("Property", _) => self.property()?,
            ("Keyword", _) => self.keyword(&slots)?,
            ("Dropdown", _) => self.dropdown(&slots)?,
            ("BranchOnInputConnection", &[property, connected, otherwise]) => {
                let chosen = if self.is_connected(property)? { connected } else { otherwise };
                self.input(chosen, self.shape(&slots)?)?
            }
            ("RedirectNodeData" | "Preview", &[input]) => match self.connected(input)? {
                Some(value) => value.clone(),
                None => self.lone_input(input)?,
            },
            ("Swizzle", &[input]) => self.swizzle(input)?,
            ("AppendVector", &[first, second]) => self.append(first, second)?,
            ("Color", _) => {
                let saved = node.object.child("m_Color")?;
                let is_linear =
                    saved.index("mode")? == Some(1) && node.object.version()? >= Some(1);
                let color = self.color(saved.vector("color")?, is_linear, 4);
                self.declare("color", color.ty, &color.text, Vec::new(), Vec::new())
            }
            ("Gradient", _) => self.gradient(&globals::Gradient::of_node(node.object)?, "Node"),
            ("SamplerState", _) => self.context.globals.sampler(node.object)?,
            ("CustomInterpolator", _) => {
                let name = node.object.text("customBlockNodeName")?;
                self.context.globals.interpolator(&name)?
            }
            ("Texture2DAsset" | "Texture2DArrayAsset" | "Texture3DAsset" | "CubemapAsset", _) => {
                let Some(output) = slots.first() else { return Ok(()) };
                let ty = self.slot_type(output, self.shape(&[])?)?;
                self.context.globals.embedded_texture(node.object, ty)?
            }
            ("LightTexture", _) => {
                let style = node.object.choice("m_BlendStyle", 0, &[0, 1, 2, 3])?;
                let ty = Type::Texture { dimension: TextureDimension::D2, tiled: false };
                self.context.globals.light_texture(style, ty)
            }
            ("SampleVirtualTexture", _) => {
                return Err(Diagnostic::error("virtual textures cannot be converted")
                    .help("sample each layer with a Sample Texture 2D node"));
            }
            (name, _) => {
                let unknown = || {
                    Diagnostic::error(format!("`{name}` is not one of Shader Graph's standard nodes"))
                        .help("nodes from C# scripts and HDRP cannot be converted: use a sub graph or a Custom Function node")
                };
                return self.formulas(catalog::find(name).ok_or_else(unknown)?, &slots);
            }
        };
        self.set_only(&slots, value);
        Ok(())
    }

    /// The value of an input with no edge.
    pub fn unconnected(&mut self, slot: &Slot<'a>, ty: Type) -> Result<Value> {
        if let Some(kind) = slot.bound_node().and_then(catalog::find) {
            return self.bound_value(kind, slot, ty);
        }
        Ok(match ty {
            Type::Texture { .. } => self.context.globals.embedded_texture(slot.object, ty)?,
            Type::Sampler => self.context.globals.sampler(&Object::default())?,
            Type::Gradient => self.gradient(&globals::Gradient::of_value(slot.object)?, &slot.name),
            Type::Vector(width) if slot.kind.starts_with("Color") => {
                self.color(slot.object.vector("m_Value")?, false, width)
            }
            _ => Value::constant(&slot.object.numbers("m_Value")?, ty),
        })
    }

    /// A saved colour, in the project's colour space.
    fn color(&self, color: [f32; 4], is_linear: bool, width: usize) -> Value {
        let constant = |color: [f32; 4]| Value::constant(&color, Type::Vector(width));
        match (self.context.session.options.color_space, is_linear) {
            (ColorSpace::Linear, false) => constant(decode_color(color)),
            (ColorSpace::Gamma, true) => {
                let [red, green, blue, _] = color.map(linear_to_srgb);
                constant([red, green, blue, color[3]])
            }
            _ => constant(color),
        }
    }

    fn gradient(&mut self, gradient: &globals::Gradient, title: &str) -> Value {
        let (name, function) = self.context.globals.gradient(gradient, title);
        let needs = vec![Need::Library("graph/Gradient.hlsl"), Need::Function(function)];
        self.declare("gradient", Type::Gradient, &format!("{name}()"), Vec::new(), needs)
    }

    fn swizzle(&mut self, input: &Slot<'a>) -> Result<Value> {
        let value = self.lone_input(input)?;
        let Type::Vector(width) = value.ty else { return Ok(value) };
        let saved = self.node().object;
        let channels = match saved.get::<String>("_maskInput")? {
            Some(mask) => {
                let find = |letter: char| {
                    "xyzwrgba".find(letter.to_ascii_lowercase()).map(|index| index % 4)
                };
                let channels: Option<Vec<_>> = mask.chars().map(find).collect();
                channels
                    .filter(|channels| {
                        (1..=4).contains(&channels.len())
                            && channels.iter().all(|channel| *channel < width)
                    })
                    .ok_or_else(|| {
                        Diagnostic::error(format!("the mask `{mask}` does not fit a {}", value.ty))
                    })?
            }
            // The first version has a menu for each channel, and keeps its input's width.
            None => ["m_RedChannel", "m_GreenChannel", "m_BlueChannel", "m_AlphaChannel"][..width]
                .iter()
                .enumerate()
                .map(|(own, key)| Ok(saved.choice(key, own, &[0, 1, 2, 3])?.min(width - 1)))
                .collect::<Result<_>>()?,
        };
        let ty = Type::Vector(channels.len());
        if width == 1 {
            return value.convert(ty);
        }
        let mask: String = channels.iter().map(|&channel| char::from(b"xyzw"[channel])).collect();
        Ok(Value { text: format!("{}.{mask}", value.text), ty, ..value })
    }

    fn append(&mut self, first: &Slot<'a>, second: &Slot<'a>) -> Result<Value> {
        let width = |value: &Value| if let Type::Vector(width) = value.ty { width } else { 1 };
        let (first, second) = (self.lone_input(first)?, self.lone_input(second)?);
        let head = width(&first).min(3);
        let tail = width(&second).min(4 - head);
        let (first, second) =
            (first.convert(Type::Vector(head))?, second.convert(Type::Vector(tail))?);
        let ty = Type::Vector(head + tail);
        let expression = format!("{ty}({}, {})", first.text, second.text);
        Ok(self.declare("append", ty, &expression, sources([&first, &second]), Vec::new()))
    }
}

fn sources<'v>(values: impl IntoIterator<Item = &'v Value>) -> Vec<Source> {
    values.into_iter().filter_map(|value| value.source).collect()
}
