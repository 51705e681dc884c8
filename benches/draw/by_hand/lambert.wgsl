struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) uvs: vec4f,
    @location(1) normal: vec3f,
    @location(2) shadow: vec3f,
    @location(3) ambient: vec3f,
}

@vertex
fn vs_main(@location(0) position: vec3f, @location(1) normal: vec3f, @location(4) uv: vec2f) -> Varyings {
    let world = world_position(position);
    let n = vec4f(world_normal(normal), 1.0);
    let products = n.xyzz * n.yzzx;
    let ambient = vec3f(dot(frame.sh_ar, n), dot(frame.sh_ag, n), dot(frame.sh_ab, n))
        + vec3f(dot(frame.sh_br, products), dot(frame.sh_bg, products), dot(frame.sh_bb, products))
        + frame.sh_c.rgb * (n.x * n.x - n.y * n.y);
    let shadow = frame.shadow_matrices[0] * world;
    let uvs = vec4f(tiled(uv, material.main_tex_st), tiled(uv, material.slice_guide_st));
    return Varyings(clip_position(world), uvs, n.xyz, vec3f(flipped(shadow.xy), shadow.z), max(ambient, vec3f(0.0)));
}

fn light(in: Varyings) -> vec3f {
    let lit = textureSampleCompareLevel(engine_shadow_map, engine_shadow_map_sampler, in.shadow.xy, 0, in.shadow.z);
    return frame.light_color.rgb * (lit * max(dot(in.normal, frame.light_position.xyz), 0.0)) + in.ambient;
}
