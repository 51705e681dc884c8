//! Every part of the URP library compiles.

use std::{collections::BTreeSet, fs, path::Path};

use crate::{
    calls::{LIBRARY, calls, shader},
    support::{convert, refusal},
};

/// Between them, these reach every branch that a keyword selects.
const KEYWORD_SETS: [&str; 4] = [
    "",
    "ENGINE_FOG _MAIN_LIGHT_SHADOWS _ADDITIONAL_LIGHTS _ADDITIONAL_LIGHT_SHADOWS _ALPHATEST_ON
     _ALPHAPREMULTIPLY_ON _NORMALMAP _EMISSION _PARALLAXMAP _OCCLUSIONMAP _METALLICSPECGLOSSMAP
     _SPECGLOSSMAP _DETAIL_MULX2 _CLEARCOATMAP _SOFTPARTICLES_ON _FADING_ON _DISTORTION_ON _COLOROVERLAY_ON",
    "UNITY_COLORSPACE_GAMMA _ADDITIONAL_LIGHTS_VERTEX _ALPHAMODULATE_ON _SPECULAR_SETUP _SPECULAR_COLOR
     _CLEARCOAT _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A _GLOSSINESS_FROM_BASE_ALPHA _COLORCOLOR_ON
     _SPECULARHIGHLIGHTS_OFF _ENVIRONMENTREFLECTIONS_OFF",
    "_SPECULAR_SETUP _METALLICSPECGLOSSMAP _COLORADDSUBDIFF_ON",
];

/// The files that each pass expects before it.
fn prerequisites(file: &str) -> &'static [&'static str] {
    const CORE: &str = "universal/ShaderLibrary/Core.hlsl";
    match file.rsplit('/').next().unwrap() {
        "SimpleLitForwardPass.hlsl" => &["universal/Shaders/SimpleLitInput.hlsl"],
        name if name.ends_with("Pass.hlsl") || name == "Universal2D.hlsl" => {
            &["universal/Shaders/LitInput.hlsl"]
        }
        _ => &[CORE],
    }
}

fn files_below(folder: &str) -> BTreeSet<String> {
    let entries = fs::read_dir(Path::new(LIBRARY).join("include").join(folder)).unwrap();
    let paths = entries.map(|entry| format!("{folder}/{}", entry.unwrap().file_name().display()));
    paths
        .flat_map(|path| if path.ends_with(".hlsl") { [path].into() } else { files_below(&path) })
        .collect()
}

#[test]
fn every_function_compiles_under_every_keyword() {
    let mut functions = 0;
    for file in ["core", "universal", "graph"].into_iter().flat_map(files_below) {
        let text = fs::read_to_string(format!("{LIBRARY}/include/{file}")).unwrap();
        let calls = calls(&text);
        functions += calls.matches('{').count();
        let includes = prerequisites(&file).iter().copied().chain([file.as_str()]);
        let includes: String = includes.map(|name| format!("#include \"{name}\"\n")).collect();
        for keywords in &KEYWORD_SETS[..if text.contains("#if") { KEYWORD_SETS.len() } else { 1 }] {
            let defines: String =
                keywords.split_whitespace().map(|name| format!("#define {name} 1\n")).collect();
            convert(&shader(&(defines + &includes), &calls));
        }
    }
    assert!(functions > 350, "only {functions} definitions were recognised");
}

#[test]
fn every_stand_in_converts() {
    let names =
        ["Lit", "Complex Lit", "Simple Lit", "Unlit", "Particles/Lit", "Particles/Simple Lit"];
    let more = ["Particles/Unlit", "2D/Sprite-Lit-Default", "2D/Sprite-Unlit-Default"];
    for name in names.iter().chain(&more) {
        let conversion = convert(&format!(
            "Shader \"Test\" {{ Fallback \"Universal Render Pipeline/{name}\" }}"
        ));
        assert!(conversion.compiled.modules.concat().contains("textureSample"), "{name}");
    }
}

#[test]
fn a_file_that_we_leave_empty_can_be_included_but_not_called() {
    let include =
        "#include \"Packages/com.unity.render-pipelines.core/ShaderLibrary/filtering.hlsl\"";
    convert(&shader(include, ""));
    assert!(refusal(&shader(include, "SomeFilter(0.5);")).contains("SomeFilter"));
}
