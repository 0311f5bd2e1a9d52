use super::{GREP, append, on_leak, shop};
use crate::support::Project;
use archmutant::domain::verdict::Verdict::{Caught, Inconclusive, Missed};
use archmutant::report::model::RuleStatus;
use std::collections::BTreeMap;

/// Python packages `a`, `b` and `c`, a check by which `a` may not import the others, and this rule.
pub fn packages(rule: &str) -> Project {
    let project = shop(r"! grep -rnE '^(from|import) app\.[bc]' app/a", "batch = true");
    project.remove(".archmutant").remove("domain").remove("infra").write("app/__init__.py", "");
    for package in ["a", "b", "c"] {
        project.write(&format!("app/{package}/__init__.py"), "");
    }
    append(&project, "archmutant.toml", &format!("base = \"app\"\n{rule}\n"));
    project
}

#[test]
fn an_open_pair_is_one_hole_and_its_forms_count_as_untried() {
    let run = packages("from = [\"b\"]\nforbid = [\"a\"]").archmutant(&["run"]);
    run.exits(1).judges("pure:b:a:plain", Missed).says("open");
    assert_eq!((run.report().mutants.len(), run.status("pure")), (1, RuleStatus::Open));
    assert!(run.report().summary.untried >= 29);
}

#[test]
fn each_shape_of_rule_expands_to_its_pairs() {
    let shapes = [
        ("layers = [\"a\", \"b\", \"c\"]", vec!["b:a", "c:a", "c:b"]),
        ("independent = [\"a\", \"c\"]", vec!["a:c", "c:a"]),
        ("from = [\"a\"]\nforbid = [\"*\"]\nallow = [\"b\"]\nforbid_external = [\"json\"]", vec!["a:c", "a:json"]),
        ("from = [\"a/**\"]\nforbid = [\"b/__init__.py\", \".\"]", vec!["a:b/__init__.py"]),
    ];
    for (rule, expected) in shapes {
        let listing = packages(rule).archmutant(&["list", "--mutant", "*:plain"]);
        let ids = listing
            .exits(0)
            .stdout
            .split_whitespace()
            .filter_map(|word| word.strip_prefix("pure:")?.strip_suffix(":plain"));
        let mut pairs: Vec<&str> = ids.collect();
        pairs.sort_unstable();
        assert_eq!(pairs, expected, "{rule}");
    }
}

#[test]
fn a_generated_mutant_is_the_same_on_every_machine() {
    let shown = packages("from = [\"a\"]\nforbid = [\"b\"]").archmutant(&["show", "pure:a:b:plain"]);
    shown.exits(0).says("+++ b/app/a/qkbkfvhxcxx.py");
}

#[test]
fn a_users_form_runs_like_a_built_in_one_and_catalog_keeps_later_forms_pending() {
    let project = packages("from = [\"a\"]\nforbid = [\"b\"]");
    let form = "summary = \"Our loader hides it.\"\n[[form]]\nid = \"loader\"\nsince = 2\ndescription = \"Loads it.\"\nsource = \"load('{{ target.path }}')\"\n";
    project.write(".archmutant/forms/python/ours.toml", form);
    let run = || project.archmutant(&["run", "--mutant", "*:loader"]);
    run().exits(1).judges("pure:a:b:loader", Missed).says("Our loader hides it.");
    project.replace("archmutant.toml", "version = 1", "version = 1\ncatalog = 1");
    assert!(run().exits(0).mutant("pure:a:b:loader").pending);
}

#[test]
fn a_rule_switches_families_on_and_off() {
    let list = |families: &str| {
        packages(&format!("from = [\"a\"]\nforbid = [\"b\"]\nfamilies = {families}")).archmutant(&["list"])
    };
    let count = |families| list(families).exits(0).stdout.lines().filter(|line| line.contains("pure:a:b")).count();
    assert!(count("{ dynamic = false }") < count("{}") && count("{}") < count("{ suppression = true }"));
    list("{ dinamic = false }").exits(2).says("did you mean `dynamic`?");
}

#[test]
fn holes_reruns_only_the_last_runs_holes() {
    let project = shop(GREP, "");
    project.archmutant(&["run", "--holes"]).exits(2).says("run without `--holes` first");
    project.add_mutant("sly", "pure", "domain/sly.txt", "load('infra')\n").archmutant(&["run"]).exits(1);
    let run = project.write("check.sh", "! grep -rn infra domain").archmutant(&["run", "--holes"]);
    assert_eq!(run.exits(0).says("Partial run (--holes)").verdicts(), BTreeMap::from([("sly".to_owned(), Caught)]));
    project.archmutant(&["run", "--holes"]).exits(0).says("no holes");
}

#[test]
fn repeat_makes_a_verdict_that_varies_inconclusive() {
    let mut project = shop(&on_leak("mkdir \"$ONCE\" 2>/dev/null || exit 0; echo domain/leak.txt; exit 1"), "");
    let once = project.outside("once");
    project
        .env("ONCE", once)
        .archmutant(&["run", "--repeat", "2"])
        .exits(3)
        .judges("leak", Inconclusive)
        .says("caught, then missed");
}

#[test]
fn shards_add_up_to_the_whole_run() {
    let project = packages(
        "from = [\"a\"]\nforbid = [\"b\", \"c\"]\n[[rule]]\nid = \"two\"\nintent = \"\"\nlayers = [\"app/*\", \"app/a\"]",
    );
    project.add_mutant("stored", "pure", "app/a/extra.txt", "import app.b\n");
    let whole = project.archmutant(&["run"]).verdicts();
    let mut gathered = BTreeMap::new();
    for shard in ["1/3", "2/3", "3/3"] {
        let verdicts = project.archmutant(&["run", "--shard", shard]).says("Partial run").verdicts();
        assert!(!verdicts.is_empty() && verdicts.keys().all(|id| !gathered.contains_key(id)));
        gathered.extend(verdicts);
    }
    assert_eq!(gathered, whole);
    project.archmutant(&["run", "--shard", "9/9"]).exits(0);
    project.archmutant(&["run", "--shard", "0/3"]).exits(2);
}

#[test]
fn stored_mutants_share_a_trial_only_where_that_is_safe() {
    let project = packages("");
    for name in ["one", "two", "three", "four"] {
        project.add_mutant(name, "pure", &format!("app/a/{name}.py"), "import app.b\n");
    }
    project.add_mutant("init", "pure", "app/a/sub/__init__.py", "import app.b\n");
    let run = project.archmutant(&["run"]);
    let log = |id| &run.mutant(id).evidence[0].log;
    assert_eq!(run.exits(0).verdicts(), project.archmutant(&["run", "--no-batch"]).verdicts());
    assert_eq!(log("two"), log("three"));
    assert_ne!(log("init"), log("three"));
}
