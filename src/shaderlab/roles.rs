//! When each pass is drawn, from its `LightMode`.

use super::{choice, link::Draft};
use crate::{
    interface::{Pipeline, Role},
    shader::LeftOut,
};

const DEFERRED: &str = "only deferred rendering draws it";
const LIGHTMAPPED: &str = "it draws lightmapped objects";
const EDITOR: &str = "only Unity's editor draws it";
const NORMALS: &str = "it fills a screen buffer of normals";
const MOTION: &str = "it writes motion vectors";

/// The modes that forward drawing never runs, in lower case.
const NEVER_DRAWN: &[(&str, &str)] = &[
    ("meta", "it feeds Unity's lightmap baker"),
    ("deferred", DEFERRED),
    ("prepassbase", DEFERRED),
    ("prepassfinal", DEFERRED),
    ("gbuffer", DEFERRED),
    ("universalgbuffer", DEFERRED),
    ("vertexlm", LIGHTMAPPED),
    ("vertexlmrgbm", LIGHTMAPPED),
    ("picking", EDITOR),
    ("scenepickingpass", EDITOR),
    ("sceneselectionpass", EDITOR),
    ("depthnormals", NORMALS),
    ("depthnormalsonly", NORMALS),
    ("normalsrendering", NORMALS),
    ("motionvectors", MOTION),
    ("xrmotionvectors", MOTION),
    ("shadowcollector", "Unity has not drawn it since version 5"),
    ("never", "its `LightMode` is `Never`"),
];

/// The modes that URP draws an object with, in the order in which it does.
const UNIVERSAL: [&str; 5] = [
    "srpdefaultunlit",
    "universalforward",
    "universalforwardonly",
    "lightweightforward",
    "universal2d",
];

/// Why forward drawing has no use for this `LightMode`.
pub(super) fn never_drawn(mode: &str) -> Option<&'static str> {
    NEVER_DRAWN.iter().find(|(name, _)| name.eq_ignore_ascii_case(mode)).map(|&(_, reason)| reason)
}

/// The role of each pass, or why it is left out.
pub(super) fn assign(drafts: &[Draft], pipeline: Pipeline) -> Vec<Result<Role, LeftOut>> {
    let modes: Vec<_> = drafts.iter().map(|draft| draft.light_mode.to_ascii_lowercase()).collect();
    let has = |wanted: &[&str]| modes.iter().any(|mode| wanted.contains(&mode.as_str()));
    let has_forward = has(&["forwardbase"]) || has(&UNIVERSAL[1..4]);
    let mut drawn_modes = Vec::new();
    let mut roles: Vec<_> = (drafts.iter().zip(&modes))
        .map(|(draft, mode)| {
            let context = &draft.entry().context;
            let has_twin = || {
                let mut others = drafts.iter().zip(&modes).filter(|(_, other)| *other == mode);
                others.any(|(other, _)| choice::has_packages(&other.entry().context))
            };
            if choice::needs_hdrp(context) || !choice::has_packages(context) && has_twin() {
                return Err("its `PackageRequirements` are not met");
            }
            if let Some(reason) = never_drawn(mode) {
                return Err(reason);
            }
            if let Some(texture) = draft.grabbed_texture() {
                return Ok(Role::Grab(texture.to_owned()));
            }
            let mode = if mode.is_empty() { UNIVERSAL[0] } else { mode };
            // URP draws only the first pass of each mode. Image effects ask for the others.
            if pipeline == Pipeline::Universal && UNIVERSAL.contains(&mode) {
                if drawn_modes.contains(&mode) && !(mode == "universal2d" && has_forward) {
                    return Ok(custom(draft));
                }
                drawn_modes.push(mode);
            }
            match mode {
                "vertex" if has_forward => Err("the forward passes are drawn instead"),
                "universal2d" if has_forward => Err("the forward pass is drawn instead"),
                "srpdefaultunlit" | "always" | "vertex" => Ok(Role::Always),
                "forwardbase" => Ok(Role::ForwardBase),
                "forwardadd" => Ok(Role::ForwardAdd),
                "shadowcaster" => Ok(Role::ShadowCaster),
                "depthonly" => Ok(Role::DepthOnly),
                _ if UNIVERSAL.contains(&mode) => Ok(Role::ForwardBase),
                _ => Ok(custom(draft)),
            }
        })
        .collect();

    let shows = |role: &Role| !matches!(role, Role::ShadowCaster | Role::DepthOnly | Role::Grab(_));
    if !roles.iter().flatten().any(shows) {
        for (role, draft) in roles.iter_mut().zip(drafts) {
            if role.is_err() && draft.has_code() && !choice::needs_hdrp(&draft.entry().context) {
                *role = Ok(custom(draft));
            }
        }
    }
    let explain = |draft: &Draft, reason: &str| {
        let name = draft.name.as_deref().filter(|name| !name.is_empty());
        LeftOut { pass: name.unwrap_or(&draft.light_mode).to_owned(), reason: reason.to_owned() }
    };
    (roles.into_iter().zip(drafts))
        .map(|(role, draft)| role.map_err(|reason| explain(draft, reason)))
        .collect()
}

fn custom(draft: &Draft) -> Role {
    let is_tagged = !draft.light_mode.is_empty();
    Role::Custom(if is_tagged { draft.light_mode.clone() } else { "SRPDefaultUnlit".to_owned() })
}
