//! Output files: what they are called, what they hold, and how they reach the disk.

mod files;
mod names;
mod stamp;
mod tree;

pub use files::OutputFile;
pub(crate) use files::{FileNames, files};
pub(crate) use names::{Location, module_name, separate, settle_labels};
#[cfg(feature = "cli")]
pub(crate) use tree::draft;
pub(crate) use tree::{Change, Tree};
