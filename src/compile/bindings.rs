//! The one set of uniforms and resources that all of a shader's programs share.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    interface::{
        ColorOutput, FRAME_GROUP, Interface, Program, PropertyKind, Resource, Uniform,
        UniformLayout, UniformScalar,
    },
    ir::{self, FunctionId, Io, Module, Reach, Scalar, Type},
    limits,
    source::{Diagnostic, Result},
};

/// Fills in the uniforms and resources: properties first, in their order, then what scripts set.
pub(super) fn lay_out<'m>(
    interface: &mut Interface,
    modules: impl Iterator<Item = &'m Module>,
    read_by_state: impl Iterator<Item = &'m str>,
) -> Result<()> {
    let (mut uniforms, mut resources): (Vec<ir::Uniform>, Vec<&ir::Resource>) =
        (Vec::new(), Vec::new());
    for module in modules {
        let reach = Reach::of(module, &[module.vertex, module.fragment]);
        uniforms.extend(reach.uniforms.iter().map(|&id| module[id].clone()));
        resources.extend(reach.resources.iter().map(|&id| &module[id]));
    }
    let declared: FxHashSet<_> = uniforms.iter().map(|uniform| uniform.name.clone()).collect();
    // Render state and keywords can depend on a property that no code reads.
    let undeclared =
        interface.properties.iter().filter(|property| !declared.contains(property.name.as_str()));
    uniforms.extend(undeclared.filter_map(|property| {
        Some(ir::Uniform {
            name: property.name.as_str().into(),
            layout: layout_of(&property.kind)?,
        })
    }));
    // It can depend on a number that only scripts set, too.
    let is_known = |name: &&str| declared.contains(*name) || interface.property(name).is_some();
    let layout = UniformLayout { scalar: UniformScalar::Float, components: 1, count: None };
    let globals = read_by_state.filter(|name| !is_known(name));
    uniforms.extend(globals.map(|name| ir::Uniform { name: name.into(), layout }));

    let positions: FxHashMap<&str, usize> = interface
        .properties
        .iter()
        .zip(0..)
        .map(|(property, index)| (&*property.name, index))
        .collect();
    let position = |name: &str| {
        let owners = [Some(name), name.strip_suffix("_ST"), name.strip_prefix("sampler")];
        owners.into_iter().find_map(|owner| positions.get(owner?).copied()).unwrap_or(usize::MAX)
    };
    uniforms.sort_by_cached_key(|uniform| position(&uniform.name));
    resources.sort_by_cached_key(|resource| position(&resource.name));

    let (mut seen, mut size) = (FxHashSet::default(), 0u32);
    for ir::Uniform { name, layout } in
        uniforms.into_iter().filter(|uniform| seen.insert(uniform.clone()))
    {
        let offset = size.next_multiple_of(layout.alignment());
        size = offset + layout.size();
        if size > limits::UNIFORM_BYTES {
            let error = Diagnostic::error(format!(
                "with `{name}`, the uniforms take more than {} bytes",
                limits::UNIFORM_BYTES
            ));
            return Err(error.help("keep large arrays in a `StructuredBuffer`"));
        }
        interface.uniforms.push(Uniform {
            name: name.to_string(),
            field: String::new(),
            offset,
            layout,
        });
    }
    interface.uniform_size = size.max(1).next_multiple_of(16);

    let (mut seen, mut bindings) = (FxHashSet::default(), [0, 0]);
    for ir::Resource { name, group, kind, .. } in resources {
        if seen.insert((name, group, kind)) {
            let binding = &mut bindings[usize::from(*group != FRAME_GROUP)];
            *binding += 1;
            let (name, variable) = (name.to_string(), String::new());
            interface.resources.push(Resource {
                name,
                variable,
                group: *group,
                binding: *binding,
                kind: kind.clone(),
            });
        }
    }
    Ok(())
}

fn layout_of(kind: &PropertyKind) -> Option<UniformLayout> {
    let (scalar, components) = match kind {
        PropertyKind::Float { .. } => (UniformScalar::Float, 1),
        PropertyKind::Integer { .. } => (UniformScalar::Int, 1),
        PropertyKind::Color { .. } | PropertyKind::Vector { .. } => (UniformScalar::Float, 4),
        PropertyKind::Texture { .. } => return None,
    };
    Some(UniformLayout { scalar, components, count: None })
}

/// What a host must know of one module, apart from its label and overrides.
pub(super) fn describe(module: &Module, interface: &Interface) -> Program {
    let resources = |entry: FunctionId| {
        let used = Reach::of(module, &[entry]).resources.into_iter().map(|id| &module[id]);
        let is_same = |known: &Resource, used: &ir::Resource| {
            *known.name == *used.name && known.group == used.group && known.kind == used.kind
        };
        let mut indices: Vec<usize> = used
            .filter_map(|used| interface.resources.iter().position(|known| is_same(known, used)))
            .collect();
        indices.sort_unstable();
        indices.dedup();
        indices
    };
    let mut program = Program {
        vertex_resources: resources(module.vertex),
        fragment_resources: resources(module.fragment),
        ..Program::default()
    };
    let (vertex, fragment) = (&module[module.vertex], &module[module.fragment]);
    let inputs = [vertex, fragment]
        .into_iter()
        .flat_map(|entry| entry.parameters.iter().map(|&id| entry[id].ty));
    for ty in inputs.chain([fragment.result]) {
        let Type::Struct(id) = ty else { continue };
        for field in &module[id].fields {
            match field.io {
                Some(Io::Attribute(attribute)) => program.attributes.push(attribute),
                Some(Io::Target(location)) => {
                    program.targets.push(ColorOutput { location, scalar: output_scalar(field.ty) })
                }
                Some(Io::Builtin("frag_depth")) => program.writes_depth = true,
                Some(
                    Io::Varying(_) | Io::Builtin("front_facing" | "sample_index" | "sample_mask"),
                ) => program.varyings += 1,
                _ => {}
            }
        }
    }
    if fragment.result.width().is_some() {
        program.targets.push(ColorOutput { location: 0, scalar: output_scalar(fragment.result) });
    }
    program.attributes.sort_unstable();
    program.targets.sort_by_key(|target| target.location);
    program
}

fn output_scalar(ty: Type) -> UniformScalar {
    match ty.scalar() {
        Some(Scalar::Int) => UniformScalar::Int,
        Some(Scalar::Uint) => UniformScalar::Uint,
        _ => UniformScalar::Float,
    }
}
