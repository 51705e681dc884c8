//! Our stand-ins for the files that come with Unity, embedded in the program.

mod aliases;

/// An embedded file: its path below this folder, and its text.
pub(crate) type File = (&'static str, &'static str);

static FILES: &[File] = include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// The file that an `#include` names, in any letter case.
///
/// Unity's package paths are long, so each package has a short folder here.
pub(crate) fn include(name: &str) -> Option<File> {
    const PACKAGES: [(&str, &str); 5] = [
        ("packages/com.unity.render-pipelines.universal/", "universal/"),
        ("packages/com.unity.render-pipelines.lightweight/", "universal/"),
        ("packages/com.unity.render-pipelines.core/", "core/"),
        // A graph for the built-in pipeline is lit by the same library as one for URP.
        ("packages/com.unity.shadergraph/editor/generation/targets/builtin/", "universal/"),
        ("packages/com.unity.shadergraph/shadergraphlibrary/", "graph/"),
    ];
    let name = name.to_ascii_lowercase();
    let packaged =
        PACKAGES.iter().find_map(|(package, folder)| Some((*folder, name.strip_prefix(package)?)));
    let (folder, rest) =
        packaged.unwrap_or((if name.contains('/') { "" } else { "builtin/" }, &name));
    let path = format!("{folder}{rest}");
    find(&format!("include/{path}"))
        .or_else(|| find(&format!("include/{}", aliases::target(&path)?)))
}

/// Whether a name that [`include`] does not know is that of a specialised include of Unity's.
pub(crate) fn is_only_in_unity(name: &str) -> bool {
    #[rustfmt::skip]
    const PREFIXES: [&str; 12] = [
        "Granite", "SpeedTree", "TerrainPreview", "TerrainTool", "TextCore", "UnityBuiltin2x",
        "UnityColorGamut", "UnityLegacyTextureStack", "UnityRay", "UnityStandardCoreForwardSimple",
        "UnityStandardParticle", "UnityUIE",
    ];
    name.ends_with(".cginc") && PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

/// Every file in a folder and below it.
pub(crate) fn files_in(folder: &'static str) -> impl Iterator<Item = File> {
    FILES.iter().copied().filter(move |(path, _)| path.starts_with(folder))
}

fn find(path: &str) -> Option<File> {
    FILES.iter().copied().find(|(name, _)| name.eq_ignore_ascii_case(path))
}
