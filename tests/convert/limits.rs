//! Input past a limit of `docs/limits.md` gets a short refusal that names the file.

use std::fs::File;

use crate::support::{Folder, convert, unlit};

/// Runs the program, so that a stack overflow fails one test, and expects a clean refusal.
#[track_caller]
fn assert_refused(folder: &Folder, cause: &str) {
    let run = folder.run(&["Big.shader", "-o", "out"]).exits(1);
    assert!(run.err.contains("Big.shader") && run.err.contains(cause), "{}", run.err);
    assert!(run.err.len() < 8_000, "{}", run.err);
    assert!(!folder.join("out").exists());
}

#[track_caller]
fn assert_program_refused(declarations: &str, body: &str, cause: &str) {
    assert_refused(&Folder::with(&[("Big.shader", &unlit(declarations, body))]), cause);
}

fn nested(open: &str, middle: &str, close: &str, depth: usize) -> String {
    format!("{}{middle}{}", open.repeat(depth), close.repeat(depth))
}

/// `first`, then a line for each number from 1 to `last`.
fn chain(first: &str, last: usize, line: impl Fn(usize, usize) -> String) -> String {
    (1..=last).fold(first.to_owned(), |text, index| text + "\n" + &line(index, index - 1))
}

#[test]
fn binary_and_huge_files() {
    let folder = Folder::with(&[("Big.shader", "Shader\0\0\u{1}")]);
    assert_refused(&folder, "it is a binary file");
    File::create(folder.join("Big.shader")).unwrap().set_len((32 << 20) + 1).unwrap();
    assert_refused(&folder, "larger than the limit of 32 MiB");
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let whole = include_str!("../../samples/Fog2D.shader").trim_end();
    for length in (0..whole.len()).step_by(7) {
        let result = shaderlab2wgsl::Converter::new().convert_text("Cut.shader", &whole[..length]);
        assert!(result.is_err_and(|error| error.render().contains("Cut.shader")), "{length}");
    }
}

#[test]
fn shaderlab_blocks() {
    let deep = |categories| {
        let inside = nested("Category {", "SubShader { Pass {} }", "}", categories);
        format!("Shader \"A\" {{ {inside} }}")
    };
    convert(&deep(13));
    for categories in [14, 16, 100_000] {
        assert_refused(&Folder::with(&[("Big.shader", &deep(categories))]), "more than 16 deep");
    }
    let many = format!("Shader \"A\" {{ SubShader {{ {} }} }}", "Pass {}".repeat(1025));
    assert_refused(&Folder::with(&[("Big.shader", &many)]), "1024");
}

#[test]
fn a_shader_that_uses_its_own_pass() {
    let shader = "Shader \"A\" { SubShader { UsePass \"A/MAIN\" } }";
    assert_refused(&Folder::with(&[("Big.shader", shader)]), "UsePass");
}

#[test]
fn an_include_that_includes_itself() {
    let include = "#include \"Own.cginc\"\n";
    let folder = Folder::with(&[("Big.shader", &unlit(include, "")), ("Own.cginc", include)]);
    assert_refused(&folder, "includes nest more than 64 deep");
}

#[test]
fn includes_and_macros_that_double_at_each_step() {
    let macros = chain("#define M0 +1", 40, |own, last| format!("#define M{own} M{last} M{last}"));
    assert_program_refused(&macros, "return M40;", "more than 4000000 tokens");

    let folder =
        Folder::with(&[("Big.shader", &unlit("#include \"40.cginc\"", "")), ("0.cginc", "")]);
    for own in 1..=40 {
        folder
            .write(&format!("{own}.cginc"), format!("#include \"{}.cginc\"\n", own - 1).repeat(2));
    }
    assert_refused(&folder, "more than 4000000 tokens");
}

#[test]
fn a_token_that_doubles_at_each_step() {
    let macros = "#define JOIN(x) x##x\n#define TWICE(x) JOIN(x)";
    assert_program_refused(
        macros,
        &format!("return {};", nested("TWICE(", "a", ")", 60)),
        "more than",
    );
}

#[test]
fn nested_macro_calls() {
    let body = format!("return {};", nested("SAME(", "1", ")", 300));
    assert_program_refused("#define SAME(x) x", &body, "macro calls nest more than 200 deep");
}

#[test]
fn nested_brackets() {
    let cause = "brackets nest more than 256 deep";
    assert_program_refused("", &format!("return {};", nested("(", "1", ")", 100_000)), cause);
    assert_program_refused("", &nested("{", "return 1;", "}", 100_000), cause);
    assert_program_refused(&format!("#if {}\n#endif", nested("(", "1", ")", 100_000)), "", "#if");
    convert(&unlit("", &format!("return {};", nested("(", "i.uv.x", ")", 250))));
}

#[test]
fn long_chains_of_operators() {
    for link in ["i.uv.x + ", "- ", "(float)", "i.uv.x > 0 ? 1 : ", "i.uv.x = "] {
        let body = format!("return {}i.uv.y;", link.repeat(100_000));
        assert_program_refused("", &body, "more than");
    }
    assert_program_refused("", &format!("return i.uv{};", ".x".repeat(100_000)), "more than");
    for link in ["i.uv.x + ", "i.uv.x * 2 - ", "i.uv.x > 0 ? 1 : "] {
        convert(&unlit("", &format!("return {}i.uv.y;", link.repeat(500))));
    }
}

#[test]
fn nested_statements() {
    let branches = |depth| "if (i.uv.x > 0) ".repeat(depth) + "return 1;\nreturn 0;";
    assert_program_refused("", &branches(100_000), "more than 10000 branches");
    assert_program_refused("", &branches(9_000), "nest");
    assert_program_refused("", &branches(70), "nest");
    convert(&unlit("", &branches(55)));
}

#[test]
fn long_chains_of_calls() {
    let functions = |count| {
        chain("float f0(float x) { return x; }", count, |own, last| {
            format!("float f{own}(float x) {{ return f{last}(x) + 1; }}")
        })
    };
    assert_program_refused(&functions(5_000), "return f5000(i.uv.x);", "more than 256 deep");
    convert(&unlit(&functions(200), "return f200(i.uv.x);"));
}

#[test]
fn calls_at_the_bottom_of_long_expressions() {
    let functions = chain("float f0(float x) { return x; }", 40, |own, last| {
        format!("float f{own}(float x) {{ return f{last}(x){}; }}", " + x".repeat(3_500))
    });
    let folder = Folder::with(&[("Big.shader", &unlit(&functions, "return f40(i.uv.x);"))]);
    folder.run(&["check", "Big.shader"]).exits(0);
}

#[test]
fn recursion() {
    let functions = "float odd(float x);
        float even(float x) { return x > 0 ? odd(x - 1) : 1; }
        float odd(float x) { return x > 0 ? even(x - 1) : 0; }";
    assert_program_refused(functions, "return even(i.uv.x);", "recurs");
    assert_program_refused("struct List { List next; };", "List list; return 1;", "List");
}

#[test]
fn large_arrays_and_structs() {
    let cause = "fewer than 65536 numbers";
    assert_program_refused("", "float a[2000000000]; return a[0];", cause);
    assert_program_refused("", "float a[65535][65535][65535]; return a[0][0][0];", cause);
    let structs = chain("struct S0 { float a; };", 40, |own, last| {
        format!("struct S{own} {{ S{last} a, b; }};")
    });
    assert_program_refused(&structs, "S40 s = (S40)0; return 1;", cause);
    assert_program_refused("float4 _Many[5000];", "return _Many[i.uv.x];", "65536");
}

#[test]
fn keywords_in_any_number_cost_one_variant() {
    let keywords = chain("", 100, |own, _| format!("#pragma shader_feature K{own}"));
    let body = chain("float sum = i.uv.x;", 100, |own, _| format!("#if K{own}\nsum++;\n#endif"));
    assert_eq!(convert(&unlit(&keywords, &(body + "\nreturn sum;"))).compiled.modules.len(), 1);
}

#[test]
fn cases_that_all_fall_through() {
    let cases =
        chain("switch ((int)i.uv.x) {", 1000, |index, _| format!("case {index}: i.uv.y++;"));
    assert_program_refused("", &(cases + "} return i.uv.y;"), "200000 statements");
}
