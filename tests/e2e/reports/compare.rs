//! `report --compare`.

use super::{frozen, frozen_file, shop};
use crate::support::Project;
use archmutant::domain::verdict::Verdict;
use archmutant::report::model::Difference;

fn ids(differences: &[Difference]) -> Vec<&str> {
    differences.iter().map(|difference| difference.id.as_str()).collect()
}

#[test]
fn it_tells_holes_that_closed_from_those_that_were_only_deleted() {
    let project = shop();
    project.add_mutant("mixed-case", "no-sql", "src/domain/mixed.ts", "'Select 1';\n");
    project.archmutant(&["run", "--rule", "no-sql", "--out", "old"]).exits(1);
    project.replace("check.sh", "SELECT", "select").remove(".archmutant/mutants/mixed-case.toml");
    project.archmutant(&["run", "--rule", "no-sql"]).exits(1);

    let run = project.archmutant(&["report", "--compare", "old/report.json"]);
    let headline = "1 hole opened, 1 closed, 1 no longer measured; score 33% → 50%";
    run.exits(1).says(headline).says("opened upper-case caught → missed");
    let comparison = run.report().comparison.as_ref().unwrap();
    assert_eq!(ids(&comparison.opened), ["upper-case"]);
    assert_eq!(ids(&comparison.closed), ["lower-case"]);
    assert_eq!(ids(&comparison.unmeasured), ["mixed-case"]);
    assert!(project.view("summary.md").contains(headline) && project.view("index.html").contains(headline));
}

#[test]
fn it_lists_other_versions_and_statuses_and_never_closes_an_inconclusive_hole() {
    let project = Project::empty("compare");
    let mut new = frozen();
    new.checks[0].version = Some("99.0".into());
    let holes = new.mutants.iter_mut().filter(|mutant| mutant.rule == "no-cycles" && mutant.verdict.is_hole());
    holes.for_each(|hole| hole.verdict = Verdict::Inconclusive);
    project.write_report("new.json", &new);

    let run = project.archmutant(&["report", "new.json", "--compare", frozen_file().to_str().unwrap()]);
    run.says("0 holes opened, 0 closed, 2 no longer measured");
    run.says("checker imports 2.18 → 99.0").says("rule no-cycles leaky → enforced");
}
