//! Every way to read a texture finds the texel that Unity would, with rows counted from the bottom.

use image::{Rgb, RgbImage};

use crate::{program::Folder, support::*};

/// Asserts an expression at UV (0.1875, 0.6875), the centre of texel (1, 5) of an 8×8 `_Tex`.
/// `at(texel)` gives a texel's column and row.
#[track_caller]
fn assert_read(declarations: &str, body: &str, expected: [f32; 4]) {
    let folder = Folder::with(&[]);
    let path = folder.join("ramp.png");
    let ramp = RgbImage::from_fn(8, 8, |x, y| Rgb([32 * x as u8, 32 * (7 - y as u8), 0]));
    ramp.save(&path).unwrap();
    let declarations = format!("#define at(texel) ((texel).xy * 255 / 32)\n{declarations}");
    let picture = draw(&unlit("", "", &declarations, body), &flat().set("_Tex", path));
    let found = probed(&picture);
    assert!(
        (0..4).all(|i| (found[i] - expected[i]).abs() < 0.04),
        "drew {found:?}, expected {expected:?}"
    );
}

/// The places of two reads, as `assert_read` gives them.
#[track_caller]
fn assert_places(declarations: &str, first: &str, second: &str, expected: [f32; 4]) {
    assert_read(declarations, &format!("return float4(at({first}), at({second}));"), expected);
}

const CG: &str = "sampler2D _Tex;";
const SEPARATE: &str = "Texture2D _Tex; SamplerState sampler_Tex;";

#[test]
fn cg_reads() {
    assert_places(
        CG,
        "tex2D(_Tex, i.uv)",
        "tex2Dproj(_Tex, float4(i.uv * 3, 9, 3))",
        [1.0, 5.0, 1.0, 5.0],
    );
    // The last mip level is the mean.
    assert_places(
        CG,
        "tex2Dlod(_Tex, float4(i.uv, 0, 3))",
        "tex2Dbias(_Tex, float4(i.uv, 0, 9))",
        [3.5; 4],
    );
    assert_places(
        CG,
        "tex2Dgrad(_Tex, i.uv, 0, 0)",
        "tex2D(_Tex, i.uv, float2(1, 0), float2(0, 1))",
        [1.0, 5.0, 3.5, 3.5],
    );
    assert_places(
        "sampler _Tex;",
        "tex2D(_Tex, i.uv)",
        "tex1D(_Tex, i.uv.x)",
        [1.0, 5.0, 1.0, 3.5],
    );
}

#[test]
fn offsets_go_up() {
    let constant = "_Tex.Sample(sampler_Tex, i.uv, int2(2, 1))";
    let at_the_limit = "_Tex.SampleLevel(sampler_Tex, i.uv + float2(0, 0.125), 0, int2(1, -8))";
    assert_places(SEPARATE, constant, at_the_limit, [3.0, 6.0, 2.0, 6.0]);
}

#[test]
fn loads_count_rows_from_the_bottom_and_give_zero_outside() {
    assert_places(
        SEPARATE,
        "_Tex.Load(int3(2, 6, 0))",
        "_Tex[uint2(i.uv * 8)]",
        [2.0, 6.0, 1.0, 5.0],
    );
    assert_places(
        SEPARATE,
        "_Tex.Load(int3(1, 3, 1))",
        "_Tex.Load(int3(7, 7, 0), int2(1, 0))",
        [2.5, 6.5, 0.0, 0.0],
    );
}

#[test]
fn a_gather_has_direct3ds_order() {
    let gather = |channel| {
        format!("return _Tex.Gather{channel}(sampler_Tex, float2(0.25, 0.75)) * 255 / 32;")
    };
    assert_read(SEPARATE, &gather("Red"), [1.0, 2.0, 2.0, 1.0]);
    assert_read(SEPARATE, &gather("Green"), [6.0, 6.0, 5.0, 5.0]);
}

#[test]
fn a_texture_tells_its_size_and_level() {
    let body = "float width; uint height, levels; _Tex.GetDimensions(1, width, height, levels);
        return float4(width, height, levels, _Tex.CalculateLevelOfDetail(sampler_Tex, i.uv * 4));";
    assert_read(SEPARATE, body, [4.0, 4.0, 4.0, 2.0]);
}

#[test]
fn samplers_are_named_after_their_settings() {
    let declarations =
        "Texture2D _Tex; SamplerState my_point_clamp, sampler_LinearRepeatU_MirrorV;";
    let clamped = "_Tex.SampleLevel(my_point_clamp, float2(2, 0.26), 0)";
    let wrapped = "_Tex.SampleLevel(sampler_LinearRepeatU_MirrorV, i.uv + 1, 0)";
    assert_places(declarations, clamped, wrapped, [7.0, 2.0, 1.0, 2.0]);
}

#[test]
fn textures_travel_through_parameters_structs_and_results() {
    let declarations = "Texture2D _Tex, _Other; SamplerState sampler_Tex;
        struct Image { float2 shift; Texture2D pixels; SamplerState state; };
        Image wrap(Texture2D pixels, SamplerState state) { Image image; image.pixels = pixels; image.state = state; image.shift = 0; return image; }
        void retarget(inout Image image, Texture2D pixels) { image.pixels = pixels; image.shift = 0.125; }
        float4 read(float2 uv, Image image) { return image.pixels.Sample(image.state, uv + image.shift); }";
    let body = "Image image = wrap(_Other, sampler_Tex); retarget(image, _Tex);
        return float4(at(read(i.uv, wrap(_Tex, sampler_Tex))), at(read(i.uv, image)));";
    assert_read(declarations, body, [1.0, 5.0, 2.0, 6.0]);
}

#[test]
fn a_read_under_a_branch_keeps_its_mip_level() {
    let body =
        "if (i.uv.x > 0.125 && i.uv.y < 0.7) return at(tex2D(_Tex, i.uv * 8)).xyxy; return 0;";
    assert_read(CG, body, [3.5; 4]);
}
