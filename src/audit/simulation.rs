//! A simulated project and checker, with every bad habit that real checkers are known to have.

use super::campaign::{Campaign, PairWork, Results};
use super::{CheckTraits, Runner, Setting};
use crate::domain::change::{Action, Change, FileChange};
use crate::domain::finding::{Evidence, Finding, Format, Reading, Test};
use crate::domain::mutant::{Generated, Mutant};
use crate::domain::rule::{Rule, TestPattern};
use crate::domain::trial::{Halt, Outcome, Trial};
use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

pub const PLACES: usize = 4;

pub type Edge = (usize, usize);

#[derive(Clone, Debug, Default)]
pub struct World {
    pub forms: usize,
    /// Each rule's pairs, and the test that it names.
    pub rules: Vec<(BTreeSet<Edge>, Option<usize>)>,
    /// The imports that the code already has.
    pub existing: BTreeSet<Edge>,
    pub tests: Vec<Simulated>,
    pub habits: Habits,
    /// A form that never compiles, and one whose files compile only alone.
    pub unbuildable: Option<usize>,
    pub clashing: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Simulated {
    pub kind: Kind,
    pub blind_to: BTreeSet<usize>,
    pub tolerates: usize,
    pub only_warns: bool,
    pub names_nobody: bool,
    /// Its complaints come as one message in no known format.
    pub one_message: bool,
}

#[derive(Clone, Debug, Default)]
pub enum Kind {
    Forbids(BTreeSet<Edge>),
    #[default]
    Cycles,
    /// Incidental: objects to a file whose import it can't see.
    Orphans,
    RejectsNewFiles,
}

#[derive(Clone, Debug, Default)]
pub struct Habits {
    pub lists_tests: bool,
    pub prints_total: bool,
    pub cuts_after: Option<usize>,
    pub stops_at_first_failure: bool,
    /// The exit code is the number of findings, modulo this.
    pub wraps_at: Option<usize>,
    pub tolerates: usize,
}

/// One injected file.
#[derive(Clone, Copy)]
pub struct Import<'a> {
    pub token: &'a str,
    pub edge: Edge,
    pub form: usize,
}

impl<'a> Import<'a> {
    pub fn of(change: &'a Change) -> Self {
        let Action::Add(content) = &change.files[0].action else { unreachable!("simulated mutants add a file") };
        let numbers: Vec<usize> = content.split(' ').map(|number| number.parse().unwrap()).collect();
        Self { token: &change.files[0].path, edge: (numbers[0], numbers[1]), form: numbers[2] }
    }
}

struct Counting<'a>(&'a World, AtomicUsize);

impl Runner for Counting<'_> {
    fn run(&self, trial: &Trial) -> Result<Outcome, Halt> {
        self.1.fetch_add(1, Ordering::Relaxed);
        Ok(self.0.outcome(&trial.changes.iter().map(|(_, change)| Import::of(change)).collect::<Vec<_>>()))
    }
}

impl World {
    /// The results, and the number of trials.
    pub fn audit(&self, batch: bool, full: bool) -> (Results, usize) {
        let rule = |(number, (_, test)): (usize, &(_, Option<usize>))| Rule {
            id: format!("rule{number}"),
            tests: test.iter().map(|test| TestPattern::new(&self.test(*test).name)).collect(),
            checks: vec![0],
            ..Rule::default()
        };
        let rules: Vec<Rule> = self.rules.iter().enumerate().map(rule).collect();
        let mut campaign = Campaign { full, ..Campaign::default() };
        for (rule, (edges, _)) in rules.iter().zip(&self.rules) {
            for edge in edges {
                let others =
                    Box::new(|| ((1..self.forms).map(|form| mutant(&rule.id, *edge, form)).collect(), Vec::new()));
                campaign.pairs.push(PairWork { plain: Arc::new(mutant(&rule.id, *edge, 0)), rank: 0, others });
            }
        }
        let runner = Counting(self, AtomicUsize::new(0));
        let checks = [CheckTraits { batch, batch_controls: batch, has_compile: true, reuses_compile: false }];
        let results =
            campaign.run(Setting { runner: &runner, observer: &(), rules: &rules, checks: &checks, jobs: 1 }, 1);
        (results, runner.1.into_inner())
    }

    pub fn test(&self, number: usize) -> Test {
        Test {
            incidental: matches!(self.tests[number].kind, Kind::Orphans),
            suite: Some("Suite".to_owned()),
            ..Test::named(format!("test{number}"))
        }
    }

    pub fn outcome(&self, imports: &[Import]) -> Outcome {
        let with_form = |form| imports.iter().filter(move |import| Some(import.form) == form);
        let refused: Vec<_> = with_form(self.unbuildable).chain(with_form(self.clashing).skip(1)).collect();
        if !refused.is_empty() {
            return Outcome::Unbuilt {
                output: refused.iter().map(|import| import.token).collect(),
                evidence: Evidence::default(),
            };
        }
        let each_test_decides = self.habits.tolerates == 0 && self.habits.wraps_at.is_none();
        let mut reading = Reading { each_test_decides, ..Reading::default() };
        for (number, simulated) in self.tests.iter().enumerate() {
            let (test, said) = (self.test(number), self.complaints(number, imports));
            let fails = !simulated.only_warns && self.offenders(number, imports).len() > simulated.tolerates;
            match fails {
                true => reading.findings.extend(said),
                false => reading.warnings.extend(said),
            }
            if self.habits.lists_tests {
                reading.failed.extend(fails.then(|| test.clone()));
                reading.ran.push(test);
            }
            if fails && self.habits.stops_at_first_failure {
                break;
            }
        }
        let count = reading.findings.len();
        reading.passed =
            count <= self.habits.tolerates || self.habits.wraps_at.is_some_and(|at| count.is_multiple_of(at));
        reading.findings.truncate(self.habits.cuts_after.unwrap_or(count));
        reading.counted = self.habits.prints_total && reading.findings.len() == count;
        reading.ran.sort();
        Outcome::Checked { readings: vec![reading], read_by_build: false }
    }

    pub fn offenders<'a>(&self, test: usize, imports: &[Import<'a>]) -> Vec<Import<'a>> {
        let simulated = &self.tests[test];
        let sees = |import: &Import| !simulated.blind_to.contains(&import.form);
        let edges = || {
            self.existing.iter().copied().chain(imports.iter().filter(|import| sees(import)).map(|import| import.edge))
        };
        let closes_cycle = |(from, to): Edge| {
            let step = |reached: BTreeSet<usize>, _| {
                &reached | &edges().filter(|edge| reached.contains(&edge.0)).map(|edge| edge.1).collect()
            };
            from != to && (0..PLACES).fold(BTreeSet::from([to]), step).contains(&from)
        };
        let offends = |import: &Import| match &simulated.kind {
            Kind::Forbids(edges) => sees(import) && edges.contains(&import.edge),
            Kind::Cycles => sees(import) && closes_cycle(import.edge),
            Kind::Orphans => !sees(import),
            Kind::RejectsNewFiles => true,
        };
        imports.iter().copied().filter(offends).collect()
    }

    fn complaints(&self, test: usize, imports: &[Import]) -> Vec<Finding> {
        let simulated = &self.tests[test];
        let finding = |about: &[Import], format| {
            let tokens = about.iter().filter(|_| !simulated.names_nobody).map(|import| import.token.to_owned());
            Finding {
                test: self.test(test),
                names: tokens.clone().collect(),
                text: tokens.collect(),
                format,
                ..Finding::default()
            }
        };
        match self.offenders(test, imports) {
            all if simulated.one_message && !all.is_empty() => vec![finding(&all, Format::Message)],
            all => all.chunks(1).map(|one| finding(one, Format::Known)).collect(),
        }
    }
}

fn mutant(rule: &str, (from, to): Edge, form: usize) -> Mutant {
    let token = format!("<{rule}-{from}-{to}-{form}>");
    let importing = |to| Change { files: vec![FileChange::add(&token, format!("{from} {to} {form}"))] };
    Mutant {
        id: token.clone(),
        rule: rule.to_owned(),
        change: importing(to),
        control: Some(importing(from)),
        batch: Some(from.to_string()),
        generated: Some(Generated {
            plain: form == 0,
            from: from.to_string(),
            to: to.to_string(),
            token,
            ..Generated::default()
        }),
        ..Mutant::default()
    }
}
