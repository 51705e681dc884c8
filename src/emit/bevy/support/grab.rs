//! `GrabPass`. A picture cannot be read while it is drawn, so the sorted phase is drawn in parts,
//! up to its last grab, and Bevy then draws the rest.

use std::{ops::Range, sync::atomic::Ordering::Relaxed};

use bevy::{
    core_pipeline::{
        Core2d, Core2dSystems, Core3d, Core3dSystems,
        core_2d::{Transparent2d, main_opaque_pass_2d, main_transparent_pass_2d},
        core_3d::{Transparent3d, main_opaque_pass_3d, main_transparent_pass_3d},
    },
    pbr::main_transmissive_pass_3d,
    prelude::*,
    render::{
        RenderApp,
        render_phase::{SortedPhaseItem, ViewSortedRenderPhases},
        render_resource::{RenderPassDescriptor, StoreOp},
        renderer::{RenderContext, ViewQuery},
        view::{ExtractedView, ViewDepthStencilTexture, ViewTarget},
    },
};

use super::{Role, Supplied, draw::Adopted, screen, views::Views};

pub fn plugin(app: &mut App) {
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    let early_3d = (draw_early::<Transparent3d>, hide::<Transparent3d>).chain();
    let early_3d = early_3d
        .after(main_opaque_pass_3d)
        .after(main_transmissive_pass_3d)
        .before(main_transparent_pass_3d);
    let early_2d = (draw_early::<Transparent2d>, hide::<Transparent2d>).chain();
    let early_2d = early_2d.after(main_opaque_pass_2d).before(main_transparent_pass_2d);
    render_app
        .init_resource::<Hidden>()
        .add_systems(
            Core3d,
            (early_3d, restore::<Transparent3d>.after(main_transparent_pass_3d))
                .in_set(Core3dSystems::MainPass),
        )
        .add_systems(
            Core2d,
            (early_2d, restore::<Transparent2d>.after(main_transparent_pass_2d))
                .in_set(Core2dSystems::MainPass),
        );
}

/// The instances of the items that Bevy's own pass is to skip.
#[derive(Resource, Default)]
struct Hidden(Vec<Range<u32>>);

fn draw_early<P: SortedPhaseItem>(
    world: &World,
    camera: ViewQuery<(&ExtractedView, &ViewTarget, &ViewDepthStencilTexture)>,
    mut context: RenderContext,
) {
    let entity = camera.entity();
    let (extracted, target, depth) = camera.into_inner();
    let view = world
        .resource::<Views>()
        .all
        .get(&entity)
        .filter(|view| view.picture(Supplied::Screen).is_some());
    let phase = world.resource::<ViewSortedRenderPhases<P>>().get(&extracted.retained_view_entity);
    let (Some(view), Some(phase)) = (view, phase) else { return };
    let draw = |context: &mut RenderContext, items: Range<usize>, first_pass: usize| {
        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some("unity_grab"),
            color_attachments: &[Some(target.get_color_attachment())],
            depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
            ..default()
        });
        let [x, y, width, height] = view.viewport.as_vec4().to_array();
        pass.set_viewport(x, y, width, height, 0.0, 1.0);
        view.first_pass.store(first_pass, Relaxed);
        if let Err(error) = phase.render_range(&mut pass, world, entity, items) {
            error!("cannot draw around a grab pass: {error}");
        }
        view.first_pass.store(0, Relaxed);
    };

    let (mut drawn, mut next, mut last_copy) = (0, 0, None);
    while let Some((_, item)) = phase.items.get_index(next) {
        let batch = next..phase.items.len().min(next + item.batch_range().len().max(1));
        next = batch.end;
        let Some(key) = world.resource::<Adopted>().key(world, item).filter(|key| key.grabs())
        else {
            continue;
        };
        // This draws the object's own passes too, up to its first grab.
        draw(&mut context, drawn..batch.end, 0);
        drawn = batch.end;
        for (index, pass, _) in key.passes() {
            let Role::Grab(name) = pass.role else { continue };
            let copy = name.map(|name| (name, key.shader.gamma));
            let is_kept = copy.is_some() && copy == last_copy;
            if is_kept || screen::copy_screen(world, &mut context, entity, view, key.shader.gamma) {
                last_copy = copy;
                draw(&mut context, batch.clone(), index + 1);
            }
        }
    }
    view.drawn_early.store(drawn, Relaxed);
}

fn hide<P: SortedPhaseItem>(
    camera: ViewQuery<&ExtractedView>,
    views: Res<Views>,
    mut phases: ResMut<ViewSortedRenderPhases<P>>,
    mut hidden: ResMut<Hidden>,
) {
    let count = views.all.get(&camera.entity()).map_or(0, |view| view.drawn_early.load(Relaxed));
    let Some(phase) = phases.get_mut(&camera.into_inner().retained_view_entity) else { return };
    hidden.0 = phase
        .items
        .values_mut()
        .take(count)
        .map(|item| std::mem::take(item.batch_range_mut()))
        .collect();
}

fn restore<P: SortedPhaseItem>(
    camera: ViewQuery<&ExtractedView>,
    mut phases: ResMut<ViewSortedRenderPhases<P>>,
    mut hidden: ResMut<Hidden>,
) {
    let Some(phase) = phases.get_mut(&camera.into_inner().retained_view_entity) else { return };
    for (instances, item) in hidden.0.drain(..).zip(phase.items.values_mut()) {
        *item.batch_range_mut() = instances;
    }
}
