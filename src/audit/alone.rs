//! One mutant in a trial of its own: the reference for every verdict.

use super::judge::{Testimony, judge};
use super::{Audit, batch};
use crate::catalog::lang;
use crate::domain::change::Change;
use crate::domain::finding::{Evidence, Finding, Reading};
use crate::domain::mutant::Mutant;
use crate::domain::trial::{Halt, Outcome, Purpose, Trial};
use crate::domain::verdict::{Judgement, Verdict};
use std::sync::Arc;

impl Audit<'_> {
    pub(super) fn alone(&self, mutant: &Arc<Mutant>, compile_first: bool) -> Result<(), Halt> {
        if let Some(reason) = &mutant.stale {
            self.record(mutant, Judgement::new(Verdict::Stale, Some(reason.clone()), None));
            return Ok(());
        }
        match self.try_mutants(std::slice::from_ref(mutant), compile_first)? {
            Outcome::Broken { reason, evidence } => self.record(mutant, Judgement::inconclusive(reason, evidence)),
            Outcome::Unbuilt { output, evidence } => self.record(mutant, self.unbuilt(mutant, &output, evidence)?),
            Outcome::Checked { readings, read_by_build } => {
                let hear = |reading| self.testimony(mutant, reading, self.baseline.fresh(reading));
                let testimonies = readings.iter().map(hear).collect::<Result<Vec<_>, _>>()?;
                testimonies.iter().for_each(|testimony| self.learn(mutant, testimony));
                self.conclude(mutant, &testimonies, read_by_build)?;
            }
        }
        Ok(())
    }

    /// Sorts out which of the fresh findings are catches.
    pub(super) fn testimony<'r>(
        &self,
        mutant: &Arc<Mutant>,
        reading: &'r Reading,
        fresh: Vec<&'r Finding>,
    ) -> Result<Testimony<'r>, Halt> {
        let counts =
            |finding: &&Finding| !reading.passed && reading.problem.is_none() && self.rule(mutant).means(&finding.test);
        let (catches, doubt) =
            match self.without_controls(mutant, reading, fresh.iter().copied().filter(counts).collect())? {
                Ok(catches) => (catches, None),
                Err(doubt) => (Vec::new(), Some(*doubt)),
            };
        Ok(Testimony { reading, fresh, catches, doubt })
    }

    pub(super) fn conclude(&self, mutant: &Mutant, testimonies: &[Testimony], read_by_build: bool) -> Result<(), Halt> {
        let judgement = judge(mutant, self.rule(mutant), &self.baseline, testimonies);
        let needs_probe = judgement.verdict.is_hole() && mutant.generated.is_none() && !read_by_build;
        let unread = if needs_probe { self.unread(mutant)? } else { None };
        self.record(mutant, unread.unwrap_or(judgement));
        Ok(())
    }

    /// What this lone run shows about how far batches can be trusted.
    fn learn(&self, mutant: &Mutant, testimony: &Testimony) {
        let is_own = |finding: &&Finding| batch::is_trusted(finding) && mutant.is_named_by(finding);
        if !testimony.reading.passed && testimony.reading.problem.is_none() {
            self.proofs.add(
                testimony.reading,
                &testimony.fresh,
                &testimony.fresh.iter().copied().filter(is_own).collect::<Vec<_>>(),
            );
        }
        let is_plain = mutant.generated.as_ref().is_some_and(|generated| generated.plain);
        if is_plain && !testimony.catches.is_empty() && !testimony.catches.iter().any(is_own) {
            self.solitary.lock().expect("not poisoned").insert(mutant.rule.clone());
        }
    }

    fn unbuilt(&self, mutant: &Arc<Mutant>, output: &str, evidence: Evidence) -> Result<Judgement, Halt> {
        if self.baseline.skipped_compile {
            let clean = self.clean_compile.get_or_init(|| self.probe(mutant, &Change::default()));
            if let Outcome::Unbuilt { evidence, .. } = clean.as_ref().map_err(Halt::clone)? {
                return Ok(Judgement::inconclusive(
                    "`compile` fails even without a mutant; correct it",
                    [evidence.clone()],
                ));
            }
        }
        let mut judgement = Judgement::new(Verdict::CompileFailed, Some("it does not compile".to_owned()), [evidence]);
        if let Some(generated) = mutant.generated.as_ref().filter(|generated| generated.plain) {
            let reason = if !self.control_builds(mutant)? {
                "it does not compile, and neither does its control"
            } else if generated.target_words.iter().any(|word| output.contains(word)) {
                judgement.compiler_enforced = true;
                "the compiler rejects this dependency"
            } else {
                "it does not compile, for a reason that doesn't name its target"
            };
            judgement.reason = Some(reason.to_owned());
        }
        Ok(judgement)
    }

    /// A file that can hold a syntax error without failing the build is no part of the program.
    fn unread(&self, mutant: &Mutant) -> Result<Option<Judgement>, Halt> {
        if !self.rule(mutant).checks.iter().any(|check| self.setting.checks[*check].has_compile) {
            return Ok(None);
        }
        let sources = mutant.change.paths().filter(|path| lang::of_file(path).is_some());
        let mut probes: Vec<Vec<&str>> = sources.map(|path| vec![path]).collect();
        if probes.is_empty() {
            probes.push(mutant.change.paths().collect());
        }
        for paths in probes {
            let reason = match self.probe(mutant, &mutant.change.garbled(&paths))? {
                Outcome::Unbuilt { .. } => continue,
                Outcome::Broken { reason, .. } => format!("can't tell whether the build reads it: {reason}"),
                Outcome::Checked { .. } => format!(
                    "the build does not read {}: a syntax error there still compiles; make the mutant tie it into the program",
                    paths.join(", ")
                ),
            };
            return Ok(Some(Judgement::inconclusive(reason, None)));
        }
        Ok(None)
    }

    fn probe(&self, mutant: &Mutant, change: &Change) -> Result<Outcome, Halt> {
        let checks = &self.rule(mutant).checks;
        self.setting.run(&Trial {
            purpose: Purpose::Probe,
            changes: vec![(&mutant.id, change)],
            checks,
            compile_first: true,
        })
    }
}
