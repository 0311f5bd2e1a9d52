//! `junit.xml`: a suite for each rule, a case for each mutant. It is red exactly when the run is.

use super::model::{MutantRecord, Report};
use super::overview::{by_rule, caveat, story};
use crate::domain::text::printable;
use crate::domain::verdict::Verdict;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use std::collections::HashSet;
use std::io;

pub fn render(report: &Report) -> io::Result<String> {
    let mut junit = quick_junit::Report::new("archmutant");
    junit.set_time(std::time::Duration::try_from_secs_f64(report.seconds).unwrap_or_default());
    if !report.complete {
        let mut suite = TestSuite::new("archmutant");
        suite.add_test_case(error("archmutant", "the audit finishes", &caveat(report).unwrap_or_default()));
        junit.add_test_suite(suite);
    }
    let by_rule = by_rule(report);
    let unproven: HashSet<&str> = report.unproven_rules().filter(|_| report.complete).collect();
    for rule in &report.rules {
        let mut suite = TestSuite::new(text(&rule.id));
        suite.add_properties([("status", rule.status.name()), ("untried", &rule.untried.to_string())]);
        suite.add_test_cases(by_rule.get(rule.id.as_str()).into_iter().flatten().map(|mutant| case(report, mutant)));
        if unproven.contains(rule.id.as_str()) {
            suite.add_test_case(error(&rule.id, "the rule is proven", "nothing was scored"));
        }
        junit.add_test_suite(suite);
    }
    junit.to_string().map_err(io::Error::other)
}

fn case(report: &Report, mutant: &MutantRecord) -> TestCase {
    let verdict = mutant.verdict.name();
    let (mut status, standing) = match mutant {
        _ if mutant.is_new_hole() => (TestCaseStatus::non_success(NonSuccessKind::Failure), ""),
        _ if mutant.is_unmeasured() => (TestCaseStatus::non_success(NonSuccessKind::Error), ""),
        MutantRecord { pending: true, .. } => (TestCaseStatus::skipped(), " (pending)"),
        MutantRecord { verdict: Verdict::Caught, .. } => (TestCaseStatus::success(), ""),
        MutantRecord { accepted: Some(_), .. } => (TestCaseStatus::skipped(), " (accepted)"),
        _ => (TestCaseStatus::skipped(), ""),
    };
    status.set_type(verdict);
    status.set_message(text(&format!("{verdict}{standing}: {}", mutant.description.trim())));
    status.set_description(text(&format!("{}\n\n{}", story(report, mutant), mutant.diff)));
    named(&mutant.rule, &mutant.id, status)
}

fn error(suite: &str, name: &str, message: &str) -> TestCase {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
    status.set_message(text(message));
    named(suite, name, status)
}

fn named(suite: &str, name: &str, status: TestCaseStatus) -> TestCase {
    let mut case = TestCase::new(text(name), status);
    case.set_classname(text(suite));
    case
}

/// quick-junit drops tabs, and lets through two characters that XML forbids.
fn text(text: &str) -> String {
    printable(text).replace('\t', "    ").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
