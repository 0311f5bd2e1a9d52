//! Runs a campaign against the project's real checks.

use super::Project;
use crate::audit::campaign::{Campaign, Results};
use crate::audit::{CheckTraits, Observer, Setting};
use crate::checker::check::Check;
use crate::domain::rule::Rule;
use crate::domain::trial::{Halt, TrialRecord};
use crate::lab::{Lab, LogStore};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

#[derive(Clone, Copy, Debug)]
pub struct Manner {
    pub jobs: usize,
    pub batch: bool,
    pub repeat: usize,
    /// Leave the scratch copies on disk.
    pub keep: bool,
}

impl Default for Manner {
    /// Checkers are often parallel themselves, and hungry for memory, so more workers gain little.
    fn default() -> Self {
        let jobs = std::thread::available_parallelism().map_or(1, |cores| cores.get().min(4));
        Self { jobs, batch: true, repeat: 1, keep: false }
    }
}

pub struct Execution {
    pub results: Results,
    pub trials: Vec<TrialRecord>,
    /// By check.
    pub versions: Vec<Option<String>>,
    pub kept: Vec<PathBuf>,
    pub started: SystemTime,
    pub duration: Duration,
}

impl Project {
    pub fn check_traits(&self, manner: Manner) -> Vec<CheckTraits> {
        let traits = |check: &Check| CheckTraits {
            batch: check.profile.batch && manner.batch,
            batch_controls: manner.batch,
            has_compile: check.compile.is_some(),
            reuses_compile: check.reuses_compile,
        };
        self.checks.iter().map(traits).collect()
    }

    pub fn execute(
        &self,
        rules: &[Rule],
        campaign: &Campaign,
        manner: Manner,
        logs: &dyn LogStore,
        observer: &dyn Observer,
    ) -> Execution {
        let mut execution = Execution {
            results: Results::default(),
            trials: Vec::new(),
            versions: vec![None; self.checks.len()],
            kept: Vec::new(),
            started: SystemTime::now(),
            duration: Duration::ZERO,
        };
        let mut audit = || -> Result<(), Halt> {
            let mut lab = Lab::open(self.source.clone(), &self.checks, logs)?;
            let setting =
                Setting { runner: &lab, observer, rules, checks: &self.check_traits(manner), jobs: manner.jobs };
            execution.results = campaign.run(setting, manner.repeat);
            execution.trials = lab.records();
            execution.versions = (0..self.checks.len()).map(|check| lab.version(check)).collect();
            if manner.keep {
                execution.kept = lab.keep()?;
            }
            Ok(())
        };
        if let Err(halt) = audit() {
            execution.results.halt.get_or_insert(halt);
        }
        execution.duration = execution.started.elapsed().unwrap_or_default();
        execution
    }
}
