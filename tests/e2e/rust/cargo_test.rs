use crate::support::Project;
use crate::support::audits::{findings_in, problem_in};
use archmutant::domain::verdict::Verdict::{Caught, CompileFailed, Inconclusive, Missed};
use archmutant::report::model::RuleStatus;

const RUN: &str = "cargo test --test architecture";
const PAIR: &str = "from = ['src/domain']\nforbid = ['src/infrastructure']";

fn shop() -> Project {
    Project::copy_of("sandbox/rust-shop")
}

#[test]
fn the_sample_shows_its_holes_and_changes_nothing() {
    let mut shop = shop();
    let (target, build) = (shop.outside("target"), shop.outside("build"));
    shop.env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", &build).commit();
    let before = shop.state();

    let run = shop.archmutant(&["run"]);
    run.exits(0).misses_just_the_blind_spots_of("cargo-test");
    for id in ["row-limit-in-order", "order-checks-itself-out", "sample-order-as-fallback"] {
        run.judges(id, Caught);
    }
    for id in ["re-export-at-the-root", "method-added-from-outside", "demo-module-beside-the-layers"] {
        run.judges(id, Missed);
    }
    let report = run.report();
    assert!(report.rules.iter().all(|rule| rule.status == RuleStatus::Leaky));
    assert_eq!(report.mutants.iter().filter(|mutant| mutant.id.starts_with("domain-is-pure:")).count(), 21);
    assert_eq!(report.mutants.iter().filter(|mutant| mutant.id.starts_with("no-cycles:")).count(), 5);
    assert!(report.checks[0].version.is_some());
    assert_eq!(shop.state(), before);
    assert!(!target.exists() && !build.exists());

    let alone = shop.run_only(&["infrastructure:glob-use", "infrastructure:super-use"], &["--no-batch"]);
    assert_eq!(alone.verdicts().len(), 2);
    assert!(alone.verdicts().iter().all(|(id, verdict)| run.verdicts()[id] == *verdict));
}

#[test]
fn searching_for_the_word_closes_all_but_exported_macros_in_six_runs() {
    let shop = shop();
    shop.replace("tests/architecture.rs", r#"format!("crate::{to}")"#, "to.to_owned()");
    // The forms must also pass for tidy, and compile in a crate that denies warnings.
    let strict = "compile = 'cargo fmt --check && cargo test --no-run --test architecture'\nbatch = true";
    shop.replace("archmutant.toml", "batch = true", strict);
    shop.replace("src/lib.rs", "pub mod application;", "#![deny(warnings)]\n\nmod application;");
    shop.replace("src/lib.rs", "pub mod testing;", "pub mod testing;\n\npub use application::checkout;");

    let run = shop.archmutant(&["run", "--mutant", "domain-is-pure:*"]);
    for mutant in &run.report().mutants {
        run.judges(&mutant.id, if mutant.id.ends_with("exported-macro") { Missed } else { Caught });
    }
    assert!(run.report().summary.check_runs <= 6, "{}", run.stdout);
}

#[test]
fn crates_of_their_own_are_enforced_by_the_compiler_though_the_test_builds_neither() {
    let workspace = Project::copy_of("tests/fixtures/rust-workspace");
    workspace.write("clock/tests/architecture.rs", "#[test]\nfn passes() {}\n");
    workspace.audits("cargo-test", "cargo test -p shop-clock", "from = ['domain']\nforbid = ['storage']");
    let run = workspace.run_only(&[":plain", ":exported-macro"], &[]);
    run.judges_all(2, CompileFailed);
    assert_eq!(run.status("r"), RuleStatus::CompilerEnforced);
}

#[test]
fn nothing_outside_the_mutant_decides_its_verdict() {
    let shop = shop();
    let configured = shop.outside("target");
    shop.audits("cargo-test", "cargo test -q --test architecture", "tests = ['domain_does_*']");
    shop.write(".cargo/config.toml", format!("[build]\ntarget-dir = {configured:?}\n"));
    let edit = |id: &str, replace: &str| {
        let edit = format!(
            "[[edit]]\npath = 'src/domain/order.rs'\nfind = 'impl Order {{'\nreplace = '{replace} impl Order {{'"
        );
        shop.write(&format!(".archmutant/mutants/{id}.toml"), format!("rule = 'r'\ndescription = 'An edit.'\n{edit}"));
    };
    edit("a-violation", "use crate::infrastructure::database;");
    edit("b-broken", "use crate::infrastructure::nothing;");
    edit("c-harmless", "pub struct Line;");
    shop.add_mutant("d-undeclared", "r", "src/domain/stray.rs", "use super::super::infrastructure;\n");

    let run = shop.archmutant(&["run", "--jobs", "1"]);
    run.judges("a-violation", Caught).judges("b-broken", CompileFailed).judges("c-harmless", Missed);
    run.judges("d-undeclared", Inconclusive).says("the build does not read src/domain/stray.rs");
    assert!(!configured.exists());
}

#[test]
fn a_command_that_builds_outside_the_copy_is_refused() {
    let shop = shop();
    let target = shop.outside("target");
    shop.audits("cargo-test", &format!("{RUN} --target-dir {}", target.display()), PAIR);
    shop.archmutant(&["run"]).exits(3).says("names a target folder outside the project");
    assert!(!target.exists());
}

#[test]
fn failures_are_read_in_colour_quietly_and_uncaptured() {
    let files = ["src/domain/a.rs", "src/domain/b.rs"];
    for recording in ["violations", "quiet", "nocapture"] {
        let mut found = findings_in("cargo-test", recording, 101, &files);
        found.sort();
        let expected = ["domain_does_not_use_infrastructure", "layers_have_no_cycles"];
        assert_eq!(found, expected.map(|test| format!("{test}: {}", files.join(" "))), "{recording}");
    }
    for recording in ["pass", "quiet-pass"] {
        assert!(findings_in("cargo-test", recording, 0, &files).is_empty());
    }
}

#[test]
fn a_run_that_proves_nothing_says_why() {
    assert!(problem_in("cargo-test", "nothing", 0).starts_with("no tests ran"));
    assert!(problem_in("cargo-test", "crash", 101).contains("crashed"));
    assert_eq!(problem_in("cargo-test", "syntax-error", 101), "it does not compile");
}
