//! The profiles, on output recorded from the real checkers.

use crate::support::recorded;
use archmutant::domain::finding::Reading;
use archmutant::domain::trial::Outcome;

const CHANGED: [&str; 2] = ["src/shop/domain/discount.py", "src/shop/infrastructure/pool.py"];

fn read(profile: &str, name: &str, exit_code: i32) -> Result<Reading, Outcome> {
    let files = [format!("{profile}/{name}.txt"), format!("{profile}/{name}.xml")];
    let files: Vec<&str> = files.iter().map(String::as_str).take(if profile == "pytest" { 2 } else { 1 }).collect();
    recorded::read(profile, &files, exit_code, &CHANGED)
}

/// The test of each finding that holds this word.
#[track_caller]
fn tests_naming(word: &str, profile: &str, name: &str) -> Vec<String> {
    let reading = read(profile, name, 1).unwrap();
    assert_eq!(reading.problem, None);
    reading
        .findings
        .into_iter()
        .filter(|finding| finding.text.contains(word))
        .map(|finding| finding.test.name)
        .collect()
}

#[test]
fn a_pass_has_no_finding_even_with_a_warning() {
    for (profile, name, tests) in [
        ("import-linter", "pass", 3),
        ("import-linter", "warning", 3),
        ("tach", "pass", 0),
        ("tach", "warning", 0),
        ("pytest", "pass", 5),
    ] {
        let reading = read(profile, name, 0).unwrap();
        assert_eq!((reading.problem, reading.findings.len(), reading.ran.len()), (None, 0, tests), "{profile}/{name}");
    }
}

#[test]
fn each_chain_of_import_linter_is_a_finding_of_its_contract() {
    for name in ["several", "colour"] {
        assert_eq!(tests_naming("discount", "import-linter", name), ["The domain is pure", "Layers"]);
        assert_eq!(tests_naming("demo", "import-linter", name), ["Production does not use tests"]);
        assert_eq!(tests_naming("- .", "import-linter", name), ["No cycles"]);
        // Two chains pass through it, and the exhaustive contract doesn't list it.
        assert_eq!(tests_naming("bridge", "import-linter", name), ["The domain is pure", "Layers", "Layers"]);
    }
}

#[test]
fn the_sections_of_tach_are_its_tests() {
    for name in ["violation", "colour"] {
        assert_eq!(tests_naming("discount", "tach", name), ["Internal Dependencies"]);
    }
    assert_eq!(tests_naming("discount", "tach", "json"), ["UndeclaredDependency"]);
    assert!(read("tach", "interface", 1).unwrap().findings[0].test.incidental);
}

#[test]
fn each_import_in_a_pytest_failure_is_a_finding() {
    assert_eq!(
        tests_naming("discount", "pytest", "several"),
        ["test_domain_is_pure", "test_does_not_use_infrastructure[domain]"]
    );
    assert_eq!(tests_naming("audit", "pytest", "several"), ["test_domain_is_pure"]);
}

#[test]
fn a_syntax_error_is_no_finding() {
    for profile in ["import-linter", "tach", "pytest"] {
        assert!(matches!(read(profile, "syntax-error", 1), Err(Outcome::Unbuilt { .. })), "{profile}");
    }
}

#[test]
fn a_run_that_proves_nothing_says_why() {
    for (profile, name, exit_code, reason) in [
        ("import-linter", "mistyped-module", 1, "Module 'shop.domian' does not exist"),
        ("import-linter", "unmatched-ignore", 1, "No matches for ignored import"),
        ("import-linter", "no-contracts", 1, "No contracts found"),
        ("import-linter", "not-installed", 1, "PYTHONPATH = \"{copy}/FOLDER\""),
        ("tach", "broken-config", 1, "Failed to parse"),
        ("tach", "circular-config", 1, "Circular dependency"),
        ("tach", "nothing", 0, "source_roots"),
        ("pytest", "nothing", 5, "selected no test"),
        ("pytest", "collection-error", 2, "stopped before it ran"),
        ("pytest", "no-candidates", 1, "shop.domian*"),
        ("pytest", "crash", 1, "crashed"),
    ] {
        let problem = read(profile, name, exit_code).unwrap().problem;
        assert!(problem.as_ref().is_some_and(|problem| problem.contains(reason)), "{profile}/{name}: {problem:?}");
    }
}
