//! The format of `.archmutant/mutants/*.toml`, and how such a file applies to today's tree.

use super::protection::{Protection, real_path};
use super::toml_file::{InputError, TomlFile};
use super::tree::Tree;
use super::{MUTANTS_FOLDER, library};
use crate::domain::change::{Action, Change, FileChange, appended};
use crate::domain::mutant::{Mutant, Origin};
use crate::domain::path;
use crate::domain::rule::Rule;
use crate::domain::text::suggestion;
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::HashMap;
use std::path::Path;
use toml::Spanned;

pub const MAX_STEPS: usize = 1_000;
pub const MAX_EDITED_BYTES: u64 = 16 << 20;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StoredFile {
    /// The id of the rule that it breaks.
    #[schemars(with = "String")]
    pub rule: Spanned<String>,
    pub description: String,
    #[serde(default)]
    pub origin: Origin,
    #[serde(default)]
    pub status: Status,
    /// `false` for naming rules, where even an empty file is a violation.
    pub control: Option<bool>,
    #[serde(default)]
    pub add: Vec<Add>,
    #[serde(default)]
    pub edit: Vec<Edit>,
    /// Lines for the end of an existing file, which may be empty.
    #[serde(default)]
    pub append: Vec<Add>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Confirmed,
    /// Run and shown, but neither scored nor gating.
    Pending,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Add {
    #[schemars(with = "String")]
    pub path: Spanned<String>,
    pub content: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    #[schemars(with = "String")]
    pub path: Spanned<String>,
    /// Must occur exactly once, whatever the line endings.
    #[schemars(with = "String")]
    pub find: Spanned<String>,
    pub replace: String,
}

/// What a stored mutant is read against.
pub struct Loader<'a> {
    pub tree: &'a Tree,
    pub rules: &'a [Rule],
    pub protection: &'a Protection,
}

impl Loader<'_> {
    /// The mutants stored under `folder`, which holds `.archmutant/`.
    pub fn load_all(&self, folder: &Path) -> Result<Vec<Mutant>, InputError> {
        let mut names = HashMap::new();
        let mut mutants = Vec::new();
        for (key, file) in library::users(folder, MUTANTS_FOLDER)? {
            let id = path::file_name(&key);
            if let Some(first) = names.insert(id.to_owned(), file.name.clone()) {
                return Err(file
                    .error(&(0..0), format!("duplicate mutant `{id}`"))
                    .help(format!("rename it, or {first}")));
            }
            mutants.push(self.load(id, &file)?);
        }
        Ok(mutants)
    }

    pub fn load(&self, id: &str, file: &TomlFile) -> Result<Mutant, InputError> {
        let stored: StoredFile = file.parse()?;
        let rule = self.rules.iter().find(|rule| rule.id == *stored.rule.get_ref()).ok_or_else(|| {
            let help = suggestion(stored.rule.get_ref(), self.rules.iter().map(|rule| rule.id.as_str()));
            file.error(&stored.rule.span(), format!("unknown rule `{}`", stored.rule)).help(help)
        })?;
        if stored.add.len() + stored.edit.len() + stored.append.len() > MAX_STEPS {
            return Err(InputError::new(format!("more than the limit of {MAX_STEPS} adds and edits")).at(&file.name));
        }
        let mut draft = Draft { loader: self, file, change: Change::default(), stale: None };
        stored.add.iter().try_for_each(|add| draft.add(add))?;
        stored.edit.iter().try_for_each(|edit| draft.edit(edit))?;
        stored.append.iter().try_for_each(|append| draft.append(append))?;
        let Draft { mut change, stale, .. } = draft;
        change.files.retain(|file| !matches!(&file.action, Action::Rewrite { before, after } if before == after));
        if change.files.is_empty() && stale.is_none() {
            let help = "give it an [[add]], or an [[edit]] whose `replace` differs from its `find`";
            return Err(file.error(&stored.rule.span(), "this mutant changes nothing").help(help));
        }
        let emptied: Vec<FileChange> = change.added_paths().map(|path| FileChange::add(path, "")).collect();
        let has_control = stored.control.unwrap_or(rule.tests.is_empty()) && !emptied.is_empty();
        Ok(Mutant {
            id: id.to_owned(),
            rule: rule.id.clone(),
            description: stored.description.trim().to_owned(),
            origin: stored.origin,
            pending: stored.status == Status::Pending,
            change,
            stale,
            control: has_control.then_some(Change { files: emptied }),
            file: Some(file.name.clone()),
            ..Mutant::default()
        })
    }
}

/// A change being put together. It goes on past a stale step, so that bad input is always refused.
struct Draft<'a> {
    loader: &'a Loader<'a>,
    file: &'a TomlFile,
    change: Change,
    stale: Option<String>,
}

impl Draft<'_> {
    fn add(&mut self, add: &Add) -> Result<(), InputError> {
        let path = self.permitted(&add.path, &add.content)?;
        if self.change.paths().any(|other| path::below(other, &path).or(path::below(&path, other)).is_some()) {
            let help = "keep one [[add]] for each file";
            return Err(self.file.error(&add.path.span(), format!("`{path}` clashes with an earlier add")).help(help));
        }
        let tree = self.loader.tree;
        if tree.folder().join(&path).exists() {
            self.stale.get_or_insert(format!("{path} already exists"));
        } else if let Some(file) = path::ancestors(&path).find(|above| tree.is_file(above)) {
            self.stale.get_or_insert(format!("{file} is a file, not a folder"));
        }
        self.change.files.push(FileChange::add(path, &add.content));
        Ok(())
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), InputError> {
        let path = self.permitted(&edit.path, &edit.replace)?;
        let refuse = |message: &str, help: &str| Err(self.file.error(&edit.find.span(), message).help(help));
        if edit.find.get_ref().is_empty() {
            return refuse("`find` is empty", "quote text that occurs exactly once in the file");
        }
        if *edit.find.get_ref() == edit.replace {
            return refuse("this edit changes nothing", "make `replace` differ from `find`");
        }
        self.rewrite(path, &edit.find, |text| replace_once(text, edit.find.get_ref(), &edit.replace))
    }

    fn append(&mut self, append: &Add) -> Result<(), InputError> {
        let path = self.permitted(&append.path, &append.content)?;
        self.rewrite(path, &append.path, |text| Ok(appended(text, &append.content)))
    }

    fn rewrite(
        &mut self,
        path: String,
        at: &Spanned<String>,
        step: impl Fn(&[u8]) -> Result<Vec<u8>, &'static str>,
    ) -> Result<(), InputError> {
        if self.change.added_paths().any(|added| added == path) {
            let help = "put the whole text in its `content`";
            return Err(self.file.error(&at.span(), format!("`{path}` is both added and edited")).help(help));
        }
        if !self.change.paths().any(|edited| edited == path) {
            let Ok(before) = std::fs::read(self.loader.tree.folder().join(&path)) else {
                self.stale.get_or_insert(format!("{path} does not exist, or can't be read"));
                return Ok(());
            };
            let action = Action::Rewrite { after: before.clone(), before };
            self.change.files.push(FileChange { path: path.clone(), action });
        }
        for file in self.change.files.iter_mut().filter(|file| file.path == path) {
            if let Action::Rewrite { after, .. } = &mut file.action {
                match step(after) {
                    Ok(edited) => *after = edited,
                    Err(why) => drop(self.stale.get_or_insert(format!("`find` {why} in {path}"))),
                }
            }
        }
        Ok(())
    }

    /// The real path behind a typed one, if a mutant may write `text` there.
    fn permitted(&self, typed: &Spanned<String>, text: &str) -> Result<String, InputError> {
        let refuse = |message: String, help: &str| self.file.error(&typed.span(), message).help(help);
        let outside = |why| {
            refuse(
                format!("`{typed}` is not a path inside the project: {why}"),
                "start from the folder of archmutant.toml",
            )
        };
        let tree = self.loader.tree;
        let spelt = path::normalize(typed.get_ref()).map_err(outside)?;
        let real = real_path(tree.folder(), &spelt).map_err(outside)?;
        let found = tree.folder().join(&real).metadata().ok();
        if real.is_empty() || found.as_ref().is_some_and(|found| !found.is_file() && !found.is_dir()) {
            return Err(refuse(format!("`{typed}` names no file"), "give the path of a source file"));
        }
        if found.is_some_and(|found| found.len() > MAX_EDITED_BYTES) {
            let message = format!("`{typed}` is larger than the limit of {} MiB", MAX_EDITED_BYTES >> 20);
            return Err(refuse(message, "add a new file instead"));
        }
        let before = tree.read(&real).unwrap_or_default();
        if [&spelt, &real].iter().any(|path| self.loader.protection.covers(path, &[&before, text])) {
            let help = "a mutant may change the code, but not the checks or the files that judge it";
            return Err(refuse(format!("`{typed}` is protected"), help));
        }
        Ok(real)
    }
}

/// Replaces the only occurrence of `find`, keeping the file's own line endings.
pub fn replace_once(file: &[u8], find: &str, replace: &str) -> Result<Vec<u8>, &'static str> {
    let ends_line = |at: usize| file[at] == b'\r' && file.get(at + 1) == Some(&b'\n');
    let offsets: Vec<usize> = (0..file.len()).filter(|at| !ends_line(*at)).collect();
    let unix: Vec<u8> = offsets.iter().map(|at| file[*at]).collect();
    let find = find.replace("\r\n", "\n");
    let finder = memchr::memmem::Finder::new(&find);
    let start = finder.find(&unix).filter(|_| !find.is_empty()).ok_or("does not occur")?;
    if finder.find(&unix[start + 1..]).is_some() {
        return Err("occurs more than once");
    }
    let original = |at: usize| at.checked_sub(1).map_or(0, |previous| offsets[previous] + 1);
    let (start, end) = (original(start), original(start + find.len()));
    let is_newline = |at: &usize| file[*at] == b'\n';
    let nearest_newline = (start..file.len()).find(is_newline).or_else(|| (0..start).rev().find(is_newline));
    let replace = match nearest_newline {
        Some(at) if at > 0 && ends_line(at - 1) => replace.replace("\r\n", "\n").replace('\n', "\r\n"),
        _ => replace.to_owned(),
    };
    Ok([&file[..start], replace.as_bytes(), &file[end..]].concat())
}

#[cfg(test)]
mod tests {
    use super::replace_once;

    #[test]
    fn an_edit_keeps_line_endings_and_bytes_that_are_not_utf8() {
        assert_eq!(replace_once(b"\xe9\r\na\r\nb\r\n", "a\nb", "a\nx\nb").unwrap(), b"\xe9\r\na\r\nx\r\nb\r\n");
        assert_eq!(replace_once(b"a\r\nb", "\nb", "\nc").unwrap(), b"a\r\nc");
        assert_eq!(replace_once(b"a\nb\n", "a\r\nb", "c").unwrap(), b"c\n");
    }

    #[test]
    fn overlapping_occurrences_are_more_than_one() {
        assert_eq!(replace_once(b"aaa", "aa", "b"), Err("occurs more than once"));
    }
}
