//! Embeds the HLSL library, and sets how the program is linked.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    if env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        // Relocating the tables of wgpu and the window would take a fifth of a conversion's time.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // With the unwinder linked in, there is one shared library less to load.
        println!(
            "cargo::rustc-link-arg-bins=-Wl,--push-state,--whole-archive,-lgcc_eh,--pop-state"
        );
    }
    embed_library()
}

/// Lists the files under `src/library`, so that adding one is all it takes to embed it.
fn embed_library() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/library");
    let mut names = Vec::new();
    list(Path::new("src/library"), "", &mut names)?;
    names.sort();
    let entries: String = names
        .iter()
        .map(|name| {
            format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/src/library/\", {name:?}))),")
        })
        .collect();
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&folder).join("library.rs"), format!("&[{entries}]"))
}

fn list(folder: &Path, prefix: &str, names: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            list(&entry.path(), &format!("{name}/"), names)?;
        } else if !name.ends_with(".rs") {
            names.push(name);
        }
    }
    Ok(())
}
