//! The draws of one render pass.

use std::ops::Range;

use glam::Mat4;

use super::{
    DepthRange, Effect, Mesh, Object, Result, Runtime, Scene, Shader, Target, Texture,
    commands::Draw,
    effect::is_among,
    frames::{Frames, Version, Written},
    step::{Purpose, Request, View},
    target::Attachments,
    transform::write_transform,
};
use crate::interface::{Pipeline, Role};

/// Draws that are collected in order, and then recorded into one render pass.
///
/// A draw copies its material's values, and one that fails leaves the batch as it was.
#[must_use = "a batch draws nothing until it is recorded"]
pub struct Batch<'r> {
    pub(super) runtime: &'r mut Runtime,
    pub(super) view: View,
    pub(super) frames: Frames,
    pub(super) written: Written,
}

/// An object whose uniforms have been written, and whose passes can now be drawn.
pub(super) struct Placed<'a> {
    pub shader: &'a Shader,
    pub mesh: &'a Mesh,
    pub source: Option<&'a Texture>,
    effect: &'a dyn Effect,
    purpose: Purpose,
    mirrored: bool,
    instances: u32,
    object: u32,
    material: u32,
}

impl<'r> Batch<'r> {
    pub(super) fn new(
        runtime: &'r mut Runtime,
        scene: &Scene,
        target: &Target,
        depth: DepthRange,
    ) -> Result<Self> {
        target.check(&runtime.gpu)?;
        let frames = Frames::new(scene, runtime.gpu.conventions, target.size, depth)?;
        let mut view = View::new(target.clone(), depth, frames.base.fog_mode[0] as usize);
        if let Some(reflection) = &scene.reflection {
            view.set_texture("unity_SpecCube0", reflection);
        }
        runtime.steps.sweep();
        runtime.commands.clear();
        Ok(Self { runtime, view, frames, written: Written::default() })
    }

    /// Supplies a texture to the draws that follow, as `Shader.SetGlobalTexture` does in Unity.
    ///
    /// This is how `_GrabTexture` and `_CameraOpaqueTexture` get a copy of the picture so far.
    pub fn set_texture(&mut self, name: &str, texture: &Texture) {
        self.view.set_texture(name, texture);
    }

    /// Draws an object's forward passes in order, `ForwardAdd` once for each further light.
    ///
    /// A `GrabPass` copies nothing here: see [`Self::set_texture`].
    pub fn draw(&mut self, object: &Object) -> Result<()> {
        let shader = object.effect.shader()?;
        self.draw_forward(object, shader, 0..shader.passes().len(), &[])
    }

    /// Draws the one pass with this index in Unity, whatever its `LightMode`, with the main light.
    pub fn draw_pass(&mut self, object: &Object, index: u32) -> Result<()> {
        let shader = object.effect.shader()?;
        let position = shader.position_of(index)?;
        let placed = self.place(object, shader, Purpose::Forward)?;
        let version = self.frames.around(object, &self.runtime.gpu);
        self.push(&placed, position, version)
    }

    /// Draws what an object leaves in a depth buffer, for a depth pass of the host's.
    ///
    /// That is its `DepthOnly` pass, else its shadow caster, else nothing.
    pub fn draw_depth(&mut self, object: &Object) -> Result<()> {
        let shader = object.effect.shader()?;
        // URP copies the depth buffer, which holds objects that have neither pass too.
        let roles = match shader.interface().pipeline {
            Pipeline::BuiltIn => &[Role::DepthOnly, Role::ShadowCaster][..],
            Pipeline::Universal => {
                &[Role::DepthOnly, Role::ForwardBase, Role::Always, Role::ShadowCaster][..]
            }
        };
        self.draw_first(object, roles, Purpose::Depth)
    }

    /// Records the draws into a pass whose attachments are those of the batch's [`Target`].
    ///
    /// It changes the pass's pipeline, bind groups 0 to 2, buffers and stencil reference. Any
    /// number of batches can be recorded before their commands are submitted.
    pub fn record(self, pass: &mut wgpu::RenderPass) -> Result<()> {
        let Runtime { gpu, steps, uniforms, commands, missing_attributes, .. } = self.runtime;
        if let Some(lease) = commands.upload(gpu, uniforms, steps)? {
            commands.record(pass, steps, &lease, missing_attributes);
            let token = lease.into_token();
            pass.on_submitted_work_done(move || drop(token));
        }
        commands.clear();
        Ok(())
    }

    /// Submits the draws so far in a pass of their own. The batch can then collect more.
    pub(super) fn submit(&mut self, attachments: &Attachments) -> Result<()> {
        let Runtime { gpu, steps, uniforms, commands, missing_attributes, .. } = self.runtime;
        let lease = commands.upload(gpu, uniforms, steps)?;
        let submitted = gpu.submit(|encoder| {
            let mut pass = attachments.begin(encoder);
            if let Some(lease) = &lease {
                commands.record(&mut pass, steps, lease, missing_attributes);
            }
        });
        commands.clear();
        self.written.clear();
        submitted
    }

    /// Draws the forward passes at these positions, and those with one of these `LightMode`s.
    pub(super) fn draw_forward(
        &mut self,
        object: &Object,
        shader: &Shader,
        positions: Range<usize>,
        light_modes: &[&str],
    ) -> Result<()> {
        let placed = self.place(object, shader, Purpose::Forward)?;
        let version = self.frames.around(object, &self.runtime.gpu);
        let disabled = object.effect.disabled_passes();
        self.all_or_none(|batch| {
            for (position, pass) in positions.clone().zip(&shader.passes()[positions]) {
                match &pass.role {
                    Role::ShadowCaster | Role::DepthOnly | Role::Grab(_) => {}
                    Role::ForwardAdd if batch.frames.lamps.len() == 1 => {}
                    Role::Custom(mode)
                        if !light_modes.iter().any(|it| it.eq_ignore_ascii_case(mode)) => {}
                    role if is_among(role, disabled) => {}
                    Role::ForwardAdd => batch.push_further_lights(&placed, position, object)?,
                    _ => batch.push(&placed, position, version)?,
                }
            }
            Ok(())
        })
    }

    // Inlined, its bounds would be computed for every draw.
    #[inline(never)]
    fn push_further_lights(
        &mut self,
        placed: &Placed,
        position: usize,
        object: &Object,
    ) -> Result<()> {
        let bounds = object.bounds(self.runtime.gpu.conventions);
        for index in 1..self.frames.lamps.len() {
            if bounds.is_none_or(|it| self.frames.lamps[index].reaches(it)) {
                self.push(placed, position, Version::Light(index))?;
            }
        }
        Ok(())
    }

    /// Draws the first pass with the first of these roles that the object has.
    pub(super) fn draw_first(
        &mut self,
        object: &Object,
        roles: &[Role],
        purpose: Purpose,
    ) -> Result<()> {
        let shader = object.effect.shader()?;
        let mut roles =
            roles.iter().filter(|role| !is_among(role, object.effect.disabled_passes()));
        let Some(position) = roles.find_map(|role| shader.find_pass(role)) else { return Ok(()) };
        let placed = self.place(object, shader, purpose)?;
        self.push(&placed, position, Version::Light(0))
    }

    pub(super) fn all_or_none(&mut self, draw: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let before = self.runtime.commands.draws.len();
        draw(self).inspect_err(|_| self.runtime.commands.draws.truncate(before))
    }

    // Returning the result through memory would cost a fifth of a draw.
    #[inline(always)]
    pub(super) fn place<'a>(
        &mut self,
        object: &Object<'a>,
        shader: &'a Shader,
        purpose: Purpose,
    ) -> Result<Placed<'a>> {
        let Object { effect, mesh, instances, .. } = *object;
        let Runtime { gpu, commands, .. } = &mut *self.runtime;
        let to_world = match purpose.draws_own_mesh() {
            true => Mat4::from_cols_array(&object.transform),
            false => gpu.conventions.transform(&object.transform),
        };
        let (object, bytes) = commands.allocate(gpu, shader.0.object_size);
        let mirrored = write_transform(to_world, bytes)?;
        let (material, bytes) = commands.allocate(gpu, shader.interface().uniform_size as usize);
        effect.write_uniforms(bytes);
        Ok(Placed {
            shader,
            mesh,
            source: None,
            effect,
            purpose,
            mirrored,
            instances,
            object,
            material,
        })
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        placed: &Placed,
        position: usize,
        version: Version,
    ) -> Result<()> {
        let Placed { shader, mesh, source, effect, purpose, mirrored, instances, .. } = *placed;
        let Runtime { gpu, steps, commands, .. } = &mut *self.runtime;
        let light = if let Version::Light(index) = version { index } else { 0 };
        let uniforms = &mut commands.bytes[placed.material as usize..];
        let (view, shape) = (&self.view, self.frames.lamps[light].shape);
        let request = Request {
            view,
            shader,
            position,
            effect,
            uniforms,
            mesh,
            mirrored,
            purpose,
            shape,
            source,
        };
        let (step, found) = steps.find(gpu, request)?;
        for (offset, bits) in &found.automatic {
            uniforms[*offset..][..4].copy_from_slice(bits);
        }
        let frame = self.written.offset(version, || self.frames.write(version, gpu, commands));
        let (mesh, offsets) = (commands.mesh(mesh), [frame, placed.object, placed.material]);
        commands.draws.push(Draw { step, offsets, mesh, instances });
        Ok(())
    }
}
