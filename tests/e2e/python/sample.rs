//! Whole audits: the sample as a user gets it, and a project of many packages.

use super::*;

fn sample() -> Option<Project> {
    let mut project = Project::copy_of("sandbox/python-shop");
    project.with_programs(&checkers()?.join("bin"));
    Some(project)
}

#[test]
fn the_sample_installs_its_checker_and_has_only_accepted_holes() {
    if !tools::available(&["python3"]) {
        return;
    }
    let project = Project::copy_of("sandbox/python-shop");
    let before = project.state();
    let run = project.archmutant(&["run", "--jobs", "1"]);
    for caught in ["order-reads-limit", "fullwidth-letter", "domain-calls-checkout"] {
        run.exits(0).judges(caught, Verdict::Caught);
    }
    for missed in ["sqlite-c-module", "bridge-outside-package", "borrowed-package-path", "fakes-through-sys-path"] {
        run.judges(missed, Verdict::Missed);
    }
    let cycles: BTreeSet<&str> = holes(&run).into_iter().filter(|form| form.contains("cycle")).collect();
    assert_eq!(cycles, words("cycle-import-module cycle-without-init"));
    assert!(run.report().unneeded_accepted.is_empty());
    assert!(before == project.state());
}

#[test]
fn batches_give_the_same_verdicts_as_single_mutants() {
    let Some(project) = sample() else { return };
    project.replace("archmutant.toml", "setup =", "# setup =");
    let forms = ["*:plain", "*:three-step-cycle", "*:plain-cycle", "*-without-init", "domain*:package-init"];
    let selection = forms.into_iter().flat_map(|form| ["--mutant", form]);
    let verdicts = |flags: &[&'static str]| {
        project.archmutant(&Vec::from_iter(flags.iter().copied().chain(selection.clone()))).verdicts()
    };
    let batched = verdicts(&["run"]);
    assert_eq!(BTreeSet::from_iter(batched.values().map(|verdict| *verdict == Verdict::Caught)).len(), 2);
    assert_eq!(batched, verdicts(&["run", "--no-batch"]));
}

/// Twenty features, each of which may use nothing but itself. One contract forgets one package.
#[test]
fn twenty_rules_over_twenty_five_packages_take_120_runs_at_most() {
    let Some(checkers) = checkers() else { return };
    let mut project = Project::empty("large");
    project.with_programs(&checkers.join("bin")).write("app/__init__.py", "");
    let mut contracts = "[importlinter]\nroot_package = app\n".to_owned();
    let mut config =
        "version = 1\n[[check]]\nname = \"c\"\nprofile = \"import-linter\"\nrun = \"lint-imports\"\n".to_owned();
    for number in 0..25 {
        project.write(&format!("app/p{number}/__init__.py"), "");
    }
    for number in 0..20 {
        let others = (0..25).filter(|other| *other != number && (number, *other) != (3, 7));
        let forbidden: String = others.map(|other| format!("    app.p{other}\n")).collect();
        contracts += &format!(
            "[importlinter:contract:{number}]\nname = Feature {number}\ntype = forbidden\n\
             source_modules = app.p{number}\nforbidden_modules =\n{forbidden}"
        );
        config += &format!(
            "[[rule]]\nid = \"r{number}\"\nintent = \"It stands alone.\"\nbase = \"app\"\nfrom = [\"p{number}\"]\n\
             forbid = [\"*\"]\ntests = [\"Feature {number}\"]\n"
        );
    }
    project.write(".importlinter", contracts).write("archmutant.toml", config);

    let run = project.archmutant(&["run"]);
    let plain: Vec<_> = run.exits(1).report().mutants.iter().filter(|mutant| mutant.plain).collect();
    let open: Vec<&str> =
        plain.iter().filter(|mutant| mutant.verdict != Verdict::Caught).map(|mutant| &*mutant.id).collect();
    assert_eq!((plain.len(), open), (480, vec!["r3:p3:p7:plain"]));
    assert_eq!(holes(&run).len(), 10);
    assert!(run.report().summary.check_runs <= 120, "{:?}", run.report().summary);
}

/// After `;`, only the second contract's exit code counts, and that one skips `TYPE_CHECKING`.
#[test]
fn a_contract_that_cannot_fail_the_check_catches_nothing_in_a_batch() {
    if !tools::available(&["python3"]) {
        return;
    }
    let mut project = Project::copy_of("sandbox/python-shop");
    for (name, option) in [("advisory", ""), ("strict", "exclude_type_checking_imports = True")] {
        let contract = format!(
            "name = {name}\ntype = forbidden\nsource_modules = shop.domain\nforbidden_modules = shop.infrastructure"
        );
        let config = format!("[importlinter]\nroot_package = shop\n{option}\n[importlinter:contract:it]\n{contract}\n");
        project.write(&format!("{name}.ini"), config);
    }
    let run = "lint-imports --no-cache --config advisory.ini; lint-imports --no-cache --config strict.ini";
    project.audits("import-linter", run, "base = 'src/shop'\nfrom = ['domain']\nforbid = ['infrastructure']");
    let run = project.with_programs(&tools::import_linter()).archmutant(&["run"]);
    run.judges("r:domain:infrastructure:plain", Verdict::Caught);
    run.judges("r:domain:infrastructure:type-checking", Verdict::Missed);
}
