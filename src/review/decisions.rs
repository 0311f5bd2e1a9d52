//! Writes a person's decisions into their files. Each says what it did, in a line.

use super::{selectors, toml_text};
use crate::domain::mutant::Mutant;
use crate::domain::path;
use crate::project::accepted::{Accepted, AcceptedFile};
use crate::project::recipe::free_id;
use crate::project::stored::StoredFile;
use crate::project::{ACCEPTED_FILE, REJECTED_FOLDER, RETIRED_FOLDER};
use crate::report::model::Report;
use std::io;
use std::path::Path;

const NOT_A_VIOLATION: &str = "It does not break the rule's intent.";

pub struct Decisions<'a> {
    pub project: &'a Path,
    /// What has been done so far.
    pub done: Vec<String>,
}

impl Decisions<'_> {
    /// Only a stored mutant can be confirmed; for one that isn't pending, there is nothing to do.
    pub fn confirm(&mut self, mutant: &Mutant) -> io::Result<()> {
        if let Some(file) = mutant.file.as_ref().filter(|_| mutant.pending) {
            toml_text::edit::<StoredFile>(self.project, file, |document| {
                toml_text::without(document.raw(), Vec::from_iter(toml_text::span_of(document, "status")))
            })?;
            self.done.push(format!("Confirmed {}: it is now scored.", mutant.id));
        }
        Ok(())
    }

    /// With a report, one entry may stand for a whole form or family.
    pub fn accept(&mut self, holes: &[Mutant], reason: &str, report: Option<&Report>) -> io::Result<()> {
        let entries = selectors::for_holes(holes, report);
        if entries.is_empty() {
            return Ok(());
        }
        toml_text::edit::<AcceptedFile>(self.project, ACCEPTED_FILE, |document| {
            let reason = toml::Value::from(reason.trim());
            let table = |entry: &Accepted| {
                let keys = entry.keys().map(|(key, value)| format!("{key} = {}\n", toml::Value::from(value)));
                format!("\n\n[[hole]]\n{}reason = {reason}", keys.collect::<String>())
            };
            let text = format!("{}{}\n", document.raw().trim_end(), entries.iter().map(table).collect::<String>());
            text.trim_start_matches('\n').to_owned()
        })?;
        self.done.extend(entries.iter().map(|entry| format!("Accepted {} in {ACCEPTED_FILE}.", entry.selector())));
        holes.iter().try_for_each(|hole| self.confirm(hole))
    }

    /// A generated mutant has no file to move, so it is accepted as no violation.
    pub fn reject(&mut self, mutants: &[Mutant], reason: Option<&str>, report: Option<&Report>) -> io::Result<()> {
        let (generated, stored): (Vec<_>, Vec<_>) = mutants.iter().cloned().partition(|mutant| mutant.file.is_none());
        for mutant in &stored {
            let file = self.shelve(mutant, REJECTED_FOLDER)?;
            if let Some(reason) = reason {
                let comment = format!("# Rejected: {}\n", reason.replace(char::is_control, " "));
                toml_text::edit::<StoredFile>(self.project, &file, |document| comment + document.raw())?;
            }
            self.done.push(format!("Rejected {}: {file} keeps it from being proposed again.", mutant.id));
        }
        self.accept(&generated, reason.unwrap_or(NOT_A_VIOLATION), report)?;
        if let Some(form) = generated.iter().filter_map(|mutant| mutant.generated.as_ref()).find(|form| !form.plain) {
            self.done.push(format!(
                "To take it out of the score too, give the rule `families = {{ {} = false }}`.",
                form.family
            ));
        }
        Ok(())
    }

    pub fn retire(&mut self, mutant: &Mutant) -> io::Result<()> {
        let file = self.shelve(mutant, RETIRED_FOLDER)?;
        self.done.push(format!("Retired {}: it is now {file}, which nothing reads.", mutant.id));
        Ok(())
    }

    pub fn prune(&mut self, entries: &[&Accepted]) -> io::Result<()> {
        if entries.is_empty() {
            return Ok(());
        }
        let mut found = false;
        toml_text::edit::<AcceptedFile>(self.project, ACCEPTED_FILE, |document| {
            let tables = document.get("hole").and_then(|holes| holes.as_array_of_tables());
            let is_unneeded = |table: &&toml_edit::Table| {
                let holds = |(key, value)| table.get(key).and_then(|given| given.as_str()) == Some(value);
                entries.iter().any(|entry| entry.keys().all(holds) && entry.keys().count() + 1 == table.len())
            };
            let spans = tables.into_iter().flatten().filter(is_unneeded).flat_map(|table| {
                table.span().into_iter().chain(table.iter().filter_map(|(key, _)| toml_text::span_of(table, key)))
            });
            let spans = Vec::from_iter(spans);
            found = !spans.is_empty();
            toml_text::without(document.raw(), spans)
        })?;
        if !found {
            return Err(io::Error::other(format!("{ACCEPTED_FILE} has no [[hole]] tables to prune; edit it by hand")));
        }
        self.done.extend(entries.iter().map(|entry| format!("Pruned {} from {ACCEPTED_FILE}.", entry.selector())));
        Ok(())
    }

    /// Moved, not deleted: it may never have been committed.
    fn shelve(&self, mutant: &Mutant, folder: &str) -> io::Result<String> {
        let name = |id: &str| path::join(folder, &format!("{id}.toml"));
        let to = name(&free_id(&mutant.id, |id| self.project.join(name(id)).symlink_metadata().is_ok()));
        let from = mutant.file.as_deref().ok_or_else(|| io::Error::other(format!("{} has no file", mutant.id)))?;
        std::fs::create_dir_all(self.project.join(folder))
            .and_then(|()| std::fs::rename(self.project.join(from), self.project.join(&to)))
            .map_err(|error| io::Error::other(format!("can't move {from} to {to}: {error}")))?;
        Ok(to)
    }
}
