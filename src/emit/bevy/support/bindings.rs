//! The two bind groups of a converted shader: the material's and the frame's.

use bevy::{
    ecs::system::SystemParam,
    image::{ImageCompareFunction, ImageFilterMode, ImageSamplerDescriptor},
    prelude::*,
    render::{
        render_asset::RenderAssets,
        render_resource::{binding_types as types, *},
        storage::GpuShaderBuffer,
        texture::GpuImage,
    },
};

use super::{
    Binding, Description, Filter, Plain, Shape, Supplied, Texel, Values, Wrap,
    layout::Frame,
    stock::{self, Builtin, PLAIN_SIDE, PointFiltered, Stock},
    values::{sampler, wrapped},
    views::{Host, View},
};

/// The first of the bindings that `unity.wesl` declares, in either group.
const HOST: u32 = 200;
/// The textures in which an image effect expects the camera's picture.
const EFFECT_SOURCES: [&str; 2] = ["_MainTex", "_BlitTexture"];

/// What a material's bind group is made from.
#[derive(SystemParam)]
pub struct Sources<'w> {
    stock: Res<'w, Stock>,
    point_filtered: Res<'w, PointFiltered>,
    images: Res<'w, RenderAssets<GpuImage>>,
    buffers: Res<'w, RenderAssets<GpuShaderBuffer>>,
    default_sampler: Res<'w, DefaultImageSampler>,
    default_settings: Res<'w, DefaultImageSamplerDescriptor>,
}

/// The layout of a material's bind group.
pub fn material_layout(shader: &Description) -> Vec<BindGroupLayoutEntry> {
    let entries = shader.material.iter().map(|&(index, binding)| {
        let entry = match binding {
            Binding::Texture(_, shape, texel) => texture_entry(shape, texel),
            Binding::Buffer(_, _, false) => types::storage_buffer_read_only_sized(false, None),
            Binding::Buffer(_, _, true) => {
                types::storage_buffer_sized(false, None).visibility(ShaderStages::FRAGMENT)
            }
            sampler => types::sampler(sampler_type(sampler)),
        };
        (index, entry)
    });
    let uniforms = [0, HOST].map(|index| (index, types::uniform_buffer_sized(false, None)));
    build(entries.chain(uniforms))
}

/// The contents of a material's bind group. An image effect also has the screen, and its size.
pub fn material_bindings(
    mut values: Values,
    sources: &Sources,
    screen: Option<(&TextureView, UVec2)>,
) -> Result<Vec<(u32, UnpreparedBindingResource)>, AsBindGroupError> {
    let Sources { stock, default_settings, .. } = sources;
    let shader = values.shader;
    let textures = std::mem::take(&mut values.textures);
    let image = |name: &str| match textures.iter().find(|(slot, _)| *slot == name) {
        Some(&(_, id)) => {
            Ok(Some((id, sources.images.get(id).ok_or(AsBindGroupError::RetryNextUpdate)?)))
        }
        None => Ok(None),
    };
    let screen_in = |name: &str| screen.filter(|_| EFFECT_SOURCES.contains(&name));

    let mut bindings = Vec::new();
    let mut has_point_filter = false;
    for &(index, binding) in shader.material {
        let sampled = |sampler| UnpreparedBindingResource::Sampler(sampler_type(binding), sampler);
        let resource = match binding {
            Binding::Texture(name, shape, texel) => {
                let is_raw = shader.gamma || matches!(texel, Texel::Data(_));
                // Binding it would be a validation error, which ends the game.
                let fitting = image(name)?.filter(|(_, image)| {
                    let found = shape_of(image);
                    if found != shape {
                        error!(
                            "`{name}` of `{}` takes a {shape:?} image, not {found:?}",
                            shader.name
                        );
                    }
                    found == shape
                });
                let view = match (fitting, screen_in(name)) {
                    (Some((id, image)), _) if is_raw => stock.undecoded(id, image),
                    (Some((_, image)), _) => image.texture_view.clone(),
                    (None, Some((screen, _))) if shape == Shape::D2 => screen.clone(),
                    _ if is_raw && texel == Texel::Color(Plain::Gray) => {
                        stock.plain(shape, Plain::LinearGray)
                    }
                    _ => stock.texture(Builtin::Plain(shape, texel)),
                };
                UnpreparedBindingResource::TextureView(shape, view)
            }
            Binding::SamplerOf(name, wrap) => sampled(match image(name)? {
                Some((id, image)) if image.sampler.id() != sources.default_sampler.id() => {
                    has_point_filter |= sources.point_filtered.0.contains(&id);
                    image.sampler.clone()
                }
                Some((_, image)) => {
                    let is_target =
                        image.texture_descriptor.usage.contains(TextureUsages::RENDER_ATTACHMENT);
                    let wrap = if is_target { Wrap::Clamp } else { wrap };
                    has_point_filter |= default_settings.0.mag_filter == ImageFilterMode::Nearest;
                    stock.sampler(wrapped(default_settings.0.clone(), [wrap; 3]))
                }
                None => stock.sampler(sampler(Filter::Bilinear, [Wrap::Clamp; 3])),
            }),
            Binding::Sampler(filter, wrap) => {
                has_point_filter |= filter == Filter::Point;
                sampled(stock.sampler(sampler(filter, wrap)))
            }
            Binding::Comparison => sampled(stock.sampler(ImageSamplerDescriptor {
                compare: Some(ImageCompareFunction::GreaterEqual),
                ..sampler(Filter::Bilinear, [Wrap::Clamp; 3])
            })),
            Binding::Buffer(name, stride, _) => {
                match values.buffers.iter().find(|(slot, _)| *slot == name) {
                    Some((_, handle)) => {
                        sources.buffers.get(handle).ok_or(AsBindGroupError::RetryNextUpdate)?;
                        UnpreparedBindingResource::ShaderBuffer(handle.clone())
                    }
                    None => {
                        let zeros = vec![0; stride.max(16) as usize];
                        let buffer = stock::buffer(&stock.device, BufferUsages::STORAGE, &zeros);
                        UnpreparedBindingResource::Buffer(buffer)
                    }
                }
            }
        };
        bindings.push((index, resource));
    }

    for (offset, slot, name) in std::mem::take(&mut values.texel_sizes) {
        let size = image(name)?
            .map(|(_, image)| image.size_2d())
            .or(screen_in(name).map(|(_, size)| size));
        let size = size.unwrap_or(UVec2::splat(PLAIN_SIDE)).as_vec2();
        values.uniform(offset, slot, &Vec4::from((size.recip(), size)));
    }
    let host = stock::floats(&[f32::from(has_point_filter), 0.0, 0.0, 0.0]);
    for (index, bytes) in [(0, &values.bytes), (HOST, &host)] {
        let buffer = stock::buffer(&stock.device, BufferUsages::UNIFORM, bytes);
        bindings.push((index, UnpreparedBindingResource::Buffer(buffer)));
    }
    Ok(bindings)
}

fn shape_of(image: &GpuImage) -> Shape {
    let TextureDescriptor { dimension, size, .. } = image.texture_descriptor;
    let chosen = image.texture_view_descriptor.as_ref().and_then(|view| view.dimension);
    chosen.unwrap_or(match (dimension, size.depth_or_array_layers) {
        (TextureDimension::D1, _) => Shape::D1,
        (TextureDimension::D2, 1) => Shape::D2,
        (TextureDimension::D2, _) => Shape::D2Array,
        (TextureDimension::D3, _) => Shape::D3,
    })
}

pub(super) fn frame_layout(shader: &Description) -> BindGroupLayoutDescriptor {
    let entries = shader.frame.iter().copied().chain(host_resources()).map(|(index, supplied)| {
        let entry = match supplied {
            Supplied::Sampler(filter) => {
                types::sampler(sampler_type(Binding::Sampler(filter, [Wrap::Clamp; 3])))
            }
            Supplied::Depth => types::texture_2d(TextureSampleType::Float { filterable: false }),
            Supplied::Reflection => texture_entry(Shape::Cube, Texel::Color(Plain::Black)),
            _ => texture_entry(Shape::D2, Texel::Color(Plain::Black)),
        };
        (index, entry)
    });
    let uniforms =
        [(0, types::uniform_buffer::<Frame>(true)), (HOST, types::uniform_buffer::<Host>(false))];
    BindGroupLayoutDescriptor::new("unity_frame", &build(entries.chain(uniforms)))
}

pub(super) fn frame_group(
    shader: &Description,
    view: &View,
    buffer: &Buffer,
    is_spot: bool,
    stock: &Stock,
    cache: &PipelineCache,
) -> BindGroup {
    let resources =
        shader.frame.iter().copied().chain(host_resources()).map(|(index, supplied)| {
            let texture = match supplied {
                Supplied::Sampler(filter) => {
                    let sampler = stock.sampler(sampler(filter, [Wrap::Clamp; 3]));
                    return (
                        index,
                        OwnedBindingResource::Sampler(SamplerBindingType::Filtering, sampler),
                    );
                }
                Supplied::Reflection => match &view.environment {
                    Some([diffuse, _]) if index > HOST => diffuse.clone(),
                    Some([_, specular]) => specular.clone(),
                    None => stock.plain(Shape::Cube, Plain::White),
                },
                Supplied::LightTexture if is_spot => stock.texture(Builtin::SpotDisc),
                Supplied::LightTexture | Supplied::SpotFalloff => stock.texture(Builtin::Falloff),
                picture => view
                    .picture(picture)
                    .cloned()
                    .unwrap_or_else(|| stock.plain(Shape::D2, Plain::Black)),
            };
            (index, OwnedBindingResource::TextureView(Shape::D2, texture))
        });
    let resources: Vec<_> = resources.collect();
    let uniforms = [(0, 0, Frame::min_size()), (HOST, view.host_offset, Host::min_size())];
    let uniforms = uniforms.map(|(index, offset, size)| {
        (
            index,
            BindingResource::Buffer(BufferBinding {
                buffer,
                offset: offset.into(),
                size: Some(size),
            }),
        )
    });
    let entries =
        resources.iter().map(|(index, resource)| (*index, resource.get_binding())).chain(uniforms);
    let entries: Vec<_> =
        entries.map(|(binding, resource)| BindGroupEntry { binding, resource }).collect();
    stock.device.create_bind_group(
        "unity_frame",
        &cache.get_bind_group_layout(&frame_layout(shader)),
        &entries,
    )
}

/// The diffuse environment map, which stands in for Unity's spherical harmonics.
fn host_resources() -> [(u32, Supplied); 2] {
    [(HOST + 1, Supplied::Reflection), (HOST + 2, Supplied::Sampler(Filter::Bilinear))]
}

fn build(
    entries: impl Iterator<Item = (u32, BindGroupLayoutEntryBuilder)>,
) -> Vec<BindGroupLayoutEntry> {
    entries.map(|(index, entry)| entry.build(index, ShaderStages::VERTEX_FRAGMENT)).collect()
}

fn texture_entry(view_dimension: Shape, texel: Texel) -> BindGroupLayoutEntryBuilder {
    let sample_type = match texel {
        Texel::Color(_) | Texel::Data(_) => TextureSampleType::Float { filterable: true },
        Texel::Int => TextureSampleType::Sint,
        Texel::Uint => TextureSampleType::Uint,
        Texel::Depth => TextureSampleType::Depth,
    };
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
        .into_bind_group_layout_entry_builder()
}

fn sampler_type(binding: Binding) -> SamplerBindingType {
    match binding {
        Binding::Comparison => SamplerBindingType::Comparison,
        Binding::Sampler(Filter::Point, _) => SamplerBindingType::NonFiltering,
        _ => SamplerBindingType::Filtering,
    }
}
