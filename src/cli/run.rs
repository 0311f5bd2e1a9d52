//! `archmutant run`: the audit.

use super::exit::{Exit, Problem};
use super::location::Location;
use super::output;
use super::progress::Progress;
use crate::domain::coverage::Shard;
use crate::plan::execution::Manner;
use crate::plan::selection::Selection;
use crate::plan::{Project, guard};
use crate::project::toml_file::InputError;
use crate::report::folder::Job;
use crate::report::model::Report;
use crate::report::{self, history, record, terminal};
use crate::scratch::interrupt;
use clap::builder::RangedU64ValueParser;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub const JOB: Job = Job { name: "run", logs: "logs", files: report::FILES };

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder
    #[arg(value_name = "DIR")]
    project: Option<PathBuf>,
    #[command(flatten)]
    choice: Choice,
    /// Rerun only the last run's holes
    #[arg(long)]
    holes: bool,
    /// Judge today's code and checks with the rules, mutants and accepted holes of this revision
    #[arg(long, value_name = "REV", conflicts_with = "holes")]
    base: Option<String>,
    #[command(flatten)]
    work: Work,
    /// Run one mutant in each trial. Slower, with the same verdicts
    #[arg(long)]
    no_batch: bool,
    /// Run everything N times; a verdict that varies is inconclusive
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = RangedU64ValueParser::<usize>::new().range(1..=1000))]
    repeat: usize,
    /// Leave the scratch copies on disk, each with its last mutant
    #[arg(long)]
    keep: bool,
}

/// The options that choose mutants.
#[derive(clap::Args)]
pub struct Choice {
    /// Only this rule; may be repeated
    #[arg(long, value_name = "ID")]
    rule: Vec<String>,
    /// Only this mutant, with * as a wildcard; may be repeated
    #[arg(long, value_name = "ID")]
    mutant: Vec<String>,
    /// Try every form on every caught pair, not on one pair of each rule
    #[arg(long)]
    full: bool,
    /// Only part K of N, for a CI matrix
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

/// The options of every command that runs trials.
#[derive(clap::Args)]
pub struct Work {
    /// The folder for reports and logs [default: .archmutant/reports]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// How many trials run at once [default: the cores, up to 4]
    #[arg(long, short, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=256))]
    jobs: Option<usize>,
}

impl Choice {
    pub fn selection(&self) -> Selection {
        Selection {
            rules: self.rule.clone(),
            mutants: self.mutant.clone(),
            holes: None,
            full: self.full,
            shard: self.shard,
        }
    }
}

impl Work {
    pub fn manner(&self) -> Manner {
        let usual = Manner::default();
        Manner { jobs: self.jobs.unwrap_or(usual.jobs), ..usual }
    }
}

pub fn run(folder: Option<&Path>, arguments: &Arguments) -> Result<Exit, Problem> {
    let location = Location::new(folder, arguments.project.as_deref(), arguments.work.out.as_deref())?;
    let (project, guard) = match &arguments.base {
        Some(revision) => guard::load(&location.project, revision).map(|(project, guard)| (project, Some(guard)))?,
        None => (Project::load(&location.project)?, None),
    };
    let catalog = project.catalog()?;
    let holes = arguments.holes.then(|| last_holes(&location)).transpose()?;
    let selection = Selection { holes, ..arguments.choice.selection() };
    let selected = selection.apply(&project, &catalog)?;
    if arguments.holes && selected.campaign.mutants.is_empty() && selection.shard.is_none() {
        output::remark("The last run left no holes to rerun.");
        return Ok(Exit::Clean);
    }

    interrupt::listen()?;
    let out = location.open_out(JOB)?;
    let manner = Manner {
        batch: !arguments.no_batch,
        repeat: arguments.repeat,
        keep: arguments.keep,
        ..arguments.work.manner()
    };
    let tree = Some(record::tree(&project));
    let execution = project.execute(&selected.rules, &selected.campaign, manner, &out, &Progress::start());
    let base = guard.map(|guard| guard.base);
    let mut report = Report { tree, base, ..record::build(&project, &selection, &selected, &execution) };
    history::append(&mut report, &out)?;
    report::write(&report, &out)?;
    for copy in &execution.kept {
        output::remark(&format!("Kept the copy {}", copy.display()));
    }
    present(&report, &location)
}

/// Prints a report, and gives the exit code that it calls for.
pub fn present(report: &Report, location: &Location) -> Result<Exit, Problem> {
    if let Some(failure) = &report.failure {
        let mut page = output::page();
        terminal::failure(failure, location.reach().folder, &mut page);
        output::to_stderr(&page);
    }
    let mut page = output::page();
    terminal::render(report, &location.reach(), &mut page);
    output::to_stdout(&page)?;
    Ok(Exit::of(report))
}

fn last_holes(location: &Location) -> Result<BTreeSet<String>, InputError> {
    let report = location.last_report()?.filter(|report| report.complete);
    let missing =
        || InputError::new("there is no complete run whose holes could be rerun").help("run without `--holes` first");
    // A rerun that gave no answer has not closed its hole.
    let report = report.ok_or_else(missing)?;
    let was_rerun = report.partial.is_some_and(|partial| partial.holes);
    let open = report
        .mutants
        .into_iter()
        .filter(|mutant| mutant.verdict.is_hole() || (was_rerun && !mutant.verdict.is_scored()));
    Ok(open.map(|mutant| mutant.id).collect())
}
