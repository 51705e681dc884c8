//! A Bevy app that draws into an image. Any error that Bevy logs or wgpu raises fails the test.

use std::{
    collections::BTreeMap,
    path::Path,
    sync::{Mutex, Once},
    time::Duration,
};

use bevy::{
    app::{Plugins, TerminalCtrlCHandlerPlugin},
    asset::{AssetMetaCheck, RenderAssetUsages},
    camera::{RenderTarget, ScalingMode},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    log::{
        Level, LogPlugin,
        tracing::{self, Event, Subscriber},
        tracing_subscriber::{self, Layer, layer::Context, prelude::*},
    },
    prelude::*,
    render::{
        RenderApp, RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_asset::RenderAssets,
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
        texture::GpuImage,
    },
    shader::{ShaderCache, ShaderCacheSource, ShaderDefVal},
    time::TimeUpdateStrategy,
    window::ExitCondition,
    winit::WinitPlugin,
};

/// The side of most pictures.
pub const SIDE: u32 = 64;
/// The illuminance in lux of a sun that is Unity's intensity 1, at Bevy's default exposure.
pub const UNIT_SUN: f32 = 3_137.6;

static ERRORS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Errors that a test provokes, and whether each has come. All tests share one log.
pub static EXPECTED: Mutex<BTreeMap<&str, bool>> = Mutex::new(BTreeMap::new());

pub struct Stage {
    pub app: App,
    target: Handle<Image>,
    size: UVec2,
}

impl Stage {
    /// An empty, black and unlit scene at time 0.
    pub fn new<M>(plugins: impl Plugins<M>) -> Self {
        Self::sized(UVec2::splat(SIDE), plugins)
    }

    /// The width must be a multiple of 64, so that rows are read back without padding.
    pub fn sized<M>(size: UVec2, plugins: impl Plugins<M>) -> Self {
        static LOG: Once = Once::new();
        LOG.call_once(|| tracing_subscriber::registry().with(ErrorLog).init());
        let bevy = DefaultPlugins
            .set(WindowPlugin {
                primary_window: None,
                exit_condition: ExitCondition::DontExit,
                ..default()
            })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(AssetPlugin {
                file_path: "../samples".into(),
                meta_check: AssetMetaCheck::Never,
                ..default()
            })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>()
            .disable::<PipelinedRenderingPlugin>();
        let mut app = App::new();
        app.add_plugins(bevy)
            .insert_resource(ClearColor(Color::BLACK))
            .insert_resource(GlobalAmbientLight::NONE)
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
            .add_plugins(plugins);
        app.finish();
        app.cleanup();
        let mut image =
            Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let target = app.world_mut().add_asset(image);
        Self { app, target, size }
    }

    pub fn add<A: Asset>(&mut self, asset: impl Into<A>) -> Handle<A> {
        self.app.world_mut().add_asset(asset)
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub fn change<A: Asset>(&mut self, handle: &Handle<A>, change: impl FnOnce(&mut A)) {
        change(&mut self.app.world_mut().resource_mut::<Assets<A>>().get_mut(handle).unwrap());
    }

    pub fn target(&self) -> RenderTarget {
        self.target.clone().into()
    }

    /// A camera that shows colours unchanged.
    pub fn camera(&mut self, bundle: impl Bundle) -> Entity {
        let plain = (self.target(), Msaa::Off, Tonemapping::None, DebandDither::Disabled);
        self.app.world_mut().spawn(plain).insert(bundle).id()
    }

    /// An orthographic camera at z = 10, whose picture a unit quad fills.
    pub fn flat_camera(&mut self, kind: impl Bundle) -> Entity {
        self.camera((kind, orthographic(1.0), Transform::from_xyz(0.0, 0.0, 10.0)))
    }

    /// A unit quad in 3D.
    pub fn quad<M: Material>(&mut self, material: M, transform: Transform) -> Entity {
        self.shape(Rectangle::default(), material, transform)
    }

    pub fn shape<M: Material>(
        &mut self,
        mesh: impl Into<Mesh>,
        material: M,
        transform: Transform,
    ) -> Entity {
        let parts = (Mesh3d(self.add(mesh)), MeshMaterial3d::<M>(self.add(material)));
        self.spawn((parts, transform))
    }

    /// A unit quad in 2D.
    pub fn sprite<M: bevy::sprite_render::Material2d>(
        &mut self,
        material: M,
        transform: Transform,
    ) -> Entity {
        let parts =
            (Mesh2d(self.add(Rectangle::default())), MeshMaterial2d::<M>(self.add(material)));
        self.spawn((parts, transform))
    }

    /// A white sun of Unity's intensity 1.
    pub fn sun(&mut self, direction: Vec3, shadow_maps_enabled: bool) -> Entity {
        let light = DirectionalLight { illuminance: UNIT_SUN, shadow_maps_enabled, ..default() };
        self.spawn((light, Transform::default().looking_to(direction, Vec3::X)))
    }

    /// An sRGB image that holds a function of Unity's UV, whose v runs upward.
    pub fn image(&mut self, color: impl Fn(Vec2) -> Vec4) -> Option<Handle<Image>> {
        Some(self.add(image(color)))
    }

    /// Lets this much time pass, in frames of a tenth of a second.
    pub fn advance(&mut self, seconds: f32) {
        self.app.update();
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
        (0..(seconds * 10.0).round() as u32).for_each(|_| self.app.update());
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    }

    /// The picture, once all images have loaded and all pipelines are made.
    #[track_caller]
    pub fn draw(&mut self) -> Picture {
        let (picture, errors) = self.try_draw();
        assert!(errors.is_empty(), "{errors:#?}");
        picture
    }

    pub fn try_draw(&mut self) -> (Picture, Vec<String>) {
        let (mut quiet_frames, mut known) = (0, 0);
        for _ in 0..2000 {
            self.app.update();
            let cache = self.render_world().resource::<PipelineCache>();
            let is_busy =
                cache.pipelines().count() != known || cache.waiting_pipelines().next().is_some();
            known = cache.pipelines().count();
            quiet_frames = if is_busy || self.is_loading() { 0 } else { quiet_frames + 1 };
            let errors = std::mem::take(&mut *ERRORS.lock().unwrap());
            if quiet_frames == 3 || !errors.is_empty() {
                return (self.read_back(), errors);
            }
        }
        panic!("the scene never settled");
    }

    /// Tint's errors for each converted module in use, as Bevy would hand it to a browser.
    pub fn browser_errors(&self) -> Vec<String> {
        let mut cache = ShaderCache::new((), |(), source, _| {
            let ShaderCacheSource::Wgsl(text) = source else { unreachable!("all of it is WGSL") };
            Ok(text)
        });
        let shaders = self.app.world().resource::<Assets<Shader>>();
        for (id, shader) in shaders.iter() {
            let mut shader = shader.clone();
            // The pipeline cache adds these.
            shader.shader_defs.extend([
                ShaderDefVal::UInt("AVAILABLE_STORAGE_BUFFER_BINDINGS".into(), 8),
                "AVAILABLE_STORAGE_BUFFER_BINDINGS__GE_3".into(),
                "AVAILABLE_STORAGE_BUFFER_BINDINGS__GE_6".into(),
            ]);
            cache.set_shader(id, shader);
        }
        let pipelines = self.render_world().resource::<PipelineCache>().pipelines();
        let ours = pipelines.filter_map(|pipeline| match &pipeline.descriptor {
            PipelineDescriptor::RenderPipelineDescriptor(descriptor) => Some(descriptor),
            _ => None,
        });
        let stages = ours.map(|pipeline| match &pipeline.fragment {
            Some(fragment) => (&fragment.shader, &fragment.shader_defs),
            None => (&pipeline.vertex.shader, &pipeline.vertex.shader_defs),
        });
        let checked = stages.filter_map(|(shader, defs)| {
            let path = &shaders
                .get(shader)
                .filter(|it| it.source.as_str().contains("shaderlab2wgsl"))?
                .path;
            Some((path, crate::tint::errors(&cache.get(0, shader.id(), defs).unwrap())))
        });
        let checked: Vec<_> = checked.collect();
        assert!(!checked.is_empty(), "no converted shader was drawn");
        checked
            .into_iter()
            .filter(|(_, errors)| !errors.is_empty())
            .map(|(path, errors)| format!("{path}: {errors}"))
            .collect()
    }

    #[track_caller]
    pub fn assert_valid_in_browsers(&self) {
        let errors = self.browser_errors();
        assert!(errors.is_empty(), "{}", errors.join("\n"));
    }

    fn render_world(&self) -> &World {
        self.app.sub_app(RenderApp).world()
    }

    fn is_loading(&self) -> bool {
        let assets = self.app.world().resource::<AssetServer>();
        let textures =
            std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples/textures"));
        textures.unwrap().flatten().any(|file| {
            let ids = assets.get_path_ids(Path::new("textures").join(file.file_name()));
            ids.into_iter().any(|id| assets.load_state(id).is_loading())
        })
    }

    fn read_back(&self) -> Picture {
        let world = self.render_world();
        let (device, size) = (world.resource::<RenderDevice>(), self.size);
        let texture =
            &world.resource::<RenderAssets<GpuImage>>().get(&self.target).unwrap().texture;
        let buffer = device.create_buffer(&BufferDescriptor {
            label: None,
            size: u64::from(size.element_product() * 4),
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(size.x * 4), ..default() };
        let mut encoder = device.create_command_encoder(&default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        world.resource::<RenderQueue>().submit([encoder.finish()]);
        buffer.slice(..).map_async(MapMode::Read, Result::unwrap);
        device.poll(PollType::wait_indefinitely()).unwrap();
        let bytes = buffer.slice(..).get_mapped_range().unwrap().to_vec();
        Picture { size, bytes }
    }
}

/// A lens that shows a square with this side.
pub fn orthographic(side: f32) -> Projection {
    let scaling_mode = ScalingMode::Fixed { width: side, height: side };
    OrthographicProjection { scaling_mode, ..OrthographicProjection::default_3d() }.into()
}

/// See [`Stage::image`].
pub fn image(color: impl Fn(Vec2) -> Vec4) -> Image {
    let texels = pixels(UVec2::splat(SIDE)).flat_map(|uv| encode(color(uv)));
    srgb_image(UVec2::splat(SIDE), texels.collect())
}

fn srgb_image(size: UVec2, bytes: Vec<u8>) -> Image {
    let size = Extent3d { width: size.x, height: size.y, ..default() };
    Image::new(
        size,
        TextureDimension::D2,
        bytes,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::all(),
    )
}

/// The UV of each pixel's centre, from the top row down.
fn pixels(size: UVec2) -> impl Iterator<Item = Vec2> {
    let rows = (0..size.y).rev();
    rows.flat_map(move |y| (0..size.x).map(move |x| (uvec2(x, y).as_vec2() + 0.5) / size.as_vec2()))
}

fn encode(linear: Vec4) -> [u8; 4] {
    Srgba::from(LinearRgba::from_vec4(linear.clamp(Vec4::ZERO, Vec4::ONE))).to_u8_array()
}

/// A colour as an 8-bit sRGB image holds it.
pub fn stored(linear: Vec4) -> Vec4 {
    LinearRgba::from(Srgba::from_u8_array(encode(linear))).to_vec4()
}

/// A test picture that no flip or turn leaves the same.
pub fn ramp(uv: Vec2) -> Vec4 {
    vec4(uv.x, uv.y, 0.25, 1.0)
}

pub struct Picture {
    size: UVec2,
    pub bytes: Vec<u8>,
}

impl Picture {
    /// The linear colour at a UV, with v running upward.
    pub fn at(&self, u: f32, v: f32) -> Vec3 {
        let pixel = (vec2(u, 1.0 - v) * self.size.as_vec2()).as_uvec2();
        let bytes = &self.bytes[(pixel.y * self.size.x + pixel.x) as usize * 4..];
        LinearRgba::from(Srgba::rgb_u8(bytes[0], bytes[1], bytes[2])).to_vec3()
    }

    /// Every pixel for which the formula gives a colour is within 3/255 of it, as must be most.
    #[track_caller]
    pub fn assert_formula<C: Into<Option<Vec3>>>(&self, formula: impl Fn(Vec2) -> C) {
        let mut compared = 0;
        for (uv, found) in pixels(self.size).zip(self.bytes.chunks(4)) {
            let Some(expected) = formula(uv).into().map(|color| encode(color.extend(1.0))) else {
                continue;
            };
            if (0..3).any(|channel| found[channel].abs_diff(expected[channel]) > 3) {
                let name = std::thread::current().name().unwrap_or("failure").replace(':', "_");
                panic!("at {uv}: {found:?}, not {expected:?}; see {}", self.save(&name));
            }
            compared += 1;
        }
        assert!(compared > self.size.element_product() / 2, "only {compared} pixels were compared");
    }

    /// Writes a PNG file into Cargo's folder for tests' files, and gives its path.
    pub fn save(&self, name: &str) -> String {
        let path = format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"));
        let picture = srgb_image(self.size, self.bytes.clone()).try_into_dynamic().unwrap();
        picture.to_rgb8().save(&path).unwrap();
        path
    }
}

struct ErrorLog;

impl<S: Subscriber> Layer<S> for ErrorLog {
    fn on_event(&self, event: &Event, _: Context<S>) {
        if *event.metadata().level() == Level::ERROR {
            event.record(&mut |_: &tracing::field::Field, text: &dyn std::fmt::Debug| {
                let text = format!("{text:?}");
                match EXPECTED.lock().unwrap().get_mut(text.as_str()) {
                    Some(has_come) => *has_come = true,
                    None => ERRORS.lock().unwrap().push(text),
                }
            });
        }
    }
}
