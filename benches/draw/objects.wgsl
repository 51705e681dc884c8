// The dissolve under a white light that shines along +z.

struct Transforms { to_world: mat4x4f, to_object: mat4x4f }
struct Material { albedo_st: vec4f, guide_st: vec4f, amount: f32 }

@group(0) @binding(0) var<uniform> view_projection: mat4x4f;
@group(1) @binding(0) var<uniform> object: Transforms;
@group(2) @binding(0) var<uniform> material: Material;
@group(2) @binding(1) var albedo: texture_2d<f32>;
@group(2) @binding(2) var guide: texture_2d<f32>;
@group(2) @binding(3) var filtering: sampler;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) uvs: vec4f,
    @location(1) normal: vec3f,
}

@vertex
fn vertex(@location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f) -> Varyings {
    return Varyings(
        view_projection * (object.to_world * vec4f(position, 1.0)),
        vec4f(uv * material.albedo_st.xy + material.albedo_st.zw, uv * material.guide_st.xy + material.guide_st.zw),
        normalize((vec4f(normal, 0.0) * object.to_object).xyz),
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    if any(textureSample(guide, filtering, in.uvs.zw).rgb < vec3f(material.amount)) {
        discard;
    }
    return vec4f(textureSample(albedo, filtering, in.uvs.xy).rgb * max(-in.normal.z, 0.0), 1.0);
}
