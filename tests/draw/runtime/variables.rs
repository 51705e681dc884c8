//! Unity's built-in variables, and the host's conventions.

use std::f32::consts::{FRAC_PI_2, LN_2};

use super::*;

/// Checks many expressions with one shader, in hosts of both hands.
#[track_caller]
fn assert_values(scene: &Scene, transform: Mat4, cases: &[(&str, [f32; 4])]) {
    let arms =
        cases.iter().enumerate().map(|(i, case)| format!("if (_Case == {i}) return {};\n", case.0));
    let body = arms.collect::<String>() + "return 0;";
    let shown = material("", &pass("Cull Off", "int _Case;", &body));
    for mut host in Host::both() {
        host.target = gpu().target([8, 4], gpu().exact_format());
        for (index, (expression, expected)) in cases.iter().enumerate() {
            let picture = host.quads(scene, &[(&with(&shown, "_Case", index as u32), transform)]);
            let found = probed(&picture);
            assert!(
                crate::support::near(found, *expected),
                "{expression} is {found:?}, not {expected:?}"
            );
        }
    }
}

#[test]
fn time_comes_at_unitys_four_speeds() {
    let phases = [0.375, 0.75, 1.5, 3.0f32];
    assert_values(
        &Scene { time: 3.0, delta_time: 0.25, ..front() },
        scaled(9.0),
        &[
            ("_Time", [0.15, 3.0, 6.0, 9.0]),
            ("_SinTime", phases.map(f32::sin)),
            ("_CosTime", phases.map(f32::cos)),
            ("unity_DeltaTime", [0.25, 4.0, 0.25, 4.0]),
        ],
    );
}

#[test]
fn a_perspective_camera_is_direct3ds_into_a_texture() {
    // It stands at (1, 2, 3) and looks along +x, so that its right is -z.
    let camera = Camera {
        projection: Projection::Perspective { fov_y: FRAC_PI_2 },
        near: 2.0,
        far: 10.0,
        ..Camera::looking_at([1.0, 2.0, 3.0], [2.0, 2.0, 3.0])
    };
    let wall = at(5.0, 2.0, 3.0) * Mat4::from_rotation_y(FRAC_PI_2) * scaled(40.0);
    assert_values(
        &Scene { camera, ..front() },
        wall,
        &[
            ("float4(_WorldSpaceCameraPos, 0)", [1.0, 2.0, 3.0, 0.0]),
            ("_ProjectionParams", [-1.0, 2.0, 10.0, 0.1]),
            ("_ScreenParams", [8.0, 4.0, 1.125, 1.25]),
            ("_ZBufferParams", [4.0, 1.0, 0.4, 0.1]),
            ("unity_OrthoParams.w", [0.0; 4]),
            ("mul(UNITY_MATRIX_V, float4(5, 3, 1, 1))", [2.0, 1.0, -4.0, 1.0]),
            ("mul(UNITY_MATRIX_I_V, float4(2, 1, -4, 1))", [5.0, 3.0, 1.0, 1.0]),
            ("mul(UNITY_MATRIX_P, float4(2, 1, -4, 1))", [1.0, -1.0, 1.5, 4.0]),
            ("mul(UNITY_MATRIX_VP, float4(5, 3, 1, 1))", [1.0, -1.0, 1.5, 4.0]),
            ("mul(unity_WorldToCamera, float4(5, 3, 1, 1))", [2.0, 1.0, 4.0, 1.0]),
            ("mul(unity_CameraToWorld, float4(2, 1, 4, 1))", [5.0, 3.0, 1.0, 1.0]),
            ("mul(unity_CameraProjection, float4(2, 1, -4, 1))", [1.0, 1.0, 1.0, 4.0]),
            ("mul(unity_CameraInvProjection, float4(1, 1, 1, 4))", [2.0, 1.0, -4.0, 1.0]),
            ("unity_CameraWorldClipPlanes[4]", [1.0, 0.0, 0.0, -3.0]),
            ("unity_CameraWorldClipPlanes[5]", [-1.0, 0.0, 0.0, 11.0]),
            // Rows count from the bottom, and w is the distance.
            ("i.pos", [1.5, 1.5, 0.375, 4.0]),
            ("i.screen / i.screen.w", [1.5 / 8.0, 1.5 / 4.0, 0.375, 1.0]),
            ("LinearEyeDepth(i.pos.z)", [4.0; 4]),
        ],
    );
}

#[test]
fn an_orthographic_camera_gives_half_its_size() {
    assert_values(
        &front(),
        scaled(9.0),
        &[("unity_OrthoParams", [1.0, 0.5, 0.0, 1.0]), ("i.pos.z", [990.0 / 999.7; 4])],
    );
}

#[test]
fn an_objects_matrices_are_unitys() {
    let transform = at(1.0, 2.0, 3.0) * Mat4::from_scale(vec3(-20.0, 10.0, 4.0));
    assert_values(
        &front(),
        transform,
        &[
            ("mul(unity_ObjectToWorld, float4(1, 1, 1, 1))", [-19.0, 12.0, 7.0, 1.0]),
            ("mul(unity_WorldToObject, float4(-19, 12, 7, 1))", [1.0; 4]),
            ("mul(UNITY_MATRIX_MV, float4(0, 0, 0, 1))", [1.0, 2.0, -13.0, 1.0]),
            ("unity_WorldTransformParams.w", [-1.0; 4]),
        ],
    );
    let sheared = at(1.0, 2.0, 3.0)
        * scaled(9.0)
        * Mat4::from_rotation_x(0.5)
        * Mat4::from_scale(vec3(1.0, 2.0, 3.0))
        * Mat4::from_rotation_y(0.3);
    let round_trip = "mul(unity_WorldToObject, mul(unity_ObjectToWorld, float4(1, 2, 3, 1)))";
    assert_values(&front(), sheared, &[(round_trip, [1.0, 2.0, 3.0, 1.0])]);
    for column in 0..4 {
        let mut projective = sheared;
        projective.col_mut(column).w += 0.1;
        assert_values(&front(), projective, &[(round_trip, [1.0, 2.0, 3.0, 1.0])]);
    }
    let flattened = Mat4::from_scale(vec3(4.0, 4.0, 0.0));
    assert_values(
        &front(),
        flattened,
        &[("UnityObjectToWorldNormal(i.normal).xyzz", [0.0, 0.0, -1.0, -1.0])],
    );
}

#[test]
fn ambient_light_blends_from_ground_to_sky() {
    let ambient = Ambient::Gradient {
        sky: [1.0, 0.0, 0.0],
        equator: [0.0, 0.5, 0.0],
        ground: [0.0, 0.0, 1.0],
    };
    assert_values(
        &Scene { ambient, ..front() },
        scaled(9.0),
        &[
            ("float4(ShadeSH9(float4(0, 1, 0, 1)), 1)", RED),
            ("float4(ShadeSH9(float4(0.6, 0, 0.8, 1)), 1)", [0.0, decode(0.5), 0.0, 1.0]),
            ("float4(ShadeSH9(float4(0, -1, 0, 1)), 1)", BLUE),
            ("float4(UNITY_LIGHTMODEL_AMBIENT.rgb, 1)", RED),
            ("unity_AmbientGround", BLUE),
        ],
    );
}

#[test]
fn fog_thickens_by_its_formula_in_both_pipelines() {
    let body =
        "float4 c = 1; UNITY_APPLY_FOG_COLOR(c.x * i.screen.z, c, unity_FogColor); return c;";
    let built_in = material("", &pass("", "#pragma multi_compile_fog", body));
    let surface = material("", &lambert("", "", "o.Albedo = 0; o.Emission = 1;"));
    let urp = universal(
        "",
        "return float4(MixFog(1, ComputeFogFactor(TransformWorldToHClip(i.world).z)), 1);",
    );
    let materials = [built_in, surface, material("", &urp)];
    let camera = Camera { near: 0.001, ..Camera::default() };
    let mut host = Host::new();
    for (mode, left) in [
        (Some(FogMode::Linear { start: 5.0, end: 25.0 }), 0.75),
        (Some(FogMode::Exponential { density: LN_2 / 5.0 }), 0.25),
        (Some(FogMode::ExponentialSquared { density: 0.05 }), (-0.25f32).exp()),
        (None, 1.0),
    ] {
        let fog = mode.map(|mode| Fog { color: [1.0, 0.0, 0.0], mode });
        for material in &materials {
            let picture =
                host.quads(&Scene { camera, fog, ..front() }, &[(material, scaled(99.0))]);
            assert_all(&picture, [1.0, left, left, 1.0]);
        }
    }
}

#[test]
fn a_gltf_quad_reaches_the_shader_as_unitys() {
    let mut host = Host::with(Conventions::RIGHT_HANDED);
    let data = MeshData {
        positions: vec![[-0.5, 0.5, 0.0], [-0.5, -0.5, 0.0], [0.5, -0.5, 0.0], [0.5, 0.5, 0.0]],
        normals: vec![[0.0, 0.0, 1.0]; 4],
        tangents: vec![[1.0, 0.0, 0.0, 1.0]; 4],
        uvs: vec![vec![[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]]],
        indices: vec![0, 1, 2, 0, 2, 3],
        ..MeshData::default()
    };
    let mesh = Mesh::new(&host.renderer, &data).unwrap();
    let shown = showing("", "float4(i.uv, i.normal.z, i.tangent.w)");
    let picture = host.render(&front(), &[Object::new(&shown, &mesh)]).unwrap();
    assert_formula(&picture, |u, v| [u, v, -1.0, -1.0]);
}

#[test]
fn missing_attributes_read_as_in_unity() {
    for mut host in Host::both() {
        let MeshData { positions, indices, uvs, .. } = MeshData::quad();
        let bare = MeshData { positions, indices, ..MeshData::default() };
        let (one_uv, bare) = (host.mesh(MeshData { uvs, ..bare.clone() }), host.mesh(bare));
        let mut draw = |expression, mesh| {
            host.render(&front(), &[Object::new(&showing("", expression), mesh)]).unwrap()
        };
        assert_all(&draw("i.color", &bare), WHITE);
        assert_all(&draw("float4(i.normal, i.tangent.w)", &bare), BLUE);
        assert_all(&draw("i.uv1", &bare), BLACK);
        assert_formula(&draw("i.uv1", &one_uv), |u, v| [u, v, 0.0, 1.0]);
    }
}

#[test]
fn only_a_linear_project_decodes_colours() {
    let properties = r#"_Plain ("", Color) = (0.5, 0, 0, 0.5) [HDR] _Bright ("", Color) = (0.5, 0, 0, 0)
        _Tex ("", 2D) = "white" {}"#;
    let declarations = "float4 _Plain, _Bright, _LightColor0; sampler2D _Tex;";
    let body = "return float4(_Plain.r * _Plain.a, _Bright.r, tex2D(_Tex, 0).r, _LightColor0.r);";
    let light = Light { color: [0.5; 3], intensity: 2.0, ..Light::default() };
    for (color_space, decode) in
        [(ColorSpace::Linear, decode as fn(_) -> _), (ColorSpace::Gamma, |it| it)]
    {
        let mut host = Host::with(Conventions { color_space, ..Conventions::UNITY });
        let texture = Texture::new(&host.renderer, &TextureData::rgba8(1, 1, &[153; 4])).unwrap();
        let shown = with(
            &material_in(color_space, properties, &pass("", declarations, body)),
            "_Tex",
            texture,
        );
        let picture = host.quads(&lit(&[light]), &[(&shown, Mat4::IDENTITY)]);
        assert_all(&picture, [decode(0.5) * 0.5, 0.5, decode(0.6), decode(0.5) * 2.0]);
    }
}

#[test]
fn instances_read_their_own_element_of_a_buffer() {
    let shown = material("", "Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #pragma target 4.5
        StructuredBuffer<float4> _Colors;
        float4 vert(float4 v : POSITION, uint id : SV_InstanceID, out float4 color : COLOR) : SV_POSITION {
            color = _Colors[id];
            return UnityObjectToClipPos(float3(v.xy + float2(id % 2 - 0.5, 0.5 - id / 2), 0) / 2);
        }
        float4 frag(float4 color : COLOR) : SV_Target { return color; }
        ENDCG }");
    let colors = storage(&[RED, GREEN, BLUE, WHITE], wgpu::BufferUsages::STORAGE);
    let (mut host, mesh) = (Host::new(), Host::new().quad);
    let mut draw =
        |effect| host.render(&front(), &[Object { instances: 4, ..Object::new(effect, &mesh) }]);
    let filled = with(&shown, "_Colors", colors);
    assert_formula(&draw(&filled).unwrap(), corners);
    assert_near(probed(&draw(&shown).unwrap()), CLEAR);
}

#[test]
fn a_property_replaces_all_of_an_engine_default() {
    let flip = material(
        "_Flip (\"\", Float) = 0.5",
        "Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        float4 _Flip;
        float4 vert(float4 vertex : POSITION) : SV_POSITION { return vertex; }
        float4 frag() : SV_Target { return _Flip; }
        ENDCG }",
    );
    let mut bytes = [0; 16];
    flip.write_uniforms(&mut bytes);
    assert_eq!(bytes, [0.5, 0.0, 0.0, 0.0].map(f32::to_ne_bytes).as_flattened());
}
