struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
    // From the camera, in units of the distance of full fog.
    @location(2) away: vec3f,
}

@vertex
fn vs_main(@location(0) position: vec3f, @location(3) color: vec4f, @location(4) uv: vec2f) -> Varyings {
    let world = world_position(position);
    let away = (world.xyz - frame.camera_position.xyz) / material.max_cam_dist;
    return Varyings(clip_position(world), color, flipped(uv), away);
}

@fragment
fn fs_main(in: Varyings) -> @location(0) vec4f {
    let sprite = textureSample(main_tex, main_tex_sampler, in.uv) * in.color;
    let fog = saturate(length(in.away));
    let height = saturate(1.0 - in.uv.y / (1.0 - fog / 3.0));
    return vec4f(mix(material.sky_color.rgb, sprite.rgb, height * (1.0 - fog)), sprite.a);
}
