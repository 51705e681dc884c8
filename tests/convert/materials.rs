//! `.mat` files and the `.meta` files of their textures.

use shaderlab2wgsl::{
    Converter,
    interface::{AlphaSource, Filter, Interface, Preset, SamplerSettings, TextureImport, Wrap},
    texture_import,
};

use crate::support::{Folder, refusal_as, validated};

const SHADER: &str = r#"Shader "Fire" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        _Heat ("Heat", Float) = 1
        _Steps ("Steps", Integer) = 1
        _Tint ("Tint", Color) = (1, 1, 1, 1)
    }
    SubShader { Pass {
        CGPROGRAM
        #pragma vertex vert_img
        #pragma fragment frag
        #pragma shader_feature BLUE
        #include "UnityCG.cginc"
        sampler2D _MainTex; float _Heat; int _Steps; float4 _Tint;
        float4 frag(v2f_img i) : SV_Target {
            #if BLUE
            return _Tint.bgra;
            #endif
            return tex2D(_MainTex, i.uv) * _Tint * _Heat * _Steps;
        }
        ENDCG
    } }
}"#;

const FIRE: &str = "fileID: 4800000, guid: f1f1";
const STANDARD: &str = "fileID: 46, guid: 0000000000000000f000000000000000";
const NO_VALUES: &str = "  m_SavedProperties:\n    m_Colors: []\n";

const VALUES: &str = "  m_ValidKeywords:
  - BLUE
  m_InvalidKeywords:
  - _STALE
  m_CustomRenderQueue: 3100
  disabledShaderPasses:
  - SHADOWCASTER
  m_SavedProperties:
    serializedVersion: 3
    m_TexEnvs:
    - _MainTex:
        m_Texture: {fileID: 2800000, guid: 7e7e,
          type: 3}
        m_Scale: {x: 2, y: 3}
        m_Offset: {x: .25, y: 0}
    - _StaleTex:
        m_Texture: {fileID: 2800000, guid: dead, type: 3}
        m_Scale: {x: 1, y: 1}
        m_Offset: {x: 0, y: 0}
    m_Ints:
    - _Steps: 4
    m_Floats:
    - _Heat: 0.5
    - _Stale: 9
    - _Tint: 7
    m_Colors:
    - _Tint: {r: 1, g: 0.5, b: 0, a: 1}
";

fn material(shader: &str, body: &str) -> String {
    format!(
        "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &-11 stripped\nMonoBehaviour:\n  version: 5\n\
         --- !u!21 &2100000\nMaterial:\n  m_Name: Old name\n  m_Shader: {{{shader}, type: 3}}\n{body}"
    )
}

fn project() -> Folder {
    Folder::with(&[
        ("Assets/Shaders/Fire.shader", SHADER),
        ("Assets/Shaders/Fire.shader.meta", "fileFormatVersion: 2\r\nguid: f1f1\r\n"),
        ("Assets/Art/Wood.png", ""),
        (
            "Assets/Art/Wood.png.meta",
            "guid: 7e7e\nTextureImporter:\n  mipmaps:\n    sRGBTexture: 0\n",
        ),
        ("Assets/Materials/Camp Fire.mat", &material(FIRE, VALUES)),
        ("Assets/Materials/Camp Fire.mat.meta", "guid: ca3b\n"),
    ])
}

fn preset(folder: &Folder, name: &str) -> Preset {
    Converter::new().convert(folder.join(name)).unwrap().material().unwrap().clone()
}

fn values(preset: &Preset) -> String {
    format!("{:?}", preset.values)
}

#[test]
fn a_material_keeps_what_its_shader_has_and_drops_the_rest() {
    let preset = preset(&project(), "Assets/Materials/Camp Fire.mat");
    assert_eq!(preset.name, "Camp Fire");
    assert_eq!(
        values(&preset),
        r#"{"_Heat": [0.5], "_MainTex_ST": [2.0, 3.0, 0.25, 0.0], "_Steps": [4.0], "_Tint": [1.0, 0.5, 0.0, 1.0]}"#
    );
    assert_eq!(preset.keywords, ["BLUE"]);
    assert_eq!(preset.queue, Some(3100));
    assert_eq!(preset.disabled_passes, ["SHADOWCASTER"]);
    assert_eq!(preset.textures.len(), 1);
    assert_eq!(preset.textures["_MainTex"].path, "Assets/Art/Wood.png");
    assert!(!preset.textures["_MainTex"].import.srgb);
}

#[test]
fn older_layouts_give_the_same_values() {
    let folder = project();
    for floats in [
        "    - first:\n        name: _Stale\n      second: 9\n    - first:\n        name: _Heat\n      second: .5\n",
        "      data:\n        first:\n          name: _Stale\n        second: 9\n      data:\n        first:\n          name: _Heat\n        second: .5\n",
    ] {
        let body = format!(
            "  m_ShaderKeywords: _STALE\n    BLUE\n  m_SavedProperties:\n    m_Floats:\n{floats}    m_Colors: {{}}\n"
        );
        folder.write("Assets/Old.mat", material(FIRE, &body));
        let preset = preset(&folder, "Assets/Old.mat");
        assert_eq!(values(&preset), r#"{"_Heat": [0.5]}"#);
        assert_eq!(preset.keywords, ["BLUE"]);
    }
}

#[test]
fn a_variant_overrides_its_parent() {
    let folder = project();
    let body = "  m_Parent: {fileID: 2100000, guid: ca3b, type: 2}\n  m_CustomRenderQueue: -1\n  \
                m_SavedProperties:\n    m_Floats:\n    - _Heat: Infinity\n    m_Colors: []\n";
    folder.write("Assets/Hotter.mat", material(FIRE, body));
    let preset = preset(&folder, "Assets/Hotter.mat");
    assert_eq!(preset.values["_Heat"], [f32::MAX]);
    assert_eq!(preset.values["_Steps"], [4.0]);
    assert_eq!((preset.name.as_str(), preset.queue), ("Hotter", Some(3100)));

    folder.write("Assets/Materials/Camp Fire.mat", material(FIRE, body));
    assert!(folder.run(&["Assets/Hotter.mat"]).exits(1).err.contains("parents form a loop"));
}

#[test]
fn unitys_own_shaders_have_stand_ins() {
    for (reference, name) in [
        (STANDARD, "Standard"),
        ("fileID: 10752, guid: 0000000000000000f000000000000000", "Unlit/Texture"),
        ("fileID: 10753, guid: 0000000000000000f000000000000000", "Sprites/Default"),
        ("fileID: 10770, guid: 0000000000000000f000000000000000", "UI/Default"),
        (
            "fileID: 4800000, guid: 933532a4fcc9baf4fa0491de14d08ed7",
            "Universal Render Pipeline/Lit",
        ),
    ] {
        let conversion = Converter::new().convert_text("A.mat", &material(reference, NO_VALUES));
        assert_eq!(validated(conversion).compiled.interface.name, name);
    }
}

#[test]
fn in_a_folder_materials_join_their_shaders() {
    let folder = project();
    folder.write("Assets/Materials/Wall.mat", material(STANDARD, NO_VALUES));
    folder.write("Assets/Art/Floor.mat", material(STANDARD, NO_VALUES));
    folder.run(&["Assets", "-o", "out"]).exits(0);
    let presets = |name| -> Vec<String> {
        let interface: Interface = serde_json::from_str(&folder.read(name)).unwrap();
        interface.presets.into_iter().map(|preset| preset.name).collect()
    };
    assert_eq!(presets("out/shaders/fire.json"), ["Camp Fire"]);
    assert_eq!(presets("out/standard.json"), ["Floor", "Wall"]);
    assert!(folder.read("out/shaders/fire.rs").contains("fn camp_fire("));

    folder.run(&["Assets/Materials/Camp Fire.mat", "-o", "alone"]).exits(0);
    assert_eq!(presets("alone/camp_fire.json"), ["Camp Fire"]);
}

#[test]
fn a_missing_texture_is_a_warning() {
    let folder = project();
    std::fs::remove_file(folder.join("Assets/Art/Wood.png")).unwrap();
    let run = folder.run(&["Assets/Materials/Camp Fire.mat"]).exits(0);
    assert!(run.err.contains(
        "`_MainTex` of Assets/Materials/Camp Fire.mat is Assets/Art/Wood.png, which is missing"
    ));
}

#[test]
fn a_binary_material_is_refused_with_the_way_out() {
    let folder = Folder::with(&[("A.mat", "\0\0\u{f}\u{4}5.6.1f1\0")]);
    assert!(folder.run(&["A.mat"]).exits(1).err.contains("Asset Serialization to Force Text"));
}

#[test]
fn broken_materials_are_refused_at_their_line() {
    let broken = [
        material(FIRE, NO_VALUES),
        material("fileID: 0", NO_VALUES),
        material("fileID: 9999, guid: 0000000000000000f000000000000000", NO_VALUES),
        material(STANDARD, &VALUES.replace("0.5\n", "0,5\n")),
        material(STANDARD, &VALUES.replace(", a: 1}", "}")),
        material(STANDARD, &VALUES.replace("    m_Ints", "<<<<<<< HEAD\n    m_Ints")),
        material(STANDARD, &VALUES[..VALUES.find("    m_Ints").unwrap()]),
        material(STANDARD, &format!("  deep: {}{}\n", "[".repeat(40), "]".repeat(40))),
        "newmtl wood\n".to_owned(),
    ];
    insta::assert_snapshot!(broken.map(|text| refusal_as("A.mat", &text)).join("\n"));
}

fn import(settings: &str) -> TextureImport {
    let folder =
        Folder::with(&[("a.png.meta", &format!("guid: 7e7e\nTextureImporter:\n{settings}"))]);
    texture_import(&folder.join("a.png")).unwrap()
}

#[test]
fn texture_settings_are_read_from_the_meta_file() {
    let settings = "  mipmaps: {enableMipMap: 0, sRGBTexture: 1}
  bumpmap: {convertToNormalMap: 1, heightScale: 0.1, flipGreenChannel: 1}
  maxTextureSize: 2048
  textureSettings: {filterMode: 0, aniso: 4, wrapU: 1, wrapV: 2, wrapW: -1}
  alphaUsage: 2
  textureType: 1
  textureShape: 2
  platformSettings:
  - {buildTarget: Android, maxTextureSize: 64}
  - {buildTarget: DefaultTexturePlatform, maxTextureSize: 256}
";
    let expected = TextureImport {
        srgb: false,
        mipmaps: false,
        normal_map: true,
        height_scale: Some(0.1),
        flip_green: true,
        cube: true,
        alpha: AlphaSource::Gray,
        max_size: Some(256),
        sampler: SamplerSettings {
            filter: Filter::Point,
            wrap: [Wrap::Clamp, Wrap::Mirror, Wrap::Repeat],
            anisotropy: 4,
        },
    };
    assert_eq!(import(settings), expected);
}

#[test]
fn older_and_absent_texture_settings() {
    let old = import(
        "  mipmaps: {linearTexture: 1}\n  grayScaleToAlpha: 1\n  textureSettings: {wrapMode: 1}\n",
    );
    assert_eq!(
        (old.srgb, old.alpha, old.sampler.wrap),
        (false, AlphaSource::Gray, [Wrap::Clamp; 3])
    );
    let unset =
        import("  textureSettings: {filterMode: -1, aniso: -1, wrapMode: -1}\n  textureType: -1\n");
    assert_eq!(unset, TextureImport::default());
    assert_eq!(texture_import("no such image.png".as_ref()).unwrap(), TextureImport::default());
}

#[cfg(any(windows, target_os = "macos"))]
#[test]
fn a_material_joins_its_shader_when_that_is_typed_in_another_case() {
    let folder = project();
    folder
        .run(&["Assets/shaders/FIRE.shader", "Assets/Materials/Camp Fire.mat", "-o", "out"])
        .exits(0);
    assert_eq!(folder.list("out").iter().filter(|name| name.ends_with(".json")).count(), 1);
}
