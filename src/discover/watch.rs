//! Notices what an agent changes outside its own copy. It runs as the user, so nothing here can stop it.

use crate::project::tree::Tree;
use crate::project::{OWN_FOLDER, REPORTS_FOLDER};
use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// No program can set a change time back.
type Stamps = BTreeMap<PathBuf, (u64, u64, i64, i64)>;

pub(super) struct Watch {
    files: Box<dyn Fn() -> Vec<PathBuf>>,
    before: Stamps,
}

impl Watch {
    pub fn folders(folders: Vec<PathBuf>) -> Self {
        Self::start(move || folders.iter().flat_map(|folder| files_in(folder)).collect())
    }

    /// Its sources and archmutant's own files, but not what builds write.
    pub fn project(folder: &Path) -> Self {
        let folder = folder.to_owned();
        Self::start(move || {
            let own = files_in(&folder.join(OWN_FOLDER)).filter(|file| !file.starts_with(folder.join(REPORTS_FOLDER)));
            Tree::new(&folder).files().iter().map(|file| folder.join(file)).chain(own).collect()
        })
    }

    /// The files that were added, written or deleted since the start.
    pub fn changes(&self) -> Vec<PathBuf> {
        let now = stamps((self.files)());
        let all: BTreeSet<&PathBuf> = self.before.keys().chain(now.keys()).collect();
        all.into_iter().filter(|file| self.before.get(*file) != now.get(*file)).cloned().collect()
    }

    fn start(files: impl Fn() -> Vec<PathBuf> + 'static) -> Self {
        Self { before: stamps(files()), files: Box::new(files) }
    }
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = ignore::WalkBuilder::new(folder).standard_filters(false).build().flatten();
    entries.filter(|entry| entry.file_type().is_some_and(|kind| !kind.is_dir())).map(ignore::DirEntry::into_path)
}

fn stamps(files: Vec<PathBuf>) -> Stamps {
    let stamp = |file: PathBuf| {
        let found = file.symlink_metadata().ok()?;
        Some((file, (found.ino(), found.size(), found.ctime(), found.ctime_nsec())))
    };
    files.into_iter().filter_map(stamp).collect()
}
