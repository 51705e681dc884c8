//! Writes a target's passes: the graph's functions between a vertex and a fragment shader.

use std::{collections::BTreeSet, fmt::Write};

use super::{
    body::{Body, Need},
    function::{Function, Functions, Generated},
    geometry::{self, Field},
    globals::Globals,
    target::{Blending, Surface, Target},
};
use crate::{
    interface::{RenderState, Role, TargetState},
    session::Session,
    shader::{Language, Pass, Program},
    source::{Origin, Result, Span},
};

const LIT_PRAGMAS: &str = "#pragma multi_compile_fog\n#pragma multi_compile _ _ADDITIONAL_LIGHTS\n";
const SHADOW_PRAGMAS: &str = "#pragma multi_compile _ _MAIN_LIGHT_SHADOWS\n#pragma multi_compile _ _ADDITIONAL_LIGHT_SHADOWS\n";

pub(super) fn write(
    session: &mut Session,
    target: &Target,
    body: &Body,
    globals: &Globals,
) -> Result<Vec<Pass>> {
    let state = target.state();
    let role = if target.surface == Surface::Lit { Role::ForwardBase } else { Role::Always };
    let depth_state = RenderState {
        cull: state.cull.clone(),
        targets: vec![TargetState { mask: 0.into(), ..TargetState::default() }],
        ..RenderState::default()
    };
    let mut plans = vec![("Forward", role, state)];
    // The camera's depth is drawn with the shadow caster, if there is one.
    if target.casts_shadows {
        plans.push(("ShadowCaster", Role::ShadowCaster, depth_state));
    } else if matches!(target.surface, Surface::Lit | Surface::Unlit) && target.writes_depth() {
        plans.push(("DepthOnly", Role::DepthOnly, depth_state));
    }
    let mut passes = Vec::new();
    for (index, (name, role, state)) in (0..).zip(plans) {
        let writer = Writer { target, body, globals, role: &role, functions: Functions::default() };
        let program = Some(writer.program(session, name)?);
        passes.push(Pass { index, name: Some(name.into()), role, state, program });
    }
    Ok(passes)
}

struct Writer<'w, 'a> {
    target: &'w Target,
    body: &'w Body<'a>,
    globals: &'w Globals,
    role: &'w Role,
    functions: Functions<'a>,
}

impl Writer<'_, '_> {
    fn program(mut self, session: &mut Session, name: &str) -> Result<Program> {
        let mut fields = BTreeSet::new();
        let fragment = self.fragment(&mut fields)?;
        let varyings = geometry::members_read(&fragment, "pixel");
        let vertex = self.vertex(&varyings, &mut fields)?;

        let mut code = Generated::default();
        for need in &self.functions.needs {
            if let Need::Function(index) = need {
                let (text, origin) = &self.globals.functions[*index];
                let start = code.text.len();
                code.text += text;
                code.mark(start, origin.clone());
            }
        }
        let fields = fields.iter().map(|&index| &self.globals.fields[index]);
        declare(
            &mut code.text,
            "GraphGeometry",
            fields.map(|field| format!("{} {}", field.ty, field.name)),
        );
        let head = self.head();
        code.append(std::mem::take(&mut self.functions.code));
        declare(
            &mut code.text,
            "GraphMesh",
            geometry::members_read(&vertex, "mesh").into_iter().map(geometry::attribute),
        );
        let handed_on = self.handed_on(&varyings).enumerate();
        let handed_on = handed_on
            .map(|(index, field)| format!("{} {} : TEXCOORD{index}", field.ty, field.name));
        let facing =
            varyings.contains(&"front_face").then(|| "bool front_face : SV_IsFrontFace".to_owned());
        declare(
            &mut code.text,
            "GraphPixel",
            ["float4 position : SV_POSITION".to_owned()].into_iter().chain(handed_on),
        );
        let parameters: String = facing.iter().map(|facing| format!(", {facing}")).collect();
        _ = write!(code.text, "GraphPixel vert(GraphMesh mesh)\n{{\n{vertex}}}\n\n");
        let fragment = fragment.replace("pixel.front_face", "front_face");
        _ = write!(
            code.text,
            "float4 frag(GraphPixel pixel{parameters}) : SV_Target\n{{\n{fragment}}}\n"
        );

        let graph = self.body.graph;
        let path = session.sources.file(graph.file).path.with_extension(format!("{name}.hlsl"));
        let mut add = |Generated { text, origins }| {
            let file = session.sources.add(&path, text, Origin::Generated(origins));
            session.sources.whole(file)
        };
        let (mut blocks, code) = (vec![add(head)], add(code));
        for need in &self.functions.needs {
            if let Need::File(file) = need {
                blocks.push(session.sources.whole(*file));
            }
        }
        blocks.push(code);
        Ok(Program {
            language: Language::Hlsl,
            blocks,
            span: Span::new(graph.file, 0..0),
            surface: None,
        })
    }

    fn draws_color(&self) -> bool {
        !matches!(self.role, Role::ShadowCaster | Role::DepthOnly)
    }

    /// The pragmas, includes and uniforms, which the author's files may rely on.
    fn head(&self) -> Generated {
        let (target, needs) = (self.target, &self.functions.needs);
        let has_custom_code = needs.contains(&Need::CustomCode);
        let mut text =
            String::from("#pragma vertex vert\n#pragma fragment frag\n#pragma target 4.5\n");
        let used: BTreeSet<_> = match has_custom_code {
            true => (0..self.globals.keywords.len()).collect(),
            false => needs
                .iter()
                .filter_map(
                    |need| if let Need::Keyword(index) = need { Some(*index) } else { None },
                )
                .collect(),
        };
        text.extend(used.into_iter().filter_map(|index| self.globals.keywords[index].pragma()));
        let is_lit = target.surface == Surface::Lit && self.draws_color();
        if is_lit {
            text += LIT_PRAGMAS;
            text += if target.receives_shadows { SHADOW_PRAGMAS } else { "" };
        }
        let switches = [
            ("_SURFACE_TYPE_TRANSPARENT", target.blending != Blending::Opaque),
            ("_ALPHATEST_ON", target.clips),
            ("_ALPHAPREMULTIPLY_ON", target.premultiplies),
            ("_SPECULAR_SETUP", target.specular_workflow),
            ("_CLEARCOAT", target.clear_coat),
        ];
        for (name, _) in switches.into_iter().filter(|(_, is_on)| *is_on) {
            _ = writeln!(text, "#define {name} 1");
        }
        let pass = match (self.role, target.surface) {
            (Role::ShadowCaster, _) => "SHADOWCASTER",
            (Role::DepthOnly, _) => "DEPTHONLY",
            (_, Surface::Lit) => "FORWARD",
            (_, Surface::Sprite) => "SPRITEUNLIT",
            _ => "UNLIT",
        };
        _ = writeln!(
            text,
            "#define SHADERPASS SHADERPASS_{pass}\n#include \"universal/ShaderLibrary/Core.hlsl\""
        );
        for need in needs {
            let files = match need {
                Need::Library(files) => files,
                Need::CustomCode => "graph/CustomFunction.hlsl",
                _ => "",
            };
            for file in files.split_whitespace() {
                _ = writeln!(text, "#include \"{file}\"");
            }
        }
        if has_custom_code && target.is_built_in {
            text += "float4 _WorldSpaceLightPos0, _LightColor0;\n";
        }
        if let Some(prefix) = target.overrides {
            _ = writeln!(text, "float {prefix}Surface, {prefix}AlphaClip;");
        }
        let mut head = Generated { text, origins: Vec::new() };
        head.append(self.globals.declarations.clone());
        head
    }

    /// Prints one stage's function, and returns the statements that call it and store `variable`.
    fn describe(
        &mut self,
        (stage, variable): (&str, &str),
        wanted: impl Fn(&str) -> bool,
        value: fn(&Field) -> &str,
        fields: &mut BTreeSet<usize>,
    ) -> Result<String> {
        let outputs = self.body.outputs.iter().enumerate();
        let wanted: BTreeSet<_> = outputs
            .filter(|(_, (output, _))| wanted(&output.member))
            .map(|(index, _)| index)
            .collect();
        if wanted.is_empty() {
            return Ok(String::new());
        }
        let function: Function = self.functions.stage(self.body, stage, &wanted)?;
        let mut text = String::new();
        if !function.geometry.is_empty() {
            text += "    GraphGeometry geometry = (GraphGeometry)0;\n";
        }
        for field in function.geometry.iter().map(|&index| &self.globals.fields[index]) {
            _ = writeln!(text, "    geometry.{} = {};", field.name, value(field));
        }
        fields.extend(&function.geometry);
        _ = writeln!(
            text,
            "    {} {variable} = {};",
            function.result_type,
            function.call(std::iter::empty())
        );
        Ok(text)
    }

    fn has(&self, member: &str) -> bool {
        self.body.outputs.iter().any(|(output, _)| output.member == member)
    }

    /// A fragment block's value, or `absent` if the graph lacks that block.
    fn block(&self, member: &str, absent: &str) -> String {
        if self.has(member) { format!("surface.{member}") } else { absent.into() }
    }

    fn fragment(&mut self, fields: &mut BTreeSet<usize>) -> Result<String> {
        let target = self.target;
        let alpha = self.block(
            "alpha",
            if self.has("sprite_color") { "surface.sprite_color.a" } else { "1.0" },
        );
        let mut ending = String::new();
        let test = format!("clip({alpha} - {});", self.block("alpha_clip_threshold", "0.5"));
        match target.overrides {
            Some(prefix) => _ = writeln!(ending, "    if ({prefix}AlphaClip != 0.0) {test}"),
            None if target.clips => _ = writeln!(ending, "    {test}"),
            None => {}
        }
        ending +=
            &if self.draws_color() { self.shading(&alpha) } else { "    return 0.0;\n".into() };

        let read = geometry::members_read(&ending, "surface");
        let value: fn(&Field) -> &str = match target.surface {
            Surface::Fullscreen => |field| &field.fullscreen,
            _ => |field| &field.fragment,
        };
        let start =
            self.describe(("Surface", "surface"), |member| read.contains(&member), value, fields)?;
        if start.contains("GraphScene") {
            self.functions.need(Need::Library("graph/Scene.hlsl"));
        }
        Ok(start + &ending)
    }

    /// The statements that turn the blocks into the pixel's colour.
    fn shading(&mut self, alpha: &str) -> String {
        let target = self.target;
        let alpha = match target.overrides {
            Some(prefix) => format!("OutputAlpha({alpha}, {prefix}Surface)"),
            None if target.keeps_alpha() => alpha.into(),
            None => "1.0".into(),
        };
        let base = self.block(
            "base_color",
            if self.has("sprite_color") {
                "surface.sprite_color.rgb"
            } else {
                "float3(0.5, 0.5, 0.5)"
            },
        );
        let mut text = String::new();
        if target.surface == Surface::Lit {
            self.functions.need(Need::Library("graph/Lit.hlsl"));
            _ = writeln!(
                text,
                "    SurfaceData lit = (SurfaceData)0;\n    lit.albedo = {base};\n    lit.alpha = {alpha};"
            );
            for (member, block, absent) in [
                ("metallic", "metallic", ""),
                ("specular", "specular", ""),
                ("smoothness", "smoothness", "0.5"),
                ("occlusion", "occlusion", "1.0"),
                ("emission", "emission", ""),
                ("clearCoatMask", "coat_mask", ""),
                ("clearCoatSmoothness", "coat_smoothness", ""),
            ] {
                let value = self.block(block, absent);
                if !value.is_empty() {
                    _ = writeln!(text, "    lit.{member} = {value};");
                }
            }
            let normal = if self.has("normal_ts") {
                "mul(surface.normal_ts, float3x3(pixel.world_tangent, pixel.world_bitangent, pixel.world_normal))"
            } else if self.has("normal_os") {
                "TransformObjectToWorldNormal(surface.normal_os)"
            } else {
                &self.block("normal_ws", "pixel.world_normal")
            };
            _ = writeln!(
                text,
                "    float4 color = GraphShade(lit, pixel.world_position, {normal});"
            );
        } else {
            let glow = if self.has("emission") { " + surface.emission" } else { "" };
            let tint = if target.tinted { " * pixel.color" } else { "" };
            _ = writeln!(text, "    float4 color = float4({base}{glow}, {alpha}){tint};");
            if target.premultiplies {
                text += "    color.rgb *= color.a;\n";
            }
        }
        if target.fades_to_white {
            text += "    color.rgb = lerp(1.0, color.rgb, color.a);\n";
        }
        text + "    return color;\n"
    }

    /// The varyings that the vertex stage computes, each with its value there.
    fn handed_on(&self, varyings: &[&str]) -> impl Iterator<Item = Field> {
        varyings.iter().filter(|name| **name != "front_face").filter_map(|name| {
            let custom = self.target.interpolators.iter().find(|field| field.name == *name);
            let moved = |field: &Field| Field { vertex: format!("vertex.{name}"), ..field.clone() };
            custom.map(moved).or_else(|| Field::standard(name))
        })
    }

    fn vertex(&mut self, varyings: &[&str], fields: &mut BTreeSet<usize>) -> Result<String> {
        let mut ending = String::from("    GraphPixel output;\n");
        if self.target.surface == Surface::Fullscreen {
            ending +=
                "    output.position = GetFullScreenTriangleVertexPosition(mesh.vertex_id);\n";
            if varyings.contains(&"uv0") {
                ending += "    output.uv0 = float4(GetFullScreenTriangleTexCoord(mesh.vertex_id), 0.0, 0.0);\n";
            }
            return Ok(ending + "    return output;\n");
        }
        if *self.role == Role::ShadowCaster {
            self.functions.need(Need::Library("graph/ShadowCaster.hlsl"));
            ending += "    output.position = GraphCasterPosition(mesh.position, mesh.normal);\n";
        } else {
            ending += "    output.position = TransformObjectToHClip(mesh.position);\n";
        }
        for field in self.handed_on(varyings) {
            _ = writeln!(ending, "    output.{} = {};", field.name, field.vertex);
        }

        let mut moves = String::new();
        for member in
            geometry::members_read(&ending, "mesh").into_iter().filter(|member| self.has(member))
        {
            let part = if member == "tangent" { ".xyz" } else { "" };
            _ = writeln!(moves, "    mesh.{member}{part} = vertex.{member};");
        }
        let ending = moves + &ending;
        let read = geometry::members_read(&ending, "vertex");
        let start = self.describe(
            ("Vertex", "vertex"),
            |member| read.contains(&member),
            |field| &field.vertex,
            fields,
        )?;
        Ok(start + &ending + "    return output;\n")
    }
}

/// A struct, unless it would be empty.
fn declare(text: &mut String, name: &str, members: impl Iterator<Item = String>) {
    let members: String = members.map(|member| format!("    {member};\n")).collect();
    if !members.is_empty() {
        _ = writeln!(text, "struct {name}\n{{\n{members}}};\n");
    }
}
