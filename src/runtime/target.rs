//! What a render pass draws into.

use wgpu::TextureFormat;

use super::{Error, Result, Texture, TextureDimension, gpu::Gpu};

/// The formats and size of a render pass's attachments. They must be those of the pass that a
/// batch is recorded into, which wgpu gives no way to check.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// The format of each colour attachment's view.
    pub colors: Vec<TextureFormat>,
    /// The format of the depth and stencil attachment.
    pub depth: Option<TextureFormat>,
    /// The number of samples in each pixel.
    pub samples: u32,
}

impl Target {
    /// The target of a pass that draws into plain views of these textures.
    pub fn of(color: &wgpu::Texture, depth: Option<&wgpu::Texture>) -> Self {
        Self {
            size: [color.width(), color.height()],
            colors: vec![color.format()],
            depth: depth.map(wgpu::Texture::format),
            samples: color.sample_count(),
        }
    }

    pub(super) fn check(&self, gpu: &Gpu) -> Result<()> {
        let problem = if self.size.contains(&0) {
            "it has no pixels"
        } else if self.colors.is_empty() && self.depth.is_none() {
            "it has no attachments"
        } else if !gpu.is_linear() && self.colors.iter().any(TextureFormat::has_srgb_suffix) {
            "gamma space encodes nothing, so it needs a view whose format is not sRGB"
        } else {
            return Ok(());
        };
        Err(Error::Target(problem.to_owned()))
    }
}

/// The attachments of a pass that the runtime submits itself. `Some` value clears one first.
#[derive(Default)]
pub(super) struct Attachments<'a> {
    pub colors: &'a [(&'a wgpu::TextureView, Option<[f32; 4]>)],
    /// Where the first colour attachment is resolved to.
    pub resolve: Option<&'a wgpu::TextureView>,
    /// Its stencil, if it has one, is cleared with it.
    pub depth: Option<(&'a wgpu::TextureView, Option<f32>)>,
}

impl Attachments<'_> {
    pub fn begin<'e>(&self, encoder: &'e mut wgpu::CommandEncoder) -> wgpu::RenderPass<'e> {
        fn operations<V>(clear: Option<V>) -> wgpu::Operations<V> {
            let load = clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear);
            wgpu::Operations { load, store: wgpu::StoreOp::Store }
        }
        let color = |rgba: [f32; 4]| {
            let [r, g, b, a] = rgba.map(f64::from);
            wgpu::Color { r, g, b, a }
        };
        let colors = self.colors.iter().enumerate().map(|(index, &(view, clear))| {
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: self.resolve.filter(|_| index == 0),
                ops: operations(clear.map(color)),
            })
        });
        let depth = self.depth.map(|(view, clear)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(operations(clear)),
            stencil_ops: (view.texture().format().has_stencil_aspect())
                .then(|| operations(clear.map(|_| 0))),
        });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &colors.collect::<Vec<_>>(),
            depth_stencil_attachment: depth,
            ..Default::default()
        })
    }
}

/// A texture of ours that is drawn into and then read.
pub(super) struct Canvas {
    pub texture: Texture,
    pub view: wgpu::TextureView,
}

impl Canvas {
    /// The canvas in `slot`, after replacing one of another size or format.
    pub fn fit<'s>(
        slot: &'s mut Option<Self>,
        gpu: &Gpu,
        [width, height]: [u32; 2],
        format: TextureFormat,
    ) -> Result<&'s Self> {
        let size = [width, height, 1];
        let fits = |it: &Self| it.texture.size() == size && it.texture.wgpu().format() == format;
        let canvas = match slot.take().filter(fits) {
            Some(canvas) => canvas,
            None => {
                let texture = Texture::blank(gpu, size, TextureDimension::D2, format)?;
                Self { view: layer_view(gpu, texture.wgpu(), 0)?, texture }
            }
        };
        Ok(slot.insert(canvas))
    }
}

/// A view of one layer of a texture's largest level, to draw into.
pub(super) fn layer_view(
    gpu: &Gpu,
    texture: &wgpu::Texture,
    layer: u32,
) -> Result<wgpu::TextureView> {
    if !texture.usage().contains(wgpu::TextureUsages::RENDER_ATTACHMENT) {
        return Err(Error::Target("it lacks the usage RENDER_ATTACHMENT".to_owned()));
    }
    gpu.checked(|_| {
        texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            mip_level_count: Some(1),
            base_array_layer: layer,
            array_layer_count: Some(1),
            ..Default::default()
        })
    })
}
