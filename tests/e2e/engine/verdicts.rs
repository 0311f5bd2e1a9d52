use super::{GREP, append, on_leak, shop, store_edit};
use crate::support::Project;
use archmutant::domain::verdict::Verdict::{self, *};
use archmutant::report::model::RuleStatus;

const JUNIT: &str = "junit = [\"out/*.xml\"]";
const PASSED: &str = r#"<testcase classname="Arch" name="pure"/><testcase classname="Arch" name="other"/>"#;

/// A script that writes these cases and exits so with the mutant, and two passing ones without.
fn junit(cases: &str, exit: i32) -> String {
    let report = |cases: &str| format!("mkdir -p out; echo '<testsuite>{cases}</testsuite>' > out/arch.xml");
    format!("{}{}\n", on_leak(&format!("{}; exit {exit}", report(cases))), report(PASSED))
}

#[track_caller]
fn assert_leak(project: &Project, verdict: Verdict, code: i32, words: &str) {
    project.archmutant(&["run"]).exits(code).judges("leak", verdict).says(words);
}

fn naming_tests(project: Project, tests: &str) -> Project {
    append(&project, "archmutant.toml", &format!("tests = [\"{tests}\"]\n"));
    project
}

#[test]
fn a_catch_quotes_its_log_verbatim() {
    let project = shop(GREP, "");
    let before = project.state();
    let run = project.archmutant(&["run"]);
    run.exits(0).judges("leak", Caught).says("Score 100%");
    assert_eq!(run.status("pure"), RuleStatus::Enforced);
    let evidence = &run.mutant("leak").evidence[0];
    assert_eq!(evidence.quote, "domain/leak.txt:1:import infra");
    let log = project.read(&format!(".archmutant/reports/{}", evidence.log));
    assert_eq!(log.lines().nth(evidence.line - 1), Some(&*evidence.quote));
    assert_eq!(run.report().summary.check_runs, 3, "the baseline, the mutant and its control");
    assert_eq!(project.state(), before);
}

#[test]
fn a_hole_fails_the_run_until_it_is_accepted_and_always_lowers_the_score() {
    let project = shop(GREP, "");
    project.add_mutant("sly", "pure", "domain/sly.txt", "load('infra')\n");
    project.archmutant(&["run"]).exits(1).judges("sly", Missed).says("+load('infra')");
    project.write(
        ".archmutant/accepted.toml",
        "[[hole]]\nmutant = \"sly\"\nreason = \"Known.\"\n\n[[hole]]\nmutant = \"leak\"\nreason = \"Old.\"\n",
    );
    let run = project.archmutant(&["run"]);
    run.exits(0).says("accepted: Known.").says("accepted.toml:5: mutant = \"leak\" is caught now");
    assert_eq!((run.report().summary.score, run.status("pure")), (Some(0.5), RuleStatus::Leaky));
}

#[test]
fn a_pending_mutant_is_shown_but_neither_scored_nor_gating() {
    let project = shop(GREP, "");
    project.add_mutant("sly", "pure", "domain/sly.txt", "load('infra')\n");
    project.replace(".archmutant/mutants/sly.toml", "description", "status = \"pending\"\ndescription");
    let run = project.archmutant(&["run"]);
    run.exits(0).judges("sly", Missed).says("Pending holes");
    assert_eq!(run.report().summary.score, Some(1.0));
}

#[test]
fn a_compile_error_is_never_a_catch() {
    assert_leak(&shop(GREP, "compile = \"test ! -s domain/leak.txt\""), CompileFailed, 3, "never a catch");
    // The check compiles by itself, and its error names the mutant's file.
    let own_compiler = on_leak("echo 'error[E0432]: unresolved import'; echo ' --> domain/leak.txt:1:5'; exit 101");
    assert_leak(&shop(&own_compiler, ""), CompileFailed, 3, "unproven");
}

#[test]
fn a_check_that_dies_is_inconclusive_whatever_it_printed() {
    let deaths = [
        ("kill -9 $$", "killed by signal 9"),
        ("sh -c 'kill -SEGV $$'; exit $?", "killed by signal 11"),
        ("no-such-checker; exit $?", "missing"),
        ("echo 'Traceback (most recent call last):'; exit 1", "stack trace"),
        ("sleep 600", "timed out"),
    ];
    for (death, reason) in deaths {
        let timeout = if reason == "timed out" { "timeout = 2" } else { "" };
        assert_leak(
            &shop(&on_leak(&format!("echo 'bad: domain/leak.txt'; {death}")), timeout),
            Inconclusive,
            3,
            reason,
        );
    }
}

#[test]
fn a_failure_that_nothing_explains_is_inconclusive() {
    assert_leak(&shop(&on_leak("echo 'disk full'; exit 1"), ""), Inconclusive, 3, "no new finding explains it");
    assert_leak(&shop(&on_leak("echo 'warning: domain/leak.txt'; exit 1"), ""), Inconclusive, 3, "no new finding");
    let lists_every_file = format!("for file in domain/*; do echo \"checking $file\"; done\n{}", on_leak("exit 1"));
    assert_leak(&shop(&lists_every_file, ""), Inconclusive, 3, "says the same of the control");
}

#[test]
fn a_formatter_that_rejects_the_file_catches_nothing() {
    assert_leak(&shop(&on_leak("echo 'would reformat domain/leak.txt'; exit 1"), ""), Inconclusive, 3, "a formatter");
}

#[test]
fn controls_share_a_trial_and_still_expose_a_check_that_rejects_one_new_file() {
    let project = shop(GREP, "");
    project.remove(".archmutant");
    for name in ["a", "b", "c", "d"] {
        project.add_mutant(name, "pure", &format!("domain/{name}.py"), "import infra\n");
    }
    assert_eq!(project.archmutant(&["run"]).exits(0).report().summary.check_runs, 6);
    let run = project.write("check.sh", format!("! ls domain/c.py 2>/dev/null || exit 1; {GREP}")).archmutant(&["run"]);
    run.exits(3).judges("c", Inconclusive);
    assert_eq!(run.report().summary.caught, 3);
}

#[test]
fn a_check_that_lists_every_file_can_still_catch() {
    let project = shop(&format!("for file in domain/*; do echo \"checking $file\"; done; {GREP}"), "");
    store_edit(&project, "edit", "domain/order.txt", "total", "import infra");
    project.archmutant(&["run"]).exits(0).judges("leak", Caught).judges("edit", Caught);
}

#[test]
fn a_check_that_rejects_any_new_file_catches_nothing() {
    let script =
        "[ ! -e domain/leak.txt ] || { echo \"domain/leak.txt: not in the manifest, see $(mktemp -u)\"; exit 1; }";
    let project = shop(script, "");
    assert_leak(&project, Inconclusive, 3, "says the same of the control");
    project.replace(".archmutant/mutants/leak.toml", "description", "control = false\ndescription");
    assert_leak(&project, Caught, 0, "1 caught");
}

#[test]
fn a_finding_in_a_check_that_passes_is_a_miss() {
    let ignored = junit(
        r#"<testcase classname="Arch" name="pure"><failure message="domain/leak.txt"/></testcase><testcase classname="Arch" name="other"/>"#,
        0,
    );
    assert_leak(&shop(&ignored, JUNIT), Missed, 1, "pure reports it, and the check passes");
    assert_leak(&shop(&on_leak("echo 'warning: domain/leak.txt'"), ""), Missed, 1, "only warns");
}

#[test]
fn a_finding_that_the_baseline_has_is_no_evidence() {
    let script =
        format!("echo \"BAD domain/order.txt:$(wc -l < domain/order.txt)\"\n{}", "! grep -q extra domain/order.txt");
    let project = shop(&script, "violation = '^BAD'");
    project.remove(".archmutant");
    store_edit(&project, "leak", "domain/order.txt", "total", "total\nextra");
    assert_leak(&project, Inconclusive, 3, "no new finding");
}

#[test]
fn tests_that_do_not_run_prove_nothing() {
    let skipped = r#"<testcase classname="Arch" name="pure"><skipped/></testcase>"#;
    assert_leak(&shop(&junit("", 0), JUNIT), Inconclusive, 3, "no tests ran");
    assert_leak(&shop(&junit(skipped, 0), JUNIT), Inconclusive, 3, "all were skipped");
    let one_skipped = format!(r#"{skipped}<testcase classname="Arch" name="other"/>"#);
    assert_leak(&shop(&junit(&one_skipped, 0), JUNIT), Inconclusive, 3, "the test pure ran in the baseline");
    shop("true", JUNIT).archmutant(&["run"]).exits(3).says("baseline").says("no tests ran");
}

#[test]
fn a_test_that_crashes_catches_nothing() {
    for crash in [
        "<error message=\"domain/leak.txt\"/>",
        "<failure type=\"java.lang.NullPointerException\">domain/leak.txt</failure>",
    ] {
        let cases = format!(r#"<testcase classname="Arch" name="pure">{crash}</testcase>"#);
        assert_leak(&shop(&junit(&cases, 1), JUNIT), Inconclusive, 3, "the test pure crashed");
    }
}

#[test]
fn a_report_left_from_an_earlier_run_is_not_read() {
    let script = format!("{}{}", on_leak("exit 1"), junit("", 0).replace("out/arch.xml", "out/new.xml"));
    let project = shop(&script, JUNIT);
    project.write(
        "out/old.xml",
        r#"<testsuite><testcase name="pure"><failure message="domain/leak.txt"/></testcase></testsuite>"#,
    );
    assert_leak(&project, Inconclusive, 3, "no tests ran");
}

#[test]
fn only_a_test_meant_for_the_rule_catches() {
    let cases = r#"<testcase classname="Arch" name="pure"/><testsuite/><testcase classname="Arch" name="other"><failure>no</failure></testcase>"#;
    let project = |tests| naming_tests(shop(&junit(cases, 1), JUNIT), tests);
    assert_leak(&project("pure"), WrongTest, 1, "only `other` fails");
    let run = project("Arch.oth*").archmutant(&["run"]);
    assert_eq!(run.exits(0).mutant("leak").caught_by, ["other"]);
    assert_eq!(run.report().coverage.tests_never_failed, ["pure"]);
    project("othre").archmutant(&["run"]).exits(3).says("no such test ran").says("did you mean `other`?");
}

#[test]
fn violation_names_the_test() {
    let script = on_leak("echo 'FORBIDDEN no-orphans: domain/leak.txt'; exit 1");
    let keys = r"violation = '^FORBIDDEN (?<test>[\w-]+)'";
    assert_leak(&naming_tests(shop(&script, keys), "no-infra"), WrongTest, 1, "no-orphans");
    assert_leak(&naming_tests(shop(&script, keys), "no-orphans"), Caught, 0, "1 caught");
    assert_leak(&naming_tests(shop(&script, ""), "no-infra"), Inconclusive, 3, "without naming a test");
}

#[test]
fn a_mutant_that_no_longer_applies_is_stale() {
    let project = shop(GREP, "");
    project.add_mutant("exists", "pure", "domain/order.txt", "x");
    store_edit(&project, "gone", "domain/order.txt", "sum", "x");
    store_edit(&project, "twice", "domain/order.txt", "st\n", "x");
    store_edit(&project, "moved", "domain/cart.txt", "total", "x");
    let run = project.archmutant(&["run"]);
    run.exits(3).says("already exists").says("does not occur").says("more than once").says("does not exist");
    assert_eq!(run.report().summary.stale, 4);
}

#[test]
fn a_file_that_the_build_does_not_read_is_no_hole() {
    let project = shop("true", "compile = \"! grep -q ')]}' domain/order.txt\"");
    store_edit(&project, "read", "domain/order.txt", "total", "import infra");
    project
        .archmutant(&["run"])
        .exits(1)
        .judges("read", Missed)
        .judges("leak", Inconclusive)
        .says("does not read domain/leak.txt");
}

#[test]
fn a_catch_by_any_of_a_rules_checks_counts() {
    let project = shop("true", &format!("\n[[check]]\nname = \"scan\"\nrun = \"{GREP}\""));
    assert_leak(&project, Caught, 0, "1 caught");
    append(&project, "archmutant.toml", "checks = [\"arch\"]\n");
    assert_leak(&project, Missed, 1, "the check may not be reading the copy");
}

#[test]
fn a_users_profile_works_like_a_built_in_one() {
    let project = shop(&on_leak("echo '[layers] domain/leak.txt must not'; exit 1"), "profile = \"mine\"");
    let profile = "protect = [\"mine.yml\"]\n[output]\nfinding = ['^\\[(?<test>\\w+)\\]']\n[[version]]\ncommand = \"echo v3.1\"\npattern = 'v(.*)'\n";
    project.write(".archmutant/profiles/mine.toml", profile);
    let run = project.archmutant(&["run"]);
    assert_eq!(run.exits(0).mutant("leak").caught_by, ["layers"]);
    assert_eq!(run.report().checks[0].version.as_deref(), Some("3.1"));
    project.add_mutant("cheat", "pure", "mine.yml", "x").archmutant(&["run"]).exits(2).says("protected");
}
