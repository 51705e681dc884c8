//! An entry function's inputs and outputs, taken apart into the vectors that semantics name.

use std::{fmt, rc::Rc};

use super::{Lowered, Lowerer, types::interpolation};
use crate::{
    hlsl::ast,
    ir::{Expr, Interpolation, Op, Shape, Type},
};

/// Direct3D 11 has 32 registers between stages. The rest is for inputs that nothing reads.
const LEAVES: usize = 256;

/// In upper case, without its number. The default stands for none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Semantic {
    name: String,
    index: u32,
}

impl Semantic {
    fn parse(text: &str) -> Self {
        let (name, index) =
            text.split_at(text.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        Self { name: name.to_ascii_uppercase(), index: index.parse().unwrap_or(0) }
    }
}

/// One scalar or vector of an input or output.
#[derive(Clone)]
pub(super) struct Leaf {
    pub value: Expr,
    pub name: Rc<str>,
    pub semantic: Semantic,
    pub interpolation: Interpolation,
}

impl Leaf {
    pub fn meaning(&self) -> (&str, u32) {
        (&self.semantic.name, self.semantic.index)
    }
}

impl fmt::Display for Leaf {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.meaning() {
            ("", _) => write!(out, "`{}`", self.name),
            (semantic, 0) => write!(out, "`{} : {semantic}`", self.name),
            (semantic, index) => write!(out, "`{} : {semantic}{index}`", self.name),
        }
    }
}

impl Lowerer<'_, '_> {
    pub(super) fn leaves(
        &mut self,
        value: Expr,
        name: &Rc<str>,
        semantic: Option<&str>,
        modifiers: &ast::Modifiers,
    ) -> Lowered<Vec<Leaf>> {
        let semantic = semantic.map(Semantic::parse).unwrap_or_default();
        let mut leaves = Vec::new();
        self.split(
            Leaf { value, name: name.clone(), semantic, interpolation: interpolation(modifiers) },
            &mut leaves,
        )?;
        Ok(leaves)
    }

    /// Parts take the whole's semantic with rising numbers or, if it has none, their own.
    fn split(&mut self, whole: Leaf, leaves: &mut Vec<Leaf>) -> Lowered<()> {
        let module = &self.out.module;
        let numbered = |index: usize, value: Expr| Leaf {
            value,
            name: format!("{}_{index}", whole.name).into(),
            ..whole.clone()
        };
        let parts: Vec<Leaf> = match whole.value.ty {
            _ if leaves.len() >= LEAVES => {
                return self
                    .fail(format!("a stage cannot have more than {LEAVES} inputs or outputs"));
            }
            Type::Numeric(_, Shape::Matrix { columns, .. }) => (0..columns)
                .map(|index| numbered(index.into(), self.column(&whole.value, index)))
                .collect(),
            Type::Numeric(..) => {
                leaves.push(whole);
                return Ok(());
            }
            Type::Array(id) => {
                let element = |index| {
                    Expr::new(
                        Op::Index,
                        module[id].element,
                        [whole.value.clone(), Expr::int(index)],
                    )
                };
                (0..module[id].length.min(LEAVES + 1))
                    .map(|index| numbered(index, element(index)))
                    .collect()
            }
            Type::Struct(id) => (module[id].fields.iter().enumerate())
                .filter(|(_, field)| module.has_data(field.ty))
                .map(|(index, field)| Leaf {
                    value: Expr::new(Op::Member(index), field.ty, [whole.value.clone()]),
                    name: field.name.clone(),
                    semantic: field.semantic.as_deref().map(Semantic::parse).unwrap_or_default(),
                    interpolation: if whole.interpolation == Interpolation::default() {
                        field.interpolation
                    } else {
                        whole.interpolation
                    },
                })
                .collect(),
            _ => Vec::new(),
        };
        let first = leaves.len();
        for mut part in parts {
            if !whole.semantic.name.is_empty() {
                let index = whole.semantic.index.saturating_add((leaves.len() - first) as u32);
                part.semantic = Semantic { index, ..whole.semantic.clone() };
            }
            self.split(part, leaves)?;
        }
        Ok(())
    }

    /// Those whose fields some code names.
    pub(super) fn used_leaves(&self, mut leaves: Vec<Leaf>) -> Vec<Leaf> {
        leaves.retain(|leaf| {
            !leaf.value.any(&mut |part| match (part.op, part.args.first().map(|whole| whole.ty)) {
                (Op::Member(index), Some(Type::Struct(id))) => {
                    !self.out.used_fields.contains(&(id, index))
                }
                _ => false,
            })
        });
        leaves
    }

    /// An output's value. Its fields count as used, since an input may be returned whole.
    pub(super) fn read_leaf(&mut self, leaf: &Leaf) -> Expr {
        leaf.value.visit(&mut |part| {
            if let (Op::Member(index), Some(Type::Struct(id))) =
                (part.op, part.args.first().map(|whole| whole.ty))
            {
                self.out.used_fields.insert((id, index));
            }
        });
        leaf.value.clone()
    }
}
