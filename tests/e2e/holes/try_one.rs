use super::{candidate, shop};
use crate::support::Project;
use serde_json::Value;

fn try_stdin(project: &Project, text: &str, code: i32) -> Value {
    std::fs::write(project.outside("input"), text).unwrap();
    let input = std::fs::File::open(project.outside("input")).unwrap();
    let run = project.finished(project.command(&["try", "-"]).stdin(input).output().unwrap());
    serde_json::from_str(&run.exits(code).stdout).unwrap()
}

#[test]
fn it_answers_in_json_exits_as_run_does_and_stores_nothing() {
    let project = shop();
    project.archmutant(&["run"]).exits(0);
    let before = (project.state(), project.read(".archmutant/reports/report.json"));

    let caught = try_stdin(&project, &candidate("A use.", "core/a.src", "use store\n"), 0);
    assert_eq!(caught["verdict"], "caught");
    let cited = &caught["evidence"][0];
    let log = project.read(&format!("{}/{}", caught["out"].as_str().unwrap(), cited["log"].as_str().unwrap()));
    assert_eq!(log.lines().nth(cited["line"].as_u64().unwrap() as usize - 1), Some("core/a.src:1:use store"));

    let pending = format!("status = \"pending\"\n{}", candidate("Indented.", "core/a.src", " use store\n"));
    assert_eq!(try_stdin(&project, &pending, 1)["verdict"], "missed");
    let unbuilt = try_stdin(&project, &candidate("Broken.", "core/a.src", "use store )]}\n"), 3);
    assert_eq!(unbuilt["verdict"], "compile-failed");
    assert!(unbuilt["output"].as_str().unwrap().starts_with("core/a.src:1:use store )]}"), "{unbuilt}");
    assert_eq!(try_stdin(&project, &candidate("There.", "core/order.src", "x"), 3)["verdict"], "stale");

    for (text, error) in [(candidate("Cheats.", "check.sh", "true"), "is protected"), ("{".to_owned(), "candidate:1")] {
        assert!(try_stdin(&project, &text, 2)["error"].as_str().unwrap().contains(error));
    }
    assert_eq!((project.state(), project.read(".archmutant/reports/report.json")), before);

    project.write("core/bad.src", "use store\n");
    let failed = try_stdin(&project, &pending, 3);
    assert!(failed["verdict"].is_null() && failed["error"].as_str().unwrap().contains("baseline"));
}

#[test]
fn an_accepted_hole_does_not_excuse_another_file_of_its_name() {
    let project = shop();
    project.add_mutant("indented", "pure", "core/a.src", " use store\n");
    project.archmutant(&["review", "--accept", "indented", "--reason", "Rare."]).exits(0);
    project.archmutant(&["try", ".archmutant/mutants/indented.toml"]).exits(0);
    project.write("indented.toml", candidate("Another.", "core/b.src", "use  store\n"));
    project.archmutant(&["try", "indented.toml"]).exits(1);
}
