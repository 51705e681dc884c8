//! A game to draw in, of either hand.

use super::*;

/// A renderer with an 8×8 target, which converts what it is given to its own conventions.
pub struct Host {
    pub renderer: Renderer,
    pub target: wgpu::Texture,
    pub quad: Mesh,
}

impl Host {
    pub fn new() -> Self {
        Self::with(Conventions::UNITY)
    }

    pub fn with(conventions: Conventions) -> Self {
        let mut renderer = Renderer::new(&gpu().device, &gpu().queue, conventions);
        renderer.shadows.resolution = 256;
        let quad = Mesh::new(&renderer, &MeshData::quad().converted(conventions)).unwrap();
        Self { renderer, target: gpu().target([8, 8], gpu().exact_format()), quad }
    }

    /// Hosts of either hand, which must draw the same.
    pub fn both() -> [Self; 2] {
        [Conventions::UNITY, Conventions::RIGHT_HANDED].map(Self::with)
    }

    pub fn mesh(&self, data: MeshData) -> Mesh {
        Mesh::new(&self.renderer, &data.converted(self.renderer.conventions())).unwrap()
    }

    /// A point-filtered, repeating texture of data, top row first.
    pub fn texture(
        &self,
        dimension: TextureDimension,
        size: [u32; 3],
        texels: &[[f32; 4]],
    ) -> Texture {
        let pixels = Pixels::RgbaF32(texels.as_flattened());
        let sampler = SamplerSettings { filter: Filter::Point, ..Default::default() };
        let data = TextureData { pixels, size, dimension, srgb: false, mipmaps: false, sampler };
        Texture::new(&self.renderer, &data).unwrap()
    }

    /// A texture that shows [`corners`].
    pub fn corners(&self) -> Texture {
        self.texture(TextureDimension::D2, [2, 2, 1], &[RED, GREEN, BLUE, WHITE])
    }

    fn mirror(&self) -> Vec3 {
        vec3(1.0, 1.0, if self.renderer.conventions().right_handed { -1.0 } else { 1.0 })
    }

    pub fn object<'a>(
        &self,
        effect: &'a dyn Effect,
        mesh: &'a Mesh,
        transform: Mat4,
    ) -> Object<'a> {
        let mirror = Mat4::from_scale(self.mirror());
        Object::new(effect, mesh).at((mirror * transform * mirror).to_cols_array())
    }

    pub fn scene(&self, scene: &Scene) -> Scene {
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

    pub fn render(&mut self, scene: &Scene, objects: &[Object]) -> Result<Picture> {
        let scene = self.scene(scene);
        self.renderer.render(&scene, objects, &Output::new(&self.target))?;
        Ok(self.read())
    }

    /// Draws a unit quad with each material and transform.
    pub fn quads(&mut self, scene: &Scene, quads: &[(&dyn Effect, Mat4)]) -> Picture {
        let mesh = self.quad.clone();
        let objects: Vec<_> = quads.iter().map(|&(it, at)| self.object(it, &mesh, at)).collect();
        self.render(scene, &objects).unwrap()
    }

    /// Fills the picture with one material.
    pub fn fill(&mut self, effect: &dyn Effect) -> Picture {
        self.quads(&front(), &[(effect, Mat4::IDENTITY)])
    }

    pub fn read(&self) -> Picture {
        read(&self.target)
    }
}
