//! Include paths of the render pipeline packages that one of our other files answers.

/// Each of our files, with the paths that it also answers to, less their `.hlsl`.
const ALIASES: &[(&str, &[&str])] = &[
    ("builtin/UnityInstancing.cginc", &["core/ShaderLibrary/UnityInstancing"]),
    ("core/ShaderLibrary/BSDF.hlsl", &["core/ShaderLibrary/CommonLighting"]),
    ("core/ShaderLibrary/Color.hlsl", &["core/ShaderLibrary/EntityLighting"]),
    (
        "core/ShaderLibrary/Texture.hlsl",
        &[
            "core/ShaderLibrary/API/D3D11",
            "core/ShaderLibrary/GlobalSamplers",
            "core/ShaderLibrary/TextureXR",
            "universal/ShaderLibrary/GlobalSamplers",
        ],
    ),
    ("graph/CustomFunction.hlsl", &["graph/Functions", "graph/ShaderVariablesFunctions"]),
    (
        "universal/ShaderLibrary/AbsentFeatures.hlsl",
        &[
            "universal/ShaderLibrary/AmbientOcclusion",
            "universal/ShaderLibrary/DBuffer",
            "universal/ShaderLibrary/Debug/Debugging2D",
            "universal/ShaderLibrary/Debug/Debugging3D",
            "universal/ShaderLibrary/LightCookie/LightCookie",
            "universal/ShaderLibrary/LODCrossFade",
        ],
    ),
    (
        "universal/ShaderLibrary/Core.hlsl",
        &[
            "core/ShaderLibrary/Version",
            "universal/ShaderLibrary/ShaderVariablesFunctions",
            "universal/ShaderLibrary/Version",
        ],
    ),
    ("universal/ShaderLibrary/Input.hlsl", &["universal/ShaderLibrary/UnityInput"]),
    (
        "universal/ShaderLibrary/Lighting.hlsl",
        &[
            "universal/ShaderLibrary/GBufferOutput",
            "universal/ShaderLibrary/UnityGBuffer",
            "universal/ShaderLibrary/Unlit",
        ],
    ),
    (
        "universal/ShaderLibrary/MetaInput.hlsl",
        &[
            "core/ShaderLibrary/MetaPass",
            "universal/ShaderLibrary/UniversalMetaPass",
            "universal/Shaders/LitMetaPass",
            "universal/Shaders/SimpleLitMetaPass",
            "universal/Shaders/UnlitMetaPass",
        ],
    ),
    (
        "universal/Shaders/2D/Include/Core2D.hlsl",
        &[
            "universal/Shaders/2D/Include/CombinedShapeLightShared",
            "universal/Shaders/2D/Include/InputData2D",
            "universal/Shaders/2D/Include/LightingUtility",
            "universal/Shaders/2D/Include/NormalsRenderingShared",
            "universal/Shaders/2D/Include/ShapeLightShared",
            "universal/Shaders/2D/Include/SurfaceData2D",
        ],
    ),
    (
        "universal/Shaders/DepthNormalsPass.hlsl",
        &[
            "universal/Shaders/LitDepthNormalsPass",
            "universal/Shaders/SimpleLitDepthNormalsPass",
            "universal/Shaders/UnlitDepthNormalsPass",
        ],
    ),
    (
        "universal/ShaderLibrary/Empty.hlsl",
        &[
            "core/Runtime/Lighting/ProbeVolume/ProbeVolume",
            "core/ShaderLibrary/ACES",
            "core/ShaderLibrary/Debug",
            "core/ShaderLibrary/DebugMipmapStreamingMacros",
            "core/ShaderLibrary/Filtering",
            "core/ShaderLibrary/FoveatedRendering",
            "core/ShaderLibrary/FoveatedRenderingKeywords",
            "core/ShaderLibrary/GeometricTools",
            "core/ShaderLibrary/NormalSurfaceGradient",
            "core/ShaderLibrary/Sampling/Sampling",
            "core/ShaderLibrary/Shadow/ShadowSamplingTent",
            "core/ShaderLibrary/TextureStack",
            "universal/ShaderLibrary/Clustering",
            "universal/ShaderLibrary/Debug/DebuggingCommon",
            "universal/ShaderLibrary/Debug/DebuggingFullscreen",
            "universal/ShaderLibrary/DOTS",
            "universal/ShaderLibrary/MotionVectorsCommon",
            "universal/ShaderLibrary/ObjectMotionVectors",
            "universal/ShaderLibrary/ParticlesInstancing",
            "universal/ShaderLibrary/ProbeVolumeVariants",
            "universal/ShaderLibrary/RenderingLayers",
            "universal/ShaderLibrary/UniversalDOTSInstancing",
            "universal/Shaders/LitGBufferPass",
            "universal/Shaders/Particles/ParticlesEditorPass",
            "universal/Shaders/SimpleLitGBufferPass",
            "universal/Shaders/UnlitGBufferPass",
        ],
    ),
];

/// The file that answers `path`, in any letter case.
pub(super) fn target(path: &str) -> Option<&'static str> {
    let stem = path.strip_suffix(".hlsl")?;
    let (file, _) = ALIASES
        .iter()
        .find(|(_, names)| names.iter().any(|name| name.eq_ignore_ascii_case(stem)))?;
    Some(file)
}
