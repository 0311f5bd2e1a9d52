//! Python: import-linter, tach, pytestarch and pytest-archon, all real and pinned.

mod compile;
mod environments;
mod fixes;
mod forms;
mod layouts;
mod output;
mod sample;

use crate::support::{Project, Run, in_repository, tools};
use archmutant::domain::verdict::Verdict;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// Rules for the other checkers, to lay over the sample.
const CHECKERS: &str = "tests/fixtures/python-checkers";

/// A profile and its command.
type Checker = (&'static str, &'static str);
const IMPORT_LINTER: Checker = ("import-linter", "lint-imports");
const TACH: Checker = ("tach", "tach check");
const ARCHON: Checker = ("pytest", "pytest -q --tb=no tests/test_archon.py");
const PYTESTARCH: Checker = ("pytest", "pytest tests/test_pytestarch.py");

const DOMAIN_IS_PURE: &str = r#"
base = "src/shop"
from = ["domain"]
forbid = ["infrastructure"]
"#;
const PLAIN: &str = "rule:domain:infrastructure:plain";

/// A virtual environment with every checker.
fn checkers() -> Option<PathBuf> {
    let requirements = in_repository(CHECKERS).join("requirements.txt");
    let script = "python3 -m venv venv && venv/bin/pip install -q -r requirements.txt";
    tools::available(&["python3"]).then(|| tools::installed("python", &[&requirements], script).join("venv"))
}

/// The sample's code with every checker's rules, and nothing of archmutant's.
fn shop_without_checkers() -> Project {
    let project = Project::copy_of("sandbox/python-shop");
    project.remove(".archmutant").remove("archmutant.toml");
    for file in ["tach.toml", "tests/test_archon.py", "tests/test_pytestarch.py"] {
        project.write(file, std::fs::read(in_repository(CHECKERS).join(file)).unwrap());
    }
    project
}

fn shop() -> Option<Project> {
    let mut project = shop_without_checkers();
    project.with_programs(&checkers()?.join("bin"));
    Some(project)
}

/// One check, and one rule called `rule` with these keys.
fn configure(project: &Project, (profile, run): (&str, &str), rule: &str) {
    let run = toml::Value::from(run);
    let check = format!("[[check]]\nname = \"check\"\nprofile = \"{profile}\"\nrun = {run}\n");
    project.write(
        "archmutant.toml",
        format!("version = 1\n\n{check}\n[[rule]]\nid = \"rule\"\nintent = \"A rule.\"\n{rule}\n"),
    );
}

/// The forms that were not caught. Each must have got as far as being a hole.
#[track_caller]
fn holes(run: &Run) -> BTreeSet<&str> {
    let others = run.report().mutants.iter().filter(|mutant| mutant.verdict != Verdict::Caught);
    let holes =
        others.inspect(|hole| assert!(matches!(hole.verdict, Verdict::Missed | Verdict::WrongTest), "{hole:#?}"));
    holes.filter_map(|hole| hole.form.as_deref()).collect()
}

fn words(text: &str) -> BTreeSet<&str> {
    text.split_whitespace().collect()
}
