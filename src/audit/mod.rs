//! Plans trials and judges them. Pure, over a trait that runs one trial.

mod ahead;
mod alone;
mod baseline;
mod batch;
pub mod campaign;
mod controls;
mod judge;
mod proofs;
#[cfg(test)]
mod properties;
mod rests;
#[cfg(test)]
mod simulation;

use crate::domain::finding::Test;
use crate::domain::mutant::Mutant;
use crate::domain::rule::Rule;
use crate::domain::trial::{Halt, Outcome, Purpose, Trial};
use crate::domain::verdict::Judgement;
use ahead::Ahead;
use baseline::Baseline;
use controls::Controls;
use proofs::Proofs;
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex, OnceLock};

/// Below 256, so that an exit code that counts one finding for each mutant can't wrap.
pub const MAX_BATCH: usize = 250;

pub trait Runner: Sync {
    /// A baseline that doesn't pass is an `Err`.
    fn run(&self, trial: &Trial) -> Result<Outcome, Halt>;
}

/// Hears of progress, from several threads.
pub trait Observer: Sync {
    /// More work is known, with a guess at the trials that it takes.
    fn planned(&self, _mutants: usize, _trials: usize) {}
    fn trial_started(&self, _trial: &Trial) {}
    fn trial_finished(&self) {}
    fn judged(&self, _mutant: &Mutant, _judgement: &Judgement) {}
}

impl Observer for () {}

/// What the audit needs to know about a check.
#[derive(Clone, Copy, Debug)]
pub struct CheckTraits {
    /// Its findings can be told apart, so that mutants may share a trial.
    pub batch: bool,
    /// Controls may share one. Any check allows that, since they nearly always pass together.
    pub batch_controls: bool,
    pub has_compile: bool,
    /// A trial can skip `compile` for mutants that were built ahead.
    pub reuses_compile: bool,
}

#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub runner: &'a dyn Runner,
    pub observer: &'a dyn Observer,
    pub rules: &'a [Rule],
    pub checks: &'a [CheckTraits],
    pub jobs: usize,
}

pub struct Audit<'a> {
    setting: Setting<'a>,
    rules: HashMap<&'a str, &'a Rule>,
    threads: rayon::ThreadPool,
    baseline: Baseline,
    /// How `compile` ends without any mutant, where the baseline didn't need it.
    clean_compile: OnceLock<Result<Outcome, Halt>>,
    ahead: Mutex<Ahead>,
    controls: Controls,
    proofs: Proofs,
    /// Rules whose findings don't name the mutant.
    solitary: Mutex<HashSet<String>>,
    judgements: Mutex<HashMap<String, Judgement>>,
}

type Mutants = Vec<Arc<Mutant>>;

impl<'a> Audit<'a> {
    /// Runs the baseline.
    pub fn start(setting: Setting<'a>) -> Result<Self, Halt> {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(setting.jobs).build();
        Ok(Self {
            baseline: Baseline::run(setting)?,
            threads: threads.map_err(|error| Halt::failed(error.to_string()))?,
            rules: setting.rules.iter().map(|rule| (rule.id.as_str(), rule)).collect(),
            clean_compile: OnceLock::new(),
            ahead: Mutex::default(),
            controls: Controls::default(),
            proofs: Proofs::default(),
            solitary: Mutex::default(),
            judgements: Mutex::default(),
            setting,
        })
    }

    /// Judges the mutants. After an `Err`, the judgements made so far stand.
    pub fn settle(&self, mutants: &[Arc<Mutant>]) -> Result<(), Halt> {
        self.expect(mutants);
        let mut groups: BTreeMap<_, Mutants> = BTreeMap::new();
        let mut work: Vec<Mutants> = Vec::new();
        for mutant in mutants {
            match self.batch_key(mutant) {
                Some(key) => groups.entry((key, &self.rule(mutant).checks)).or_default().push(mutant.clone()),
                None => work.push(vec![mutant.clone()]),
            }
        }
        let solo_controls =
            mutants.iter().filter(|mutant| mutant.control.is_some() && !self.shares_control(mutant)).count();
        work.splice(0..0, groups.values().flat_map(|group| even_chunks(group, MAX_BATCH)));
        let batches = work.iter().filter(|batch| batch.len() > 1).count();
        self.setting.observer.planned(mutants.len(), work.len() + batches + solo_controls);
        let judge = || {
            self.build_ahead()?;
            let rests = work.into_par_iter().with_max_len(1).map(|batch| self.first_pass(batch));
            self.settle_rests(rests.collect::<Result<_, _>>()?)
        };
        let (prefetched, judged) = self.threads.join(|| self.prefetch_controls(), judge);
        judged.and(prefetched)
    }

    /// Lets these mutants share their controls' trials and their build. It may be called ahead of `settle`.
    pub fn expect(&self, mutants: &[Arc<Mutant>]) {
        self.plan_controls(mutants);
        self.plan_ahead(mutants);
    }

    pub fn judgement(&self, id: &str) -> Option<Judgement> {
        self.judgements.lock().expect("not poisoned").get(id).cloned()
    }

    /// The tests of a check, where it lists them.
    pub fn tests(&self, check: usize) -> Vec<Test> {
        self.baseline.tests(check).cloned().collect()
    }

    fn rule(&self, mutant: &Mutant) -> &'a Rule {
        self.rules[mutant.rule.as_str()]
    }

    fn batch_key<'m>(&self, mutant: &'m Mutant) -> Option<&'m str> {
        let checks_allow = self.rule(mutant).checks.iter().all(|check| self.setting.checks[*check].batch);
        mutant.batch.as_deref().filter(|_| checks_allow && mutant.stale.is_none())
    }

    /// The mutants must have the same checks.
    fn try_mutants(&self, mutants: &[Arc<Mutant>], compile_first: bool) -> Result<Outcome, Halt> {
        let changes = mutants.iter().map(|mutant| (mutant.id.as_str(), &mutant.change)).collect();
        self.setting.run(&Trial {
            purpose: Purpose::Mutants,
            changes,
            checks: &self.rule(&mutants[0]).checks,
            compile_first,
        })
    }

    fn record(&self, mutant: &Mutant, judgement: Judgement) {
        self.setting.observer.judged(mutant, &judgement);
        self.judgements.lock().expect("not poisoned").insert(mutant.id.clone(), judgement);
    }
}

impl Setting<'_> {
    fn run(&self, trial: &Trial) -> Result<Outcome, Halt> {
        self.observer.trial_started(trial);
        self.runner.run(trial).inspect(|_| self.observer.trial_finished())
    }
}

fn even_chunks(mutants: &[Arc<Mutant>], most: usize) -> Vec<Mutants> {
    let count = mutants.len().div_ceil(most).max(1);
    mutants.chunks(mutants.len().div_ceil(count).max(1)).map(<[_]>::to_vec).collect()
}

/// Two parts, neither empty: the suspects and the others, or else halves.
fn divide(mut mutants: Mutants, is_suspect: impl Fn(&Mutant) -> bool) -> [Mutants; 2] {
    let suspects = mutants.iter().filter(|mutant| is_suspect(mutant)).count();
    mutants.sort_by_key(|mutant| !is_suspect(mutant));
    let others = mutants.split_off(if (1..mutants.len()).contains(&suspects) { suspects } else { mutants.len() / 2 });
    [mutants, others]
}
