//! What a material gives to a draw, and the pieces that generated bindings are made of.

use super::{Error, Result, Shader, Texture};
use crate::interface::Role;

/// A shader with values for its properties: a generated binding or a [`Material`](super::Material).
///
/// A draw copies the values, so each object can have its own.
pub trait Effect {
    /// The shader.
    fn shader(&self) -> Result<&Shader>;

    /// Writes the uniforms as the shader sees them, with colours decoded in linear space.
    ///
    /// `bytes` is as long as [`uniform_size`](crate::interface::Interface::uniform_size). It is
    /// neither zeroed nor aligned.
    fn write_uniforms(&self, bytes: &mut [u8]);

    /// The texture for one of the [`texture_slots`](crate::interface::Interface::texture_slots),
    /// or `None` for Unity's default.
    fn texture(&self, _slot: usize) -> Option<&Texture> {
        None
    }

    /// The buffer for one of the [`buffer_slots`](crate::interface::Interface::buffer_slots), or
    /// `None` for zeroes.
    fn buffer(&self, _slot: usize) -> Option<&wgpu::Buffer> {
        None
    }

    /// Whether one of the [`keywords`](crate::interface::Interface::keywords) is enabled.
    fn keyword(&self, _index: usize) -> bool {
        false
    }

    /// The render queue, where it is not the shader's.
    fn queue(&self) -> Option<i32> {
        None
    }

    /// The `LightMode`s of passes to leave out.
    fn disabled_passes(&self) -> &[String] {
        &[]
    }
}

/// Whether a role is one of those that these `LightMode`s name.
#[inline]
pub(super) fn is_among(role: &Role, light_modes: &[String]) -> bool {
    let is_named = |own: &&str| light_modes.iter().any(|it| it.eq_ignore_ascii_case(own));
    // Listing a role's own names allocates.
    !light_modes.is_empty() && role.light_modes().iter().any(is_named)
}

/// A texture property: the texture, with its tiling and offset.
#[derive(Clone, Debug, PartialEq)]
pub struct TextureSlot {
    /// The texture, or `None` for the default that the property names.
    pub texture: Option<Texture>,
    /// How often it repeats along u and v.
    pub tiling: [f32; 2],
    /// What is added to u and v after tiling. As in Unity, v runs upward.
    pub offset: [f32; 2],
}

impl TextureSlot {
    /// The value of the texture's `_ST` uniform.
    pub fn st(&self) -> [f32; 4] {
        [self.tiling[0], self.tiling[1], self.offset[0], self.offset[1]]
    }

    /// Sets tiling and offset from a value for the `_ST` uniform called `name`.
    pub fn set_st(&mut self, name: &str, value: Value) -> Result<()> {
        let mut st = [self.tiling, self.offset];
        value.assign(name, &mut st)?;
        [self.tiling, self.offset] = st;
        Ok(())
    }
}

impl Default for TextureSlot {
    fn default() -> Self {
        Self { texture: None, tiling: [1.0; 2], offset: [0.0; 2] }
    }
}

impl From<Texture> for TextureSlot {
    fn from(texture: Texture) -> Self {
        Self { texture: Some(texture), ..Self::default() }
    }
}

impl From<&Texture> for TextureSlot {
    fn from(texture: &Texture) -> Self {
        texture.clone().into()
    }
}

/// What a property can be set to by name.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A number, vector, colour, matrix (by columns) or array, flattened.
    Numbers(Vec<f64>),
    /// A texture.
    Texture(Texture),
    /// A storage buffer.
    Buffer(wgpu::Buffer),
}

impl Value {
    /// Stores it in the field for the property `name`. Too few numbers set only the first ones.
    pub fn assign(self, name: &str, field: &mut impl Field) -> Result<()> {
        field.assign(name, self)
    }

    /// Stores the one of `options` that its number counts to, for a `[KeywordEnum]` property.
    pub fn choose<T: Copy>(self, name: &str, field: &mut T, options: &[T]) -> Result<()> {
        let Some(&number) = self.numbers(name, 1)?.first() else { return Ok(()) };
        let option = options.get(number as usize).filter(|_| number >= 0.0);
        let last = options.len().saturating_sub(1);
        let problem =
            || Error::value(name, format!("takes a number from 0 to {last}, not {number}"));
        *field = *option.ok_or_else(problem)?;
        Ok(())
    }

    /// Its numbers, of which the property `name` holds up to `capacity`.
    pub(super) fn numbers(self, name: &str, capacity: usize) -> Result<Vec<f64>> {
        match self {
            Self::Numbers(numbers) if numbers.len() <= capacity => Ok(numbers),
            Self::Numbers(numbers) => {
                let plural = if capacity == 1 { "" } else { "s" };
                let given = numbers.len();
                Err(Error::value(name, format!("holds {capacity} number{plural}, not {given}")))
            }
            _ => Err(Error::value(name, "takes numbers")),
        }
    }
}

impl<T: Numbers> From<T> for Value {
    fn from(value: T) -> Self {
        Self::Numbers((0..T::COUNT).map(|index| value.number(index)).collect())
    }
}

impl From<&[f32]> for Value {
    fn from(numbers: &[f32]) -> Self {
        Self::Numbers(numbers.iter().copied().map(f64::from).collect())
    }
}

impl From<Vec<f32>> for Value {
    fn from(numbers: Vec<f32>) -> Self {
        numbers.as_slice().into()
    }
}

impl From<Texture> for Value {
    fn from(texture: Texture) -> Self {
        Self::Texture(texture)
    }
}

impl From<&Texture> for Value {
    fn from(texture: &Texture) -> Self {
        Self::Texture(texture.clone())
    }
}

impl From<wgpu::Buffer> for Value {
    fn from(buffer: wgpu::Buffer) -> Self {
        Self::Buffer(buffer)
    }
}

/// The type of a field in a generated binding.
pub trait Field {
    /// As [`Value::assign`].
    fn assign(&mut self, name: &str, value: Value) -> Result<()>;
}

impl<T: Numbers> Field for T {
    fn assign(&mut self, name: &str, value: Value) -> Result<()> {
        for (index, number) in value.numbers(name, T::COUNT)?.into_iter().enumerate() {
            self.set_number(index, number);
        }
        Ok(())
    }
}

impl Field for Option<Texture> {
    fn assign(&mut self, name: &str, value: Value) -> Result<()> {
        let Value::Texture(texture) = value else {
            return Err(Error::value(name, "takes a texture"));
        };
        *self = Some(texture);
        Ok(())
    }
}

impl Field for TextureSlot {
    fn assign(&mut self, name: &str, value: Value) -> Result<()> {
        self.texture.assign(name, value)
    }
}

impl Field for Option<wgpu::Buffer> {
    fn assign(&mut self, name: &str, value: Value) -> Result<()> {
        let Value::Buffer(buffer) = value else {
            return Err(Error::value(name, "takes a storage buffer"));
        };
        *self = Some(buffer);
        Ok(())
    }
}

/// A scalar, or arrays of one to any depth, seen as a flat list of numbers.
pub trait Numbers {
    /// How many numbers it holds.
    const COUNT: usize;
    /// The number at an index below [`Self::COUNT`].
    fn number(&self, index: usize) -> f64;
    /// Replaces the number at an index below [`Self::COUNT`].
    fn set_number(&mut self, index: usize, number: f64);
}

macro_rules! scalar {
    ($($type:ty: $convert:expr;)*) => {$(
        impl Numbers for $type {
            const COUNT: usize = 1;

            fn number(&self, _: usize) -> f64 {
                f64::from(*self)
            }

            fn set_number(&mut self, _: usize, number: f64) {
                *self = $convert(number);
            }
        }
    )*};
}

scalar! {
    f32: |number| number as f32;
    f64: |number| number;
    i32: |number| number as i32;
    u32: |number| number as u32;
    bool: |number| number != 0.0;
}

impl<T: Numbers, const N: usize> Numbers for [T; N] {
    const COUNT: usize = N * T::COUNT;

    fn number(&self, index: usize) -> f64 {
        self[index / T::COUNT].number(index % T::COUNT)
    }

    fn set_number(&mut self, index: usize, number: f64) {
        self[index / T::COUNT].set_number(index % T::COUNT, number);
    }
}
