//! From Unity's render state to wgpu's.

use wgpu::{ColorWrites, CompareFunction};

use super::{
    Error, Result,
    gpu::Gpu,
    step::{Purpose, Request},
};
use crate::interface::{
    Blend, BlendFactor, BlendOp, Compare, Cull, Program, RenderState, Setting, StateValue, Stencil,
    StencilFace, StencilOp, TargetState,
};

/// The slope bias of every shadow caster, which keeps a surface from shadowing itself.
const SHADOW_SLOPE: f32 = 2.0;

/// The fixed-function part of a pipeline.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub primitive: wgpu::PrimitiveState,
    pub depth_stencil: Option<wgpu::DepthStencilState>,
    pub multisample: wgpu::MultisampleState,
    pub targets: Vec<Option<wgpu::ColorTargetState>>,
}

/// Resolves a pass's state for one draw. Also gives the stencil reference.
pub(super) fn resolve(gpu: &Gpu, request: &Request, program: &Program) -> Result<(State, u32)> {
    let resolver = Resolver { gpu, request, state: &request.pass().state };
    let target = &request.view.target;
    let (stencil, reference) = resolver.stencil(resolver.state.stencil.as_ref())?;
    let state = State {
        primitive: resolver.primitive()?,
        depth_stencil: resolver.depth_stencil(stencil, program)?,
        multisample: wgpu::MultisampleState {
            count: target.samples,
            mask: !0,
            alpha_to_coverage_enabled: target.samples > 1
                && program.targets.iter().any(|output| output.location == 0)
                && resolver.get(&resolver.state.alpha_to_mask)?,
        },
        targets: (target.colors.iter().zip(0..))
            .map(|(&format, location)| resolver.color(format, location, program).map(Some))
            .collect::<Result<_>>()?,
    };
    Ok((state, reference))
}

struct Resolver<'a> {
    gpu: &'a Gpu,
    request: &'a Request<'a>,
    state: &'a RenderState,
}

impl Resolver<'_> {
    fn get<T: StateValue>(&self, setting: &Setting<T>) -> Result<T> {
        let number = |name: &str| self.request.shader.state_number(name, self.request.uniforms);
        setting.resolve(number).ok_or_else(|| {
            let (name, names) = (setting.property().unwrap_or_default(), T::NAMES.join(", "));
            Error::value(name, format!("is {}, but must count from 0 in {names}", number(name)))
        })
    }

    fn primitive(&self) -> Result<wgpu::PrimitiveState> {
        let Request { mesh, purpose, mirrored, .. } = *self.request;
        let mesh = &mesh.buffers;
        let unclipped_depth = !self.get(&self.state.depth_clip)?;
        if unclipped_depth {
            self.gpu.require(wgpu::Features::DEPTH_CLIP_CONTROL)?;
        }
        // A right-handed mesh is mirrored on its way into Unity's world, as is the camera.
        let right_handed = self.gpu.conventions.right_handed && !purpose.draws_own_mesh();
        Ok(wgpu::PrimitiveState {
            topology: mesh.topology,
            strip_index_format: (mesh.indices.as_ref())
                .and_then(|&(_, format)| mesh.topology.is_strip().then_some(format)),
            front_face: match right_handed != mirrored {
                true => wgpu::FrontFace::Ccw,
                false => wgpu::FrontFace::Cw,
            },
            cull_mode: match self.get(&self.state.cull)? {
                _ if purpose.draws_own_mesh() => None,
                Cull::Off => None,
                Cull::Front => Some(wgpu::Face::Front),
                Cull::Back => Some(wgpu::Face::Back),
            },
            unclipped_depth,
            ..Default::default()
        })
    }

    fn depth_stencil(
        &self,
        mut stencil: wgpu::StencilState,
        program: &Program,
    ) -> Result<Option<wgpu::DepthStencilState>> {
        let Request { view, purpose, mesh, .. } = *self.request;
        let format = view.target.depth;
        let lacks = |what: &str| Err(Error::Target(format!("the pass needs {what}")));
        if !format.is_some_and(|format| format.has_stencil_aspect()) {
            if stencil.is_enabled() && purpose == Purpose::Forward {
                return lacks("a depth format with stencil, such as Depth24PlusStencil8");
            }
            stencil = wgpu::StencilState::default();
        }
        let test = match purpose {
            Purpose::Blit => Compare::Always,
            Purpose::Sky => Compare::LEqual,
            _ => self.get(&self.state.depth_test)?,
        };
        let writes = !purpose.draws_own_mesh() && self.get(&self.state.depth_write)?;
        let has_depth = format.is_some_and(|format| format.has_depth_aspect());
        // Without a depth buffer every pixel counts as the nearest, which suits 2D.
        let seeks_hidden = matches!(test, Compare::Greater | Compare::GEqual | Compare::NotEqual);
        if !has_depth && (program.writes_depth || seeks_hidden || test == Compare::Never) {
            return lacks("a depth buffer");
        }
        let Some(format) = format else { return Ok(None) };

        let reversed = view.depth.is_reversed();
        let away = if reversed { -1.0 } else { 1.0 };
        let [slope, units] = &self.state.offset;
        let slope = self.get(slope)? + if purpose == Purpose::Shadow { SHADOW_SLOPE } else { 0.0 };
        let bias = wgpu::DepthBiasState {
            constant: (self.get(units)? * away).round() as i32,
            slope_scale: slope * away,
            clamp: 0.0,
        };
        let biased = has_depth && mesh.buffers.topology.is_triangles();
        Ok(Some(wgpu::DepthStencilState {
            format,
            depth_write_enabled: has_depth.then_some(writes),
            depth_compare: has_depth.then_some(compare(test, reversed)),
            stencil,
            bias: if biased { bias } else { Default::default() },
        }))
    }

    fn stencil(&self, stencil: Option<&Stencil>) -> Result<(wgpu::StencilState, u32)> {
        let Some(stencil) = stencil else { return Ok(Default::default()) };
        let write_mask = self.get(&stencil.write_mask)?;
        let operation = |setting: &Setting<StencilOp>| match write_mask {
            0 => Ok(wgpu::StencilOperation::Keep),
            _ => self.get(setting).map(stencil_operation),
        };
        let face = |face: &StencilFace| -> Result<_> {
            Ok(wgpu::StencilFaceState {
                compare: compare(self.get(&face.compare)?, false),
                pass_op: operation(&face.pass)?,
                fail_op: operation(&face.fail)?,
                depth_fail_op: operation(&face.depth_fail)?,
            })
        };
        let state = wgpu::StencilState {
            front: face(&stencil.front)?,
            back: face(&stencil.back)?,
            read_mask: self.get(&stencil.read_mask)?.into(),
            write_mask: write_mask.into(),
        };
        Ok((state, self.get(&stencil.reference)?.into()))
    }

    fn color(
        &self,
        format: wgpu::TextureFormat,
        location: u32,
        program: &Program,
    ) -> Result<wgpu::ColorTargetState> {
        let states = &self.state.targets;
        let written = program.targets.iter().any(|output| output.location == location);
        let state = states.get(location as usize).or(states.last()).filter(|_| written);
        let Some(TargetState { color, alpha, mask }) = state else {
            return Ok(wgpu::ColorTargetState {
                format,
                blend: None,
                write_mask: ColorWrites::empty(),
            });
        };
        let blend = wgpu::BlendState { color: self.blend(color)?, alpha: self.blend(alpha)? };
        // Unity counts the channels from alpha, and wgpu from red.
        let mask = self.get(mask)?.reverse_bits() >> 4;
        Ok(wgpu::ColorTargetState {
            format,
            blend: Some(blend).filter(|&blend| blend != wgpu::BlendState::REPLACE),
            write_mask: ColorWrites::from_bits_truncate(mask.into()),
        })
    }

    fn blend(&self, blend: &Blend) -> Result<wgpu::BlendComponent> {
        let operation = match self.get(&blend.operation)? {
            BlendOp::Add => wgpu::BlendOperation::Add,
            BlendOp::Sub => wgpu::BlendOperation::Subtract,
            BlendOp::RevSub => wgpu::BlendOperation::ReverseSubtract,
            BlendOp::Min => wgpu::BlendOperation::Min,
            BlendOp::Max => wgpu::BlendOperation::Max,
        };
        // Direct3D ignores the factors of these two, and WebGPU wants them to be one.
        let factor = |setting| match operation {
            wgpu::BlendOperation::Min | wgpu::BlendOperation::Max => Ok(wgpu::BlendFactor::One),
            _ => self.get(setting).map(blend_factor),
        };
        let (src_factor, dst_factor) = (factor(&blend.source)?, factor(&blend.destination)?);
        Ok(wgpu::BlendComponent { src_factor, dst_factor, operation })
    }
}

fn compare(compare: Compare, reversed: bool) -> CompareFunction {
    match (compare, reversed) {
        (Compare::Disabled | Compare::Always, _) => CompareFunction::Always,
        (Compare::Never, _) => CompareFunction::Never,
        (Compare::Equal, _) => CompareFunction::Equal,
        (Compare::NotEqual, _) => CompareFunction::NotEqual,
        (Compare::Less, false) | (Compare::Greater, true) => CompareFunction::Less,
        (Compare::LEqual, false) | (Compare::GEqual, true) => CompareFunction::LessEqual,
        (Compare::Greater, false) | (Compare::Less, true) => CompareFunction::Greater,
        (Compare::GEqual, false) | (Compare::LEqual, true) => CompareFunction::GreaterEqual,
    }
}

fn stencil_operation(operation: StencilOp) -> wgpu::StencilOperation {
    match operation {
        StencilOp::Keep => wgpu::StencilOperation::Keep,
        StencilOp::Zero => wgpu::StencilOperation::Zero,
        StencilOp::Replace => wgpu::StencilOperation::Replace,
        StencilOp::IncrSat => wgpu::StencilOperation::IncrementClamp,
        StencilOp::DecrSat => wgpu::StencilOperation::DecrementClamp,
        StencilOp::Invert => wgpu::StencilOperation::Invert,
        StencilOp::IncrWrap => wgpu::StencilOperation::IncrementWrap,
        StencilOp::DecrWrap => wgpu::StencilOperation::DecrementWrap,
    }
}

fn blend_factor(factor: BlendFactor) -> wgpu::BlendFactor {
    match factor {
        BlendFactor::Zero => wgpu::BlendFactor::Zero,
        BlendFactor::One => wgpu::BlendFactor::One,
        BlendFactor::DstColor => wgpu::BlendFactor::Dst,
        BlendFactor::SrcColor => wgpu::BlendFactor::Src,
        BlendFactor::OneMinusDstColor => wgpu::BlendFactor::OneMinusDst,
        BlendFactor::SrcAlpha => wgpu::BlendFactor::SrcAlpha,
        BlendFactor::OneMinusSrcColor => wgpu::BlendFactor::OneMinusSrc,
        BlendFactor::DstAlpha => wgpu::BlendFactor::DstAlpha,
        BlendFactor::OneMinusDstAlpha => wgpu::BlendFactor::OneMinusDstAlpha,
        BlendFactor::SrcAlphaSaturate => wgpu::BlendFactor::SrcAlphaSaturated,
        BlendFactor::OneMinusSrcAlpha => wgpu::BlendFactor::OneMinusSrcAlpha,
    }
}
