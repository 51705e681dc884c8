//! The short form for `build.rs`.

use std::{env, process::Command};

use crate::support::{Folder, Run, unlit};

/// Set when this test runs itself again, to be a build script with its own environment and output.
const AS_SCRIPT: &str = "SHADERLAB2WGSL_TEST_AS_BUILD_SCRIPT";

#[test]
fn a_build_script_gives_a_tree_to_include() {
    if env::var_os(AS_SCRIPT).is_some() {
        shaderlab2wgsl::build("fx").unwrap();
        return shaderlab2wgsl::build("B.shader").unwrap();
    }
    let folder = Folder::with(&[
        ("fx/fire/A.shader", &unlit("#include \"../../Own.cginc\"", "return own();")),
        ("Own.cginc", "float own() { return 2; }"),
        ("B.shader", &unlit("", "return 1;")),
        ("ProjectSettings/ProjectSettings.asset", "\0"),
        ("out/shaders/deleted.rs", ""),
    ]);
    let mut script = Command::new(env::current_exe().unwrap());
    script.args(["a_build_script_gives_a_tree_to_include", "--nocapture"]).env(AS_SCRIPT, "1");
    let out =
        Run::of(script.env("OUT_DIR", folder.join("out")).current_dir(folder.path())).exits(0).out;
    let watched: Vec<_> = out
        .lines()
        .filter_map(|line| Some(line.split_once("cargo::rerun-if-changed=")?.1))
        .collect();
    for name in ["fx", "Own.cginc", "B.shader", "ProjectSettings.asset"] {
        assert!(watched.iter().any(|path| path.ends_with(name)), "{name} is not in {watched:?}");
    }
    assert!(out.contains("cargo::warning=B.shader: cannot read the colour space"), "{out}");
    assert!(!folder.join("out/shaders/deleted.rs").exists());

    // The bindings themselves are compiled by the drawing tests; here it is the tree around them.
    folder.write("out/shaders/fire/a.rs", "//! A.\npub struct A;");
    folder.write("out/shaders/b.rs", "//! B.\npub struct B;");
    let game = "mod shaders { include!(concat!(env!(\"OUT_DIR\"), \"/shaders/mod.rs\")); }\n\
                pub use shaders::{b::B, fire::a::A};";
    folder.write("game.rs", game);
    let mut rustc = Command::new("rustc");
    rustc.args([
        "--edition=2024",
        "--crate-type=lib",
        "--emit=metadata",
        "-Dwarnings",
        "--out-dir",
    ]);
    Run::of(
        rustc.arg(folder.path()).arg(folder.join("game.rs")).env("OUT_DIR", folder.join("out")),
    )
    .exits(0);
}
