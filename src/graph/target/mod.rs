//! What a graph draws: its target, or an old graph's master node, and the blocks that feed it.

mod state;

use super::{
    body::Output,
    file::{Carries, Entry, Graph, Object, Port, id_of},
    geometry::Field,
    names::{self, Names},
};
use crate::{
    interface::{Compare, Cull, RenderState},
    source::{Diagnostic, Result},
};

/// More custom interpolators than any GPU can pass on.
const MAX_INTERPOLATORS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Surface {
    Unlit,
    Lit,
    Sprite,
    Canvas,
    Fullscreen,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blending {
    Opaque,
    Alpha,
    Premultiplied,
    /// The colour, weighted by alpha, is added.
    Additive,
    /// The colour is added whatever its alpha, as master nodes do.
    PlainAdditive,
    Multiply,
}

pub(super) struct Target {
    pub surface: Surface,
    pub blending: Blending,
    /// Whether the shader multiplies the colour by alpha; a lit one, only the diffuse part.
    pub premultiplies: bool,
    /// Whether alpha fades a multiplying surface to white, which changes nothing.
    pub fades_to_white: bool,
    pub clips: bool,
    pub specular_workflow: bool,
    pub clear_coat: bool,
    pub receives_shadows: bool,
    pub casts_shadows: bool,
    /// Whether the vertex colour multiplies the result.
    pub tinted: bool,
    /// If materials choose the render state, what the names of those properties start with.
    pub overrides: Option<&'static str>,
    pub is_built_in: bool,
    /// The blocks that matter to this target, named in snake case.
    pub blocks: Vec<Output>,
    pub interpolators: Vec<Field>,
    /// Which of `normal_ts`, `normal_os` and `normal_ws` is the normal.
    normal_block: &'static str,
    cull: Cull,
    depth_write: Option<bool>,
    depth_test: Compare,
    /// The state of a Fullscreen graph, which saves it whole.
    saved_state: Option<RenderState>,
}

impl Target {
    pub fn read(graph: &Graph) -> Result<Self> {
        let targets = graph.list(graph.root, "m_ActiveTargets")?;
        let find = |kind| targets.iter().find(|target| target.kind == kind);
        match (find("UniversalTarget").or(find("BuiltInTarget")), targets.first()) {
            (Some(&target), _) => Self::of_target(graph, target),
            (None, Some(other)) => Err(unsupported(graph, other.kind)),
            (None, None) => Self::of_master(graph),
        }
    }

    /// The settings that targets and master nodes save alike.
    fn new(surface: Surface, saved: &Object, additive: Blending) -> Result<Self> {
        let is_flat = matches!(surface, Surface::Sprite | Surface::Canvas);
        let modes = [Blending::Alpha, Blending::Premultiplied, additive, Blending::Multiply];
        let is_transparent = is_flat || saved.index("m_SurfaceType")? == Some(1);
        let one_side = if saved.or_default("m_TwoSided")? { 0 } else { 2 };
        let cull = saved.choice("m_RenderFace", one_side, &[Cull::Off, Cull::Front, Cull::Back])?;
        Ok(Self {
            surface,
            blending: if is_transparent {
                saved.choice("m_AlphaMode", 0, &modes)?
            } else {
                Blending::Opaque
            },
            premultiplies: false,
            fades_to_white: false,
            clips: saved.or_default("m_AlphaClip")?,
            specular_workflow: false,
            clear_coat: false,
            receives_shadows: saved.get("m_ReceiveShadows")?.unwrap_or(true),
            casts_shadows: matches!(surface, Surface::Lit | Surface::Unlit)
                && saved.get("m_CastShadows")?.unwrap_or(true),
            tinted: is_flat && !saved.or_default::<bool>("m_DisableTint")?,
            overrides: None,
            is_built_in: false,
            blocks: Vec::new(),
            interpolators: Vec::new(),
            normal_block: normal_block(saved)?,
            cull: if is_flat { Cull::Off } else { cull },
            depth_write: saved.choice("m_ZWriteControl", 0, &[None, Some(true), Some(false)])?,
            depth_test: state::value(saved, "m_ZTestMode", Compare::LEqual)?,
            saved_state: None,
        })
    }

    fn of_target<'a>(graph: &Graph<'a>, saved: Entry<'a>) -> Result<Self> {
        let sub_target = graph.linked(saved.object, "m_ActiveSubTarget")?;
        let name = sub_target.kind.trim_start_matches("Universal").trim_start_matches("BuiltIn");
        let surface = match name.trim_end_matches("SubTarget") {
            "Unlit" => Surface::Unlit,
            "Lit" => Surface::Lit,
            "SpriteUnlit" | "SpriteLit" | "SpriteCustomLit" => Surface::Sprite,
            "Canvas" => Surface::Canvas,
            "Fullscreen" => Surface::Fullscreen,
            _ => return Err(unsupported(graph, sub_target.kind)),
        };
        let mut target = Self::new(surface, saved.object, Blending::Additive)?;
        let own = sub_target.object;
        target.is_built_in = saved.kind == "BuiltInTarget";
        target.normal_block = normal_block(own)?;
        target.specular_workflow = !target.is_built_in && own.index("m_WorkflowMode")? == Some(0);
        target.clear_coat = own.or_default("m_ClearCoat")?;
        // Later versions expect the graph itself to give a premultiplied colour.
        target.premultiplies = match target.blending {
            Blending::Premultiplied => surface != Surface::Sprite && own.version()? < Some(1),
            Blending::Alpha | Blending::Additive => {
                own.or_default("m_BlendModePreserveSpecular")?
            }
            _ => false,
        };
        target.fades_to_white = target.blending == Blending::Multiply && own.version()? >= Some(2);
        if matches!(surface, Surface::Lit | Surface::Unlit)
            && saved.object.or_default("m_AllowMaterialOverride")?
        {
            target.overrides = Some(if target.is_built_in { "_BUILTIN_" } else { "_" });
        }
        let mut data = graph.list(saved.object, "m_Datas")?;
        data.extend(graph.list(graph.root, "m_SubDatas")?);
        let nothing = Object::default();
        let data = |kind| {
            data.iter().find(|entry| entry.kind == kind).map_or(&nothing, |entry| entry.object)
        };
        if surface == Surface::Canvas {
            (target.blending, target.premultiplies) = (Blending::Premultiplied, true);
            target.clips = data("CanvasData").or_default("m_AlphaClip")?;
            target.tinted = !data("CanvasData").or_default::<bool>("m_DisableTint")?;
        } else if surface == Surface::Fullscreen {
            (target.blending, target.clips) = (Blending::Opaque, false);
            target.saved_state = Some(state::fullscreen(data("FullscreenData"))?);
        }

        let mut members = Names::default();
        for node in (0..graph.nodes.len()).filter(|&node| graph.nodes[node].kind == "Block") {
            target
                .add_block(graph, node, &mut members)
                .map_err(|error| graph.blame_node(node, error))?;
        }
        Ok(target)
    }

    fn add_block(&mut self, graph: &Graph, node: usize, members: &mut Names) -> Result<()> {
        let descriptor = graph.nodes[node].object.text("m_SerializedDescriptor")?;
        let Some((stage, name)) = descriptor.split_once('.') else { return Ok(()) };
        let Some(slot) = graph.slots(node)?.into_iter().next() else { return Ok(()) };
        let port = Port { node, slot: slot.id };
        if let (Some((name, _)), Carries::Fixed(ty)) = (name.rsplit_once('#'), slot.carries()?) {
            if self.interpolators.len() == MAX_INTERPOLATORS {
                return Err(Diagnostic::error(format!(
                    "there are more than {MAX_INTERPOLATORS} custom interpolators"
                )));
            }
            let member = members.plain(&format!("custom_{}", names::snake_case(name)), None);
            self.interpolators.push(Field::interpolator(name, member.clone(), ty));
            self.blocks.push(Output { member, port });
        } else if stage == "SurfaceDescription" || matches!(name, "Position" | "Normal" | "Tangent")
        {
            self.add(graph, &names::snake_case(name), port);
        }
        Ok(())
    }

    fn of_master(graph: &Graph) -> Result<Self> {
        let active: &str = graph.root.or_default("m_ActiveOutputNodeGuidSerialized")?;
        let masters =
            || (0..graph.nodes.len()).filter(|&node| graph.nodes[node].kind.ends_with("Master"));
        let chosen =
            masters().find(|&node| id_of(graph.nodes[node].object).is_ok_and(|id| id == active));
        let Some(node) = chosen.or(masters().next()) else {
            let error =
                Diagnostic::error("it has no active target or master node, so it draws nothing");
            return Err(error.help("add the Universal target in Graph Settings; a sub graph converts with the graphs that use it"));
        };
        let master = &graph.nodes[node];
        let surface = match master.kind {
            "UnlitMaster" => Surface::Unlit,
            "PBRMaster" => Surface::Lit,
            "SpriteUnlitMaster" | "SpriteLitMaster" => Surface::Sprite,
            other => return Err(unsupported(graph, other)),
        };
        let mut target = Self::new(surface, master.object, Blending::PlainAdditive)?;
        target.specular_workflow = master.object.index("m_Model")? == Some(0);
        target.premultiplies = target.blending == Blending::Premultiplied;
        for slot in graph.slots(node)? {
            let member = match (slot.id, surface) {
                (9, _) => "position",
                (10, _) => "normal",
                (11, _) => "tangent",
                (0, Surface::Sprite) => "sprite_color",
                (_, Surface::Sprite) => continue,
                (0, _) => "base_color",
                (1, _) => target.normal_block,
                (2, _) => "metallic",
                (3, _) => "specular",
                (4, _) => "emission",
                (5, _) => "smoothness",
                (6, _) => "occlusion",
                (7, _) => "alpha",
                (8, _) => {
                    target.clips =
                        master.source(8).is_some() || slot.object.number("m_Value")? > 0.0;
                    "alpha_clip_threshold"
                }
                _ => continue,
            };
            target.add(graph, member, Port { node, slot: slot.id });
        }
        Ok(target)
    }

    /// Keeps a block if it can change the picture. Graphs also hold those of their other targets.
    fn add(&mut self, graph: &Graph, member: &str, port: Port) {
        let is_connected = graph.nodes[port.node].source(port.slot).is_some();
        let is_lit = self.surface == Surface::Lit;
        let matters = match member {
            "position" | "normal" | "tangent" => {
                is_connected && self.surface != Surface::Fullscreen
            }
            "base_color" | "alpha" => true,
            "alpha_clip_threshold" => self.clips || self.overrides.is_some(),
            "sprite_color" => self.surface == Surface::Sprite,
            "emission" => is_lit || self.surface == Surface::Canvas,
            "smoothness" | "occlusion" => is_lit,
            "metallic" => is_lit && !self.specular_workflow,
            "specular" => is_lit && self.specular_workflow,
            "coat_mask" | "coat_smoothness" => is_lit && self.clear_coat,
            _ => is_lit && is_connected && member == self.normal_block,
        };
        if matters && !self.blocks.iter().any(|block| block.member == member) {
            self.blocks.push(Output { member: member.into(), port });
        }
    }
}

fn normal_block(saved: &Object) -> Result<&'static str> {
    saved.choice("m_NormalDropOffSpace", 0, &["normal_ts", "normal_os", "normal_ws"])
}

fn unsupported(graph: &Graph, kind: &str) -> Diagnostic {
    let is_hdrp =
        ["HD", "Fabric", "Hair", "StackLit", "Eye"].iter().any(|start| kind.starts_with(start));
    let what = if is_hdrp { "HDRP".into() } else { format!("`{kind}`") };
    Diagnostic::error(format!("{} is made for {what}, which cannot be converted", graph.name))
        .at(graph.span(kind))
        .help("in Graph Settings, add the Universal target with a Lit, Unlit, Sprite, Canvas or Fullscreen material")
}
