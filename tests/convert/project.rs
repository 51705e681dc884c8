//! Finding and reading a Unity project's files.

use shaderlab2wgsl::{Converter, interface::ColorSpace};

use crate::support::{Folder, unlit, validated};

const TINT: &str = "float4 tint() { return 0.375; }\n";

fn including(name: &str) -> String {
    unlit(&format!("#include \"{name}\""), "return tint();")
}

fn wgsl(converter: &Converter, folder: &Folder, name: &str) -> String {
    validated(converter.convert(folder.join(name))).compiled.modules.concat()
}

#[test]
fn includes_resolve_in_any_case_and_with_either_slash() {
    let folder = Folder::with(&[
        ("Assets/Lib/Tint.cginc", TINT),
        ("Assets/Fx/Beside.cginc", TINT),
        ("Packages/embedded/package.json", "\u{feff}{ \"name\": \"com.author.fx\" }"),
        ("Packages/embedded/Lib/Tint.hlsl", TINT),
        ("Packages/com.author.plain/Tint.hlsl", TINT),
        (
            "Library/PackageCache/com.author.fetched@1.2/package.json",
            "{ \"name\": \"com.author.fetched\" }",
        ),
        ("Library/PackageCache/com.author.fetched@1.2/Tint.hlsl", TINT),
    ]);
    for name in [
        "Beside.cginc",
        "./beside.CGINC",
        "../Lib/Tint.cginc",
        r"..\LIB\tint.cginc",
        "Assets/Lib/Tint.cginc",
        r"assets\lib\Tint.cginc",
        "Packages/com.author.fx/Lib/Tint.hlsl",
        "packages/COM.author.fx/lib/tint.hlsl",
        "Packages/com.author.plain/Tint.hlsl",
        "Packages/com.author.fetched/Tint.hlsl",
    ] {
        folder.write("Assets/Fx/A.shader", including(name));
        assert!(wgsl(&Converter::new(), &folder, "Assets/Fx/A.shader").contains("0.375"), "{name}");
    }
}

#[test]
fn an_include_in_two_spellings_is_one_file() {
    let once = "#pragma once\n#ifdef SEEN\n#error twice\n#endif\n#define SEEN\n";
    let shader = unlit("#include \"Lib/Once.cginc\"\n#include \"lib/ONCE.cginc\"", "return 0;");
    let folder = Folder::with(&[("A.shader", &shader), ("Lib/Once.cginc", once)]);
    folder.run(&["A.shader"]).exits(0);
}

#[test]
fn the_project_option_says_where_assets_paths_start() {
    let shader = including("Assets/Tint.cginc");
    let folder = Folder::with(&[("loose/A.shader", &shader), ("game/Assets/Tint.cginc", TINT)]);
    assert!(folder.run(&["loose/A.shader"]).exits(1).err.contains("Assets/Tint.cginc"));
    folder.run(&["loose/A.shader", "--project", "game"]).exits(0);
}

#[test]
fn an_include_folder_replaces_our_library() {
    let shader = unlit("#include \"UnityUI.cginc\"", "return tint();");
    for name in ["mine/unityui.cginc", "mine/builtin/UnityUI.cginc"] {
        let folder = Folder::with(&[("A.shader", &shader), (name, TINT)]);
        let converter = Converter::new().include_dir(folder.join("mine"));
        assert!(wgsl(&converter, &folder, "A.shader").contains("0.375"), "{name}");
    }
}

#[test]
fn the_colour_space_is_the_projects_unless_given() {
    let folder = Folder::with(&[("Assets/A.shader", &unlit("", "return 1;"))]);
    let space = |converter: Converter| {
        let conversion = converter.convert(folder.join("Assets/A.shader")).unwrap();
        (conversion.compiled.interface.color_space, conversion.warnings.len())
    };
    assert_eq!(space(Converter::new()), (ColorSpace::Linear, 0));
    folder.write(
        "ProjectSettings/ProjectSettings.asset",
        "PlayerSettings:\r\n  m_ActiveColorSpace: 0\r\n",
    );
    assert_eq!(space(Converter::new()), (ColorSpace::Gamma, 0));
    assert_eq!(space(Converter::new().color_space(ColorSpace::Linear)), (ColorSpace::Linear, 0));
    folder.write("ProjectSettings/ProjectSettings.asset", b"\0\0\x01");
    assert_eq!(space(Converter::new()), (ColorSpace::Linear, 1));
}

/// Settings in Unity's binary format: a string, a flag, a list of pairs, then the colour space.
fn binary_settings(version: u32, color_space: u8) -> Vec<u8> {
    const OTHER: u32 = 0x8000_0000;
    // Level, whether it is an array, the name's offset, size, whether it is padded.
    let fields: [(u8, u8, u32, i32, u32); 13] = [
        (0, 0, OTHER, -1, 0),
        (1, 0, OTHER, -1, 0),
        (2, 1, OTHER, -1, 0x4000),
        (3, 0, OTHER, 4, 0),
        (3, 0, OTHER, 1, 0),
        (1, 0, 0, 1, 0x4000),
        (1, 0, OTHER, -1, 0),
        (2, 1, OTHER, -1, 0),
        (3, 0, OTHER, 4, 0),
        (3, 0, OTHER, 6, 0),
        (4, 0, OTHER, 4, 0),
        (4, 0, OTHER, 2, 0),
        (1, 0, 23, 4, 0),
    ];
    let names = b"m_ActiveColorSpaceFlag\0m_ActiveColorSpace\0";
    let mut file = [0, 0, version, 1024, 0].map(u32::to_be_bytes).concat();
    if version >= 22 {
        file[12..16].fill(0);
        file.extend([0, 0, 0, 0, 1024, 0, 0].map(u32::to_be_bytes).concat());
    }
    file.extend(b"5.3.1f1\0\xfe\xff\xff\xff\x01\x01\0\0\0");
    file.extend(vec![9; if version >= 17 { 23 } else { 20 }]);
    file.extend([fields.len() as u32, names.len() as u32].map(u32::to_le_bytes).concat());
    for (level, is_array, name, size, flags) in fields {
        file.extend([1, 0, level, is_array]);
        file.extend([OTHER, name, size as u32, 0, flags].map(u32::to_le_bytes).concat());
        file.extend(vec![0; if version >= 19 { 8 } else { 0 }]);
    }
    file.extend(names);
    file.resize(1024, 0);
    file.extend(b"\x05\0\0\0Title\x09\x09\x09\x09\x09\x09\x09\x02\0\0\0firs12seco34");
    file.extend([color_space, 0, 0, 0]);
    file
}

#[test]
fn binary_settings_give_their_colour_space() {
    let folder = Folder::with(&[("Assets/A.shader", &unlit("", "return 1;"))]);
    let space = |settings: &[u8]| {
        folder.write("ProjectSettings/ProjectSettings.asset", settings);
        let conversion = Converter::new().convert(folder.join("Assets/A.shader")).unwrap();
        (conversion.compiled.interface.color_space, conversion.warnings.len())
    };
    for version in [15, 17, 22] {
        assert_eq!(space(&binary_settings(version, 0)), (ColorSpace::Gamma, 0), "{version}");
        assert_eq!(space(&binary_settings(version, 1)), (ColorSpace::Linear, 0), "{version}");
    }
    let whole = binary_settings(17, 0);
    for length in (0..whole.len()).step_by(13) {
        assert_eq!(space(&whole[..length]), (ColorSpace::Linear, 1), "{length}");
    }
}

#[test]
fn an_assets_folder_within_the_projects_starts_no_new_project() {
    let folder = Folder::with(&[
        ("ProjectSettings/ProjectSettings.asset", "  m_ActiveColorSpace: 0\n"),
        ("Assets/Pack/Assets/A.shader", &including("Assets/Tint.cginc")),
        ("Assets/Pack/Assets/Tint.cginc", TINT),
    ]);
    let conversion = Converter::new().convert(folder.join("Assets/Pack/Assets/A.shader")).unwrap();
    assert_eq!(conversion.compiled.interface.color_space, ColorSpace::Gamma);
}

#[test]
fn shaders_are_found_by_name_outside_caches() {
    let base = |value| unlit("", value).replace("\"Test\"", "\"Mine/Base\"");
    let folder = Folder::with(&[
        ("Assets/A.shader", "Shader \"A\" { Fallback \"Mine/Base\" }"),
        ("Library/Base.shader", &base("return 0.125;")),
        ("Temp/Base.shader", &base("return 0.125;")),
        ("target/CACHEDIR.TAG", ""),
        ("target/Base.shader", &base("return 0.125;")),
        ("third/Library/Base.shader", &base("return 0.375;")),
    ]);
    assert!(wgsl(&Converter::new(), &folder, "Assets/A.shader").contains("0.375"));
}

#[test]
fn a_conversion_lists_the_files_that_it_read() {
    let folder =
        Folder::with(&[("Assets/A.shader", &including("Tint.cginc")), ("Assets/Tint.cginc", TINT)]);
    let expected = [folder.join("Assets/A.shader"), folder.join("Assets/Tint.cginc")];
    let conversion = Converter::new().convert(&expected[0]).unwrap();
    assert_eq!(conversion.files_read, expected);
    assert_eq!(conversion.project_root, folder.path());

    folder.write("Assets/Tint.cginc", "float4 tint() { return missing; }");
    assert_eq!(Converter::new().convert(&expected[0]).unwrap_err().files_read(), expected);
}

#[test]
fn text_reads_from_a_project_only_if_it_is_given_one() {
    let folder = Folder::with(&[("Assets/Tint.cginc", TINT)]);
    let text = including("Tint.cginc");
    assert!(Converter::new().convert_text(folder.join("Assets/A.shader"), &text).is_err());
    Converter::new().project(folder.path()).convert_text("Assets/A.shader", &text).unwrap();
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_in_circles() {
    let shader = unlit("", "return 1;");
    let folder = Folder::with(&[("in/sub/A.shader", &shader), ("elsewhere/B.shader", &shader)]);
    for (target, link) in [
        ("..", "in/sub/up"),
        ("../..", "in/sub/top"),
        ("sub", "in/again"),
        ("nowhere", "in/dangling"),
        ("own", "in/own"),
        ("../elsewhere", "in/linked"),
        (".", "elsewhere/round"),
    ] {
        std::os::unix::fs::symlink(target, folder.join(link)).unwrap();
    }
    folder.run(&["in", "-o", "out"]).exits(0);
    let mut files = folder.list("out");
    files.retain(|name| name.ends_with(".wgsl"));
    assert_eq!(files, ["linked/b.wgsl", "sub/a.wgsl"]);
}

#[test]
fn an_include_may_name_the_functions_of_a_program_that_names_none() {
    let pragmas = "#pragma vertex vert_img\n#pragma fragment frag\n";
    let shader = unlit("", "return 0.375;").replace(pragmas, "#include \"Stages.cginc\"\n");
    let folder = Folder::with(&[("A.shader", &shader), ("Stages.cginc", pragmas)]);
    assert!(wgsl(&Converter::new(), &folder, "A.shader").contains("0.375"));
}
