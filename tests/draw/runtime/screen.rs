//! Grabs, the camera's depth and normals, image effects and the sky.

use std::f32::consts::FRAC_PI_2;

use super::*;

/// A wall behind the unit quad that shows its UVs.
fn backdrop() -> (Material, Mat4) {
    (showing("", "float4(i.uv, 0, 1)"), at(0.0, 0.0, 1.0))
}

/// Adds a quarter of blue to what it finds an eighth of the picture higher.
fn grabbing(grab: &str, name: &str) -> Material {
    let body = format!(
        "return tex2D({name}, i.grab.xy / i.grab.w + float2(0, 0.125)) + float4(0, 0, 0.25, 0);"
    );
    material(
        "",
        &format!(
            "{TRANSPARENT} GrabPass {{ {grab} }} {}",
            pass("", &format!("sampler2D {name};"), &body)
        ),
    )
}

fn shifted(u: f32, v: f32, times: f32) -> [f32; 4] {
    [u, (v + 0.125 * times).min(0.9375), 0.25 * times, 1.0]
}

#[test]
fn a_grab_is_upright_and_made_anew_for_each_object() {
    let ((wall, behind), glass) = (backdrop(), grabbing("", "_GrabTexture"));
    let target = gpu().target([8, 8], wgpu::TextureFormat::Rgba16Float);
    for mut host in Host::both() {
        for samples in [1, 4] {
            let quad = host.quad.clone();
            let objects = [(&glass, HERE), (&glass, HERE), (&wall, behind)]
                .map(|it| host.object(it.0, &quad, it.1));
            let scene = host.scene(&front());
            host.renderer
                .render(&scene, &objects, &Output { samples, ..Output::new(&target) })
                .unwrap();
            assert_formula(&read(&target), |u, v| shifted(u, v, 2.0));
        }
    }
}

#[test]
fn a_named_grab_is_made_once_and_shared() {
    let ((wall, behind), glass) = (backdrop(), grabbing("\"_Behind\"", "_Behind"));
    let mut host = Host::new();
    let picture = host.quads(&front(), &[(&wall, behind), (&glass, HERE), (&glass, HERE)]);
    assert_formula(&picture, |u, v| shifted(u, v, 1.0));
    let mut reader = showing("sampler2D _Behind;", "tex2D(_Behind, i.uv).grba");
    reader.set_queue(3001);
    let picture = host.quads(&front(), &[(&wall, behind), (&glass, HERE), (&reader, HERE)]);
    assert_formula(&picture, |u, v| [v, u, 0.0, 1.0]);
}

#[test]
fn a_grab_sees_the_passes_before_it() {
    let second = pass(
        "",
        "sampler2D _GrabTexture; float4 _GrabTexture_TexelSize;",
        "return tex2D(_GrabTexture, i.uv).grba * _GrabTexture_TexelSize.z;",
    );
    let shown = material("", &(solid("", RED) + "GrabPass {}" + &second));
    assert_all(&Host::new().fill(&shown), [0.0, 8.0, 0.0, 8.0]);
}

#[test]
fn urps_opaque_texture_holds_no_transparent_object() {
    let (wall, behind) = backdrop();
    let veil = material("", &(TRANSPARENT.to_owned() + &solid("ZWrite Off", WHITE)));
    let mut glass = material(
        "",
        &universal(
            "",
            "return float4(SampleSceneColor(GetNormalizedScreenSpaceUV(i.pos)).grb, 1);",
        ),
    );
    for queue in [3000, 2001] {
        glass.set_queue(queue);
        let picture = Host::new()
            .quads(&front(), &[(&glass, HERE), (&veil, at(0.0, 0.0, 0.5)), (&wall, behind)]);
        assert_formula(&picture, |u, v| [v, u, 0.0, 1.0]);
    }
}

/// A 90° camera at the origin, whose far plane is at 100.
fn wide() -> Scene {
    let projection = Projection::Perspective { fov_y: FRAC_PI_2 };
    Scene {
        camera: Camera { projection, far: 100.0, ..Camera::looking_at([0.0; 3], [0.0, 0.0, 1.0]) },
        ..front()
    }
}

/// What covers the top right quarter of [`wide`]'s picture at this distance.
fn top_right(distance: f32) -> Mat4 {
    scaled(distance) * at(0.5, 0.5, 1.0)
}

fn pane() -> Mat4 {
    at(0.0, 0.0, 1.0) * scaled(2.0)
}

fn depth_reader() -> Material {
    let body = "return LinearEyeDepth(SAMPLE_DEPTH_TEXTURE_PROJ(_CameraDepthTexture, i.screen));";
    material("", &(TRANSPARENT.to_owned() + &pass("", "sampler2D _CameraDepthTexture;", body)))
}

fn distances(u: f32, v: f32) -> [f32; 4] {
    [if u > 0.5 && v > 0.5 { 7.0 } else { 100.0 }; 4]
}

#[test]
fn the_depth_texture_is_upright_and_holds_opaque_casters_only() {
    let (solid, no_caster) = (material("", CASTER), material("", &solid("", RED)));
    let transparent = material("", &format!("{TRANSPARENT} {CASTER}"));
    let urp_body = "return LinearEyeDepth(SampleSceneDepth(GetNormalizedScreenSpaceUV(i.pos)), _ZBufferParams);";
    let urp = material("", &(TRANSPARENT.to_owned() + &universal("", urp_body)));
    let wall = at(0.0, 0.0, 3.0) * scaled(9.0);
    for mut host in Host::both() {
        for reader in [&depth_reader(), &urp] {
            let quads: [(&dyn Effect, _); 4] = [
                (reader, pane()),
                (&solid, top_right(7.0)),
                (&no_caster, wall),
                (&transparent, wall),
            ];
            assert_formula(&host.quads(&wide(), &quads), distances);
        }
    }
}

#[test]
fn a_urp_object_needs_no_depth_pass_to_be_in_the_depth_texture() {
    let plain = material("", &universal("", "return 1;"));
    assert_formula(
        &Host::new().quads(&wide(), &[(&depth_reader(), pane()), (&plain, top_right(7.0))]),
        distances,
    );
}

#[test]
fn the_hosts_own_depth_buffer_can_become_the_depth_texture() {
    let (wall, reader) = (material("", &solid("", RED)), depth_reader());
    for depth in [DepthRange::Standard, DepthRange::ReversedInfinite] {
        let mut host = Host::with(Conventions { depth, ..Conventions::RIGHT_HANDED });
        let (scene, buffer) =
            (host.scene(&wide()), depth_buffer(wgpu::TextureFormat::Depth32Float));
        let quad = host.quad.clone();
        let [wall, pane] =
            [(&wall, top_right(7.0)), (&reader, pane())].map(|it| host.object(it.0, &quad, it.1));
        host.renderer
            .render(&scene, &[wall], &Output { depth: Some(&buffer), ..Output::new(&host.target) })
            .unwrap();

        let mut textures = DepthTextures::default();
        let buffer =
            Texture::from_wgpu(&buffer, TextureDimension::D2, SamplerSettings::default()).unwrap();
        textures.import(&mut host.renderer, &scene, &buffer).unwrap();
        let mut batch = host.renderer.batch(&scene, &Target::of(&host.target, None)).unwrap();
        batch.set_depth_textures(&textures);
        batch.draw(&pane).unwrap();
        submit(batch, &host.target);
        assert_formula(&host.read(), distances);
    }
}

#[test]
fn the_normal_textures_hold_mesh_normals_or_else_the_faces() {
    let body = "float4 r; DecodeDepthNormal(tex2D(_CameraDepthNormalsTexture, i.uv), r.w, r.xyz); return r * float4(0.1, 0.1, 0.1, 100);";
    let packed = material(
        "",
        &(TRANSPARENT.to_owned() + &pass("", "sampler2D _CameraDepthNormalsTexture;", body)),
    );
    let world = material(
        "",
        &(TRANSPARENT.to_owned() + &universal("", "return float4(SampleSceneNormals(i.uv), 1);")),
    );
    let caster = material("", CASTER);
    for mut host in Host::both() {
        let quad = host.quad.clone();
        let bent = host.mesh(MeshData { normals: vec![[0.0, 0.6, -0.8]; 4], ..MeshData::quad() });
        let bare = host.mesh(MeshData { normals: Vec::new(), ..MeshData::quad() });
        let mut draw = |reader: &Material, mesh, transform| {
            let objects =
                [host.object(reader, &quad, pane()), host.object(&caster, mesh, transform)];
            host.render(&wide(), &objects).unwrap()
        };
        // View space looks down -z. The normal is scaled down, since it has only eight bits.
        assert_near(
            draw(&packed, &bent, top_right(7.0)).pixel(6, 1).unwrap(),
            [0.0, 0.06, 0.08, 7.0],
        );
        let picture = draw(&world, &bent, top_right(7.0));
        assert_formula(
            &picture,
            |u, v| if u > 0.5 && v > 0.5 { [0.0, 0.6, -0.8, 1.0] } else { BLACK },
        );
        let leaning = at(0.0, 0.0, 5.0) * Mat4::from_rotation_x(0.5) * scaled(99.0);
        assert_all(&draw(&world, &bare, leaning), [0.0, 0.5f32.sin(), -0.5f32.cos(), 1.0]);
    }
}

fn image_effect(vertex: &str, bodies: &[&str]) -> Material {
    let passes = bodies.iter().map(|body| {
        format!(
            "Pass {{ Blend One One CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include \"UnityCG.cginc\"
            sampler2D _MainTex, _CameraDepthTexture; float4 _MainTex_TexelSize, _Projection;
            v2f_img vert(appdata_img v) {{ v2f_img o; {vertex} return o; }}
            float4 frag(v2f_img i) : SV_Target {{ return {body}; }}
            ENDCG }}"
        )
    });
    material("_MainTex (\"\", 2D) = \"white\" {}", &passes.collect::<String>())
}

const PROJECTED: &str = "o.pos = UnityObjectToClipPos(v.vertex); o.uv = v.texcoord;";

fn blit(host: &mut Host, effect: &Material, pass: Option<u32>) -> Picture {
    let (source, destination) = (host.corners(), gpu().target([8, 8], gpu().exact_format()));
    let scene = host.scene(&wide());
    host.renderer.blit(&scene, effect, pass, &source, &destination).unwrap();
    read(&destination)
}

#[test]
fn a_blit_draws_the_chosen_pass_upright() {
    let effect =
        image_effect(PROJECTED, &["tex2D(_MainTex, i.uv)", "float4(i.uv, _MainTex_TexelSize.yz)"]);
    for mut host in Host::both() {
        assert_formula(&blit(&mut host, &effect, Some(0)), corners);
        assert_formula(&blit(&mut host, &effect, Some(1)), |u, v| [u, v, 0.5, 2.0]);
        assert_near(probed(&blit(&mut host, &effect, None)), [1.1875, 0.6875, 0.5, 3.0]);
    }
}

#[test]
fn effects_that_make_their_own_clip_positions_are_upright_too() {
    let stack = "o.pos = float4(v.vertex.xy, 0, 1); o.uv = v.vertex.xy * 0.5 + 0.5;
        #if UNITY_UV_STARTS_AT_TOP\no.uv.y = 1 - o.uv.y;\n#endif\n";
    let urp = material(
        "",
        r#"Tags { "RenderPipeline" = "UniversalPipeline" } Pass { HLSLPROGRAM
        #pragma vertex Vert
        #pragma fragment FragNearest
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
        #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
        ENDHLSL }"#,
    );
    for mut host in Host::both() {
        // A value of the effect's own that is called `_Projection` projects nothing.
        for body in ["tex2D(_MainTex, i.uv)", "tex2D(_MainTex, i.uv) + _Projection"] {
            assert_formula(&blit(&mut host, &image_effect(stack, &[body]), None), corners);
        }
        assert_formula(&blit(&mut host, &urp, None), corners);
    }
}

#[test]
fn an_image_effect_reads_the_depth_of_the_frame_before_it() {
    let effect = image_effect(PROJECTED, &["LinearEyeDepth(tex2D(_CameraDepthTexture, i.uv).r)"]);
    let (mut host, caster) = (Host::new(), material("", CASTER));
    let object = host.object(&caster, &host.quad, top_right(7.0));
    let output = Output { image_effects: &[&effect], ..Output::new(&host.target) };
    host.renderer.render(&wide(), &[object], &output).unwrap();
    assert_formula(&blit(&mut host, &effect, None), distances);

    // It is never given the depth of an older frame.
    host.render(&wide(), &[]).unwrap();
    let source = host.corners();
    let result = host.renderer.blit(&wide(), &effect, None, &source, &host.target);
    assert_eq!(result, Err(Error::MissingTexture("_CameraDepthTexture".into())));
}

fn sky(host: &mut Host, scene: &Scene, skybox: &Material, objects: &[Object]) -> Picture {
    let (scene, output) =
        (host.scene(scene), Output { skybox: Some(skybox), ..Output::new(&host.target) });
    host.renderer.render(&scene, objects, &output).unwrap();
    host.read()
}

#[test]
fn the_sky_shows_each_direction_behind_everything() {
    let (skybox, wall) =
        (showing("", "float4(i.world.xy / i.world.z, 0, 1)"), material("", &solid("", RED)));
    for mut host in Host::both() {
        let quad = host.quad.clone();
        let objects = [host.object(&wall, &quad, top_right(99.0))];
        assert_formula(&sky(&mut host, &wide(), &skybox, &objects), |u, v| {
            if u > 0.5 && v > 0.5 { RED } else { [2.0 * u - 1.0, 2.0 * v - 1.0, 0.0, 1.0] }
        });
    }
}

#[test]
fn a_sky_of_six_passes_has_one_on_each_side() {
    let passes = (0..6).map(|side| pass("", "", &format!("return float4(i.uv, {side}, 1);")));
    let (mut host, skybox) = (Host::new(), material("", &passes.collect::<String>()));
    let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
    for (side, (forward, up)) in
        [(z, y), (-z, y), (x, y), (-x, y), (y, -z), (-y, z)].into_iter().enumerate()
    {
        let camera = Camera {
            position: [5.0, 6.0, 7.0],
            forward: forward.into(),
            up: up.into(),
            ..wide().camera
        };
        assert_formula(&sky(&mut host, &Scene { camera, ..wide() }, &skybox, &[]), |u, v| {
            [u, v, side as f32, 1.0]
        });
    }
}
