//! Gives a copy a repository of its own, which borrows the original's objects and has no remotes.

use git2::{IndexEntryExtendedFlag, Repository, RepositoryInitOptions};
use std::fmt::Write;
use std::fs;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

const KEPT_SETTINGS: [&str; 5] = ["core.autocrlf", "core.eol", "core.filemode", "user.name", "user.email"];

/// The repository whose working tree holds `folder`, and the folder's path in it.
pub fn enclosing(folder: &Path) -> Option<(Repository, &Path)> {
    let repository = Repository::discover(folder).ok()?;
    let inside = folder.strip_prefix(repository.workdir()?.canonicalize().ok()?).ok()?;
    Some((repository, inside))
}

/// `copied` is the part of the working tree that `top` holds.
pub fn mirror(original: &Repository, top: &Path, copied: &Path) -> io::Result<()> {
    let failed = |error: git2::Error| io::Error::other(format!("git: {}", error.message()));
    let copy = Repository::init_opts(top, RepositoryInitOptions::new().external_template(false)).map_err(failed)?;
    let own = copy.path();
    let shared = original.commondir();
    fs::write(own.join("objects/info/alternates"), shared.join("objects").as_os_str().as_bytes())?;
    let mut refs = String::new();
    for reference in original.references().map_err(failed)?.flatten() {
        if let (Ok(name), Some(target)) =
            (reference.name(), reference.resolve().ok().and_then(|direct| direct.target()))
        {
            writeln!(refs, "{target} {name}").expect("a String takes any text");
        }
    }
    fs::write(own.join("packed-refs"), refs)?;
    let per_worktree = ["HEAD", "index"].map(|name| (original.path().join(name), own.join(name)));
    let common = ["shallow", "info/exclude", "info/attributes"].map(|name| (shared.join(name), own.join(name)));
    let workdir = original.workdir().unwrap_or(shared);
    let above = copied.ancestors().skip(1).map(|folder| folder.join(".gitignore"));
    let ignores = above.map(|file| (workdir.join(&file), top.join(&file)));
    for (from, to) in per_worktree.into_iter().chain(common).chain(ignores).filter(|(from, _)| from.is_file()) {
        fs::create_dir_all(to.parent().unwrap_or(top))?;
        fs::copy(from, to)?;
    }
    let (settings, mut own_settings) = (original.config().map_err(failed)?, copy.config().map_err(failed)?);
    for (key, value) in KEPT_SETTINGS.iter().filter_map(|key| Some((key, settings.get_string(key).ok()?))) {
        own_settings.set_str(key, &value).map_err(failed)?;
    }
    fit_index(top, copied).map_err(failed)
}

/// Keeps the files that were not copied from showing as deleted.
fn fit_index(top: &Path, copied: &Path) -> Result<(), git2::Error> {
    let copy = Repository::open(top)?;
    let mut index = match copy.index() {
        Ok(index) => index,
        // libgit2 can't read a split or sparse index.
        Err(_) => {
            let _ = fs::remove_file(copy.path().join("index"));
            let mut index = copy.index()?;
            index.read_tree(&copy.head()?.peel_to_tree()?)?;
            index
        }
    };
    let is_copied = |path: &[u8]| Path::new(std::ffi::OsStr::from_bytes(path)).starts_with(copied);
    for mut entry in index.iter().filter(|entry| !is_copied(&entry.path)).collect::<Vec<_>>() {
        entry.flags_extended |= IndexEntryExtendedFlag::SKIP_WORKTREE.bits();
        // A partial clone may lack the object, and then the file only shows as deleted.
        let _ = index.add(&entry);
    }
    index.write()
}

/// Stages files as a commit would, for checks that ask git which files there are.
pub fn stage(top: &Path, paths: &[impl AsRef<Path>]) -> Result<(), git2::Error> {
    let repository = Repository::open(top)?;
    let mut index = repository.index()?;
    for path in paths.iter().map(AsRef::as_ref) {
        if index.get_path(path, 0).is_some() || !repository.is_path_ignored(path)? {
            index.add_path(path)?;
        }
    }
    index.write()
}
