//! The default `compile`: what it rejects, and what it must let through.

use super::*;

/// A verdict for each text, as a new module of the domain.
fn verdicts(project: &Project, texts: &[&str]) -> Vec<Verdict> {
    configure(project, TACH, r#"tests = ["Internal Dependencies"]"#);
    for (number, text) in texts.iter().enumerate() {
        project.add_mutant(&format!("m{number:02}"), "rule", &format!("src/shop/domain/module{number}.py"), text);
    }
    project.archmutant(&["run"]).verdicts().into_values().collect()
}

#[test]
fn what_python_would_refuse_is_compile_failed() {
    let Some(project) = shop() else { return };
    let invalid = [
        "import shop.infrastructure.database\ndef (\n",
        "import shop.infrastructure.database\nfrom __future__ import annotations\n",
        "import shop.infrastructure.nothing\n",
        "import shop.infrastructure.database.SqliteLedger\n",
        "from shop.infrastructure import nothing\n",
        "from shop.infrastructure.database import path\n",
        "from ..infrastructure.nothing import x\n",
        "from ...shop.infrastructure import database\n",
        "import infrastructure.database\n",
        "import shopp.infrastructure\n",
        "import importlib\nimportlib.import_module('shop.infrastructure.nothing')\n",
    ];
    assert_eq!(verdicts(&project, &invalid), vec![Verdict::CompileFailed; invalid.len()]);
}

#[test]
fn what_only_running_could_settle_compiles_and_nothing_is_run() {
    let Some(project) = shop() else { return };
    let witness = project.outside("ran");
    project
        .write("src/shop/infrastructure/__init__.py", format!("open({witness:?}, 'w')\n"))
        .write("src/shop/infrastructure/lazy.py", "def __getattr__(name):\n    return name\n")
        .write("src/shop/infrastructure/everything.py", "from os.path import *\n")
        .write(
            "src/shop/infrastructure/optional.py",
            "try:\n    import psycopg as driver\nexcept ImportError:\n    pass\n",
        )
        .write("src/shop/infrastructure/native.abi3.so", "")
        .write("src/shop/infrastructure/old.py", b"# coding: latin-1\nCAFE = '\xe9'\n");
    let text = "import psycopg.rows\nimport json\n\
        from shop.infrastructure.lazy import anything\n\
        from shop.infrastructure.everything import join\n\
        from shop.infrastructure.optional import driver\n\
        from shop.infrastructure.native import function\n\
        from shop.infrastructure.old import CAFE\n\
        from ..infrastructure import database, __doc__\n";
    assert_eq!(verdicts(&project, &[text]), [Verdict::Caught]);
    assert!(!witness.exists());
}

#[test]
fn an_edited_file_may_keep_an_import_of_what_a_build_generates() {
    let Some(project) = shop() else { return };
    project.write("src/shop/domain/about.py", "from shop._version import version\n");
    configure(&project, TACH, "base = \"src/shop\"\nfrom = [\"domain/about.py\"]\nforbid = [\"infrastructure\"]");
    assert_eq!(project.archmutant(&["run", "--mutant", "*:plain"]).exits(0).report().summary.caught, 1);
}
