//! From a model's proposal to a guarded pull request, with real ArchUnit.

use super::agent;
use crate::support::{Project, tools};
use archmutant::domain::verdict::Verdict;

const TEST: &str = "src/test/java/shop/ArchitectureTest.java";
const ID: &str = "field-of-type-from-infrastructure";

const CONFIG: &str = r#"version = 1

[[check]]
name = "archunit"
profile = "archunit-maven"
run = "mvn -B test -Dtest=ArchitectureTest"

[[rule]]
id = "pure"
intent = "The domain never depends on infrastructure."
tests = ["domain_does_not_depend_on_infrastructure"]
"#;

#[test]
fn a_proposed_hole_is_confirmed_closed_and_cannot_be_reopened_quietly() {
    if !tools::available(&["mvn", "javac"]) {
        return;
    }
    let project = Project::copy_of("sandbox/java-archunit");
    project.remove(".archmutant").write("archmutant.toml", CONFIG);
    let strong = project.read(TEST);
    let weak = strong.replacen("dependOnClassesThat", "accessClassesThat", 1);
    let call = "package shop.domain;\nclass Call { int n = shop.infrastructure.Pool.available(); }\n";
    project.write(TEST, &weak).add_mutant("call", "pure", "src/main/java/shop/domain/Call.java", call);

    // The test on cycles fails on it, but only for as long as infrastructure uses the domain.
    let field = "package shop.domain;\nclass Holder { shop.infrastructure.Pool pool; }\n";
    let proposal =
        super::candidate("A field of a type from infrastructure.", "src/main/java/shop/domain/Holder.java", field);
    let run =
        project.archmutant(&["discover", "--rule", "pure", "--rounds", "1", "--agent", &agent(&project, &[proposal])]);
    run.exits(0).says("1 slipped through, 1 stored");
    assert!(std::fs::read_to_string(project.outside("prompts")).unwrap().contains("accessClassesThat"));
    assert!(project.archmutant(&["run", "-j1"]).exits(0).judges(ID, Verdict::WrongTest).mutant(ID).pending);

    project.archmutant(&["review", "--confirm", ID]).exits(0);
    project.archmutant(&["run", "--mutant", ID]).exits(1).judges(ID, Verdict::WrongTest);
    project.write(TEST, &strong).archmutant(&["run", "--holes"]).exits(0).judges(ID, Verdict::Caught);

    project.commit().sh("git checkout -qb revert");
    project.write(TEST, &weak).remove(&format!(".archmutant/mutants/{ID}.toml")).commit();
    let run = project.archmutant(&["run", "--base", "main", "-j1"]);
    run.exits(1).judges(ID, Verdict::WrongTest).judges("call", Verdict::Caught);
    run.says(&format!("modified {TEST}")).says(&format!("deleted .archmutant/mutants/{ID}.toml"));
}
