//! Drives the scripts in `tests/browser/`, which read the views as a browser and an editor do.

use super::frozen;
use crate::support::{Project, in_repository, tools};
use archmutant::domain::base::{Base, ChangedCheck, ChangedFile, FileState};
use archmutant::report::model::{MutantRecord, Report};
use serde_json::Value;

/// Markup of every kind that a view is written in.
const MARKUP: &str = "\"'></pre></script><img src=x onerror=alert(1)> ]]> [a](b) **c** | @d www.e.test \u{1b}[31m\u{ffff}\n```\n# f {{ 7*7 }}";

#[track_caller]
fn node(project: &mut Project, script: &str) {
    let inputs = ["package.json", "package-lock.json"].map(|name| in_repository("tests/browser").join(name));
    let packages = tools::installed("browser", &[&inputs[0], &inputs[1]], "npm ci").join("node_modules");
    project.env("NODE_PATH", packages).env("REPOSITORY", in_repository(""));
    project.sh(&format!("node \"$REPOSITORY/tests/browser/{script}\""));
}

fn render(project: &Project, name: &str, report: &Report) {
    let file = format!("{name}.json");
    project.write_report(&file, report).write_report("old.json", &frozen());
    project.archmutant(&["report", &file, "--out", name, "--compare", "old.json"]).exits(1);
}

/// Adds the markup to every text but the words of a fixed vocabulary.
fn with_markup(value: &mut Value) {
    const FIXED: [&str; 7] = ["verdict", "status", "origin", "kind", "purpose", "step", "change"];
    match value {
        Value::String(text) => text.insert_str(0, MARKUP),
        Value::Array(items) => items.iter_mut().for_each(with_markup),
        Value::Object(fields) => fields
            .iter_mut()
            .filter(|(key, _)| !FIXED.contains(&key.as_str()))
            .for_each(|(_, field)| with_markup(field)),
        _ => {}
    }
}

fn marked_up() -> Report {
    let said = Some("said".to_owned());
    let check = ChangedCheck { check: "a".into(), message: "b".into(), before: said.clone(), after: said };
    let file = ChangedFile { path: "c".into(), change: FileState::Modified };
    let base = Some(Base { changed_checks: vec![check], changed_files: vec![file], ..Base::default() });
    let mut report = serde_json::to_value(Report { base, failure: Some(Default::default()), ..frozen() }).unwrap();
    with_markup(&mut report);
    serde_json::from_value(report).unwrap()
}

fn five_thousand() -> Report {
    let mut report = frozen();
    let numbered = |(number, mutant): (usize, &MutantRecord)| MutantRecord {
        id: format!("{}:number-{number}-of-many", mutant.id),
        from: mutant.from.as_ref().map(|from| format!("{from}{}", number % 61)),
        to: mutant.to.as_ref().map(|to| format!("{to}{}", number % 7)),
        ..mutant.clone()
    };
    report.mutants = report.mutants.iter().cycle().take(5000).enumerate().map(numbered).collect();
    report
}

#[test]
fn the_page_works_in_chromium() {
    if !tools::available(&["node", "npm", "chromium"]) {
        return;
    }
    let mut project = Project::empty("pages");
    for (name, report) in [("sample", frozen()), ("markup", marked_up()), ("large", five_thousand())] {
        render(&project, name, &report);
    }
    node(&mut project, "page.test.js");
}

#[test]
fn real_files_fit_their_schemas() {
    if !tools::available(&["node", "npm"]) {
        return;
    }
    let mut project = Project::empty("schemas");
    render(&project, "sample", &frozen());
    let mut cases = vec![(
        "report",
        "sample/report.json".to_owned(),
        serde_json::from_str(&project.read("sample/report.json")).unwrap(),
    )];
    let walk = ignore::WalkBuilder::new(in_repository("")).hidden(false).require_git(false).build();
    for file in walk
        .map(|entry| entry.unwrap().into_path())
        .filter(|file| file.extension().is_some_and(|found| found == "toml"))
    {
        let path = format!("/{}", file.strip_prefix(in_repository("")).unwrap().display());
        let kinds = [
            ("/archmutant.toml", "config"),
            ("/.archmutant/accepted.toml", "accepted"),
            ("/.archmutant/mutants/", "mutant"),
            ("/rules/checkers/", "profile"),
            ("/mutants/", "forms"),
        ];
        if let Some((_, kind)) = kinds.into_iter().find(|(sign, _)| path.contains(sign)) {
            cases.push((kind, path, toml::from_str::<Value>(&std::fs::read_to_string(file).unwrap()).unwrap()));
        }
    }
    project.write("cases.json", serde_json::to_vec(&cases).unwrap());
    node(&mut project, "schemas.test.js");
}
