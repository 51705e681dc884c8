//! What the drawing tests share: shader text in, floating-point pixels out.

use std::{
    path::{Path, PathBuf},
    sync::LazyLock,
};

pub use shaderlab2wgsl::render::{Gpu, Picture, Setup};
use shaderlab2wgsl::{
    Conversion, Converter,
    interface::ColorSpace,
    render::Stage,
    runtime::{Material, Shader},
};

/// The one device of all tests.
pub fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::new().unwrap());
    &GPU
}

/// The flat scene at 8×8, in which the pixel that [`probed`] reads has UV (0.1875, 0.6875).
pub fn flat() -> Setup {
    Setup::flat(8, 8)
}

/// Converts text as a file with this name, in gamma space, where colours stay as they are written.
pub fn convert(name: &str, text: &str) -> Conversion {
    convert_in(ColorSpace::Gamma, name, text)
}

/// Converts text as a file with this name.
pub fn convert_in(color_space: ColorSpace, name: &str, text: &str) -> Conversion {
    Converter::new().color_space(color_space).convert_text(name, text).unwrap()
}

/// Draws a converted shader at time zero, after Tint has accepted it.
pub fn draw_converted(conversion: &Conversion, setup: &Setup) -> Picture {
    crate::tint::assert_valid(&conversion.compiled.modules);
    Stage::new(gpu(), conversion, setup).unwrap().draw(0.0).unwrap()
}

/// Draws the text of a `.shader` file in gamma space.
pub fn draw(shader: &str, setup: &Setup) -> Picture {
    draw_converted(&convert("Test.shader", shader), setup)
}

/// Draws a `.shader`, `.shadergraph` or `.mat` file.
pub fn draw_file(path: &Path, color_space: ColorSpace, setup: &Setup) -> Picture {
    let converter = Converter::new().color_space(color_space);
    draw_converted(&setup.convert(&converter, path).unwrap(), setup)
}

/// A material with a converted shader's defaults, after Tint has accepted it.
pub fn material_of(conversion: Conversion) -> Material {
    let compiled = conversion.compiled;
    crate::tint::assert_valid(&compiled.modules);
    Material::new(&Shader::new(compiled.interface, compiled.modules).unwrap())
}

/// The numbers that a target holds.
pub fn read(target: &wgpu::Texture) -> Picture {
    let (size, pixels) = ([target.width(), target.height()], gpu().read(target).unwrap());
    Picture { size, pixels, color_space: ColorSpace::Linear }
}

/// The pixel at column 1 and row 2.
pub fn probed(picture: &Picture) -> [f32; 4] {
    picture.pixel(1, 2).unwrap()
}

/// What a function `float4 probe(float4 v)` returns for the uniform v = (0.25, -1.5, 2, 3.75).
pub fn probe(hlsl: &str) -> [f32; 4] {
    let shader = format!(
        "Shader \"Probe\" {{
Properties {{ _ProbeInput (\"Input\", Vector) = (0.25, -1.5, 2.0, 3.75) }}
SubShader {{ Pass {{
CGPROGRAM
#pragma vertex ProbeVertex
#pragma fragment ProbeFragment
#pragma target 5.0
float4 _ProbeInput;
float4 ProbeVertex(float4 vertex : POSITION) : SV_POSITION {{ return UnityObjectToClipPos(vertex); }}
{hlsl}
float4 ProbeFragment() : SV_Target {{ return probe(_ProbeInput); }}
ENDCG
}} }} }}"
    );
    probed(&draw(&shader, &flat()))
}

/// A one-pass shader with these properties, state and declarations, whose
/// `float4 frag(v2f_img i)` has this body.
pub fn unlit(properties: &str, state: &str, declarations: &str, body: &str) -> String {
    format!(
        "Shader \"Test\" {{ Properties {{ {properties} }} SubShader {{ Pass {{ {state}
CGPROGRAM
#pragma vertex vert_img
#pragma fragment frag
#include \"UnityCG.cginc\"
{declarations}
float4 frag(v2f_img i) : SV_Target {{ {body} }}
ENDCG
}} }} }}"
    )
}

/// A file in the `samples` folder.
pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("samples").join(name)
}

/// Whether two pixels agree as closely as half floats, the coarsest target, can tell.
pub fn near(found: [f32; 4], expected: [f32; 4]) -> bool {
    (0..4).all(|i| (found[i] - expected[i]).abs() <= 0.002 * expected[i].abs() + 0.002)
}

#[track_caller]
pub fn assert_near(found: [f32; 4], expected: [f32; 4]) {
    assert!(near(found, expected), "drew {found:?}, expected {expected:?}");
}

/// Compares every pixel of a flat picture with a formula of its UV, which starts at the bottom left.
#[track_caller]
pub fn assert_formula(picture: &Picture, formula: impl Fn(f32, f32) -> [f32; 4]) {
    assert_formula_within(0.0, picture, formula);
}

/// As [`assert_formula`], but each channel may also be off by `tolerance`.
#[track_caller]
pub fn assert_formula_within(
    tolerance: f32,
    picture: &Picture,
    formula: impl Fn(f32, f32) -> [f32; 4],
) {
    let [width, height] = picture.size;
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let (u, v) = ((x as f32 + 0.5) / width as f32, 1.0 - (y as f32 + 0.5) / height as f32);
        let (found, expected) = (picture.pixel(x, y).unwrap(), formula(u, v));
        let tolerated = (0..4).all(|i| (found[i] - expected[i]).abs() <= tolerance);
        assert!(
            tolerated || near(found, expected),
            "at {x},{y}: drew {found:?}, expected {expected:?}"
        );
    }
}
