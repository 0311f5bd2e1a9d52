//! Reads a change that a person made: in the working tree, or as a patch.

use super::anchors::with_unix_endings;
use super::recipe::unfreezable;
use super::revision::{self, Revision};
use super::stored::MAX_EDITED_BYTES;
use super::toml_file::{InputError, MAX_FILE_BYTES};
use super::{CONFIG_FILE, OWN_FOLDER};
use crate::domain::change::{Action, Change, FileChange};
use crate::domain::path;
use diffy::patch_set::{FileMode, FileOperation, ParseOptions, PatchSet};
use std::io::Read;
use std::path::Path;

/// How the project differs from its last commit, staged or not. `chosen` are paths in the project; by default, all.
pub fn in_working_tree(folder: &Path, chosen: &[String]) -> Result<Change, InputError> {
    let head = Revision::open(folder, "HEAD").map_err(|error| {
        error.help("a change is frozen against the last commit; without one, give it with `--patch`")
    })?;
    let mut files = Vec::new();
    for path in picked(head.changed_paths()?.into_iter().collect(), chosen)? {
        let after = match head.on_disk(&path).symlink_metadata() {
            Ok(found) if found.is_file() => read(folder, &path)?,
            Ok(_) => return Err(unfreezable(&path, "it is a link or a repository")),
            // Staged, and then deleted again.
            Err(_) if head.read(&path)?.is_none() => continue,
            Err(_) => return Err(unfreezable(&path, "it was deleted or moved")),
        };
        files.extend(file_change(&path, head.read(&path)?, after)?);
    }
    Ok(Change { files })
}

/// What a unified diff would do to today's files. Its paths start at the project, or at the top of its repository.
pub fn in_patch(folder: &Path, patch: impl Read, chosen: &[String]) -> Result<Change, InputError> {
    let mut text = Vec::new();
    patch.take(MAX_FILE_BYTES + 1).read_to_end(&mut text).map_err(InputError::new)?;
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(InputError::new(format!("the patch is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    let text = with_unix_endings(text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text));
    let is_gits = text.split(|byte| *byte == b'\n').any(|line| line.starts_with(b"diff --git "));
    let options = if is_gits { ParseOptions::gitdiff() } else { ParseOptions::unidiff() };
    let patches = PatchSet::parse_bytes(&text, options).collect::<Result<Vec<_>, _>>().map_err(|error| {
        InputError::new(format!("can't read the patch: {error}")).help("give a unified diff, as `git diff` prints it")
    })?;
    let inside = revision::path_in_repository(folder);
    let paths = patches.iter().map(|patch| patched_path(patch.operation(), &inside)).collect::<Result<Vec<_>, _>>()?;
    let mut files = Vec::new();
    for path in picked(paths.clone(), chosen)? {
        let before = folder.join(&path).exists().then(|| read(folder, &path)).transpose()?;
        let mut after = before.as_deref().map(with_unix_endings);
        for (patch, _) in patches.iter().zip(&paths).filter(|(_, patched)| **patched == path) {
            let hunks = patch.patch().as_text().filter(|_| patch.new_mode() != Some(&FileMode::Symlink));
            let hunks = hunks.ok_or_else(|| unfreezable(&path, "it is not a text file"))?;
            let misfit = |why: &dyn std::fmt::Display| {
                InputError::new(format!("the patch does not apply to {path}: {why}"))
                    .help("it must apply to the files as they are now; if it is applied already, leave out `--patch`")
            };
            let text = match (patch.operation(), after) {
                (FileOperation::Create(_), Some(_)) => return Err(misfit(&"the file already exists")),
                (FileOperation::Create(_) | FileOperation::Modify { .. }, text) => text.unwrap_or_default(),
                _ => return Err(unfreezable(&path, "it was deleted or moved")),
            };
            after = Some(diffy::apply_bytes(&text, hunks).map_err(|error| misfit(&error))?);
        }
        files.extend(file_change(&path, before, after.unwrap_or_default())?);
    }
    Ok(Change { files })
}

fn patched_path(operation: &FileOperation<[u8]>, inside: &str) -> Result<String, InputError> {
    let (FileOperation::Create(named)
    | FileOperation::Delete(named)
    | FileOperation::Modify { modified: named, .. }
    | FileOperation::Rename { to: named, .. }
    | FileOperation::Copy { to: named, .. }) = operation;
    let named = String::from_utf8_lossy(named);
    let bare = named.strip_prefix("b/").or_else(|| named.strip_prefix("a/")).unwrap_or(&named);
    let outside = |why| InputError::new(format!("the patch names `{named}`, which is not inside the project: {why}"));
    let spelt = path::normalize(bare).map_err(outside)?;
    Ok(path::below(&spelt, inside).unwrap_or(&spelt).to_owned())
}

/// archmutant's own files are often edited alongside, and are never part of the change.
fn picked(mut paths: Vec<String>, chosen: &[String]) -> Result<Vec<String>, InputError> {
    paths.retain(|path| {
        !path.starts_with("../") && !path.split('/').any(|part| [CONFIG_FILE, OWN_FOLDER].contains(&part))
    });
    if let Some(idle) = chosen.iter().find(|chosen| !paths.iter().any(|path| path::below(path, chosen).is_some())) {
        return Err(
            InputError::new(format!("`{idle}` has no change to freeze")).help("files that git ignores don't count")
        );
    }
    paths.retain(|path| chosen.is_empty() || chosen.iter().any(|chosen| path::below(path, chosen).is_some()));
    paths.sort();
    paths.dedup();
    Ok(paths)
}

fn read(folder: &Path, path: &str) -> Result<Vec<u8>, InputError> {
    if folder.join(path).metadata().is_ok_and(|found| !found.is_file() || found.len() > MAX_EDITED_BYTES) {
        return Err(unfreezable(path, &format!("it is not a file of at most {} MiB", MAX_EDITED_BYTES >> 20)));
    }
    std::fs::read(folder.join(path)).map_err(|error| unfreezable(path, &error.to_string()))
}

/// `None` if only its line endings differ.
fn file_change(path: &str, before: Option<Vec<u8>>, after: Vec<u8>) -> Result<Option<FileChange>, InputError> {
    let not_text = || unfreezable(path, "it is not UTF-8 text");
    let action = match before {
        _ if after.contains(&0) => return Err(not_text()),
        None => Action::Add(String::from_utf8(after).map_err(|_| not_text())?),
        Some(before) if with_unix_endings(&before) == with_unix_endings(&after) => return Ok(None),
        Some(before) => Action::Rewrite { before, after },
    };
    Ok(Some(FileChange { path: path.to_owned(), action }))
}
