// The hand-written shaders suit this one scene: no fog, one directional light, one set of
// conventions. They flip v once for each vertex.

fn world_position(position: vec3f) -> vec4f {
    return object.object_to_world * vec4f(position, 1.0);
}

fn clip_position(world: vec4f) -> vec4f {
    return frame.view_projection * world * vec4f(1.0, -1.0, 1.0, 1.0);
}

fn world_normal(normal: vec3f) -> vec3f {
    return normalize((vec4f(normal, 0.0) * object.world_to_object).xyz);
}

fn flipped(uv: vec2f) -> vec2f {
    return vec2f(uv.x, 1.0 - uv.y);
}

fn tiled(uv: vec2f, st: vec4f) -> vec2f {
    return flipped(uv * st.xy + st.zw);
}
