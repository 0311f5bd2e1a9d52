//! Runs the harmless twins, together for as long as that gives each of them a clear answer.

use super::baseline::Key;
use super::batch::owner;
use super::{Audit, Mutants, divide, even_chunks};
use crate::catalog::lang;
use crate::domain::change::Change;
use crate::domain::finding::{Finding, Format, Reading};
use crate::domain::mutant::Mutant;
use crate::domain::trial::{Halt, Outcome, Purpose, Trial};
use crate::domain::verdict::Judgement;
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex, OnceLock};

/// Controls use nothing outside their own place, so those of different places can share a trial.
const MAX_GROUP: usize = 1_000;

#[derive(Default)]
pub(super) struct Controls {
    groups: Mutex<HashMap<String, Arc<Group>>>,
    /// Groups that are sure to be needed, and so may run before they are.
    due: Mutex<Vec<Arc<Group>>>,
}

struct Group {
    members: Mutants,
    trial: OnceLock<Result<Tried, Halt>>,
    parts: OnceLock<[Arc<Group>; 2]>,
}

struct Tried {
    outcome: Outcome,
    /// For each check, its fresh findings, each with the one member that it names.
    findings: HashMap<usize, Vec<(Finding, Option<String>)>>,
}

impl Group {
    fn new(members: Mutants) -> Arc<Self> {
        Arc::new(Self { members, trial: OnceLock::new(), parts: OnceLock::new() })
    }

    /// The smaller group that holds the mutant.
    fn narrowed(&self, tried: &Tried, mutant: &Mutant) -> Arc<Self> {
        if matches!(&tried.outcome, Outcome::Unbuilt { output, .. } if mutant.is_mentioned_in(output)) {
            return Self::new(self.members.iter().filter(|member| member.id == mutant.id).cloned().collect());
        }
        let is_named = |member: &Mutant, also_incidentally: bool| match &tried.outcome {
            Outcome::Unbuilt { output, .. } => member.is_mentioned_in(output),
            _ => {
                let mut findings = tried.findings.values().flatten().map(|(finding, _)| finding);
                findings.any(|finding| (also_incidentally || !finding.test.incidental) && member.is_named_by(finding))
            }
        };
        let parts = self.parts.get_or_init(|| {
            let some_are_spared = !self.members.iter().all(|member| is_named(member, true));
            divide(self.members.clone(), |member| is_named(member, some_are_spared)).map(Self::new)
        });
        parts[usize::from(!parts[0].members.iter().any(|member| member.id == mutant.id))].clone()
    }
}

impl Audit<'_> {
    pub(super) fn plan_controls(&self, mutants: &[Arc<Mutant>]) {
        let mut groups = self.controls.groups.lock().expect("not poisoned");
        let mut taken = HashSet::new();
        let mut sharing: BTreeMap<_, Mutants> = BTreeMap::new();
        for mutant in mutants.iter().filter(|mutant| mutant.control.is_some() && !groups.contains_key(&mutant.id)) {
            let mut added = mutant.control.iter().flat_map(Change::added_paths);
            let can_share = self.shares_control(mutant) && added.all(|path| taken.insert(path));
            let alone = (!can_share).then_some(&mutant.id);
            sharing
                .entry((alone, mutant.generated.is_some(), &self.rule(mutant).checks))
                .or_default()
                .push(mutant.clone());
        }
        for group in sharing.values().flat_map(|members| even_chunks(members, MAX_GROUP)).map(Group::new) {
            groups.extend(group.members.iter().map(|member| (member.id.clone(), group.clone())));
            if group.members.len() > 1 && group.members[0].generated.is_some() {
                self.setting.observer.planned(0, 1);
                self.controls.due.lock().expect("not poisoned").push(group);
            }
        }
    }

    /// A stored mutant's control is only empty files, but an empty settings file may still switch a check off.
    pub(super) fn shares_control(&self, mutant: &Mutant) -> bool {
        let is_source = |path| lang::of_file(path).is_some();
        let is_harmless =
            mutant.batch.is_some() || (mutant.generated.is_none() && mutant.change.added_paths().all(is_source));
        is_harmless && self.rule(mutant).checks.iter().all(|check| self.setting.checks[*check].batch_controls)
    }

    pub(super) fn prefetch_controls(&self) -> Result<(), Halt> {
        let due = std::mem::take(&mut *self.controls.due.lock().expect("not poisoned"));
        due.par_iter().try_for_each(|group| self.tried(group).map(drop))
    }

    pub(super) fn control_builds(&self, mutant: &Mutant) -> Result<bool, Halt> {
        let answer = |tried: &Tried, is_alone: bool| match tried.outcome {
            Outcome::Checked { .. } => Some(true),
            _ => is_alone.then_some(false),
        };
        Ok(self.consult(mutant, answer)?.unwrap_or(false))
    }

    /// The findings that the mutant's control doesn't have, or else why that can't be told.
    pub(super) fn without_controls<'r>(
        &self,
        mutant: &Mutant,
        own: &Reading,
        findings: Vec<&'r Finding>,
    ) -> Result<Result<Vec<&'r Finding>, Box<Judgement>>, Halt> {
        if findings.is_empty() {
            return Ok(Ok(findings));
        }
        let answer = |tried: &Tried, is_alone: bool| {
            let (reason, evidence) = match &tried.outcome {
                Outcome::Unbuilt { .. } => return is_alone.then(|| Ok(findings.clone())),
                Outcome::Broken { reason, evidence } => (reason, evidence.clone()),
                Outcome::Checked { readings, .. } => {
                    let reading = readings.iter().find(|reading| reading.check == own.check)?;
                    // A test that only warns of one file has failed on so many, and may have stopped the others.
                    let is_tolerated =
                        |finding: &Finding| own.warnings.iter().any(|warning| warning.test == finding.test);
                    if !is_alone && reading.findings.iter().any(is_tolerated) {
                        return None;
                    }
                    let Some(problem) = &reading.problem else {
                        return subtract(mutant, &findings, reading, &tried.findings[&own.check], is_alone).map(Ok);
                    };
                    (problem, Some(reading.evidence.clone()))
                }
            };
            is_alone
                .then(|| Err(Judgement::inconclusive(format!("its control gave no answer: {reason}"), evidence).into()))
        };
        Ok(self.consult(mutant, answer)?.unwrap_or(Ok(findings)))
    }

    /// Narrows the mutant's group until `answer` has one. `None` if it has no control.
    fn consult<T>(&self, mutant: &Mutant, answer: impl Fn(&Tried, bool) -> Option<T>) -> Result<Option<T>, Halt> {
        let mut next = self.controls.groups.lock().expect("not poisoned").get(&mutant.id).cloned();
        while let Some(group) = next {
            let (tried, is_alone) = (self.tried(&group)?, group.members.len() == 1);
            if let Some(answer) = answer(tried, is_alone) {
                return Ok(Some(answer));
            }
            next = (!is_alone).then(|| group.narrowed(tried, mutant));
            if let Some(smaller) = &next {
                self.controls.groups.lock().expect("not poisoned").insert(mutant.id.clone(), smaller.clone());
            }
        }
        Ok(None)
    }

    fn tried<'g>(&self, group: &'g Group) -> Result<&'g Tried, Halt> {
        let run = || {
            let changes =
                group.members.iter().filter_map(|member| Some((member.id.as_str(), member.control.as_ref()?)));
            let checks = &self.rule(&group.members[0]).checks;
            let trial = Trial { purpose: Purpose::Controls, changes: changes.collect(), checks, compile_first: false };
            let outcome = self.setting.run(&trial)?;
            let mut findings = HashMap::new();
            if let Outcome::Checked { readings, .. } = &outcome {
                let owned = |finding: &Finding| {
                    (finding.clone(), owner(&group.members, finding).map(|at| group.members[at].id.clone()))
                };
                findings.extend(
                    readings
                        .iter()
                        .map(|reading| (reading.check, self.baseline.fresh(reading).into_iter().map(owned).collect())),
                );
            }
            Ok(Tried { outcome, findings })
        };
        group.trial.get_or_init(run).as_ref().map_err(Halt::clone)
    }
}

/// `None` where the control shared its trial, and might have said more or less in one of its own.
fn subtract<'r>(
    mutant: &Mutant,
    findings: &[&'r Finding],
    control: &Reading,
    said: &[(Finding, Option<String>)],
    is_alone: bool,
) -> Option<Vec<&'r Finding>> {
    let is_own = |owner: &Option<String>| is_alone || owner.as_ref() == Some(&mutant.id);
    let mut unused: Vec<&Finding> =
        said.iter().filter(|(_, owner)| is_own(owner)).map(|(finding, _)| finding).collect();
    unused.sort_by_key(|finding| finding.names.len());
    // A check that stops early counts only as far as it got, so its total speaks for the files that it names.
    let is_counted = control.counted && ((control.passed && said.is_empty()) || !unused.is_empty());
    let mut kept = Vec::new();
    for finding in findings {
        // The control has more files than the mutant, so a finding that lists them all names more.
        let is_same = |twin: &&Finding| match finding.format {
            Format::Line if control.passed => Key::of(twin) == Key::of(finding),
            _ => twin.test == finding.test && twin.names.is_superset(&finding.names),
        };
        if let Some(position) = unused.iter().position(is_same) {
            unused.remove(position);
            continue;
        }
        let mut same_test = said.iter().filter(|(twin, _)| twin.test == finding.test);
        let is_clear = match is_counted || (control.passed && finding.format == Format::Line) {
            true => same_test.all(|(_, owner)| owner.is_some()),
            false => {
                same_test.next().is_none() && (said.is_empty() && control.passed || control.has_passed(&finding.test))
            }
        };
        if !is_alone && !is_clear {
            return None;
        }
        kept.push(*finding);
    }
    Some(kept)
}
