use super::*;

const FIXTURE: &str = "tests/fixtures/typescript-eslint";
const CONFIG: &str = "eslint.config.js";
const RUN: &str = "eslint src";
const ALL_MISS: &str = "triple-slash global-type module-augmentation create-require-renamed computed-import \
                        jsdoc-type jsdoc-import neutral-barrel neutral-relay eslint-disable";

/// The same intent, guarded by this ESLint rule alone.
fn guarded_by(test: &str) -> String {
    format!("{DOMAIN_TO_INFRASTRUCTURE}\n{EVERY_FAMILY}\ntests = ['{test}']")
}

#[test]
fn each_rule_has_its_own_blind_spots() {
    if !has_node() {
        return;
    }
    let project = shop_with(FIXTURE);
    let [boundaries, paths, core] =
        ["boundaries/dependencies", "import/no-restricted-paths", "no-restricted-imports"].map(guarded_by);
    let files = "from = ['src/domain']\nforbid_external = ['node:fs']";
    let cycles = "acyclic = ['src/application']";
    let rules =
        [("boundaries", &*boundaries), ("paths", &paths), ("core", &core), ("files", files), ("cycles", cycles)];
    configure(&project, "eslint", RUN, NO_COMPILE, &rules);
    let run = audit(&project, &[]);
    let statements_only = "dynamic-import dynamic-template require create-require type-expression";
    assert_blind_to(&run, "boundaries", "eslint-boundaries", &format!("{ALL_MISS} dot-file dot-folder"));
    assert_blind_to(
        &run,
        "paths",
        "eslint-import",
        &format!("{ALL_MISS} dynamic-template import-equals type-expression"),
    );
    assert_blind_to(
        &run,
        "core",
        "eslint",
        &format!("{ALL_MISS} {statements_only} path-alias base-url subpath-import"),
    );
    assert_blind_to(&run, "files", "eslint", &format!("{statements_only} create-require-renamed other-prefix"));
    assert_blind_to(&run, "cycles", "eslint-import", "type-cycle");
    assert_eq!(run.report().checks[0].version.as_deref(), Some("9.39.5"));

    // Where a fix is to use another plugin, that plugin caught the form.
    for (rule, profile) in [("paths", "eslint-import"), ("core", "eslint")] {
        for (form, fix) in declared(&run, rule, profile) {
            let sends_to_boundaries = fix.is_some_and(|fix| fix.contains("eslint-plugin-boundaries"));
            assert!(!(sends_to_boundaries && holes(&run, "boundaries").contains(form)), "{form}");
        }
    }
}

#[test]
fn the_suggested_fixes_close_their_holes() {
    if !has_node() {
        return;
    }
    let project = shop_with(FIXTURE);
    let nodes = ["renamed-require", "ambient"].map(|family| suggested("eslint-boundaries", family, "{")).join(", ");
    let inline = suggested("eslint", "suppression", "linterOptions");
    project.replace(
        CONFIG,
        "settings: {",
        &format!("{inline}, settings: {{ 'boundaries/additional-dependency-nodes': [{nodes}],"),
    );
    project.replace(CONFIG, r#""node:fs""#, r#""node:fs", "fs", "@infra/*", "\\#infra/*""#);
    let [boundaries, core] = ["boundaries/dependencies", "no-restricted-imports"].map(guarded_by);
    let files = "from = ['src/domain']\nforbid_external = ['node:fs']";
    configure(&project, "eslint", RUN, NO_COMPILE, &[("boundaries", &boundaries), ("core", &core), ("files", files)]);
    let forms = ["path-alias", "subpath-import", "other-prefix", "eslint-disable"];
    let patterns = forms.map(|form| format!("--mutant=*:{form}"));
    let run = audit(&project, &[&patterns.each_ref().map(String::as_str)[..], &["--mutant=boundaries:*"]].concat());
    assert_fixes_work(&run, "boundaries", "eslint-boundaries");
    assert_fixes_work(&run, "core", "eslint");
    assert_fixes_work(&run, "files", "eslint");
}

#[test]
fn a_style_rule_or_a_type_error_is_no_catch_and_a_failing_warning_is_one() {
    if !has_node() {
        return;
    }
    let project = shop_with(FIXTURE);
    project.replace(CONFIG, r#""error""#, r#""warn""#);
    let run = "eslint src --max-warnings 0 --rule no-debugger:error";
    configure(&project, "eslint-boundaries", run, "", &[("pure", DOMAIN_TO_INFRASTRUCTURE)]);
    add_ill_typed_mutant(&project, "pure");
    project.add_mutant("untidy", "pure", "src/domain/untidy.ts", "debugger;\nexport {};\n");
    audit(&project, &["--mutant=ill-typed", "--mutant=untidy", "--mutant=*:plain"])
        .judges("ill-typed", Verdict::CompileFailed)
        .judges("untidy", Verdict::WrongTest)
        .judges("pure:src/domain:src/infrastructure:plain", Verdict::Caught);
}

#[test]
fn boundaries_without_a_typescript_resolver_is_open() {
    if !has_node() {
        return;
    }
    let project = shop_with(FIXTURE);
    project.replace(CONFIG, r#""import/resolver": { typescript: true },"#, "");
    let rule = guarded_by("boundaries/dependencies");
    configure(&project, "eslint-boundaries", "eslint src --cache", NO_COMPILE, &[("pure", &rule)]);
    let run = audit(&project, &[]);
    run.exits(1).says("import/resolver");
    assert_eq!(holes(&run, "pure"), words("plain"));
}
