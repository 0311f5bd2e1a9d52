//! Recorded output of the real tools, and the commands that the profiles derive.

use crate::support::recorded;
use archmutant::checker::check::Check;
use archmutant::checker::profiles::Profiles;
use archmutant::domain::finding::{Format, Reading};
use archmutant::domain::trial::Outcome;
use archmutant::project::tree::Tree;

const CAPACITY: &str = "src/main/java/shop/domain/Capacity.java";

/// Reads the output of a case, and its reports on these test classes.
fn read(profile: &str, case: &str, classes: &[&str], exit_code: i32) -> Result<Reading, Outcome> {
    let reports = classes.iter().map(|class| format!("{profile}/{case}.{class}.xml"));
    let files = Vec::from_iter(reports.chain([format!("{profile}/{case}.txt")]));
    recorded::read(profile, &Vec::from_iter(files.iter().map(String::as_str)), exit_code, &[CAPACITY])
}

fn findings_of<'a>(reading: &'a Reading, test: &str) -> Vec<&'a str> {
    assert!(reading.problem.is_none() && reading.findings.iter().all(|finding| finding.format == Format::Known));
    let own = reading.findings.iter().filter(|finding| finding.test.name == test);
    own.map(|finding| finding.evidence.quote.as_str()).collect()
}

#[test]
fn each_dependency_is_one_finding_under_maven_and_gradle() {
    let call =
        "Method <shop.domain.Capacity.free()> calls method <shop.infrastructure.Pool.available()> in (Capacity.java:7)";
    let maven = read("archunit-maven", "violations-in-colour", &["ArchitectureTest", "ImportsTest"], 1).unwrap();
    assert_eq!(findings_of(&maven, "domain_does_not_depend_on_infrastructure"), [call]);
    assert_eq!(findings_of(&maven, "packages_are_free_of_cycles").len(), 13);
    assert_eq!(findings_of(&maven, "naïve_scan_finds_no_infrastructure_import").len(), 2);
    let gradle = read("archunit-gradle", "violation", &["ArchitectureTest"], 1).unwrap();
    assert_eq!(findings_of(&gradle, "domain_does_not_depend_on_infrastructure"), [call]);
}

#[test]
fn spring_modulith_reports_violations_as_an_error() {
    let reading = read("spring-modulith", "violations", &["ModularityTest"], 1).unwrap();
    let findings = findings_of(&reading, "verifies_the_modules");
    for part in ["depends on non-exposed type", "Allowed targets: none", "- Field <store.inventory.Back.i>"] {
        assert!(findings.iter().any(|finding| finding.contains(part)), "{part} in {findings:#?}");
    }
}

#[test]
fn a_compile_error_is_told_from_a_failed_test() {
    for profile in ["archunit-maven", "archunit-gradle"] {
        assert!(matches!(read(profile, "compile-error", &[], 1), Err(Outcome::Unbuilt { .. })), "{profile}");
    }
}

#[test]
fn a_run_that_proves_nothing_says_why() {
    for (profile, case, classes, exit_code, reason) in [
        ("archunit-maven", "no-matching-test", &[][..], 1, "-Dsurefire.failIfNoSpecifiedTests=false"),
        ("archunit-gradle", "no-matching-test", &[], 1, "none that match --tests"),
        ("archunit-maven", "jvm-crash", &[], 1, "crashed"),
        ("archunit-maven", "empty-selection", &["ArchitectureTest"], 1, "selects no class"),
        ("archunit-maven", "surefire-3.5.3", &["ArchitectureTest"], 0, "no rule in shop.ArchitectureTest can fail"),
        ("archunit-maven", "spotless", &[], 1, "-Dspotless.check.skip=true"),
        ("archunit-maven", "spring-javaformat", &[], 1, "-Dspring-javaformat.skip=true"),
        ("archunit-maven", "license", &[], 1, "-Dlicense.skip=true"),
    ] {
        let problem = read(profile, case, classes, exit_code).unwrap().problem;
        assert!(problem.as_ref().is_some_and(|problem| problem.contains(reason)), "{case}: {problem:?}");
    }
    assert_eq!(read("archunit-maven", "pass", &["ArchitectureTest"], 0).unwrap().problem, None);
}

#[test]
fn the_default_compile_keeps_the_tool_and_the_options_of_the_run() {
    for (run, compile) in [
        ("./mvnw -B clean verify -Pci -pl app -am", "./mvnw -B clean test-compile -Pci -pl app -am"),
        (
            "cd api && CI=1 mvn -pl test-kit test -Dtest='A|B' 2>&1 | tee log",
            "cd api && CI=1 mvn -pl test-kit test-compile -Dtest='A|B'",
        ),
        ("mvn install", "mvn test-compile"),
        ("./gradlew --offline -p api :app:test --tests '*Arch*'", "./gradlew --offline -p api testClasses"),
        ("gradle check", "gradle testClasses"),
    ] {
        let profile = Profiles::built_in().get("spring-modulith").unwrap();
        let check = Check::new("check", "spring-modulith", profile, run, &Tree::new("/nowhere"));
        assert_eq!(check.compile.as_deref(), Some(compile));
    }
}
