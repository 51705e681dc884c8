//! `render` and `check --html`, as a user runs them.

use image::{AnimationDecoder, codecs::gif::GifDecoder};

use crate::{
    program::{Folder, Run},
    support::*,
};

fn folder() -> Folder {
    let body = "\n#ifdef HOT\nreturn 7;\n#endif\nreturn float4(i.uv, _Amount, _Time.y);";
    let shader =
        unlit("_Amount (\"\", Float) = 0", "", "#pragma multi_compile _ HOT\nfloat _Amount;", body);
    Folder::with(&[("A.shader", &shader)])
}

fn render(folder: &Folder, options: &str) -> Run {
    let line = format!("render A.shader --scene flat --size 8x8 {options}");
    folder.run(&line.split_whitespace().collect::<Vec<_>>())
}

#[test]
fn a_probe_prints_four_numbers_and_writes_nothing() {
    let folder = folder();
    assert_eq!(
        render(&folder, "--probe 1,2 --set _Amount=-3 --time 2.5").exits(0).out,
        "0.1875 0.6875 -3 2.5\n"
    );
    assert_eq!(render(&folder, "--probe 0,0 --keyword HOT").exits(0).out, "7 7 7 7\n");
    assert_eq!(folder.list("."), ["A.shader"]);
}

#[test]
fn a_png_is_encoded_only_in_linear_space() {
    let folder = folder();
    let pixel = |name: &str| image::open(folder.join(name)).unwrap().into_rgba8()[(1, 2)].0;
    assert_eq!(render(&folder, "--set _Amount=2 --time 0.5").exits(0).out, "wrote A.render.png\n");
    assert_eq!(pixel("A.render.png"), [120, 216, 255, 128]);
    render(&folder, "--color-space gamma -o new/a.png").exits(0);
    assert_eq!(pixel("new/a.png"), [48, 175, 0, 0]);
}

#[test]
fn an_animation_runs_from_one_value_to_the_other() {
    let folder = folder();
    let options =
        "--color-space gamma --animate _Amount=1..0 --duration 0.3 --fps 10 --probe 1,2 -o a.gif";
    let out = render(&folder, options).exits(0).out;
    let amounts: Vec<_> = out.lines().map(|line| line.split(' ').nth(2).unwrap()).collect();
    assert_eq!(amounts, ["1", "0.5", "0"]);

    let file = std::io::Cursor::new(std::fs::read(folder.join("a.gif")).unwrap());
    let frames = GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
    assert_eq!(frames.len(), 3);
    for (frame, blue) in frames.iter().zip([255, 128, 0]) {
        let found = frame.buffer()[(1, 2)].0;
        assert!(
            found.iter().zip([48, 175, blue, 255]).all(|(a, b)| a.abs_diff(b) <= 20),
            "{found:?}"
        );
        assert_eq!(frame.delay().numer_denom_ms(), (100, 1));
    }
}

#[test]
fn wrong_usage_and_wrong_values_write_nothing() {
    let folder = folder();
    for options in [
        "--probe 8,0",
        "--set _Amount",
        "--set _Amount=1,,2",
        "-o a.jpg",
        "--animate _Amount=0..1 -o a.png",
        "--animate _Amount=0..1,2",
        "--background 1",
    ] {
        render(&folder, options).exits(2);
    }
    folder.run(&["render", "A.shader", "--size", "0x8"]).exits(2);
    for (options, message) in [
        ("--set _amount=1", "did you mean `_Amount`"),
        ("--set _Amount=a.png", "not a texture"),
        ("--mesh a.obj", "a.obj"),
    ] {
        let err = render(&folder, options).exits(1).err;
        assert!(err.contains(message), "{err}");
    }
    assert_eq!(folder.list("."), ["A.shader"]);
}

#[test]
fn with_no_adapter_it_says_what_to_install() {
    let run = Run::of(folder().command(&["render", "A.shader"]).env("WGPU_BACKEND", "webgpu"));
    assert!(run.exits(1).err.contains("mesa-vulkan-drivers"));
}

#[test]
fn the_gallery_has_a_picture_or_a_reason_and_keeps_text_as_text() {
    let folder = folder();
    folder.write("A.shader", folder.read("A.shader").replace("\"Test\"", "\"<b>&{summary}\""));
    folder.write("B.shader", unlit("", "", "", "return <marquee>;"));
    folder.run(&["check", ".", "--html", "site"]).exits(1);

    let page = folder.read("site/index.html");
    assert!(
        page.contains("<h2>&lt;b&gt;&amp;{summary}</h2>")
            && page.contains("1 of 2 inputs can be ported")
    );
    assert!(page.contains("&lt;marquee&gt;") && !page.contains("<marquee>"));
    let [picture] = &folder.list("site/pictures")[..] else { panic!("expected one picture") };
    assert!(page.contains(&format!("src=\"pictures/{picture}\"")));
    assert_eq!(
        image::image_dimensions(folder.join("site/pictures").join(picture)).unwrap(),
        (256, 256)
    );

    folder.run(&["check", "A.shader", "--html", "site"]).exits(0);
    folder.write("site/index.html", "mine");
    folder.run(&["check", "A.shader", "--html", "site"]).exits(1);
    assert_eq!(folder.read("site/index.html"), "mine");
}

#[test]
fn the_studio_names_what_scripts_would_have_set() {
    let shader = unlit("", "", "float _Wind, _Rain;", "return _Wind + _Rain;");
    let folder = Folder::with(&[("A.shader", &shader)]);
    let run = folder.run(&["render", "A.shader", "--size", "8x8", "--set", "_Rain=1"]).exits(0);
    assert!(run.err.ends_with("--set gives it: _Wind\n"), "{}", run.err);
}
