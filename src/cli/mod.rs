//! One file for each command. The only place that prints or exits.

mod exit;
mod init;
mod list;
mod location;
mod map;
mod output;
mod progress;
mod run;
mod show;

use clap::{Parser, Subcommand};
use exit::{Exit, Problem};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Mutation testing for architecture rules: breaks them in scratch copies, and reports what your checks catch.
#[derive(Parser)]
#[command(name = "archmutant", version, max_term_width = 100)]
struct Arguments {
    /// Work on the project in this folder
    #[arg(short = 'C', global = true, value_name = "DIR")]
    folder: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Detect the checker and draft archmutant.toml
    Init(map::Arguments),
    /// Show which imports between folders the checks really forbid
    #[command(after_help = "Examples:\n  archmutant map\n  archmutant map --folders 'src/modules/*/*'")]
    Map(map::Arguments),
    /// Audit the project's rules
    Run(run::Arguments),
    /// List the mutants that a run would try
    List(list::Arguments),
    /// Show one mutant's diff, last verdict and evidence
    Show(show::Arguments),
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let exit = dispatch(arguments.folder.as_deref(), arguments.command).unwrap_or_else(|problem| problem.report());
    ExitCode::from(exit as u8)
}

fn dispatch(folder: Option<&Path>, command: Command) -> Result<Exit, Problem> {
    match command {
        Command::Init(arguments) => init::init(folder, &arguments),
        Command::Map(arguments) => map::map(folder, &arguments),
        Command::Run(arguments) => run::run(folder, &arguments),
        Command::List(arguments) => list::list(folder, &arguments),
        Command::Show(arguments) => show::show(folder, &arguments),
    }
}
