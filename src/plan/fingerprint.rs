//! Tells one state of a project from another, whatever machine and folder it is checked out in.

use super::Project;
use crate::domain::path;
use crate::project::OWN_FOLDER;
use crate::project::revision::tracked;
use crate::project::tree::Tree;
use rayon::prelude::*;
use sha2::{Digest, Sha256};
use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::path::Path;

/// Of a larger file, only this much and its size count.
const MOST_BYTES: u64 = 1 << 20;
/// What a shell or a CI job leaves lying about.
const LITTER: [&str; 4] = ["json", "log", "out", "txt"];

impl Project {
    pub fn fingerprint(&self) -> String {
        let root = &self.source.root;
        let files = Vec::from_iter(self.telling_files());
        let digests: Vec<_> = files.par_iter().filter_map(|file| digest(root, file)).collect();
        let whole = digests.iter().fold(Sha256::new(), Sha256::chain_update).finalize();
        whole.iter().take(16).map(|byte| format!("{byte:02x}")).collect()
    }

    /// Below the root: what git tracks, and those other files that are not a machine's own leavings.
    fn telling_files(&self) -> BTreeSet<String> {
        let root = &self.source.root;
        let project = self.tree.folder().strip_prefix(root).unwrap_or(Path::new("")).to_string_lossy();
        let wider = Tree::new(root);
        let tree = if project.is_empty() { &self.tree } else { &wider };
        let tracked = tracked(root).unwrap_or_default();
        let tracked_tops: BTreeSet<&str> = tracked.iter().map(|file| top_folder(file)).collect();
        let written = written_by_archmutant(tree);
        let is_telling = |file: &&String| {
            let is_stray = LITTER.contains(&path::extension(file))
                || !(tracked.is_empty() || tracked_tops.contains(top_folder(file)));
            let is_protected = || path::below(file, &project).is_some_and(|own| self.protection.covers(own, &[]));
            !written.contains(*file) && (!is_stray || is_protected())
        };
        let own_folder = path::join(&project, OWN_FOLDER);
        let own = Tree::new(root.join(&own_folder));
        let own = own.files().iter().filter(|file| path::extension(file) == "toml");
        let untracked = tree.files().iter().filter(is_telling).cloned();
        let all = tracked.iter().cloned().chain(untracked).chain(own.map(|file| path::join(&own_folder, file)));
        all.filter(|file| !self.source.exclude.covers(path::below(file, &project).unwrap_or(file))).collect()
    }
}

fn top_folder(file: &str) -> &str {
    file.split_once('/').map_or("", |(top, _)| top)
}

/// An `--out` folder may lie in the project. Its ledger lists what was written there.
fn written_by_archmutant(tree: &Tree) -> BTreeSet<String> {
    let ledgers = tree.files().iter().filter(|file| path::file_name(file).starts_with(".archmutant-"));
    let listed = |ledger: &String| {
        let names = tree.read(ledger).unwrap_or_default();
        names.lines().map(|name| path::join(path::parent(ledger), name)).chain([ledger.clone()]).collect::<Vec<_>>()
    };
    ledgers.flat_map(listed).collect()
}

/// `None` for what is no readable file, such as one that was deleted. A link counts by its name.
fn digest(root: &Path, file: &str) -> Option<[u8; 32]> {
    let (path, mut content) = (root.join(file), Vec::new());
    let about = path.symlink_metadata().ok()?;
    if about.is_file() {
        content.extend(about.len().to_le_bytes());
        fs::File::open(&path).ok()?.take(MOST_BYTES).read_to_end(&mut content).ok()?;
    }
    Some(Sha256::new_with_prefix(file).chain_update([0]).chain_update(content).finalize().into())
}
