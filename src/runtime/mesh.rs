//! Meshes, and how their buffers feed a program's attributes.

use std::sync::Arc;

use glam::{Mat4, Vec3};
use wgpu::{BufferUsages, PrimitiveTopology, VertexFormat, util::DeviceExt};

use super::{
    Conventions, Error, Result, Runtime, VertexAttribute,
    gpu::{Gpu, fingerprint},
};

/// Triangles in memory. An empty list is a missing attribute, which reads as it does in Unity.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeshData {
    /// `POSITION`.
    pub positions: Vec<[f32; 3]>,
    /// `NORMAL`.
    pub normals: Vec<[f32; 3]>,
    /// `TANGENT`, with the bitangent's sign in w.
    pub tangents: Vec<[f32; 4]>,
    /// `COLOR`, which is never decoded.
    pub colors: Vec<[f32; 4]>,
    /// `TEXCOORD0` and up to seven further sets.
    pub uvs: Vec<Vec<[f32; 2]>>,
    /// Three for each triangle, or none to take the vertices in order.
    pub indices: Vec<u32>,
}

impl MeshData {
    /// Converts from Unity's conventions to these, or back.
    pub fn converted(mut self, conventions: Conventions) -> Self {
        if conventions.right_handed {
            for [_, _, z] in self.positions.iter_mut().chain(&mut self.normals) {
                *z = -*z;
            }
            for [_, _, z, w] in &mut self.tangents {
                (*z, *w) = (-*z, -*w);
            }
            // The picture stays the same, and the other winding now counts as the front.
            if self.indices.is_empty() {
                self.indices.extend(0..self.positions.len() as u32);
            }
            for [_, second, third] in self.indices.as_chunks_mut().0 {
                std::mem::swap(second, third);
            }
        }
        if conventions.uv_top_left {
            for [_, v] in self.uvs.iter_mut().flatten() {
                *v = 1.0 - *v;
            }
        }
        self
    }
}

/// A mesh in buffers of the host's.
#[derive(Clone, Debug, Default)]
pub struct MeshBuffers {
    /// The vertex buffers.
    pub vertices: Vec<VertexBuffer>,
    /// The index buffer.
    pub indices: Option<(wgpu::Buffer, wgpu::IndexFormat)>,
    /// The number of indices to draw, or of vertices where there are none.
    pub count: u32,
    /// What the vertices form.
    pub topology: PrimitiveTopology,
    /// Where it lies. Without bounds, it gets every light, and shadows have less detail.
    pub bounds: Option<Bounds>,
}

/// One vertex buffer of [`MeshBuffers`].
#[derive(Clone, Debug)]
pub struct VertexBuffer {
    /// The buffer.
    pub buffer: wgpu::Buffer,
    /// The size of one vertex in bytes.
    pub stride: u64,
    /// What it holds, each with a format that reads as floats, and its offset in a vertex.
    pub attributes: Vec<(VertexAttribute, VertexFormat, u64)>,
}

/// A sphere around a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// Its centre.
    pub center: [f32; 3],
    /// Its radius.
    pub radius: f32,
}

impl Bounds {
    fn around(positions: &[[f32; 3]]) -> Self {
        let points = || positions.iter().copied().map(Vec3::from);
        let center =
            points().fold(Vec3::MAX, Vec3::min).midpoint(points().fold(Vec3::MIN, Vec3::max));
        let radius = points().map(|point| point.distance(center)).fold(0.0, f32::max);
        Self { center: center.into(), radius }
    }

    /// The centre and radius after a transform.
    pub(super) fn transformed(self, transform: Mat4) -> (Vec3, f32) {
        let axes = [transform.x_axis, transform.y_axis, transform.z_axis];
        let scale = axes.map(|axis| axis.truncate().length()).into_iter().fold(0.0, f32::max);
        (transform.transform_point3(self.center.into()), self.radius * scale)
    }
}

/// A mesh on the GPU. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Mesh {
    pub(super) buffers: Arc<MeshBuffers>,
    /// The same for all meshes that can share a pipeline.
    pub(super) layout: u64,
}

impl Mesh {
    /// Uploads a mesh that is in the runtime's conventions.
    pub fn new(runtime: &Runtime, data: &MeshData) -> Result<Self> {
        Self::upload(&runtime.gpu, data)
    }

    /// Uses buffers of the host's, which are in the runtime's conventions.
    pub fn from_buffers(buffers: MeshBuffers) -> Result<Self> {
        let count = u64::from(buffers.count);
        let check = |buffer: &wgpu::Buffer, usage, size| {
            if !buffer.usage().contains(usage) {
                Err(Error::Mesh(format!("a buffer lacks {usage:?}")))
            } else if buffer.size() < size {
                Err(Error::Mesh(format!("a buffer has {} bytes, and needs {size}", buffer.size())))
            } else {
                Ok(())
            }
        };
        if let Some((buffer, format)) = &buffers.indices {
            check(buffer, BufferUsages::INDEX, count.max(1) * format.byte_size() as u64)?;
        }
        let last = if buffers.indices.is_some() { 0 } else { count.saturating_sub(1) };
        for VertexBuffer { buffer, stride, attributes } in &buffers.vertices {
            let ends = attributes.iter().map(|(_, format, at)| at.saturating_add(format.size()));
            let size = stride.saturating_mul(last).saturating_add(ends.max().unwrap_or(1));
            check(buffer, BufferUsages::VERTEX, size)?;
        }
        Ok(Self::wrap(buffers))
    }

    /// A mesh without buffers, for shaders that work from `SV_VertexID`.
    pub fn procedural(vertices: u32, topology: PrimitiveTopology) -> Self {
        Self::wrap(MeshBuffers { count: vertices, topology, ..Default::default() })
    }

    pub(super) fn wrap(buffers: MeshBuffers) -> Self {
        let vertices: Vec<_> =
            buffers.vertices.iter().map(|it| (it.stride, &it.attributes)).collect();
        let indices = buffers.indices.as_ref().map(|(_, format)| format);
        let layout = fingerprint((vertices, indices, buffers.topology));
        Self { buffers: Arc::new(buffers), layout }
    }

    pub(super) fn upload(gpu: &Gpu, data: &MeshData) -> Result<Self> {
        let count = data.positions.len();
        if count == 0 {
            return Err(Error::Mesh("it has no positions".to_owned()));
        } else if data.uvs.len() > 8 {
            return Err(Error::Mesh(format!("it has {} UV sets; 8 is the most", data.uvs.len())));
        } else if let Some(index) = data.indices.iter().find(|&&index| index as usize >= count) {
            return Err(Error::Mesh(format!("index {index} is past its {count} vertices")));
        }
        let mut streams = vec![
            (VertexAttribute::Position, VertexFormat::Float32x3, data.positions.as_flattened()),
            (VertexAttribute::Normal, VertexFormat::Float32x3, data.normals.as_flattened()),
            (VertexAttribute::Tangent, VertexFormat::Float32x4, data.tangents.as_flattened()),
            (VertexAttribute::Color, VertexFormat::Float32x4, data.colors.as_flattened()),
        ];
        streams.extend(data.uvs.iter().zip(0..).map(|(uvs, set)| {
            (VertexAttribute::Uv(set), VertexFormat::Float32x2, uvs.as_flattened())
        }));
        streams.retain(|(_, _, values)| !values.is_empty());

        let (mut attributes, mut stride) = (Vec::new(), 0);
        for &(attribute, format, values) in &streams {
            let given = size_of_val(values) / format.size() as usize;
            if given != count {
                let problem = format!("it has {count} positions, but {given} of {attribute:?}");
                return Err(Error::Mesh(problem));
            }
            attributes.push((attribute, format, stride));
            stride += format.size();
        }
        let mut interleaved = Vec::with_capacity(count * stride as usize / 4);
        for vertex in 0..count {
            for (_, _, values) in &streams {
                let width = values.len() / count;
                interleaved.extend_from_slice(&values[vertex * width..][..width]);
            }
        }
        let upload = |contents: &[u8], usage| match contents.len() as u64 {
            size if size > gpu.limits.max_buffer_size => {
                Err(Error::Mesh(format!("{size} bytes are past the device's limit")))
            }
            _ => gpu.checked(|device| buffer(device, contents, usage)),
        };
        let buffer = upload(bytemuck::cast_slice(&interleaved), BufferUsages::VERTEX)?;
        let indices = (!data.indices.is_empty())
            .then(|| upload(bytemuck::cast_slice(&data.indices), BufferUsages::INDEX))
            .transpose()?;
        Ok(Self::wrap(MeshBuffers {
            vertices: vec![VertexBuffer { buffer, stride, attributes }],
            count: if indices.is_some() { data.indices.len() } else { count } as u32,
            indices: indices.map(|buffer| (buffer, wgpu::IndexFormat::Uint32)),
            topology: PrimitiveTopology::TriangleList,
            bounds: Some(Bounds::around(&data.positions)),
        }))
    }

    /// The stride and attributes of each vertex buffer slot. Slot 0 is [`missing_attributes`].
    pub(super) fn slots(&self, read: &[VertexAttribute]) -> Vec<(u64, Vec<wgpu::VertexAttribute>)> {
        let buffers = &self.buffers.vertices;
        let strides = std::iter::once(0).chain(buffers.iter().map(|buffer| buffer.stride));
        let mut slots: Vec<_> = strides.map(|stride| (stride, Vec::new())).collect();
        let find = |wanted| {
            buffers.iter().zip(1..).find_map(|(buffer, slot)| {
                let &(_, format, offset) = buffer.attributes.iter().find(|it| it.0 == wanted)?;
                Some((slot, format, offset))
            })
        };
        for &attribute in read {
            let found = match attribute {
                // A missing UV set repeats the nearest lower one.
                VertexAttribute::Uv(set) => (0..=set).rev().map(VertexAttribute::Uv).find_map(find),
                _ => find(attribute),
            };
            let row = MISSING.iter().position(|&missing| missing == attribute);
            let stand_in = (0, VertexFormat::Float32x4, 16 * row.unwrap_or(MISSING.len()) as u64);
            let (slot, format, offset) = found.unwrap_or(stand_in);
            let shader_location = attribute.location();
            slots[slot].1.push(wgpu::VertexAttribute { format, offset, shader_location });
        }
        slots
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.buffers, &other.buffers)
    }

    pub(super) fn has(&self, attribute: VertexAttribute) -> bool {
        self.buffers.vertices.iter().flat_map(|it| &it.attributes).any(|it| it.0 == attribute)
    }

    pub(super) fn bind(&self, pass: &mut wgpu::RenderPass) {
        for (vertices, slot) in self.buffers.vertices.iter().zip(1..) {
            pass.set_vertex_buffer(slot, vertices.buffer.slice(..));
        }
        if let Some((buffer, format)) = &self.buffers.indices {
            pass.set_index_buffer(buffer.slice(..), *format);
        }
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass, instances: u32) {
        match self.buffers.indices {
            Some(_) => pass.draw_indexed(0..self.buffers.count, 0, 0..instances),
            None => pass.draw(0..self.buffers.count, 0..instances),
        }
    }
}

/// The rows of [`missing_attributes`]. One more serves every UV set.
const MISSING: [VertexAttribute; 6] = [
    VertexAttribute::Position,
    VertexAttribute::Normal,
    VertexAttribute::Tangent,
    VertexAttribute::Color,
    VertexAttribute::BlendWeights,
    VertexAttribute::BlendIndices,
];

/// What shaders read for attributes that a mesh lacks, in the host's conventions.
pub(super) fn missing_attributes(gpu: &Gpu) -> wgpu::Buffer {
    let z = gpu.conventions.z_sign();
    let v = f32::from(gpu.conventions.uv_top_left);
    let rows: [[f32; 4]; MISSING.len() + 1] = [
        [0.0, 0.0, 0.0, 1.0],
        [0.0, 0.0, z, 1.0],
        [1.0, 0.0, 0.0, z],
        [1.0; 4],
        [1.0, 0.0, 0.0, 0.0],
        [0.0; 4],
        [0.0, v, 0.0, 1.0],
    ];
    buffer(&gpu.device, bytemuck::cast_slice(&rows), BufferUsages::VERTEX)
}

fn buffer(device: &wgpu::Device, contents: &[u8], usage: BufferUsages) -> wgpu::Buffer {
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}
