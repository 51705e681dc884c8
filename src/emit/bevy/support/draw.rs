//! The draw function of converted materials, which draws each pass of an object in turn.

use std::{
    any::TypeId,
    sync::{Arc, Mutex, atomic::Ordering},
};

use bevy::{
    asset::UntypedAssetId,
    core_pipeline::{
        core_2d::{Opaque2d, Transparent2d},
        core_3d::{AlphaMask3d, Opaque3d, Transparent3d},
        prepass::{AlphaMask3dPrepass, Opaque3dPrepass},
    },
    ecs::system::ReadOnlySystemParam,
    material::{
        MaterialProperties,
        labels::{DrawFunctionLabel, InternedDrawFunctionLabel},
    },
    pbr::{self, PreparedMaterial, RenderMaterialInstances},
    platform::collections::{HashMap, HashSet},
    prelude::*,
    render::{
        GpuResourceAppExt, Render, RenderApp, RenderStartup, RenderSystems,
        erased_render_asset::ErasedRenderAssets, render_phase::*, render_resource::*,
        sync_world::MainEntity,
    },
    sprite_render::{self as sprite, PreparedMaterial2d, RenderMaterial2dInstances},
};

use super::{
    Key, Role,
    pipeline::{self, FRAME_GROUP_2D, FRAME_GROUP_3D, Purpose, Step},
    stock::{Stock, lock},
    views::Views,
};

/// Bevy's own draw functions, without their pipeline and what the frame's bind group replaces.
type Color3d = (
    pbr::SetMeshViewBindGroup<0>,
    pbr::SetMeshBindGroup<2>,
    pbr::SetMaterialBindGroup<3>,
    pbr::DrawMesh,
);
type Depth3d = (
    pbr::SetPrepassViewBindGroup<0>,
    pbr::SetMeshBindGroup<2>,
    pbr::SetMaterialBindGroup<3>,
    pbr::DrawMesh,
);
type Color2d = (
    sprite::SetMesh2dViewBindGroup<0>,
    sprite::SetMesh2dBindGroup<1>,
    sprite::SetMaterial2dBindGroup<2>,
    sprite::DrawMesh2d,
);

type FindKey = fn(&World, MainEntity) -> Option<Key>;

#[derive(Resource, Default)]
pub struct Adopted {
    /// The converted materials.
    types: HashSet<TypeId>,
    /// The draw functions that they get in place of Bevy's.
    functions: Vec<(InternedDrawFunctionLabel, DrawFunctionId)>,
    /// By phase and draw function.
    finders: HashMap<(TypeId, DrawFunctionId), FindKey>,
}

impl Adopted {
    /// The key of an item's material, if it is a converted one.
    pub fn key<P: PhaseItem>(&self, world: &World, item: &P) -> Option<Key> {
        self.finders.get(&(TypeId::of::<P>(), item.draw_function()))?(world, item.main_entity())
    }
}

pub fn plugin(app: &mut App) {
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    let replace =
        replace_functions.after(RenderSystems::PrepareAssets).before(RenderSystems::Specialize);
    render_app
        .init_resource::<Adopted>()
        .init_gpu_resource::<Derived>()
        .add_systems(
            RenderStartup,
            (add_3d, add_2d.run_if(resource_exists::<RenderMaterial2dInstances>)),
        )
        .add_systems(Render, replace);
}

pub fn adopt(app: &mut App, material: TypeId) {
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.world_mut().resource_mut::<Adopted>().types.insert(material);
    }
}

fn add_3d(world: &mut World) {
    let kind: (_, FindKey) = (FRAME_GROUP_3D, |world, entity| {
        let id = world.resource::<RenderMaterialInstances>().instances.get(&entity)?.asset_id;
        let material = world.resource::<ErasedRenderAssets<PreparedMaterial>>().get(id)?;
        key_of(world, id, &material.properties)
    });
    add::<Opaque3d, Color3d>(world, pbr::MainPassOpaqueDrawFunction, Purpose::Color, kind);
    add::<AlphaMask3d, Color3d>(world, pbr::MainPassAlphaMaskDrawFunction, Purpose::Color, kind);
    add::<Transparent3d, Color3d>(
        world,
        pbr::MainPassTransparentDrawFunction,
        Purpose::Color,
        kind,
    );
    add::<Opaque3dPrepass, Depth3d>(world, pbr::PrepassOpaqueDrawFunction, Purpose::Prepass, kind);
    add::<AlphaMask3dPrepass, Depth3d>(
        world,
        pbr::PrepassAlphaMaskDrawFunction,
        Purpose::Prepass,
        kind,
    );
    add::<pbr::Shadow, Depth3d>(world, pbr::ShadowsDrawFunction, Purpose::Shadow, kind);
}

fn add_2d(world: &mut World) {
    let kind: (_, FindKey) = (FRAME_GROUP_2D, |world, entity| {
        let id = *world.resource::<RenderMaterial2dInstances>().get(&entity)?;
        let material = world.resource::<ErasedRenderAssets<PreparedMaterial2d>>().get(id)?;
        key_of(world, id, &material.properties)
    });
    // `Key::alpha_mode_2d` never asks for the masked phase.
    add::<Opaque2d, Color2d>(world, sprite::Pass2dOpaqueDrawFunction, Purpose::Color, kind);
    add::<Transparent2d, Color2d>(
        world,
        sprite::Pass2dTransparentDrawFunction,
        Purpose::Color,
        kind,
    );
}

/// An entity's material can change type before its item is queued again.
fn key_of(world: &World, id: UntypedAssetId, material: &MaterialProperties) -> Option<Key> {
    world
        .resource::<Adopted>()
        .types
        .contains(&id.type_id())
        .then(|| material.material_key.to_key())
}

fn add<P: CachedRenderPipelinePhaseItem, C>(
    world: &mut World,
    label: impl DrawFunctionLabel,
    purpose: Purpose,
    (frame_group, find): (usize, FindKey),
) where
    C: RenderCommand<P, Param: ReadOnlySystemParam> + Send + Sync + 'static,
{
    let mesh: Box<dyn Draw<P>> = Box::new(RenderCommandState::<P, C>::new(world));
    let function = DrawPasses { mesh, purpose, frame_group, find };
    let id = world.resource::<DrawFunctions<P>>().write().add_with::<Adopted, _>(function);
    let mut adopted = world.resource_mut::<Adopted>();
    adopted.finders.insert((TypeId::of::<P>(), id), find);
    adopted.functions.push((label.intern(), id));
}

/// A material's trait has no say in draw functions, so they are swapped once Bevy has prepared it.
fn replace_functions(
    adopted: Res<Adopted>,
    mut in_3d: ResMut<ErasedRenderAssets<PreparedMaterial>>,
    in_2d: Option<ResMut<ErasedRenderAssets<PreparedMaterial2d>>>,
) {
    let in_3d = in_3d.iter_mut().map(|(id, material)| (id, &mut material.properties));
    let in_2d = in_2d.into_iter().flat_map(|materials| materials.into_inner().iter_mut());
    let all = in_3d.chain(in_2d.map(|(id, material)| (id, &mut material.properties)));
    for (_, properties) in all.filter(|(id, _)| adopted.types.contains(&id.type_id())) {
        // Only a material that is new is not shared yet.
        let Some(properties) = Arc::get_mut(properties) else { continue };
        for (label, function) in &mut properties.draw_functions {
            if let Some(&(_, ours)) = adopted.functions.iter().find(|(known, _)| known == label) {
                *function = ours;
            }
        }
    }
}

/// Each step's pipeline, by the one that Bevy made for the item.
#[derive(Resource, Default)]
struct Derived(Mutex<HashMap<(CachedRenderPipelineId, Step), Option<CachedRenderPipelineId>>>);

struct DrawPasses<P: PhaseItem> {
    /// Binds all but the pipeline and the frame, and draws.
    mesh: Box<dyn Draw<P>>,
    purpose: Purpose,
    frame_group: usize,
    find: FindKey,
}

impl<P: CachedRenderPipelinePhaseItem> Draw<P> for DrawPasses<P> {
    fn prepare(&mut self, world: &World) {
        self.mesh.prepare(world);
    }

    fn draw<'w>(
        &mut self,
        world: &'w World,
        encoder: &mut TrackedRenderPass<'w>,
        view_entity: Entity,
        item: &P,
    ) -> Result<(), DrawError> {
        let view = world.resource::<Views>().all.get(&view_entity);
        let (Some(view), Some(key)) = (view, (self.find)(world, item.main_entity())) else {
            return Ok(());
        };
        let cache = world.resource::<PipelineCache>();
        let first = view.first_pass.load(Ordering::Relaxed);
        for (index, pass, state) in key.passes().filter(|(index, ..)| *index >= first) {
            if matches!(pass.role, Role::Grab(_)) && self.purpose == Purpose::Color {
                // `grab` copies the picture, and calls again for the rest.
                break;
            }
            if !self.purpose.draws(pass.role, state) {
                continue;
            }
            for light in if pass.role == Role::ForwardAdd { 1..view.lights.len() } else { 0..1 } {
                let step = Step { pass: index, light: view.lights[light], fog_mode: view.fog_mode };
                let made = item.cached_pipeline();
                let id = *lock(&world.resource::<Derived>().0)
                    .entry((made, step))
                    .or_insert_with(|| derive(world, made, &key, step));
                let Some(pipeline) = id.and_then(|id| cache.get_render_pipeline(id)) else {
                    continue;
                };
                encoder.set_render_pipeline(pipeline);
                view.bind(world, encoder, self.frame_group, key.shader, Some(light));
                encoder
                    .set_vertex_buffer(1, world.resource::<Stock>().missing_attributes.slice(..));
                self.mesh.draw(world, encoder, view_entity, item)?;
            }
        }
        Ok(())
    }
}

fn derive(
    world: &World,
    made: CachedRenderPipelineId,
    key: &Key,
    step: Step,
) -> Option<CachedRenderPipelineId> {
    let cache = world.resource::<PipelineCache>();
    let original = cache.get_render_pipeline_descriptor(made);
    let mut derived = original.clone();
    pipeline::set_pass(&mut derived, key, step.pass, step.module(key)?);
    if !key.states[step.pass].depth_clip {
        let features = world.resource::<Stock>().device.features();
        derived.primitive.unclipped_depth = features.contains(WgpuFeatures::DEPTH_CLIP_CONTROL);
    }
    Some(if derived == *original { made } else { cache.queue_render_pipeline(derived) })
}
