//! Findings that are known to fail a check by themselves.
//!
//! A check may tolerate some violations, so that a batch fails where none of its mutants would.

use crate::domain::finding::{Finding, Reading, Test};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

/// How many findings each test has about one mutant.
pub(super) type Tally = BTreeMap<Test, usize>;

#[derive(Default)]
pub(super) struct Proofs(Mutex<BTreeSet<(usize, Tally)>>);

impl Proofs {
    /// Learns from a lone mutant that failed the check. `own` are the fresh findings that name it.
    pub fn add(&self, reading: &Reading, fresh: &[&Finding], own: &[&Finding]) {
        let own = tally(own);
        // Where each test has a status of its own, one that names nobody doesn't spoil the others.
        let is_accounted =
            |finding: &&Finding| own.contains_key(&finding.test) || reading.failed.contains(&finding.test);
        if own.is_empty() || !fresh.iter().all(is_accounted) {
            return;
        }
        let mut proofs = self.0.lock().expect("not poisoned");
        // A batch may show a mutant under only one of these tests: a cycle's list of edges is cut short.
        // A test of another class may have run in a step whose failure is ignored.
        let suites: BTreeSet<_> = fresh.iter().map(|finding| &finding.test.suite).collect();
        let decide_alike = reading.each_test_decides && suites.len() == 1 && !suites.contains(&None);
        let deciding = own.iter().filter(|(test, _)| decide_alike && reading.failed.contains(test));
        proofs.extend(deciding.map(|(test, count)| (reading.check, Tally::from([(test.clone(), *count)]))));
        proofs.insert((reading.check, own));
    }

    /// Whether a lone mutant has failed the check with no more than `own`, through one of these findings' tests.
    pub fn cover(&self, check: usize, own: &[&Finding], through: &[&Finding]) -> bool {
        let own = tally(own);
        self.0.lock().expect("not poisoned").iter().any(|(proven_check, proof)| {
            *proven_check == check
                && proof.iter().all(|(test, count)| own.get(test).is_some_and(|own| own >= count))
                && through.iter().any(|finding| proof.contains_key(&finding.test))
        })
    }
}

pub(super) fn tally(findings: &[&Finding]) -> Tally {
    let mut tally = Tally::new();
    for finding in findings {
        *tally.entry(finding.test.clone()).or_default() += 1;
    }
    tally
}
