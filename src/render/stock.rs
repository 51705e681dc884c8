//! What one stage leaves for the next, so that a reload or a gallery pays for the studio once.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::{Result, placeholder::StandIn};
use crate::{
    interface::ColorSpace,
    runtime::{Runtime, Texture},
};

#[derive(Default)]
pub(super) struct Stock {
    /// Runtimes that no stage is using, with their pipelines.
    runtimes: Mutex<Vec<Runtime>>,
    stand_ins: Mutex<HashMap<(StandIn, u32, ColorSpace), Texture>>,
}

impl Stock {
    /// Replaces a new runtime by one that has drawn before, if one is spare.
    pub fn warm_up(&self, runtime: &mut Runtime) {
        let mut spare = lock(&self.runtimes);
        if let Some(at) = spare.iter().position(|it| it.conventions() == runtime.conventions()) {
            *runtime = spare.swap_remove(at);
        }
    }

    /// Keeps a runtime for a later stage, and leaves a new one in its place.
    pub fn recycle(&self, runtime: &mut Runtime) {
        let new = Runtime::new(runtime.device(), runtime.queue(), runtime.conventions());
        lock(&self.runtimes).push(std::mem::replace(runtime, new));
    }

    pub fn texture(&self, runtime: &Runtime, stand_in: StandIn, size: u32) -> Result<Texture> {
        let key = (stand_in, size, runtime.conventions().color_space);
        let mut made = lock(&self.stand_ins);
        if let Some(texture) = made.get(&key) {
            return Ok(texture.clone());
        }
        Ok(made.entry(key).or_insert(stand_in.texture(runtime, size)?).clone())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
