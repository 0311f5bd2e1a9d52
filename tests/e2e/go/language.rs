//! How generated code fits a module's packages.

use super::{PAIR, small_shop};
use crate::support::Project;
use archmutant::catalog::lang;
use archmutant::domain::verdict::Verdict::Missed;
use archmutant::project::tree::Tree;
use archmutant::report::model::RuleStatus;

/// A check that passes all that compiles.
fn only_compiles(project: &Project, command: &str, rule_keys: &str) {
    project.audits("_go", "true", rule_keys);
    project.replace("archmutant.toml", "run = ", &format!("compile = '{command}'\nrun = "));
}

#[test]
fn every_form_is_tidy_and_compiles_in_the_build_that_reads_it() {
    let Some(shop) = small_shop() else { return };
    let compile = "GOOS=windows go build -tags integration ./... && ! gofmt -l . | xargs -r grep -L \"`\" | grep .";
    only_compiles(
        &shop,
        &compile.replace('`', "\\`"),
        &format!("{PAIR}\nfamilies = {{ neutral-route = true, suppression = true }}"),
    );
    let run = shop.archmutant(&["run", "--mutant", "r:*:*:*"]);
    run.judges_all(15, Missed);
}

#[test]
fn a_target_avoids_packages_that_could_not_be_imported() {
    let Some(shop) = small_shop() else { return };
    shop.remove("internal/infrastructure/limits");
    shop.write("internal/infrastructure/internal/x/x.go", "package x\n");
    // The name of the package `rates` is taken in the domain.
    shop.write("internal/testutil/rates-v2/rates.go", "\u{feff}/* package wrong */\r\npackage rates\r\n");
    shop.write("internal/domain/rates.go", "package domain\n\nvar (\n\trates = 1\n)\n");
    shop.write("internal/domain/a.go", "//go:build ignore\n\npackage main\n");
    only_compiles(
        &shop,
        "go build ./...",
        "base = 'internal'\nfrom = ['domain']\nforbid = ['infrastructure', 'testutil']",
    );
    let run = shop.run_only(&[":plain"], &[]);
    run.judges_all(2, Missed);
    assert!(run.mutant("r:domain:testutil:plain").diff.contains("\"example.com/shop/internal/testutil/rates-v2\""));
}

#[test]
fn a_workspaces_modules_are_imported_by_their_own_paths() {
    let Some(shop) = small_shop() else { return };
    shop.write("go.work", "go 1.22\n\nuse (\n\t.\n\t./store\n)\n");
    shop.write("store/go.mod", "// module wrong\nmodule \"example.org/store/v2\" // moved\n\ngo 1.22\n")
        .write("store/a.go", "package store\n");
    only_compiles(&shop, "go build ./...", "from = ['internal/domain']\nforbid = ['store']");
    let run = shop.run_only(&[":plain"], &[]);
    assert!(run.judges_all(1, Missed).report().mutants[0].diff.contains("import \"example.org/store/v2\""));
}

#[test]
fn the_compiler_enforces_that_packages_form_no_cycle_but_not_a_mistyped_package() {
    let Some(shop) = small_shop() else { return };
    shop.audits("_go", "true", "acyclic = ['internal']");
    assert_eq!(shop.archmutant(&["run"]).exits(0).status("r"), RuleStatus::CompilerEnforced);
    shop.audits("_go", "true", "from = ['internal/domain']\nforbid_external = ['net/htp']");
    shop.archmutant(&["run"]).exits(3).says("there is no package `net/htp`");
}

#[test]
fn components_and_imports_are_folders() {
    let shop = Project::copy_of("sandbox/go-shop");
    shop.write("internal/domain/example/go.mod", "module example\n");
    shop.write("internal/domain/example/internal/part/part.go", "package part\n");
    let tree = Tree::new(&shop.folder);
    let go = (lang::of_file("a.go").unwrap().open)(&tree);
    let layers = ["internal/application", "internal/domain", "internal/infrastructure", "internal/testutil"];
    assert_eq!(go.components(), [&["cmd"], &layers[..]].concat());
    let file = "internal/infrastructure/memory/orders.go";
    assert_eq!(go.imports(file, &shop.read(file)), ["internal/domain", "internal/infrastructure/limits"]);
}
