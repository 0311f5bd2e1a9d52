//! `archmutant review`: a person's decisions on holes, by flag or in a dialogue.

mod dialogue;

use super::exit::{Exit, Problem};
use super::location::Location;
use super::output;
use crate::domain::mutant::Mutant;
use crate::domain::text::wildcard;
use crate::plan::Project;
use crate::plan::selection::Selection;
use crate::project::toml_file::InputError;
use crate::report::page::PLAIN;
use crate::review::agenda::{self, Agenda, Item};
use crate::review::decisions::Decisions;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("action").multiple(true), group = clap::ArgGroup::new("explained").multiple(true))]
pub struct Arguments {
    /// This pending mutant is a true violation: score it, and let it fail the run
    #[arg(long, value_name = "ID", group = "action")]
    confirm: Vec<String>,
    /// This mutant is no violation, and is not to be proposed again
    #[arg(long, value_name = "ID", groups = ["action", "explained"])]
    reject: Vec<String>,
    /// Live with this hole
    #[arg(long, value_name = "ID", groups = ["action", "explained"], requires = "reason")]
    accept: Vec<String>,
    /// Live with all the new holes of the last run, to start using archmutant
    #[arg(long, groups = ["action", "explained"], requires = "reason")]
    accept_all: bool,
    /// Why it is accepted or rejected
    #[arg(long, value_name = "TEXT", requires = "explained")]
    reason: Option<String>,
    /// Stop running this stored mutant
    #[arg(long, value_name = "ID", group = "action")]
    retire: Vec<String>,
    /// Remove the accepted entries that match nothing, or whose holes are caught now
    #[arg(long, group = "action")]
    prune: bool,
    /// The folder of the last report [default: .archmutant/reports]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn review(folder: Option<&Path>, arguments: &Arguments) -> Result<Exit, Problem> {
    let location = Location::new(folder, None, arguments.out.as_deref())?;
    let project = Project::load(&location.project)?;
    let mut last = location.last_report()?;
    if let Some(report) = last.as_mut().filter(|report| report.base.is_some()) {
        // That run judged another revision's entries.
        report.unneeded_accepted.clear();
    }
    let is_whole = last.as_ref().is_some_and(|last| last.complete && last.partial.is_none() && last.base.is_none());
    if (arguments.prune && !is_whole) || (arguments.accept_all && !last.as_ref().is_some_and(|last| last.complete)) {
        let help = format!("first `{} run{}`", location.reach().command, location.reach().out_option);
        return Err(InputError::new("this needs the report of a complete run").help(help).into());
    }
    let agenda = Agenda::new(&project, last);
    let mut decisions = Decisions { project: &location.project, done: Vec::new() };
    let Arguments { confirm, reject, accept, retire, .. } = arguments;
    if !arguments.accept_all && !arguments.prune && [confirm, reject, accept, retire].iter().all(|ids| ids.is_empty()) {
        dialogue::hold(&project, &agenda, &mut decisions, &location)?;
        return Ok(Exit::Clean);
    }
    let decided = by_flags(&Finder { project: &project, agenda: &agenda }, arguments, &mut decisions);
    if decided.is_ok() && decisions.done.is_empty() {
        decisions.done.push("There was nothing to change.".to_owned());
    }
    print_done(&mut decisions)?;
    decided.map(|()| Exit::Clean)
}

/// Every id is checked before any file is touched.
fn by_flags(finder: &Finder, arguments: &Arguments, decisions: &mut Decisions) -> Result<(), Problem> {
    let Finder { project, agenda } = finder;
    let reason = arguments.reason.as_deref();
    if reason.is_some_and(|reason| reason.trim().is_empty()) {
        return Err(InputError::new("the reason is empty").help("say why the team lives with it").into());
    }
    let [confirm, reject, accept, retire] =
        [&arguments.confirm, &arguments.reject, &arguments.accept, &arguments.retire];
    let (confirmed, retired) = (finder.all(confirm)?, finder.all(retire)?);
    let (mut rejected, mut accepted) = (finder.all(reject)?, finder.all(accept)?);
    if let Some(generated) = confirmed.iter().chain(&retired).find(|mutant| mutant.file.is_none()) {
        let help = "a new form is pending until `catalog` in archmutant.toml is raised; `families` switches forms off";
        return Err(InputError::new(format!("`{}` is generated, not stored", generated.id)).help(help).into());
    }
    let count =
        |id: &String| [&confirmed, &accepted, &rejected, &retired].map(|all| all.iter().any(|one| one.id == *id));
    if let Some(torn) =
        rejected.iter().chain(&retired).find(|mutant| count(&mutant.id).iter().filter(|is| **is).count() > 1)
    {
        return Err(InputError::new(format!("`{}` is given two decisions", torn.id)).into());
    }
    if arguments.accept_all {
        let new = agenda
            .report
            .mutants
            .iter()
            .filter(|record| record.is_new_hole() && !count(&record.id)[1..].contains(&true));
        let new = Vec::from_iter(new.map(agenda::outline));
        accepted.extend(new);
    }
    let is_accepted = |mutant: &Mutant| project.accepted.iter().any(|entry| entry.covers(mutant));
    accepted.retain(|mutant| !is_accepted(mutant));
    rejected.retain(|mutant| mutant.file.is_some() || !is_accepted(mutant));
    let has_many = arguments.accept_all || accept.iter().chain(reject).any(|id| id.contains('*'));
    let report = has_many.then_some(&agenda.report);

    if arguments.prune {
        decisions.prune(&Vec::from_iter(agenda.unneeded().into_iter().map(|(entry, _)| entry)))?;
    }
    confirmed.iter().try_for_each(|mutant| decisions.confirm(mutant))?;
    decisions.accept(&accepted, reason.unwrap_or_default(), report)?;
    decisions.reject(&rejected, reason, report)?;
    Ok(retired.iter().try_for_each(|mutant| decisions.retire(mutant))?)
}

struct Finder<'a> {
    project: &'a Project,
    agenda: &'a Agenda<'a>,
}

impl Finder<'_> {
    fn all(&self, ids: &[String]) -> Result<Vec<Mutant>, InputError> {
        let found = ids.iter().map(|id| self.find(id)).collect::<Result<Vec<_>, _>>()?;
        let distinct: BTreeMap<_, _> = found.into_iter().flatten().map(|mutant| (mutant.id.clone(), mutant)).collect();
        Ok(distinct.into_values().collect())
    }

    /// A wildcard picks only among what waits for a decision, so never what is caught.
    fn find(&self, id: &str) -> Result<Vec<Mutant>, InputError> {
        let pattern = wildcard(id);
        let mut waiting: Vec<Mutant> = self.agenda.items().iter().flat_map(mutants).collect();
        waiting.retain(|mutant| pattern.is_match(&mutant.id));
        if !waiting.is_empty() {
            return Ok(waiting);
        }
        if id.contains('*') {
            return Err(InputError::new(format!("`{id}` matches nothing that waits for a decision"))
                .help("`archmutant review` shows what does"));
        }
        let catalog = self.project.catalog()?;
        let selected =
            Selection { mutants: vec![id.to_owned()], ..Selection::default() }.apply(self.project, &catalog)?;
        Ok(selected.campaign.mutants.iter().map(|mutant| Mutant::clone(mutant)).collect())
    }
}

fn mutants(item: &Item) -> Vec<Mutant> {
    match item {
        Item::Holes(group) => group.mutants.iter().map(|record| agenda::outline(record)).collect(),
        Item::Pending(mutant, _) | Item::Broken(mutant, _) => vec![Mutant::clone(mutant)],
        Item::Unneeded(_) => Vec::new(),
    }
}

fn print_done(decisions: &mut Decisions) -> std::io::Result<()> {
    let mut page = output::page();
    decisions.done.drain(..).for_each(|line| page.line(&[(PLAIN, &line)]));
    output::to_stdout(&page)
}
