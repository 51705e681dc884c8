//! The code in `docs/wgpu.md`, compiled and drawn.

use super::{dissolving::Dissolving, *};

#[test]
fn the_guide_shows_only_code_that_is_compiled() {
    let squeeze = |code: &str| code.split_whitespace().collect::<String>();
    let compiled =
        squeeze(concat!(include_str!("guide.rs"), include_str!("../../../examples/dissolve.rs")));
    let blocks = include_str!("../../../docs/wgpu.md").split("```rust\n").skip(1);
    let blocks: Vec<_> = blocks.map(|rest| rest.split_once("```").unwrap().0).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        assert!(compiled.contains(&squeeze(block)), "this is in no compiled file:\n{block}");
    }
}

#[test]
fn values() -> Result<()> {
    let mut host = Host::new();
    let (runtime, width, height, pixels) = (&host.renderer, 1, 1, [128; 4]);

    let wood = Texture::new(runtime, &TextureData::rgba8(width, height, &pixels))?;
    let mut log = Dissolving { main_tex: wood.into(), ..Dissolving::default() };
    log.main_tex.tiling = [2.0, 1.0];
    log.set("_SliceAmount", 0.0)?;
    let burning_log = Dissolving { slice_amount: 0.4, ..log.clone() };

    assert_eq!((log.slice_amount, burning_log.slice_amount), (0.0, 0.4));
    let scene = lit(&[Light::directional([0.0, 0.0, 1.0])]);
    assert_all(&host.quads(&scene, &[(&log, HERE)]), grey(decode(128.0 / 255.0)));
    Ok(())
}

#[test]
fn own_buffers() -> Result<()> {
    let corners = [[-1.0, -1.0], [-1.0, 3.0], [3.0, -1.0]];
    let vertices = corners.map(|[x, y]| [[x, y, 0.0, 0.0], [0.0, -1.0, x + 0.5, y + 0.5]]);
    let vertex_buffer = storage(vertices.as_flattened(), wgpu::BufferUsages::VERTEX);
    let indices = storage(&[[0, 1, 2, 0].map(f32::from_bits)], wgpu::BufferUsages::INDEX);
    let (index_buffer, index_count) = (indices, 3);

    let mesh = Mesh::from_buffers(MeshBuffers {
        vertices: vec![VertexBuffer {
            buffer: vertex_buffer,
            stride: 32,
            attributes: vec![
                (VertexAttribute::Position, wgpu::VertexFormat::Float32x3, 0),
                (VertexAttribute::Normal, wgpu::VertexFormat::Float32x3, 12),
                (VertexAttribute::Uv(0), wgpu::VertexFormat::Float32x2, 24),
            ],
        }],
        indices: Some((index_buffer, wgpu::IndexFormat::Uint32)),
        count: index_count,
        ..MeshBuffers::default()
    })?;

    let shown = showing("", "float4(i.uv, i.normal.z, 1)");
    let picture = Host::new().render(&front(), &[Object::new(&shown, &mesh)])?;
    assert_formula(&picture, |u, v| [u, v, -1.0, 1.0]);
    Ok(())
}

/// A floor, a caster that shadows its top right quarter, and the sun for it.
fn shadowed() -> (Material, Material, Matrix, Scene) {
    let place = (at(0.25, 0.25, -20.0) * scaled(0.5)).to_cols_array();
    let scene = lit(&[Light::directional([0.0, 0.0, 1.0]).with_shadows()]);
    (material("", &lambert("", "", "")), material("", CASTER), place, scene)
}

#[test]
fn whole_frames() -> Result<()> {
    let Gpu { device, queue, .. } = gpu();
    let ((floor, crate_material, transform, scene), quad) = (shadowed(), Host::new().quad);
    let [picture, screen] = [0; 2].map(|_| gpu().target([8, 8], wgpu::TextureFormat::Rgba16Float));
    let invert = showing("sampler2D _MainTex;", "float4(1 - tex2D(_MainTex, i.uv).rgb, 1)");

    let mut renderer = Renderer::new(device, queue, Conventions::UNITY);
    let source = Texture::from_wgpu(&picture, TextureDimension::D2, SamplerSettings::default())?;

    // Each frame.
    let objects = [Object::new(&floor, &quad), Object::new(&crate_material, &quad).at(transform)];
    let output = Output { samples: 4, image_effects: &[&invert], ..Output::new(&picture) };
    renderer.render(&scene, &objects, &output)?;
    renderer.blit(&scene, &invert, Some(0), &source, &screen)?;

    assert_formula(&read(&screen), |u, v| grey(f32::from(u > 0.5 && v > 0.5)));
    Ok(())
}

#[test]
fn piece_by_piece() -> Result<()> {
    let (mut host, (floor, caster, place, scene)) = (Host::new(), shadowed());
    let objects = [Object::new(&floor, &host.quad), Object::new(&caster, &host.quad).at(place)];
    let (target, copy_of_picture) = (Target::of(&host.target, None), host.corners());
    let runtime: &mut Runtime = &mut host.renderer;
    let mut encoder = gpu().device.create_command_encoder(&Default::default());
    let mut pass = begin(&mut encoder, &[&host.target]);

    let (mut shadows, mut depth) = (ShadowMaps::default(), DepthTextures::default());

    // Each frame.
    shadows.render(runtime, &scene, target.size, &objects)?;
    depth.render(runtime, &scene, target.size, &objects)?;
    let mut batch = runtime.batch(&scene, &target)?;
    batch.set_shadows(&shadows);
    batch.set_depth_textures(&depth);
    batch.set_texture("_GrabTexture", &copy_of_picture);
    for object in &objects {
        batch.draw(object)?;
    }
    batch.record(&mut pass)?;

    drop(pass);
    gpu().queue.submit([encoder.finish()]);
    assert_formula(&host.read(), |u, v| grey(f32::from(u < 0.5 || v < 0.5)));
    Ok(())
}

#[test]
fn loading_at_run_time() -> Result<()> {
    let json = include_str!("generated/typed.json");
    let files = shaderlab2wgsl::Converter::new().convert("tests/draw/runtime/inputs/Typed.shader");
    let modules = files.unwrap().compiled.modules;
    let modules: Vec<_> = modules.iter().map(String::as_str).collect();

    let shader = Shader::from_json(json, &modules)?;
    let mut material = Material::new(&shader);
    material.set("_Tint", [1.0, 0.5, 0.0, 1.0])?;
    material.set_keyword("RIM", false)?;

    assert_all(&Host::new().fill(&material), [1.0, decode(0.5), 0.0, 1.0]);
    Ok(())
}
