//! The files beside `report.json`.

use super::{frozen, frozen_file, shop};
use crate::support::Project;
use archmutant::domain::verdict::Verdict;
use archmutant::report::model::{MutantRecord, Report};
use archmutant::report::{FILES, markdown, terminal};
use serde_json::Value;

fn junit(project: &Project) -> Vec<junit_parser::TestCase> {
    let suites = junit_parser::from_reader(project.view("junit.xml").as_bytes()).unwrap().suites;
    suites.into_iter().flat_map(|suite| suite.cases).collect()
}

fn sarif(project: &Project) -> Value {
    serde_json::from_str::<Value>(&project.view("report.sarif")).unwrap()["runs"][0].take()
}

#[test]
fn a_report_of_version_1_still_opens_and_every_view_agrees_on_its_counts() {
    let project = Project::empty("views");
    let run = project.archmutant(&["report", frozen_file().to_str().unwrap()]);
    let (report, summary) = (run.exits(1).report(), frozen().summary);
    assert_eq!(report.summary, summary);
    let line = terminal::closing_line(report);
    assert!(
        [&run.stdout, &project.view("summary.md"), &project.view("index.html")].iter().all(|view| view.contains(&line))
    );

    let (holes, cases) = (summary.missed + summary.wrong_test, junit(&project));
    let count = |is: fn(&junit_parser::TestStatus) -> bool| cases.iter().filter(|case| is(&case.status)).count();
    assert_eq!(cases.len(), report.mutants.len());
    assert_eq!(count(|status| status.is_success()), summary.caught);
    assert_eq!(count(|status| status.is_failure()), holes - summary.accepted);
    assert_eq!(count(|status| status.is_error()), summary.stale + summary.inconclusive + summary.compile_failed);

    let results = sarif(&project)["results"].as_array().unwrap().clone();
    let count = |is: fn(&Value) -> bool| results.iter().filter(|result| is(result)).count();
    assert_eq!(count(|result| result["properties"]["pending"] == false), holes);
    assert_eq!(count(|result| result["level"] == "error"), holes - summary.accepted);
    assert_eq!(count(|result| result["suppressions"][0]["justification"].is_string()), summary.accepted);
}

#[test]
fn rendering_again_gives_the_same_files_in_place_or_elsewhere() {
    let project = shop();
    project.archmutant(&["run", "--rule", "no-sql"]).exits(1);
    let files = |folder: &str| {
        Vec::from_iter(FILES.iter().chain(&["logs/2.log"]).map(|name| project.read(&format!("{folder}/{name}"))))
    };
    let written = files(".archmutant/reports");
    project.remove(".archmutant/reports/index.html").archmutant(&["report"]).exits(1);
    project.archmutant(&["report", ".archmutant/reports", "--out", "elsewhere"]).exits(1);
    assert_eq!(files(".archmutant/reports"), written);
    assert_eq!(files("elsewhere"), written);
}

#[test]
fn a_hole_in_sarif_points_at_its_rule_from_the_top_of_the_repository() {
    let project = shop();
    project.sh("mkdir 'my shop'; mv .archmutant archmutant.toml check.sh src 'my shop'");
    project.commit().archmutant(&["run", "my shop", "--rule", "no-sql", "--out", ".archmutant/reports"]).exits(1);
    let location = sarif(&project)["results"][0]["locations"][0]["physicalLocation"].take();
    assert_eq!(location["artifactLocation"]["uri"], "my%20shop/archmutant.toml");
    let line = location["region"]["startLine"].as_u64().unwrap() as usize;
    assert_eq!(project.read("my shop/archmutant.toml").lines().nth(line - 1), Some("id = \"no-sql\""));
}

#[test]
fn no_view_looks_clean_when_nothing_was_measured() {
    let project = shop();
    project.write("check.sh", "echo broken check; exit 1").archmutant(&["run"]).exits(3);
    assert!(junit(&project).iter().any(|case| case.status.is_error()));
    assert_eq!(sarif(&project)["invocations"][0]["executionSuccessful"], false);
    assert!(["summary.md", "index.html"].iter().all(|view| project.view(view).contains("did not finish")));
    assert!(project.view("index.html").contains("broken check"));

    project.write("check.sh", "true").remove(".archmutant/mutants").archmutant(&["run", "--rule", "no-sql"]).exits(3);
    assert!(junit(&project).iter().any(|case| case.status.is_error()));
    project.archmutant(&["report"]).exits(3);
}

#[test]
fn the_summary_fits_a_comment_however_much_there_is_to_say() {
    let mut report = frozen();
    let (hole, rule) =
        (report.mutants.iter().find(|mutant| mutant.is_new_hole()).unwrap().clone(), report.rules[0].clone());
    for number in 0..60 {
        let (id, long) = (format!("{number}{}", "|".repeat(500)), "|*".repeat(2000));
        report.rules.push(archmutant::report::model::RuleRecord { id: id.clone(), ..rule.clone() });
        let (description, reason, diff) = (long.clone(), Some(long.clone()), long);
        let hole = MutantRecord { id: id.clone(), rule: id, description, reason, diff, cause: None, ..hole.clone() };
        report.mutants.extend([MutantRecord { verdict: Verdict::Inconclusive, ..hole.clone() }, hole]);
    }
    let project = Project::empty("long");
    project.write_report("long.json", &report).archmutant(&["report", "long.json"]).exits(1);
    let summary = project.view("summary.md");
    assert!(summary.len() <= markdown::MAX_BYTES && summary.contains("more in `index.html`"), "{}", summary.len());
}

#[test]
fn files_that_are_no_reports_or_not_its_own_are_left_alone() {
    let project = Project::empty("careful");
    project.archmutant(&["report"]).exits(2).says("there is no .archmutant/reports/report.json");
    for (text, complaint) in
        [("<html>", "is not a report"), ("{\"version\": 1}", "is not a report"), ("{\"version\": 2}", "upgrade")]
    {
        project.write("odd.json", text).archmutant(&["report", "odd.json"]).exits(2).says(complaint);
    }

    let mut report: Report = frozen();
    report.trials[0].log = "../private.log".into();
    report.trials[1].log = "logs/link.log".into();
    project.write("private.log", "private").write_report("given/report.json", &report).write("site/index.html", "mine");
    project.sh("mkdir given/logs; ln -s ../../private.log given/logs/link.log");
    project.archmutant(&["report", "given", "--out", "site"]).exits(2).says("site/index.html is in the way");
    assert_eq!(project.read("site/index.html"), "mine");
    project.archmutant(&["report", "given"]).exits(1);
    assert!(!project.path(".archmutant/reports/logs").exists());
}
