//! Writes the vertex and fragment functions around a surface shader's own.
//!
//! What is written depends on what the author's code reads and writes, so that code is read and
//! inspected first, once for each pass and keyword combination. Where Unity's own includes replace
//! ours, the written text uses only their public names.

mod inspect;
mod pass;
mod stages;

use crate::{
    hlsl::Preprocessor,
    interface::Role,
    lower::Context,
    shader::{Program, Surface, SurfaceAlpha},
    source::{Origin, Result},
};

/// The generated entry functions.
pub(crate) const VERTEX: &str = "vert_surf";
pub(crate) const FRAGMENT: &str = "frag_surf";

/// The members that `INTERNAL_DATA` adds to `Input`: the rows of the tangent-to-world matrix.
const BASIS: [&str; 3] = ["internalSurfaceTtoW0", "internalSurfaceTtoW1", "internalSurfaceTtoW2"];

/// The functions that read [`BASIS`] when the surface function writes `Normal`.
const BASIS_READERS: [&str; 2] = ["WorldNormalVector", "WorldReflectionVector"];

/// The `#pragma` shortcuts that a generated pass implies.
pub(crate) fn pragmas(surface: &Surface, role: &Role) -> Vec<&'static str> {
    let mut words = vec![match role {
        Role::ShadowCaster => return vec!["multi_compile_shadowcaster"],
        Role::ForwardAdd if surface.full_shadows && !surface.no_shadow => {
            "multi_compile_fwdadd_fullshadows"
        }
        Role::ForwardAdd => "multi_compile_fwdadd",
        _ => "multi_compile_fwdbase",
    }];
    words.extend(surface.no_shadow.then_some("noshadow"));
    words.extend(has_fog(surface).then_some("multi_compile_fog"));
    words
}

/// Reads the includes of a surface shader, its program, and the entry functions of one pass.
pub(crate) fn read(
    preprocessor: &mut Preprocessor,
    program: &Program,
    surface: &Surface,
    context: Context,
) -> Result<()> {
    read_includes(preprocessor, surface)?;
    for &block in &program.blocks {
        preprocessor.read(block)?;
    }

    let functions = inspect::functions(preprocessor, surface, context)?;
    // The author's code is inspected as if `Normal` were not written, then these are replaced.
    let input = &functions.input.name;
    let is_ours = |name: &&str| preprocessor.unit.named(name).next().is_none();
    let readers: Vec<&str> = BASIS_READERS.into_iter().filter(is_ours).collect();
    read_text(preprocessor, surface, basis_readers(&readers, input, false))?;
    let usage = inspect::usage(preprocessor, surface, &functions, context)?;
    if usage.writes_normal {
        readers.iter().for_each(|name| preprocessor.unit.forget(name));
        read_text(preprocessor, surface, basis_readers(&readers, input, true))?;
    }

    let unit = &preprocessor.unit;
    let is_declared = |name: &str| unit.named(name).next().is_some();
    let text = pass::write(surface, context.role, &functions, &usage, &is_declared)?;
    read_text(preprocessor, surface, text)
}

/// A final colour function takes the place of fog.
fn has_fog(surface: &Surface) -> bool {
    !surface.no_fog && surface.final_color.is_none()
}

fn read_includes(preprocessor: &mut Preprocessor, surface: &Surface) -> Result<()> {
    match surface.alpha {
        SurfaceAlpha::Fade => preprocessor.define("_ALPHABLEND_ON", "1"),
        SurfaceAlpha::Premultiplied => preprocessor.define("_ALPHAPREMULTIPLY_ON", "1"),
        SurfaceAlpha::Opaque | SurfaceAlpha::Kept => {}
    }
    preprocessor.define("ENGINE_TRUE_WORLD_POS", "1");
    preprocessor.define("INTERNAL_DATA", &BASIS.map(|row| format!("float3 {row};")).concat());
    if surface.no_ambient {
        read_text(preprocessor, surface, "#undef LIGHTPROBE_SH\n".into())?;
    }
    let is_physical = matches!(surface.lighting.as_str(), "Standard" | "StandardSpecular");
    let physical = is_physical.then_some("UnityPBSLighting.cginc");
    (["UnityCG.cginc", "Lighting.cginc"].into_iter().chain(physical).chain(["AutoLight.cginc"]))
        .try_for_each(|name| preprocessor.read_include(name, surface.span))
}

fn basis_readers(names: &[&str], input: &str, writes_normal: bool) -> String {
    let rotated =
        format!("float3({})", BASIS.map(|row| format!("dot(data.{row}, normal)")).join(", "));
    let define = |name: &&str| {
        let result = match (*name == BASIS_READERS[0], writes_normal) {
            (true, false) => "normal".into(),
            (true, true) => rotated.clone(),
            (false, false) => "data.worldRefl".into(),
            (false, true) => format!("reflect(data.worldRefl, {rotated})"),
        };
        format!("float3 {name}({input} data, float3 normal) {{ return {result}; }}\n")
    };
    names.iter().map(define).collect()
}

fn read_text(preprocessor: &mut Preprocessor, surface: &Surface, text: String) -> Result<()> {
    let sources = &mut preprocessor.session.sources;
    let origin = Origin::Generated(vec![(0..text.len(), "the `#pragma surface` line".into())]);
    let file = sources.add(sources.file(surface.span.file).path.clone(), text, origin);
    let whole = sources.whole(file);
    preprocessor.read(whole)?;
    preprocessor.outline()
}
