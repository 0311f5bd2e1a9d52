//! Many mutants in one trial. Whatever such a trial doesn't prove is tried again in a smaller one.

use super::judge::Testimony;
use super::proofs::tally;
use super::{Audit, Mutants, divide};
use crate::domain::finding::{Finding, Format, Reading, Test};
use crate::domain::mutant::Mutant;
use crate::domain::trial::{Halt, Outcome};
use rayon::prelude::*;
use std::sync::Arc;

/// A check that has only bare lines is batched only where the user vouches for it.
pub(super) fn is_trusted(finding: &Finding) -> bool {
    finding.format != Format::Message
}

/// The position of the one mutant that a finding names.
pub(super) fn owner(mutants: &[Arc<Mutant>], finding: &Finding) -> Option<usize> {
    let mut named = mutants.iter().enumerate().filter(|(_, mutant)| mutant.is_named_by(finding));
    named.next().filter(|_| is_trusted(finding) && named.next().is_none()).map(|(position, _)| position)
}

/// One check's fresh findings, shared out.
struct Shares<'r> {
    reading: &'r Reading,
    /// By the mutant's position.
    owned: Vec<Vec<&'r Finding>>,
    unowned: Vec<&'r Finding>,
}

impl Shares<'_> {
    fn is_silent(&self) -> bool {
        self.unowned.is_empty() && self.owned.iter().all(Vec::is_empty)
    }
}

impl Audit<'_> {
    pub(super) fn together(&self, mut mutants: Mutants) -> Result<(), Halt> {
        while !mutants.is_empty() {
            mutants = self.first_pass(mutants)?;
        }
        Ok(())
    }

    /// Judges them all, but for those that a failing trial said nothing about, which it returns.
    pub(super) fn first_pass(&self, mutants: Mutants) -> Result<Mutants, Halt> {
        let (solitary, mutants): (Mutants, Mutants) = {
            let rules = self.solitary.lock().expect("not poisoned");
            mutants.into_iter().partition(|mutant| rules.contains(&mutant.rule))
        };
        if !solitary.is_empty() || mutants.len() < 2 {
            let (alone, shared) =
                if mutants.len() < 2 { ([solitary, mutants].concat(), Vec::new()) } else { (solitary, mutants) };
            return self.apart(alone, shared, false);
        }
        match self.try_mutants(&mutants, false)? {
            Outcome::Unbuilt { output, .. } if mutants.iter().any(|mutant| mutant.is_mentioned_in(&output)) => {
                // Two files can clash that each compile alone.
                let (named, rest) = mutants.into_iter().partition(|mutant| mutant.is_mentioned_in(&output));
                self.apart(named, rest, true)
            }
            Outcome::Checked { readings, read_by_build }
                if readings.iter().all(|reading| reading.problem.is_none()) =>
            {
                let shares: Vec<Shares> = readings.iter().map(|reading| self.share_out(&mutants, reading)).collect();
                self.judge_shared(mutants, &shares, read_by_build)
            }
            _ => self.split(mutants, |_| false),
        }
    }

    /// Judges them if the checks have nothing at all to say, which holds for each alone as well.
    pub(super) fn judge_if_silent(&self, mutants: Mutants) -> Result<(), Halt> {
        let Outcome::Checked { readings, read_by_build } = self.try_mutants(&mutants, false)? else { return Ok(()) };
        let shares: Vec<Shares> = readings.iter().map(|reading| self.share_out(&mutants, reading)).collect();
        let is_complete =
            |reading| mutants.iter().all(|mutant| self.baseline.absent(self.rule(mutant), reading).is_none());
        let is_clean = |share: &Shares| share.reading.passed && share.reading.problem.is_none() && share.is_silent();
        if shares.iter().all(is_clean) && readings.iter().all(is_complete) {
            self.judge_shared(mutants, &shares, read_by_build)?;
        }
        Ok(())
    }

    fn judge_shared(&self, mutants: Mutants, shares: &[Shares], read_by_build: bool) -> Result<Mutants, Halt> {
        // Passing despite findings, it may tolerate them, or have wrapped its exit code.
        if shares.iter().any(|share| share.reading.passed && !share.is_silent()) {
            return self.split(mutants, |_| false);
        }
        let all_pass = shares.iter().all(|share| share.reading.passed);
        let (mut decided, mut rest) = (Vec::new(), Mutants::new());
        for (position, mutant) in mutants.iter().enumerate() {
            let mut testimonies = Vec::new();
            for share in shares {
                testimonies.push(self.testimony(mutant, share.reading, share.owned[position].clone())?);
            }
            let is_caught = testimonies.iter().any(|testimony| !testimony.catches.is_empty());
            match is_caught
                || shares.iter().zip(&testimonies).all(|(share, said)| self.is_all_said(mutant, share, said))
            {
                true => decided.push((mutant, testimonies)),
                false => rest.push(mutant.clone()),
            }
        }
        let unowned = || shares.iter().flat_map(|share| &share.unowned);
        let in_a_message =
            |mutant: &Arc<Mutant>| unowned().any(|finding| !is_trusted(finding) && mutant.is_named_by(finding));
        let (mut alone, rest): (Mutants, Mutants) = rest.into_iter().partition(in_a_message);
        if rest.len() == mutants.len() {
            return self.split(rest, |mutant| unowned().any(|finding| mutant.is_named_by(finding)));
        }

        // The mutant with the fewest findings proves the most.
        let tallies = |testimonies: &[Testimony]| testimonies.iter().map(|said| tally(&said.fresh)).collect::<Vec<_>>();
        decided.sort_by_key(|(_, testimonies)| testimonies.iter().map(|said| said.fresh.len()).sum::<usize>());
        let mut tried = Vec::new();
        let mut concluded = Vec::new();
        for (mutant, testimonies) in &decided {
            if all_pass || self.is_proven(testimonies) {
                concluded.push((mutant, testimonies));
            } else if tried.contains(&tallies(testimonies)) {
                alone.push(Arc::clone(mutant));
            } else {
                tried.push(tallies(testimonies));
                self.alone(mutant, false)?;
            }
        }
        concluded.par_iter().try_for_each(|(mutant, testimonies)| self.conclude(mutant, testimonies, read_by_build))?;
        self.apart(alone, Vec::new(), false).and(Ok(rest))
    }

    /// Whether the check would have said just this about the mutant alone, and caught nothing.
    fn is_all_said(&self, mutant: &Mutant, share: &Shares, said: &Testimony) -> bool {
        let (rule, reading) = (self.rule(mutant), share.reading);
        let is_own = |test: &Test| said.fresh.iter().any(|finding| finding.test == *test);
        // Findings that the control shares are weighed against the tests that pass, which others may fail here.
        let is_weighed = said.fresh.iter().any(|finding| rule.means(&finding.test));
        let others_fail = || reading.findings.iter().any(|finding| rule.means(&finding.test) && !is_own(&finding.test));
        let nothing_cut = reading.counted
            && !share.unowned.iter().any(|finding| rule.means(&finding.test))
            && !(is_weighed && others_fail());
        let own_tests_passed = || {
            !reading.ran.is_empty()
                && reading.failed.iter().all(|test| !rule.means(test) || (rule.tests.is_empty() && is_own(test)))
        };
        self.baseline.absent(rule, reading).is_none()
            && (reading.passed || (!said.fresh.is_empty() && (nothing_cut || own_tests_passed())))
    }

    fn is_proven(&self, testimonies: &[Testimony]) -> bool {
        let fails_alone =
            |said: &Testimony, through: &[&Finding]| self.proofs.cover(said.reading.check, &said.fresh, through);
        let fails_each = |said: &Testimony| said.fresh.iter().all(|finding| fails_alone(said, &[finding]));
        match testimonies.iter().all(|said| said.catches.is_empty()) {
            true => testimonies.iter().all(|said| said.reading.passed || (!said.fresh.is_empty() && fails_each(said))),
            false => testimonies.iter().any(|said| fails_alone(said, &said.catches)),
        }
    }

    fn share_out<'r>(&self, mutants: &[Arc<Mutant>], reading: &'r Reading) -> Shares<'r> {
        let mut shares = Shares { reading, owned: vec![Vec::new(); mutants.len()], unowned: Vec::new() };
        for finding in self.baseline.fresh(reading) {
            match owner(mutants, finding) {
                Some(position) => shares.owned[position].push(finding),
                None => shares.unowned.push(finding),
            }
        }
        shares
    }

    fn apart(&self, alone: Mutants, shared: Mutants, compile_first: bool) -> Result<Mutants, Halt> {
        let (each, rest) = rayon::join(
            || alone.par_iter().with_max_len(1).try_for_each(|mutant| self.alone(mutant, compile_first)),
            || if shared.is_empty() { Ok(shared) } else { self.first_pass(shared) },
        );
        each.and(rest)
    }

    fn split(&self, mutants: Mutants, is_suspect: impl Fn(&Mutant) -> bool) -> Result<Mutants, Halt> {
        divide(mutants, is_suspect).into_par_iter().try_for_each(|part| self.together(part)).map(|()| Vec::new())
    }
}
