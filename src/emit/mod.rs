//! The text that a conversion writes.

pub(crate) mod bevy;
pub(crate) mod rust;
pub(crate) mod wgsl;
