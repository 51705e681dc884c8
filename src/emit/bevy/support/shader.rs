//! A converted shader, as its binding describes it.

use bevy::{asset::uuid::Uuid, prelude::*};

/// What the other modules import as `package::unity`.
pub(super) const BOUNDARY_FILE: &str = "unity.wesl";

/// All that is the same for every material of a shader.
pub struct Description {
    /// Its name in Unity.
    pub name: &'static str,
    /// Whether it computes with sRGB-encoded colours, as in a gamma project.
    pub gamma: bool,
    /// Unity's render queue.
    pub queue: i32,
    /// The size of its `Material` uniform in bytes.
    pub uniform_size: usize,
    /// The locations of the mesh attributes that it reads.
    pub attributes: &'static [u32],
    /// What the material's bind group holds beside the uniform, by binding.
    pub material: &'static [(u32, Binding)],
    /// What the frame's bind group holds beside the uniform, by binding.
    pub frame: &'static [(u32, Supplied)],
    /// Its passes, in drawing order.
    pub passes: &'static [Pass],
    /// Its WESL files.
    pub modules: &'static [Module],
}

/// One WESL file.
pub struct Module {
    /// Its name, for error messages.
    pub file: &'static str,
    /// Its text.
    pub source: &'static str,
    /// What its fragment stage does.
    pub effects: &'static [FragmentEffect],
    /// Whether its vertex stage projects positions. If not, it expects them in clip space.
    pub projects: bool,
}

/// Something that a fragment stage does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FragmentEffect {
    /// It returns a colour.
    Color,
    /// It discards pixels or writes their depth, so it must run even where no colour is wanted.
    Depth,
    /// It can fill Bevy's normal and motion vector prepasses.
    Prepass,
    /// Its colour comes from the screen, which is tonemapped already.
    Screen,
}

/// One pass.
pub struct Pass {
    /// Its index in Unity.
    pub index: u32,
    /// When it is drawn.
    pub role: Role,
    /// Of each set, the first enabled keyword applies, or else the first. `""` is no keyword.
    pub keyword_sets: &'static [&'static [&'static str]],
    /// The module for each combination of keywords, the default first.
    pub variants: &'static [(&'static [&'static str], usize)],
}

/// When a pass is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Once, with the main light.
    Main,
    /// Once for each further light.
    ForwardAdd,
    /// Into shadow maps.
    ShadowCaster,
    /// It copies the picture so far. Objects that give the same name share one copy.
    Grab(Option<&'static str>),
    /// Only by an image effect.
    OnRequest,
}

/// Something in a material's bind group.
#[derive(Clone, Copy)]
pub enum Binding {
    /// The material's texture with this name.
    Texture(&'static str, Shape, Texel),
    /// The sampler of the material's texture with this name. It wraps so, unless the image has its own.
    SamplerOf(&'static str, Wrap),
    /// A sampler whose name spells its settings.
    Sampler(Filter, [Wrap; 3]),
    /// A sampler that compares depths.
    Comparison,
    /// The material's storage buffer with this name, its stride, and whether it is written to.
    Buffer(&'static str, u64, bool),
}

/// Something in the frame's bind group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Supplied {
    /// The camera's specular environment map.
    Reflection,
    /// `_CameraDepthTexture`.
    Depth,
    /// `_CameraDepthNormalsTexture`.
    DepthNormals,
    /// `_CameraNormalsTexture`.
    Normals,
    /// The picture so far.
    Screen,
    /// A point light's falloff, or a spot light's disc.
    LightTexture,
    /// A spot light's falloff.
    SpotFalloff,
    /// A clamping sampler.
    Sampler(Filter),
}

/// The shape of a texture.
pub type Shape = bevy::render::render_resource::TextureViewDimension;

/// What a texture holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Texel {
    /// Colours, and this one while the texture is unset.
    Color(Plain),
    /// Numbers that are never decoded from sRGB, such as normals.
    Data(Plain),
    /// Signed integers.
    Int,
    /// Unsigned integers.
    Uint,
    /// Depths.
    Depth,
}

/// One of Unity's one-colour textures.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Plain {
    White,
    Black,
    Gray,
    LinearGray,
    Red,
    Bump,
}

/// Unity's filter modes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Filter {
    Point,
    Bilinear,
    Trilinear,
}

/// Unity's wrap modes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Wrap {
    Repeat,
    Clamp,
    Mirror,
}

impl Description {
    pub(super) fn id(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    pub(super) fn reads(&self, supplied: Supplied) -> bool {
        self.frame.iter().any(|(_, other)| *other == supplied)
    }

    pub(super) fn has(&self, role: Role) -> bool {
        self.passes.iter().any(|pass| pass.role == role)
    }
}

impl Module {
    /// The handle of its asset. Pipelines are specialized without a world to look one up in.
    pub(super) fn handle(&'static self) -> Handle<Shader> {
        Uuid::from_u64_pair(0x5ade_41ab_2095_1000, std::ptr::from_ref(self).addr() as u64).into()
    }

    pub(super) fn install(&'static self, app: &mut App) {
        // Bevy knows a module by its path, which must differ between folders and between trees.
        let package = module_path!().replace("::", "_");
        let path = match self.file {
            BOUNDARY_FILE => format!("embedded://{package}/{BOUNDARY_FILE}"),
            file => format!("embedded://{package}/{self:p}/{file}"),
        };
        let shader = Shader::from_wesl(self.source, path);
        let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
        shaders.insert(&self.handle(), shader).expect("a UUID is always a valid id");
    }

    pub(super) fn has(&self, effect: FragmentEffect) -> bool {
        self.effects.contains(&effect)
    }
}

impl Pass {
    /// The module for these keywords, if that combination was converted.
    pub(super) fn module(&self, enabled: impl Fn(&str) -> bool) -> Option<usize> {
        let chosen = self.keyword_sets.iter().filter_map(|set| {
            set.iter().find(|keyword| !keyword.is_empty() && enabled(keyword)).or(set.first())
        });
        let chosen: Vec<_> = chosen.copied().filter(|keyword| !keyword.is_empty()).collect();
        self.variants.iter().find(|(keywords, _)| *keywords == chosen).map(|&(_, module)| module)
    }
}
