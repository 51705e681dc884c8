//! Prints the statements that some of a graph's outputs need, as an HLSL function.

use std::{collections::BTreeSet, fmt::Write, ops::Range, rc::Rc};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    MAX_NODES,
    body::{Body, Code, Need, too_many_nodes},
    names::{self, Names},
    value::Source,
};
use crate::source::Result;

/// How many keyword conditions a statement is put under. Fewer only costs unused code.
const MAX_CONDITIONS: usize = 4;

/// HLSL text, with what each part was written from.
#[derive(Clone, Default)]
pub(super) struct Generated {
    pub text: String,
    pub origins: Vec<(Range<usize>, String)>,
}

impl Generated {
    /// Attributes the text from `start` on.
    pub fn mark(&mut self, start: usize, origin: String) {
        self.origins.push((start..self.text.len(), origin));
    }

    pub fn append(&mut self, other: Self) {
        let shift = self.text.len();
        self.text += &other.text;
        let shifted = |(range, origin): (Range<usize>, String)| {
            (range.start + shift..range.end + shift, origin)
        };
        self.origins.extend(other.origins.into_iter().map(shifted));
    }
}

/// How to call a printed function.
pub(super) struct Function {
    name: String,
    pub result_type: String,
    /// The fields of `geometry` that it reads. It takes no such parameter if there are none.
    pub geometry: BTreeSet<usize>,
    parameters: BTreeSet<usize>,
    /// Its statements, counting those of each call: what a driver gets once it has inlined them.
    size: usize,
}

impl Function {
    pub fn call<'t>(&self, arguments: impl Iterator<Item = &'t str>) -> String {
        let geometry = (!self.geometry.is_empty()).then_some("geometry");
        format!(
            "{}({})",
            self.name,
            geometry.into_iter().chain(arguments).collect::<Vec<_>>().join(", ")
        )
    }
}

/// The functions of one pass.
#[derive(Default)]
pub(super) struct Functions<'a> {
    pub code: Generated,
    /// In the order of first use.
    pub needs: Vec<Need>,
    needed: FxHashSet<Need>,
    names: Names,
    sub_graphs: FxHashMap<(*const Body<'a>, BTreeSet<usize>), Rc<Function>>,
}

/// Why a statement is printed.
struct Use<'b> {
    results: BTreeSet<usize>,
    /// The keyword conditions that hold wherever it is read.
    conditions: Vec<&'b str>,
    callee: Option<Rc<Function>>,
}

/// What a function's outputs depend on.
#[derive(Default)]
struct Uses<'b> {
    statements: FxHashMap<usize, Use<'b>>,
    /// The statements whose own reads are still to be added.
    pending: BTreeSet<usize>,
    geometry: BTreeSet<usize>,
    parameters: BTreeSet<usize>,
}

impl<'b> Uses<'b> {
    fn add(&mut self, source: Option<Source>, conditions: &[&'b str]) {
        match source {
            Some(Source::Statement { index, result }) => {
                let first = || Use {
                    results: BTreeSet::new(),
                    conditions: conditions.to_vec(),
                    callee: None,
                };
                let known = self.statements.entry(index).or_insert_with(first);
                known.results.insert(result);
                known.conditions.retain(|condition| conditions.contains(condition));
                self.pending.insert(index);
            }
            Some(Source::Parameter(index)) => _ = self.parameters.insert(index),
            Some(Source::Geometry(index)) => _ = self.geometry.insert(index),
            None => {}
        }
    }
}

impl<'a> Functions<'a> {
    /// Prints `Describe{stage}`, which returns the `wanted` outputs in the struct `Graph{stage}`.
    pub fn stage(
        &mut self,
        body: &Body<'a>,
        stage: &str,
        wanted: &BTreeSet<usize>,
    ) -> Result<Function> {
        self.print(body, wanted, format!("Describe{stage}"), Some(format!("Graph{stage}")))
    }

    pub fn need(&mut self, need: Need) {
        if self.needed.insert(need) {
            self.needs.push(need);
        }
    }

    fn sub_graph(&mut self, body: &Body<'a>, wanted: &BTreeSet<usize>) -> Result<Rc<Function>> {
        let key = (std::ptr::from_ref(body), wanted.clone());
        if let Some(function) = self.sub_graphs.get(&key) {
            return Ok(function.clone());
        }
        let name =
            self.names.plain(&format!("{}SubGraph", names::pascal_case(&body.graph.stem)), None);
        let result = (body.outputs.len() > 1).then(|| format!("{name}Result"));
        let function = Rc::new(self.print(body, wanted, name, result)?);
        self.sub_graphs.insert(key, function.clone());
        Ok(function)
    }

    /// Walks the statements from last to first, so that each is reached after all that read it.
    fn uses<'b>(
        &mut self,
        body: &'b Body<'a>,
        wanted: &BTreeSet<usize>,
    ) -> Result<(Uses<'b>, usize)> {
        let mut uses = Uses::default();
        let mut size = 0;
        for &output in wanted {
            uses.add(body.outputs[output].1.source, &[]);
        }
        while let Some(index) = uses.pending.pop_last() {
            let Some(mut this) = uses.statements.remove(&index) else { continue };
            let statement = &body.statements[index];
            for &source in &statement.reads {
                uses.add(Some(source), &this.conditions);
            }
            match &statement.code {
                Code::Switch { cases, .. } => {
                    for (condition, value) in cases {
                        let conditions =
                            this.conditions.iter().copied().chain([condition.as_str()]);
                        uses.add(
                            value.source,
                            &conditions.take(MAX_CONDITIONS).collect::<Vec<_>>(),
                        );
                    }
                }
                Code::Call { body, arguments, .. } => {
                    let callee = self.sub_graph(body, &this.results)?;
                    for argument in
                        callee.parameters.iter().filter_map(|index| arguments.get(index))
                    {
                        uses.add(argument.source, &this.conditions);
                    }
                    uses.geometry.extend(&callee.geometry);
                    size += callee.size;
                    this.callee = Some(callee);
                }
                Code::Text(_) | Code::Failed(_) => {}
            }
            size += 1;
            if size > MAX_NODES {
                return Err(body.graph.blame_node(statement.node, too_many_nodes()));
            }
            uses.statements.insert(index, this);
        }
        Ok((uses, size))
    }

    fn print(
        &mut self,
        body: &Body<'a>,
        wanted: &BTreeSet<usize>,
        name: String,
        result: Option<String>,
    ) -> Result<Function> {
        let (uses, size) = self.uses(body, wanted)?;
        let outputs: Vec<_> = wanted.iter().map(|&output| &body.outputs[output]).collect();
        let text = &mut self.code.text;
        let (result_type, ending) = match (result, &outputs[..]) {
            (None, [(_, value)]) => (value.ty.to_string(), format!("    return {};\n", value.text)),
            (result, _) => {
                let result = result.unwrap_or_default();
                let mut ending = format!("    {result} result;\n");
                _ = writeln!(text, "struct {result}\n{{");
                for (output, value) in &outputs {
                    _ = writeln!(text, "    {} {};", value.ty, output.member);
                    _ = writeln!(ending, "    result.{} = {};", output.member, value.text);
                }
                text.push_str("};\n\n");
                (result, ending + "    return result;\n")
            }
        };
        let geometry = (!uses.geometry.is_empty()).then(|| "GraphGeometry geometry".to_owned());
        let properties = uses.parameters.iter().filter_map(|index| body.parameters.get(index));
        let parameters: Vec<_> = geometry
            .into_iter()
            .chain(properties.map(|(name, ty)| format!("{ty} {name}")))
            .collect();
        _ = writeln!(text, "{result_type} {name}({})\n{{", parameters.join(", "));
        self.statements(body, &uses)?;
        _ = writeln!(self.code.text, "{ending}}}\n");
        Ok(Function {
            name,
            result_type,
            geometry: uses.geometry,
            parameters: uses.parameters,
            size,
        })
    }

    fn statements(&mut self, body: &Body<'a>, uses: &Uses) -> Result<()> {
        let mut order: Vec<_> = uses.statements.iter().collect();
        order.sort_unstable_by_key(|(index, _)| **index);
        let mut group = None;
        for (&index, this) in order {
            let statement = &body.statements[index];
            for &need in &statement.needs {
                self.need(need);
            }
            let text = &mut self.code.text;
            if !this.conditions.is_empty() {
                _ = writeln!(text, "#if {}", this.conditions.join(" && "));
            }
            let previous = std::mem::replace(&mut group, body.graph.group_title(statement.node));
            if let Some(title) = group.filter(|title| group != previous && !title.is_empty()) {
                _ = writeln!(text, "    // {}", names::comment(title));
            }
            let start = text.len();
            match &statement.code {
                Code::Text(code) => _ = writeln!(text, "    {code}"),
                Code::Switch { result, cases } => {
                    for (condition, value) in cases {
                        _ = writeln!(
                            text,
                            "#if {condition}\n    {} {} = {};\n#endif",
                            result.ty, result.text, value.text
                        );
                    }
                }
                Code::Call { name, arguments, .. } => {
                    if let Some(callee) = &this.callee {
                        let given =
                            callee.parameters.iter().filter_map(|index| arguments.get(index));
                        let call = callee.call(given.map(|value| value.text.as_str()));
                        _ = writeln!(text, "    {} {name} = {call};", callee.result_type);
                    }
                }
                Code::Failed(error) => return Err(error.clone()),
            }
            self.code.mark(start, body.graph.describe(statement.node));
            if !this.conditions.is_empty() {
                self.code.text.push_str("#endif\n");
            }
        }
        Ok(())
    }
}
