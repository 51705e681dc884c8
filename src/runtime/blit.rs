//! Image effects: a material drawn over the whole target, with another picture as its input.

use super::{
    Batch, Effect, Error, Mesh, MeshData, Object, Result, Runtime, Scene, Target, Texture,
    frames::Version,
    gpu::Gpu,
    step::Purpose,
    target::{Attachments, layer_view},
};
use crate::interface::Role;

#[derive(Clone)]
pub(super) struct Meshes {
    /// From 0 to 1, as `Graphics.Blit` draws.
    quad: Mesh,
    /// In clip space, and large enough to cover it.
    triangle: Mesh,
}

impl Meshes {
    fn new(gpu: &Gpu) -> Result<Self> {
        let mut quad = MeshData::quad();
        quad.positions = quad.uvs[0].iter().map(|&[u, v]| [u, v, 0.0]).collect();
        let corners = [[0.0, 0.0], [0.0, 2.0], [2.0, 0.0]];
        let triangle = MeshData {
            positions: corners.map(|[u, v]| [2.0 * u - 1.0, 2.0 * v - 1.0, 0.0]).into(),
            uvs: vec![corners.into()],
            ..MeshData::default()
        };
        Ok(Self { quad: Mesh::upload(gpu, &quad)?, triangle: Mesh::upload(gpu, &triangle)? })
    }
}

impl Batch<'_> {
    /// Draws an image effect over the whole target, with `source` as `_MainTex` and `_BlitTexture`.
    ///
    /// `pass` is its index in Unity. With `None`, every pass is drawn in order.
    pub fn blit(&mut self, effect: &dyn Effect, pass: Option<u32>, source: &Texture) -> Result<()> {
        let meshes = self.blit_meshes()?;
        let mut placed =
            self.place(&Object::new(effect, &meshes.quad), effect.shader()?, Purpose::Blit)?;
        placed.source = Some(source);
        let shader = placed.shader;
        let chosen = pass.map(|index| shader.position_of(index)).transpose()?;
        let passes = shader.passes().iter().enumerate().filter(|&(position, pass)| match chosen {
            Some(chosen) => position == chosen,
            None => matches!(pass.role, Role::Always | Role::ForwardBase | Role::Custom(_)),
        });
        self.all_or_none(|batch| {
            for (position, _) in passes {
                let version;
                (placed.mesh, version) = match shader.0.projects[position] {
                    true => (&meshes.quad, Version::Quad),
                    false => (&meshes.triangle, Version::Screen),
                };
                batch.push(&placed, position, version)?;
            }
            Ok(())
        })
    }

    /// Draws one pass that takes positions in clip space over the whole target.
    pub(super) fn cover(
        &mut self,
        effect: &dyn Effect,
        position: usize,
        source: &Texture,
        version: Version,
    ) -> Result<()> {
        let meshes = self.blit_meshes()?;
        let mut placed =
            self.place(&Object::new(effect, &meshes.triangle), effect.shader()?, Purpose::Blit)?;
        placed.source = Some(source);
        self.push(&placed, position, version)
    }

    fn blit_meshes(&mut self) -> Result<Meshes> {
        let Runtime { gpu, blit_meshes, .. } = &mut *self.runtime;
        let meshes = blit_meshes.take().map_or_else(|| Meshes::new(gpu), Ok)?;
        Ok(blit_meshes.insert(meshes).clone())
    }
}

impl Runtime {
    /// Does what [`Batch::blit`] does, in a pass of its own that is submitted at once.
    ///
    /// The commands that drew `source` must have been submitted before.
    pub fn blit(
        &mut self,
        scene: &Scene,
        effect: &dyn Effect,
        pass: Option<u32>,
        source: &Texture,
        destination: &wgpu::Texture,
    ) -> Result<()> {
        let batch = self.batch(scene, &Target::of(destination, None))?;
        submit(batch, effect, pass, source, destination)
    }
}

pub(super) fn submit(
    mut batch: Batch,
    effect: &dyn Effect,
    pass: Option<u32>,
    source: &Texture,
    destination: &wgpu::Texture,
) -> Result<()> {
    if source.wgpu() == destination {
        return Err(Error::Target("a blit cannot read the texture that it draws into".to_owned()));
    }
    let view = layer_view(&batch.runtime.gpu, destination, 0)?;
    batch.blit(effect, pass, source)?;
    batch.submit(&Attachments { colors: &[(&view, None)], ..Attachments::default() })
}
