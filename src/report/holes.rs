//! Groups a report's holes by what a person would do about them, the most urgent first.

use super::model::{Cause, CauseKind, MutantRecord, Report};
use std::collections::BTreeMap;

/// Holes with one explanation. A stored mutant is a group of its own.
pub struct HoleGroup<'r> {
    pub standing: Standing,
    pub cause: Option<&'r Cause>,
    pub mutants: Vec<&'r MutantRecord>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    New,
    Pending,
    Accepted,
}

impl<'r> HoleGroup<'r> {
    pub fn first(&self) -> &'r MutantRecord {
        self.mutants[0]
    }

    pub fn fix(&self) -> Option<&'r str> {
        self.cause?.fix.as_deref()
    }

    /// For an open pair, what the check did say tells more than the general cause.
    pub fn why(&self) -> Option<&'r str> {
        let said =
            self.first().reason.as_deref().filter(|_| self.cause.is_none_or(|cause| cause.kind == CauseKind::Open));
        said.or(self.cause.map(|cause| cause.why.as_str()))
    }

    /// The distinct values of one field, in order.
    pub fn distinct(&self, field: impl Fn(&'r MutantRecord) -> Option<&'r String>) -> Vec<&'r str> {
        let mut seen = std::collections::HashSet::new();
        self.mutants
            .iter()
            .filter_map(|mutant| field(mutant))
            .map(String::as_str)
            .filter(|value| seen.insert(*value))
            .collect()
    }
}

pub fn groups(report: &Report) -> Vec<HoleGroup<'_>> {
    let mut groups: BTreeMap<_, HoleGroup> = BTreeMap::new();
    for mutant in report.mutants.iter().filter(|mutant| mutant.verdict.is_hole()) {
        let standing = match mutant {
            MutantRecord { accepted: Some(_), .. } => Standing::Accepted,
            MutantRecord { pending: true, .. } => Standing::Pending,
            _ => Standing::New,
        };
        let cause = mutant.cause.as_ref();
        let (urgency, subject) = match cause.map(|cause| cause.kind) {
            Some(CauseKind::Open) => (0, Some(&mutant.rule)),
            Some(CauseKind::Config) => (1, Some(&mutant.rule)),
            None => (2, Some(&mutant.id)),
            Some(_) => (3, mutant.family.as_ref()),
        };
        let group = HoleGroup { standing, cause, mutants: Vec::new() };
        // Blind spots that one fix closes stand together, before those that have none.
        let fix = cause.filter(|_| urgency == 3).map(|cause| (cause.fix.is_none(), &cause.fix));
        groups.entry((standing, urgency, fix, subject, cause)).or_insert(group).mutants.push(mutant);
    }
    let mut groups = Vec::from_iter(groups.into_values());
    // The first is the example, and one line of a cycle shows little of its family.
    let is_cycle = |mutant: &&MutantRecord| mutant.form.as_ref().is_some_and(|form| form.contains("cycle"));
    groups.iter_mut().for_each(|group| group.mutants.sort_by_key(is_cycle));
    groups
}
