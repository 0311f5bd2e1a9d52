//! How a project's settings decide the spelling of an import. No checker runs here.

use crate::support::Project;
use archmutant::catalog::lang::{self, Language};
use archmutant::project::tree::Tree;

fn in_project<T>(files: &[(&str, &str)], ask: impl Fn(&dyn Language) -> T) -> T {
    let project = Project::empty("shop");
    for (path, content) in files {
        project.write(path, content);
    }
    let tree = Tree::new(&project.folder);
    ask(&*(lang::of_file("any.ts").unwrap().open)(&tree))
}

fn specifier(files: &[(&str, &str)], user: &str, used: &str, kind: &str) -> Option<String> {
    in_project(files, |language| language.refer(user, used).unwrap().get(kind).map(ToString::to_string))
}

#[test]
fn the_extension_follows_the_module_system_and_the_neighbours() {
    let (node, module) = (r#"{ "compilerOptions": { "module": "NodeNext" } }"#, r#"{ "type": "module" }"#);
    let cases: [(&[_], _, _); 7] = [
        (&[("tsconfig.json", "{}")], "ts", "../b/y"),
        (&[("tsconfig.json", node)], "ts", "../b/y"),
        (&[("tsconfig.json", node), ("package.json", module)], "ts", "../b/y.js"),
        (&[("tsconfig.json", "{}"), ("a/old.ts", "import './older.js';")], "ts", "../b/y.js"),
        (&[("package.json", module)], "js", "../b/y.js"),
        (&[("a/old.js", "import './older';")], "js", "../b/y"),
        (&[("tsconfig.json", "{}")], "mts", "../b/y.mjs"),
    ];
    for (files, extension, expected) in cases {
        let found = specifier(files, &format!("a/x.{extension}"), &format!("b/y.{extension}"), "module");
        assert_eq!(found.as_deref(), Some(expected), "{files:?}");
    }
}

#[test]
fn an_alias_is_found_however_the_configuration_is_written() {
    let paths = r#"{ "compilerOptions": { "paths": { "~/*": ["../src/*"], "@db/*": ["../src/db/*"] } } }"#;
    let cases: [&[(&str, &str)]; 4] = [
        &[
            ("tsconfig.json", "\u{feff}{\r\n  // \"x\"\r\n  \"extends\": \"./config/base\", /* y */\r\n}"),
            ("config/base.json", paths),
        ],
        &[("tsconfig.json", r#"{ "extends": ["./tsconfig.json", "./config"] }"#), ("config/tsconfig.json", paths)],
        &[
            ("tsconfig.json", r#"{ "extends": "@shop/config", "compilerOptions": { "baseUrl": "lib" } }"#),
            ("node_modules/@shop/config/tsconfig.json", paths),
        ],
        &[("jsconfig.json", r#"{ "compilerOptions": { "baseUrl": "src", "paths": { "@db/*": ["db/*"] } } }"#)],
    ];
    for files in cases {
        assert_eq!(specifier(files, "src/a/x.ts", "src/db/y.ts", "alias").as_deref(), Some("@db/y"), "{files:?}");
    }
}

#[test]
fn a_workspace_name_is_used_only_where_it_is_linked_and_stands_for_the_place() {
    let ask = |root: &str, user: &str, used: &str| {
        let files = [
            ("package.json", root),
            ("a/package.json", user),
            ("a/src/index.ts", ""),
            ("b/package.json", r#"{ "name": "b", "exports": "./src/index.ts" }"#),
            ("b/src/index.ts", ""),
        ];
        specifier(&files, "a/src/x.ts", used, "module").unwrap()
    };
    let declared = r#"{ "dependencies": { "b": "workspace:*" } }"#;
    assert_eq!(ask(r#"{ "workspaces": ["*"] }"#, "{}", "b/src/y.ts"), "b");
    assert_eq!(ask("{}", declared, "b/src/y.ts"), "b");
    assert_eq!(ask("{}", "{}", "b/src/y.ts"), "../../b/src/y");
    assert_eq!(ask("{}", declared, "b/src/db/y.ts"), "../../b/src/db/y");
    assert_eq!(ask("{}", declared, "b/src/y.dto.ts"), "../../b/src/y.dto");
}

#[test]
fn components_and_imports_are_found() {
    let files = [
        ("package.json", "{}"),
        ("tsconfig.json", r#"{ "compilerOptions": { "paths": { "@db/*": ["./src/db/*"] } } }"#),
        ("src/core/order.ts", ""),
        ("src/db/pool.ts", ""),
        ("src/main.ts", ""),
        ("test/order.test.ts", ""),
    ];
    assert_eq!(in_project(&files, |language| language.components()), ["src/core", "src/db", "test"]);
    let text = "import a from '@db/pool'\nimport b from 'react'\nconst c = require(\"../main.js\")";
    assert_eq!(in_project(&files, |language| language.imports("src/core/order.ts", text)), ["src/db/pool", "src/main"]);
}
