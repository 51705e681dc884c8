//! What is rewritten to suit WGSL still draws what Direct3D would.

use crate::support::{assert_formula, assert_near, convert, draw_converted, flat, probe, unlit};

/// Draws a body in which `x` is the pixel's column, and `is_odd` tells neighbours apart.
fn assert_by_column(declarations: &str, body: &str, formula: impl Fn(f32, bool) -> f32) {
    let body =
        format!("float x = floor(i.uv.x * 8); bool is_odd = x % 2; float c = 0; {body} return c;");
    let conversion = convert("Test.shader", &unlit("", "", declarations, &body));
    assert!(!conversion.compiled.modules[0].contains("diagnostic"));
    let picture = draw_converted(&conversion, &flat());
    assert_formula(&picture, |u, _| {
        let x = (u * 8.0).floor();
        [formula(x, x % 2.0 == 1.0); 4]
    });
}

/// The difference between the squares of the two columns of a pixel's pair.
fn slope_of_square(x: f32) -> f32 {
    (x / 2.0).floor() * 4.0 + 1.0
}

#[test]
fn a_derivative_under_a_branch_sees_its_neighbour_take_the_branch() {
    let body = "if (is_odd) { x *= x; c = 100; c += ddx_fine(x); } else c = x - ddx_fine(3 * x);";
    assert_by_column(
        "",
        body,
        |x, is_odd| if is_odd { 100.0 + slope_of_square(x) } else { x - 3.0 },
    );
}

#[test]
fn a_derivative_after_a_return_sees_its_neighbour_go_on() {
    let function = "float f(float x, bool leaves, out float stage) {
        stage = 100;
        if (leaves) return x;
        stage = 200;
        x *= x;
        return ddx_fine(x);
    }";
    let formula = |x, is_odd| if is_odd { 100.0 + x } else { 200.0 + slope_of_square(x) };
    assert_by_column(function, "float stage; c = f(x, is_odd, stage); c += stage;", formula);
}

#[test]
fn a_derivative_after_a_loop_that_returns_has_the_loops_result() {
    let function = "float f(float x, bool leaves) {
        for (int i = 0; i < 3; i++) {
            for (int j = 0; j < 2; j++) {
                x *= 2;
                if (leaves && i + j == 3) return -x;
            }
        }
        return ddx_fine(x);
    }";
    assert_by_column(
        function,
        "c = f(x, is_odd);",
        |x, is_odd| if is_odd { -64.0 * x } else { 64.0 },
    );
}

#[test]
fn loops_and_calls_that_hold_derivatives_move_whole() {
    let function = "void add(inout float sum, float x) { sum += ddx_fine(x); }";
    let body = "c = 1;
        if (is_odd) { for (int k = 1; k < 4; k++) add(c, k * x); c *= 2; add(c, x * x); }
        for (int n = 0; n < 2; n++) { if (is_odd == n) continue; c += ddx_fine(x) * 100 * (n + 1); }";
    let formula = |x, is_odd| if is_odd { 114.0 + slope_of_square(x) } else { 201.0 };
    assert_by_column(function, body, formula);
}

#[test]
fn a_discard_before_a_moved_derivative_stays_in_its_branch() {
    let body = "c = 5; if (is_odd) { if (x > 4) { x = 0; discard; } c = ddx_fine(x); }";
    let formula = |x, is_odd| match (is_odd, x > 4.0) {
        (false, _) => 5.0,
        (true, false) => 1.0,
        (true, true) => 0.0,
    };
    assert_by_column("", body, formula);
}

#[test]
fn constants_that_wgsl_refuses_have_their_value_on_a_gpu() {
    let hlsl = "static const float FAR = 1.0 / 0.0;
        float4 probe(float4 v) {
            return float4(min(FAR, v.z), max(log(0.0), v.y), (2147483647 + 2) >> 30, (1u - 2u) >> 29);
        }";
    assert_near(probe(hlsl), [2.0, -1.5, -2.0, 7.0]);
}

#[test]
fn a_division_by_a_known_zero_is_infinite() {
    let hlsl = "static const float NONE = 0;
    float4 probe(float4 v) {
        float2 lengths = float2(0, 4);
        float4 result = float4(v.x / 0, v.y / NONE, v.yz / lengths);
        return clamp(result, -2, 2);
    }";
    assert_near(probe(hlsl), [2.0, -2.0, -2.0, 0.5]);
}

#[test]
fn constants_that_overflow_midway_are_left_to_the_gpu() {
    let hlsl = "float4 probe(float4 v) {
            float huge = normalize(float2(1e38, 0)).x + length(float2(1e30, 1e30));
            float tiny = normalize(float2(1e-30, 0)).x + determinant(float2x2(1e30, 1e30, 1e30, 1e30));
            return v.z > 100 ? huge + tiny : float4(length(float2(3e10, 4e10)) / 1e10, 0, 0, 0);
        }";
    assert_near(probe(hlsl), [5.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_condition_that_its_left_side_decides_is_a_constant() {
    let body = "int column = x;
        if (x < 0) return column % (false && is_odd) + column / !(true || is_odd);
        c = dot(float4(false && is_odd, true || is_odd, true && is_odd, false || is_odd), float4(1, 2, 4, 8));";
    assert_by_column("", body, |_, is_odd| if is_odd { 14.0 } else { 2.0 });
}

#[test]
fn statics_start_in_order_from_uniforms() {
    let hlsl = "static float first = _ProbeInput.z * 2;
        float next() { return ++first; }
        static const float SECOND = next() * 10, THIRD = SECOND + first;
        float4 probe(float4 v) { return float4(THIRD, SECOND, first, next()); }";
    assert_near(probe(hlsl), [55.0, 50.0, 5.0, 6.0]);
}

#[test]
fn long_tables_keep_their_elements() {
    let elements: Vec<String> = (0..2500).map(|index| (index % 1000).to_string()).collect();
    let hlsl = format!(
        "static const int TABLE[] = {{ {} }};
        float4 probe(float4 v) {{
            int two = 2;
            return float4(TABLE[two], TABLE[1021 + two], TABLE[512 * two], TABLE[2499]);
        }}",
        elements.join(", ")
    );
    assert_near(probe(&hlsl), [2.0, 23.0, 24.0, 499.0]);
}

#[test]
fn smoothstep_takes_reversed_and_equal_edges() {
    let hlsl = "float4 probe(float4 v) {
        return float4(smoothstep(1, 0, v.x), smoothstep(v.z, v.z, v.yzw));
    }";
    assert_near(probe(hlsl), [0.84375, 0.0, 0.0, 1.0]);
}

#[test]
fn slips_that_random_programs_found() {
    let hlsl = "void untouched(inout int whole) {}
        float4 probe(float4 v) {
            uint wrapped = sign(v.y);
            float rounded = v.w;
            untouched(rounded);
            float2x2 m = 0;
            m._12_21[(int)v.z - 1] = 7;
            float3x2 product = mul(float3x3(v.xyz, v.xyz, v.zzz), float3x2(v.xy, v.xy, v.zz));
            return float4(wrapped >> 28, rounded, m._21, product._31);
        }";
    assert_near(probe(hlsl), [15.0, 3.0, 7.0, 5.0]);
}
