//! The default command: convert, write, and say what was written.

use std::path::PathBuf;

use clap::ValueHint;
use miette::IntoDiagnostic;

use super::{
    Shared, TargetName,
    signals::Signals,
    terminal::{self, count},
};
use crate::{
    Error,
    output::{Change, Tree},
    source::shown,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// `.shader`, `.shadergraph` or `.mat` files, or folders of them
    #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// The folder to write to, made if absent
    #[arg(short, long, value_name = "DIR", default_value = ".", value_hint = ValueHint::DirPath)]
    output: PathBuf,
    /// The engine to write the Rust binding for
    #[arg(long, default_value = "wgpu", ignore_case = true)]
    target: TargetName,
    /// Replace files even if they were edited, or not written by this program
    #[arg(long)]
    force: bool,
}

/// Returns whether every input was converted and written.
pub(super) fn run(args: Args, shared: &Shared) -> miette::Result<bool> {
    let target = args.target.into();
    let converter = shared.converter().target(target);
    let plan = converter.plan(&args.paths);
    let tree = Tree::new(&args.output, args.force);
    let signals = Signals::catch().into_diagnostic()?;
    let results = terminal::with_progress(&plan.jobs, |job| {
        let conversion = converter.run(job)?;
        let files = conversion.files()?;
        let changes = signals.held_during(|| tree.add(&conversion.location, &files))?;
        Ok::<_, Error>((changes, conversion.warnings))
    });
    let shared_files = signals.held_during(|| tree.finish(target, plan.has_folder));

    let converted = results.iter().filter(|result| result.is_ok()).count();
    let inputs = results.len() + plan.refused.len();
    let results = (plan.refused.into_iter().map(|(_, error)| Err(error)))
        .chain(results)
        .chain(shared_files.into_iter().map(|changes| Ok((changes?, Vec::new()))));
    let mut lines = Vec::new();
    let mut succeeded = true;
    for result in results {
        match result {
            Ok((changes, warnings)) => {
                terminal::warn(&warnings);
                lines.extend(changes.iter().map(describe));
            }
            Err(error) => {
                terminal::warn(error.messages());
                succeeded = false;
            }
        }
    }
    if inputs > 1 {
        lines.push(format!("converted {converted} of {}", count(inputs, "input")));
    }
    if !lines.is_empty() {
        terminal::say(lines.join("\n"))?;
    }
    Ok(succeeded)
}

fn describe((change, path): &(Change, PathBuf)) -> String {
    let verb = match change {
        Change::Written => "wrote",
        Change::Unchanged => "unchanged",
        Change::Removed => "removed",
    };
    format!("{verb} {}", shown(path.strip_prefix(".").unwrap_or(path)))
}
