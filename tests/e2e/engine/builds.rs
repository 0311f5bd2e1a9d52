//! A `compile` that the profile calls reusable.

use super::selection::packages;
use crate::support::{Project, Run};
use archmutant::domain::trial::Step;
use archmutant::domain::verdict::Verdict::{Caught, CompileFailed};

fn compiled_by(command: &str) -> Project {
    let project = packages("independent = [\"a\", \"b\", \"c\"]");
    let profile = format!("[[compile]]\ncommand = {}\nreusable = true\n", toml::Value::from(command));
    project.write(".archmutant/profiles/typed.toml", profile);
    project.replace("archmutant.toml", "batch = true", "batch = true\nprofile = \"typed\"");
    project
}

fn compiles(run: &Run) -> usize {
    let commands = run.report().trials.iter().flat_map(|trial| &trial.commands);
    commands.filter(|command| command.step == Step::Compile).count()
}

#[test]
fn generated_mutants_are_compiled_once() {
    let run = compiled_by("true").archmutant(&["run", "--mutant", "*:plain"]);
    run.judges("pure:a:b:plain", Caught);
    assert_eq!(compiles(&run), 3, "the baseline, the controls and the mutants");
}

#[test]
fn one_that_does_not_compile_is_still_no_catch() {
    let project = compiled_by(r"! grep -rn 'app\.c' app/a");
    let run = project.archmutant(&["run"]);
    run.judges("pure:a:c:plain", CompileFailed).judges("pure:a:b:plain", Caught);
    assert_eq!(run.verdicts(), project.archmutant(&["run", "--no-batch"]).verdicts());
}

#[test]
fn a_compile_whose_output_the_check_reads_runs_in_every_trial() {
    let project = compiled_by("cp -r app built");
    project.write("check.sh", r"cd built && ! grep -rnE '^(from|import) app\.[bc]' a");
    project.archmutant(&["run", "--mutant", "*:plain"]).judges("pure:a:b:plain", Caught);
}
