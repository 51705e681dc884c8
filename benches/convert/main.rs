//! How long converting takes by each way in, and how that grows with the input.

mod inputs;
mod measure;

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
};

use measure::{milliseconds, peak_megabytes};
use shaderlab2wgsl::Converter;
use tempfile::{TempDir, tempdir};

const SAMPLE: &str = include_str!("../../samples/BurningEdges.shader");

fn main() {
    one_sample();
    a_folder();
    println!("\nTen times the input:");
    growth("functions", 100, |count| text("A.shader", inputs::functions(count), Converter::new()));
    growth("nodes", 100, |count| text("A.shadergraph", inputs::nodes(count), Converter::new()));
    growth("variants", 10, |count| {
        let (shader, keywords) = inputs::variants(count);
        let converter = keywords.iter().fold(Converter::new(), |all, one| all.keywords([one]));
        text("A.shader", shader, converter)
    });
    growth("files", 20, |count| {
        let project = project(count);
        move || convert_into(project.path())
    });
}

fn one_sample() {
    let (alone, crowded) = (project(1), project(5_000));
    let file = "Assets/S0.shader";
    let [library, script, check, program, in_project] = milliseconds([
        &text("A.shader", SAMPLE.to_owned(), Converter::new()),
        &|| convert_into(alone.path()),
        &|| run(alone.path(), &["check", file], 1),
        &|| convert(alone.path(), file, 1),
        &|| convert(crowded.path(), file, 1),
    ]);
    println!("BurningEdges.shader:");
    for (way, time) in [
        ("library, in memory", library),
        ("library, to disk as in build.rs", script),
        ("program, check", check),
        ("program, convert", program),
        ("the same among 5,000 shaders", in_project),
    ] {
        println!("  {way:<32}{time:7.2} ms");
    }
}

fn a_folder() {
    let project = project(100);
    let on = |threads| convert(project.path(), "Assets", threads);
    let [one, two] = milliseconds([&|| on(1), &|| on(2)]);
    println!("\n100 copies: {one:.0} ms on one thread, {two:.0} ms on two, {:.2}x", one / two);
}

fn growth<W: Fn()>(what: &str, count: usize, prepare: impl Fn(usize) -> W) {
    let works: [&dyn Fn(); 2] = [&prepare(count), &prepare(10 * count)];
    print!("  {:<24}", format!("{count} to {} {what}", 10 * count));
    for ([small, large], unit) in [(milliseconds(works), "ms"), (works.map(peak_megabytes), "MB")] {
        print!("{small:9.2} to {large:7.2} {unit}, {:4.1}x", large / small);
    }
    println!();
}

fn text(name: &'static str, text: String, converter: Converter) -> impl Fn() {
    move || drop(converter.convert_text(name, &text).unwrap().files().unwrap())
}

/// A Unity project with this many copies of the sample.
fn project(shaders: usize) -> TempDir {
    let project = tempdir().unwrap();
    fs::create_dir(project.path().join("Assets")).unwrap();
    for index in 0..shaders {
        fs::write(project.path().join(format!("Assets/S{index}.shader")), SAMPLE).unwrap();
    }
    project
}

fn convert_into(project: &Path) {
    Converter::new().convert_into([project], tempdir().unwrap()).unwrap();
}

fn convert(project: &Path, input: &str, threads: usize) {
    run(project, &[input, "-o", tempdir().unwrap().path().to_str().unwrap()], threads);
}

fn run(project: &Path, args: &[&str], threads: usize) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_shaderlab2wgsl"));
    program.args(args).current_dir(project).env("RAYON_NUM_THREADS", threads.to_string());
    assert!(program.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success());
}
