//! Every form against every checker, and what the profiles say about the misses.

use super::*;
use archmutant::checker::profiles::Profiles;
use archmutant::report::model::{CauseKind, MutantRecord, RuleStatus};

const EVERY_FAMILY: &str = "families = { computed = true, indirect = true, unused = true, suppression = true, \
    odd-name = true, skipped-folder = true }\n";
const MISSED_BY_ALL: &str = "import-module dunder-import resolve-name sys-modules attribute-of-package \
    string-annotation stub computed-name import-module-relative exec through-parent-init";

/// The forms in this run that the profile calls blind spots.
fn declared<'a>(run: &'a Run, profile: &str) -> BTreeSet<&'a str> {
    let spots = Profiles::built_in().get(profile).unwrap().blind_spot;
    let is_declared = |mutant: &&MutantRecord| {
        let mut of_family = spots.iter().filter(|spot| mutant.family.as_ref() == Some(&spot.family));
        of_family.any(|spot| spot.forms.is_empty() || spot.forms.iter().any(|form| mutant.form.as_ref() == Some(form)))
    };
    run.report().mutants.iter().filter(is_declared).filter_map(|mutant| mutant.form.as_deref()).collect()
}

/// Tries every form, and an import of nothing, which each checker would take for a violation.
fn audit(checker: Checker, version: &str, tests: &str, also_missed: &str) -> Option<Run> {
    let project = shop()?;
    configure(&project, checker, &format!("{DOMAIN_IS_PURE}{EVERY_FAMILY}{tests}"));
    project.add_mutant(
        "no-such-name",
        "rule",
        "src/shop/domain/tax.py",
        "from shop.infrastructure.database import Pool\n",
    );
    let run = project.archmutant(&["run", "--mutant", "no-such-name"]);
    run.exits(3).judges("no-such-name", Verdict::CompileFailed);

    project.remove(".archmutant");
    let run = project.archmutant(&["run"]);
    run.exits(1).judges(PLAIN, Verdict::Caught);
    assert_eq!(holes(&run), &words(MISSED_BY_ALL) | &words(also_missed));
    assert_eq!(run.report().coverage.not_examined.len(), 0);
    assert_eq!(run.report().checks[0].version.as_deref(), Some(version));
    Some(run)
}

#[test]
fn import_linter_misses_what_its_profile_says() {
    let missed = "source-without-init target-without-init dot-in-file hidden-file hyphen-in-folder";
    let Some(run) = audit(IMPORT_LINTER, "2.18", r#"tests = ["The domain is pure"]"#, missed) else { return };
    assert_eq!(holes(&run), declared(&run, "import-linter"));
    run.judges("rule:domain:infrastructure:through-parent-init", Verdict::WrongTest);
    assert_eq!(run.report().coverage.tests_never_failed, ["Production does not use tests"]);
}

#[test]
fn tach_misses_what_its_profile_says() {
    let missed = "type-checking type-checking-qualified type-checking-else through-re-export through-chain \
        tach-ignore hidden-file";
    let Some(run) = audit(TACH, "0.35.3", "", missed) else { return };
    assert_eq!(holes(&run), declared(&run, "tach"));
    assert!(run.report().summary.check_runs <= 6);
}

#[test]
fn pytestarch_misses_what_its_profile_says() {
    let Some(run) = audit(PYTESTARCH, "9.2.0", "", "through-re-export through-chain") else { return };
    assert_eq!(holes(&run), declared(&run, "pytest"));
    assert_eq!(run.mutant(PLAIN).caught_by, ["test_does_not_use_infrastructure[domain]"]);
    assert_eq!(run.report().coverage.tests_never_failed, ["test_does_not_use_infrastructure[application]"]);
    assert!(run.report().summary.check_runs <= 6);
}

#[test]
fn pytest_archon_follows_chains_too() {
    let Some(run) = audit(ARCHON, "9.2.0", r#"tests = ["test_domain_is_pure"]"#, "") else { return };
    assert!(holes(&run).is_subset(&declared(&run, "pytest")));
    assert!(run.report().summary.check_runs <= 6);
}

#[test]
fn the_default_forms_take_six_runs_at_most_in_any_terminal() {
    let Some(mut project) = shop() else { return };
    project.env("COLUMNS", "20").env("FORCE_COLOR", "1").env("TERM", "dumb").env("LC_ALL", "C");
    configure(&project, IMPORT_LINTER, &format!(r#"{DOMAIN_IS_PURE}tests = ["The domain is pure"]"#));
    let run = project.archmutant(&["run"]);
    assert_eq!(holes(&run), declared(&run, "import-linter"));
    assert!(run.report().mutants.len() >= 30);
    assert!(run.report().summary.check_runs <= 6, "{:?}", run.report().summary);
}

#[test]
fn tach_sees_a_cycle_between_modules_as_an_undeclared_dependency() {
    let Some(project) = shop() else { return };
    configure(&project, TACH, r#"acyclic = ["src/shop/domain", "src/shop/application"]"#);
    let run = project.archmutant(&["run", "--mutant", "*:plain-cycle"]);
    assert_eq!(run.exits(0).report().summary.caught, run.report().mutants.len());
}

#[test]
fn forms_for_an_external_package_need_not_have_it_installed() {
    let Some(project) = shop() else { return };
    project.replace(".importlinter", "sqlite3", "sqlalchemy");
    configure(&project, IMPORT_LINTER, "from = [\"src/shop/domain\"]\nforbid_external = [\"sqlalchemy\"]");
    let run = project.archmutant(&["run"]);
    assert_eq!(holes(&run), words("import-module dunder-import resolve-name sys-modules source-without-init"));
    assert!(run.report().summary.caught >= 20);
}

#[test]
fn a_place_may_be_one_file() {
    let Some(project) = shop() else { return };
    let rule = "base = \"src/shop\"\nfrom = [\"domain/order.py\"]\nforbid = [\"infrastructure/database.py\"]";
    configure(&project, TACH, rule);
    let run = project.archmutant(&[
        "run",
        "--mutant",
        "*:plain",
        "--mutant",
        "*:relative-module",
        "--mutant",
        "*:type-checking",
    ]);
    assert_eq!((holes(&run), run.report().summary.caught), (words("type-checking"), 2));
}

#[test]
fn a_tach_module_without_depends_on_is_open() {
    let Some(project) = shop() else { return };
    project.replace("tach.toml", "depends_on = []\n", "");
    configure(&project, TACH, DOMAIN_IS_PURE);
    let run = project.archmutant(&["run"]);
    run.exits(1).judges(PLAIN, Verdict::Missed).says("without it, a module may import anything");
    assert_eq!(run.status("rule"), RuleStatus::Open);
    assert_eq!(run.mutant(PLAIN).cause.as_ref().unwrap().kind, CauseKind::Open);
}

#[test]
fn a_mistyped_tach_module_is_open() {
    let Some(project) = shop() else { return };
    project.replace("tach.toml", "path = \"shop.domain\"", "path = \"shop.domian\"");
    configure(&project, TACH, DOMAIN_IS_PURE);
    project.archmutant(&["run"]).exits(1).judges(PLAIN, Verdict::Missed);
}

#[test]
fn a_tach_interface_is_no_catch_for_an_allowed_dependency() {
    let Some(project) = shop() else { return };
    project.replace("tach.toml", "forbid_circular_dependencies = true", "");
    let allowed = "depends_on = [\"shop.infrastructure\"]\n\n[[interfaces]]\nexpose = [\"database.*\"]\nfrom = [\"shop.infrastructure\"]";
    project.replace("tach.toml", "depends_on = []", allowed);
    configure(&project, TACH, DOMAIN_IS_PURE);
    project.archmutant(&["run", "--mutant", PLAIN]).exits(1).judges(PLAIN, Verdict::WrongTest);
}

#[test]
fn a_chain_that_the_control_has_too_is_no_catch_whichever_route_is_printed() {
    let Some(project) = shop() else { return };
    for route in 0..30 {
        project.write(&format!("src/shop/route{route}.py"), "import shop.hub\n");
    }
    project.write("src/shop/all.py", String::from_iter((0..30).map(|route| format!("import shop.route{route}\n"))));
    project.write("src/shop/hub.py", "import shop.infrastructure\n");
    let form = "[[form]]\nid = \"all\"\ndescription = \"Imports all.\"\nsource = \"import shop.all\"";
    project.write(".archmutant/forms/python/own.toml", form);
    for (checker, test) in [(IMPORT_LINTER, "The domain is pure"), (ARCHON, "test_domain_is_pure")] {
        configure(&project, checker, &format!("{DOMAIN_IS_PURE}tests = [\"{test}\"]"));
        project
            .archmutant(&["run", "--mutant", "*:all"])
            .judges("rule:domain:infrastructure:all", Verdict::Inconclusive);
    }
}

#[test]
fn a_form_that_the_settings_hide_is_blamed_on_them() {
    let Some(project) = shop() else { return };
    project.replace(".importlinter", "[importlinter]", "[importlinter]\nexclude_type_checking_imports = True");
    configure(&project, IMPORT_LINTER, DOMAIN_IS_PURE);
    let run = project.archmutant(&["run", "--mutant", "*:type-checking"]);
    let hole = run.mutant("rule:domain:infrastructure:type-checking");
    assert_eq!(hole.cause.as_ref().unwrap().kind, CauseKind::Config);
}
