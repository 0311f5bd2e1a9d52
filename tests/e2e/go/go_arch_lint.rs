use super::{LIMITS, PAIR, reuse_the_build_cache, small_shop};
use crate::support::audits::{findings_in, problem_in};
use crate::support::{Project, recorded, tools};
use archmutant::domain::verdict::Verdict::{Caught, CompileFailed, Missed};
use archmutant::report::model::RuleStatus;

const CONFIG: &str = ".go-arch-lint.yml";

fn with_checker(mut project: Project) -> Project {
    project.with_programs(&tools::go_arch_lint());
    project
}

fn shop(rule_keys: &str) -> Option<Project> {
    let shop = with_checker(small_shop()?);
    shop.audits("go-arch-lint", "go-arch-lint check", rule_keys);
    Some(shop)
}

#[test]
fn the_sample_shows_its_holes_and_changes_nothing() {
    if !tools::available(&["go"]) {
        return;
    }
    let shop = with_checker(Project::copy_of("sandbox/go-shop"));
    reuse_the_build_cache(&shop);
    let before = shop.state();
    let run = shop.archmutant(&["run"]);
    run.exits(0).misses_just_the_blind_spots_of("go-arch-lint");
    for id in ["row-limit-in-order", "policy-package-of-the-application", "sample-order-as-fallback"] {
        run.judges(id, Caught);
    }
    for id in ["nested-module", "checkout-by-linkname", "asks-whether-under-test"] {
        run.judges(id, Missed);
    }
    assert_eq!(run.report().mutants.iter().filter(|mutant| mutant.id.starts_with("domain-is-pure:")).count(), 13);
    assert_eq!(run.report().mutants.iter().filter(|mutant| mutant.id.starts_with("no-cycles:")).count(), 4);
    assert_eq!(run.report().checks[0].version.as_deref(), Some("1.13.0"));
    assert_eq!(shop.state(), before);
}

#[test]
fn checking_vendors_closes_all_but_the_linker_in_six_runs_and_spares_the_users_cache() {
    let Some(mut shop) = shop(PAIR) else { return };
    let cache = shop.outside("go-build");
    shop.env("GOCACHE", &cache).replace(CONFIG, "depOnAnyVendor: true", "depOnAnyVendor: false");
    let run = shop.archmutant(&["run"]);
    for mutant in &run.report().mutants {
        run.judges(&mutant.id, if mutant.id.ends_with(":linkname") { Missed } else { Caught });
    }
    assert_eq!(run.verdicts().len(), 13);
    assert!(run.report().summary.check_runs <= 6, "{}", run.stdout);
    assert!(!cache.exists());
    let alone = shop.run_only(&[":dot-import", ":linkname"], &["--no-batch"]);
    alone.judges("r:domain:infrastructure:dot-import", Caught).judges("r:domain:infrastructure:linkname", Missed);
}

#[test]
fn test_files_are_missed_until_they_are_no_longer_excluded() {
    let Some(shop) = shop(&format!("{PAIR}\nfamilies = {{ test-code = true }}")) else { return };
    reuse_the_build_cache(&shop);
    shop.run_only(&[":test-file"], &[]).judges_all(1, Missed);
    shop.replace(CONFIG, "excludeFiles:\n  - \"_test\\\\.go$\"\n", "");
    shop.run_only(&[":test-file"], &[]).judges_all(1, Caught);
}

#[test]
fn an_allowed_package_is_not_caught_for_being_new_where_packages_are_listed_one_by_one() {
    let Some(shop) = shop(PAIR) else { return };
    shop.replace(
        CONFIG,
        "internal/infrastructure/**",
        "[internal/infrastructure/limits, internal/infrastructure/memory]",
    );
    shop.replace(CONFIG, "  domain: { mayDependOn: [domain] }", "  domain: { mayDependOn: [infrastructure] }");
    let broken = format!("package domain\n\nimport \"{LIMITS}\"\n\nvar _ = limits.Nothing\n");
    shop.add_mutant("broken", "r", "internal/domain/broken.go", &broken);
    let run = shop.archmutant(&["run"]);
    run.judges("r:domain:infrastructure:plain", Missed).judges("broken", CompileFailed);
    assert_eq!(run.status("r"), RuleStatus::Open);
}

#[test]
fn findings_are_read_in_colour_and_as_json() {
    let files = ["internal/domain/a.go", "internal/domain/b.go", "stray/s.go"];
    let expected =
        ["domain: internal/domain/a.go", "domain: internal/domain/b.go", "not attached (incidental): stray/s.go"];
    assert_eq!(findings_in("go-arch-lint", "violations", 1, &files), expected);
    assert_eq!(findings_in("go-arch-lint", "json", 1, &files), expected[..2]);
    assert_eq!(findings_in("go-arch-lint", "deep-scan", 1, &["cmd/shop/main.go"]), ["application: cmd/shop/main.go"]);
    assert!(findings_in("go-arch-lint", "pass", 0, &files).is_empty());
}

#[test]
fn a_run_that_is_cut_or_broken_is_known_as_such() {
    let is_whole = |recording| recorded::read("go-arch-lint", &[recording], 1, &[]).unwrap().counted;
    assert!(is_whole("go-arch-lint/violations.txt") && !is_whole("go-arch-lint/cut.txt"));
    assert!(problem_in("go-arch-lint", "broken-config", 1).contains("not found directories for 'internal/domian/**'"));
    assert!(problem_in("go-arch-lint", "syntax-error", 1).contains("failed to parse go source code"));
}
