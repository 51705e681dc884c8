//! What the functions that a `#pragma surface` line names take, read and write.

use std::rc::Rc;

use super::{BASIS, BASIS_READERS};
use crate::{
    hlsl::Preprocessor,
    ir::{Module, Stmt, StructId, Type},
    lower::{Context, Lowered, Lowerer, Lowering, type_name},
    shader::Surface,
    source::{Diagnostic, Origin, Result},
};

/// The types and forms of the author's functions.
pub(super) struct Functions {
    pub input: Record,
    pub output: Record,
    pub lighting: Lighting,
    /// Whether the lighting is our library's Lambert or BlinnPhong, which a pass can call without
    /// the structs of the `_GI` functions, in far less code.
    pub has_plain_lighting: bool,
    /// What the vertex function takes; without one, the vertex is `appdata_full`.
    pub vertex: Option<Record>,
    /// Whether the vertex function has a second parameter, an `Input` to fill.
    pub vertex_fills_input: bool,
}

/// A struct, apart from the module that it was lowered into.
pub(super) struct Record {
    pub name: Rc<str>,
    pub members: Vec<Member>,
}

pub(super) struct Member {
    pub name: Rc<str>,
    pub ty: Type,
    pub type_name: String,
    /// In upper case; empty if there is none.
    pub semantic: String,
}

/// The form of a lighting function.
#[derive(Clone, Copy)]
pub(super) struct Lighting {
    /// `(s, [viewDir,] gi)` rather than `(s, lightDir, [viewDir,] atten)`.
    pub takes_gi: bool,
    pub takes_view: bool,
}

/// What the author's fragment code does.
#[derive(Default)]
pub(super) struct Usage {
    /// The members of `Input` that it names.
    pub inputs: Vec<Rc<str>>,
    /// Whether the surface function reads or writes `Normal`.
    pub names_normal: bool,
    /// If so, the surface function works in tangent space.
    pub writes_normal: bool,
    /// Whether the surface function can discard a pixel.
    pub discards: bool,
}

impl Record {
    pub fn member(&self, name: &str) -> Option<&Member> {
        self.members.iter().find(|member| &*member.name == name)
    }

    fn new(module: &Module, id: StructId) -> Self {
        let members = module[id].fields.iter().map(|field| Member {
            name: field.name.clone(),
            ty: field.ty,
            type_name: type_name(module, field.ty),
            semantic: field.semantic.as_deref().unwrap_or_default().to_ascii_uppercase(),
        });
        Self { name: module[id].name.clone(), members: members.collect() }
    }
}

pub(super) fn functions(
    preprocessor: &mut Preprocessor,
    surface: &Surface,
    context: Context,
) -> Result<Functions> {
    let lighting_name = format!("Lighting{}", surface.lighting);
    let gi_name = format!("{lighting_name}_GI");
    let names = [
        Some(&surface.function),
        Some(&lighting_name),
        surface.vertex.as_ref(),
        surface.final_color.as_ref(),
    ];
    names.into_iter().flatten().chain([&gi_name]).for_each(|name| preprocessor.want(name));
    preprocessor.outline()?;
    for name in names.into_iter().flatten() {
        require(preprocessor, surface, name)?;
    }
    let ([surfaces, lightings, vertices, final_colors], Lowering { module, .. }) =
        lower(preprocessor, context, |lowerer| {
            let mut overloads: [Vec<Vec<Type>>; 4] = Default::default();
            for (found, name) in overloads.iter_mut().zip(names) {
                for signature in name.map_or(Ok(Vec::new()), |name| lowerer.signatures(name))? {
                    found.push(signature.parameters.iter().map(|parameter| parameter.ty).collect());
                }
            }
            Ok(overloads)
        })?;
    let misshapen = |name: &str, form: &str| {
        Diagnostic::error(format!("`{name}` does not have the parameters that it is called with"))
            .label(surface.span, "named here")
            .help(format!("it must take {form}"))
    };

    let (input, output) = (surfaces.iter())
        .find_map(|parameters| match parameters[..] {
            [Type::Struct(input), Type::Struct(output)] => Some((input, output)),
            _ => None,
        })
        .ok_or_else(|| misshapen(&surface.function, "`(Input IN, inout SurfaceOutput o)`"))?;
    let (input_name, output_name) = (&module[input].name, &module[output].name);

    let lighting = (lightings.iter())
        .find_map(|parameters| lighting_form(parameters.strip_prefix(&[Type::Struct(output)])?))
        .ok_or_else(|| {
            let rest = "`lightDir, atten`, `lightDir, viewDir, atten`, `gi` or `viewDir, gi`";
            let function = &surface.function;
            misshapen(&lighting_name, &format!("the `{output_name}` of `{function}`, then {rest}"))
        })?;
    if lighting.takes_gi {
        require(preprocessor, surface, &gi_name)?;
    }
    let (unit, sources) = (&preprocessor.unit, &preprocessor.session.sources);
    let is_ours = |item| sources.file(unit.file(item)).origin == Origin::Library;
    let has_plain_lighting = matches!(surface.lighting.as_str(), "Lambert" | "BlinnPhong")
        && [&*lighting_name, &gi_name, "UnityGI_Base"]
            .iter()
            .all(|name| unit.named(name).all(is_ours));

    let vertex = vertices.iter().find_map(|parameters| match parameters[..] {
        [Type::Struct(vertex)] => Some((vertex, false)),
        [Type::Struct(vertex), Type::Struct(filled)] if filled == input => Some((vertex, true)),
        _ => None,
    });
    if let (Some(name), None) = (&surface.vertex, vertex) {
        let form =
            format!("`(inout appdata_full v)` or `(inout appdata_full v, out {input_name} o)`");
        return Err(misshapen(name, &form));
    }

    let fits = |parameters: &Vec<Type>| {
        parameters.len() == 3 && parameters[..2] == [Type::Struct(input), Type::Struct(output)]
    };
    if let (Some(name), false) = (&surface.final_color, final_colors.iter().any(fits)) {
        let form = format!("`({input_name} IN, {output_name} o, inout fixed4 color)`");
        return Err(misshapen(name, &form));
    }

    Ok(Functions {
        input: Record::new(&module, input),
        output: Record::new(&module, output),
        lighting,
        has_plain_lighting,
        vertex: vertex.map(|(id, _)| Record::new(&module, id)),
        vertex_fills_input: vertex.is_some_and(|(_, fills_input)| fills_input),
    })
}

/// The form that the parameters after the surface's output have.
fn lighting_form(parameters: &[Type]) -> Option<Lighting> {
    let (takes_gi, takes_view) = match parameters {
        [Type::Struct(_)] => (true, false),
        [Type::Numeric(..), Type::Struct(_)] => (true, true),
        [Type::Numeric(..), Type::Numeric(..)] => (false, false),
        [Type::Numeric(..), Type::Numeric(..), Type::Numeric(..)] => (false, true),
        _ => return None,
    };
    Some(Lighting { takes_gi, takes_view })
}

pub(super) fn usage(
    preprocessor: &mut Preprocessor,
    surface: &Surface,
    functions: &Functions,
    context: Context,
) -> Result<Usage> {
    let mut usage = Usage::default();
    let mut reads_basis = false;
    let mut inspected = vec![surface.function.clone()];
    inspected.extend(surface.final_color.clone());
    // A lighting function sees `Input` only if the output carries a copy of it.
    if functions.output.members.iter().any(|member| matches!(member.ty, Type::Struct(_))) {
        inspected.push(format!("Lighting{}", surface.lighting));
        inspected.extend(
            functions.lighting.takes_gi.then(|| format!("Lighting{}_GI", surface.lighting)),
        );
    }
    for name in &inspected {
        let ((), lowered) = lower(preprocessor, context, |lowerer| lowerer.inspect(name))?;
        let module = &lowered.module;
        let member_of = |record: &Record, &(id, index): &(StructId, usize)| {
            (module[id].name == record.name).then(|| module[id].fields[index].name.clone())
        };
        let used = lowered.used_fields.iter();
        usage.inputs.extend(used.filter_map(|field| member_of(&functions.input, field)));
        reads_basis |= module.functions.iter().any(|called| BASIS_READERS.contains(&&*called.name));
        if *name == surface.function {
            let is_normal =
                |field| member_of(&functions.output, field).as_deref() == Some("Normal");
            usage.names_normal = lowered.used_fields.iter().any(is_normal);
            usage.writes_normal = lowered.written_fields.iter().any(is_normal);
            usage.discards = (module.functions.iter().flat_map(|function| &function.body))
                .any(|statement| statement.any(&mut |inner| matches!(inner, Stmt::Discard)));
        }
    }
    if usage.writes_normal && reads_basis {
        if functions.input.member(BASIS[0]).is_none() {
            return Err(Diagnostic::error("world normals and reflections need `INTERNAL_DATA`")
                .label(surface.span, format!("`{}` writes `Normal`", surface.function))
                .help(format!("add `INTERNAL_DATA` to `struct {}`", functions.input.name)));
        }
        usage.inputs.extend(BASIS.map(Rc::from));
    }
    Ok(usage)
}

fn require(preprocessor: &Preprocessor, surface: &Surface, name: &str) -> Result<()> {
    if preprocessor.unit.named(name).next().is_some() {
        return Ok(());
    }
    Err(Diagnostic::error(format!("this surface shader needs a function `{name}`"))
        .at(surface.span)
        .suggest(name, preprocessor.unit.names()))
}

/// Lowers into a module that is only looked at.
fn lower<T>(
    preprocessor: &mut Preprocessor,
    context: Context,
    work: impl Fn(&mut Lowerer) -> Lowered<T>,
) -> Result<(T, Lowering)> {
    let Preprocessor { session, unit, .. } = preprocessor;
    let (result, mut scratch) =
        Lowering::run(|scratch| work(&mut Lowerer::new(session, unit, context, scratch)));
    let Some(last) = scratch.diagnostics.pop() else {
        let failed = |_| Diagnostic::error("the surface shader's functions cannot be read");
        return result.map(|value| (value, scratch)).map_err(failed);
    };
    scratch.diagnostics.into_iter().for_each(|earlier| session.report(earlier));
    Err(last)
}
