//! How the WGSL reads. Each snapshot shows the HLSL above what it becomes.

use std::path::Path;

use shaderlab2wgsl::Converter;

use crate::support::{convert, validated};

const DIRECTIVE: &str = "diagnostic(off, derivative_uniformity);";

/// The WGSL of a program with a function `float4 frag(float2 uv : TEXCOORD0) : SV_Target`.
fn wgsl(hlsl: &str) -> String {
    let shader = format!(
        "Shader \"Test\" {{ SubShader {{ Pass {{
HLSLPROGRAM
#pragma vertex vert
#pragma fragment frag
float4 vert(float4 position : POSITION, inout float2 uv : TEXCOORD0) : SV_POSITION {{
    return position;
}}
{hlsl}
ENDHLSL
}} }} }}"
    );
    convert(&shader).compiled.modules.remove(0)
}

/// The HLSL, and its WGSL without what every module has.
fn translation(hlsl: &str) -> String {
    const COMMON: [&str; 15] = [
        "struct Frame ",
        "struct Material ",
        "struct Varyings ",
        "struct Vertex ",
        "struct Output ",
        "@group",
        "fn vert(",
        "@vertex",
        "fn mesh_",
        "fn host_position",
        "fn tex2D",
        "fn texture_uv",
        "const point_filtering",
        "fn at_runtime",
        "@fragment",
    ];
    let wgsl = wgsl(hlsl);
    assert!(!wgsl.contains(DIRECTIVE), "{wgsl}");
    let is_own = |part: &&str| {
        let code = part.lines().find(|line| !line.starts_with("//")).unwrap_or_default();
        !COMMON.iter().any(|start| code.starts_with(start))
    };
    let own: Vec<&str> = wgsl.split("\n\n").filter(is_own).collect();
    format!("{}\n\n----------------------------------------\n\n{}", hlsl.trim(), own.join("\n\n"))
}

macro_rules! snapshots {
    ($($name:ident: $hlsl:literal,)*) => {$(
        #[test]
        fn $name() {
            insta::assert_snapshot!(translation($hlsl));
        }
    )*};
}

snapshots! {
    statements_keep_their_form: "
int _Count;
// Keeps a value within a band.
void wrap(inout float value, float band) {
    band *= 2; // both sides
    while (value > band) value -= band;
}
float4 frag(float2 uv : TEXCOORD0) : SV_Target {
    float4 color = 0;
    for (int i = 0; i < _Count; i++) color.r += uv.x;

    /* A counter outlives
       its loop. */
    for (int j = 0; j < 4; j += 2, color.g++) {
        if (uv.y > j) continue;
        color.b = color.b * 2;
    }
    do { wrap(color.a, j); } while (color.a > 1);
    switch (_Count) {
        case 0: case 1: color = 1; break;
        default: discard;
    }
    if (uv.x < 0) return 0; else if (uv.y < 0) color.rg = uv; else color = -color;
    return color;
}",

    parentheses_are_those_that_wgsl_needs: "
int _A, _B, _C;
bool both(bool first, bool second) { return first && second; }
float4 frag(float2 uv : TEXCOORD0) : SV_Target {
    int plain = ((_A * _B) + _C) - (_A - _B) / -(-_C);
    int bits = _A & _B | _C << _A + 1 ^ _B;
    bool logic = _A < _B && _B < _C || _A == _C == (_B > 0);
    bool listed = both(_A < _B, _C > _A);
    return float4(plain, bits, logic, listed) * float4(1e-7, 3.14159265359, 1000000, 3.402823466e+38);
}",

    long_lines_are_wrapped: "
float4 _FirstColorOfTheGradient, _SecondColorOfTheGradient, _ThirdColorOfTheGradient;
static const float WEIGHTS[] = { 0.0093, 0.028002, 0.065984, 0.121703, 0.175713, 0.198596, 0.175713, 0.121703, 0.065984, 0.028002, 0.0093, 0.001 };
float4 blend(float4 firstColorOfTheBlend, float4 secondColorOfTheBlend, float4 thirdColorOfTheBlend) {
    return firstColorOfTheBlend * firstColorOfTheBlend + secondColorOfTheBlend * secondColorOfTheBlend + thirdColorOfTheBlend;
}
float4 frag(float2 uv : TEXCOORD0) : SV_Target {
    return WEIGHTS[uv.x] * blend(_FirstColorOfTheGradient, _SecondColorOfTheGradient, lerp(_FirstColorOfTheGradient, _ThirdColorOfTheGradient, uv.y));
}",

    names_change_only_where_they_must: "
struct Varyings { float2 loop, __self; };
float twice(float x) { return x * 2; }
float2 twice(float2 x) { return x * 2; }
float fract(float x) { return frac(x); }
float4 frag(float2 uv : TEXCOORD0) : SV_Target {
    Varyings filter = { uv, twice(uv) };
    float step = twice(uv.x), mix = lerp(uv.x, uv.y, step), frame = fract(mix), vec4f = 1;
    { float step = frame + 1; frame = step; }
    if (frame > 0) { float inner = 1; frame += inner; } else { float inner = 2; frame -= inner; }
    return float4(filter.loop + filter.__self, step + frame, vec4f);
}",

    constants_that_wgsl_refuses_are_hidden_or_folded: "
static const float HALF_TURN = radians(180), NEVER = 1.0 / 0.0;
float4 _Values[2];
int _Count;
float4 frag(float2 uv : TEXCOORD0) : SV_Target {
    float4 floats = float4(NEVER, sqrt(-1.0), 1e30 * 1e30, lerp(1, 3, 0.5) * HALF_TURN);
    int zero = 0;
    int4 integers = int4(2147483647 + 1, 1u - 2u, _Count / zero, _Count % 0);
    return floats + integers + _Values[2] + normalize(float4(0, 0, 0, 0));
}",

    a_read_under_a_branch_is_hoisted: "
sampler2D _Ramp;
float _Toggle;
float4 frag(float2 uv : TEXCOORD0) : SV_Target {
    float4 color = 1;
    // the same for every pixel
    if (_Toggle > 0) color = tex2D(_Ramp, uv);
    // differs between pixels
    if (uv.x < 0.5) color.rgb *= tex2D(_Ramp, uv.yx).rgb;
    return color;
}",

    what_a_read_depends_on_moves_with_it: "
sampler2D _Ramp;
float4 frag(float2 uv : TEXCOORD0) : SV_Target {
    float4 color = 0;
    if (uv.x < 0.5) {
        uv *= 2;
        color.a = uv.x;
        // a little to the side
        float2 beside = uv;
        beside.x += 0.1;
        clip(uv.y - 0.1);
        for (int i = 0; i < 4; i++) color += tex2D(_Ramp, beside * i);
    }
    return color;
}",

    a_read_moves_above_early_exits: "
sampler2D _Ramp;
float4 march(float2 at) {
    for (int i = 0; i < 64; i++) {
        if (at.x > 1) return 0;
        at += at.yx;
    }
    return tex2D(_Ramp, at);
}
float4 frag(float2 uv : TEXCOORD0) : SV_Target {
    float4 sum = 0;
    for (int i = 0; i < 4; i++) {
        if (uv.x < i) continue;
        sum += tex2D(_Ramp, uv * i);
    }
    if (sum.a > 1) return sum;
    return sum + march(uv);
}",
}

#[test]
fn statics_get_their_value_in_the_stages_that_use_them() {
    let wgsl = wgsl(
        "float _Size;
        static const float AREA = _Size * _Size, VOLUME = AREA * _Size, UNUSED = _Size + 1;
        float4 frag(float2 uv : TEXCOORD0) : SV_Target { return VOLUME; }",
    );
    let (vertex, fragment) = wgsl.split_once("@vertex").unwrap().1.split_once("@fragment").unwrap();
    let start =
        "{\n    AREA = material.size * material.size;\n    VOLUME = AREA * material.size;\n";
    assert!(fragment.contains(start), "{wgsl}");
    assert!(!vertex.contains("AREA") && !wgsl.contains("UNUSED"), "{wgsl}");
}

#[test]
fn the_directive_is_only_for_reads_that_cannot_move() {
    let has_directive = |body: &str| {
        let hlsl = format!(
            "sampler2D _Map; int _Count; static float total;
            float4 read(float2 uv, int count) {{
                float4 sum = 0;
                for (int i = 0; i < count; i++) sum += tex2D(_Map, uv * i);
                return sum;
            }}
            float4 counted(float2 uv) {{ total++; return tex2D(_Map, uv); }}
            float4 frag(float2 uv : TEXCOORD0) : SV_Target {{ {body} return total; }}"
        );
        wgsl(&hlsl).contains(DIRECTIVE)
    };
    assert!(!has_directive("if (uv.x > 0) return read(uv, _Count);"));
    assert!(!has_directive("if (_Count > 0) return counted(uv);"));
    assert!(has_directive("return read(uv, uv.x * 4);"));
    assert!(has_directive("if (uv.x > 0) return counted(uv);"));
    assert!(has_directive(
        "if (uv.x > 0) { while (uv.y < 1) uv.y += uv.x; return tex2D(_Map, uv); }"
    ));
}

#[test]
fn only_long_tables_that_are_looked_up_become_variables() {
    let table = |name: &str, length: usize| {
        format!("static const float {name}[] = {{ {} }};", "1, ".repeat(length))
    };
    let wgsl = wgsl(&format!(
        "{}{}{}
        float4 frag(float2 uv : TEXCOORD0) : SV_Target {{ return A[uv.x] + B[uv.x] + C[3]; }}",
        table("A", 9),
        table("B", 100),
        table("C", 100),
    ));
    for declaration in ["const A = array", "var<private> B = array", "const C = array"] {
        assert!(wgsl.contains(declaration), "{wgsl}");
    }
}

#[test]
fn comments_stay_comments() {
    let wgsl = wgsl(
        "float4 frag(float2 uv : TEXCOORD0) : SV_Target {
            // one\u{85}two\u{2028}three\u{b}four\u{202e}five /* #{SIX}
            /*
            #import seven
            */
            return 1; // eight\u{2029}nine
        }",
    );
    let comments = "    // one two three four five /* # {SIX}\n    // #import seven\n";
    assert!(wgsl.contains(comments) && wgsl.contains("; // eight nine\n"), "{wgsl}");
}

#[test]
fn the_deepest_expressions_are_valid() {
    let sum = "uv.y + ".repeat(1000);
    let nested = format!("{}uv.x{}", "(int2)(bool)sign(-".repeat(100), ")".repeat(100));
    let wgsl = wgsl(&format!(
        "float4 frag(float2 uv : TEXCOORD0) : SV_Target {{ return float4({sum}1, {nested}, 1); }}"
    ));
    assert_eq!(wgsl.split_once("@vertex").unwrap().0.matches("uv.y").count(), 1000);
}

#[test]
fn samples() {
    for name in ["BurningEdges", "Dissolving", "Fog2D"] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("samples/{name}.shader"));
        let source = std::fs::read_to_string(path).unwrap();
        let converted = Converter::new().convert_text(format!("{name}.shader"), &source);
        let modules = validated(converted).compiled.modules;
        assert!(!modules.iter().any(|module| module.contains(DIRECTIVE)));
        let shown = format!("{source}\n----------------------------------------\n\n{}", modules[0]);
        insta::assert_snapshot!(name.to_lowercase(), shown);
    }
}
