//! The passes that a `#pragma surface` line stands for.

use crate::{
    hlsl::{self, Pragma},
    interface::{Blend, BlendFactor, Compare, RenderState},
    session::Session,
    shader::{Program, Surface, SurfaceAlpha},
    source::{Diagnostic, Result},
};

/// Options that change what forward drawing does.
const OPTIONS: &[&str] = &[
    "vertex",
    "finalcolor",
    "alphatest",
    "alpha",
    "decal",
    "keepalpha",
    "addshadow",
    "noforwardadd",
    "noambient",
    "nofog",
    "noshadow",
    "fullforwardshadows",
    "halfasview",
];

/// Options for lightmaps, other render paths and shortcuts that we have no use for.
const IGNORED: &[&str] = &[
    "exclude_path",
    "finalgbuffer",
    "finalprepass",
    "tessphong",
    "nolightmap",
    "nodirlightmap",
    "nodynlightmap",
    "nolppv",
    "nometa",
    "noshadowmask",
    "noinstancing",
    "novertexlights",
    "interpolateview",
    "approxview",
    "dualforward",
    "dithercrossfade",
    "softvegetation",
    "noprepass",
];

pub(super) struct Generated {
    pub name: &'static str,
    pub light_mode: &'static str,
    pub state: RenderState,
    pub program: Program,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Blending {
    #[default]
    Inherited,
    Fade,
    Premultiplied,
    DecalAdd,
    DecalBlend,
}

#[derive(Default)]
struct Options {
    surface: Surface,
    blending: Blending,
    keep_alpha: bool,
    add_shadow: bool,
    no_forward_add: bool,
}

/// The `#pragma surface` line of a program.
pub(super) fn pragma(session: &mut Session, program: &Program) -> Result<Option<Pragma>> {
    Ok(hlsl::pragmas(session, program)?.into_iter().find(|pragma| pragma.words[0] == "surface"))
}

pub(super) fn expand(
    session: &mut Session,
    program: &Program,
    pragma: &Pragma,
    inherited: &RenderState,
) -> Result<Vec<Generated>> {
    use BlendFactor::{One, OneMinusSrcAlpha, SrcAlpha};

    let Options { mut surface, mut blending, keep_alpha, add_shadow, no_forward_add } =
        options(session, program, pragma)?;
    let is_tested = surface.alpha_test.is_some();
    if is_tested && matches!(blending, Blending::Fade | Blending::Premultiplied) {
        blending = Blending::Inherited;
    }
    let is_transparent = matches!(blending, Blending::Fade | Blending::Premultiplied);
    surface.no_shadow |= is_transparent;
    surface.alpha = match blending {
        Blending::Fade => SurfaceAlpha::Fade,
        Blending::Premultiplied => SurfaceAlpha::Premultiplied,
        Blending::DecalBlend => SurfaceAlpha::Kept,
        _ if keep_alpha || is_tested => SurfaceAlpha::Kept,
        _ => SurfaceAlpha::Opaque,
    };

    let (base_blend, add_source) = match blending {
        Blending::Inherited => (None, One),
        Blending::Fade | Blending::DecalBlend => (Some((SrcAlpha, OneMinusSrcAlpha)), SrcAlpha),
        Blending::Premultiplied => (Some((One, OneMinusSrcAlpha)), One),
        Blending::DecalAdd => (Some((One, One)), One),
    };
    let mut base = inherited.clone();
    if is_transparent || is_tested {
        base.targets.iter_mut().for_each(|target| target.mask = 0b1110.into());
    }
    let add = blended(base.clone(), (add_source, One));
    let base = base_blend.into_iter().fold(base, blended);
    let caster = RenderState {
        depth_write: true.into(),
        depth_test: Compare::LEqual.into(),
        ..inherited.clone()
    };

    let program = Program { surface: Some(surface), ..program.clone() };
    let passes = [
        (true, "FORWARD", "ForwardBase", base),
        (!no_forward_add, "FORWARD", "ForwardAdd", add),
        (add_shadow, "ShadowCaster", "ShadowCaster", caster),
    ];
    let wanted = passes.into_iter().filter(|(wanted, ..)| *wanted);
    Ok(wanted
        .map(|(_, name, light_mode, state)| Generated {
            name,
            light_mode,
            state,
            program: program.clone(),
        })
        .collect())
}

fn blended(
    mut state: RenderState,
    (source, destination): (BlendFactor, BlendFactor),
) -> RenderState {
    state.depth_write = false.into();
    for blend in state.targets.iter_mut().flat_map(|target| [&mut target.color, &mut target.alpha])
    {
        *blend = Blend { operation: blend.operation.clone(), ..Blend::new(source, destination) };
    }
    state
}

fn options(session: &mut Session, program: &Program, pragma: &Pragma) -> Result<Options> {
    let line = pragma.words.join(" ").replace(" :", ":").replace(": ", ":");
    let mut words = line.split([' ', ',', ';']).filter(|word| !word.is_empty()).skip(1);
    let (Some(function), Some(lighting)) = (words.next(), words.next()) else {
        return Err(Diagnostic::error("`#pragma surface` needs a function and a lighting model")
            .at(pragma.span)
            .help("it is written as `#pragma surface surf Lambert`"));
    };
    let mut options = Options::default();
    let surface = &mut options.surface;
    (surface.span, surface.function, surface.lighting) =
        (pragma.span, function.into(), lighting.into());
    for word in words {
        let (name, value) = word.split_once(':').unwrap_or((word, ""));
        let argument = || Some(value.to_owned()).filter(|value| !value.is_empty());
        match (name.to_ascii_lowercase().as_str(), value.to_ascii_lowercase().as_str()) {
            ("vertex", _) => surface.vertex = argument(),
            ("finalcolor", _) => surface.final_color = argument(),
            ("alphatest", _) => surface.alpha_test = argument(),
            ("alpha", "" | "auto") if takes_gi(session, program, lighting) => {
                options.blending = Blending::Premultiplied;
            }
            ("alpha", "" | "auto" | "fade" | "blend") => options.blending = Blending::Fade,
            ("alpha", "premul") => options.blending = Blending::Premultiplied,
            ("decal", "add") => options.blending = Blending::DecalAdd,
            ("decal", "blend") => options.blending = Blending::DecalBlend,
            ("keepalpha", _) => options.keep_alpha = true,
            ("addshadow", _) => options.add_shadow = true,
            ("noforwardadd", _) => options.no_forward_add = true,
            ("noambient", _) => surface.no_ambient = true,
            ("nofog", _) => surface.no_fog = true,
            ("noshadow", _) => surface.no_shadow = true,
            ("fullforwardshadows", _) => surface.full_shadows = true,
            ("halfasview", _) => surface.half_as_view = true,
            ("tessellate", _) => {
                return Err(Diagnostic::error("WGSL has no tessellation stage")
                    .label(pragma.span, format!("`{word}` needs one"))
                    .help("remove the option, and use a mesh that is subdivided already"));
            }
            (name, _) if IGNORED.contains(&name) => {}
            _ => session.report(
                Diagnostic::warning(format!("unknown surface option `{word}` is ignored"))
                    .at(pragma.span)
                    .suggest(name, OPTIONS.iter().chain(IGNORED).copied()),
            ),
        }
    }
    Ok(options)
}

/// Whether a lighting model is of the kind that has a `_GI` function, as all of Unity's own are.
fn takes_gi(session: &Session, program: &Program, lighting: &str) -> bool {
    let mentions = |name: String| {
        program.blocks.iter().any(|&block| session.sources.text(block).contains(&name))
    };
    matches!(lighting, "Standard" | "StandardSpecular" | "Lambert" | "BlinnPhong")
        || mentions(format!("Lighting{lighting}_GI"))
}
