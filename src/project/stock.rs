//! The names of Unity's own shaders, from the numbers that materials know them by.

/// Whether a GUID is one of those that Unity's built-in assets share.
pub(super) fn is_built_in(guid: &str) -> bool {
    guid.starts_with("0000000000000000")
}

/// The name of the built-in or URP shader that a reference means.
pub(super) fn shader_name(guid: &str, file_id: i64) -> Option<&'static str> {
    if is_built_in(guid) {
        return BUILT_IN.iter().find(|(id, _)| *id == file_id).map(|(_, name)| *name);
    }
    UNIVERSAL.iter().find(|(own, _)| *own == guid).map(|(_, name)| *name)
}

const BUILT_IN: &[(i64, &str)] = &[
    (1, "Legacy Shaders/Diffuse Fast"),
    (2, "Legacy Shaders/Bumped Diffuse"),
    (3, "Legacy Shaders/Specular"),
    (4, "Legacy Shaders/Bumped Specular"),
    (5, "Legacy Shaders/Diffuse Detail"),
    (6, "Legacy Shaders/VertexLit"),
    (7, "Legacy Shaders/Diffuse"),
    (10, "Legacy Shaders/Self-Illumin/Diffuse"),
    (20, "Legacy Shaders/Reflective/Diffuse"),
    (23, "Legacy Shaders/Reflective/Bumped Specular"),
    (30, "Legacy Shaders/Transparent/Diffuse"),
    (31, "Legacy Shaders/Transparent/Bumped Diffuse"),
    (32, "Legacy Shaders/Transparent/Specular"),
    (33, "Legacy Shaders/Transparent/Bumped Specular"),
    (34, "Legacy Shaders/Transparent/VertexLit"),
    (45, "Standard (Specular setup)"),
    (46, "Standard"),
    (50, "Legacy Shaders/Transparent/Cutout/VertexLit"),
    (51, "Legacy Shaders/Transparent/Cutout/Diffuse"),
    (52, "Legacy Shaders/Transparent/Cutout/Bumped Diffuse"),
    (53, "Legacy Shaders/Transparent/Cutout/Specular"),
    (54, "Legacy Shaders/Transparent/Cutout/Bumped Specular"),
    (101, "FX/Flare"),
    (103, "Skybox/Cubemap"),
    (104, "Skybox/6 Sided"),
    (106, "Skybox/Procedural"),
    (108, "Skybox/Panoramic"),
    (200, "Legacy Shaders/Particles/Additive"),
    (202, "Legacy Shaders/Particles/Additive (Soft)"),
    (203, "Legacy Shaders/Particles/Alpha Blended"),
    (205, "Legacy Shaders/Particles/Multiply"),
    (207, "Legacy Shaders/Particles/Alpha Blended Premultiply"),
    (208, "Legacy Shaders/Particles/VertexLit Blended"),
    (210, "Particles/Standard Surface"),
    (211, "Particles/Standard Unlit"),
    (10101, "GUI/Text Shader"),
    (10600, "Nature/Tree Creator Bark"),
    (10601, "Nature/Tree Creator Leaves"),
    (10701, "Mobile/VertexLit"),
    (10703, "Mobile/Diffuse"),
    (10704, "Mobile/Bumped Diffuse"),
    (10720, "Mobile/Particles/Additive"),
    (10721, "Mobile/Particles/Alpha Blended"),
    (10723, "Mobile/Particles/Multiply"),
    (10750, "Unlit/Transparent"),
    (10751, "Unlit/Transparent Cutout"),
    (10752, "Unlit/Texture"),
    (10753, "Sprites/Default"),
    (10755, "Unlit/Color"),
    (10770, "UI/Default"),
    (10800, "Sprites/Diffuse"),
];

const UNIVERSAL: &[(&str, &str)] = &[
    ("933532a4fcc9baf4fa0491de14d08ed7", "Universal Render Pipeline/Lit"),
    ("8d2bb70cbf9db8d4da26e15b26e74248", "Universal Render Pipeline/Simple Lit"),
    ("650dd9526735d5b46b79224bc6e94025", "Universal Render Pipeline/Unlit"),
    ("0406db5a14f94604a8c57ccfbc9f3b46", "Universal Render Pipeline/Particles/Unlit"),
    ("8516d7a69675844a7a0b7095af7c46af", "Universal Render Pipeline/Particles/Simple Lit"),
    ("b7839dad95683814aa64166edc107ae2", "Universal Render Pipeline/Particles/Lit"),
    ("e260cfa7296ee7642b167f1eb5be5023", "Universal Render Pipeline/2D/Sprite-Lit-Default"),
    ("13c02b14c4d048fa9653293d54f6e0e1", "Universal Render Pipeline/2D/Sprite-Unlit-Default"),
];
