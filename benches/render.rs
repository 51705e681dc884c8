//! How long `render` takes, and the work between saving a shader and `preview` showing it.

#[expect(dead_code, reason = "memory is measured for conversion only")]
#[path = "convert/measure.rs"]
mod measure;

use std::{
    cell::{Cell, RefCell},
    fs,
    path::Path,
    process::{Command, Stdio},
    time::{SystemTime, UNIX_EPOCH},
};

use shaderlab2wgsl::{
    Converter,
    render::{Gpu, Setup, Stage},
};

const SAMPLE: &str = include_str!("../samples/BurningEdges.shader");

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let (seen, unseen) = (folder.path().join("Seen.shader"), folder.path().join("Unseen.shader"));
    fs::write(&seen, SAMPLE).unwrap();
    // Drivers keep compiled shaders on disk, so an edit must differ from those of earlier runs too.
    let edits =
        Cell::new(SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() % 9_000 * 100);
    let edited = || {
        let statement = format!("clip(margin + {}e-8);", edits.replace(edits.get() + 1));
        assert!(SAMPLE.contains("clip(margin);"));
        fs::write(&unseen, SAMPLE.replace("clip(margin);", &statement)).unwrap();
        &unseen
    };

    let (gpu, setup) = (Gpu::new().unwrap(), Setup::default());
    let load = |path: &Path| {
        Stage::new(&gpu, &setup.convert(&Converter::new(), path).unwrap(), &setup).unwrap()
    };
    let stage = RefCell::new(load(&seen));
    let show = || drop(stage.borrow_mut().draw(0.0).unwrap().image());

    let rows: [(_, &dyn Fn()); 6] = [
        ("render, flat at 8x8", &|| render(&seen, &["--scene", "flat", "--size", "8x8"])),
        ("render, studio at 64x64", &|| render(&seen, &["--size", "64x64"])),
        ("render, studio at 512x512", &|| render(&seen, &[])),
        ("the same after an edit", &|| render(edited(), &[])),
        ("preview, reload after an edit", &|| {
            stage.replace(load(edited()));
            show();
        }),
        ("preview, one frame", &show),
    ];
    println!("BurningEdges.shader:");
    for ((what, _), time) in rows.iter().zip(measure::milliseconds(rows.map(|(_, work)| work))) {
        println!("  {what:<32}{time:5.0} ms");
    }
}

fn render(shader: &Path, options: &[&str]) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_shaderlab2wgsl"));
    program.arg("render").arg(shader).args(options).arg("-o").arg(shader.with_extension("png"));
    assert!(program.stdout(Stdio::null()).status().unwrap().success());
}
