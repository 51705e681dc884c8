//! Syntax trees of top-level declarations.

use std::rc::Rc;

pub(crate) use crate::ir::BinaryOp;
use crate::ir::Scalar;

/// A run of tokens, counted from the start of the declaration so that passes can share a tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct At {
    pub first: u32,
    pub last: u32,
}

impl At {
    pub fn to(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: Rc<str>,
    /// What stands before the last `::`.
    pub scope: Option<Rc<str>>,
    pub at: At,
}

impl Name {
    /// A name that stands nowhere in the source.
    pub fn plain(text: &str) -> Self {
        Self { text: text.into(), scope: None, at: At::default() }
    }
}

#[derive(Debug)]
pub(crate) enum Item {
    Function(Rc<Function>),
    Declaration(Declaration),
}

#[derive(Debug, Default)]
pub(crate) struct Modifiers(pub Vec<Rc<str>>);

impl Modifiers {
    pub fn has(&self, modifier: &str) -> bool {
        self.0.iter().any(|written| &**written == modifier)
    }
}

#[derive(Debug)]
pub(crate) enum Type {
    Named(Name, Vec<TemplateArgument>),
    Struct(Rc<Struct>),
}

#[derive(Debug)]
pub(crate) enum TemplateArgument {
    Type(Type),
    Size(u8),
}

#[derive(Debug)]
pub(crate) struct Struct {
    pub name: Option<Name>,
    pub base: Option<Type>,
    pub fields: Vec<Declaration>,
    pub methods: Vec<Rc<Function>>,
    pub at: At,
}

#[derive(Debug)]
pub(crate) struct Declaration {
    pub is_typedef: bool,
    pub modifiers: Modifiers,
    pub ty: Type,
    /// At most one for a parameter.
    pub declarators: Vec<Declarator>,
    pub at: At,
}

#[derive(Debug)]
pub(crate) struct Declarator {
    pub name: Name,
    /// Outermost first; `None` is `[]`.
    pub dimensions: Vec<Option<Expr>>,
    pub semantic: Option<Rc<str>>,
    pub initializer: Option<Expr>,
}

#[derive(Debug)]
pub(crate) struct Function {
    pub modifiers: Modifiers,
    pub result: Type,
    pub name: Name,
    pub parameters: Vec<Declaration>,
    pub semantic: Option<Rc<str>>,
    /// `None` for a prototype.
    pub body: Option<Vec<Stmt>>,
    pub at: At,
}

#[derive(Debug)]
pub(crate) struct Stmt {
    pub kind: StmtKind,
    pub at: At,
}

#[derive(Debug)]
pub(crate) enum StmtKind {
    Block(Vec<Stmt>),
    Declaration(Declaration),
    Evaluate(Option<Expr>),
    /// Each `if` and `else if`, then the `else`.
    If(Vec<(Expr, Stmt)>, Option<Box<Stmt>>),
    /// `for` and `while`.
    For {
        start: Option<Box<Stmt>>,
        condition: Option<Expr>,
        step: Option<Expr>,
        body: Box<Stmt>,
    },
    DoWhile(Box<Stmt>, Expr),
    Switch(Expr, Vec<Case>),
    Break,
    Continue,
    Discard,
    Return(Option<Expr>),
}

#[derive(Debug, Default)]
pub(crate) struct Case {
    /// `None` is `default`.
    pub labels: Vec<Option<Expr>>,
    pub body: Vec<Stmt>,
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub at: At,
}

#[derive(Debug)]
pub(crate) enum ExprKind {
    Literal(Scalar, f64),
    String,
    Name(Name),
    /// `+`, `-`, `!` or `~`.
    Unary(char, Box<Expr>),
    /// `++` and `--`, as an addition or subtraction.
    Step {
        operator: BinaryOp,
        is_prefix: bool,
        target: Box<Expr>,
    },
    Binary(BinaryOp, Box<[Expr; 2]>),
    Assign(Option<BinaryOp>, Box<[Expr; 2]>),
    Choice(Box<[Expr; 3]>),
    Sequence(Vec<Expr>),
    Cast(Box<Cast>, Box<Expr>),
    /// A function or constructor.
    Call(Name, Vec<TemplateArgument>, Vec<Expr>),
    /// The object is the first argument.
    Method(Name, Vec<Expr>),
    Member(Box<Expr>, Name),
    Index(Box<[Expr; 2]>),
    /// `{ a, b }`, in an initializer.
    List(Vec<Expr>),
}

#[derive(Debug)]
pub(crate) struct Cast {
    pub modifiers: Modifiers,
    pub ty: Type,
    pub dimensions: Vec<Option<Expr>>,
}

/// The type and value of a number or boolean as written.
pub(crate) fn literal(text: &str) -> Option<(Scalar, f64)> {
    let text = text.to_ascii_lowercase();
    let integer = |digits: &str, radix| {
        let value = u64::from_str_radix(digits.trim_end_matches(['u', 'l']), radix).ok()? as u32;
        let is_signed = !digits.contains('u') && i32::try_from(value).is_ok();
        Some((if is_signed { Scalar::Int } else { Scalar::Uint }, f64::from(value)))
    };
    match &*text {
        "true" | "false" => Some((Scalar::Bool, f64::from(text == "true"))),
        _ if text.ends_with("#inf") => Some((Scalar::Float, f64::INFINITY)),
        _ if text.starts_with("0x") => integer(&text[2..], 16),
        _ if text.contains(['.', 'e', 'f', 'h']) => {
            let scalar = if text.ends_with('h') { Scalar::Half } else { Scalar::Float };
            Some((scalar, text.strip_suffix(['f', 'h', 'l']).unwrap_or(&text).parse().ok()?))
        }
        // Direct3D's compiler holds literals in 64 bits, so a huge one still works as a float.
        _ if let Ok(huge) = text.parse::<f64>()
            && huge > f64::from(u32::MAX) =>
        {
            Some((Scalar::Float, huge))
        }
        _ if text.starts_with('0') => integer(&text, 8),
        _ => integer(&text, 10),
    }
}
