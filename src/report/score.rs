//! Everything in a report that follows from its mutants: the counts, the statuses, the standing.

use super::model::{MutantRecord, Report, RuleStatus, Summary};
use crate::domain::trial::TrialRecord;
use crate::domain::verdict::Verdict;
use std::collections::{BTreeSet, HashMap};

const NOTHING_CAUGHT: &str = "Nothing at all was caught, so the check may not be reading the copy. To find out, \
    rerun one hole with `--keep --mutant ID`, and run the check in the copy that is left; then make the same change \
    in your own tree and run it there. If only that one fails, look for an absolute path in the command or its configuration.";

impl MutantRecord {
    /// A hole that makes the run fail.
    pub fn is_new_hole(&self) -> bool {
        self.verdict.is_hole() && !self.pending && self.accepted.is_none()
    }

    /// It should have been measured and wasn't.
    pub fn is_unmeasured(&self) -> bool {
        let is_broken = self.file.is_some() && matches!(self.verdict, Verdict::Stale | Verdict::CompileFailed);
        !self.pending && (self.verdict == Verdict::Inconclusive || (is_broken && self.accepted.is_none()))
    }
}

impl Report {
    /// Works out all that follows from `mutants`, `trials`, the checks' tests and the rules' `untried`.
    pub fn recount(&mut self) {
        let counted: Vec<&MutantRecord> = self.mutants.iter().filter(|mutant| !mutant.pending).collect();
        let mut by_rule: HashMap<&str, Vec<&MutantRecord>> = HashMap::new();
        for mutant in &counted {
            by_rule.entry(&mutant.rule).or_default().push(mutant);
        }
        for rule in &mut self.rules {
            let own = by_rule.remove(rule.id.as_str()).unwrap_or_default();
            rule.caught = own.iter().filter(|mutant| mutant.verdict == Verdict::Caught).count();
            rule.holes = own.iter().filter(|mutant| mutant.verdict.is_hole()).count();
            rule.status = status(&own, rule.caught, rule.holes);
        }
        let count = |verdict| counted.iter().filter(|mutant| mutant.verdict == verdict).count();
        let (caught, missed, wrong_test) = (count(Verdict::Caught), count(Verdict::Missed), count(Verdict::WrongTest));
        let untried = self.rules.iter().map(|rule| rule.untried).sum();
        let scored: usize = caught + missed + wrong_test + untried;
        self.summary = Summary {
            caught,
            missed,
            wrong_test,
            compile_failed: count(Verdict::CompileFailed),
            stale: count(Verdict::Stale),
            inconclusive: count(Verdict::Inconclusive),
            untried,
            score: (scored > 0).then(|| caught as f64 / scored as f64),
            check_runs: self.trials.iter().map(TrialRecord::check_runs).sum(),
            accepted: counted.iter().filter(|mutant| mutant.verdict.is_hole() && mutant.accepted.is_some()).count(),
            pending: self.mutants.len() - counted.len(),
        };
        let failed: BTreeSet<&String> = self.mutants.iter().flat_map(|mutant| &mutant.failed_tests).collect();
        let tests: BTreeSet<&String> = self.checks.iter().flat_map(|check| &check.tests).collect();
        self.coverage.tests_never_failed = tests.difference(&failed).map(|test| (*test).clone()).collect();
        let saw_nothing = failed.is_empty() && missed > 0 && self.judges_whole_rules();
        self.coverage.doubt = saw_nothing.then(|| NOTHING_CAUGHT.to_owned());
    }

    pub fn has_new_hole(&self) -> bool {
        self.mutants.iter().any(MutantRecord::is_new_hole)
    }

    pub fn is_all_measured(&self) -> bool {
        self.complete && !self.mutants.iter().any(MutantRecord::is_unmeasured) && self.unproven_rules().next().is_none()
    }

    /// A run that took only some of a rule's mutants says nothing about whether it can be proven.
    pub fn unproven_rules(&self) -> impl Iterator<Item = &str> {
        let unproven =
            self.rules.iter().filter(|rule| rule.status == RuleStatus::Unproven && self.judges_whole_rules());
        unproven.map(|rule| rule.id.as_str())
    }

    pub(super) fn judges_whole_rules(&self) -> bool {
        self.partial
            .as_ref()
            .is_none_or(|partial| partial.mutants.is_empty() && !partial.holes && partial.shard.is_none())
    }
}

pub(super) fn status(mutants: &[&MutantRecord], caught: usize, holes: usize) -> RuleStatus {
    let plain = || mutants.iter().filter(|mutant| mutant.plain);
    match (caught, holes) {
        (0, 0) if plain().next().is_some() && plain().all(|mutant| mutant.compiler_enforced) => {
            RuleStatus::CompilerEnforced
        }
        (0, 0) => RuleStatus::Unproven,
        (_, 0) => RuleStatus::Enforced,
        (0, _) => RuleStatus::Open,
        _ if plain().any(|mutant| mutant.verdict.is_hole()) => RuleStatus::Open,
        _ => RuleStatus::Leaky,
    }
}
