//! The runtime as a game calls it. Scenes are written in Unity's coordinates, and every expected
//! value comes from a formula.

mod batches;
mod bindings;
#[path = "../../../examples/effects/dissolving.rs"]
mod dissolving;
mod guide;
mod lights;
mod misuse;
mod screen;
mod shadows;
mod state;
mod textures;
#[path = "generated/typed.rs"]
mod typed;
mod variables;

use glam::{Mat4, Vec3, vec3};
use shaderlab2wgsl::{Conversion, runtime::*};

use crate::support::{Gpu, Picture, assert_formula, assert_near, convert_in, gpu, probed};

const HERE: Mat4 = Mat4::IDENTITY;
const CLEAR: [f32; 4] = [0.0; 4];
const BLACK: [f32; 4] = [0.0, 0.0, 0.0, 1.0];
const RED: [f32; 4] = [1.0, 0.0, 0.0, 1.0];
const GREEN: [f32; 4] = [0.0, 1.0, 0.0, 1.0];
const BLUE: [f32; 4] = [0.0, 0.0, 1.0, 1.0];
const WHITE: [f32; 4] = [1.0; 4];

/// A renderer with an 8×8 target, which converts what it is given to its own conventions.
struct Host {
    renderer: Renderer,
    target: wgpu::Texture,
    quad: Mesh,
}

impl Host {
    fn new() -> Self {
        Self::with(Conventions::UNITY)
    }

    fn with(conventions: Conventions) -> Self {
        let mut renderer = Renderer::new(&gpu().device, &gpu().queue, conventions);
        renderer.shadows.resolution = 256;
        let quad = Mesh::new(&renderer, &MeshData::quad().converted(conventions)).unwrap();
        Self { renderer, target: gpu().target([8, 8], gpu().exact_format()), quad }
    }

    /// Hosts of either hand, which must draw the same.
    fn both() -> [Self; 2] {
        [Conventions::UNITY, Conventions::RIGHT_HANDED].map(Self::with)
    }

    fn mesh(&self, data: MeshData) -> Mesh {
        Mesh::new(&self.renderer, &data.converted(self.renderer.conventions())).unwrap()
    }

    /// A point-filtered, repeating texture of data, top row first.
    fn texture(&self, dimension: TextureDimension, size: [u32; 3], texels: &[[f32; 4]]) -> Texture {
        let pixels = Pixels::RgbaF32(texels.as_flattened());
        let sampler = SamplerSettings { filter: Filter::Point, ..Default::default() };
        let data = TextureData { pixels, size, dimension, srgb: false, mipmaps: false, sampler };
        Texture::new(&self.renderer, &data).unwrap()
    }

    /// A texture that shows [`corners`].
    fn corners(&self) -> Texture {
        self.texture(TextureDimension::D2, [2, 2, 1], &[RED, GREEN, BLUE, WHITE])
    }

    fn mirror(&self) -> Vec3 {
        vec3(1.0, 1.0, if self.renderer.conventions().right_handed { -1.0 } else { 1.0 })
    }

    fn object<'a>(&self, effect: &'a dyn Effect, mesh: &'a Mesh, transform: Mat4) -> Object<'a> {
        let mirror = Mat4::from_scale(self.mirror());
        Object::new(effect, mesh).at((mirror * transform * mirror).to_cols_array())
    }

    fn scene(&self, scene: &Scene) -> Scene {
        let mut scene = scene.clone();
        let Camera { position, forward, up, .. } = &mut scene.camera;
        let mut vectors = vec![position, forward, up];
        for light in &mut scene.lights {
            match &mut light.kind {
                LightKind::Directional { direction } => vectors.push(direction),
                LightKind::Point { position, .. } => vectors.push(position),
                LightKind::Spot { position, direction, .. } => {
                    vectors.extend([position, direction])
                }
            }
        }
        vectors.into_iter().for_each(|vector| vector[2] *= self.mirror().z);
        scene
    }

    fn render(&mut self, scene: &Scene, objects: &[Object]) -> Result<Picture> {
        let scene = self.scene(scene);
        self.renderer.render(&scene, objects, &Output::new(&self.target))?;
        Ok(self.read())
    }

    /// Draws a unit quad with each material and transform.
    fn quads(&mut self, scene: &Scene, quads: &[(&dyn Effect, Mat4)]) -> Picture {
        let mesh = self.quad.clone();
        let objects: Vec<_> = quads.iter().map(|&(it, at)| self.object(it, &mesh, at)).collect();
        self.render(scene, &objects).unwrap()
    }

    /// Fills the picture with one material.
    fn fill(&mut self, effect: &dyn Effect) -> Picture {
        self.quads(&front(), &[(effect, Mat4::IDENTITY)])
    }

    fn read(&self) -> Picture {
        read(&self.target)
    }
}

fn read(texture: &wgpu::Texture) -> Picture {
    let (size, pixels) = ([texture.width(), texture.height()], gpu().read(texture).unwrap());
    Picture { size, pixels, color_space: ColorSpace::Linear }
}

/// An unlit scene whose orthographic camera, ten units away, sees exactly the unit quad.
fn front() -> Scene {
    let projection = Projection::Orthographic { half_height: 0.5, half_width: None };
    Scene { camera: Camera { projection, ..Camera::default() }, ..Scene::default() }
}

fn lit(lights: &[Light]) -> Scene {
    Scene { lights: lights.into(), ..front() }
}

/// The point of the unit quad with this UV.
fn on_quad(u: f32, v: f32) -> Vec3 {
    vec3(u - 0.5, v - 0.5, 0.0)
}

fn at(x: f32, y: f32, z: f32) -> Mat4 {
    Mat4::from_translation(vec3(x, y, z))
}

fn scaled(scale: f32) -> Mat4 {
    Mat4::from_scale(Vec3::splat(scale))
}

/// Red at the top left, green at the top right, blue at the bottom left, and white; repeating.
fn corners(u: f32, v: f32) -> [f32; 4] {
    [[BLUE, WHITE], [RED, GREEN]][usize::from(v.rem_euclid(1.0) >= 0.5)]
        [usize::from(u.rem_euclid(1.0) >= 0.5)]
}

fn grey(value: f32) -> [f32; 4] {
    [value, value, value, 1.0]
}

/// The grey that an opaque surface shader leaves after several passes, each of which adds 1 to alpha.
fn passes(count: u8, value: f32) -> [f32; 4] {
    [value, value, value, count.into()]
}

fn decode(value: f32) -> f32 {
    ((value + 0.055) / 1.055).powf(2.4)
}

#[track_caller]
fn assert_all(picture: &Picture, color: [f32; 4]) {
    assert_formula(picture, |_, _| color);
}

/// A pass whose `float4 frag(Varyings i)` has this body.
fn pass(state: &str, declarations: &str, body: &str) -> String {
    format!(
        "Pass {{ {state}
CGPROGRAM
#pragma vertex vert
#pragma fragment frag
#pragma target 4.5
#include \"UnityCG.cginc\"
{declarations}
struct Varyings {{
    float4 pos : SV_POSITION; float4 color : COLOR; float2 uv : TEXCOORD0; float4 uv1 : TEXCOORD1;
    float3 world : TEXCOORD2; float3 normal : TEXCOORD3; float4 tangent : TEXCOORD4;
    float4 screen : TEXCOORD5; float4 grab : TEXCOORD6;
}};
Varyings vert(appdata_full v) {{
    float4 pos = UnityObjectToClipPos(v.vertex);
    Varyings o = {{ pos, v.color, v.texcoord.xy, v.texcoord1, mul(unity_ObjectToWorld, v.vertex).xyz,
        v.normal, v.tangent, ComputeScreenPos(pos), ComputeGrabScreenPos(pos) }};
    return o;
}}
float4 frag(Varyings i) : SV_Target {{ {body} }}
ENDCG
}}\n"
    )
}

/// A pass that writes one colour.
fn solid(state: &str, [r, g, b, a]: [f32; 4]) -> String {
    pass(state, "", &format!("return float4({r}, {g}, {b}, {a});"))
}

/// A pass that draws an object's shadow and depth.
const CASTER: &str = r#"Pass { Tags { "LightMode" = "ShadowCaster" } Cull Off
CGPROGRAM
#pragma vertex vert
#pragma fragment frag
#pragma multi_compile_shadowcaster
#include "UnityCG.cginc"
struct v2f { V2F_SHADOW_CASTER; };
v2f vert(appdata_base v) { v2f o; TRANSFER_SHADOW_CASTER_NORMALOFFSET(o) return o; }
float4 frag(v2f i) : SV_Target { SHADOW_CASTER_FRAGMENT(i) }
ENDCG
}"#;

const TRANSPARENT: &str = r#"Tags { "Queue" = "Transparent" } "#;

fn material_of(conversion: Conversion) -> Material {
    let compiled = conversion.compiled;
    Material::new(&Shader::new(compiled.interface, compiled.modules).unwrap())
}

fn material_in(space: ColorSpace, properties: &str, sub_shader: &str) -> Material {
    let text =
        format!("Shader \"Test\" {{ Properties {{ {properties} }} SubShader {{ {sub_shader} }} }}");
    material_of(convert_in(space, "Test.shader", &text))
}

fn material(properties: &str, sub_shader: &str) -> Material {
    material_in(ColorSpace::Linear, properties, sub_shader)
}

/// A material that shows the value of an expression.
fn showing(declarations: &str, expression: &str) -> Material {
    material("", &pass("", declarations, &format!("return {expression};")))
}

/// A white Lambert surface shader's program, with these options and further statements.
fn lambert(options: &str, declarations: &str, statements: &str) -> String {
    format!(
        "CGPROGRAM
#pragma surface surf Lambert {options}
#pragma target 3.0
{declarations}
struct Input {{ float3 worldPos; }};
void surf(Input i, inout SurfaceOutput o) {{ o.Albedo = 1; {statements} }}
ENDCG"
    )
}

/// A URP pass whose `float4 frag(Varyings i)` has this body.
fn universal(state: &str, body: &str) -> String {
    format!(
        r#"Tags {{ "RenderPipeline" = "UniversalPipeline" }}
Pass {{ Tags {{ "LightMode" = "UniversalForward" }} {state}
HLSLPROGRAM
#pragma vertex vert
#pragma fragment frag
#pragma multi_compile _ _MAIN_LIGHT_SHADOWS
#pragma multi_compile _ _ADDITIONAL_LIGHTS
#pragma multi_compile _ _ADDITIONAL_LIGHT_SHADOWS
#pragma multi_compile_fog
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareNormalsTexture.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"
struct Varyings {{ float4 pos : SV_POSITION; float2 uv : TEXCOORD0; float3 world : TEXCOORD1; }};
Varyings vert(float4 vertex : POSITION, float2 uv : TEXCOORD0) {{
    Varyings o = {{ TransformObjectToHClip(vertex.xyz), uv, TransformObjectToWorld(vertex.xyz) }};
    return o;
}}
float4 frag(Varyings i) : SV_Target {{ {body} }}
ENDHLSL
}}"#
    )
}

/// The same material with one more value.
fn with(material: &Material, name: &str, value: impl Into<Value>) -> Material {
    let mut material = material.clone();
    material.set(name, value).unwrap();
    material
}

fn storage(values: &[[f32; 4]], usage: wgpu::BufferUsages) -> wgpu::Buffer {
    use wgpu::util::{BufferInitDescriptor, DeviceExt};
    let contents = bytemuck::cast_slice(values);
    gpu().device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
}

fn depth_buffer(format: wgpu::TextureFormat) -> wgpu::Texture {
    blank(format, wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING)
}

fn blank(format: wgpu::TextureFormat, usage: wgpu::TextureUsages) -> wgpu::Texture {
    gpu().device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: 8, height: 8, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

/// What a point light with this place and range gives to a white Lambert point that faces −z.
fn point_light(position: Vec3, range: f32, point: Vec3) -> f32 {
    let reach = position.distance_squared(point) / (range * range);
    let falloff = ((1.0 - reach) / 0.36).clamp(0.0, 1.0) / (1.0 + 25.0 * reach);
    falloff * (position - point).normalize().dot(Vec3::NEG_Z).max(0.0)
}

/// Starts a pass of the host's, with no depth buffer, that clears these textures.
fn begin<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    targets: &[&wgpu::Texture],
) -> wgpu::RenderPass<'e> {
    let views: Vec<_> = targets.iter().map(|it| it.create_view(&Default::default())).collect();
    let attachments = views.iter().map(|view| {
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
            store: wgpu::StoreOp::Store,
        };
        Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
    });
    let color_attachments = &attachments.collect::<Vec<_>>();
    encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() })
}

/// Records a batch into a pass of the host's, and submits it.
fn submit(batch: Batch, target: &wgpu::Texture) {
    let mut encoder = gpu().device.create_command_encoder(&Default::default());
    batch.record(&mut begin(&mut encoder, &[target])).unwrap();
    gpu().queue.submit([encoder.finish()]);
}
