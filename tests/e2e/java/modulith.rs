use super::*;
use archmutant::domain::verdict::Verdict::{Caught, CompileFailed};

const CONFIG: &str = r#"version = 1

[[check]]
name = "modules"
profile = "spring-modulith"
run = "mvn -B test"

[[rule]]
id = "internals"
intent = "Orders use only the inventory's API."
base = "src/main/java/store"
from = ["order"]
forbid = ["inventory/internal"]
"#;

fn store() -> Option<Project> {
    let project = maven_project("tests/fixtures/java-modulith")?;
    project.write("archmutant.toml", CONFIG);
    Some(project)
}

/// Under a formatter, a licence check and every compiler warning, so all forms are shown to pass those too.
#[test]
fn a_whole_catalog_takes_at_most_six_runs_and_misses_what_the_profile_says() {
    let Some(project) = store() else { return };
    project.sh("for file in $(find src/main -name '[A-Z]*.java'); do sed -i '1i /* Copyright The Shop */' $file; done");
    add_spotless(
        &project,
        "<googleJavaFormat><version>1.28.0</version></googleJavaFormat>
         <licenseHeader><content>/* Copyright The Shop */</content></licenseHeader>",
    );
    let strict = "<compilerArgs><arg>-Xlint:all</arg><arg>-Werror</arg></compilerArgs>";
    project.replace("pom.xml", "3.14.1</version>", &format!("3.14.1</version><configuration>{strict}</configuration>"));

    let run = project.archmutant(&["run"]);
    run.exits(1);
    assert_profile_agrees(&run, generated(&run));
    assert_controls_pass(&run);
    assert!(run.report().summary.check_runs <= 6, "{:?}", run.report().summary);
}

#[test]
fn a_newer_archunit_sees_catch_clauses_and_a_missing_class_is_no_catch() {
    let Some(project) = store() else { return };
    let archunit = "<groupId>com.tngtech.archunit</groupId><artifactId>archunit</artifactId><version>1.5.0</version>";
    let mutant = |id: &str, code: &str| {
        let source = format!("package store.pricing;\nclass Offer {{ {code} }}");
        project.add_mutant(id, "internals", "src/main/java/store/pricing/Offer.java", &source);
    };
    mutant("missing", "store.inventory.Missing value;");
    mutant("catch", "void run() { try { run(); } catch (store.inventory.SoldOut e) {} }");
    project
        .write(
            "src/main/java/store/inventory/SoldOut.java",
            "package store.inventory;\npublic class SoldOut extends Error {}",
        )
        .replace("archmutant.toml", "from =", "tests = [\"verifies_the_modules\"]\nfrom =")
        .replace(
            "pom.xml",
            "<dependencies>",
            &format!("<dependencies><dependency>{archunit}<scope>test</scope></dependency>"),
        );
    run_only(&project, &["catch", "missing"]).judges("catch", Caught).judges("missing", CompileFailed);
}
