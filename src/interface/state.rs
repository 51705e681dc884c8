//! Render state, in Unity's terms: `ZTest LEqual` keeps nearer pixels, whichever way depth runs.

use serde::{Deserialize, Serialize};

/// The render state of a pass. The default is Unity's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RenderState {
    /// `Cull`.
    pub cull: Setting<Cull>,
    /// `ZWrite`.
    pub depth_write: Setting<bool>,
    /// `ZTest`.
    pub depth_test: Setting<Compare>,
    /// `ZClip`.
    pub depth_clip: Setting<bool>,
    /// `Offset`: slope factor and units. Positive is away from the camera.
    pub offset: [Setting<f32>; 2],
    /// `AlphaToMask`.
    pub alpha_to_mask: Setting<bool>,
    /// Blending for each colour target, never empty. The last entry serves all further targets.
    pub targets: Vec<TargetState>,
    /// `Stencil`.
    pub stencil: Option<Stencil>,
}

impl Default for RenderState {
    fn default() -> Self {
        Self {
            cull: Cull::Back.into(),
            depth_write: true.into(),
            depth_test: Compare::LEqual.into(),
            depth_clip: true.into(),
            offset: [0.0.into(), 0.0.into()],
            alpha_to_mask: false.into(),
            targets: vec![TargetState::default()],
            stencil: None,
        }
    }
}

impl RenderState {
    /// The name in each `[_Name]`, once.
    pub fn properties(&self) -> Vec<&str> {
        let mut names = vec![
            self.cull.property(),
            self.depth_write.property(),
            self.depth_test.property(),
            self.depth_clip.property(),
            self.alpha_to_mask.property(),
        ];
        names.extend(self.offset.iter().map(Setting::property));
        for target in &self.targets {
            names.push(target.mask.property());
            for Blend { source, destination, operation } in [&target.color, &target.alpha] {
                names.extend([source.property(), destination.property(), operation.property()]);
            }
        }
        if let Some(Stencil { reference, read_mask, write_mask, front, back }) = &self.stencil {
            names.extend([reference, read_mask, write_mask].map(Setting::property));
            for StencilFace { compare, pass, fail, depth_fail } in [front, back] {
                names.push(compare.property());
                names.extend([pass, fail, depth_fail].map(Setting::property));
            }
        }
        super::slots::distinct(names.into_iter().flatten())
    }
}

/// How a pass writes to one colour target. The default replaces every channel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TargetState {
    /// The blending of red, green and blue.
    pub color: Blend,
    /// The blending of alpha.
    pub alpha: Blend,
    /// `ColorMask`, in Unity's bits: alpha 1, blue 2, green 4, red 8.
    pub mask: Setting<u8>,
}

impl Default for TargetState {
    fn default() -> Self {
        let replace = Blend::new(BlendFactor::One, BlendFactor::Zero);
        Self { color: replace.clone(), alpha: replace, mask: 15.into() }
    }
}

/// One blend equation. `Blend Off` is `One`, `Zero` and `Add`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blend {
    /// What multiplies the shader's colour.
    pub source: Setting<BlendFactor>,
    /// What multiplies the target's colour.
    pub destination: Setting<BlendFactor>,
    /// How the two combine.
    pub operation: Setting<BlendOp>,
}

impl Blend {
    /// The sum of the two weighted colours.
    pub fn new(source: BlendFactor, destination: BlendFactor) -> Self {
        Self {
            source: source.into(),
            destination: destination.into(),
            operation: BlendOp::Add.into(),
        }
    }
}

/// A `Stencil` block. The default changes nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stencil {
    /// `Ref`.
    pub reference: Setting<u8>,
    /// `ReadMask`.
    pub read_mask: Setting<u8>,
    /// `WriteMask`.
    pub write_mask: Setting<u8>,
    /// The test and operations for front faces.
    pub front: StencilFace,
    /// The test and operations for back faces.
    pub back: StencilFace,
}

impl Default for Stencil {
    fn default() -> Self {
        let face = StencilFace {
            compare: Compare::Always.into(),
            pass: StencilOp::Keep.into(),
            fail: StencilOp::Keep.into(),
            depth_fail: StencilOp::Keep.into(),
        };
        Self {
            reference: 0.into(),
            read_mask: 255.into(),
            write_mask: 255.into(),
            front: face.clone(),
            back: face,
        }
    }
}

/// The stencil test and operations for one facing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StencilFace {
    /// `Comp`.
    pub compare: Setting<Compare>,
    /// `Pass`.
    pub pass: Setting<StencilOp>,
    /// `Fail`.
    pub fail: Setting<StencilOp>,
    /// `ZFail`.
    pub depth_fail: Setting<StencilOp>,
}

/// A piece of state: written in the shader, or read from a material's number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Setting<T> {
    /// `[_Name]`, which need not be a declared property.
    Property {
        /// The number's name in Unity.
        property: String,
    },
    /// A value written in the shader.
    Fixed(T),
}

impl<T> From<T> for Setting<T> {
    fn from(value: T) -> Self {
        Self::Fixed(value)
    }
}

impl<T: StateValue> Setting<T> {
    /// The name of the number that it is read from, if it is not fixed.
    pub fn property(&self) -> Option<&str> {
        match self {
            Self::Fixed(_) => None,
            Self::Property { property } => Some(property),
        }
    }

    /// The value, given a material's numbers; `None` if the number stands for no value.
    pub fn resolve(&self, number: impl Fn(&str) -> f32) -> Option<T> {
        match self {
            Self::Fixed(value) => Some(*value),
            Self::Property { property } => T::from_number(number(property)),
        }
    }
}

/// A value of render state, which materials store as a number.
pub trait StateValue: Copy + 'static {
    /// The names that ShaderLab has for values, in the order of their numbers.
    const NAMES: &[&str] = &[];

    /// The value with this number in Unity.
    fn from_number(number: f32) -> Option<Self>;
}

impl StateValue for bool {
    const NAMES: &[&str] = &["Off", "On"];

    fn from_number(number: f32) -> Option<Self> {
        Some(number != 0.0)
    }
}

impl StateValue for u8 {
    fn from_number(number: f32) -> Option<Self> {
        Some(number as i32 as u8)
    }
}

impl StateValue for f32 {
    fn from_number(number: f32) -> Option<Self> {
        Some(number)
    }
}

macro_rules! unity_enum {
    ($(#[$doc:meta])* $name:ident { $($variant:ident),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum $name {
            $(#[doc = concat!("Unity's `", stringify!($variant), "`.")] $variant),*
        }

        impl StateValue for $name {
            const NAMES: &[&str] = &[$(stringify!($variant)),*];

            fn from_number(number: f32) -> Option<Self> {
                [$(Self::$variant),*].get(usize::try_from(number as i64).ok()?).copied()
            }
        }
    };
}

unity_enum! {
    /// Which faces are not drawn.
    Cull { Off, Front, Back }
}
unity_enum! {
    /// A depth or stencil test. `Disabled` passes always.
    Compare { Disabled, Never, Less, Equal, LEqual, Greater, NotEqual, GEqual, Always }
}
unity_enum! {
    /// A blend factor.
    BlendFactor {
        Zero, One, DstColor, SrcColor, OneMinusDstColor, SrcAlpha, OneMinusSrcColor, DstAlpha,
        OneMinusDstAlpha, SrcAlphaSaturate, OneMinusSrcAlpha
    }
}
unity_enum! {
    /// A blend operation.
    BlendOp { Add, Sub, RevSub, Min, Max }
}
unity_enum! {
    /// What a stencil test does to the stored value.
    StencilOp { Keep, Zero, Replace, IncrSat, DecrSat, Invert, IncrWrap, DecrWrap }
}
