use super::{GREP, shop};
use std::process::Stdio;

#[test]
fn out_never_deletes_a_file_that_archmutant_did_not_write() {
    let project = shop(GREP, "");
    project.write("docs/notes.txt", "mine").write("docs/logs/1.log", "mine");
    project.archmutant(&["run", "--out", "docs", "--repeat", "2"]).exits(0);
    assert!(project.path("docs/logs/7.log").exists());
    project.archmutant(&["run", "--out", "docs"]).exits(0);
    assert!(!project.path("docs/logs/7.log").exists(), "an old log could pass for evidence");
    assert_eq!([project.read("docs/notes.txt"), project.read("docs/logs/1.log")], ["mine", "mine"]);

    project.write("other/report.json", "mine").archmutant(&["run", "--out", "other"]).exits(2).says("in the way");
    assert_eq!(project.read("other/report.json"), "mine");
}

#[test]
fn two_runs_at_once_leave_one_whole_report() {
    let project = shop(&format!("sleep 0.2; {GREP}"), "");
    let start = || project.command(&["run"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let outputs = [start(), start()].map(|child| child.wait_with_output().unwrap());
    for run in outputs.map(|output| project.finished(output)) {
        let evidence = &run.exits(0).mutant("leak").evidence[0];
        assert!(project.read(&format!(".archmutant/reports/{}", evidence.log)).contains(&evidence.quote));
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_an_io_failure() {
    shop(GREP, "").archmutant(&["run", "--out", "check.sh/out"]).exits(3).says("can't write to check.sh/out");
}

#[test]
fn reports_stay_out_of_git() {
    let project = shop(GREP, "");
    project.commit().archmutant(&["run"]).exits(0);
    assert_eq!(project.sh("git status --porcelain"), "");
}
