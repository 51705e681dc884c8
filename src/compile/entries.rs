//! Shortens the entry points where the author's own types can cross the boundary as they are.

use std::ops::Range;

use crate::ir::{Expr, Function, Io, LocalId, Module, Op, Stmt, StructId, Type};

/// The last step before printing, since a call with side effects may then stand in a `return`.
pub(super) fn shorten(module: &mut Module) {
    if let Some(link) = Link::find(module) {
        link.replace_varyings(module);
    }
    return_bare_color(module);
}

/// A struct that the vertex function gives and the fragment function takes, all of whose fields
/// pass through `Varyings` unchanged, but for a position that only the rasterizer reads.
struct Link {
    structure: StructId,
    /// The field that each varying holds, starting with the position.
    fields: Vec<usize>,
    given: LocalId,
    taken: LocalId,
    /// The fragment stage's statements that declare and fill `taken`.
    filling: Range<usize>,
}

impl Link {
    fn find(module: &Module) -> Option<Self> {
        let (vertex, fragment) = (&module[module.vertex], &module[module.fragment]);
        let (position, others) = returned(vertex)?.args.split_first()?;
        let (given, position) = member_of_local(position.args.first()?)?;
        let Type::Struct(structure) = vertex[given].ty else { return None };

        let empty = Expr::zero(Type::Struct(structure));
        let mut statements = fragment.body.iter().enumerate();
        let (start, taken) = statements.find_map(|(index, stmt)| match stmt {
            Stmt::Declare(id, value) if *value == empty => Some((index, *id)),
            _ => None,
        })?;
        let varyings = *fragment.parameters.first()?;
        let mut fields = vec![position];
        for value in others {
            let (_, field) = member_of_local(value).filter(|&(local, _)| local == given)?;
            let Stmt::Assign(target, source) = statements.next()?.1 else { return None };
            let copy = [member_of_local(target)?, member_of_local(source)?];
            (copy == [(taken, field), (varyings, fields.len())]).then(|| fields.push(field))?;
        }
        let is_whole = fields.len() == module[structure].fields.len()
            && (0..fields.len()).all(|field| fields.contains(&field));
        let needs_copy = statements.any(|(_, stmt)| {
            matches!(stmt, Stmt::Assign(..))
                || stmt.any_expression(&mut |part| {
                    part.op == Op::AddressOf || part.op == Op::Local(varyings)
                })
        });
        let filling = start..start + fields.len();
        (is_whole && !needs_copy).then_some(Self { structure, fields, given, taken, filling })
    }

    fn replace_varyings(self, module: &mut Module) {
        let (vertex, fragment) = (module.vertex, module.fragment);
        let ty = Type::Struct(self.structure);
        let Type::Struct(varyings) = std::mem::replace(&mut module[vertex].result, ty) else {
            return;
        };
        for (varying, field) in
            std::mem::take(&mut module[varyings].fields).into_iter().zip(self.fields)
        {
            let field = &mut module[self.structure].fields[field];
            (field.io, field.interpolation) = (varying.io, varying.interpolation);
        }

        let vertex = &mut module[vertex];
        vertex[self.given].mutable = true;
        if let Some(Stmt::Return(Some(mut built))) = vertex.body.pop() {
            let position = built.args.swap_remove(0);
            vertex.body.push(Stmt::Assign(position.args[0].clone(), position));
            vertex.body.push(Stmt::Return(Some(Expr::leaf(Op::Local(self.given), ty))));
        }

        let fragment = &mut module[fragment];
        fragment.body.drain(self.filling);
        fragment.parameters[0] = self.taken;
        fragment[self.taken].mutable = false;
    }
}

/// One colour for the first target needs no struct around it.
fn return_bare_color(module: &mut Module) {
    let id = module.fragment;
    let Type::Struct(output) = module[id].result else { return };
    if !matches!(&module[output].fields[..], [only] if only.io == Some(Io::Target(0))) {
        return;
    }
    let fragment = &mut module[id];
    let Some(mut color) = returned(fragment).and_then(|built| built.args.first()).cloned() else {
        return;
    };
    fragment.body.pop();
    let declares_it =
        |last: &mut Stmt| matches!(last, Stmt::Declare(id, _) if color.op == Op::Local(*id));
    if let Some(Stmt::Declare(_, call)) = fragment.body.pop_if(declares_it) {
        color = call;
    }
    fragment.result = color.ty;
    fragment.body.push(Stmt::Return(Some(color)));
}

/// The struct that an entry point builds in its last statement.
fn returned(entry: &Function) -> Option<&Expr> {
    match entry.body.last()? {
        Stmt::Return(Some(value)) if value.op == Op::Construct => Some(value),
        _ => None,
    }
}

fn member_of_local(expr: &Expr) -> Option<(LocalId, usize)> {
    match (expr.op, expr.args.first()?.op) {
        (Op::Member(field), Op::Local(local)) => Some((local, field)),
        _ => None,
    }
}
