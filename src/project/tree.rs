//! A cached, read-only view of the user's sources.

use crate::domain::path;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

const NEVER_SOURCES: [&str; 3] = ["node_modules", "__pycache__", "site-packages"];

fn holds_no_sources(folder_name: &str) -> bool {
    folder_name.starts_with('.') || NEVER_SOURCES.contains(&folder_name)
}

#[derive(Debug)]
pub struct Tree {
    folder: PathBuf,
    files: OnceLock<Vec<String>>,
    texts: Mutex<HashMap<String, Option<Arc<str>>>>,
}

impl Tree {
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), files: OnceLock::new(), texts: Mutex::default() }
    }

    /// The project's folder on disk.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn is_file(&self, path: &str) -> bool {
        self.folder.join(path).is_file()
    }

    pub fn is_folder(&self, path: &str) -> bool {
        self.folder.join(path).is_dir()
    }

    /// Any file's text, listed by [`Self::files`] or not.
    pub fn read(&self, path: &str) -> Option<Arc<str>> {
        let read = || {
            let bytes = self.is_file(path).then(|| std::fs::read(self.folder.join(path)).ok())??;
            Some(String::from_utf8_lossy(&bytes).into())
        };
        let mut texts = self.texts.lock().expect("not poisoned");
        texts.entry(path.to_owned()).or_insert_with(read).clone()
    }

    /// The nearest of `folder` and those above it that holds a file of this name.
    pub fn folder_with<'a>(&self, name: &str, folder: &'a str) -> Option<&'a str> {
        path::ancestors(folder).find(|above| self.is_file(&path::join(above, name)))
    }

    /// Sorted, and without hidden folders and dependencies, nor ignored files and tagged caches that git doesn't track.
    pub fn files(&self) -> &[String] {
        self.files.get_or_init(|| {
            let mut walk = ignore::WalkBuilder::new(&self.folder);
            walk.hidden(false).parents(false).git_global(false).require_git(false).filter_entry(|entry| {
                let name = entry.file_name().to_string_lossy();
                let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
                let is_cache = || entry.path().join("CACHEDIR.TAG").exists();
                !(is_folder && (holds_no_sources(&name) || is_cache()))
            });
            let entries = walk.build().flatten().filter(|entry| entry.file_type().is_some_and(|kind| !kind.is_dir()));
            let relative =
                |entry: ignore::DirEntry| Some(entry.path().strip_prefix(&self.folder).ok()?.to_str()?.to_owned());
            let mut files: Vec<String> = entries.filter_map(relative).collect();
            files.sort();
            // Otherwise a line in `.gitignore` would take committed code out of its rules.
            let mut hidden = super::revision::tracked(&self.folder).unwrap_or_default();
            hidden.retain(|file| {
                files.binary_search(file).is_err()
                    && !path::parent(file).split('/').any(holds_no_sources)
                    && self.is_file(file)
            });
            files.extend(hidden);
            files.sort();
            files.dedup();
            files
        })
    }

    /// The listed files in and below `folder`.
    pub fn files_below(&self, folder: &str) -> &[String] {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let rest = &self.files()[self.files().partition_point(|file| *file < prefix)..];
        &rest[..rest.partition_point(|file| file.starts_with(&prefix))]
    }

    /// The folders that hold listed files, at any depth.
    pub fn folders(&self) -> BTreeSet<&str> {
        let above = self.files().iter().flat_map(|file| path::ancestors(path::parent(file)));
        above.filter(|folder| !folder.is_empty()).collect()
    }
}
