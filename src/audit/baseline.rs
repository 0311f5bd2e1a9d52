//! What the checks say before any mutant is added.

use super::Setting;
use crate::domain::finding::{Finding, Format, Reading, Test};
use crate::domain::names::Names;
use crate::domain::rule::Rule;
use crate::domain::text::suggestion;
use crate::domain::trial::{Halt, Outcome, Purpose, Trial};
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub(super) struct Baseline {
    checks: BTreeMap<usize, Known>,
    /// The run stood in for `compile`, which has therefore never been seen to pass.
    pub skipped_compile: bool,
}

struct Known {
    findings: HashMap<Key, usize>,
    ran: Vec<Test>,
    tests: BTreeSet<Test>,
}

/// What makes two findings the same.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Key {
    Named(Test, Names),
    /// A bare line has only its words to tell "ok" from "bad".
    Line(String),
}

impl Key {
    pub fn of(finding: &Finding) -> Self {
        match finding.format {
            Format::Line => Self::Line(finding.text.replace(|c: char| c.is_numeric() || c.is_whitespace(), "")),
            _ => Self::Named(finding.test.clone(), finding.names.clone()),
        }
    }
}

impl Baseline {
    pub fn run(setting: Setting) -> Result<Self, Halt> {
        let checks =
            Vec::from_iter(setting.rules.iter().flat_map(|rule| rule.checks.iter().copied()).collect::<BTreeSet<_>>());
        setting.observer.planned(0, 1);
        let trial = Trial { purpose: Purpose::Baseline, changes: Vec::new(), checks: &checks, compile_first: false };
        let Outcome::Checked { readings, read_by_build } = setting.run(&trial)? else {
            return Err(Halt::failed("the baseline does not build"));
        };
        let know = |reading: Reading| {
            let mut findings = HashMap::new();
            for finding in &reading.findings {
                *findings.entry(Key::of(finding)).or_default() += 1;
            }
            let tests = reading.ran.iter().cloned().chain(reading.listed).collect();
            (reading.check, Known { findings, ran: reading.ran, tests })
        };
        let baseline = Self { checks: readings.into_iter().map(know).collect(), skipped_compile: read_by_build };
        setting.rules.iter().try_for_each(|rule| baseline.require_tests(rule))?;
        Ok(baseline)
    }

    pub fn tests(&self, check: usize) -> impl Iterator<Item = &Test> {
        self.checks.get(&check).into_iter().flat_map(|known| &known.tests)
    }

    /// The findings that the baseline doesn't have, as a multiset.
    pub fn fresh<'r>(&self, reading: &'r Reading) -> Vec<&'r Finding> {
        let old = &self.checks[&reading.check].findings;
        let mut seen: HashMap<Key, usize> = HashMap::new();
        let is_fresh = |finding: &&Finding| {
            let key = Key::of(finding);
            let allowed = old.get(&key).copied().unwrap_or(0);
            let count = seen.entry(key).or_default();
            *count += 1;
            *count > allowed
        };
        reading.findings.iter().filter(is_fresh).collect()
    }

    /// A test of the rule's that ran in the baseline, but not here.
    pub fn absent(&self, rule: &Rule, reading: &Reading) -> Option<&Test> {
        let ran = &self.checks[&reading.check].ran;
        // A test's parameters may hold a count or a path that the mutant changes.
        let family = |test: &Test| (test.suite.clone(), test.name.split('[').next().map(str::to_owned));
        let is_present = |test: &Test| {
            reading.ran.binary_search(test).is_ok() || reading.ran.iter().any(|other| family(other) == family(test))
        };
        ran.iter().find(|test| !is_present(test) && rule.means(test))
    }

    fn require_tests(&self, rule: &Rule) -> Result<(), Halt> {
        let tests = || rule.checks.iter().flat_map(|check| self.tests(*check));
        let all_list_theirs = rule.checks.iter().all(|check| self.tests(*check).next().is_some());
        match rule.tests.iter().find(|pattern| !tests().any(|test| pattern.matches(test))) {
            Some(pattern) if all_list_theirs => Err(Halt::failed(format!(
                "the rule `{}` (line {}) names the test `{}`, but no such test ran in the baseline; {}",
                rule.id,
                rule.line,
                pattern.text,
                suggestion(&pattern.text, tests().map(|test| test.name.as_str())),
            ))),
            _ => Ok(()),
        }
    }
}
