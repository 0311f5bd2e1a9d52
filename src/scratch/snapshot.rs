//! Remembers the state of a tree, to see what was written and to put it back.

use super::about;
use super::copy::{copy_file, create_folder, entries, remove};
use rayon::prelude::*;
use std::ffi::OsString;
use std::fs::{self, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};

pub struct Snapshot {
    top: PathBuf,
    /// Sorted by name.
    nodes: Vec<Node>,
}

struct Node {
    name: OsString,
    stamp: Stamp,
    kind: Kind,
}

enum Kind {
    File,
    Link(PathBuf),
    Folder(Vec<Node>),
}

/// No program can set a change time back, so an equal stamp means an untouched file.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    mode: u32,
    inode: u64,
    size: u64,
    modified: (i64, i64),
    changed: (i64, i64),
}

impl Stamp {
    fn of(found: &Metadata) -> Self {
        Self {
            mode: found.mode(),
            inode: found.ino(),
            size: found.size(),
            modified: (found.mtime(), found.mtime_nsec()),
            changed: (found.ctime(), found.ctime_nsec()),
        }
    }
}

/// A folder's entries now: one slot for each remembered node, and those that are new.
struct Listing {
    known: Vec<Option<Metadata>>,
    strays: Vec<OsString>,
}

impl Snapshot {
    pub fn take(top: &Path) -> io::Result<Self> {
        Ok(Self { top: top.to_owned(), nodes: remember(top)? })
    }

    /// The files that it remembers, below its top.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        collect_files(Path::new(""), &self.nodes, &mut files);
        files
    }

    /// The files that are new or changed, below its top.
    pub fn written(&self) -> io::Result<Vec<PathBuf>> {
        written(&self.top, Path::new(""), &self.nodes)
    }

    /// Puts everything back. `source` gives the clean copy of a file.
    pub fn restore(&mut self, source: &(dyn Fn(&Path) -> PathBuf + Sync)) -> io::Result<()> {
        about(&self.top, fs::create_dir_all(&self.top))?;
        restore(&self.top, Path::new(""), &mut self.nodes, source)
    }
}

fn remember(folder: &Path) -> io::Result<Vec<Node>> {
    let node = |entry: &fs::DirEntry| {
        let found = about(&entry.path(), entry.metadata())?;
        let kind = match found.file_type() {
            kind if kind.is_dir() => Kind::Folder(remember(&entry.path())?),
            kind if kind.is_symlink() => Kind::Link(fs::read_link(entry.path())?),
            kind if kind.is_file() => Kind::File,
            _ => return Ok(None),
        };
        Ok(Some(Node { name: entry.file_name(), stamp: Stamp::of(&found), kind }))
    };
    let mut nodes: Vec<Node> =
        entries(folder)?.par_iter().map(node).filter_map(Result::transpose).collect::<io::Result<_>>()?;
    nodes.sort_unstable_by(|one, other| one.name.cmp(&other.name));
    Ok(nodes)
}

fn collect_files(folder: &Path, nodes: &[Node], files: &mut Vec<PathBuf>) {
    for node in nodes {
        match &node.kind {
            Kind::File => files.push(folder.join(&node.name)),
            Kind::Folder(inner) => collect_files(&folder.join(&node.name), inner, files),
            Kind::Link(_) => {}
        }
    }
}

fn list(folder: &Path, nodes: &[Node]) -> io::Result<Listing> {
    let mut listing = Listing { known: vec![None; nodes.len()], strays: Vec::new() };
    for entry in entries(folder)? {
        let name = entry.file_name();
        match nodes.binary_search_by(|node| node.name.cmp(&name)) {
            Ok(position) => listing.known[position] = entry.metadata().ok(),
            Err(_) => listing.strays.push(name),
        }
    }
    Ok(listing)
}

fn written(top: &Path, folder: &Path, nodes: &[Node]) -> io::Result<Vec<PathBuf>> {
    let Listing { known, strays } = list(&top.join(folder), nodes)?;
    let all_new = |name: &OsString| {
        let path = folder.join(name);
        match top.join(&path).symlink_metadata() {
            Ok(found) if found.is_dir() => written(top, &path, &[]),
            Ok(found) if found.is_file() => Ok(vec![path]),
            _ => Ok(Vec::new()),
        }
    };
    let changed = nodes.par_iter().zip(known).map(|(node, found)| match (&node.kind, found) {
        (Kind::Folder(inner), Some(found)) if found.is_dir() => written(top, &folder.join(&node.name), inner),
        (_, Some(found)) if Stamp::of(&found) != node.stamp => all_new(&node.name),
        _ => Ok(Vec::new()),
    });
    Ok(changed.chain(strays.par_iter().map(all_new)).collect::<io::Result<Vec<_>>>()?.concat())
}

fn restore(
    top: &Path,
    folder: &Path,
    nodes: &mut [Node],
    source: &(dyn Fn(&Path) -> PathBuf + Sync),
) -> io::Result<()> {
    let Listing { known, strays } = list(&top.join(folder), nodes)?;
    strays.par_iter().try_for_each(|name| remove(&top.join(folder).join(name)))?;
    let is_untouched = |node: &Node, found: &Option<Metadata>| {
        !matches!(node.kind, Kind::Folder(_)) && found.as_ref().is_some_and(|found| Stamp::of(found) == node.stamp)
    };
    let to_visit: Vec<_> = nodes.iter_mut().zip(known).filter(|(node, found)| !is_untouched(node, found)).collect();
    to_visit.into_par_iter().try_for_each(|(node, found)| {
        let relative = folder.join(&node.name);
        let path = top.join(&relative);
        let is_still_folder = matches!((&node.kind, &found), (Kind::Folder(_), Some(found)) if found.is_dir());
        if found.is_some() && !is_still_folder {
            remove(&path)?;
        }
        match &mut node.kind {
            Kind::File => copy_file(&source(&relative), &path)?,
            Kind::Link(target) => about(&path, symlink(target, &path))?,
            Kind::Folder(inner) => {
                if !is_still_folder {
                    create_folder(&path, node.stamp.mode)?;
                } else if found.is_some_and(|found| found.mode() != node.stamp.mode) {
                    about(&path, fs::set_permissions(&path, Permissions::from_mode(node.stamp.mode)))?;
                }
                return restore(top, &relative, inner, source);
            }
        }
        node.stamp = Stamp::of(&path.symlink_metadata()?);
        Ok(())
    })
}
