//! Files as editors save them and web pages hand them out convert as clean ones do.

use shaderlab2wgsl::{Converter, OutputFile};

use crate::support::{Folder, validated};

const SHADER: &str = r#"Shader "Test" {
    Properties {
        [Toggle(GLOW)] _Glow ("Glow", Float) = 1
        _Level ("Level", Range(0, 2)) = 0.5
    }
    SubShader {
        Blend SrcAlpha One // FOREIGN
        Cull Off
        CGPROGRAM
        #pragma surface surf Lambert keepalpha
        #pragma shader_feature GLOW
        #include "Own.cginc"
        struct Input { float3 worldPos; };
        void surf(Input IN, inout SurfaceOutput o) {
            // Darker below the ground.
            o.Albedo = HALF(IN.worldPos.y);
            #ifdef GLOW // FOREIGN
            // FOREIGN
            o.Emission = _Level; // FOREIGN
            #endif
        }
        ENDCG
    }
}
"#;

const INCLUDE: &str = "#define HALF(x) \\\n    (0.5 * x) // FOREIGN\nfloat _Level;\n";

/// What is written if both the shader and its include are saved in this way.
fn output(save: impl Fn(&str) -> Vec<u8>) -> Vec<OutputFile> {
    let folder = Folder::with(&[]);
    folder.write("Test.shader", save(SHADER));
    folder.write("Own.cginc", save(INCLUDE));
    validated(Converter::new().convert(folder.join("Test.shader"))).files().unwrap()
}

fn clean() -> Vec<OutputFile> {
    output(|text| text.into())
}

#[test]
fn marks_and_line_endings_change_nothing() {
    let forms: [fn(&str) -> String; 9] = [
        |text| format!("\u{feff}{text}"),
        |text| format!("\u{feff}\u{feff}{text}"),
        |text| text.replace("\nfloat", "\n\u{feff}float").replace("Cull", "\u{feff}Cull"),
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| text.replace('\n', " \t\n"),
        |text| text.replace(" (", " \u{200b}(").replace(';', "\u{200b};"),
        |text| text.trim_end().to_owned(),
        |text| format!("{text}\u{1a}"),
    ];
    let clean = clean();
    for form in forms {
        assert_eq!(output(|text| form(text).into()), clean, "{:?}", form(INCLUDE));
    }
}

#[test]
fn utf16_changes_nothing() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let save = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(order).collect();
        assert_eq!(output(save), clean());
    }
}

#[test]
fn pasted_spaces_change_nothing() {
    let clean = clean();
    for space in ["\t", "\u{a0}", "\u{3000}", "\u{2003}", "\u{202f}"] {
        let paste = |text: &str| text.replace(' ', space).into();
        assert_eq!(output(paste), clean, "{space:?}");
    }
}

#[test]
fn comments_in_legacy_code_pages_change_nothing() {
    let clean = output(|text| {
        text.replace("            // FOREIGN\n", "").replace("// FOREIGN", "").into()
    });
    for (page, comment) in [
        ("Windows-1252", &b"d\xe9j\xe0"[..]),
        ("GBK", b"\xc8\xdc\xbd\xe2"),
        ("CP949", b"\xb9\xdd\xbb\xe7"),
        ("Shift JIS, ending in the byte of a backslash", b"\x89\xc2\x94\x5c"),
    ] {
        let save =
            |text: &str| text.split("FOREIGN").map(str::as_bytes).collect::<Vec<_>>().join(comment);
        assert_eq!(output(save), clean, "{page}");
    }
}

#[test]
fn a_material_may_be_saved_by_any_editor() {
    let material = "%YAML 1.1\n--- !u!21 &2100000\nMaterial:\n  \
        m_Shader: {fileID: 10755, guid: 0000000000000000f000000000000000, type: 0}\n  \
        m_SavedProperties:\n    m_Colors:\n    - _Color: {r: 1, g: 0.5, b: 0, a: 1}\n";
    let folder = Folder::with(&[]);
    for bytes in [
        format!("\u{feff}{}", material.replace('\n', "\r\n")).into_bytes(),
        format!("\u{feff}{material}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        material.replace('\n', "  \n\n").into_bytes(),
        material.trim_end().into(),
    ] {
        folder.write("A.MAT", bytes);
        let conversion = validated(Converter::new().convert(folder.join("A.MAT")));
        assert_eq!(conversion.material().unwrap().values["_Color"], [1.0, 0.5, 0.0, 1.0]);
    }
}
