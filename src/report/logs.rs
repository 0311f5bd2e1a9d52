//! Takes a report's logs along to another folder, so that its evidence still leads to them.

use super::model::Report;
use crate::domain::path;
use crate::lab::LogStore;
use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::Path;

const FOLDER: &str = "logs";

/// Each log that a report cites, with its text unless the report came without it.
pub struct Logs(Vec<(String, Option<String>)>);

impl Logs {
    /// `file` is where the report was read from.
    pub fn read(report: &mut Report, file: &Path) -> io::Result<Self> {
        let names: BTreeSet<(usize, String)> = citations(report).map(|name| (name.len(), name.clone())).collect();
        let folder = file.canonicalize().unwrap_or_else(|_| file.to_owned()).with_file_name(FOLDER);
        let read = |(_, name): (usize, String)| {
            // A report may come from anywhere, and must not get other files copied.
            let file = folder.join(path::file_name(&name));
            let is_log = path::extension(&name) == "log" && file.is_file() && file.canonicalize()? == file;
            Ok((name, is_log.then(|| std::fs::read_to_string(file)).transpose()?))
        };
        names.into_iter().map(read).collect::<io::Result<_>>().map(Self)
    }

    /// Gives them new names, since every shard has a `1.log`.
    pub fn store(self, report: &mut Report, out: &dyn LogStore) -> io::Result<()> {
        let mut renamed = HashMap::new();
        for (name, text) in self.0 {
            let new_name = out.reserve()?;
            text.iter().try_for_each(|text| out.store(&new_name, text))?;
            renamed.insert(name, new_name);
        }
        citations(report).for_each(|name| *name = renamed[name.as_str()].clone());
        Ok(())
    }
}

fn citations(report: &mut Report) -> impl Iterator<Item = &mut String> {
    let evidence = report.mutants.iter_mut().flat_map(|mutant| &mut mutant.evidence).map(|evidence| &mut evidence.log);
    let failure = report.failure.iter_mut().flat_map(|failure| &mut failure.log);
    report.trials.iter_mut().map(|trial| &mut trial.log).chain(evidence).chain(failure)
}
