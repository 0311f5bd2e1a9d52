//! One commit of the project's repository, and how today's tree differs from it.

use super::library::MAX_FILES;
use super::toml_file::InputError;
use crate::domain::path;
use crate::domain::text::shell_word;
use git2::{DiffOptions, ErrorCode, FileMode, ObjectType, Oid, Repository};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Links and folders, one inside the other.
const MAX_DEPTH: usize = 40;

pub struct Revision {
    repository: Repository,
    /// As the user typed it.
    pub name: String,
    pub commit: Oid,
    /// The project's folder, on disk and in the repository.
    folder: PathBuf,
    inside: String,
}

/// What a path of the revision leads to, once links are followed.
enum Found {
    File(Vec<u8>),
    /// Its real path in the repository, and the names in it.
    Folder(String, Vec<String>),
}

impl Revision {
    /// `folder` must be canonical.
    pub fn open(folder: &Path, name: &str) -> Result<Self, InputError> {
        let repository = Repository::discover(folder).map_err(|error| match error.code() {
            ErrorCode::NotFound => InputError::new(format!("{} is not in a git repository", folder.display())),
            _ => failed(error),
        })?;
        let inside =
            folder_in(&repository, folder).ok_or_else(|| InputError::new("the repository has no working tree"))?;
        let commit =
            repository.revparse_single(name).and_then(|found| found.peel_to_commit()).map(|commit| commit.id());
        let commit = commit.map_err(|_| missing(&repository, name))?;
        Ok(Self { repository, name: name.to_owned(), commit, folder: folder.to_owned(), inside })
    }

    /// The paths whose file was added, changed or deleted since. Those outside the project start with `..`.
    pub fn changed_paths(&self) -> Result<BTreeSet<String>, InputError> {
        let mut options = DiffOptions::new();
        options.include_untracked(true).recurse_untracked_dirs(true).include_typechange(true).ignore_filemode(true);
        let diff =
            self.repository.diff_tree_to_workdir_with_index(Some(&self.tree()?), Some(&mut options)).map_err(failed)?;
        let paths = diff.deltas().filter_map(|delta| delta.new_file().path());
        Ok(paths.map(|changed| path::relative(&self.inside, &changed.to_string_lossy())).collect())
    }

    /// A file's content, or a link's target. `path` is relative to the project.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>, InputError> {
        let tree = self.tree()?;
        let entry = path::resolve(&self.inside, path).and_then(|path| tree.get_path(Path::new(&path)).ok());
        entry.filter(|entry| entry.kind() == Some(ObjectType::Blob)).map(|entry| self.blob(entry.id())).transpose()
    }

    /// The same path in today's tree.
    pub fn on_disk(&self, path: &str) -> PathBuf {
        self.folder.join(path)
    }

    /// Writes a file, or a folder's TOML files, below `to`. Links are followed within the revision,
    /// since one that led into today's tree would let today's files in.
    pub fn extract(&self, path: &str, to: &Path) -> Result<(), InputError> {
        let mut waiting = vec![(path::join(&self.inside, path), path.to_owned())];
        let mut seen = 0;
        while let Some((from, name)) = waiting.pop() {
            seen += 1;
            if seen > 3 * MAX_FILES || name.matches('/').count() > MAX_DEPTH {
                return Err(self.error(path, "holds too many files, or a circle of links"));
            }
            match self.find(&from, 0)? {
                Some(Found::Folder(real, names)) => {
                    waiting.extend(names.iter().map(|own| (path::join(&real, own), path::join(&name, own))));
                }
                Some(Found::File(content)) if path::extension(&name).eq_ignore_ascii_case("toml") => {
                    let name = path::normalize(&name).map_err(|why| self.error(&name, why))?;
                    let written = std::fs::create_dir_all(to.join(path::parent(&name)));
                    written.and_then(|()| std::fs::write(to.join(&name), content)).map_err(InputError::new)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn find(&self, path: &str, links: usize) -> Result<Option<Found>, InputError> {
        let tree = self.tree()?;
        let existing = path::ancestors(path).find_map(|above| Some((above, tree.get_path(Path::new(above)).ok()?)));
        let Some((above, entry)) = existing else { return Ok(None) };
        let rest = path::below(path, above).unwrap_or_default();
        if entry.filemode() == i32::from(FileMode::Link) {
            let target = String::from_utf8_lossy(&self.blob(entry.id())?).into_owned();
            let followed = path::resolve(path::parent(above), &path::join(&target, rest));
            let followed = followed.filter(|_| !target.starts_with('/') && links < MAX_DEPTH);
            return self.find(&followed.ok_or_else(|| self.error(above, "is a link that leads out of it"))?, links + 1);
        }
        Ok(match entry.kind() {
            Some(ObjectType::Commit) => return Err(self.error(above, "is a submodule, which it does not hold")),
            _ if !rest.is_empty() => None,
            Some(ObjectType::Tree) => {
                let folder = self.repository.find_tree(entry.id()).map_err(failed)?;
                let names = folder.iter().map(|entry| String::from_utf8_lossy(entry.name_bytes()).into_owned());
                Some(Found::Folder(path.to_owned(), names.collect()))
            }
            _ => Some(Found::File(self.blob(entry.id())?)),
        })
    }

    fn tree(&self) -> Result<git2::Tree<'_>, InputError> {
        self.repository.find_commit(self.commit).and_then(|commit| commit.tree()).map_err(failed)
    }

    fn blob(&self, id: Oid) -> Result<Vec<u8>, InputError> {
        let help = format!("in a partial clone, `git archive {} >/dev/null` fetches its files", shell_word(&self.name));
        Ok(self.repository.find_blob(id).map_err(|error| failed(error).help(help))?.content().to_owned())
    }

    fn error(&self, path: &str, message: &str) -> InputError {
        InputError::new(format!("in `{}`, {path} {message}", self.name))
    }
}

/// The files below the folder that git tracks.
pub fn tracked(folder: &Path) -> Option<Vec<String>> {
    let repository = Repository::discover(folder).ok()?;
    let (inside, index) = (folder_in(&repository, folder)?, repository.index().ok()?);
    let own = |entry: git2::IndexEntry| Some(path::below(std::str::from_utf8(&entry.path).ok()?, &inside)?.to_owned());
    Some(index.iter().filter_map(own).collect())
}

/// The folder's path in its repository; `""` without one.
pub fn path_in_repository(folder: &Path) -> String {
    Repository::discover(folder).ok().and_then(|repository| folder_in(&repository, folder)).unwrap_or_default()
}

fn folder_in(repository: &Repository, folder: &Path) -> Option<String> {
    Some(folder.strip_prefix(repository.workdir()?.canonicalize().ok()?).ok()?.to_string_lossy().into_owned())
}

fn failed(error: git2::Error) -> InputError {
    InputError::new(format!("git: {}", error.message()))
}

fn missing(repository: &Repository, name: &str) -> InputError {
    if repository.head().is_err_and(|error| error.code() == ErrorCode::UnbornBranch) {
        return InputError::new("the repository has no commit yet").help("commit the project first");
    }
    let is_remote = |remote: &str| repository.find_remote(remote).is_ok();
    let depth = if repository.is_shallow() { " --depth=1" } else { "" };
    let fetch = |remote: &str, what: &str| format!("`git fetch{depth} {} {}`", shell_word(remote), shell_word(what));
    let how = match name.split_once('/') {
        _ if name.contains(['~', '^']) && repository.is_shallow() => "`git fetch --unshallow`".to_owned(),
        Some((remote, branch)) if is_remote(remote) => fetch(remote, &format!("{branch}:refs/remotes/{name}")),
        _ if name.len() >= 40 && Oid::from_str(name).is_ok() => fetch("origin", name),
        _ => fetch("origin", &format!("{name}:{name}")),
    };
    match repository.is_shallow() {
        true => InputError::new(format!("`{name}` is not in this shallow clone"))
            .help(format!("fetch it with {how}; on GitHub Actions, give actions/checkout `fetch-depth: 0`")),
        false => InputError::new(format!("`{name}` is not a commit of this repository"))
            .help(format!("check the name, or fetch it with {how}")),
    }
}
