//! The two entry points: they call the author's functions, and convert at the host's boundary.

use std::rc::Rc;

use super::{
    Lowered, Lowerer,
    call::Argument,
    function::Callee,
    semantic::{Leaf, Semantic},
};
use crate::{
    hlsl::{ItemKind, ast},
    interface::{FRAGMENT_ENTRY, VERTEX_ENTRY, VertexAttribute},
    ir::{
        Block, Expr, Field, FunctionId, Interpolation, Io, LocalId, Op, Scalar, Stage, Stmt,
        StructId, Type,
    },
    source::{Diagnostic, Span},
};

const COLOR_TARGETS: u32 = 8;

/// A function that a pragma names.
#[derive(Clone, Debug)]
pub(crate) struct EntryPoint {
    pub name: String,
    pub span: Span,
}

/// What the fragment stage needs from the vertex stage.
pub(crate) struct Varyings {
    structure: StructId,
    /// What each field after the position is linked by.
    leaves: Vec<Leaf>,
}

/// A struct that an entry point takes or returns, as it is being filled.
struct Port {
    id: StructId,
    value: Expr,
}

impl Lowerer<'_, '_> {
    /// Comes first, since only the varyings that it reads are kept.
    pub fn fragment_entry(&mut self, entry: &EntryPoint) -> Lowered<Varyings> {
        self.stage = Stage::Fragment;
        let callee = self.entry_function(entry, "fragment")?;
        self.within(callee.item, |this| {
            let varyings = this.port("Varyings", "varyings");
            let position =
                this.port_field(&varyings, "position", Type::floats(4), Io::Builtin("position"));
            let system = this.port("Fragment", "fragment");
            let (call, inputs) =
                this.call_entry(&callee, |this, outputs| this.return_fragment(outputs))?;
            let mut leaves = Vec::new();
            for leaf in this.used_leaves(inputs) {
                let value = match this.system_value(&leaf, &position, &system)? {
                    Some(value) => value,
                    None => {
                        leaves.push(leaf.clone());
                        this.varying(&varyings, &leaf, leaves.len() as u32 - 1)
                    }
                };
                this.store(leaf.value.clone(), fit(value, leaf.value.ty))?;
            }
            let structure = varyings.id;
            this.out.module.fragment =
                this.finish_entry(FRAGMENT_ENTRY, &callee, [varyings, system], call);
            Ok(Varyings { structure, leaves })
        })
    }

    pub fn vertex_entry(&mut self, entry: &EntryPoint, varyings: &Varyings) -> Lowered<()> {
        self.stage = Stage::Vertex;
        let callee = self.entry_function(entry, "vertex")?;
        self.within(callee.item, |this| {
            let mesh = this.port("Vertex", "mesh");
            let (call, inputs) =
                this.call_entry(&callee, |this, outputs| this.return_vertex(outputs, varyings))?;
            for leaf in this.used_leaves(inputs) {
                let value = this.attribute(&mesh, &leaf)?;
                this.store(leaf.value.clone(), fit(value, leaf.value.ty))?;
            }
            this.out.module.vertex = this.finish_entry(VERTEX_ENTRY, &callee, [mesh], call);
            Ok(())
        })
    }

    /// Finds the vertex function's errors too, once the fragment function has had some.
    pub fn check_vertex_function(&mut self, entry: &EntryPoint) -> Lowered<()> {
        self.stage = Stage::Vertex;
        self.entry_function(entry, "vertex")?;
        self.inspect(&entry.name)
    }

    fn entry_function(&mut self, entry: &EntryPoint, stage: &str) -> Lowered<Callee> {
        let callees = self.functions(&ast::Name::plain(&entry.name))?;
        callees.into_iter().find(|callee| callee.function.body.is_some()).ok_or_else(|| {
            let items = self.unit.item_ids().map(|id| self.unit.item(id));
            let known =
                items.filter(|item| item.kind == ItemKind::Function).map(|item| &*item.name);
            let error = Diagnostic::error(format!("there is no {stage} function `{}`", entry.name));
            self.record(error.at(entry.span).suggest(&entry.name, known))
        })
    }

    /// Declares the function's arguments. Gives the block that calls it and returns, and the inputs to fill before that.
    fn call_entry(
        &mut self,
        callee: &Callee,
        finish: impl FnOnce(&mut Self, Vec<Leaf>) -> Lowered<()>,
    ) -> Lowered<(Block, Vec<Leaf>)> {
        self.body.here = callee.function.name.at;
        let signature = self.signature(callee)?;
        let mut arguments: Vec<Argument> = Vec::new();
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        for (index, (parameter, written)) in
            signature.parameters.iter().zip(&callee.function.parameters).enumerate()
        {
            if written.modifiers.has("uniform") || !self.out.module.has_data(parameter.ty) {
                let binding =
                    self.within(callee.item, |this| this.uniform(&parameter.name, parameter.ty))?;
                arguments.push((self.value_of(binding)?.0, None));
                continue;
            }
            let variable = self.bind(parameter.name.clone(), Expr::zero(parameter.ty));
            let semantic =
                written.declarators.first().and_then(|declarator| declarator.semantic.as_deref());
            let leaves =
                self.leaves(variable.clone(), &parameter.name, semantic, &written.modifiers)?;
            if parameter.is_in {
                inputs.push((index, leaves.clone()));
            }
            if parameter.is_out {
                outputs.extend(leaves);
            }
            arguments.push((variable, None));
        }
        let (instance, _) = self.instance_for(callee, &arguments)?;
        let function = &self.out.module[instance.id];
        let is_named = |local: LocalId| {
            function
                .body
                .iter()
                .any(|stmt| stmt.any_expression(&mut |part| part.op == Op::Local(local)))
        };
        inputs.retain(|&(index, _)| {
            signature.parameters[index].is_out || instance.locals[index].is_some_and(is_named)
        });
        let (call, ()) = self.block_of(|this| {
            let result = this.invoke(callee, arguments, true)?;
            if let Some(result) = this.unbundle(result).1 {
                let result = this.unbind(result, 0);
                let result = this.bind("result", result);
                let function = &callee.function;
                outputs.splice(
                    0..0,
                    this.leaves(
                        result,
                        &function.name.text,
                        function.semantic.as_deref(),
                        &function.modifiers,
                    )?,
                );
            }
            finish(this, outputs)
        })?;
        Ok((call, inputs.into_iter().flat_map(|(_, leaves)| leaves).collect()))
    }

    fn finish_entry<const N: usize>(
        &mut self,
        name: &str,
        callee: &Callee,
        ports: [Port; N],
        call: Block,
    ) -> FunctionId {
        let function = &mut self.body.function;
        function.name = name.into();
        function.span = self.unit.span(callee.item, callee.function.name.at);
        function.body.extend(call);
        for port in ports {
            if let (Op::Local(id), false) =
                (port.value.op, self.out.module[port.id].fields.is_empty())
            {
                function.parameters.push(id);
            }
        }
        self.finish_function()
    }

    fn port(&mut self, structure: &str, variable: &str) -> Port {
        let id = self.out.module.add_struct(structure.into(), Vec::new());
        Port { id, value: self.body.function.add_local(variable, Type::Struct(id)) }
    }

    /// The field for this purpose, added if it is new.
    fn port_field(&mut self, port: &Port, name: &str, ty: Type, io: Io) -> Expr {
        let structure = &mut self.out.module[port.id];
        let index =
            structure.fields.iter().position(|field| field.io == Some(io)).unwrap_or_else(|| {
                let mut name: Rc<str> = name.into();
                while structure.field(&name).is_some() {
                    name = format!("{name}_{}", structure.fields.len()).into();
                }
                structure.fields.push(Field { name, ty, io: Some(io), ..Field::default() });
                structure.size.components += usize::from(ty.width().unwrap_or(1));
                structure.fields.len() - 1
            });
        Expr::new(Op::Member(index), ty, [port.value.clone()])
    }

    fn varying(&mut self, port: &Port, leaf: &Leaf, location: u32) -> Expr {
        let scalar =
            if leaf.value.scalar() == Scalar::Bool { Scalar::Uint } else { leaf.value.scalar() };
        let value = self.port_field(
            port,
            &leaf.name,
            leaf.value.ty.with_scalar(scalar),
            Io::Varying(location),
        );
        if let Some(field) = self.out.module[port.id].fields.last_mut() {
            field.interpolation = Interpolation {
                flat: leaf.interpolation.flat || scalar.is_integer(),
                ..leaf.interpolation
            };
        }
        value
    }

    /// A fragment input that the rasterizer supplies.
    fn system_value(&mut self, leaf: &Leaf, position: &Expr, port: &Port) -> Lowered<Option<Expr>> {
        let mut builtin =
            |name: &'static str, ty: Type| self.port_field(port, name, ty, Io::Builtin(name));
        Ok(Some(match leaf.meaning() {
            ("SV_POSITION" | "POSITION" | "VPOS", 0) => {
                Expr::helper("fragment_position", position.ty, [position.clone()])
            }
            ("VFACE", _) if leaf.value.scalar() != Scalar::Bool => Expr::builtin(
                "select",
                Type::FLOAT,
                [Expr::float(-1.0), Expr::float(1.0), builtin("front_facing", Type::BOOL)],
            ),
            ("VFACE" | "SV_ISFRONTFACE", _) => builtin("front_facing", Type::BOOL),
            ("SV_SAMPLEINDEX", _) => builtin("sample_index", Type::UINT),
            ("SV_COVERAGE", _) => builtin("sample_mask", Type::UINT),
            ("SV_PRIMITIVEID" | "SV_BARYCENTRICS", _) => return self.unsupported_semantic(leaf),
            _ => return Ok(None),
        }))
    }

    fn attribute(&mut self, mesh: &Port, leaf: &Leaf) -> Lowered<Expr> {
        let (attribute, name, conversion) = match leaf.meaning() {
            ("SV_VERTEXID", _) => {
                return Ok(self.port_field(
                    mesh,
                    "vertex_index",
                    Type::UINT,
                    Io::Builtin("vertex_index"),
                ));
            }
            ("SV_INSTANCEID", _) => {
                return Ok(self.port_field(
                    mesh,
                    "instance_index",
                    Type::UINT,
                    Io::Builtin("instance_index"),
                ));
            }
            ("POSITION" | "SV_POSITION", 0) => {
                (VertexAttribute::Position, "position".into(), Some("mesh_position"))
            }
            ("NORMAL", 0) => (VertexAttribute::Normal, "normal".into(), Some("mesh_normal")),
            ("TANGENT", 0) => (VertexAttribute::Tangent, "tangent".into(), Some("mesh_tangent")),
            ("COLOR", 0) => (VertexAttribute::Color, "color".into(), None),
            ("TEXCOORD", set @ 0..8) => {
                (VertexAttribute::Uv(set as u8), format!("uv{set}"), Some("mesh_uv"))
            }
            ("BLENDWEIGHT" | "BLENDWEIGHTS", 0) => {
                (VertexAttribute::BlendWeights, "blend_weights".into(), None)
            }
            ("BLENDINDICES", 0) => (VertexAttribute::BlendIndices, "blend_indices".into(), None),
            ("", _) => return self.missing_semantic(leaf, "POSITION"),
            _ => {
                self.report(Diagnostic::warning(format!(
                    "no mesh has the attribute {leaf}, so it is zero"
                )));
                return Ok(Expr::zero(leaf.value.ty));
            }
        };
        let value = self.port_field(mesh, &name, Type::floats(4), Io::Attribute(attribute));
        Ok(conversion
            .into_iter()
            .fold(value, |value, helper| Expr::helper(helper, value.ty, [value])))
    }

    fn return_vertex(&mut self, outputs: Vec<Leaf>, varyings: &Varyings) -> Lowered<()> {
        if let Some(leaf) = outputs
            .iter()
            .find(|leaf| matches!(leaf.meaning().0, "SV_CLIPDISTANCE" | "SV_CULLDISTANCE"))
        {
            return self.unsupported_semantic(leaf);
        }
        let find = |name: &str| outputs.iter().find(|leaf| leaf.meaning() == (name, 0));
        let Some(position) = find("SV_POSITION").or_else(|| find("POSITION")) else {
            return Err(self.report(
                Diagnostic::error("this vertex function gives no position")
                    .help("mark one output with `: SV_POSITION`"),
            ));
        };
        let position = fit(self.read_leaf(position), Type::floats(4));
        let mut values = vec![Expr::helper("host_position", position.ty, [position])];
        for (index, wanted) in varyings.leaves.iter().enumerate() {
            let ty = self.out.module[varyings.structure].fields[index + 1].ty;
            // Our library's macros can use a semantic where Unity's would be empty, so one may stand twice.
            let same_meaning = || outputs.iter().filter(|leaf| leaf.semantic == wanted.semantic);
            let source = same_meaning()
                .find(|leaf| leaf.name == wanted.name)
                .or_else(|| same_meaning().find(|leaf| leaf.semantic != Semantic::default()));
            values.push(match source {
                Some(leaf) => fit(self.read_leaf(leaf), ty),
                None => {
                    self.report(Diagnostic::warning(format!("the fragment function reads {wanted}, which this function does not write, so it is zero")));
                    Expr::zero(ty)
                }
            });
        }
        self.return_struct(varyings.structure, values);
        Ok(())
    }

    fn return_fragment(&mut self, outputs: Vec<Leaf>) -> Lowered<()> {
        let port = self.port("Output", "output");
        let mut values = Vec::new();
        for leaf in &outputs {
            let value = self.read_leaf(leaf);
            let (name, io, value) = match leaf.meaning() {
                ("SV_TARGET" | "COLOR", index @ 0..COLOR_TARGETS) => {
                    let scalar =
                        if value.scalar() == Scalar::Bool { Scalar::Float } else { value.scalar() };
                    let name = if index == 0 { "color".into() } else { format!("color{index}") };
                    (name, Io::Target(index), fit(value, Type::vector(scalar, 4)))
                }
                ("SV_DEPTH" | "DEPTH" | "SV_DEPTHLESSEQUAL" | "SV_DEPTHGREATEREQUAL", 0) => (
                    "depth".into(),
                    Io::Builtin("frag_depth"),
                    Expr::helper("host_depth", Type::FLOAT, [fit(value, Type::FLOAT)]),
                ),
                ("SV_COVERAGE", 0) => {
                    ("coverage".into(), Io::Builtin("sample_mask"), fit(value, Type::UINT))
                }
                ("", _) => return self.missing_semantic(leaf, "SV_Target"),
                _ => return self.fail(format!("a fragment function cannot output {leaf}")),
            };
            if self.port_field(&port, &name, value.ty, io).op != Op::Member(values.len()) {
                return self.fail(format!("this function outputs {leaf} twice"));
            }
            values.push(value);
        }
        if !values.is_empty() {
            self.return_struct(port.id, values);
        }
        Ok(())
    }

    fn return_struct(&mut self, id: StructId, values: Vec<Expr>) {
        self.body.function.result = Type::Struct(id);
        self.emit(Stmt::Return(Some(Expr::new(Op::Construct, Type::Struct(id), values))));
    }

    fn missing_semantic<T>(&mut self, leaf: &Leaf, example: &str) -> Lowered<T> {
        let error = Diagnostic::error(format!("`{}` has no semantic", leaf.name));
        Err(self.report(error.help(format!("say what it stands for, as in `: {example}`"))))
    }

    fn unsupported_semantic<T>(&mut self, leaf: &Leaf) -> Lowered<T> {
        self.fail(format!("{leaf} is not supported: WGSL has it only on some GPUs"))
    }
}

/// A scalar or vector as another, with missing components taken from (0, 0, 0, 1).
fn fit(value: Expr, ty: Type) -> Expr {
    let (have, want) = (value.width(), ty.width().unwrap_or(1));
    let value = value.resize(have.min(want)).convert(ty.scalar().unwrap_or(Scalar::Float));
    let padding = (have..want).map(|index| Expr::literal(ty.with_width(1), f64::from(index == 3)));
    Expr::vector([value].into_iter().chain(padding).collect())
}
