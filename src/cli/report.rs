//! `archmutant report`: renders reports again, merges shards, and compares with an older run.

use super::exit::{Exit, Problem};
use super::location::Location;
use super::run::{self, JOB};
use crate::project::toml_file::InputError;
use crate::report::folder::Job;
use crate::report::logs::Logs;
use crate::report::merge::{self, Part};
use crate::report::model::Report;
use crate::report::{self, REPORT_FILE, compare, history};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// A report.json, or its folder; several are merged [default: the last run's]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder to write to [default: .archmutant/reports]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// List the holes that opened and closed since this report
    #[arg(long, value_name = "OLD.json")]
    compare: Option<PathBuf>,
}

pub fn report(folder: Option<&Path>, arguments: &Arguments) -> Result<Exit, Problem> {
    let location = Location::new(folder, None, arguments.out.as_deref())?;
    let last = location.out.join(REPORT_FILE);
    if arguments.files.is_empty() && !last.exists() {
        let help = "name a report.json, or make one with `archmutant run`";
        return Err(InputError::new(format!("there is no {}", last.display())).help(help).into());
    }
    let files = if arguments.files.is_empty() { std::slice::from_ref(&last) } else { &arguments.files };
    let mut parts = files.iter().map(|file| read(file)).collect::<Result<Vec<_>, _>>()?;
    let old = arguments.compare.as_deref().map(read).transpose()?;
    merge::arrange(&mut parts)?;

    let is_in_place = matches!(&parts[..], [only] if same_file(&only.file, &last));
    let out = if is_in_place {
        location.hold_out(Job { files: report::VIEWS, ..JOB })?
    } else {
        // They are read first, since one of the parts may lie in the folder that gets cleared.
        let logs = parts.iter_mut().map(|part| Logs::read(&mut part.report, &part.file));
        let logs = logs.collect::<Result<Vec<_>, _>>()?;
        let out = location.open_out(JOB)?;
        logs.into_iter().zip(&mut parts).try_for_each(|(logs, part)| logs.store(&mut part.report, &out))?;
        out
    };
    let is_merged = parts.len() > 1;
    let mut whole = merge::join(parts.into_iter().map(|part| part.report));
    if is_merged {
        history::append(&mut whole, &out)?;
    }
    if let Some(old) = old {
        whole.comparison = Some(compare::compare(&old.report, &whole));
    }
    report::write(&whole, &out)?;
    run::present(&whole, &location)
}

fn read(path: &Path) -> Result<Part, InputError> {
    let file = if path.is_dir() { path.join(REPORT_FILE) } else { path.to_owned() };
    Ok(Part { report: Report::read(&file)?, file })
}

fn same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
