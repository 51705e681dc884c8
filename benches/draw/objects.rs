//! The CPU time of a frame of 10,000 objects, each with its own transform and material values.

use std::{num::NonZero, time::Instant};

use glam::{Mat4, Vec4, vec3};
use shaderlab2wgsl::{render::Gpu, runtime::*};
use wgpu::{BindingResource, BindingType, BufferUsages, TextureFormat, util::DeviceExt};

use crate::{Outcome, difference, dissolving::Dissolving, medians, wait};

const SIDE: usize = 100;
const COLOR: TextureFormat = TextureFormat::Rgba16Float;
const DEPTH: TextureFormat = TextureFormat::Depth32Float;

pub fn run(gpu: &Gpu) -> Outcome {
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, Conventions::UNITY);
    let quad = Mesh::new(&renderer, &MeshData::quad())?;
    let pixels = [128; 4];
    let texture =
        Texture::new(&renderer, &TextureData { srgb: false, ..TextureData::rgba8(1, 1, &pixels) })?;
    let logs: Vec<_> = (0..SIDE * SIDE)
        .map(|index| {
            let [x, y] =
                [index % SIDE, index / SIDE].map(|cell| cell as f32 + 0.5 - SIDE as f32 / 2.0);
            let (main_tex, slice_guide) = ((&texture).into(), (&texture).into());
            let slice_amount = (index as f32 * 0.618).fract();
            (
                Mat4::from_translation(vec3(x, y, 0.0)),
                Dissolving { main_tex, slice_guide, slice_amount },
            )
        })
        .collect();
    let projection = Projection::Orthographic { half_height: SIDE as f32 / 2.0, half_width: None };
    let scene = Scene {
        camera: Camera { projection, ..Camera::default() },
        lights: vec![Light::directional([0.0, 0.0, 1.0])],
        ..Scene::default()
    };
    let size = [SIDE as u32; 2];
    let (color, depth) = (gpu.target(size, COLOR), gpu.target(size, DEPTH));
    let target = Target::of(&color, Some(&depth));
    let views = [&color, &depth].map(|it| it.create_view(&Default::default()));
    let view_projection = scene.camera.view_projection(Conventions::UNITY, size)?;
    let mut by_hand = ByHand::new(gpu, texture.wgpu(), logs.len());

    let mut frame = |way| -> Outcome<_> {
        let objects = logs.iter().map(|(at, log)| Object::new(log, &quad).at(at.to_cols_array()));
        let start = Instant::now();
        match way {
            0 => submit(gpu, &views, |pass| {
                by_hand.draw(gpu, pass, view_projection, &logs);
                Ok(())
            })?,
            1 => submit(gpu, &views, |pass| {
                let mut batch = renderer.batch(&scene, &target)?;
                for object in objects {
                    batch.draw(&object)?;
                }
                batch.record(pass)
            })?,
            _ => {
                let output = Output { depth: Some(&depth), ..Output::new(&color) };
                renderer.render(&scene, &objects.collect::<Vec<_>>(), &output)?;
            }
        }
        let time = start.elapsed();
        wait(gpu)?;
        Ok(time)
    };
    let mut pictures = Vec::new();
    for way in 0..3 {
        frame(way)?;
        pictures.push(gpu.read(&color)?);
    }
    assert!(pictures.iter().all(|picture| difference(picture, &pictures[0]) < 0.002));

    let [by_hand, batch, renderer] = medians(101, frame)?;
    println!("\nCPU time for {} objects:", logs.len());
    for (name, time) in [("by hand", by_hand), ("Batch", batch), ("Renderer", renderer)] {
        println!("{name:>16} {time:7.3} ms {:5.2}×", time / by_hand);
    }
    Ok(())
}

fn submit(
    gpu: &Gpu,
    [color, depth]: &[wgpu::TextureView; 2],
    draw: impl FnOnce(&mut wgpu::RenderPass) -> Result<()>,
) -> Result<()> {
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: color,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops: Some(Default::default()),
            stencil_ops: None,
        }),
        ..Default::default()
    }))?;
    gpu.queue.submit([encoder.finish()]);
    Ok(())
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Transforms {
    to_world: Mat4,
    to_object: Mat4,
}

/// The same draws in plain wgpu: one uniform buffer, written once a frame and bound at dynamic
/// offsets, with a group each for the frame, the object and the material.
struct ByHand {
    pipeline: wgpu::RenderPipeline,
    groups: [wgpu::BindGroup; 3],
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    uniforms: wgpu::Buffer,
    bytes: Vec<u8>,
    /// The room that one object's transforms take, and that which its material does.
    strides: [usize; 2],
}

impl ByHand {
    fn new(gpu: &Gpu, texture: &wgpu::Texture, count: usize) -> Self {
        let device = &gpu.device;
        let sizes = [size_of::<Mat4>(), size_of::<Transforms>(), size_of::<[Vec4; 3]>()];
        let alignment = device.limits().min_uniform_buffer_offset_alignment as usize;
        let strides = [sizes[1], sizes[2]].map(|size| size.next_multiple_of(alignment));
        let bytes = vec![0; (count + 1) * (strides[0] + strides[1])];
        let buffer = |contents: &[u8], usage| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
        };
        let uniforms = buffer(&bytes, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        let (view, sampler) =
            (texture.create_view(&Default::default()), device.create_sampler(&Default::default()));

        let groups = [0, 1, 2].map(|group| {
            let size = NonZero::new(sizes[group] as u64);
            let ty = wgpu::BufferBindingType::Uniform;
            let mut bindings = vec![(
                BindingType::Buffer { ty, has_dynamic_offset: true, min_binding_size: size },
                BindingResource::Buffer(wgpu::BufferBinding { buffer: &uniforms, offset: 0, size }),
            )];
            if group == 2 {
                let (sample_type, view_dimension) = Default::default();
                let image =
                    BindingType::Texture { sample_type, view_dimension, multisampled: false };
                let image = (image, BindingResource::TextureView(&view));
                let filter = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
                bindings.extend([
                    image.clone(),
                    image,
                    (filter, BindingResource::Sampler(&sampler)),
                ]);
            }
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let (types, entries): (Vec<_>, Vec<_>) = (bindings.into_iter().zip(0..))
                .map(|((ty, resource), binding)| {
                    let layout =
                        wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
                    (layout, wgpu::BindGroupEntry { binding, resource })
                })
                .unzip();
            let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &types,
            });
            let descriptor =
                wgpu::BindGroupDescriptor { label: None, layout: &layout, entries: &entries };
            (device.create_bind_group(&descriptor), layout)
        });
        let quad = MeshData::quad();
        let vertices = (0..4)
            .flat_map(|i| [&quad.positions[i][..], &quad.normals[i], &quad.uvs[0][i]].concat());
        Self {
            pipeline: pipeline(device, &groups.each_ref().map(|(_, layout)| Some(layout))),
            groups: groups.map(|(group, _)| group),
            vertices: buffer(
                bytemuck::cast_slice(&vertices.collect::<Vec<_>>()),
                BufferUsages::VERTEX,
            ),
            indices: buffer(bytemuck::cast_slice(&quad.indices), BufferUsages::INDEX),
            uniforms,
            bytes,
            strides,
        }
    }

    fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        camera: Matrix,
        logs: &[(Mat4, Dissolving)],
    ) {
        let mut write =
            |at: usize, value: &[u8]| self.bytes[at..at + value.len()].copy_from_slice(value);
        write(0, bytemuck::bytes_of(&camera));
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.groups[0], &[0]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        for (index, (to_world, log)) in logs.iter().enumerate() {
            let object = (index + 1) * (self.strides[0] + self.strides[1]);
            let material = object + self.strides[0];
            write(
                object,
                bytemuck::bytes_of(&Transforms {
                    to_world: *to_world,
                    to_object: to_world.inverse(),
                }),
            );
            write(
                material,
                bytemuck::bytes_of(&[
                    log.main_tex.st(),
                    log.slice_guide.st(),
                    [log.slice_amount; 4],
                ]),
            );
            pass.set_bind_group(1, &self.groups[1], &[object as u32]);
            pass.set_bind_group(2, &self.groups[2], &[material as u32]);
            pass.draw_indexed(0..6, 0, 0..1);
        }
        gpu.queue.write_buffer(&self.uniforms, 0, &self.bytes);
    }
}

fn pipeline(
    device: &wgpu::Device,
    bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("objects.wgsl"));
    let layout =
        wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts, immediate_size: 0 };
    let attributes = &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2];
    let buffer =
        wgpu::VertexBufferLayout { array_stride: 32, step_mode: Default::default(), attributes };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&device.create_pipeline_layout(&layout)),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(buffer)],
        },
        primitive: Default::default(),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(COLOR.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}
