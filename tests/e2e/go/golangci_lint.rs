use super::{LIMITS, PAIR, small_shop};
use crate::support::audits::{findings_in, problem_in};
use crate::support::{Project, in_repository, tools};
use archmutant::domain::verdict::Verdict::{Caught, CompileFailed, Inconclusive};
use std::fs::File;

const CONFIG: &str = ".golangci.yml";

fn shop(run: &str, rule_keys: &str) -> Option<Project> {
    let mut shop = small_shop().filter(|_| tools::available(&["micromamba"]))?;
    shop.with_programs(&tools::from_conda_forge("golangci-lint=2.12.2")).remove(".go-arch-lint.yml");
    shop.write(CONFIG, std::fs::read(in_repository("tests/fixtures/go-depguard").join(CONFIG)).unwrap());
    shop.audits("golangci-lint", run, rule_keys);
    Some(shop)
}

#[test]
fn depguard_misses_its_blind_spots_in_six_runs_while_another_run_holds_the_lock() {
    let Some(mut shop) = shop("golangci-lint run", &format!("{PAIR}\nfamilies = {{ suppression = true }}")) else {
        return;
    };
    let (cache, temporary) = (shop.outside("cache"), shop.outside("temporary"));
    std::fs::create_dir(&temporary).unwrap();
    let lock = File::create(temporary.join("golangci-lint.lock")).unwrap();
    lock.lock().unwrap();
    shop.env("GOLANGCI_LINT_CACHE", &cache).env("TMPDIR", &temporary);

    let run = shop.archmutant(&["run"]);
    run.exits(1).misses_just_the_blind_spots_of("golangci-lint");
    assert_eq!(run.verdicts().len(), 14);
    assert!(run.report().summary.check_runs <= 6, "{}", run.stdout);
    assert!(run.report().checks[0].version.is_some());
    assert!(!cache.exists());
}

#[test]
fn the_suggested_settings_close_those_holes() {
    let run = "golangci-lint run --max-same-issues 0 && GOOS=windows golangci-lint run";
    let Some(shop) = shop(run, PAIR) else { return };
    shop.replace(
        CONFIG,
        "linters:\n",
        "run:\n  build-tags: [integration]\nlinters:\n  exclusions:\n    generated: disable\n",
    );
    shop.replace(
        CONFIG,
        "- pkg: container/list",
        "- pkg: unsafe\n          allow: [$gostd, example.com/shop/internal/domain]",
    );
    let forms = [":build-tag", ":system-suffix", ":generated-header", ":raw-string-import", ":linkname"];
    shop.run_only(&forms, &[]).judges_all(forms.len(), Caught);
}

#[test]
fn a_finding_that_another_linter_hides_is_no_hole() {
    let Some(shop) = shop("golangci-lint run", PAIR) else { return };
    shop.replace(CONFIG, "unused]", "revive]");
    // Which of the two it shows is the linter's choice.
    let run = shop.run_only(&[":dot-import"], &[]);
    let mutant = run.mutant("r:domain:infrastructure:dot-import");
    if mutant.verdict != Caught {
        run.judges_all(1, Inconclusive).says("add `--uniq-by-line=false`");
    }
    shop.replace("archmutant.toml", "golangci-lint run", "golangci-lint run --uniq-by-line=false");
    shop.run_only(&[":dot-import"], &[]).judges_all(1, Caught);
}

#[test]
fn external_packages_and_single_files_are_caught_but_broken_code_is_not() {
    let keys = "base = 'internal'\nfrom = ['domain/order.go']\nforbid = ['infrastructure/limits/limits.go', 'testutil']\nforbid_external = ['container/list']";
    let Some(shop) = shop("golangci-lint run", keys) else { return };
    shop.add_mutant("broken", "r", "internal/domain/broken.go", &format!("package domain\n\nimport \"{LIMITS}\"\n"));
    let run = shop.run_only(&[":plain", "broken"], &[]);
    run.judges("broken", CompileFailed);
    for to in ["infrastructure/limits/limits.go", "testutil", "container/list"] {
        run.judges(&format!("r:domain/order.go:{to}:plain"), Caught);
    }
}

#[test]
fn only_depguard_counts_in_either_format() {
    let files = ["internal/domain/a.go", "internal/domain/b.go", "stray/s.go"];
    let expected =
        ["depguard: internal/domain/a.go", "depguard: internal/domain/b.go", "unused (incidental): stray/s.go"];
    assert_eq!(findings_in("golangci-lint", "violations", 1, &files), expected);
    assert_eq!(findings_in("golangci-lint", "tab", 1, &files), expected);
    assert_eq!(findings_in("golangci-lint", "no-name", 1, &files).len(), 2);
    assert!(findings_in("golangci-lint", "pass", 0, &files).is_empty());
}

#[test]
fn a_run_that_proves_nothing_says_why() {
    assert!(problem_in("golangci-lint", "broken-config", 3).contains("unknown linters: 'depgard'"));
    assert!(problem_in("golangci-lint", "nothing", 5).contains("no go files to analyze"));
    assert_eq!(problem_in("golangci-lint", "syntax-error", 1), "it does not compile");
}
