//! From the pipeline that Bevy made for a mesh and a view to that of one of Unity's passes.

use bevy::{
    mesh::{
        MeshAttributeCompressionFlags as Packed, MeshVertexAttribute, MeshVertexBufferLayoutRef,
        VertexBufferLayout,
    },
    pbr::MeshPipelineKey,
    prelude::*,
    render::render_resource::{self as gpu, *},
    shader::ShaderDefVal,
};

use super::{
    Blend, BlendFactor, BlendOp, Compare, FragmentEffect, Key, Role, State, bindings, camera,
    lights::Kind,
};

/// The frame's bind group takes the place of Bevy's light probes in 3D, and follows the material's in 2D.
pub const FRAME_GROUP_3D: usize = 1;
pub const FRAME_GROUP_2D: usize = 3;

pub const POSITION: u32 = 0;
const NORMAL: u32 = 1;
pub const TANGENT: u32 = 2;
const COLOR: u32 = 3;
pub const FIRST_UV: u32 = 4;
pub const WEIGHTS: u32 = 12;
const JOINTS: u32 = 13;

/// A position, normal, tangent, colour and UV, in Bevy's conventions.
pub const MISSING_ATTRIBUTES: [[f32; 4]; 5] = [
    [0.0, 0.0, 0.0, 1.0],
    [0.0, 0.0, 1.0, 0.0],
    [1.0, 0.0, 0.0, 1.0],
    [1.0; 4],
    [0.0, 1.0, 0.0, 1.0],
];

/// What a pipeline draws into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    Color,
    Prepass,
    Shadow,
}

impl Purpose {
    /// The prepass runs the visible passes, since only their own code gives their own depth.
    pub fn draws(self, role: Role, state: &State) -> bool {
        match self {
            Self::Color => matches!(role, Role::Main | Role::ForwardAdd),
            Self::Prepass => role == Role::Main && state.occludes(),
            Self::Shadow => role == Role::ShadowCaster,
        }
    }
}

/// One pass, under one kind of light and fog.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Step {
    pub pass: usize,
    pub light: Kind,
    pub fog_mode: usize,
}

impl Step {
    /// Its module. What cannot be drawn is logged, since a pipeline's maker has no other way to say so.
    pub fn module(self, key: &Key) -> Option<usize> {
        let name = key.shader.name;
        if !matches!(key.states[self.pass].stencil_test, Compare::Always | Compare::Disabled) {
            error!(
                "a material of `{name}` asks for a stencil test, and Bevy has no stencil buffer"
            );
            return None;
        }
        let engine = [self.light.keyword(), camera::FOG_KEYWORDS[self.fog_mode]];
        let is_on = |keyword: &str| key.keywords.contains(&keyword) || engine.contains(&keyword);
        let module = key.shader.passes[self.pass].module(is_on);
        if module.is_none() {
            let keywords = key.keywords.join(",");
            error!(
                "`{name}` was not converted with these keywords: convert it again with `--keyword {keywords}`"
            );
        }
        module
    }
}

/// Fits a 3D pipeline to a material.
pub fn specialize_3d(
    pipeline: &mut RenderPipelineDescriptor,
    mesh: &MeshVertexBufferLayoutRef,
    key: &Key,
    view: MeshPipelineKey,
) -> Result<(), SpecializedMeshPipelineError> {
    if view.contains(MeshPipelineKey::INVERT_CULLING) {
        pipeline.primitive.front_face = FrontFace::Cw;
    }
    pipeline.layout[FRAME_GROUP_3D] = bindings::frame_layout(key.shader);
    // Bevy asks for a shadow map's pipeline as for a plain depth prepass.
    let has_targets =
        pipeline.fragment.as_ref().is_some_and(|fragment| !fragment.targets.is_empty());
    let purpose = match has_def(pipeline, "PREPASS_PIPELINE") {
        false => Purpose::Color,
        true if has_targets || pipeline.multisample.count > 1 => Purpose::Prepass,
        true => Purpose::Shadow,
    };
    specialize(pipeline, mesh, key, purpose, FRAME_GROUP_3D)
}

/// Fits a 2D pipeline to a material.
pub fn specialize_2d(
    pipeline: &mut RenderPipelineDescriptor,
    mesh: &MeshVertexBufferLayoutRef,
    key: &Key,
) -> Result<(), SpecializedMeshPipelineError> {
    pipeline.layout.push(bindings::frame_layout(key.shader));
    pipeline.vertex.shader_defs.push("UNITY_2D".into());
    specialize(pipeline, mesh, key, Purpose::Color, FRAME_GROUP_2D)
}

/// Makes the first pass's pipeline. The draw function derives the others from it.
fn specialize(
    pipeline: &mut RenderPipelineDescriptor,
    mesh: &MeshVertexBufferLayoutRef,
    key: &Key,
    purpose: Purpose,
    frame_group: usize,
) -> Result<(), SpecializedMeshPipelineError> {
    pipeline
        .vertex
        .shader_defs
        .push(ShaderDefVal::UInt("FRAME_BIND_GROUP".into(), frame_group as u32));
    let is_skinned = has_def(pipeline, "SKINNED");
    pipeline.vertex.buffers = vertex_buffers(mesh, key.shader.attributes, is_skinned)?;
    // Bevy's own flags cover only the attributes that its shader for this view would read.
    let packed = mesh.0.get_attribute_compression();
    let storage = [
        ("UNITY_PACKED_POSITION", packed.contains(Packed::COMPRESS_POSITION)),
        ("UNITY_PACKED_NORMAL", packed.contains(Packed::COMPRESS_NORMAL)),
        ("UNITY_PACKED_TANGENT", packed.contains(Packed::COMPRESS_TANGENT)),
        ("UNITY_PACKED_UV_0", packed.contains(Packed::COMPRESS_UV0)),
        ("UNITY_PACKED_UV_1", packed.contains(Packed::COMPRESS_UV1)),
        ("UNITY_ONE_UV", !mesh.0.contains(Mesh::ATTRIBUTE_UV_1)),
    ];
    pipeline.vertex.shader_defs.extend(flags(storage));

    let first = key.passes().find(|(_, pass, state)| purpose.draws(pass.role, state));
    let first = first.or_else(|| key.passes().find(|(_, pass, _)| !pass.variants.is_empty()));
    let (pass, module) = first.map_or((0, None), |(index, pass, _)| {
        (
            index,
            pass.module(|keyword| {
                key.keywords.contains(&keyword) || keyword == Kind::Directional.keyword()
            }),
        )
    });
    set_pass(pipeline, key, pass, module.unwrap_or(0));
    Ok(())
}

fn vertex_buffers(
    mesh: &MeshVertexBufferLayoutRef,
    locations: &[u32],
    is_skinned: bool,
) -> Result<Vec<VertexBufferLayout>, SpecializedMeshPipelineError> {
    let (mut present, mut missing) = (Vec::new(), Vec::new());
    for &location in locations {
        // A missing UV set repeats the nearest lower one.
        let choices: &[MeshVertexAttribute] = match location {
            POSITION => &[Mesh::ATTRIBUTE_POSITION],
            NORMAL => &[Mesh::ATTRIBUTE_NORMAL],
            TANGENT => &[Mesh::ATTRIBUTE_TANGENT],
            COLOR => &[Mesh::ATTRIBUTE_COLOR],
            FIRST_UV => &[Mesh::ATTRIBUTE_UV_0],
            WEIGHTS if is_skinned => &[Mesh::ATTRIBUTE_JOINT_WEIGHT],
            JOINTS if is_skinned => &[Mesh::ATTRIBUTE_JOINT_INDEX],
            WEIGHTS | JOINTS => &[],
            _ => &[Mesh::ATTRIBUTE_UV_1, Mesh::ATTRIBUTE_UV_0],
        };
        match choices.iter().find(|attribute| mesh.0.contains(attribute.id)) {
            Some(attribute) => present.push(attribute.at_shader_location(location)),
            None => missing.push(location),
        }
    }
    Ok(vec![mesh.0.get_layout(&present)?, missing_attributes(missing)])
}

/// The layout that gives each location the same one of [`MISSING_ATTRIBUTES`] for every vertex.
pub fn missing_attributes(locations: impl IntoIterator<Item = u32>) -> VertexBufferLayout {
    let attributes =
        locations.into_iter().map(|location| attribute(location, location.min(FIRST_UV)));
    VertexBufferLayout {
        array_stride: 0,
        step_mode: VertexStepMode::Vertex,
        attributes: attributes.collect(),
    }
}

/// The vector at this index of a vertex.
pub fn attribute(shader_location: u32, index: u32) -> VertexAttribute {
    let format =
        if shader_location == JOINTS { VertexFormat::Uint32x4 } else { VertexFormat::Float32x4 };
    VertexAttribute { format, offset: u64::from(index) * 16, shader_location }
}

/// Replaces all that differs between passes.
pub fn set_pass(pipeline: &mut RenderPipelineDescriptor, key: &Key, pass: usize, module: usize) {
    let (shader, state) = (key.shader, &key.states[pass]);
    let (role, module) = (shader.passes[pass].role, &shader.modules[module]);
    let is_prepass = has_def(pipeline, "PREPASS_PIPELINE");
    let tonemaps = has_def(pipeline, "TONEMAP_IN_SHADER")
        && !state.color.is_filter()
        && !module.has(FragmentEffect::Screen);
    let compresses = tonemaps && !has_def(pipeline, "TONEMAP_METHOD_LINEAR");
    let switches = [
        ("UNITY_GAMMA", shader.gamma),
        ("UNITY_TONEMAP", tonemaps),
        (
            "UNITY_NORMALS",
            is_prepass
                && module.has(FragmentEffect::Prepass)
                && has_def(pipeline, "NORMAL_PREPASS"),
        ),
        (
            "UNITY_MOTION",
            is_prepass
                && module.has(FragmentEffect::Prepass)
                && has_def(pipeline, "MOTION_VECTOR_PREPASS"),
        ),
    ];
    let defs = &mut pipeline.vertex.shader_defs;
    defs.retain(|def| switches.iter().all(|&(name, _)| *def != name.into()));
    defs.extend(flags(switches));

    let mut color = state.color;
    if compresses
        && role == Role::ForwardAdd
        && color == Blend(BlendFactor::One, BlendFactor::One, BlendOp::Add)
    {
        // Each light is tonemapped alone. Screening them is nearer to the tonemapped sum than adding is.
        color.0 = BlendFactor::OneMinusDstColor;
    }
    let blend = BlendState { color: color.gpu(), alpha: state.alpha.gpu() };
    let mut targets = pipeline.fragment.take().map(|fragment| fragment.targets).unwrap_or_default();
    for target in targets.iter_mut().flatten() {
        // Unity counts the channels from alpha, and wgpu from red.
        let mask = ColorWrites::from_bits_truncate((state.mask.reverse_bits() >> 4).into());
        (target.blend, target.write_mask) = match is_prepass {
            true if module.has(FragmentEffect::Prepass) => (None, ColorWrites::ALL),
            false if module.has(FragmentEffect::Color) => {
                (Some(blend).filter(|&blend| blend != BlendState::REPLACE), mask)
            }
            _ => (None, ColorWrites::empty()),
        };
    }

    pipeline.label = Some(module.file.into());
    pipeline.vertex.shader = module.handle();
    pipeline.vertex.entry_point = Some("vs_main".into());
    pipeline.fragment =
        (!targets.is_empty() || module.has(FragmentEffect::Depth)).then(|| FragmentState {
            shader: module.handle(),
            shader_defs: pipeline.vertex.shader_defs.clone(),
            entry_point: Some("fs_main".into()),
            targets,
            ..default()
        });
    // Without a target to take alpha from, a prepass would cover the whole surface.
    let covers =
        state.alpha_to_mask && pipeline.multisample.count > 1 && module.has(FragmentEffect::Color);
    pipeline.multisample.alpha_to_coverage_enabled = covers && !is_prepass;
    pipeline.primitive.cull_mode = state.cull.gpu();
    let has_area = matches!(
        pipeline.primitive.topology,
        PrimitiveTopology::TriangleList | PrimitiveTopology::TriangleStrip
    );
    if let Some(depth) = &mut pipeline.depth_stencil {
        let [slope, units] = state.offset.map(|number| if has_area { -number.0 } else { 0.0 });
        depth.depth_write_enabled = Some(state.depth_write && !(covers && is_prepass));
        depth.depth_compare = Some(state.depth_test.gpu());
        // The prepass has left this very depth.
        if state.depth_test == Compare::Less
            && !is_prepass
            && pipeline.vertex.shader_defs.contains(&"DEPTH_PREPASS".into())
        {
            depth.depth_compare = Some(gpu::CompareFunction::GreaterEqual);
        }
        depth.bias =
            DepthBiasState { constant: units.round() as i32, slope_scale: slope + 0.0, clamp: 0.0 };
    }
}

fn flags<const N: usize>(
    switches: [(&'static str, bool); N],
) -> impl Iterator<Item = ShaderDefVal> {
    switches.into_iter().filter(|&(_, on)| on).map(|(name, _)| name.into())
}

fn has_def(pipeline: &RenderPipelineDescriptor, name: &str) -> bool {
    pipeline
        .vertex
        .shader_defs
        .iter()
        .any(|def| matches!(def, ShaderDefVal::Bool(known, true) if known == name))
}
