//! The last run's holes, as they stand after whatever has been decided or edited since.

use crate::domain::mutant::{Generated, Mutant};
use crate::domain::verdict::Verdict;
use crate::plan::Project;
use crate::project::accepted::Accepted;
use crate::report::holes::{self, HoleGroup, Standing};
use crate::report::model::{MutantRecord, Report};

pub struct Agenda<'a> {
    project: &'a Project,
    /// Without the mutants that have gone or changed.
    pub report: Report,
}

pub enum Item<'a> {
    Holes(HoleGroup<'a>),
    /// It is pending, and not known to be a hole.
    Pending(&'a Mutant, Option<Verdict>),
    /// It no longer applies or compiles, for this reason.
    Broken(&'a Mutant, &'a str),
    /// Entries of `accepted.toml`, each with whether what it names is caught, as opposed to gone.
    Unneeded(Vec<(&'a Accepted, bool)>),
}

impl<'a> Agenda<'a> {
    pub fn new(project: &'a Project, last: Option<Report>) -> Self {
        let mut report = last.unwrap_or_default();
        report.mutants.retain_mut(|record| {
            if record.file.is_some() {
                let mut stored = project.stored.iter().filter(|now| now.id == record.id && now.stale.is_none());
                let Some(now) = stored.find(|now| now.rule == record.rule && now.change.diff() == record.diff) else {
                    return false;
                };
                (record.pending, record.file) = (now.pending, now.file.clone());
            }
            let mutant = outline(record);
            record.accepted =
                project.accepted.iter().find(|entry| entry.covers(&mutant)).map(|entry| entry.reason.clone());
            project.rule(&record.rule).is_ok()
        });
        Self { project, report }
    }

    pub fn items(&self) -> Vec<Item<'_>> {
        let groups = holes::groups(&self.report).into_iter();
        let mut items = Vec::from_iter(groups.filter(|group| group.standing != Standing::Accepted).map(Item::Holes));
        for mutant in &self.project.stored {
            let record = self.record(&mutant.id);
            let unbuilt =
                record.filter(|record| record.verdict == Verdict::CompileFailed).map(|_| "it does not compile");
            let is_listed = record.is_some_and(|record| record.verdict.is_hole() && record.accepted.is_none());
            match mutant.stale.as_deref().or(unbuilt) {
                Some(_) if self.project.accepted.iter().any(|entry| entry.covers(mutant)) => {}
                Some(why) => items.push(Item::Broken(mutant, why)),
                None if mutant.pending && !is_listed => {
                    items.push(Item::Pending(mutant, record.map(|record| record.verdict)))
                }
                None => {}
            }
        }
        items.extend(Some(self.unneeded()).filter(|entries| !entries.is_empty()).map(Item::Unneeded));
        items
    }

    pub fn unneeded(&self) -> Vec<(&'a Accepted, bool)> {
        let is_caught = |id: &str| self.record(id).is_some_and(|record| record.verdict == Verdict::Caught);
        let unneeded = |entry: &'a Accepted| {
            let listed = self.report.unneeded_accepted.iter().find(|listed| listed.selector == entry.selector())?;
            // A mutant may have been stored or edited since the run.
            let mut covered = self.project.stored.iter().filter(|mutant| entry.covers(mutant));
            covered.all(|mutant| is_caught(&mutant.id)).then_some((entry, listed.caught))
        };
        self.project.accepted.iter().filter_map(unneeded).collect()
    }

    fn record(&self, id: &str) -> Option<&MutantRecord> {
        self.report.mutants.iter().find(|record| record.id == id)
    }
}

/// As much of a mutant as a decision needs.
pub fn outline(record: &MutantRecord) -> Mutant {
    let text = |field: &Option<String>| field.clone().unwrap_or_default();
    let generated = record.file.is_none().then(|| Generated {
        form: text(&record.form),
        family: text(&record.family),
        from: text(&record.from),
        to: text(&record.to),
        plain: record.plain,
        ..Generated::default()
    });
    Mutant {
        id: record.id.clone(),
        rule: record.rule.clone(),
        pending: record.pending,
        file: record.file.clone(),
        generated,
        ..Mutant::default()
    }
}
