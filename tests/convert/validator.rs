//! That the other tests' use of Tint can fail.

use crate::tint;

#[test]
fn tint_refuses_a_texture_read_under_a_per_pixel_branch() {
    let module = |condition| {
        format!(
            "@group(0) @binding(0) var image: texture_2d<f32>;
            @group(0) @binding(1) var filtering: sampler;
            @fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {{
                if {condition} {{ return textureSample(image, filtering, uv); }}
                return vec4f();
            }}"
        )
    };
    tint::assert_valid([module("true")]);
    assert!(tint::errors(&module("uv.x > 0.5")).contains("uniform control flow"));
}
