struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vs_main(@location(0) position: vec3f, @location(1) normal: vec3f, @location(4) uv: vec2f) -> Varyings {
    let n = world_normal(normal);
    let cosine = dot(n, frame.light_position.xyz);
    let shrunk = world_position(position) - vec4f(n * frame.shadow_bias.z * sqrt(saturate(1.0 - cosine * cosine)), 0.0);
    let clip = clip_position(shrunk);
    return Varyings(vec4f(clip.xy, min(clip.z + frame.shadow_bias.x, 1.0), 1.0), tiled(uv, material.slice_guide_st));
}

@fragment
fn fs_main(in: Varyings) {
    let guide = textureSample(slice_guide, slice_guide_sampler, in.uv).rgb;
    if min(guide.r, min(guide.g, guide.b)) < material.slice_amount {
        discard;
    }
}
