//! Which keyword combinations of a pass are compiled.

use std::collections::BTreeSet;

use super::{plan::Plan, program};
use crate::{
    interface::{choose_keywords, is_engine_set},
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
    pub modules: Vec<(Vec<String>, Module)>,
}

/// `wanted` holds the keywords of each material that must work. Errors are left in the session.
pub(super) fn compile(
    session: &mut Session,
    plan: &Plan,
    context: Context,
    wanted: &[Vec<String>],
) -> Variants {
    let all_sets = &plan.keywords.sets;
    // Only a compilation shows which sets the code tests, so they are added until none is new.
    let mut relevant = BTreeSet::new();
    let mut done: Vec<(Vec<&str>, program::Outcome)> = Vec::new();
    loop {
        let sets: Vec<&Vec<String>> = relevant.iter().map(|&index| &all_sets[index]).collect();
        let (combinations, needed, is_complete) = combinations(&sets, wanted);
        let in_full =
            |chosen: &[&str]| choose_keywords(all_sets, |keyword| chosen.contains(&keyword));
        let mut found = relevant.clone();
        for (index, combination) in combinations.iter().enumerate() {
            let keywords = in_full(combination);
            if done.iter().any(|(known, _)| *known == keywords) {
                continue;
            }
            let outcome = program::compile(session, plan, context, &keywords);
            found.extend(&outcome.consulted);
            let is_fatal = outcome.module.is_none() && index < needed;
            done.push((keywords, outcome));
            if is_fatal || found != relevant {
                break;
            }
        }
        if !is_complete {
            // What a variant that is not compiled would test is unknown.
            found.extend((0..all_sets.len()).filter(|&index| !is_engine_set(&all_sets[index])));
        }
        if found != relevant {
            relevant = found;
            continue;
        }

        let keyword_sets: Vec<Vec<String>> = sets.into_iter().cloned().collect();
        let mut modules = Vec::new();
        for (index, combination) in combinations.iter().enumerate() {
            let keywords = in_full(combination);
            let Some(position) = done.iter().position(|(known, _)| *known == keywords) else {
                continue;
            };
            let program::Outcome { module, diagnostics, .. } = done.swap_remove(position).1;
            for diagnostic in diagnostics {
                session.report(if index < needed {
                    diagnostic
                } else {
                    leave_out(diagnostic, combination)
                });
            }
            let chosen = choose_keywords(&keyword_sets, |keyword| combination.contains(&keyword));
            modules.extend(
                module.map(|module| (chosen.into_iter().map(String::from).collect(), module)),
            );
        }
        return Variants { keyword_sets, modules };
    }
}

/// The combinations to compile, how many at their start must succeed, and whether they are all.
fn combinations<'s>(
    sets: &[&'s Vec<String>],
    wanted: &[Vec<String>],
) -> (Vec<Vec<&'s str>>, usize, bool) {
    let (engine, authors): (Vec<&Vec<String>>, Vec<_>) =
        sets.iter().partition(|set| is_engine_set(set));
    let choose = |enabled: &[String]| {
        let chosen = authors
            .iter()
            .map(|set| set.iter().find(|keyword| enabled.contains(keyword)).unwrap_or(&set[0]));
        chosen.map(String::as_str).collect::<Vec<&'s str>>()
    };
    let mut materials = Vec::new();
    let add = |materials: &mut Vec<Vec<&'s str>>, chosen| {
        materials.extend((!materials.contains(&chosen)).then_some(chosen))
    };
    wanted.iter().for_each(|enabled| add(&mut materials, choose(enabled)));
    let needed = materials.len();
    let is_complete = authors.iter().fold(1, |count, set| usize::saturating_mul(count, set.len()))
        <= limits::ALL_VARIANTS;
    if is_complete {
        product(vec![Vec::new()], &authors)
            .into_iter()
            .for_each(|chosen| add(&mut materials, chosen));
    }
    let each: usize = engine.iter().map(|set| set.len()).product();
    let mut all = product(materials, &engine);
    all.iter_mut().for_each(|combination| combination.retain(|keyword| !keyword.is_empty()));
    (all, needed * each, is_complete)
}

fn product<'s>(starts: Vec<Vec<&'s str>>, sets: &[&'s Vec<String>]) -> Vec<Vec<&'s str>> {
    sets.iter().fold(starts, |starts, set| {
        let extended = starts
            .iter()
            .flat_map(|start| set.iter().map(|keyword| [&start[..], &[keyword.as_str()]].concat()));
        extended.collect()
    })
}

/// Unity only compiles the variants that are used, so real shaders have broken ones.
fn leave_out(diagnostic: Diagnostic, keywords: &[&str]) -> Diagnostic {
    if diagnostic.severity == Severity::Warning {
        return diagnostic;
    }
    let variant = if keywords.is_empty() { "no keyword".into() } else { keywords.join(" and ") };
    let message = format!("the variant with {variant} is left out: {}", diagnostic.message);
    Diagnostic { severity: Severity::Warning, message, ..diagnostic }
}
