//! HLSL syntax to typed IR: names, overloads, conversions and the order of side effects.
//!
//! Lowering starts at the entry points, and takes up a declaration when something first names it.

mod aggregate;
mod body;
mod buffer;
mod call;
mod convert;
mod entry;
mod expression;
mod function;
mod global;
mod handle;
mod intrinsic;
mod matrix;
mod operator;
mod overload;
mod place;
mod semantic;
mod statement;
mod texture;
mod types;
mod uniform;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use entry::EntryPoint;
pub(crate) use function::Signature;
pub(crate) use overload::UPGRADED_TRANSFORM;
pub(crate) use types::type_name;

use crate::{
    hlsl::{
        ItemId, ItemKind, Unit,
        ast::{self, At},
    },
    interface::{Pipeline, Property, Role},
    ir::{Module, Stage, StructId},
    limits,
    session::Session,
    source::{Diagnostic, Origin},
};

/// What lowering needs to know about the shader around a program.
#[derive(Clone, Copy)]
pub(crate) struct Context<'c> {
    pub properties: &'c [Property],
    pub grab_textures: &'c [&'c str],
    pub pipeline: Pipeline,
    pub role: &'c Role,
    /// The pass's keyword sets. In code, a keyword that is not defined is false.
    pub keyword_sets: &'c [Vec<String>],
}

/// What lowering one program has produced so far.
#[derive(Default)]
pub(crate) struct Lowering {
    pub module: Module,
    pub diagnostics: Vec<Diagnostic>,
    /// The struct fields that code names, and those among them that it writes to.
    pub used_fields: FxHashSet<(StructId, usize)>,
    pub written_fields: FxHashSet<(StructId, usize)>,
    /// The uniforms that get a private copy.
    written_uniforms: FxHashSet<Rc<str>>,
}

impl Lowering {
    /// Does `work` on a new lowering, and again until it finds no further uniform that is written.
    pub fn run<T>(mut work: impl FnMut(&mut Self) -> T) -> (T, Self) {
        let mut written_uniforms = FxHashSet::default();
        loop {
            let known = written_uniforms.len();
            let mut lowering = Self { written_uniforms, ..Self::default() };
            let result = work(&mut lowering);
            if lowering.written_uniforms.len() == known {
                return (result, lowering);
            }
            written_uniforms = lowering.written_uniforms;
        }
    }
}

/// An error that is already among the diagnostics.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reported;

pub(crate) type Lowered<T> = Result<T, Reported>;

pub(crate) struct Lowerer<'l, 'a> {
    session: &'l mut Session<'a>,
    unit: &'l Unit,
    context: Context<'l>,
    out: &'l mut Lowering,
    stage: Stage,
    /// The function or initializer being lowered.
    body: body::Body,
    /// The top-level variables and types taken up so far; `None` while one is in progress.
    declared: FxHashMap<ItemId, Option<body::Binding>>,
    instances: FxHashMap<function::Key, Vec<function::StagedInstance>>,
    signatures: FxHashMap<function::CalleeId, Lowered<Rc<Signature>>>,
    /// The functions being lowered, outermost first.
    callers: Vec<function::CalleeId>,
    methods: FxHashMap<StructId, Vec<function::Callee>>,
    dependency_depth: usize,
    copied_components: usize,
    lowered_statements: usize,
}

impl<'l, 'a> Lowerer<'l, 'a> {
    pub fn new(
        session: &'l mut Session<'a>,
        unit: &'l Unit,
        context: Context<'l>,
        out: &'l mut Lowering,
    ) -> Self {
        Self {
            session,
            unit,
            context,
            out,
            stage: Stage::Fragment,
            body: body::Body::default(),
            declared: FxHashMap::default(),
            instances: FxHashMap::default(),
            signatures: FxHashMap::default(),
            callers: Vec::new(),
            methods: FxHashMap::default(),
            dependency_depth: 0,
            copied_components: 0,
            lowered_statements: 0,
        }
    }

    fn parse(&mut self, item: ItemId) -> Lowered<Rc<ast::Item>> {
        self.unit.parse(item, self.session).map_err(|error| self.record(error))
    }

    /// Runs `work` on a fresh body that belongs to another declaration.
    fn within<T>(
        &mut self,
        item: ItemId,
        work: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<T> {
        if self.dependency_depth >= limits::DEPENDENCY_DEPTH {
            return self.fail(format!(
                "declarations depend on each other more than {} deep",
                limits::DEPENDENCY_DEPTH
            ));
        }
        let outer = std::mem::replace(&mut self.body, body::Body::of(item));
        self.dependency_depth += 1;
        let result = limits::with_stack(|| work(self));
        self.dependency_depth -= 1;
        self.body = outer;
        result
    }

    /// Runs `work` with messages pointing at `at`.
    fn at<T>(&mut self, at: At, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.body.here, at);
        let result = work(self);
        self.body.here = outer;
        result
    }

    /// The declarations of a name that the current code may mean, the most fitting first.
    fn declarations(&self, name: &ast::Name, kind: ItemKind) -> Vec<ItemId> {
        let here = self.body.item;
        let own_scope = here.and_then(|item| self.unit.item(item).scope.clone());
        let mut found: Vec<ItemId> = (self.unit.named(&name.text))
            .filter(|&id| {
                let item = self.unit.item(id);
                item.kind == kind
                    && (item.scope == name.scope || name.scope.is_none() && item.scope == own_scope)
            })
            .collect();
        if found.len() > 1 {
            // Our library has names that Unity's lacks, so each side prefers its own.
            let in_library = here.is_some_and(|item| self.is_library(item));
            found.sort_by_key(|&id| {
                (
                    self.unit.item(id).scope.is_none(),
                    self.is_library(id) != in_library,
                    here.is_some_and(|here| id > here),
                )
            });
        }
        found
    }

    fn is_library(&self, item: ItemId) -> bool {
        let file = self.session.sources.file(self.unit.file(item));
        file.origin == Origin::Library && !file.path.starts_with("shaders")
    }

    fn fail<T>(&mut self, message: impl Into<String>) -> Lowered<T> {
        Err(self.report(Diagnostic::error(message)))
    }

    /// Records a message about the code being lowered.
    fn report(&mut self, diagnostic: Diagnostic) -> Reported {
        let located = match self.body.item {
            Some(item) => self.unit.locate(diagnostic, item, self.body.here, &self.session.sources),
            None => diagnostic,
        };
        self.record(located)
    }

    fn record(&mut self, diagnostic: Diagnostic) -> Reported {
        if !self.has_given_up() && !self.out.diagnostics.contains(&diagnostic) {
            self.out.diagnostics.push(diagnostic);
        }
        Reported
    }

    fn has_given_up(&self) -> bool {
        self.out.diagnostics.len() >= limits::ERRORS || self.lowered_statements > limits::STATEMENTS
    }

    /// Reports a name that nothing declares.
    fn unknown<T>(&mut self, what: &str, name: &ast::Name) -> Lowered<T> {
        let mut error = Diagnostic::error(format!("unknown {what} `{}`", name.text));
        if self.out.diagnostics.len() < limits::ERRORS {
            let known = self.unit.names().chain(self.body.names()).chain(intrinsic::names());
            let common_types =
                ["float", "float2", "float3", "float4", "half4", "fixed4", "float4x4", "sampler2D"];
            error = error.suggest(&name.text, known.chain(common_types));
        }
        if self.context.properties.iter().any(|property| property.name == *name.text) {
            error = error
                .help("a property is only visible to code that declares a variable of its name");
        }
        Err(self.at(name.at, |this| this.report(error)))
    }
}
