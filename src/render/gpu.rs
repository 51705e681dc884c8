//! The device, and the way back from it.

use std::{
    sync::{Arc, mpsc},
    time::Duration,
};

use half::{
    f16,
    slice::{HalfBitsSliceExt, HalfFloatSliceExt},
};
use pollster::block_on;
use wgpu::{Backends, ErrorFilter, Features, TextureFormat, TextureUsages};

use super::{Error, Result, stock::Stock};
use crate::runtime::Runtime;

/// How long one picture may take before we take its shader for an endless loop.
const PATIENCE: Duration = Duration::from_secs(120);
const FULL_PRECISION: Features = Features::FLOAT32_BLENDABLE.union(Features::FLOAT32_FILTERABLE);

/// A graphics device with all the limits that its adapter offers. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
    pub(super) stock: Arc<Stock>,
}

impl Gpu {
    /// Opens a GPU if there is one, else a software adapter. `WGPU_BACKEND` narrows the choice.
    pub fn new() -> Result<Self> {
        let allowed = Backends::from_env().unwrap_or_default();
        // OpenGL is slow to start and the least able, so it is only opened as a last resort.
        let adapter = [Backends::PRIMARY, Backends::SECONDARY]
            .into_iter()
            .find_map(|backends| best_adapter(backends & allowed))
            .ok_or(Error::NoAdapter)?;
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & (Runtime::USEFUL_FEATURES | FULL_PRECISION),
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            block_on(adapter.request_device(&descriptor)).map_err(Error::device)?;
        Ok(Self { device, queue, stock: Arc::default() })
    }

    /// The most exact format that can be blended into and filtered.
    pub fn exact_format(&self) -> TextureFormat {
        if self.device.features().contains(FULL_PRECISION) {
            TextureFormat::Rgba32Float
        } else {
            TextureFormat::Rgba16Float
        }
    }

    /// A texture that can be drawn into, sampled and copied.
    pub fn target(&self, [width, height]: [u32; 2], format: TextureFormat) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("picture"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT
                | TextureUsages::TEXTURE_BINDING
                | TextureUsages::COPY_SRC
                | TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    /// The pixels of an `Rgba16Float` or `Rgba32Float` texture, top row first.
    pub fn read(&self, texture: &wgpu::Texture) -> Result<Vec<[f32; 4]>> {
        let pixel_size = match texture.format() {
            TextureFormat::Rgba16Float => 8,
            TextureFormat::Rgba32Float => 16,
            other => return Err(Error::Device(format!("{other:?} cannot be read as floats"))),
        };
        let row_size = texture.width() * pixel_size;
        let stride = row_size.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.download(texture, stride)?;
        let bytes = buffer.get_mapped_range(..).map_err(Error::device)?;

        let width = texture.width() as usize;
        let mut pixels = vec![[0.0; 4]; width * texture.height() as usize];
        for (row, stored) in pixels.chunks_mut(width).zip(bytes.chunks(stride as usize)) {
            let (row, stored) = (row.as_flattened_mut(), &stored[..row_size as usize]);
            if texture.format() == TextureFormat::Rgba32Float {
                bytemuck::cast_slice_mut(row).copy_from_slice(stored);
            } else {
                bytemuck::cast_slice::<_, u16>(stored)
                    .reinterpret_cast::<f16>()
                    .convert_to_f32_slice(row);
            }
        }
        Ok(pixels)
    }

    fn download(&self, texture: &wgpu::Texture, stride: u32) -> Result<wgpu::Buffer> {
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size: u64::from(stride) * u64::from(texture.height()),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        let (sender, mapped) = mpsc::channel();
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
            sender.send(result).ok();
        });
        let submission_index = self.queue.submit([encoder.finish()]);
        let wait = wgpu::PollType::Wait { submission_index, timeout: Some(PATIENCE) };
        self.device.poll(wait).map_err(Error::device)?;
        mapped.recv_timeout(PATIENCE).map_err(Error::device)?.map_err(Error::device)?;
        Ok(buffer)
    }

    pub(super) fn copy(&self, from: &wgpu::Texture, to: &wgpu::Texture) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        self.queue.submit([encoder.finish()]);
    }

    /// Does some work, and returns the device's first complaint about it instead of panicking.
    pub(super) fn guarded<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let scopes = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory]
            .map(|filter| self.device.push_error_scope(filter));
        let mut result = work();
        for scope in scopes.into_iter().rev() {
            if let Some(error) = block_on(scope.pop()) {
                result = Err(Error::device(error));
            }
        }
        result
    }
}

fn best_adapter(backends: Backends) -> Option<wgpu::Adapter> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        // The default flags compile a shader of wgpu's own, to check draws that we never make.
        flags: wgpu::InstanceFlags::empty().with_env(),
        ..wgpu::InstanceDescriptor::new_without_display_handle_from_env()
    });
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        ..Default::default()
    };
    block_on(instance.request_adapter(&options)).ok()
}
