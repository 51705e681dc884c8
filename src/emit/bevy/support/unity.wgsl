// What converted shaders take from Bevy: meshes, shadows, fog and tonemapping.
// Results are in Unity's world, which is Bevy's with z negated.
#define_import_path shaderlab2wgsl::bevy

#ifdef UNITY_2D
#import bevy_sprite::{mesh2d_bindings::mesh, mesh2d_view_bindings::view}
#else ifndef UNITY_IMAGE_EFFECT
#import bevy_pbr::{mesh_bindings::mesh, mesh_view_bindings::view}
#endif
#ifdef MESH_PIPELINE
#import bevy_pbr::{mesh_types::MESH_FLAGS_SHADOW_RECEIVER_BIT, mesh_view_bindings::clustered_lights, shadows}
#endif
#ifdef SKINNED
#import bevy_pbr::skinning
#endif
#ifdef MORPH_TARGETS
#import bevy_pbr::morph
#endif
#ifdef UNITY_MOTION
#import bevy_pbr::prepass_bindings::previous_view_uniforms
#endif
#ifdef UNITY_TONEMAP
#import bevy_core_pipeline::tonemapping::tone_mapping
#endif
#import bevy_render::{color_operations, maths}

struct Host {
    viewport_origin: vec2f,
    environment: f32,
    fog_strength: f32,
}

@group(#{FRAME_BIND_GROUP}) @binding(200) var<uniform> host: Host;
@group(#{FRAME_BIND_GROUP}) @binding(201) var environment_map: texture_cube<f32>;
@group(#{FRAME_BIND_GROUP}) @binding(202) var environment_sampler: sampler;
// x is 1 if one of the material's textures has point filtering.
@group(#{MATERIAL_BIND_GROUP}) @binding(200) var<uniform> filtering: vec4f;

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
#ifdef UNITY_IMAGE_EFFECT
    return identity();
#else
    return maths::affine3_to_square(mesh[instance].world_from_local);
#endif
}

fn local_from_world() -> mat4x4f {
#ifdef UNITY_IMAGE_EFFECT
    return identity();
#else
    let basis = transpose(maths::mat2x4_f32_to_mat3x3_unpack(
        mesh[instance].local_from_world_transpose_a,
        mesh[instance].local_from_world_transpose_b,
    ));
    let origin = basis * -world_from_local()[3].xyz;
    return mat4x4f(vec4f(basis[0], 0.0), vec4f(basis[1], 0.0), vec4f(basis[2], 0.0), vec4f(origin, 1.0));
#endif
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
#ifdef UNITY_2D
    return vertex;
#else ifdef UNITY_IMAGE_EFFECT
    return vertex;
#else
    return vertex - mesh[instance].first_vertex_index;
#endif
}

// What morph targets add to the position, the normal and the tangent.
fn morphing() -> mat3x3f {
    var sum = mat3x3f();
#ifdef MORPH_TARGETS
    for (var layer = 0u; layer < morph::layer_count(instance); layer++) {
        let weight = morph::weight_at(layer, instance);
        if weight != 0.0 {
            sum += weight * mat3x3f(
                morph::morph_position(vertex_id(), layer, instance),
                morph::morph_normal(vertex_id(), layer, instance),
                morph::morph_tangent(vertex_id(), layer, instance),
            );
        }
    }
#endif
    return sum;
}

#ifdef SKINNED
// Unity's shaders get a skinned mesh already posed, in the object's space.
fn pose() -> mat4x4f {
    return local_from_world() * skinning::skin_model(joints, weights, instance);
}
#endif

// These three stay in Bevy's conventions.
fn posed_position(position: vec4f) -> vec4f {
    let morphed = position + vec4f(morphing()[0], 0.0);
#ifdef SKINNED
    return pose() * morphed;
#else
    return morphed;
#endif
}

fn posed_normal(normal: vec4f) -> vec4f {
    let morphed = normal.xyz + morphing()[1];
#ifdef SKINNED
    return vec4f(skinning::skin_normals(pose(), morphed), normal.w);
#else
    return vec4f(morphed, normal.w);
#endif
}

fn posed_tangent(tangent: vec4f) -> vec4f {
    let morphed = tangent.xyz + morphing()[2];
#ifdef SKINNED
    return vec4f(normalize((pose() * vec4f(morphed, 0.0)).xyz), tangent.w);
#else
    return vec4f(morphed, tangent.w);
#endif
}

// --- Light

#ifndef UNITY_IMAGE_EFFECT
// The pixel's point in Bevy's view space.
fn view_position() -> vec3f {
    let uv = (pixel.xy - view.main_pass_viewport.xy) / view.main_pass_viewport.zw;
    let point = view.view_from_clip * vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, pixel.z, 1.0);
    return point.xyz / point.w;
}
#endif

// It takes derivatives, so it runs before any branch.
fn begin_shadows() {
#ifdef MESH_PIPELINE
    let point = view_position();
    face_normal = normalize((view.world_from_view * vec4f(cross(dpdy(point), dpdx(point)), 0.0)).xyz);
#endif
}

// 1 where a light reaches a point. x is −1 if it casts no shadows, z its kind and w its index.
fn shadow(light: vec4f, position: vec3f) -> f32 {
#ifdef MESH_PIPELINE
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
#endif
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
#ifdef MESH_PIPELINE
    if pixel.w != 0.0 {
        let point = view_position();
        return depth * length(point) / max(abs(point.z), 1e-6);
    }
#endif
    return depth;
}

fn fog_factor(clearness: f32) -> f32 {
    return mix(1.0, clearness, host.fog_strength);
}

// --- Results

// A shader's colour as the camera's target holds it.
fn output(result: vec4f) -> vec4f {
    var color = result;
#ifdef UNITY_GAMMA
    color = vec4f(color_operations::srgb_to_linear(color.rgb), color.a);
#endif
#ifdef UNITY_TONEMAP
    color = tone_mapping(color, view.color_grading);
#endif
#ifdef SRGB_OUTPUT
    color = vec4f(color_operations::linear_to_srgb(color.rgb), color.a);
#endif
#ifdef OKLAB_OUTPUT
    color = vec4f(color_operations::linear_rgb_to_oklab(color.rgb), color.a);
#endif
    return color;
}

// The normal prepass takes the normal in the colour's place.
fn output_or_normal(result: vec4f, normal: vec3f) -> vec4f {
#ifdef UNITY_NORMALS
    return vec4f(normalize(normal) * 0.5 + 0.5, 1.0);
#else
    return output(result);
#endif
}

fn prepass_normal(normal: vec4f) -> vec3f {
#ifdef UNITY_NORMALS
    return normalize((vec4f(posed_normal(normal).xyz, 0.0) * local_from_world()).xyz);
#else
    return vec3f();
#endif
}

// From where the mesh has a vertex now to where it had it a frame ago.
fn prepass_motion(position: vec4f) -> vec3f {
#ifdef UNITY_MOTION
    var before = maths::affine3_to_square(mesh[instance].previous_world_from_local) * posed_position(position);
#ifdef SKINNED
#ifdef HAS_PREVIOUS_SKIN
    before = skinning::skin_prev_model(joints, weights, instance) * (position + vec4f(morphing()[0], 0.0));
#endif
#endif
    return (before - world_from_local() * posed_position(position)).xyz;
#else
    return vec3f();
#endif
}

fn motion_vector(motion: vec3f) -> vec2f {
#ifdef UNITY_MOTION
    let point = view.world_from_view * vec4f(view_position(), 1.0);
    let now = view.unjittered_clip_from_world * point;
    let before = previous_view_uniforms.clip_from_world * (point + vec4f(motion, 0.0));
    return (now.xy / now.w - before.xy / before.w) * vec2f(0.5, -0.5);
#else
    return vec2f();
#endif
}
