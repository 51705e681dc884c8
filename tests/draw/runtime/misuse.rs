//! Mistakes come back as errors. The device's own handler would panic, and fail the test.

use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::*;

#[track_caller]
fn assert_error<T>(result: Result<T>, text: &str) {
    let message = result.err().expect("it succeeded").to_string();
    assert!(message.contains(text), "{message}");
}

fn draw(host: &mut Host, scene: &Scene, effect: &Material) -> Result<Picture> {
    let quad = host.quad.clone();
    host.render(scene, &[Object::new(effect, &quad)])
}

#[test]
fn values_must_suit_their_properties() {
    let mut shown =
        showing("sampler2D _T; float4 _T_TexelSize; float2 _V;", "tex2D(_T, _V) * _T_TexelSize");
    assert_error(shown.set("_Missing", 1.0), "no property or uniform `_Missing`");
    assert_error(shown.set("_V", [1.0; 3]), "`_V` holds 2 numbers, not 3");
    assert_error(shown.set("_T", 1.0), "`_T` takes a texture");
    assert_error(shown.set("_V", Host::new().corners()), "`_V` takes numbers");
    assert_error(shown.set("_T_TexelSize", 1.0), "cannot be set");
    assert_error(shown.set_keyword("NONE", true), "no keyword `NONE`");
}

#[test]
fn resources_must_suit_their_bindings() {
    let mut host = Host::new();
    let shown =
        showing("sampler2D _T; StructuredBuffer<float4x4> _B;", "tex2D(_T, i.uv) + _B[0][0]");
    let wrap = |texture: &wgpu::Texture| {
        Texture::from_wgpu(texture, TextureDimension::D2, Default::default())
    };
    let cases: [(&str, Value, &str); 5] = [
        (
            "_T",
            host.texture(TextureDimension::Cube, [1, 1, 6], &[RED; 6]).into(),
            "`_T` needs a D2 texture",
        ),
        (
            "_T",
            wrap(&blank(TextureFormat::R32Uint, TextureUsages::TEXTURE_BINDING)).unwrap().into(),
            "not R32Uint",
        ),
        ("_T", wrap(&host.target).unwrap().into(), "conflicting usages"),
        ("_B", storage(&[RED; 4], BufferUsages::VERTEX).into(), "the usage STORAGE"),
        ("_B", storage(&[RED], BufferUsages::STORAGE).into(), "at least 64 bytes"),
    ];
    for (name, value, text) in cases {
        assert_error(draw(&mut host, &front(), &with(&shown, name, value)), text);
    }
    assert_error(wrap(&blank(TextureFormat::R8Unorm, TextureUsages::COPY_DST)), "TEXTURE_BINDING");
    assert_formula(&host.fill(&with(&shown, "_T", host.corners())), corners);
}

#[test]
fn meshes_and_textures_must_be_whole() {
    let runtime = &Host::new().renderer;
    assert_error(Mesh::new(runtime, &MeshData::default()), "no positions");
    assert_error(
        Mesh::new(runtime, &MeshData { indices: vec![0, 1, 4], ..MeshData::quad() }),
        "index 4",
    );
    assert_error(
        Mesh::new(runtime, &MeshData { colors: vec![RED], ..MeshData::quad() }),
        "1 of Color",
    );
    let indices = Some((storage(&[RED], BufferUsages::INDEX), wgpu::IndexFormat::Uint32));
    assert_error(
        Mesh::from_buffers(MeshBuffers { indices, count: 6, ..Default::default() }),
        "needs 24",
    );
    assert_error(Texture::new(runtime, &TextureData::rgba8(2, 2, &[0; 4])), "takes 16 values");
    assert_error(Texture::new(runtime, &TextureData::rgba8(0, 0, &[])), "cannot have the size");
    assert_error(
        Texture::new(runtime, &TextureData::rgba8(1 << 16, 1, &vec![0; 1 << 18])),
        "limit",
    );
}

#[test]
fn a_scene_must_make_sense() {
    let (mut host, shown) = (Host::new(), material("", &lambert("", "", "")));
    let camera = |camera| Scene { camera, ..front() };
    for (scene, text) in [
        (camera(Camera::looking_at([1.0; 3], [1.0; 3])), "looks in no direction"),
        (camera(Camera { near: 0.0, ..Camera::default() }), "0 < near < far"),
        (
            camera(Camera {
                projection: Projection::Perspective { fov_y: 60.0 },
                ..Camera::default()
            }),
            "radians",
        ),
        (lit(&[Light::directional([0.0; 3])]), "shines in no direction"),
        (lit(&[Light::point([0.0; 3], 0.0)]), "range above 0"),
        (lit(&[Light::point([0.0; 3], 1.0).with_shadows(); 3]), "18 shadow maps"),
    ] {
        assert_error(draw(&mut host, &scene, &shown), text);
    }
    let quad = host.quad.clone();
    assert_error(
        host.render(&front(), &[Object::new(&shown, &quad).at([f32::NAN; 16])]),
        "not finite",
    );
    let gamma = material_in(ColorSpace::Gamma, "", &solid("", RED));
    assert_error(draw(&mut host, &front(), &gamma), "converted for Gamma");
}

#[test]
fn a_target_must_suit_the_shader() {
    let mut host = Host::new();
    let grabs = material("", &("GrabPass {}".to_owned() + &solid("", RED)));
    let mut render = |output: Output| {
        host.renderer.render(&front(), &[Object::new(&grabs, &host.quad)], &output)
    };
    let drawable = |format| blank(format, TextureUsages::RENDER_ATTACHMENT);
    let plain = drawable(TextureFormat::Rgba8Unorm);
    assert_error(render(Output::new(&plain)), "COPY_SRC");
    assert_error(render(Output { samples: 3, ..Output::new(&plain) }), "ample count 3");
    assert_error(
        render(Output {
            samples: 4,
            depth: Some(&drawable(TextureFormat::Depth32Float)),
            ..Output::new(&plain)
        }),
        "sample count",
    );
    assert_error(
        render(Output::new(&blank(TextureFormat::Rgba8Unorm, TextureUsages::COPY_SRC))),
        "RENDER_ATTACHMENT",
    );
    assert_error(
        render(Output::new(&gpu().target([8, 8], TextureFormat::Rgba8Uint))),
        "incompatible with the shader",
    );

    let source =
        Texture::from_wgpu(&host.target, TextureDimension::D2, Default::default()).unwrap();
    assert_error(host.renderer.blit(&front(), &grabs, None, &source, &host.target), "cannot read");
    assert_error(host.renderer.blit(&front(), &grabs, Some(0), &source, &plain), "no pass 0");
}

#[test]
fn a_failed_draw_leaves_the_batch_as_it_was() {
    let mut host = Host::new();
    let mut batch = host.renderer.batch(&front(), &Target::of(&host.target, None)).unwrap();
    batch.draw(&Object::new(&material("", &solid("", GREEN)), &host.quad)).unwrap();
    for (second, text) in [
        (solid("Stencil { Ref 1 Comp Equal }", RED), "a depth format with stencil"),
        (solid("ZTest Greater", RED), "a depth buffer"),
        (solid("Cull [_Side]", RED), "`_Side` is 7"),
        (
            pass("", "sampler2D _CameraDepthTexture;", "return tex2D(_CameraDepthTexture, 0);"),
            "reads `_CameraDepthTexture`",
        ),
    ] {
        let shown = material("_Side (\"\", Float) = 7", &(solid("", RED) + &second));
        assert_error(batch.draw(&Object::new(&shown, &host.quad)), text);
    }
    submit(batch, &host.target);
    assert_all(&host.read(), GREEN);
}

#[test]
fn a_variant_that_was_not_converted_is_named() {
    let pragmas: String = (0..6).map(|n| format!("#pragma multi_compile _ K{n}\n")).collect();
    let body: String = (0..6).map(|n| format!("\n#ifdef K{n}\nreturn {n};\n#endif\n")).collect();
    let mut shown = material("", &pass("", &pragmas, &(body + "return 9;")));
    shown.set_keyword("K2", true).unwrap();
    shown.set_keyword("K4", true).unwrap();
    assert_error(draw(&mut Host::new(), &front(), &shown), "`K2 K4` was not converted");
}

#[test]
fn damaged_output_is_refused() {
    let interface = material("", &solid("", RED)).shader().unwrap().interface().clone();
    assert_error(Shader::from_json("{}", &[]), "convert it again");
    assert_error(Shader::new(interface.clone(), Vec::new()), "one module for each program");
    let broken = Material::new(&Shader::new(interface, vec!["fn {".to_owned()]).unwrap());
    assert_error(draw(&mut Host::new(), &front(), &broken), "parsing error");
}
