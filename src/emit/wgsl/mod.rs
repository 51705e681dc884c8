//! Prints a legalized module as WGSL that a person can go on to maintain.

mod declaration;
mod expression;
mod helpers;
pub(crate) mod host;
mod names;
mod statement;
mod text;
mod usage;
mod validate;

use std::{collections::BTreeSet, ops::Range};

pub(crate) use host::{Host, Wgpu};
pub(crate) use names::name_bindings;
pub(crate) use text::Text;
pub(crate) use usage::Usage;
pub(crate) use validate::validate;

use crate::{
    interface::{Interface, POINT_FILTERING},
    ir::Module,
    source::Span,
};
use helpers::Helper;
use names::Names;

/// The WGSL of one module.
#[derive(Debug)]
pub(crate) struct Printed {
    pub text: String,
    pub has_point_filtering: bool,
    has_directive: bool,
    /// Where each function stands in the text, and its name in the source.
    functions: Vec<(Range<usize>, Span)>,
}

/// Prints the modules of one shader, whose bindings must have been named by [`name_bindings`].
pub(crate) fn print<'m>(
    host: &dyn Host,
    modules: impl Iterator<Item = &'m Module>,
    interface: &Interface,
) -> Vec<Printed> {
    let helpers = Helper::all(host);
    let usages: Vec<_> =
        modules.map(|module| (module, Usage::of(module, interface, &helpers))).collect();
    // With one `Frame` for all, a function means the same in each module, and is checked once.
    let frame: BTreeSet<usize> =
        usages.iter().flat_map(|(_, usage)| &usage.frame).copied().collect();
    let with_frame = |usage| Usage { frame: frame.clone(), ..usage };
    (usages.into_iter())
        .map(|(module, usage)| print_module(host, module, with_frame(usage), interface))
        .collect()
}

fn print_module(host: &dyn Host, module: &Module, usage: Usage, interface: &Interface) -> Printed {
    let names = Names::new(module, &usage, host);
    let mut printer = Printer { module, usage: &usage, host, names, text: Text::default() };
    host.declare_imports(&mut printer.text);
    if module.has_divergent_derivatives {
        printer
            .text
            .comment("A texture is read where neighbouring pixels may take different paths.");
        printer.text.line("diagnostic(off, derivative_uniformity);");
    }
    host.declare_uniforms(&usage, interface, &mut printer.text);
    printer.resources();
    usage.structs.iter().for_each(|&id| printer.structure(id));
    printer.globals();

    let mut functions = Vec::new();
    let entries = [module.vertex, module.fragment];
    for id in usage.reach.functions.iter().filter(|id| !entries.contains(id)).chain(&entries) {
        let start = printer.text.len();
        printer.function(*id);
        functions.push((start..printer.text.len(), module[*id].span));
    }
    printer.helpers();
    let has_point_filtering = usage.helpers.iter().any(|helper| helper.name == POINT_FILTERING);
    Printed {
        text: printer.text.finish(),
        has_point_filtering,
        has_directive: module.has_divergent_derivatives,
        functions,
    }
}

struct Printer<'a> {
    module: &'a Module,
    usage: &'a Usage<'a>,
    host: &'a dyn Host,
    names: Names,
    text: Text,
}
