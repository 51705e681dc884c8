//! Finds the texture, sampler or buffer behind each of a program's bindings.

use std::num::NonZero;

use rustc_hash::FxHashMap;
use wgpu::TextureSampleType;

use super::{
    Error, Filter, Result, SamplerSettings, Texture, TextureDimension, Wrap,
    builtin::{Builtin, Builtins, PLAIN_SIDE},
    gpu::Gpu,
    lighting::Shape,
    pipelines::{may_filter, used},
    step::{Purpose, Request},
    texture::clamped,
};
use crate::interface::{
    Automatic, DefaultTexture, FRAME_GROUP, Program, PropertyKind, Resource, ResourceKind,
    SamplerSource, Texel, UniformScalar, engine::EngineTexture,
};

/// The names under which an image effect finds the picture that it works on.
const BLIT_SOURCES: [&str; 2] = ["_MainTex", "_BlitTexture"];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Bound {
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
    Buffer(wgpu::Buffer),
}

/// All of a bind group but the uniform buffer, which is replaced as it grows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Group {
    pub layout: wgpu::BindGroupLayout,
    pub uniform_size: u64,
    pub resources: Vec<(u32, Bound)>,
}

impl Group {
    pub fn create(&self, gpu: &Gpu, buffer: &wgpu::Buffer) -> Result<wgpu::BindGroup> {
        let uniforms =
            wgpu::BufferBinding { buffer, offset: 0, size: NonZero::new(self.uniform_size) };
        let resources = self.resources.iter().map(|(binding, bound)| match bound {
            Bound::Texture(view) => (*binding, wgpu::BindingResource::TextureView(view)),
            Bound::Sampler(sampler) => (*binding, wgpu::BindingResource::Sampler(sampler)),
            Bound::Buffer(buffer) => (*binding, buffer.as_entire_binding()),
        });
        let entries = [(0, wgpu::BindingResource::Buffer(uniforms))].into_iter().chain(resources);
        let entries = entries.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        let entries = &entries.collect::<Vec<_>>();
        let descriptor = wgpu::BindGroupDescriptor { label: None, layout: &self.layout, entries };
        gpu.create(|device| device.create_bind_group(&descriptor))
    }
}

/// What all materials share.
#[derive(Default)]
pub(super) struct Stock {
    textures: Builtins,
    samplers: FxHashMap<(SamplerSettings, bool), wgpu::Sampler>,
}

/// The bindings of one program for one request.
pub(super) struct Binder<'a> {
    pub gpu: &'a Gpu,
    pub stock: &'a mut Stock,
    pub request: &'a Request<'a>,
    pub program: &'a Program,
}

impl Binder<'_> {
    /// The resources of one group.
    pub fn resources(&mut self, group: u32) -> Result<Vec<(u32, Bound)>> {
        let resources = used(self.request.shader.interface(), self.program);
        let resources = resources.filter(|(resource, _)| resource.group == group);
        resources.map(|(resource, _)| Ok((resource.binding, self.bind(resource)?))).collect()
    }

    /// Whether some sampler takes the nearest texel.
    pub fn is_point_filtered(&self) -> bool {
        used(self.request.shader.interface(), self.program).any(|(resource, _)| {
            matches!(&resource.kind, ResourceKind::Sampler { source, comparison: false }
                if self.settings(source, false).filter == Filter::Point)
        })
    }

    /// The offset and bits of each number in the material's uniforms that is ours to fill.
    pub fn automatic(&self) -> Vec<(usize, [u8; 4])> {
        let interface = self.request.shader.interface();
        let mut numbers = Vec::new();
        for uniform in &interface.uniforms {
            let values = match interface.automatic(&uniform.name) {
                None => continue,
                Some(Automatic::Constant(values)) => values.map(f32::from),
                Some(Automatic::TexelSize(name)) => {
                    let size = self.given(name).map_or([PLAIN_SIDE; 3], Texture::size);
                    let [width, height, _] = size.map(|side| side as f32);
                    [1.0 / width, 1.0 / height, width, height]
                }
            };
            let bits = values.map(|value| match uniform.layout.scalar {
                UniformScalar::Float => value.to_ne_bytes(),
                _ => (value as u32).to_ne_bytes(),
            });
            let offsets = (uniform.offset as usize..).step_by(4);
            numbers.extend(offsets.zip(bits).take(uniform.layout.components as usize));
        }
        numbers
    }

    fn bind(&mut self, resource: &Resource) -> Result<Bound> {
        let name = resource.name.as_str();
        Ok(match resource.kind {
            ResourceKind::Texture { dimension, texel } => {
                let texture = match self.given(name) {
                    Some(texture) => check(self.gpu, name, texture, dimension, texel)?.clone(),
                    None => {
                        let builtin = self.stand_in(resource, dimension, texel)?;
                        self.stock.textures.get(self.gpu, builtin)?
                    }
                };
                Bound::Texture(texture.0.view.clone())
            }
            ResourceKind::Sampler { ref source, comparison } => {
                let key = (self.settings(source, comparison), comparison);
                if !self.stock.samplers.contains_key(&key) {
                    self.stock.samplers.insert(key, sampler(self.gpu, key.0, comparison)?);
                }
                Bound::Sampler(self.stock.samplers[&key].clone())
            }
            ResourceKind::Buffer { stride, .. } => Bound::Buffer(self.buffer(name, stride.into())?),
        })
    }

    /// The texture that the blit, the material or the batch has under this name.
    fn given(&self, name: &str) -> Option<&Texture> {
        let Request { shader, effect, source, view, .. } = *self.request;
        let slot = shader.0.textures.iter().position(|slot| slot == name);
        // As in Unity, a property hides a global texture. The engine's own are never hidden.
        let is_global = shader.interface().property(name).is_none()
            || shader
                .interface()
                .resources
                .iter()
                .any(|it| it.name == name && it.group == FRAME_GROUP);
        (source.filter(|_| BLIT_SOURCES.contains(&name)))
            .or_else(|| effect.texture(slot?))
            .or_else(|| view.texture(name).filter(|_| is_global))
    }

    fn stand_in(
        &self,
        resource: &Resource,
        dimension: TextureDimension,
        texel: Texel,
    ) -> Result<Builtin> {
        let Request { shader, purpose, shape, view, .. } = *self.request;
        let plain = |color| Builtin::Plain(color, dimension, texel);
        if resource.group != FRAME_GROUP {
            return Ok(match shader.interface().property(&resource.name).map(|it| &it.kind) {
                Some(&PropertyKind::Texture { default, .. }) => plain(default),
                _ => plain(DefaultTexture::Gray),
            });
        }
        // The pictures of the scene do not exist yet while its depth and shadows are drawn.
        let too_early = matches!(purpose, Purpose::Depth | Purpose::Shadow);
        Ok(match EngineTexture::from_name(&resource.name) {
            Some(EngineTexture::ShadowMap | EngineTexture::Reflection) => {
                plain(DefaultTexture::Black)
            }
            Some(EngineTexture::LightTexture) if shape == Shape::Spot => Builtin::SpotCookie,
            Some(EngineTexture::LightTexture | EngineTexture::SpotFalloff) => Builtin::Falloff,
            Some(EngineTexture::ScreenShadows) if too_early || !view.has_shadows() => {
                plain(DefaultTexture::White)
            }
            _ if too_early => plain(DefaultTexture::Black),
            _ => return Err(Error::MissingTexture(resource.name.clone())),
        })
    }

    fn settings(&self, source: &SamplerSource, comparison: bool) -> SamplerSettings {
        let settings = match source {
            SamplerSource::Inline(settings) => *settings,
            SamplerSource::Texture(name) => {
                match (self.given(name), EngineTexture::from_name(name)) {
                    (Some(texture), _) => texture.0.sampler,
                    (None, Some(_)) => clamped(Filter::Bilinear),
                    (None, None) => SamplerSettings::default(),
                }
            }
        };
        match comparison || may_filter(self.request.shader.interface(), self.program, source) {
            true => settings,
            false => SamplerSettings { filter: Filter::Point, ..settings },
        }
    }

    fn buffer(&self, name: &str, stride: u64) -> Result<wgpu::Buffer> {
        let Request { shader, effect, .. } = *self.request;
        let usage = wgpu::BufferUsages::STORAGE;
        let slot = shader.0.buffers.iter().position(|slot| slot == name);
        let Some(buffer) = slot.and_then(|slot| effect.buffer(slot)) else {
            let zeroes = wgpu::BufferDescriptor {
                label: None,
                size: stride,
                usage,
                mapped_at_creation: false,
            };
            return self.gpu.create(|device| device.create_buffer(&zeroes));
        };
        if !buffer.usage().contains(usage) {
            Err(Error::value(name, "needs a buffer with the usage STORAGE"))
        } else if buffer.size() < stride {
            Err(Error::value(name, format!("needs a buffer of at least {stride} bytes")))
        } else {
            Ok(buffer.clone())
        }
    }
}

fn check<'t>(
    gpu: &Gpu,
    name: &str,
    texture: &'t Texture,
    dimension: TextureDimension,
    texel: Texel,
) -> Result<&'t Texture> {
    use TextureSampleType::{Depth, Float, Sint, Uint};
    let format = texture.wgpu().format();
    let aspect = format.has_depth_aspect().then_some(wgpu::TextureAspect::DepthOnly);
    let found = texture.0.dimension;
    let needs = match (texel, format.sample_type(aspect, Some(gpu.features))) {
        _ if found != dimension => {
            return Err(Error::value(
                name,
                format!("needs a {dimension:?} texture, not a {found:?}"),
            ));
        }
        (Texel::Float, Some(Float { filterable: true }))
        | (Texel::UnfilterableFloat, Some(Float { .. } | Depth))
        | (Texel::Depth, Some(Depth))
        | (Texel::Int, Some(Sint))
        | (Texel::Uint, Some(Uint)) => return Ok(texture),
        (Texel::Float, _) => "floats that the device can filter",
        (Texel::UnfilterableFloat, _) => "floats",
        (Texel::Depth, _) => "depths",
        (Texel::Int, _) => "signed integers",
        (Texel::Uint, _) => "unsigned integers",
    };
    Err(Error::value(name, format!("needs a texture of {needs}, not {format:?}")))
}

fn sampler(gpu: &Gpu, settings: SamplerSettings, comparison: bool) -> Result<wgpu::Sampler> {
    let [address_mode_u, address_mode_v, address_mode_w] = settings.wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
    });
    let (filter, anisotropy) = match settings.filter {
        Filter::Point => (wgpu::FilterMode::Nearest, 1),
        _ => (wgpu::FilterMode::Linear, settings.anisotropy.clamp(1, 16)),
    };
    // Mesa's software filter visits every texel under a pixel, for minutes where UVs jump.
    let is_software = gpu.device.adapter_info().device_type == wgpu::DeviceType::Cpu;
    let descriptor = wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        address_mode_w,
        mag_filter: filter,
        min_filter: filter,
        // Anisotropic filtering always blends mip levels.
        mipmap_filter: match settings.filter == Filter::Trilinear || anisotropy > 1 {
            true => wgpu::MipmapFilterMode::Linear,
            false => wgpu::MipmapFilterMode::Nearest,
        },
        compare: comparison.then_some(wgpu::CompareFunction::GreaterEqual),
        anisotropy_clamp: if is_software { 1 } else { anisotropy.into() },
        ..Default::default()
    };
    gpu.create(|device| device.create_sampler(&descriptor))
}
