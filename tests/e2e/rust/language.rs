//! How generated code fits a crate's layout.

use crate::support::Project;
use archmutant::catalog::lang;
use archmutant::domain::verdict::Verdict::Missed;
use archmutant::project::tree::Tree;

/// Under a check that passes everything, a form is missed exactly if it compiles.
fn compiles(project: &Project, rule_keys: &str, forms: &[&str]) {
    project.audits("generic", "cargo check --workspace --all-targets", rule_keys);
    project.run_only(forms, &[]).judges_all(forms.len(), Missed);
}

#[test]
fn forms_compile_across_crates_with_a_renamed_dependency() {
    let workspace = Project::copy_of("tests/fixtures/rust-workspace");
    workspace.replace("app/Cargo.toml", "shop-storage = {", r#"store = { package = "shop-storage","#);
    workspace.replace("app/src/lib.rs", "shop_storage", "store");
    compiles(
        &workspace,
        "from = ['app']\nforbid = ['storage']",
        &[":plain", ":grouped-use", ":exported-macro", ":path-attribute"],
    );
}

#[test]
fn forms_compile_in_a_binary_beside_a_library_of_edition_2018_without_mod_files() {
    let project = Project::empty("tool");
    project.write(
        "Cargo.toml",
        "\u{feff}[package]\r\nname = \"my-tool\"\r\nversion = \"0.1.0\"\r\nedition = \"2018\"\r\n[workspace]\r\n",
    );
    project.write("src/lib.rs", "pub mod r#type;").write("src/type.rs", "pub mod a;").write("src/type/a.rs", "");
    project.write("src/main.rs", "mod cli;\nfn main() {}").write("src/cli.rs", "mod b;").write("src/cli/b.rs", "");
    compiles(&project, "from = ['src/cli']\nforbid = ['src/type']", &[":plain", ":renamed-root"]);
    compiles(&project, "from = ['src/cli/b.rs']\nforbid = ['src/type/a.rs']", &[":plain"]);
}

#[test]
fn the_forms_that_are_off_by_default_compile() {
    let families = "families = { neutral-route = true, doc-comment = true, unused-import = true, test-code = true }";
    let keys = format!("base = 'src'\nfrom = ['domain']\nforbid = ['infrastructure']\n{families}");
    compiles(
        &Project::copy_of("sandbox/rust-shop"),
        &keys,
        &[":neutral-re-export", ":doc-link", ":unused-use", ":unit-test"],
    );
}

#[test]
fn a_name_that_may_be_a_function_or_a_module_is_not_guessed_at() {
    let shop = Project::copy_of("sandbox/rust-shop");
    let tree = Tree::new(&shop.folder);
    let rust = (lang::of_file("a.rs").unwrap().open)(&tree);
    let kind = |name| rust.refer_external("src/domain/new.rs", name).map(|facts| facts["kind"].to_string());
    for (name, expected) in [
        ("serde-json", "module"),
        ("std::fs", "module"),
        ("tokio::net::*", "module"),
        ("std::collections::HashMap<u8, u8>", "type"),
        ("std::time::Instant::now()", "call"),
        ("std::env::var(\"HOME\")", "call"),
    ] {
        assert_eq!(kind(name).as_deref(), Ok(expected), "{name}");
    }
    for name in ["std::process::exit", "std::println", "std::time::Instant::now"] {
        assert!(kind(name).unwrap_err().contains("must be written as Rust uses it"), "{name}");
    }
}

#[test]
fn components_and_imports_follow_modules_or_members() {
    for (fixture, components, file, imports) in [
        (
            "sandbox/rust-shop",
            "src/application src/domain src/infrastructure src/testing",
            "src/application/checkout.rs",
            "src/domain/order",
        ),
        ("tests/fixtures/rust-workspace", "app clock domain storage", "app/src/lib.rs", "domain/src storage/src"),
    ] {
        let project = Project::copy_of(fixture);
        let tree = Tree::new(&project.folder);
        let rust = (lang::of_file(file).unwrap().open)(&tree);
        assert_eq!(rust.components().join(" "), components);
        assert_eq!(rust.imports(file, &project.read(file)).join(" "), imports);
    }
}
