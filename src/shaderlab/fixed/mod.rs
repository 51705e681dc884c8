//! The commands of passes that have no program.

mod hlsl;

use std::rc::Rc;

pub(super) use hlsl::program;

use super::{
    state,
    syntax::{Node, Rule},
};
use crate::{
    interface::{Compare, Setting},
    source::Result,
};

/// As many as Direct3D's fixed pipeline had.
const MAX_STAGES: usize = 8;

#[derive(Clone, Default)]
pub(super) struct FixedFunction {
    lighting: bool,
    separate_specular: bool,
    color: Option<Color>,
    vertex_color: Option<ColorMaterial>,
    material: Material,
    alpha_test: Option<(Compare, Setting<f32>)>,
    fog: Fog,
    binds_color: bool,
    /// The mesh UV set that each stage reads.
    uv_sets: [u8; MAX_STAGES],
    stages: Vec<Stage>,
}

#[derive(Clone)]
enum Color {
    Property(String),
    Components(Vec<Setting<f32>>),
}

/// What the vertex colour replaces.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ColorMaterial {
    AmbientAndDiffuse,
    Emission,
}

#[derive(Clone, Default)]
struct Material {
    diffuse: Option<Color>,
    ambient: Option<Color>,
    specular: Option<Color>,
    emission: Option<Color>,
    shininess: Option<Setting<f32>>,
}

#[derive(Clone, Default)]
struct Fog {
    mode: FogMode,
    color: Option<Color>,
    density: Option<Setting<f32>>,
    range: Option<[Setting<f32>; 2]>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum FogMode {
    Off,
    #[default]
    Global,
    Linear,
    Exp,
    Exp2,
}

/// One `SetTexture`.
#[derive(Clone)]
pub(super) struct Stage {
    texture: Rc<str>,
    constant: Option<Color>,
    matrix: Option<String>,
    /// HLSL over `texel`, `primary`, `previous` and `constant`.
    combine: String,
}

/// Where a texture's coordinates come from, if not from the mesh.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TexGen {
    ObjectLinear,
    EyeLinear,
    SphereMap,
    CubeReflect,
    CubeNormal,
}

impl TexGen {
    /// Reads the options between a texture property's braces.
    pub fn read(options: &Node) -> Option<Self> {
        let mode = options.children().skip_while(|word| !word.is("TexGen")).nth(1)?;
        let modes = [
            ("ObjectLinear", Self::ObjectLinear),
            ("EyeLinear", Self::EyeLinear),
            ("SphereMap", Self::SphereMap),
            ("CubeReflect", Self::CubeReflect),
            ("CubeNormal", Self::CubeNormal),
        ];
        mode.choose("`TexGen` mode", &modes).ok()
    }
}

impl FixedFunction {
    /// Applies a command, given its keyword in lower case. Other commands do nothing.
    pub fn apply(&mut self, keyword: &str, value: &Node, second: Option<Node>) -> Result<()> {
        match keyword {
            "lighting" => self.lighting = state::is_on(value)?,
            "separatespecular" => self.separate_specular = state::is_on(value)?,
            "color" => self.color = Some(color(value)?),
            "colormaterial" => {
                let modes = [
                    ("AmbientAndDiffuse", Some(ColorMaterial::AmbientAndDiffuse)),
                    ("Emission", Some(ColorMaterial::Emission)),
                    ("Off", None),
                ];
                self.vertex_color = value.choose("`ColorMaterial` mode", &modes)?;
            }
            "alphatest" => {
                let cutoff = second.map_or(Ok(0.0.into()), |cutoff| state::number(&cutoff))?;
                if let Setting::Fixed(test) = state::comparison(value, Compare::Greater)? {
                    self.alpha_test = Some((test, cutoff));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Applies one line of a `Material`, `Fog` or `BindChannels` block.
    pub fn apply_setting(
        &mut self,
        block: &Node,
        name: &Node,
        value: &Node,
        second: Option<&Node>,
    ) -> Result<()> {
        let Self { material, fog, .. } = self;
        let block = block.text().to_ascii_lowercase();
        match (block.as_str(), name.text().to_ascii_lowercase().as_str(), second) {
            ("material", "diffuse", None) => material.diffuse = Some(color(value)?),
            ("material", "ambient", None) => material.ambient = Some(color(value)?),
            ("material", "specular", None) => material.specular = Some(color(value)?),
            ("material", "emission", None) => material.emission = Some(color(value)?),
            ("material", "shininess", None) => material.shininess = Some(state::number(value)?),
            ("material", ..) => {
                let known = ["Diffuse", "Ambient", "Specular", "Emission", "Shininess"];
                return Err(name.unknown("material setting", &known));
            }
            ("fog", "mode", None) if value.is("False") => fog.mode = FogMode::Off,
            ("fog", "mode", None) => {
                let modes = [
                    ("Off", FogMode::Off),
                    ("Global", FogMode::Global),
                    ("Linear", FogMode::Linear),
                    ("Exp", FogMode::Exp),
                    ("Exp2", FogMode::Exp2),
                ];
                fog.mode = value.choose("fog mode", &modes)?;
            }
            ("fog", "color", None) => fog.color = Some(color(value)?),
            ("fog", "density", None) => fog.density = Some(state::number(value)?),
            ("fog", "range", Some(end)) => {
                fog.range = Some([state::number(value)?, state::number(end)?])
            }
            ("fog", ..) => {
                return Err(name.unknown("fog setting", &["Mode", "Color", "Density", "Range"]));
            }
            (_, "bind", Some(target)) => self.bind(value.string()?, target.text()),
            _ => return Err(name.error("expected a binding, such as `Bind \"Color\", color`")),
        }
        Ok(())
    }

    fn bind(&mut self, source: &str, target: &str) {
        self.binds_color |= target.eq_ignore_ascii_case("color");
        let set = u8::from(source.eq_ignore_ascii_case("texcoord1"));
        match target.to_ascii_lowercase().strip_prefix("texcoord").map(str::parse::<usize>) {
            Some(Ok(stage)) => self.uv_sets.iter_mut().skip(stage).take(1).for_each(|uv| *uv = set),
            Some(Err(_)) => self.uv_sets.fill(set),
            None => {}
        }
    }

    /// Adds the stage of a `SetTexture` block, whose settings are then for [`Stage::apply`].
    pub fn add_stage(&mut self, block: &Node) -> Result<&mut Stage> {
        if self.stages.len() == MAX_STAGES {
            let message = format!("a pass can have at most {MAX_STAGES} `SetTexture` stages");
            return Err(block.first().error(message));
        }
        let formulas: Vec<_> = (block.all(Rule::combine).last().iter())
            .flat_map(|combine| combine.all(Rule::formula))
            .map(|node| formula(&node))
            .collect();
        let combine = match &formulas[..] {
            [] => "texel * previous".to_owned(),
            [color, alpha] if color != alpha => format!("float4(({color}).rgb, ({alpha}).a)"),
            [both, ..] => both.clone(),
        };
        let texture = block.find(Rule::reference).map_or("", |name| name.text()).into();
        Ok(self.stages.push_mut(Stage { texture, constant: None, matrix: None, combine }))
    }
}

impl Stage {
    pub fn apply(&mut self, name: &Node, value: &Node) -> Result<()> {
        if name.is("ConstantColor") {
            self.constant = Some(color(value)?);
        } else if !name.is("Matrix") {
            return Err(name.unknown("texture setting", &["Combine", "ConstantColor", "Matrix"]));
        } else if value.rule() == Rule::reference {
            self.matrix = Some(value.text().to_owned());
        } else {
            return Err(value.error("expected a matrix's name, as in `Matrix [_Rotation]`"));
        }
        Ok(())
    }
}

fn color(value: &Node) -> Result<Color> {
    match (value.rule(), value.children().count()) {
        (Rule::reference, _) => Ok(Color::Property(value.text().to_owned())),
        (Rule::vector, 3 | 4) => {
            let components = value.children().map(|component| state::number(&component));
            components.chain([Ok(1.0.into())]).take(4).collect::<Result<_>>().map(Color::Components)
        }
        _ => Err(value.error("expected a colour, such as `(1, 1, 1, 1)` or `[_Color]`")),
    }
}

/// One half of a `Combine`, as a `float4` expression.
fn formula(node: &Node) -> String {
    let mut result = operand(&node.first());
    let mut is_sum = false;
    let grouped = |text: String, is_sum: bool| if is_sum { format!("({text})") } else { text };
    if let Some(lerp) = node.find(Rule::lerp) {
        let operands: Vec<_> = lerp.children().map(|node| operand(&node)).collect();
        if let [weight, other] = &operands[..] {
            result = format!("lerp({other}, {result}, {weight}.a)");
        }
    }
    for (operator, right) in node.all(Rule::operator).zip(node.all(Rule::operand).skip(1)) {
        let right = operand(&right);
        (result, is_sum) = match operator.text() {
            "*" => (format!("{} * {right}", grouped(result, is_sum)), false),
            "+-" => (format!("{result} + {right} - 0.5"), true),
            sign @ ("+" | "-") => (format!("{result} {sign} {right}"), true),
            _ => (format!("CombineDot3({result}, {right})"), false),
        };
    }
    match node.find(Rule::scale) {
        Some(scale) => {
            format!("{} * {}", grouped(result, is_sum), if scale.is("Quad") { 4 } else { 2 })
        }
        None => result,
    }
}

fn operand(node: &Node) -> String {
    let source = node.find(Rule::source).map_or("", |source| source.text()).to_ascii_lowercase();
    let source = if source == "texture" { "texel" } else { &source };
    let swizzle = if node.find(Rule::alpha).is_some() { ".aaaa" } else { "" };
    match node.find(Rule::one_minus) {
        Some(_) => format!("(1 - {source}{swizzle})"),
        None => format!("{source}{swizzle}"),
    }
}
