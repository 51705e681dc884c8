//! Custom Function nodes: the author's own HLSL, from a file or saved in the node.

use super::sources;
use crate::{
    graph::{
        body::{Builder, Code, Need},
        file::Slot,
        names,
        value::{Source, Type, Value},
    },
    interface::TextureDimension,
    source::{Diagnostic, FileId, Result},
};

struct FileFunction {
    name: String,
    file: FileId,
    /// Whether the file may expect `UnityTexture2D` and its kin in place of HLSL's own types.
    takes_bundles: bool,
}

impl<'a> Builder<'a, '_, '_, '_> {
    pub(super) fn custom_function(&mut self, slots: &[Slot<'a>]) -> Result<()> {
        let saved = self.node().object;
        let title = saved.text("m_FunctionName")?;
        let title = title.trim();
        let (outputs, inputs): (Vec<_>, Vec<_>) = slots.iter().partition(|slot| slot.is_output);
        let arguments =
            inputs.iter().map(|slot| self.lone_input(slot)).collect::<Result<Vec<_>>>()?;
        let in_file = match saved.index("m_SourceType")? {
            Some(1) => None,
            _ => Some(self.function_in_file(title)?),
        };
        let mut given = Vec::new();
        for (slot, value) in inputs.iter().zip(&arguments) {
            let takes_bundles = in_file.as_ref().is_none_or(|function| function.takes_bundles);
            let is_bare = !takes_bundles || slot.object.get("m_BareResource")? != Some(false);
            given.push(if is_bare { bare(value) } else { bundled(value) });
        }
        let shape = self.shape(&[])?;
        let mut results = Vec::new();
        for slot in &outputs {
            let ty = self.slot_type(slot, shape)?;
            if ty.is_resource() {
                return Err(Diagnostic::error(format!(
                    "its output `{}` is a {ty}, which WGSL functions cannot return",
                    slot.name
                )));
            }
            let title =
                if outputs.len() == 1 { title.into() } else { format!("{title} {}", slot.name) };
            results.push(Value::global(self.variable(&title), ty));
        }

        let (function, need) = if let Some(FileFunction { name, file, .. }) = in_file {
            (name, Need::File(file))
        } else {
            let parameter = |ty: &str, slot: &Slot| {
                let name: String = slot
                    .name
                    .chars()
                    .filter(|letter| letter.is_ascii_alphanumeric() || *letter == '_')
                    .collect();
                format!("{ty} {name}")
            };
            let taken = inputs.iter().zip(&given).map(|(slot, (ty, _))| parameter(ty, slot));
            let returned = (outputs.iter().zip(&results))
                .map(|(slot, value)| parameter(&format!("out {}", value.ty), slot));
            let parameters: Vec<_> = taken.chain(returned).collect();
            let body = saved
                .text("m_FunctionBody")?
                .replace("\r\n", "\n")
                .replace('\r', "\n")
                .replace("$precision", "float");
            let name =
                if names::is_identifier(title) { title.into() } else { names::pascal_case(title) };
            let (name, index) = self.context.globals.function(
                ("void", &format!("{name}_float")),
                format!("({})\n{{\n{body}\n\n}}\n", parameters.join(", ")),
                self.graph.describe(self.current),
            );
            (name, Need::Function(index))
        };

        let mut code: String =
            results.iter().map(|result| format!("{} {}; ", result.ty, result.text)).collect();
        let given = given.iter().map(|(_, text)| text.as_str());
        let list: Vec<_> = given.chain(results.iter().map(|value| value.text.as_str())).collect();
        code += &format!("{function}({});", list.join(", "));
        let index = self.push(Code::Text(code), sources(&arguments), vec![Need::CustomCode, need]);
        for (slot, result) in outputs.iter().zip(results) {
            self.set(
                slot.id,
                Value { source: Some(Source::Statement { index, result: 0 }), ..result },
            );
        }
        Ok(())
    }

    fn function_in_file(&mut self, name: &str) -> Result<FileFunction> {
        if !names::is_identifier(name) {
            return Err(Diagnostic::error(format!("`{name}` is not a function's name")));
        }
        let saved = self.node().object;
        let source = saved.text("m_FunctionSource")?;
        let session = &mut *self.context.session;
        // The first releases saved a path here.
        let path = match source.contains('.') {
            true => {
                session.project.find_include(&source, &session.sources.file(self.graph.file).path)
            }
            false if source.is_empty() => {
                return Err(Diagnostic::error("no source file is assigned to it"));
            }
            false => session.project.find_guid(&source),
        };
        let path = path.ok_or_else(|| {
            Diagnostic::error(format!("its source file, {source}, is not in the project"))
                .help("copy the HLSL file and its .meta file into the project, or name the project with --project")
        })?;
        let file = session.open(&path)?;

        // A node may inherit its precision from its inputs, so take whichever the file has.
        let root = self.graph.root;
        let is_half = match saved.index("m_Precision")? {
            Some(precision @ 1..=2) => precision == 2,
            _ => {
                root.index("m_ConcretePrecision")? == Some(1)
                    || root.index("m_GraphPrecision")? == Some(2)
            }
        };
        let suffixes = if is_half { ["half", "float"] } else { ["float", "half"] };
        let [preferred, other] = suffixes.map(|suffix| format!("{name}_{suffix}"));
        let text = &session.sources.file(file).text;
        let has = |name: &str| {
            let starts_word = |start: usize| {
                !text[..start].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_')
            };
            text.match_indices(name).any(|(start, _)| starts_word(start))
        };
        let name = if !has(&preferred) && has(&other) { other } else { preferred };
        let takes_bundles = !has(&name) || has("UnityTexture") || has("UnitySamplerState");
        Ok(FileFunction { name, file, takes_bundles })
    }
}

/// An argument's type and text.
fn bare(value: &Value) -> (String, String) {
    (value.ty.to_string(), value.text.clone())
}

/// The same, with a texture or sampler in its struct of `graph/Resources.hlsl`.
fn bundled(value: &Value) -> (String, String) {
    let name = &value.text;
    let parts = match value.ty {
        Type::Sampler => name.clone(),
        Type::Texture { dimension: TextureDimension::D2, tiled } => {
            let tiling = if tiled { format!("{name}_ST") } else { "float4(1, 1, 0, 0)".into() };
            format!("{name}, sampler{name}, {name}_TexelSize, {tiling}")
        }
        Type::Texture { .. } => format!("{name}, sampler{name}"),
        _ => return bare(value),
    };
    (format!("Unity{}", value.ty), format!("GraphBundle({parts})"))
}
