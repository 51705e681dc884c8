//! The text that a conversion writes.

pub(crate) mod rust;
pub(crate) mod wgsl;
