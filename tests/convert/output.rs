//! What reaches the output folder, and what never does.

use std::{fs, process::Command};

use shaderlab2wgsl::Converter;

use crate::support::{Folder, Run, unlit};

const SET: [&str; 3] = ["a.json", "a.rs", "a.wgsl"];

fn grey(value: &str) -> String {
    unlit("", &format!("return {value};"))
}

/// A folder in which `A.shader` has been converted into `out`, and has changed since.
fn converted_once() -> Folder {
    let folder = Folder::with(&[("A.shader", &grey("0.125"))]);
    convert(&folder).exits(0);
    folder.write("A.shader", unlit("float _Level;", "return _Level * 0.375;"));
    folder
}

fn convert(folder: &Folder) -> Run {
    folder.run(&["A.shader", "-o", "out"])
}

fn contents(folder: &Folder, name: &str) -> Vec<(String, String)> {
    let files = folder.list(name).into_iter();
    files.map(|file| (folder.read(&format!("{name}/{file}")), file)).collect()
}

fn bindings(folder: &Folder) -> Vec<String> {
    folder.list("out").into_iter().filter(|name| name.ends_with(".rs")).collect()
}

#[test]
fn files_are_named_after_the_input_and_reported() {
    let folder = Folder::with(&[("Fog2D.shader", &grey("1"))]);
    assert_eq!(
        folder.run(&["Fog2D.shader"]).exits(0).out,
        "wrote fog2d.wgsl\nwrote fog2d.json\nwrote fog2d.rs\n"
    );
    assert_eq!(folder.list("."), ["Fog2D.shader", "fog2d.json", "fog2d.rs", "fog2d.wgsl"]);
    assert!(
        folder
            .run(&["Fog2D.shader"])
            .exits(0)
            .out
            .lines()
            .all(|line| line.starts_with("unchanged "))
    );
}

#[test]
fn our_own_output_is_replaced_even_after_git_and_rustfmt() {
    let folder = converted_once();
    folder.write("rustfmt.toml", "max_width = 60\nhard_tabs = true\n");
    Run::of(Command::new("rustfmt").args(["--edition", "2024"]).arg(folder.join("out/a.rs")))
        .exits(0);
    for (text, name) in contents(&folder, "out") {
        folder.write(&format!("out/{name}"), text.replace('\n', "\r\n"));
    }
    convert(&folder).exits(0);
    assert!(folder.read("out/a.wgsl").contains("0.375"));
}

#[test]
fn an_edit_keeps_the_whole_set_until_forced() {
    let edits: [fn(&str) -> String; 4] = [
        |text| format!("{text}// mine\n"),
        |text| format!("// mine\n{text}"),
        |text| text.replacen('\n', " mine\n", 1),
        |_| String::new(),
    ];
    for name in SET.map(|name| format!("out/{name}")) {
        for edit in edits {
            let folder = converted_once();
            folder.write(&name, edit(&folder.read(&name)));
            let before = contents(&folder, "out");
            assert!(convert(&folder).exits(1).err.contains(&format!("kept {name}")));
            assert_eq!(contents(&folder, "out"), before);
            folder.run(&["A.shader", "-o", "out", "--force"]).exits(0);
            assert!(
                folder.read("out/a.wgsl").contains("0.375") && !folder.read(&name).contains("mine")
            );
        }
    }
}

#[test]
fn a_foreign_file_is_kept() {
    let folder = Folder::with(&[("A.shader", &grey("1"))]);
    folder.write("out/a.rs", b"\xff");
    assert!(
        convert(&folder)
            .exits(1)
            .err
            .contains("kept out/a.rs, which was not written by shaderlab2wgsl")
    );
    assert_eq!(folder.list("out"), ["a.rs"]);
}

#[test]
fn stale_variants_go_but_edits_and_copies_stay() {
    let shader = unlit(
        "#pragma multi_compile X Y Z",
        "#if X\nreturn 1;\n#elif Y\nreturn 2;\n#endif\nreturn 3;",
    );
    let folder = Folder::with(&[("A.shader", &shader)]);
    convert(&folder).exits(0);
    let modules: Vec<_> =
        folder.list("out").into_iter().filter(|name| name.ends_with(".wgsl")).collect();
    assert_eq!(modules.len(), 3);
    let edited = format!("out/{}", modules[0]);
    fs::copy(folder.join(&edited), folder.join("out/a.backup.wgsl")).unwrap();
    folder.write(&edited, folder.read(&edited) + "// mine\n");

    folder.write("A.shader", grey("1"));
    assert_eq!(convert(&folder).exits(0).out.matches("removed ").count(), 2);
    let mut expected = [&SET[..], &["a.backup.wgsl", &modules[0]]].concat();
    expected.sort();
    assert_eq!(folder.list("out"), expected);
}

#[test]
fn a_refused_input_writes_nothing_and_stops_no_other() {
    let folder =
        Folder::with(&[("in/A.shader", &grey("1")), ("in/bad/B.shader", &grey("missing"))]);
    folder.run(&["in/bad/B.shader", "-o", "out"]).exits(1);
    assert!(!folder.join("out").exists());
    assert!(folder.run(&["in", "-o", "out"]).exits(1).out.ends_with("converted 1 of 2 inputs\n"));
    assert_eq!(folder.list("out"), [&SET[..], &["mod.rs"]].concat());
}

#[test]
fn awkward_names_become_distinct_modules() {
    let names = [
        "Water", "Water 2", "water!", "Fx/Fx", "Fx", "type", "mod", "Lib", "NUL_", "com1_", "2D",
        "溶解", "---",
    ];
    let folder = Folder::with(&[]);
    names.iter().for_each(|name| folder.write(&format!("in/{name}.shader"), grey("1")));
    folder.run(&["in", "-o", "out"]).exits(0);
    let expected = "com1_.rs fx/fx.rs fx/mod.rs fx_2.rs lib_.rs mod.rs mod_.rs nul_.rs rong_jie.rs shader.rs \
                    shader_2d.rs type_.rs water.rs water_2.rs water_3.rs";
    assert_eq!(bindings(&folder).join(" "), expected);
    assert!(folder.read("out/water_2.rs").contains("Water 2"));
    insta::assert_snapshot!(folder.read("out/mod.rs") + "\n" + &folder.read("out/fx/mod.rs"));
}

#[test]
fn an_index_is_as_rustfmt_would_order_it() {
    let folder = Folder::with(&[]);
    ["a10", "a2", "a_b", "ab", "a_10", "a_2"]
        .iter()
        .for_each(|name| folder.write(&format!("in/{name}.shader"), grey("1")));
    folder.run(&["in", "-o", "out"]).exits(0);
    let index = fs::File::open(folder.join("out/mod.rs")).unwrap();
    let formatted =
        Run::of(Command::new("rustfmt").args(["--edition", "2024"]).stdin(index)).exits(0).out;
    assert_eq!(formatted, folder.read("out/mod.rs"));
}

#[test]
fn our_index_grows_with_later_runs_and_the_users_is_left_alone() {
    let folder = Folder::with(&[
        ("in/sub/B.shader", &grey("1")),
        ("A.shader", &grey("1")),
        ("out/own.rs", ""),
    ]);
    folder.run(&["in", "-o", "out"]).exits(0);
    convert(&folder).exits(0);
    let index = folder.read("out/mod.rs");
    let modules: Vec<_> = index.lines().filter(|line| line.starts_with("pub")).collect();
    assert_eq!(modules, ["pub mod a;", "pub mod sub;"]);

    folder.write("out/mod.rs", "mod own;");
    folder.run(&["A.shader", "-o", "out", "--force"]).exits(0);
    folder.run(&["in", "-o", "out"]).exits(1);
    assert_eq!(folder.read("out/mod.rs"), "mod own;");
}

#[test]
fn output_depends_on_neither_place_nor_threads_nor_order() {
    let outputs = [("one", "1", ["x", "y"]), ("deeper/two", "4", ["y", "x"])].map(
        |(place, threads, order)| {
            let folder = Folder::with(&[]);
            for (index, name) in ["x/A", "x/a!", "x/B", "y/A"].iter().enumerate() {
                folder.write(
                    &format!("{place}/{name}.shader"),
                    unlit("#include \"../Own.cginc\"", &format!("return own() * {index};")),
                );
            }
            folder.write(&format!("{place}/Own.cginc"), "float own() { return 2; }");
            let [first, second] = order.map(|name| format!("{place}/{name}"));
            Run::of(
                folder.command(&[&first, &second, "-o", "out"]).env("RAYON_NUM_THREADS", threads),
            )
            .exits(0);
            assert_eq!(
                bindings(&folder),
                ["mod.rs", "x/a.rs", "x/a_2.rs", "x/b.rs", "x/mod.rs", "y/a.rs", "y/mod.rs"]
            );
            contents(&folder, "out")
        },
    );
    assert_eq!(outputs[0], outputs[1]);
}

#[test]
fn the_library_writes_the_same_tree_and_gathers_every_error() {
    let folder = Folder::with(&[("in/A.shader", &grey("1"))]);
    folder.run(&["in", "-o", "program"]).exits(0);
    let convert = || Converter::new().convert_into([folder.join("in")], folder.join("library"));
    let summary = convert().unwrap();
    assert_eq!((summary.files.len(), summary.files_read), (4, vec![folder.join("in/A.shader")]));
    assert_eq!(contents(&folder, "library"), contents(&folder, "program"));

    folder.write("in/B.shader", grey("first"));
    folder.write("in/C.shader", grey("second"));
    let error = convert().unwrap_err().render();
    assert!(error.contains("`first`") && error.contains("`second`"), "{error}");
}

#[cfg(unix)]
#[test]
fn links_in_the_output_folder_are_never_written_through() {
    let folder = Folder::with(&[
        ("in/sub/B.shader", &grey("1")),
        ("in/A.shader", &grey("1")),
        ("outside/a.rs", "mine"),
    ]);
    fs::create_dir(folder.join("out")).unwrap();
    std::os::unix::fs::symlink("../outside", folder.join("out/sub")).unwrap();
    std::os::unix::fs::symlink("../outside/a.rs", folder.join("out/a.rs")).unwrap();
    assert!(folder.run(&["in", "-o", "out", "--force"]).exits(1).err.contains("out/sub is a link"));
    assert_eq!(contents(&folder, "outside"), [("mine".to_owned(), "a.rs".to_owned())]);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_files_and_no_draft() {
    let folder = converted_once();
    let before = contents(&folder, "out");
    let mut limited = Command::new("sh");
    limited.args([
        "-c",
        "ulimit -f 1; exec \"$0\" A.shader -o out",
        env!("CARGO_BIN_EXE_shaderlab2wgsl"),
    ]);
    assert!(
        Run::of(limited.current_dir(folder.path())).exits(1).err.contains("cannot write out/a.")
    );
    assert_eq!(contents(&folder, "out"), before);
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_only_whole_sets() {
    let folder = Folder::with(&[]);
    (0..500).for_each(|index| folder.write(&format!("in/S{index}.shader"), grey("1")));
    let mut child =
        folder.command(&["in", "-o", "out"]).stdout(std::process::Stdio::null()).spawn().unwrap();
    while !folder.join("out/s0.rs").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    Run::of(Command::new("sh").args(["-c", &format!("kill {}", child.id())])).exits(0);
    assert_eq!(child.wait().unwrap().code(), None, "the signal did not end it");
    let files = folder.list("out");
    assert!(!files.is_empty());
    for set in files.chunks(3) {
        let stem = set[0].trim_end_matches(".json");
        assert_eq!(set, ["json", "rs", "wgsl"].map(|extension| format!("{stem}.{extension}")));
    }
}
