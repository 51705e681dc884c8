//! Functions and their statements.

use super::Printer;
use crate::ir::{BinaryOp, Case, Expr, Function, FunctionId, LocalId, Loop, Op, Stmt, Type};

impl Printer<'_> {
    pub(super) fn function(&mut self, id: FunctionId) {
        let function = &self.module[id];
        self.names.start_function(function);
        self.text.blank_line();
        function.comment.iter().for_each(|line| self.text.comment(line));
        let stages = [(self.module.vertex, "@vertex"), (self.module.fragment, "@fragment")];
        stages.iter().filter(|stage| stage.0 == id).for_each(|stage| self.text.line(stage.1));

        let (mut header, mut copies) = (String::with_capacity(128), Vec::new());
        header.extend(["fn ", self.names.function(id), "("]);
        for (index, &id) in function.parameters.iter().enumerate() {
            let local = &function[id];
            let mut name = self.names.declare(id, &local.name);
            // WGSL's parameters cannot be written to.
            if local.mutable && !local.pointer {
                let variable = name;
                name = self.names.claim_local(&format!("{}_in", local.name));
                copies.push(format!("var {variable} = {name};"));
            }
            let separator = if index > 0 { ", " } else { "" };
            let (before, after) =
                if local.pointer { (": ptr<function, ", ">") } else { (": ", "") };
            header.extend([separator, &name, before, &self.type_name(local.ty), after]);
        }
        header.push(')');
        if self.module.has_data(function.result) {
            let is_bare_target = id == self.module.fragment && function.result.width().is_some();
            let arrow = if is_bare_target { " -> @location(0) " } else { " -> " };
            header.extend([arrow, &self.type_name(function.result)]);
        }
        self.text.open(&header);
        copies.iter().for_each(|copy| self.text.line(copy));

        let mut uses = vec![0; function.locals.len()];
        function.body.iter().for_each(|stmt| visit_locals(stmt, |id| uses[id.0] += 1));
        Body { printer: self, function, uses, loop_depth: 0 }.statements(&function.body);
        self.text.close();
    }
}

struct Body<'p, 'a> {
    printer: &'p mut Printer<'a>,
    function: &'a Function,
    /// How often each local is mentioned.
    uses: Vec<usize>,
    loop_depth: usize,
}

impl Body<'_, '_> {
    fn block(&mut self, block: &[Stmt]) {
        let entered = self.printer.names.enter_block();
        self.statements(block);
        self.printer.names.leave_block(entered);
    }

    fn statements(&mut self, mut block: &[Stmt]) {
        while let [stmt, rest @ ..] = block {
            block = rest;
            match stmt {
                Stmt::Comment(line) => self.printer.text.comment(line),
                Stmt::Remark(remark) => self.printer.text.remark(remark),
                Stmt::BlankLine => self.printer.text.blank_line(),
                Stmt::Declare(id, _)
                    if let [next @ Stmt::Loop(repeated), rest @ ..] = rest
                        && self.is_own_counter(*id, next) =>
                {
                    self.repeat(Some(stmt), repeated);
                    block = rest;
                }
                Stmt::Loop(repeated) => self.repeat(None, repeated),
                Stmt::If(condition, yes, no) => self.branch(condition, yes, no),
                Stmt::Switch(selector, cases) => self.switch(selector, cases),
                _ => {
                    let line = self.simple(stmt) + ";";
                    self.printer.text.line(&line);
                }
            }
        }
    }

    /// A statement without blocks, and without its semicolon.
    fn simple(&mut self, stmt: &Stmt) -> String {
        match stmt {
            Stmt::Declare(id, value) => {
                let local = &self.function[*id];
                let name = self.printer.names.declare(*id, &local.name);
                // Some versions of naga would not clear the variable again in each round of a loop.
                if local.mutable && value.op == Op::Zero && self.loop_depth == 0 {
                    return format!("var {name}: {}", self.printer.type_name(local.ty));
                }
                self.after(&[if local.mutable { "var " } else { "let " }, &name, " = "], value)
            }
            Stmt::Assign(target, value) => self.assignment(target, value),
            Stmt::Call(call) if matches!(call.op, Op::Call(_)) || call.ty == Type::Void => {
                self.after(&[], call)
            }
            Stmt::Call(value) => self.after(&["_ = "], value),
            Stmt::Return(Some(value)) => self.after(&["return "], value),
            Stmt::Return(None) => "return".to_owned(),
            Stmt::Break => "break".to_owned(),
            Stmt::Continue => "continue".to_owned(),
            Stmt::Discard => "discard".to_owned(),
            _ => String::new(),
        }
    }

    fn assignment(&self, target: &Expr, value: &Expr) -> String {
        let place = self.after(&[], target);
        match (value.op, &value.args[..]) {
            (Op::Binary(operator), [left, right])
                if !operator.is_comparison() && !operator.is_logical() && is_same(left, target) =>
            {
                let is_count = right.op == Op::Literal(1.0)
                    && target.width() == 1
                    && target.scalar().is_integer()
                    && !place.starts_with('*');
                match operator {
                    BinaryOp::Add if is_count => place + "++",
                    BinaryOp::Subtract if is_count => place + "--",
                    _ => self.after(&[&place, " ", operator.text(), "= "], right),
                }
            }
            _ => self.after(&[&place, " = "], value),
        }
    }

    /// Some text, followed by an expression.
    fn after(&self, pieces: &[&str], expr: &Expr) -> String {
        let mut line = String::with_capacity(128);
        line.extend(pieces.iter().copied());
        self.printer.expression(self.function, expr, &mut line);
        line
    }

    fn branch<'s>(&mut self, condition: &Expr, mut yes: &'s [Stmt], mut no: &'s [Stmt]) {
        let header = self.after(&["if "], condition);
        if let ([jump @ (Stmt::Discard | Stmt::Break | Stmt::Continue | Stmt::Return(None))], []) =
            (yes, no)
        {
            let line = format!("{header} {{ {}; }}", self.simple(jump));
            if self.printer.text.fits(&line) {
                return self.printer.text.line(&line);
            }
        }
        self.printer.text.open(&header);
        loop {
            self.block(yes);
            let header;
            (header, yes, no) = match no {
                [] => return self.printer.text.close(),
                [Stmt::If(condition, yes, no)] => {
                    (self.after(&["else if "], condition), &yes[..], &no[..])
                }
                _ => ("else".to_owned(), no, &[][..]),
            };
            self.printer.text.reopen(&header);
        }
    }

    /// Whether a local can be declared in the header of the loop that follows it.
    fn is_own_counter(&self, id: LocalId, stmt: &Stmt) -> bool {
        let Stmt::Loop(repeated) = stmt else { return false };
        let mut uses = 0;
        visit_locals(stmt, |used| uses += usize::from(used == id));
        repeated.counter == Some(id) && fits_header(repeated) && uses == self.uses[id.0]
    }

    fn repeat(&mut self, start: Option<&Stmt>, repeated: &Loop) {
        let entered = self.printer.names.enter_block();
        self.loop_depth += 1;
        let start = start.map(|start| self.simple(start));
        // WGSL refuses a `loop` that nothing leaves.
        let is_left = repeated.break_if.is_some()
            || repeated.body.iter().any(|stmt| stmt.breaks() || stmt.returns());
        let always = Expr::literal(Type::BOOL, 1.0);
        let condition = repeated.condition.as_ref().or((!is_left).then_some(&always));
        if fits_header(repeated) {
            let test = condition.map(|condition| self.after(&[" "], condition));
            let header = match (start, test, repeated.step.first()) {
                (None, None, None) => "loop".to_owned(),
                (None, Some(test), None) => format!("while{test}"),
                (start, test, step) => {
                    let step = step.map(|step| format!(" {}", self.simple(step)));
                    format!(
                        "for ({};{};{})",
                        start.unwrap_or_default(),
                        test.unwrap_or_default(),
                        step.unwrap_or_default()
                    )
                }
            };
            self.printer.text.open(&header);
            self.statements(&repeated.body);
        } else {
            self.printer.text.open("loop");
            condition
                .into_iter()
                .for_each(|condition| self.branch(&condition.clone().not(), &[Stmt::Break], &[]));
            self.statements(&repeated.body);
            self.printer.text.open("continuing");
            self.statements(&repeated.step);
            if let Some(condition) = &repeated.break_if {
                let line = self.after(&["break if "], condition) + ";";
                self.printer.text.line(&line);
            }
            self.printer.text.close();
        }
        self.printer.text.close();
        self.loop_depth -= 1;
        self.printer.names.leave_block(entered);
    }

    fn switch(&mut self, selector: &Expr, cases: &[Case]) {
        let header = self.after(&["switch "], selector);
        self.printer.text.open(&header);
        for case in cases {
            let label = |label: &Option<Expr>| {
                label.as_ref().map_or("default".to_owned(), |value| self.after(&[], value))
            };
            let header = match &case.labels[..] {
                [None] => "default".to_owned(),
                labels => {
                    format!("case {}", labels.iter().map(label).collect::<Vec<_>>().join(", "))
                }
            };
            self.printer.text.open(&header);
            self.block(&case.body);
            self.printer.text.close();
        }
        self.printer.text.close();
    }
}

/// Whether `for` or `while` can express the loop.
fn fits_header(repeated: &Loop) -> bool {
    repeated.break_if.is_none()
        && matches!(repeated.step[..], [] | [Stmt::Assign(..) | Stmt::Call(_)])
}

/// Whether two expressions print alike, though one may be `half` where the other is `float`.
fn is_same(a: &Expr, b: &Expr) -> bool {
    let is_same_type = a.ty == b.ty
        || a.scalar().stored() == b.scalar().stored() && a.ty.with_scalar(b.scalar()) == b.ty;
    a.op == b.op
        && is_same_type
        && a.args.len() == b.args.len()
        && a.args.iter().zip(&b.args).all(|(a, b)| is_same(a, b))
}

fn visit_locals(stmt: &Stmt, mut visitor: impl FnMut(LocalId)) {
    stmt.visit_expressions(&mut |expr| {
        if let Op::Local(id) = expr.op {
            visitor(id);
        }
    });
}
