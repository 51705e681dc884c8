//! One pass with one combination of keywords, from HLSL text to legal IR.

use rustc_hash::FxHashSet;

use super::{Target, entries, plan::Plan};
use crate::{
    emit::bevy,
    hlsl::{Preprocessor, Unit},
    interface::{ColorSpace, Pipeline, Role},
    ir::{Module, Stage},
    legalize,
    lower::{Context, Lowered, Lowerer, Lowering, UPGRADED_TRANSFORM},
    session::Session,
    shader::Language,
    source::{Diagnostic, Result, Severity},
    surface,
};

/// What `CGPROGRAM` includes unasked.
const CG_INCLUDES: [&str; 4] = [
    "HLSLSupport.cginc",
    "UnityShaderVariables.cginc",
    "UnityShaderUtilities.cginc",
    "shared/OldNames.hlsl",
];
const STAGE_MACROS: [&str; 2] = ["SHADER_STAGE_VERTEX", "SHADER_STAGE_FRAGMENT"];
const DIRECTIONAL_ALIAS: &str = "USING_DIRECTIONAL_LIGHT";

/// Everything that one variant's compilation found.
pub(super) struct Outcome {
    /// `None` if there is an error among the diagnostics.
    pub module: Option<Module>,
    pub diagnostics: Vec<Diagnostic>,
    /// The indices of the keyword sets that could have made it come out otherwise.
    pub consulted: Vec<usize>,
}

pub(super) fn compile(
    session: &mut Session,
    plan: &Plan,
    context: Context,
    keywords: &[&str],
) -> Outcome {
    let earlier = session.diagnostics.len();
    let mut reader = Reader { plan, context, keywords, consulted: FxHashSet::default() };
    let lowering = reader.units(session).map(|(fragment, vertex)| {
        lower(session, plan, context, &fragment, vertex.as_ref().unwrap_or(&fragment))
    });
    // Whether these fail the shader depends on whether the variant is needed.
    let mut diagnostics = session.diagnostics.split_off(earlier);
    let module = match lowering {
        Ok((lowered, lowering)) => {
            diagnostics.extend(lowering.diagnostics);
            lowered.ok().map(|()| lowering.module)
        }
        Err(error) => {
            diagnostics.push(error);
            None
        }
    };
    let has_error = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
    if module.is_none() && !has_error {
        diagnostics
            .push(Diagnostic::error("this program cannot be compiled").at(plan.program.span));
    }
    let module = module.filter(|_| !has_error).and_then(|mut module| {
        if session.options.target == Target::Wgpu {
            legalize::run(&mut module);
            entries::shorten(&mut module);
            return Some(module);
        }
        let adapted = bevy::boundary::adapt(&mut module, context.role);
        adapted.map_err(|error| diagnostics.push(error.at(plan.program.span))).ok()?;
        Some(module)
    });
    Outcome { module, diagnostics, consulted: reader.consulted.into_iter().collect() }
}

struct Reader<'r> {
    plan: &'r Plan<'r>,
    context: Context<'r>,
    keywords: &'r [&'r str],
    consulted: FxHashSet<usize>,
}

impl Reader<'_> {
    /// The fragment stage's unit, and the vertex stage's if it can differ.
    fn units(&mut self, session: &mut Session) -> Result<(Unit, Option<Unit>)> {
        let (fragment, depends_on_stage) = self.unit(session, Stage::Fragment)?;
        check_syntax(session, self.plan, &fragment)?;
        let vertex = depends_on_stage.then(|| self.unit(session, Stage::Vertex)).transpose()?;
        Ok((fragment, vertex.map(|(unit, _)| unit)))
    }

    fn unit(&mut self, session: &mut Session, stage: Stage) -> Result<(Unit, bool)> {
        let mut preprocessor = Preprocessor::new(session);
        self.define_macros(&mut preprocessor, stage);
        let read = self.read(&mut preprocessor);
        let is_consulted = |keyword: &String| {
            preprocessor.consulted(keyword)
                || keyword == "DIRECTIONAL" && preprocessor.consulted(DIRECTIONAL_ALIAS)
        };
        let sets = self.plan.keywords.sets.iter().enumerate();
        self.consulted
            .extend(sets.filter(|(_, set)| set.iter().any(is_consulted)).map(|(index, _)| index));
        let depends_on_stage = STAGE_MACROS.iter().any(|name| preprocessor.consulted(name));
        read.map(|()| (preprocessor.unit, depends_on_stage))
    }

    fn define_macros(&self, preprocessor: &mut Preprocessor, stage: Stage) {
        let is_gamma = preprocessor.session.options.color_space == ColorSpace::Gamma;
        let pass = match self.context.role {
            _ if self.context.pipeline == Pipeline::Universal => None,
            Role::ForwardBase => Some("UNITY_PASS_FORWARDBASE"),
            Role::ForwardAdd => Some("UNITY_PASS_FORWARDADD"),
            Role::ShadowCaster => Some("UNITY_PASS_SHADOWCASTER"),
            _ => None,
        };
        let keywords = self
            .plan
            .keywords
            .fixed
            .iter()
            .map(String::as_str)
            .chain(self.keywords.iter().copied());
        let alias =
            keywords.clone().any(|keyword| keyword == "DIRECTIONAL").then_some(DIRECTIONAL_ALIAS);
        let others = [
            Some(STAGE_MACROS[stage as usize]),
            pass,
            alias,
            is_gamma.then_some("UNITY_COLORSPACE_GAMMA"),
        ];
        for name in keywords.chain(others.into_iter().flatten()) {
            preprocessor.define(name, "1");
        }
        preprocessor.define("SHADER_TARGET", &self.plan.target.to_string());
    }

    fn read(&self, preprocessor: &mut Preprocessor) -> Result<()> {
        let program = self.plan.program;
        if program.language == Language::Cg || program.surface.is_some() {
            CG_INCLUDES
                .iter()
                .try_for_each(|name| preprocessor.read_library(name, program.span))?;
        }
        for name in [&self.plan.vertex.name, &self.plan.fragment.name, UPGRADED_TRANSFORM] {
            preprocessor.want(name);
        }
        match &program.surface {
            Some(surface) => surface::read(preprocessor, program, surface, self.context)?,
            None => program.blocks.iter().try_for_each(|&block| preprocessor.read(block))?,
        }
        preprocessor.outline()
    }
}

/// Lowering parses only what it reaches, but a slip anywhere in the shader's own text is an error.
fn check_syntax(session: &mut Session, plan: &Plan, unit: &Unit) -> Result<()> {
    let own = unit.item_ids().filter(|&id| unit.file(id) == plan.program.span.file);
    let mut errors: Vec<Diagnostic> =
        own.filter_map(|id| unit.parse(id, session).err()).take(crate::limits::ERRORS).collect();
    errors.dedup();
    let last = errors.pop();
    errors.into_iter().for_each(|error| session.report(error));
    last.map_or(Ok(()), Err)
}

fn lower(
    session: &mut Session,
    plan: &Plan,
    context: Context,
    fragment: &Unit,
    vertex: &Unit,
) -> (Lowered<()>, Lowering) {
    Lowering::run(|lowering| {
        let mut lowerer = Lowerer::new(session, fragment, context, lowering);
        let varyings = lowerer.fragment_entry(&plan.fragment);
        if !std::ptr::eq(fragment, vertex) {
            lowerer = Lowerer::new(session, vertex, context, lowering);
        }
        match varyings {
            Ok(varyings) => lowerer.vertex_entry(&plan.vertex, &varyings),
            Err(reported) => lowerer.check_vertex_function(&plan.vertex).and(Err(reported)),
        }
    })
}
