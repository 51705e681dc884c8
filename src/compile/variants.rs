//! Which keyword combinations of a pass are compiled.

use std::collections::BTreeSet;

use super::{
    plan::Plan,
    program::{self, Outcome},
};
use crate::{
    interface::is_engine_set,
    ir::Module,
    limits,
    lower::Context,
    session::Session,
    source::{Diagnostic, Severity},
};

#[derive(Default)]
pub(super) struct Variants {
    /// The sets that change the code.
    pub keyword_sets: Vec<Vec<String>>,
    /// Each module, with the combinations that give it.
    pub modules: Vec<(Module, Vec<Vec<String>>)>,
}

/// One entry of each keyword set, by index.
type Choice = Vec<usize>;

/// `wanted` holds the keywords of each material that must work. Errors are left in the session.
pub(super) fn compile(
    session: &mut Session,
    plan: &Plan,
    context: Context,
    wanted: &[Vec<String>],
) -> Variants {
    let sets = &plan.keywords.sets;
    let choose = |enabled: &Vec<String>| {
        sets.iter()
            .map(|set| set.iter().position(|keyword| enabled.contains(keyword)).unwrap_or(0))
            .collect()
    };
    let wanted: Vec<Choice> = wanted.iter().map(choose).collect();
    let mut outcomes: Vec<(Choice, Outcome)> = Vec::new();
    // Only a compilation shows which sets the code tests, so they are added until none is new.
    let mut relevant = BTreeSet::new();
    let choices = 'discovery: loop {
        let (choices, needed) = combinations(sets, &mut relevant, &wanted);
        for (index, choice) in choices.iter().enumerate() {
            let known =
                outcomes.iter().position(|known| serves(known, choice)).unwrap_or_else(|| {
                    let keywords = keywords(sets, choice, 0..sets.len());
                    outcomes.push((
                        choice.clone(),
                        program::compile(session, plan, context, &keywords),
                    ));
                    outcomes.len() - 1
                });
            let (outcome, before) = (&outcomes[known].1, relevant.len());
            if outcome.module.is_none() && index < needed {
                outcome
                    .diagnostics
                    .iter()
                    .for_each(|diagnostic| session.report(diagnostic.clone()));
                return Variants::default();
            }
            relevant.extend(&outcome.consulted);
            if relevant.len() > before {
                continue 'discovery;
            }
        }
        break choices;
    };

    let mut served = vec![Vec::new(); outcomes.len()];
    for choice in &choices {
        let chosen = keywords(sets, choice, relevant.iter().copied())
            .into_iter()
            .map(String::from)
            .collect();
        outcomes
            .iter()
            .position(|known| serves(known, choice))
            .into_iter()
            .for_each(|index| served[index].push(Vec::clone(&chosen)));
    }
    let mut modules = Vec::new();
    for ((_, outcome), combinations) in outcomes.into_iter().zip(served) {
        let Some(first) = combinations.first() else { continue };
        outcome
            .diagnostics
            .into_iter()
            .for_each(|diagnostic| session.report(leave_out(diagnostic, first)));
        modules.extend(outcome.module.map(|module| (module, combinations)));
    }
    Variants { keyword_sets: relevant.iter().map(|&index| sets[index].clone()).collect(), modules }
}

/// Whether a choice differs from one that was compiled only where that did not matter.
fn serves((compiled, outcome): &(Choice, Outcome), choice: &Choice) -> bool {
    outcome.consulted.iter().all(|&set| compiled[set] == choice[set])
}

fn keywords<'s>(
    sets: &'s [Vec<String>],
    choice: &Choice,
    among: impl Iterator<Item = usize>,
) -> Vec<&'s str> {
    among.map(|set| sets[set][choice[set]].as_str()).filter(|keyword| !keyword.is_empty()).collect()
}

/// The choices that differ in the relevant sets, and how many at their start must compile.
fn combinations(
    sets: &[Vec<String>],
    relevant: &mut BTreeSet<usize>,
    wanted: &[Choice],
) -> (Vec<Choice>, usize) {
    let (engine, authors): (Vec<usize>, Vec<usize>) =
        relevant.iter().partition(|&&set| is_engine_set(&sets[set]));
    let vary = |starts: Vec<Choice>, varied: &[usize]| {
        varied.iter().fold(starts, |starts, &set| {
            let with =
                |start: &Choice, entry| [&start[..set], &[entry], &start[set + 1..]].concat();
            starts
                .iter()
                .flat_map(|start| (0..sets[set].len()).map(|entry| with(start, entry)))
                .collect()
        })
    };
    let count = authors.iter().fold(1, |count, &set| usize::saturating_mul(count, sets[set].len()));
    let optional = if count <= limits::ALL_VARIANTS {
        vary(wanted[..1].to_vec(), &authors)
    } else {
        // What the variants that are not compiled would test stays unknown.
        relevant.extend((0..sets.len()).filter(|&set| !is_engine_set(&sets[set])));
        Vec::new()
    };
    let mut seen = BTreeSet::new();
    let mut distinct = |choices: Vec<Choice>| {
        let mut choices = vary(choices, &engine);
        choices.retain(|choice| {
            seen.insert(relevant.iter().map(|&set| choice[set]).collect::<Vec<_>>())
        });
        choices
    };
    let mut choices = distinct(wanted.to_vec());
    let needed = choices.len();
    choices.extend(distinct(optional));
    (choices, needed)
}

/// Unity only compiles the variants that are used, so real shaders have broken ones.
pub(super) fn leave_out(diagnostic: Diagnostic, keywords: &[String]) -> Diagnostic {
    if diagnostic.severity == Severity::Warning {
        return diagnostic;
    }
    let variant = if keywords.is_empty() { "no keyword".into() } else { keywords.join(" and ") };
    let message = format!("the variant with {variant} is left out: {}", diagnostic.message);
    Diagnostic { severity: Severity::Warning, message, ..diagnostic }
}
