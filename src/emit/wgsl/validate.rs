//! Checks our own output with naga, so that a fault of ours shows here and not in the user's game.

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

/// Less WGSL than this is checked before a new thread is sure to have started.
const BYTES_WORTH_A_THREAD: usize = 48_000;

/// Gives the first module's error. This is a third of a conversion, so a second thread helps with a
/// large one, unless other shaders are keeping the cores busy.
pub(crate) fn validate_all(host: &dyn Host, modules: &[Printed]) -> Result<(), Diagnostic> {
    let next = AtomicUsize::new(0);
    let first_error = || loop {
        let index = next.fetch_add(1, Ordering::Relaxed);
        if let Err(error) = host.validate(modules.get(index)?) {
            return Some((index, error));
        }
    };
    let errors = thread::scope(|scope| {
        let bytes: usize = modules.iter().skip(1).map(|module| module.text.len()).sum();
        let is_worthwhile = bytes > BYTES_WORTH_A_THREAD && rayon::current_thread_index().is_none();
        let helper = thread::Builder::new().stack_size(limits::STACK_BYTES);
        let helper = is_worthwhile.then(|| helper.spawn_scoped(scope, first_error).ok()).flatten();
        let own = first_error();
        [own, helper.and_then(|it| it.join().unwrap_or_else(|it| panic::resume_unwind(it)))]
    });
    errors.into_iter().flatten().min_by_key(|(index, _)| *index).map_or(Ok(()), |it| Err(it.1))
}

pub(crate) fn validate(printed: &Printed) -> Result<(), Diagnostic> {
    let module = naga::front::wgsl::parse_str(&printed.text).map_err(|error| {
        report(printed, error.message(), error.labels().next().map(|label| label.0))
    })?;
    let result = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
    result.map(drop).map_err(|error| {
        let causes =
            std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
        let message = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
        report(printed, &message, error.spans().last().map(|label| label.0))
    })
}

fn report(printed: &Printed, message: &str, place: Option<naga::Span>) -> Diagnostic {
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
