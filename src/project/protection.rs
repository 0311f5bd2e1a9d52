//! The files that judge a mutant, which the mutant therefore must not touch.

use super::globs::Globs;
use super::pattern::Pattern;
use super::tree::Tree;
use super::{CONFIG_FILE, OWN_FOLDER};
use crate::domain::path;
use schemars::JsonSchema;
use serde::Deserialize;
use std::path::Path;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FilesContaining {
    pub files: Globs,
    pub pattern: Pattern,
}

#[derive(Clone, Debug, Default)]
pub struct Protection {
    /// In lower case, since some file systems don't tell the cases apart.
    globs: Globs,
    containing: Vec<FilesContaining>,
}

impl Protection {
    pub fn new(tree: &Tree, globs: &Globs, containing: Vec<FilesContaining>) -> Self {
        let own = ["**/.git".to_owned(), format!("**/{CONFIG_FILE}"), format!("**/{OWN_FOLDER}")];
        // A protected link is only as safe as the file it leads to.
        let linked = globs.patterns().filter_map(|glob| real_path(tree.folder(), glob.trim_start_matches("**/")).ok());
        let linked = linked.filter(|path| tree.is_file(path)).map(|path| Globs::literal(&path));
        let all = own.into_iter().chain(globs.patterns().map(str::to_owned)).chain(linked);
        Self { globs: Globs::new(all.map(|glob| glob.to_lowercase())).expect("each glob compiled before"), containing }
    }

    /// `texts` are the file's contents, before and after a change.
    pub fn covers(&self, path: &str, texts: &[&str]) -> bool {
        let holds = |known: &FilesContaining| texts.iter().any(|text| known.pattern.is_match(text));
        self.globs.covers(path.to_lowercase())
            || self.containing.iter().any(|known| known.files.matches(path) && holds(known))
    }
}

/// The path that a write to `path` would reach, once every link is followed.
pub fn real_path(project: &Path, path: &str) -> Result<String, &'static str> {
    let exists = |above: &&str| project.join(above).symlink_metadata().is_ok();
    let existing = path::ancestors(path).find(exists).unwrap_or_default();
    let real = project.join(existing).canonicalize().map_err(|_| "it goes through a broken link")?;
    let inside = real.strip_prefix(project).map_err(|_| "it goes through a link that leads out")?;
    Ok(path::join(&inside.to_string_lossy(), path::below(path, existing).unwrap_or_default()))
}
