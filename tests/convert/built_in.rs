//! Every part of the built-in pipeline's library compiles.

use std::fs;

use shaderlab2wgsl::Converter;

use crate::{
    calls::{LIBRARY, calls, shader},
    support::{Folder, convert, refusal, unlit, validated},
};

/// Between them, these reach every branch that a keyword selects.
const CONFIGURATIONS: [(&str, &str); 5] = [
    ("2.0", "ENGINE_FOG LIGHTPROBE_SH _DETAIL_MUL"),
    (
        "3.0",
        "UNITY_PASS_FORWARDBASE ENGINE_FOG SHADOWS_SCREEN LIGHTPROBE_SH _NORMALMAP _PARALLAXMAP _EMISSION
         _DETAIL_MULX2 _METALLICGLOSSMAP _SPECGLOSSMAP _ALPHATEST_ON _ALPHAPREMULTIPLY_ON PIXELSNAP_ON
         _TERRAIN_NORMAL_MAP UNITY_INDIRECT_DRAW_ARGS=IndirectDrawIndexedArgs",
    ),
    (
        "3.0",
        "UNITY_PASS_FORWARDADD ENGINE_ADD_SHADOWS ENGINE_FOG UNITY_COLORSPACE_GAMMA UNITY_PBS_USE_BRDF2
         _ALPHABLEND_ON _DETAIL_ADD _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A _GLOSSYREFLECTIONS_OFF
         TERRAIN_SPLAT_ADDPASS ETC1_EXTERNAL_ALPHA UNITY_INDIRECT_DRAW_ARGS=IndirectDrawArgs",
    ),
    (
        "3.0",
        "UNITY_SAMPLE_FULL_SH_PER_PIXEL UNITY_TANGENT_ORTHONORMALIZE UNITY_BRDF_GGX=0 _DETAIL_LERP
         UNITY_CONSERVE_ENERGY_MONOCHROME=0 SHADOWS_SCREEN ENGINE_TRUE_WORLD_POS",
    ),
    ("3.0", "UNITY_PASS_SHADOWCASTER UNITY_CONSERVE_ENERGY=0 _SPECULARHIGHLIGHTS_OFF"),
];

fn files_in(folder: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(format!("{LIBRARY}/{folder}")).unwrap().map(Result::unwrap);
    let read = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
    };
    entries.map(read).collect()
}

#[test]
fn every_function_compiles_in_every_configuration() {
    let shared =
        files_in("include/shared").into_iter().map(|(name, text)| (format!("shared/{name}"), text));
    let mut functions = 0;
    for (name, text) in files_in("include/builtin").into_iter().chain(shared) {
        let calls = calls(&text);
        functions += calls.matches('{').count();
        // This file extends the lighting includes, and is nothing by itself.
        let name = name.replace("UnityDeprecated", "UnityPBSLighting");
        for (target, macros) in CONFIGURATIONS {
            let defines: String = (macros.split_whitespace())
                .map(|definition| definition.split_once('=').unwrap_or((definition, "1")))
                .map(|(name, value)| format!("#define {name} {value}\n"))
                .collect();
            let declarations = format!("#pragma target {target}\n{defines}#include \"{name}\"");
            convert(&shader(&declarations, &calls));
        }
    }
    assert!(functions > 250, "only {functions} definitions were recognised");
}

#[test]
fn every_stand_in_converts_with_each_of_its_keywords() {
    let mut stand_ins = 0;
    for (_, text) in files_in("shaders/builtin") {
        let names = text.lines().filter_map(|line| {
            line.strip_prefix("// Also: ")
                .or_else(|| line.strip_prefix("Shader \"")?.strip_suffix('"'))
        });
        for name in names {
            let text = format!("Shader \"Test\" {{ Fallback \"{name}\" }}");
            let interface = convert(&text).compiled.interface;
            let keywords = interface.keywords();
            let each =
                keywords.iter().fold(Converter::new(), |all, keyword| all.keywords([*keyword]));
            let interface = validated(each.convert_text("Test.shader", &text)).compiled.interface;
            assert!(!interface.passes.is_empty(), "{name}");
            stand_ins += 1;
        }
    }
    assert!(stand_ins > 70, "only {stand_ins} names were recognised");
}

#[test]
fn an_include_that_only_unity_has_is_refused_with_the_way_out() {
    let message = refusal(&shader("#include \"SpeedTreeWind.cginc\"", ""));
    assert!(message.contains("`CGIncludes` folder"), "{message}");
}

#[test]
fn old_names_outlive_a_replaced_include() {
    let shader = unlit("", "return _Object2World[0] + _World2Object[0];");
    let variables =
        fs::read_to_string(format!("{LIBRARY}/include/builtin/UnityShaderVariables.cginc"));
    let variables = variables.unwrap().replace("#include \"shared/OldNames.hlsl\"", "");
    let folder = Folder::with(&[("UnityShaderVariables.cginc", &variables)]);
    let replaced = Converter::new().include_dir(folder.path()).convert_text("Test.shader", &shader);
    assert!(validated(replaced).compiled.modules[0].contains("object.world_to_object"));
}
