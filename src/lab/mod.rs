//! Runs trials for real: the scratch copies on one side, the checks on the other.

mod bench;
mod builds;
mod log;
mod query;
mod spare;

pub use log::LogStore;

use crate::audit::Runner;
use crate::checker::check::Check;
use crate::domain::change::Change;
use crate::domain::names::Vocabulary;
use crate::domain::trial::{Halt, Outcome, Purpose, Trial, TrialRecord};
use crate::project::globs::Globs;
use crate::project::library::Rules;
use crate::scratch::area::{Area, Source};
use crate::scratch::workspace::Workspace;
use bench::Bench;
use builds::Builds;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

pub struct Lab<'a> {
    checks: &'a [Check],
    logs: &'a dyn LogStore,
    area: Area,
    source: Source,
    /// The user's own folder of the project.
    original: PathBuf,
    idle: Mutex<Vec<Worker>>,
    workers_made: AtomicUsize,
    vocabulary: OnceLock<Vocabulary>,
    baseline_time: OnceLock<Duration>,
    builds: Builds,
    versions: Mutex<HashMap<usize, String>>,
    records: Mutex<Vec<TrialRecord>>,
}

struct Worker {
    workspace: Workspace,
    is_clean: bool,
    /// What `keep` leaves in the copy.
    last_mutants: Vec<Change>,
}

impl<'a> Lab<'a> {
    /// Freezes the project as it is now. `source` need not name what the profiles leave out.
    pub fn open(mut source: Source, checks: &'a [Check], logs: &'a dyn LogStore) -> Result<Self, Halt> {
        source.exclude = Globs::union(checks.iter().map(|check| &check.profile.discard).chain([&source.exclude]));
        for (marker, names) in checks.iter().flat_map(|check| &check.profile.discard_beside) {
            source.exclude_beside.entry(marker.clone()).or_default().extend(names.iter().cloned());
        }
        let area = Area::create(&source)?;
        for name in Rules::iter().filter(|name| name.starts_with("support/")) {
            let path = area.folder().join(&*name);
            std::fs::create_dir_all(path.parent().unwrap_or(&path))?;
            std::fs::write(path, Rules::get(&name).expect("it was listed").data)?;
        }
        Ok(Self {
            checks,
            logs,
            area,
            original: source.project.clone(),
            source,
            idle: Mutex::default(),
            workers_made: AtomicUsize::new(1),
            vocabulary: OnceLock::new(),
            baseline_time: OnceLock::new(),
            builds: Builds::default(),
            versions: Mutex::default(),
            records: Mutex::default(),
        })
    }

    /// The checker's version, once the baseline has run.
    pub fn version(&self, check: usize) -> Option<String> {
        self.versions.lock().expect("not poisoned").get(&check).cloned()
    }

    pub fn records(&self) -> Vec<TrialRecord> {
        let mut records = self.records.lock().expect("not poisoned").clone();
        records.sort_by(|one, other| (one.log.len(), &one.log).cmp(&(other.log.len(), &other.log)));
        records
    }

    /// Leaves the copies on disk, each with the last mutants that it held.
    pub fn keep(&mut self) -> std::io::Result<Vec<PathBuf>> {
        self.area.keep();
        let keep = |worker: &mut Worker| {
            if !worker.last_mutants.is_empty() {
                worker.workspace.reset()?;
                let _ = worker.workspace.inject(&worker.last_mutants)?;
            }
            Ok(worker.workspace.folder())
        };
        self.idle.get_mut().expect("not poisoned").iter_mut().map(keep).collect()
    }

    fn run_here(&self, trial: &Trial) -> Result<Outcome, Halt> {
        let idle = self.idle.lock().expect("not poisoned").pop();
        let mut worker = idle.map_or_else(|| self.new_worker(), Ok)?;
        if !std::mem::replace(&mut worker.is_clean, false) {
            worker.workspace.reset()?;
        }
        if trial.purpose == Purpose::Mutants {
            worker.last_mutants = trial.changes.iter().map(|(_, change)| (*change).clone()).collect();
        }
        let outcome = Bench::with(self, &worker.workspace, trial, |bench| bench.conduct());
        self.idle.lock().expect("not poisoned").push(worker);
        outcome
    }

    /// Each copy is set up where it lies, since installers and compilers record their own path.
    fn new_worker(&self) -> Result<Worker, Halt> {
        let mut workspace = Workspace::create(&self.area, self.workers_made.fetch_add(1, Ordering::Relaxed))?;
        let relocated = Globs::union(self.checks.iter().map(|check| &check.profile.relocate));
        let needs_setup = self
            .checks
            .iter()
            .any(|check| check.setup.is_some() || check.profile.prepare.is_some() || check.profile.warm);
        if !relocated.is_empty() {
            workspace.relocate(&relocated)?;
        }
        if needs_setup {
            let checks: Vec<usize> = (0..self.checks.len()).collect();
            let trial = Trial { purpose: Purpose::Setup, changes: Vec::new(), checks: &checks, compile_first: true };
            Bench::with(self, &workspace, &trial, |bench| bench.set_up())?;
        }
        let files = workspace.files();
        let had_reports = self.remove_old_reports(&workspace, &files)?;
        if needs_setup || had_reports || !relocated.is_empty() {
            workspace.settle()?;
        }
        self.vocabulary.get_or_init(|| Vocabulary::of(&files));
        Ok(Worker { workspace, is_clean: true, last_mutants: Vec::new() })
    }

    fn remove_old_reports(&self, workspace: &Workspace, files: &[String]) -> std::io::Result<bool> {
        let reports = Globs::union(self.checks.iter().map(|check| &check.profile.junit));
        let mut removed = false;
        for path in files.iter().filter(|path| reports.matches(path)).map(|path| workspace.folder().join(path)) {
            if std::fs::read(&path).is_ok_and(|xml| memchr::memmem::find(&xml, b"<testsuite").is_some()) {
                std::fs::remove_file(path)?;
                removed = true;
            }
        }
        Ok(removed)
    }
}

impl Runner for Lab<'_> {
    fn run(&self, trial: &Trial) -> Result<Outcome, Halt> {
        // On the audit's own threads, a wait for parallel file work would start further trials.
        let joined = std::thread::scope(|scope| scope.spawn(|| self.run_here(trial)).join());
        joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
