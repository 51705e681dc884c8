//! Checks our own output with naga, so that a fault of ours shows here and not in the user's game.

use std::error::Error;

use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::Printed;
use crate::source::{Diagnostic, Span};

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
