use super::*;
use archmutant::report::model::RuleStatus;

const PROFILE: &str = "dependency-cruiser";
const CONFIG: &str = ".dependency-cruiser.cjs";
const RUN: &str = "depcruise src";
const TYPE_ONLY: &str = "import-type inline-type import-used-as-type type-expression export-type-from declaration-file";

fn shop(rules: &[(&str, &str)]) -> Project {
    let project = shop_with(SAMPLE);
    configure(&project, PROFILE, RUN, NO_COMPILE, rules);
    project
}

fn set_option(project: &Project, option: &str) {
    project.replace(CONFIG, "options: {", &format!("options: {{ {option},"));
}

#[test]
fn the_sample_passes_from_a_fresh_clone() {
    if !has_node() {
        return;
    }
    let project = Project::copy_of(SAMPLE);
    project.sh("rm -rf node_modules");
    let before = project.state();
    let run = audit(&project, &[]);
    run.exits(0);
    assert!(project.state() == before, "the project was changed");
    assert_blind_to(&run, "no-cycles", PROFILE, "type-cycle");
    for stored in ["built-in-module-getter", "name-that-is-not-followed", "worker-thread"] {
        run.judges(stored, Verdict::Missed);
    }
    assert!(run.report().rules.iter().all(|rule| rule.status == RuleStatus::Leaky));
    assert!(run.report().unneeded_accepted.is_empty());
    assert_eq!(run.report().checks[0].version.as_deref(), Some("17.4.3"));
    assert_eq!(run.report().checks[0].tests.len(), 4);
}

#[test]
fn every_form_compiles_and_is_judged_in_six_runs() {
    if !has_node() {
        return;
    }
    let project = shop_with(SAMPLE);
    configure(&project, PROFILE, RUN, "", &[("pure", &format!("{DOMAIN_TO_INFRASTRUCTURE}\n{EVERY_FAMILY}"))]);
    let run = audit(&project, &[]);
    let expected = format!(
        "{TYPE_ONLY} path-alias base-url triple-slash global-type module-augmentation import-equals \
         create-require-renamed unused-import computed-import jsdoc-type jsdoc-import neutral-barrel neutral-relay"
    );
    assert_blind_to(&run, "pure", PROFILE, &expected);
    assert_eq!(run.report().summary.caught, 26);
    assert!(run.report().summary.check_runs <= 6, "{}", run.report().summary.check_runs);
    assert_eq!(run.report().coverage.tests_never_failed.len(), 3);

    configure(&project, PROFILE, RUN, NO_COMPILE, &[("pure", DOMAIN_TO_INFRASTRUCTURE)]);
    let alone = audit(&project, &["--no-batch", "--mutant=*:import-type", "--mutant=*:dot-file"]).verdicts();
    assert_eq!(alone.len(), 2);
    assert!(alone.iter().all(|(id, verdict)| run.mutant(id).verdict == *verdict), "{alone:?}");

    configure(&project, PROFILE, RUN, "", &[("pure", "")]);
    add_ill_typed_mutant(&project, "pure");
    audit(&project, &[]).exits(3).judges("ill-typed", Verdict::CompileFailed);
}

#[test]
fn the_suggested_fixes_close_their_holes() {
    if !has_node() {
        return;
    }
    let pure = format!("{DOMAIN_TO_INFRASTRUCTURE}\n{EVERY_FAMILY}");
    let project = shop(&[("pure", &pure), ("acyclic", "acyclic = ['src/application']")]);
    for (family, option) in
        [("type-only", "tsPre"), ("alias", "tsConfig"), ("renamed-require", "exotic"), ("doc-comment", "detect")]
    {
        set_option(&project, &suggested(PROFILE, family, option));
    }
    let target = r#"to: { path: "^src/infrastructure/""#;
    project.replace(CONFIG, target, &format!("{target}, {}", suggested(PROFILE, "neutral-route", "reachable")));
    let run = audit(&project, &[]);
    assert_fixes_work(&run, "pure", PROFILE);
    assert_fixes_work(&run, "acyclic", PROFILE);
}

#[test]
fn include_only_disables_a_rule_on_built_in_modules() {
    if !has_node() {
        return;
    }
    let project = shop(&[("files", "from = ['src/domain']\nforbid_external = ['node:fs']")]);
    let run = audit(&project, &[]);
    assert_blind_to(
        &run,
        "files",
        PROFILE,
        "import-type type-expression declaration-file import-equals create-require-renamed",
    );

    set_option(&project, r#"includeOnly: "^src""#);
    let run = audit(&project, &[]);
    run.exits(1).says("includeOnly");
    assert_eq!(run.status("files"), RuleStatus::Open);
}

#[test]
fn a_layer_defined_by_file_suffix_is_not_open() {
    if !has_node() {
        return;
    }
    let project =
        shop(&[("services", "from = ['src/application/*.service.ts']\nforbid = ['src/application/*.dto.ts']")]);
    project
        .write("src/application/order.service.ts", "export {};\n")
        .write("src/application/order.dto.ts", "export {};\n");
    let rule = r#"{ name: "services", severity: "error", from: { path: "service\\.ts$" }, to: { path: "dto\\.ts$" } }"#;
    project.write(
        CONFIG,
        format!("module.exports = {{ forbidden: [{rule}], options: {{ tsPreCompilationDeps: true }} }};"),
    );
    let run = audit(&project, &[]);
    assert_eq!(run.status("services"), RuleStatus::Leaky);
    assert_eq!(holes(&run, "services"), words("base-url create-require-renamed module-augmentation"));

    project.sh("cd src/application; cp order.service.ts cart.service.ts; cp order.dto.ts cart.dto.ts");
    let drafted = project.remove("archmutant.toml").archmutant(&["init"]);
    assert!(!drafted.exits(0).says("service-not-to-dto").stdout.contains("Nothing made"), "{}", drafted.stdout);
    audit_forms(&project, &["plain"])
        .exits(0)
        .judges("service-not-to-dto:*.service.ts:*.dto.ts:plain", Verdict::Caught);
}

#[test]
fn a_violation_that_does_not_fail_the_check_is_missed() {
    if !has_node() {
        return;
    }
    let project = shop(&[("pure", DOMAIN_TO_INFRASTRUCTURE)]);
    let plain = "pure:src/domain:src/infrastructure:plain";

    // The exit code is the number of errors.
    let mut mutant = "rule = 'pure'\ndescription = '-'\n".to_owned();
    for number in 0..256 {
        let content = "import \"../infrastructure/file-order-repository\";";
        mutant += &format!("[[add]]\npath = 'src/domain/many{number}.ts'\ncontent = '{content}'\n");
    }
    project.write(".archmutant/mutants/many.toml", mutant);
    audit(&project, &["--mutant=many"]).judges("many", Verdict::Missed);
    project.remove(".archmutant/mutants");

    configure(&project, PROFILE, "depcruise src -T dot", NO_COMPILE, &[("pure", DOMAIN_TO_INFRASTRUCTURE)]);
    audit_forms(&project, &["plain"]).judges(plain, Verdict::Missed);
}

#[test]
fn a_cached_check_sees_the_mutant_and_leaves_the_users_cache_alone() {
    if !has_node() {
        return;
    }
    let project = shop_with(SAMPLE);
    configure(&project, PROFILE, "depcruise src --cache", NO_COMPILE, &[("pure", DOMAIN_TO_INFRASTRUCTURE)]);
    project.write(".gitignore", "node_modules\n").commit().sh("node_modules/.bin/depcruise src --cache");
    let before = project.state();
    assert_eq!(holes(&audit_forms(&project, &["plain", "import-type"]), "pure"), words("import-type"));
    assert!(project.state() == before, "the project was changed");
}

#[test]
fn an_orphan_is_no_catch() {
    if !has_node() {
        return;
    }
    let project = shop(&[("pure", DOMAIN_TO_INFRASTRUCTURE)]);
    let orphans = r#"forbidden: [{ name: "no-orphans", severity: "error", from: { orphan: true, pathNot: "-repository" }, to: {} },"#;
    project.replace(CONFIG, "forbidden: [", orphans);
    assert_eq!(holes(&audit_forms(&project, &["plain", "import-type"]), "pure"), words("import-type"));
}
