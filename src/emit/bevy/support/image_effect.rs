//! A material on a camera, drawn over its whole picture as `Graphics.Blit` does.

use std::marker::PhantomData;

use bevy::{
    core_pipeline::{Core2d, Core2dSystems, Core3d, Core3dSystems},
    mesh::VertexBufferLayout,
    platform::collections::HashMap,
    prelude::*,
    render::{
        Extract, GpuResourceAppExt, Render, RenderApp, RenderSystems,
        render_resource::*,
        renderer::{RenderContext, ViewQuery},
        sync_world::RenderEntity,
        view::ViewTarget,
    },
    shader::ShaderDefVal,
};

use super::{
    Key, Role, Supplied, UnityMaterial, Values, bindings,
    lights::Kind,
    material::Wanted,
    pipeline::{self, FIRST_UV, POSITION, Step, WEIGHTS},
    screen,
    stock::{self, Stock, lock},
    views::Views,
};

/// Beside an image effect on a camera, chooses its passes by their indices in Unity. Each works on
/// the result of the one before. Without it, the shader's first pass is drawn.
#[derive(Component)]
pub struct ImageEffectPasses<M: UnityMaterial>(Vec<u32>, PhantomData<M>);

impl<M: UnityMaterial> ImageEffectPasses<M> {
    /// These passes, in this order.
    pub fn new(passes: impl IntoIterator<Item = u32>) -> Self {
        Self(passes.into_iter().collect(), PhantomData)
    }
}

#[derive(Resource, Default)]
pub struct ImageEffects(pub Vec<ImageEffect>);

pub struct ImageEffect {
    pub view: Entity,
    /// Its plugin's place among those of image effects.
    order: usize,
    key: Key,
    values: Values,
    passes: Vec<usize>,
}

#[derive(Resource, Default)]
struct EffectCount(usize);

#[derive(Resource, Default)]
struct Pipelines(
    std::sync::Mutex<
        HashMap<(Key, Step, TextureFormat, bool), Option<(CachedRenderPipelineId, usize)>>,
    >,
);

pub(super) fn plugin(app: &mut App) {
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    let clear = |mut effects: ResMut<ImageEffects>| effects.0.clear();
    render_app
        .init_resource::<ImageEffects>()
        .init_gpu_resource::<Pipelines>()
        .add_systems(Render, clear.in_set(RenderSystems::Cleanup))
        .add_systems(
            Core3d,
            draw.after(Core3dSystems::EarlyPostProcess).before(Core3dSystems::PostProcess),
        )
        .add_systems(
            Core2d,
            draw.after(Core2dSystems::EarlyPostProcess).before(Core2dSystems::PostProcess),
        );
}

/// Makes `M` draw as a camera's component too. Effects on one camera apply in the order of their plugins.
pub fn add_image_effect<M: UnityMaterial + Component>(app: &mut App) {
    let want = |cameras: Query<(), With<M>>, mut wanted: ResMut<Wanted>| {
        if !cameras.is_empty() {
            wanted.add(M::shader());
        }
    };
    app.add_systems(PostUpdate, want);
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    let mut count = render_app.world_mut().get_resource_or_init::<EffectCount>();
    count.0 += 1;
    let order = count.0;
    let extract = move |mut effects: ResMut<ImageEffects>,
                        cameras: Extract<
        Query<(RenderEntity, &M, Option<&ImageEffectPasses<M>>), With<Camera>>,
    >| {
        for (view, material, chosen) in &cameras {
            let key = material.key();
            let passes = passes(&key, chosen.map(|chosen| chosen.0.as_slice()));
            effects.0.push(ImageEffect { view, order, key, values: material.values(), passes });
        }
    };
    render_app.add_systems(ExtractSchedule, extract);
}

fn passes(key: &Key, chosen: Option<&[u32]>) -> Vec<usize> {
    let drawable =
        || key.passes().filter(|(_, pass, _)| matches!(pass.role, Role::Main | Role::OnRequest));
    let Some(chosen) = chosen else { return drawable().map(|(index, ..)| index).take(1).collect() };
    let found = chosen.iter().filter_map(|&wanted| {
        let found = drawable().find(|(_, pass, _)| pass.index == wanted);
        if found.is_none() {
            bevy::log::error_once!(
                "`{}` has no pass {wanted} to draw as an image effect",
                key.shader.name
            );
        }
        found.map(|(index, ..)| index)
    });
    found.collect()
}

fn draw(
    world: &World,
    camera: ViewQuery<&ViewTarget>,
    sources: bindings::Sources,
    mut context: RenderContext,
) {
    let entity = camera.entity();
    let target = camera.into_inner();
    let Some(view) = world.resource::<Views>().all.get(&entity) else { return };
    let (cache, stock) = (world.resource::<PipelineCache>(), world.resource::<Stock>());
    let (format, is_encoded) = (target.main_texture_format(), screen::is_encoded(world, entity));
    let mut effects: Vec<_> =
        world.resource::<ImageEffects>().0.iter().filter(|effect| effect.view == entity).collect();
    effects.sort_by_key(|effect| effect.order);

    for ImageEffect { key, values, passes, .. } in effects {
        let screen = view.picture(Supplied::Screen).map(|picture| (picture, view.viewport.zw()));
        // It waits for its textures to load.
        let Ok(material) = bindings::material_bindings(values.clone(), &sources, screen) else {
            continue;
        };
        let entries = material.iter().map(|(binding, owned)| BindGroupEntry {
            binding: *binding,
            resource: owned.get_binding(world.resource(), world.resource()),
        });
        let layout = cache.get_bind_group_layout(&material_layout(key));
        let material =
            stock.device.create_bind_group(key.shader.name, &layout, &entries.collect::<Vec<_>>());

        for &pass in passes {
            let step = Step { pass, light: Kind::Directional, fog_mode: view.fog_mode };
            let made = *lock(&world.resource::<Pipelines>().0)
                .entry((key.clone(), step, format, is_encoded))
                .or_insert_with(|| {
                    let module = step.module(key)?;
                    Some((
                        cache.queue_render_pipeline(descriptor(
                            key, pass, module, format, is_encoded,
                        )),
                        module,
                    ))
                });
            let Some((id, module)) = made else { continue };
            let has_source =
                screen::copy_screen(world, &mut context, entity, view, key.shader.gamma);
            let Some(pipeline) = cache.get_render_pipeline(id).filter(|_| has_source) else {
                continue;
            };
            let vertices =
                stock::floats(triangle(key.shader.modules[module].projects).as_flattened());
            let vertices = stock::buffer(&stock.device, BufferUsages::VERTEX, &vertices);

            let ops = Operations { load: LoadOp::Load, store: StoreOp::Store };
            let attachment = RenderPassColorAttachment {
                view: target.main_texture_view(),
                depth_slice: None,
                resolve_target: None,
                ops,
            };
            let mut encoder = context.begin_tracked_render_pass(RenderPassDescriptor {
                label: Some(key.shader.name),
                color_attachments: &[Some(attachment)],
                ..default()
            });
            let [x, y, width, height] = view.viewport.as_vec4().to_array();
            encoder.set_viewport(x, y, width, height, 0.0, 1.0);
            encoder.set_render_pipeline(pipeline);
            view.bind(world, &mut encoder, 0, key.shader, None);
            encoder.set_bind_group(1, &material, &[]);
            encoder.set_vertex_buffer(0, vertices.slice(..));
            encoder.set_vertex_buffer(1, stock.missing_attributes.slice(..));
            encoder.draw(0..3, 0..1);
        }
    }
}

/// Positions and UVs that cover the screen: those of Unity's quad, or in clip space.
fn triangle(is_projected: bool) -> [[f32; 8]; 3] {
    [[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]].map(|[u, v]| {
        let [x, y] = if is_projected { [u, v] } else { [2.0 * u - 1.0, 2.0 * v - 1.0] };
        [x, y, 0.0, 1.0, u, v, 0.0, 1.0]
    })
}

fn material_layout(key: &Key) -> BindGroupLayoutDescriptor {
    BindGroupLayoutDescriptor::new("unity_image_effect", &bindings::material_layout(key.shader))
}

fn descriptor(
    key: &Key,
    pass: usize,
    module: usize,
    format: TextureFormat,
    is_encoded: bool,
) -> RenderPipelineDescriptor {
    let locations = key.shader.attributes.iter().copied();
    let (own, missing): (Vec<_>, Vec<_>) = locations
        .partition(|&location| location == POSITION || (FIRST_UV..WEIGHTS).contains(&location));
    let attributes = own
        .into_iter()
        .map(|location| pipeline::attribute(location, u32::from(location != POSITION)));
    let buffers = vec![
        VertexBufferLayout {
            array_stride: 32,
            step_mode: VertexStepMode::Vertex,
            attributes: attributes.collect(),
        },
        pipeline::missing_attributes(missing),
    ];
    let mut shader_defs = vec![
        "UNITY_IMAGE_EFFECT".into(),
        ShaderDefVal::UInt("FRAME_BIND_GROUP".into(), 0),
        ShaderDefVal::UInt("MATERIAL_BIND_GROUP".into(), 1),
    ];
    shader_defs.extend(is_encoded.then(|| "SRGB_OUTPUT".into()));
    let mut descriptor = RenderPipelineDescriptor {
        layout: vec![bindings::frame_layout(key.shader), material_layout(key)],
        vertex: VertexState { shader_defs, buffers, ..default() },
        fragment: Some(FragmentState { targets: vec![Some(format.into())], ..default() }),
        ..default()
    };
    pipeline::set_pass(&mut descriptor, key, pass, module);
    descriptor.primitive.cull_mode = None;
    descriptor
}
