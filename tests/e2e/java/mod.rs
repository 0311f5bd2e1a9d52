//! ArchUnit and Spring Modulith, under real Maven and Gradle. A build takes seconds, so each test
//! proves as much as one audit can.

mod catalog;
mod gradle;
mod maven;
mod modulith;
mod output;
mod rules;

use crate::support::{Project, Run, in_repository, tools};
use archmutant::checker::profiles::Profiles;
use archmutant::domain::trial::Purpose;
use archmutant::domain::verdict::Verdict;
use archmutant::report::model::MutantRecord;

const ARCHITECTURE_TEST: &str = "src/test/java/shop/ArchitectureTest.java";
/// The start of the ids of the sample's generated dependencies.
const PAIR: &str = "domain-is-pure:domain:infrastructure";

fn maven_project(path: &str) -> Option<Project> {
    tools::available(&["javac", "mvn"]).then(|| Project::copy_of(path))
}

fn sample() -> Option<Project> {
    maven_project("sandbox/java-archunit")
}

fn add_plugin(project: &Project, group: &str, artifact: &str, version: &str, rest: &str) {
    let coordinates =
        format!("<groupId>{group}</groupId><artifactId>{artifact}</artifactId><version>{version}</version>");
    project.replace("pom.xml", "</plugins>", &format!("<plugin>{coordinates}{rest}</plugin></plugins>"));
}

/// Makes the build start by checking the format of the production code.
fn add_spotless(project: &Project, steps: &str) {
    let rest = format!(
        "<configuration><java><includes><include>src/main/**/*.java</include></includes>{steps}</java></configuration>
         <executions><execution><phase>validate</phase><goals><goal>check</goal></goals></execution></executions>"
    );
    add_plugin(project, "com.diffplug.spotless", "spotless-maven-plugin", "3.6.0", &rest);
}

/// The source scan that the manual recommends.
fn documented_scan() -> String {
    let manual = std::fs::read_to_string(in_repository("docs/checkers/java.md")).unwrap();
    manual.split_once("```java\n").unwrap().1.split_once("```").unwrap().0.to_owned()
}

/// Audits only the mutants with these ids.
fn run_only(project: &Project, mutants: &[&str]) -> Run {
    let options = mutants.iter().flat_map(|mutant| ["--mutant", mutant]);
    project.archmutant(&Vec::from_iter(["run"].into_iter().chain(options)))
}

fn generated(run: &Run) -> impl Iterator<Item = &MutantRecord> {
    run.report().mutants.iter().filter(|mutant| mutant.form.is_some())
}

fn is_declared_blind_spot(run: &Run, mutant: &MutantRecord) -> bool {
    let check = &run.report().checks[0];
    let version = check.version.as_ref().expect("the checker's version is known").parse().unwrap();
    Profiles::built_in().get(&check.profile).unwrap().blind_spot.iter().any(|spot| {
        mutant.family.as_ref() == Some(&spot.family)
            && (spot.forms.is_empty() || spot.forms.contains(mutant.form.as_ref().unwrap()))
            && spot.versions.as_ref().is_none_or(|versions| versions.matches(&version))
    })
}

/// The profile's blind spots are missed, and every other form is caught.
#[track_caller]
fn assert_profile_agrees<'a>(run: &Run, mutants: impl Iterator<Item = &'a MutantRecord>) {
    let mut count = 0;
    for mutant in mutants {
        run.judges(&mutant.id, if is_declared_blind_spot(run, mutant) { Verdict::Missed } else { Verdict::Caught });
        count += 1;
    }
    assert!(count >= 95, "only {count} forms were tried");
}

#[track_caller]
fn assert_controls_pass(run: &Run) {
    let controls = run.report().trials.iter().filter(|trial| trial.purpose == Purpose::Controls);
    let codes = Vec::from_iter(controls.flat_map(|trial| &trial.commands).map(|command| command.exit_code));
    assert!(!codes.is_empty() && codes.iter().all(|code| *code == Some(0)), "{codes:?}");
}
