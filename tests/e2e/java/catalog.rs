//! The whole catalog against ArchUnit, before and after the fixes that the profile suggests.

use super::*;
use archmutant::domain::verdict::Verdict::{Caught, CompileFailed, Missed};
use std::collections::BTreeSet;

/// What ArchUnit 1.5.0 was seen to miss when it was run directly on each form.
const MISSED: &str = "
    annotation-default-class annotation-default-constant annotation-on-local annotation-source
    annotation-value-constant array-creation cast cast-and-object-method cast-array cast-cycle cast-intersection
    cast-qualified class-forname class-loader const-boolean const-char const-concat const-double const-folded
    const-int const-interface const-into-own-constant const-long const-qualified const-static-import const-string
    const-string-switch-label const-switch-label dead-code-debug-flag dead-code-if-false generic-arg-in-body
    generic-arg-of-owner inlined-cycle lambda-implements-target lambda-param-type local-cycle local-qualified
    local-variable multi-array-creation record-component-annotation subpackage-build-classes-test subpackage-out-test
    type-parameter-annotation type-use-annotation-field type-use-annotation-generic type-witness";

#[test]
fn the_sample_gives_its_verdicts_batched_or_not_and_stays_as_it_was() {
    let Some(project) = sample() else { return };
    let before = project.commit().state();
    let run = project.archmutant(&["run"]);
    run.exits(0);
    assert!(project.state() == before, "the project has changed");

    for (mutant, verdict) in [
        ("static-call", Caught),
        ("inlined-constant", Missed),
        ("uses-a-test-class", CompileFailed),
        ("imported-constant", Caught),
        ("qualified-constant", Missed),
        ("import-with-a-line-break", Missed),
        ("domain-calls-application", Caught),
        ("cycle-inside-a-layer", Missed),
        ("cycle-through-the-root-package", Missed),
        ("test-helper-under-main", Caught),
        ("test-class-by-name", Missed),
    ] {
        run.judges(mutant, verdict);
    }
    assert_eq!(run.mutant("imported-constant").caught_by, ["naïve_scan_finds_no_infrastructure_import"]);
    assert!(
        run.mutant("static-call").evidence[0].quote.contains("calls method <shop.infrastructure.Pool.available()>")
    );

    let missed = generated(&run).filter(|mutant| mutant.verdict == Missed).filter_map(|mutant| mutant.form.as_deref());
    assert_eq!(BTreeSet::from_iter(missed), MISSED.split_whitespace().collect());
    assert_profile_agrees(&run, generated(&run));
    assert_controls_pass(&run);
    assert_eq!(run.report().checks[0].version.as_deref(), Some("1.5.0"));
    assert!(run.report().coverage.not_examined.iter().any(|left_out| left_out.why.contains("Java 21")));

    let alone = project.archmutant(&["run", "--no-batch", "--mutant", "*:enum-switch", "--mutant", "*:const-int"]);
    assert_eq!(alone.verdicts().len(), 2);
    for (mutant, verdict) in alone.verdicts() {
        run.judges(&mutant, verdict);
    }
}

/// Every violation also closes a cycle, of which ArchUnit lists only the first 20 edges.
#[test]
fn one_pair_takes_at_most_six_runs_although_two_tests_fail() {
    let Some(project) = sample() else { return };
    let pair = "base = 'src/main/java/shop'\nfrom = ['domain']\nforbid = ['infrastructure']";
    let run = project.audits("archunit-maven", "mvn -B test -Dtest=ArchitectureTest", pair).archmutant(&["run"]);
    assert!(run.report().summary.caught > 60 && run.report().summary.check_runs <= 6, "{}", run.stdout);
}

#[test]
fn the_suggested_fixes_close_every_blind_spot_that_has_one() {
    const DIRECT: &str = "domain_does_not_depend_on_infrastructure";
    let Some(project) = sample() else { return };
    project
        .write("src/test/java/shop/SourcesTest.java", documented_scan())
        .replace(ARCHITECTURE_TEST, "DoNotIncludeTests.class", "ArchitectureTest.Production.class")
        .replace(
            ARCHITECTURE_TEST,
            "class ArchitectureTest {",
            r#"class ArchitectureTest {
              static class Production implements com.tngtech.archunit.core.importer.ImportOption {
                public boolean includes(com.tngtech.archunit.core.importer.Location location) {
                  return !location.contains("/target/test-classes/");
                }
              }

              @ArchTest
              static final ArchRule domain_reaches_no_infrastructure = noClasses().that().resideInAPackage("shop.domain..")
                  .should().transitivelyDependOnClassesThat().resideInAPackage("shop.infrastructure..");"#,
        )
        .replace("archmutant.toml", "-Dtest=ArchitectureTest", "-Dtest=ArchitectureTest,SourcesTest")
        .replace(
            "archmutant.toml",
            &format!("tests = [\"{DIRECT}\"]"),
            "tests = [\"domain_*\"]\n\
             families = { unused-import = true, doc-comment = true, computed = true, neutral = true }",
        );

    let run = run_only(&project, &[&format!("{PAIR}:*")]);
    assert_controls_pass(&run);
    assert!(generated(&run).count() > 115);
    for mutant in generated(&run) {
        let is_caught_by = |test: &str| mutant.caught_by.iter().any(|name| name == test);
        let family = mutant.family.as_deref().unwrap();
        let is_fixed = match family {
            "computed" => mutant.verdict == Missed,
            "neutral" => is_caught_by("domain_reaches_no_infrastructure"),
            _ => is_caught_by("domain_does_not_name_infrastructure"),
        };
        let direct_rule_sees_it = family == "test-lookalike" || !is_declared_blind_spot(&run, mutant);
        assert!(is_fixed && is_caught_by(DIRECT) == direct_rule_sees_it, "{mutant:#?}");
    }
}
