//! The skybox: a material drawn around the camera, behind everything else.

use glam::{Mat4, Vec3};

use super::{
    Batch, Effect, Mesh, MeshBuffers, MeshData, Object, Result, Runtime, VertexAttribute,
    frames::Version, gpu::Gpu, step::Purpose,
};
use crate::interface::Role;

/// The outward direction and the direction of u of each face, in the order of a six-sided sky's passes.
const FACES: [(Vec3, Vec3); 6] = [
    (Vec3::Z, Vec3::X),
    (Vec3::NEG_Z, Vec3::NEG_X),
    (Vec3::X, Vec3::NEG_Z),
    (Vec3::NEG_X, Vec3::Z),
    (Vec3::Y, Vec3::X),
    (Vec3::NEG_Y, Vec3::X),
];

#[derive(Clone)]
pub(super) struct Meshes {
    /// Of radius 1, with each vertex's direction as its `TEXCOORD0`.
    dome: Mesh,
    faces: Vec<Mesh>,
}

impl Meshes {
    fn new(gpu: &Gpu) -> Result<Self> {
        let mut sphere = MeshData::sphere();
        sphere.positions.clone_from(&sphere.normals);
        let mut dome = MeshBuffers::clone(&Mesh::upload(gpu, &sphere)?.buffers);
        for attribute in &mut dome.vertices[0].attributes {
            if attribute.0 == VertexAttribute::Uv(0) {
                (attribute.1, attribute.2) = (wgpu::VertexFormat::Float32x3, 0);
            }
        }
        let faces = FACES.iter().map(|&(outward, tangent)| {
            Mesh::upload(gpu, &MeshData::default().with_face(-outward, tangent, -1.0, 2.0, 1))
        });
        Ok(Self { dome: Mesh::wrap(dome), faces: faces.collect::<Result<_>>()? })
    }
}

impl Batch<'_> {
    /// Draws a skybox material wherever the depth buffer is still clear.
    pub fn draw_sky(&mut self, effect: &dyn Effect) -> Result<()> {
        let Runtime { gpu, sky_meshes, .. } = &mut *self.runtime;
        let meshes = sky_meshes.take().map_or_else(|| Meshes::new(gpu), Ok)?;
        let meshes = sky_meshes.insert(meshes).clone();

        // Shaders take a direction from the world position, so the camera's must not count in it.
        let eye = self.frames.eye;
        let radius = 1000.0 * eye.position().length().max(1.0);
        let transform =
            Mat4::from_translation(eye.position()) * Mat4::from_scale(Vec3::splat(radius));
        let object = Object::new(effect, &meshes.dome).at(transform.to_cols_array());
        let mut placed = self.place(&object, effect.shader()?, Purpose::Sky)?;
        let passes = placed.shader.passes().iter().enumerate();
        let passes =
            passes.filter(|(_, pass)| matches!(pass.role, Role::Always | Role::ForwardBase));
        let is_six_sided = passes.clone().count() == FACES.len();
        self.all_or_none(|batch| {
            for (face, (position, _)) in passes.enumerate() {
                if is_six_sided {
                    placed.mesh = &meshes.faces[face];
                }
                batch.push(&placed, position, Version::Sky)?;
            }
            Ok(())
        })
    }
}
