// Copies a camera's picture, depth and normals into the forms that Unity's shaders read.
import bevy_render::color_operations::{linear_to_srgb, srgb_to_linear};

struct Camera {
    viewport: vec4f,
    // Bevy's depth is x times Unity's, plus y.
    host: vec4f,
    projection_params: vec4f,
    view: mat4x4f,
    inverse_projection: mat4x4f,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@if(MULTISAMPLED) {
    @group(0) @binding(1) var colors: texture_multisampled_2d<f32>;
    @group(0) @binding(2) var depths: texture_depth_multisampled_2d;
} @else {
    @group(0) @binding(1) var colors: texture_2d<f32>;
    @group(0) @binding(2) var depths: texture_depth_2d;
}

fn color_at(position: vec4f) -> vec4f {
    return textureLoad(colors, vec2i(position.xy + camera.viewport.xy), 0);
}

fn depth_at(position: vec4f) -> f32 {
    let depth = textureLoad(depths, vec2i(position.xy + camera.viewport.xy), 0);
    return max(0.0, (depth - camera.host.y) / camera.host.x);
}

fn normal_at(position: vec4f) -> vec3f {
    return normalize(color_at(position).xyz * 2.0 - 1.0) * vec3f(1.0, 1.0, -1.0);
}

@fragment
fn copy_screen(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = color_at(position);
    @if(ENCODE) return vec4f(linear_to_srgb(color.rgb), color.a);
    @elif(DECODE) return vec4f(srgb_to_linear(color.rgb), color.a);
    @else return color;
}

@fragment
fn copy_depth(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(depth_at(position));
}

@fragment
fn copy_normals(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(select(vec3f(), normal_at(position), depth_at(position) > 0.0), 0.0);
}

// As `EncodeDepthNormal` packs them.
@fragment
fn copy_depth_normals(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let depth = depth_at(position);
    if depth == 0.0 {
        return vec4f(0.5, 0.5, 1.0, 1.0);
    }
    let point = camera.inverse_projection * vec4f(0.0, 0.0, depth, 1.0);
    let share = -point.z / point.w * camera.projection_params.w;
    let normal = (camera.view * vec4f(normal_at(position), 0.0)).xyz;
    // The first digit is one that a 16-bit float holds exactly.
    let high = floor(share * 256.0) / 256.0;
    return vec4f(normal.xy / ((normal.z + 1.0) * 1.7777) * 0.5 + 0.5, high, (share - high) * 255.0);
}
