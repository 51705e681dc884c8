//! The typed program between HLSL and WGSL.
//!
//! It has WGSL's shape and meaning but keeps the author's functions, names, loops and comments.
//! Expressions are trees without side effects: a call that has any stands alone in a statement.
//! A function or global only refers to those before it, so one sweep can analyse them all.

mod color;
mod evaluate;
mod expr;
mod reach;
mod stmt;
mod types;

use std::rc::Rc;

pub(crate) use expr::{BinaryOp, Expr, Op};
pub(crate) use reach::Reach;
pub(crate) use stmt::{Block, Case, Loop, Stmt};
pub(crate) use types::*;

use crate::{
    interface::{ResourceKind, UniformLayout},
    source::Span,
};

macro_rules! ids {
    ($($id:ident indexes $owner:ident.$list:ident: $item:ty;)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $id(pub usize);

        impl std::ops::Index<$id> for $owner {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0]
            }
        }

        impl std::ops::IndexMut<$id> for $owner {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$list[id.0]
            }
        }
    )*};
}

ids! {
    StructId indexes Module.structs: Struct;
    ArrayId indexes Module.arrays: Array;
    GlobalId indexes Module.globals: Global;
    UniformId indexes Module.uniforms: Uniform;
    ResourceId indexes Module.resources: Resource;
    FunctionId indexes Module.functions: Function;
    LocalId indexes Function.locals: Local;
}

/// One variant of one pass.
#[derive(Debug, Default)]
pub(crate) struct Module {
    pub structs: Vec<Struct>,
    pub arrays: Vec<Array>,
    pub globals: Vec<Global>,
    pub uniforms: Vec<Uniform>,
    pub resources: Vec<Resource>,
    pub functions: Vec<Function>,
    pub vertex: FunctionId,
    pub fragment: FunctionId,
    /// Whether a derivative is left where neighbouring pixels may not reach it.
    pub has_divergent_derivatives: bool,
    /// Whether the host draws many objects at once, so that [`Op::Object`] is not uniform.
    pub object_varies: bool,
    /// The uniforms, globals, fields and results that are colours: see [`Self::is_color`].
    pub colors: Vec<(Op, Type)>,
}

impl Module {
    /// Applies [`Expr::rewrite`] to every initializer and function.
    pub fn rewrite(&mut self, change: &mut impl FnMut(&mut Expr)) {
        let initializers = self.globals.iter_mut().flat_map(|global| &mut global.initializer);
        initializers.for_each(|value| value.rewrite(change));
        self.functions.iter_mut().for_each(|function| function.rewrite(change));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Vertex,
    Fragment,
}

/// A `static` variable or constant.
#[derive(Debug)]
pub(crate) struct Global {
    pub name: Rc<str>,
    pub ty: Type,
    pub comment: Vec<String>,
    pub initializer: Option<Expr>,
    pub read_only: bool,
    /// The components of a read-only global, if they can be worked out now.
    pub value: Option<Vec<f64>>,
    /// Whether WGSL can work out the initializer; if not, the entry points assign it.
    pub is_const_expression: bool,
}

/// A member of the material's uniform buffer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Uniform {
    pub name: Rc<str>,
    pub layout: UniformLayout,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Resource {
    /// Its name in Unity.
    pub name: Rc<str>,
    pub group: u32,
    pub kind: ResourceKind,
    pub ty: Type,
}

#[derive(Debug, Default)]
pub(crate) struct Function {
    pub name: Rc<str>,
    pub comment: Vec<String>,
    pub parameters: Vec<LocalId>,
    pub locals: Vec<Local>,
    pub result: Type,
    pub body: Block,
    /// Its name in the source.
    pub span: Span,
}

impl Function {
    pub fn add_local(&mut self, name: impl Into<Rc<str>>, ty: Type) -> Expr {
        self.locals.push(Local { name: name.into(), ty, ..Local::default() });
        Expr::leaf(Op::Local(LocalId(self.locals.len() - 1)), ty)
    }

    /// Applies [`Expr::rewrite`] to its body.
    pub fn rewrite(&mut self, change: &mut impl FnMut(&mut Expr)) {
        self.body.iter_mut().for_each(|stmt| stmt.rewrite(change));
    }

    /// Declares a new local at the end of a block.
    pub fn bind(&mut self, block: &mut Block, name: impl Into<Rc<str>>, value: Expr) -> Expr {
        let local = self.add_local(name, value.ty);
        block.push(Stmt::Declare(LocalId(self.locals.len() - 1), value));
        local
    }
}

/// A parameter or local variable.
#[derive(Clone, Debug, Default)]
pub(crate) struct Local {
    pub name: Rc<str>,
    pub ty: Type,
    /// Whether anything writes to it after its declaration.
    pub mutable: bool,
    /// An `out` or `inout` parameter. Expressions name what it points to.
    pub pointer: bool,
    pub is_color: bool,
    /// The components of a `const`, if they can be worked out now.
    pub value: Option<Vec<f64>>,
}
