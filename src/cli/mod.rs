//! One file for each command. The only place that prints or exits.

mod discover;
mod editing;
mod exit;
mod freeze;
mod init;
mod list;
mod location;
mod map;
mod output;
mod progress;
mod report;
mod review;
mod run;
mod show;
mod try_one;

use clap::{CommandFactory, Parser, Subcommand};
use exit::{Exit, Problem};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const OVERVIEW: &str = "\
Examples:
  archmutant init      draft archmutant.toml
  archmutant run       audit the rules, and write .archmutant/reports/index.html
  archmutant review    decide on the holes

Exit codes:
  0    all was measured, and every hole is accepted
  1    there is a hole that is not accepted
  2    bad usage or a bad input file
  3    not all was measured
  130  interrupted";

/// Mutation testing for architecture rules: breaks them in scratch copies, and reports what your checks catch.
#[derive(Parser)]
#[command(name = "archmutant", version, max_term_width = 100, after_help = OVERVIEW)]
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
    #[command(after_help = "Examples:\n  archmutant init\n  archmutant init services/shop")]
    Init(map::Arguments),
    /// Show which imports between folders the checks really forbid
    #[command(after_help = "Examples:\n  archmutant map\n  archmutant map --folders 'src/modules/*/*'")]
    Map(map::Arguments),
    /// Audit the project's rules
    #[command(after_help = "Examples:
  archmutant run
  archmutant run --rule domain-is-pure
  archmutant run --mutant 'domain-is-pure:*:plain' --keep
  archmutant run --holes
  archmutant run --base origin/main
  archmutant run --shard 1/4 --out shard-1")]
    Run(run::Arguments),
    /// List the mutants that a run would try
    #[command(after_help = "Examples:\n  archmutant list\n  archmutant list --rule domain-is-pure --full")]
    List(list::Arguments),
    /// Show one mutant's diff, last verdict and evidence
    #[command(after_help = "Examples:\n  archmutant show inlined-constant\n  archmutant show 'domain-is-pure:*:plain'")]
    Show(show::Arguments),
    /// Decide on new holes and pending mutants
    #[command(after_help = "Examples:
  archmutant review
  archmutant review --confirm constant-in-a-switch
  archmutant review --accept inlined-constant --reason 'Constants are reviewed by hand.'
  archmutant review --accept-all --reason 'Known when we started.'")]
    Review(review::Arguments),
    /// Store the uncommitted change as a mutant
    #[command(after_help = "Examples:
  archmutant freeze --rule domain-is-pure --id inlined-constant
  archmutant freeze --rule domain-is-pure --id from-review --patch change.patch
  archmutant freeze --mutant domain-is-pure:domain:infrastructure:plain --id my-variant")]
    Freeze(freeze::Arguments),
    /// Judge one candidate mutant, and answer in JSON
    #[command(after_help = "Examples:\n  archmutant try candidate.toml\n  archmutant try - < candidate.toml")]
    Try(try_one::Arguments),
    /// Ask a language model for ways around a rule, and store those that work as pending
    #[command(after_help = "Examples:
  archmutant discover --rule domain-is-pure --agent 'claude -p'
  archmutant discover --rule domain-is-pure --print-prompt")]
    Discover(discover::Arguments),
    /// Render reports again, merge shards, or compare with an older run
    #[command(after_help = "Examples:
  archmutant report shard-*/report.json --out merged
  archmutant report --compare last-week.json")]
    Report(report::Arguments),
    /// Print the JSON Schema of a kind of file, for editors
    #[command(after_help = "Examples:\n  archmutant schema config > .archmutant/config.schema.json")]
    Schema(editing::Schema),
    /// Print a shell's completion script
    #[command(after_help = "Examples:
  archmutant completions bash > ~/.local/share/bash-completion/completions/archmutant
  archmutant completions fish > ~/.config/fish/completions/archmutant.fish")]
    Completions(editing::Completions),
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
        Command::Review(arguments) => review::review(folder, &arguments),
        Command::Freeze(arguments) => freeze::freeze(folder, &arguments),
        Command::Try(arguments) => try_one::try_one(folder, &arguments),
        Command::Discover(arguments) => discover::discover(folder, &arguments),
        Command::Report(arguments) => report::report(folder, &arguments),
        Command::Schema(arguments) => editing::schema(&arguments),
        Command::Completions(arguments) => editing::completions(Arguments::command(), &arguments),
    }
}
