//! Meshes from glTF and OBJ files.

use std::{fs::File, io::BufReader, path::Path};

use glam::{Mat3, Mat4, Vec2, Vec3};

use super::{Error, Result, Unreadable};
use crate::project::paths::has_extension;
use crate::runtime::MeshData;

/// Every triangle of a file as one mesh in Unity's conventions, facing a camera that looks along +z.
pub(super) fn load(path: &Path) -> Result<MeshData> {
    let parts = if has_extension(path, "obj") {
        read_obj(path)
    } else if has_extension(path, "gltf") || has_extension(path, "glb") {
        read_gltf(path)
    } else {
        Err("a mesh is sphere, cube, quad, plane, or a .gltf, .glb or .obj file".into())
    };
    parts.and_then(join).map_err(|reason| Error::file(path, reason))
}

/// The parts of an OBJ file: right-handed, with v up.
fn read_obj(path: &Path) -> Result<Vec<MeshData>, Unreadable> {
    let mut file = BufReader::new(File::open(path)?);
    let no_materials = |_: &Path| Ok(Default::default());
    let (models, _) = tobj::load_obj_buf(&mut file, &tobj::GPU_LOAD_OPTIONS, no_materials)?;
    let part = |tobj::Model { mesh, .. }| MeshData {
        positions: mesh.positions.as_chunks().0.to_vec(),
        normals: mesh.normals.as_chunks().0.to_vec(),
        colors: mesh.vertex_color.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 1.0]).collect(),
        uvs: vec![mesh.texcoords.as_chunks().0.to_vec()],
        indices: mesh.indices,
        ..MeshData::default()
    };
    Ok(models.into_iter().map(part).collect())
}

/// The parts of a glTF file's scene, in place: right-handed, with v up.
fn read_gltf(path: &Path) -> Result<Vec<MeshData>, Unreadable> {
    let gltf::Gltf { document, blob } = gltf::Gltf::open(path)?;
    let buffers = gltf::import_buffers(&document, path.parent(), blob)?;
    let scene = document.default_scene().or_else(|| document.scenes().next());
    let mut waiting: Vec<_> =
        scene.ok_or("it holds no scene")?.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
    let mut visited = vec![false; document.nodes().len()];
    let mut parts = Vec::new();
    while let Some((node, parent)) = waiting.pop() {
        if std::mem::replace(&mut visited[node.index()], true) {
            return Err("its nodes do not form a tree".into());
        }
        let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        waiting.extend(node.children().map(|child| (child, transform)));
        let primitives = node.mesh().into_iter().flat_map(|mesh| mesh.primitives());
        let triangles = primitives.filter(|part| part.mode() == gltf::mesh::Mode::Triangles);
        parts.extend(triangles.map(|part| placed(read_primitive(&part, &buffers), transform)));
    }
    Ok(parts)
}

fn read_primitive(primitive: &gltf::Primitive, buffers: &[gltf::buffer::Data]) -> MeshData {
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(|data| &data[..]));
    let positions: Vec<_> = reader.read_positions().into_iter().flatten().collect();
    let uv_sets = (0..8).map_while(|set| reader.read_tex_coords(set));
    MeshData {
        normals: reader.read_normals().into_iter().flatten().collect(),
        tangents: reader.read_tangents().into_iter().flatten().collect(),
        colors: reader
            .read_colors(0)
            .into_iter()
            .flat_map(|colors| colors.into_rgba_f32())
            .collect(),
        uvs: uv_sets.map(|set| set.into_f32().map(|[u, v]| [u, 1.0 - v]).collect()).collect(),
        indices: match reader.read_indices() {
            Some(indices) => indices.into_u32().collect(),
            None => (0..positions.len() as u32).collect(),
        },
        positions,
    }
}

/// A part moved by a transform, with its front faces still facing out.
fn placed(mut part: MeshData, transform: Mat4) -> MeshData {
    let linear = Mat3::from_mat4(transform);
    let (for_normals, handedness) = (linear.inverse().transpose(), linear.determinant().signum());
    for position in &mut part.positions {
        *position = transform.transform_point3((*position).into()).into();
    }
    for normal in &mut part.normals {
        *normal = (for_normals * Vec3::from(*normal)).normalize_or_zero().into();
    }
    for tangent in &mut part.tangents {
        let along = (linear * Vec3::from_slice(tangent)).normalize_or_zero();
        *tangent = along.extend(tangent[3] * handedness).into();
    }
    if handedness < 0.0 {
        part.indices.as_chunks_mut::<3>().0.iter_mut().for_each(|triangle| triangle.reverse());
    }
    part
}

fn join(parts: Vec<MeshData>) -> Result<MeshData, Unreadable> {
    let uv_sets = parts.iter().map(|part| part.uvs.len()).max().unwrap_or(0).max(1);
    let mut mesh = MeshData { uvs: vec![Vec::new(); uv_sets], ..MeshData::default() };
    for mut part in parts {
        let count = part.positions.len();
        if part.indices.len() % 3 != 0 || part.indices.iter().any(|&at| at as usize >= count) {
            return Err("a triangle names a vertex that is not there".into());
        }
        part.colors.resize(count, [1.0; 4]);
        part.uvs.resize(uv_sets, part.uvs.last().cloned().unwrap_or_default());
        part.uvs.iter_mut().for_each(|set| set.resize(count, [0.0; 2]));
        // Mirroring z makes it left-handed, and reversing its triangles makes the fronts clockwise.
        let mut part = placed(part, Mat4::from_scale(Vec3::new(1.0, 1.0, -1.0)));
        if part.normals.len() != count {
            part.normals = smooth_normals(&part);
        }
        if part.tangents.len() != count {
            part.tangents = tangents(&part);
        }

        let first = mesh.positions.len() as u32;
        mesh.indices.extend(part.indices.iter().map(|index| first + index));
        mesh.positions.extend(part.positions);
        mesh.normals.extend(part.normals);
        mesh.tangents.extend(part.tangents);
        mesh.colors.extend(part.colors);
        mesh.uvs.iter_mut().zip(part.uvs).for_each(|(all, set)| all.extend(set));
    }
    if mesh.indices.is_empty() {
        return Err("it holds no triangles".into());
    }
    Ok(mesh)
}

/// For each vertex, the sum of a vector over the triangles around it.
fn sum_around(mesh: &MeshData, vector: impl Fn([Vec3; 2], [Vec2; 2]) -> Vec3) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; mesh.positions.len()];
    for triangle in mesh.indices.as_chunks::<3>().0 {
        let corners = triangle.map(|index| index as usize);
        let [a, b, c] = corners.map(|corner| Vec3::from(mesh.positions[corner]));
        let [p, q, r] = corners.map(|corner| Vec2::from(mesh.uvs[0][corner]));
        let vector = vector([b - a, c - a], [q - p, r - p]);
        corners.into_iter().for_each(|corner| sums[corner] += vector);
    }
    sums
}

fn smooth_normals(mesh: &MeshData) -> Vec<[f32; 3]> {
    let sums = sum_around(mesh, |[first, second], _| first.cross(second));
    sums.into_iter().map(|sum| sum.normalize_or(Vec3::Y).into()).collect()
}

/// Tangents along +u, whose w turns cross(normal, tangent) toward +v.
fn tangents(mesh: &MeshData) -> Vec<[f32; 4]> {
    let along_u = sum_around(mesh, |[e, f], [s, t]| (e * t.y - f * s.y) * s.perp_dot(t).signum());
    let along_v = sum_around(mesh, |[e, f], [s, t]| (f * s.x - e * t.x) * s.perp_dot(t).signum());
    let tangent = |(&normal, (u, v)): (&[f32; 3], (Vec3, Vec3))| {
        let normal = Vec3::from(normal).normalize_or(Vec3::Y);
        let tangent =
            u.reject_from_normalized(normal).normalize_or(normal.any_orthonormal_vector());
        tangent.extend(normal.cross(tangent).dot(v).signum()).into()
    };
    mesh.normals.iter().zip(along_u.into_iter().zip(along_v)).map(tangent).collect()
}
