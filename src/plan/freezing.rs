//! Makes a mutant's file from a change, and proves that it replays.

use super::Project;
use crate::domain::change::{Action, Change};
use crate::domain::mutant::Mutant;
use crate::project::anchors::with_unix_endings;
use crate::project::recipe::{self, Recipe, Step, unfreezable};
use crate::project::stored::Loader;
use crate::project::toml_file::{InputError, TomlFile};
use crate::project::tree::Tree;
use std::io;

pub struct Frozen {
    pub file: TomlFile,
    /// The file, read back against the tree as it was before the change.
    pub replayed: Mutant,
    /// Otherwise, line endings differ: an edit takes those of the file that it is applied to.
    pub is_exact: bool,
}

impl Project {
    /// `recipe` needs no steps. Nothing is written to the project.
    pub fn freeze(&self, id: &str, recipe: Recipe, change: &Change) -> Result<Frozen, InputError> {
        recipe::validate_id(id)?;
        if let Some(taken) = self.stored.iter().find(|mutant| mutant.id.to_lowercase() == id.to_lowercase()) {
            let help = format!("choose another id, or delete {}", taken.file.as_deref().unwrap_or_default());
            return Err(InputError::new(format!("the mutant `{}` already exists", taken.id)).help(help));
        }
        let file = Recipe { steps: Step::all_of(change)?, ..recipe }.file(id);
        let stage = tempfile::tempdir().map_err(InputError::new)?;
        let tree = tree_before(change, stage.path()).map_err(InputError::new)?;
        let as_read = TomlFile::from_reader(file.text.as_bytes(), "the mutant")?;
        let replayed = Loader { tree: &tree, ..self.loader() }.load(id, &as_read).map_err(|error| {
            let help = error.help.map(|help| format!("{help}; name the paths to freeze, to leave others out"));
            InputError { location: None, help, ..error }
        })?;
        let mut is_exact = true;
        for wanted in &change.files {
            let made = replayed.change.files.iter().find(|made| made.path == wanted.path).map(|made| made.after());
            if replayed.stale.is_some()
                || made.as_deref().map(with_unix_endings) != Some(with_unix_endings(&wanted.after()))
            {
                return Err(unfreezable(&wanted.path, "its mutant would not replay to the same bytes"));
            }
            is_exact &= made == Some(wanted.after());
        }
        Ok(Frozen { file, replayed, is_exact })
    }
}

/// Only the files that the change edits.
fn tree_before(change: &Change, folder: &std::path::Path) -> io::Result<Tree> {
    for file in &change.files {
        let before = match &file.action {
            Action::Add(_) => continue,
            Action::Rewrite { before, .. } => before,
            Action::Append { before, .. } => before.as_bytes(),
        };
        std::fs::create_dir_all(folder.join(crate::domain::path::parent(&file.path)))?;
        std::fs::write(folder.join(&file.path), before)?;
    }
    Ok(Tree::new(folder.canonicalize()?))
}
