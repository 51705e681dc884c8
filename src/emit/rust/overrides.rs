//! The fields for what a `.mat` file changes beside its values. A binding has one only if a material
//! needs it.

use super::text::list;
use crate::interface::{Interface, Preset};

pub(crate) struct Overrides {
    pub has_queue: bool,
    pub disables_passes: bool,
}

impl Overrides {
    pub const FIELDS: &[&str] = &["render_queue", "disabled_passes"];

    pub fn of(interface: &Interface) -> Self {
        let presets = &interface.presets;
        Self {
            has_queue: presets.iter().any(|preset| preset.queue.is_some()),
            disables_passes: presets.iter().any(|preset| !preset.disabled_passes.is_empty()),
        }
    }

    pub fn count(&self) -> usize {
        self.defaults().count()
    }

    /// Their declarations in the struct.
    pub fn members(&self) -> String {
        self.present(
            "/// The render queue, if it is not the shader's.\npub render_queue: Option<i32>,\n",
            "/// The `LightMode`s of passes that are not drawn.\npub disabled_passes: Vec<String>,\n",
        )
        .collect()
    }

    pub fn defaults(&self) -> impl Iterator<Item = String> {
        self.present("render_queue: None", "disabled_passes: Vec::new()").map(String::from)
    }

    /// Those that a material gives another value than their default.
    pub fn values(preset: &Preset) -> impl Iterator<Item = String> {
        let queue = preset.queue.map(|queue| format!("render_queue: Some({queue})"));
        let modes: Vec<_> =
            preset.disabled_passes.iter().map(|mode| format!("{mode:?}.into()")).collect();
        let passes = (!modes.is_empty()).then(|| list("disabled_passes: vec![", &modes, "]"));
        queue.into_iter().chain(passes)
    }

    fn present<T>(&self, queue: T, passes: T) -> impl Iterator<Item = T> + use<T> {
        self.has_queue.then_some(queue).into_iter().chain(self.disables_passes.then_some(passes))
    }
}
