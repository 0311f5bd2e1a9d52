use crate::support::audits::{findings_in, problem_in};
use crate::support::{Project, recorded, tools};
use archmutant::domain::verdict::Verdict::{Caught, CompileFailed, Missed};
use archmutant::report::model::RuleStatus;

const DENY: &str = "cargo clippy -p shop-domain -- -D warnings";

fn workspace(run: &str, external: &str) -> Option<Project> {
    let workspace = Project::copy_of("tests/fixtures/rust-workspace");
    let families = "families = { suppression = true, test-code = true }";
    workspace.audits("clippy", run, &format!("from = ['domain']\nforbid_external = [{external}]\n{families}"));
    tools::available(&["cargo-clippy"]).then_some(workspace)
}

#[test]
fn it_misses_only_what_it_does_not_compile_or_is_told_to_allow() {
    let Some(workspace) = workspace(DENY, "'std::fs::File', 'std::process::id()', 'std::println!()'") else { return };
    let run = workspace.archmutant(&["run"]);
    run.exits(1).misses_just_the_blind_spots_of("clippy");
    assert_eq!(run.verdicts().len(), 19);
    assert_eq!(run.mutant("r:domain:std::process::id():plain").caught_by, ["disallowed_methods"]);
    assert!(run.report().summary.check_runs <= 8, "six, and one for each further lint: {}", run.stdout);
    assert!(run.report().checks[0].version.is_some());
}

#[test]
fn the_suggested_flags_close_those_holes() {
    let flags = "-p shop-domain --all-targets -- -D clippy::disallowed_types";
    let Some(workspace) =
        workspace(&format!("cargo clippy {flags} && cargo clippy --release {flags}"), "'std::fs::File'")
    else {
        return;
    };
    workspace.run_only(&[":release-only", ":unit-test"], &[]).judges_all(2, Caught);
}

#[test]
fn a_warning_or_a_mistyped_path_leaves_the_rule_open() {
    let Some(warns) = workspace("cargo clippy -p shop-domain", "'std::fs::File'") else { return };
    let run = warns.archmutant(&["run"]);
    run.exits(1).judges_all(1, Missed).says("only warns");

    let mistyped = workspace(DENY, "'std::fs::File'").unwrap();
    mistyped.replace("domain/clippy.toml", "std::fs::File", "std::fs::Fiel");
    let broken = "[[edit]]\npath = 'domain/src/lib.rs'\nfind = 'sum()'\nreplace = 'sum::<u32>() + std::process::id(1)'";
    mistyped.write(".archmutant/mutants/broken.toml", format!("rule = 'r'\ndescription = 'Broken.'\n{broken}"));
    let run = mistyped.archmutant(&["run"]);
    run.judges("broken", CompileFailed);
    assert_eq!(run.status("r"), RuleStatus::Open);
}

#[test]
fn a_mistyped_item_does_not_pass_for_enforced() {
    let Some(workspace) = workspace(DENY, "'std::fs::Fiel'") else { return };
    workspace.archmutant(&["run"]).exits(3).says("there is no `std::fs::Fiel`");
}

#[test]
fn only_the_disallowed_lints_count_in_either_format() {
    for (recording, expected) in [
        ("violations", ["disallowed_types", "disallowed_methods"]),
        ("short", ["disallowed type", "disallowed method"]),
    ] {
        let found = findings_in("clippy", recording, 101, &["domain/src/a.rs"]);
        let (incidental, counting): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|found| found.contains("(incidental)"));
        assert_eq!(counting, expected.map(|test| format!("{test}: domain/src/a.rs")));
        assert_eq!(incidental.len(), 2);
    }
    let warned = recorded::read("clippy", &["clippy/warnings.txt"], 0, &[]).unwrap();
    assert_eq!((warned.findings.len(), warned.warnings.len()), (0, 3));
    assert_eq!(problem_in("clippy", "broken-config", 101), "Clippy can't read its configuration");
}
