use crate::support::audits::{findings_in, problem_in};
use crate::support::{Project, tools};
use archmutant::domain::verdict::Verdict::{Caught, CompileFailed, Missed};

#[test]
fn it_bans_a_dependency_but_an_optional_one_only_with_all_features() {
    if !tools::available(&["micromamba"]) {
        return;
    }
    let mut workspace = Project::copy_of("tests/fixtures/rust-workspace");
    workspace.with_programs(&tools::from_conda_forge("cargo-deny=0.19.0"));
    workspace.audits("cargo-deny", "cargo deny check bans", "");
    for (id, dependency) in [
        ("direct", r#"shop-storage = { path = "../storage" }"#),
        ("renamed", r#"store = { path = "../storage", package = "shop-storage" }"#),
        ("optional", r#"shop-storage = { path = "../storage", optional = true }"#),
        ("absent", r#"shop-storage = { path = "../nowhere" }"#),
    ] {
        let edit = format!(
            "path = 'domain/Cargo.toml'\nfind = '[dependencies]'\nreplace = '''[dependencies]\n{dependency}'''"
        );
        workspace.write(
            &format!(".archmutant/mutants/{id}.toml"),
            format!("rule = 'r'\ndescription = 'A dependency.'\n[[edit]]\n{edit}"),
        );
    }
    let before = workspace.state();
    let run = workspace.archmutant(&["run"]);
    run.judges("direct", Caught).judges("renamed", Caught).judges("optional", Missed).judges("absent", CompileFailed);
    assert_eq!(run.mutant("direct").caught_by, ["banned"]);
    assert_eq!(run.report().checks[0].version.as_deref(), Some("0.19.0"));
    assert_eq!(workspace.state(), before);

    workspace.replace("deny.toml", "[bans]", "[graph]\nall-features = true\n\n[bans]");
    workspace.run_only(&["optional"], &[]).judges_all(1, Caught);
}

#[test]
fn only_an_error_is_a_finding() {
    assert_eq!(findings_in("cargo-deny", "violation", 2, &["shop-storage"]), ["banned: shop-storage"]);
    assert!(findings_in("cargo-deny", "warning", 0, &[]).is_empty());
    assert!(problem_in("cargo-deny", "broken-config", 1).contains("failed to deserialize config"));
    assert!(problem_in("cargo-deny", "no-config", 0).contains("found no deny.toml"));
}
