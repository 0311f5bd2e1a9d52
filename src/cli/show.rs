//! `archmutant show`: one mutant's diff, last verdict and evidence.

use super::exit::{Exit, Problem};
use super::location::Location;
use super::output;
use crate::domain::mutant::Mutant;
use crate::domain::path;
use crate::domain::text::shell_word;
use crate::plan::Project;
use crate::plan::selection::Selection;
use crate::report::model::MutantRecord;
use crate::report::page::{BOLD, DIM, PLAIN, Page, YELLOW};
use crate::report::terminal::{Reach, verdict_style};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The mutant, with * as a wildcard
    id: String,
    /// The folder of the last report [default: .archmutant/reports]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn show(folder: Option<&Path>, arguments: &Arguments) -> Result<Exit, Problem> {
    let location = Location::new(folder, None, arguments.out.as_deref())?;
    let project = Project::load(&location.project)?;
    let catalog = project.catalog()?;
    let selected =
        Selection { mutants: vec![arguments.id.clone()], ..Selection::default() }.apply(&project, &catalog)?;
    let judged = location.last_report()?.map(|report| report.mutants).unwrap_or_default();
    let mut page = output::page();
    for mutant in &selected.campaign.mutants {
        let intent = selected.rules.iter().find(|rule| rule.id == mutant.rule).map_or("", |rule| &rule.intent);
        describe(mutant, intent, &mut page);
        last_verdict(mutant, judged.iter().find(|record| record.id == mutant.id), &location.reach(), &mut page);
    }
    output::to_stdout(&page)?;
    Ok(Exit::Clean)
}

fn describe(mutant: &Mutant, intent: &str, page: &mut Page) {
    page.gap();
    page.line(&[(BOLD, &mutant.id), (YELLOW, if mutant.pending { " (pending)" } else { "" })]);
    page.paragraph("", PLAIN, &mutant.description);
    page.paragraph("rule: ", PLAIN, &format!("{}: {intent}", mutant.rule));
    mutant.file.iter().for_each(|file| page.paragraph("file: ", PLAIN, file));
    mutant.stale.iter().for_each(|why| page.paragraph("stale: ", YELLOW, why));
    page.gap();
    page.diff("", &mutant.change.diff());
    page.gap();
}

fn last_verdict(mutant: &Mutant, record: Option<&MutantRecord>, reach: &Reach, page: &mut Page) {
    let rerun = format!("{} run --mutant {}{}", reach.command, shell_word(&mutant.id), reach.out_option);
    let Some(record) = record else {
        return page.line(&[(DIM, "The last run has no verdict for it: "), (PLAIN, &rerun)]);
    };
    let by = if record.caught_by.is_empty() { String::new() } else { format!(" by {}", record.caught_by.join(", ")) };
    let changed = if record.diff == mutant.change.diff() { "" } else { " (the mutant has changed since)" };
    page.line(&[
        (DIM, "last verdict: "),
        (verdict_style(record.verdict).bold(), record.verdict.name()),
        (PLAIN, &by),
        (YELLOW, changed),
    ]);
    record.reason.iter().for_each(|reason| page.paragraph("reason: ", PLAIN, reason));
    if let Some(cause) = &record.cause {
        page.paragraph("why: ", PLAIN, &cause.why);
        page.paragraph("fix: ", PLAIN, cause.fix.as_deref().unwrap_or("None is known."));
    }
    record.accepted.iter().for_each(|reason| page.paragraph("accepted: ", PLAIN, reason));
    for evidence in &record.evidence {
        page.line(&[(DIM, &format!("{}:{}", path::join(reach.folder, &evidence.log), evidence.line))]);
        page.line(&[(DIM, "  | "), (PLAIN, &evidence.quote)]);
    }
    page.line(&[(DIM, "rerun: "), (PLAIN, &rerun)]);
}
