//! A quad that fills a camera's view, and the geometry of each pixel worked out by casting rays.

use glam::{EulerRot, Mat3, Mat4, Quat, Vec2, Vec3, Vec3Swizzles, Vec4, vec2, vec3};
use shaderlab2wgsl::runtime::*;

use crate::support::{Picture, convert_in, gpu, material_of, near, read};

pub const SIDE: u32 = 32;
/// Where [`World::backdrop`] stands along z.
const BACKDROP: f32 = 9.0;

pub struct World {
    pub renderer: Renderer,
    pub scene: Scene,
    pub transform: Mat4,
    pub quad: Mesh,
}

/// The point of the quad that one pixel shows.
pub struct Point {
    pub screen: Vec2,
    pub uv: Vec2,
    pub object: Vec3,
    pub world: Vec3,
    /// The tangent, bitangent and normal, in world space.
    pub basis: Mat3,
    pub normal: Vec3,
    pub to_eye: Vec3,
    pub eye_depth: f32,
    /// The point of the backdrop behind it.
    pub behind: Vec3,
    pub eye: Vec3,
    pub transform: Mat4,
    pub view: Mat4,
}

impl World {
    /// The unit quad, head-on and orthographic.
    pub fn flat() -> Self {
        let projection = Projection::Orthographic { half_height: 0.5, half_width: None };
        Self::new(Camera { projection, ..Camera::default() }, Mat4::IDENTITY)
    }

    /// A turned and stretched quad in perspective, so that no two spaces agree.
    pub fn oblique() -> Self {
        let turn = Quat::from_euler(EulerRot::XYZ, 0.2, -0.3, 0.4);
        let camera = Camera {
            projection: Projection::Perspective { fov_y: 0.6 },
            far: 100.0,
            ..Camera::looking_at([1.0, 2.0, -5.0], [0.0, 0.0, 1.0])
        };
        Self::new(
            camera,
            Mat4::from_scale_rotation_translation(vec3(12.0, 9.0, 2.0), turn, vec3(0.3, -0.2, 1.0)),
        )
    }

    fn new(camera: Camera, transform: Mat4) -> Self {
        let mut renderer = Renderer::new(&gpu().device, &gpu().queue, Conventions::UNITY);
        renderer.shadows.resolution = 512;
        let quad = Mesh::new(&renderer, &MeshData::quad()).unwrap();
        Self { renderer, scene: Scene { camera, ..Scene::default() }, transform, quad }
    }

    /// Draws the quad with a material, after other quads.
    pub fn draw(&mut self, material: &Material, others: &[(&Material, Mat4)]) -> Picture {
        self.draw_over([0.0; 4], material, others)
    }

    pub fn draw_over(
        &mut self,
        background: [f32; 4],
        material: &Material,
        others: &[(&Material, Mat4)],
    ) -> Picture {
        let quads = others.iter().copied().chain([(material, self.transform)]);
        let objects: Vec<_> =
            quads.map(|(it, at)| Object::new(it, &self.quad).at(at.to_cols_array())).collect();
        let target = target();
        self.renderer
            .render(&self.scene, &objects, &Output { background, ..Output::new(&target) })
            .unwrap();
        read(&target)
    }

    /// Applies an image effect to a picture of the backdrop.
    pub fn blit(&mut self, effect: &Material) -> Picture {
        let ((backdrop, at), source, destination) = (Self::backdrop(), target(), target());
        let objects = [Object::new(&backdrop, &self.quad).at(at.to_cols_array())];
        let output = Output { image_effects: &[effect], ..Output::new(&source) };
        self.renderer.render(&self.scene, &objects, &output).unwrap();
        let sampler = SamplerSettings { filter: Filter::Point, ..SamplerSettings::default() };
        let source = Texture::from_wgpu(&source, TextureDimension::D2, sampler).unwrap();
        self.renderer.blit(&self.scene, effect, None, &source, &destination).unwrap();
        read(&destination)
    }

    /// An opaque wall behind the quad, whose colour is a tenth of its position.
    pub fn backdrop() -> (Material, Mat4) {
        let at = Mat4::from_translation(Vec3::Z * BACKDROP) * Mat4::from_scale(Vec3::splat(40.0));
        (urp("", "", "return float4(i.world * 0.1, 1);"), at)
    }

    pub fn point(&self, screen: Vec2) -> Point {
        let camera = &self.scene.camera;
        let (eye, forward) = (Vec3::from(camera.position), Vec3::from(camera.forward).normalize());
        let right = Vec3::Y.cross(forward).normalize();
        let up = forward.cross(right);
        let aside = right * (2.0 * screen.x - 1.0) + up * (2.0 * screen.y - 1.0);
        let (origin, ray) = match camera.projection {
            Projection::Perspective { fov_y } => (eye, forward + aside * (fov_y / 2.0).tan()),
            Projection::Orthographic { half_height, .. } => (eye + aside * half_height, forward),
        };
        let axis = |axis| self.transform.transform_vector3(axis).normalize();
        let normal = axis(Vec3::NEG_Z);
        let eye_depth = (self.transform.w_axis.truncate() - origin).dot(normal) / ray.dot(normal);
        let world = origin + ray * eye_depth;
        let object = self.transform.inverse().transform_point3(world);
        Point {
            screen,
            uv: object.xy() + 0.5,
            object,
            world,
            basis: Mat3::from_cols(axis(Vec3::X), axis(Vec3::Y), normal),
            normal,
            to_eye: -ray.normalize(),
            eye_depth,
            behind: origin + ray * (BACKDROP - origin.z) / ray.z,
            eye,
            transform: self.transform,
            view: Mat4::from_mat3_translation(Mat3::from_cols(right, up, -forward), eye).inverse(),
        }
    }

    /// The first pixel that is not as the formula says. A formula gives NaN where it cannot tell.
    pub fn fault(&self, picture: &Picture, formula: impl Fn(&Point) -> Vec4) -> Option<String> {
        let mut told = 0;
        for (x, y) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y))) {
            let screen = vec2(x as f32 + 0.5, (SIDE - y) as f32 - 0.5) / SIDE as f32;
            let (found, expected) = (picture.pixel(x, y).unwrap(), formula(&self.point(screen)));
            if !expected.is_nan() && !near(found, expected.into()) {
                return Some(format!("at {x},{y}: drew {found:?}, expected {expected}"));
            }
            told += u32::from(!expected.is_nan());
        }
        (told < SIDE * SIDE / 3).then(|| format!("only {told} pixels were compared"))
    }

    #[track_caller]
    pub fn assert(&self, picture: &Picture, formula: impl Fn(&Point) -> Vec4) {
        assert_eq!(self.fault(picture, formula), None);
    }
}

impl Point {
    pub fn backdrop_depth(&self) -> f32 {
        -self.view.transform_point3(self.behind).z
    }

    /// What URP's physically based shading gives for a light of strength 1 from this direction.
    pub fn shade(
        &self,
        normal: Vec3,
        to_light: Vec3,
        albedo: Vec3,
        metallic: f32,
        smoothness: f32,
    ) -> Vec3 {
        let (half, roughness) = ((to_light + self.to_eye).normalize(), (1.0 - smoothness).powi(2));
        let spread = normal.dot(half).powi(2) * (roughness * roughness - 1.0) + 1.0;
        let highlight = (roughness / spread).powi(2)
            / (to_light.dot(half).powi(2).max(0.1) * (4.0 * roughness + 2.0));
        let specular = Vec3::splat(0.04).lerp(albedo, metallic);
        (albedo * 0.96 * (1.0 - metallic) + specular * highlight) * normal.dot(to_light).max(0.0)
    }
}

/// 1 where `depth` is positive and 0 where it is negative, but NaN within `margin` of the edge.
pub fn inside(depth: f32, margin: f32) -> f32 {
    if depth.abs() < margin { f32::NAN } else { f32::from(depth > 0.0) }
}

/// A one-pass URP shader with these subshader tags and declarations, and a `frag` with this body.
pub fn urp(tags: &str, declarations: &str, body: &str) -> Material {
    let text = format!(
        r#"Shader "Test" {{ SubShader {{ Tags {{ {tags} }} Pass {{ Tags {{ "LightMode" = "UniversalForward" }}
HLSLPROGRAM
#pragma vertex vert
#pragma fragment frag
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
{declarations}
struct V {{ float4 clip : SV_POSITION; float3 world : TEXCOORD0; float3 normal : TEXCOORD1; float4 screen : TEXCOORD2; float fog : TEXCOORD3; }};
V vert(float3 position : POSITION, float3 normal : NORMAL) {{
    VertexPositionInputs at = GetVertexPositionInputs(position);
    V o = {{ at.positionCS, at.positionWS, GetVertexNormalInputs(normal).normalWS, at.positionNDC, ComputeFogFactor(at.positionCS.z) }};
    return o;
}}
float4 frag(V i) : SV_Target {{ {body} }}
ENDHLSL
}} }} }}"#
    );
    material_of(convert_in(ColorSpace::Linear, "Test.shader", &text))
}

fn target() -> wgpu::Texture {
    gpu().target([SIDE; 2], gpu().exact_format())
}
