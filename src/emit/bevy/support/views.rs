//! What each camera and shadow map gives to the shaders that draw into it.

use std::sync::{OnceLock, atomic::AtomicUsize};

use bevy::{
    camera::{MainPassResolutionOverride, visibility::RenderLayers},
    ecs::entity::EntityHashMap,
    pbr::LightEntity,
    platform::collections::HashMap,
    prelude::*,
    render::{
        Extract, GpuResourceAppExt, Render, RenderApp, RenderSystems,
        camera::{ExtractedCamera, TemporalJitter},
        render_asset::RenderAssets,
        render_phase::TrackedRenderPass,
        render_resource::{encase::DynamicUniformBuffer, *},
        renderer::{RenderDevice, RenderQueue},
        sync_world::RenderEntity,
        texture::{GpuImage, TextureCache},
        view::ExtractedView,
    },
};

use super::{
    Description, Supplied, bindings, camera,
    image_effect::ImageEffects,
    layout::Frame,
    lights::{self, Kind, Lamp, Lights},
    material::{Installed, Wanted},
    screen,
    stock::Stock,
};

pub fn plugin(app: &mut App) {
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app
            .init_gpu_resource::<Views>()
            .init_resource::<AllSurroundings>()
            .add_systems(ExtractSchedule, extract_surroundings)
            .add_systems(Render, prepare_views.in_set(RenderSystems::PrepareResources));
    }
}

/// `Host` in `unity.wesl`.
#[derive(ShaderType)]
pub struct Host {
    viewport_origin: Vec2,
    environment: f32,
    fog_strength: f32,
}

#[derive(Resource, Default)]
pub struct Views {
    pub all: EntityHashMap<View>,
    buffer: Option<Buffer>,
}

pub struct View {
    /// The main light and the others. A shadow map has its own light alone.
    pub lights: Vec<Kind>,
    pub fog_mode: usize,
    pub environment: Option<[TextureView; 2]>,
    pub host_offset: u32,
    /// The camera's values, which copying its depth needs too.
    pub camera: Frame,
    pub viewport: UVec4,
    /// The index after the grab pass that was last done for the object in hand.
    pub first_pass: AtomicUsize,
    /// How many of the sorted phase's items were drawn around grab passes.
    pub drawn_early: AtomicUsize,
    pictures: Vec<(Supplied, TextureView)>,
    /// The offset of a `Frame` for each light and then for image effects: linear, and gamma.
    frames: [Vec<u32>; 2],
    /// For each shader, without a spot light and with one.
    groups: HashMap<usize, [OnceLock<BindGroup>; 2]>,
}

impl View {
    pub fn picture(&self, which: Supplied) -> Option<&TextureView> {
        self.pictures.iter().find(|(picture, _)| *picture == which).map(|(_, view)| view)
    }

    /// Binds the frame for one of `lights`, or the one for image effects.
    pub fn bind<'w>(
        &'w self,
        world: &'w World,
        pass: &mut TrackedRenderPass<'w>,
        group: usize,
        shader: &Description,
        light: Option<usize>,
    ) {
        let Some(buffer) = &world.resource::<Views>().buffer else { return };
        let is_spot = light.is_some_and(|light| self.lights[light] == Kind::Spot);
        let bind_group = self.groups[&shader.id()][usize::from(is_spot)].get_or_init(|| {
            bindings::frame_group(
                shader,
                self,
                buffer,
                is_spot,
                world.resource::<Stock>(),
                world.resource(),
            )
        });
        let offset = self.frames[usize::from(shader.gamma)][light.unwrap_or(self.lights.len())];
        pass.set_bind_group(group, bind_group, &[offset]);
    }
}

#[derive(Resource, Default)]
struct AllSurroundings(EntityHashMap<Surroundings>);

struct Surroundings {
    far: f32,
    is_2d: bool,
    ambient: (Color, f32),
    fog: Option<DistanceFog>,
    environment: Option<EnvironmentMapLight>,
}

fn extract_surroundings(
    mut all: ResMut<AllSurroundings>,
    global: Extract<Res<GlobalAmbientLight>>,
    cameras: Extract<
        Query<
            (
                RenderEntity,
                &Projection,
                Has<Camera2d>,
                Option<&AmbientLight>,
                Option<&DistanceFog>,
                Option<&EnvironmentMapLight>,
            ),
            With<Camera>,
        >,
    >,
) {
    all.0.clear();
    for (entity, projection, is_2d, ambient, fog, environment) in &cameras {
        let ambient =
            ambient.map_or((global.color, global.brightness), |own| (own.color, own.brightness));
        let (fog, environment) = (fog.cloned(), environment.cloned());
        all.0.insert(
            entity,
            Surroundings { far: projection.far(), is_2d, ambient, fog, environment },
        );
    }
}

fn prepare_views(
    mut views: ResMut<Views>,
    (device, queue, images): (Res<RenderDevice>, Res<RenderQueue>, Res<RenderAssets<GpuImage>>),
    mut textures: ResMut<TextureCache>,
    (installed, wanted, effects): (Res<Installed>, Res<Wanted>, Res<ImageEffects>),
    surroundings: Res<AllSurroundings>,
    time: Res<Time>,
    all_lights: Lights,
    cameras: Query<(
        Entity,
        &ExtractedCamera,
        &ExtractedView,
        Option<&RenderLayers>,
        Option<&TemporalJitter>,
        Option<&MainPassResolutionOverride>,
    )>,
    shadow_maps: Query<(Entity, &ExtractedView, &LightEntity)>,
) {
    let alignment = device.limits().min_uniform_buffer_offset_alignment;
    let mut uniforms = DynamicUniformBuffer::new_with_alignment(Vec::new(), alignment.into());
    let is_used = [false, true].map(|gamma| installed.0.iter().any(|shader| shader.gamma == gamma));
    let groups = || installed.0.iter().map(|shader| (shader.id(), default())).collect();
    views.all.clear();

    let mut seen = Vec::new();
    for (entity, extracted, view, layers, jitter, resolution) in &cameras {
        let Some(Surroundings { far, is_2d, ambient, fog, environment }) =
            surroundings.0.get(&entity)
        else {
            continue;
        };
        let size = resolution.map_or(view.viewport.zw(), |resolution| resolution.0);
        let mut clip_from_view = view.clip_from_view;
        if let Some(jitter) = jitter {
            jitter.jitter_projection(&mut clip_from_view, size.as_vec2());
        }
        let mut camera = Frame::default();
        camera::write_camera(&mut camera, view, clip_from_view, *far, size.as_vec2());
        camera::write_time(&mut camera, &time);

        let exposure = extracted.exposure;
        // Bevy has no lights in 2D, where a lit shader shows its plain colours.
        let (lamps, ambient) = match is_2d {
            true => (vec![Lamp::BLACK], Vec3::ONE),
            false => (
                all_lights.seen_by(layers, camera.camera_position.truncate(), exposure),
                lights::ambient(ambient.0, ambient.1, exposure),
            ),
        };
        let maps = environment.as_ref().and_then(|light| {
            Some(
                [images.get(&light.diffuse_map)?, images.get(&light.specular_map)?]
                    .map(|map| map.texture_view.clone()),
            )
        });
        let brightness =
            environment.as_ref().filter(|_| maps.is_some()).map(|light| light.intensity * exposure);
        let bases = [false, true].map(|gamma| {
            let mut frame = camera.clone();
            lights::write_ambient(&mut frame, ambient, brightness, gamma);
            lights::write_arrays(&mut frame, &lamps, gamma);
            fog.iter().for_each(|fog| camera::write_fog(&mut frame, fog, gamma));
            frame
        });
        let frames = [false, true].map(|gamma| {
            let mut frame = bases[usize::from(gamma)].clone();
            let lit = lamps.iter().map(Some).chain([None]).filter(|_| is_used[usize::from(gamma)]);
            let written = lit.map(|lamp| {
                lamp.unwrap_or(&lamps[0]).write(&mut frame, gamma);
                if lamp.is_none() {
                    camera::write_blit(&mut frame);
                }
                push(&mut uniforms, &frame)
            });
            written.collect()
        });
        let host = Host {
            viewport_origin: view.viewport.xy().as_vec2(),
            environment: brightness.unwrap_or(0.0),
            fog_strength: fog.as_ref().map_or(0.0, |fog| fog.color.alpha()),
        };

        let has_effects = effects.0.iter().any(|effect| effect.view == entity);
        let pictures =
            [Supplied::Screen, Supplied::Depth, Supplied::DepthNormals, Supplied::Normals];
        let pictures = pictures.into_iter().filter(|picture| match picture {
            Supplied::Screen => has_effects || wanted.0.contains(picture),
            _ => !is_2d && wanted.0.contains(picture),
        });
        let pictures = pictures.map(|picture| {
            (picture, textures.get(&device, screen::descriptor(picture, size)).default_view)
        });
        let prepared = View {
            lights: lamps.iter().map(|lamp| lamp.kind).collect(),
            fog_mode: bases[0].fog_mode.x as usize,
            environment: maps,
            host_offset: push(&mut uniforms, &host),
            camera,
            viewport: (view.viewport.xy(), size).into(),
            first_pass: default(),
            drawn_early: default(),
            pictures: pictures.collect(),
            frames,
            groups: groups(),
        };
        if !is_2d {
            seen.push((view.retained_view_entity.main_entity, bases, lamps, prepared.host_offset));
        }
        views.all.insert(entity, prepared);
    }

    // As in Unity, a caster still sees the camera's position and lens.
    for (entity, view, light) in &shadow_maps {
        let owner = seen
            .iter()
            .find(|(camera, ..)| Some(*camera) == view.retained_view_entity.auxiliary_entity);
        let Some((_, bases, lamps, host_offset)) = owner.or(seen.first()) else { continue };
        let (LightEntity::Directional { light_entity, .. }
        | LightEntity::Point { light_entity, .. }
        | LightEntity::Spot { light_entity }) = light;
        let lamp = lamps.iter().find(|lamp| lamp.entity == *light_entity).unwrap_or(&Lamp::BLACK);
        let flattens = lamp.kind == Kind::Directional
            && !device.features().contains(WgpuFeatures::DEPTH_CLIP_CONTROL);
        let frames = [false, true].map(|gamma| {
            let mut frame = bases[usize::from(gamma)].clone();
            camera::write_view(&mut frame, view, view.clip_from_view, 0.0);
            lamp.write(&mut frame, gamma);
            // Bevy biases receivers, so casters only have to reach the near plane.
            frame.shadow_bias.y = f32::from(flattens);
            Vec::from_iter(is_used[usize::from(gamma)].then(|| push(&mut uniforms, &frame)))
        });
        let prepared = View {
            lights: vec![lamp.kind],
            fog_mode: 0,
            environment: None,
            host_offset: *host_offset,
            camera: default(),
            viewport: view.viewport,
            first_pass: default(),
            drawn_early: default(),
            pictures: Vec::new(),
            frames,
            groups: groups(),
        };
        views.all.insert(entity, prepared);
    }

    let bytes = uniforms.into_inner();
    let size = (bytes.len() as u64).next_power_of_two();
    let buffer = views.buffer.take().filter(|buffer| buffer.size() >= size).unwrap_or_else(|| {
        let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        device.create_buffer(&BufferDescriptor {
            label: Some("unity_frames"),
            size,
            usage,
            mapped_at_creation: false,
        })
    });
    queue.write_buffer(&buffer, 0, &bytes);
    views.buffer = Some(buffer);
}

fn push(
    uniforms: &mut DynamicUniformBuffer<Vec<u8>>,
    value: &(impl ShaderType + encase::internal::WriteInto),
) -> u32 {
    uniforms.write(value).expect("a vector grows as needed") as u32
}
