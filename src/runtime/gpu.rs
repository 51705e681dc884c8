//! The device, with wgpu's errors returned as values.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
    pin::pin,
    sync::atomic::{AtomicU64, Ordering},
    task::{Context, Poll, Waker},
};

use super::{ColorSpace, Conventions, Error, Result};

pub(super) struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub limits: wgpu::Limits,
    pub features: wgpu::Features,
    pub conventions: Conventions,
    pub created: AtomicU64,
}

impl Gpu {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, conventions: Conventions) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            limits: device.limits(),
            features: device.features(),
            conventions,
            created: AtomicU64::new(0),
        }
    }

    pub fn is_linear(&self) -> bool {
        self.conventions.color_space == ColorSpace::Linear
    }

    /// Makes an object that is meant to be kept.
    pub fn create<T>(&self, make: impl FnOnce(&wgpu::Device) -> T) -> Result<T> {
        self.created.fetch_add(1, Ordering::Relaxed);
        self.checked(make)
    }

    /// Returns what wgpu would otherwise panic with. Browsers answer too late for that; they log it.
    pub fn checked<T>(&self, work: impl FnOnce(&wgpu::Device) -> T) -> Result<T> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes = [OutOfMemory, Internal, Validation].map(|it| self.device.push_error_scope(it));
        let mut result = Ok(work(&self.device));
        for scope in scopes.into_iter().rev() {
            let popped = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()));
            if let Poll::Ready(Some(error)) = popped {
                result = Err(Error::Gpu(error.to_string().trim_end().to_owned()));
            }
        }
        result
    }

    /// Records commands and submits them, unless they are invalid.
    pub fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) -> Result<()> {
        let commands = self.checked(|device| {
            let mut encoder = device.create_command_encoder(&Default::default());
            record(&mut encoder);
            encoder.finish()
        })?;
        self.checked(|_| _ = self.queue.submit([commands]))
    }

    pub fn require(&self, features: wgpu::Features) -> Result<()> {
        match features.difference(self.features) {
            missing if missing.is_empty() => Ok(()),
            missing => Err(Error::Unsupported(format!("the feature {missing}"))),
        }
    }
}

/// A number that no other call gives, and never 0.
pub(super) fn unique_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// A number that stands for a larger value in cache keys, which are built for every draw.
pub(super) fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
