//! Every part of the URP library compiles. Function bodies are only checked when something calls
//! them, so these tests call them all.

use std::{collections::BTreeSet, fs, path::Path};

use crate::support::{convert, refusal};

const LIBRARY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/library");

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

/// A block that calls the function whose definition starts on this line.
fn call(line: &str) -> Option<String> {
    let head = line.split(['{', ':']).next()?.trim_end().strip_suffix(')')?;
    let (result_and_name, parameters) = head.split_once('(')?;
    let (result, name) = result_and_name.split_once(' ')?;
    if !result.starts_with(char::is_alphabetic) || name.contains(' ') {
        return None;
    }
    let parameters = parameters
        .replace("TEXTURE2D_PARAM(map, mapSampler)", "Texture2D t, SamplerState s")
        .replace(
            "TEXTURE2D_SHADOW_PARAM(map, mapSampler)",
            "Texture2DArray t, SamplerComparisonState s",
        );
    let mut locals = String::new();
    let mut arguments = Vec::new();
    for parameter in parameters.split(", ").filter(|parameter| !parameter.is_empty()) {
        let mut words = parameter.split(' ').skip_while(|word| word.ends_with("out"));
        let (kind, declared) = (words.next()?, words.next()?);
        arguments.push(match kind {
            "Texture2D" => "_Picture".to_owned(),
            "SamplerState" => "sampler_Picture".to_owned(),
            "Texture3D" => "_Volume".to_owned(),
            "TextureCube" => "_Cube".to_owned(),
            "UnityTexture2D" => "GraphBundle(_Picture, sampler_Picture, 1, 1)".to_owned(),
            "UnityTexture3D" => "GraphBundle(_Volume, sampler_Picture)".to_owned(),
            "UnityTextureCube" => "GraphBundle(_Cube, sampler_Picture)".to_owned(),
            "Texture2DArray" if declared == "image" => "_Layers".to_owned(),
            "Texture2DArray" => "_MainLightShadowmapTexture".to_owned(),
            "SamplerComparisonState" => "sampler_MainLightShadowmapTexture".to_owned(),
            _ => {
                locals += &format!("{kind} {declared}; ");
                declared.split('[').next()?.to_owned()
            }
        });
    }
    let kept = if result == "void" { String::new() } else { format!("{result} kept = ") };
    Some(format!("{{ {locals}{kept}{name}({}); }}\n", arguments.join(", ")))
}

fn shader(declarations: &str, body: &str) -> String {
    format!(
        "Shader \"Test\" {{ SubShader {{ Pass {{ HLSLPROGRAM
#pragma vertex TestVertex
#pragma fragment TestFragment
{declarations}
Texture2D _Picture;
Texture2DArray _Layers;
Texture3D _Volume;
TextureCube _Cube;
SamplerState sampler_Picture;
float4 TestVertex(float4 position : POSITION) : SV_POSITION {{ return position; }}
float4 TestFragment() : SV_Target {{
{body}
return 1;
}}
ENDHLSL }} }} }}"
    )
}

#[test]
fn every_function_compiles_under_every_keyword() {
    let mut functions = 0;
    for file in ["core", "universal", "graph"].into_iter().flat_map(files_below) {
        let text = fs::read_to_string(format!("{LIBRARY}/include/{file}")).unwrap();
        let calls: Vec<_> = text.lines().filter_map(call).collect();
        functions += calls.len();
        let includes = prerequisites(&file).iter().copied().chain([file.as_str()]);
        let includes: String = includes.map(|name| format!("#include \"{name}\"\n")).collect();
        for keywords in &KEYWORD_SETS[..if text.contains("#if") { KEYWORD_SETS.len() } else { 1 }] {
            let defines: String =
                keywords.split_whitespace().map(|name| format!("#define {name} 1\n")).collect();
            convert(&shader(&(defines + &includes), &calls.concat()));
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
