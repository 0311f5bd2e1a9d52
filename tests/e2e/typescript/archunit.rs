use super::*;

const FIXTURE: &str = "tests/fixtures/typescript-archunit";

#[test]
fn under_vitest_it_reads_import_statements_only() {
    if !has_node() {
        return;
    }
    let project = shop_with(FIXTURE);
    let pure = format!("{DOMAIN_TO_INFRASTRUCTURE}\n{EVERY_FAMILY}\ntests = ['keeps the domain *']");
    let cycles = "acyclic = ['src/application']\ntests = ['architecture > has no cycles']";
    configure(&project, "archunit-vitest", "vitest run", NO_COMPILE, &[("pure", &pure), ("cycles", cycles)]);
    let run = audit(&project, &[]);
    let expected = "export-from export-star export-star-as export-type-from type-expression dynamic-import \
                    dynamic-template require create-require import-equals create-require-renamed triple-slash \
                    global-type module-augmentation computed-import jsdoc-type jsdoc-import neutral-barrel neutral-relay";
    assert_blind_to(&run, "pure", "archunit-vitest", expected);
    assert_blind_to(&run, "cycles", "archunit-vitest", "dynamic-cycle re-export-cycle");
    assert_eq!(run.report().coverage.tests_never_failed, ["architecture > keeps tests out of production"]);
    assert_eq!(run.report().checks[0].version.as_deref(), Some("2.5.4"));

    configure(&project, "archunit-vitest", "vitest run", "", &[("pure", "")]);
    add_ill_typed_mutant(&project, "pure");
    audit(&project, &[]).judges("ill-typed", Verdict::CompileFailed);
}

#[test]
fn under_jest_it_catches_misses_and_needs_a_mutant_that_compiles() {
    if !has_node() {
        return;
    }
    let project = shop_with(FIXTURE);
    let rule = "from = ['src/domain']\nforbid = ['test']\ntests = ['keeps tests out of production']";
    configure(&project, "archunit-jest", "jest", "", &[("untested", rule)]);
    add_ill_typed_mutant(&project, "untested");
    let run = audit(&project, &["--mutant=ill-typed", "--mutant=*:plain", "--mutant=*:export-star"]);
    run.judges("ill-typed", Verdict::CompileFailed);
    assert_blind_to(&run, "untested", "archunit-jest", "export-star");
    assert_eq!(run.report().summary.caught, 1);
    assert_eq!(run.report().coverage.tests_never_failed.len(), 2);
}
