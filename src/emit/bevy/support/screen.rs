//! Copies of a camera's picture, depth and normals, in the forms that Unity's shaders read.

use std::sync::Mutex;

use bevy::{
    camera::CompositingSpace,
    core_pipeline::{Core3d, Core3dSystems, FullscreenShader, prepass::ViewPrepassTextures},
    platform::collections::HashMap,
    prelude::*,
    render::{
        GpuResourceAppExt, RenderApp,
        render_resource::{binding_types as types, *},
        renderer::{RenderContext, ViewQuery},
        view::{ResolvedCompositingSpace, ViewTarget},
    },
};

use super::{
    Module, Supplied,
    stock::{self, lock},
    views::{View, Views},
};

static COPY: Module = Module {
    file: "unity.copy.wesl",
    source: include_str!("unity.copy.wesl"),
    effects: &[],
    projects: false,
};

pub fn plugin(app: &mut App) {
    COPY.install(app);
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        let copy = copy_prepass.after(Core3dSystems::Prepass).before(Core3dSystems::MainPass);
        render_app.init_gpu_resource::<Pipelines>().add_systems(Core3d, copy);
    }
}

/// By entry point, and the flag that is on.
#[derive(Resource, Default)]
struct Pipelines(Mutex<HashMap<(&'static str, Option<&'static str>), CachedRenderPipelineId>>);

pub fn descriptor(picture: Supplied, size: UVec2) -> TextureDescriptor<'static> {
    TextureDescriptor {
        label: Some(entry_point(picture)),
        size: Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format: if picture == Supplied::Depth {
            TextureFormat::R32Float
        } else {
            TextureFormat::Rgba16Float
        },
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    }
}

fn entry_point(picture: Supplied) -> &'static str {
    match picture {
        Supplied::Depth => "copy_depth",
        Supplied::DepthNormals => "copy_depth_normals",
        Supplied::Normals => "copy_normals",
        _ => "copy_screen",
    }
}

/// Whether a camera's target holds sRGB-encoded colours.
pub fn is_encoded(world: &World, camera: Entity) -> bool {
    ResolvedCompositingSpace::space(world.get(camera)) == Some(CompositingSpace::Srgb)
}

/// Copies the picture so far, in a project's colour space. Says whether that was possible yet.
pub fn copy_screen(
    world: &World,
    context: &mut RenderContext,
    entity: Entity,
    view: &View,
    gamma: bool,
) -> bool {
    let Some(target) = world.get::<ViewTarget>(entity) else { return false };
    let conversion = match (is_encoded(world, entity), gamma) {
        (false, true) => Some("ENCODE"),
        (true, false) => Some("DECODE"),
        _ => None,
    };
    copy(world, context, view, Supplied::Screen, conversion, &[(1, target.main_texture_view())])
}

fn copy_prepass(
    world: &World,
    camera: ViewQuery<(&ViewPrepassTextures, &Msaa)>,
    mut context: RenderContext,
) {
    let Some(view) = world.resource::<Views>().all.get(&camera.entity()) else { return };
    let (prepass, msaa) = camera.into_inner();
    let multisampled = (msaa.samples() > 1).then_some("MULTISAMPLED");
    let Some(depth) = prepass.depth_only_view() else { return };
    copy(world, &mut context, view, Supplied::Depth, multisampled, &[(2, depth)]);
    let Some(normals) = prepass.normal_view() else { return };
    for picture in [Supplied::Normals, Supplied::DepthNormals] {
        copy(world, &mut context, view, picture, multisampled, &[(1, normals), (2, depth)]);
    }
}

fn copy(
    world: &World,
    context: &mut RenderContext,
    view: &View,
    picture: Supplied,
    def: Option<&'static str>,
    sources: &[(u32, &TextureView)],
) -> bool {
    let Some(target) = view.picture(picture) else { return false };
    let cache = world.resource::<PipelineCache>();
    let textures = sources.iter().map(|&(binding, _)| {
        let sample_type = if binding == 2 {
            TextureSampleType::Depth
        } else {
            TextureSampleType::Float { filterable: false }
        };
        let entry = if def == Some("MULTISAMPLED") {
            types::texture_2d_multisampled
        } else {
            types::texture_2d
        };
        entry(sample_type).build(binding, ShaderStages::FRAGMENT)
    });
    let uniform = types::uniform_buffer_sized(false, None).build(0, ShaderStages::FRAGMENT);
    let layout = BindGroupLayoutDescriptor::new(
        "unity_copy",
        &textures.chain([uniform]).collect::<Vec<_>>(),
    );
    let id = *lock(&world.resource::<Pipelines>().0)
        .entry((entry_point(picture), def))
        .or_insert_with(|| {
            cache.queue_render_pipeline(RenderPipelineDescriptor {
                label: Some(entry_point(picture).into()),
                layout: vec![layout.clone()],
                vertex: world.resource::<FullscreenShader>().to_vertex_state(),
                fragment: Some(FragmentState {
                    shader: COPY.handle(),
                    shader_defs: def.into_iter().map(Into::into).collect(),
                    entry_point: Some(entry_point(picture).into()),
                    targets: vec![Some(descriptor(picture, UVec2::ONE).format.into())],
                    ..default()
                }),
                ..default()
            })
        });
    let Some(pipeline) = cache.get_render_pipeline(id) else { return false };

    // `Camera` in `unity.copy.wesl`.
    let camera = &view.camera;
    let vectors = [view.viewport.as_vec4(), camera.host, camera.projection_params];
    let matrices = [camera.view, camera.inverse_projection].map(|matrix| matrix.to_cols_array());
    let numbers =
        [vectors.map(|vector| vector.to_array()).as_flattened(), matrices.as_flattened()].concat();
    let buffer =
        stock::buffer(context.render_device(), BufferUsages::UNIFORM, &stock::floats(&numbers));
    let textures = sources
        .iter()
        .map(|&(binding, view)| BindGroupEntry { binding, resource: view.into_binding() });
    let entries: Vec<_> = textures
        .chain([BindGroupEntry { binding: 0, resource: buffer.as_entire_binding() }])
        .collect();
    let group = context.render_device().create_bind_group(
        "unity_copy",
        &cache.get_bind_group_layout(&layout),
        &entries,
    );

    let attachment = RenderPassColorAttachment {
        view: target,
        depth_slice: None,
        resolve_target: None,
        ops: default(),
    };
    let mut pass = context.command_encoder().begin_render_pass(&RenderPassDescriptor {
        label: Some(entry_point(picture)),
        color_attachments: &[Some(attachment)],
        ..default()
    });
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &group, &[]);
    pass.draw(0..3, 0..1);
    true
}
