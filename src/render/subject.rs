//! Guesses what a shader is for. Unity does not record it, so its state, inputs and name must tell.

use heck::ToSnakeCase;

use super::Shape;
use crate::interface::{
    BlendFactor, Compare, Interface, Pass, PropertyKind, Role, Setting, StateValue,
    TextureDimension, VertexAttribute, engine::EngineTexture, state_default,
};

/// What a shader is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    /// The surface of a solid thing.
    Surface,
    /// Water or ground.
    Ground,
    /// A picture that is computed from places on the ground.
    Map,
    /// A sprite or a piece of user interface.
    Sprite,
    /// One particle.
    Particle,
    /// A picture that is computed from UVs or positions alone.
    Artwork,
    /// The sky.
    Sky,
    /// An effect on the whole picture.
    ImageEffect,
}

/// The words of a name, in lower case.
pub(super) struct Words(String);

impl Words {
    pub fn of(name: &str) -> Self {
        Self(format!("_{}_", name.replace(|c: char| c.is_ascii_digit(), "_").to_snake_case()))
    }

    /// Whether some word has one of these starts, given with spaces between. A final `_` asks for
    /// the whole word.
    pub fn any(&self, starts: &str) -> bool {
        starts.split(' ').any(|start| self.0.contains(&format!("_{start}")))
    }
}

impl Subject {
    pub fn of(interface: &Interface, modules: &[String]) -> Self {
        let mentions = |text: &str| modules.iter().any(|wgsl| wgsl.contains(text));
        let reads = |attribute| reads_attribute(interface, attribute);
        let is_drawn = visible_passes(interface).next().is_some();
        let is_plain = !(reads(VertexAttribute::Normal)
            || reads(VertexAttribute::Uv(0))
            || reads_scene(interface));
        let name = Words::of(&interface.name);
        let tag = |name, value| interface.has_tag(name, value);
        let per_renderer = interface
            .property("_MainTex")
            .is_some_and(|texture| texture.attribute("PerRendererData").is_some());

        if tag("previewtype", "skybox") || (name.any("sky") && interface.queue < 2000) {
            Self::Sky
        } else if tag("previewtype", "fullscreen")
            || is_image_effect(interface, &name, mentions("fn vert_img("))
        {
            Self::ImageEffect
        } else if name.any("particle") {
            Self::Particle
        } else if per_renderer
            || tag("canusespriteatlas", "true")
            || tag("previewtype", "plane")
            || name.any("sprite ui_ gui_ billboard text_ font_")
        {
            Self::Sprite
        } else if name.any("water_ ocean_ sea_ river_ lake_ terrain_") {
            Self::Ground
        } else if (is_drawn && !reads(VertexAttribute::Position))
            || (is_plain && mentions(".screen_params"))
        {
            // It makes its own corners, or paints by the pixel's place on the screen.
            Self::Artwork
        } else if is_plain && mentions(".xz") {
            Self::Map
        } else if is_artwork(interface) {
            Self::Artwork
        } else {
            Self::Surface
        }
    }

    pub fn shape(self) -> Shape {
        match self {
            Self::Surface | Self::Sky | Self::ImageEffect => Shape::Sphere,
            Self::Ground | Self::Map => Shape::Plane,
            Self::Sprite | Self::Particle | Self::Artwork => Shape::Quad,
        }
    }
}

/// Whether a shader is about vertex colours, which would show nothing if they were all white.
pub(super) fn wants_vertex_colors(interface: &Interface) -> bool {
    Words::of(&interface.name).any("vertex_col vertex_paint vert_col")
        && reads_attribute(interface, VertexAttribute::Color)
}

/// The passes that put colour on the screen unasked.
pub(super) fn visible_passes(interface: &Interface) -> impl Iterator<Item = &Pass> {
    interface.passes.iter().filter(|pass| matches!(pass.role, Role::Always | Role::ForwardBase))
}

/// A piece of render state at the properties' defaults.
pub(super) fn default_state<T: StateValue>(interface: &Interface, state: &Setting<T>) -> Option<T> {
    state.resolve(|name| state_default(&interface.properties, name))
}

/// Whether the shader shows what lies behind it.
pub(super) fn is_see_through(interface: &Interface) -> bool {
    reads_scene(interface)
        || visible_passes(interface).next().is_some_and(|pass| blends(interface, pass))
}

fn reads_scene(interface: &Interface) -> bool {
    grabs(interface) || interface.reads(EngineTexture::CameraOpaque) || reads_depth(interface)
}

fn grabs(interface: &Interface) -> bool {
    interface.passes.iter().any(|pass| matches!(pass.role, Role::Grab(_)))
}

pub(super) fn reads_depth(interface: &Interface) -> bool {
    [EngineTexture::CameraDepth, EngineTexture::CameraDepthNormals, EngineTexture::CameraNormals]
        .into_iter()
        .any(|texture| interface.reads(texture))
}

pub(super) fn uses(interface: &Interface, texture: &str) -> bool {
    interface.resources.iter().any(|resource| resource.name == texture)
}

fn blends(interface: &Interface, pass: &Pass) -> bool {
    pass.state.targets.first().is_some_and(|target| {
        default_state(interface, &target.color.destination) != Some(BlendFactor::Zero)
            || default_state(interface, &target.color.source) == Some(BlendFactor::DstColor)
    })
}

fn reads_attribute(interface: &Interface, attribute: VertexAttribute) -> bool {
    let variants = visible_passes(interface).filter_map(|pass| pass.variants.first());
    variants
        .filter_map(|variant| interface.programs.get(variant.program))
        .any(|program| program.attributes.contains(&attribute))
}

fn is_image_effect(interface: &Interface, name: &Words, uses_vert_img: bool) -> bool {
    if uses(interface, "_BlitTexture") {
        return true;
    }
    if grabs(interface) || reads_attribute(interface, VertexAttribute::Normal) {
        return false;
    }
    let ignores_depth = visible_passes(interface).next().is_some()
        && visible_passes(interface).all(|pass| {
            matches!(pass.state.depth_test, Setting::Fixed(Compare::Always | Compare::Disabled))
        });
    let opaque = visible_passes(interface).any(|pass| !blends(interface, pass));
    let reads_uv = reads_attribute(interface, VertexAttribute::Uv(0));
    let reads_source = uses(interface, "_MainTex");
    let reads_screen = reads_source || reads_depth(interface);
    let has_uniform = |name: &str| interface.uniforms.iter().any(|uniform| uniform.name == name);
    let written_for_screens = has_uniform("_MainTex_TexelSize") || uses_vert_img;
    let named_so = name.any("post image_effect full_screen fullscreen blit hidden_");

    (ignores_depth && opaque && (reads_screen || (interface.queue <= 2000 && reads_uv)))
        || (reads_screen && named_so && !reads_attribute(interface, VertexAttribute::Color))
        || (reads_source && written_for_screens && opaque && interface.queue <= 2000)
}

fn is_artwork(interface: &Interface) -> bool {
    let has_picture = interface.properties.iter().any(|property| {
        matches!(property.kind, PropertyKind::Texture { dimension: TextureDimension::D2, .. })
            && uses(interface, &property.name)
    });
    reads_attribute(interface, VertexAttribute::Uv(0))
        && !reads_attribute(interface, VertexAttribute::Normal)
        && !(has_picture || reads_scene(interface))
}
