//! Standard output for results, standard error for messages and progress.

use std::{
    env,
    fmt::Display,
    io::{self, ErrorKind, IsTerminal, Write},
};

use indicatif::{ProgressBar, ProgressStyle};
use miette::{GraphicalTheme, miette};

use crate::{Error, Message, convert::plan::in_parallel, source::report};

/// Prints a line of the result. A reader that has gone away, as `head` does, is no error.
pub(super) fn say(line: impl Display) -> miette::Result<()> {
    match io::stdout().write_all(format!("{line}\n").as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(miette!("cannot write to standard output: {error}"))
        }
        _ => Ok(()),
    }
}

/// Prints a line that is no part of the result.
pub(super) fn note(line: impl Display) {
    // With standard error gone, there is nowhere left to report that.
    _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Prints errors or warnings with their source lines.
pub(super) fn warn(messages: &[Message]) {
    messages.iter().for_each(|message| show(message));
}

/// Prints why a command failed.
pub(super) fn fail(report: &miette::Report) {
    match report.downcast_ref::<Error>() {
        Some(error) => warn(error.messages()),
        None => show(report.as_ref()),
    }
}

fn show(diagnostic: &dyn miette::Diagnostic) {
    let has_colour =
        io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let theme =
        if has_colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    note(report::render(diagnostic, theme));
}

/// Works through items in parallel, with a progress bar if there are several and someone to see it.
pub(super) fn with_progress<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    if items.len() < 2 {
        return in_parallel(items, work);
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} shaders");
    let bar = ProgressBar::new(items.len() as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let results = in_parallel(items, |item| {
        let result = work(item);
        bar.inc(1);
        result
    });
    bar.finish_and_clear();
    results
}

/// `1 shader`, `2 shaders`.
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
