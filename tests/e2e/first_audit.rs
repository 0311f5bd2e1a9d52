//! `archmutant init && archmutant run`, on real projects that have nothing of archmutant's.

use crate::support::{Project, Run, tools};
use archmutant::domain::verdict::Verdict::{self, Caught, Missed};
use archmutant::report::model::RuleStatus;
use std::collections::BTreeSet;

fn bare(path: &str, toolchain: &[&str]) -> Option<Project> {
    let project = tools::available(toolchain).then(|| Project::copy_of(path))?;
    project.sh("rm -rf archmutant.toml .archmutant");
    Some(project)
}

/// Every drafted rule holds against the plain violation, and everything is measured.
#[track_caller]
fn first_audit(project: &Project, command: &str) -> Run {
    let before = project.commit().state();
    project.archmutant(&["init"]).exits(0).says(&format!("$ {command}"));
    let run = project.archmutant(&["run"]);
    assert!(run.code <= 1 && run.report().is_all_measured(), "{}{}", run.stderr, run.stdout);
    assert!(run.report().rules.iter().all(|rule| rule.status != RuleStatus::Open), "{}", run.stdout);
    assert_eq!(project.sh("git status --short"), "?? archmutant.toml\n");
    let changed = project.state().into_iter().filter(|(path, state)| before.get(path) != Some(state));
    let changed = Vec::from_iter(changed.map(|(path, _)| path).filter(|path| !path.starts_with(".git")));
    assert_eq!(changed, ["archmutant.toml"].map(std::path::PathBuf::from));
    run
}

fn catchers(run: &Run) -> BTreeSet<&str> {
    run.report().mutants.iter().flat_map(|mutant| &mutant.caught_by).map(String::as_str).collect()
}

#[track_caller]
fn assert_has(run: &Run, form: &str, verdict: Verdict) {
    let mut of_form = run.report().mutants.iter().filter(|mutant| mutant.form.as_deref() == Some(form));
    assert!(of_form.any(|mutant| mutant.verdict == verdict), "no {form} is {verdict:?}:\n{}", run.stdout);
}

#[test]
fn on_the_java_sample() {
    let Some(project) = bare("sandbox/java-archunit", &["javac", "mvn"]) else { return };
    let run = first_audit(&project, "mvn -B test -Dtest=ArchitectureTest");
    assert!(
        catchers(&run).is_superset(&["domain_does_not_depend_on_infrastructure", "packages_are_free_of_cycles"].into())
    );
    assert_has(&run, "const-int", Missed);
}

#[test]
fn on_a_maven_project_of_several_modules() {
    let Some(project) = bare("tests/fixtures/java-multi-module", &["javac", "mvn"]) else { return };
    let run = first_audit(&project, "mvn -B test -Dtest=LayersTest -Dsurefire.failIfNoSpecifiedTests=false");
    assert!(run.report().rules.iter().any(|rule| rule.status == RuleStatus::CompilerEnforced), "{}", run.stdout);
    assert_has(&run, "field", Caught);
    assert_has(&run, "const-int", Missed);
}

#[test]
fn on_the_typescript_sample() {
    let Some(project) = bare("sandbox/typescript-shop", &["node", "npm"]) else { return };
    let run = first_audit(&project, "npm run architecture");
    assert!(project.read("archmutant.toml").contains("setup = \"npm ci\""));
    assert_has(&run, "import-type", Missed);
}

#[test]
fn on_a_pnpm_workspace() {
    let Some(mut project) = bare("tests/fixtures/typescript-pnpm-workspace", &["node", "npm"]) else { return };
    let pnpm = tools::installed("pnpm", &[], "npm install --prefix . --no-save pnpm@10.18.3");
    project.with_programs(&pnpm.join("node_modules/.bin")).write(".gitignore", "node_modules\n");
    project.sh(&format!("pnpm install --frozen-lockfile --store-dir '{}/store'", pnpm.display()));
    let run = first_audit(&project, "pnpm run architecture");
    assert_eq!(catchers(&run), ["domain-not-to-infrastructure"].into());
    let plain = run.report().mutants.iter().find(|mutant| mutant.plain).unwrap();
    assert!(plain.diff.contains("@shop/infrastructure"), "{}", plain.diff);
}

#[test]
fn on_the_python_sample() {
    let Some(mut project) = bare("sandbox/python-shop", &["python3"]) else { return };
    project.with_programs(&tools::import_linter());
    let run = first_audit(&project, "lint-imports");
    assert_eq!(catchers(&run), ["No cycles", "Production does not use tests", "The domain is pure"].into());
}

#[test]
fn on_the_go_sample() {
    let Some(mut project) = bare("sandbox/go-shop", &["go"]) else { return };
    project.with_programs(&tools::go_arch_lint());
    let run = first_audit(&project, "go-arch-lint check");
    assert!(catchers(&run).contains("domain"));
    assert_has(&run, "linkname", Missed);
}

#[test]
fn on_the_rust_sample() {
    let Some(project) = bare("sandbox/rust-shop", &["cargo"]) else { return };
    let run = first_audit(&project, "cargo test --test architecture");
    assert_has(&run, "plain", Caught);
    assert_has(&run, "grouped-use", Missed);
}
