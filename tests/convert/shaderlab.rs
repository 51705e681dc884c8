//! ShaderLab: properties, state, the choice of passes, and what is borrowed from other shaders.

use shaderlab2wgsl::{
    Conversion, Converter,
    interface::{
        Blend, BlendFactor, BlendOp, Compare, Cull, DefaultTexture, Interface, Property,
        PropertyKind, RenderState, Role, Setting, StencilOp, TextureDimension,
    },
};

use crate::support::{Folder, convert, refusal, validated};

/// A program that reads `_Tint`.
const PROGRAM: &str = "CGPROGRAM
#pragma vertex vert
#pragma fragment frag
float4 _Tint;
float4 vert(float4 vertex : POSITION) : SV_POSITION { return UnityObjectToClipPos(vertex); }
float4 frag() : SV_Target { return _Tint; }
ENDCG";

/// A shader with this body, in which each `@` is [`PROGRAM`].
fn shader(body: &str) -> String {
    named("Test", body)
}

fn named(name: &str, body: &str) -> String {
    format!("Shader \"{name}\" {{\n{}\n}}", body.replace('@', PROGRAM))
}

fn interface(body: &str) -> Interface {
    convert(&shader(body)).compiled.interface
}

fn properties(text: &str) -> Vec<Property> {
    interface(&format!("Properties {{ {text} }} SubShader {{ Pass {{ @ }} }}")).properties
}

fn state(commands: &str) -> RenderState {
    interface(&format!("SubShader {{ Pass {{ {commands} @ }} }}")).passes.remove(0).state
}

fn pass_names(interface: &Interface) -> Vec<&str> {
    interface.passes.iter().map(|pass| pass.name.as_deref().unwrap_or_default()).collect()
}

fn roles(interface: &Interface) -> Vec<Role> {
    interface.passes.iter().map(|pass| pass.role.clone()).collect()
}

fn from<T>(property: &str) -> Setting<T> {
    Setting::Property { property: property.into() }
}

/// Converts the first of a project's shaders, each given by its name and body.
fn in_project(shaders: &[(&str, &str)]) -> Result<Conversion, shaderlab2wgsl::Error> {
    let folder = Folder::with(&[]);
    for (index, (name, body)) in shaders.iter().enumerate() {
        folder.write(&format!("Assets/{index}/File.shader"), named(name, body));
    }
    Converter::new().convert(folder.join("Assets/0/File.shader"))
}

#[track_caller]
fn assert_refused(body: &str, expected: &[&str]) {
    let message = refusal(&shader(body));
    assert!(expected.iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn every_property_type_keeps_its_default() {
    let found = properties(
        r#"_A ("A", float) = .5  _B ("B", Range(1, -2.)) = 7  _C ("C", Int) = 3  _D ("D", Integer) = 16777217
        _E ("E", COLOR) = (.1, .2, .3)  _F ("F", Vector) = (1, 2, 3, -4e1)  _G ("G", 2d) = "Bump" {}
        _H ("H", Cube) = ""  Color ("A keyword", 3D) = "black" { TexGen ObjectLinear }  _A ("Again", Float) = 9"#,
    );
    let texture = |dimension, default| PropertyKind::Texture { dimension, default };
    let expected = [
        PropertyKind::Float { default: 0.5, range: None },
        PropertyKind::Float { default: 7.0, range: Some([1.0, -2.0]) },
        PropertyKind::Float { default: 3.0, range: None },
        PropertyKind::Integer { default: 16_777_217 },
        PropertyKind::Color { default: [0.1, 0.2, 0.3, 1.0] },
        PropertyKind::Vector { default: [1.0, 2.0, 3.0, -40.0] },
        texture(TextureDimension::D2, DefaultTexture::Bump),
        texture(TextureDimension::Cube, DefaultTexture::Gray),
        texture(TextureDimension::D3, DefaultTexture::Black),
    ];
    assert_eq!(found.into_iter().map(|property| property.kind).collect::<Vec<_>>(), expected);
}

#[test]
fn attributes_name_their_keywords() {
    let found = properties(
        r#"[Toggle] _Glow ("", Float) = 0  [MaterialToggle] PixelSnap ("", Float) = 0
        [ToggleOff] _Shine ("", Float) = 1  [Header(A few words)] [Toggle(USE_it)] _Use ("", Int) = 0
        [KeywordEnum(None, Soft light)] _Mode ("", Float) = 0  [ToggleUI] _Plain ("", Float) = 0"#,
    );
    let keywords: Vec<_> = found.iter().map(|property| property.keywords.join("|")).collect();
    let expected =
        ["|_GLOW_ON", "|PIXELSNAP_ON", "_SHINE_OFF|", "|USE_it", "_MODE_NONE|_MODE_SOFT_LIGHT", ""];
    assert_eq!(keywords, expected);
    assert_eq!(found[3].attribute("header").unwrap().arguments, ["A few words"]);
}

#[test]
fn state_is_read_in_any_case_and_on_one_line() {
    let found =
        state("cull OFF zwrite false ZTest greater Offset -1,.5 AlphaToMask On ColorMask ga");
    let mut expected = RenderState {
        cull: Cull::Off.into(),
        depth_write: false.into(),
        depth_test: Compare::Greater.into(),
        offset: [(-1.0).into(), 0.5.into()],
        alpha_to_mask: true.into(),
        ..RenderState::default()
    };
    expected.targets[0].mask = 0b0101.into();
    assert_eq!(found, expected);
    assert_eq!(state("ZTest Off").depth_test, Compare::Always.into());
    assert_eq!(state("Cull Front Cull Back").cull, Cull::Back.into());
}

#[test]
fn blending_has_an_alpha_half_and_a_target() {
    use BlendFactor::{DstColor, One, OneMinusSrcAlpha, SrcAlpha, Zero};
    let target =
        state("Blend SrcAlpha OneMinusSrcAlpha, One Zero BlendOp RevSub, Max").targets.remove(0);
    let with = |operation: BlendOp, blend| Blend { operation: operation.into(), ..blend };
    assert_eq!(target.color, with(BlendOp::RevSub, Blend::new(SrcAlpha, OneMinusSrcAlpha)));
    assert_eq!(target.alpha, with(BlendOp::Max, Blend::new(One, Zero)));

    let colors: Vec<_> = state("Blend One One Blend 1 DstColor Zero")
        .targets
        .into_iter()
        .map(|it| it.color)
        .collect();
    assert_eq!(colors, [Blend::new(One, One), Blend::new(DstColor, Zero), Blend::new(One, One)]);
    assert_eq!(state("Blend One One Blend Off BlendOp Min"), RenderState::default());
}

#[test]
fn a_stencil_block_sets_both_faces_or_one() {
    let stencil = state("Stencil { Ref 3 ReadMask 7 Comp Equal PassBack IncrWrap ZFail Invert }");
    let stencil = stencil.stencil.unwrap();
    assert_eq!(
        [stencil.reference, stencil.read_mask, stencil.write_mask],
        [3, 7, 255].map(Into::into)
    );
    assert_eq!([stencil.front.compare, stencil.back.compare], [Compare::Equal; 2].map(Into::into));
    let operations = [stencil.front.pass, stencil.back.pass, stencil.front.depth_fail];
    assert_eq!(
        operations,
        [StencilOp::Keep, StencilOp::IncrWrap, StencilOp::Invert].map(Into::into)
    );
}

#[test]
fn state_can_come_from_numbers_that_need_no_property() {
    let found =
        state("Cull[_C] Blend [_S] One ColorMask [_M] Offset [_O], 1 Stencil { Comp [_T] }");
    assert_eq!(found.cull, from("_C"));
    assert_eq!(found.targets[0].alpha.source, from("_S"));
    assert_eq!(found.properties(), ["_C", "_O", "_M", "_S", "_T"]);
}

#[test]
fn the_innermost_state_wins_wherever_it_stands() {
    let found = interface(
        "Category { Cull Front ZWrite Off Tags { \"Queue\" = \"Overlay\" }
            SubShader { Pass { @ } Pass { @ Cull Back } Cull Off } }",
    );
    let states =
        found.passes.iter().map(|pass| (pass.state.cull.clone(), pass.state.depth_write.clone()));
    let expected = [Cull::Off, Cull::Back].map(|cull| (cull.into(), false.into()));
    assert_eq!(states.collect::<Vec<_>>(), expected);
    assert_eq!(found.queue, 4000);
}

#[test]
fn queues_have_names_and_offsets() {
    let queue = |tag: &str| {
        convert(&shader(&format!("SubShader {{ Tags {{ \"QUEUE\"=\"{tag}\" }} Pass {{ @ }} }}")))
    };
    for (tag, expected) in [("transparent", 3000), ("AlphaTest + 5", 2455), ("Geometry-1", 1999)] {
        assert_eq!(queue(tag).compiled.interface.queue, expected);
    }
    let misspelled = queue("Transparant");
    assert_eq!(misspelled.compiled.interface.queue, 2000);
    assert_eq!(misspelled.warnings[0].help(), Some("did you mean `Transparent`?"));
}

#[test]
fn old_spellings_and_a_pasted_footer_change_nothing() {
    let clean = r#"SubShader { Tags { "Queue" = "Transparent" } Pass { @ } } Fallback "Diffuse""#;
    let old = r#"SubShader { Tags { Queue = Transparent } Pass { @ } } Fallback "Diffuse", 1"#;
    assert_eq!(interface(old), interface(clean));
    assert_eq!(interface(old).queue, 3000);
    let pasted = convert(&(shader(clean) + "\n© 2022 A Site, Inc.\nTerms\n"));
    assert_eq!(pasted.compiled.interface, interface(clean));
    assert!(refusal(&(shader(clean) + "\nSubShadr { }")).contains("`SubShadr`"));
}

#[test]
fn a_terrain_shader_may_borrow_the_editors_passes() {
    let body = r#"SubShader { Pass { @ } UsePass "Hidden/Nature/Terrain/Utilities/PICKING"
        UsePass "Hidden/Nature/Terrain/Utilities/SELECTION" }"#;
    let compiled = convert(&shader(body)).compiled;
    assert_eq!((roles(&compiled.interface), compiled.left_out.len()), (vec![Role::Always], 2));
}

#[test]
fn passes_get_roles_and_keep_unitys_indices() {
    let pass = |mode: &str| format!("Pass {{ Tags {{ \"LightMode\" = \"{mode}\" }} @ }}");
    let modes = ["forwardbase", "Deferred", "ForwardAdd", "Meta", "Outline", "ShadowCaster"];
    let body = format!(
        "SubShader {{ GrabPass {{}} GrabPass {{ \"_Behind\" }} {} }}",
        modes.map(pass).concat()
    );
    let compiled = convert(&shader(&body)).compiled;
    let expected = [
        Role::Grab("_GrabTexture".into()),
        Role::Grab("_Behind".into()),
        Role::ForwardBase,
        Role::ForwardAdd,
        Role::Custom("Outline".into()),
        Role::ShadowCaster,
    ];
    assert_eq!(roles(&compiled.interface), expected);
    let indices: Vec<_> = compiled.interface.passes.iter().map(|pass| pass.index).collect();
    assert_eq!(indices, [0, 1, 2, 4, 6, 7]);
    let left_out: Vec<_> = compiled.left_out.iter().map(|pass| pass.pass.as_str()).collect();
    assert_eq!(left_out, ["Deferred", "Meta"]);
}

#[test]
fn the_first_subshader_that_fits_is_chosen() {
    let mobile = PROGRAM.replace("float4 _Tint;", "#pragma only_renderers gles\nfloat4 _Tint;");
    let last = "SubShader { Pass { Name \"Plain\" @ } } SubShader { Pass { Name \"Spare\" @ } }";
    for first in [
        "SubShader { Tags { \"RenderPipeline\" = \"HDRenderPipeline\" } Pass { @ } }",
        "SubShader { Pass { GLSLPROGRAM void main() {} ENDGLSL } }",
        "SubShader { PackageRequirements { \"com.example.absent\" } Pass { @ } }",
        "SubShader { }",
        &format!("SubShader {{ Pass {{ {mobile} }} }}"),
    ] {
        assert_eq!(pass_names(&interface(&format!("{first} {last}"))), ["Plain"], "{first}");
    }
    let only = format!("SubShader {{ Pass {{ Name \"Mobile\" {mobile} }} }}");
    assert_eq!(pass_names(&interface(&only)), ["Mobile"]);
}

#[test]
fn include_blocks_reach_the_programs_around_them() {
    let found = convert(&shader(
        "CGINCLUDE\n#pragma vertex vert\nfloat _Outer;\nENDCG
        SubShader {
            Pass { CGPROGRAM\n#pragma fragment frag\n// not the ENDCG yet\nENDCG }
            CGINCLUDE
            float4 vert(float4 v : POSITION) : SV_POSITION { return v; }
            float4 frag() : SV_Target { return _Outer; }
            ENDCG
        }
        /* CGPROGRAM */",
    ));
    assert_eq!(found.compiled.interface.uniforms[0].name, "_Outer");
}

#[test]
fn a_fallback_lends_its_shadow_caster() {
    let with = |fallback: &str| interface(&format!("SubShader {{ Pass {{ @ }} }} {fallback}"));
    for name in ["Diffuse", "VertexLit", "Legacy Shaders/Specular", "Standard", "Mobile/Diffuse"] {
        let found = with(&format!("FallBack \"{name}\""));
        assert_eq!(roles(&found), [Role::Always, Role::ShadowCaster], "{name}");
    }
    for none in ["", "Fallback Off", "Fallback \"Transparent/Diffuse\"", "Fallback \"Not/Here\""] {
        assert_eq!(roles(&with(none)), [Role::Always], "{none}");
    }
    let cutout = with("Fallback \"Transparent/Cutout/Diffuse\"");
    assert!(cutout.uniforms.iter().any(|uniform| uniform.name == "_Cutoff"));
}

#[test]
fn a_caster_is_found_along_the_projects_fallbacks() {
    let found = validated(in_project(&[
        ("A", "SubShader { Pass { @ } } Fallback \"B\""),
        ("B", "SubShader { Pass { @ } } Fallback \"C\""),
        (
            "C",
            "SubShader { Pass { Name \"Own\" Tags { \"LightMode\" = \"ShadowCaster\" } @ } } Fallback \"A\"",
        ),
    ]));
    assert_eq!(pass_names(&found.compiled.interface), ["", "Own"]);
}

#[test]
fn a_shader_with_no_pass_is_its_fallback_and_says_so() {
    let found = convert(&shader("Fallback \"Unlit/Color\""));
    assert_eq!(roles(&found.compiled.interface), [Role::Always]);
    assert!(found.warnings[0].text().contains("drawn as `Unlit/Color`"));
    assert!(interface("Fallback \"Standard\"").property("_OcclusionStrength").is_some());
    let own =
        interface("Properties { _Color (\"\", Color) = (1, 0, 0, 1) } Fallback \"VertexLit\"");
    assert_eq!(own.properties.len(), 1);
    assert_refused("", &["no SubShader"]);
}

#[test]
fn use_pass_brings_state_but_no_properties() {
    let found = validated(in_project(&[
        ("User", "SubShader { Cull Off UsePass \"Some/Lender/OUTLINE\" Pass { Name \"Own\" @ } }"),
        (
            "Some/Lender",
            "Properties { _Tint (\"\", Color) = (1, 0, 0, 1) }
            SubShader { Pass { Name \"Body\" @ } Pass { Name \"Outline\" Cull Front @ } }",
        ),
    ]));
    let interface = &found.compiled.interface;
    assert_eq!(pass_names(interface), ["Outline", "Own"]);
    assert_eq!(interface.passes[0].state.cull, Cull::Front.into());
    assert!(interface.properties.is_empty());
    assert_eq!(interface.uniforms[0].name, "_Tint");
}

#[test]
fn use_pass_takes_both_forward_passes_of_a_surface_shader() {
    let found =
        interface("SubShader { UsePass \"Specular/FORWARD\" UsePass \"VertexLit/SHADOWCASTER\" }");
    assert_eq!(roles(&found), [Role::ForwardBase, Role::ForwardAdd, Role::ShadowCaster]);
}

#[test]
fn use_pass_is_refused_when_it_leads_nowhere() {
    assert_refused(
        "SubShader { UsePass \"Not/Here/BASE\" }",
        &["cannot find the shader `Not/Here`"],
    );
    assert_refused("SubShader { UsePass \"Standard/FORWAD\" }", &["did you mean `FORWARD`?"]);
    let circle = in_project(&[
        ("A", "SubShader { UsePass \"B/X\" }"),
        ("B", "SubShader { UsePass \"A/X\" }"),
    ]);
    assert!(circle.unwrap_err().render().contains("circle"));
}

#[test]
fn mistakes_are_shown_at_their_line() {
    let pass = |commands: &str| format!("SubShader {{ Pass {{\n{commands}\n@ }} }}");
    assert_refused(&pass("ZWrit Off"), &["Test.shader:3:1", "did you mean `ZWrite`?"]);
    assert_refused(&pass("Blend One Oen\nCull Sideways"), &["did you mean `One`?", "`Sideways`"]);
    assert_refused(&pass("BlendOp Multiply"), &["WebGPU has no blend operation `Multiply`"]);
    assert_refused("Properties { _A (\"A\", Flaot) = 0 }", &["did you mean `Float`?"]);
    assert_refused("Properties { _A (\"A\", Float) }", &["cannot read this property"]);
    assert_refused("Pass { @ }", &["put it inside `SubShader"]);
    assert_refused("SubShader { Pass { @ }", &["ends before the `}`"]);
    assert_refused("SubShader { Pass { CGPROGRAM } }", &["ends before the `ENDCG`"]);
}

#[test]
fn what_wgsl_cannot_hold_is_refused_by_name() {
    assert_refused("SubShader { Pass { GLSLPROGRAM void main() {} ENDGLSL } }", &["GLSL"]);
    let hdrp = "SubShader { Tags { \"RenderPipeline\" = \"HDRenderPipeline\" } Pass { @ } }";
    assert_refused(hdrp, &["HDRP"]);
    assert_refused("SubShader { Pass { Program \"vp\" { } } }", &["compiled shader"]);
}
