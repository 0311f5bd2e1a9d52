//! The GitHub Action, and the pipelines in `docs/ci.md`.

use crate::engine::{GREP, shop};
use crate::support::{Project, Run, in_repository, tools};

fn documented_pipelines() -> Vec<String> {
    let page = std::fs::read_to_string(in_repository("docs/ci.md")).unwrap();
    page.split("```yaml\n").skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

#[test]
fn the_documented_pipelines_are_valid() {
    if !tools::available(&["micromamba", "python3"]) {
        return;
    }
    let mut project = Project::empty("pipelines");
    let script = "python3 -m venv env; env/bin/pip install -q check-jsonschema==0.40.0";
    project.with_programs(&tools::installed("check-jsonschema", &[], script).join("env/bin"));
    project.with_programs(&tools::from_conda_forge("actionlint=1.7.12"));
    let (github, gitlab): (Vec<_>, Vec<_>) =
        documented_pipelines().into_iter().partition(|text| text.contains("jobs:"));
    assert_eq!((github.len(), gitlab.len()), (3, 1));
    for (number, workflow) in github.iter().enumerate() {
        // As a local action, its inputs are checked too.
        project.write(&format!(".github/workflows/{number}.yml"), workflow.replace("your-org/archmutant@main", "./"));
    }
    project.write("action.yml", std::fs::read(in_repository("action.yml")).unwrap());
    project.write(".gitlab-ci.yml", &gitlab[0]).commit();
    project.sh("actionlint");
    project.sh("check-jsonschema --builtin-schema vendor.github-actions action.yml");
    project.sh("check-jsonschema --builtin-schema vendor.gitlab-ci --data-transform gitlab-ci .gitlab-ci.yml");
}

/// Runs the action's script as a runner does once the binary is cached. Also gives the job's summary.
fn action(project: &Project, inputs: &[(&str, &str)]) -> (Run, String) {
    let runner = Project::empty("runner");
    runner.write("summary", "").sh("mkdir -p archmutant/bin");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_archmutant"), runner.path("archmutant/bin/archmutant")).unwrap();
    let mut command = project.program("bash");
    command.arg(in_repository("action.sh")).env("RUNNER_TEMP", &runner.folder);
    command.env("GITHUB_PATH", runner.path("path")).env("GITHUB_STEP_SUMMARY", runner.path("summary"));
    let defaults = [("DIRECTORY", "."), ("OUT", "out"), ("BASE", ""), ("SHARD", ""), ("FULL", "false"), ("MERGE", "")];
    command.envs(defaults.iter().chain(inputs).map(|(name, value)| (format!("INPUT_{name}"), value)));
    (project.finished(command.output().unwrap()), runner.read("summary"))
}

#[test]
fn the_action_runs_shards_and_merges_them() {
    let project = shop(GREP, "");
    project.add_mutant("sly", "pure", "domain/sly.txt", "load infra\n").commit();
    for shard in ["1", "2"] {
        action(&project, &[("SHARD", &format!("{shard}/2")), ("OUT", &format!("../my shards/{shard}"))]);
    }
    let (merged, summary) = action(&project, &[("MERGE", "../my shards")]);
    merged.exits(1);
    assert!(summary.contains("1 caught, 1 missed"), "{summary}");
}

#[test]
fn the_action_guards_and_takes_its_inputs_as_text() {
    let project = shop(GREP, "");
    project.commit().write("check.sh", "true").remove(".archmutant/mutants/leak.toml");
    let (guarded, summary) = action(&project, &[("BASE", "HEAD")]);
    guarded.exits(1);
    assert!(summary.contains("`check.sh` was modified"), "{summary}");

    let (refused, summary) = action(&project, &[("BASE", "$(touch ran)")]);
    refused.exits(2);
    assert_eq!((summary.as_str(), project.path("ran").exists()), ("", false));
}
