//! The camera's depth texture, and the pictures that are derived from it.

use wgpu::TextureFormat;

use super::{
    Batch, ColorSpace, DepthRange, Error, Material, Object, Result, Runtime, Scene, Shader,
    ShadowMaps, Target, Texture, TextureDimension, VertexAttribute,
    frames::Version,
    shadows::SHADOW_MAP,
    step::Purpose,
    target::{Attachments, Canvas},
};
use crate::interface::{
    ColorOutput, FORMAT, FRAME_GROUP, Interface, MATERIAL_GROUP, Pass, Program, RenderState,
    Resource, ResourceKind, Role, SamplerSource, Texel, UniformScalar, Variant,
    engine::{self, EngineValue},
};

const CAMERA_DEPTH: &str = "_CameraDepthTexture";

/// The passes of `depth_textures.wgsl`: their two functions, and the resources that they read.
const PASSES: [(&str, &str, &[usize]); 4] = [
    ("screen_vertex", "imported_depth", &[3]),
    ("screen_vertex", "face_normals", &[0]),
    ("mesh_vertex", "mesh_normals", &[0]),
    ("screen_vertex", "screen_shadows", &[0, 1, 2]),
];
const IMPORT: usize = 0;
const FACE_NORMALS: usize = 1;
const MESH_NORMALS: usize = 2;
const SCREEN_SHADOWS: usize = 3;

/// `_CameraDepthTexture` as Unity stores it, and the normals and shadows that go with it.
///
/// Each method submits its own commands. [`Batch::set_depth_textures`] hands the results to shaders.
#[derive(Default)]
pub struct DepthTextures {
    depth: Option<Canvas>,
    normals: [Option<Canvas>; 2],
    shadows: Option<Canvas>,
    material: Option<Material>,
    drawn: Drawn,
}

/// Which textures show the present frame. The others are kept only for their memory.
#[derive(Default)]
struct Drawn {
    depth: bool,
    normals: bool,
    shadows: bool,
}

impl DepthTextures {
    /// Draws the depth of the opaque objects, each as [`Batch::draw_depth`] does.
    pub fn render(
        &mut self,
        runtime: &mut Runtime,
        scene: &Scene,
        size: [u32; 2],
        objects: &[Object],
    ) -> Result<()> {
        self.drawn = Drawn { depth: true, ..Drawn::default() };
        let format = TextureFormat::Depth32Float;
        let target = Target { size, colors: Vec::new(), depth: Some(format), samples: 1 };
        let mut batch = Batch::new(runtime, scene, &target, DepthRange::Reversed)?;
        let canvas = Canvas::fit(&mut self.depth, &batch.runtime.gpu, size, format)?;
        for object in objects {
            if object.is_opaque()? {
                batch.draw_depth(object)?;
            }
        }
        batch.submit(&Attachments { depth: Some((&canvas.view, Some(0.0))), ..Default::default() })
    }

    /// Takes the depth from a depth buffer of the host's, which is in the runtime's conventions.
    pub fn import(&mut self, runtime: &mut Runtime, scene: &Scene, depth: &Texture) -> Result<()> {
        self.drawn = Drawn { depth: true, ..Drawn::default() };
        let material = self.material(runtime)?;
        let ([width, height, _], format) = (depth.size(), TextureFormat::R32Float);
        let target =
            Target { size: [width, height], colors: vec![format], depth: None, samples: 1 };
        let canvas = Canvas::fit(&mut self.depth, &runtime.gpu, target.size, format)?;
        let mut batch = runtime.batch(scene, &target)?;
        // This version of the frame keeps the host's depth mapping.
        batch.cover(&material, IMPORT, depth, Version::Light(0))?;
        batch.submit(&Attachments { colors: &[(&canvas.view, None)], ..Default::default() })
    }

    /// Derives `_CameraDepthNormalsTexture` and `_CameraNormalsTexture` from the depth.
    ///
    /// These objects get their meshes' normals, and all else that of its faces.
    pub fn render_normals(
        &mut self,
        runtime: &mut Runtime,
        scene: &Scene,
        objects: &[Object],
    ) -> Result<()> {
        let formats = [TextureFormat::Rgba8Unorm, TextureFormat::Rgba16Float];
        let (mut batch, material, depth) = self.start(runtime, scene, &formats)?;
        batch.cover(&material, FACE_NORMALS, &depth, Version::Screen)?;
        for object in objects {
            if object.is_opaque()? && object.mesh.has(VertexAttribute::Normal) {
                let object = Object { effect: &material, instances: 1, ..*object };
                let placed = batch.place(&object, object.effect.shader()?, Purpose::Depth)?;
                batch.push(&placed, MESH_NORMALS, Version::Light(0))?;
            }
        }
        let (gpu, size) = (&batch.runtime.gpu, batch.view.target.size);
        self.drawn.normals = true;
        let [packed, world] = &mut self.normals;
        let packed = Canvas::fit(packed, gpu, size, formats[0])?;
        let world = Canvas::fit(world, gpu, size, formats[1])?;
        let colors = &[(&packed.view, None), (&world.view, None)];
        batch.submit(&Attachments { colors, ..Default::default() })
    }

    /// Derives `_ShadowMapTexture`, the main light's shadows on the screen, from the depth.
    ///
    /// Only shaders that sample it themselves need it; Unity's shadow macros do not.
    pub fn render_shadows(
        &mut self,
        runtime: &mut Runtime,
        scene: &Scene,
        shadows: &ShadowMaps,
    ) -> Result<()> {
        let format = TextureFormat::Rgba8Unorm;
        let (mut batch, material, depth) = self.start(runtime, scene, &[format])?;
        batch.set_shadows(shadows);
        batch.cover(&material, SCREEN_SHADOWS, &depth, Version::Screen)?;
        let (gpu, size) = (&batch.runtime.gpu, batch.view.target.size);
        self.drawn.shadows = true;
        let canvas = Canvas::fit(&mut self.shadows, gpu, size, format)?;
        batch.submit(&Attachments { colors: &[(&canvas.view, None)], ..Default::default() })
    }

    /// Withholds the textures from shaders until they are drawn again.
    pub(super) fn expire(&mut self) {
        self.drawn = Drawn::default();
    }

    /// A batch that reads the depth and draws into targets of its size.
    fn start<'r>(
        &mut self,
        runtime: &'r mut Runtime,
        scene: &Scene,
        formats: &[TextureFormat],
    ) -> Result<(Batch<'r>, Material, Texture)> {
        let material = self.material(runtime)?;
        let missing = || Error::MissingTexture(CAMERA_DEPTH.to_owned());
        let depth = self.depth.as_ref().ok_or_else(missing)?.texture.clone();
        let [width, height, _] = depth.size();
        let target =
            Target { size: [width, height], colors: formats.into(), depth: None, samples: 1 };
        let mut batch = Batch::new(runtime, scene, &target, DepthRange::Reversed)?;
        batch.set_texture(CAMERA_DEPTH, &depth);
        Ok((batch, material, depth))
    }

    fn material(&mut self, runtime: &Runtime) -> Result<Material> {
        let material = match self.material.take() {
            Some(material) => material,
            None => Material::new(&shader(runtime.conventions().color_space)?),
        };
        Ok(self.material.insert(material).clone())
    }
}

impl Batch<'_> {
    /// Supplies the draws that follow with the depth, and whatever has been derived from it.
    pub fn set_depth_textures(&mut self, textures: &DepthTextures) {
        let DepthTextures { depth, normals: [packed, world], shadows, drawn, .. } = textures;
        for (name, canvas, is_drawn) in [
            (CAMERA_DEPTH, depth, drawn.depth),
            ("_CameraDepthNormalsTexture", packed, drawn.normals),
            ("_CameraNormalsTexture", world, drawn.normals),
            ("_ShadowMapTexture", shadows, drawn.shadows),
        ] {
            if is_drawn && let Some(canvas) = canvas {
                self.set_texture(name, &canvas.texture);
            }
        }
    }
}

fn shader(color_space: ColorSpace) -> Result<Shader> {
    let resource = |name: &str, group, binding, kind| {
        let name = name.to_owned();
        Resource { variable: name.clone(), name, group, binding, kind }
    };
    let texture = |dimension, texel| ResourceKind::Texture { dimension, texel };
    let floats = texture(TextureDimension::D2, Texel::UnfilterableFloat);
    let source = SamplerSource::Texture(SHADOW_MAP.to_owned());
    let mut interface = Interface {
        format: FORMAT,
        name: "Hidden/Depth textures".to_owned(),
        color_space,
        uniform_size: 16,
        resources: vec![
            resource(CAMERA_DEPTH, FRAME_GROUP, 1, floats.clone()),
            resource(SHADOW_MAP, FRAME_GROUP, 2, texture(TextureDimension::D2Array, Texel::Depth)),
            resource("sampler", FRAME_GROUP, 3, ResourceKind::Sampler { source, comparison: true }),
            resource("_MainTex", MATERIAL_GROUP, 1, floats),
        ],
        ..Interface::default()
    };
    let common = declare("Frame", engine::Frame::VALUES)
        + &declare("Object", engine::Object::VALUES)
        + include_str!("depth_textures.wgsl");
    let mut modules = Vec::new();
    for (program, (vertex, fragment, resources)) in PASSES.into_iter().enumerate() {
        let (outputs, result) = match program {
            FACE_NORMALS | MESH_NORMALS => (0..2, "Normals"),
            _ => (0..1, "@location(0) vec4f"),
        };
        modules.push(format!(
            "{common}
@vertex fn vs_main(@location(0) p: vec3f, @location(1) n: vec3f) -> Varyings {{ return {vertex}(p, n); }}
@fragment fn fs_main(in: Varyings) -> {result} {{ return {fragment}(in); }}"
        ));
        interface.programs.push(Program {
            attributes: vec![VertexAttribute::Position, VertexAttribute::Normal],
            fragment_resources: resources.into(),
            targets: outputs
                .map(|location| ColorOutput { location, scalar: UniformScalar::Float })
                .collect(),
            ..Program::default()
        });
        interface.passes.push(Pass {
            index: program as u32,
            name: None,
            role: Role::Always,
            state: RenderState::default(),
            keyword_sets: Vec::new(),
            variants: vec![Variant { keywords: Vec::new(), program }],
        });
    }
    Shader::new(interface, modules)
}

fn declare(name: &str, values: &[EngineValue]) -> String {
    let members = values.iter().map(|EngineValue { field, components, count, .. }| {
        let element = if *components == 16 { "mat4x4f" } else { "vec4f" };
        match count {
            Some(count) => format!("{field}: array<{element}, {count}>,\n"),
            None => format!("{field}: {element},\n"),
        }
    });
    format!("struct {name} {{\n{}}}\n", members.collect::<String>())
}
