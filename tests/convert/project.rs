//! Finding and reading a Unity project's files.

use shaderlab2wgsl::{Converter, interface::ColorSpace};

use crate::support::{Folder, convert, unlit, validated};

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
fn files_as_saved_give_the_same_wgsl() {
    let text = unlit("#define HALF \\\n 0.5", "return HALF;");
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
    };
    let folder = Folder::with(&[]);
    let clean = convert(&text).compiled.modules.concat();
    for (form, bytes) in [
        ("one mark", format!("\u{feff}{text}").into_bytes()),
        ("two marks", format!("\u{feff}\u{feff}{text}").into_bytes()),
        ("CRLF", text.replace('\n', "\r\n").into_bytes()),
        ("CR", text.replace('\n', "\r").into_bytes()),
        ("UTF-16LE", utf16(u16::to_le_bytes)),
        ("UTF-16BE", utf16(u16::to_be_bytes)),
        ("GBK comment", [b"// \xc8\xdc\xbd\xe2\n", text.as_bytes()].concat()),
        ("DOS end mark", format!("{text}\u{1a}").into_bytes()),
    ] {
        folder.write("Test.shader", bytes);
        assert_eq!(wgsl(&Converter::new(), &folder, "Test.shader"), clean, "{form}");
    }
}

#[test]
fn binary_and_huge_files_are_refused_by_name() {
    let folder = Folder::with(&[("Binary.shader", "Shader\0\0\u{1}")]);
    std::fs::File::create(folder.join("Huge.shader")).unwrap().set_len((32 << 20) + 1).unwrap();
    assert!(
        folder.run(&["Binary.shader"]).exits(1).err.contains("Binary.shader: it is a binary file")
    );
    assert!(
        folder
            .run(&["Huge.shader"])
            .exits(1)
            .err
            .contains("Huge.shader: it is larger than the limit of 32 MiB")
    );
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
fn shaders_are_found_by_name_outside_unitys_caches() {
    let base = |value| unlit("", value).replace("\"Test\"", "\"Mine/Base\"");
    let folder = Folder::with(&[
        ("Assets/A.shader", "Shader \"A\" { Fallback \"Mine/Base\" }"),
        ("Library/Base.shader", &base("return 0.125;")),
        ("Temp/Base.shader", &base("return 0.125;")),
        ("Third/Library/Base.shader", &base("return 0.375;")),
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
