//! Usage, exit statuses and `check`.

use crate::support::{Folder, Run, unlit};

fn assets() -> Folder {
    let scripted = unlit(
        "float4 _Wind; sampler2D _Noise; float4 _Noise_TexelSize; float _Unused;",
        "return tex2D(_Noise, i.uv + _Noise_TexelSize.xy) * _Wind * _Time.y;",
    );
    let with_meta = scripted.replace("} } }", "} Pass { Tags { \"LightMode\" = \"Meta\" } } } }");
    Folder::with(&[
        ("Assets/Grass.shader", &with_meta),
        ("Assets/Typo.shader", &unlit("float _Heat;", "return _Haet;")),
    ])
}

#[test]
fn wrong_usage_exits_with_2() {
    let folder = assets();
    for args in [
        &[][..],
        &["check"],
        &["-o", "out"],
        &["Assets", "--target", "godot"],
        &["Assets", "--color-space", "srgb"],
        &["Assets", "-I", "absent"],
        &["check", "Assets", "--project", "absent"],
        &["check", "Assets", "--force"],
    ] {
        assert_eq!(folder.run(args).exits(2).out, "");
    }
}

#[test]
fn paths_that_hold_no_shader_exit_with_1() {
    let folder = Folder::with(&[("empty/notes.txt", ""), ("Own.cginc", "")]);
    let run = folder.run(&["Absent.shader", "absent", "Own.cginc", "empty"]).exits(1);
    for expected in [
        "cannot read Absent.shader",
        "cannot read absent",
        "convert a shader that includes it",
        "empty holds no",
    ] {
        assert!(run.err.contains(expected), "{}", run.err);
    }
}

#[test]
fn help_has_examples_and_completions_know_the_options() {
    let folder = Folder::with(&[]);
    assert!(folder.run(&["--help"]).exits(0).out.contains("Examples:"));
    let check = folder.run(&["check", "--help"]).exits(0).out;
    assert!(check.contains("Examples:") && check.contains("--color-space"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = folder.run(&["completions", shell]).exits(0).out;
        assert!(script.contains("color-space") && script.contains("format"), "{shell}");
    }
}

#[test]
fn check_reports_without_writing() {
    let folder = assets();
    insta::assert_snapshot!(folder.run(&["check", "Assets"]).exits(1).out);
    folder.run(&["check", "Assets/Grass.shader"]).exits(0);
    assert_eq!(folder.list(".").len(), 2);
}

#[test]
fn check_reports_as_json() {
    let out = assets().run(&["check", "Assets", "--format", "json"]).exits(1).out;
    let report: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert_eq!(report["inputs"][0]["globals"], serde_json::json!(["_Noise", "_Wind"]));
    assert_eq!(report["inputs"][1]["errors"][0]["place"]["line"], 8);
    insta::assert_snapshot!(out);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = assets();
    for args in
        [&["Assets/Grass.shader"][..], &["check", "Assets/Grass.shader"], &["completions", "bash"]]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Run::of(folder.command(args).stdout(writer)).exits(0).err, "");
    }
}

#[test]
fn a_misspelled_keyword_is_a_warning() {
    let shader =
        unlit("#pragma shader_feature _GLOW_ON", "#if _GLOW_ON\nreturn 2;\n#endif\nreturn 1;");
    let folder = Folder::with(&[("A.shader", &shader)]);
    let warnings = |keyword| folder.run(&["A.shader", "--keyword", keyword]).exits(0).err;
    assert!(warnings("GLOW_ON").contains("did you mean `_GLOW_ON`?"));
    assert_eq!(warnings("_GLOW_ON,OF_ANOTHER_SHADER"), "");
}
