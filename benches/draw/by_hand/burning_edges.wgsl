@fragment
fn fs_main(in: Varyings) -> @location(0) vec4f {
    let margin = textureSample(slice_guide, slice_guide_sampler, in.uvs.zw).rgb - material.slice_amount;
    if min(margin.r, min(margin.g, margin.b)) < 0.0 {
        discard;
    }
    var color = textureSample(main_tex, main_tex_sampler, in.uvs.xy).rgb * light(in);
    if margin.r < material.burn_size && material.slice_amount > 0.0 && material.slice_amount < 1.0 {
        let along = vec2f(margin.r / material.burn_size, 1.0);
        color = textureSampleLevel(burn_ramp, burn_ramp_sampler, along, 0.0).rgb * (color + 1.0);
    }
    return vec4f(color, 1.0);
}
