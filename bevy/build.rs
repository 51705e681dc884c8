//! Converts the samples and the shaders that the tests draw, and collects the guide's code.

use std::{env, error::Error, fs, path::Path};

use shaderlab2wgsl::{Converter, Target, interface::ColorSpace};

const GUIDE: &str = "../docs/bevy.md";

fn main() -> Result<(), Box<dyn Error>> {
    let converter = Converter::new().target(Target::Bevy);
    converter.build(["../samples"])?;
    converter.build(["tests/shaders"])?;
    converter.color_space(ColorSpace::Gamma).build(["tests/gamma"])?;

    println!("cargo::rerun-if-changed={GUIDE}");
    let guide = fs::read_to_string(GUIDE)?;
    let blocks = guide.split("```rust").skip(1).filter_map(|rest| rest.split("```").next());
    let code =
        blocks.collect::<String>().replace("mod effects;", "use shaderlab2wgsl_bevy::effects;");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("guide.rs"), code)?)
}
