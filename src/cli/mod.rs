//! The command line.

mod allocator;
mod check;
mod convert;
mod gallery;
#[cfg(feature = "preview")]
mod preview;
mod render;
mod scene;
mod signals;
mod terminal;

use std::{path::PathBuf, process::ExitCode};

use clap::{
    CommandFactory, Parser, Subcommand, ValueEnum, ValueHint,
    builder::{PathBufValueParser, TypedValueParser},
};

pub use self::allocator::Allocator;
use crate::{Converter, Target, interface::ColorSpace};

const EXAMPLES: &str = "\
Examples:
  shaderlab2wgsl Dissolving.shader                        WGSL, JSON and Rust, in this folder
  shaderlab2wgsl Assets -o src/shaders                    a whole project, as one module tree
  shaderlab2wgsl Fire.mat --target bevy -o src/effects    a material and its shader, for Bevy
  shaderlab2wgsl check Assets                             what ports, what does not, and why
  shaderlab2wgsl render Dissolving.shader -o out.png      a picture of it

Exit status: 0 on success, 1 if an input was refused or an output kept, 2 on wrong usage.";

/// Ports Unity shaders, Shader Graphs and materials to WGSL and typed Rust materials
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, arg_required_else_help = true)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    convert: convert::Args,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Report what ports, what does not and why, without writing anything
    Check(check::Args),
    /// Draw a picture or an animation of a shader, with no window
    Render(render::Args),
    /// Open a window with an orbit camera and controls, which reloads on save
    #[cfg(feature = "preview")]
    Preview(preview::Args),
    /// Print the completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

// The options of every command. A doc comment here would replace the program's description.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Project options")]
struct Shared {
    /// Enable a shader keyword; repeat it, or give a comma list, for a combination
    #[arg(long = "keyword", value_name = "KEYWORD", value_delimiter = ',', global = true)]
    keywords: Vec<String>,
    /// Look for includes in this folder too; its files replace the built-in ones
    #[arg(short = 'I', long = "include", value_name = "DIR", global = true)]
    #[arg(value_parser = existing_folder(), value_hint = ValueHint::DirPath)]
    include_dirs: Vec<PathBuf>,
    /// The Unity project's colour space [default: the project's setting, else linear]
    #[arg(long, value_name = "SPACE", ignore_case = true, global = true)]
    color_space: Option<ColorSpaceName>,
    /// The Unity project [default: the nearest folder above the input with Assets or ProjectSettings]
    #[arg(long, value_name = "DIR", global = true)]
    #[arg(value_parser = existing_folder(), value_hint = ValueHint::DirPath)]
    project: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum ColorSpaceName {
    Linear,
    Gamma,
}

#[derive(Clone, Copy, ValueEnum)]
enum TargetName {
    Wgpu,
    Bevy,
}

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let Cli { command, convert, shared } = Cli::parse();
    let succeeded = match command {
        None => convert::run(convert, &shared),
        Some(Command::Check(args)) => check::run(args, &shared),
        Some(Command::Render(args)) => render::run(args, &shared).map(|()| true),
        #[cfg(feature = "preview")]
        Some(Command::Preview(args)) => preview::run(args, &shared).map(|()| true),
        Some(Command::Completions { shell }) => completions(shell).map(|()| true),
    };
    match succeeded {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(report) => {
            terminal::fail(&report);
            ExitCode::FAILURE
        }
    }
}

fn completions(shell: clap_complete::Shell) -> miette::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    terminal::say(String::from_utf8_lossy(&script).trim_end())
}

fn existing_folder() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new()
        .try_map(|path| if path.is_dir() { Ok(path) } else { Err("no such folder") })
}

impl Shared {
    /// A new converter, which remembers nothing of the disk.
    fn converter(&self) -> Converter {
        let mut converter = self.include_dirs.iter().fold(Converter::new(), Converter::include_dir);
        if !self.keywords.is_empty() {
            converter = converter.keywords(&self.keywords);
        }
        if let Some(project) = &self.project {
            converter = converter.project(project);
        }
        match self.color_space {
            Some(ColorSpaceName::Linear) => converter.color_space(ColorSpace::Linear),
            Some(ColorSpaceName::Gamma) => converter.color_space(ColorSpace::Gamma),
            None => converter,
        }
    }
}

impl From<TargetName> for Target {
    fn from(name: TargetName) -> Self {
        match name {
            TargetName::Wgpu => Self::Wgpu,
            TargetName::Bevy => Self::Bevy,
        }
    }
}
