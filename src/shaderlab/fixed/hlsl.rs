//! A fixed-function pass, written as a vertex and a fragment function.

use std::collections::BTreeMap;

use super::{Color, ColorMaterial, FixedFunction, FogMode, Stage, TexGen};
use crate::{
    interface::{Compare, PropertyKind, Setting, TextureDimension},
    shader::{Language, Program},
    shaderlab::document::Document,
    source::{Origin, Sources, Span},
};

const SHARED: &str = include_str!("../../library/shaders/builtin/FixedFunction.hlsl");

/// The program that draws what the commands of the pass at `span` describe.
pub(in crate::shaderlab) fn program(
    sources: &mut Sources,
    document: &Document,
    pass: &FixedFunction,
    span: Span,
) -> Program {
    let mut writer = Writer {
        document,
        pass,
        uniforms: BTreeMap::new(),
        varyings: Vec::new(),
        vertex: Vec::new(),
        fragment: Vec::new(),
    };
    writer.primary_color();
    for (index, stage) in pass.stages.iter().enumerate() {
        writer.stage(index, stage);
    }
    if pass.lighting && pass.separate_specular && pass.material.specular.is_some() {
        writer.fragment.push("previous.rgb += IN.specular;".into());
    }
    writer.alpha_test();
    writer.fog();
    let text = writer.finish();

    let origin = Origin::Generated(vec![(0..text.len(), "a fixed-function pass".into())]);
    let path = sources.file(span.file).path.clone();
    let files = [
        sources.add("FixedFunction.hlsl", SHARED, Origin::Library),
        sources.add(path, text, origin),
    ];
    let blocks = files.map(|file| sources.whole(file)).into();
    Program { language: Language::Cg, blocks, span, surface: None }
}

struct Writer<'a> {
    document: &'a Document,
    pass: &'a FixedFunction,
    /// Each uniform's type, by name.
    uniforms: BTreeMap<String, &'static str>,
    varyings: Vec<String>,
    vertex: Vec<String>,
    fragment: Vec<String>,
}

impl Writer<'_> {
    fn primary_color(&mut self) {
        let pass = self.pass;
        let mut primary = match &pass.color {
            Some(color) if !pass.binds_color && pass.vertex_color.is_none() => self.color(color),
            _ => "IN.color".to_owned(),
        };
        if pass.lighting {
            primary = self.lit_color();
        }
        // A mesh needs no colours or normals for a pass that only shows textures.
        let reads = |stage: &Stage, name| stage.combine.contains(name);
        let is_read = pass.stages.first().is_none_or(|first| reads(first, "previous"))
            || pass.stages.iter().any(|stage| reads(stage, "primary"));
        if is_read {
            self.pass_on("float4", "primary", &format!("saturate({primary})"));
            self.fragment.push("float4 primary = IN.primary;".into());
            self.fragment.push("float4 previous = primary;".into());
        } else {
            self.fragment.push("float4 previous;".into());
        }
    }

    fn lit_color(&mut self) -> String {
        let FixedFunction { material, vertex_color, separate_specular, .. } = self.pass;
        let mut term = |color: &Option<Color>, replaced_by| match color {
            _ if *vertex_color == Some(replaced_by) => "IN.color".to_owned(),
            Some(color) => self.color(color),
            None => "float4(0, 0, 0, 1)".to_owned(),
        };
        let diffuse = term(&material.diffuse, ColorMaterial::AmbientAndDiffuse);
        let ambient = term(&material.ambient, ColorMaterial::AmbientAndDiffuse);
        let emission = term(&material.emission, ColorMaterial::Emission);
        let shininess = self.number(material.shininess.as_ref().unwrap_or(&0.0.into()));
        self.vertex.push(format!(
            "VertexLight lighting = FixedFunctionLight(IN.vertex, IN.normal, {diffuse}.rgb, {shininess});"
        ));
        let mut sum = format!(
            "{emission}.rgb + {ambient}.rgb * glstate_lightmodel_ambient.rgb + lighting.diffuse"
        );
        if let Some(specular) = &material.specular {
            let highlight = format!("lighting.specular * {}.rgb", self.color(specular));
            if *separate_specular {
                self.pass_on("float3", "specular", &format!("saturate({highlight})"));
            } else {
                sum = format!("{sum} + {highlight}");
            }
        }
        format!("float4({sum}, {diffuse}.a)")
    }

    fn stage(&mut self, index: usize, stage: &Stage) {
        if stage.combine.contains("texel") {
            let texel = self.sample(index, stage);
            self.assign("texel", &texel);
        }
        if stage.combine.contains("constant") {
            // A constant colour holds until a later stage sets another.
            let latest =
                self.pass.stages[..=index].iter().rev().find_map(|it| it.constant.as_ref());
            let constant = latest.map_or("0".to_owned(), |color| self.color(color));
            self.assign("constant", &constant);
        }
        self.fragment.push(format!("previous = {};", stage.combine));
    }

    fn sample(&mut self, index: usize, stage: &Stage) -> String {
        let name = &*stage.texture;
        let tex_gen = self.document.tex_gens.get(name);
        let mut uv = match tex_gen {
            None if self.pass.uv_sets[index] == 1 => "IN.texcoord1",
            None => "IN.texcoord",
            Some(TexGen::ObjectLinear) => "IN.vertex",
            Some(TexGen::EyeLinear) => "float4(UnityObjectToViewPos(IN.vertex.xyz), 1)",
            Some(TexGen::SphereMap) => "TexGenSphereMap(IN.vertex, IN.normal)",
            Some(TexGen::CubeReflect) => "TexGenCubeReflect(IN.vertex, IN.normal)",
            Some(TexGen::CubeNormal) => "float4(UnityObjectToWorldNormal(IN.normal), 1)",
        }
        .to_owned();
        if let Some(matrix) = &stage.matrix {
            self.declare(matrix, "float4x4");
            uv = format!("mul({matrix}, {uv})");
        }
        let (sampler, read, kind, uv) = match self.kind(name) {
            Some(PropertyKind::Texture { dimension: TextureDimension::Cube, .. }) => {
                ("samplerCUBE", "texCUBE", "float3", format!("{uv}.xyz"))
            }
            Some(PropertyKind::Texture { dimension: TextureDimension::D3, .. }) => {
                ("sampler3D", "tex3D", "float3", format!("{uv}.xyz"))
            }
            _ if stage.matrix.is_some() => ("sampler2D", "tex2Dproj", "float4", uv),
            _ => {
                self.declare(&format!("{name}_ST"), "float4");
                ("sampler2D", "tex2D", "float2", format!("TRANSFORM_TEX({uv}, {name})"))
            }
        };
        self.declare(name, sampler);
        self.pass_on(kind, &format!("uv{index}"), &uv);
        format!("{read}({name}, IN.uv{index})")
    }

    fn alpha_test(&mut self) {
        let Some((test, cutoff)) = &self.pass.alpha_test else { return };
        let fails = match test {
            Compare::Always | Compare::Disabled => return,
            Compare::Never => return self.fragment.push("clip(-1);".into()),
            Compare::Less => ">=",
            Compare::LEqual => ">",
            Compare::Equal => "!=",
            Compare::NotEqual => "==",
            Compare::GEqual => "<",
            Compare::Greater => "<=",
        };
        let cutoff = self.number(cutoff);
        self.fragment.push(format!("if (previous.a {fails} {cutoff}) discard;"));
    }

    fn fog(&mut self) {
        let fog = &self.pass.fog;
        if fog.mode == FogMode::Off {
            return;
        }
        let color =
            fog.color.as_ref().map_or("unity_FogColor".to_owned(), |color| self.color(color));
        let depth = "length(UnityObjectToViewPos(IN.vertex.xyz))";
        let clear = match (fog.mode, &fog.range, &fog.density) {
            (FogMode::Linear, Some([start, end]), _) => {
                let (start, end) = (self.number(start), self.number(end));
                format!("({end} - {depth}) / ({end} - {start})")
            }
            (FogMode::Exp, _, Some(density)) => format!("exp(-{depth} * {})", self.number(density)),
            (FogMode::Exp2, _, Some(density)) => {
                format!("exp(-pow({depth} * {}, 2))", self.number(density))
            }
            _ => {
                self.varyings.push(format!("UNITY_FOG_COORDS({})", self.varyings.len()));
                self.vertex.push("UNITY_TRANSFER_FOG(OUT, OUT.position);".into());
                self.fragment
                    .push(format!("UNITY_APPLY_FOG_COLOR(IN.fogCoord, previous, {color});"));
                return;
            }
        };
        self.pass_on("float", "clear", &format!("saturate({clear})"));
        self.fragment.push(format!("previous.rgb = lerp({color}.rgb, previous.rgb, IN.clear);"));
    }

    fn finish(self) -> String {
        let lines = |lines: &[String]| lines.join("\n    ");
        let uniforms: String =
            self.uniforms.iter().map(|(name, kind)| format!("{kind} {name};\n")).collect();
        let vertex = lines(&self.vertex);
        let attributes = [
            ("float4", "vertex", "POSITION", "IN.vertex"),
            ("float3", "normal", "NORMAL", "IN.normal"),
            ("float4", "color", "COLOR", "IN.color"),
            ("float4", "texcoord", "TEXCOORD0", "IN.texcoord"),
            ("float4", "texcoord1", "TEXCOORD1", "IN.texcoord1"),
        ];
        let attributes: Vec<_> = (attributes.iter())
            .filter(|(_, name, _, read)| *name == "vertex" || vertex.contains(read))
            .map(|(kind, name, semantic, _)| format!("{kind} {name} : {semantic};"))
            .collect();
        let (attributes, varyings) = (lines(&attributes), lines(&self.varyings));
        let fragment = lines(&self.fragment);
        format!(
            "#pragma multi_compile_fog
{uniforms}
struct Attributes
{{
    {attributes}
}};

struct Varyings
{{
    float4 position : SV_POSITION;
    {varyings}
}};

Varyings vert(Attributes IN)
{{
    Varyings OUT;
    OUT.position = UnityObjectToClipPos(IN.vertex);
    {vertex}
    return OUT;
}}

float4 frag(Varyings IN) : SV_Target
{{
    {fragment}
    return previous;
}}
"
        )
    }

    /// Computes a value for each vertex, as `IN.name` of the fragment function.
    fn pass_on(&mut self, kind: &str, name: &str, value: &str) {
        self.varyings.push(format!("{kind} {name} : TEXCOORD{};", self.varyings.len()));
        self.vertex.push(format!("OUT.{name} = {value};"));
    }

    fn assign(&mut self, local: &str, value: &str) {
        let declaration = format!("float4 {local} =");
        let is_declared = self.fragment.iter().any(|line| line.starts_with(&declaration));
        let kind = if is_declared { "" } else { "float4 " };
        self.fragment.push(format!("{kind}{local} = {value};"));
    }

    fn kind(&self, name: &str) -> Option<&PropertyKind> {
        let mut properties = self.document.properties.iter();
        properties.find(|property| property.name == name).map(|property| &property.kind)
    }

    /// The type that a uniform has: the given one, unless it already had another.
    fn declare(&mut self, name: &str, kind: &'static str) -> &'static str {
        self.uniforms.entry(name.to_owned()).or_insert(kind)
    }

    fn color(&mut self, color: &Color) -> String {
        match color {
            Color::Property(name) => {
                let is_number = matches!(self.kind(name), Some(PropertyKind::Float { .. }));
                match self.declare(name, if is_number { "float" } else { "float4" }) {
                    "float" => format!("{name}.xxxx"),
                    _ => name.clone(),
                }
            }
            Color::Components(components) => {
                let components: Vec<_> = components.iter().map(|it| self.number(it)).collect();
                format!("float4({})", components.join(", "))
            }
        }
    }

    fn number(&mut self, number: &Setting<f32>) -> String {
        match number {
            Setting::Fixed(number) => format!("{number:?}"),
            Setting::Property { property } => {
                let is_vector = matches!(
                    self.kind(property),
                    Some(PropertyKind::Color { .. } | PropertyKind::Vector { .. })
                );
                match self.declare(property, if is_vector { "float4" } else { "float" }) {
                    "float" => property.clone(),
                    _ => format!("{property}.x"),
                }
            }
        }
    }
}
