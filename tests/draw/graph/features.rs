//! File formats, properties, keywords, sub graphs, custom functions and the vertex stage.

use glam::{Mat4, Vec2, Vec3, Vec4, vec2, vec3, vec4};
use serde_json::json;
use shaderlab2wgsl::{
    render::paint,
    runtime::{
        ColorSpace::{Gamma, Linear},
        Light, Mesh, MeshData,
    },
};

use super::{
    Graph, material,
    notation::{inline, meta, sub_graph},
};
use crate::{
    program::Folder,
    support::*,
    world::{self, World, inside},
};

fn unlit() -> Graph {
    Graph::universal("Unlit", json!({}))
}

fn shown(graph: &Graph, setup: &Setup) -> [f32; 4] {
    probed(&draw_converted(&convert("Test.shadergraph", &graph.text()), setup))
}

fn draw_folder(folder: &Folder, setup: &Setup) -> Picture {
    draw_file(&folder.join("Test.shadergraph"), Gamma, setup)
}

#[test]
fn both_file_formats_draw_the_same() {
    const COLOR: &str =
        "(Multiply A:DynamicValue=(UV >Out:4) B:DynamicValue=$_Gain >Out:DynamicValue)";
    let with_gain = |graph: Graph| graph.property("Vector1", "_Gain", json!({"m_Value": 3}));
    let new = with_gain(unlit()).surface(&format!("BaseColor:3={COLOR}"));
    let old =
        with_gain(Graph::default()).node(&format!("UnlitMaster Color:3#0={COLOR} Alpha:1#7=0.5"));
    for text in
        [new.text(), old.old_text(), format!("\u{feff}{}", new.text().replace('\n', "\r\n"))]
    {
        let picture = draw_converted(&convert("Test.shadergraph", &text), &flat());
        assert_formula(&picture, |u, v| [3.0 * u, 3.0 * v, 0.0, 1.0]);
    }
}

#[test]
fn colour_properties_reach_the_graph_in_the_projects_space() {
    let (decoded, encoded) = (0.214, 0.7354);
    for (mode, version, in_linear, in_gamma) in
        [(0, 3, decoded, 0.5), (1, 0, 0.5, 0.5), (1, 3, 0.5, encoded)]
    {
        let saved = json!({"m_ColorMode": mode, "m_SGVersion": version, "m_Value": {"r": 0.5, "g": 1, "b": 0, "a": 1}});
        let text = unlit().property("Color", "_Tint", saved).surface("BaseColor:3=$_Tint").text();
        for (space, red) in [(Linear, in_linear), (Gamma, in_gamma)] {
            let picture = draw_converted(&convert_in(space, "Test.shadergraph", &text), &flat());
            assert_near(probed(&picture), [red, 1.0, 0.0, 1.0]);
        }
    }
}

#[test]
fn a_property_that_is_not_exposed_is_zero_until_a_script_sets_it() {
    let graph = unlit()
        .property("Vector1", "_Global", json!({"m_Value": 5, "m_GeneratePropertyBlock": false}))
        .property("Boolean", "_Switch", json!({"m_Value": true}))
        .surface("BaseColor:3=(Branch Predicate:Boolean=$_Switch True=$_Global False=7 >Out)");
    assert_near(shown(&graph, &flat()), [0.0, 0.0, 0.0, 1.0]);
    assert_near(shown(&graph, &flat().set("_Global", [2.0])), [2.0, 2.0, 2.0, 1.0]);
    assert_near(shown(&graph, &flat().set("_Switch", [0.0])), [7.0, 7.0, 7.0, 1.0]);
}

#[test]
fn keywords_select_inputs() {
    let entry = |id, name: &str| json!({"id": id, "displayName": name, "referenceName": name.to_uppercase()});
    let entries = [entry(4, "Low"), entry(1, "Medium"), entry(9, "High")];
    let graph = unlit()
        .keyword("_GLOW_ON", json!({"m_KeywordType": 0, "m_Value": 1}))
        .keyword("_LEVEL", json!({"m_KeywordType": 1, "m_Value": 1, "m_Entries": entries}))
        .surface(
            r#"BaseColor:3=(Vector2
                X:1=(Keyword .m_Keyword={"m_Id":"_GLOW_ON"} On=(Sine In=1 >Out) Off=3 >Out)
                Y:1=(Keyword .m_Keyword={"m_Id":"_LEVEL"} Low#4=10 Medium#1=20 High#9=30 >Out) >Out:2)"#,
        );
    assert_near(shown(&graph, &flat()), [0.8415, 20.0, 0.0, 1.0]);
    assert_near(
        shown(&graph, &flat().set("_GLOW", [0.0]).set("_LEVEL", [0.0])),
        [3.0, 10.0, 0.0, 1.0],
    );
    assert_near(shown(&graph, &flat().keyword("_LEVEL_HIGH")), [0.8415, 30.0, 0.0, 1.0]);
}

#[test]
fn sub_graphs_nest_in_either_format_and_take_textures() {
    let tint = Graph::default()
        .property("Texture2D", "_Picture", json!({}))
        .property("Vector1", "_Gain", json!({"m_Value": 4}))
        .node(
            "SubGraphOutput Gain:1=$_Gain Color:3=(Multiply B:DynamicValue=$_Gain >Out:DynamicValue
                A:DynamicValue=(SampleTexture2D Texture:Texture2DInput=$_Picture UV:UV Sampler:SamplerState >RGBA:4))",
        );
    let inner = sub_graph("a1", &["_Picture", "_Gain"]);
    // The second use was saved before the sub graph had its gain.
    let twice = Graph::default().property("Texture2D", "_Image", json!({})).node(&format!(
        "SubGraphOutput Sum:3=(Add A=({inner} P:Texture2DInput=$_Image G:1=0.5 >Gain:1#1 >Color:3#2).Color
            B=({inner} P:Texture2DInput >Gain:1#1) >Out)"
    ));
    let graph = unlit().property("Texture2D", "_Red", json!({"m_DefaultType": 5})).surface(
        &format!("BaseColor:3=({} I:Texture2DInput=$_Red >Sum:3#1)", sub_graph("b2", &["_Image"])),
    );
    let folder = Folder::with(&[
        ("Test.shadergraph", &graph.text()),
        ("Parts/Tint.shadersubgraph", &tint.old_text()),
        ("Parts/Tint.shadersubgraph.meta", &meta("a1")),
        ("Twice.shadersubgraph", &twice.text()),
        ("Twice.shadersubgraph.meta", &meta("b2")),
    ]);
    assert_near(probed(&draw_folder(&folder, &flat())), [4.5, 4.0, 4.0, 1.0]);
}

#[test]
fn each_use_of_a_sub_graph_has_its_own_dropdown_and_connections() {
    let entries = json!([{"id": 1, "displayName": "One"}, {"id": 2, "displayName": "Two"}]);
    let part = Graph::default()
        .property("Vector1", "_Extra", json!({"m_UseCustomSlotLabel": true}))
        .dropdown("_Mode", json!({"m_Value": 0, "m_Entries": entries}))
        .node(
            r#"SubGraphOutput Out:1=(Add A=(Dropdown .m_Dropdown={"m_Id":"_Mode"} One=1 Two=2 >Out) >Out
                B=(BranchOnInputConnection Input:PropertyConnectionState=$_Extra Connected=$_Extra NotConnected=10 >Out))"#,
        );
    let call = sub_graph("c3", &["_Extra"]);
    let graph = unlit().surface(&format!(
        r#"BaseColor:3=(Vector2 X:1=({call} E:1=5 >Out:1#1) >Out:2
            Y:1=({call} .m_Dropdowns=["_Mode"] .m_DropdownSelectedEntries=["Two"] E:1=(Vector1 X:1=5 >Out:1) >Out:1#1))"#
    ));
    let folder = Folder::with(&[
        ("Test.shadergraph", &graph.text()),
        ("Part.shadersubgraph", &part.text()),
        ("Part.shadersubgraph.meta", &meta("c3")),
    ]);
    assert_near(probed(&draw_folder(&folder, &flat())), [11.0, 7.0, 0.0, 1.0]);
}

#[test]
fn a_function_in_a_file_takes_inputs_first_and_sees_urp_and_keywords() {
    const CODE: &str = "void Light_half(half Gain, half Lift, out half3 Direction, out half Sum) {
        #ifdef SHADERGRAPH_PREVIEW
            Direction = 9;
        #else
            Direction = GetMainLight().direction * Gain;
        #endif
        #ifdef _BRIGHT
            Sum = Gain + Lift + _Base;
        #else
            Sum = 0;
        #endif
        }";
    let call = r#"CustomFunction .m_SourceType=0 .m_FunctionName="Light" .m_FunctionSource="d4" Gain:1=2 >Direction:3 Lift:1=3 >Sum:1"#;
    let graph = unlit()
        .property("Vector1", "_Base", json!({"m_Value": 10}))
        .keyword("_BRIGHT", json!({"m_Value": 1}))
        .surface(&format!("BaseColor:3=(Add A=({call}).Direction B=({call}).Sum >Out)"));
    let folder = Folder::with(&[
        ("Test.shadergraph", &graph.text()),
        ("Light.hlsl", CODE),
        ("Light.hlsl.meta", &meta("d4")),
    ]);
    assert_near(probed(&draw_folder(&folder, &flat())), [15.0, 15.0, 13.0, 1.0]);
}

#[test]
fn a_custom_function_reads_textures_bare_or_bundled() {
    const BUNDLED: &str = r#"{"m_BareResource":false}"#;
    const FILE: &str = "void Read_float(UnityTexture2D T, UnitySamplerState S, out float3 Out) { Out = T.Sample(S, 0.75).rgb; }";
    const OLD_FILE: &str = "void Read_float(Texture2D T, SamplerState S, out float3 Out) { Out = T.Sample(S, 0.75).rgb; }";
    let folder = Folder::with(&[
        ("New.hlsl", FILE),
        ("New.hlsl.meta", &meta("e5")),
        ("Old.hlsl", OLD_FILE),
        ("Old.hlsl.meta", &meta("f6")),
    ]);
    paint(2, 2, |uv| uv.round().extend(0.0).extend(1.0)).save(folder.join("Corners.png")).unwrap();
    let in_file =
        |guid| format!(".m_SourceType=0 .m_FunctionName=\"Read\" .m_FunctionSource=\"{guid}\"");
    let code = |body| inline("Read", body);
    for (function, slot, expected) in [
        (code("Out = SAMPLE_TEXTURE2D(T, S, float2(0.75, 0.25)).rgb;"), "", [1.0, 0.0, 0.0]),
        (
            code("Out = SAMPLE_TEXTURE2D_LOD(T, S, float2(0.25, 0.75), 0).rgb;"),
            BUNDLED,
            [0.0, 1.0, 0.0],
        ),
        (
            code(
                "Out = T.tex.Sample(S.samplerstate, 0.6) + T.Sample(SamplerState_Point_Clamp, 2);",
            ),
            BUNDLED,
            [2.0, 2.0, 0.0],
        ),
        (
            code("Out = round(tex2D(T, T.GetTransformedUV(0.25)).rgb) + T.texelSize.xyz;"),
            BUNDLED,
            [1.5, 0.5, 2.0],
        ),
        (format!("CustomFunction {}", in_file("e5")), BUNDLED, [1.0, 1.0, 0.0]),
        (format!("CustomFunction {}", in_file("f6")), BUNDLED, [1.0, 1.0, 0.0]),
    ] {
        let graph = unlit()
            .property("Texture2D", "_Map", json!({"useTilingAndOffset": true}))
            .surface(&format!(
                "BaseColor:3=({function} T:Texture2DInput{slot}=$_Map >Out:3
                S:SamplerState{slot}=(SamplerState .m_filter=1 .m_wrap=1 >Out:SamplerState))"
            ));
        folder.write("Test.shadergraph", graph.text());
        let setup =
            flat().set("_Map", folder.join("Corners.png")).set("_Map_ST", [3.0, 1.0, 0.0, 0.0]);
        assert_near(probed(&draw_folder(&folder, &setup)), Vec3::from(expected).extend(1.0).into());
    }
}

#[test]
fn the_vertex_stage_moves_the_mesh_and_hands_values_on() {
    let graph = unlit()
        .vertex("Position:3=(Multiply A:DynamicValue=(Position .m_Space=0 >Out:3) B:DynamicValue=0.5 >Out:DynamicValue)")
        .node(r#"Block .m_SerializedDescriptor="VertexDescription.Rest#2" Rest:2=(Position .m_Space=0 >Out:3)"#)
        .surface(
            r#"BaseColor:3=(Vector2 X:1=(CustomInterpolator .customBlockNodeName="Rest" >Out:2)
                Y:1=(Position .m_Space=0 >Out:3) >Out:2)"#,
        );
    let mut world = World::flat();
    let picture = world.draw(&material(&graph), &[]);
    world.assert(&picture, |p| {
        vec4(2.0 * p.world.x, p.world.x, 0.0, 1.0) * f32::from(p.world.abs().max_element() < 0.25)
    });
}

#[test]
fn a_vertex_knows_its_index() {
    let mut world = World::flat();
    let positions = vec![[-0.5, -0.5, 0.0], [-0.5, 1.5, 0.0], [1.5, -0.5, 0.0]];
    world.quad =
        Mesh::new(&world.renderer, &MeshData { positions, ..MeshData::default() }).unwrap();
    let picture = world.draw(&material(&unlit().surface("BaseColor:3=(VertexID >Out:1)")), &[]);
    world.assert(&picture, |p| Vec4::splat(p.uv.y / 2.0 + p.uv.x).with_w(1.0));
}

#[test]
fn the_shadow_moves_and_is_clipped_with_the_surface() {
    let caster = Graph::universal("Unlit", json!({"m_AlphaClip": true, "m_RenderFace": 0}))
        .vertex("Position:3=(Add A=(Position .m_Space=0 >Out:3) B=0,0.25,0 >Out)")
        .surface("Alpha:1=(UV >Out:4)")
        .surface("AlphaClipThreshold:1=0.5");
    let lit = world::urp(
        "",
        "#pragma multi_compile _ _MAIN_LIGHT_SHADOWS
        #include \"Packages/com.unity.render-pipelines.universal/ShaderLibrary/Shadows.hlsl\"",
        "return MainLightRealtimeShadow(TransformWorldToShadowCoord(i.world));",
    );
    let mut world = World::flat();
    world.scene.lights = vec![Light::directional([1.0, 0.0, 1.0]).with_shadows()];
    let picture =
        world.draw(&lit, &[(&material(&caster), Mat4::from_translation(vec3(-2.0, 0.0, -2.0)))]);
    let shadow = |at: Vec2| inside((at - vec2(0.0, -0.25)).min_element(), 0.05);
    world.assert(&picture, |p| Vec4::splat(1.0 - shadow(p.world.truncate())));
}
