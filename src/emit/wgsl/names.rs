//! The author's names, changed only where WGSL forbids them or where two would collide.

use std::{borrow::Cow, rc::Rc, sync::LazyLock};

use naga::keywords::wgsl::{BUILTIN_IDENTIFIERS, RESERVED};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{declaration::numeric_type, host::Host, usage::Usage};
use crate::{
    emit::rust::names::snake_case,
    interface::{FRAGMENT_ENTRY, Interface, ResourceKind, SamplerSource, VERTEX_ENTRY},
    ir::{Function, FunctionId, GlobalId, LocalId, Module, Op, StructId, Type},
    source::word_length,
};

static KEYWORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| RESERVED.iter().copied().collect());
static PREDECLARED: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| BUILTIN_IDENTIFIERS.iter().copied().collect());

/// Gives every uniform and resource its name in WGSL: `_MainTex` becomes `main_tex`.
pub(crate) fn name_bindings(interface: &mut Interface) {
    let labelled = interface.properties.iter().filter(|it| it.readable_name() != it.name);
    let labels: FxHashMap<_, _> = labelled.map(|it| (&*it.name, it.readable_name())).collect();
    let readable = |name: &str| {
        let owner = name.trim_end_matches("_ST").trim_end_matches("_TexelSize");
        match labels.get(owner) {
            Some(label) => snake_case(&format!("{label}{}", &name[owner.len()..])),
            None => snake_case(name),
        }
    };
    let mut fields = Scope::default();
    for uniform in &mut interface.uniforms {
        uniform.field = fields.claim(&readable(&uniform.name), |_| false).to_string();
    }
    let mut variables = Scope::default();
    for resource in &mut interface.resources {
        let name = match &resource.kind {
            ResourceKind::Sampler { source: SamplerSource::Texture(texture), .. } => {
                readable(texture) + "_sampler"
            }
            _ => readable(&resource.name),
        };
        resource.variable = variables.claim(&name, is_predeclared).to_string();
    }
}

fn is_predeclared(name: &str) -> bool {
    PREDECLARED.contains(name) || is_type_name(name)
}

/// Whether the printer may write it as a type inside a function.
fn is_type_name(name: &str) -> bool {
    match name.as_bytes() {
        [b'v', b'e', b'c', b'2'..=b'4'] | [b'v', b'e', b'c', b'2'..=b'4', b'f' | b'i' | b'u'] => {
            true
        }
        [b'm', b'a', b't', b'2'..=b'4', b'x', b'2'..=b'4', b'f'] => true,
        _ => matches!(name, "f32" | "i32" | "u32" | "bool" | "array" | "bitcast"),
    }
}

/// A set of distinct identifiers.
#[derive(Default)]
struct Scope {
    taken: FxHashSet<Rc<str>>,
    /// Where the search for a free number goes on, for each name that has been repeated often.
    numbers: FxHashMap<String, usize>,
}

impl Scope {
    fn claim(&mut self, wanted: &str, is_unavailable: impl Fn(&str) -> bool) -> Rc<str> {
        /// Below this, numbers are used again once their block has ended.
        const REUSED_NUMBERS: usize = 16;

        let mut name = identifier(wanted);
        if KEYWORDS.contains(&*name) || is_unavailable(&name) {
            name.to_mut().push('_');
        }
        if self.taken.contains(&*name) {
            let stem = name.trim_end_matches('_').to_owned();
            let mut number = self.numbers.get(&stem).copied().unwrap_or(1);
            while self.taken.contains(&*name) || is_unavailable(&name) {
                number += 1;
                name = format!("{stem}_{number}").into();
            }
            if number > REUSED_NUMBERS {
                self.numbers.insert(stem, number);
            }
        }
        let name: Rc<str> = name.into();
        self.taken.insert(name.clone());
        name
    }
}

/// The nearest thing to a name that WGSL's grammar allows.
fn identifier(name: &str) -> Cow<'_, str> {
    if name.starts_with(|first: char| first.is_ascii_alphabetic())
        && word_length(name.as_bytes()) == name.len()
    {
        return name.into();
    }
    let mut name = deunicode::deunicode_with_tofu_cow(name, "_").into_owned();
    let is_foreign = |character: char| !character.is_ascii_alphanumeric() && character != '_';
    if name.contains(is_foreign) {
        name = name.split(is_foreign).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    }
    match name.trim_start_matches('_') {
        "" => "unnamed".into(),
        rest if name.starts_with("__")
            || name.starts_with(|first: char| first.is_ascii_digit()) =>
        {
            format!("_{rest}").into()
        }
        _ => name.into(),
    }
}

/// The names of one module, and of the function being printed.
///
/// No local hides another name that is in use, so statements can be printed wherever they stand.
#[derive(Default)]
pub(super) struct Names {
    scope: Scope,
    pub resources: Vec<Option<Rc<str>>>,
    structs: FxHashMap<StructId, (Rc<str>, Vec<Rc<str>>)>,
    globals: FxHashMap<GlobalId, Rc<str>>,
    functions: FxHashMap<FunctionId, Rc<str>>,
    /// The instances of the helpers that are used with several types.
    instances: Vec<(&'static str, Type, Rc<str>)>,
    locals: Vec<Option<Rc<str>>>,
    /// The locals of the open blocks, in the order of their declarations.
    open: Vec<Rc<str>>,
    /// The functions of WGSL that the current function calls.
    builtins: FxHashSet<&'static str>,
}

impl Names {
    pub fn new(module: &Module, usage: &Usage, host: &dyn Host) -> Self {
        let mut names = Self::default();
        let fixed = host
            .reserved_names()
            .iter()
            .copied()
            .chain(usage.helpers.iter().map(|helper| helper.name));
        names.scope.taken.extend(fixed.map(Rc::from));
        let mut claim = |name: &str| names.scope.claim(name, is_predeclared);
        names.functions.extend([
            (module.vertex, claim(VERTEX_ENTRY)),
            (module.fragment, claim(FRAGMENT_ENTRY)),
        ]);
        names.resources = vec![None; module.resources.len()];
        for id in &usage.reach.resources {
            names.resources[id.0] = usage.resources[id.0].map(|resource| claim(&resource.variable));
        }
        // The author's structs keep their names, and the entry points' give way.
        let is_io = |id: &&StructId| module[**id].fields.iter().any(|field| field.io.is_some());
        let (ours, authors): (Vec<_>, Vec<_>) = usage.structs.iter().partition(is_io);
        for &id in authors.iter().chain(&ours).copied() {
            let structure = &module[id];
            let gives_way = ours.contains(&&id)
                && authors.iter().any(|other| module[**other].name == structure.name);
            let name = claim(&format!("{}{}", if gives_way { "Host" } else { "" }, structure.name));
            let mut scope = Scope::default();
            let fields = structure.fields.iter().map(|field| scope.claim(&field.name, |_| false));
            names.structs.insert(id, (name, fields.collect()));
        }
        for &id in &usage.reach.functions {
            names.functions.entry(id).or_insert_with(|| claim(&module[id].name));
        }
        names.globals =
            usage.reach.globals.iter().map(|&id| (id, claim(&module[id].name))).collect();
        for helper in usage.helpers.iter().filter(|helper| helper.instances.len() > 1) {
            for &ty in &helper.instances {
                names.instances.push((
                    helper.name,
                    ty,
                    claim(&format!("{}_{}", helper.name, numeric_type(ty))),
                ));
            }
        }
        names
    }

    pub fn structure(&self, id: StructId) -> &str {
        &self.structs[&id].0
    }

    pub fn field(&self, id: StructId, index: usize) -> &str {
        &self.structs[&id].1[index]
    }

    pub fn global(&self, id: GlobalId) -> &str {
        &self.globals[&id]
    }

    pub fn function(&self, id: FunctionId) -> &str {
        &self.functions[&id]
    }

    /// The name of a helper for a first argument that is stored as `ty` is.
    pub fn helper(&self, module: &Module, name: &'static str, ty: Type) -> &str {
        let instance = self
            .instances
            .iter()
            .find(|instance| instance.0 == name && module.same_storage(instance.1, ty));
        instance.map_or(name, |instance| &instance.2)
    }

    pub fn local(&self, id: LocalId) -> &str {
        self.locals[id.0].as_deref().unwrap_or_default()
    }

    pub fn start_function(&mut self, function: &Function) {
        self.leave_block(0);
        self.scope.numbers.clear();
        self.locals = vec![None; function.locals.len()];
        self.builtins.clear();
        for stmt in &function.body {
            stmt.visit_expressions(&mut |expr| {
                if let Op::Builtin(name) = expr.op {
                    self.builtins.insert(name);
                }
            });
        }
    }

    /// Names a local until the end of the current block.
    pub fn declare(&mut self, id: LocalId, wanted: &str) -> Rc<str> {
        let name = self.claim_local(wanted);
        self.locals[id.0] = Some(name.clone());
        name
    }

    pub fn claim_local(&mut self, wanted: &str) -> Rc<str> {
        let name =
            self.scope.claim(wanted, |name| self.builtins.contains(name) || is_type_name(name));
        self.open.push(name.clone());
        name
    }

    /// Returns what [`Self::leave_block`] needs.
    pub fn enter_block(&self) -> usize {
        self.open.len()
    }

    pub fn leave_block(&mut self, entered: usize) {
        for name in self.open.drain(entered..) {
            self.scope.taken.remove(&name);
        }
    }
}
