//! The HLSL of one pass, in the order in which Unity runs its steps.

use super::{
    BASIS, FRAGMENT, VERTEX, has_fog,
    inspect::{Functions, Member, Usage},
    stages::{Lines, Stages},
};
use crate::{
    interface::Role,
    shader::{Surface, SurfaceAlpha},
    source::{Diagnostic, Result},
};

pub(super) fn write(
    surface: &Surface,
    role: &Role,
    functions: &Functions,
    usage: &Usage,
    is_declared: &dyn Fn(&str) -> bool,
) -> Result<String> {
    let mut writer = Writer {
        surface,
        functions,
        usage,
        is_declared,
        uniforms: Lines::default(),
        facing: None,
        stages: Stages::new(functions.vertex.as_ref()),
    };
    writer.vertex_function();
    match role {
        Role::ShadowCaster => writer.caster(),
        _ => writer.forward(*role == Role::ForwardBase),
    }
    writer.finish()
}

struct Writer<'w> {
    surface: &'w Surface,
    functions: &'w Functions,
    usage: &'w Usage,
    is_declared: &'w dyn Fn(&str) -> bool,
    uniforms: Lines,
    /// The member of `Input` that tells which side is seen.
    facing: Option<&'w Member>,
    stages: Stages<'w>,
}

impl<'w> Writer<'w> {
    fn vertex_function(&mut self) {
        let Some(name) = &self.surface.vertex else { return };
        let (vertex, input) = (&mut self.stages.vertex, &self.functions.input.name);
        if self.functions.vertex_fills_input {
            vertex.local(input, "customInputData", &format!("({input})0"));
            vertex.push(format!("{name}(v, customInputData);"));
        } else {
            vertex.push(format!("{name}(v);"));
        }
    }

    fn caster(&mut self) {
        self.stages.attribute("vertex");
        self.stages.attribute("normal");
        self.stages.varyings.push("V2F_SHADOW_CASTER;");
        self.stages.vertex.push("v2f_surf o = (v2f_surf)0;");
        self.stages.vertex.push("TRANSFER_SHADOW_CASTER_NORMALOFFSET(o)");
        if self.usage.discards || self.surface.alpha_test.is_some() {
            self.surface_function(self.usage.names_normal);
        }
        self.stages.fragment.push("SHADOW_CASTER_FRAGMENT(IN)");
    }

    fn forward(&mut self, is_base: bool) {
        let surface = self.surface;
        let position = self.stages.attribute("vertex");
        let Stages { varyings, vertex, .. } = &mut self.stages;
        varyings.push("float4 pos : SV_POSITION;");
        varyings.push("UNITY_SHADOW_COORDS(0)");
        vertex.push("v2f_surf o = (v2f_surf)0;");
        vertex.push(format!("o.pos = UnityObjectToClipPos({position}.xyz);"));
        vertex.push("UNITY_TRANSFER_SHADOW(o, float2(0, 0));");
        if has_fog(surface) {
            varyings.push("UNITY_FOG_COORDS(1)");
            vertex.push("UNITY_TRANSFER_FOG(o, o.pos);");
        }

        self.surface_function(true);
        let is_opaque = surface.alpha == SurfaceAlpha::Opaque;
        self.light(is_base, !is_opaque || surface.final_color.is_some());

        let fragment = &mut self.stages.fragment;
        if is_base && self.functions.output.member("Emission").is_some() {
            fragment.push("c.rgb += o.Emission;");
        }
        if let Some(name) = &surface.final_color {
            if is_opaque && !is_base {
                fragment.push("c.a = 0;");
            }
            fragment.push(format!("{name}(surfIN, o, c);"));
        } else if has_fog(surface) {
            fragment.push("UNITY_APPLY_FOG(IN.fogCoord, c);");
        }
        fragment.push(if is_opaque { "return float4(c.rgb, 1);" } else { "return c;" });
    }

    /// Fills `surfIN`, has the author's function fill `o` from it, and tests its alpha.
    fn surface_function(&mut self, needs_normal: bool) {
        let Functions { input, output, .. } = self.functions;
        let used = input.members.iter().filter(|member| self.usage.inputs.contains(&member.name));
        let assignments: Vec<String> = used.filter_map(|member| self.fill(member)).collect();
        self.stages.fragment.local(&input.name, "surfIN", &format!("({})0", input.name));
        assignments.into_iter().for_each(|line| self.stages.fragment.push(line));

        self.stages.fragment.local(&output.name, "o", &format!("({})0", output.name));
        if needs_normal && output.member("Normal").is_some() {
            let normal = match self.usage.writes_normal {
                true => "float3(0, 0, 1)".into(),
                false => self.stages.normal(),
            };
            self.stages.fragment.push(format!("o.Normal = {normal};"));
        }
        if output.member("Occlusion").is_some() {
            self.stages.fragment.push("o.Occlusion = 1;");
        }
        self.stages.fragment.push(format!("{}(surfIN, o);", self.surface.function));
        if let Some(cutoff) = &self.surface.alpha_test {
            self.declare("float", cutoff);
            self.stages.fragment.push(format!("clip(o.Alpha - {cutoff});"));
        }
        self.stages.fragment.gap();
    }

    /// The statement that gives a member of `Input` its value, unless that is zero.
    fn fill(&mut self, member: &'w Member) -> Option<String> {
        let (name, in_tangent_space) = (&*member.name, self.usage.writes_normal);
        let stages = &mut self.stages;
        let (width, value) = match (name, member.semantic.as_str()) {
            _ if let Some((set, texture)) = texture_coordinate(name) => {
                self.transformed_uv(member, set, texture)
            }
            (_, "COLOR" | "COLOR0") => {
                let (width, color) = (stages.attribute_width("color"), stages.attribute("color"));
                (width, stages.varying(&format!("float{width}"), "color", &color))
            }
            (_, "VFACE" | "SV_ISFRONTFACE") => {
                self.facing = Some(member);
                (4, "facing".into())
            }
            ("worldPos", _) => (3, stages.position()),
            ("screenPos", _) => (4, stages.varying("float4", name, "ComputeScreenPos(o.pos)")),
            ("viewDir", _) if in_tangent_space => {
                (3, format!("mul({}, {})", stages.world_to_tangent(), stages.view()))
            }
            ("viewDir", _) => (3, stages.view().into()),
            ("worldNormal", _) if in_tangent_space => return None,
            ("worldNormal", _) => (3, stages.normal()),
            ("worldRefl", _) if in_tangent_space => (3, format!("-{}", stages.view())),
            ("worldRefl", _) => {
                let (position, normal) = (stages.vertex_position(), stages.vertex_normal());
                let value = format!("reflect(-UnityWorldSpaceViewDir({position}), {normal})");
                (3, stages.varying("float3", name, &value))
            }
            _ if let Some(row) = BASIS.iter().position(|row| *row == name) => {
                let axis = ["x", "y", "z"][row];
                (3, format!("float3({})", stages.basis().map(|v| format!("{v}.{axis}")).join(", ")))
            }
            _ if self.functions.vertex_fills_input => {
                let value = format!("customInputData.{name}");
                (4, stages.varying(&member.type_name, &format!("custom_{name}"), &value))
            }
            _ => (1, member.ty.width().map(|_| "1".into())?),
        };
        let part = match member.ty.width() {
            Some(own) if own > width => &".xyzw"[..=usize::from(width)],
            _ => "",
        };
        Some(format!("surfIN.{name}{part} = {value};"))
    }

    /// A UV set with a texture's tiling and offset. Further components pass unchanged.
    fn transformed_uv(&mut self, member: &Member, set: &str, texture: &str) -> (u8, String) {
        self.declare("float4", &format!("{texture}_ST"));
        let uv = self.stages.attribute(set);
        let width = member.ty.width().unwrap_or(2).min(self.stages.attribute_width(set)).max(2);
        let mut value = format!("TRANSFORM_TEX({uv}, {texture})");
        if width > 2 {
            value = format!("float{width}({value}, {uv}.{})", &"xyzw"[2..width.into()]);
        }
        (width, self.stages.varying(&format!("float{width}"), &member.name, &value))
    }

    /// Declares `c`, the colour under the pass's light; in the base pass, under ambient light too.
    fn light(&mut self, is_base: bool, has_alpha: bool) {
        let (surface, form, stages) = (self.surface, self.functions.lighting, &mut self.stages);
        if self.usage.writes_normal {
            let value = format!("normalize(mul(o.Normal, {}))", stages.world_to_tangent());
            stages.fragment.push(format!("o.Normal = {value};"));
        }
        let position = stages.position();
        stages.fragment.push(format!("UNITY_LIGHT_ATTENUATION(atten, IN, {position})"));
        let direction = match is_base {
            true => "_WorldSpaceLightPos0.xyz".into(),
            false => format!("normalize(UnityWorldSpaceLightDir({position}))"),
        };
        stages.fragment.local("float3", "lightDir", &direction);
        let view = match form.takes_view {
            true if surface.half_as_view => format!("normalize({} + lightDir), ", stages.view()),
            true => format!("{}, ", stages.view()),
            false => String::new(),
        };
        let ambient = (is_base && !surface.no_ambient).then(|| {
            let value = match (form.takes_gi, stages.vertex_normal()) {
                (true, normal) => format!("ShadeSHPerVertex({normal}, 0)"),
                (false, normal) => format!("ShadeSH9(float4({normal}, 1))"),
            };
            stages.varying("float3", "ambient", &value)
        });

        let model = &surface.lighting;
        let (color, further_light) = if self.functions.has_plain_lighting {
            let lit = format!("Engine{model}(o, {view}lightDir, _LightColor0.rgb * atten)");
            (
                if has_alpha { format!("float4({lit}, o.Alpha)") } else { lit },
                ambient.map(|ambient| format!("ShadeSHPerPixel(o.Normal, {ambient}, {position})")),
            )
        } else if form.takes_gi {
            self.gather(is_base, ambient);
            (format!("Lighting{model}(o, {view}gi)"), None)
        } else {
            (format!("Lighting{model}(o, lightDir, {view}atten)"), ambient)
        };
        let fragment = &mut self.stages.fragment;
        fragment.local(if has_alpha { "float4" } else { "float3" }, "c", &color);
        if let Some(light) = further_light {
            fragment.push(format!("c.rgb += o.Albedo * {light};"));
        }
    }

    /// Declares `gi`, the light that a lighting function takes.
    fn gather(&mut self, is_base: bool, ambient: Option<String>) {
        let stages = &mut self.stages;
        let view = is_base.then(|| stages.view());
        let position = stages.position();
        let fragment = &mut stages.fragment;
        fragment.push("UnityGI gi = (UnityGI)0;");
        fragment.push("gi.light.dir = lightDir;");
        let Some(view) = view else {
            return fragment.push("gi.light.color = _LightColor0.rgb * atten;");
        };
        fragment.push("gi.light.color = _LightColor0.rgb;");
        fragment.push("UnityGIInput giInput = (UnityGIInput)0;");
        fragment.push("giInput.light = gi.light;");
        fragment.push(format!("giInput.worldPos = {position};"));
        fragment.push(format!("giInput.worldViewDir = {view};"));
        fragment.push("giInput.atten = atten;");
        fragment.push("giInput.probeHDR[0] = unity_SpecCube0_HDR;");
        if let Some(ambient) = ambient {
            fragment.push(format!("giInput.ambient = {ambient};"));
        }
        fragment.push(format!("Lighting{}_GI(o, giInput, gi);", self.surface.lighting));
    }

    /// Declares a uniform that Unity declares for the author.
    fn declare(&mut self, ty: &str, name: &str) {
        if !(self.is_declared)(name) {
            self.uniforms.push_once(format!("{ty} {name};"));
        }
    }

    fn finish(self) -> Result<String> {
        let Stages { varyings, vertex, fragment, missing_attribute, .. } = self.stages;
        let appdata = self.functions.vertex.as_ref().map_or("appdata_full", |record| &record.name);
        if let Some(name) = missing_attribute {
            return Err(Diagnostic::error(format!("`struct {appdata}` has no member `{name}`"))
                .label(self.surface.span, "this surface shader reads it from the vertex")
                .help("add the member as `appdata_full` has it, or use `appdata_full`"));
        }
        let facing = (self.facing)
            .map(|member| format!(", {} facing : {}", member.type_name, member.semantic))
            .unwrap_or_default();
        let [uniforms, varyings, vertex, fragment] =
            [self.uniforms, varyings, vertex, fragment].map(|lines| lines.indented());
        Ok(format!(
            "{uniforms}\nstruct v2f_surf\n{{\n{varyings}}};\n\n\
             v2f_surf {VERTEX}({appdata} v)\n{{\n{vertex}    return o;\n}}\n\n\
             float4 {FRAGMENT}(v2f_surf IN{facing}) : SV_Target\n{{\n{fragment}}}\n"
        ))
    }
}

/// The vertex member and the texture that a name such as `uv2_Detail` stands for.
fn texture_coordinate(name: &str) -> Option<(&'static str, &str)> {
    [("uv2", "texcoord1"), ("uv3", "texcoord2"), ("uv4", "texcoord3"), ("uv", "texcoord")]
        .into_iter()
        .find_map(|(prefix, set)| Some((set, name.strip_prefix(prefix)?)))
        .filter(|(_, texture)| texture.starts_with(|first: char| !first.is_ascii_digit()))
}
