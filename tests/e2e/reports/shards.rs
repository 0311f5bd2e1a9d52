//! `report` on the parts of a run.

use super::{frozen, shop};
use crate::support::Project;
use archmutant::domain::coverage::Shard;
use archmutant::report::model::{Partial, Report};
use serde_json::{Value, json};

const ACCEPTED: &str = r#"
hole = [
    { mutant = "lower-case", reason = "Needed by one shard only." },
    { mutant = "upper-case", reason = "Caught now." },
    { mutant = "gone", reason = "Matches nothing." },
]"#;

/// All that must not depend on how the work was split.
fn findings(report: &Report) -> Value {
    let mut report = report.clone();
    report.mutants.sort_by(|one, other| one.id.cmp(&other.id));
    report.mutants.iter_mut().for_each(|mutant| mutant.evidence.clear());
    report.coverage.not_examined.sort();
    report.summary.check_runs = 0;
    json!([report.summary, report.rules, report.mutants, report.coverage, report.unneeded_accepted, report.partial])
}

#[test]
fn merged_shards_say_what_one_run_says_and_keep_their_logs() {
    let project = shop();
    project.write(".archmutant/accepted.toml", ACCEPTED);
    let whole = project.archmutant(&["run"]);
    assert_eq!(whole.exits(1).report().unneeded_accepted.len(), 2);
    project.archmutant(&["run", "--shard", "1/3", "--out", "one"]);
    project.archmutant(&["run", "--shard", "2/3", "--out", "two"]);
    project.archmutant(&["run", "--shard", "3/3"]);

    let merged = project.archmutant(&["report", ".archmutant/reports/report.json", "two", "one/report.json"]);
    assert_eq!(findings(merged.exits(1).report()), findings(whole.report()));
    assert_eq!(merged.report().history.len(), 2, "the whole run, and the merged one");
    assert!(merged.report().mutants.iter().all(|mutant| !mutant.evidence.is_empty()));
    for evidence in merged.report().mutants.iter().flat_map(|mutant| &mutant.evidence) {
        assert!(project.view(&evidence.log).lines().nth(evidence.line - 1).unwrap().contains(&evidence.quote));
    }
}

#[test]
fn runs_of_different_rules_merge_into_a_partial_report() {
    let project = shop();
    project.archmutant(&["run", "--rule", "no-sql", "--out", "one"]);
    project.archmutant(&["run", "--rule", "unguarded", "--out", "two"]);
    let merged = project.archmutant(&["report", "one", "two"]);
    merged.exits(1).says("Partial run (--rule no-sql --rule unguarded)").says("1 caught, 2 missed");
    project.archmutant(&["report", "one", "one"]).exits(2).says("the rule `no-sql` is repeated");
}

#[test]
fn parts_that_do_not_add_up_are_refused_before_anything_is_written() {
    let project = Project::empty("merge");
    let shard = |index: usize, count: usize| {
        let partial = Some(Partial { shard: Some(Shard { index, count }), ..Partial::default() });
        Report { partial, ..frozen() }
    };
    let changed = |change: fn(&mut Report)| {
        let mut report = shard(2, 2);
        change(&mut report);
        report
    };
    project.write_report("first.json", &shard(1, 2));
    project.archmutant(&["report", "first.json"]).exits(2).says("shard 2/2 is missing");
    for (second, complaint) in [
        (shard(1, 2), "shard 1/2 is repeated"),
        (shard(2, 3), "different options"),
        (frozen(), "different options"),
        (changed(|report| report.full = true), "different options"),
        (changed(|report| report.partial.as_mut().unwrap().rules.push("pure".into())), "different options"),
        (changed(|report| report.tree.as_mut().unwrap().fingerprint.push('0')), "different trees"),
        (changed(|report| report.base = Some(Default::default())), "different revisions"),
        (changed(|report| report.checks[0].version = Some("99".into())), "ran different versions"),
        (changed(|report| report.archmutant_version.push('1')), "different versions of archmutant"),
    ] {
        project.write_report("second.json", &second);
        project.archmutant(&["report", "first.json", "second.json"]).exits(2).says(complaint);
    }
    assert!(!project.path(".archmutant").exists());
}

#[test]
fn a_shard_that_failed_keeps_the_merged_run_from_passing() {
    let project = shop();
    project.write("archmutant.toml", "version = 1\ncheck = [{ name = 'a', run = 'test -z $BROKEN && sh check.sh' }]\n");
    project.sh("echo 'rule = [{ id = \"no-sql\", intent = \"No SQL.\" }]' >> archmutant.toml");
    project.remove(".archmutant/mutants/lower-case.toml");
    project.archmutant(&["run", "--shard", "1/2", "--out", "one"]).exits(0);
    project.archmutant(&["run", "--shard", "2/2", "--out", "two"]).exits(0);
    project.archmutant(&["report", "one", "two"]).exits(0);
    project.command(&["run", "--shard", "2/2", "--out", "two"]).env("BROKEN", "yes").output().unwrap();
    project.archmutant(&["report", "one", "two"]).exits(3).says("Incomplete");
}

fn fingerprint(project: &Project) -> String {
    archmutant::plan::Project::load(&project.folder).unwrap().fingerprint()
}

#[test]
fn the_fingerprint_follows_the_sources_and_not_the_machine() {
    for in_git in [true, false] {
        let (here, there) = (shop(), shop());
        for project in [&here, &there] {
            project.write(".gitignore", "dist/\n");
        }
        there.write("dist/main.js", "").write("node_modules/a/index.js", "").write(".m2/settings.xml", "");
        if in_git {
            here.commit();
            there.sh("git init -q; git add .archmutant .gitignore archmutant.toml check.sh src");
            there.write("venv/bin/activate", "a path of this machine");
        }
        there.write("shard-1.json", "{}").write("audit.log", "");
        assert_eq!(fingerprint(&here), fingerprint(&there));

        let mut seen = vec![fingerprint(&here)];
        for change in [
            "echo >> src/web/index.ts",
            "touch src/domain/new.ts",
            "mv src/domain/new.ts src/domain/renamed.ts",
            "rm check.sh",
            "echo 'hole = []' > .archmutant/accepted.toml",
            "echo >> .archmutant/mutants/lower-case.toml",
        ] {
            here.sh(change);
            assert!(!seen.contains(&fingerprint(&here)), "{change}");
            seen.push(fingerprint(&here));
        }
    }
}
