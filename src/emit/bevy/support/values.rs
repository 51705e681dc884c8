//! What one material gives to its shader: uniforms, textures and buffers.

use bevy::{
    image::{
        ImageAddressMode, ImageFilterMode, ImageLoaderSettings, ImageSampler,
        ImageSamplerDescriptor,
    },
    prelude::*,
    render::storage::ShaderBuffer,
};

use super::{Description, Filter, Wrap};

/// The type of a uniform, with its number of components.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Slot {
    Float(usize),
    Int(usize),
    Uint(usize),
    Bool(usize),
}

/// The contents of a material's bind group.
#[derive(Clone)]
pub struct Values {
    pub(super) shader: &'static Description,
    pub(super) bytes: Vec<u8>,
    pub(super) textures: Vec<(&'static str, AssetId<Image>)>,
    pub(super) buffers: Vec<(&'static str, Handle<ShaderBuffer>)>,
    pub(super) texel_sizes: Vec<(usize, Slot, &'static str)>,
}

impl Values {
    pub(super) fn new(shader: &'static Description) -> Self {
        let bytes = vec![0; shader.uniform_size];
        Self { shader, bytes, textures: default(), buffers: default(), texel_sizes: default() }
    }

    /// Sets the uniform at this offset, from as many of the value's numbers as it holds.
    pub fn uniform(&mut self, offset: usize, slot: Slot, value: &impl Numbers) {
        let places = self.bytes[offset..].as_chunks_mut().0.iter_mut().take(slot.components());
        for (place, number) in places.zip(value.numbers(self.shader.gamma)) {
            *place = match slot {
                Slot::Float(_) => (number as f32).to_le_bytes(),
                Slot::Int(_) => (number as i32).to_le_bytes(),
                Slot::Uint(_) => (number as u32).to_le_bytes(),
                Slot::Bool(_) => u32::from(number != 0.0).to_le_bytes(),
            };
        }
    }

    /// Sets the array at this offset.
    pub fn array(&mut self, offset: usize, slot: Slot, elements: &[impl Numbers]) {
        let stride = (slot.components() * 4).next_multiple_of(16);
        for (index, element) in elements.iter().enumerate() {
            self.uniform(offset + index * stride, slot, element);
        }
    }

    /// Has the uniform at this offset follow the size of a texture.
    pub fn texel_size(&mut self, offset: usize, slot: Slot, texture: &'static str) {
        self.texel_sizes.push((offset, slot, texture));
    }

    /// Sets a texture.
    pub fn texture(&mut self, name: &'static str, image: &Option<Handle<Image>>) {
        self.textures.extend(image.as_ref().map(|image| (name, image.id())));
    }

    /// Sets a storage buffer.
    pub fn buffer(&mut self, name: &'static str, buffer: &Option<Handle<ShaderBuffer>>) {
        self.buffers.extend(buffer.as_ref().map(|buffer| (name, buffer.clone())));
    }
}

impl Slot {
    fn components(self) -> usize {
        let (Self::Float(count) | Self::Int(count) | Self::Uint(count) | Self::Bool(count)) = self;
        count
    }
}

/// A field's value as a list of numbers.
pub trait Numbers {
    /// Its numbers, in a gamma project or a linear one.
    fn numbers(&self, gamma: bool) -> impl Iterator<Item = f64>;
}

macro_rules! numbers {
    ($($type:ty),* => |$value:ident| $array:expr) => {$(
        impl Numbers for $type {
            fn numbers(&self, _gamma: bool) -> impl Iterator<Item = f64> {
                let $value = *self;
                $array.into_iter().map(f64::from)
            }
        }
    )*};
}

numbers!(f32, i32, u32, bool => |scalar| [scalar]);
numbers!(Vec2, Vec3, Vec4, IVec2, IVec3, IVec4, UVec2, UVec3, UVec4 => |vector| vector.to_array());
numbers!([bool; 2], [bool; 3], [bool; 4] => |flags| flags);
numbers!(Mat4 => |matrix| matrix.to_cols_array());

impl Numbers for Color {
    fn numbers(&self, gamma: bool) -> impl Iterator<Item = f64> {
        let channels = if gamma { self.to_srgba().to_vec4() } else { self.to_linear().to_vec4() };
        channels.to_array().into_iter().map(f64::from)
    }
}

/// The first of a field's numbers, as render state reads it.
pub fn number(value: &impl Numbers) -> f32 {
    value.numbers(true).next().unwrap_or(0.0) as f32
}

/// A `[Gamma]` property of a linear project, whose first three numbers are decoded as a colour's are.
pub struct Decoded<T>(pub T);

impl<T: Numbers> Numbers for Decoded<T> {
    fn numbers(&self, gamma: bool) -> impl Iterator<Item = f64> {
        self.0.numbers(gamma).enumerate().map(|(index, number)| match index {
            3.. => number,
            _ if number >= 1.0 => number.powf(2.2),
            _ if number < 0.0 => number / 12.92,
            _ => Srgba::gamma_function(number as f32).into(),
        })
    }
}

/// Loads a `.mat` file's texture with the settings of its `.meta` file.
pub fn load(
    assets: &AssetServer,
    path: &'static str,
    is_srgb: bool,
    filter: Filter,
    wrap: [Wrap; 3],
) -> Option<Handle<Image>> {
    let settings = move |settings: &mut ImageLoaderSettings| {
        settings.is_srgb = is_srgb;
        settings.sampler = ImageSampler::Descriptor(sampler(filter, wrap));
    };
    // As a `Path`, a `#` in the name starts no label.
    let path = bevy::asset::AssetPath::from_path(std::path::Path::new(path));
    Some(assets.load_builder().with_settings(settings).load(path))
}

pub(super) fn sampler(filter: Filter, wrap: [Wrap; 3]) -> ImageSamplerDescriptor {
    let mode = |smooth| if smooth { ImageFilterMode::Linear } else { ImageFilterMode::Nearest };
    let texels = mode(filter != Filter::Point);
    let mipmap_filter = mode(filter == Filter::Trilinear);
    let filtered = ImageSamplerDescriptor {
        mag_filter: texels,
        min_filter: texels,
        mipmap_filter,
        ..default()
    };
    wrapped(filtered, wrap)
}

pub(super) fn wrapped(sampler: ImageSamplerDescriptor, wrap: [Wrap; 3]) -> ImageSamplerDescriptor {
    let [address_mode_u, address_mode_v, address_mode_w] = wrap.map(|wrap| match wrap {
        Wrap::Repeat => ImageAddressMode::Repeat,
        Wrap::Clamp => ImageAddressMode::ClampToEdge,
        Wrap::Mirror => ImageAddressMode::MirrorRepeat,
    });
    ImageSamplerDescriptor { address_mode_u, address_mode_v, address_mode_w, ..sampler }
}
