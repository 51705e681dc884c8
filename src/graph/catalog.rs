//! The standard nodes, read from `nodes.txt`, which also describes its own syntax.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// One kind of node.
pub(super) struct Kind {
    /// The library files that its formulas call into, separated by spaces.
    pub includes: &'static str,
    inputs: &'static str,
    pub formulas: Vec<Formula>,
}

pub(super) struct Formula {
    /// The output that it gives or, with a `ty`, a name for later formulas.
    pub name: &'static str,
    /// For an intermediate value, `float` to `float4`, or `dynamic`.
    pub ty: Option<&'static str>,
    pub template: &'static str,
}

static KINDS: LazyLock<FxHashMap<&str, Kind>> = LazyLock::new(|| parse(include_str!("nodes.txt")));

pub(super) fn find(name: &str) -> Option<&'static Kind> {
    KINDS.get(name)
}

impl Kind {
    /// Each input's name, and its value in graphs saved before the node had it.
    pub fn inputs(&self) -> impl Iterator<Item = (&'static str, Option<&'static str>)> {
        self.inputs.split(", ").filter(|input| !input.is_empty()).map(|input| {
            input.split_once('=').map_or((input, None), |(name, default)| (name, Some(default)))
        })
    }
}

fn parse(table: &'static str) -> FxHashMap<&'static str, Kind> {
    let mut kinds: Vec<(&str, Kind)> = Vec::with_capacity(256);
    let mut includes = "";
    for line in table.lines().filter(|line| !line.starts_with("//")) {
        if let Some(section) = line.strip_prefix('[') {
            includes = section.trim_end_matches(']');
        } else if let Some(formula) = line.strip_prefix("    ") {
            if let (Some((_, kind)), Some((head, template))) =
                (kinds.last_mut(), formula.split_once(" = "))
            {
                let (ty, name) =
                    head.split_once(' ').map_or((None, head), |(ty, name)| (Some(ty), name));
                kind.formulas.push(Formula { name, ty, template });
            }
        } else if let Some((name, rest)) = line.split_once('(')
            && let Some((inputs, rest)) = rest.split_once(')')
        {
            let only = rest.strip_prefix(" = ").map(|template| Formula {
                name: "Out",
                ty: None,
                template,
            });
            kinds.push((name, Kind { includes, inputs, formulas: only.into_iter().collect() }));
        }
    }
    kinds.into_iter().collect()
}
