//! Asks a checker for its version and its tests.

use super::bench::Bench;
use crate::checker::check::{Check, derive};
use crate::checker::profile::Query;
use crate::domain::trial::{Halt, Step};

impl Bench<'_> {
    /// The answers of the first query that has any. `output` is the baseline's.
    pub(super) fn ask(&mut self, check: &Check, queries: &[Query], output: &str) -> Result<Vec<String>, Halt> {
        for query in queries {
            let template = query.command.as_deref().unwrap_or_default();
            let Some(command) = derive(template, query.when.as_ref(), &check.run) else { continue };
            let texts = if !command.is_empty() {
                vec![self.execute(check, Step::Query, &command)?.transcript.output().to_owned()]
            } else if query.files.is_empty() {
                vec![output.to_owned()]
            } else {
                self.matching_texts(query)?
            };
            let narrowed = texts.iter().filter_map(|text| match &query.within {
                Some(within) => within.find(text).map(|found| found.as_str()),
                None => Some(text.as_str()),
            });
            let found = narrowed.flat_map(|text| query.pattern.captures_iter(text));
            let answers: Vec<String> = found
                .filter_map(|found| Some(found.iter().skip(1).flatten().next()?.as_str().trim().to_owned()))
                .collect();
            if !answers.is_empty() {
                return Ok(answers);
            }
        }
        Ok(Vec::new())
    }

    fn matching_texts(&self, query: &Query) -> Result<Vec<String>, Halt> {
        let mut paths = [self.workspace.files(), self.workspace.written()?].concat();
        paths.retain(|path| query.files.matches(path));
        // Named outright, a file is also found through a link.
        paths.extend(query.files.patterns().map(str::to_owned));
        paths.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
        paths.dedup();
        let read = |path: &String| std::fs::read(self.workspace.folder().join(path)).ok();
        Ok(paths.iter().filter_map(read).map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).collect())
    }
}
