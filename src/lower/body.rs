//! The state of the function being lowered: its scopes, its statements and its temporaries.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Lowered, Lowerer,
    handle::{Handle, Slot},
};
use crate::{
    hlsl::{ItemId, ast::At, comments},
    ir::{Block, Expr, Function, LocalId, Op, Stmt, Type},
    source::Span,
};

/// What a name stands for.
#[derive(Clone)]
pub(super) enum Binding {
    Value {
        value: Expr,
        read_only: bool,
    },
    /// A global that holds handles, with its data if it has any.
    Handles {
        ty: Type,
        handles: Vec<Option<Handle>>,
        data: Option<Expr>,
    },
    Type(Type),
    /// Its declaration was wrong, so its uses need no message of their own.
    Failed,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Effects {
    /// Whether it writes a global or a buffer, or discards.
    pub is_impure: bool,
    /// Whether it would be lowered otherwise for the other stage.
    pub depends_on_stage: bool,
}

#[derive(Default)]
pub(super) struct Body {
    pub item: Option<ItemId>,
    /// What messages point at.
    pub here: At,
    /// Its `body` is the block being written.
    pub function: Function,
    pub effects: Effects,
    /// How many statements so far may have changed a variable.
    pub mutations: usize,
    pub slots: Vec<Slot>,
    /// The handles in the function's result.
    pub returned_handles: Option<Vec<Option<Handle>>>,
    /// The object of a method.
    pub this: Option<Expr>,
    /// The variable whose initial value is being lowered.
    pub initializing: Option<(Rc<str>, Type)>,
    pub expression_depth: usize,
    pub statement_depth: usize,
    pub in_loop: bool,
    pub in_switch: bool,
    /// Where the last comments were looked for, since one macro call can hold many statements.
    commented: Span,
    /// The locals that have no name in the source.
    temporaries: FxHashSet<LocalId>,
    scope: FxHashMap<Rc<str>, Binding>,
    /// What each declaration in an open scope hid.
    hidden: Vec<(Rc<str>, Option<Binding>)>,
}

impl Body {
    pub fn of(item: ItemId) -> Self {
        Self { item: Some(item), ..Self::default() }
    }

    pub fn lookup(&self, name: &str) -> Option<&Binding> {
        self.scope.get(name)
    }

    pub fn declare(&mut self, name: &Rc<str>, binding: Binding) {
        let previous = self.scope.insert(name.clone(), binding);
        self.hidden.push((name.clone(), previous));
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.scope.keys().map(|name| &**name)
    }
}

impl Lowerer<'_, '_> {
    pub(super) fn emit(&mut self, stmt: Stmt) {
        self.body.function.body.push(stmt);
    }

    /// Runs `work` in a scope of its own.
    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.body.hidden.len();
        let result = work(self);
        for (name, previous) in self.body.hidden.drain(outer..).rev() {
            match previous {
                Some(binding) => self.body.scope.insert(name, binding),
                None => self.body.scope.remove(&name),
            };
        }
        result
    }

    /// Runs `work` in this function, but with the names that another declaration sees.
    pub(super) fn seen_from<T>(&mut self, item: ItemId, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (
            self.body.item.replace(item),
            std::mem::take(&mut self.body.scope),
            self.body.this.take(),
        );
        let result = work(self);
        (self.body.item, self.body.scope, self.body.this) = outer;
        result
    }

    /// The statements that `work` emits, as a block apart.
    pub(super) fn block_of<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<(Block, T)> {
        let outer = std::mem::take(&mut self.body.function.body);
        let result = work(self);
        let block = std::mem::replace(&mut self.body.function.body, outer);
        Ok((block, result?))
    }

    /// A new local with this value.
    pub(super) fn bind(&mut self, name: impl Into<Rc<str>>, value: Expr) -> Expr {
        let mut block = std::mem::take(&mut self.body.function.body);
        let local = self.body.function.bind(&mut block, name, value);
        self.body.function.body = block;
        self.body.temporaries.insert(LocalId(self.body.function.locals.len() - 1));
        local
    }

    /// A form of the value that can stand in several places. What could be assigned to still can.
    pub(super) fn reuse(&mut self, mut value: Expr) -> Expr {
        if value.is_cheap() {
            return value;
        }
        if !is_place_like(&value) {
            return self.bind(self.name_for(&value), value);
        }
        value.args = value.args.into_iter().map(|part| self.reuse(part)).collect();
        value
    }

    /// The value as it is now, whatever later statements change.
    pub(super) fn snapshot(&mut self, mut value: Expr) -> Expr {
        let module = &self.out.module;
        let may_change = value.any(&mut |part| match part.op {
            Op::Global(id) => !module[id].read_only,
            Op::Resource(_) => matches!(part.ty, Type::Buffer { writable: true, .. }),
            Op::Local(id) => !self.body.temporaries.contains(&id) || self.body.function[id].mutable,
            op => matches!(op, Op::Call(_)),
        });
        match value.op {
            _ if !may_change => self.reuse(value),
            Op::Bundle(_) => {
                value.args = value.args.into_iter().map(|data| self.snapshot(data)).collect();
                value
            }
            _ => self.bind(self.name_for(&value), value),
        }
    }

    /// Undoes the naming of a call's result that is used at once, and only once.
    pub(super) fn unbind(&mut self, value: Expr, since: usize) -> Expr {
        let block = &mut self.body.function.body;
        let is_new = block.len() > since;
        match block.pop_if(
            |last| matches!(last, Stmt::Declare(id, _) if is_new && value.op == Op::Local(*id)),
        ) {
            Some(Stmt::Declare(_, call)) => Expr { ty: value.ty, ..call },
            _ => value,
        }
    }

    pub(super) fn name_for(&self, value: &Expr) -> Rc<str> {
        match value.op {
            Op::Local(id) => format!("{}_before", self.body.function[id].name).into(),
            Op::Call(id) => format!("{}_result", self.out.module[id].name).into(),
            _ if value.ty == Type::BOOL => "condition".into(),
            _ => "value".into(),
        }
    }

    pub(super) fn constant(&self, value: &Expr) -> Option<Vec<f64>> {
        self.out.module.evaluate(value, &self.body.function.locals)
    }

    /// The comment lines above a declaration.
    pub(super) fn comment_above(&self, at: At) -> Vec<String> {
        let Some(item) = self.body.item.filter(|&item| self.unit.is_written_out(item, at)) else {
            return Vec::new();
        };
        let span = self.unit.span(item, at);
        let (lines, _) =
            comments::above(&self.session.sources.file(span.file).text, span.start as usize);
        lines.into_iter().map(String::from).collect()
    }

    /// Runs `work` between the comments above and beside a statement.
    pub(super) fn with_comments<T>(&mut self, at: At, work: impl FnOnce(&mut Self) -> T) -> T {
        let span = self.body.item.map(|item| self.unit.span(item, at));
        let Some(span) = span.filter(|span| span.start != self.body.commented.start) else {
            return work(self);
        };
        self.body.commented = span;
        let file = self.session.sources.file(span.file).clone();
        let (lines, follows_blank_line) = comments::above(&file.text, span.start as usize);
        let block = &mut self.body.function.body;
        if follows_blank_line && block.last().is_some_and(|last| *last != Stmt::BlankLine) {
            block.push(Stmt::BlankLine);
        }
        block.extend(lines.into_iter().map(|line| Stmt::Comment(line.into())));
        let before = block.len();
        let result = work(self);
        let block = &mut self.body.function.body;
        if let Some(remark) = comments::beside(&file.text, span.end as usize)
            && block.len() > before
            && block.last().is_some_and(|last| !last.is_comment() && last.blocks().next().is_none())
        {
            block.push(Stmt::Remark(remark.into()));
        }
        result
    }
}

/// Whether it only selects, gathers or reinterprets parts of variables.
pub(super) fn is_place_like(value: &Expr) -> bool {
    match value.op {
        Op::Member(_) | Op::Index | Op::Swizzle(_) | Op::Convert | Op::Bitcast => {
            is_place_like(&value.args[0])
        }
        Op::Construct => value.args.iter().all(|part| part.is_cheap() || is_place_like(part)),
        Op::Bundle(_) | Op::Unpadded => true,
        _ => value.is_path(),
    }
}
