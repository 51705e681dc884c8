//! ShaderLab text in, passes out.
