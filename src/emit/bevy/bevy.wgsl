fn load_object() {
    object = Object(bevy::object_to_world(), bevy::world_to_object(), bevy::transform_params());
}

// Unity's meshes are left-handed; host.z is -1 for Bevy's, and 1 in an image effect.
fn mesh_position(position: vec4f) -> vec4f {
    return bevy::posed_position(position) * vec4f(1.0, 1.0, frame.host.z, 1.0);
}

fn mesh_normal(normal: vec4f) -> vec4f {
    return bevy::posed_normal(normal) * vec4f(1.0, 1.0, frame.host.z, 1.0);
}

fn mesh_tangent(tangent: vec4f) -> vec4f {
    return bevy::posed_tangent(tangent) * vec4f(1.0, 1.0, frame.host.zz);
}

// The pixel as Unity sees it: counted from the viewport's bottom, with Unity's depth and clip w.
fn fragment_position(pixel: vec4f) -> vec4f {
    let place = pixel.xy - bevy::viewport_origin();
    let depth = (pixel.z - frame.host.y) / frame.host.x;
    return vec4f(place.x, frame.screen_params.y - place.y, depth, 1.0 / pixel.w);
}

// Unity's v runs up the picture, and the texture's rows run down.
// With point filtering, a read on a texel's edge must still get Unity's row.
fn texture_uv(uv: vec2f, size: vec2u) -> vec2f {
    let nudge = select(0.0, 1.0 / (256.0 * f32(size.y)), bevy::has_point_filter());
    return vec2f(uv.x, 1.0 - uv.y - nudge);
}
