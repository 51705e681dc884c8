// What converted shaders take from Bevy: meshes, shadows, fog and tonemapping.
// Results are in Unity's world, which is Bevy's with z negated.
@if(UNITY_2D)
import bevy_sprite_render::mesh2d::{bindings::mesh, functions::get_metadata, view_bindings::view};
@if(!UNITY_2D && !UNITY_IMAGE_EFFECT)
import bevy_pbr::render::{mesh_bindings::mesh, mesh_functions::get_metadata, mesh_view_bindings::view};
@if(MESH_PIPELINE)
import bevy_pbr::render::{mesh_types::MESH_FLAGS_SHADOW_RECEIVER_BIT, mesh_view_bindings::clustered_lights, shadows};
@if(SKINNED)
import bevy_pbr::render::skinning;
@if(MORPH_TARGETS)
import bevy_pbr::render::morph;
@if(UNITY_MOTION)
import bevy_pbr::prepass::bindings::previous_view_uniforms;
@if(UNITY_TONEMAP)
import bevy_core_pipeline::tonemapping::tone_mapping;
import bevy_render::{color_operations, maths, utils};

struct Host {
    viewport_origin: vec2f,
    environment: f32,
    fog_strength: f32,
}

@group(constants::FRAME_BIND_GROUP) @binding(200) var<uniform> host: Host;
@group(constants::FRAME_BIND_GROUP) @binding(201) var environment_map: texture_cube<f32>;
@group(constants::FRAME_BIND_GROUP) @binding(202) var environment_sampler: sampler;
// x is 1 if one of the material's textures has point filtering.
@group(constants::MATERIAL_BIND_GROUP) @binding(200) var<uniform> filtering: vec4f;

const MIRROR = vec3f(1.0, 1.0, -1.0);
// The side of the box around the camera that shadow coordinates span.
const SHADOW_BOX = 4096.0;

var<private> instance: u32;
var<private> vertex: u32;
var<private> joints: vec4u;
var<private> weights: vec4f;
// Its w is 0 in the vertex stage.
var<private> pixel: vec4f;
// Bevy moves a shadow lookup along the surface's normal, which Unity's shaders do not pass.
var<private> face_normal: vec3f;

fn begin_vertex(instance_index: u32, vertex_index: u32, joint_indices: vec4u, joint_weights: vec4f) {
    instance = instance_index;
    vertex = vertex_index;
    joints = joint_indices;
    weights = joint_weights;
}

fn begin_fragment(position: vec4f) {
    pixel = position;
}

fn set_instance(instance_index: u32) {
    instance = instance_index;
}

fn viewport_origin() -> vec2f {
    return host.viewport_origin;
}

fn has_point_filter() -> bool {
    return filtering.x != 0.0;
}

// --- The mesh

fn identity() -> mat4x4f {
    return mat4x4f(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0);
}

fn world_from_local() -> mat4x4f {
    @if(UNITY_IMAGE_EFFECT) return identity();
    @else return maths::affine3_to_square(mesh[instance].world_from_local);
}

fn local_from_world() -> mat4x4f {
    @if(UNITY_IMAGE_EFFECT) return identity();
    @else {
        let basis = transpose(maths::mat2x4_f32_to_mat3x3_unpack(
            mesh[instance].local_from_world_transpose_a,
            mesh[instance].local_from_world_transpose_b,
        ));
        let origin = basis * -world_from_local()[3].xyz;
        return mat4x4f(vec4f(basis[0], 0.0), vec4f(basis[1], 0.0), vec4f(basis[2], 0.0), vec4f(origin, 1.0));
    }
}

fn mirrored(transform: mat4x4f) -> mat4x4f {
    let flip = vec4f(MIRROR, 1.0);
    return mat4x4f(transform[0] * flip, transform[1] * flip, transform[2] * -flip, transform[3] * flip);
}

fn object_to_world() -> mat4x4f {
    return mirrored(world_from_local());
}

fn world_to_object() -> mat4x4f {
    return mirrored(local_from_world());
}

fn transform_params() -> vec4f {
    return vec4f(0.0, 0.0, 0.0, select(1.0, -1.0, determinant(world_from_local()) < 0.0));
}

// Bevy keeps many meshes in one buffer.
fn vertex_id() -> u32 {
    @if(UNITY_2D || UNITY_IMAGE_EFFECT) return vertex;
    @else return vertex - mesh[instance].first_vertex_index;
}

// What morph targets add to the position, the normal and the tangent.
fn morphing() -> mat3x3f {
    var sum = mat3x3f();
    @if(MORPH_TARGETS) {
        let targets = mesh[instance].morph_descriptor_index;
        for (var layer = 0u; layer < morph::layer_count(targets); layer++) {
            let weight = morph::weight_at(layer, targets);
            if weight != 0.0 {
                sum += weight * mat3x3f(
                    morph::morph_position(vertex_id(), layer, targets),
                    morph::morph_normal(vertex_id(), layer, targets),
                    morph::morph_tangent(vertex_id(), layer, targets),
                );
            }
        }
    }
    return sum;
}

// Unity's shaders get a skinned mesh already posed, in the object's space.
@if(SKINNED)
fn pose() -> mat4x4f {
    return local_from_world() * skinning::skin_model(joints, weights, instance);
}

// From here to the UVs, results stay in Bevy's conventions.
fn morphed_position(stored: vec4f) -> vec4f {
    var position = stored;
    @if(UNITY_PACKED_POSITION) {
        let box = get_metadata(instance);
        position = vec4f(utils::decompress_vertex_position(stored, box.aabb_center, box.aabb_half_extents), 1.0);
    }
    return position + vec4f(morphing()[0], 0.0);
}

fn posed_position(stored: vec4f) -> vec4f {
    @if(SKINNED) return pose() * morphed_position(stored);
    @else return morphed_position(stored);
}

fn posed_normal(stored: vec4f) -> vec4f {
    var normal = stored.xyz;
    @if(UNITY_PACKED_NORMAL) normal = utils::decompress_vertex_normal(stored.xy);
    normal += morphing()[1];
    @if(SKINNED) normal = skinning::skin_normals(pose(), normal);
    return vec4f(normal, stored.w);
}

fn posed_tangent(stored: vec4f) -> vec4f {
    var tangent = stored;
    @if(UNITY_PACKED_TANGENT) tangent = utils::decompress_vertex_tangent(stored.xy);
    let morphed = tangent.xyz + morphing()[2];
    @if(SKINNED) return vec4f(normalize((pose() * vec4f(morphed, 0.0)).xyz), tangent.w);
    @else return vec4f(morphed, tangent.w);
}

@if(UNITY_PACKED_UV_0 || UNITY_PACKED_UV_1)
fn unpacked_uv(stored: vec4f, channel: u32) -> vec4f {
    let range = get_metadata(instance).uv_channels_min_and_extents[channel];
    return vec4f(utils::decompress_vertex_uv(stored.xy, range), stored.zw);
}

fn first_uv(stored: vec4f) -> vec4f {
    @if(UNITY_PACKED_UV_0) return unpacked_uv(stored, 0u);
    @else return stored;
}

fn later_uv(stored: vec4f) -> vec4f {
    @if(UNITY_ONE_UV) return first_uv(stored);
    @elif(UNITY_PACKED_UV_1) return unpacked_uv(stored, 1u);
    @else return stored;
}

// --- Light

// The pixel's point in Bevy's view space.
@if(!UNITY_IMAGE_EFFECT)
fn view_position() -> vec3f {
    let uv = (pixel.xy - view.main_pass_viewport.xy) / view.main_pass_viewport.zw;
    let point = view.view_from_clip * vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, pixel.z, 1.0);
    return point.xyz / point.w;
}

// It takes derivatives, so it runs before any branch.
fn begin_shadows() {
    @if(MESH_PIPELINE) {
        let point = view_position();
        face_normal = normalize((view.world_from_view * vec4f(cross(dpdy(point), dpdx(point)), 0.0)).xyz);
    }
}

// 1 where a light reaches a point. x is −1 if it casts no shadows, z its kind and w its index.
fn shadow(light: vec4f, position: vec3f) -> f32 {
    @if(MESH_PIPELINE)
    if light.x >= 0.0 && (mesh[instance].flags & MESH_FLAGS_SHADOW_RECEIVER_BIT) != 0u {
        let point = vec4f(position * MIRROR, 1.0);
        let index = u32(light.w);
        if light.z == 0.0 {
            let depth = (view.view_from_world * point).z;
            return shadows::fetch_directional_shadow(index, point, face_normal, depth, pixel.xy);
        }
        if light.z == 1.0 {
            return shadows::fetch_point_shadow(index, point, face_normal, pixel.xy);
        }
        let near = clustered_lights.data[index].shadow_map_near_z;
        return shadows::fetch_spot_shadow(index, point, face_normal, near, pixel.xy);
    }
    return 1.0;
}

// The point that one of URP's shadow coordinates stands for.
fn shadow_position(texel: vec3f, depth: f32, camera: vec4f) -> vec3f {
    return (vec3f(texel.xy, depth) - 0.5) * SHADOW_BOX + camera.xyz;
}

// Bevy's falloff, scaled to meet Unity's far from the light. `reach` is (distance / range)², or 0 for the sun.
fn light_falloff(reach: f32) -> f32 {
    let window = saturate(1.0 - reach * reach);
    return select(window * window / (25.0 * max(reach, 1e-6)), 1.0, reach == 0.0);
}

// What the camera's environment map adds to the ambient light.
fn environment(normal: vec4f) -> vec3f {
    return textureSampleLevel(environment_map, environment_sampler, normal.xyz, 0.0).rgb * host.environment;
}

// Bevy's fog thickens with distance, and Unity's with depth.
fn fog_distance(depth: f32) -> f32 {
    @if(MESH_PIPELINE)
    if pixel.w != 0.0 {
        let point = view_position();
        return depth * length(point) / max(abs(point.z), 1e-6);
    }
    return depth;
}

fn fog_factor(clearness: f32) -> f32 {
    return mix(1.0, clearness, host.fog_strength);
}

// --- Results

// A shader's colour as the camera's target holds it.
fn output(result: vec4f) -> vec4f {
    var color = result;
    @if(UNITY_GAMMA) color = vec4f(color_operations::srgb_to_linear(color.rgb), color.a);
    @if(UNITY_TONEMAP) color = tone_mapping(color, view.color_grading);
    @if(SRGB_OUTPUT) color = vec4f(color_operations::linear_to_srgb(color.rgb), color.a);
    @if(OKLAB_OUTPUT) color = vec4f(color_operations::linear_rgb_to_oklab(color.rgb), color.a);
    return color;
}

// The normal prepass takes the normal in the colour's place.
fn output_or_normal(result: vec4f, normal: vec3f) -> vec4f {
    @if(UNITY_NORMALS) return vec4f(normalize(normal) * 0.5 + 0.5, 1.0);
    @else return output(result);
}

fn prepass_normal(normal: vec4f) -> vec3f {
    @if(UNITY_NORMALS) return normalize((vec4f(posed_normal(normal).xyz, 0.0) * local_from_world()).xyz);
    @else return vec3f();
}

// From where the mesh has a vertex now to where it had it a frame ago.
fn prepass_motion(position: vec4f) -> vec3f {
    @if(UNITY_MOTION) {
        var before = maths::affine3_to_square(mesh[instance].previous_world_from_local) * posed_position(position);
        @if(SKINNED && HAS_PREVIOUS_SKIN)
        before = skinning::skin_prev_model(joints, weights, instance) * morphed_position(position);
        return (before - world_from_local() * posed_position(position)).xyz;
    } @else {
        return vec3f();
    }
}

fn motion_vector(motion: vec3f) -> vec2f {
    @if(UNITY_MOTION) {
        let point = view.world_from_view * vec4f(view_position(), 1.0);
        let now = view.unjittered_clip_from_world * point;
        let before = previous_view_uniforms.unjittered_clip_from_world * (point + vec4f(motion, 0.0));
        return (now.xy / now.w - before.xy / before.w) * vec2f(0.5, -0.5);
    } @else {
        return vec2f();
    }
}
