//! Reads what the real checkers printed.

use crate::support::recorded;
use archmutant::domain::finding::{Finding, Format, Reading};

const CHANGED: [&str; 5] = [
    "src/domain/first.ts",
    "src/domain/second.ts",
    "src/application/ping.ts",
    "src/application/fake.ts",
    "src/main.ts",
];

fn read(profile: &str, recording: &str, exit_code: i32) -> Reading {
    let folder = profile.trim_start_matches("archunit-");
    recorded::read(profile, &[&format!("{folder}/{recording}.txt")], exit_code, &CHANGED).unwrap()
}

/// Each finding's test, and the changed files that it names.
fn summary(findings: &[Finding]) -> Vec<String> {
    let describe = |finding: &Finding| {
        assert_eq!(finding.format, Format::Known, "{finding:?}");
        let named = CHANGED.iter().filter(|path| finding.text.contains(*path));
        let stems: Vec<&str> = named.map(|path| archmutant::domain::path::stem(path)).collect();
        format!("{}{}: {}", finding.test.name, if finding.test.incidental { "?" } else { "" }, stems.join(" "))
    };
    findings.iter().map(describe).collect()
}

#[test]
fn dependency_cruiser_gives_one_finding_for_each_violation() {
    let (first, second) = ("domain-not-to-infrastructure: first", "domain-not-to-infrastructure: second");
    for recording in ["violations", "violations-coloured"] {
        let reading = read("dependency-cruiser", recording, 4);
        assert_eq!(summary(&reading.findings), ["not-to-test: fake", "no-circular: ping", second, first]);
        assert!(reading.counted && reading.problem.is_none());
    }
    // A rule's comment names main.ts, and is no part of its findings.
    let long = read("dependency-cruiser", "long", 6);
    let expected = ["not-to-unresolvable?: ", "not-to-test: fake", "no-orphans?: ", "no-orphans?: ", second, first];
    assert_eq!(summary(&long.findings), expected);
    assert_eq!(summary(&long.warnings), ["no-circular: ping"]);
    assert!(long.counted);
}

#[test]
fn eslint_gives_each_finding_its_file_and_its_rule() {
    let rules = ["no-restricted-imports", "import/no-restricted-paths", "boundaries/dependencies"];
    let expected = ["first", "second"].map(|file| rules.map(|rule| format!("{rule}: {file}"))).concat();
    for recording in ["violations-coloured", "too-many-warnings"] {
        let reading = read("eslint", recording, 1);
        assert_eq!(summary(&reading.findings), expected);
        assert!(reading.counted && reading.problem.is_none());
    }
}

#[test]
fn a_file_that_eslint_cannot_parse_did_not_build() {
    assert!(recorded::read("eslint", &["eslint/violations.txt"], 1, &["src/domain/bad.ts"]).is_err());
}

#[test]
fn archunit_gives_one_finding_for_each_dependency() {
    let cases = [
        ("archunit-vitest", "violations"),
        ("archunit-vitest", "violations-coloured"),
        ("archunit-jest", "violations"),
    ];
    for (profile, recording) in cases {
        let reading = read(profile, recording, 1);
        let found: Vec<String> =
            summary(&reading.findings).iter().map(|line| line.replace("architecture > ", "")).collect();
        let expected = [
            "keeps the domain away from infrastructure: first",
            "keeps the domain away from infrastructure: second",
            "has no cycles: ping",
            "has no cycles: ping",
            "keeps tests out of production: fake",
        ];
        assert_eq!(found, expected, "{profile} {recording}");
        assert_eq!((reading.failed.len(), reading.problem), (3, None));
    }
}

#[test]
fn a_passing_run_has_no_finding() {
    for profile in ["dependency-cruiser", "archunit-vitest", "archunit-jest"] {
        let reading = read(profile, "pass", 0);
        assert!(reading.findings.is_empty() && reading.problem.is_none(), "{reading:?}");
    }
}

#[test]
fn a_run_that_proves_nothing_says_why() {
    let cases = [
        ("dependency-cruiser", "broken-config", 1, "configuration is not valid"),
        ("dependency-cruiser", "cache-without-git", 1, "--cache option"),
        ("dependency-cruiser", "no-typescript", 0, "read no module"),
        ("eslint", "broken-config", 2, "could not find plugin"),
        ("eslint", "no-files", 2, "No files matching"),
        ("eslint", "missing-resolver", 1, "unable to load resolver"),
        ("archunit-vitest", "no-tests", 1, "ran no test"),
        ("archunit-vitest", "all-skipped", 0, "ran no test"),
        ("archunit-vitest", "timed-out", 1, "timed out"),
        ("archunit-vitest", "empty-selection", 1, "selects no file"),
        ("archunit-vitest", "broken-tsconfig", 1, "did not load"),
        ("archunit-vitest", "suite-does-not-load", 1, "Cannot find package"),
        ("archunit-jest", "no-tests", 1, "ran no test"),
        ("archunit-jest", "all-skipped", 0, "ran no test"),
        ("archunit-jest", "timed-out", 1, "timed out"),
        ("archunit-jest", "broken-tsconfig", 1, "Could not read TypeScript config"),
        ("archunit-jest", "suite-does-not-load", 1, "Cannot find module"),
    ];
    for (profile, recording, exit_code, cause) in cases {
        let problem = read(profile, recording, exit_code).problem;
        assert!(problem.as_ref().is_some_and(|problem| problem.contains(cause)), "{profile} {recording}: {problem:?}");
    }
}
