//! Writes a mutant's file.

use super::anchors;
use super::stored::{MAX_STEPS, StoredFile};
use super::toml_file::{InputError, TomlFile};
use super::{MUTANTS_FOLDER, REJECTED_FOLDER};
use crate::domain::change::{Action, Change, FileChange};
use crate::domain::mutant::Origin;
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::Path;

const MAX_ID_LENGTH: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Recipe {
    pub rule: String,
    pub description: String,
    pub origin: Origin,
    pub pending: bool,
    pub control: Option<bool>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub enum Step {
    Add { path: String, content: String },
    Edit { path: String, find: String, replace: String },
    Append { path: String, content: String },
}

impl Step {
    pub fn all_of(change: &Change) -> Result<Vec<Self>, InputError> {
        let of_file = |file: &FileChange| {
            let path = || file.path.clone();
            Ok(match &file.action {
                Action::Add(content) => vec![Self::Add { path: path(), content: content.clone() }],
                Action::Append { lines, .. } => vec![Self::Append { path: path(), content: lines.clone() }],
                // An empty file offers no anchor.
                Action::Rewrite { before, after } if before.is_empty() => {
                    vec![Self::Append { path: path(), content: String::from_utf8_lossy(after).into_owned() }]
                }
                Action::Rewrite { before, after } => anchors::replacements(before, after, MAX_STEPS)?
                    .into_iter()
                    .map(|(find, replace)| Self::Edit { path: path(), find, replace })
                    .collect(),
            })
        };
        let steps = change.files.iter().map(|file| of_file(file).map_err(|why: String| unfreezable(&file.path, &why)));
        Ok(steps.collect::<Result<Vec<_>, _>>()?.concat())
    }
}

pub fn unfreezable(path: &str, why: &str) -> InputError {
    InputError::new(format!("can't freeze {path}: {why}"))
        .help("a mutant adds and edits text files; name the paths to freeze, and the others are left out")
}

impl From<StoredFile> for Recipe {
    fn from(file: StoredFile) -> Self {
        let adds = file.add.into_iter().map(|add| Step::Add { path: add.path.into_inner(), content: add.content });
        let edits = file.edit.into_iter().map(|edit| Step::Edit {
            path: edit.path.into_inner(),
            find: edit.find.into_inner(),
            replace: edit.replace,
        });
        let appends =
            file.append.into_iter().map(|end| Step::Append { path: end.path.into_inner(), content: end.content });
        Self {
            rule: file.rule.into_inner(),
            description: file.description.trim().to_owned(),
            origin: file.origin,
            pending: file.status == super::stored::Status::Pending,
            control: file.control,
            steps: adds.chain(edits).chain(appends).collect(),
        }
    }
}

impl Recipe {
    /// The file that stores it under this id.
    pub fn file(&self, id: &str) -> TomlFile {
        TomlFile::new(format!("{MUTANTS_FOLDER}/{id}.toml"), &self.to_string())
    }
}

impl Display for Recipe {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let quoted = |text: &str| toml::Value::from(text);
        writeln!(out, "rule = {}\ndescription = {}", quoted(&self.rule), quoted(&self.description))?;
        writeln!(out, "origin = {}", toml::Value::try_from(self.origin).map_err(|_| fmt::Error)?)?;
        if self.pending {
            writeln!(out, "status = \"pending\"")?;
        }
        self.control.iter().try_for_each(|control| writeln!(out, "control = {control}"))?;
        for step in &self.steps {
            let (table, keys) = match step {
                Step::Add { path, content } => ("add", vec![("path", path), ("content", content)]),
                Step::Edit { path, find, replace } => {
                    ("edit", vec![("path", path), ("find", find), ("replace", replace)])
                }
                Step::Append { path, content } => ("append", vec![("path", path), ("content", content)]),
            };
            writeln!(out, "\n[[{table}]]")?;
            keys.iter().try_for_each(|(key, text)| writeln!(out, "{key} = {}", quoted(text)))?;
        }
        Ok(())
    }
}

/// An id is a file's name on every system, and one word in a shell.
pub fn validate_id(id: &str) -> Result<(), InputError> {
    let is_allowed = |character: char| character.is_alphanumeric() || "-_.".contains(character);
    match id.starts_with(char::is_alphanumeric) && id.chars().all(is_allowed) && id.len() <= MAX_ID_LENGTH {
        true => Ok(()),
        false => Err(InputError::new(format!("`{id}` can't be a mutant's id"))
            .help(format!("use up to {MAX_ID_LENGTH} letters, digits and hyphens, such as `inlined-constant`"))),
    }
}

/// Never replaces a file.
pub fn store(project: &Path, file: &TomlFile) -> io::Result<()> {
    let write = || {
        let path = project.join(&file.name);
        std::fs::create_dir_all(path.parent().unwrap_or(project))?;
        std::fs::File::create_new(path)?.write_all(file.text.as_bytes())
    };
    write().map_err(|error| io::Error::other(format!("can't write {}: {error}", file.name)))
}

/// `wanted`, or else the first of `wanted-2`, `wanted-3` and so on that is free.
pub fn free_id(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number: u64| format!("{wanted}-{number}"));
    std::iter::once(wanted.to_owned()).chain(numbered).find(|id| !is_taken(id)).expect("the numbers don't run out")
}

/// The mutants that a person found not to be violations.
pub fn rejected(project: &Path) -> Result<Vec<super::library::Entry>, InputError> {
    super::library::users(project, REJECTED_FOLDER)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_text_is_read_back_as_it_was_written(text in "['\"\\\\\r\n\t a\u{0}\u{1b}\u{7f}\u{feff}é]{0,12}") {
            let steps = vec![Step::Add { path: "a".to_owned(), content: text.clone() }];
            let read: StoredFile = Recipe { steps, ..Recipe::default() }.file("id").parse().unwrap();
            prop_assert_eq!(&read.add[0].content, &text);
        }
    }
}
