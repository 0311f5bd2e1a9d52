//! Writes down what an audit found.

use super::cause::{self, Guard};
use super::model::{CheckRecord, MutantRecord, Partial, Report, RuleRecord, TreeRecord, UnneededEntry, VERSION};
use crate::domain::coverage::NotExamined;
use crate::domain::finding::Test;
use crate::domain::mutant::{Generated, Mutant};
use crate::domain::rule::Rule;
use crate::domain::trial::Halt;
use crate::domain::verdict::{Judgement, Verdict};
use crate::plan::Project;
use crate::plan::execution::Execution;
use crate::plan::selection::{Selected, Selection};
use crate::scratch::git;
use std::collections::{BTreeSet, HashMap};

pub fn build(project: &Project, selection: &Selection, selected: &Selected, execution: &Execution) -> Report {
    let results = &execution.results;
    let recorder = Recorder::new(project, execution);
    let partial = Partial {
        rules: selection.rules.clone(),
        mutants: selection.mutants.clone(),
        holes: selection.holes.is_some(),
        shard: selection.shard,
    };
    let rule = |rule: &Rule| RuleRecord {
        id: rule.id.clone(),
        intent: rule.intent.clone(),
        line: rule.line,
        untried: results.untried.get(&rule.id).copied().unwrap_or(0),
        ..RuleRecord::default()
    };
    let mut report = Report {
        version: VERSION,
        archmutant_version: env!("CARGO_PKG_VERSION").to_owned(),
        project: project.name(),
        started_at: humantime::format_rfc3339_seconds(execution.started).to_string(),
        seconds: execution.duration.as_millis() as f64 / 1000.0,
        complete: results.halt.is_none(),
        interrupted: results.halt == Some(Halt::Interrupted),
        failure: results.halt.as_ref().and_then(Halt::failure).cloned(),
        partial: (partial != Partial::default()).then_some(partial),
        checks: (0..project.checks.len()).map(|position| recorder.check(position)).collect(),
        rules: selected.rules.iter().map(rule).collect(),
        mutants: results.judged.iter().map(|(mutant, judgement)| recorder.mutant(mutant, judgement)).collect(),
        trials: execution.trials.clone(),
        full: selection.full,
        ..Report::default()
    };
    let unbuilt = report.mutants.iter().filter(|mutant| mutant.plain && mutant.verdict == Verdict::CompileFailed);
    let unexplained = unbuilt.filter(|mutant| !mutant.compiler_enforced);
    let unexplained = unexplained
        .map(|mutant| NotExamined { what: mutant.id.clone(), why: mutant.reason.clone().unwrap_or_default() });
    report.coverage.not_examined =
        selected.left_out.iter().chain(&results.not_examined).cloned().chain(unexplained).collect();
    if report.complete && report.partial.is_none() {
        report.unneeded_accepted = recorder.unneeded_accepted();
    }
    if report.complete && selection.shard.is_some() {
        report.unneeded_in_shard = recorder.unneeded_accepted();
    }
    report.recount();
    report
}

/// To be taken before the audit, during which the user may go on editing.
pub fn tree(project: &Project) -> TreeRecord {
    let (repository, folder) = git::enclosing(project.tree.folder()).unzip();
    TreeRecord {
        fingerprint: project.fingerprint(),
        folder: folder.map(|folder| folder.to_string_lossy().into_owned()).unwrap_or_default(),
        commit: repository.and_then(|repository| Some(repository.head().ok()?.target()?.to_string())),
    }
}

pub struct Recorder<'a> {
    project: &'a Project,
    execution: &'a Execution,
    /// For each rule, the checks that caught any of its mutants.
    catching: HashMap<&'a str, BTreeSet<usize>>,
    /// Names that several tests share, which therefore need their suite's.
    ambiguous: BTreeSet<&'a str>,
}

impl<'a> Recorder<'a> {
    pub fn new(project: &'a Project, execution: &'a Execution) -> Self {
        let mut catching: HashMap<&str, BTreeSet<usize>> = HashMap::new();
        for (mutant, judgement) in &execution.results.judged {
            catching.entry(&mutant.rule).or_default().extend(&judgement.caught_in);
        }
        let mut first_of_name = HashMap::new();
        let tests = execution.results.tests.values().flatten();
        let shared = tests.filter(|test| *first_of_name.entry(&test.name).or_insert(&test.suite) != &test.suite);
        Self { project, execution, catching, ambiguous: shared.map(|test| test.name.as_str()).collect() }
    }

    pub fn mutant(&self, mutant: &Mutant, judgement: &Judgement) -> MutantRecord {
        let generated = mutant.generated.as_ref();
        let accepted = self.project.accepted.iter().find(|entry| entry.covers(mutant));
        let can_be_accepted = !matches!(judgement.verdict, Verdict::Caught | Verdict::Inconclusive);
        MutantRecord {
            id: mutant.id.clone(),
            rule: mutant.rule.clone(),
            verdict: judgement.verdict,
            reason: judgement.reason.clone(),
            description: mutant.description.clone(),
            origin: mutant.origin,
            file: mutant.file.clone(),
            form: generated.map(|generated| generated.form.clone()),
            family: generated.map(|generated| generated.family.clone()),
            from: generated.map(|generated| generated.from.clone()),
            to: generated.map(|generated| generated.to.clone()),
            plain: generated.is_some_and(|generated| generated.plain),
            pending: mutant.pending,
            accepted: accepted.filter(|_| can_be_accepted).map(|entry| entry.reason.trim().to_owned()),
            compiler_enforced: judgement.compiler_enforced,
            diff: mutant.change.diff(),
            excerpt: generated.and_then(|generated| excerpt(mutant, generated)),
            caught_by: self.test_names(&judgement.caught_by),
            failed_tests: self.test_names(&judgement.tripped),
            evidence: judgement.evidence.clone(),
            cause: generated
                .filter(|_| judgement.verdict.is_hole())
                .map(|hole| cause::explain(hole, &self.guards(&mutant.rule))),
        }
    }

    pub fn check(&self, position: usize) -> CheckRecord {
        let check = &self.project.checks[position];
        let tests = self.execution.results.tests.get(&position).into_iter().flatten();
        CheckRecord {
            name: check.name.clone(),
            profile: check.profile_name.clone(),
            title: check.profile.title.clone(),
            version: self.execution.versions[position].clone(),
            run: check.run.clone(),
            compile: check.compile.clone(),
            tests: self.test_names(tests.filter(|test| !test.incidental)),
        }
    }

    pub fn test_names<'t>(&self, tests: impl IntoIterator<Item = &'t Test>) -> Vec<String> {
        let name = |test: &Test| match &test.suite {
            Some(suite) if self.ambiguous.contains(test.name.as_str()) => format!("{suite}.{}", test.name),
            _ => test.name.clone(),
        };
        Vec::from_iter(tests.into_iter().map(name).collect::<BTreeSet<_>>())
    }

    /// The checks that were seen to guard the rule, or else all of its checks.
    fn guards(&self, rule: &str) -> Vec<Guard<'a>> {
        let mut checks = Vec::from_iter(self.catching.get(rule).into_iter().flatten());
        if checks.is_empty() {
            checks.extend(self.project.rules.iter().filter(|known| known.id == rule).flat_map(|known| &known.checks));
        }
        let guard = |check: &usize| (&self.project.checks[*check].profile, self.execution.versions[*check].as_deref());
        checks.into_iter().map(guard).collect()
    }

    fn unneeded_accepted(&self) -> Vec<UnneededEntry> {
        let results = &self.execution.results;
        // Where a rule's forms didn't run, an entry for one of them may still be needed.
        let ran_no_forms = |rule: &str| {
            let mut plain =
                results.judged.iter().filter(|(mutant, _)| mutant.rule == rule && mutant.generated.is_some());
            results.untried.get(rule).is_some_and(|untried| *untried > 0)
                || plain.any(|(_, judged)| judged.verdict == Verdict::Inconclusive)
        };
        let unneeded = |entry: &crate::project::accepted::Accepted| {
            let verdicts: Vec<Verdict> = results
                .judged
                .iter()
                .filter(|(mutant, _)| entry.covers(mutant))
                .map(|(_, judged)| judged.verdict)
                .collect();
            let names_forms = entry.form.is_some()
                || entry.family.is_some()
                || entry.mutant.as_ref().is_some_and(|id| id.contains(':'));
            let mut rules =
                self.project.rules.iter().filter(|rule| entry.rule.as_ref().is_none_or(|id| *id == rule.id));
            // Without `--full`, most pairs run only their plain violation.
            let is_on_spared_pair = || {
                let pair = entry.mutant.as_ref().and_then(|id| Some(id.rsplit_once(':')?.0));
                let pairs = results.judged.iter().filter_map(|(mutant, _)| Some(mutant.id.rsplit_once(':')?.0));
                verdicts.is_empty() && pairs.filter(|judged| Some(*judged) == pair).count() == 1
            };
            let is_unknown = names_forms && (is_on_spared_pair() || rules.any(|rule| ran_no_forms(&rule.id)));
            (!is_unknown && verdicts.iter().all(|verdict| *verdict == Verdict::Caught)).then(|| UnneededEntry {
                line: entry.line,
                selector: entry.selector(),
                caught: !verdicts.is_empty(),
            })
        };
        self.project.accepted.iter().filter_map(unneeded).collect()
    }
}

/// The last line of the violating file that mentions the target.
fn excerpt(mutant: &Mutant, generated: &Generated) -> Option<String> {
    let source = String::from_utf8_lossy(&mutant.change.files.first()?.after()).into_owned();
    let mentioning = |word: &String| source.lines().rfind(|line| line.to_lowercase().contains(word));
    generated.target_words.iter().find_map(mentioning).map(|line| line.trim().to_owned())
}
