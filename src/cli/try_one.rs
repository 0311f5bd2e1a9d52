//! `archmutant try`: judges one candidate, and answers in JSON.

use super::exit::{Exit, Problem};
use super::freeze::input;
use super::location::Location;
use super::output;
use super::progress::Progress;
use crate::audit::campaign::Campaign;
use crate::discover::feedback;
use crate::domain::mutant::Mutant;
use crate::plan::Project;
use crate::plan::execution::Manner;
use crate::plan::selection::{Selected, Selection};
use crate::project::toml_file::TomlFile;
use crate::report::folder::Job;
use crate::report::{record, terminal};
use crate::scratch::interrupt;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const JOB: Job = Job { name: "try", logs: "try-logs", files: &[] };

#[derive(clap::Args)]
pub struct Arguments {
    /// The candidate, in the format of a stored mutant; - reads it from standard input
    file: PathBuf,
    /// The folder for the logs [default: .archmutant/reports]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn try_one(folder: Option<&Path>, arguments: &Arguments) -> Result<Exit, Problem> {
    // Whoever reads the answer is a program, so it is JSON whatever happens.
    let (answer, exit) = judge(folder, arguments)
        .unwrap_or_else(|problem| (json!({ "verdict": null, "error": problem.to_string() }), problem.report()));
    output::bytes_to_stdout(format!("{answer:#}\n").as_bytes())?;
    Ok(exit)
}

fn judge(folder: Option<&Path>, arguments: &Arguments) -> Result<(Value, Exit), Problem> {
    let location = Location::new(folder, None, arguments.out.as_deref())?;
    let mut project = Project::load(&location.project)?;
    let name = if arguments.file == Path::new("-") { Path::new("candidate") } else { &arguments.file };
    let file = TomlFile::from_reader(input(&arguments.file)?, &name.to_string_lossy())?;
    let id = name.file_stem().unwrap_or_default().to_string_lossy();
    let mutant = Mutant { pending: false, ..project.loader().load(&id, &file)? };
    // What a person accepted is a change, not any file that has its name.
    if !project.stored.iter().any(|stored| stored.id == mutant.id && stored.change == mutant.change) {
        project.accepted.clear();
    }
    let selection = Selection { mutants: vec![mutant.id.clone()], ..Selection::default() };
    let selected = Selected {
        rules: vec![project.rule(&mutant.rule)?.clone()],
        campaign: Campaign { mutants: vec![Arc::new(mutant)], ..Campaign::default() },
        left_out: Vec::new(),
    };

    interrupt::listen()?;
    let out = location.open_out(JOB)?;
    let manner = Manner { jobs: 1, ..Manner::default() };
    let execution = project.execute(&selected.rules, &selected.campaign, manner, &out, &Progress::start());
    let report = record::build(&project, &selection, &selected, &execution);
    let mut answer = match (report.mutants.first(), &report.failure) {
        (Some(record), _) => {
            let mut answer = json!(record);
            answer["output"] = json!(feedback::output(&out, record.verdict, &record.evidence));
            answer
        }
        (None, Some(failure)) => {
            let mut page = output::page();
            terminal::failure(failure, location.reach().folder, &mut page);
            output::to_stderr(&page);
            json!({ "verdict": null, "error": failure.message, "output": failure.output })
        }
        (None, None) => json!({ "verdict": null, "error": "interrupted" }),
    };
    answer["out"] = json!(location.reach().folder);
    Ok((answer, Exit::of(&report)))
}
