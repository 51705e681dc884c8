//! The keywords that Unity's engine sets. They are fixed here even where an author declares them,
//! since at their defaults a light loop or a shadow would silently vanish.

use crate::interface::{
    Role,
    engine::{FOG_KEYWORDS, LIGHT_KEYWORDS},
};

/// On where a pass declares them. Of several in one set, the first here wins.
const ON: [&str; 6] = [
    "_MAIN_LIGHT_SHADOWS",
    "_MAIN_LIGHT_SHADOWS_CASCADE",
    "_ADDITIONAL_LIGHTS",
    "_ADDITIONAL_LIGHT_SHADOWS",
    "SHADOWS_SCREEN",
    "LIGHTPROBE_SH",
];

/// Turns on the library's fog macros.
const FOG: &str = "ENGINE_FOG";

/// Always off. A name that ends in `*` is a prefix.
#[rustfmt::skip]
const OFF: &[&str] = &[
    "DEBUG_DISPLAY", "DIRECTIONAL_COOKIE", "DIRLIGHTMAP_COMBINED", "DIRLIGHTMAP_SEPARATE",
    "DOTS_INSTANCING_ON", "DYNAMICLIGHTMAP_ON", "EDITOR_VISUALIZATION", "ETC1_EXTERNAL_ALPHA",
    "EVALUATE_SH_*", "INSTANCING_ON", "LIGHTMAP_BICUBIC_SAMPLING", "LIGHTMAP_ON",
    "LIGHTMAP_SHADOW_MIXING", "LOD_FADE_CROSSFADE", "LOD_FADE_PERCENTAGE", "POINT_COOKIE",
    "PROBE_VOLUMES_L*", "PROCEDURAL_INSTANCING_ON", "SHADOWS_CUBE", "SHADOWS_DEPTH",
    "SHADOWS_SHADOWMASK", "SHADOWS_SOFT", "SKINNED_SPRITE", "STEREO_CUBEMAP_RENDER_ON",
    "STEREO_INSTANCING_ON", "STEREO_MULTIVIEW_ON", "UNITY_SINGLE_PASS_STEREO",
    "USE_LEGACY_LIGHTMAPS", "USE_SHAPE_LIGHT_TYPE_*", "VERTEXLIGHT_ON", "_ADDITIONAL_LIGHTS_VERTEX",
    "_CASTING_PUNCTUAL_LIGHT_SHADOW", "_CLUSTERED_RENDERING", "_CLUSTER_LIGHT_LOOP", "_DBUFFER_MRT*",
    "_FORWARD_PLUS", "_FOVEATED_RENDERING_NON_UNIFORM_RASTER", "_GBUFFER_NORMALS_OCT",
    "_LIGHT_COOKIES", "_LIGHT_LAYERS", "_MAIN_LIGHT_SHADOWS_SCREEN", "_MIXED_LIGHTING_SUBTRACTIVE",
    "_REFLECTION_PROBE_*", "_RENDER_PASS_ENABLED", "_SCREEN_SPACE_IRRADIANCE",
    "_SCREEN_SPACE_OCCLUSION", "_SHADOWS_SOFT*", "_USE_DRAW_PROCEDURAL", "_WRITE_RENDERING_LAYERS",
];

/// The keywords of one pass.
#[derive(Debug, Default)]
pub(super) struct Keywords {
    /// What every variant defines.
    pub fixed: Vec<String>,
    /// What a material, or the engine for lights and fog, chooses among. "" stands for none.
    pub sets: Vec<Vec<String>>,
}

impl Keywords {
    /// Takes in one `#pragma` line, and ignores those that are not about keywords.
    pub fn add_pragma<'w>(&mut self, words: impl Iterator<Item = &'w str>, role: &Role) {
        let words: Vec<&str> = words.collect();
        let Some((&kind, entries)) = words.split_first() else { return };
        let scopes =
            ["_local", "_vertex", "_fragment", "_hull", "_domain", "_geometry", "_raytracing"];
        match scopes.iter().rev().fold(kind, |kind, scope| kind.trim_end_matches(scope)) {
            "multi_compile" => self.add_set(entries, role),
            "shader_feature" | "dynamic_branch" if entries.len() == 1 => {
                self.add_set(&["", entries[0]], role)
            }
            "shader_feature" | "dynamic_branch" => self.add_set(entries, role),
            _ if kind.starts_with("multi_compile_") => {
                words.iter().for_each(|shortcut| {
                    self.add_shortcut(shortcut, words.contains(&"noshadow"), role)
                });
            }
            _ => {}
        }
    }

    /// `#pragma skip_variants`.
    pub fn skip(&mut self, keyword: &str) {
        self.fixed.retain(|fixed| fixed != keyword || !ON.contains(&keyword));
    }

    /// Leaves the pass as Unity compiles it for a scene with no fog. False if it had none.
    pub fn remove_fog(&mut self) -> bool {
        self.sets.retain(|set| *set != FOG_KEYWORDS);
        self.fixed.extract_if(.., |fixed| fixed == FOG).count() > 0
    }

    fn add_shortcut(&mut self, shortcut: &str, no_shadow: bool, role: &Role) {
        match shortcut.strip_prefix("multi_compile_").unwrap_or_default() {
            "fog" => self.add_set(&FOG_KEYWORDS, role),
            "fwdbase" | "fwdbase_fullshadows" | "fwdbasealpha" => {
                self.add_set(&["DIRECTIONAL"], role);
                self.add_set(&["", "LIGHTPROBE_SH"], role);
                if !no_shadow && shortcut != "multi_compile_fwdbasealpha" {
                    self.add_set(&["", "SHADOWS_SCREEN"], role);
                }
            }
            "fwdadd" | "lightpass" => self.add_set(&LIGHT_KEYWORDS, role),
            "fwdadd_fullshadows" => {
                self.add_set(&LIGHT_KEYWORDS, role);
                self.fixed.extend((!no_shadow).then(|| "ENGINE_ADD_SHADOWS".into()));
            }
            "shadowcaster" => self.fixed.push("SHADOWS_DEPTH".into()),
            "particles" => self.add_set(&["", "SOFTPARTICLES_ON"], role),
            _ => {}
        }
    }

    fn add_set(&mut self, entries: &[&str], role: &Role) {
        let has = |keyword: &&str| entries.contains(keyword);
        let is_lit_once = *role == Role::ForwardBase;
        let set: Vec<&str> = if FOG_KEYWORDS[1..].iter().any(has) {
            self.fixed.push(FOG.into());
            FOG_KEYWORDS.into()
        } else if has(&"DIRECTIONAL")
            && entries.iter().all(|entry| LIGHT_KEYWORDS.contains(entry) || is_off(entry))
        {
            if *role == Role::ForwardAdd && entries.len() > 1 {
                LIGHT_KEYWORDS.into()
            } else {
                vec!["DIRECTIONAL"]
            }
        } else if let Some(on) =
            ON.into_iter().filter(|on| on.starts_with('_') || is_lit_once).find(has)
        {
            vec![on]
        } else if *role == Role::ShadowCaster && has(&"SHADOWS_DEPTH") {
            vec!["SHADOWS_DEPTH"]
        } else {
            let authors = entries.iter().filter(|entry| !is_off(entry) && !ON.contains(entry));
            let mut set = Vec::new();
            for entry in
                authors.map(|entry| if entry.trim_matches('_').is_empty() { "" } else { entry })
            {
                set.extend((!set.contains(&entry)).then_some(entry));
            }
            set
        };
        let set: Vec<String> = set.into_iter().map(String::from).collect();
        match set.len() {
            0 | 1 => self.fixed.extend(set.into_iter().filter(|keyword| !keyword.is_empty())),
            _ if self.sets.contains(&set) => {}
            _ => self.sets.push(set),
        }
    }
}

fn is_off(keyword: &str) -> bool {
    OFF.iter().any(|off| {
        off.strip_suffix('*').map_or(*off == keyword, |prefix| keyword.starts_with(prefix))
    })
}
