//! The views of a report, and the `report` command.

mod browser;
mod compare;
mod shards;
mod views;

use crate::support::{Project, in_repository};
use archmutant::report::model::Report;
use std::path::PathBuf;

const CONFIG: &str = r#"version = 1

[[check]]
name = "imports"
run = "sh check.sh"
violation = '^src/'
batch = true

[[rule]]
id = "pure"
intent = "The domain never uses infrastructure."
from = ["src/domain"]
forbid = ["src/infrastructure"]

[[rule]]
id = "unguarded"
intent = "Infrastructure never uses the web layer."
from = ["src/infrastructure"]
forbid = ["src/web"]

[[rule]]
id = "no-sql"
intent = "The domain holds no SQL."
"#;

/// A project whose check is a `grep`, with a leaky rule, an open one, and stored mutants for a third.
fn shop() -> Project {
    let project = Project::empty("shop");
    project.write("archmutant.toml", CONFIG).write("check.sh", "! grep -rE 'infrastructure|SELECT' src/domain\n");
    for layer in ["domain", "infrastructure", "web"] {
        project.write(&format!("src/{layer}/index.ts"), "export const value = 1;\n");
    }
    project.add_mutant("upper-case", "no-sql", "src/domain/upper.ts", "export const query = 'SELECT 1';\n");
    project.add_mutant("lower-case", "no-sql", "src/domain/lower.ts", "export const query = 'select 1';\n");
    project
}

/// Written by the first release. It must never be edited: users keep theirs for `--compare`.
fn frozen_file() -> PathBuf {
    in_repository("tests/fixtures/report-v1/report.json")
}

fn frozen() -> Report {
    Report::read(&frozen_file()).unwrap()
}

impl Project {
    fn write_report(&self, path: &str, report: &Report) -> &Self {
        self.write(path, serde_json::to_vec(report).unwrap())
    }

    fn view(&self, name: &str) -> String {
        self.read(&format!(".archmutant/reports/{name}"))
    }
}
