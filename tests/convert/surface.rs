//! The passes, state and messages of surface shaders. What they draw is in the drawing tests.

use shaderlab2wgsl::interface::{Blend, BlendFactor, Interface, Role, VertexAttribute};

use crate::support::{Folder, convert, refusal};

const PLAIN: &str = "struct Input { float2 uv_MainTex; };
sampler2D _MainTex;
void surf(Input IN, inout SurfaceOutput o) { o.Alpha = tex2D(_MainTex, IN.uv_MainTex).a; }";

fn shader(pragma: &str, code: &str) -> String {
    format!(
        "Shader \"Test\" {{ SubShader {{\nCGPROGRAM\n#pragma surface {pragma}\n{code}\nENDCG\n}} }}"
    )
}

fn interface(options: &str, code: &str) -> Interface {
    convert(&shader(&format!("surf Lambert {options}"), code)).compiled.interface
}

/// The names of the resources that a pass's fragment stage reads.
fn resources(interface: &Interface, pass: usize) -> Vec<&str> {
    let program = &interface.programs[interface.passes[pass].variants[0].program];
    program
        .fragment_resources
        .iter()
        .map(|&index| interface.resources[index].name.as_str())
        .collect()
}

#[track_caller]
fn assert_refused(pragma: &str, code: &str, expected: &str) {
    let message = refusal(&shader(pragma, code));
    assert!(message.contains(expected) && message.contains("Test.shader:3:"), "{message}");
}

#[test]
fn options_choose_the_passes() {
    let roles = |options| interface(options, PLAIN).passes.into_iter().map(|pass| pass.role);
    assert!(roles("").eq([Role::ForwardBase, Role::ForwardAdd]));
    assert!(roles("noforwardadd addshadow").eq([Role::ForwardBase, Role::ShadowCaster]));
}

#[test]
fn alpha_options_choose_the_state() {
    use BlendFactor::{One, OneMinusSrcAlpha, SrcAlpha, Zero};
    for (options, base, add, writes_depth, mask) in [
        ("", (One, Zero), One, true, 15),
        ("keepalpha", (One, Zero), One, true, 15),
        ("alphatest:_Cutoff", (One, Zero), One, true, 14),
        ("alpha:fade", (SrcAlpha, OneMinusSrcAlpha), SrcAlpha, false, 14),
        ("alpha : premul", (One, OneMinusSrcAlpha), One, false, 14),
        ("alpha", (One, OneMinusSrcAlpha), One, false, 14),
        ("decal:add", (One, One), One, false, 15),
        ("decal:blend", (SrcAlpha, OneMinusSrcAlpha), SrcAlpha, false, 15),
    ] {
        let passes = interface(options, PLAIN).passes;
        let [first, second] = [&passes[0].state, &passes[1].state];
        assert_eq!(first.targets[0].color, Blend::new(base.0, base.1), "{options}");
        assert_eq!(second.targets[0].color, Blend::new(add, One), "{options}");
        assert_eq!(first.depth_write, writes_depth.into(), "{options}");
        assert_eq!(second.depth_write, false.into(), "{options}");
        assert_eq!(first.targets[0].mask, mask.into(), "{options}");
    }
}

#[test]
fn options_choose_which_passes_receive_shadows() {
    for (options, expected) in [
        ("", [true, false]),
        ("fullforwardshadows", [true, true]),
        ("fullforwardshadows noshadow", [false, false]),
        ("alpha:fade", [false, false]),
    ] {
        let found = interface(options, PLAIN);
        let reads = [0, 1].map(|pass| resources(&found, pass).contains(&"engine_ShadowMap"));
        assert_eq!(reads, expected, "{options}");
    }
}

#[test]
fn a_caster_runs_the_surface_function_only_if_that_can_discard() {
    assert!(resources(&interface("addshadow", PLAIN), 2).is_empty());
    assert!(resources(&interface("addshadow alphatest:_Cutoff", PLAIN), 2).contains(&"_MainTex"));
    let clipping =
        PLAIN.replace("o.Alpha = ", "clip").replace("clip", "clip(").replace(".a;", ".a);");
    assert!(resources(&interface("addshadow", &clipping), 2).contains(&"_MainTex"));
}

#[test]
fn a_caster_gets_the_normal_only_if_the_surface_function_names_it() {
    let has_normal = |value: &str| {
        let code = format!(
            "struct Input {{ float3 worldPos; }};
            void surf(Input IN, inout SurfaceOutput o) {{ clip({value}); }}"
        );
        let modules = convert(&shader("surf Lambert addshadow", &code)).compiled.modules;
        modules[2].contains("o.Normal = IN.worldNormal;")
    };
    assert!(has_normal("o.Normal.y"));
    assert!(!has_normal("IN.worldPos.y"));
}

#[test]
fn a_mesh_needs_only_what_is_read() {
    use VertexAttribute::{Normal, Position, Tangent};
    let attributes = |body: &str| {
        let code = format!(
            "struct Input {{ float2 uv2_Unread; float4 unread : COLOR; }};
            void surf(Input IN, inout SurfaceOutput o) {{ {body} }}"
        );
        interface("", &code).programs.remove(0).attributes
    };
    assert_eq!(attributes("o.Albedo = o.Normal;"), [Position, Normal]);
    assert_eq!(attributes("o.Normal = float3(1, 0, 0);"), [Position, Normal, Tangent]);
}

#[test]
fn a_missing_function_is_named_at_the_pragma() {
    assert_refused("surff Lambert", PLAIN, "did you mean `surf`?");
    assert_refused("surf Lambret", PLAIN, "did you mean `LightingLambert`?");
    assert_refused("surf Lambert vertex:wave", PLAIN, "needs a function `wave`");
    let lighting =
        format!("{PLAIN} half4 LightingOwn(SurfaceOutput s, UnityGI gi) {{ return 1; }}");
    assert_refused("surf Own", &lighting, "needs a function `LightingOwn_GI`");
    assert_refused("surf", PLAIN, "needs a function and a lighting model");
}

#[test]
fn a_function_of_the_wrong_form_is_told_the_right_one() {
    assert_refused("surf Standard", PLAIN, "the `SurfaceOutput` of `surf`");
    let with = |code: &str| format!("{PLAIN}\n{code}");
    assert_refused("odd Lambert", &with("void odd(float x) {}"), "inout SurfaceOutput o");
    assert_refused("surf Lambert vertex:odd", &with("void odd() {}"), "inout appdata_full v");
    assert_refused("surf Lambert finalcolor:odd", &with("void odd() {}"), "inout fixed4 color");
    let vertex = "struct Bare { float4 vertex : POSITION; float3 normal : NORMAL; }; void move(inout Bare v) {}";
    assert_refused(
        "surf Lambert vertex:move",
        &with(vertex),
        "`struct Bare` has no member `texcoord`",
    );
}

#[test]
fn world_normals_in_tangent_space_need_internal_data() {
    let code = "struct Input { float3 worldNormal; };
        void surf(Input IN, inout SurfaceOutput o) { o.Normal = 1; o.Albedo = WorldNormalVector(IN, o.Normal); }";
    assert_refused("surf Lambert", code, "add `INTERNAL_DATA` to `struct Input`");
}

#[test]
fn tessellation_is_refused_and_an_unknown_option_is_a_warning() {
    assert_refused("surf Lambert tessellate:edges", PLAIN, "no tessellation stage");
    let warnings = convert(&shader("surf Lambert addshadows nolightmap", PLAIN)).warnings;
    assert_eq!(
        warnings.iter().map(|it| it.help()).collect::<Vec<_>>(),
        [Some("did you mean `addshadow`?")]
    );
}

#[test]
fn errors_in_the_surface_function_are_shown_once_at_their_lines() {
    let code = "struct Input { float x; };\nvoid surf(Input IN, inout SurfaceOutput o) {\no.Albeto = 1;\no.Alpha = absent;\n}";
    let message = refusal(&shader("surf Lambert", code));
    let counts = ["Test.shader:6:", "Test.shader:7:"].map(|line| message.matches(line).count());
    assert_eq!(counts, [1, 1], "{message}");
}

#[test]
fn an_edited_include_beside_the_shader_replaces_unitys() {
    let edited =
        "float _Dimmer;\n#define UNITY_SHADOW_COORDS(i)\n#define UNITY_TRANSFER_SHADOW(o, uv)
        #define UNITY_LIGHT_ATTENUATION(name, i, position) float name = _Dimmer;";
    let folder =
        Folder::with(&[("A.shader", &shader("surf Lambert", PLAIN)), ("AutoLight.cginc", edited)]);
    folder.run(&["A.shader"]).exits(0);
    assert!(folder.read("a.forward.wgsl").contains("material.dimmer"));
}
