//! An object's uniforms, from its transform.

use std::mem::offset_of;

use glam::{Affine3A, Mat3A, Mat4, Vec3, Vec3A, Vec4};

use super::{Error, Result};
use crate::interface::engine::Object;

/// Fills as much of an [`Object`] as `bytes` holds, and says whether the transform mirrors.
#[inline]
pub(super) fn write_transform(to_world: Mat4, bytes: &mut [u8]) -> Result<bool> {
    let [x, y, z] = [0, 1, 2].map(|axis| Vec3A::from_vec4(to_world.col(axis)));
    let determinant = x.cross(y).dot(z);
    if !(determinant + to_world.w_axis.element_sum()).is_finite() {
        return Err(Error::Scene("an object's transform is not finite".to_owned()));
    }
    let mirrored = determinant < 0.0;
    write(bytes, offset_of!(Object, object_to_world), || to_world);
    write(bytes, offset_of!(Object, world_to_object), || {
        // Column by column: gathering the last row reads across two stores, which stalls.
        let Mat4 { x_axis, y_axis, z_axis, w_axis } = to_world;
        let perspective = (x_axis.abs() + y_axis.abs() + z_axis.abs() + (w_axis - Vec4::W).abs()).w;
        if determinant == 0.0 || perspective != 0.0 {
            return unusual_inverse(to_world);
        }
        let rows = [y.cross(z), z.cross(x), x.cross(y)].map(|row| row * determinant.recip());
        let linear = Mat3A::from_cols(rows[0], rows[1], rows[2]).transpose();
        let translation = -(linear * Vec3A::from_vec4(to_world.w_axis));
        Affine3A { matrix3: linear, translation }.into()
    });
    let sign = if mirrored { -1.0 } else { 1.0 };
    write(bytes, offset_of!(Object, transform_params), || Vec4::W * sign);
    Ok(mirrored)
}

#[inline]
fn write<T: bytemuck::Pod>(bytes: &mut [u8], offset: usize, value: impl FnOnce() -> T) {
    if let Some(room) = bytes.get_mut(offset..offset + size_of::<T>()) {
        room.copy_from_slice(bytemuck::bytes_of(&value()));
    }
}

/// The inverse of a transform that is not affine, or is flat along one axis, as a sprite's may be.
#[cold]
fn unusual_inverse(mut transform: Mat4) -> Mat4 {
    let axes = [0, 1, 2].map(|index| transform.col(index).truncate());
    for (index, _) in axes.iter().enumerate().filter(|(_, axis)| **axis == Vec3::ZERO) {
        let normal = axes[(index + 1) % 3].cross(axes[(index + 2) % 3]);
        *transform.col_mut(index) = normal.normalize_or_zero().extend(0.0);
    }
    transform.inverse_or_zero()
}
