//! Calls to every function of a library file, whose bodies are only checked when something calls them.

pub const LIBRARY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/library");

/// What each type of texture or sampler is given.
const HANDLES: [(&str, &str); 9] = [
    ("sampler2D", "_Combined"),
    ("Texture2D", "_Picture"),
    ("SamplerState", "sampler_Picture"),
    ("TextureCube", "_Cube"),
    ("Texture3D", "_Volume"),
    ("Texture2DArray", "_Layers"),
    ("Texture2DArray", "_Depths"),
    ("SamplerComparisonState", "sampler_Depths"),
    ("samplerCUBE", "_CombinedCube"),
];

/// What each of a graph's textures with its sampler is given.
const BUNDLES: [(&str, &str); 3] = [
    ("UnityTexture2D", "GraphBundle(_Picture, sampler_Picture, 1, 1)"),
    ("UnityTexture3D", "GraphBundle(_Volume, sampler_Picture)"),
    ("UnityTextureCube", "GraphBundle(_Cube, sampler_Picture)"),
];

/// The macros that stand for two parameters.
const PAIRS: [(&str, &str); 3] = [
    ("TEXTURE2D_PARAM(map, mapSampler)", "Texture2D t, SamplerState s"),
    ("TEXTURE2D_SHADOW_PARAM(map, mapSampler)", "Texture2DArray t, SamplerComparisonState s"),
    ("UNITY_ARGS_TEXCUBE(Cube)", "TextureCube t, SamplerState s"),
];

/// A block for each function, under the conditions that it is defined under.
pub fn calls(text: &str) -> String {
    let text = text.replace(",\n    ", ", ");
    let statement = |line: &str| match line.strip_prefix('#') {
        Some(guard) if guard.starts_with("if") && guard.contains("INCLUDE") => {
            Some("#if 1\n".into())
        }
        Some(rest) if ["if", "el", "endif"].iter().any(|word| rest.starts_with(word)) => {
            Some(format!("{line}\n"))
        }
        _ => call(line),
    };
    text.lines().filter_map(statement).collect()
}

/// A block that calls the function whose definition starts on this line.
fn call(line: &str) -> Option<String> {
    let head = line.split(['{', ':']).next()?.trim_end().strip_suffix(')')?;
    let (result_and_name, parameters) = head.split_once('(')?;
    let (result, name) = result_and_name.split_once(' ')?;
    if !result.starts_with(char::is_alphabetic) || name.contains(' ') {
        return None;
    }
    let parameters =
        PAIRS.iter().fold(parameters.to_owned(), |all, (pair, both)| all.replace(pair, both));
    let mut locals = String::new();
    let mut arguments = Vec::new();
    for parameter in parameters.split(", ").filter(|parameter| !parameter.is_empty()) {
        let mut words = parameter.split(' ').skip_while(|word| word.ends_with("out"));
        let (kind, declared) = (words.next()?, words.next()?);
        arguments.push(match HANDLES.iter().chain(&BUNDLES).find(|(handle, _)| *handle == kind) {
            // A texture that is compared cannot also be read.
            Some(_) if kind == "Texture2DArray" && declared != "image" => "_Depths",
            Some((_, global)) => global,
            None => {
                locals += &format!("{kind} {declared}; ");
                declared.split('[').next()?
            }
        });
    }
    let kept = if result == "void" { String::new() } else { format!("{result} kept = ") };
    Some(format!("{{ {locals}{kept}{name}({}); }}\n", arguments.join(", ")))
}

/// A shader that includes nothing unasked, and whose fragment function has this body.
pub fn shader(declarations: &str, body: &str) -> String {
    let handles = HANDLES.map(|(kind, name)| format!("{kind} {name};\n")).concat();
    format!(
        "Shader \"Test\" {{ SubShader {{ Pass {{ HLSLPROGRAM
#pragma vertex TestVertex
#pragma fragment TestFragment
{declarations}
{handles}
float4 TestVertex(float4 position : POSITION) : SV_POSITION {{ return position; }}
float4 TestFragment() : SV_Target {{
{body}
return 1;
}}
ENDHLSL }} }} }}"
    )
}
