//! ArchUnit rules that are weaker than they look, and places other than folders.

use super::*;
use archmutant::domain::verdict::Verdict::{Caught, Missed};
use archmutant::report::model::{CauseKind, RuleStatus};

const FROZEN_VIOLATIONS: &str = "0b9f3c1e-6d52-4a7e-9c41-5f0d2e8a7b63";

/// No two of them guard the same pair.
const TESTS: &str = r#"package shop;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.*;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.freeze.FreezingArchRule.freeze;

import com.tngtech.archunit.junit.*;
import com.tngtech.archunit.lang.ArchRule;

@AnalyzeClasses(packages = "shop")
class ArchitectureTest {
  @ArchTest static ArchRule mistyped_target = noClasses().that().resideInAPackage("shop.domain..")
      .should().dependOnClassesThat().resideInAPackage("shop.aplication..");

  @ArchTest static ArchRule empty_selection = noClasses().that().resideInAPackage("shop.domian..")
      .should().dependOnClassesThat().resideInAPackage("shop.application..").allowEmptyShould(true);

  @ArchTest static ArchRule not_in_the_store = freeze(noClasses().that().resideInAPackage("shop.domain..")
      .should().dependOnClassesThat().resideInAPackage("shop.application.."));

  @ArchTest static ArchRule access_without_dots = noClasses().that().resideInAPackage("shop.domain")
      .should().accessClassesThat().resideInAPackage("shop.web..");

  @ArchTest static ArchRule frozen = freeze(noClasses().that().resideInAPackage("shop.domain..")
      .should().dependOnClassesThat(resideInAPackage("java.sql..").or(simpleName("Pool")).or(simpleNameEndingWith("Dao")))
      .as("frozen"));

  @ArchTest static ArchRule one_class = noClasses().that().haveSimpleName("Checkout")
      .should().dependOnClassesThat().resideInAPackage("shop.web..");
}
"#;

/// Each rule's id, its test, its `from` and what it forbids.
const RULES: [[&str; 4]; 8] = [
    ["typo", "mistyped_target", "domain", "forbid = ['application']"],
    ["empty", "empty_selection", "domain", "forbid = ['application']"],
    ["unstored", "not_in_the_store", "domain", "forbid = ['application']"],
    ["weak", "access_without_dots", "domain", "forbid = ['web']"],
    ["external", "frozen", "domain", "forbid_external = ['java.sql']"],
    ["to-file", "frozen", "domain", "forbid = ['infrastructure/Pool.java']"],
    ["suffix", "frozen", "domain", "forbid = ['infrastructure/*Dao.java']"],
    ["from-file", "one_class", "application/Checkout.java", "forbid = ['web']"],
];

fn project() -> Option<Project> {
    let project = sample()?;
    let check = project.read("archmutant.toml").split("\n\n").take(2).collect::<Vec<_>>().join("\n");
    let rules = RULES.map(|[id, test, from, forbid]| {
        format!(
            "\n[[rule]]\nid = '{id}'\nintent = 'As its test says.'\ntests = ['{test}']\n\
             base = 'src/main/java/shop'\nfrom = ['{from}']\n{forbid}"
        )
    });
    for (package, class, members) in
        [("web", "Page", ""), ("infrastructure", "OrderDao", ""), ("domain", "Legacy", "java.sql.Date day;")]
    {
        let source = format!("package shop.{package};\npublic class {class} {{ {members} }}\n");
        project.write(&format!("src/main/java/shop/{package}/{class}.java"), source);
    }
    let known_violation = "Field <shop.domain.Legacy.day> has type <java.sql.Date> in (Legacy.java:0)\n";
    let store = format!("freeze.store.default.path={}\n", project.path("store").display());
    project
        .remove(".archmutant")
        .write("archmutant.toml", check + &rules.concat())
        .write(ARCHITECTURE_TEST, TESTS)
        .write("store/stored.rules", format!("frozen={FROZEN_VIOLATIONS}\n"))
        .write(&format!("store/{FROZEN_VIOLATIONS}"), known_violation)
        .write("src/test/resources/archunit.properties", store);
    Some(project)
}

#[test]
fn weak_rules_show_as_holes_of_the_configuration_and_sound_ones_do_not() {
    let Some(project) = project() else { return };
    let before = project.state();
    let run = run_only(&project, &["*:plain", "weak:*:field", "weak:*:in-subpackage", "external:*"]);
    run.exits(1);
    assert!(project.state() == before, "the freeze store has changed");

    for rule in ["typo", "empty", "unstored"] {
        assert_eq!(run.status(rule), RuleStatus::Open, "{rule}");
    }
    for rule in ["to-file", "suffix", "from-file"] {
        assert_eq!(run.status(rule), RuleStatus::Enforced, "{rule}");
    }
    run.judges("weak:domain:web:plain", Caught);
    for form in ["field", "in-subpackage"] {
        let hole = run.mutant(&format!("weak:domain:web:{form}"));
        assert_eq!(hole.cause.as_ref().map(|cause| cause.kind), Some(CauseKind::Config), "{hole:#?}");
    }
    let external = Vec::from_iter(generated(&run).filter(|mutant| mutant.rule == "external"));
    assert!(external.len() > 30);
    for mutant in external {
        run.judges(&mutant.id, if is_declared_blind_spot(&run, mutant) { Missed } else { Caught });
    }
}

#[test]
fn no_stored_mutant_may_touch_the_rules_the_build_or_the_freeze_store() {
    let Some(project) = project() else { return };
    let store = format!("store/{FROZEN_VIOLATIONS}");
    for path in [ARCHITECTURE_TEST, "pom.xml", &store, "src/test/resources/archunit_ignore_patterns.txt"] {
        project.add_mutant("cheat", "typo", path, ".*");
        project.archmutant(&["run"]).exits(2).says("protected");
    }
}
