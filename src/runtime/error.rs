//! What can go wrong while drawing.

/// The result of a runtime call.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be set, made or drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The JSON or WGSL is not what this release writes.
    #[error("the converted shader is damaged or from another release ({0}); convert it again")]
    Interface(String),
    /// The shader was converted for this colour space, and the runtime is in the other.
    #[error(
        "the shader was converted for {0:?} colour space, which the runtime's conventions lack"
    )]
    ColorSpace(crate::interface::ColorSpace),
    /// The shader has no property or uniform of this name.
    #[error("the shader has no property or uniform `{0}`")]
    UnknownProperty(String),
    /// The shader has no keyword of this name.
    #[error("the shader has no keyword `{0}`")]
    UnknownKeyword(String),
    /// The shader has no pass with this index that can be drawn.
    #[error("the shader has no pass {0} that draws")]
    UnknownPass(u32),
    /// The enabled keywords select a variant that was not converted.
    #[error(
        "the variant `{0}` was not converted; convert again, with `--keyword` for each keyword"
    )]
    MissingVariant(String),
    /// A value, texture or buffer does not suit the property that it was given to.
    #[error("`{name}` {problem}")]
    Value {
        /// The property's name in Unity.
        name: String,
        /// What is wrong.
        problem: String,
    },
    /// The shader reads a picture of the scene that nobody has supplied.
    #[error("the shader reads `{0}`: give it to the batch, or the shader to `Renderer::render`")]
    MissingTexture(String),
    /// A texture cannot be made or used.
    #[error("unusable texture: {0}")]
    Texture(String),
    /// A mesh cannot be made.
    #[error("unusable mesh: {0}")]
    Mesh(String),
    /// The camera, a light or the fog makes no sense.
    #[error("unusable scene: {0}")]
    Scene(String),
    /// The target does not suit the shader.
    #[error("unsuitable target: {0}")]
    Target(String),
    /// The device lacks a feature, or has too low a limit.
    #[error("the device was created without {0}")]
    Unsupported(String),
    /// wgpu refused something; this is its own message.
    #[error("{0}")]
    Gpu(String),
}

impl Error {
    pub(super) fn value(name: &str, problem: impl Into<String>) -> Self {
        Self::Value { name: name.to_owned(), problem: problem.into() }
    }
}
