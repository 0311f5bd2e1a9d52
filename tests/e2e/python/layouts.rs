//! Generated imports spell a module as the project itself does.

use super::*;
use archmutant::catalog::lang::{self, Language};
use archmutant::checker::profiles::Profiles;
use archmutant::project::tree::Tree;
use archmutant::survey::detect;

/// Each file is `path` or `path: text`.
fn with_language<T>(files: &[&str], ask: impl FnOnce(&dyn Language) -> T) -> T {
    let project = Project::empty("project");
    for file in files {
        let (path, text) = file.split_once(": ").unwrap_or((file, ""));
        project.write(path, text);
    }
    let tree = Tree::new(&project.folder);
    ask(&*(lang::of_file("a.py").unwrap().open)(&tree))
}

#[test]
fn a_module_is_named_from_its_source_root() {
    let cases: [(&[&str], &str, &str); 10] = [
        (&["shop/__init__.py", "shop/db/__init__.py"], "shop/db", "shop.db.new"),
        (&["src/shop/__init__.py"], "src/shop", "shop.new"),
        (&["lib/shop/__init__.py"], "lib/shop", "shop.new"),
        (&["src/acme/shop/__init__.py"], "src/acme/shop", "acme.shop.new"),
        (&["acme/shop/__init__.py", "main.py: from acme.shop import x"], "acme/shop", "acme.shop.new"),
        (&["src/db/__init__.py", "src/main.py: from src import db"], "src/db", "src.db.new"),
        (&["src/__init__.py", "src/shop/a.py", "src/shop/b.py: import shop.a"], "src/shop", "shop.new"),
        (&["libs/pay/pyproject.toml", "libs/pay/pay/db/a.py"], "libs/pay/pay/db", "pay.db.new"),
        (&["tests/io/__init__.py", "main.py: import io"], "tests/io", "tests.io.new"),
        (&["tests/unit/__init__.py", "tests/unit/a.py", "tests/b.py: from unit import a"], "tests/unit", "unit.new"),
    ];
    for (files, folder, expected) in cases {
        let facts = with_language(files, |python| python.refer("user.py", &format!("{folder}/new.py")));
        assert_eq!(facts.unwrap()["module"].to_string(), expected, "{files:?}");
    }
}

#[test]
fn a_module_that_no_import_can_name_is_refused() {
    let refer = |python: &dyn Language| python.refer("shop/a.py", "shop/my-db/new.py");
    assert!(with_language(&["shop/__init__.py", "shop/my-db/a.py"], refer).unwrap_err().contains("`my-db`"));
}

#[test]
fn a_projects_folder_stands_for_its_package() {
    let files =
        ["libs/pay/pyproject.toml", "libs/pay/src/pay/__init__.py", "libs/pay/tests/a.py", "libs/pay/src/pay/db/a.py"];
    for (folder, home) in [
        ("libs/pay", "libs/pay/src/pay"),
        ("libs/pay/src", "libs/pay/src/pay"),
        ("libs/pay/src/pay", "libs/pay/src/pay"),
        ("libs/pay/src/pay/db", "libs/pay/src/pay/db"),
        ("libs/pay/tests", "libs/pay/tests"),
    ] {
        assert_eq!(with_language(&files, |python| python.home(folder)).unwrap(), home);
    }
}

#[test]
fn components_and_imports_are_found() {
    let text = "from shop.db import (\n    pool,\n)\nimport os, tests.fakes as f\nfrom ..db.pool import Pool\n";
    let files = ["src/shop/__init__.py", "src/shop/core/a.py", "src/shop/db/pool.py", "tests/fakes.py", "docs/conf.py"];
    with_language(&files, |python| {
        assert_eq!(python.components(), ["src/shop/core", "src/shop/db", "tests"]);
        assert_eq!(python.imports("src/shop/core/a.py", text), ["src/shop/db/pool", "tests/fakes", "src/shop/db/pool"]);
    });
}

#[test]
fn components_are_the_packages_that_the_project_ships_and_configures() {
    let files = [
        "pyproject.toml: layers = ['web.api', 'web.pages']",
        "shop/__init__.py",
        "shop/db/sql/a.py",
        "shop/db/__init__.py",
        "shop/web/__init__.py",
        "shop/web/api/a.py",
        "shop/web/pages/a.py",
        "shop/templates/{{ name }}/a.py",
        "shop_benchmarks/__init__.py",
    ];
    assert_eq!(with_language(&files, |python| python.components()), ["shop/db", "shop/web/api", "shop/web/pages"]);
}

#[test]
fn each_checker_is_detected_by_its_own_settings_only() {
    let detected = |project: &Project| {
        let found = detect::checkers(&Tree::new(&project.folder).into(), &Profiles::built_in()).unwrap();
        Vec::from_iter(found.into_iter().map(|checker| checker.candidates[0].run.clone()))
    };
    let all = ["lint-imports", "pytest tests/test_archon.py tests/test_pytestarch.py", "tach check"];
    assert_eq!(detected(&shop_without_checkers()), all);
    let project = Project::empty("project");
    project.write("pyproject.toml", "[[tool.importlinter.contracts]]\nmodules = [\"a\", \"b\"]\n");
    assert_eq!(detected(&project), ["lint-imports"]);
}

#[test]
fn a_form_that_does_not_fit_the_project_is_not_examined() {
    let project = shop_without_checkers();
    configure(&project, TACH, DOMAIN_IS_PURE);
    let is_listed = |form| project.archmutant(&["show", &format!("rule:domain:infrastructure:{form}")]).code == 0;
    let forms = ["in-match", "attribute-of-package"];
    assert_eq!(forms.map(is_listed), [true; 2]);
    project.replace("pyproject.toml", ">=3.10", ">=3.9").write("src/shop/__init__.py", "from . import application\n");
    assert_eq!(forms.map(is_listed), [false; 2]);
}

#[test]
fn a_source_folder_never_hides_the_standard_library() {
    let Some(mut project) = checkers().map(|_| Project::empty("flat")) else { return };
    project.with_programs(&checkers().unwrap().join("bin"));
    let contract = "name = Core\ntype = forbidden\nsource_modules = shop.core\nforbidden_modules = shop.db";
    project
        .write(".importlinter", format!("[importlinter]\nroot_package = shop\n[importlinter:contract:a]\n{contract}\n"))
        .write("lib/logging.py", "raise SystemExit('not the standard library')\n")
        .sh("mkdir -p shop/core shop/db; touch shop/__init__.py shop/core/__init__.py shop/db/__init__.py");
    configure(&project, IMPORT_LINTER, "from = [\"shop/core\"]\nforbid = [\"shop/db\"]");
    assert_eq!(project.archmutant(&["run", "--mutant", "*:plain"]).exits(0).report().summary.caught, 1);
}
