//! Textures of every shape, their samplers, and Unity's defaults.

use super::*;

fn textured(declarations: &str, expression: &str) -> Material {
    material(
        "_Tex (\"\", 2D) = \"white\" {}",
        &pass("", declarations, &format!("return {expression};")),
    )
}

#[test]
fn tiling_offset_and_scrolling_go_unitys_way() {
    let shown = textured(
        "sampler2D _Tex; float4 _Tex_ST;",
        "tex2D(_Tex, TRANSFORM_TEX(i.uv, _Tex) + float2(0, _Time.y))",
    );
    for mut host in Host::both() {
        let shown = with(&shown, "_Tex", host.corners());
        assert_formula(&host.fill(&shown), corners);
        let tiled = with(&shown, "_Tex_ST", [2.0, 0.5, 0.25, 0.25]);
        assert_formula(&host.fill(&tiled), |u, v| corners(2.0 * u + 0.25, 0.5 * v + 0.25));
        let scrolled = host.quads(&Scene { time: 0.125, ..front() }, &[(&shown, Mat4::IDENTITY)]);
        assert_formula(&scrolled, |u, v| corners(u, v + 0.125));
    }
}

#[test]
fn a_point_sample_on_a_texels_edge_takes_the_texel_above() {
    let (mut host, shown) =
        (Host::new(), textured("sampler2D _Tex;", "tex2D(_Tex, floor(i.uv * 2) / 2)"));
    assert_formula(&host.fill(&with(&shown, "_Tex", host.corners())), corners);
}

#[test]
fn a_texture_brings_its_wrap_modes_unless_the_samplers_name_has_them() {
    let mut host = Host::new();
    let sampler = SamplerSettings {
        filter: Filter::Point,
        wrap: [Wrap::Mirror, Wrap::Clamp, Wrap::Repeat],
        anisotropy: 0,
    };
    let texture = Texture::from_wgpu(host.corners().wgpu(), TextureDimension::D2, sampler).unwrap();
    let mut draw = |sampler: &str| {
        let declarations = format!("Texture2D _Tex; SamplerState {sampler};");
        host.fill(&with(
            &textured(&declarations, &format!("_Tex.Sample({sampler}, i.uv * 2)")),
            "_Tex",
            &texture,
        ))
    };
    assert_formula(&draw("sampler_Tex"), |u, v| {
        corners(1.0 - (2.0 * u - 1.0).abs(), (2.0 * v).min(0.9))
    });
    assert_formula(&draw("sampler_point_repeat"), |u, v| corners(2.0 * u, 2.0 * v));
}

#[test]
fn anisotropy_does_not_blur_a_read_at_a_given_level() {
    let mut host = Host::new();
    let sampler =
        SamplerSettings { filter: Filter::Bilinear, wrap: [Wrap::Repeat; 3], anisotropy: 16 };
    let texture = Texture::from_wgpu(host.corners().wgpu(), TextureDimension::D2, sampler).unwrap();
    let jumping = "(floor(i.uv * 2) + 0.5) / 2 + floor(i.uv * 64)";
    let shown = textured("sampler2D _Tex;", &format!("tex2Dlod(_Tex, float4({jumping}, 0, 0))"));
    assert_formula(&host.fill(&with(&shown, "_Tex", texture)), corners);
}

#[test]
fn mip_levels_average_light_and_not_its_encoding() {
    let mut host = Host::new();
    let pixels = [[0, 0, 0, 0], [255; 4]].repeat(2).concat();
    let texture = Texture::new(&host.renderer, &TextureData::rgba8(2, 2, &pixels)).unwrap();
    let shown =
        with(&textured("sampler2D _Tex;", "tex2Dlod(_Tex, float4(i.uv, 0, 1))"), "_Tex", texture);
    assert_all(
        &host.fill(&shown),
        [decode(188.0 / 255.0), decode(188.0 / 255.0), decode(188.0 / 255.0), 128.0 / 255.0],
    );
}

#[test]
fn cubes_volumes_and_arrays_keep_their_order() {
    let layers: Vec<_> = (0..6).map(|layer| grey(layer as f32)).collect();
    for mut host in Host::both() {
        let cube = with(
            &showing("samplerCUBE _T; float3 _At;", "texCUBE(_T, _At)"),
            "_T",
            host.texture(TextureDimension::Cube, [1, 1, 6], &layers),
        );
        for (layer, direction) in
            [Vec3::X, -Vec3::X, Vec3::Y, -Vec3::Y, Vec3::Z, -Vec3::Z].into_iter().enumerate()
        {
            assert_all(&host.fill(&with(&cube, "_At", direction.to_array())), layers[layer]);
        }
        let two = [BLACK, BLACK, BLACK, BLACK, RED, GREEN, BLUE, WHITE];
        let array = showing(
            "UNITY_DECLARE_TEX2DARRAY(_T);",
            "UNITY_SAMPLE_TEX2DARRAY(_T, float3(i.uv, 1))",
        );
        assert_formula(
            &host.fill(&with(
                &array,
                "_T",
                host.texture(TextureDimension::D2Array, [2, 2, 2], &two),
            )),
            corners,
        );
        // A volume is no picture, so its first row is at v = 0.
        let volume = showing("sampler3D _T;", "tex3D(_T, float3(i.uv, 0.75))");
        let picture =
            host.fill(&with(&volume, "_T", host.texture(TextureDimension::D3, [2, 2, 2], &two)));
        assert_formula(&picture, |u, v| corners(u, 1.0 - v));
    }
}

#[test]
fn unset_textures_are_unitys_defaults() {
    let (mut host, dim) = (Host::new(), decode(0.5));
    for (kind, declaration, read, color) in [
        ("2D) = \"white\"", "sampler2D", "tex2D", WHITE),
        ("2D) = \"black\"", "sampler2D", "tex2D", CLEAR),
        ("2D) = \"gray\"", "sampler2D", "tex2D", [dim, dim, dim, 0.5]),
        ("2D) = \"\"", "sampler2D", "tex2D", [dim, dim, dim, 0.5]),
        ("2D) = \"linearGrey\"", "sampler2D", "tex2D", [0.5; 4]),
        ("2D) = \"red\"", "sampler2D", "tex2D", [1.0, 0.0, 0.0, 0.0]),
        ("2D) = \"bump\"", "sampler2D", "tex2D", [0.5, 0.5, 1.0, 1.0]),
        ("Cube) = \"white\"", "samplerCUBE", "texCUBE", WHITE),
        ("3D) = \"white\"", "sampler3D", "tex3D", WHITE),
    ] {
        let shown = pass("", &format!("{declaration} _T;"), &format!("return {read}(_T, 0.5);"));
        assert_all(&host.fill(&material(&format!("_T (\"\", {kind} {{}}"), &shown)), color);
    }
}

#[test]
fn each_object_gets_the_texel_size_of_its_own_texture() {
    let mut host = Host::new();
    let shown = textured("float4 _Tex_TexelSize;", "_Tex_TexelSize");
    let wide = with(&shown, "_Tex", host.texture(TextureDimension::D2, [4, 1, 1], &[RED; 4]));
    let square = with(&shown, "_Tex", host.corners());
    let picture =
        host.quads(&front(), &[(&wide, at(-0.5, 0.0, 0.0)), (&square, at(0.5, 0.0, 0.0))]);
    assert_formula(
        &picture,
        |u, _| if u < 0.5 { [0.25, 1.0, 4.0, 1.0] } else { [0.5, 0.5, 2.0, 2.0] },
    );
}
