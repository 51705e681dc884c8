//! HLSL that Unity refuses too, or that WGSL cannot express, and what the user is told.

use crate::support::{refusal, unlit};

/// Each case's messages, which show the line at fault.
fn messages(cases: &[(&str, &str)]) -> String {
    cases
        .iter()
        .map(|(declarations, body)| refusal(&unlit(declarations, body)))
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn slips() {
    insta::assert_snapshot!(messages(&[
        ("", "float a = 1\nreturn a;"),
        ("float unused() { return 1 +; }", "return 1;"),
        ("float4 _Color;", "flaot a = saturat(1);\nreturn _color + i.vu.x;"),
        ("", "float4 wide = i.uv;\nreturn float4(i.uv, 1);"),
        ("", "return lerp(1, 2);"),
        ("float f(float3 p) { return p.x; }", "return f(i.uv);"),
        ("static const float K = 1;", "K = 2;\nreturn K;"),
        ("Texture2D _Tex;", "return tex2D(_Tex, i.uv);"),
        ("float f(float x) { return f(x); }", "return f(1);"),
        ("float f(float x) { x = 1; }", "return f(1);"),
        ("#pragma fragment farg", "return 1;"),
        ("#if 1", "return 1;"),
    ]));
}

#[test]
fn what_wgsl_lacks() {
    insta::assert_snapshot!(messages(&[
        ("#pragma geometry geom", "return 1;"),
        ("#pragma hull hull", "return 1;"),
        ("RWTexture2D<float4> _Out;", "_Out[uint2(0, 0)] = 1;\nreturn 1;"),
        ("sampler2D _A, _B;", "return tex2D(i.uv.x > 0.5 ? _A : _B, i.uv);"),
        ("float4 _Many[5000];", "return _Many[i.uv.x];"),
    ]));
}
