//! Shadow maps, drawn with each shader's own caster.

use glam::{Mat4, Vec2, Vec3, Vec4};
use wgpu::TextureFormat;

use super::{
    Batch, DepthRange, Error, Object, Result, Runtime, Scene, Shadows, Target, Texture,
    TextureDimension,
    camera::{Eye, look},
    frames::Frames,
    gpu::Gpu,
    lighting::{Lamp, Shape},
    step::Purpose,
    target::{Attachments, layer_view},
};
use crate::interface::{
    Role,
    engine::{MAX_SHADOW_LAYERS, Matrix, Vector},
};

/// The name under which shaders read the maps.
pub(super) const SHADOW_MAP: &str = "engine_ShadowMap";
const FORMAT: TextureFormat = TextureFormat::Depth32Float;
/// How much larger than its mesh a caster is taken to be, since its shader may move vertices.
const REACH: f32 = 2.0;
const CUBE_FACES: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];

/// The shadows of a scene's lights: one map for each, and six for a point light.
pub struct ShadowMaps {
    /// The side of each map in texels. It starts at 2048.
    pub resolution: u32,
    /// How far from the camera directional lights cast shadows, if not to its far plane. In a
    /// large world, a short distance gives them more detail.
    pub distance: f32,
    maps: Option<(Texture, Vec<wgpu::TextureView>)>,
    matrices: Vec<Matrix>,
    /// The `engine_LightShadow` of each light with shadows, after its index among the lamps.
    lights: Vec<(usize, Vector)>,
}

impl Default for ShadowMaps {
    fn default() -> Self {
        let (maps, matrices, lights) = Default::default();
        Self { resolution: 2048, distance: f32::INFINITY, maps, matrices, lights }
    }
}

/// An object with a caster, and a sphere around it if one is known.
type Caster<'a> = (&'a Object<'a>, Option<(Vec3, f32)>);

impl ShadowMaps {
    /// Draws and submits the maps for a camera whose picture has this size.
    pub fn render(
        &mut self,
        runtime: &mut Runtime,
        scene: &Scene,
        size: [u32; 2],
        objects: &[Object],
    ) -> Result<()> {
        self.clear();
        if !scene.lights.iter().any(|light| light.shadows.is_some()) {
            return Ok(());
        } else if self.resolution < 16 || self.distance.is_nan() || self.distance <= 0.0 {
            let problem = "shadow maps need a resolution of 16 or more, and a distance above 0";
            return Err(Error::Scene(problem.to_owned()));
        }
        let conventions = runtime.gpu.conventions;
        let mut casters = Vec::new();
        for object in objects.iter().filter(|object| object.casts_shadows) {
            if object.effect.shader()?.find_pass(&Role::ShadowCaster).is_some() {
                let bounds = object.bounds(conventions);
                casters.push((object, bounds.map(|(center, radius)| (center, radius * REACH))));
            }
        }
        let camera = Frames::new(scene, conventions, size, DepthRange::Reversed)?;
        let lamps = camera.lamps.iter().enumerate();
        let lamps = lamps.filter_map(|(index, lamp)| Some((index, *lamp, lamp.shadows?)));
        let lamps: Vec<_> = lamps.map(|it| (it, self.eyes(&it.1, &camera.eye, &casters))).collect();
        let views = self.fit(&runtime.gpu, lamps.iter().map(|(_, eyes)| eyes.len()).sum())?;

        let size = [self.resolution; 2];
        let target = Target { size, colors: Vec::new(), depth: Some(FORMAT), samples: 1 };
        let mut batch = Batch::new(runtime, scene, &target, DepthRange::Reversed)?;
        batch.frames = camera;
        let (mut matrices, mut lights) = (Vec::new(), Vec::new());
        for ((index, lamp, shadows), eyes) in lamps {
            let strength = shadows.strength.clamp(0.0, 1.0);
            let is_point = f32::from(lamp.shape == Shape::Point);
            lights.push((index, [matrices.len() as f32, strength, is_point, 0.0]));
            let reached = |(_, bounds): &&Caster| bounds.is_none_or(|bounds| lamp.reaches(bounds));
            let casters: Vec<_> = casters.iter().filter(reached).copied().collect();
            batch.frames.lamps = vec![lamp];
            for eye in eyes {
                let frame = &mut batch.frames.base;
                eye.write_view(frame);
                [frame.shadow_bias, frame.universal_shadow_bias] =
                    self.bias(&eye, shadows, &casters);
                for (object, _) in &casters {
                    batch.draw_first(object, &[Role::ShadowCaster], Purpose::Shadow)?;
                }
                let depth = Some((&views[matrices.len()], Some(0.0)));
                batch.submit(&Attachments { depth, ..Attachments::default() })?;
                // Unity's clip y points down, and its v up.
                let mut to_uv = Mat4::from_scale(Vec3::new(0.5, -0.5, 1.0));
                to_uv.w_axis = Vec4::new(0.5, 0.5, 0.0, 1.0);
                matrices.push((to_uv * eye.view_projection()).to_cols_array());
            }
        }
        (self.matrices, self.lights) = (matrices, lights);
        Ok(())
    }

    /// Leaves every light without shadows.
    pub(super) fn clear(&mut self) {
        self.lights.clear();
    }

    /// The view of each layer, of which there are now at least this many.
    fn fit(&mut self, gpu: &Gpu, layers: usize) -> Result<Vec<wgpu::TextureView>> {
        if layers > MAX_SHADOW_LAYERS {
            return Err(Error::Scene(format!(
                "its lights need {layers} shadow maps, and {MAX_SHADOW_LAYERS} is the most; \
                 a point light takes six"
            )));
        }
        let fits = |(texture, views): &&(Texture, Vec<_>)| {
            texture.size()[0] == self.resolution && views.len() >= layers
        };
        if let Some((_, views)) = self.maps.as_ref().filter(fits) {
            return Ok(views.clone());
        }
        let size = [self.resolution, self.resolution, layers as u32];
        let texture = Texture::blank(gpu, size, TextureDimension::D2Array, FORMAT)?;
        let views = (0..size[2]).map(|layer| layer_view(gpu, texture.wgpu(), layer));
        let views = views.collect::<Result<Vec<_>>>()?;
        self.maps = Some((texture, views.clone()));
        Ok(views)
    }

    fn eyes(&self, lamp: &Lamp, camera: &Eye, casters: &[Caster]) -> Vec<Eye> {
        // A border keeps the filter inside the map at a cone's rim and a cube's seams.
        let border = 1.0 + 4.0 / self.resolution as f32;
        let perspective = |forward, tangent: f32| Eye {
            to_world: look(lamp.position, forward, Vec3::Y),
            extent: Vec2::splat(tangent * border),
            orthographic: false,
            near: lamp.range / 1000.0,
            far: lamp.range,
        };
        match lamp.shape {
            Shape::Point => CUBE_FACES.map(|forward| perspective(forward, 1.0)).into(),
            Shape::Spot => vec![perspective(lamp.direction, lamp.half_angle.tan())],
            Shape::Directional => vec![self.parallel_eye(lamp.direction, camera, casters)],
        }
    }

    /// The narrowest view that holds every caster whose shadow the camera can see.
    fn parallel_eye(&self, direction: Vec3, camera: &Eye, casters: &[Caster]) -> Eye {
        let turn = look(Vec3::ZERO, direction, Vec3::Y);
        let to_light = turn.transpose();
        let corners = (0..8).map(|corner| {
            let far = camera.far.min(camera.near.max(0.0) + self.distance);
            let depth = if corner < 4 { camera.near } else { far };
            let side = Vec2::new([-1.0, 1.0][corner % 2], [-1.0, 1.0][corner / 2 % 2]);
            let across = side * camera.extent * if camera.orthographic { 1.0 } else { depth };
            let point = (to_light * camera.to_world).transform_point3(across.extend(depth));
            (point, point)
        });
        let union = |a: (Vec3, Vec3), b: (Vec3, Vec3)| (a.0.min(b.0), a.1.max(b.1));
        let seen = corners.fold((Vec3::MAX, Vec3::MIN), union);
        let boxes = casters.iter().map(|(_, bounds)| match bounds {
            Some((center, radius)) => {
                let center = to_light.transform_point3(*center);
                (center - radius, center + radius)
            }
            None => seen,
        });
        let overlaps = |(low, high): &(Vec3, Vec3)| {
            low.cmple(seen.1).all() && high.truncate().cmpge(seen.0.truncate()).all()
        };
        let cast = boxes.filter(overlaps).reduce(union).unwrap_or(seen);
        let (low, high) = (cast.0.max(seen.0).truncate(), cast.1.min(seen.1).truncate());

        // Shadows hold still while the size moves in steps, and the middle in whole texels.
        let needed = ((high - low).max_element() * 0.51).max(1e-4);
        let extent = ((needed.log2() * 2.0).ceil() / 2.0).exp2();
        let texel = 2.0 * extent / self.resolution as f32;
        let middle = (low.midpoint(high) / texel).round() * texel;
        Eye {
            to_world: turn * Mat4::from_translation(middle.extend(cast.0.z)),
            extent: Vec2::splat(extent),
            orthographic: true,
            near: -extent,
            far: seen.1.z - cast.0.z + extent,
        }
    }

    /// The values of `unity_LightShadowBias` and of URP's `_ShadowBias`.
    fn bias(&self, eye: &Eye, shadows: Shadows, casters: &[Caster]) -> [Vector; 2] {
        let Eye { near, far, orthographic, .. } = *eye;
        // Texels grow with distance, and one size must serve: that at the nearest caster.
        let distances =
            casters.iter().filter_map(|(_, it)| Some(it.as_ref()?.0.distance(eye.position())));
        let distance =
            if orthographic { 1.0 } else { distances.fold(far / 2.0, f32::min).max(near) };
        let texel = 2.0 * eye.extent.x * distance / self.resolution as f32;
        let depth_per_unit = if orthographic { 1.0 } else { near * far } / (far - near);
        let (depth, normal) = (shadows.depth_bias * texel, shadows.normal_bias * texel);
        [[-depth * depth_per_unit, orthographic.into(), normal, 0.0], [-depth, -normal, 0.0, 0.0]]
    }
}

impl Batch<'_> {
    /// Lets the draws that follow receive shadows, which were rendered for the same lights.
    pub fn set_shadows(&mut self, shadows: &ShadowMaps) {
        let Some((texture, _)) = shadows.maps.as_ref().filter(|_| !shadows.lights.is_empty())
        else {
            return;
        };
        self.set_texture(SHADOW_MAP, texture);
        let Frames { base, lamps, .. } = &mut self.frames;
        base.shadow_matrices[..shadows.matrices.len()].copy_from_slice(&shadows.matrices);
        for &(index, shadow) in &shadows.lights {
            if let Some(lamp) = lamps.get_mut(index) {
                lamp.shadow = shadow;
            }
        }
        self.written.clear();
    }
}
