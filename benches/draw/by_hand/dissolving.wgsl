@fragment
fn fs_main(in: Varyings) -> @location(0) vec4f {
    let guide = textureSample(slice_guide, slice_guide_sampler, in.uvs.zw).rgb;
    if min(guide.r, min(guide.g, guide.b)) < material.slice_amount {
        discard;
    }
    return vec4f(textureSample(main_tex, main_tex_sampler, in.uvs.xy).rgb * light(in), 1.0);
}
