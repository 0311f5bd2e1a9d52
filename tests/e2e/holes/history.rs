use super::shop;
use crate::support::Run;

#[test]
fn only_complete_runs_enter_the_history_and_a_failed_one_does_not_lose_it() {
    let project = shop();
    let scores = |run: &Run| Vec::from_iter(run.report().history.iter().map(|past| past.summary.score.unwrap()));
    assert_eq!(scores(&project.commit().archmutant(&["run"])), [1.0]);
    project.add_mutant("indented", "pure", "core/a.src", " use store\n");
    assert_eq!(scores(&project.archmutant(&["run", "--mutant", "indented"])), [1.0]);
    assert_eq!(scores(&project.archmutant(&["run", "--base", "HEAD"])), [1.0]);
    assert_eq!(scores(project.write("core/bad.src", "use store\n").archmutant(&["run"]).exits(3)), [1.0]);
    let last = project.remove("core/bad.src").archmutant(&["run"]);
    assert_eq!(scores(&last), [1.0, 0.5]);
    assert_eq!(last.report().history[1].commit.as_deref(), Some(project.sh("git rev-parse HEAD").trim()));

    project.write(".archmutant/reports/archmutant-history.json", "[{");
    assert_eq!(scores(project.archmutant(&["run"]).exits(1)), [0.5]);
    assert_eq!(project.read(".archmutant/reports/archmutant-history.damaged"), "[{");
}
