//! A target's render state, queue and tags.

use std::collections::BTreeMap;

use super::{Blending, Surface, Target};
use crate::{
    graph::{
        file::{Object, unknown_setting},
        globals::{attribute, number_property},
    },
    interface::{
        Blend, BlendFactor, BlendOp, Compare, Cull, Property, RenderState, Setting, StateValue,
        Stencil, StencilFace, StencilOp, TargetState,
    },
    source::{Diagnostic, Result},
};

/// What Unity's UI sets on a material to mask it, with the values that mask nothing.
const CANVAS_PROPERTIES: [(&str, f32); 6] = [
    ("_StencilComp", 8.0),
    ("_Stencil", 0.0),
    ("_StencilOp", 0.0),
    ("_StencilWriteMask", 255.0),
    ("_StencilReadMask", 255.0),
    ("_ColorMask", 15.0),
];

impl Target {
    pub fn writes_depth(&self) -> bool {
        self.depth_write.unwrap_or(self.blending == Blending::Opaque)
    }

    /// Whether the graph's alpha reaches the colour target.
    pub fn keeps_alpha(&self) -> bool {
        self.blending != Blending::Opaque || self.surface == Surface::Fullscreen
    }

    pub fn state(&self) -> RenderState {
        if let Some(state) = &self.saved_state {
            return state.clone();
        }
        let mut state = RenderState {
            cull: self.cull.into(),
            depth_write: self.writes_depth().into(),
            depth_test: self.depth_test.into(),
            targets: vec![blend(self.blending, self.premultiplies)],
            ..RenderState::default()
        };
        let target = &mut state.targets[0];
        if let Some(prefix) = self.overrides {
            let name = |name: &str| format!("{prefix}{name}");
            target.color.source = from(&name("SrcBlend"));
            target.color.destination = from(&name("DstBlend"));
            target.alpha = target.color.clone();
            state.depth_write = from(&name("ZWrite"));
            state.depth_test = from(&name("ZTest"));
            state.cull = from(&name(self.cull_name()));
        } else if self.surface == Surface::Canvas {
            target.mask = from("_ColorMask");
            let face = StencilFace {
                compare: from("_StencilComp"),
                pass: from("_StencilOp"),
                ..Stencil::default().front
            };
            state.stencil = Some(Stencil {
                reference: from("_Stencil"),
                read_mask: from("_StencilReadMask"),
                write_mask: from("_StencilWriteMask"),
                front: face.clone(),
                back: face,
            });
        }
        state
    }

    fn cull_name(&self) -> &'static str {
        if self.is_built_in { "CullMode" } else { "Cull" }
    }

    /// The hidden properties that [`Self::state`] and the passes read.
    pub fn properties(&self) -> Vec<Property> {
        let hidden = |name: &str, value| {
            number_property(name, name, value, attribute("HideInInspector", []))
        };
        let Some(prefix) = self.overrides else {
            let list = if self.surface == Surface::Canvas { &CANVAS_PROPERTIES[..] } else { &[] };
            return list.iter().map(|&(name, value)| hidden(name, value)).collect();
        };
        let (source, destination) = factors(self.blending, self.premultiplies);
        let values = [
            ("Surface", u8::from(self.keeps_alpha())),
            ("AlphaClip", u8::from(self.clips)),
            ("SrcBlend", source as u8),
            ("DstBlend", destination as u8),
            ("ZWrite", u8::from(self.writes_depth())),
            ("ZTest", self.depth_test as u8),
            (self.cull_name(), self.cull as u8),
        ];
        values
            .iter()
            .map(|&(name, value)| hidden(&format!("{prefix}{name}"), value.into()))
            .collect()
    }

    pub fn queue(&self) -> i32 {
        match self.blending {
            Blending::Opaque if self.clips => 2450,
            Blending::Opaque => 2000,
            _ => 3000,
        }
    }

    pub fn tags(&self) -> BTreeMap<String, String> {
        let render_type = if self.blending == Blending::Opaque { "Opaque" } else { "Transparent" };
        let preview = match self.surface {
            Surface::Sprite | Surface::Canvas => Some(("previewtype", "Plane")),
            Surface::Fullscreen => Some(("previewtype", "Fullscreen")),
            Surface::Lit | Surface::Unlit => None,
        };
        let tags = [("rendertype", render_type)].into_iter().chain(preview);
        tags.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
    }
}

fn from<T>(property: &str) -> Setting<T> {
    Setting::Property { property: property.to_owned() }
}

fn factors(blending: Blending, premultiplied: bool) -> (BlendFactor, BlendFactor) {
    use BlendFactor::{DstColor, One, OneMinusSrcAlpha, SrcAlpha, Zero};
    let weight = if premultiplied { One } else { SrcAlpha };
    match blending {
        Blending::Opaque => (One, Zero),
        Blending::Alpha => (weight, OneMinusSrcAlpha),
        Blending::Premultiplied => (One, OneMinusSrcAlpha),
        Blending::Additive => (weight, One),
        Blending::PlainAdditive => (One, One),
        Blending::Multiply => (DstColor, Zero),
    }
}

fn blend(blending: Blending, premultiplied: bool) -> TargetState {
    let (source, destination) = factors(blending, premultiplied);
    // Alpha accumulates as coverage; a multiplying surface covers nothing.
    let alpha = match blending {
        Blending::Multiply => Blend::new(BlendFactor::Zero, BlendFactor::One),
        _ => Blend::new(BlendFactor::One, destination),
    };
    TargetState { color: Blend::new(source, destination), alpha, ..TargetState::default() }
}

/// A piece of state, saved as its number in Unity.
pub(super) fn value<T: StateValue>(saved: &Object, key: &str, default: T) -> Result<T> {
    let Some(number) = saved.index(key)? else { return Ok(default) };
    T::from_number(number as f32).ok_or_else(|| unknown_setting(key, number))
}

pub(super) fn fullscreen(saved: &Object) -> Result<RenderState> {
    use Blending::{Additive, Alpha, Multiply, Opaque, Premultiplied};
    if saved.or_default("m_DepthWrite")? {
        return Err(Diagnostic::error("a Fullscreen graph that writes depth cannot be converted")
            .help("turn Depth Write off in Graph Settings"));
    }
    let equation = |part: &str| {
        Ok::<_, Diagnostic>(Blend {
            source: value(saved, &format!("m_Src{part}BlendMode"), BlendFactor::One)?.into(),
            destination: value(saved, &format!("m_Dst{part}BlendMode"), BlendFactor::Zero)?.into(),
            operation: value(saved, &format!("m_{part}BlendOperation"), BlendOp::Add)?.into(),
        })
    };
    let modes =
        [Some(Opaque), Some(Alpha), Some(Premultiplied), Some(Additive), Some(Multiply), None];
    let target = match saved.choice("m_BlendMode", 0, &modes)? {
        Some(blending) => blend(blending, false),
        None => TargetState {
            color: equation("Color")?,
            alpha: equation("Alpha")?,
            ..TargetState::default()
        },
    };
    let face = StencilFace {
        compare: value(saved, "m_StencilCompareFunction", Compare::Always)?.into(),
        pass: value(saved, "m_StencilPassOperation", StencilOp::Keep)?.into(),
        fail: value(saved, "m_StencilFailOperation", StencilOp::Keep)?.into(),
        depth_fail: value(saved, "m_StencilDepthFailOperation", StencilOp::Keep)?.into(),
    };
    let stencil = Stencil {
        reference: value(saved, "m_StencilReference", 0)?.into(),
        read_mask: value(saved, "m_StencilReadMask", 255)?.into(),
        write_mask: value(saved, "m_StencilWriteMask", 255)?.into(),
        front: face.clone(),
        back: face,
    };
    Ok(RenderState {
        cull: Cull::Off.into(),
        depth_write: false.into(),
        depth_test: match value(saved, "m_DepthTestMode", Compare::Always)? {
            Compare::Disabled => Compare::Always.into(),
            test => test.into(),
        },
        targets: vec![target],
        stencil: saved.or_default::<bool>("m_EnableStencil")?.then_some(stencil),
        ..RenderState::default()
    })
}
