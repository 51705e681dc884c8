//! What passes from the mesh to the vertex function, and from there to the fragment function.

use crate::support::*;

/// Gives the WGSL that drew it.
#[track_caller]
fn assert_draws(code: &str, expected: [f32; 4]) -> String {
    let shader = format!(
        "Shader \"Test\" {{ SubShader {{ Pass {{ Cull Off CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        {code}
        ENDCG }} }} }}"
    );
    let mut conversion = convert("Test.shader", &shader);
    assert_near(probed(&draw_converted(&conversion, &flat())), expected);
    conversion.compiled.modules.remove(0)
}

const PLAIN_VERTEX: &str = "void vert(inout float4 p : POSITION, inout float2 uv : TEXCOORD0) { p = UnityObjectToClipPos(p); }";

#[test]
fn stages_link_by_semantic_not_by_name_or_order() {
    assert_draws(
        "struct Out { float2 a : TEXCOORD1; float4 p : SV_Position; float3 b : texcoord; };
        Out vert(float4 p : POSITION) { Out o = { 1, 2, UnityObjectToClipPos(p), 3, 4, 5 }; return o; }
        float4 frag(float2 a : TEXCOORD0, float2 b : TEXCOORD1) : COLOR { return float4(a, b); }",
        [3.0, 4.0, 1.0, 2.0],
    );
}

#[test]
fn matrices_arrays_integers_and_nested_structs_are_varyings() {
    assert_draws(
        "struct Inner { int n : INDEX; bool on : FLAG; };
        struct V { float4 p : SV_POSITION; float2x3 m : TEXCOORD0; float list[2] : TEXCOORD3; Inner inner; };
        V vert(float4 p : POSITION) { V o = { UnityObjectToClipPos(p), 1, 2, 3, 4, 5, 6, 7, 8, -9, true }; return o; }
        float4 frag(V i) : SV_Target { return float4(i.m[1][2], i.list[1], i.inner.n, i.inner.on); }",
        [6.0, 8.0, -9.0, 1.0],
    );
}

#[test]
fn the_authors_struct_is_the_varyings_only_where_it_passes_unchanged() {
    let shared = "struct Vertex { float2 uv : TEXCOORD0; int n : INDEX; float4 p : SV_POSITION; half2 k : TEXCOORD1; };
        struct Swapped { float2 uv : TEXCOORD1; int n : INDEX; float4 p : SV_POSITION; half2 k : TEXCOORD0; };
        static float calls = _ScreenParams.x;
        void vert(float4 p : POSITION, float2 uv : TEXCOORD0, out Vertex o) {
            o.uv = uv; o.n = -9; o.p = UnityObjectToClipPos(p); o.k = float2(5, 6);
        }";
    let (u, v) = (0.1875, 0.6875);
    let cases = [
        ("Vertex i", "float4(i.uv, i.n, i.k.y)", [u, v, -9.0, 6.0], true),
        ("Vertex i", "float4(i.uv, ++i.n, i.k.y + ++calls)", [u, v, -8.0, 15.0], true),
        ("Vertex i", "float4(i.uv, i.n, i.k.y + i.p.x)", [u, v, -9.0, 7.5], false),
        ("Vertex i", "float4(i.uv, i.k)", [u, v, 5.0, 6.0], false),
        ("Swapped i", "float4(i.uv, i.n, i.k.y)", [5.0, 6.0, -9.0, v], false),
        ("Vertex i, float4 p : VPOS", "float4(i.uv, i.n, i.k.y + p.x)", [u, v, -9.0, 7.5], false),
    ];
    for (parameters, color, expected, is_shared) in cases {
        let code = format!("{shared} float4 frag({parameters}) : SV_Target {{ return {color}; }}");
        let wgsl = assert_draws(&code, expected);
        assert_eq!(!wgsl.contains("struct Varyings"), is_shared, "{wgsl}");
    }
}

#[test]
fn an_input_returned_whole_keeps_the_fields_that_nothing_names() {
    assert_draws(
        "struct V { float4 p : POSITION; float2 uv : TEXCOORD0; float3 n : NORMAL; };
        V vert(V v) { v.p = UnityObjectToClipPos(v.p); return v; }
        float4 frag(float2 uv : TEXCOORD0, float3 n : NORMAL) : SV_Target { return float4(uv, n.z, 1); }",
        [0.1875, 0.6875, -1.0, 1.0],
    );
}

#[test]
fn pixels_are_counted_from_the_bottom() {
    let frag = "float4 frag(float4 p : SV_POSITION, float2 uv : TEXCOORD0, float face : VFACE) : SV_Target {
        return float4(p.xy, ddy(uv.y) * 8, face);
    }";
    assert_draws(&format!("{PLAIN_VERTEX}{frag}"), [1.5, 5.5, 1.0, 1.0]);
}

#[test]
fn a_short_colour_is_opaque_and_further_outputs_are_dropped() {
    let frag = "void frag(out float3 a : SV_Target0, out float4 b : SV_Target1, out float depth : SV_Depth) { a = 0.5; b = 9; depth = 0.5; }";
    assert_draws(&format!("{PLAIN_VERTEX}{frag}"), [0.5, 0.5, 0.5, 1.0]);
}

#[test]
fn each_stage_has_its_own_statics_and_written_uniforms() {
    assert_draws(
        "static float count = 1; float _Loose;
        float4 vert(float4 p : POSITION, out float2 seen : TEXCOORD0) : SV_POSITION {
            seen = float2(++count, _Loose += 5);
            return UnityObjectToClipPos(p);
        }
        float4 frag(float2 seen : TEXCOORD0, uniform float _Given) : SV_Target { return float4(seen, count, _Loose + _Given); }",
        [2.0, 5.0, 1.0, 0.0],
    );
}

#[test]
fn the_old_transform_ignores_w_as_unitys_upgrade_does() {
    assert_draws(
        "float4 vert(float4 p : POSITION) : SV_POSITION { return mul(UNITY_MATRIX_MVP, float4(p.xyz, 0)); }
        float4 frag() : SV_Target { return 1; }",
        [1.0; 4],
    );
}
