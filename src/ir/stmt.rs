//! Statements, and the ways to walk them.

use super::{Expr, LocalId};

pub(crate) type Block = Vec<Stmt>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stmt {
    /// A line of the author's comment.
    Comment(String),
    /// The comment at the end of the line before.
    Remark(String),
    BlankLine,
    Declare(LocalId, Expr),
    /// The target is a path with no swizzle of several components.
    Assign(Expr, Expr),
    Call(Expr),
    If(Expr, Block, Block),
    Loop(Box<Loop>),
    Switch(Expr, Vec<Case>),
    Break,
    Continue,
    Return(Option<Expr>),
    Discard,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Loop {
    /// The local declared just before, if its `for` statement declared it.
    pub counter: Option<LocalId>,
    /// Tested before each round.
    pub condition: Option<Expr>,
    pub body: Block,
    /// Runs after each round, and after `continue`.
    pub step: Block,
    /// Tested after `step`.
    pub break_if: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Case {
    /// `None` is `default`, which exactly one case has.
    pub labels: Vec<Option<Expr>>,
    pub body: Block,
}

/// Defines the shared and the mutable form of each walk at once.
macro_rules! children {
    ($expressions:ident, $blocks:ident, $iter:ident, $as_ref:ident $(, $mutable:tt)?) => {
        /// The statement's own expressions, without those in its blocks.
        pub fn $expressions(&$($mutable)? self) -> impl Iterator<Item = &$($mutable)? Expr> {
            let (first, second) = match self {
                Self::Declare(_, value) | Self::Call(value) | Self::If(value, ..) | Self::Switch(value, _) => (Some(value), None),
                Self::Assign(target, value) => (Some(target), Some(value)),
                Self::Return(value) => (value.$as_ref(), None),
                Self::Loop(repeated) => (repeated.condition.$as_ref(), repeated.break_if.$as_ref()),
                _ => (None, None),
            };
            first.into_iter().chain(second)
        }

        pub fn $blocks(&$($mutable)? self) -> impl Iterator<Item = &$($mutable)? Block> {
            let (pair, cases) = match self {
                Self::If(_, yes, no) => (Some([yes, no]), None),
                Self::Loop(repeated) => (Some([&$($mutable)? repeated.body, &$($mutable)? repeated.step]), None),
                Self::Switch(_, cases) => (None, Some(cases.$iter())),
                _ => (None, None),
            };
            pair.into_iter().flatten().chain(cases.into_iter().flatten().map(|case| &$($mutable)? case.body))
        }
    };
}

impl Stmt {
    children!(expressions, blocks, iter, as_ref);
    children!(expressions_mut, blocks_mut, iter_mut, as_mut, mut);

    /// Whether a test holds for it or for any statement inside it.
    pub fn any(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self) || self.blocks().flatten().any(|inner| inner.any(test))
    }

    pub fn visit(&self, visitor: &mut impl FnMut(&Self)) {
        visitor(self);
        self.blocks().flatten().for_each(|inner| inner.visit(visitor));
    }

    /// Whether a test holds for any expression in it, at any depth.
    pub fn any_expression(&self, test: &mut impl FnMut(&Expr) -> bool) -> bool {
        self.any(&mut |stmt| stmt.expressions().any(|expr| expr.any(test)))
    }

    pub fn visit_expressions(&self, visitor: &mut impl FnMut(&Expr)) {
        self.visit(&mut |stmt| stmt.expressions().for_each(|expr| expr.visit(visitor)));
    }

    /// Applies [`Expr::rewrite`] to every expression in it, at any depth.
    pub fn rewrite(&mut self, change: &mut impl FnMut(&mut Expr)) {
        self.expressions_mut().for_each(|expr| expr.rewrite(change));
        self.blocks_mut().flatten().for_each(|inner| inner.rewrite(change));
    }

    pub fn is_comment(&self) -> bool {
        matches!(self, Self::Comment(_) | Self::Remark(_) | Self::BlankLine)
    }

    /// Whether it holds a `break` that leaves the loop or switch around it.
    pub fn breaks(&self) -> bool {
        match self {
            Self::Break => true,
            Self::If(..) => self.blocks().flatten().any(Self::breaks),
            _ => false,
        }
    }

    /// Whether it holds a `continue` of the loop around it.
    pub fn continues(&self) -> bool {
        match self {
            Self::Continue => true,
            Self::Loop(_) => false,
            _ => self.blocks().flatten().any(Self::continues),
        }
    }

    pub fn returns(&self) -> bool {
        self.any(&mut |stmt| matches!(stmt, Self::Return(_)))
    }

    /// Whether WGSL's rules say that the next statement never runs after it.
    pub fn always_leaves(&self) -> bool {
        let leaves = |block: &Block| block.iter().any(Self::always_leaves);
        match self {
            Self::Break | Self::Continue | Self::Return(_) => true,
            Self::If(..) => self.blocks().all(leaves),
            Self::Switch(..) => {
                self.blocks().all(|body| leaves(body) && !body.iter().any(Self::breaks))
            }
            _ => false,
        }
    }
}
