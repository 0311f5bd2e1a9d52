//! Finding, freezing and reviewing holes, and guarding the judge.

mod base;
mod discover;
mod freeze;
mod history;
mod review;
mod story;
mod try_one;

use crate::support::Project;

const CHECK: &str = "! grep -rnH '^use store' core\n";

/// A check that sees `use store` only at the start of a line, and a compiler that refuses `)]}`.
fn shop() -> Project {
    let project = Project::empty("shop");
    let config = r#"version = 1

[[check]]
name = "layers"
run = "sh check.sh"
compile = "sh compile.sh"

[[rule]]
id = "pure"
intent = "The core never uses the store."
"#;
    project.write("archmutant.toml", config).write("check.sh", CHECK);
    project.write("compile.sh", "! grep -rnHF ')]}' core store\n");
    project.write("core/order.src", "order {\n  total\n}\nline {\n  total\n}\n").write("store/pool.src", "pool\n");
    project.add_mutant("plain", "pure", "core/plain.src", "use store\n");
    project
}

/// A Python project with generated mutants, whose check knows only `from ... import` at the start of a line.
fn python_shop() -> Project {
    let project = Project::empty("shop");
    let config = r#"version = 1

[[check]]
name = "layers"
run = "sh check.sh"
violation = '^shop/\S+'
batch = true

[[rule]]
id = "pure"
intent = "The core never uses the store."
base = "shop"
from = ["core", "model"]
forbid = ["store"]
"#;
    project.write("archmutant.toml", config);
    project.write("check.sh", "! grep -rnHE '^(from|import) shop.store' shop/core shop/model\n");
    for package in ["shop", "shop/core", "shop/model", "shop/store"] {
        project.write(&format!("{package}/__init__.py"), "");
    }
    project
}

/// A mutant of the rule `pure` that adds one file.
fn candidate(description: &str, path: &str, content: &str) -> String {
    let [description, path, content] = [description, path, content].map(toml::Value::from);
    format!("rule = \"pure\"\ndescription = {description}\n\n[[add]]\npath = {path}\ncontent = {content}\n")
}

/// An agent that gives this reply, and appends each prompt to `prompts` beside the project.
fn agent(project: &Project, blocks: &[String]) -> String {
    let reply: String = blocks.iter().map(|block| format!("Try this:\n\n```toml\n{block}```\n")).collect();
    std::fs::write(project.outside("reply"), reply).unwrap();
    format!("cat >>'{}'; cat '{}'", project.outside("prompts").display(), project.outside("reply").display())
}

fn stored_ids(project: &Project) -> Vec<String> {
    project.sh("ls .archmutant/mutants").lines().map(|name| name.trim_end_matches(".toml").to_owned()).collect()
}
