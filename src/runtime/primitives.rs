//! Shapes with the sizes of Unity's primitives, in Unity's conventions.

use std::f32::consts::{PI, TAU};

use glam::Vec3;

use super::MeshData;

impl MeshData {
    /// A unit square that faces −z, with UV (0, 0) at its bottom left.
    pub fn quad() -> Self {
        Self::default().with_face(Vec3::NEG_Z, Vec3::X, 0.0, 1.0, 1)
    }

    /// A cube with sides of 1, each showing the whole texture.
    pub fn cube() -> Self {
        let faces = [
            (Vec3::NEG_Z, Vec3::X),
            (Vec3::X, Vec3::Z),
            (Vec3::Z, Vec3::NEG_X),
            (Vec3::NEG_X, Vec3::NEG_Z),
            (Vec3::Y, Vec3::X),
            (Vec3::NEG_Y, Vec3::X),
        ];
        faces.into_iter().fold(Self::default(), |cube, (normal, tangent)| {
            cube.with_face(normal, tangent, 0.5, 1.0, 1)
        })
    }

    /// A sphere with a diameter of 1, with the texture's centre toward −z.
    pub fn sphere() -> Self {
        Self::default().with_grid([64, 32], |u, v| {
            let (across, along) = ((u - 0.5) * TAU).sin_cos();
            let (height, ring) = ((v - 0.5) * PI).sin_cos();
            let normal = Vec3::new(across * ring, height, -along * ring);
            [normal / 2.0, normal, Vec3::new(along, 0.0, across)]
        })
    }

    /// A square of 10 by 10 cells with sides of 1, facing up.
    pub fn plane() -> Self {
        Self::default().with_face(Vec3::Y, Vec3::NEG_X, 0.0, 10.0, 10)
    }

    pub(super) fn with_face(
        self,
        normal: Vec3,
        tangent: Vec3,
        distance: f32,
        side: f32,
        cells: u32,
    ) -> Self {
        let bitangent = tangent.cross(normal);
        self.with_grid([cells; 2], |u, v| {
            let position = normal * distance + (tangent * (u - 0.5) + bitangent * (v - 0.5)) * side;
            [position, normal, tangent]
        })
    }

    /// Adds a surface on which, seen from outside, u runs to the right and v upward. `vertex` gives
    /// position, normal and tangent.
    fn with_grid(mut self, cells: [u32; 2], vertex: impl Fn(f32, f32) -> [Vec3; 3]) -> Self {
        let [columns, rows] = cells;
        self.uvs.resize(1, Vec::new());
        for row in 0..=rows {
            for column in 0..=columns {
                let (u, v) = (column as f32 / columns as f32, row as f32 / rows as f32);
                let [position, normal, tangent] = vertex(u, v);
                if row < rows && column < columns {
                    let below = self.positions.len() as u32;
                    let above = below + columns + 1;
                    self.indices.extend([below, above, above + 1, below, above + 1, below + 1]);
                }
                self.positions.push(position.into());
                self.normals.push(normal.into());
                self.tangents.push(tangent.extend(-1.0).into());
                self.uvs[0].push([u, v]);
            }
        }
        self
    }
}
