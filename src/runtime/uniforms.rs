//! The one uniform buffer that every draw reads, at an offset of its own.
//!
//! A write lands before all commands of the next submission, even those recorded earlier. So a
//! batch leases its range, and nothing else is written there until the lease is dropped.

use std::{
    ops::Range,
    sync::{Arc, Weak},
};

use super::{Error, Result, gpu::Gpu};

const FIRST_SIZE: u64 = 1 << 16;

/// A range of the buffer that is in use while this lives.
pub(super) struct Lease {
    pub buffer: wgpu::Buffer,
    pub start: u32,
    alive: Arc<()>,
}

impl Lease {
    /// Takes only what keeps the range in use. On the web, a buffer cannot go to another thread.
    pub fn into_token(self) -> Arc<()> {
        self.alive
    }
}

#[derive(Default)]
pub(super) struct Uniforms {
    buffer: Option<wgpu::Buffer>,
    /// By rising offset.
    leases: Vec<(Range<u64>, Weak<()>)>,
}

impl Uniforms {
    /// Uploads bytes whose length is a multiple of the device's offset alignment.
    pub fn upload(&mut self, gpu: &Gpu, bytes: &[u8]) -> Result<Lease> {
        let length = bytes.len() as u64;
        self.leases.retain(|(_, lease)| lease.strong_count() > 0);
        let (buffer, index, start) = match self.buffer.clone().zip(self.gap(length)) {
            Some((buffer, (index, start))) => (buffer, index, start),
            None => (self.grow(gpu, length)?, 0, 0),
        };
        let alive = Arc::new(());
        self.leases.insert(index, (start..start + length, Arc::downgrade(&alive)));
        gpu.queue.write_buffer(&buffer, start, bytes);
        Ok(Lease { buffer, start: start as u32, alive })
    }

    /// The first free range of this length: its place among the leases, and its start.
    fn gap(&self, length: u64) -> Option<(usize, u64)> {
        let taken = || self.leases.iter().map(|(range, _)| range);
        let starts = std::iter::once(0).chain(taken().map(|range| range.end));
        let ends = taken().map(|range| range.start).chain([self.buffer.as_ref()?.size()]);
        let mut gaps = starts.zip(ends).enumerate();
        gaps.find_map(|(index, (start, end))| (end - start >= length).then_some((index, start)))
    }

    /// Commands that were already recorded keep the old buffer alive.
    fn grow(&mut self, gpu: &Gpu, length: u64) -> Result<wgpu::Buffer> {
        let limit = gpu.limits.max_buffer_size.min(1 << 31);
        if length > limit {
            return Err(Error::Unsupported(format!("room for one batch's {length} bytes")));
        }
        let doubled = self.buffer.as_ref().map_or(FIRST_SIZE, |buffer| buffer.size() * 2);
        let buffer = gpu.create(|device| {
            // wgpu checks a buffer that was bound while partly unwritten again at every draw.
            let buffer = device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("shaderlab2wgsl uniforms"),
                size: doubled.max(length.next_power_of_two()).min(limit),
                usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: true,
            });
            buffer.unmap();
            buffer
        })?;
        self.leases.clear();
        Ok(self.buffer.insert(buffer).clone())
    }
}
