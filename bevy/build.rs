//! Converts the samples, and the shaders that the tests draw.

use shaderlab2wgsl::{Converter, Error, Target, interface::ColorSpace};

fn main() -> Result<(), Error> {
    let converter = Converter::new().target(Target::Bevy);
    converter.build(["../samples"])?;
    converter.build(["tests/shaders"])?;
    converter.color_space(ColorSpace::Gamma).build(["tests/gamma"])
}
