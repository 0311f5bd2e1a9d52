//! Conducts one trial in one copy: inject, compile, run the checks.

use super::Lab;
use super::log::Log;
use crate::checker::check::{Check, derive, fill};
use crate::checker::profile::BuildProof;
use crate::checker::reading::Reader;
use crate::checker::transcript::Transcript;
use crate::domain::finding::{Evidence, Reading};
use crate::domain::names::Vocabulary;
use crate::domain::path;
use crate::domain::trial::{CommandRecord, Ending, Failure, Halt, Outcome, Purpose, Step, Trial, TrialRecord};
use crate::scratch::command::{Command, Environment};
use crate::scratch::workspace::Workspace;
use std::collections::HashSet;
use std::io::{BufReader, Read};
use std::time::Duration;

/// For commands that have no baseline to go by.
const FIRST_LIMIT: Duration = Duration::from_secs(3600);
const LEAST_LIMIT: Duration = Duration::from_secs(30);
const MAX_REPORT_BYTES: u64 = 64 << 20;
const SHOWN_LINES: usize = 25;

pub(super) struct Bench<'a> {
    lab: &'a Lab<'a>,
    pub(super) workspace: &'a Workspace,
    trial: &'a Trial<'a>,
    changed: Vec<&'a str>,
    vocabulary: Vocabulary,
    copy: String,
    log: Log,
    commands: Vec<CommandRecord>,
    /// The commands that have built this trial, each with its profile's name.
    compiled: HashSet<(&'a str, &'a str)>,
    /// What the last check wrote, where anything depends on it.
    written: Vec<String>,
}

pub(super) struct Executed {
    pub transcript: Transcript,
    command: String,
    ending: Ending,
    ending_evidence: Evidence,
}

impl<'a> Bench<'a> {
    /// The log is stored however the work ends.
    pub fn with<T>(
        lab: &'a Lab<'a>,
        workspace: &'a Workspace,
        trial: &'a Trial<'a>,
        work: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let mut changed: Vec<&str> = trial.changes.iter().flat_map(|(_, change)| change.paths()).collect();
        changed.sort_unstable();
        changed.dedup();
        let mut log = Log { name: lab.logs.reserve()?, text: String::new(), lines: 0 };
        log.add(&format!("# {:?}", trial.purpose));
        for (id, _) in &trial.changes {
            log.add(&format!("#   {id}"));
        }
        std::fs::write(
            workspace.scratch().join("changed"),
            changed.iter().flat_map(|path| [path, "\n"]).collect::<String>(),
        )?;
        let mut bench = Self {
            vocabulary: Vocabulary::of(&changed),
            copy: workspace.folder().to_string_lossy().into_owned(),
            commands: Vec::new(),
            compiled: HashSet::new(),
            written: Vec::new(),
            lab,
            workspace,
            trial,
            changed,
            log,
        };
        let result = work(&mut bench);
        lab.logs.store(&bench.log.name, &bench.log.text)?;
        let record = TrialRecord {
            log: bench.log.name,
            purpose: trial.purpose,
            size: trial.changes.len(),
            commands: bench.commands,
        };
        lab.records.lock().expect("not poisoned").push(record);
        result
    }

    pub fn set_up(&mut self) -> Result<(), Halt> {
        let checks = self.lab.checks.iter();
        let prepare = |check: &Check| derive(check.profile.prepare.as_ref()?, None, &check.run);
        let steps = checks.clone().map(|check| (check, "prepare", prepare(check)));
        let mut done = HashSet::new();
        for (check, key, script) in steps.chain(checks.map(|check| (check, "setup", check.setup.clone()))) {
            let Some(script) = script.filter(|script| done.insert(script.clone())) else { continue };
            let executed = self.execute(check, Step::Setup, &script)?;
            if executed.ending != Ending::Code(0) {
                return Err(self.failure(
                    check,
                    format!("`{key}` of the check `{}` {}", check.name, executed.ending),
                    &executed,
                ));
            }
        }
        self.lab.checks.iter().filter(|check| check.profile.warm).try_for_each(|check| self.compile(check).map(drop))
    }

    pub fn conduct(&mut self) -> Result<Outcome, Halt> {
        if let Err(reason) = self.workspace.inject(self.trial.changes.iter().map(|(_, change)| *change))? {
            return Ok(Outcome::Broken { reason, evidence: None });
        }
        let checks = || self.trial.checks.iter().map(|position| (*position, &self.lab.checks[*position]));
        let checks: Vec<(usize, &'a Check)> = checks().collect();
        for (_, check) in &checks {
            if self.build_proof(check).is_none()
                && let Some(outcome) = self.compile(check)?
            {
                return Ok(outcome);
            }
        }
        let (mut readings, mut read_by_build) = (Vec::new(), false);
        let runs_checks = !matches!(self.trial.purpose, Purpose::Probe | Purpose::Build);
        for (position, check) in checks.into_iter().filter(|_| runs_checks) {
            let reading = match self.run_check(position, check)? {
                Ok(reading) => reading,
                Err(outcome) => return Ok(outcome),
            };
            if self.build_proof(check).is_some_and(|proof| !reading.ran.is_empty() && self.has_built_all(proof)) {
                read_by_build = true;
            } else if let Some(outcome) = self.compile(check)? {
                return Ok(outcome);
            }
            readings.push(reading);
        }
        if self.trial.purpose == Purpose::Baseline {
            let _ = self
                .lab
                .baseline_time
                .set(Duration::from_secs_f64(self.commands.iter().map(|command| command.seconds).sum()));
        }
        Ok(Outcome::Checked { readings, read_by_build })
    }

    /// `None` if it builds.
    fn compile(&mut self, check: &'a Check) -> Result<Option<Outcome>, Halt> {
        let Some(compile) =
            check.compile.as_ref().filter(|compile| self.compiled.insert((compile, &check.profile_name)))
        else {
            return Ok(None);
        };
        if let Some(logs) = self.lab.builds.proof(compile, &self.trial.changes).filter(|_| check.reuses_compile) {
            self.log.add(&format!("# Compiled in {}", logs.join(", ")));
            return Ok(None);
        }
        let executed = self.execute(check, Step::Compile, compile)?;
        match self.reader(check, &executed).read_compile(self.trial.purpose == Purpose::Probe) {
            Some(outcome) if self.must_pass() => {
                Err(self.failure(check, baseline_message(check, &Err(outcome)), &executed))
            }
            None if self.trial.purpose == Purpose::Build && self.has_written_only_caches(check)? => {
                self.lab.builds.remember(compile, &self.trial.changes, &self.log.name);
                Ok(None)
            }
            outcome => Ok(outcome),
        }
    }

    /// Otherwise the check may read what `compile` wrote.
    fn has_written_only_caches(&self, check: &Check) -> std::io::Result<bool> {
        let is_idle = |path: &String| {
            self.changed.binary_search(&path.as_str()).is_ok()
                || path::below(path, ".git").is_some()
                || check.profile.discard.covers(path)
        };
        Ok(self.workspace.written()?.iter().all(is_idle))
    }

    fn run_check(&mut self, position: usize, check: &'a Check) -> Result<Result<Reading, Outcome>, Halt> {
        let executed = self.execute(check, Step::Run, &check.run)?;
        let compiled = check.compile.is_some() && self.build_proof(check).is_none();
        let mut read = self.reader(check, &executed).read_run(position, compiled);
        if self.must_pass() {
            let Some(reading) = read.as_mut().ok().filter(|reading| reading.passed && reading.problem.is_none()) else {
                return Err(self.failure(check, baseline_message(check, &read), &executed));
            };
            let output = executed.transcript.text();
            let version = self.ask(check, &check.profile.version, output)?.into_iter().next();
            self.lab.versions.lock().expect("not poisoned").extend(version.map(|version| (position, version)));
            reading.listed =
                self.ask(check, &check.profile.list_tests, output)?.into_iter().map(|name| check.test(name)).collect();
        }
        // The next check may write its reports to the same place.
        if self.trial.checks.last() != Some(&position) {
            for report in self.written.iter().filter(|path| check.profile.junit.matches(path)) {
                std::fs::remove_file(self.workspace.folder().join(report))?;
            }
        }
        Ok(read)
    }

    pub(super) fn execute(&mut self, check: &Check, step: Step, script: &str) -> Result<Executed, Halt> {
        self.log.add(&format!("$ {script}"));
        let record = CommandRecord {
            check: check.name.clone(),
            step,
            command: script.to_owned(),
            exit_code: None,
            seconds: 0.0,
        };
        self.commands.push(record);
        let (folder, env) = (self.workspace.folder(), self.environment(check));
        let finished = Command { script, folder: &folder, env: &env, limit: self.limit(check), input: None }.run()?;
        let mut transcript = Transcript::new(&finished.output, &self.log.name, self.log.lines);
        if step == Step::Run && !(check.profile.junit.is_empty() && check.profile.build_proof.is_none()) {
            self.written = self.workspace.written()?;
            self.written.sort();
            for report in self.written.iter().filter(|path| check.profile.junit.matches(path)) {
                transcript.add_report(
                    report,
                    BufReader::new(std::fs::File::open(folder.join(report))?.take(MAX_REPORT_BYTES)),
                );
            }
        }
        self.log.add(transcript.text());
        let seconds = finished.duration.as_millis() as f64 / 1000.0;
        let ending_evidence = self.log.add(&format!("[{} after {seconds:.1} s]", finished.ending));
        let record = self.commands.last_mut().expect("pushed above");
        record.seconds = seconds;
        if let Ending::Code(code) = finished.ending {
            record.exit_code = Some(code);
        }
        Ok(Executed { transcript, command: script.to_owned(), ending: finished.ending, ending_evidence })
    }

    fn environment(&self, check: &Check) -> Environment {
        let mut env = self.workspace.environment();
        let scratch = self.workspace.scratch();
        let prepared = std::fs::read_to_string(scratch.join("env")).unwrap_or_default();
        env.extend(
            prepared.lines().filter_map(|line| line.split_once('=')).map(|(name, value)| (name.into(), value.into())),
        );
        let commands =
            self.lab.checks.iter().flat_map(|check| check.setup.iter().chain(&check.compile).chain([&check.run]));
        env.extend([
            ("ARCHMUTANT_COMMANDS".into(), commands.map(String::as_str).collect::<Vec<_>>().join("\n").into()),
            ("ARCHMUTANT_EXTERNAL".into(), check.external.join(" ").into()),
            ("ARCHMUTANT_ORIGINAL".into(), self.lab.original.clone().into()),
            ("ARCHMUTANT_ENV".into(), scratch.join("env").into()),
            ("ARCHMUTANT_COPY".into(), self.workspace.folder().into()),
            ("ARCHMUTANT_CACHE".into(), self.lab.area.folder().join("cache").into()),
            ("ARCHMUTANT_SUPPORT".into(), self.lab.area.folder().join("support").into()),
            ("ARCHMUTANT_CHANGED".into(), scratch.join("changed").into()),
            ("ARCHMUTANT_SCRATCH".into(), scratch.into()),
        ]);
        let inherited = env.clone();
        let variable =
            |name: &str| inherited.get(std::ffi::OsStr::new(name)).map(|value| value.to_string_lossy().into_owned());
        for (name, template) in &check.profile.env {
            let value = fill(template, |key| match key.strip_prefix("env:") {
                Some(name) => Some(variable(name).unwrap_or_default()),
                None => variable(&format!("ARCHMUTANT_{}", key.to_uppercase())),
            });
            // An empty entry in a list of paths would stand for the current folder.
            let value = if template.contains("{env:") { value.trim_matches([':', ' ']) } else { &value };
            env.insert(name.into(), value.into());
        }
        env
    }

    fn limit(&self, check: &Check) -> Duration {
        let allowance = 10 + u32::try_from(self.trial.changes.len() / 20).unwrap_or(0);
        let measured = self.lab.baseline_time.get().filter(|_| !self.must_pass());
        check.timeout.unwrap_or_else(|| measured.map_or(FIRST_LIMIT, |baseline| LEAST_LIMIT.max(*baseline * allowance)))
    }

    fn must_pass(&self) -> bool {
        matches!(self.trial.purpose, Purpose::Setup | Purpose::Baseline)
    }

    /// The way to let this trial's run stand in for its `compile`.
    fn build_proof(&self, check: &'a Check) -> Option<&'a BuildProof> {
        check.profile.build_proof.as_ref().filter(|proof| {
            !self.trial.compile_first
                && check.compile.as_ref().is_some_and(|compile| proof.compile.is_match(compile))
                && self.changed.iter().all(|changed| path::extension(changed) == proof.source)
        })
    }

    fn has_built_all(&self, proof: &BuildProof) -> bool {
        let key = |file| (path::file_name(path::parent(file)), path::stem(file));
        let outputs = self.written.iter().filter(|file| path::extension(file) == proof.output);
        let built: HashSet<_> = outputs.map(|file| key(file)).collect();
        self.changed.iter().all(|source| built.contains(&key(source)))
    }

    fn reader<'r>(&'r self, check: &'r Check, executed: &'r Executed) -> Reader<'r> {
        Reader {
            check,
            transcript: &executed.transcript,
            ending: executed.ending,
            ending_evidence: executed.ending_evidence.clone(),
            vocabularies: self.lab.vocabulary.get().into_iter().chain([&self.vocabulary]).collect(),
            changed: &self.changed,
            copy: &self.copy,
        }
    }

    fn failure(&self, check: &Check, message: String, executed: &Executed) -> Halt {
        let lines: Vec<&str> = executed.transcript.output().trim_end().lines().collect();
        let end = lines[lines.len().saturating_sub(SHOWN_LINES)..]
            .iter()
            .map(|line| line.chars().take(400).collect::<String>());
        Halt::Failed(Failure {
            message,
            check: Some(check.name.clone()),
            command: Some(executed.command.clone()),
            output: Some(end.collect::<Vec<_>>().join("\n")),
            log: Some(self.log.name.clone()),
        })
    }
}

fn baseline_message(check: &Check, read: &Result<Reading, Outcome>) -> String {
    let why = match read {
        Ok(Reading { problem: Some(reason), .. }) | Err(Outcome::Broken { reason, .. }) => reason,
        Ok(_) => "it must pass before any mutant is added",
        Err(_) => "the project does not compile before any mutant is added",
    };
    format!("the baseline of the check `{}` fails: {why}", check.name)
}
