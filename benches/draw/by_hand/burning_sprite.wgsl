struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
}

@vertex
fn vs_main(@location(0) position: vec3f, @location(3) color: vec4f, @location(4) uv: vec2f) -> Varyings {
    return Varyings(clip_position(world_position(position)), color, flipped(uv));
}

@fragment
fn fs_main(in: Varyings) -> @location(0) vec4f {
    let sprite = textureSample(main_tex, main_tex_sampler, in.uv);
    let burn = textureSample(burn_texture, burn_texture_sampler, in.uv).r;
    let left = step(burn, material.fade);
    let edge = left - step(burn, material.fade - material.edge_width);
    return vec4f(sprite.rgb + edge * material.color.rgb, sprite.a * left) * in.color;
}
