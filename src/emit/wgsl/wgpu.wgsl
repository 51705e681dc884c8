// Unity's meshes are left-handed; host.z is -1 if the host's are not.
fn mesh_position(position: vec4f) -> vec4f {
    return vec4f(position.xy, position.z * frame.host.z, position.w);
}

fn mesh_normal(normal: vec4f) -> vec4f {
    return vec4f(normal.xy, normal.z * frame.host.z, normal.w);
}

fn mesh_tangent(tangent: vec4f) -> vec4f {
    return vec4f(tangent.xy, tangent.zw * frame.host.z);
}

// Unity's v starts at the bottom; host.w is 1 if the host's starts at the top.
fn mesh_uv(uv: vec4f) -> vec4f {
    return vec4f(uv.x, select(uv.y, 1.0 - uv.y, frame.host.w == 1.0), uv.zw);
}

// Unity's clip space is upside down, and its depth is reversed.
fn host_position(clip: vec4f) -> vec4f {
    return vec4f(clip.x, -clip.y, frame.host.x * clip.z + frame.host.y * clip.w, clip.w);
}

// The pixel as Unity sees it: counted from the bottom, with Unity's depth and clip w.
fn fragment_position(pixel: vec4f) -> vec4f {
    let depth = (pixel.z - frame.host.y) / frame.host.x;
    return vec4f(pixel.x, frame.screen_params.y - pixel.y, depth, 1.0 / pixel.w);
}

fn host_depth(depth: f32) -> f32 {
    return frame.host.x * depth + frame.host.y;
}
