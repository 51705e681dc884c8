//! Images and meshes from files.

use std::path::PathBuf;

use image::{DynamicImage, Rgb, Rgb32FImage, RgbImage, Rgba, RgbaImage};
use shaderlab2wgsl::{
    interface::ColorSpace,
    render::{Error, Shape, Stage},
};

use crate::{program::Folder, support::*};

/// Reads `_Tex`, declared as given, with this expression, in linear space.
fn read(path: PathBuf, declaration: &str, expression: &str) -> Picture {
    let shader = unlit(
        "",
        "",
        &format!("{declaration} _Tex; SamplerState sampler_point_clamp;"),
        &format!("return {expression};"),
    );
    draw_converted(
        &convert_in(ColorSpace::Linear, "Test.shader", &shader),
        &flat().set("_Tex", path),
    )
}

fn read_flat(path: PathBuf) -> Picture {
    read(path, "sampler2D", "tex2D(_Tex, i.uv)")
}

fn save(folder: &Folder, name: &str, image: impl Into<DynamicImage>, importer: &str) -> PathBuf {
    image.into().save(folder.join(name)).unwrap();
    if !importer.is_empty() {
        folder.write(&format!("{name}.meta"), format!("TextureImporter:\n  {importer}\n"));
    }
    folder.join(name)
}

#[test]
fn every_format_stands_upright_and_is_decoded() {
    let folder = Folder::with(&[]);
    let image = RgbImage::from_fn(8, 8, |x, y| {
        Rgb([if x < 4 { 255 } else { 0 }, if y < 4 { 255 } else { 0 }, 128])
    });
    let planes = (0..3).flat_map(|channel| image.pixels().map(move |pixel| pixel[channel]));
    let header = b"8BPS\0\x01\0\0\0\0\0\0\0\x03\0\0\0\x08\0\0\0\x08\0\x08\0\x03";
    folder.write("a.psd", header.iter().copied().chain([0; 14]).chain(planes).collect::<Vec<_>>());

    let saved =
        ["a.png", "a.tga", "a.tif", "a.bmp"].map(|name| save(&folder, name, image.clone(), ""));
    for path in saved.into_iter().chain([folder.join("a.psd")]) {
        assert_formula(&read_flat(path), |u, v| {
            [f32::from(u < 0.5), f32::from(v > 0.5), 0.21586, 1.0]
        });
    }
    let jpeg = save(&folder, "a.jpg", RgbImage::from_pixel(8, 8, Rgb([128; 3])), "");
    assert_near(probed(&read_flat(jpeg)), [0.21586, 0.21586, 0.21586, 1.0]);
}

#[test]
fn a_tiffs_unnamed_extra_channel_is_its_alpha() {
    use tiff::{encoder::*, tags::Tag};
    let folder = Folder::with(&[("a.tif.meta", "TextureImporter:\n  mipmaps: {sRGBTexture: 0}\n")]);
    let pixels = RgbaImage::from_fn(8, 8, |x, y| {
        Rgba([x * 32, y * 32, 51, 255 - x * 32].map(|it| it as u8))
    });
    let mut file = TiffEncoder::new(std::fs::File::create(folder.join("a.tif")).unwrap())
        .unwrap()
        .with_compression(Compression::Lzw)
        .with_predictor(Predictor::Horizontal);
    let mut image = file.new_image::<colortype::RGBA8>(8, 8).unwrap();
    image.encoder().write_tag(Tag::ExtraSamples, 0_u16).unwrap();
    image.write_data(&pixels).unwrap();
    assert_near(
        probed(&read_flat(folder.join("a.tif"))),
        [32.0, 64.0, 51.0, 223.0].map(|it| it / 255.0),
    );
}

#[test]
fn a_tga_may_announce_alpha_that_it_lacks() {
    let folder = Folder::with(&[]);
    folder.write("a.tga", [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 8, 255, 0, 0]);
    assert_near(probed(&read_flat(folder.join("a.tga"))), [0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn high_range_images_are_neither_clipped_nor_decoded() {
    let folder = Folder::with(&[]);
    for name in ["a.exr", "a.hdr"] {
        let path = save(&folder, name, Rgb32FImage::from_pixel(4, 2, Rgb([8.0, 0.5, 2.0])), "");
        assert_near(probed(&read_flat(path.clone())), [8.0, 0.5, 2.0, 1.0]);
        assert_near(
            probed(&read(path, "samplerCUBE", "texCUBE(_Tex, float3(1, 2, 3))")),
            [8.0, 0.5, 2.0, 1.0],
        );
    }
}

#[test]
fn meta_files_rearrange_channels() {
    let folder = Folder::with(&[]);
    let image = RgbaImage::from_pixel(2, 2, Rgba([51, 102, 255, 204]));
    for (importer, expected) in [
        ("mipmaps: {sRGBTexture: 0}", [0.2, 0.4, 1.0, 0.8]),
        ("mipmaps: {sRGBTexture: 0}\n  alphaUsage: 0", [0.2, 0.4, 1.0, 1.0]),
        ("mipmaps: {sRGBTexture: 0}\n  alphaUsage: 2", [0.2, 0.4, 1.0, 0.5333]),
        ("textureType: 1", [1.0, 0.4, 1.0, 0.2]),
        ("textureType: 1\n  bumpmap: {flipGreenChannel: 1}", [1.0, 0.6, 1.0, 0.2]),
    ] {
        assert_near(probed(&read_flat(save(&folder, "a.png", image.clone(), importer))), expected);
    }
}

#[test]
fn a_normal_map_made_from_heights_leans_downhill() {
    let folder = Folder::with(&[]);
    // It rises toward the right and, twice as fast, toward the top.
    let heights = RgbImage::from_fn(8, 8, |x, y| Rgb([(8 * x + 16 * (7 - y)) as u8; 3]));
    let importer = "textureType: 1\n  bumpmap: {convertToNormalMap: 1, heightScale: 0.25}";
    let path = save(&folder, "a.png", heights, importer);
    let [x, y, ..] = probed(&read(path, "sampler2D", "UnpackNormal(tex2D(_Tex, i.uv)).xyzz"));
    assert!(x < -0.1 && (y / x - 2.0).abs() < 0.1, "{x} {y}");
}

#[test]
fn cube_maps_come_from_strips_crosses_and_panoramas() {
    let folder = Folder::with(&[]);
    // Each square holds its column and row, and blue in its top half.
    let squares = |columns: u32, rows: u32| {
        RgbImage::from_fn(4 * columns, 4 * rows, |x, y| {
            Rgb([(x / 4) as u8, (y / 4) as u8, u8::from(y % 4 < 2)])
        })
    };
    for (columns, rows, direction, expected) in [
        (6, 1, "-1, 0.5, 0", [1.0, 0.0, 1.0]),
        (1, 6, "0, -0.5, 1", [0.0, 4.0, 0.0]),
        (4, 3, "1, 0.5, 0", [2.0, 1.0, 1.0]),
        (4, 3, "0, 0.5, -1", [3.0, 1.0, 1.0]),
        (3, 4, "0, 0.5, -1", [1.0, 3.0, 0.0]),
        (8, 4, "1, 0.25, -0.4", [4.0, 1.0, 0.0]),
    ] {
        let path = save(&folder, "a.png", squares(columns, rows), "mipmaps: {sRGBTexture: 0}");
        let found = read(
            path,
            "TextureCube",
            &format!("_Tex.SampleLevel(sampler_point_clamp, float3({direction}), 0) * 255"),
        );
        assert_eq!(
            probed(&found).map(f32::round)[..3],
            expected,
            "{columns}x{rows} toward {direction}"
        );
    }
}

#[test]
fn a_strip_of_squares_gives_layers() {
    let folder = Folder::with(&[]);
    let strip =
        RgbImage::from_fn(6, 2, |x, _| Rgb([0, 1, 2].map(|layer| 255 * u8::from(x / 2 == layer))));
    let path = save(&folder, "a.png", strip, "");
    let layer =
        read(path.clone(), "Texture2DArray", "_Tex.Sample(sampler_point_clamp, float3(i.uv, 1))");
    assert_near(probed(&layer), [0.0, 1.0, 0.0, 1.0]);
    let slice =
        read(path, "Texture3D", "_Tex.SampleLevel(sampler_point_clamp, float3(i.uv, 0.9), 0)");
    assert_near(probed(&slice), [0.0, 0.0, 1.0, 1.0]);
}

const SURFACE_FRAME: &str = "Shader \"Test\" { SubShader { Pass { CGPROGRAM
    #pragma vertex vert
    #pragma fragment frag
    #include \"UnityCG.cginc\"
    float4 vert(appdata_tan v, out float4 value : TEXCOORD0) : SV_POSITION {
        float3 bitangent = cross(v.normal, v.tangent.xyz) * v.tangent.w;
        value = float4(v.texcoord.xy, v.normal.z, v.tangent.x + 2 * bitangent.y);
        return UnityObjectToClipPos(v.vertex);
    }
    float4 frag(float4 value : TEXCOORD0) : SV_Target { return value; }
    ENDCG } } }";

#[track_caller]
fn assert_is_unitys_quad(path: PathBuf) {
    let setup = Setup { mesh: Some(Shape::File(path)), ..flat() };
    assert_formula(&draw(SURFACE_FRAME, &setup), |u, v| [u, v, -1.0, 3.0]);
}

#[test]
fn an_obj_quad_becomes_unitys() {
    let obj = "mtllib absent.mtl\nv -0.5 -0.5 0\nv 0.5 -0.5 0\nv 0.5 0.5 0\nv -0.5 0.5 0
vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";
    assert_is_unitys_quad(Folder::with(&[("a.obj", obj)]).join("a.obj"));
}

#[test]
fn a_gltf_quad_becomes_unitys_through_its_nodes() {
    let gltf = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"translation": [-0.5, -0.5, 0], "children": [1]}, {"scale": [0.5, 0.5, 0.5], "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [4, 4, 0]},
            {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}],
        "bufferViews": [{"buffer": 0, "byteLength": 60}], "buffers": [{"uri": "a.bin", "byteLength": 60}]}"#;
    let folder = Folder::with(&[("a.gltf", gltf)]);
    let numbers: [f32; 15] = [0., 0., 0., 4., 0., 0., 0., 4., 0., 0., 1., 2., 1., 0., -1.];
    folder.write("a.bin", numbers.map(f32::to_le_bytes).as_flattened());
    assert_is_unitys_quad(folder.join("a.gltf"));
}

#[test]
fn broken_files_are_refused_by_name() {
    let folder = Folder::with(&[
        ("a.png", "text"),
        ("a.psd", "8BPS"),
        ("a.obj", "v 0 0 0\n"),
        ("a.glb", "glTF"),
        ("a.fbx", ""),
    ]);
    let conversion =
        convert("Test.shader", &unlit("", "", "sampler2D _Tex;", "return tex2D(_Tex, i.uv);"));
    let images =
        ["a.png", "a.psd", "absent.png"].map(|name| (name, flat().set("_Tex", folder.join(name))));
    let meshes = ["a.obj", "a.glb", "a.fbx"]
        .map(|name| (name, Setup { mesh: Some(Shape::File(folder.join(name))), ..flat() }));
    for (name, setup) in images.into_iter().chain(meshes) {
        let error = Stage::new(gpu(), &conversion, &setup).err().unwrap();
        assert!(matches!(&error, Error::File { path, .. } if path.ends_with(name)), "{error}");
    }
}
