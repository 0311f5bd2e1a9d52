//! The ways in which a Maven build can fail without catching, or pass without checking.

use super::*;
use archmutant::domain::verdict::Verdict::{Caught, CompileFailed, Inconclusive, Missed};

const RUN: &str = "mvn -B test -Dtest=ArchitectureTest";

#[test]
fn a_check_that_runs_no_test_or_skips_them_all_is_no_baseline() {
    let Some(project) = sample() else { return };
    project.replace(ARCHITECTURE_TEST, "@ArchTest\n", "@ArchTest @com.tngtech.archunit.junit.ArchIgnore\n");
    run_only(&project, &["static-call"]).exits(3).says("all were skipped");

    // What an earlier build has left must not stand in for the tests.
    let passed = std::fs::read(in_repository("tests/recorded/archunit-maven/pass.ArchitectureTest.xml")).unwrap();
    project.write("target/surefire-reports/TEST-shop.ArchitectureTest.xml", passed);
    project.replace("archmutant.toml", RUN, &format!("{RUN} -DskipTests"));
    run_only(&project, &["static-call"]).exits(3).says("no tests ran");
}

/// In one copy, in this order, and with a failing report in the user's own `target`.
#[test]
fn no_class_or_report_of_an_earlier_build_is_evidence() {
    let Some(project) = sample() else { return };
    let failed = "tests/recorded/archunit-maven/violations-in-colour.ArchitectureTest.xml";
    let order = "src/main/java/shop/domain/Order.java";
    let edit = |id: &str, code: &str| {
        let edit = format!("path = '{order}'\nfind = 'quantity * unitPrice'\nreplace = '{code}'");
        let mutant = format!("rule = 'domain-is-pure'\ndescription = 'An edit.'\n[[edit]]\n{edit}");
        project.write(&format!(".archmutant/mutants/{id}.toml"), mutant);
    };
    edit("step-1", "shop.infrastructure.Pool.available()");
    edit("step-2", "shop.infrastructure.Pool.missing()");
    project
        .add_mutant(
            "step-3",
            "domain-is-pure",
            "src/main/java/shop/domain/Late.java",
            "package shop.domain; class Late { int size = shop.infrastructure.Pool.SIZE; }",
        )
        .write("target/surefire-reports/TEST-shop.Old.xml", std::fs::read(in_repository(failed)).unwrap());

    let run = project.archmutant(&["run", "--jobs", "1", "--no-batch", "--mutant", "step-*"]);
    run.judges("step-1", Caught).judges("step-2", CompileFailed).judges("step-3", Missed).exits(1);
}

#[test]
fn a_failure_that_the_build_ignores_is_a_hole() {
    let Some(project) = sample() else { return };
    project.replace(
        "pom.xml",
        "<properties>",
        "<properties><maven.test.failure.ignore>true</maven.test.failure.ignore>",
    );
    run_only(&project, &["static-call"])
        .judges("static-call", Missed)
        .exits(1)
        .says("reports it, and the check passes");
}

#[test]
fn a_formatter_that_rejects_a_mutant_is_no_catch_and_no_compile_error() {
    let Some(project) = sample() else { return };
    add_spotless(&project, "<trimTrailingWhitespace/>");
    project.replace(".archmutant/mutants/static-call.toml", "class Capacity {", "class Capacity {  ");
    let run = run_only(&project, &["static-call"]);
    run.judges("static-call", Inconclusive).exits(3).says("add -Dspotless.check.skip=true");
}
