//! Drawing within the host's own passes, and what is kept between frames.

use super::*;

fn tinted() -> Material {
    showing("float4 _C;", "_C")
}

#[test]
fn batches_that_wait_for_one_submission_keep_their_own_values() {
    let (mut host, tinted) = (Host::new(), tinted());
    // Enough of them that the uniform buffer is replaced on the way.
    let targets: Vec<_> = (0..40).map(|_| gpu().target([8, 8], gpu().exact_format())).collect();
    let mut encoder = gpu().device.create_command_encoder(&Default::default());
    for (index, target) in targets.iter().enumerate() {
        let mut batch = host.renderer.batch(&front(), &Target::of(target, None)).unwrap();
        batch.draw(&Object::new(&with(&tinted, "_C", grey(index as f32)), &host.quad)).unwrap();
        batch.record(&mut begin(&mut encoder, &[target])).unwrap();
        // Nor does work that is submitted meanwhile disturb them.
        assert_all(&host.fill(&with(&tinted, "_C", RED)), RED);
    }
    gpu().queue.submit([encoder.finish()]);
    for (index, target) in targets.iter().enumerate() {
        assert_all(&read(target), grey(index as f32));
    }
}

#[test]
fn each_of_many_objects_has_its_own_values() {
    let (mut host, tinted) = (Host::new(), tinted());
    host.target = gpu().target([40, 40], gpu().exact_format());
    let mut batch = host.renderer.batch(&front(), &Target::of(&host.target, None)).unwrap();
    for index in 0..1600 {
        let [u, v] = [index % 40, index / 40].map(|cell| (cell as f32 + 0.5) / 40.0);
        let transform = Mat4::from_translation(on_quad(u, v)) * scaled(1.0 / 40.0);
        let own = with(&tinted, "_C", [v, u, 0.0, 1.0]);
        batch.draw(&Object::new(&own, &host.quad).at(transform.to_cols_array())).unwrap();
    }
    submit(batch, &host.target);
    assert_formula(&host.read(), |u, v| [v, u, 0.0, 1.0]);
}

#[test]
fn a_host_chooses_a_pass_and_several_targets() {
    let both = "Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        float4 vert(float4 v : POSITION) : SV_POSITION { return UnityObjectToClipPos(v); }
        void frag(out float4 a : SV_Target0, out float4 b : SV_Target1) { a = float4(0, 1, 0, 1); b = float4(0, 0, 1, 1); }
        ENDCG }";
    let (mut host, shown) = (Host::new(), material("", &(both.to_owned() + &solid("", RED))));
    let second = gpu().target([8, 8], wgpu::TextureFormat::Rgba16Float);
    let target =
        Target { colors: vec![host.target.format(), second.format()], ..Target::of(&second, None) };
    let mut batch = host.renderer.batch(&front(), &target).unwrap();
    batch.draw_pass(&Object::new(&shown, &host.quad), 0).unwrap();
    let mut encoder = gpu().device.create_command_encoder(&Default::default());
    batch.record(&mut begin(&mut encoder, &[&host.target, &second])).unwrap();
    gpu().queue.submit([encoder.finish()]);
    assert_all(&host.read(), GREEN);
    assert_all(&read(&second), BLUE);
}

#[test]
fn a_host_draws_its_own_buffers() {
    let mut host = Host::new();
    let corners = [[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]];
    let vertices = corners.map(|[x, y]| [0.5 - x, y + 0.5, x, y]);
    let format = wgpu::VertexFormat::Float32x2;
    let buffer = VertexBuffer {
        buffer: storage(&vertices, wgpu::BufferUsages::VERTEX),
        stride: 16,
        attributes: vec![
            (VertexAttribute::Uv(0), format, 0),
            (VertexAttribute::Position, format, 8),
        ],
    };
    let topology = wgpu::PrimitiveTopology::TriangleStrip;
    let mesh = Mesh::from_buffers(MeshBuffers {
        vertices: vec![buffer],
        count: 4,
        topology,
        ..Default::default()
    })
    .unwrap();
    let picture =
        host.render(&front(), &[Object::new(&showing("", "float4(i.uv, 0, 1)"), &mesh)]).unwrap();
    assert_formula(&picture, |u, v| [1.0 - u, v, 0.0, 1.0]);
}

#[test]
fn the_cameras_matrix_lines_the_hosts_geometry_up_with_the_effects() {
    use DepthRange::*;
    let camera = Camera { near: 1.0, far: 5.0, ..Camera::looking_at([0.0, 0.0, 3.0], [0.0; 3]) };
    let lens = 1.0 / 30f32.to_radians().tan();
    for (depth, z) in
        [(Standard, 0.625), (Reversed, 0.375), (StandardInfinite, 0.5), (ReversedInfinite, 0.5)]
    {
        let matrix = camera
            .view_projection(Conventions { depth, ..Conventions::RIGHT_HANDED }, [8, 4])
            .unwrap();
        let point = Mat4::from_cols_array(&matrix).project_point3(vec3(1.0, 0.5, 1.0));
        assert_near(point.extend(1.0).into(), [lens / 4.0, lens / 4.0, z, 1.0]);
    }
}

#[test]
fn nothing_is_created_once_a_scene_has_been_drawn() {
    let reads = "sampler2D _GrabTexture, _CameraDepthNormalsTexture; float _X;";
    let body = "return tex2D(_GrabTexture, i.uv) * tex2D(_CameraDepthNormalsTexture, i.uv) * _X;";
    let glass = material("", &format!("{TRANSPARENT} GrabPass {{}} {}", pass("", reads, body)));
    let floor = material("", &lambert("addshadow fullforwardshadows", "", ""));
    let (mut host, tinted) = (Host::new(), tinted());
    let mut counts = Vec::new();
    // Long enough to pass several searches for dropped objects.
    for frame in 0..30 {
        let time = frame as f32 / 30.0;
        let lights = [Light::directional([time, 0.0, 1.0]), Light::point([time, 0.0, -1.0], 5.0)];
        let scene = Scene { time, ..lit(&lights.map(Light::with_shadows)) };
        host.quads(
            &scene,
            &[(&floor, at(0.0, time, 1.0)), (&with(&glass, "_X", time), Mat4::IDENTITY)],
        );

        let mut batch = host.renderer.batch(&scene, &Target::of(&host.target, None)).unwrap();
        batch.draw(&Object::new(&with(&tinted, "_C", grey(time)), &host.quad)).unwrap();
        submit(batch, &host.target);
        counts.push(host.renderer.objects_created());
    }
    assert!(counts[0] > 0 && counts[1] == counts[29], "{counts:?}");
}

#[test]
fn a_new_texture_needs_only_a_bind_group() {
    let (mut host, shown) = (Host::new(), showing("sampler2D _T;", "tex2D(_T, i.uv)"));
    let textures =
        [RED, GREEN, BLUE].map(|color| host.texture(TextureDimension::D2, [1, 1, 1], &[color]));
    let materials = textures.map(|texture| with(&shown, "_T", texture));
    assert_all(&host.fill(&materials[0]), RED);
    let before = host.renderer.objects_created();
    assert_all(&host.fill(&materials[1]), GREEN);
    assert_eq!(host.renderer.objects_created(), before + 1);

    // Dropping the first leaves the others with their own.
    let [first, second, third] = materials;
    drop(first);
    assert_all(&host.fill(&third), BLUE);
    assert_all(&host.fill(&second), GREEN);
}

#[test]
fn a_renderer_follows_its_targets_size_and_can_change_threads() {
    let shown = material(
        "",
        &("GrabPass {}".to_owned()
            + &pass("", "float4 _GrabTexture_TexelSize;", "return _GrabTexture_TexelSize;")),
    );
    let mut host = Host::new();
    assert_all(&host.fill(&shown), [0.125, 0.125, 8.0, 8.0]);
    host.target = gpu().target([2, 4], gpu().exact_format());
    let picture = std::thread::spawn(move || host.fill(&shown)).join().unwrap();
    assert_all(&picture, [0.5, 0.25, 2.0, 4.0]);
}
