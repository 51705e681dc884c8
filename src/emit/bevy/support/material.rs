//! A converted material as Bevy sees it: its traits, its plugin and its place among the phases.

use std::{hash::Hash, sync::Arc};

use bevy::{
    asset::AssetEventSystems,
    core_pipeline::prepass::{DepthPrepass, NormalPrepass},
    platform::collections::HashSet,
    prelude::*,
    render::{
        RenderApp,
        batching::NoAutomaticBatching,
        extract_resource::{ExtractResource, ExtractResourcePlugin},
        render_resource::AsBindGroup,
    },
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dPlugin},
};

use super::{
    BOUNDARY_FILE, Blend, Description, Module, Pass, Role, State, Supplied, Values, draw, grab,
    image_effect, pipeline, screen, stock, views,
};
pub use super::{
    bindings::{Sources, material_bindings, material_layout},
    pipeline::{specialize_2d, specialize_3d},
};

/// The last queue that Unity does not sort back to front.
const LAST_OPAQUE_QUEUE: i32 = 2500;
const GEOMETRY_QUEUE: i32 = 2000;
const TRANSPARENT_QUEUE: i32 = 3000;

static BOUNDARY: Module = Module {
    file: BOUNDARY_FILE,
    source: include_str!("unity.wesl"),
    effects: &[],
    projects: false,
};

/// The struct of a converted shader's values.
pub trait UnityMaterial: Send + Sync + 'static {
    /// Its shader.
    fn shader() -> &'static Description;

    /// The values that need a pipeline of their own.
    fn key(&self) -> Key;

    /// Writes all other values.
    fn write(&self, values: &mut Values);

    /// What [`Self::write`] gives.
    fn values(&self) -> Values {
        let mut values = Values::new(Self::shader());
        self.write(&mut values);
        values
    }
}

/// A material's keywords, queue and render state.
#[derive(Clone)]
pub struct Key {
    pub(super) shader: &'static Description,
    pub(super) queue: i32,
    pub(super) keywords: Arc<[&'static str]>,
    pub(super) states: Arc<[State]>,
}

impl Key {
    /// From whether each keyword is on, and the state of each pass.
    pub fn new(
        shader: &'static Description,
        keywords: &[(&'static str, bool)],
        states: &[State],
    ) -> Self {
        let keywords = keywords.iter().filter(|(_, on)| *on).map(|&(keyword, _)| keyword).collect();
        Self { shader, queue: shader.queue, keywords, states: states.into() }
    }

    /// The same in another render queue, if one is given.
    pub fn in_queue(self, queue: Option<i32>) -> Self {
        Self { queue: queue.unwrap_or(self.queue), ..self }
    }

    /// The passes that are turned on, with their indices.
    pub(super) fn passes(&self) -> impl Iterator<Item = (usize, &'static Pass, &State)> {
        let passes = self.shader.passes.iter().zip(self.states.iter()).enumerate();
        passes
            .filter(|(_, (_, state))| state.enabled)
            .map(|(index, (pass, state))| (index, pass, state))
    }

    pub(super) fn grabs(&self) -> bool {
        self.passes().any(|(_, pass, _)| matches!(pass.role, Role::Grab(_)))
    }

    /// Bevy draws opaque objects in no order, so whatever shows what is behind it is sorted too.
    fn is_sorted(&self) -> bool {
        let covers = self.passes().any(|(_, pass, state)| {
            pass.role == Role::Main
                && state.depth_write
                && (state.color == Blend::OFF || state.mask == 0)
        });
        self.queue > LAST_OPAQUE_QUEUE || self.grabs() || self.queue >= GEOMETRY_QUEUE && !covers
    }

    /// Its phase in 3D. Blending is ours to set.
    pub fn alpha_mode(&self) -> AlphaMode {
        match self.queue {
            _ if self.is_sorted() => AlphaMode::Blend,
            ..=GEOMETRY_QUEUE => AlphaMode::Opaque,
            _ => AlphaMode::Mask(0.5),
        }
    }

    /// Its phase in 2D.
    pub fn alpha_mode_2d(&self) -> AlphaMode2d {
        if self.is_sorted() { AlphaMode2d::Blend } else { AlphaMode2d::Opaque }
    }

    /// A distance that sorts by queue first, and is small enough to leave sorting within one precise.
    pub fn depth_bias(&self) -> f32 {
        let later = self.queue as f32 - TRANSPARENT_QUEUE as f32;
        if self.is_sorted() { 1000.0 * later.abs().sqrt().copysign(later) } else { 0.0 }
    }

    fn identity(&self) -> impl Hash + PartialEq {
        (self.shader.id(), self.queue, &self.keywords, &self.states)
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// Implements Bevy's `AsBindGroup` and `Material`.
macro_rules! material {
    ($name:ident) => {
        const _: () = {
            use bevy::{ecs::system, mesh, pbr, render::render_resource as gpu, render::renderer};

            impl gpu::AsBindGroup for $name {
                type Data = unity::Key;
                type Param = unity::Sources<'static>;

                fn label() -> &'static str {
                    stringify!($name)
                }

                fn bind_group_data(&self) -> unity::Key {
                    unity::UnityMaterial::key(self)
                }

                fn build_bind_group(
                    &self,
                    _: &gpu::BindGroupLayout,
                    _: &renderer::RenderDevice,
                    sources: &mut system::SystemParamItem<'_, '_, Self::Param>,
                    _: bool,
                    output: &mut gpu::BindGroupBuilder,
                ) -> std::result::Result<(), gpu::AsBindGroupError> {
                    let values = unity::UnityMaterial::values(self);
                    output.extend(unity::material_bindings(values, sources, None)?);
                    std::result::Result::Ok(())
                }

                fn bind_group_layout_entries(
                    _: &renderer::RenderDevice,
                    _: bool,
                ) -> Vec<gpu::BindGroupLayoutEntry> {
                    unity::material_layout(<Self as unity::UnityMaterial>::shader())
                }
            }

            impl pbr::Material for $name {
                fn alpha_mode(&self) -> bevy::prelude::AlphaMode {
                    unity::UnityMaterial::key(self).alpha_mode()
                }

                fn depth_bias(&self) -> f32 {
                    unity::UnityMaterial::key(self).depth_bias()
                }

                // Unity's blend modes depend on the order.
                fn enable_oit() -> bool {
                    false
                }

                fn enable_shadows() -> bool {
                    unity::casts_shadows::<Self>()
                }

                fn prepass_vertex_shader() -> bevy::shader::ShaderRef {
                    unity::any_module::<Self>()
                }

                fn specialize(
                    _: &pbr::MaterialPipeline,
                    pipeline: &mut gpu::RenderPipelineDescriptor,
                    mesh: &mesh::MeshVertexBufferLayoutRef,
                    key: pbr::MaterialPipelineKey<Self>,
                ) -> std::result::Result<(), gpu::SpecializedMeshPipelineError> {
                    unity::specialize_3d(pipeline, mesh, &key.bind_group_data, key.mesh_key)
                }
            }
        };
    };
}

/// Implements Bevy's `Material2d`.
macro_rules! material_2d {
    ($name:ident) => {
        impl bevy::sprite_render::Material2d for $name {
            fn alpha_mode(&self) -> bevy::sprite_render::AlphaMode2d {
                unity::UnityMaterial::key(self).alpha_mode_2d()
            }

            fn specialize(
                _: &bevy::sprite_render::Material2dPipeline,
                pipeline: &mut bevy::render::render_resource::RenderPipelineDescriptor,
                mesh: &bevy::mesh::MeshVertexBufferLayoutRef,
                key: bevy::sprite_render::Material2dKey<Self>,
            ) -> std::result::Result<(), bevy::render::render_resource::SpecializedMeshPipelineError> {
                unity::specialize_2d(pipeline, mesh, &key.bind_group_data)
            }
        }
    };
}

pub(crate) use material;
pub(crate) use material_2d;

/// Whether the shader has a pass for shadow maps.
pub fn casts_shadows<M: UnityMaterial>() -> bool {
    M::shader().has(Role::ShadowCaster)
}

/// A stand-in that `specialize` replaces. Without one, Bevy would bind no material for depth alone.
pub fn any_module<M: UnityMaterial>() -> ShaderRef {
    M::shader().modules[0].handle().into()
}

/// Makes `MeshMaterial3d<M>` draw.
pub fn add_material<M: UnityMaterial + Material + AsBindGroup<Data = Key>>(app: &mut App) {
    let shader = M::shader();
    install(app, shader);
    app.add_plugins(MaterialPlugin::<M>::default());
    draw::adopt(app, std::any::TypeId::of::<M>());
    if needs_own_draws(shader) {
        app.register_required_components::<MeshMaterial3d<M>, NoAutomaticBatching>();
    }
    if shader.attributes.contains(&pipeline::TANGENT) {
        app.add_systems(PostUpdate, add_tangents::<M>.before(AssetEventSystems));
    }
    if Wanted::by(shader) != Wanted::default() {
        let want = |materials: Res<Assets<M>>, mut wanted: ResMut<Wanted>| {
            if !materials.is_empty() {
                wanted.add(M::shader());
            }
        };
        app.add_systems(PostUpdate, want.before(add_prepasses));
    }
}

/// Makes `MeshMaterial2d<M>` draw too.
pub fn add_material_2d<M: UnityMaterial + Material2d + AsBindGroup<Data = Key>>(app: &mut App) {
    app.add_plugins(Material2dPlugin::<M>::default());
    if needs_own_draws(M::shader()) {
        app.register_required_components::<MeshMaterial2d<M>, NoAutomaticBatching>();
    }
}

/// A batch is drawn pass by pass, but a sorted object must be finished before the next begins.
fn needs_own_draws(shader: &Description) -> bool {
    let passes =
        shader.passes.iter().filter(|pass| matches!(pass.role, Role::Main | Role::Grab(_)));
    passes.count() > 1 && (shader.queue > LAST_OPAQUE_QUEUE || shader.reads(Supplied::Screen))
}

/// The shaders whose plugins have been added.
#[derive(Resource, Default)]
pub(super) struct Installed(pub Vec<&'static Description>);

fn install(app: &mut App, shader: &'static Description) {
    if !app.is_plugin_added::<SharedPlugin>() {
        app.add_plugins(SharedPlugin);
    }
    shader.modules.iter().for_each(|module| module.install(app));
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.world_mut().get_resource_or_init::<Installed>().0.push(shader);
    }
}

struct SharedPlugin;

impl Plugin for SharedPlugin {
    fn build(&self, app: &mut App) {
        BOUNDARY.install(app);
        app.init_resource::<Wanted>()
            .add_plugins(ExtractResourcePlugin::<Wanted>::default())
            .add_plugins((stock::plugin, views::plugin, screen::plugin, draw::plugin))
            .add_plugins((grab::plugin, image_effect::plugin))
            .add_systems(PostUpdate, add_prepasses);
    }
}

/// The pictures of the scene that some material has needed so far.
#[derive(Resource, ExtractResource, Clone, Default, PartialEq)]
#[extract_app(RenderApp)]
pub(super) struct Wanted(pub Vec<Supplied>);

impl Wanted {
    fn by(shader: &Description) -> Self {
        let mut wanted = Self::default();
        wanted.add(shader);
        wanted
    }

    pub fn add(&mut self, shader: &Description) {
        for picture in
            [Supplied::Depth, Supplied::DepthNormals, Supplied::Normals, Supplied::Screen]
        {
            if shader.reads(picture) && !self.0.contains(&picture) {
                self.0.push(picture);
            }
        }
    }
}

fn add_prepasses(
    mut commands: Commands,
    wanted: Res<Wanted>,
    cameras: Query<(Entity, Has<DepthPrepass>, Has<NormalPrepass>), With<Camera3d>>,
) {
    let normals =
        wanted.0.contains(&Supplied::Normals) || wanted.0.contains(&Supplied::DepthNormals);
    let depth = normals || wanted.0.contains(&Supplied::Depth);
    for (camera, has_depth, has_normals) in &cameras {
        if depth && !has_depth {
            commands.entity(camera).insert(DepthPrepass);
        }
        if normals && !has_normals {
            commands.entity(camera).insert(NormalPrepass);
        }
    }
}

/// Unity's meshes all have tangents, and Bevy's own shapes have none.
fn add_tangents<M: Material>(
    users: Query<&Mesh3d, With<MeshMaterial3d<M>>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut unfit: Local<HashSet<AssetId<Mesh>>>,
) {
    for user in &users {
        let lacks =
            |mesh: &Mesh| matches!(mesh.try_contains_attribute(Mesh::ATTRIBUTE_TANGENT), Ok(false));
        if meshes.get(user).is_some_and(lacks)
            && !unfit.contains(&user.id())
            && meshes.get_mut(user).is_some_and(|mut mesh| mesh.generate_tangents().is_err())
        {
            unfit.insert(user.id());
        }
    }
}
