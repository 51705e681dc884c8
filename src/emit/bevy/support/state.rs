//! Render state in Unity's terms, and what each value is in Bevy's.

use bevy::{
    math::FloatOrd,
    render::render_resource::{self as gpu, CompareFunction, Face},
};

macro_rules! unity_enum {
    ($(#[$doc:meta])* $name:ident -> $target:ty { $($variant:ident => $value:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[allow(missing_docs)]
        pub enum $name { $($variant),* }

        impl $name {
            /// The value that a material's number stands for, or the nearest one.
            pub fn of(number: f32) -> Self {
                let all = [$(Self::$variant),*];
                all[(number as usize).min(all.len() - 1)]
            }

            pub(super) fn gpu(self) -> $target {
                match self { $(Self::$variant => $value),* }
            }
        }
    };
}

unity_enum! {
    /// Which faces are not drawn.
    Cull -> Option<Face> {
        Off => None,
        Front => Some(Face::Front),
        Back => Some(Face::Back),
    }
}

unity_enum! {
    /// A depth test. Bevy's depth is reversed, so nearer is greater.
    Compare -> CompareFunction {
        Disabled => CompareFunction::Always,
        Never => CompareFunction::Never,
        Less => CompareFunction::Greater,
        Equal => CompareFunction::Equal,
        LEqual => CompareFunction::GreaterEqual,
        Greater => CompareFunction::Less,
        NotEqual => CompareFunction::NotEqual,
        GEqual => CompareFunction::LessEqual,
        Always => CompareFunction::Always,
    }
}

unity_enum! {
    /// A blend factor.
    BlendFactor -> gpu::BlendFactor {
        Zero => gpu::BlendFactor::Zero,
        One => gpu::BlendFactor::One,
        DstColor => gpu::BlendFactor::Dst,
        SrcColor => gpu::BlendFactor::Src,
        OneMinusDstColor => gpu::BlendFactor::OneMinusDst,
        SrcAlpha => gpu::BlendFactor::SrcAlpha,
        OneMinusSrcColor => gpu::BlendFactor::OneMinusSrc,
        DstAlpha => gpu::BlendFactor::DstAlpha,
        OneMinusDstAlpha => gpu::BlendFactor::OneMinusDstAlpha,
        SrcAlphaSaturate => gpu::BlendFactor::SrcAlphaSaturated,
        OneMinusSrcAlpha => gpu::BlendFactor::OneMinusSrcAlpha,
    }
}

unity_enum! {
    /// A blend operation.
    BlendOp -> gpu::BlendOperation {
        Add => gpu::BlendOperation::Add,
        Sub => gpu::BlendOperation::Subtract,
        RevSub => gpu::BlendOperation::ReverseSubtract,
        Min => gpu::BlendOperation::Min,
        Max => gpu::BlendOperation::Max,
    }
}

/// The source's factor, the target's factor, and how the two combine.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Blend(pub BlendFactor, pub BlendFactor, pub BlendOp);

impl Blend {
    /// `Blend Off`.
    pub const OFF: Self = Self(BlendFactor::One, BlendFactor::Zero, BlendOp::Add);

    pub(super) fn gpu(self) -> gpu::BlendComponent {
        // Direct3D ignores the factors of these two, and WebGPU wants them to be one.
        let [source, target] = match self.2 {
            BlendOp::Min | BlendOp::Max => [BlendFactor::One; 2],
            _ => [self.0, self.1],
        };
        let operation = self.2.gpu();
        gpu::BlendComponent { src_factor: source.gpu(), dst_factor: target.gpu(), operation }
    }

    /// Whether the shader's result scales the picture, and so is no colour of its own.
    pub(super) fn is_filter(self) -> bool {
        use BlendFactor::*;
        self.0 == DstColor || matches!((self.0, self.1), (Zero, SrcColor | OneMinusSrcColor))
    }
}

/// The render state of one pass of one material.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    /// Whether the material has this pass turned on.
    pub enabled: bool,
    /// `Cull`.
    pub cull: Cull,
    /// `ZWrite`.
    pub depth_write: bool,
    /// `ZTest`.
    pub depth_test: Compare,
    /// `ZClip`.
    pub depth_clip: bool,
    /// `Offset`: see [`offset`].
    pub offset: [FloatOrd; 2],
    /// `AlphaToMask`.
    pub alpha_to_mask: bool,
    /// The blending of red, green and blue.
    pub color: Blend,
    /// The blending of alpha.
    pub alpha: Blend,
    /// `ColorMask`, in Unity's bits: alpha 1, blue 2, green 4, red 8.
    pub mask: u8,
    /// The `Comp` of a `Stencil` block. Bevy has no stencil buffer, so it must always pass.
    pub stencil_test: Compare,
}

impl State {
    /// The state of a pass that sets none.
    pub const DEFAULT: Self = Self {
        enabled: true,
        cull: Cull::Back,
        depth_write: true,
        depth_test: Compare::LEqual,
        depth_clip: true,
        offset: offset(0.0, 0.0),
        alpha_to_mask: false,
        color: Blend::OFF,
        alpha: Blend::OFF,
        mask: 15,
        stencil_test: Compare::Always,
    };

    /// Whether it leaves the surface's depth for what is drawn later.
    pub(super) fn occludes(&self) -> bool {
        self.depth_write && matches!(self.depth_test, Compare::Less | Compare::LEqual)
    }
}

/// The value of `Offset slope, units`. Positive is away from the camera.
pub const fn offset(slope: f32, units: f32) -> [FloatOrd; 2] {
    [FloatOrd(slope), FloatOrd(units)]
}

/// Whether a material leaves on the pass that has these `LightMode`s.
pub fn is_enabled(disabled: &[String], light_modes: &[&str]) -> bool {
    !disabled.iter().any(|name| light_modes.iter().any(|mode| mode.eq_ignore_ascii_case(name)))
}
