//! A run's temporary folder, and the frozen copy of the project from which all others are made.

use super::copy::{Choice, copy_tree, remove};
use super::{about, git};
use crate::project::globs::Globs;
use git2::Repository;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// What to copy. The globs are relative to `project`.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub root: PathBuf,
    /// `root` or a folder below it: where commands run.
    pub project: PathBuf,
    pub exclude: Globs,
    /// Names to leave out wherever the key stands beside them.
    pub exclude_beside: BTreeMap<String, Vec<String>>,
    pub include: Globs,
}

pub struct Area {
    folder: PathBuf,
    keep: bool,
    pub(super) original: PathBuf,
    /// Where the root, the project and the repositories lie below a copy's top.
    pub(super) root: PathBuf,
    pub(super) project: PathBuf,
    pub(super) repositories: Vec<PathBuf>,
}

impl Area {
    pub fn create(source: &Source) -> io::Result<Self> {
        let repository = git::enclosing(&source.root);
        let in_repository = repository.as_ref().map_or(Path::new(""), |(_, inside)| inside);
        let outermost = source.root.ancestors().nth(in_repository.components().count()).unwrap_or(&source.root);
        let parent = neutral_folder(outermost);
        let folder = about(&parent, tempfile::Builder::new().prefix("archmutant-").tempdir_in(&parent))?.keep();
        let name = PathBuf::from(outermost.file_name().unwrap_or("project".as_ref()));
        let below = |path: &Path| name.iter().chain(path.strip_prefix(outermost).unwrap_or(path)).collect::<PathBuf>();
        let (root, project) = (below(&source.root), below(&source.project));
        let mut area =
            Self { folder, keep: false, original: source.root.clone(), root, project, repositories: Vec::new() };

        let (frozen, nested) = (area.frozen(), Mutex::new(Vec::new()));
        let filter = |path: &Path, folder_taken: bool| match path.file_name() {
            Some(name) if name == ".git" => {
                nested.lock().expect("not poisoned").extend(path.parent().filter(|_| folder_taken).map(Path::to_owned));
                Choice::Leave
            }
            _ => source.choose(path, folder_taken),
        };
        copy_tree(&source.root, &frozen.join(&area.root), &filter).map_err(|error| match error.kind() {
            io::ErrorKind::Interrupted => error,
            _ => io::Error::other(format!("can't copy {error}; `exclude` leaves a path out")),
        })?;
        if let Some((repository, inside)) = &repository {
            git::mirror(repository, &frozen.join(&name), inside)?;
            area.repositories.push(name);
        }
        for folder in nested.into_inner().expect("not poisoned").iter().filter(|folder| folder.parent().is_some()) {
            if let Ok(repository) = Repository::open(source.root.join(folder)) {
                git::mirror(&repository, &frozen.join(&area.root).join(folder), Path::new(""))?;
                area.repositories.push(area.root.join(folder));
            }
        }
        Ok(area)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Leaves the copies on disk.
    pub fn keep(&mut self) {
        self.keep = true;
    }

    pub(super) fn frozen(&self) -> PathBuf {
        self.folder.join("frozen")
    }
}

impl Drop for Area {
    fn drop(&mut self) {
        let unwanted = if self.keep { self.frozen() } else { self.folder.clone() };
        // A process that has just been killed may still finish a write.
        let _ = remove(&unwanted).or_else(|_| remove(&unwanted));
    }
}

impl Source {
    fn choose(&self, below_root: &Path, folder_taken: bool) -> Choice {
        let project = self.project.strip_prefix(&self.root).unwrap_or(Path::new(""));
        let path = below_root.strip_prefix(project).unwrap_or(below_root);
        let is_output = |(marker, names): (&String, &Vec<String>)| {
            let beside = |name: &String| below_root.ancestors().nth(Path::new(name).components().count());
            let mut named = names.iter().filter(|name| below_root.ends_with(name));
            named.any(|name| beside(name).is_some_and(|folder| self.root.join(folder).join(marker).exists()))
        };
        let is_excluded = !folder_taken || self.exclude.matches(path) || self.exclude_beside.iter().any(is_output);
        let may_lie_inside = |glob: &str| {
            let fixed: PathBuf = glob.split('/').take_while(|part| !part.contains(['*', '?', '[', '{'])).collect();
            fixed.starts_with(path) || path.starts_with(fixed)
        };
        match is_excluded && !project.starts_with(below_root) && !self.include.covers(path) {
            false => Choice::Take,
            true if self.include.patterns().any(may_lie_inside) => Choice::LookInside,
            true => Choice::Leave,
        }
    }
}

/// A temporary folder whose own path and surroundings can't make a checker skip the copy.
fn neutral_folder(original: &Path) -> PathBuf {
    let is_neutral = |folder: &PathBuf| {
        let is_skipped = |name: &std::ffi::OsStr| {
            name.as_encoded_bytes().starts_with(b".")
                || ["node_modules", "test", "test-classes"].iter().any(|known| name == *known)
        };
        !folder.starts_with(original)
            && !folder.iter().any(is_skipped)
            && !folder.ancestors().any(|above| above.join(".gitignore").exists() || above.join(".git").exists())
    };
    let candidates = [std::env::temp_dir(), "/tmp".into(), "/var/tmp".into()];
    candidates.iter().filter_map(|folder| folder.canonicalize().ok()).find(is_neutral).unwrap_or_else(|| "/tmp".into())
}
