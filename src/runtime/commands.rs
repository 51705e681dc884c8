//! The draws of a batch with their uniforms, and how they are recorded.

use super::{
    Mesh, Result,
    gpu::Gpu,
    step::Steps,
    uniforms::{Lease, Uniforms},
};

pub(super) struct Draw {
    pub step: usize,
    /// Where its frame, object and material are in [`Commands::bytes`].
    pub offsets: [u32; 3],
    /// An index into [`Commands::meshes`].
    pub mesh: u32,
    pub instances: u32,
}

/// Kept between batches for the sake of its memory.
#[derive(Default)]
pub(super) struct Commands {
    /// Past `used`, these are left over from earlier batches, which saves zeroing them.
    pub bytes: Vec<u8>,
    used: usize,
    pub draws: Vec<Draw>,
    meshes: Vec<Mesh>,
}

impl Commands {
    pub fn clear(&mut self) {
        self.used = 0;
        self.draws.clear();
        self.meshes.clear();
    }

    /// Appends room for one uniform struct, and gives its offset.
    #[inline]
    pub fn allocate(&mut self, gpu: &Gpu, size: usize) -> (u32, &mut [u8]) {
        // The alignment is a power of two, and dividing by it would show in a profile.
        let mask = gpu.limits.min_uniform_buffer_offset_alignment as usize - 1;
        let start = self.used;
        self.used += (size + mask) & !mask;
        if self.bytes.len() < self.used {
            self.bytes.resize(self.used.next_power_of_two(), 0);
        }
        (start as u32, &mut self.bytes[start..start + size])
    }

    /// Appends one uniform struct, and gives its offset.
    pub fn push(&mut self, gpu: &Gpu, value: &impl bytemuck::Pod) -> u32 {
        let (offset, bytes) = self.allocate(gpu, size_of_val(value));
        bytes.copy_from_slice(bytemuck::bytes_of(value));
        offset
    }

    #[inline]
    pub fn mesh(&mut self, mesh: &Mesh) -> u32 {
        if !self.meshes.last().is_some_and(|last| last.is(mesh)) {
            self.meshes.push(mesh.clone());
        }
        self.meshes.len() as u32 - 1
    }

    /// Does all that can fail, so that recording cannot. Without draws there is nothing to lease.
    pub fn upload(
        &self,
        gpu: &Gpu,
        uniforms: &mut Uniforms,
        steps: &mut Steps,
    ) -> Result<Option<Lease>> {
        if self.draws.is_empty() {
            return Ok(None);
        }
        let lease = uniforms.upload(gpu, &self.bytes[..self.used])?;
        for run in self.draws.chunk_by(|a, b| a.step == b.step) {
            steps.prepare(gpu, run[0].step, &lease.buffer)?;
        }
        Ok(Some(lease))
    }

    pub fn record(
        &self,
        pass: &mut wgpu::RenderPass,
        steps: &Steps,
        lease: &Lease,
        missing_attributes: &wgpu::Buffer,
    ) {
        pass.set_vertex_buffer(0, missing_attributes.slice(..));
        let (mut pipeline, mut stencil, mut mesh, mut bound) = (None, None, None, [None; 3]);
        for run in self.draws.chunk_by(|a, b| a.step == b.step) {
            let Some((step, groups)) = steps.prepared(run[0].step) else { continue };
            if changes(&mut pipeline, &step.pipeline) {
                pass.set_pipeline(&step.pipeline);
            }
            if changes(&mut stencil, step.stencil_reference) {
                pass.set_stencil_reference(step.stencil_reference);
            }
            for draw in run {
                for (index, group) in groups.iter().enumerate() {
                    let offset = lease.start + draw.offsets[index];
                    if changes(&mut bound[index], (offset, group)) {
                        pass.set_bind_group(index as u32, group, &[offset]);
                    }
                }
                let drawn = &self.meshes[draw.mesh as usize];
                if changes(&mut mesh, draw.mesh) {
                    drawn.bind(pass);
                }
                drawn.draw(pass, draw.instances);
            }
        }
    }
}

fn changes<T: PartialEq + Copy>(current: &mut Option<T>, next: T) -> bool {
    current.replace(next) != Some(next)
}
