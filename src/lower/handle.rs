//! Textures, samplers and buffers as values.
//!
//! HLSL lets variables, structs and results hold them, as long as the compiler can tell which one
//! is meant. WGSL does not. So each such value has slots here, which say what it holds for now.

use std::rc::Rc;

use super::{Lowered, Lowerer};
use crate::{
    interface::{
        FRAME_GROUP, Filter, MATERIAL_GROUP, ResourceKind, SamplerSettings, SamplerSource, Texel,
        Wrap, engine::EngineTexture,
    },
    ir::{self, Expr, LocalId, Op, ResourceId, Texture, Type},
    source::Diagnostic,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Handle {
    Texture(Rc<str>, Texture),
    Sampler { name: Rc<str>, source: SamplerSource, comparison: bool },
    Buffer(Rc<str>, Type),
    Parameter(LocalId, Type),
}

pub(super) struct Slot {
    pub handle: Option<Handle>,
    /// The statement depth of its variable; `None` for a global's, which cannot be assigned.
    depth: Option<usize>,
}

impl Handle {
    pub fn ty(&self) -> Type {
        match *self {
            Self::Texture(_, texture) => Type::Texture(texture),
            Self::Sampler { comparison, .. } => Type::Sampler { comparison },
            Self::Buffer(_, ty) | Self::Parameter(_, ty) => ty,
        }
    }

    /// The type of a texture or sampler in WGSL, where every read gives four components.
    pub fn stored_type(&self) -> Type {
        match self.ty() {
            Type::Texture(texture) => Type::Texture(Texture { width: 4, ..texture }),
            other => other,
        }
    }

    /// The sampler that has a texture's own settings.
    pub fn sampler_of(texture: &str) -> Self {
        Self::Sampler {
            name: format!("sampler{texture}").into(),
            source: SamplerSource::Texture(texture.into()),
            comparison: false,
        }
    }
}

impl Lowerer<'_, '_> {
    /// A value of a type with handles. Other values are just their data.
    pub(super) fn bundle(
        &mut self,
        ty: Type,
        handles: Vec<Option<Handle>>,
        data: Option<Expr>,
        assignable: bool,
    ) -> Expr {
        match data {
            Some(data) if handles.is_empty() => data,
            _ => {
                let first = self.body.slots.len();
                let depth = assignable.then_some(self.body.statement_depth);
                self.body.slots.extend(handles.into_iter().map(|handle| Slot { handle, depth }));
                Expr::new(Op::Bundle(first), ty, Vec::from_iter(data))
            }
        }
    }

    /// What a value holds for now, and its data.
    pub(super) fn unbundle(&self, mut value: Expr) -> (Vec<Option<Handle>>, Option<Expr>) {
        let count = self.out.module.size(value.ty).handles;
        match value.op {
            Op::Bundle(first) => (
                self.body.slots[first..first + count]
                    .iter()
                    .map(|slot| slot.handle.clone())
                    .collect(),
                value.args.pop(),
            ),
            _ => (vec![None; count], self.out.module.has_data(value.ty).then_some(value)),
        }
    }

    /// The handles of a texture, sampler or buffer that is about to be used.
    pub(super) fn handles(&mut self, value: Expr) -> Lowered<Vec<Handle>> {
        match self.unbundle(value).0.into_iter().collect() {
            Some(handles) => Ok(handles),
            None => self
                .fail("this texture, sampler or buffer is used before anything is assigned to it"),
        }
    }

    pub(super) fn assign_handles(
        &mut self,
        first: usize,
        handles: Vec<Option<Handle>>,
    ) -> Lowered<()> {
        let depth = self.body.statement_depth;
        for (index, handle) in (first..).zip(handles) {
            let slot = &mut self.body.slots[index];
            let is_certain = slot.depth.is_some_and(|own| own == depth || slot.handle.is_none());
            if slot.handle != handle && !is_certain {
                return Err(self.undecided_handle());
            }
            slot.handle = handle;
        }
        Ok(())
    }

    pub(super) fn undecided_handle(&mut self) -> super::Reported {
        let error = Diagnostic::error(
            "which texture, sampler or buffer this is must be known when the shader is compiled",
        );
        self.report(error.help("read each of them, and choose between the results"))
    }

    /// The handles of a uniform of this type.
    pub(super) fn uniform_handles(
        &mut self,
        name: &Rc<str>,
        ty: Type,
    ) -> Lowered<Vec<Option<Handle>>> {
        let texture = |texture: Texture| {
            let is_depth = self.engine_texture(name, texture) == Some(EngineTexture::CameraDepth);
            let texel = match EngineTexture::from_name(name) {
                // Also where only its size is read.
                Some(EngineTexture::ShadowMap) => Texel::Depth,
                _ if is_depth => Texel::UnfilterableFloat,
                _ => texture.texel,
            };
            Some(Handle::Texture(name.clone(), Texture { texel, ..texture }))
        };
        Ok(match ty {
            Type::Texture(declared) => vec![texture(declared)],
            Type::Combined(declared) => vec![texture(declared), Some(Handle::sampler_of(name))],
            Type::Sampler { comparison } => vec![Some(Handle::Sampler {
                name: name.clone(),
                source: self.sampler_source(name),
                comparison,
            })],
            Type::Buffer { .. } => vec![Some(Handle::Buffer(name.clone(), ty))],
            _ => {
                let error = Diagnostic::error(format!(
                    "`{name}` holds textures in an array or struct, which Unity cannot set"
                ));
                return Err(self.report(error.help("declare each texture by itself")));
            }
        })
    }

    /// The handle as WGSL code names it.
    pub(super) fn resource(&mut self, handle: &Handle) -> Expr {
        let (name, kind, ty) = match handle {
            Handle::Parameter(id, ty) => return Expr::leaf(Op::Local(*id), *ty),
            Handle::Texture(name, Texture { dimension, texel, .. }) => (
                name,
                ResourceKind::Texture { dimension: *dimension, texel: *texel },
                handle.stored_type(),
            ),
            Handle::Sampler { name, source, comparison } => (
                name,
                ResourceKind::Sampler { source: source.clone(), comparison: *comparison },
                handle.ty(),
            ),
            Handle::Buffer(name, ty) => (name, self.buffer_kind(*ty), self.stored_buffer(*ty)),
        };
        let group = if self.is_from_engine(handle) { FRAME_GROUP } else { MATERIAL_GROUP };
        let id = ir::intern(
            &mut self.out.module.resources,
            ir::Resource { name: name.clone(), group, kind, ty },
        );
        Expr::leaf(Op::Resource(ResourceId(id)), ty)
    }

    /// WGSL cannot pass a buffer, and a host may need to rewrite the reads of its own textures.
    pub(super) fn can_be_parameter(&self, handle: &Handle) -> bool {
        !matches!(handle, Handle::Buffer(..)) && !self.is_from_engine(handle)
    }

    fn is_from_engine(&self, handle: &Handle) -> bool {
        match handle {
            Handle::Texture(name, texture) => {
                self.engine_texture(name, *texture).is_some() || self.is_grab_texture(name)
            }
            Handle::Sampler { source: SamplerSource::Texture(texture), .. } => {
                self.is_grab_texture(texture)
                    || EngineTexture::from_name(texture).is_some() && !self.is_property(texture)
            }
            _ => false,
        }
    }

    pub(super) fn is_property(&self, name: &str) -> bool {
        self.context.properties.iter().any(|property| property.name == name)
    }

    fn is_grab_texture(&self, name: &str) -> bool {
        self.context.grab_textures.contains(&name)
    }

    fn engine_texture(&self, name: &str, declared: Texture) -> Option<EngineTexture> {
        EngineTexture::from_name(name).filter(|engine| {
            let (dimension, texel) = engine.format();
            let is_depth = |texel| texel == Texel::Depth;
            dimension == declared.dimension
                && is_depth(texel) == is_depth(declared.texel)
                && !self.is_property(name)
        })
    }

    fn sampler_source(&self, name: &str) -> SamplerSource {
        let rest = name.strip_prefix("sampler").unwrap_or(name);
        let is_declared = |texture: &&str| {
            *texture != name
                && (self.unit.named(texture).next().is_some() || self.is_property(texture))
        };
        match [rest, rest.trim_start_matches('_')].into_iter().find(is_declared) {
            Some(texture) => SamplerSource::Texture(texture.into()),
            None => inline_sampler(name)
                .map_or_else(|| SamplerSource::Texture(rest.into()), SamplerSource::Inline),
        }
    }
}

/// The settings that a name such as `sampler_linear_clampU_repeatV_aniso4` spells.
fn inline_sampler(name: &str) -> Option<SamplerSettings> {
    let name = name.to_ascii_lowercase();
    let filters =
        [("point", Filter::Point), ("trilinear", Filter::Trilinear), ("linear", Filter::Bilinear)];
    let (_, filter) = filters.into_iter().find(|(word, _)| name.contains(word))?;
    let mut settings = SamplerSettings { filter, ..SamplerSettings::default() };
    let mut for_one_axis = Vec::new();
    for (word, wrap) in [("repeat", Wrap::Repeat), ("clamp", Wrap::Clamp), ("mirror", Wrap::Mirror)]
    {
        for (start, _) in name.match_indices(word) {
            let rest = name[start + word.len()..].trim_start_matches("once");
            let axes: Vec<usize> = rest.chars().map_while(|letter| "uvw".find(letter)).collect();
            if axes.is_empty() {
                settings.wrap = [wrap; 3];
            }
            for_one_axis.extend(axes.into_iter().map(|axis| (axis, wrap)));
        }
    }
    for (axis, wrap) in for_one_axis {
        settings.wrap[axis] = wrap;
    }
    if let Some((_, rest)) = name.split_once("aniso") {
        settings.anisotropy =
            rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().unwrap_or(0);
    }
    Some(settings)
}
