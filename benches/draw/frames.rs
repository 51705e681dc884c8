//! The time of a 4K frame with each sample's generated WGSL, and with a hand-written version.
//!
//! Both go through the same runtime, with the same bindings and state: only the WGSL differs.

use std::{fmt::Write, path::Path, time::Instant};

use glam::{Mat4, Quat, Vec3, vec3};
use shaderlab2wgsl::{
    Compiled, Converter,
    interface::{Role, engine},
    render::Gpu,
    runtime::*,
};

use crate::{Outcome, medians, wait};

/// How many times the sample covers the picture, so that shading outweighs clearing.
const LAYERS: usize = 16;

struct Sample {
    /// The file's name and text.
    source: (&'static str, &'static str),
    by_hand: &'static [&'static str],
    textures: &'static [(&'static str, &'static [u8])],
    values: &'static [(&'static str, f32)],
}

macro_rules! source {
    ($name:literal) => {
        ($name, include_str!(concat!("../../samples/", $name)))
    };
}

const WOOD: &[u8] = include_bytes!("../../samples/textures/Wood.png");
const NOISE: &[u8] = include_bytes!("../../samples/textures/Noise.png");
const RAMP: &[u8] = include_bytes!("../../samples/textures/BurnRamp.png");
const LAMBERT: &str = include_str!("by_hand/lambert.wgsl");

const SAMPLES: [Sample; 4] = [
    Sample {
        source: source!("Dissolving.shader"),
        by_hand: &[LAMBERT, include_str!("by_hand/dissolving.wgsl")],
        textures: &[("_MainTex", WOOD), ("_SliceGuide", NOISE)],
        values: &[("_SliceAmount", 0.4)],
    },
    Sample {
        source: source!("BurningEdges.shader"),
        by_hand: &[LAMBERT, include_str!("by_hand/burning_edges.wgsl")],
        textures: &[("_MainTex", WOOD), ("_SliceGuide", NOISE), ("_BurnRamp", RAMP)],
        values: &[("_SliceAmount", 0.4)],
    },
    Sample {
        source: source!("Fog2D.shader"),
        by_hand: &[include_str!("by_hand/fog_2d.wgsl")],
        textures: &[("_MainTex", WOOD)],
        values: &[("_MaxCamDist", 20.0)],
    },
    Sample {
        source: source!("BurningSprite.shadergraph"),
        by_hand: &[include_str!("by_hand/burning_sprite.wgsl")],
        textures: &[("_MainTex", WOOD), ("_BurnTexture", NOISE)],
        values: &[("_Fade", 0.6)],
    },
];

pub fn run(gpu: &Gpu) -> Outcome {
    // A software adapter only shows that the benchmark runs and the pictures agree.
    let is_software = gpu.device.adapter_info().device_type == wgpu::DeviceType::Cpu;
    let (size, rounds) = if is_software { ([384, 216], 3) } else { ([3840, 2160], 31) };
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, Conventions::UNITY);
    let quad = Mesh::new(&renderer, &MeshData::quad())?;
    let screen = gpu.target(size, wgpu::TextureFormat::Rgba8UnormSrgb);
    let readable = gpu.target(size, wgpu::TextureFormat::Rgba16Float);
    let scene = Scene {
        lights: vec![Light::directional([0.3, -0.5, 1.0]).with_shadows()],
        ambient: Ambient::Gradient { sky: [0.5, 0.6, 0.7], equator: [0.4; 3], ground: [0.2; 3] },
        ..Scene::default()
    };

    println!("\nFrame time at {}×{}, with {LAYERS} layers:", size[0], size[1]);
    for sample in &SAMPLES {
        let (name, text) = sample.source;
        let generated = Converter::new().convert_text(name, text)?.compiled;
        let materials =
            [by_hand(&generated, sample), generated].map(|it| material(&renderer, it, sample));
        let materials = materials.into_iter().collect::<Outcome<Vec<_>>>()?;
        let mut frame = |way: usize, color| -> Outcome<_> {
            let objects: Vec<_> =
                (0..LAYERS).map(|index| layer(&materials[way], &quad, index)).collect();
            let start = Instant::now();
            renderer.render(&scene, &objects, &Output::new(color))?;
            wait(gpu)?;
            Ok(start.elapsed())
        };
        let mut picture = |way| frame(way, &readable).and_then(|_| Ok(gpu.read(&readable)?));
        let (ours, theirs) = (picture(1)?, picture(0)?);
        // Rounding decides the fate of a few pixels on the edges of holes.
        let unlike =
            ours.chunks(1).zip(theirs.chunks(1)).filter(|(a, b)| crate::difference(a, b) > 0.01);
        let unlike = unlike.count() as f64 / ours.len() as f64;
        assert!(unlike < 0.005, "{name}: a share of {unlike} of the pixels differ");

        let [by_hand, generated] = medians(rounds, |way| frame(way, &screen))?;
        let name = Path::new(name).with_extension("");
        println!(
            "{:>16} {generated:7.3} ms, by hand {by_hand:7.3} ms {:6.3}×",
            name.display(),
            generated / by_hand
        );
    }
    Ok(())
}

/// From back to front, so that no layer is spared by the depth test. The nearest casts shadows.
fn layer<'a>(material: &'a Material, quad: &'a Mesh, index: usize) -> Object<'a> {
    let (turn, place) = (Quat::from_rotation_z(index as f32), vec3(0.0, 0.0, -0.1 * index as f32));
    let transform = Mat4::from_scale_rotation_translation(Vec3::splat(24.0), turn, place);
    let object = Object::new(material, quad).at(transform.to_cols_array());
    Object { casts_shadows: index + 1 == LAYERS, ..object }
}

fn material(runtime: &Runtime, compiled: Compiled, sample: &Sample) -> Outcome<Material> {
    let mut material = Material::new(&Shader::new(compiled.interface, compiled.modules)?);
    for &(name, file) in sample.textures {
        let image = image::load_from_memory(file)?.into_rgba8();
        let mut data = TextureData::rgba8(image.width(), image.height(), &image);
        data.srgb = file != NOISE;
        if file == RAMP {
            (data.mipmaps, data.sampler.wrap) = (false, [Wrap::Clamp; 3]);
        }
        material.set(name, Texture::new(runtime, &data)?)?;
    }
    for &(name, value) in sample.values {
        material.set(name, value)?;
    }
    Ok(material)
}

/// The sample with hand-written WGSL for its forward pass and its caster, after declarations of the
/// runtime's uniforms and bindings. Those of the material are taken from the generated text.
fn by_hand(generated: &Compiled, sample: &Sample) -> Compiled {
    let mut compiled = generated.clone();
    for pass in &generated.interface.passes {
        let parts = match pass.role {
            Role::ForwardAdd => continue,
            Role::ShadowCaster => &[include_str!("by_hand/caster.wgsl")],
            _ => sample.by_hand,
        };
        let wgsl = &mut compiled.modules[pass.variants[0].program];
        let material =
            wgsl.split_inclusive('}').find_map(|it| it.find("struct Material").map(|at| &it[at..]));
        let bindings = wgsl.lines().filter(|line| line.starts_with("@group"));
        let mut text = material.into_iter().chain(bindings).collect::<Vec<_>>().join("\n");
        for (name, values) in [("Frame", engine::Frame::VALUES), ("Object", engine::Object::VALUES)]
        {
            text += &format!("\nstruct {name} {{");
            for value in values {
                let element = if value.components == 16 { "mat4x4f" } else { "vec4f" };
                let array = value.count.map(|count| format!("array<{element}, {count}>"));
                write!(text, "{}: {},", value.field, array.as_deref().unwrap_or(element)).unwrap();
            }
            text += "}\n";
        }
        *wgsl = text + include_str!("by_hand/common.wgsl") + &parts.concat();
    }
    compiled
}
