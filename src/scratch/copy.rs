//! Copies a tree, in parallel, with its modes, times and links.

use super::{about, interrupt};
use rayon::prelude::*;
use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Component, Path, PathBuf};

pub enum Choice {
    Take,
    Leave,
    /// A folder that is left out, but for what is taken from inside it.
    LookInside,
}

/// Gets an entry's path below the top, and whether its folder was taken.
pub type Filter<'a> = dyn Fn(&Path, bool) -> Choice + Sync + 'a;

/// `from` must be canonical, so that links into it are recognised.
pub fn copy_tree(from: &Path, to: &Path, filter: &Filter) -> io::Result<()> {
    about(to, fs::create_dir_all(to))?;
    Copier { from, to, filter }.copy_entries(Path::new(""), true)
}

struct Copier<'a> {
    from: &'a Path,
    to: &'a Path,
    filter: &'a Filter<'a>,
}

impl Copier<'_> {
    fn copy_entries(&self, folder: &Path, taken: bool) -> io::Result<()> {
        interrupt::check()?;
        entries(&self.from.join(folder))?.par_iter().try_for_each(|entry| {
            let path = folder.join(entry.file_name());
            match self.copy_entry(entry, &path, taken) {
                // Editors and builds delete files at any time.
                Err(error) if error.kind() == io::ErrorKind::NotFound && !entry.path().exists() => Ok(()),
                result => result,
            }
        })
    }

    fn copy_entry(&self, entry: &fs::DirEntry, path: &Path, folder_taken: bool) -> io::Result<()> {
        let (kind, copy) = (entry.file_type()?, self.to.join(path));
        match (self.filter)(path, folder_taken) {
            choice @ (Choice::Take | Choice::LookInside) if kind.is_dir() => {
                create_folder(&copy, entry.metadata()?.permissions().mode())?;
                self.copy_entries(path, matches!(choice, Choice::Take))
            }
            Choice::Take if kind.is_file() => copy_file(&entry.path(), &copy),
            Choice::Take if kind.is_symlink() => about(&copy, symlink(self.link_target(path)?, &copy)),
            _ => Ok(()),
        }
    }

    /// A link into the tree comes to point into the copy; any other keeps its destination.
    fn link_target(&self, path: &Path) -> io::Result<PathBuf> {
        let target = fs::read_link(self.from.join(path))?;
        let folder = path.parent().unwrap_or(path);
        if target.is_relative() && without_dots(&folder.join(&target)).is_some() {
            return Ok(target);
        }
        let absolute = self.from.join(folder).join(&target);
        let spelt = without_dots(&absolute).unwrap_or_else(|| absolute.clone());
        let real = absolute.canonicalize().ok();
        let inside = [Some(&spelt), real.as_ref()].into_iter().flatten().find_map(|to| to.strip_prefix(self.from).ok());
        Ok(match inside {
            Some(inside) => {
                std::iter::once(Path::new(".")).chain(folder.iter().map(|_| Path::new(".."))).chain([inside]).collect()
            }
            None => spelt,
        })
    }
}

/// `None` if `..` leads above the path's start.
fn without_dots(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => plain.pop().then_some(())?,
            Component::CurDir => {}
            _ => plain.push(part),
        }
    }
    Some(plain)
}

pub(super) fn entries(folder: &Path) -> io::Result<Vec<fs::DirEntry>> {
    about(folder, fs::read_dir(folder).and_then(Iterator::collect))
}

/// Always open to its owner, who must be able to fill and empty it.
pub(super) fn create_folder(path: &Path, mode: u32) -> io::Result<()> {
    about(path, fs::create_dir(path).and_then(|()| fs::set_permissions(path, Permissions::from_mode(mode | 0o700))))
}

/// On Linux, `io::copy` makes a reflink where the file system has them.
pub(super) fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    let mut source = about(from, File::open(from))?;
    let mut copy = || {
        let (known, mut copy) = (source.metadata()?, File::create_new(to)?);
        io::copy(&mut source, &mut copy)?;
        copy.set_permissions(known.permissions())?;
        copy.set_modified(known.modified()?)
    };
    about(to, copy())
}

/// Removes a file or a tree, read-only folders too.
pub fn remove(path: &Path) -> io::Result<()> {
    if !about(path, path.symlink_metadata())?.is_dir() {
        return about(path, fs::remove_file(path));
    }
    about(path, fs::set_permissions(path, Permissions::from_mode(0o700)))?;
    entries(path)?.par_iter().try_for_each(|entry| match entry.file_type()?.is_dir() {
        true => remove(&entry.path()),
        false => about(&entry.path(), fs::remove_file(entry.path())),
    })?;
    about(path, fs::remove_dir(path))
}
