//! A folder, a file pattern or one file, and how a typed place finds them.

use crate::domain::path;
use crate::domain::text::{suggestion, wildcard};
use crate::project::globs::Globs;
use crate::project::protection::real_path;
use crate::project::toml_file::InputError;
use crate::project::tree::Tree;
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    Folder(String),
    /// The files of one folder whose names match, such as `*.service.ts`.
    Pattern {
        folder: String,
        name: String,
    },
    File(String),
}

impl Place {
    /// The places that `typed` picks, in order. It is an error to pick none.
    pub fn find(tree: &Tree, typed: &str) -> Result<Vec<Self>, InputError> {
        let outside = |why| InputError::new(format!("`{typed}` is not a place inside the project: {why}"));
        let spelt = path::normalize(typed).map_err(outside)?;
        if tree.is_folder(&spelt) || tree.is_file(&spelt) {
            let real = real_path(tree.folder(), &spelt).map_err(outside)?;
            return Ok(vec![if tree.is_file(&real) { Self::File(real) } else { Self::Folder(real) }]);
        }
        // `domain/**` is how many checkers spell the folder itself.
        if let Some(folder) = spelt.strip_suffix("/**") {
            return Self::find(tree, folder);
        }
        let glob = Globs::new([&spelt]).map_err(InputError::new)?;
        let folders = tree.folders();
        let mut places: BTreeSet<Self> = folders
            .iter()
            .filter(|folder| glob.matches(folder))
            .map(|folder| Self::Folder((*folder).to_owned()))
            .collect();
        let name = path::file_name(&spelt);
        if places.is_empty() && name != "*" {
            let is_pattern = name.contains('*') && !name.contains(['?', '[', '{']);
            places.extend(tree.files().iter().filter(|file| glob.matches(file)).map(|file| match is_pattern {
                true => Self::Pattern { folder: path::parent(file).to_owned(), name: name.to_owned() },
                false => Self::File(file.clone()),
            }));
            // A name that is in use further down also stands for new files in the folder itself.
            let (folder, named) = (path::parent(&spelt), wildcard(name));
            let is_in_use = || tree.files_below(folder).iter().any(|file| named.is_match(path::file_name(file)));
            if places.is_empty() && is_pattern && is_in_use() {
                places.insert(Self::Pattern { folder: folder.to_owned(), name: name.to_owned() });
            }
        }
        if places.is_empty() {
            let as_folders = format!("/{}", spelt.replace('.', "/"));
            let deeper = folders.iter().find(|folder| format!("/{folder}").ends_with(&as_folders));
            let help = deeper.map_or_else(
                || suggestion(&spelt, folders.iter().copied()),
                |found| format!("did you mean `{found}`?"),
            );
            return Err(InputError::new(format!("`{spelt}` matches no folder or file")).help(help));
        }
        Ok(places.into_iter().collect())
    }

    pub fn path(&self) -> String {
        match self {
            Self::Folder(path) | Self::File(path) => path.clone(),
            Self::Pattern { folder, name } => path::join(folder, name),
        }
    }

    pub fn folder(&self) -> &str {
        match self {
            Self::Folder(folder) | Self::Pattern { folder, .. } => folder,
            Self::File(file) => path::parent(file),
        }
    }

    pub fn holds_file(&self, file: &str) -> bool {
        match self {
            Self::Folder(folder) => path::below(file, folder).is_some(),
            Self::Pattern { folder, name } => {
                path::parent(file) == folder && wildcard(name).is_match(path::file_name(file))
            }
            Self::File(path) => path == file,
        }
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.holds_file(&other.path())
    }

    pub fn files(&self, tree: &Tree) -> Vec<String> {
        match self {
            Self::File(file) => vec![file.clone()],
            _ => tree.files_below(self.folder()).iter().filter(|file| self.holds_file(file)).cloned().collect(),
        }
    }
}
