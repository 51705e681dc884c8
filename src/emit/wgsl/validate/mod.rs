//! Checks our own output with naga, so that a fault of ours shows here and not in the user's game.

mod merge;
mod outline;

use std::{
    error::Error,
    panic,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::{Host, Printed};
use crate::{
    limits,
    source::{Diagnostic, Span},
};

/// How much WGSL is checked as one module. naga holds all of it in memory, many times over.
const BATCH_BYTES: usize = 200_000;

/// Gives the first module's error. A second thread helps with a large shader, unless other shaders
/// are keeping the cores busy.
pub(crate) fn validate(host: &dyn Host, modules: &[Printed]) -> Result<(), Diagnostic> {
    let bytes: usize = modules.iter().map(|module| module.text.len()).sum();
    let per_batch = modules.len().div_ceil(bytes.div_ceil(BATCH_BYTES).max(1)).max(1);
    let batches: Vec<_> = (modules.chunk_by(|a, b| a.has_directive == b.has_directive))
        .flat_map(|alike| alike.chunks(per_batch))
        .collect();
    let next = AtomicUsize::new(0);
    let first_error = || loop {
        let index = next.fetch_add(1, Ordering::Relaxed);
        if let Err(error) = validate_batch(host, batches.get(index)?) {
            return Some((index, error));
        }
    };
    let errors = thread::scope(|scope| {
        let is_worthwhile = bytes > BATCH_BYTES && rayon::current_thread_index().is_none();
        let helper = thread::Builder::new().stack_size(limits::STACK_BYTES);
        let helper = is_worthwhile.then(|| helper.spawn_scoped(scope, first_error).ok()).flatten();
        let own = first_error();
        [own, helper.and_then(|it| it.join().unwrap_or_else(|it| panic::resume_unwind(it)))]
    });
    errors.into_iter().flatten().min_by_key(|(index, _)| *index).map_or(Ok(()), |it| Err(it.1))
}

/// Passes and variants repeat most of each other's text, so they are checked together first.
fn validate_batch(host: &dyn Host, modules: &[Printed]) -> Result<(), Diagnostic> {
    let texts: Vec<_> = modules.iter().map(|module| host.plain_wgsl(&module.text)).collect();
    if texts.len() > 1 && merge::merge(&texts).is_some_and(|merged| check(&merged).is_ok()) {
        return Ok(());
    }
    (modules.iter().zip(&texts))
        .try_for_each(|(module, text)| check(text).map_err(|fault| report(module, &fault)))
}

struct Fault {
    message: String,
    place: Option<naga::Span>,
}

fn check(text: &str) -> Result<(), Fault> {
    let module = naga::front::wgsl::parse_str(text).map_err(|error| Fault {
        message: error.message().to_owned(),
        place: error.labels().next().map(|label| label.0),
    })?;
    let result = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
    result.map(drop).map_err(|error| {
        let causes =
            std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
        Fault {
            message: causes.map(ToString::to_string).collect::<Vec<_>>().join(": "),
            place: error.spans().last().map(|label| label.0),
        }
    })
}

fn report(printed: &Printed, Fault { message, place }: &Fault) -> Diagnostic {
    let mut error =
        Diagnostic::error(format!("the WGSL written for this shader is invalid: {message}"));
    let mut help = "this is a bug in shaderlab2wgsl; please report it with the shader".to_owned();
    if let Some(range) = place.and_then(naga::Span::to_range) {
        let function = printed.functions.iter().find(|(text, _)| text.contains(&range.start));
        if let Some(&(_, span)) =
            function.filter(|(_, span)| ![Span::default(), Span::NOWHERE].contains(span))
        {
            error = error.label(span, "in this function");
        }
        let start = printed.text[..range.start].rfind('\n').map_or(0, |end| end + 1);
        help += &format!(
            "\nthe WGSL is: {}",
            printed.text[start..].lines().next().unwrap_or_default().trim()
        );
    }
    error.help(help)
}

#[cfg(test)]
mod tests {
    use super::{check, merge::merge};
    use crate::Converter;

    fn are_valid_together(modules: &[impl AsRef<str>]) -> bool {
        merge(modules).is_some_and(|merged| check(&merged).is_ok())
    }

    fn burning_edges() -> Vec<String> {
        Converter::new().convert("samples/BurningEdges.shader").unwrap().compiled.modules
    }

    #[test]
    fn passes_are_valid_together_with_what_they_share_written_once() {
        let modules = burning_edges();
        assert_eq!(modules.len(), 3);
        assert!(are_valid_together(&modules));
        let merged = merge(&modules).unwrap();
        assert_eq!(merged.matches("fn surf").count(), 1);
        assert_eq!(merged.matches("fn UnityObjectToClipPos").count(), 1);
        assert_eq!(merged.matches("fn fs_main").count(), 3);
    }

    #[test]
    fn a_valid_module_does_not_cover_for_another() {
        let valid = "struct S { a: f32 }
            @group(0) @binding(0) var<uniform> u: S;
            @group(0) @binding(1) var<uniform> v: vec4f;
            fn slope() -> f32 { return dpdx(u.a); }
            @fragment fn main() -> @location(0) vec4f { return v * slope(); }";
        let faults = [
            ("a: f32", "b: f32"),
            ("@binding(1)", "@binding(0)"),
            ("struct S { a: f32 }", ""),
            ("struct S { a: f32 }", "struct S { a: f32 } struct S { a: f32 }"),
            ("@fragment fn main() -> @location(0)", "@vertex fn main() -> @builtin(position)"),
            ("dpdx(u.a)", "slope()"),
            ("slope(); }", "slope();"),
            ("slope", "filter"),
        ];
        assert!(are_valid_together(&[valid, &valid.replace("a: f32", "a: f32, b: f32")]));
        for (right, wrong) in faults {
            let faulty = valid.replace(right, wrong);
            assert!(check(&faulty).is_err(), "{faulty}");
            assert!(!are_valid_together(&[valid, &faulty]), "{faulty}");
            assert!(!are_valid_together(&[&faulty, valid]), "{faulty}");
        }
    }

    #[test]
    fn no_random_slip_passes_together_that_fails_alone() {
        let modules = burning_edges();
        let mut random = fastrand::Rng::with_seed(7);
        let mut caught = 0;
        for _ in 0..300 {
            let mut damaged = modules.clone();
            let target = random.usize(..modules.len());
            let separator = random.choice(["\n\n", "\n", " ", "."]).unwrap();
            let mut pieces: Vec<_> = modules[target].split(separator).collect();
            let others = random.choice(&modules).unwrap().split(separator).collect::<Vec<_>>();
            let replaced = random.usize(..pieces.len());
            pieces[replaced] = if random.bool() { "" } else { random.choice(others).unwrap() };
            damaged[target] = pieces.join(separator);
            if check(&damaged[target]).is_err() {
                assert!(!are_valid_together(&damaged), "{}", damaged[target]);
                caught += 1;
            }
        }
        assert!(caught > 150, "{caught}");
    }
}
