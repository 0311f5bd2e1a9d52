//! The engine's promises, with a shell script as the check: it can be made to show any fault.

mod builds;
mod copies;
mod input;
mod out_folder;
mod processes;
mod selection;
mod survey;
mod terminal;
mod verdicts;

use crate::support::Project;

/// Fails with one line for each file of the domain that mentions the infrastructure.
pub const GREP: &str = "! grep -rn 'import infra' domain";

/// A project with the rule `pure`, the stored mutant `leak`, and a check that runs `script`.
/// `keys` are further keys of that check.
pub fn shop(script: &str, keys: &str) -> Project {
    let project = Project::empty("shop");
    furnish(&project, script, keys);
    project
}

fn furnish(project: &Project, script: &str, keys: &str) {
    let config = format!(
        "version = 1\n\n[[check]]\nname = \"arch\"\nrun = \"sh check.sh\"\n{keys}\n\n\
         [[rule]]\nid = \"pure\"\nintent = \"The domain is pure.\"\n"
    );
    project.write("archmutant.toml", config).write("check.sh", script);
    project.write("domain/order.txt", "first\ntotal\nlast\n").write("infra/db.txt", "db\n");
    project.add_mutant("leak", "pure", "domain/leak.txt", "import infra\n");
}

/// A script that does this once the mutant `leak` is in the tree, and passes otherwise.
fn on_leak(action: &str) -> String {
    format!("if [ -s domain/leak.txt ]; then\n{action}\nfi\n")
}

fn store_edit(project: &Project, id: &str, path: &str, find: &str, replace: &str) {
    let [path, find, replace] = [path, find, replace].map(toml::Value::from);
    let text = format!(
        "rule = \"pure\"\ndescription = \"An edit.\"\n\n[[edit]]\npath = {path}\nfind = {find}\nreplace = {replace}\n"
    );
    project.write(&format!(".archmutant/mutants/{id}.toml"), text);
}

fn append(project: &Project, path: &str, text: &str) {
    project.write(path, project.read(path) + text);
}
