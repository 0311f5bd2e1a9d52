//! A small record of past runs, for the trend. It has a file of its own, which outlives the reports.

use super::folder::{OutFolder, replace_file};
use super::model::{PastRun, Report};
use std::io;

pub const FILE: &str = "archmutant-history.json";
const MOST_RUNS: usize = 100;

/// Gives the report its history, and adds it to that if it can be compared with the others.
pub fn append(report: &mut Report, out: &OutFolder) -> io::Result<()> {
    let path = out.path(FILE);
    let mut runs: Vec<PastRun> = match std::fs::read(&path).map(|text| serde_json::from_slice(&text)) {
        Ok(Ok(runs)) => runs,
        // A damaged history must neither cost a run its report, nor be written over.
        Ok(Err(_)) => std::fs::rename(&path, path.with_extension("damaged")).map(|()| Vec::new())?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        Err(error) => return Err(io::Error::other(format!("can't read {}: {error}", path.display()))),
    };
    let run = PastRun {
        started_at: report.started_at.clone(),
        seconds: report.seconds,
        commit: report.tree.as_ref().and_then(|tree| tree.commit.clone()),
        summary: report.summary.clone(),
    };
    if report.complete && report.partial.is_none() && report.base.is_none() && !runs.contains(&run) {
        runs.push(run);
        runs.drain(..runs.len().saturating_sub(MOST_RUNS));
        replace_file(&path, |file| Ok(serde_json::to_writer(file, &runs)?))?;
    }
    report.history = runs;
    Ok(())
}
