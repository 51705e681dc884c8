// The passes that derive pictures from the camera's depth. `Frame`, `Object` and the two entry
// points are added in depth_textures.rs.

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var camera_depth: texture_2d<f32>;
@group(0) @binding(2) var shadow_map: texture_depth_2d_array;
@group(0) @binding(3) var shadow_sampler: sampler_comparison;
@group(1) @binding(0) var<uniform> object: Object;
@group(2) @binding(1) var source: texture_2d<f32>;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) normal: vec3f,
}

struct Normals {
    @location(0) depth_normals: vec4f,
    @location(1) world: vec4f,
}

fn screen_vertex(position: vec3f, normal: vec3f) -> Varyings {
    return Varyings(vec4f(position, 1.0), normal);
}

fn mesh_vertex(position: vec3f, normal: vec3f) -> Varyings {
    let mirror = vec3f(1.0, 1.0, frame.host.z);
    let clip = frame.view_projection * (object.object_to_world * vec4f(position * mirror, 1.0));
    let world_normal = (vec4f(normal * mirror, 0.0) * object.world_to_object).xyz;
    return Varyings(vec4f(clip.x, -clip.y, clip.zw), world_normal);
}

fn depth_at(pixel: vec2f) -> f32 {
    let inside = clamp(pixel, vec2f(0.0), frame.screen_params.xy - 1.0);
    return textureLoad(camera_depth, vec2i(inside), 0).r;
}

fn view_position(pixel: vec2f) -> vec3f {
    let clip = vec4f(pixel / frame.screen_params.xy * 2.0 - 1.0, depth_at(pixel), 1.0);
    let position = frame.inverse_projection * clip;
    return position.xyz / position.w;
}

// One pixel's step along the surface, taken on the side that does not cross an edge.
fn surface_step(pixel: vec2f, along: vec2f) -> vec3f {
    let here = view_position(pixel);
    let ahead = view_position(pixel + along) - here;
    let behind = here - view_position(pixel - along);
    let has_ahead = all(pixel + along < frame.screen_params.xy);
    let has_behind = all(pixel > along);
    return select(behind, ahead, !has_behind || (has_ahead && abs(ahead.z) < abs(behind.z)));
}

// Packs as `EncodeDepthNormal` does.
fn normals(pixel: vec2f, view_normal: vec3f) -> Normals {
    let depth = clamp(-view_position(pixel).z * frame.projection_params.w, 0.0, 0.99999);
    let digits = fract(depth * vec2f(1.0, 255.0));
    let projected = view_normal.xy / ((view_normal.z + 1.0) * 1.7777) * 0.5 + 0.5;
    let packed = vec4f(projected, digits.x - digits.y / 255.0, digits.y);
    return Normals(packed, frame.inverse_view * vec4f(view_normal, 0.0));
}

fn imported_depth(in: Varyings) -> vec4f {
    let depth = textureLoad(source, vec2i(in.position.xy), 0).r;
    return vec4f(saturate((depth - frame.host.y) / frame.host.x));
}

fn face_normals(in: Varyings) -> Normals {
    let pixel = in.position.xy;
    if depth_at(pixel) == 0.0 {
        return Normals(vec4f(0.5, 0.5, 1.0, 1.0), vec4f(0.0));
    }
    let down = normalize(surface_step(pixel, vec2f(0.0, 1.0)));
    let right = normalize(surface_step(pixel, vec2f(1.0, 0.0)));
    return normals(pixel, normalize(cross(down, right)));
}

// Only where the mesh is what the depth shows: not in its holes, nor where it was moved.
fn mesh_normals(in: Varyings) -> Normals {
    let depth = in.position.z;
    let tolerance = 0.05 * fwidth(depth) + 2e-6 * depth + 1e-7;
    if abs(depth - depth_at(in.position.xy)) > tolerance {
        discard;
    }
    return normals(in.position.xy, normalize((frame.view * vec4f(in.normal, 0.0)).xyz));
}

// As `EngineShadow` in the HLSL library, for the main light.
fn screen_shadows(in: Varyings) -> vec4f {
    let layer = i32(frame.light_shadow.x);
    let world = frame.inverse_view * vec4f(view_position(in.position.xy), 1.0);
    let coord = (frame.shadow_matrices[max(layer, 0)] * world).xyz;
    if layer < 0 || any(saturate(coord) != coord) {
        return vec4f(1.0);
    }
    let uv = vec2f(coord.x, 1.0 - coord.y);
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, uv, layer, coord.z);
    return vec4f(mix(1.0, lit, frame.light_shadow.y));
}
