//! How errors are shown, whatever they are about.

use shaderlab2wgsl::Converter;

use crate::support::{Folder, refusal, unlit};

#[test]
fn an_error_in_an_include_shows_each_file() {
    let folder = Folder::with(&[
        ("Assets/A.shader", &unlit("#include \"Lib/Own.cginc\"", "return GLOW(2);")),
        ("Assets/Lib/Own.cginc", "float _Power;\n#define GLOW(x) (x * _Powr)\n"),
    ]);
    let messages = folder.run(&["Assets/A.shader"]).exits(1).err;
    assert!(
        messages.contains("Assets/A.shader:8:") && messages.contains("Assets/Lib/Own.cginc:2:"),
        "{messages}"
    );
    insta::assert_snapshot!(messages);
}

#[test]
fn a_long_line_is_cut_around_the_fault() {
    let padding = "/* é */ ".repeat(10_000);
    let error = Converter::new()
        .convert_text("Test.shader", &unlit("", &format!("{padding}return missing;{padding}")))
        .unwrap_err();
    let place = error.messages()[0].place().unwrap();
    assert_eq!((place.path.as_str(), place.line, place.column), ("Test.shader", 8, 80_008));
    insta::assert_snapshot!(error.render());
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let messages = refusal(&unlit("#include \"\u{1b}[2J\u{7}\u{202e}\u{9b}.cginc\"", "return 1;"));
    assert!(messages.contains(".cginc"), "{messages}");
    assert!(!messages.contains(['\u{1b}', '\u{7}', '\u{202e}', '\u{9b}']), "{messages:?}");
}

#[test]
fn the_end_of_a_file_is_shown_at_its_last_word() {
    let error = Converter::new().convert_text("Test.shader", "Shader\n\n\n").unwrap_err();
    assert_eq!(error.messages()[0].place().unwrap().line, 1);
    assert!(refusal("").contains("Test.shader"));
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let body: String =
        (0..200).map(|index| format!("float v{index} = missing{index};\n")).collect();
    let error = Converter::new()
        .convert_text("Test.shader", &unlit("", &(body + "return 1;")))
        .unwrap_err();
    assert!((2..=21).contains(&error.messages().len()), "{}", error.messages().len());
}

#[test]
fn an_error_is_a_miette_diagnostic() {
    let error =
        Converter::new().convert_text("Test.shader", &unlit("", "return missing;")).unwrap_err();
    let mut text = String::new();
    miette::NarratableReportHandler::new().render_report(&mut text, &error).unwrap();
    assert!(text.contains("Test.shader") && text.contains("line 8: return missing;"), "{text}");
}

#[test]
fn a_fault_in_every_variant_is_reported_once() {
    let messages =
        refusal(&unlit("#pragma multi_compile _ A B", "#if A\n;\n#endif\nreturn missing;"));
    assert_eq!(messages.matches("unknown name").count(), 1, "{messages}");
}
