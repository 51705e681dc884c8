//! Shader Graphs: what they become, and how broken ones are refused.

#[allow(dead_code, reason = "the drawing tests use the rest")]
#[path = "../graph/mod.rs"]
mod notation;

use notation::{Graph, inline, meta, sub_graph};
use serde_json::json;

use crate::support::{Folder, convert_as, refusal_as};

const SAMPLE: &str = include_str!("../../samples/BurningSprite.shadergraph");

fn showing(color: &str) -> Graph {
    Graph::universal("Unlit", json!({})).surface(&format!("BaseColor:3={color}"))
}

/// The first line of the message that refuses a graph among these files.
fn headline(graph: &Graph, files: &[(&str, &str)]) -> String {
    let folder = Folder::with(files);
    folder.write("Fire.shadergraph", graph.text());
    let report = folder.run(&["check", "Fire.shadergraph"]).exits(1).out;
    let error = report.lines().find_map(|line| line.trim().strip_prefix("error: ")).unwrap();
    error.split_once(": ").unwrap().1.to_owned()
}

#[test]
fn the_sample_reads_as_code() {
    let folder = Folder::with(&[("BurningSprite.shadergraph", SAMPLE)]);
    folder.run(&["BurningSprite.shadergraph"]).exits(0);
    insta::assert_snapshot!("burning_sprite_wgsl", folder.read("burning_sprite.wgsl"));
    insta::assert_snapshot!("burning_sprite_rust", folder.read("burning_sprite.rs"));
}

#[test]
fn a_fault_names_its_node_and_graph() {
    let recursive =
        Graph::default().node(&format!("SubGraphOutput Out:1=({} >Out:1#1)", sub_graph("a1", &[])));
    let broken = Graph::default().node("SubGraphOutput Out:1=(Hexagon >Out:1)");
    let files = [
        ("Loop.shadersubgraph", &*recursive.text()),
        ("Loop.shadersubgraph.meta", &meta("a1")),
        ("Broken.shadersubgraph", &broken.text()),
        ("Broken.shadersubgraph.meta", &meta("b2")),
    ];
    let using = |guid| showing(&format!("({} .m_Name=\"Flames\" >Out:1#1)", sub_graph(guid, &[])));
    let graphs = [
        showing("(Add A=(Sine In=@1 >Out) B=1 >Out)"),
        showing("(Hexagon .m_Name=\"Hex Grid\" >Out:1)"),
        using("c3"),
        using("a1"),
        using("b2"),
        showing(
            "(CustomFunction .m_SourceType=0 .m_FunctionName=\"Glow\" .m_FunctionSource=\"d4\" >Out:1)",
        ),
        showing("(Blend .m_BlendMode=40 Base=1 Blend=1 >Out)"),
        showing("(Sine In=(Texture2DAsset >Out:Texture2D) >Out)"),
        showing("(Swizzle ._maskInput=\"xz\" In=1,2 >Out:2)"),
        showing("(SampleVirtualTexture >Out:4)"),
        showing("$_Gone"),
        Graph::targeting("HD", "Lit", json!({})),
        Graph::universal("Decal", json!({})),
        Graph::default(),
    ];
    insta::assert_snapshot!(graphs.map(|graph| headline(&graph, &files)).join("\n"));
}

#[test]
fn a_fault_in_a_custom_function_shows_its_line_and_node() {
    let graph =
        showing(&format!("({} >Out:1)", inline("Glow", "float a = 1;\nOut = a * missing;")));
    let message = refusal_as("Fire.shadergraph", &graph.text());
    for part in [
        "unknown name `missing`",
        "Out = a * missing;",
        "node `CustomFunction` of Fire.shadergraph",
    ] {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn a_cut_off_file_is_refused() {
    let message = refusal_as("Fire.shadergraph", &SAMPLE[..SAMPLE.len() / 2]);
    assert!(message.contains("Fire.shadergraph"), "{message}");
}

#[test]
fn nodes_that_lead_nowhere_are_not_read() {
    let graph = showing("0.5").node("Hexagon >Out:1").node("Add A=(Sine In=@2 >Out) B=1 >Out");
    let graph = graph.surface("Metallic:1=(Hexagon >Out:1)");
    assert!(
        !convert_as("Fire.shadergraph", &graph.text()).compiled.modules.concat().contains("sin(")
    );
}

#[test]
fn the_oldest_properties_get_the_names_that_materials_know() {
    let saved = json!({"m_OverrideReferenceName": "", "m_Guid": {"m_GuidSerialized": "89c5f744-7417-4fea-beb1-64c496a30208"}});
    let graph =
        Graph::default().property("Vector1", "_Speed", saved).node("UnlitMaster Color:3#0=1");
    let conversion = convert_as("Old.ShaderGraph", &graph.old_text());
    assert_eq!(conversion.compiled.interface.properties[0].name, "Vector1_C2876896");
}

#[test]
fn a_texture_that_git_lfs_has_not_downloaded_is_a_warning() {
    let graph = Graph::universal("Unlit", json!({})).property(
        "Texture2D",
        "_Map",
        json!({"m_Value": {"m_Guid": "a1"}}),
    );
    let folder = Folder::with(&[
        ("Fire.shadergraph", &graph.text()),
        ("Map.png", "version https://git-lfs.github.com/spec/v1\n"),
        ("Map.png.meta", &meta("a1")),
    ]);
    let report = folder.run(&["check", "Fire.shadergraph"]).exits(0).out;
    assert!(report.contains("Map.png, which Git LFS has not downloaded"), "{report}");
}

#[test]
fn a_property_with_a_made_up_name_is_called_by_its_label() {
    let graph = showing(
        "(SampleTexture2D Texture:Texture2DInput=$Texture2D_CCBCE28A UV:2=$Vector1_93D1CAB4 Sampler:SamplerState >RGBA:4)",
    )
    .property("Texture2D", "Texture2D_CCBCE28A", json!({"m_Name": "Flame Map", "useTilingAndOffset": true}))
    .property("Vector1", "Vector1_93D1CAB4", json!({"m_Name": "Scroll (fast)"}));
    let folder = Folder::with(&[("Fire.shadergraph", &graph.text())]);
    folder.run(&["Fire.shadergraph"]).exits(0);
    let (wgsl, rust) = (folder.read("fire.forward.wgsl"), folder.read("fire.rs"));
    for name in [
        "material.scroll_fast",
        "material.flame_map_st",
        "flame_map_sampler",
        "let flame_map_texel",
    ] {
        assert!(wgsl.contains(name), "{wgsl}");
    }
    assert!(rust.contains("pub scroll_fast: f32") && rust.contains("pub flame_map:"), "{rust}");
}

#[test]
fn an_authors_words_stay_text() {
    let graph = showing("(Sine .m_Name=\"1; } */ \\\\ 正弦\" In=$_A >Out)").property(
        "Vector1",
        "_A",
        json!({"m_Name": "\"*/\n#error"}),
    );
    assert!(
        convert_as("a b.shadergraph", &graph.text())
            .compiled
            .modules
            .concat()
            .contains("sin(material.a)")
    );
}

#[test]
fn a_target_sets_the_queue_and_the_passes() {
    for (target, settings, queue, passes) in [
        ("Lit", json!({}), 2000, "Forward ShadowCaster"),
        ("Lit", json!({"m_AlphaClip": true, "m_CastShadows": false}), 2450, "Forward DepthOnly"),
        ("Unlit", json!({"m_SurfaceType": 1, "m_CastShadows": false}), 3000, "Forward"),
        ("SpriteUnlit", json!({}), 3000, "Forward"),
        ("Canvas", json!({}), 3000, "Forward"),
    ] {
        let interface = convert_as("Test.shadergraph", &Graph::universal(target, settings).text())
            .compiled
            .interface;
        let names: Vec<_> =
            interface.passes.iter().filter_map(|pass| pass.name.as_deref()).collect();
        assert_eq!((interface.queue, &*names.join(" ")), (queue, passes));
    }
}
